//! Take-away tasks at their real size, beside a contestant's C.

use std::collections::BTreeSet;
use std::fs;

use crate::Row;
use crate::timing::{Job, faster, peer, shown};

pub fn rows() -> Vec<Row> {
    let folder = tempfile::tempdir().unwrap();
    let contest = peer("contest", folder.path());
    let c = |words: &str| Job::new(&contest, words);

    let mut rows = Vec::new();
    for name in ["squares", "primes", "fibonacci", "powers"] {
        let win = |heap: u32| Job::nimrom(&format!("win {heap} moves={name}"));
        let theirs = c(&format!("win 1000000 {name}"));
        rows.push(row(&format!("`win 1000000`, {name}"), win(1_000_000), theirs, win(10_000_000)));
    }
    for name in ["squares", "primes", "fibonacci", "powers"] {
        let table = |count: u32| Job::nimrom(&format!("table 0 {count} moves={name}"));
        let theirs = c(&format!("table 100000 {name}"));
        rows.push(row(
            &format!("`table 0 100001`, {name}"),
            table(100_001),
            theirs,
            table(1_000_001),
        ));
    }

    let mut rng = fastrand::Rng::with_seed(1);
    let [(ours, theirs), (tenfold, _)] = [1_000_000, 10_000_000].map(|size| {
        let mut moves = BTreeSet::new();
        while moves.len() < 100 {
            moves.insert(rng.u32(1..=size));
        }
        let moves = kit::join(moves, ",");
        let ours = Job::nimrom(&format!("table 1 {size} --outcomes moves={moves}"));
        (ours, c(&format!("outcomes {size} {moves}")))
    });
    rows.push(row("`table 1 1000000 --outcomes`, 100 moves", ours, theirs, tenfold));

    let [small, large] = [1_000_000, 10_000_000].map(|count| {
        let file = folder.path().join(count.to_string());
        fs::write(&file, kit::join((0..count).map(|_| rng.u32(1..=1_000_000_000)), " ")).unwrap();
        file
    });
    let nim = |file| Job::nimrom("win - moves=nim").reading(file);
    rows.push(row("Nim, 10^6 heaps", nim(&small), c("nim").reading(&small), nim(&large)));
    rows
}

fn row(figure: &str, ours: Job, theirs: Job, tenfold: Job) -> Row {
    let (times, (_, memory, _)) = (ours.against(&theirs), ours.weigh());
    let ([large], (_, large_memory, _)) =
        (crate::timing::race([&|| tenfold.run()]), tenfold.weigh());
    let row = faster(figure, times, 1.0, "C");
    Row {
        measured: format!(
            "{}, {memory} MiB; at ten times the size {}, {large_memory} MiB",
            row.measured,
            shown(large)
        ),
        budget: "1×, 2 s, 64 MiB".to_owned(),
        met: row.met && times[0] < 2.0 && memory < 64,
        ..row
    }
}
