//! Holds a console in this process, or the shim, against the transcripts and the brute force. The
//! conformance suite takes the shim's word, so this is what that word rests on.

use std::collections::VecDeque;
use std::fs;

use crate::device::{Device, VERBS};
use crate::wire::Wire;
use crate::{brute, editing, join, model, transcript};

/// The one transcript that needs [`Wire::lose_byte`].
const LOST_BYTES: &str = "lost-bytes.txt";
/// The transcripts that any device with `win` can play as they stand.
const PORTABLE: [&str; 3] = ["echo.txt", "keys.txt", "lines.txt"];
/// Those that only a computer can.
const HOST: [&str; 2] = ["host.txt", "heap-games.txt"];

/// Everything that the back end says that it can do, and that it refuses the rest.
pub fn check(wire: &mut dyn Wire) {
    let device = &Device::of(wire);
    assert_eq!(device.limit("protocol"), 1);
    assert!(device.verbs.contains("win"), "the oracle needs `win`, to see what a line was read as");
    let files = fs::read_dir(crate::root().join("tests/transcripts")).unwrap();
    let mut names: Vec<String> =
        files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    for name in names.iter().filter(|&name| name != LOST_BYTES) {
        if PORTABLE.contains(&&**name)
            || (device.is_full() && (!HOST.contains(&&**name) || device.is_host()))
        {
            transcript::play(wire, device, name);
        }
        // Every device gets the other requests, and the model knows what its verbs and limits make
        // of them.
        if !PORTABLE.contains(&&**name) {
            pipeline(wire, device, transcript::requests(device, name).into_iter());
        }
    }

    check_limits(wire, device);
    check_help(wire, device);
    check_stray_bytes(wire, device);
    if device.verbs.contains("summer") {
        let every_n = |name| (1..=10_000).map(move |n| format!("summer {n} {name}"));
        pipeline(wire, device, ["b", "G"].into_iter().flat_map(every_n));
    }
    pipeline(wire, device, own_games(device));
    pipeline(wire, device, model::requests(1).take(500));
    pipeline(
        wire,
        device,
        model::requests(2).map(|request| model::sealed(&request, "").0).take(200),
    );
}

/// For back ends whose receiver can report a lost byte.
pub fn check_lost_bytes(wire: &mut dyn Wire) {
    let device = Device::of(wire);
    transcript::play(wire, &device, LOST_BYTES);
}

/// Checks each reply against the model, with as many requests in flight as `rx` allows.
pub fn pipeline(wire: &mut dyn Wire, device: &Device, requests: impl Iterator<Item = String>) {
    let (mut requests, mut in_flight, mut used) = (requests.peekable(), VecDeque::new(), 0);
    loop {
        while let Some(request) =
            requests.next_if(|request| used == 0 || used + request.len() < device.limit("rx"))
        {
            let line = format!("{request}\n");
            wire.send(line.as_bytes());
            used += line.len();
            in_flight.push_back(line);
        }
        let Some(line) = in_flight.pop_front() else { break };
        editing::check(device, line.as_bytes(), &[&wire.reply()]);
        used -= line.len();
    }
}

/// Every verb on each of the device's own games, at small heaps and at every size of large one.
fn own_games(device: &Device) -> impl Iterator<Item = String> {
    let named = device
        .games
        .iter()
        .filter_map(|game| Some(format!(" moves={}", join(game.listed()?, ","))));
    let heap_games = match device.is_host() {
        true => ["kayles", "0.137", "4.3", "0.4"].map(str::to_owned).to_vec(),
        false => device.heap_games.clone(),
    };
    let heap_games = heap_games.into_iter().map(|name| format!(" game={name}"));
    [String::new()].into_iter().chain(named).chain(heap_games).flat_map(|game| {
        (0..64).flat_map(move |n| {
            let large = u64::MAX >> n;
            [
                format!("win {n}"),
                format!("win {large}"),
                format!("win {n} 9 misere"),
                format!("grundy {large} {n}"),
                format!("move {n} 5"),
                format!("move {large} {}", 16 * n),
                format!("table {} 9", large / 2),
                "period".to_owned(),
            ]
            .map(|request| request + &game)
        })
    })
}

