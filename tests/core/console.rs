//! Consoles of a firmware's own making: its games, its verbs, and packets.

use std::cell::Cell;
use std::collections::VecDeque;
use std::fmt::Write;

use kit::wire::Wire;
use kit::{model, oracle};
use nimrom::console::{Console, Error, Serve, State, Verb, Words, Writer};
use nimrom::protocol::Engine;
use nimrom::verbs::{ALL, Catalog, CatalogOnly, FindMove, Games, Question, Source, Win};
use nimrom::{Game, Outcome, Workspace, bake};
use nimrom::{bake_octal, bake_rule};

use crate::engine::take_line;

struct Mine;

impl Catalog for Mine {
    const GAMES: &[&dyn Game] = &[&bake!(2, 5, 7), &bake!(5, 8, 17, 20, 25), &bake!(1..=3)];
}

/// Feeds slices, and fills packets, of random lengths.
struct Packets<C> {
    console: C,
    rng: fastrand::Rng,
    sent: VecDeque<u8>,
}

impl<C: Serve> Packets<C> {
    fn new(console: C) -> Self {
        Self { console, rng: fastrand::Rng::with_seed(1), sent: VecDeque::new() }
    }

    fn empty(&mut self) {
        while self.console.has_output() {
            let mut packet = vec![0; self.rng.usize(..80) >> self.rng.u8(..6)];
            let len = self.console.fill(&mut packet);
            assert!(len == packet.len() || !self.console.has_output(), "only the last is short");
            self.sent.extend(&packet[..len]);
        }
    }

    fn answer(&mut self, line: &[u8]) -> String {
        self.console.answer(line);
        self.empty();
        String::from_utf8(self.sent.drain(..).collect()).unwrap()
    }
}

impl<C: Serve> Wire for Packets<C> {
    fn send(&mut self, bytes: &[u8]) {
        for mut slice in bytes.chunks(self.rng.usize(1..100)) {
            while !slice.is_empty() {
                slice = self.console.feed(slice);
                self.empty();
            }
        }
    }

    fn receive(&mut self) -> String {
        take_line(&mut self.sent)
    }

    fn lose_byte(&mut self) {
        self.console.mark_lost();
    }
}

fn conforms(console: impl Serve) {
    let mut wire = Packets::new(console);
    oracle::check(&mut wire);
    oracle::check_lost_bytes(&mut wire);
}

#[test]
fn every_composition_conforms_in_packets() {
    conforms(<Engine>::new());
    conforms(Console::<Games<Mine>, _>::serving(Games::new(), ALL));
    conforms(Console::<Games<Mine, Workspace>, _>::serving(Games::new(), ALL));
    conforms(Console::<Games<Mine, CatalogOnly, 2, 0>, _, 64, 65>::serving(
        Games::new(),
        (Win::new(),),
    ));
    conforms(Console::<Games<Mine, CatalogOnly, 3, 5>, _, 80, 40>::serving(
        Games::new(),
        (FindMove::new(), Win::new()),
    ));
}

#[test]
fn a_game_that_it_cannot_answer_is_refused_by_name() {
    let mut listed = Packets::new(Console::<Games<Mine>, _>::serving(Games::new(), ALL));
    assert_eq!(listed.ask("games"), "ok 2,5,7 5,8,17,20,25 1..3");
    assert_eq!([listed.ask("win 1"), listed.ask("grundy 7 moves=3,2,1")], ["ok lose", "ok 3"]);
    assert!(listed.ask("win 1 moves=1,3,7,8").starts_with("err unknown-game "));

    let mut closed =
        Packets::new(Console::<Games<Mine, Workspace<[u8; 0]>>, _>::serving(Games::new(), ALL));
    assert_eq!(
        [closed.ask("grundy 9 moves=1.."), closed.ask("grundy 2 moves=1,2")],
        ["ok 9", "ok 2"]
    );
    assert!(closed.ask("win 1 moves=1,3,7,8").starts_with("err unknown-game "));
}

/// `count N`: the numbers below N, in as many parts. It is not `Sync`, like many a driver.
struct Count<'a> {
    count: u16,
    writes: &'a Cell<usize>,
}

impl<S> Verb<S> for Count<'_> {
    const USAGE: &'static str = "count N - the numbers below N";

    fn answer(&mut self, _: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        self.count =
            words.number()?.try_into().or(Err(Error::new(&"too-far the most is 65535")))?;
        words.end()
    }

    fn write(&self, _: &S, reply: &mut Writer<'_>) {
        self.writes.set(self.writes.get() + 1);
        let number = reply.part(self.count);
        reply.number(" ", number as u64);
    }
}

