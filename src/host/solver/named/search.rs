//! Deciding one misère position by trying every line of play, and remembering the positions that are
//! met. This is for heaps that are larger than the game's quotient (see `misere`) has been computed
//! for.

use std::collections::HashMap;

use super::misere::Monoid;
use super::runs::Runs;
use crate::console::Error;
use crate::host::solver::{PAST_EFFORT, STEPS_PER_BYTE, Work, memory};

/// The bits in the key under which a position is remembered. A position needs one for each heap, and
/// one for each size up to its largest heap: see `key`.
const KEY_BITS: usize = u128::BITS as usize;
/// The longest line of play that is searched, which bounds the recursion. Only a rule whose splits
/// leave more counters than they found could have a longer one.
const MAX_DEPTH: usize = 2000;
/// The steps of work that are charged for trying a move, and for remembering a position.
const STEPS_PER_MOVE: u64 = 250;
const STEPS_PER_POSITION: u64 = 100 * STEPS_PER_BYTE;

pub struct Search<'a> {
    /// For each size of heap, the two parts that each of its moves leaves. A part of 0 is no heap.
    options: Vec<Vec<[usize; 2]>>,
    /// The quotient of the smaller heaps. Once a position has only heaps that it covers, it tells who
    /// wins, and the search goes no deeper.
    quotient: &'a Monoid,
    /// The current position: how many heaps it has of each size. Heaps that allow no move are left out.
    counts: [u8; KEY_BITS],
    known: HashMap<u128, bool>,
}

impl<'a> Search<'a> {
    /// A search for positions whose heaps are at most `last`. The position starts with no heaps: see
    /// `add`.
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

    /// Whether the player to move loses, once a heap of the size `heap` is replaced by the two `parts`.
    /// If `heap` is 0, the parts are just added. The position is then put back, but not after an error,
    /// when the search must be discarded.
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

    /// Whether some move in a heap smaller than `end` leaves a lost position. The largest heaps and
    /// takes are tried first, since they leave the least to search.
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

/// Encodes a position as one number, or gives `None` if that needs too many bits. For each size from
/// the largest down to 0, it writes a 1 for each heap of that size and then a 0. The heaps 2, 2 and 1
/// give `0b110_10_0`.
fn key(counts: &[u8]) -> Option<u128> {
    counts.iter().rev().try_fold(0_u128, |key, &count| {
        let count = u32::from(count);
        (key.leading_zeros() > count).then(|| (key << count | ((1 << count) - 1)) << 1)
    })
}
