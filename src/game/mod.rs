//! Every kind of game behind one trait, [`Game`], and what is built on it: heaps, sums and matches.
//!
//! Two players take turns to make a move in one of several heaps of counters. The modules use these
//! words:
//!
//! - **take**: The number of counters that a move removes.
//! - **split**: A move that leaves two heaps in the place of one.
//! - **option**: What one legal move leaves of a heap.
//! - **sum, position**: Several heaps side by side. A move is made in just one of them.
//! - **normal play**: The player who cannot move loses.
//! - **misère play**: The player who cannot move wins.
//! - **lost, won**: A position is lost if the player to move loses it against perfect play, and
//!   otherwise won.
//! - **Grundy value, value**: The least number from 0 that is not the value of one of a heap's options.
//!   The value of a sum is the XOR of its heaps' values, and in normal play a sum is lost exactly if
//!   that is 0.
//! - **period, preperiod**: In many games the values of the heaps 0, 1, 2… come to repeat. The period
//!   is the length that repeats, and the preperiod is the number of values before that starts.
//! - **bake**: To solve a game at compile time, so that its values are constants in flash.
//!
//! For example, if a move takes 1, 2 or 3, the heaps from 0 have the values 0, 1, 2, 3, 0, 1, 2, 3…,
//! with period 4. The sum of the heaps 1 and 5 has the value 1 XOR 1 = 0, and so is lost in normal
//! play.
//!
//! There are two ways to define and solve a game. In a [`subtraction`] game a move takes one of a fixed
//! set of amounts. In a named game, which [`rule`] defines, a move may also split its heap.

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
    /// The Grundy value of a heap of this size, or `None` if the game is not solved that far. If a heap
    /// has a value, so has every smaller heap.
    fn value(&self, heap: u64) -> Option<u64>;

    /// Where the Grundy values start to repeat and how often, or `None` if they are not proved to
    /// repeat.
    fn period(&self) -> Option<Periodicity>;

    /// What a move may do.
    fn rule(&self) -> Rule<'_>;
}

/// What a move may do in a [`Game`]. It displays as in the reply to the request `games`: `1,3,7,8` or
/// `kayles`.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Rule<'a> {
    /// A subtraction game: a move takes one of these amounts. A request lists them after `moves=`.
    Take(Moves<'a>),
    /// A named game: a move replaces a heap with none, one or two smaller heaps, as this game's rule
    /// allows. A request names it after `game=`.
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
    /// A heap is larger than the last one that was solved, and the values are not proved to repeat.
    /// Solving ends at the bound that a game was baked with, or where a [`Workspace`](crate::Workspace)
    /// is full.
    TooBig,
    /// Misère play was asked for, but these heaps are solved only for normal play. Either their named
    /// game has no [`Quotient`](rule::Quotient), the tables that decide its misère play, or it shares a
    /// sum with another game.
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

// `Debug` is written for `dyn Game` and is not a supertrait of `Game`. As a supertrait it would put
// each game's formatting code in that game's vtable, and so in flash even if it were never called.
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
