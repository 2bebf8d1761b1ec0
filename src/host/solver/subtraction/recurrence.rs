//! Noticing cheaply that a window of values has been seen before, which proves a period. A window is as
//! many values in a row as the largest move, rounded up here to whole words of 64 heaps.
//!
//! The values of each word are mixed into one number, its digest. A rolling hash of the digests follows
//! the window as it moves, a word at a time, so only windows that end at a multiple of 64 are looked
//! up. To make up for that, 64 windows are remembered at a time, which end at 64 heaps in a row.
//! Whatever the period, one of them comes round again at a multiple of 64.
//!
//! The proof in `game::subtraction::solver` cannot serve here. It looks back over all the earlier
//! values, and a stream has dropped those.

use std::collections::HashMap;

use super::cursor::{Cursor, shift};
use super::planes::Plan;
use crate::console::Error;
use crate::host::solver::Work;
use crate::host::solver::memory::NO_MEMORY;
use crate::host::solver::memory::zeros;

/// The hash is taken modulo this prime. Modulo a power of two, stretches of equal values whose lengths
/// are powers of two would cancel out, and unequal windows would often get the same hash.
const PRIME: u64 = (1 << 61) - 1;
const RADIX: u64 = 0x0F3A_59C7_1D2B_8E65;
/// The size of `Recurrence::filter`, a bit set in which each remembered hash sets one bit. Testing that
/// bit first spares nearly every search of the map.
const FILTER_BITS: usize = 1 << 18;
/// The most matches that are reported for one block. The first is almost sure to be a true repeat and
/// not a clash of hashes, and with a short period every word would give one.
const MAX_PAIRS: usize = 16;

/// A number that fits 64 bits and equals `n` modulo `PRIME`. It may still be a few times `PRIME`;
/// `reduce` finishes the job.
fn fold(n: u128) -> u64 {
    (n as u64 & PRIME) + (n >> 61) as u64
}

/// The new hash after `digest` is added to the end of a sequence that had this `hash`. `RADIX` is below
/// 2^60, so the sum does not overflow even with a digest of up to three times `PRIME`.
fn append(hash: u64, digest: u64) -> u64 {
    fold(u128::from(hash) * u128::from(RADIX)) + digest
}

/// Mixes one more bit of the values of 64 heaps into their `digest`: `word` has the bit number `plane`
/// of each value. A word of zeros changes nothing, so digests stay the same when a larger value adds a
/// plane.
fn mix(digest: u64, plane: usize, word: u64) -> u64 {
    let product = u128::from(word) * u128::from(RADIX.wrapping_mul(2 * plane as u64 + 1) | 1);
    digest ^ ((product as u64 ^ (product >> 64) as u64) & PRIME)
}

#[derive(Debug)]
pub struct Recurrence {
    /// The digest of each word of 64 heaps that the cursor holds.
    digests: Vec<u64>,
    hash: u64,
    /// The factor that takes the oldest word back out of the hash: its digest times this is added. It
    /// is `-RADIX^window` modulo `PRIME`.
    leaving: u64,
    /// The hash of each remembered window, and the heap after its end.
    seen: HashMap<u64, u64>,
    filter: Vec<u64>,
    /// Windows are next remembered when the cursor has solved this many blocks.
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

    /// Rolls the hash over the cursor's newest block, and reports windows whose hash was remembered.
    /// Each match is a pair of heaps: the one just after the remembered window, and the one just after
    /// the new window. Equal hashes are no proof, so the caller must compare the windows.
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
