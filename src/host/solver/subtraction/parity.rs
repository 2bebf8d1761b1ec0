//! A quicker way to find the heaps of one Grundy value when nearly every move is odd, as with the
//! primes. `sift.rs` has the usual way, and explains marks.
//!
//! Two heaps with the same value never differ by a move. So if most moves are odd, the heaps of one
//! value are nearly all even or nearly all odd. Say that they are even. Their odd moves would then mark
//! the same odd heaps over and over. It is far less work for each odd heap to try its own moves, since
//! one of the first few reaches a heap of that value.

use super::marks::{Marker, reached, weight};
use super::sift::Sifter;
use crate::console::Error;
use crate::host::solver::Work;
use crate::host::solver::memory;

const EVEN: u64 = u64::MAX / 3;
/// Even numbers count as rare if the odd ones outnumber them by this factor, and the other way round.
/// The test is used both on moves and on heaps.
const RARITY: usize = 16;

/// The moves of 64 or more, divided into the even and the odd.
#[derive(Debug)]
pub struct Parity {
    even: Marker,
    odd: Vec<u32>,
}

impl Parity {
    /// Whether this method is worth using: whether, of the moves of 64 or more, the even ones are rare.
    pub fn suits(moves: &[u32]) -> bool {
        is_rare(far(moves, 0).count(), far(moves, 1).count())
    }

    /// `moves` is sorted.
    pub fn new(moves: &[u32]) -> Result<Self, Error> {
        Ok(Self { even: Marker::new(far(moves, 0))?, odd: memory::collect(far(moves, 1))? })
    }

    /// Does the same as [`Sifter::sift`], but the first bit of `heaps` must stand for heap 0.
    pub fn sift(
        &self,
        sifter: &Sifter,
        heaps: &mut [u64],
        marks: &mut [u64],
        work: &mut Work<'_>,
    ) -> Result<(), Error> {
        let (weight, mut pending) = (weight(marks), [0; 3]);
        // `common` and `rare` become bit masks of the even and the odd heaps, one each, once the heaps
        // that are kept are seen to be nearly all of one kind. Until then both are 0, and every heap
        // marks by every move.
        let (mut common, mut rare, mut carry, mut evens, mut odds) = (0, 0, 0, 0, 0);
        for at in 0..heaps.len() {
            let (marks, mut steps) = (&mut marks[at..], 8);
            let unmarked = heaps[at] & !(marks[0] | carry);
            let unmarked =
                unmarked & !rare | self.unreached(unmarked & rare, &heaps[..at], &mut steps);
            let kept;
            (kept, carry) = sifter.settle(&sifter.near, unmarked, &mut steps);
            heaps[at] = kept;
            // These marks are scattered, so they miss the cache the most.
            steps += weight * self.even.mark_next(&mut pending[0], kept & common, marks);
            steps += sifter.far.mark_next(&mut pending[1], kept & !common, marks);
            steps += sifter.distant.mark_next(&mut pending[2], kept & !common, marks);
            if common == 0 {
                evens += (kept & EVEN).count_ones() as usize;
                odds += (kept & !EVEN).count_ones() as usize;
                if is_rare(evens, odds) {
                    (common, rare) = (!EVEN, EVEN);
                } else if is_rare(odds, evens) {
                    (common, rare) = (EVEN, !EVEN);
                }
            }
            work.spend((weight * steps) as u64)?;
        }
        Ok(())
    }

    /// `below` is the set of heaps that are known to have the value, and `heaps` are candidates in the
    /// word just after it. Gives those candidates from which no odd move of 64 or more leads to a heap
    /// in `below`.
    fn unreached(&self, mut heaps: u64, below: &[u64], steps: &mut usize) -> u64 {
        for &take in &self.odd {
            if heaps == 0 || take as usize / 64 > below.len() {
                break;
            }
            heaps &= !reached(below, take);
            *steps += 8;
        }
        heaps
    }
}

/// The moves of 64 or more that are even, if `parity` is 0, or odd, if it is 1.
fn far(moves: &[u32], parity: u32) -> impl Iterator<Item = u32> {
    moves.iter().copied().filter(move |&take| take >= 64 && take % 2 == parity)
}

fn is_rare(few: usize, many: usize) -> bool {
    RARITY * (few + 1) <= many
}
