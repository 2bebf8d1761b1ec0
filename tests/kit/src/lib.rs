//! The test kit. It does not depend on nimrom, so nothing that it expects can come from there.

pub mod brute;
pub mod device;
pub mod duel;
pub mod editing;
pub mod elf;
#[cfg(unix)]
pub mod emulator;
pub mod faults;
pub mod files;
pub mod firmware;
pub mod heap_model;
pub mod matrix;
#[cfg(unix)]
pub mod microbit;
#[cfg(unix)]
pub mod micropython;
pub mod misere;
pub mod model;
pub mod oracle;
#[cfg(unix)]
pub mod renode;
pub mod rules;
pub mod sets;
pub mod toy;
pub mod transcript;
pub mod wire;

use std::path::Path;

/// The checkout.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// `items` with `separator` between them.
pub fn join(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
