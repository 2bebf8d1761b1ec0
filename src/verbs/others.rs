//! What a firmware does with a game that it has not baked.

use super::source::NO_MEMORY;
use crate::console::Error;
use crate::{Game, MoveSet, Storage, Workspace};

pub const UNKNOWN_GAME: Error = Error::new(&"unknown-game not baked in");

/// How [`Games`](super::Games) answers for moves that are not in its catalog: [`CatalogOnly`],
/// [`ClosedForms`], or a [`Workspace`], which adds any game as far as its storage reaches.
pub trait Others<const MOVES: usize>: Fallback<MOVES> {}

impl<T: Fallback<MOVES>, const MOVES: usize> Others<MOVES> for T {}

/// Any other game gets `err unknown-game`.
pub type CatalogOnly = ();

/// A range, or one or two moves, is answered too. They need no storage.
pub type ClosedForms<const MOVES: usize = 16> = Workspace<[u8; 0], MOVES>;

/// The half of [`Others`] that is not for users.
pub trait Fallback<const MOVES: usize>: Sync {
    const EMPTY: Self;
    /// Whether it answers closed forms.
    const PLAYS_OTHERS: bool = false;
    /// How many values it can solve.
    const CAPACITY: usize = 0;

    fn solve(&mut self, _: &MoveSet<MOVES>, _: u64) -> Result<(), Error> {
        Err(UNKNOWN_GAME)
    }

    fn solved(&self) -> Option<&impl Game> {
        None::<&MoveSet<MOVES>>
    }
}

impl<const MOVES: usize> Fallback<MOVES> for CatalogOnly {
    const EMPTY: Self = ();
}

impl<S: Storage, const MOVES: usize> Fallback<MOVES> for Workspace<S, MOVES> {
    const EMPTY: Self = Self::new();
    const PLAYS_OTHERS: bool = true;
    const CAPACITY: usize = S::CAPACITY;

    fn solve(&mut self, moves: &MoveSet<MOVES>, reach: u64) -> Result<(), Error> {
        if S::CAPACITY == 0 {
            return Err(UNKNOWN_GAME);
        }
        Self::solve(self, moves, reach)
            .map_err(|too_big| if self.is_out_of_memory() { NO_MEMORY } else { too_big.into() })
    }

    fn solved(&self) -> Option<&impl Game> {
        (S::CAPACITY > 0).then_some(self)
    }
}
