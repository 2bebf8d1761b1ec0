//! A misère sum in a named game, as the product of its heaps' elements in the quotient.

use core::ops::Range;

use super::Leave;
use super::heap::Heaps;
use super::rule::{Goal, HeapGame, Quotient};

/// A sum of this many heaps is not halved, so that a board's game takes no stack for that.
const SHORT: usize = 32;

/// Heaps of one game, all of which its quotient covers.
pub struct Product<'a, H> {
    pub heaps: H,
    pub game: &'a HeapGame<'a>,
    pub quotient: &'a Quotient<'a>,
}

impl<H: Heaps> Product<'_, H> {
    pub fn is_lost(&self) -> bool {
        self.quotient.is_lost(self.times(0, 0..self.heaps.count()))
    }

    /// The index and the size of the first heap that has a winning move, and what that move leaves.
    pub fn winning_move(&self) -> Option<(usize, u64, Leave)> {
        let (index, rest) = self.find(0..self.heaps.count(), 0)?;
        Some((index, self.heaps.get(index)?.1, self.move_in(index, rest)?))
    }

    /// The first of some heaps that has a winning move, and the element of all the others. The heaps
    /// outside these indices have the element `rest`.
    ///
    /// A heap cannot be taken back out of an element, as it can out of an XOR, so the other heaps are
    /// multiplied anew for each. Halving a long sum first keeps that to n log n steps, with no memory.
    fn find(&self, indices: Range<usize>, rest: u16) -> Option<(usize, u16)> {
        let (start, middle, end) = (indices.start, indices.start + indices.len() / 2, indices.end);
        if indices.len() <= SHORT {
            let others = |heap| self.times(self.times(rest, start..heap), heap + 1..end);
            let mut heaps = indices.map(|heap| (heap, others(heap)));
            return heaps.find(|&(heap, others)| self.move_in(heap, others).is_some());
        }
        let search = |half, other| self.find(half, self.times(rest, other));
        search(start..middle, middle..end).or_else(|| search(middle..end, start..middle))
    }

    fn move_in(&self, index: usize, rest: u16) -> Option<Leave> {
        self.game.option_to(self.heaps.get(index)?.1, Goal::Loss(self.quotient, rest))
    }

    /// `element`, with the heaps that have these `indices`.
    fn times(&self, element: u16, indices: Range<usize>) -> u16 {
        let heaps = indices.filter_map(|index| self.heaps.get(index));
        heaps.fold(element, |element, (_, size)| self.quotient.times(element, size))
    }
}
