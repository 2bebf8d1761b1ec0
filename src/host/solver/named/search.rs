//! Misère play by a search of the position itself, for heaps that the quotient does not cover.

use std::collections::HashMap;

use super::misere::Monoid;
use super::runs::Runs;
use crate::console::Error;
use crate::host::solver::{PAST_EFFORT, STEPS_PER_BYTE, Work, memory};

/// A position's key has a bit for each heap and for each size up to the largest.
const KEY_BITS: usize = u128::BITS as usize;
/// The most moves in a row. Only a rule that adds counters could have more.
const MAX_DEPTH: usize = 2000;
/// What trying a move costs, and what keeping a position adds.
const STEPS_PER_MOVE: u64 = 250;
const STEPS_PER_POSITION: u64 = 100 * STEPS_PER_BYTE;

pub struct Search<'a> {
    /// The options of each heap.
    options: Vec<Vec<[usize; 2]>>,
    /// The search stops at any position whose heaps this quotient covers.
    quotient: &'a Monoid,
    /// How many heaps of each size the position has, of those that allow a move.
    counts: [u8; KEY_BITS],
    known: HashMap<u128, bool>,
}

impl<'a> Search<'a> {
    /// For heaps up to `last`. The position starts empty.
    pub fn new(rule: &dyn Runs, last: u64, quotient: &'a Monoid) -> Result<Self, Error> {
        if last >= KEY_BITS as u64 {
            return Err(PAST_EFFORT);
        }
        let mut options = Vec::new();
        (0..=last as usize).try_for_each(|heap| memory::push(&mut options, rule.options(heap)?))?;
        Ok(Self { options, quotient, counts: [0; KEY_BITS], known: HashMap::new() })
    }

    pub fn add(&mut self, heap: usize) -> Result<(), Error> {
        let is_live = !self.options[heap].is_empty();
        self.counts[heap] = self.counts[heap].checked_add(is_live.into()).ok_or(PAST_EFFORT)?;
        Ok(())
    }

    /// Whether the position is lost with two `parts` in place of one of its heaps, or of none if that
    /// is 0. An error leaves the search unfit for use.
    pub fn is_lost_after(
        &mut self,
        heap: usize,
        parts: [usize; 2],
        work: &mut Work<'_>,
    ) -> Result<bool, Error> {
        self.after(heap, parts, 0, work)
    }

    fn after(
        &mut self,
        heap: usize,
        parts: [usize; 2],
        depth: usize,
        work: &mut Work<'_>,
    ) -> Result<bool, Error> {
        work.spend(STEPS_PER_MOVE)?;
        self.remove(heap);
        parts.into_iter().try_for_each(|part| self.add(part))?;
        let is_lost = self.is_lost(depth, work)?;
        parts.into_iter().for_each(|part| self.remove(part));
        self.add(heap).map(|()| is_lost)
    }

    fn remove(&mut self, heap: usize) {
        self.counts[heap] = self.counts[heap].saturating_sub(1);
    }

    fn is_lost(&mut self, depth: usize, work: &mut Work<'_>) -> Result<bool, Error> {
        let largest = self.counts[..self.options.len()].iter().rposition(|&count| count > 0);
        let counts = &self.counts[..=largest.unwrap_or(0)];
        if let Some(elements) = self.quotient.of_heap.get(..counts.len()) {
            let all =
                elements.iter().zip(counts).flat_map(|(&one, &count)| (0..count).map(move |_| one));
            return Ok(self
                .quotient
                .is_lost(all.fold(0, |sum, one| self.quotient.times(sum, one))));
        }
        let key = key(counts).filter(|_| depth < MAX_DEPTH).ok_or(PAST_EFFORT)?;
        if let Some(&is_lost) = self.known.get(&key) {
            return Ok(is_lost);
        }
        work.spend(STEPS_PER_POSITION)?;
        let is_lost = !self.has_move_to_loss(counts.len(), depth, work)?;
        memory::insert(&mut self.known, key, is_lost).map(|()| is_lost)
    }

    /// The largest heaps and takes go first, since they leave the least to search.
    fn has_move_to_loss(
        &mut self,
        end: usize,
        depth: usize,
        work: &mut Work<'_>,
    ) -> Result<bool, Error> {
        for heap in (0..end).rev() {
            let moves = if self.counts[heap] > 0 { self.options[heap].len() } else { 0 };
            for index in (0..moves).rev() {
                if self.after(heap, self.options[heap][index], depth + 1, work)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}

/// For each size from the largest, a 1 for each heap and then a 0. `None` if that does not fit.
fn key(counts: &[u8]) -> Option<u128> {
    counts.iter().rev().try_fold(0_u128, |key, &count| {
        let count = u32::from(count);
        (key.leading_zeros() > count).then(|| (key << count | ((1 << count) - 1)) << 1)
    })
}
