//! Who wins a sum of a named game's heaps in misère play, and with which move.
//!
//! The game's [`Quotient`] gives each heap a small number, called its element, and has a table for
//! multiplying elements. The element of a sum is the product of its heaps' elements, and tells whether
//! the sum is lost. So elements and their product do here what Grundy values and XOR do in normal play.

use core::ops::Range;

use super::Leave;
use super::heap::Heaps;
use super::rule::{Goal, HeapGame, Quotient};

/// Up to this many heaps, [`Product::find`] tries them in a plain loop. With more, it calls itself on
/// each half of them. A game in progress has room for 32 heaps by default, so a microcontroller that
/// plays one spends no stack on that recursion.
const SHORT: usize = 32;

/// A sum of heaps of one named game. The game's quotient must have an element for every one of them.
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

    /// Finds the first heap among `indices` that has a winning move. Gives its index, and the product
    /// of the elements of all the other heaps in the sum. `rest` is the product for the heaps outside
    /// `indices`.
    ///
    /// One value can be taken back out of an XOR, but elements cannot be divided. So the product of the
    /// other heaps is computed anew for each heap, which takes n² steps for n heaps. Searching each
    /// half of a long sum in turn, with the other half multiplied into `rest` just once, takes n log n
    /// steps and needs no array.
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

    /// `element` multiplied by the element of each heap in `indices`.
    fn times(&self, element: u16, indices: Range<usize>) -> u16 {
        let heaps = indices.filter_map(|index| self.heaps.get(index));
        heaps.fold(element, |element, (_, size)| self.quotient.times(element, size))
    }
}
