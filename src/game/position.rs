//! Sums of heaps in `const fn`, for games whose values fit a byte.

use super::proved::Proved;
use super::tally::Tally;
use super::{Outcome, Play, Table, formula};

/// One move in a [`Position`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Move {
    /// The index of the heap, from 0. (The line protocol counts from 1.)
    pub heap: usize,
    /// How many counters to take from it.
    pub take: u32,
}

/// Any number of heaps of one [`Table`], to ask about in a `const fn`.
///
/// It comes from [`Table::position`]. Elsewhere use [`Sum`](crate::Sum), which takes every kind of
/// game.
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    /// In rising order.
    pub(crate) moves: &'a [u32],
    pub(crate) values: Values<'a>,
    pub(crate) heaps: &'a [u64],
}

/// Where a position's values are. A `const fn` cannot call a [`Game`](crate::Game).
#[derive(Clone, Copy, Debug)]
pub enum Values<'a> {
    Baked(&'a Table),
    /// A workspace's, unless the moves have a closed form.
    Solved(Proved<'a>),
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
            let target = all.target(self.value(size), play);
            let mut moves = self.moves;
            while let [smaller @ .., take] = moves {
                if let Some(left) = size.checked_sub(*take as u64)
                    && self.value(left) == target
                {
                    return Some(Move { heap, take: *take });
                }
                moves = smaller;
            }
            heap += 1;
        }
        None
    }

    const fn value(&self, heap: u64) -> u64 {
        (match self.values {
            Values::Baked(table) => table.grundy(heap),
            _ if formula::applies(self.moves) => formula::grundy(self.moves, heap),
            Values::Solved(proved) => match proved.grundy(heap) {
                Some(value) => value,
                // The position's heaps were solved to make it, and no move makes one larger.
                None => u8::MAX,
            },
        }) as u64
    }

    const fn tally(&self) -> Tally {
        let mut tally = Tally::EMPTY;
        let mut heaps = self.heaps;
        while let [heap, rest @ ..] = heaps {
            tally = tally.with(self.value(*heap));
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
