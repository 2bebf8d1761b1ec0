//! A move, and what it leaves.

use core::fmt;

/// One move in a [`Sum`](crate::Sum) or a [`Match`](crate::Match). It displays as in the reply to the
/// request `move`: `heap=1 take=1 leave=2,2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Move {
    /// The index of the heap, from 0. (The line protocol counts from 1.)
    pub heap: usize,
    /// How many counters the move takes from it.
    pub take: u64,
    /// What is left of the heap. A named game needs this, since its moves may split a heap. `None`
    /// means that the remaining counters stay one heap, as they always do in a subtraction game.
    pub leave: Option<Leave>,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "heap={} take={}", self.heap.saturating_add(1), self.take)?;
        self.leave.map_or(Ok(()), |leave| write!(f, " leave={leave}"))
    }
}

/// Stands in for an `Option<Move>`, but stores "no move" as all zero bytes. A `static` that starts as
/// zeros needs no copy of its first value in flash.
#[derive(Clone, Debug)]
pub struct KeptMove(Move);

impl KeptMove {
    /// "No move", stored as a move that takes nothing and splits nothing. No game has such a move.
    pub const NONE: Self = Self(Move { heap: 0, take: 0, leave: None });

    #[inline(never)] // Saves about 150 bytes of flash.
    pub fn set(&mut self, kept: Option<Move>) {
        self.0 = kept.unwrap_or(Self::NONE.0);
    }

    pub fn get(&self) -> Option<&Move> {
        (self.0.take != 0 || self.0.leave.is_some()).then_some(&self.0)
    }
}

/// What a move leaves of one heap: nothing, one heap or two. It displays as `0`, `4` or `1,3`.
///
/// If the heap is pictured as a row of pins and the move knocks some down, `left` and `right` count the
/// pins that still stand on each side of the gap. In the moves that nimrom chooses, `left` is never the
/// larger part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Leave {
    /// The first part, or 0 for none.
    pub left: u64,
    /// The second part, or 0 for none.
    pub right: u64,
}

impl Leave {
    /// The whole heap is taken.
    pub const NOTHING: Self = Self::one(0);

    /// One heap of this size.
    pub const fn one(size: u64) -> Self {
        Self::two(0, size)
    }

    /// Two heaps, in this order. A heap of 0 is no heap.
    pub const fn two(left: u64, right: u64) -> Self {
        Self { left, right }
    }

    /// Whether there are two heaps.
    pub const fn is_split(self) -> bool {
        self.left != 0 && self.right != 0
    }

    /// How many counters a move takes if it leaves this of a heap of `size`. The result is 0 if the
    /// parts add up to `size` or more, as they may under a rule of your own.
    #[inline(never)] // Saves about 70 bytes of flash.
    pub const fn taken_from(self, size: u64) -> u64 {
        size.saturating_sub(self.total())
    }

    #[inline(never)] // Saves about 40 bytes of flash.
    pub(crate) const fn total(&self) -> u64 {
        self.left.saturating_add(self.right)
    }
}

impl fmt::Display for Leave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.left {
            0 => write!(f, "{}", self.right),
            left => write!(f, "{left},{}", self.right),
        }
    }
}
