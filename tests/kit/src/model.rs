//! A slow, plain model of the protocol's requests, over the brute force.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::brute::{self, Search, Sequence};
use crate::device::{Device, VERBS};
use crate::sets::{Item, Set};
use crate::{heap_model, join};

/// The most values or squares that the model computes.
const REACH: u64 = 2000;
/// The most positions that it searches.
const SEARCH: u64 = 3000;

/// What the model makes of a request.
#[derive(Debug, PartialEq, Eq)]
pub enum Expected {
    Reply(String),
    /// This reply, unless the game's bound is too low for it.
    WithinBound(String),
    /// With this code.
    Refusal(&'static str),
    /// It depends on the game in play, which the model does not follow.
    Any,
    /// Valid, but beyond brute force or not about a game.
    Unknown,
}

impl Expected {
    /// Panics unless `reply`, which has no checksum, agrees.
    #[track_caller]
    pub fn check(&self, request: &str, reply: &str) {
        let agrees = match self {
            Self::Reply(expected) => reply == expected,
            Self::WithinBound(expected) => reply == expected || reply.starts_with("err too-big "),
            Self::Refusal(code) => reply.starts_with(&format!("err {code} ")),
            Self::Any => reply.starts_with("ok") || reply.starts_with("err "),
            Self::Unknown => ["ok", "err too-big "].iter().any(|start| reply.starts_with(start)),
        };
        assert!(agrees, "{request}: expected {self:?}, got {reply:?}");
    }
}

/// CRC-16/IBM-3740, bit by bit.
pub fn crc(text: &[u8]) -> u16 {
    let bits = text.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1));
    bits.fold(0xFFFF, |crc, bit| crc << 1 ^ if crc >> 15 == u16::from(bit) { 0 } else { 0x1021 })
}

/// A request and its reply, both with their checksums.
pub fn sealed(request: &str, reply: &str) -> (String, String) {
    let (first, second) = (crc(request.as_bytes()), crc(format!("{request}{reply}").as_bytes()));
    (format!("{request}*{first:04X}"), format!("{reply}*{second:04X}"))
}

/// Plain decimal digits that fit a `u64`.
pub fn number(word: &str) -> Option<u64> {
    word.parse().ok().filter(|_| !word.starts_with('+'))
}

/// YSY's result for any N.
pub fn summer(gallons: u64, girl: bool) -> &'static str {
    static WINS: LazyLock<[Vec<bool>; 2]> =
        LazyLock::new(|| [false, true].map(|girl| brute::summer(girl, 10_001)));
    // Both rules look back eight gallons, and both sequences end with hundreds of repeats of 15.
    let gallons = if gallons > 10_000 { 9000 + gallons % 15 } else { gallons };
    if WINS[usize::from(girl)][gallons as usize] { "Yes!" } else { "Nooo!!!" }
}

/// The three races, if the boards are short enough to play out.
pub fn checkers(row: [u64; 7]) -> Option<[bool; 3]> {
    row[..3].iter().all(|&squares| squares <= REACH).then(|| brute::checkers(row))
}

/// A row of seven numbers in the ranges of `n1 n2 n3 a b c d`.
pub fn checkers_row(words: &[&str]) -> Option<[u64; 7]> {
    let row: Vec<u64> = words.iter().map(|word| number(word)).collect::<Option<_>>()?;
    let row: [u64; 7] = row.try_into().ok()?;
    (!row.contains(&0) && row[3..].iter().all(|&step| step <= u32::MAX.into())).then_some(row)
}

/// What the shipped firmware makes of a line of printable ASCII with no checksum.
pub fn expect(line: &str) -> Expected {
    static BOARD: LazyLock<Device> = LazyLock::new(Device::board);
    expect_of(&BOARD, line)
}

/// What this `device` must reply to a `line`.
pub fn expect_of(device: &Device, line: &str) -> Expected {
    reply(device, line).unwrap_or_else(Expected::Refusal)
}

