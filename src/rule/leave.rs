//! A move, told by what it leaves.

use core::fmt;

/// What a move leaves of one heap: nothing, one heap or two. It displays as `0`, `4` or `1,3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Leave {
    pub(super) smaller: u64,
    pub(super) larger: u64,
}

impl Leave {
    /// The whole heap is taken.
    pub const NOTHING: Self = Self::one(0);

    /// One heap of this size.
    pub const fn one(size: u64) -> Self {
        Self { smaller: 0, larger: size }
    }

    /// Two heaps, in either order. A heap of 0 is no heap.
    pub const fn two(a: u64, b: u64) -> Self {
        if a < b { Self { smaller: a, larger: b } } else { Self { smaller: b, larger: a } }
    }

    /// The smaller of two heaps, or 0 if the move is no split.
    pub const fn smaller(self) -> u64 {
        self.smaller
    }

    /// The larger or only heap, or 0 if nothing is left.
    pub const fn larger(self) -> u64 {
        self.larger
    }

    /// How many counters the move takes from a heap of this size. It is 0 if as many are left, or
    /// more, as a rule of your own may allow.
    pub const fn taken_from(self, size: u64) -> u64 {
        size.saturating_sub(self.total())
    }

    pub(super) const fn total(self) -> u64 {
        self.smaller.saturating_add(self.larger)
    }
}

impl fmt::Display for Leave {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.smaller {
            0 => write!(f, "{}", self.larger),
            smaller => write!(f, "{smaller},{}", self.larger),
        }
    }
}

/// One move in a [`HeapSum`](super::HeapSum) or a [`HeapMatch`](super::HeapMatch).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct HeapMove {
    /// The index of the heap, from 0. (The line protocol counts from 1.)
    pub heap: usize,
    /// What takes its place.
    pub leave: Leave,
}
