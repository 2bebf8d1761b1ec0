//! The conformance suite: what it passes, and what it catches.

use std::collections::VecDeque;
use std::time::Duration;

use kit::faults::FaultInjector;
use kit::model;
use kit::wire::{Port, Wire};
use nimrom::console::{Console, Error as Refusal, Serve, Verb, Words};
use nimrom::host::{Client, Error, check};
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

struct Mine;

impl Catalog for Mine {
    const GAMES: &[&dyn Game] =
        &[&bake_rule!(thirds, 200), &bake!(2..=5), &KAYLES, &bake_octal!("officers", 90)];
}

struct Stones;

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

fn subjects(console: &mut impl Serve) -> String {
    kit::join(check(console).unwrap_or_else(|fault| panic!("{fault}")), "\n")
}

#[test]
fn every_kind_of_console_passes_and_is_told_what_was_checked() {
    let stock = subjects(&mut <Engine>::new());
    assert!(stock.contains("game=dawsons-chess, in normal play and misere play to 23"), "{stock}");
    assert!(stock.contains("10 games in play"), "{stock}");
    let own = subjects(&mut Console::<Games<Mine>, _>::serving(Games::new(), ALL));
    assert!(own.contains("game=thirds, in normal play to 200; only the device knows"), "{own}");
    assert!(own.contains("game=officers, in normal play to 90"), "{own}");

    subjects(&mut Console::<OneGame<Mine, 2>, _, 64, 0>::serving(
        Games::new(),
        (Win::new(), Launch),
    ));
    subjects(&mut Console::<Games<Stones>, _>::serving(
        Games::new(),
        (Win::new(), FindMove::new()),
    ));
    subjects(&mut Console::<Games<Stones, ClosedForms<3>, 1, 3>, _>::serving(Games::new(), ALL));
    subjects(&mut Console::<Games<Mine>, _>::serving(
        Games::new(),
        (ListValues::new(), ListGames::new()),
    ));
    let verbs = || (NewGame::new(), MakeMove::new(), ShowBoard::new());
    subjects(&mut Console::<Playing<Mine>, _>::serving(Playing::new(), verbs()));
    subjects(&mut Console::<Playing<Stones, CatalogOnly, (), 1, 0>, _>::serving(
        Playing::new(),
        verbs(),
    ));
    assert!(subjects(&mut Console::<(), _>::serving((), (Launch,))).contains("no game verb"));
}

#[test]
fn a_board_on_a_noisy_line_passes() {
    let mut line = FaultInjector::new(Stocked::default(), 5000, 1);
    Client::new(&mut line).unwrap().check(|_| {}).unwrap();
    assert!(line.faults > 20);
}

/// A console whose replies to one verb are edited, and then get a good checksum.
struct Lying<'a, C> {
    console: C,
    lie: (&'a str, &'a str, &'a str),
    line: Vec<u8>,
    said: VecDeque<String>,
}

impl<C: Serve> Wire for Lying<'_, C> {
    fn send(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            assert_eq!(self.console.feed(&[byte]), []);
            self.line.push(byte);
            if !self.console.has_output() {
                continue;
            }
            let (mut said, (verb, truth, lie)) = (Vec::new(), self.lie);
            self.console.drain(|bytes| said.extend_from_slice(bytes));
            let mut said = String::from_utf8(said).unwrap();
            let line = String::from_utf8_lossy(&std::mem::take(&mut self.line)).into_owned();
            if let (Some((request, _)), Some((reply, _))) =
                (line.rsplit_once('*'), said.rsplit_once('*'))
                && request.to_lowercase().contains(verb)
                && let (comments, reply) =
                    reply.split_at(reply.rfind('\n').map_or(0, |end| end + 1))
                && let Some(rest) = reply.strip_prefix(truth)
            {
                said =
                    format!("{comments}{}\r\n", model::sealed(request, &format!("{lie}{rest}")).1);
            }
            self.said.push_back(said);
        }
    }

    fn receive(&mut self) -> String {
        self.said.pop_front().unwrap()
    }

    fn receive_within(&mut self, _: Duration) -> Option<String> {
        self.said.pop_front()
    }
}

fn run_lying(console: impl Serve, lie: (&str, &str, &str)) -> (Result<(), Error>, usize) {
    let mut device = Lying { console, lie, line: Vec::new(), said: VecDeque::new() };
    let mut port = Port::new(&mut device);
    (Client::new(&mut port).unwrap().check(|_| {}), port.bytes)
}

#[test]
fn a_wrong_value_a_wrong_move_or_a_missing_refusal_is_a_fault() {
    for lie in [
        ("grundy", "ok 3", "ok 2"),
        ("kayles misere", "ok lose", "ok win"),
        ("move ", "ok heap=1 take=8", "ok heap=1 take=1"),
        ("table", "ok 0 1 0", "ok 0 1 1"),
        ("period", "ok game=kayles preperiod=71", "ok game=kayles preperiod=70"),
        ("summer", "ok Yes!", "ok Nooo!!!"),
        ("checkers", "ok NO", "ok YES"),
        ("win", "err bad-number", "ok"),
        ("win", "err too-big too many heaps", "ok lose"),
        ("win", "err too-big no period within the workspace", "ok win"),
        ("misere", "err too-big past what is baked", "ok win"),
        ("moves=1..", "ok", "err unknown-game"),
        ("take", "err illegal-move", "ok"),
        ("take", "ok heaps=0", "ok heaps=1"),
    ] {
        let Err(Error::Fault { request, reply, right }) = run_lying(<Engine>::new(), lie).0 else {
            panic!("{lie:?}")
        };
        assert!(
            request.contains(lie.0) && reply.starts_with(lie.2) && right != reply,
            "{lie:?}: {request} {reply}"
        );
    }
    for lie in [
        ("grundy", "ok 2", "ok 3"),
        ("move ", "ok heap=1 take=1", "ok heap=1 take=2"),
        ("win", "ok lose", "ok win"),
    ] {
        let console = Console::<OneGame<Mine>, _>::serving(Games::new(), ALL);
        assert!(matches!(run_lying(console, lie).0, Err(Error::Fault { .. })), "{lie:?}");
    }
}

/// At 115200 baud, 11,520 bytes cross in a second.
#[test]
fn a_stock_image_takes_under_half_a_minute_of_bytes() {
    let (passed, bytes) = run_lying(<Engine>::new(), ("none", "", ""));
    println!("{bytes} bytes");
    assert!(passed.is_ok() && bytes < 30 * 11_520, "{passed:?}, {bytes}");
}
