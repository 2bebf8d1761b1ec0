//! Finding which Grundy values can be reached by splitting a heap.
//!
//! A move takes some counters and splits the rest, which is called the total. A total reaches a value
//! if it can be split into two parts whose values XOR to that value. Neighbouring heaps share totals,
//! so what the latest 64 totals reach is recorded.
//!
//! First, each total is tried with each of the few chosen [`Parts`] as one part, and the values that
//! this reaches are recorded, or "marked". That finds every common value that the total reaches
//! (`sparse` defines common and rare). A rare value that is not marked may still be reached, so
//! [`Splits::seek`] searches all the splits for it when it is needed.

use std::mem::take;

use super::sparse::{Mask, Parts};
use crate::console::Error;
use crate::host::solver::memory;

/// How many consecutive totals are marked together. Such a group is called a block.
const BLOCK: usize = 8;
/// How many splits `find` compares in one go, before it checks whether one of them matched.
const CHUNK: usize = 64;
/// How many splits `find` compares for the charge of one step of work. Marking one split costs a whole
/// step.
const COMPARED_PER_STEP: usize = 6;

/// Working space for marking one block: for each value, a byte for each total of the block, which is
/// not 0 if that total reaches the value. There is a row for every `u16`, so indexing needs no bounds
/// check.
type Seen = [[u8; BLOCK]; 1 << u16::BITS];

#[derive(Debug)]
pub struct Splits {
    /// Whether the two parts may be of one size.
    equal_parts: bool,
    /// For each value, a [`bit`] for each of the latest totals that is known to reach it. Its length
    /// is a power of two above every value so far, and so above the XOR of any two.
    reached: Vec<u64>,
    /// For each block of the latest 64 totals, the mask that was in use when it was marked. It tells
    /// for which values the marks are complete.
    masks: [Mask; 64 / BLOCK],
    marks: Box<Seen>,
    parts: Parts,
    /// The values of at least the first half of the heaps, in reverse order. As one part of a split
    /// grows the other shrinks, so with this copy a search can read two slices in the same direction.
    reversed: Vec<u16>,
    /// The steps of work done since the caller last took this count and reset it.
    pub steps: usize,
}

/// The bit that stands for `total` in an entry of `Splits::reached`. Totals that are 64 apart share a
/// bit, but a move takes at most 32, so two such totals are never in use at once.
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

    /// Takes note of a newly solved heap, whose value is the last of `values`. Whenever the number of
    /// values reaches a power of two, the mask and the parts are chosen anew.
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

    /// Marks the values that `total` reaches with the chosen parts. It must be called for each total in
    /// turn.
    pub fn start(&mut self, total: usize, values: &[u16]) {
        // The totals below `BLOCK` are not marked. Their mask stays 0, so `seek` searches them for
        // every value.
        let Some(smallest) = values[..total].first_chunk::<BLOCK>() else { return };
        if total.is_multiple_of(BLOCK) {
            self.mark_block(total, values);
        }
        // `mark_block` skips the parts below `BLOCK`, since the other part of such a split may have had
        // no value yet. Those splits are marked here.
        let (partners, reached) = (&values[total - BLOCK..][..BLOCK], &mut self.reached[..]);
        for part in 1..BLOCK {
            reached[usize::from(smallest[part] ^ partners[BLOCK - part])] |= bit(total);
        }
        // If the game forbids equal parts, such a split may have marked the value 0 wrongly, so that
        // mark is cleared. In an even total 0 is always rare, so `seek` will still find it if a legal
        // split reaches it.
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
            // Each of the eight bytes is 0 or has its own one bit set. Multiplying by 0x0101…01 adds
            // them all up in the top byte, which then has one bit for each total of the block.
            let bits = u64::from_ne_bytes(take(lanes)).wrapping_mul(u64::MAX / 0xFF) >> 56;
            *reached = (*reached & !(0xFF * bit(first))) | (bits * bit(first));
        }
        self.masks[first % 64 / BLOCK] = self.parts.mask;
        self.steps += BLOCK * parts.len() + 2 * self.reached.len();
    }

    /// The least value, `from` or above, that none of the `totals` is known to reach. `totals` has the
    /// [`bit`] of each total set.
    pub fn least_unreached(&self, from: usize, totals: u64) -> usize {
        let later = self.reached.get(from..).unwrap_or_default();
        from + later.iter().position(|reached| reached & totals == 0).unwrap_or(later.len())
    }

    /// Searches the splits of `totals` for one that reaches `value`, and tells whether there is one. It
    /// is for a value that is not marked for any of them, so it skips each total for which the value is
    /// common.
    pub fn seek(
        &mut self,
        value: u16,
        totals: impl Iterator<Item = usize> + Clone,
        values: &[u16],
    ) -> bool {
        // The totals take turns, each searching a longer stretch of its splits every round. One total
        // may reach the value with an early split while another never does, so finishing one first
        // could waste much work.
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

/// Whether `a[i] ^ b[i] == value` for some `i`, and about how many pairs were compared. It works
/// backwards from the end of the slices.
fn find(value: u16, a: &[u16], b: &[u16]) -> (bool, usize) {
    // This has no early exit, so that the compiler can compare many pairs with each SIMD instruction.
    let has_it =
        |a: &[u16], b: &[u16]| a.iter().zip(b).fold(false, |has, (a, b)| has | (a ^ b == value));
    let (a_rest, a_chunks) = a.as_rchunks::<CHUNK>();
    let (b_rest, b_chunks) = b.as_rchunks::<CHUNK>();
    match a_chunks.iter().zip(b_chunks).rev().position(|(a, b)| has_it(a, b)) {
        Some(chunks) => (true, chunks * CHUNK),
        None => (has_it(a_rest, b_rest), a.len()),
    }
}