/// The words of a request, sorted out.
#[derive(Default)]
pub(crate) struct Arguments {
    pub numbers: Vec<u64>,
    pub set: Option<Set>,
    /// What follows `game=`, as a reply would write it.
    pub game: Option<String>,
    pub misere: bool,
    /// `all` or `outcome`.
    pub flag: bool,
}

/// `None` is for a request that the model cannot answer.
pub(crate) fn ok(reply: Option<String>) -> Expected {
    reply.map_or(Expected::Unknown, |reply| Expected::Reply(format!("ok {reply}")))
}

/// An error is its code.
fn reply(device: &Device, line: &str) -> Result<Expected, &'static str> {
    let lower = line.to_ascii_lowercase();
    let (verb, words) = match &lower.split_ascii_whitespace().collect::<Vec<_>>()[..] {
        [verb, words @ ..] => (*verb, words.to_vec()),
        [] => return Err("unknown-command"),
    };
    match (verb, &words[..]) {
        _ if VERBS.contains(&verb) && !device.verbs.contains(verb) => Err("unknown-command"),
        ("new" | "take" | "board" | "pins" | "hint" | "pass", _) if device.plays => {
            Ok(Expected::Any)
        }
        _ if device.plays
            && (verb.starts_with(|c: char| c.is_ascii_digit()) || verb.starts_with("id=")) =>
        {
            Ok(Expected::Any)
        }
        ("games" | "info" | "help", []) | ("echo", ["on" | "off"]) => Ok(Expected::Unknown),
        ("games" | "info" | "help" | "echo", _) => Err("bad-args"),
        ("summer", _) => {
            let gallons =
                arguments(device, verb, &words[..words.len().min(1)], Some(1))?.numbers[0];
            let initial = line.split_ascii_whitespace().nth(2).and_then(|name| name.chars().next());
            let girl = initial.filter(char::is_ascii_alphabetic).ok_or("bad-args")?.is_uppercase();
            if gallons == 0 {
                Err("bad-number")
            } else {
                Ok(ok(Some(summer(gallons, girl).to_owned())))
            }
        }
        ("checkers", row) => {
            arguments(device, verb, row, Some(7))?;
            Ok(ok(checkers(checkers_row(row).ok_or("bad-number")?).map(|wins| {
                let all = if wins == [true; 3] { "YES" } else { "NO" };
                let [gevjon, tyr, hoder] = wins.map(verdict);
                format!("{all} gevjon={gevjon} tyr={tyr} hoder={hoder}")
            })))
        }
        ("win" | "grundy" | "move", _) => {
            game(device, verb, &arguments(device, verb, &words, None)?)
        }
        ("table", _) => game(device, verb, &arguments(device, verb, &words, Some(2))?),
        ("period", _) => game(device, verb, &arguments(device, verb, &words, Some(0))?),
        _ => Err("unknown-command"),
    }
}

/// The first word at fault decides the code. `count` is how many numbers, or `None` for heaps.
fn arguments(
    device: &Device,
    verb: &str,
    words: &[&str],
    count: Option<usize>,
) -> Result<Arguments, &'static str> {
    let is_flag = |word: &&str| {
        device.is_host() && matches!((verb, *word), ("move", "all") | ("period", "outcome"))
    };
    let takes_misere = matches!(verb, "win" | "move") || (verb == "period" && device.is_host());
    let mut found = Arguments::default();
    for word in words {
        let has_game = found.set.is_some() || found.game.is_some();
        match word.split_once('=').filter(|(key, _)| ["moves", "game"].contains(key)) {
            Some(_) if has_game || matches!(verb, "summer" | "checkers") => return Err("bad-args"),
            Some((_, "nim")) => found.set = Some(set(device, "1..")?),
            Some(("moves", list)) => found.set = Some(set(device, list)?),
            Some((_, name)) => found.game = Some(heap_model::name(device, name)?),
            None if is_flag(word) && found.flag => return Err("bad-args"),
            None if is_flag(word) => found.flag = true,
            None if *word == "misere" && !found.misere && takes_misere => found.misere = true,
            None if *word == "misere" || count == Some(found.numbers.len()) => {
                return Err("bad-args");
            }
            None => found.numbers.push(number(word).ok_or("bad-number")?),
        }
        if found.numbers.len() > device.limit("heaps") {
            return Err("too-big");
        }
    }
    if found.numbers.len() < count.unwrap_or(1) { Err("bad-args") } else { Ok(found) }
}

