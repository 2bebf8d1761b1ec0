//! Tables with a number for each size of heap in a named game, such as its Grundy value. If the numbers
//! repeat, a table ends with their first period and answers for any heap. Otherwise it ends at the
//! largest heap that was solved.

use crate::Periodicity;
use crate::game::{divide, packing};

/// A table of numbers.
#[derive(Clone, Copy, Debug)]
pub enum Numbers<'a> {
    /// Bytes in the format of `game::packing`, and how many bits each number has, from 1 to 16.
    Packed(&'a [u8], usize),
    /// One `u16` for each number, as the host's solver produces them.
    #[cfg(feature = "std")]
    Plain(&'a [u16]),
}

impl Numbers<'_> {
    pub(crate) const fn get(&self, index: usize) -> u16 {
        match *self {
            Self::Packed(bytes, bits) => packing::load(bytes, bits, index),
            #[cfg(feature = "std")]
            Self::Plain(numbers) => numbers[index],
        }
    }
}

/// A number for each heap below `len`, and for every larger heap too if the numbers repeat.
#[derive(Clone, Copy, Debug)]
pub struct HeapTable<'a> {
    /// One for each heap.
    pub numbers: Numbers<'a>,
    /// How many heaps are stored.
    pub len: usize,
    /// How many of the last numbers repeat for ever, or 0 if no period is proved.
    pub period: usize,
}

impl HeapTable<'_> {
    pub(crate) const fn covers(&self, heap: u64) -> bool {
        self.period != 0 || heap < self.len as u64
    }

    /// The number for `heap`. The caller must know that the table [covers](Self::covers) that heap.
    pub(crate) const fn get(&self, heap: u64) -> u16 {
        self.numbers.get(match heap.checked_sub(self.len as u64) {
            Some(past) => self.preperiod() + divide(past, self.period as u64).1 as usize,
            None => heap as usize,
        })
    }

    const fn preperiod(&self) -> usize {
        self.len - self.period
    }

    pub(crate) const fn periodicity(&self) -> Option<Periodicity> {
        if self.period == 0 {
            return None;
        }
        Some(Periodicity { preperiod: self.preperiod() as u64, period: self.period as u64 })
    }

    pub(crate) const fn packed_len(&self) -> usize {
        match self.numbers {
            Numbers::Packed(bytes, _) => bytes.len(),
            #[cfg(feature = "std")]
            Numbers::Plain(numbers) => size_of_val(numbers),
        }
    }
}
