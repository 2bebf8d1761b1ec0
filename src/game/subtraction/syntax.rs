//! Lists of moves as people type them. A request on the serial line accepts only some of these
//! spellings.
//!
//! `build.rs` compiles this file too, so it depends on nothing but `core` and `number.rs`. This file
//! and that one write `split([','])` and not `split(',')`, since the second links code that can panic.

use core::{error, fmt};

use crate::game::number::{self, BadNumber};

/// Why a text or a slice is not a list of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MoveSetError {
    /// The list is empty.
    Empty,
    /// An item is no number, range or name.
    Malformed,
    /// A move is 0.
    Zero,
    /// A range ends below its start.
    Backwards,
    /// A single move is above 2^32 - 1, or the end of a range above 2^64 - 1.
    TooLarge,
    /// There are more moves than the set has room for. That is always so for an endless set such as
    /// `primes`, and for a range with no end such as `3..`.
    TooMany,
}

/// A set of moves that has a name and no largest member, such as the primes. `Powers` is the powers of
/// 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EndlessSet {
    Squares,
    Primes,
    Fibonacci,
    Powers,
}

impl EndlessSet {
    pub const ALL: [Self; 4] = [Self::Squares, Self::Primes, Self::Fibonacci, Self::Powers];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Squares => "squares",
            Self::Primes => "primes",
            Self::Fibonacci => "fibonacci",
            Self::Powers => "powers",
        }
    }
}

/// One item in a comma-separated list of moves. The list `1,3..5,primes` has one item of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Move(u32),
    /// The least and the largest move. A range with no end, such as `3..`, has `u64::MAX` as its
    /// largest.
    Range(u64, u64),
    Set(EndlessSet),
}

/// Parses each item of a list such as `1,3,4`, `{1, 3, 4}`, `1..3`, `1..=3`, `1-3`, `3..`, `nim` or
/// `1,primes`.
pub fn items(text: &str) -> impl Iterator<Item = Result<Item, MoveSetError>> {
    let text = text.trim();
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    let list = [('{', '}'), ('[', ']'), ('(', ')')].into_iter().find_map(inside).unwrap_or(text);
    list.split([',']).map(str::trim).map(item)
}

impl Item {
    /// Calls `insert` with each move of this item. If `insert` returns false, which means that it has
    /// no room, this stops with an error.
    pub fn for_each_move(self, insert: impl FnMut(u32) -> bool) -> Result<(), MoveSetError> {
        let mut takes = match self {
            Self::Move(take) => take..=take,
            Self::Range(_, u64::MAX) | Self::Set(_) => return Err(MoveSetError::TooMany),
            Self::Range(least, most) => narrow(least)?..=narrow(most)?,
        };
        if takes.all(insert) { Ok(()) } else { Err(MoveSetError::TooMany) }
    }
}

/// Parses one item of a list. `word` must have no white space around it.
pub fn item(word: &str) -> Result<Item, MoveSetError> {
    if word.eq_ignore_ascii_case("nim") {
        return Ok(Item::Range(1, u64::MAX));
    }
    if let Some(named) =
        EndlessSet::ALL.into_iter().find(|set| word.eq_ignore_ascii_case(set.name()))
    {
        return Ok(Item::Set(named));
    }
    let (least, most) = match ends(word) {
        None => return Ok(Item::Move(narrow(amount(word)?)?)),
        Some((least, "")) if word.ends_with('.') => (amount(least)?, u64::MAX),
        Some((least, most)) => (amount(least)?, amount(most)?),
    };
    if least <= most { Ok(Item::Range(least, most)) } else { Err(MoveSetError::Backwards) }
}

/// What stands on each side of a range's `..`, `..=` or `-`.
fn ends(word: &str) -> Option<(&str, &str)> {
    let Some(dots) = word.as_bytes().windows(2).position(|pair| pair == b"..") else {
        return word.split_once(['-']);
    };
    let most = word.get(dots + 2..)?;
    Some((word.get(..dots)?, most.strip_prefix('=').unwrap_or(most)))
}

fn amount(word: &str) -> Result<u64, MoveSetError> {
    match number::parse(word.trim()) {
        Ok(0) => Err(MoveSetError::Zero),
        Ok(amount) => Ok(amount),
        Err(BadNumber::Malformed | BadNumber::Grouped) => Err(MoveSetError::Malformed),
        Err(BadNumber::TooLarge) => Err(MoveSetError::TooLarge),
    }
}

fn narrow(amount: u64) -> Result<u32, MoveSetError> {
    amount.try_into().map_err(|_| MoveSetError::TooLarge)
}

impl fmt::Display for MoveSetError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

impl MoveSetError {
    pub(crate) const fn text(self) -> &'static str {
        match self {
            Self::Malformed => {
                "write moves as 1,3,4 or 1..3 or 3.., or name nim, squares, primes, fibonacci or \
                 powers"
            }
            Self::Empty => "a game needs at least one move",
            Self::Zero => "a move must take at least 1",
            Self::Backwards => "a range runs backwards; write it as 3..14",
            Self::TooLarge => {
                "a move is at most 4294967295, and the end of a range 18446744073709551615"
            }
            Self::TooMany => "more moves than the set holds",
        }
    }
}

impl error::Error for MoveSetError {}