/// `say [times=N] WORD`, with a line end that must not get out.
#[derive(Default)]
struct Say(Vec<u8>);

impl<S> Verb<S> for Say {
    const USAGE: &str = "say [times=N] WORD - says it back";

    fn answer(&mut self, _: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
        let times = if words.key("times=") { words.number()? } else { 1 };
        self.0 = [&words.word().ok_or(Error::BAD_ARGS)?.repeat(times as usize)[..], b"\r\n\xFF"]
            .concat();
        words.end()
    }

    fn write(&self, _: &S, reply: &mut Writer<'_>) {
        reply.text(" ");
        reply.quote(&self.0);
    }
}

/// `next HEAP`: a game verb that looks one heap past what it asked for.
struct Next(Option<u64>);

impl<G: Source> Verb<G> for Next {
    const USAGE: &str = "next HEAP [moves=S] - the value after";

    fn answer(&mut self, games: &mut G, words: &mut Words<'_>) -> Result<(), Error> {
        games.read(words, Question::VALUE)?;
        self.0 = games.game().value(games.numbers()[0] + 1);
        self.0.map(drop).ok_or(nimrom::Unsolved::TooBig.into())
    }
}

#[test]
fn own_verbs_get_checked_words_and_a_checksum() {
    let verbs = (Win::new(), Count { count: 0, writes: &Cell::new(0) }, Say::default(), Next(None));
    let mut wire = Packets::new(Console::<Games<Mine, Workspace>, _>::serving(Games::new(), verbs));
    for (request, reply) in [
        ("COUNT\t3 ", "ok 0 1 2"),
        ("count 65536", "err too-far the most is 65535"),
        ("count 3 4", "err bad-args missing or extra word, try help"),
        ("count x", "err bad-number not digits, or out of range"),
        ("say Times=2 Ab", "ok AbAb???"),
        ("next 5", "ok"),
        ("next 5 moves=42,146,188,247", "err too-big past what is baked"),
        ("grundy 1", "err unknown-command try help"),
    ] {
        assert_eq!(wire.ask(request), reply);
        let (request, reply) = model::sealed(request, reply);
        assert_eq!(wire.ask(&request), reply);
    }
    let help = wire.answer(b"help");
    let names = help.lines().filter_map(|line| line.strip_prefix("# ")?.split(' ').next());
    assert_eq!(Vec::from_iter(names), ["win", "count", "say", "next", "info", "echo", "help"]);
    assert_eq!(wire.console.parts().1.1.count, 3);
}

/// A firmware's own state. It is not `Sync`.
struct Motor(Cell<i64>);

impl State for Motor {
    fn info(&self, reply: &mut Writer<'_>) {
        writeln!(reply, " speed={:+03}\u{B0}", self.0.get()).unwrap();
    }
}

struct Speed;

impl<G> Verb<(G, Motor)> for Speed {
    const USAGE: &str = "speed N - forwards or backwards";

    fn answer(&mut self, (_, motor): &mut (G, Motor), words: &mut Words<'_>) -> Result<(), Error> {
        let speed = words.signed()?;
        words.end().map(|()| motor.0.set(speed))
    }

    fn write(&self, (_, motor): &(G, Motor), reply: &mut Writer<'_>) {
        reply.signed(" speed=", motor.0.get());
    }
}

#[test]
fn a_state_of_your_own_stands_beside_the_games() {
    let state = (Games::<Mine, Workspace>::new(), Motor(Cell::new(0)));
    let mut wire =
        Packets::new(Console::<_, _>::serving(state, (Win::new(), FindMove::new(), Speed)));
    oracle::check(&mut wire);
    for speed in ["0", "-0", "+7", "-9223372036854775808", "9223372036854775807", "-05"] {
        let reply = format!("ok speed={}", speed.parse::<i64>().unwrap());
        let (request, reply) = model::sealed(&format!("speed {speed}"), &reply);
        assert_eq!(wire.ask(&request), reply);
    }
    for speed in ["-", "- 5", "--5", "-+5", "5-", "9223372036854775808", "-9223372036854775809"] {
        assert!(wire.ask(&format!("speed {speed}")).starts_with("err bad-number "), "{speed}");
    }
    assert!(wire.ask("speed").starts_with("err bad-args "));
    assert!(wire.ask("info").ends_with(" game=2,5,7 speed=-05???"));
}

