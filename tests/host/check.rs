//! The conformance suite: what it passes, and what it catches.

use kit::faults::FaultInjector;
use nimrom::console::{Console, Error as Refusal, Serve, Verb, Words};
use nimrom::host::{Checked, Client, Error, check, check_with_own};
use nimrom::protocol::Engine;
use nimrom::rule::{KAYLES, Options};
use nimrom::verbs::*;
use nimrom::{Game, bake, bake_octal, bake_rule};

use crate::client::Board as Stocked;

/// Take one, or split off a third.
const fn thirds(heap: u64, to: &mut Options<'_>) {
    if heap > 0 {
        to.leave(heap - 1);
    }
    if heap > 2 {
        to.split(heap / 3, heap - heap / 3);
    }
}

pub struct Mine;

impl Catalog for Mine {
    const GAMES: &[&dyn Game] =
        &[&bake_rule!(thirds, 200), &bake!(2..=5), &KAYLES, &bake_octal!("officers", 90)];
}

pub struct Stones;

impl Catalog for Stones {
    const GAMES: &[&dyn Game] = &[&bake!(1, 4, 10), &bake!(1..=3)];
}

/// A verb of the firmware's own, under one of nimrom's names.
struct Launch;

impl<S> Verb<S> for Launch {
    const USAGE: &str = "move N - drives the motor";

    fn answer(&mut self, _: &mut S, _: &mut Words<'_>) -> Result<(), Refusal> {
        panic!("the suite sent a firmware's own verb")
    }
}

struct Gadget;

impl Catalog for Gadget {
    const GAMES: &[&dyn Game] = &[&bake!(1..=3), &KAYLES];
    const STARTS: &[Start] = &[
        Start::new("sticks", Self::GAMES[0], &[21]).misere(),
        Start::new("thirds", Mine::GAMES[0], &[9]),
    ];
}

fn findings(console: &mut impl Serve) -> String {
    let findings = check(console).unwrap_or_else(|fault| panic!("{fault}"));
    assert!(!findings.iter().any(|finding| matches!(finding, Checked::Passed { requests: 0, .. })));
    kit::join(findings, "\n")
}

#[track_caller]
fn assert_says(findings: &str, lines: &[&str]) {
    for line in lines {
        assert!(findings.contains(line), "{line:?} in {findings}");
    }
}

#[test]
fn every_kind_of_console_passes_and_is_told_what_was_checked() {
    assert_says(
        &findings(&mut <Engine>::new()),
        &[
            "ok: game=dawsons-chess in misere play",
            "taken on trust: game=dawsons-chess misere is baked only up to heap 23",
            "bare move, board, hint, new, pass, pins, take",
            "skipped: what only a computer answers, since it is no computer",
        ],
    );
    let own = findings(&mut Console::<Games<Mine>, _>::serving(Games::new(), ALL));
    assert_says(&own, &["ok: game=thirds in normal", "officers is baked only up to heap 90"]);
    assert!(!own.contains("not learnt"), "{own}");

    // With no verb `games`, the catalog is still seen.
    let verbs = (Win::new(), FindMove::new());
    let stones = findings(&mut Console::<Games<Stones>, _>::serving(Games::new(), verbs));
    assert_says(&stones, &["ok: moves=1..3 in misere play", "skipped: games in play"]);
    findings(&mut Console::<Games<Stones, ClosedForms<3>, 1, 3>, _>::serving(Games::new(), ALL));
    let verbs = (ListValues::new(), ListGames::new());
    findings(&mut Console::<Games<Mine>, _>::serving(Games::new(), verbs));

    let verbs = || (NewGame::new(), MakeMove::new(), ShowBoard::new());
    let three = findings(&mut Console::<Playing<Mine>, _>::serving(Playing::new(), verbs()));
    assert_says(&three, &["ok: games in play", "ok: the levels", "skipped: the puzzles"]);
    type Least<C> = Playing<C, CatalogOnly, (), 1, 0>;
    findings(&mut Console::<Least<Stones>, _>::serving(Playing::new(), verbs()));
    findings(&mut Console::<Least<Gadget>, _>::serving(Playing::new(), (PlayVerbs::new(),)));
    findings(&mut Console::<Playing<Gadget>, _>::serving(Playing::new(), (PlayVerbs::new(),)));

    let verbs = (NewGame::new(), ShowBoard::new());
    let no_take = findings(&mut Console::<Playing<Stones>, _>::serving(Playing::new(), verbs));
    assert_says(&no_take, &["requests: board, new)", "skipped: the levels"]);
}

#[test]
fn a_verb_with_one_of_our_names_fails_unless_it_is_called_the_firmwares_own() {
    let tiny =
        &mut Console::<OneGame<Mine, 2>, _, 64, 0>::serving(Games::new(), (Win::new(), Launch));
    assert!(matches!(check(tiny), Err(Error::UnknownVerb(verb)) if verb == "move"));
    assert!(
        check_with_own(tiny, &["move"]).unwrap().contains(&Checked::OwnVerb("move".to_owned()))
    );
    let bare = check_with_own(&mut Console::<(), _>::serving((), (Launch,)), &["move"]).unwrap();
    assert_eq!(bare.iter().filter(|finding| matches!(finding, Checked::Passed { .. })).count(), 2);
}

#[test]
fn a_board_on_a_noisy_line_passes() {
    let mut line = FaultInjector::new(Stocked::default(), 5000, 1);
    Client::new(&mut line).unwrap().check(|_| {}).unwrap();
    assert!(line.faults > 20);
}

/// At 115200 baud, 11,520 bytes cross in a second.
#[test]
fn a_stock_image_takes_under_half_a_minute_of_bytes() {
    let mut board = Stocked::default();
    Client::new(&mut board).unwrap().check(|_| {}).unwrap();
    println!("{} bytes", board.bytes);
    assert!(board.bytes < 30 * 11_520, "{}", board.bytes);
}

#[test]
fn the_computers_server_passes_with_all_its_verbs() {
    let mut server = kit::wire::Process::spawn(&mut crate::nimrom(""), "\n");
    let mut lines = Vec::new();
    let mut client = Client::new(kit::wire::Port::new(&mut server)).unwrap();
    client.check(|finding| lines.push(finding.to_string())).unwrap();
    assert_says(
        &lines.join("\n"),
        &["grundy, move, period, table, win)", "ok: what only a computer"],
    );
    assert!(!lines.iter().any(|line| line.starts_with("skipped")), "{lines:?}");
}
