//! The model's replies to requests with `game=`.

use crate::device::Device;
use crate::join;
use crate::misere::Oracle;
use crate::model::{Arguments, Expected, ok, verdict};
use crate::rules::{Left, Rule, Values, code, preperiod};

/// The most values that the model computes for a heap, and in search of a period.
const REACH: u64 = 1100;
const PROOF: usize = 180;
/// The most counters in a misère position that it searches.
const SEARCHED: u64 = 10;

/// The word after `game=`, as a reply writes it, or the code of its refusal.
pub(crate) fn name(device: &Device, word: &str) -> Result<String, &'static str> {
    if device.is_host() {
        let is_name = word.starts_with(char::is_alphabetic)
            && word.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        return if is_name { Ok(word.to_owned()) } else { code(word).ok_or("bad-number") };
    }
    if device.limit("moves") == 0 {
        return Err("unknown-game");
    }
    let has = |code: &String| device.heap_games.iter().any(|own| Rule::of(own) == Rule::of(code));
    let listed = device.heap_games.iter().find(|&own| own == word).cloned();
    listed.or(code(word).filter(has)).ok_or("unknown-game")
}

pub(crate) fn reply(
    device: &Device,
    verb: &str,
    name: &str,
    heaps: &[u64],
    found: &Arguments,
) -> Result<Expected, &'static str> {
    let has_misere = |own: &String| {
        own == name || Rule::of(own).is_some_and(|rule| Some(rule) == Rule::of(name))
    };
    if found.misere && !device.is_host() && !device.misere_games.iter().any(has_misere) {
        return Err("bad-args");
    }
    let rule = match Rule::of(name) {
        None | Some(Rule::Halves) if device.is_host() => return Err("unknown-game"),
        None => return Ok(Expected::Unknown),
        Some(rule) => rule,
    };
    if found.misere {
        return Ok(misere(device, verb, heaps, found.flag, &rule));
    }
    let last = heaps.iter().copied().max().unwrap_or(u64::MAX);
    let mut values = rule.values(PROOF);
    // A computer is asked about codes of any length, and long ones are slow here.
    if values.get(last).is_none() && last < REACH && !device.is_host() {
        values = rule.values(last as usize + 1);
    }
    let reply =
        values.get(last).and_then(|_| answer(verb, name, heaps, found.flag, &rule, &values));
    Ok(match ok(reply) {
        Expected::Reply(reply) if values.cycle.is_none() && !device.is_host() => {
            Expected::WithinBound(reply)
        }
        expected => expected,
    })
}

fn misere(device: &Device, verb: &str, heaps: &[u64], flag: bool, rule: &Rule) -> Expected {
    let counters = heaps.iter().fold(0_u64, |sum, &heap| sum.saturating_add(heap));
    let mut oracle = match counters {
        _ if verb == "period" => return Expected::Unknown,
        ..=SEARCHED => Oracle::searching(rule),
        _ if Rule::of("kayles").as_ref() == Some(rule) => Oracle::of_kayles(),
        _ => return Expected::Unknown,
    };
    let reply = match verb {
        "win" => Some(verdict(oracle.wins(heaps)).to_owned()),
        _ => moves(heaps, oracle.winning_moves(heaps), flag),
    };
    match ok(reply) {
        // The fuzzer's computer has too little effort for the whole quotient.
        Expected::Reply(reply) if device.is_host() && counters > SEARCHED => {
            Expected::WithinBound(reply)
        }
        expected => expected,
    }
}

/// The reply to `move`, from the `winning` moves with the best first.
fn moves(heaps: &[u64], mut winning: Vec<(usize, Left)>, is_all: bool) -> Option<String> {
    let words = |&(index, (a, b)): &(usize, Left)| {
        (index + 1, heaps[index] - a - b, if a == 0 { b.to_string() } else { format!("{a},{b}") })
    };
    if !is_all {
        return Some(match winning.first().map(words) {
            Some((heap, take, left)) => format!("heap={heap} take={take} leave={left}"),
            None => "none".to_owned(),
        });
    }
    heaps.iter().all(|&heap| heap < PROOF as u64).then_some(())?;
    winning.sort_by_key(|&(index, (a, b))| (index, heaps[index] - a - b, a));
    let first = winning.iter().take(256).map(words);
    let first = first.map(|(heap, take, left)| format!(" {heap}:{take}:{left}"));
    Some(format!("count={}{}", winning.len(), String::from_iter(first)))
}

fn answer(
    verb: &str,
    name: &str,
    heaps: &[u64],
    flag: bool,
    rule: &Rule,
    values: &Values,
) -> Option<String> {
    let each = heaps.iter().map(|&heap| values.get(heap).unwrap());
    let sum = each.clone().fold(0, |xor, value| xor ^ value);
    Some(match verb {
        "win" => verdict(sum != 0).to_owned(),
        "grundy" => sum.to_string(),
        "table" => join(each, " "),
        "move" => moves(heaps, values.moves_to(rule, heaps, 0), flag)?,
        _ => {
            let (mut start, mut period) = values.cycle?;
            if flag {
                let lost = Vec::from_iter(values.values.iter().map(|&value| value == 0));
                period = (1..).find(|&period| preperiod(&lost, period) <= start)?;
                start = preperiod(&lost, period);
            }
            format!("game={name} preperiod={start} period={period}")
        }
    })
}
