//! Picks the linker scripts.

fn main() {
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");
    if cfg!(feature = "log") {
        println!("cargo::rustc-link-arg=-Tdefmt.x");
    }
}