/// The limits that it states hold exactly.
fn check_limits(wire: &mut dyn Wire, device: &Device) {
    let (verb, heaps) = (device.value_verb(), device.limit("heaps"));
    let sums = [heaps, heaps + 1].map(|count| format!("{verb} 9{}", " 0".repeat(count - 1)));
    pipeline(wire, device, sums.into_iter());
    if !device.is_full() {
        return;
    }

    let (game, last) = ("moves=1,2,4000000000", device.limit("workspace") as u64 - 1);
    assert_eq!(wire.ask(&format!("grundy {last} {game}")), format!("ok {}", last % 3));
    assert!(wire.ask(&format!("period {game}")).starts_with("err too-big "));
    let most = device.limit("moves");
    if device.is_host() {
        // It drops a move that no heap allows, so only one that can be played is too far.
        assert!(wire.ask(&format!("win 4000000000 {game}")).starts_with("err too-big "));
        let too_many = wire.ask(&format!("win {} moves=1,3..{}", last + 1, most + 2));
        assert!(too_many.starts_with("err too-big too many moves"), "{too_many}");
    } else {
        // No heap in reach allows the last move, so no period can be proved.
        for request in [format!("win 1 {}", last + 1), format!("table {last} 2")] {
            assert!(
                wire.ask(&format!("{request} {game}")).starts_with("err too-big "),
                "{request}"
            );
        }
        // With moves 1 to m, a heap's value is its remainder by m + 1.
        let (moves, too_many) = (join(1..=most, ","), join(1..=most + 1, ","));
        assert_eq!(
            wire.ask(&format!("grundy {} moves={moves},1,{most}", 2 * most + 1)),
            format!("ok {most}")
        );
        assert_eq!(wire.ask(&format!("win 1 moves={too_many}")), "err too-big too many moves");
    }

    let longest = "table 18446744073709551360 256 moves=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16";
    let values = brute::Sequence::new(&Vec::from_iter(1..=16), 64);
    let values = join((u64::MAX - 255..=u64::MAX).map(|heap| values.get(heap).unwrap()), " ");
    let (request, reply) = model::sealed(longest, &format!("ok {values}"));
    assert_eq!(wire.ask(&request), reply);
}

/// `help` has a line for each verb that is there, and for none that is not.
fn check_help(wire: &mut dyn Wire, device: &Device) {
    wire.send(b"help\n");
    let lines = std::iter::repeat_with(|| wire.receive());
    let help: Vec<String> = lines.take_while(|line| line.trim_end() != "ok").collect();
    let name = |line: &String| {
        line.strip_prefix("# ").unwrap().split_whitespace().next().unwrap().to_owned()
    };
    let listed: Vec<String> = help.iter().map(name).collect();
    for verb in VERBS.into_iter().chain(["info", "echo", "help"]) {
        let offered = device.verbs.contains(verb) || !VERBS.contains(&verb);
        let line = listed.iter().position(|name| name == verb).map(|index| &help[index]);
        assert_eq!(line.is_some(), offered, "{verb} in {help:?}");
        assert!(
            line.is_none_or(|line| line.contains(" - ")),
            "{line:?} says nothing of its meaning"
        );
    }
}

/// Every byte with no meaning is ignored before a verb, and refused after the first word.
fn check_stray_bytes(wire: &mut dyn Wire, device: &Device) {
    let meaningful = b"\x03\x08\t\n\r\x15";
    for byte in (0..0x20).chain(0x80..=0xFF).filter(|byte| !meaningful.contains(byte)) {
        wire.send(&[&[b' ', byte], &b"win 8\nwin 1"[..], &[byte], b"8\n"].concat());
        model::expect_of(device, "win 8").check("win 8", &wire.reply());
        assert!(wire.reply().starts_with("err bad-byte "), "{byte:#04x}");
    }
}

/// Requests to send with no pacing. Each reply names its request's number, so that a wrong,
/// repeated or misplaced one shows.
pub struct Flood {
    pub bytes: Vec<u8>,
    count: u64,
}

impl Flood {
    /// Every number has as many digits, so one that loses any falls out of the range.
    const FIRST: u64 = 1_000_000;

    pub fn new(len: usize) -> Self {
        let mut flood = Self { bytes: Vec::new(), count: 0 };
        while flood.bytes.len() < len {
            flood.bytes.extend(format!("period moves={}\n", Self::FIRST + flood.count).bytes());
            flood.count += 1;
        }
        flood
    }

    /// Panics unless `replies` are right answers in order, with an error wherever some are
    /// missing. Returns how many are errors.
    pub fn check(&self, replies: &[String]) -> usize {
        let (mut next, mut excused, mut errors) = (Self::FIRST, false, 0);
        for reply in replies {
            if reply.starts_with("err line-error ") {
                (excused, errors) = (true, errors + 1);
                continue;
            }
            let take: u64 = reply.split(['=', ' ']).nth(2).and_then(model::number).expect(reply);
            assert_eq!(*reply, format!("ok moves={take} preperiod=0 period={}", 2 * take));
            assert!(take == next || (excused && take > next), "{reply}, but {next} was due");
            (next, excused) = (take + 1, false);
        }
        let end = Self::FIRST + self.count;
        assert!(next == end || (excused && next < end), "replies ended before {next}");
        errors
    }
}
