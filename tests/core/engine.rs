//! The protocol engine: the conformance suite, and properties of any input.

use std::collections::VecDeque;
use std::io::BufRead;

use kit::device::Device;
use kit::wire::Wire;
use kit::{editing, model, oracle};
use nimrom::Outcome;
use nimrom::console::Serve;
use nimrom::protocol::Engine;

/// Takes one line from what a device has sent.
pub fn take_line(sent: &mut VecDeque<u8>) -> String {
    let mut line = String::new();
    assert_ne!(sent.read_line(&mut line).unwrap(), 0, "no reply");
    line
}

#[derive(Default)]
struct InProcess {
    engine: Engine,
    sent: VecDeque<u8>,
}

impl Wire for InProcess {
    fn send(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            bytes = self.engine.feed(bytes);
            self.engine.drain(|bytes| self.sent.extend(bytes));
        }
    }

    fn receive(&mut self) -> String {
        take_line(&mut self.sent)
    }

    fn lose_byte(&mut self) {
        self.engine.mark_lost();
    }
}

#[test]
fn conforms() {
    oracle::check(&mut InProcess::default());
    oracle::check_lost_bytes(&mut InProcess::default());
}

#[test]
fn any_bytes_get_one_printable_reply_a_line() {
    let (mut wire, mut rng) = (InProcess::default(), fastrand::Rng::with_seed(1));
    for _ in 0..20_000 {
        let len = rng.usize(..400) >> rng.u8(..6);
        let top = if rng.bool() { 0xFF } else { 0x7F };
        let noise: Vec<u8> =
            (0..len).map(|_| rng.u8(..=top)).filter(|byte| !b"\r\n#".contains(byte)).collect();
        wire.send(&noise);
        assert!(wire.sent.is_empty());
        // The first byte may end an escape sequence; the second makes sure of a word.
        wire.send(b"xx");
        wire.send(rng.choice([&b"\r"[..], b"\n", b"\r\n"]).unwrap());
        let reply = wire.reply();
        assert!(reply.starts_with("err ") && wire.sent.is_empty(), "{noise:?}: {reply}");
        assert!(reply.bytes().all(|byte| matches!(byte, b' '..=b'~')));
    }
}

#[test]
fn any_words_match_the_model() {
    const VERBS: &str = "win Grundy move table period summer checkers games info lose";
    const WORDS: &str = "0 1 2 7 8 9 12 256 257 4294967296 18446744073709551615 18446744073709551616 \
                         misere moves=2,5 MOVES=4,1,10 moves=0 moves= moves=2..5 moves=3.. moves=1..3,9 moves=1,2.. Ada bob -1 1,2";
    let (mut wire, mut rng) = (InProcess::default(), fastrand::Rng::with_seed(2));
    let (verbs, words) = (Vec::from_iter(VERBS.split(' ')), Vec::from_iter(WORDS.split(' ')));
    let mut answered = 0;
    for _ in 0..20_000 {
        let mut request = (*rng.choice(&verbs).unwrap()).to_owned();
        for _ in 0..rng.usize(..8) >> rng.u8(..2) {
            request = format!("{request} {}", rng.choice(&words).unwrap());
        }
        let reply = wire.ask(&request);
        model::expect(&request).check(&request, &reply);
        answered += usize::from(reply.starts_with("ok"));
    }
    assert!(answered > 2000, "only {answered} requests were valid");
}

#[test]
fn any_keys_match_the_model() {
    let pieces = [
        "grundy ", "1", "9", "\x1B", "\x1B[", "\x1BO", "[", "7", ";", "~", "D", "A", "u", "M", " ",
        "\x7F", "\r", "\n", "\x03", "ok", "#",
    ];
    let (mut wire, mut rng, device) =
        (InProcess::default(), fastrand::Rng::with_seed(3), Device::board());
    for _ in 0..20_000 {
        let typed = String::from_iter((0..rng.usize(..12)).map(|_| *rng.choice(&pieces).unwrap()));
        let input = format!("grundy {typed}\n");
        wire.send(input.as_bytes());
        let sent = String::from_utf8(wire.sent.drain(..).collect()).unwrap();
        editing::check(&device, input.as_bytes(), &Vec::from_iter(sent.lines()));
    }
}

/// A terminal driver in its default mode echoes what it receives, with each CR made an LF.
#[test]
fn its_own_replies_echoed_back_get_no_reply() {
    let mut wire = InProcess::default();
    wire.send(b"help\nwin 8*F02C\nwin x\ntable 0 256\ninfo\nhelp*189A\n");
    let echoed =
        Vec::from_iter(wire.sent.drain(..).map(|byte| if byte == b'\r' { b'\n' } else { byte }));
    assert!(echoed.len() > 1000);
    wire.send(&echoed);
    assert_eq!(wire.sent, []);
}

#[test]
fn only_win_and_the_puzzles_have_a_verdict() {
    let mut engine: Engine = Engine::new();
    for (request, verdict) in [
        ("win 8", Some(Outcome::Win)),
        ("win 1 misere", Some(Outcome::Lose)),
        ("summer 8 Conda", Some(Outcome::Lose)),
        ("checkers 7 11 15 2 6 3 5", Some(Outcome::Win)),
        ("checkers 7 11 3 2 6 1 3", Some(Outcome::Lose)),
        ("grundy 8", None),
        ("win x", None),
    ] {
        engine.answer(request.as_bytes());
        assert_eq!(engine.verdict(), verdict, "{request}");
    }
}
