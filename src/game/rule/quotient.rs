//! The tables that decide misère play in a named game. Game theory calls them the game's misère
//! quotient.

use super::values::{HeapTable, Numbers};
use crate::Periodicity;

/// What decides misère play in a named game, where Grundy values do not.
///
/// The quotient sorts all positions into a few classes, called elements and numbered from 0. Two
/// positions share an element if they have the same winner whatever other heaps are added to both.
///
/// To find a position's element, start from 0, the element of the position with no heaps, and add each
/// heap by [`with`](Self::with). Then [`is_lost`](Self::is_lost) tells who wins. [`Sum`](crate::Sum)
/// does all that for you.
#[derive(Clone, Copy, Debug)]
pub struct Quotient<'a> {
    /// For each size of heap, which column of `next` to use. Heaps with the same element share a
    /// column.
    pub(crate) columns: HeapTable<'a>,
    /// The element of a position after a heap is added, at the index `column * order + element`, where
    /// `column` is the heap's and `element` is the position's before.
    pub(crate) next: Numbers<'a>,
    /// For each element, 1 if the player to move loses its positions, and otherwise 0.
    pub(crate) lost: Numbers<'a>,
    pub(crate) order: u16,
}

impl Quotient<'_> {
    /// How many elements there are.
    pub const fn order(&self) -> u16 {
        self.order
    }

    /// How the elements of the single heaps 0, 1, 2… repeat, or `None` if the quotient is known only up
    /// to some largest heap.
    pub const fn period(&self) -> Option<Periodicity> {
        self.columns.periodicity()
    }

    /// The element of the position that results from adding `heap` to a position that has this
    /// `element`. It is `None` if the heap is larger than the quotient covers, or `element` is not
    /// below [`order`](Self::order).
    pub const fn with(&self, element: u16, heap: u64) -> Option<u16> {
        let is_known = element < self.order && self.columns.covers(heap);
        if is_known { Some(self.times(element, heap)) } else { None }
    }

    /// Whether the player to move loses the positions that have this element.
    pub const fn is_lost(&self, element: u16) -> bool {
        element < self.order && self.lost.get(element as usize) != 0
    }

    /// [`Self::with`] without its checks: the quotient must cover `heap`, and `element` must be below
    /// the order.
    pub(crate) const fn times(&self, element: u16, heap: u64) -> u16 {
        self.next.get(self.columns.get(heap) as usize * self.order as usize + element as usize)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Quotient<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Quotient {{ order: {}, .. }}", self.order);
    }
}
