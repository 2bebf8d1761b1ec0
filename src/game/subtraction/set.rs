//! The moves of a subtraction game as a sorted list that needs no allocator.

use core::fmt;
use core::str::FromStr;

use super::solver::MAX_MOVES;
use super::syntax::{self, MoveSetError};
use super::{Moves, formula};
use crate::sealed::Sealed;
use crate::{Game, Periodicity, Rule};

/// The moves of a game: 1 to `N` distinct amounts, none of them 0. `N` is at most 255.
///
/// ```
/// let moves: nimrom::MoveSet = nimrom::MoveSet::new(&[7, 2, 5, 2])?;
/// assert_eq!(moves.as_slice(), [2, 5, 7]);
/// assert_eq!("{7, 1-3}".parse::<nimrom::MoveSet>()?.to_string(), "1,2,3,7");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct MoveSet<const N: usize = 16> {
    /// The moves in rising order, then zeros.
    slots: [u32; N],
}

impl<const N: usize> MoveSet<N> {
    /// A set with no moves. It is not a valid game: the crate starts from it and inserts the moves.
    pub(crate) const EMPTY: Self = {
        assert!(N <= MAX_MOVES, "a move set holds at most 255 moves");
        Self { slots: [0; N] }
    };

    /// Makes a set of `moves`, which may come in any order and repeat.
    ///
    /// # Errors
    /// If there is no move, a move of 0, or more than `N` distinct moves.
    pub const fn new(mut moves: &[u32]) -> Result<Self, MoveSetError> {
        if moves.is_empty() {
            return Err(MoveSetError::Empty);
        }
        let mut set = Self::EMPTY;
        while let [take, rest @ ..] = moves {
            if let Err(error) = set.insert(*take) {
                return Err(error);
            }
            moves = rest;
        }
        Ok(set)
    }

    /// The moves, in rising order.
    pub const fn as_slice(&self) -> &[u32] {
        let mut len = 0;
        while len < N && self.slots[len] != 0 {
            len += 1;
        }
        self.slots.split_at(len).0
    }

    pub(crate) fn clear(&mut self) {
        self.slots.iter_mut().take_while(|slot| **slot != 0).for_each(|slot| *slot = 0);
    }

    /// Adds a move. After an error the set is to be discarded.
    pub(crate) const fn insert(&mut self, mut take: u32) -> Result<(), MoveSetError> {
        if take == 0 {
            return Err(MoveSetError::Zero);
        }
        // Each larger move is pushed one slot along, until the last lands in a free one.
        let mut rest: &mut [u32] = &mut self.slots;
        while let [slot, later @ ..] = rest {
            if *slot == 0 || *slot == take {
                *slot = take;
                return Ok(());
            }
            if *slot > take {
                (*slot, take) = (take, *slot);
            }
            rest = later;
        }
        Err(MoveSetError::TooMany)
    }

    /// Becomes a copy of `other`, and tells whether that changed anything.
    pub(crate) fn assign(&mut self, other: &Self) -> bool {
        let mut changed = false;
        for (slot, &take) in self.slots.iter_mut().zip(&other.slots) {
            changed |= core::mem::replace(slot, take) != take;
        }
        changed
    }
}

impl<const N: usize> Sealed for MoveSet<N> {}

/// A move set alone knows its Grundy values only where a formula gives them: if it has one or two
/// moves, or its moves are consecutive numbers such as 3, 4, 5. For other sets they are `None`, and a
/// [`Workspace`](crate::Workspace) can compute them.
impl<const N: usize> Game for MoveSet<N> {
    fn value(&self, heap: u64) -> Option<u64> {
        let moves = self.as_slice();
        formula::applies(moves).then(|| formula::grundy(moves, heap).into())
    }

    fn rule(&self) -> Rule<'_> {
        Rule::Take(Moves::list(self.as_slice()))
    }

    fn period(&self) -> Option<Periodicity> {
        let moves = self.as_slice();
        formula::applies(moves).then(|| formula::periodicity(moves))
    }
}

/// Reads a list as people write it: `2,5,7`, `{1, 3, 4}`, `1-3,10` or `1e3`.
impl<const N: usize> FromStr for MoveSet<N> {
    type Err = MoveSetError;

    fn from_str(text: &str) -> Result<Self, MoveSetError> {
        let mut set = Self::EMPTY;
        syntax::items(text)
            .try_for_each(|item| item?.for_each_move(|take| set.insert(take).is_ok()))?;
        Ok(set)
    }
}

/// Writes the protocol's form: `2,5,7`.
impl<const N: usize> fmt::Display for MoveSet<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rule().fmt(f)
    }
}

// Not derived, since `build.rs` compiles the enum's file without defmt.
#[cfg(feature = "defmt")]
impl defmt::Format for MoveSetError {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "{=str}", self.text());
    }
}
