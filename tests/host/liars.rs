//! Devices that are each wrong in one narrow way, under good checksums. `nimrom check` must fail them all.

use kit::model;
use nimrom::Duel;
use nimrom::console::{Console, Error, Serve};
use nimrom::protocol::Engine;
use nimrom::verbs::{ALL, CatalogOnly, FindMove, Games, OneGame, PlayVerbs, Playing, Watcher, Win};

use crate::check::{Mine, Stones};
use crate::port::Device;
use crate::{Ran, run};

/// One request, in lower case, with the honest console behind it.
struct Asked<'a> {
    text: String,
    ask: &'a mut dyn FnMut(&str) -> String,
}

/// Gives the false reply, or `None` where the device is honest.
type Lie = fn(&mut Asked<'_>) -> Option<String>;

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
    ("new ignores heaps beside a name", |r| r.is("new")?.as_if("sticks 7", "sticks")),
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
];

/// A rule that only the device knows.
#[rustfmt::skip]
const OWN_RULE: &[(&str, Lie)] = &[
    ("grundy has a value wrong", |r| r.is("grundy")?.edited("ok 2", "ok 3")),
    ("move has a take wrong", |r| r.is("move")?.edited("take=1", "take=2")),
    ("win never loses", |r| r.is("win")?.edited("lose", "win")),
];

fn device(mut console: impl Serve + Send + 'static, lie: Lie) -> Device {
    let mut line = Vec::new();
    Device::new(move |byte, sent| {
        line.push(byte);
        let typed = if byte == b'\n' { std::mem::take(&mut line) } else { Vec::new() };
        let typed = String::from_utf8_lossy(&typed);
        let typed = typed.trim_end_matches('\n');
        let (request, is_sealed) =
            typed.split_once('*').map_or((typed, false), |cut| (cut.0, true));
        let ask = &mut |request: &str| {
            let mut said = Vec::new();
            console.answer(request.as_bytes());
            console.drain(|bytes| said.extend_from_slice(bytes));
            let said = String::from_utf8(said).unwrap();
            // Only the comments of `help` mean anything to the suite.
            kit::join(
                said.lines().filter(|line| request == "help" || !line.starts_with('#')),
                "\r\n",
            )
        };
        // The initial of Summer's name is the one letter whose case matters.
        let text =
            kit::join(request.split_whitespace(), " ").to_lowercase().replace(" ada", " Ada");
        if let Some(said) = lie(&mut Asked { text, ask }) {
            let (comments, reply) = said.split_at(said.rfind('\n').map_or(0, |end| end + 1));
            let reply = if is_sealed { model::sealed(request, reply).1 } else { reply.to_owned() };
            sent.extend(format!("{comments}{reply}\r\n").bytes());
            // Ctrl-C drops the line that the console has been fed.
            return console.feed(b"\x03").is_empty();
        }
        assert_eq!(console.feed(&[byte]), []);
        console.drain(|bytes| sent.extend_from_slice(bytes));
        true
    })
}

fn checked(console: impl Serve + Send + 'static, lie: Lie) -> Ran {
    let device = device(console, lie);
    run(&format!("--port {} check", device.path), "")
}

#[test]
fn the_harness_passes_when_it_answers_every_verb_truly() {
    let ran = checked(<Engine>::new(), |r| {
        let is_plain =
            |r: &Asked<'_>| !r.text.is_empty() && !r.text.contains("ec") && !r.text.contains("ok");
        Some(r.when(|r| is_plain(r) || r.text.starts_with("check"))?.honest())
    });
    assert!(ran.status == 0 && ran.out.ends_with("The device conforms.\n"), "{ran:?}");
}

#[test]
fn every_lie_fails_the_check() {
    let stock = STOCK.iter().map(|&(name, lie)| (name, checked(<Engine>::new(), lie)));
    let own = || Console::<OneGame<Mine>, _>::serving(Games::new(), ALL);
    let own = OWN_RULE.iter().map(|&(name, lie)| (name, checked(own(), lie)));
    let is_caught = |ran: &Ran| {
        let blames = ran.err.contains("the device is at fault") || ran.err.contains("--own win");
        ran.status == 1 && blames && !ran.out.contains("conforms")
    };
    let missed = stock.chain(own).filter(|(_, ran)| !is_caught(ran));
    assert_eq!(Vec::from_iter(missed.map(|(name, ran)| (name, ran.err))), []);
}

#[test]
fn a_game_that_cannot_be_learnt_is_owned_up_to() {
    let console = Console::<Games<Stones>, _>::serving(Games::new(), (Win::new(), FindMove::new()));
    let ran = checked(console, |_| None);
    assert!(ran.out.contains("not learnt: any game besides those above"), "{ran:?}");
}

#[test]
fn play_is_skipped_on_a_device_that_can_show_no_game() {
    struct NoScreen;
    impl Watcher for NoScreen {
        fn admit(&self, _: &[u64]) -> Result<(), Error> {
            Err(Error::new(&"too-big for the screen"))
        }

        fn follow<const ROOM: usize>(&mut self, _: &Duel<ROOM>, _: bool) {}
    }
    let playing: Playing<Stones, CatalogOnly, _> = Playing::watched_by(NoScreen);
    let ran = checked(Console::<_, _>::serving(playing, (PlayVerbs::new(),)), |_| None);
    let skipped = ["skipped: games in play", "skipped: the levels"];
    assert!(skipped.iter().all(|line| ran.out.contains(line)), "{ran:?}");
}

#[test]
fn a_reworded_verb_is_never_sent_once_it_is_called_the_firmwares_own() {
    let device = device(<Engine>::new(), |r| {
        assert!(r.is("win").is_none());
        r.is("help")?.edited("who wins", "waves a flag")
    });
    let there = |words: &str| run(&format!("--port {} {words}", device.path), "");
    let ran = there("check --own win");
    assert!(
        ran.status == 0 && ran.out.contains("not checked: the firmware's own verb win\n"),
        "{ran:?}"
    );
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
