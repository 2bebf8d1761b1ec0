//! Storing Grundy values as bit planes, and filling them in for a stretch of heaps.
//!
//! Plane `p` is a bit set with bit `p` of each heap's value, 64 heaps to a word. A heap of value 5 is
//! in the planes 0 and 2. Solving finds all the heaps of value 0, then all those of value 1, and so on,
//! by sifting. The parent module explains sifting and marks.

use super::marks::mark_by;
use super::parity::Parity;
use super::sift::Sifter;
use crate::console::Error;
use crate::host::solver::memory::{self, zeros};
use crate::host::solver::{Depth, Work};

/// A game's moves, arranged for sifting, and how much is to be found: whole values, or only which are
/// 0.
#[derive(Debug)]
pub struct Plan {
    sifter: Sifter,
    /// Set if the quicker method in `parity.rs` is to be used. Only a sieve sets it, since that method
    /// looks back at all the heaps from 0, which a stream does not keep.
    pub parity: Option<Parity>,
    least: u32,
    /// The largest value that is stored: 1 if only outcomes are wanted, and otherwise the number of
    /// moves, which no Grundy value exceeds.
    pub top: usize,
    /// The largest move divided by 64 and rounded up: how many words back a move can reach.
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

    /// Finds the heaps that have this `value`. On entry `heaps` is the set of those that have no lower
    /// value, and on return it holds only those that have this one.
    ///
    /// `marks` has the heaps that are ruled out for this value so far. Sifting adds to them, also past
    /// the end of `heaps`, where the next stretch of heaps will need them.
    pub fn sift(
        &self,
        value: usize,
        heaps: &mut [u64],
        marks: &mut [u64],
        work: &mut Work<'_>,
    ) -> Result<(), Error> {
        if value == 1 {
            // The value 1 needs no sifting: `pair_off` has written its heaps into `marks`.
            heaps.copy_from_slice(&marks[..heaps.len()]);
            return Ok(());
        }
        match &self.parity {
            Some(parity) => parity.sift(&self.sifter, heaps, marks, work),
            None => self.sifter.sift(heaps, marks, work),
        }
    }

    /// Writes the heaps of value 1 into `marks`, given `zeros`, the heaps of value 0.
    ///
    /// In a subtraction game, a heap has the value 1 exactly if taking the least move leaves a heap of
    /// value 0 (Ferguson's pairing property). So for the value 1 alone, the "marks" are the heaps that
    /// have it, not those that are ruled out.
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

/// The Grundy values of a stretch of heaps. `planes[p]` has bit `p` of each value, and a plane is added
/// only when some value needs it.
#[derive(Debug)]
pub struct Planes {
    pub planes: Vec<Vec<u64>>,
    len: usize,
}

impl Planes {
    /// The values of `64 * len` heaps, all 0.
    pub const fn new(len: usize) -> Self {
        Self { planes: Vec::new(), len }
    }

    /// How many heaps it holds.
    pub fn heaps(&self) -> usize {
        64 * self.len
    }

    /// A copy of the last `len` words of each plane. If the planes are shorter than that, the copy is
    /// padded with zeros at the front.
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

    /// Sets the bit set `heaps` to the heaps that have this `value`. It looks only at as many words
    /// from the start as `heaps` has.
    pub fn select(&self, value: usize, heaps: &mut [u64]) {
        heaps.fill(if value >> self.planes.len() == 0 { u64::MAX } else { 0 });
        for (bit, plane) in self.planes.iter().enumerate() {
            let flip = if value >> bit & 1 == 1 { 0 } else { u64::MAX };
            heaps.iter_mut().zip(plane).for_each(|(heaps, word)| *heaps &= word ^ flip);
        }
    }

    /// Computes the values of the heaps in the words from `start` to the end, which must be zeros so
    /// far. `scratch` is working space, and must have twice as many words as are solved.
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
            // Stop once every heap has its value, but never before the round for value 1. The heaps of
            // value 0 always write that value's marks, which a later stretch may need.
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
