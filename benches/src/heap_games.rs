//! Games whose heaps can split: the host's solver, and baking.

use std::cell::Cell;
use std::fs;
use std::path::Path;

use kit::firmware::{cargo, succeed, tool};
use nimrom::Game;
use nimrom::host::{Backend, GameName, Shim};
use ogs::{RC2Solver, RCSolver, Solver};

use crate::Row;
use crate::timing::{Job, faster, race, shown, within};

/// What is asked of a game: its published period, or its values up to a heap.
#[derive(Clone, Copy)]
enum Task {
    Period(usize, usize),
    UpTo(usize),
}

pub fn rows() -> Vec<Row> {
    let races = [
        against::<RCSolver<false>>("0.16", Task::Period(105_351, 149_459)),
        against::<RCSolver<false>>("0.56", Task::Period(326_640, 144)),
        against::<RC2Solver<true>>("0.127", Task::Period(46_578, 4)),
        against::<RC2Solver<true>>("0.6", Task::UpTo(300_000)),
        against::<RCSolver<true>>("0.007", Task::UpTo(50_000)),
    ];
    let product: f64 = races.iter().map(|(_, [ours, theirs])| theirs / ours).product();
    let mean = product.powf(1.0 / races.len() as f64);
    let mut rows = Vec::from_iter(races.map(|(figure, times)| faster(&figure, times, 1.5, "ogs")));
    rows.push(Row {
        figure: "Their geometric mean".to_owned(),
        measured: format!("{mean:.1}× as fast"),
        budget: "3×".to_owned(),
        met: mean >= 3.0,
        peer: String::new(),
    });
    rows.extend(within_the_default_effort());
    rows.extend([at_the_limit(), baking()]);
    rows
}

/// Our time, and that of the peer's solver `S`. It is told how many values the proof takes.
fn against<S: Solver<Stats = ()>>(code: &str, task: Task) -> (String, [f64; 2]) {
    let game: GameName = code.parse().unwrap();
    let (figure, len, cycle) = match task {
        Task::Period(preperiod, period) => {
            let len = 2 * (preperiod + period) + code.len() - 2;
            (format!("The period of {code}"), len, Some((preperiod, period)))
        }
        Task::UpTo(last) => (format!("The values of {code} to {last}"), last + 1, None),
    };
    let ours = || {
        let last = if cycle.is_some() { u64::MAX } else { len as u64 - 1 };
        let found = Shim::new().heap_game(&game, last).unwrap().period();
        assert_eq!(found.map(|found| (found.preperiod as usize, found.period as usize)), cycle);
    };
    let solve = || {
        let mut solver = S::with_capacity(code.parse().unwrap(), len);
        solver.nth(len - 1);
        assert!(cycle.is_none() || solver.period() == cycle);
        solver
    };
    let values = Shim::new().table(Some(&game), 0..=len as u64 - 1).unwrap();
    assert!(solve().nimbers().iter().map(|&value| u64::from(value)).eq(values), "{code}");
    (figure, race([&ours, &|| drop(solve())]))
}

fn within_the_default_effort() -> [Row; 2] {
    [
        ("table 1 1e6 game=grundy --outcomes", "LLWLWWL"),
        ("period game=0.376", "game=0.376 preperiod=2268248 period=4\n"),
    ]
    .map(|(words, start)| {
        let (seconds, memory, said) = Job::nimrom(words).weigh();
        assert!(said.starts_with(start), "{said}");
        let row = Row::at_most(&format!("`{words}`"), memory, 64, " MiB", String::new());
        Row { measured: format!("{}, {}", shown(seconds), row.measured), ..row }
    })
}

/// With few rare heaps, with many, and with many digits.
fn at_the_limit() -> Row {
    let seconds = ["officers", "0.004", "0.04703615247103625174016352470361"].map(|game| {
        let (seconds, _, said) = Job::nimrom(&format!("period game={game}")).weigh();
        assert!(said.contains("past the limit of work"), "{said}");
        seconds
    });
    within(
        "The slowest of three periods at the limit of work",
        seconds.into_iter().fold(0.0, f64::max),
        25.0,
    )
}

/// What the tables add to a build of a crate that has only the rule, beside release 0.3.0.
fn baking() -> Row {
    const RELEASE: &str = "9991fb7";
    const RULE: &str = "pub const fn halves(heap: u64, to: &mut nimrom::rule::Options) {
        let mut take = 1;
        while take <= heap / 2 { to.leave(heap - take); take += 1; }
    }";
    const TABLES: &str = r#"pub static GAMES: [nimrom::rule::HeapGame; 2] =
        [nimrom::bake_octal!("kayles"), nimrom::bake_rule!(halves, 1000)];"#;
    let old = tempfile::tempdir().unwrap();
    succeed(tool("git").args(["clone", "--no-checkout"]).arg(kit::root()).arg(old.path()));
    succeed(tool("git").args(["checkout", RELEASE]).current_dir(&old));
    let users = [kit::root(), old.path()].map(|nimrom| {
        let folder = tempfile::tempdir().unwrap();
        let manifest = format!(
            r#"package = {{ name = "baking", edition = "2024" }}
            lib.path = "lib.rs"
            dependencies.nimrom = {{ path = {nimrom:?}, default-features = false }}"#
        );
        fs::write(folder.path().join("Cargo.toml"), manifest).unwrap();
        folder
    });
    let builds = Cell::new(0);
    let build = |user: &Path, tables: &str| {
        let source = format!("// Build {}\n{RULE}\n{tables}", builds.replace(builds.get() + 1));
        fs::write(user.join("lib.rs"), source).unwrap();
        succeed(cargo(user).args(["build", "--release"]));
    };
    let [new, old] = users.each_ref().map(|user| user.path());
    let without = race([&|| build(new, ""), &|| build(old, "")]);
    // A race has time for only two or three of these builds.
    let with = [(); 3].map(|()| race([&|| build(new, TABLES), &|| build(old, TABLES)]));
    let [ours, theirs] = [0, 1]
        .map(|user| with.iter().map(|times| times[user]).fold(f64::MAX, f64::min) - without[user]);
    Row {
        figure: "What baking Kayles, and `halves` to 1,000, adds to a build".to_owned(),
        measured: format!("{}, {:.2}× the time", shown(ours), ours / theirs),
        budget: "0.65×".to_owned(),
        met: ours / theirs <= 0.65,
        peer: format!("nimrom 0.3.0 {}", shown(theirs)),
    }
}