#[test]
fn filling_takes_work_in_proportion_to_what_is_written() {
    let writes = Cell::new(0);
    let mut console = Console::<(), _>::serving((), (Count { count: 0, writes: &writes },));
    console.answer(b"count 10000");
    let (mut packet, mut packets, mut sent) = ([0; 64], 0, Vec::new());
    while let len @ 1.. = console.fill(&mut packet) {
        sent.extend_from_slice(&packet[..len]);
        packets += 1;
    }
    assert_eq!(sent, format!("ok {}\r\n", kit::join(0..10_000, " ")).as_bytes());
    assert!(writes.get() <= 10_000 + packets, "{} writes", writes.get());
}

#[test]
fn a_part_of_any_length_keeps_its_checksum_and_line_end() {
    for times in [65_525, 65_531, 70_000] {
        let mut console = Console::<(), _>::serving((), (Say::default(),));
        let reply = format!("ok {}???", "a".repeat(times));
        let (request, reply) = model::sealed(&format!("say times={times} a"), &reply);
        console.answer(request.as_bytes());
        let (mut packet, mut sent) = ([0; 4096], Vec::new());
        while let len @ 1.. = console.fill(&mut packet) {
            sent.extend_from_slice(&packet[..len]);
        }
        assert!(sent == format!("{reply}\r\n").as_bytes(), "{times}");
    }
}

#[test]
fn a_shell_hands_over_whole_lines() {
    let mut wire = Packets::new(<Engine>::new());
    wire.send(b"grundy 1");
    for (line, reply) in [
        (&b"win 8"[..], "ok win\r\n"),
        (b"  win 8*8CB3\r\n", "err bad-checksum resend\r\n"),
        (b"win 8*F02C\r\n", "ok win*2B17\r\n"),
        (b"win 1\n5", "err bad-byte not plain ASCII\r\n"),
        (&[b'w'; 193], "err too-long see info\r\n"),
        (b"", ""),
        (b"# note", ""),
    ] {
        assert_eq!(wire.answer(line), reply);
    }
    assert_eq!(wire.ask("0"), "ok 2", "the line that was being typed goes on");
}

#[test]
fn input_waits_while_there_is_output() {
    let (mut engine, mut sent) = (<Engine>::new(), Vec::new());
    let rest = engine.feed(b"win 8\rwin 0\r");
    assert_eq!(
        (rest, engine.feed(rest), engine.verdict()),
        (&b"win 0\r"[..], rest, Some(Outcome::Win))
    );
    engine.discard();
    assert_eq!(engine.feed(rest), b"");
    engine.drain(|bytes| sent.extend_from_slice(bytes));
    assert_eq!((&sent[..], engine.has_output()), (&b"ok lose\r\n"[..], false));
}

#[test]
fn a_greeting_starts_afresh() {
    let mut wire = Packets::new(<Engine>::new());
    wire.send(b"echo on\rwin 1\x1B[");
    wire.sent.clear();
    wire.console.greet();
    wire.empty();
    assert!(wire.receive().starts_with("# nimrom"));
    assert_eq!(wire.ask("grundy 9"), "ok 3");
}

struct Mixed;

impl Catalog for Mixed {
    const GAMES: &[&dyn Game] = &[
        &bake_octal!("0.137"),
        &bake_octal!("kayles"),
        &bake!(1..),
        &bake!(2, 5, 7),
        &bake_octal!("4.30"),
        &bake_octal!("officers", 150),
        &bake_rule!(nimrom::rule::grundy, 150),
        &bake_rule!(crate::heap_games::halves, 150),
    ];
}

#[test]
fn a_mixed_catalog_conforms_alone_and_beside_a_state() {
    conforms(Console::<Games<Mixed>, _>::serving(Games::new(), ALL));
    let state = (Games::<Mixed, Workspace, 2>::new(), Motor(Cell::new(0)));
    conforms(Console::<_, _>::serving(state, ALL));

    let mut wire = Packets::new(Console::<Games<Mixed>, _>::serving(Games::new(), ALL));
    assert_eq!(wire.ask("games"), "ok dawsons-chess kayles 1.. 2,5,7 4.3 officers grundy halves");
    assert_eq!(wire.ask("grundy 150 game=halves"), "ok 75");
    for request in ["grundy 151 game=halves", "table 150 2 game=0.6", "period game=grundy"] {
        assert!(wire.ask(request).starts_with("err too-big "), "{request}");
    }
    assert_eq!(
        [wire.ask("move 3 6 9 game=nim"), wire.ask("move 7 moves=7,5,2")],
        ["ok heap=3 take=4", "ok heap=1 take=7"]
    );
    wire.ask("win 4");
    assert_eq!(wire.console.verdict(), Some(nimrom::Outcome::Lose));
}
