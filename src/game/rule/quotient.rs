//! A named game's misère quotient, as the tables that playing needs.

use super::values::{HeapTable, Numbers};
use crate::Periodicity;

/// What decides misère play in a named game, where Grundy values do not.
///
/// Each position has one of a few elements, and the empty position has the element 0. A heap
/// [turns](Self::with) an element into another, and some elements [are lost](Self::is_lost).
/// [`Sum`](crate::Sum) does all that for you.
#[derive(Clone, Copy, Debug)]
pub struct Quotient<'a> {
    /// Each heap's column. Heaps that play alike share one.
    pub(crate) columns: HeapTable<'a>,
    /// For each column, what it turns each element into.
    pub(crate) next: Numbers<'a>,
    /// For each element, 1 if it is lost.
    pub(crate) lost: Numbers<'a>,
    pub(crate) order: u16,
}

impl Quotient<'_> {
    /// How many elements there are.
    pub const fn order(&self) -> u16 {
        self.order
    }

    /// How the heaps' elements repeat, or `None` if the quotient ends at a bound.
    pub const fn period(&self) -> Option<Periodicity> {
        self.columns.periodicity()
    }

    /// The element of a position with one more heap, or `None` past the bound or the order.
    pub const fn with(&self, element: u16, heap: u64) -> Option<u16> {
        let is_known = element < self.order && self.columns.covers(heap);
        if is_known { Some(self.times(element, heap)) } else { None }
    }

    /// Whether the player to move loses the positions that have this element.
    pub const fn is_lost(&self, element: u16) -> bool {
        element < self.order && self.lost.get(element as usize) != 0
    }

    /// [`Self::with`], for a heap and an element that are known.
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
