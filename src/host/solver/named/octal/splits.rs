//! Which values the splits of the latest totals reach.
//!
//! A total is what a take leaves, before it is split. Its splits with one of the chosen [`Parts`]
//! are marked at once. That settles every common value, and any other is sought when it is needed.

use std::mem::take;

use super::sparse::{Mask, Parts};
use crate::console::Error;
use crate::host::solver::memory;

/// How many totals are marked together.
const BLOCK: usize = 8;
/// How many splits are compared between two looks at the result.
const CHUNK: usize = 64;
/// A step of work marks one split, or compares this many.
const COMPARED_PER_STEP: usize = 6;

/// For each value, a byte for each total of a block. No `u16` is out of its range.
type Seen = [[u8; BLOCK]; 1 << u16::BITS];

#[derive(Debug)]
pub struct Splits {
    /// Whether the two parts may be of one size.
    equal_parts: bool,
    /// For each value, a [`bit`] for each of the latest totals that is known to reach it. Its length
    /// is a power of two above every value so far, and so above the XOR of any two.
    reached: Vec<u64>,
    /// The mask that each block of those totals was marked under.
    masks: [Mask; 64 / BLOCK],
    marks: Box<Seen>,
    parts: Parts,
    /// At least the first half of the values, last first. With it, splits are the XOR of two slices.
    reversed: Vec<u16>,
    /// The steps of work, for the caller to take.
    pub steps: usize,
}

/// The bit of a total. No take is so large that two totals in use could share one.
pub fn bit(total: usize) -> u64 {
    1 << (total % 64)
}

impl Splits {
    pub fn new(equal_parts: bool) -> Result<Self, Error> {
        Ok(Self {
            equal_parts,
            reached: vec![0],
            masks: Default::default(),
            marks: memory::zeros(1 << u16::BITS)?.try_into().expect("it has that length"),
            parts: Parts::default(),
            reversed: Vec::new(),
            steps: 0,
        })
    }

    /// Takes note of the last of `values`. At each doubling, the parts are chosen anew.
    pub fn add(&mut self, values: &[u16], takes: &[usize]) -> Result<(), Error> {
        let (heap, value) = (values.len() - 1, values[values.len() - 1]);
        if usize::from(value) >= self.reached.len() {
            memory::grow(&mut self.reached, (usize::from(value) + 1).next_power_of_two())?;
        }
        if !values.len().is_power_of_two() {
            return self.parts.add(heap, value);
        }
        self.parts = Parts::choose(values, self.reached.len(), takes)?;
        self.reversed.clear();
        memory::reserve(&mut self.reversed, values.len())?;
        self.reversed.extend(values.iter().rev());
        self.steps += 8 * values.len();
        Ok(())
    }

    /// Starts on the total after the last.
    pub fn start(&mut self, total: usize, values: &[u16]) {
        // The first block is left unmarked and with no mask, so all its values are sought.
        let Some(smallest) = values[..total].first_chunk::<BLOCK>() else { return };
        if total.is_multiple_of(BLOCK) {
            self.mark_block(total, values);
        }
        // The partners of the smallest parts had no values yet when the block was marked.
        let (partners, reached) = (&values[total - BLOCK..][..BLOCK], &mut self.reached[..]);
        for part in 1..BLOCK {
            reached[usize::from(smallest[part] ^ partners[BLOCK - part])] |= bit(total);
        }
        // Equal parts may have marked 0. It is rare in an even total, and so will be sought.
        if !self.equal_parts && total.is_multiple_of(2) {
            reached[0] &= !bit(total);
        }
    }

    fn mark_block(&mut self, first: usize, values: &[u16]) {
        let (parts, marks) = (self.parts.within(BLOCK..first), &mut *self.marks);
        for &(part, value) in parts {
            let partners: [u16; BLOCK] =
                *values[first - part as usize..].first_chunk().expect("they are below `first`");
            for (lane, partner) in partners.into_iter().enumerate() {
                marks[usize::from(value ^ partner)][lane] = 1 << lane;
            }
        }
        for (reached, lanes) in self.reached.iter_mut().zip(marks) {
            // The product sums the lanes in its top byte.
            let bits = u64::from_ne_bytes(take(lanes)).wrapping_mul(u64::MAX / 0xFF) >> 56;
            *reached = (*reached & !(0xFF * bit(first))) | (bits * bit(first));
        }
        self.masks[first % 64 / BLOCK] = self.parts.mask;
        self.steps += BLOCK * parts.len() + 2 * self.reached.len();
    }

    /// The least value from `from` that none of these `totals`, as bits, is known to reach.
    pub fn least_unreached(&self, from: usize, totals: u64) -> usize {
        let later = self.reached.get(from..).unwrap_or_default();
        from + later.iter().position(|reached| reached & totals == 0).unwrap_or(later.len())
    }

    /// Whether a split of one of `totals` reaches `value`, which none is yet known to.
    pub fn seek(
        &mut self,
        value: u16,
        totals: impl Iterator<Item = usize> + Clone,
        values: &[u16],
    ) -> bool {
        // The totals take turns, since one may have the value early and another not at all.
        let (mut least, mut turn) = (1, 4 * CHUNK);
        loop {
            let mut is_open = false;
            for total in totals.clone() {
                let end = (total + 1 + usize::from(self.equal_parts)) / 2;
                if least >= end || self.masks[total % 64 / BLOCK].is_common(value, total) {
                    continue;
                }
                let end = end.min(least + turn);
                let smaller = &self.reversed[self.reversed.len() - end..][..end - least];
                let (is_found, compared) =
                    find(value, smaller, &values[total + 1 - end..=total - least]);
                self.steps += 32 + compared / COMPARED_PER_STEP;
                if is_found {
                    self.reached[usize::from(value)] |= bit(total);
                    return true;
                }
                is_open = true;
            }
            if !is_open {
                return false;
            }
            (least, turn) = (least + turn, 2 * turn);
        }
    }
}

/// Whether two values at one index XOR to `value`, and about how many were compared, from the end.
fn find(value: u16, a: &[u16], b: &[u16]) -> (bool, usize) {
    // With no early exit, a chunk is compared a vector at a time.
    let has_it =
        |a: &[u16], b: &[u16]| a.iter().zip(b).fold(false, |has, (a, b)| has | (a ^ b == value));
    let (a_rest, a_chunks) = a.as_rchunks::<CHUNK>();
    let (b_rest, b_chunks) = b.as_rchunks::<CHUNK>();
    match a_chunks.iter().zip(b_chunks).rev().position(|(a, b)| has_it(a, b)) {
        Some(chunks) => (true, chunks * CHUNK),
        None => (has_it(a_rest, b_rest), a.len()),
    }
}
