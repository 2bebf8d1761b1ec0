//! Devices that are each wrong in one narrow way, under good checksums. The check must fail them all.
//!
//! To add a lie, add a row to [`STOCK`]: its name, and a function from an [`Asked`] to the false reply,
//! which gives `None` for the requests that it leaves alone. A lie about editing, echo or checksums
//! goes in [`ON_THE_WIRE`].

mod blind;

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};

use kit::model;
use nimrom::console::{Console, Serve};
use nimrom::host::{Client, Error, Sample};
use nimrom::protocol::Engine;
use nimrom::verbs::{ALL, Games, OneGame};

use crate::check::{Mine, Namesakes, seeds};

/// One request, with the honest console behind it.
struct Asked<'a> {
    /// The request without its checksum, with one space between words. It is in lower case, but for
    /// the name in `summer`.
    text: String,
    /// Has the console carry out any request, and gives its reply.
    ask: &'a mut dyn FnMut(&str) -> String,
    /// Each earlier request in that form, with the reply that the console gave or the lie made up.
    earlier: &'a [(String, String)],
}

/// Gives the false reply, or `None` where the device is honest. It must not give `None` once it has
/// had the console carry out a change, or the change is made twice.
type Lie = fn(&mut Asked<'_>) -> Option<String>;

/// Is given the bytes up to each LF, as Latin-1, and the honest console, which turns such text into
/// all its output. Gives the device's output.
type WireLie = fn(&str, &mut dyn FnMut(&str) -> String) -> String;

impl Asked<'_> {
    fn is(&mut self, verb: &str) -> Option<&mut Self> {
        self.when(|asked| asked.text.split(' ').next() == Some(verb))
    }

    fn with(&mut self, words: &str) -> Option<&mut Self> {
        self.when(|asked| asked.text.contains(words))
    }

    fn when(&mut self, holds: impl Fn(&Self) -> bool) -> Option<&mut Self> {
        holds(self).then_some(self)
    }

    fn numbers(&self) -> Vec<u64> {
        self.text.split(' ').filter_map(model::number).collect()
    }

    fn of(&mut self, holds: impl Fn(&[u64]) -> bool) -> Option<&mut Self> {
        self.when(|asked| holds(&asked.numbers()))
    }

    fn honest(&mut self) -> String {
        (self.ask)(&self.text)
    }

    /// The honest reply to another request.
    fn as_if(&mut self, from: &str, to: &str) -> Option<String> {
        Some((self.ask)(&self.text.replace(from, to)))
    }

    /// The honest reply to the request with other numbers.
    fn reading(&mut self, misread: impl Fn(usize, u64) -> u64) -> Option<String> {
        let mut indices = 0..;
        let word = |word: &str| match model::number(word) {
            Some(number) => misread(indices.next().unwrap(), number).to_string(),
            None => word.to_owned(),
        };
        Some((self.ask)(&kit::join(self.text.split(' ').map(word), " ")))
    }

    fn edited(&mut self, from: &str, to: &str) -> Option<String> {
        Some(self.honest().replacen(from, to, 1))
    }

    fn inverted(&mut self) -> Option<String> {
        let reply = self.honest();
        Some(if reply == "ok win" { "ok lose".to_owned() } else { reply.replace("lose", "win") })
    }

    /// Says `ok` in place of a refusal with these words.
    fn accepting(&mut self, refusal: &str) -> Option<String> {
        let reply = self.honest();
        Some(if reply.contains(refusal) { "ok".to_owned() } else { reply })
    }

    /// Carries out `again` as the last `new` without this `word`, if it had that.
    fn restarting_without(&mut self, word: &str) -> Option<String> {
        let is_start = |(text, reply): &&(String, String)| text.starts_with("new") && reply == "ok";
        let (start, _) =
            self.earlier.iter().rfind(is_start).filter(|(text, _)| text.contains(word))?;
        let kept = start
            .split(' ')
            .skip(1)
            .filter(|kept| !kept.contains(word) && !kept.starts_with("id="));
        let id = Some(&self.text["again".len()..]).filter(|id| {
            id.is_empty() || id.strip_prefix(" id=").is_some_and(|id| model::number(id).is_some())
        })?;
        Some((self.ask)(&format!("new{id} {}", kit::join(kept, " "))))
    }

    fn refused(&self) -> Option<String> {
        Some("err bad-args no".to_owned())
    }
}

