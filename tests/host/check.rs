//! The conformance suite on honest consoles: it blames none, and says what it has checked.

use std::cell::Cell;

use kit::faults::FaultInjector;
use nimrom::console::{Console, Error as Refusal, Serve, Verb, Words, Writer};
use nimrom::host::{Checked, Client, Error, Sample, check, check_sample, check_with_own};
use nimrom::protocol::Engine;
use nimrom::rule::{DAWSONS_CHESS, KAYLES, Options};
use nimrom::verbs::*;
use nimrom::{Duel, Game, MoveRange, Turn, Workspace, bake, bake_octal, bake_rule};

use crate::client::Board as Stocked;
use crate::liars::{Port, answers};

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

/// Rules of the firmware's own, under each kind of name that nimrom knows.
pub struct Namesakes;

impl Catalog for Namesakes {
    const GAMES: &[&dyn Game] = &[
        &bake_rule!(thirds as "grundy", 40),
        &bake_rule!(thirds as "officers", 40),
        &bake_rule!(thirds as "kayles", 40),
        &bake_rule!(thirds as "nim", 40),
        &bake_rule!(thirds as "squares", 40),
    ];
    const STARTS: &[Start] = &[Start::new("cross", &bake_rule!(thirds as "treblecross", 30), &[9])];
}

/// Games that nimrom knows, with bounds, and starts that are not what their names suggest.
struct Odd;

impl Catalog for Odd {
    const GAMES: &[&dyn Game] = &[
        &bake_octal!("officers", 60),
        &bake_rule!(nimrom::rule::grundy, 40),
        &bake_octal!("4.3"),
        &bake_octal!("0.03"),
        &DAWSONS_CHESS,
        &bake!(1, 2, 3, 4, 5, 6, 9),
    ];
    const STARTS: &[Start] = &[
        Start::new("nim", &bake_octal!("kayles"), &[3, 0, 7]),
        Start::new("kayles", &MoveRange::NIM, &[1, 1, 1, 1, 1, u64::MAX]).misere(),
        Start::new("over", &bake!(5), &[4]),
        Start::new("too-wide", &KAYLES, &[100]),
        Start::new("Short_1", &bake_octal!("officers", 12), &[12]).with_rules("Try it."),
    ];
}

struct Sticks;

impl Catalog for Sticks {
    const GAMES: &[&dyn Game] = &[&bake!(1..=3)];
    const STARTS: &[Start] = &[Start::new("sticks", Self::GAMES[0], &[21]).misere()];
}

/// Refuses the starts that a function picks out, given the heaps and whether a game is going on.
struct Picky(fn(&[u64], bool) -> Option<Refusal>, Cell<bool>);

impl Watcher for Picky {
    fn admit(&self, heaps: &[u64]) -> Result<(), Refusal> {
        self.0(heaps, self.1.get()).map_or(Ok(()), Err)
    }

    fn follow<const ROOM: usize>(&mut self, duel: &Duel<ROOM>, _: bool) {
        self.1.set(duel.turn() == Turn::Yours);
    }

    fn write(&self, reply: &mut Writer<'_>) {
        reply.text(" lamp=on");
    }
}

fn picky(refuses: fn(&[u64], bool) -> Option<Refusal>) -> impl Serve {
    let playing: Playing<Stock, CatalogOnly, _> =
        Playing::watched_by(Picky(refuses, Cell::new(false)));
    Console::<_, _>::serving(playing, (Win::new(), PlayVerbs::new()))
}

/// The seeds that each test of the suite runs under: this many, unless `NIMROM_SEEDS` asks for more.
pub fn seeds(usual: u32) -> impl Iterator<Item = Sample> {
    let count = std::env::var("NIMROM_SEEDS").map_or(usual, |count| count.parse().unwrap());
    (1..=count).map(|seed| Sample { seed, ..Sample::USUAL })
}

fn findings(console: &mut impl Serve) -> String {
    kit::join(check(console).unwrap_or_else(|fault| panic!("{fault}")), "\n")
}

fn over_a_port(console: impl Serve, sample: Sample) -> Result<String, Error> {
    let mut lines = Vec::new();
    let mut client = Client::new(Port::new(answers(console))).unwrap();
    client.check_sample(&[], sample, |finding| lines.push(finding.to_string()))?;
    Ok(lines.join("\n"))
}

#[track_caller]
fn assert_says(findings: &str, lines: &[&str]) {
    for line in lines {
        assert!(findings.contains(line), "{line:?} in {findings}");
    }
}

