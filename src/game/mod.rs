//! Every kind of game behind one trait, and what is built on it: heaps, sums and matches.
//!
//! [`subtraction`] and [`rule`] are the two ways to define and solve a game.

mod dice;
mod divide;
mod duel;
mod heap;
mod level;
mod matches;
mod moves;
pub(crate) mod number;
pub(crate) mod packing;
mod position;
mod product;
pub mod rule;
pub(crate) mod subtraction;
mod sum;
mod tally;

use core::{error, fmt};

pub(crate) use dice::Dice;
pub(crate) use divide::{by_ten, divide};
pub use duel::{Duel, Turn};
pub use heap::Heap;
pub use level::{Level, ParseLevelError};
pub use matches::{Match, Player};
pub(crate) use moves::KeptMove;
pub use moves::{Leave, Move};
pub use position::Illegal;
#[cfg(feature = "std")]
pub(crate) use position::Position;
pub(crate) use position::{room_after, taking};
use rule::HeapGame;
use subtraction::Moves;
pub use sum::Sum;
#[cfg(feature = "std")]
pub(crate) use tally::Tally;
pub use tally::{Outcome, Play};

use crate::sealed::Sealed;

/// Any heap game: what one of the `bake` macros gives, or what was solved at run time.
///
/// [`Sum`] tells who wins it, and [`Match`] plays it.
pub trait Game: Sealed + Sync {
    /// The Grundy value of one heap, or `None` past what has been proved. If a heap has one, so
    /// has every smaller heap.
    fn value(&self, heap: u64) -> Option<u64>;

    /// The least preperiod and period, or `None` if none is proved.
    fn period(&self) -> Option<Periodicity>;

    /// What a move may do.
    fn rule(&self) -> Rule<'_>;
}

/// What a move may do in a [`Game`]. It displays as `games` lists it: `1,3,7,8` or `kayles`.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Rule<'a> {
    /// Take one of these amounts, as `moves=` says.
    Take(Moves<'a>),
    /// Replace the heap with one of its options in this game, which `game=` names.
    Named(&'a HeapGame<'a>),
}

/// How a game's Grundy values repeat: `g(n + period) == g(n)` for every `n >= preperiod`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Periodicity {
    /// The least number of values before the repetition starts.
    pub preperiod: u64,
    /// The least length that repeats.
    pub period: u64,
}

/// Why a question has no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Unsolved {
    /// A heap lies past a game's bound or a [`Workspace`](crate::Workspace), and no period was
    /// proved.
    TooBig,
    /// The heaps are solved only for normal play. Their named game has no
    /// [`Quotient`](rule::Quotient), or is mixed with another game.
    NoMisere,
    /// Some line of play could make more heaps than a [`Match`] or a [`Duel`] has room for.
    NoRoom,
}

impl fmt::Display for Unsolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooBig => "a heap lies past what is solved of its game",
            Self::NoMisere => "these heaps are solved only for normal play",
            Self::NoRoom => "play could make more heaps than there is room for",
        })
    }
}

impl error::Error for Unsolved {}

impl fmt::Display for Rule<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Take(moves) => moves.fmt(f),
            Self::Named(game) => f.write_str(game.name()),
        }
    }
}

// As a supertrait, `Debug` would put `core::fmt` in the vtable, and so in flash.
impl fmt::Debug for dyn Game + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({})", self.rule())
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for dyn Game + '_ {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Game({})", self.rule());
    }
}
