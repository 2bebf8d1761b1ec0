//! Grundy values as bit planes, and solving a stretch of heaps into them, a value at a time.

use super::marks::mark_by;
use super::parity::Parity;
use super::sift::Sifter;
use crate::console::Error;
use crate::host::solver::memory::{self, zeros};
use crate::host::solver::{Depth, Work};

/// A game, ready to be solved to some depth.
#[derive(Debug)]
pub struct Plan {
    sifter: Sifter,
    /// Only a sieve can sift by parity, since that needs every heap at hand.
    pub parity: Option<Parity>,
    least: u32,
    /// The largest value that is stored. No Grundy value exceeds the number of moves.
    pub top: usize,
    /// The words that the largest move spans.
    pub window: usize,
}

impl Plan {
    /// `moves` is sorted, and not empty.
    pub fn new(moves: &[u32], depth: Depth) -> Result<Self, Error> {
        Ok(Self {
            sifter: Sifter::new(moves)?,
            parity: None,
            least: moves[0],
            top: if depth == Depth::Outcomes { 1 } else { moves.len() },
            window: (moves[moves.len() - 1] as usize).div_ceil(64),
        })
    }

    pub fn window_heaps(&self) -> u64 {
        64 * self.window as u64
    }

    /// Narrows `heaps` to those of this `value`. They are the heaps with no lower one.
    ///
    /// `marks` belongs to the value, and carries its effect from one stretch to the next.
    pub fn sift(
        &self,
        value: usize,
        heaps: &mut [u64],
        marks: &mut [u64],
        work: &mut Work<'_>,
    ) -> Result<(), Error> {
        if value == 1 {
            // These are exactly the heaps that are the least move above a 0: see `pair_off`.
            heaps.copy_from_slice(&marks[..heaps.len()]);
            return Ok(());
        }
        match &self.parity {
            Some(parity) => parity.sift(&self.sifter, heaps, marks, work),
            None => self.sifter.sift(heaps, marks, work),
        }
    }

    /// Turns the heaps of value 0 into the marks for value 1.
    pub fn pair_off(&self, zeros: &[u64], marks: &mut [u64]) {
        mark_by(self.least, zeros, marks);
    }
}

/// Where [`Planes::solve`] keeps each value's marks.
pub trait Marks {
    /// The marks for `value`. Values are asked for in rising order. The marks for 1 are asked for
    /// twice, first to be written from the heaps of value 0, and must be kept in between.
    fn of(&mut self, value: usize, work: &mut Work<'_>) -> Result<&mut [u64], Error>;
}

/// Bit `p` of each heap's value, for as many `p` as any value has needed.
#[derive(Debug)]
pub struct Planes {
    pub planes: Vec<Vec<u64>>,
    len: usize,
}

impl Planes {
    /// Zeros, for `len` words of heaps.
    pub const fn new(len: usize) -> Self {
        Self { planes: Vec::new(), len }
    }

    /// How many heaps it holds.
    pub fn heaps(&self) -> usize {
        64 * self.len
    }

    /// Its last words, or zeros and then all its words: `len` in all.
    pub fn ending(&self, len: usize) -> Result<Self, Error> {
        let kept = len.min(self.len);
        let planes = self.planes.iter().map(|plane| {
            let mut copy = memory::zeros(len)?;
            copy[len - kept..].copy_from_slice(&plane[self.len - kept..]);
            Ok(copy)
        });
        Ok(Self { planes: planes.collect::<Result<_, Error>>()?, len })
    }

    pub fn value(&self, heap: usize) -> u64 {
        self.planes
            .iter()
            .rev()
            .fold(0, |value, plane| value << 1 | plane[heap / 64] >> (heap % 64) & 1)
    }

    /// Fills `values` with those of the heaps from `first`.
    pub fn read(&self, first: usize, values: &mut [u64]) {
        values.fill(0);
        for (values, first) in values.chunks_mut(64).zip((first..).step_by(64)) {
            for plane in 0..self.planes.len() {
                let bits = self.bits(plane, first);
                (0..).zip(&mut *values).for_each(|(at, value)| *value |= (bits >> at & 1) << plane);
            }
        }
    }

    /// The 64 bits of a plane from `heap` on.
    pub fn bits(&self, plane: usize, heap: usize) -> u64 {
        let Some(plane) = self.planes.get(plane) else { return 0 };
        let (word, shift) = (heap / 64, heap % 64);
        if shift == 0 {
            plane[word]
        } else {
            plane[word] >> shift | plane.get(word + 1).unwrap_or(&0) << (64 - shift)
        }
    }

    /// Sets `heaps` to those with this `value`, among the first.
    pub fn select(&self, value: usize, heaps: &mut [u64]) {
        heaps.fill(if value >> self.planes.len() == 0 { u64::MAX } else { 0 });
        for (bit, plane) in self.planes.iter().enumerate() {
            let flip = if value >> bit & 1 == 1 { 0 } else { u64::MAX };
            heaps.iter_mut().zip(plane).for_each(|(heaps, word)| *heaps &= word ^ flip);
        }
    }

    /// Solves the words from `start` on, which are zeros. `scratch` is twice as long as they are.
    pub fn solve(
        &mut self,
        plan: &Plan,
        start: usize,
        scratch: &mut [u64],
        marks: &mut impl Marks,
        work: &mut Work<'_>,
    ) -> Result<(), Error> {
        let (left, heaps) = scratch.split_at_mut(self.len - start);
        left.fill(u64::MAX);
        for value in 0..=plan.top {
            // The heaps of value 0 leave marks for value 1, even where they leave it no heap here.
            if value > 1 && left.iter().all(|&word| word == 0) {
                break;
            }
            heaps.copy_from_slice(left);
            if value < plan.top {
                plan.sift(value, heaps, marks.of(value, work)?, work)?;
            }
            if value == 0 && plan.top > 1 {
                plan.pair_off(heaps, marks.of(1, work)?);
            }
            left.iter_mut().zip(&*heaps).for_each(|(left, heaps)| *left &= !heaps);
            for bit in (0..usize::BITS as usize).take_while(|bit| value >> bit > 0) {
                if bit == self.planes.len() {
                    self.planes.push(zeros(self.len)?);
                }
                if value >> bit & 1 == 1 {
                    self.planes[bit][start..]
                        .iter_mut()
                        .zip(&*heaps)
                        .for_each(|(word, heaps)| *word |= heaps);
                }
            }
            work.spend((3 + u64::from(value.count_ones())) * heaps.len() as u64)?;
        }
        Ok(())
    }
}