fn set(device: &Device, list: &str) -> Result<Set, &'static str> {
    if device.is_host() {
        return Set::parse(list).ok_or("bad-number");
    }
    if device.limit("moves") == 0 {
        return Err("unknown-game");
    }
    // A board keeps a lone range whole, and lists the moves of anything else.
    let mut moves = BTreeSet::new();
    for word in list.split(',') {
        let takes = match Item::parse(word).ok_or("bad-number")? {
            Item::Name(_) => return Err("bad-number"),
            Item::Range(..) if word == list => break,
            Item::Range(least, most) => least..=most,
            Item::Move(take) => take..=take,
        };
        for take in takes {
            moves.insert(u32::try_from(take).or(Err("bad-number"))?);
            if moves.len() > device.limit("moves") {
                return Err("too-big");
            }
        }
    }
    let set = Set::parse(list).unwrap();
    let plays_it = device.limits.contains_key("workspace")
        || device.hides_games()
        || device.games.iter().any(|game| game.is_like(&set));
    if plays_it { Ok(set) } else { Err("unknown-game") }
}

fn game(device: &Device, verb: &str, found: &Arguments) -> Result<Expected, &'static str> {
    let numbers = &found.numbers[..];
    let heaps: Vec<u64> = match (verb, numbers) {
        ("table", &[from, count @ 1..=256]) => {
            (from..=from.checked_add(count - 1).ok_or("bad-number")?).collect()
        }
        ("table", _) => return Err("bad-number"),
        _ => numbers.to_vec(),
    };
    if verb == "period" && found.misere && found.flag {
        return Err("bad-args");
    }
    let default =
        device.heap_games.first().filter(|_| device.default_is_named && found.set.is_none());
    if let Some(name) = found.game.as_ref().or(default) {
        return heap_model::reply(device, verb, name, &heaps, found);
    }
    let set = found.set.as_ref().unwrap_or_else(|| &device.games[0]);
    let baked = device.games.iter().find(|game| game.is_like(set));
    let reach = if baked.is_some() || device.hides_games() {
        REACH
    } else {
        REACH.min(device.limit("workspace") as u64)
    };
    let largest = heaps.iter().copied().max().unwrap_or(u64::MAX);
    let listed = set.listed().filter(|moves| moves.len() <= 40);
    let sequence = listed.as_ref().map(|moves| Sequence::new(moves, reach as usize));
    let small =
        (largest < 300.min(reach)).then(|| listed.clone().unwrap_or_else(|| set.up_to(largest)));
    let values: Option<Vec<u64>> = match (&sequence, &small) {
        (Some(sequence), _) => {
            heaps.iter().map(|&heap| sequence.get(heap).map(u64::from)).collect()
        }
        (None, moves) => moves.as_ref().map(|moves| {
            let values = brute::wide_values(moves, largest as usize + 1);
            heaps.iter().map(|&heap| values[heap as usize]).collect()
        }),
    };
    let xor = values.as_ref().map(|values| values.iter().fold(0, |xor, value| xor ^ value));
    let size = heaps.iter().fold(1_u64, |size, heap| size.saturating_mul(heap.saturating_add(1)));
    let search = small.filter(|_| size <= SEARCH).map(|moves| Search::new(&moves, found.misere));

    Ok(ok(match (verb, search) {
        ("win", Some(mut search)) => Some(verdict(search.wins(&heaps)).to_owned()),
        ("win", None) => xor.filter(|_| !found.misere).map(|xor| verdict(xor != 0).to_owned()),
        ("move", None) => None,
        ("move", Some(mut search)) if found.flag => {
            let all = search.winning_moves(&heaps);
            let first = all.iter().take(256).map(|(heap, take)| format!(" {}:{take}", heap + 1));
            Some(format!("count={}{}", all.len(), String::from_iter(first)))
        }
        ("move", Some(mut search)) => Some(match search.winning_move(&heaps) {
            Some((heap, take)) => format!("heap={} take={take}", heap + 1),
            None => "none".to_owned(),
        }),
        ("period", _) if found.misere => None,
        ("grundy", _) => xor.map(|xor| xor.to_string()),
        ("table", _) => values.map(|values| join(values, " ")),
        _ => listed.and_then(|moves| {
            let window = *moves.last()? as usize;
            let (preperiod, period) = match found.flag {
                true => brute::cycle(&brute::wins(&moves, reach as usize), window)?,
                false => sequence?.cycle?,
            };
            // A firmware that plays only its own games writes the moves as it baked them.
            let written = baked.filter(|_| !device.limits.contains_key("workspace")).unwrap_or(set);
            let list = match written.0[..] {
                [Item::Range(least, most)] => format!("{least}..{most}"),
                _ => join(&moves, ","),
            };
            Some(format!("moves={list} preperiod={preperiod} period={period}"))
        }),
    }))
}