/// Declares a test for each console, which must pass in this process and over a port.
macro_rules! honest {
    ($($name:ident: $console:expr;)*) => {
        mod honest {
            use super::*;
            $(#[test]
            fn $name() {
                for sample in seeds(1) {
                    let here = check_sample(&mut $console, &[], sample).map(drop);
                    let there = || over_a_port($console, sample).map(drop);
                    here.and_then(|()| there()).unwrap_or_else(|fault| panic!("{sample:?}: {fault}"));
                }
            })*
        }
    };
}

/// A console with a state of this type, these verbs, and perhaps this `LINE` and `RX`.
macro_rules! console {
    ($state:ty, ($($verb:ident),*) $(, $limit:literal)*) => {
        Console::<$state, _ $(, $limit)*>::serving(<$state>::new(), ($($verb::new(),)*))
    };
}

honest! {
    stock: <Engine>::new();
    stock_with_the_shortest_line: Engine::<[u8; 1024], 24, 24>::new();
    stock_with_a_short_line_and_no_buffer: Engine::<[u8; 1024], 40, 0>::new();
    stock_with_small_limits: Engine::<[u8; 16], 64, 65, 2, 3>::new();
    stock_with_one_heap_and_one_move: Engine::<[u8; 64], 192, 255, 1, 1>::new();
    stock_with_large_limits: Engine::<[u8; 8192], 1024, 4096, 40, 255>::new();
    stock_with_closed_forms: Engine::<[u8; 0]>::new();
    stock_that_only_plays: console!(Playing<Stock>, (PlayVerbs));
    stock_that_takes_no_game: console!(Playing<Stock, CatalogOnly, (), 16, 0>, (Win, ListGames, PlayVerbs));
    stock_that_takes_no_heap: console!(Playing<Stock, CatalogOnly, (), 0, 16>, (Period, PlayVerbs));
    stock_with_three_verbs: console!(Playing<Stock, Workspace>, (NewGame, MakeMove, ShowBoard));
    sticks: console!(Playing<Sticks, CatalogOnly, (), 1, 0>, (PlayVerbs));
    tiny: console!(OneGame<Stones, 2>, (Win), 64, 65);
    only_period: console!(Games<Mine>, (Period));
    only_tables: console!(Games<Mine>, (ListValues, ListGames));
    only_puzzles: console!(OneGame<Baked, 3>, (Summer, Checkers));
    unlisted_games: console!(Games<Stones>, (Win, FindMove, Period));
    unlisted_games_beside_closed_forms: console!(Games<Stones, ClosedForms<3>, 1, 3>, (Grundy, Period));
    an_own_rule: Console::<Games<Mine>, _>::serving(Games::new(), ALL);
    an_own_rule_in_play: console!(Playing<Mine, Workspace>, (FindMove, ListGames, PlayVerbs));
    an_own_rule_on_the_shortest_line: console!(Playing<Mine>, (Win, ListGames, PlayVerbs), 24, 255);
    an_own_rule_with_three_verbs: console!(Playing<Mine>, (NewGame, MakeMove, ShowBoard));
    no_take: console!(Playing<Stones>, (NewGame, ShowBoard));
    no_board: console!(Playing<Stones, CatalogOnly, (), 1, 0>, (NewGame, MakeMove));
    no_new: console!(Playing<Stones>, (Win, MakeMove, ShowBoard));
    an_unlisted_start: console!(Playing<Gadget>, (PlayVerbs));
    odd_starts: console!(Playing<Odd, CatalogOnly, (), 4, 4>, (Win, Grundy, FindMove, ListValues, Period, ListGames, PlayVerbs));
    odd_starts_and_no_question: console!(Playing<Odd>, (ListGames, PlayVerbs));
    namesakes: console!(Playing<Namesakes, Workspace>, (Win, Grundy, FindMove, ListValues, Period, ListGames, PlayVerbs));
    namesakes_that_only_play: console!(Playing<Namesakes>, (PlayVerbs));
    a_namesake_alone: console!(OneGame<Namesakes>, (Win, FindMove));
    a_watcher_with_its_own_code: picky(|heaps, _| heaps.iter().any(|&heap| heap > 9).then_some(Refusal::new(&"no-leds")));
    a_watcher_with_our_code: picky(|heaps, _| (heaps.len() != 2).then_some(Refusal::BAD_ARGS));
    a_watcher_that_lets_a_game_end: picky(|_, is_on| is_on.then_some(Refusal::new(&"busy finish this one")));
    a_watcher_that_admits_nothing: picky(|_, _| Some(Refusal::BAD_NUMBER));
}

