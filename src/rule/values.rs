//! A heap game's Grundy values, packed into 16-bit words, lowest bits first.

use crate::Periodicity;
use crate::game::divide;

/// The values of the heaps below `len`.
#[derive(Clone, Copy, Debug)]
pub struct Values<'a> {
    pub words: &'a [u16],
    /// The bits that one value takes, from 1 to 16.
    pub bits: usize,
    pub len: usize,
    /// How many of the last values repeat for ever, or 0 if no period is proved.
    pub period: usize,
}

impl Values<'_> {
    pub const fn covers(&self, heap: u64) -> bool {
        self.period != 0 || heap < self.len as u64
    }

    /// The value of a heap that is [covered](Self::covers).
    pub const fn get(&self, heap: u64) -> u16 {
        let index = match heap.checked_sub(self.len as u64) {
            Some(past) => self.preperiod() + divide(past, self.period as u64).1 as usize,
            None => heap as usize,
        };
        let bit = index * self.bits;
        let pair = self.word(bit / 16) | self.word(bit / 16 + 1) << 16;
        (pair >> (bit % 16) & ((1 << self.bits) - 1)) as u16
    }

    const fn word(&self, index: usize) -> u32 {
        if index < self.words.len() { self.words[index] as u32 } else { 0 }
    }

    const fn preperiod(&self) -> usize {
        self.len - self.period
    }

    pub const fn periodicity(&self) -> Option<Periodicity> {
        if self.period == 0 {
            return None;
        }
        Some(Periodicity { preperiod: self.preperiod() as u64, period: self.period as u64 })
    }
}

/// The fewest bits that hold each of `values`.
pub const fn bits_for(mut values: &[u16]) -> usize {
    let mut used = 1;
    while let [value, rest @ ..] = values {
        used |= *value;
        values = rest;
    }
    used.ilog2() as usize + 1
}

/// For const evaluation only. `N` words must hold `values` at this many `bits` each.
pub const fn pack<const N: usize>(values: &[u16], bits: usize) -> [u16; N] {
    let (mut words, mut index) = ([0; N], 0);
    while index < values.len() {
        let bit = index * bits;
        let pair = (values[index] as u32) << (bit % 16);
        words[bit / 16] |= pair as u16;
        if pair >> 16 != 0 {
            words[bit / 16 + 1] = (pair >> 16) as u16;
        }
        index += 1;
    }
    words
}