fn low_32(_: usize, number: u64) -> u64 {
    number as u32 as u64
}

fn too_big(_: &mut Asked<'_>) -> String {
    "err too-big for the screen".to_owned()
}

fn is_bare(asked: &Asked<'_>) -> bool {
    asked.text.starts_with(|c: char| c.is_ascii_digit()) || asked.text.starts_with("id=")
}

#[rustfmt::skip]
const STOCK: &[(&str, Lie)] = &[
    ("win is inverted from 40", |r| r.is("win")?.of(|n| n.len() == 1 && n[0] >= 40)?.inverted()),
    ("win is inverted for sums", |r| r.is("win")?.of(|n| n.len() > 1)?.inverted()),
    ("win is inverted at 37 bits", |r| r.is("win")?.of(|n| n.len() == 1 && n[0] >> 36 == 1)?.inverted()),
    ("win is inverted at the last heap", |r| r.is("win")?.of(|n| n == [u64::MAX])?.inverted()),
    ("win reads 32 bits", |r| r.is("win")?.reading(low_32)),
    ("win ignores heaps after the third", |r| r.is("win")?.of(|n| n.len() <= 16)?.reading(|at, n| if at < 3 { n } else { 0 })),
    ("win ignores the sixteenth heap", |r| r.is("win")?.reading(|at, n| if at == 15 { 0 } else { n })),
    ("win never loses a large heap", |r| r.is("win")?.of(|n| n.len() == 1 && n[0] > 99)?.edited("lose", "win")),
    ("win ignores misere in a sum", |r| r.is("win")?.of(|n| n.len() > 1)?.as_if("misere", "")),
    ("win has misere Kayles wrong", |r| r.is("win")?.with("game=kayles misere")?.of(|n| n[0] > 71)?.inverted()),
    ("win has Dawson's chess wrong", |r| r.is("win")?.with("dawsons-chess")?.as_if("chess", "kayles")),
    ("win takes a seventeenth heap", |r| r.is("win")?.accepting("too many heaps")),
    ("win takes a seventeenth move", |r| r.is("win")?.accepting("too many moves")),
    ("win takes a bad number", |r| r.is("win")?.accepting("bad-number")),
    ("win guesses past the workspace", |r| r.is("win")?.accepting("within the workspace")),
    ("win refuses the workspace's last heap", |r| r.is("win")?.of(|n| n == [1023])?.refused()),
    ("win refuses a game by its code", |r| r.is("win")?.with("game=0.")?.refused()),
    ("win refuses an option before its heaps", |r| r.with("win misere")?.refused()),
    ("win refuses game=nim or moves=nim", |r| r.is("win")?.with("=nim")?.refused()),
    ("move guesses past a bound", |r| r.is("move")?.accepting("past what is baked")),
    ("move reads 32 bits", |r| r.is("move")?.reading(low_32)),
    ("move names a smaller winning take", |r| r.is("move")?.edited("take=8", "take=1")),
    ("move miscounts late heaps", |r| r.is("move")?.of(|n| n.len() > 8)?.edited("heap=", "heap=1")),
    ("move leaves out leave", |r| Some(r.is("move")?.honest().split(" leave").next()?.to_owned())),
    ("move finds a move when lost", |r| r.is("move")?.of(|n| n.len() > 1)?.edited("none", "heap=1 take=1")),
    ("move has ranges wrong", |r| r.is("move")?.as_if("moves=3..", "moves=2..")),
    ("grundy reads 32 bits", |r| r.is("grundy")?.reading(low_32)),
    ("grundy ignores the sixteenth heap", |r| r.is("grundy")?.reading(|at, n| if at == 15 { 0 } else { n })),
    ("grundy drops the sixteenth move", |r| r.is("grundy")?.with("15,16")?.when(|r| !r.text.contains(",17"))?.as_if(",16", "")),
    ("table stops short of 256", |r| r.is("table")?.of(|n| n.get(1) == Some(&256))?.as_if(" 256", " 255")),
    ("table takes 257", |r| r.is("table")?.as_if(" 257", " 256")),
    ("table reads 32 bits", |r| r.is("table")?.of(|n| n.first() < Some(&u64::MAX))?.reading(low_32)),
    ("period has a preperiod wrong", |r| r.is("period")?.edited("preperiod=71", "preperiod=70")),
    ("period gives a code back as a name", |r| r.is("period")?.edited("0.137", "dawsons-chess")),
    ("summer takes a girl for a boy", |r| r.is("summer")?.of(|n| n.first() == Some(&8))?.edited("Nooo!!!", "Yes!")),
    ("summer reads 32 bits", |r| r.is("summer")?.reading(low_32)),
    ("checkers has Hoder wrong", |r| r.is("checkers")?.edited("hoder=lose", "hoder=win")),
    ("checkers reads 32 bits of Tyr", |r| r.is("checkers")?.reading(|at, n| if at == 1 { low_32(at, n) } else { n })),
    ("games leaves one out", |r| r.is("games")?.edited(" dawsons-chess", "")),
    ("games lists one too many", |r| r.is("games")?.edited("kayles", "officers kayles")),
    ("info overstates heaps", |r| r.is("info")?.edited("heaps=16", "heaps=17")),
    ("info understates line", |r| r.is("info")?.edited("line=192", "line=190")),
    ("info overstates room", |r| r.is("info")?.edited("room=32", "room=33")),
    ("help hides a verb", |r| r.is("help")?.edited("# table FROM", "#table FROM")),
    ("help rewords a verb", |r| r.is("help")?.edited("who wins", "who wins.")),
    ("help misdescribes a start", |r| r.is("help")?.edited("1..3 misere", "1..3")),
    ("new refuses every level=", |r| r.is("new")?.with("level=")?.refused()),
    ("new calls easy too big", |r| r.is("new")?.with("easy")?.when(|r| !r.text.contains("hard")).map(too_big)),
    ("new calls a start in help too big", |r| r.is("new")?.with("sticks").map(too_big)),
    ("new refuses a bare level", |r| r.is("new")?.with(" hard")?.refused()),
    ("new ignores misere", |r| r.is("new")?.as_if("misere", "")),
    ("new reads 32 bits", |r| r.is("new")?.reading(low_32)),
    ("new takes a start that could outgrow its room", |r| r.is("new")?.accepting("could make over")),
    ("new ignores heaps beside a name", |r| { let kept = kit::join(r.is("new")?.with("sticks")?.text.split(' ').filter(|word| model::number(word).is_none()), " "); Some((r.ask)(&kept)) }),
    ("the engine is easy from heaps above 5", |r| r.is("new")?.of(|n| n.iter().any(|&heap| heap > 5))?.when(|r| !r.text.contains("level"))?.as_if(" moves=", " easy moves=")),
    ("hard never errs", |r| r.is("new")?.when(|r| !r.text.contains("easy"))?.as_if("hard", "perfect")),
    ("take accepts an illegal take", |r| r.is("take")?.accepting("not allowed")),
    ("take accepts more than the heap", |r| r.is("take")?.accepting("holds fewer")),
    ("take accepts a wrong leave", |r| r.is("take")?.accepting("add up")),
    ("take goes on after the end", |r| r.is("take")?.accepting("game is over")),
    ("take COUNT is refused", |r| r.is("take")?.of(|n| n.len() == 1)?.refused()),
    ("take needs an id", |r| r.is("take")?.when(|r| !r.text.contains("id="))?.refused()),
    ("take runs with any id", |r| r.is("take")?.accepting("wrong-id")),
    ("take names the wrong winner", |r| r.is("take")?.edited("winner=board", "winner=you")),
    ("board never changes", |r| r.is("board")?.of(|n| n.is_empty()).map(|_| "ok heaps=5,4 turn=you".to_owned())),
    ("board leaves out the pins", |r| Some(r.is("board")?.honest().split(" pins").next()?.to_owned())),
    ("hint finds no move", |r| Some(r.is("hint")?.of(|n| n.is_empty())?.honest().split("heap=").next()?.replace("ok none", "ok ") + "none")),
    ("pass is allowed at any time", |r| r.is("pass")?.accepting("too late")),
    ("pass is refused", |r| r.is("pass")?.refused()),
    ("pins refuses a range", |r| r.is("pins")?.with("..")?.refused()),
    ("pins takes pins that stand apart", |r| r.is("pins")?.accepting("stand together")),
    ("a bare move is refused", |r| r.when(is_bare)?.refused()),
    ("a bare 1,000 is taken", |r| r.when(is_bare)?.with("1,000")?.accepting("err")),
    ("an old id makes its move again", |r| { let (text, _) = r.earlier.iter().rev().filter(|(text, reply)| text.contains("id=") && reply.starts_with("ok")).nth(1)?; r.when(|r| r.text.split(' ').nth(1) == text.split(' ').nth(1))?.accepting("wrong-id") }),
    ("a refused new ends the game", |r| r.is("board")?.when(|r| r.earlier.iter().rfind(|(text, _)| text.starts_with("new")).is_some_and(|(_, reply)| reply.starts_with("err bad-")))?.edited("ok heaps", "err no-game")),
    ("a refusal quotes the request", |r| Some(r.is("win")?.honest()).map(|reply| if reply.starts_with("err") { format!("{reply}: {}", r.text) } else { reply })),
    ("misere Nim is played as normal Nim", |r| r.is("move")?.with("=nim")?.as_if("misere", "")),
    ("again forgets misere", |r| r.is("again")?.restarting_without("misere")),
    ("again forgets a level", |r| r.is("again")?.restarting_without("hard")),
    ("again takes more words", |r| r.is("again")?.accepting("bad-args")),
    ("medium plays as hard", |r| r.is("new")?.as_if("medium", "hard")),
    ("easy plays as medium", |r| r.is("new")?.as_if("easy", "medium")),
];

