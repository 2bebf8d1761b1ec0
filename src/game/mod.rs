//! Subtraction games: move sets, Grundy values, sums, misère play and the rules.

mod bake;
mod divide;
pub(crate) mod formula;
mod moves;
mod number;
mod packing;
mod position;
mod proved;
mod range;
mod rules;
mod set;
pub(crate) mod solver;
mod sum;
pub(crate) mod syntax;
mod table;
mod tally;
mod workspace;

pub use bake::{BAKED_GAMES, DEFAULT_GAME, Draft};
pub(crate) use bake::{DEFAULT_TABLE, LISTED};
pub(crate) use divide::{by_ten, divide};
pub(crate) use moves::Kind;
pub use moves::Moves;
pub(crate) use position::Values;
pub use position::{Move, Position};
pub use range::MoveRange;
pub use rules::{Illegal, Level, Match, Player};
pub use set::{MoveSet, MoveSetError};
pub(crate) use solver::DEFAULT_MOVES;
pub use sum::{Sum, Take};
pub use syntax::ParseMovesError;
pub use table::{Periodicity, Table};
#[cfg(feature = "std")]
pub(crate) use tally::Tally;
pub use tally::{Outcome, Play};
pub use workspace::{Storage, TooBig, Workspace};

use crate::sealed::Sealed;

/// Any subtraction game: a [`Table`], a [`MoveRange`], or what a [`Workspace`] has solved.
///
/// [`Sum`] tells who wins it, and [`Match`] plays it.
pub trait Game: Sealed + Sync {
    /// The Grundy value of one heap, or `None` past what has been proved. If a heap has one, so
    /// has every smaller heap.
    fn value(&self, heap: u64) -> Option<u64>;

    /// The amounts that a move may take.
    fn takes(&self) -> Moves<'_>;

    /// The least preperiod and period, or `None` if none is proved.
    fn period(&self) -> Option<Periodicity>;
}

// As a supertrait, `Debug` would put `core::fmt` in the vtable, and so in flash.
impl core::fmt::Debug for dyn Game + '_ {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_tuple("Game").field(&self.takes()).finish()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for dyn Game + '_ {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Game({})", self.takes());
    }
}
