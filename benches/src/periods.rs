//! The host's solver: long periods, small games, and its limits.

use std::fs;
use std::path::Path;

use nimrom::host::{Backend, Shim};
use ogs::{NaiveSolver, Solver};

use crate::Row;
use crate::timing::{Job, faster, linear, peer, race, ratio, within};

const LONG: &str = "moves=42,146,188,247";
const LONG_PERIOD: u64 = 1_781_190_148;

pub fn rows() -> Vec<Row> {
    let folder = tempfile::tempdir().unwrap();
    let mut rows = vec![against_ogs()];
    rows.extend(long_period(folder.path()));
    rows.push(small_games(folder.path()));
    rows.extend(growth(folder.path()));
    rows.extend(no_needless_work());
    rows.extend(at_the_limit());
    rows.push(charts());
    rows
}

fn against_ogs() -> Row {
    const MOVES: [usize; 5] = [10, 13, 47, 50, 60];
    const CYCLE: (usize, usize) = (776, 1_477_328);
    let request = format!("period moves={}", kit::join(MOVES, ","));
    let ours = || {
        let reply = Shim::new().ask(&request).unwrap();
        assert!(reply.ends_with(&format!("preperiod={} period={}", CYCLE.0, CYCLE.1)));
    };
    // In octal notation, a 3 in the nth place is the move n. The peer is told how many values the
    // proof takes, so it computes no more than that and searches once.
    let theirs = || {
        let rules: String =
            (1..=60).map(|take| if MOVES.contains(&take) { '3' } else { '0' }).collect();
        let len = CYCLE.0 + CYCLE.1 + 60;
        let mut solver: NaiveSolver =
            NaiveSolver::with_capacity(format!("0.{rules}").parse().unwrap(), len);
        solver.nth(len - 1);
        assert_eq!(solver.period(), Some(CYCLE));
    };
    faster(&format!("`{request}`"), race([&ours, &theirs]), 30.0, "ogs")
}

fn long_period(folder: &Path) -> [Row; 4] {
    let ours = Job::nimrom(&format!("period {LONG}"));
    let theirs = Job::new(&peer("loop", folder), &LONG_PERIOD.to_string());
    let (_, memory, said) = ours.weigh();
    assert!(said.contains(&format!("preperiod=5501 period={LONG_PERIOD}\n")), "{said}");

    let (mut shim, mut rng) = (Shim::new(), fastrand::Rng::with_seed(1));
    let value = shim.ask(&format!("grundy {LONG_PERIOD} {LONG}")).unwrap();
    assert_eq!(value, theirs.output().trim_end());
    shim.ask(&format!("period {LONG}")).unwrap();
    let later = (0..100).map(|round| {
        let [a, b] = [rng.u64(..1 << 63), rng.u64(..)];
        let words = [format!("move {a} {b}"), format!("table {a} 256")];
        let start = std::time::Instant::now();
        shim.ask(&format!("{} {LONG}", words[round % 2])).unwrap();
        start.elapsed().as_secs_f64()
    });

    let solve = |heap: u64| drop(Shim::new().ask(&format!("grundy {heap} {LONG}")).unwrap());
    [
        faster(
            &format!("`period {LONG}`"),
            race([&|| ours.run(), &|| theirs.run()]),
            3.0,
            "a C loop",
        ),
        Row::at_most("Its peak memory", memory, 64, " MiB", String::new()),
        within("The slowest of 100 later questions", later.fold(0.0, f64::max), 0.05),
        linear(
            "Solving 500 million values, against 50",
            race([&|| solve(50_000_000), &|| solve(500_000_000)]),
        ),
    ]
}

fn small_games(folder: &Path) -> Row {
    let (batch, mut rng) = (folder.join("batch"), fastrand::Rng::with_seed(1));
    let games = (0..100_000).map(|_| {
        format!("period moves={}\n", kit::join((0..rng.u8(3..=6)).map(|_| rng.u8(1..=24)), ","))
    });
    fs::write(&batch, String::from_iter(games)).unwrap();
    let job = Job::nimrom("").reading(&batch);
    within("The periods of 100,000 small games", race([&|| job.run()])[0], 0.5)
}

/// Requests that must cost about what a like one does.
fn growth(folder: &Path) -> [Row; 3] {
    let time = |jobs: [Job; 2]| race([&|| jobs[0].run(), &|| jobs[1].run()]);
    let heaps = "300000004 700000006 ".repeat(50) + "1000000093";
    let sum = |verb| Job::nimrom(&format!("{verb} {heaps} {LONG},20000000"));
    let every_set = |flag: &str| {
        let moves = |bits: u32| kit::join((1..=16).filter(|take| bits >> (take - 1) & 1 == 1), ",");
        let requests = (1..1 << 16).map(|bits| format!("period moves={} {flag}\n", moves(bits)));
        let batch = folder.join(format!("sets-{flag}"));
        fs::write(&batch, String::from_iter(requests)).unwrap();
        Job::nimrom("").reading(&batch)
    };
    let ranges = |heap| Job::nimrom(&format!("grundy {heap} moves=1,3.."));
    [
        ratio("`move` on 101 heaps up to 10^9, against `win`", time(["win", "move"].map(sum)), 4.0),
        ratio(
            "`period … outcome` for every set of moves up to 16, against `period`",
            time(["", "outcome"].map(every_set)),
            2.0,
        ),
        linear("`grundy 1e7 moves=1,3..`, against `1e6`", time(["1e6", "1e7"].map(ranges))),
    ]
}

fn no_needless_work() -> [Row; 3] {
    [
        ("period moves=8192,24576,33554432", "period="),
        ("period moves=1..254,4294967295", "err too-big"),
        ("win 100000000 moves=1,2,1000000000", "win"),
    ]
    .map(|(words, answer)| {
        let (seconds, _, said) = Job::nimrom(words).weigh();
        assert!(said.contains(answer), "{said}");
        within(&format!("`{words}`"), seconds, 0.05)
    })
}

/// Requests that use up the limit of work, each in another part of the solver.
fn at_the_limit() -> [Row; 2] {
    let mut rng = fastrand::Rng::with_seed(1);
    let many = kit::join((0..254).map(|_| rng.u32(1..10_000)), ",");
    let many = format!("period moves={many},10000");
    let requests = [
        &many,
        "period moves=10000,40000,120001,160001 outcome",
        "grundy 268e6 moves=squares",
        "grundy 268e6 moves=primes",
    ];
    let runs = requests.map(|words| {
        let (seconds, memory, said) = Job::nimrom(words).weigh();
        assert!(said.contains("past the limit of work"), "{said}");
        (seconds, memory)
    });
    [
        Row::at_most(
            "Peak memory at the limit of work, with 255 moves up to 10,000",
            runs[0].1,
            64,
            " MiB",
            String::new(),
        ),
        within(
            "The slowest of four requests at that limit",
            runs.iter().map(|run| run.0).fold(0.0, f64::max),
            25.0,
        ),
    ]
}

/// Games that have no short period, each for another part of the solver.
fn charts() -> Row {
    let games = [
        "game=officers",
        "game=0.04703615247103625174016352470361",
        "moves=42,146,188,247",
        "moves=1,3..16000000",
        "moves=1,3..254,100000000",
        "moves=10000,40000,120001,160001",
    ];
    let seconds = games.map(|game| {
        let (seconds, _, said) = Job::nimrom(&format!("chart {game}")).weigh();
        assert!(said.contains("cut to the screen"), "{said}");
        seconds
    });
    within("The slowest of six charts", seconds.into_iter().fold(0.0, f64::max), 2.0)
}