/// A rule that only the device knows.
#[rustfmt::skip]
const OWN_RULE: &[(&str, Lie)] = &[
    ("grundy has a value wrong", |r| r.is("grundy")?.edited("ok 2", "ok 3")),
    ("move has a take wrong", |r| r.is("move")?.edited("take=1", "take=2")),
    ("win never loses", |r| r.is("win")?.edited("lose", "win")),
];

#[rustfmt::skip]
const ON_THE_WIRE: &[(&str, WireLie)] = &[
    ("a checksum in lower case is refused", |typed, console| console(&typed.split_once('*').filter(|cut| cut.1.contains(char::is_lowercase)).map_or(typed.into(), |cut| format!("{}*0000\n", cut.0)))),
    ("the left arrow is swallowed", |typed, console| console(&typed.replace("\x1b[D", ""))),
    ("Ctrl-U is ignored", |typed, console| console(&typed.replace('\x15', ""))),
    ("the keypad's 7 is swallowed", |typed, console| console(&typed.replace("\x1bOw", ""))),
    ("a line that starts with err gets a reply", |typed, console| console(&typed.replace("err ", "erx "))),
    ("echo stays off", |typed, console| console(&typed.replace("echo on", "echo off"))),
];

/// A port to a device, which is a function from the bytes up to each line end to its output.
pub struct Port<F> {
    device: F,
    said: VecDeque<u8>,
}