#[test]
fn the_findings_say_what_was_checked_and_what_was_not() {
    let stock = findings(&mut <Engine>::new());
    assert_says(
        &stock,
        &[
            "ok: the levels",
            "bare move, board, checkers",
            "dawsons-chess misere is baked only up to heap 23",
        ],
    );
    assert!(
        !stock.contains("skipped") && !stock.contains("not learnt") && !stock.contains("Watcher"),
        "{stock}"
    );

    let own = || Console::<Games<Mine>, _>::serving(Games::new(), ALL);
    let here = findings(&mut own());
    assert_says(&here, &["officers is baked only up to heap 90", "skipped: games in play"]);
    assert!(!here.contains("not learnt"), "{here}");
    let there = over_a_port(own(), Sample::USUAL).unwrap();
    assert_says(&there, &["not learnt: the rule of game=thirds", "ok: rules that only it knows"]);

    let unlisted = over_a_port(console!(Games<Stones>, (Win)), Sample::USUAL).unwrap();
    assert_says(
        &unlisted,
        &["not learnt: any game but moves=1,4,10", "requests: echo, help, info, win)"],
    );
    let no_take = findings(&mut console!(Playing<Stones>, (NewGame, ShowBoard)));
    assert_says(&no_take, &["skipped: the levels", "skipped: games in play"]);
    let no_screen = findings(&mut picky(|_, _| Some(Refusal::BAD_NUMBER)));
    assert_says(&no_screen, &["skipped: the levels", "skipped: games in play", "as a Watcher may"]);
}

#[test]
fn a_rule_under_one_of_our_names_is_solved_in_process_and_owned_up_to_over_a_port() {
    let console = || Console::<Games<Namesakes>, _>::serving(Games::new(), ALL);
    let here = findings(&mut console());
    assert!(!here.contains("not learnt"), "{here}");
    let there = over_a_port(console(), Sample::USUAL).unwrap();
    for name in ["grundy", "officers", "kayles", "nim", "squares"] {
        assert_says(&there, &[&format!("not learnt: the rule of game={name}")]);
    }
}

/// The count of a finding is held against the lines that the device got.
#[test]
fn the_findings_count_the_requests_and_a_seed_repeats_them() {
    let run = |sample| {
        let (mut engine, mut lines, mut counted) =
            (answers(Console::<Games<Stones>, _>::serving(Games::new(), ALL)), Vec::new(), 0);
        let port = Port::new(|line: &str| {
            lines.push(line.split('*').next().unwrap().trim_end().to_lowercase());
            engine(line)
        });
        let count = |finding: &Checked| {
            if let Checked::Passed { requests, .. } = finding {
                counted += requests
            }
        };
        Client::new(port).unwrap().check_sample(&[], sample, count).unwrap();
        assert!(
            (lines.len() * 9 / 10..=lines.len() * 11 / 10).contains(&counted),
            "{counted} of {}",
            lines.len()
        );
        lines
    };
    let [first, again, other, longer] =
        [(1, 9), (1, 9), (2, 9), (1, 90)].map(|(seed, rounds)| run(Sample { seed, rounds }));
    assert!(first == again && first != other && longer.len() > first.len() + 1000);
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
    assert_says(&kit::join(bare, "\n"), &["skipped: each table", "requests: echo, help, info)"]);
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
    for sample in seeds(3).chain([Sample::USUAL]) {
        let mut board = Stocked::default();
        Client::new(&mut board).unwrap().check_sample(&[], sample, |_| {}).unwrap();
        println!("{} bytes", board.bytes);
        assert!(board.bytes < 30 * 11_520, "{sample:?}: {}", board.bytes);
    }
}

#[test]
fn the_computers_server_passes_with_all_its_verbs() {
    for sample in seeds(1) {
        let mut server = kit::wire::Process::spawn(&mut crate::nimrom(""), "\n");
        let mut lines = Vec::new();
        let mut client = Client::new(kit::wire::Port::new(&mut server)).unwrap();
        let checked = client.check_sample(&[], sample, |finding| lines.push(finding.to_string()));
        checked.unwrap_or_else(|fault| panic!("{sample:?}: {fault}"));
        assert_says(
            &lines.join("\n"),
            &["pass, period, pins, summer, table, take, win)", "ok: the levels"],
        );
        assert!(!lines.iter().any(|line| line.starts_with("skipped")), "{lines:?}");
    }
}