pub(crate) fn verdict(wins: bool) -> &'static str {
    if wins { "win" } else { "lose" }
}

/// Random requests, which the shipped firmware can answer.
pub fn requests(seed: u64) -> impl Iterator<Item = String> {
    let mut rng = fastrand::Rng::with_seed(seed);
    std::iter::repeat_with(move || random_request(&mut rng))
}

/// Seeded requests, each with its reply.
pub fn exchanges(seed: u64) -> impl Iterator<Item = (String, String)> {
    requests(seed).map(|request| match expect(&request) {
        Expected::Reply(reply) => (request, reply),
        other => panic!("{request}: {other:?}"),
    })
}

/// `count` requests with their replies, in runs that share a checksum but not an answer.
pub fn colliding_exchanges(count: usize) -> Vec<(String, String)> {
    let values = Sequence::new(&[1, 3, 7, 8], 64);
    let heaps = 1_000_000..1_000_000 + (count as u64).max(300_000);
    let mut all = Vec::from_iter(heaps.map(|heap| match (heap % 2, values.get(heap).unwrap()) {
        (0, value) => (format!("grundy {heap}"), format!("ok {value}")),
        (_, value) => (format!("win {heap}"), format!("ok {}", verdict(value != 0))),
    }));
    all.sort_by_cached_key(|(request, _)| crc(request.as_bytes()));
    all.truncate(count);
    all
}

fn random_request(rng: &mut fastrand::Rng) -> String {
    let mut numbers = |most: usize, range: std::ops::Range<u64>, separator| {
        join((0..rng.usize(1..=most)).map(|_| rng.u64(range.clone())), separator)
    };
    let (heaps, moves) = (numbers(2, 0..20, " "), numbers(5, 1..17, ","));
    let game = if rng.bool() { format!(" moves={moves}") } else { String::new() };
    let play = if rng.bool() { " misere" } else { "" };
    let large = rng.u64(..) >> rng.u32(..64);
    match rng.u8(..8) {
        0 => format!("win {heaps}{game}{play}"),
        1 => format!("move{play} {heaps}{game}"),
        2 => format!("win {large}{game}"),
        3 => format!("grundy{game} {large} {heaps}"),
        4 => format!("table {} {}{game}", large / 2, rng.u8(1..20)),
        5 => format!("period{game}"),
        6 => format!("summer {} {}", large.max(1), rng.alphabetic()),
        _ => format!(
            "checkers {}",
            join([300, 300, 300, 30, 30, 30, 30].map(|top| rng.u64(1..=top)), " ")
        ),
    }
}
