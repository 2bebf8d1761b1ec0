//! `nimrom judge`, beside a contestant's C.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use kit::wire::{Process, Wire};

use crate::Row;
use crate::timing::{Job, faster, linear, peer, race};

const CASES: usize = 2_000_000;
/// How many times as fast as C. Noise alone stays above this, and a slowdown by half falls below it.
const BUDGET: f64 = 1.6;

/// Random N up to 10,000, and names of 3 to 12 letters, half of them girls'. With `surnames`, half
/// of them have a space and a second word.
fn write_cases(path: &Path, count: usize, surnames: bool) {
    let (mut file, mut rng) =
        (BufWriter::new(File::create(path).unwrap()), fastrand::Rng::with_seed(1));
    for _ in 0..count {
        let mut rest: String = (0..rng.usize(2..12)).map(|_| rng.lowercase()).collect();
        if surnames && rng.bool() {
            rest.insert(rest.len() / 2, ' ');
        }
        writeln!(file, "{}\n{}{rest}", rng.u32(1..=10_000), rng.alphabetic()).unwrap();
    }
}

pub fn rows() -> Vec<Row> {
    let folder = tempfile::tempdir().unwrap();
    let [small, large, spaced] = ["small", "large", "spaced"].map(|name| folder.path().join(name));
    write_cases(&small, CASES, false);
    write_cases(&large, 10 * CASES, false);
    write_cases(&spaced, CASES, true);

    let judge = |file| Job::nimrom("judge summer").reading(file);
    let baseline = |file| Job::new(&peer("summer", folder.path()), "").reading(file);
    let [ours, theirs] = judge(&small).against(&baseline(&small));
    let with_spaces = judge(&spaced).against(&baseline(&spaced));
    let [tenfold] = race([&|| judge(&large).run()]);

    // Its input stays open, so that the process is still there to be asked.
    let (mut process, cases) =
        (Process::spawn(&mut judge(&small).command(), "\n"), fs::read(&small).unwrap());
    let [first, last] = [1, 9].map(|repeats| {
        for _ in 0..repeats {
            process.send(&cases);
            (0..CASES).for_each(|_| drop(process.receive()));
        }
        process.peak_memory() / 1024
    });
    vec![
        faster("`judge summer`, 2 million cases", [ours, theirs], BUDGET, "C with `scanf`"),
        faster("With a space in half of the names", with_spaces, BUDGET, "C with `scanf`"),
        linear("20 million cases, against 2", [ours, tenfold]),
        Row {
            figure: "Its peak memory at 2 and at 20 million".to_owned(),
            measured: format!("{first} and {last} KiB"),
            budget: "10% more".to_owned(),
            met: last <= first + first / 10,
            peer: String::new(),
        },
    ]
}
