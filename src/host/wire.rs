//! Writing the request for one of [`Backend`](super::Backend)'s typed calls, such as `outcome`, and
//! parsing its reply.

use std::fmt::Write as _;
use std::str::FromStr;

use super::{Error, GameName, WinningMoves};
use crate::{Leave, Move, Outcome, Periodicity, Play};

pub fn request(verb: &str, numbers: &[u64], game: Option<&GameName>, play: Play) -> String {
    let mut text = verb.to_owned();
    // Writing to a string cannot fail.
    numbers.iter().for_each(|number| _ = write!(text, " {number}"));
    game.inspect(|game| _ = write!(text, " {game}"));
    text + if play == Play::Misere { " misere" } else { "" }
}

pub fn read<T>(reply: String, parse: impl FnOnce(&str) -> Option<T>) -> Result<T, Error> {
    parse(&reply).ok_or(Error::Unexpected(reply))
}

pub fn periodicity(reply: &str) -> Option<Periodicity> {
    Some(Periodicity { preperiod: field(reply, "preperiod=")?, period: field(reply, "period=")? })
}

pub fn verdict(reply: &str) -> Option<Outcome> {
    match reply {
        "win" => Some(Outcome::Win),
        "lose" => Some(Outcome::Lose),
        _ => None,
    }
}

pub fn values(reply: &str, count: u64) -> Option<Vec<u64>> {
    let values = reply.split(' ').map(|word| word.parse().ok()).collect::<Option<Vec<_>>>();
    values.filter(|values| values.len() as u64 == count)
}

pub fn best_move(reply: &str) -> Option<Option<Move>> {
    let word = |key| reply.split(' ').find_map(|word| word.strip_prefix(key));
    if reply == "none" {
        Some(None)
    } else {
        one_move(word("heap=")?, word("take=")?, word("leave=")).map(Some)
    }
}

pub fn winning_moves(reply: &str) -> Option<WinningMoves> {
    let mut words = reply.strip_prefix("count=")?.split(' ');
    let count = words.next()?.parse().ok()?;
    let moves = words.map(|word| {
        let mut parts = word.splitn(3, ':');
        one_move(parts.next()?, parts.next()?, parts.next())
    });
    Some(WinningMoves { count, first: moves.collect::<Option<_>>()? })
}

fn one_move(heap: &str, take: &str, leave: Option<&str>) -> Option<Move> {
    let leave = match leave.map(|parts| parts.split_once(',').unwrap_or(("0", parts))) {
        Some((left, right)) => Some(Leave::two(left.parse().ok()?, right.parse().ok()?)),
        None => None,
    };
    Some(Move {
        heap: heap.parse::<usize>().ok()?.checked_sub(1)?,
        take: take.parse().ok()?,
        leave,
    })
}

/// The value in the word of `reply` that starts with `key`.
pub fn field<T: FromStr>(reply: &str, key: &str) -> Option<T> {
    reply.split(' ').find_map(|word| word.strip_prefix(key)?.parse().ok())
}