impl<F: FnMut(&str) -> String> Port<F> {
    pub fn new(device: F) -> Self {
        Self { device, said: VecDeque::new() }
    }
}

impl<F> Read for Port<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.said.is_empty() { Err(ErrorKind::TimedOut.into()) } else { self.said.read(buffer) }
    }
}

impl<F: FnMut(&str) -> String> Write for Port<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for typed in String::from_iter(bytes.iter().copied().map(char::from)).split_inclusive('\n')
        {
            self.said.extend((self.device)(typed).bytes());
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// An honest `console`, as a function from what is typed to its output.
pub fn answers(mut console: impl Serve) -> impl FnMut(&str) -> String {
    move |typed| {
        let mut said = Vec::new();
        for byte in typed.chars() {
            assert_eq!(console.feed(&[byte as u8]), []);
            console.drain(|bytes| said.extend_from_slice(bytes));
        }
        String::from_utf8(said).unwrap()
    }
}

/// A `console` that tells a `lie` about any intact request, and leaves other lines to the console.
fn lying(console: impl Serve, lie: Lie) -> impl FnMut(&str) -> String {
    let (mut console, mut earlier) = (answers(console), Vec::new());
    move |typed| {
        let line = typed.strip_suffix('\n').unwrap_or("\r");
        let request = line.split('*').next().unwrap();
        let is_sealed = model::sealed(request, "").0 == line;
        let is_plain = line.len() <= 192 && line.chars().all(|c| matches!(c, '\t' | ' '..='~'));
        let words = kit::join(request.split_whitespace(), " ");
        let text = match words.to_lowercase() {
            text if text.starts_with("summer ") => format!("summer {}", &words[7..]),
            text => text,
        };
        let verb = text.split(' ').next().unwrap();
        if !is_plain
            || (request != line && !is_sealed)
            || ["", "ok", "err", "echo"].contains(&verb)
            || verb.starts_with('#')
        {
            return console(typed);
        }
        // Only the comments of `help` mean anything to the suite.
        let ask = &mut |request: &str| {
            let said = console(&format!("{request}\n"));
            kit::join(
                said.lines().filter(|line| request == "help" || !line.starts_with('#')),
                "\r\n",
            )
        };
        let asked = &mut Asked { text: text.clone(), ask, earlier: &earlier };
        let said = lie(asked).unwrap_or_else(|| asked.honest());
        let (comments, reply) = said.split_at(said.rfind('\n').map_or(0, |end| end + 1));
        earlier.push((text, reply.to_owned()));
        let reply = if is_sealed { model::sealed(request, reply).1 } else { reply.to_owned() };
        format!("{comments}{reply}\r\n")
    }
}

fn checked(device: impl FnMut(&str) -> String, sample: Sample) -> Result<(), Error> {
    Client::new(Port::new(device))?.check_sample(&[], sample, |_| {})
}

fn own_rule() -> impl Serve {
    Console::<OneGame<Mine>, _>::serving(Games::new(), ALL)
}

fn namesake() -> impl Serve {
    Console::<OneGame<Namesakes>, _>::serving(Games::new(), ALL)
}

#[test]
fn a_device_that_tells_no_lie_passes() {
    for sample in seeds(3) {
        checked(lying(<Engine>::new(), |_| None), sample).unwrap();
        checked(lying(own_rule(), |_| None), sample).unwrap();
        checked(lying(namesake(), |_| None), sample).unwrap();
    }
}

/// These lies are so narrow that a run of the usual length misses one now and then, which `--nocapture`
/// shows. A run that is five times as long must catch each.
#[test]
fn every_blind_lie_fails_the_check() {
    for usual in seeds(3) {
        for &(name, lie) in blind::BLIND {
            let fails = |sample| {
                matches!(checked(lying(<Engine>::new(), lie), sample), Err(Error::Fault { .. }))
            };
            if !fails(usual) {
                println!("seed {} needs a longer run for: {name}", usual.seed);
                assert!(fails(Sample { rounds: 5 * usual.rounds, ..usual }), "{usual:?}: {name}");
            }
        }
    }
}

/// With `--nocapture`, it prints the request at which each lie was caught.
#[test]
fn every_lie_fails_the_check() {
    let mut missed = Vec::new();
    for sample in seeds(3) {
        let stock =
            STOCK.iter().map(|&(name, lie)| (name, checked(lying(<Engine>::new(), lie), sample)));
        let own = OWN_RULE.iter().flat_map(|&(name, lie)| {
            [
                (name, checked(lying(own_rule(), lie), sample)),
                (name, checked(lying(namesake(), lie), sample)),
            ]
        });
        let on_the_wire = ON_THE_WIRE.iter().map(|&(name, lie)| {
            let mut console = answers(<Engine>::new());
            (name, checked(|typed| lie(typed, &mut console), sample))
        });
        for (name, verdict) in stock.chain(own).chain(on_the_wire) {
            match verdict {
                Err(Error::Fault { request, reply, .. }) => {
                    println!("{name}: {request:?} got {reply:.60}")
                }
                Err(Error::UnknownVerb(verb)) => println!("{name}: {verb} is unknown"),
                _ => missed.push(format!("seed {}: {name}: {verdict:?}", sample.seed)),
            }
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}

#[cfg(target_os = "linux")]
mod through_the_command {
    use super::*;
    use crate::port::Device;
    use crate::{Ran, run};

    fn ran(lie: Lie, words: &str) -> Ran {
        let (mut console, mut typed) = (lying(<Engine>::new(), lie), String::new());
        let device = Device::new(move |byte, sent| {
            typed.push(byte.into());
            if byte == b'\n' || byte == b'\r' || typed.ends_with("\x1bOM") {
                sent.extend(console(&std::mem::take(&mut typed)).bytes());
            }
            true
        });
        run(&format!("--port {} check {words}", device.path), "")
    }

    #[test]
    fn a_fault_shows_the_game_so_far_and_its_seed_repeats_it() {
        let lie: Lie = |r| r.is("hint")?.edited("heap=1 ", "heap=01 ");
        let [first, second] = [ran(lie, ""), ran(lie, "")];
        first.assert_failed("the device is at fault\n  request: ");
        first.assert_failed("\n  reply:   \"ok heap=01 ");
        first.assert_failed("\n  right:   \"ok heap=1 ");
        let before = first.err.lines().find_map(|line| line.strip_prefix("  before:  \""));
        assert!(before.unwrap().to_lowercase().starts_with("new"), "{first:?}");
        assert!(!first.out.contains("passed"), "{first:?}");

        let options = |ran: &Ran| {
            ran.out.lines().next().unwrap().split_once("give ").unwrap().1.replace('.', "")
        };
        assert_ne!(options(&first), options(&second));
        assert_eq!(ran(lie, &options(&first)), first);
    }

    #[test]
    fn a_pass_says_what_it_means_and_a_reworded_verb_can_be_called_the_firmwares_own() {
        let lie: Lie = |r| {
            assert!(r.is("win").is_none());
            Some(r.honest().replace("who wins", "waves a flag").replace(" version=", " version=9"))
        };
        ran(lie, "").assert_failed("--own win");
        let Ran { status, out, .. } = ran(lie, "--own win --rounds 9");
        let says = [
            "own verb win\n",
            "the device has nimrom 90.",
            "# lines was not.",
            "passed a sample of ",
        ];
        assert!(status == 0 && says.iter().all(|words| out.contains(words)), "{out}");
    }

    #[test]
    fn a_driver_that_cuts_long_replies_is_shown_at_once() {
        let mut engine: Engine = Engine::new();
        let device = Device::new(move |byte, sent| {
            assert_eq!(engine.feed(&[byte]), []);
            engine.drain(|bytes| sent.extend_from_slice(bytes));
            sent.truncate(64);
            true
        });
        let ran = run(&format!("--port {} check", device.path), "");
        ran.assert_failed("garbled, as in \"ok nimrom version=");
        ran.assert_failed("its driver sends all of each reply");
    }
}
