//! The typed calls' requests and replies, as text.

use std::fmt::Write as _;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Backend, Error, GameName, MoveList};
use crate::verbs::source::MAX_COUNT;
use crate::{Outcome, Periodicity, Play};

/// The values of `heaps`, from as many `table` requests as it takes. `request` makes one from its
/// two numbers.
pub fn values(
    backend: &mut (impl Backend + ?Sized),
    heaps: RangeInclusive<u64>,
    request: impl Fn(&[u64]) -> String,
) -> Result<Vec<u64>, Error> {
    let mut all = Vec::new();
    for part in parts(heaps) {
        let (first, count) = (*part.start(), part.count() as u64);
        all.extend(read(backend.ask(&request(&[first, count]))?, |reply| {
            let values: Vec<u64> =
                reply.split(' ').map(|word| word.parse().ok()).collect::<Option<_>>()?;
            (values.len() as u64 == count).then_some(values)
        })?);
    }
    Ok(all)
}

/// `heaps`, as many at a time as one `table` request takes.
pub fn parts(heaps: RangeInclusive<u64>) -> impl Iterator<Item = RangeInclusive<u64>> {
    let last = *heaps.end();
    heaps
        .step_by(MAX_COUNT as usize)
        .map(move |first| first..=first + (last - first).min(MAX_COUNT - 1))
}

pub fn request(verb: &str, numbers: &[u64], moves: Option<&MoveList>, play: Play) -> String {
    let mut text = verb.to_owned();
    // Writing to a string cannot fail.
    numbers.iter().for_each(|number| _ = write!(text, " {number}"));
    moves.inspect(|moves| _ = write!(text, " moves={moves}"));
    text + if play == Play::Misere { " misere" } else { "" }
}

pub fn request_of(verb: &str, numbers: &[u64], game: &GameName) -> String {
    format!("{} game={game}", request(verb, numbers, None, Play::Normal))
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

/// The index of a move's heap.
pub fn index(reply: &str) -> Option<usize> {
    field::<usize>(reply, "heap=")?.checked_sub(1)
}

/// The value in the word of `reply` that starts with `key`.
pub fn field<T: FromStr>(reply: &str, key: &str) -> Option<T> {
    reply.split(' ').find_map(|word| word.strip_prefix(key)?.parse().ok())
}
