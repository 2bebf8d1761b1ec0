//! Misère play in named games, and what a build script takes.

use std::fs;
use std::time::Instant;

use kit::firmware::{cargo, succeed};
use kit::rules::{long_codes, short_codes};

use crate::Row;
use crate::timing::{Job, shown, within};

pub fn rows() -> Vec<Row> {
    let widest = format!("4.{}", "7".repeat(32));
    let codes = || short_codes().step_by(9).chain(long_codes(1).take(20)).chain([widest.clone()]);
    let small = codes()
        .flat_map(|code| ["40", "21 19"].map(|heaps| format!("move {heaps} game={code} all")));
    let far = codes().step_by(12).map(|code| format!("move 120 110 game={code}"));
    let (dawson, period) = ("move 33 32 31 30 29 28 game=dawsons-kayles", "period game=kayles");
    vec![
        worst("`period game=kayles misere`", [period.to_owned()], true, (0.2, 1024)),
        worst("`why 14 game=0.127 misere`", ["why 14 game=0.127".to_owned()], true, (1.0, 128)),
        worst("Six heaps of Dawson's Kayles, up to 33", [dawson.to_owned()], true, (3.0, 128)),
        worst("The worst `move … all` with 40 counters, in 135 games", small, true, (2.0, 1024)),
        worst(
            "The worst answer or refusal for two heaps past 100, in 12 games",
            far,
            false,
            (25.0, 1024),
        ),
        classics(),
        divisors(),
    ]
}

/// The most time and the most memory that any of the `requests` takes in misère play.
fn worst(
    figure: &str,
    requests: impl IntoIterator<Item = String>,
    must_answer: bool,
    (seconds, mebibytes): (f64, u64),
) -> Row {
    let (time, memory) = requests.into_iter().fold((0.0_f64, 0), |(time, memory), request| {
        let (took, held, said) = Job::nimrom(&format!("{request} misere")).weigh();
        assert!(
            !said.starts_with(if must_answer { "err" } else { "err bad" }),
            "{request}: {said}"
        );
        (time.max(took), memory.max(held))
    });
    Row {
        figure: figure.to_owned(),
        measured: format!("{}, {memory} MiB", shown(time)),
        budget: format!("{}, {mebibytes} MiB", shown(seconds)),
        met: time <= seconds && memory <= mebibytes,
        peer: String::new(),
    }
}

/// All of compiling and running nimrom's own build script, which bakes them.
fn classics() -> Row {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("script");
    let mut rustc = kit::firmware::tool("rustc");
    rustc.args(["--edition=2024", "build.rs", "-o"]).arg(&script).current_dir(kit::root());
    let start = Instant::now();
    succeed(&mut rustc);
    succeed(std::process::Command::new(script).env("OUT_DIR", folder.path()));
    within(
        "Compiling and running the script that bakes the classics",
        start.elapsed().as_secs_f64(),
        3.0,
    )
}

/// A build of a crate whose script is that of `docs/rules.md`, once nimrom itself is built.
fn divisors() -> Row {
    let (folder, manual) = (tempfile::tempdir().unwrap(), kit::root().join("docs/rules.md"));
    let manifest = format!(
        r#"package = {{ name = "divisors", edition = "2024" }}
        dependencies.nimrom = {{ path = {0:?}, default-features = false }}
        build-dependencies.nimrom = {{ path = {0:?}, default-features = false, features = ["std"] }}"#,
        kit::root()
    );
    fs::create_dir(folder.path().join("src")).unwrap();
    fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
    let build = || {
        for block in fs::read_to_string(&manual).unwrap().split("```") {
            if let Some((path, code)) =
                block.split_once("\n// ").and_then(|(_, file)| file.split_once('\n'))
            {
                let main = if path == "src/main.rs" {
                    "fn main() { let _ = (&DIVISORS, &TAME); }"
                } else {
                    ""
                };
                fs::write(folder.path().join(path), format!("{code}{main}")).unwrap();
            }
        }
        let start = Instant::now();
        succeed(cargo(folder.path()).args(["build", "--release"]));
        start.elapsed().as_secs_f64()
    };
    build();
    within("Baking `divisors` to 100,000, and 0.123, in a build script", build(), 10.0)
}
