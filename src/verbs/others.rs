//! What a firmware does with a subtraction game that it has not baked.

use crate::console::Error;
use crate::sealed::Sealed;
use crate::{Game, MoveSet, Storage, Workspace};

pub const UNKNOWN_GAME: Error = Error::new(&"unknown-game not baked");
const PAST_WORKSPACE: Error = Error::new(&"too-big no period within the workspace");

/// How [`Games`](super::Games) answers when a request's `moves=` are not in its catalog.
///
/// You never implement it. You meet it when you choose the second parameter of `Games` or
/// [`Playing`](super::Playing), which is one of three types. [`CatalogOnly`] refuses such moves.
/// [`ClosedForms`] answers those that have a formula. A [`Workspace`] also solves any other moves, as far as
/// its storage reaches.
pub trait Others<const MOVES: usize>: Sealed + Sync {
    #[doc(hidden)]
    const EMPTY: Self;
    /// Whether it answers any moves outside the catalog. If so, it answers at least those that have a
    /// formula.
    #[doc(hidden)]
    const PLAYS_OTHERS: bool = false;
    /// How many Grundy values it can store, which is 0 if it has no workspace.
    #[doc(hidden)]
    const CAPACITY: usize = 0;

    #[doc(hidden)]
    fn solve(&mut self, _: &MoveSet<MOVES>, _: u64) -> Result<(), Error> {
        Err(UNKNOWN_GAME)
    }

    #[doc(hidden)]
    fn solved(&self) -> Option<&impl Game> {
        None::<&MoveSet<MOVES>>
    }
}

/// The choice of [`Others`] that answers only the catalog's games. Any other game gets
/// `err unknown-game`.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct CatalogOnly;

/// The choice of [`Others`] that also answers any one range of moves, and any one or two moves. Their
/// values have a formula, or *closed form*, so this is a workspace with no storage.
pub type ClosedForms<const MOVES: usize = 16> = Workspace<[u8; 0], MOVES>;

impl Sealed for CatalogOnly {}

impl<const MOVES: usize> Others<MOVES> for CatalogOnly {
    const EMPTY: Self = Self;
}

impl<S: Storage, const MOVES: usize> Others<MOVES> for Workspace<S, MOVES> {
    const EMPTY: Self = Self::new();
    const PLAYS_OTHERS: bool = true;
    const CAPACITY: usize = size_of::<S>();

    fn solve(&mut self, moves: &MoveSet<MOVES>, reach: u64) -> Result<(), Error> {
        if size_of::<S>() == 0 {
            return Err(UNKNOWN_GAME);
        }
        Self::solve(self, moves, reach).or(Err(PAST_WORKSPACE))
    }

    fn solved(&self) -> Option<&impl Game> {
        (size_of::<S>() > 0).then_some(self)
    }
}
