//! Noticing that a window of values has been seen before, at little cost for each word.
//!
//! A rolling hash follows the window from word to word. Now and then the windows that end at 64
//! heaps in a row are remembered, so whatever the period, one of them recurs on a word's boundary.
//!
//! The plain solver's proof cannot serve here: it slides back over values that a stream has dropped.

use std::collections::HashMap;

use super::cursor::{Cursor, shift};
use super::planes::Plan;
use crate::console::Error;
use crate::host::solver::Work;
use crate::host::solver::memory::NO_MEMORY;
use crate::host::solver::memory::zeros;

/// Modulo a power of two, runs whose lengths are powers of two would cancel out.
const PRIME: u64 = (1 << 61) - 1;
const RADIX: u64 = 0x0F3A_59C7_1D2B_8E65;
/// A quick first look, at this many bits of a hash, spares nearly every search of the map.
const FILTER_BITS: usize = 1 << 18;
/// The first pair is all but sure to be a true recurrence. A short period gives one in every word.
const MAX_PAIRS: usize = 16;

/// `n` modulo the prime, or that plus a few times the prime.
fn fold(n: u128) -> u64 {
    (n as u64 & PRIME) + (n >> 61) as u64
}

/// The hash of a sequence that `digest` is added to. The radix is below 2^60, which leaves room for
/// a digest of up to three times the prime.
fn append(hash: u64, digest: u64) -> u64 {
    fold(u128::from(hash) * u128::from(RADIX)) + digest
}

/// Adds one plane's word to the digest of 64 heaps. A plane of zeros adds nothing.
fn mix(digest: u64, plane: usize, word: u64) -> u64 {
    let product = u128::from(word) * u128::from(RADIX.wrapping_mul(2 * plane as u64 + 1) | 1);
    digest ^ ((product as u64 ^ (product >> 64) as u64) & PRIME)
}

#[derive(Debug)]
pub struct Recurrence {
    /// One for each word that the cursor holds.
    digests: Vec<u64>,
    hash: u64,
    /// Minus the weight of the word that leaves the window.
    leaving: u64,
    /// The hash of each remembered window, and the heap after its end.
    seen: HashMap<u64, u64>,
    filter: Vec<u64>,
    /// How many blocks are behind the cursor when windows are next remembered.
    due: u64,
}

impl Recurrence {
    pub fn new(plan: &Plan) -> Result<Self, Error> {
        let weight = (0..plan.window).fold(1, |weight, _| append(weight, 0));
        Ok(Self {
            digests: zeros(plan.history() + plan.block())?,
            hash: 0,
            leaving: PRIME - weight % PRIME,
            seen: HashMap::new(),
            filter: zeros(FILTER_BITS / 64)?,
            due: 1,
        })
    }

    /// Follows the cursor's newest block. Gives the first pairs of heaps, the earlier first, at
    /// which windows with the same hash end.
    pub fn follow(
        &mut self,
        plan: &Plan,
        cursor: &Cursor,
        work: &mut Work<'_>,
    ) -> Result<Vec<(u64, u64)>, Error> {
        let (history, planes) = (plan.history(), &cursor.values.planes);
        shift(&mut self.digests, plan.block());
        for (index, plane) in planes.iter().enumerate() {
            for (digest, &word) in self.digests[history..].iter_mut().zip(&plane[history..]) {
                *digest = mix(*digest, index, word);
            }
        }

        let (mut pairs, mut hash) = (Vec::new(), self.hash);
        let mut end = cursor.end(plan) - 64 * plan.block() as u64;
        for (&entering, &leaving) in self.digests[history..].iter().zip(&self.digests[1..]) {
            hash = append(hash, entering + fold(u128::from(leaving) * u128::from(self.leaving)));
            end += 64;
            let reduced = reduce(hash);
            let may_be_seen =
                self.filter[reduced as usize % FILTER_BITS / 64] >> (reduced % 64) & 1;
            if may_be_seen == 1 && pairs.len() < MAX_PAIRS {
                pairs.extend(self.seen.get(&reduced).map(|&earlier| (earlier, end)));
            }
        }
        self.hash = hash;
        work.spend((plan.block() * (10 + 2 * planes.len())) as u64)?;

        if cursor.blocks == self.due && pairs.is_empty() {
            self.seen.try_reserve(64).or(Err(NO_MEMORY))?;
            self.remember(plan, cursor);
            work.spend((64 * plan.window * (8 + 4 * planes.len())) as u64)?;
        }
        if cursor.blocks == self.due {
            self.due += self.due.div_ceil(2);
        }
        Ok(pairs)
    }

    fn remember(&mut self, plan: &Plan, cursor: &Cursor) {
        let (values, first) = (&cursor.values, 64 * (plan.block() + 1));
        for back in (0..64).rev() {
            let digests = (0..plan.window).map(|word| {
                let heap = first - back + 64 * word;
                (0..values.planes.len())
                    .fold(0, |digest, plane| mix(digest, plane, values.bits(plane, heap)))
            });
            let hash = reduce(digests.fold(0, append));
            self.filter[hash as usize % FILTER_BITS / 64] |= 1 << (hash % 64);
            self.seen.insert(hash, cursor.end(plan) - back as u64);
        }
    }
}

fn reduce(hash: u64) -> u64 {
    let folded = fold(hash.into());
    folded.min(folded.wrapping_sub(PRIME))
}
