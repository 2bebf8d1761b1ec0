//! Sums of heaps in `const fn`, for games whose values fit a byte.

use super::tally::Tally;
use super::values::Values;
use super::{Outcome, Play};

/// One move in a [`Position`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Move {
    /// The index of the heap, from 0. (The line protocol counts from 1.)
    pub heap: usize,
    /// How many counters to take from it.
    pub take: u32,
}

/// Any number of heaps of one game. A move takes from one of them.
///
/// It comes from [`Table::position`](crate::Table::position) or
/// [`Workspace::position`](crate::Workspace::position), with every value that it needs at hand.
/// [`Sum`](crate::Sum) does the same for every kind of game, but not in `const fn`.
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    /// In rising order.
    pub(crate) moves: &'a [u32],
    pub(crate) values: Values<'a>,
    pub(crate) heaps: &'a [u64],
}

impl Position<'_> {
    /// The Grundy value of the sum: the XOR of the heaps' values.
    pub const fn grundy(&self) -> u8 {
        self.tally().value() as u8
    }

    /// Whether the player to move wins.
    pub const fn outcome(&self, play: Play) -> Outcome {
        self.tally().outcome(play)
    }

    /// A move that leaves the opponent lost: in the first heap that has one, the largest.
    ///
    /// There is none in a lost position, nor in a misère game already won by having no move.
    pub const fn winning_move(&self, play: Play) -> Option<Move> {
        let all = self.tally();
        let mut heap = 0;
        while heap < self.heaps.len() {
            let size = self.heaps[heap];
            let target = all.target(self.values.grundy(size) as u64, play);
            let mut moves = self.moves;
            while let [smaller @ .., take] = moves {
                if let Some(left) = size.checked_sub(*take as u64)
                    && self.values.grundy(left) as u64 == target
                {
                    return Some(Move { heap, take: *take });
                }
                moves = smaller;
            }
            heap += 1;
        }
        None
    }

    const fn tally(&self) -> Tally {
        let mut tally = Tally::EMPTY;
        let mut heaps = self.heaps;
        while let [heap, rest @ ..] = heaps {
            tally = tally.with(self.values.grundy(*heap) as u64);
            heaps = rest;
        }
        tally
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Position<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Position {{ moves: {}, heaps: {} }}", self.moves, self.heaps);
    }
}
