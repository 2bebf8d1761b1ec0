//! Sums of heaps, each with its own rule: who wins, and how.

use super::{Heap, HeapMove};
use crate::Outcome;

/// Any number of heaps, of any games. A move is made in one of them.
#[derive(Clone, Debug)]
pub struct HeapSum<I> {
    pub(super) heaps: I,
    pub(super) value: u64,
}

impl<'a, I: Iterator<Item = Heap<'a>> + Clone> HeapSum<I> {
    /// Looks up each of `heaps`.
    pub fn new(heaps: impl IntoIterator<IntoIter = I>) -> Self {
        let heaps = heaps.into_iter();
        Self { value: heaps.clone().fold(0, |xor, heap| xor ^ heap.value()), heaps }
    }

    /// The Grundy value of the sum: the XOR of the heaps' values.
    pub const fn value(&self) -> u64 {
        self.value
    }

    /// Whether the player to move wins.
    pub const fn outcome(&self) -> Outcome {
        Outcome::win_if(self.value != 0)
    }

    /// A move that leaves the opponent lost. There is none in a lost position.
    pub fn winning_move(&self) -> Option<HeapMove> {
        self.move_to(0)
    }

    /// A move that gives the sum this `value`: in the first heap that has one, [its
    /// first](Heap::move_to).
    pub fn move_to(&self, value: u64) -> Option<HeapMove> {
        // Every move changes the value.
        let change = Some(self.value ^ value).filter(|&change| change != 0)?;
        self.heaps.clone().enumerate().find_map(|(index, heap)| {
            Some(HeapMove { heap: index, leave: heap.move_to(heap.value() ^ change)? })
        })
    }
}

#[cfg(feature = "defmt")]
impl<I> defmt::Format for HeapSum<I> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "HeapSum {{ value: {}, .. }}", self.value);
    }
}
