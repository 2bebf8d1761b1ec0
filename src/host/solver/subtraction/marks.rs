//! Marking every heap that lies one move above some given heaps.
//!
//! No move joins two heaps of the same Grundy value. So once some heaps are known to have a value, each
//! heap that is one move larger is marked, to rule it out for that value. With the moves 64 and 100,
//! heap 3 marks the heaps 67 and 103.
//!
//! Both `heaps` and `marks` are bit sets, with 64 heaps to a word, and bit 0 of each stands for the
//! same heap. So marking by one move is `marks |= heaps << take`, across many words. A mark that would
//! fall past the end of `marks` is dropped. Each function that marks returns the steps of work that it
//! took.

use crate::console::Error;
use crate::host::solver::memory;

/// Heaps are sifted in chunks of this many words. A move at least as long as a chunk cannot lead from
/// one heap of a chunk to another, so marking by such moves waits until the whole chunk is done.
pub const CHUNK: usize = 256;
/// A move joins the cluster before it (see `Marker::clusters`) if fewer than this many empty words lie
/// between them.
const CLUSTER_GAP: usize = 4;
/// The cost in steps of marking from one word by one move, and the fixed cost of starting a loop over
/// words.
const WORD_STEPS: usize = 3;
const SETUP_STEPS: usize = 12;

/// The factor by which to multiply the steps that marking returns. It rises from 1 to 3 with the length
/// of `marks`, since marking is slower once they no longer fit the processor's caches.
pub fn weight(marks: &[u64]) -> usize {
    1 + (marks.len() >> 20).min(2)
}

/// `word` shifted left by `take % 64` bits, with the top bits of the word `below` it shifted in.
fn shifted(below: u64, word: u64, take: u32) -> u64 {
    ((u128::from(word) << 64 | u128::from(below)) << (take % 64) >> 64) as u64
}

/// Looks at the 64 heaps that come just after the bit set `below`. Gives those from which taking `take`
/// leads to a heap that is in `below`. `take` must be 64 or more.
pub fn reached(below: &[u64], take: u32) -> u64 {
    let at = below.len().wrapping_sub(take as usize / 64);
    let word = |at: usize| below.get(at).copied().unwrap_or(0);
    shifted(word(at.wrapping_sub(1)), word(at), take)
}

/// Marks every heap that is `take` above one of `heaps`. The loop is written so that the compiler
/// vectorises it.
pub fn mark_by(take: u32, heaps: &[u64], marks: &mut [u64]) -> usize {
    let Some([first, rest @ ..]) = marks.get_mut(take as usize / 64..) else { return 0 };
    let bits = take % 64;
    let spilled = |word: u64| word >> 1 >> (63 - bits);
    *first |= heaps[0] << bits;
    for ((mark, &below), &word) in rest.iter_mut().zip(heaps).zip(&heaps[1..]) {
        *mark |= spilled(below) | word << bits;
    }
    if let Some(mark) = rest.get_mut(heaps.len() - 1) {
        *mark |= spilled(heaps[heaps.len() - 1]);
    }
    heaps.len().min(rest.len()) + SETUP_STEPS
}

/// A set of moves, each of 64 or more, arranged for two ways of marking.
///
/// Marking "by move" shifts the set of heaps once for each move. Marking "by heap" shifts the set of
/// moves once for each heap, which is quicker when the heaps are few and the moves lie close together.
#[derive(Debug)]
pub struct Marker {
    moves: Vec<u32>,
    /// The moves, grouped by `take % 64`. The moves of one group need the same shift of bits.
    by_shift: Vec<Vec<u32>>,
    /// The moves as a bit set, with bit `take` set for each, and with the long stretches of zeros cut
    /// out. Each remaining piece is a cluster: the index of its first word, and its words.
    clusters: Vec<(usize, Vec<u64>)>,
    /// The steps that it takes to mark from one heap by `clusters`.
    heap_steps: usize,
}

impl Marker {
    /// `moves` is sorted.
    pub fn new(moves: impl Iterator<Item = u32>) -> Result<Self, Error> {
        let (moves, mut by_shift) = (memory::collect(moves)?, vec![Vec::new(); 64]);
        let mut clusters: Vec<(usize, Vec<u64>)> = Vec::new();
        for &take in &moves {
            let word = take as usize / 64;
            match clusters.last_mut() {
                Some((start, bits)) if word < *start + bits.len() + CLUSTER_GAP => {
                    memory::grow(bits, word - *start + 1)?;
                    bits[word - *start] |= 1 << (take % 64);
                }
                _ => memory::push(&mut clusters, (word, memory::collect([1 << (take % 64)])?))?,
            }
            memory::push(&mut by_shift[take as usize % 64], take)?;
        }
        by_shift.retain(|takes| !takes.is_empty());
        let heap_steps = clusters.iter().map(|(_, bits)| bits.len() + SETUP_STEPS).sum();
        Ok(Self { moves, by_shift, clusters, heap_steps })
    }

    pub fn moves(&self) -> &[u32] {
        &self.moves
    }

    /// Marks from `heaps`, a single word, by heap or by move, whichever is cheaper. It must be called
    /// for one word after another, with `marks` starting at that word.
    ///
    /// A shifted word straddles two words of `marks`. Marking by move writes only the lower one, so
    /// that no store overlaps the next. It saves `heaps` in `pending`, and the call for the next word
    /// writes the rest.
    pub fn mark_next(&self, pending: &mut u64, mut heaps: u64, marks: &mut [u64]) -> usize {
        let (by_move, mut steps) = (WORD_STEPS * self.moves.len(), 0);
        if self.heap_steps < by_move && heaps.count_ones() as usize * self.heap_steps < by_move {
            steps = self.mark_by_heap(std::mem::take(&mut heaps), marks);
        }
        let below = std::mem::replace(pending, heaps);
        if below | heaps != 0 {
            for &take in &self.moves {
                let Some(mark) = marks.get_mut(take as usize / 64) else { break };
                *mark |= shifted(below, heaps, take);
                steps += WORD_STEPS;
            }
        }
        steps
    }

    /// Marks from `heaps`, which has at most `CHUNK` words. It goes by heap if few bits are set, and
    /// otherwise by move.
    pub fn mark_all(&self, heaps: &[u64], marks: &mut [u64]) -> usize {
        let by_move = self.moves.len() * (heaps.len() / 2 + SETUP_STEPS);
        let words = heaps.iter().copied().enumerate().filter(|&(_, word)| word != 0);
        let count = || words.clone().map(|(_, word)| word.count_ones() as usize).sum::<usize>();
        if self.heap_steps < by_move / 4 && count() * self.heap_steps < by_move {
            let each = words.map(|(at, word)| self.mark_by_heap(word, &mut marks[at..]));
            return 3 * heaps.len() + each.sum::<usize>();
        }
        let mut steps = 0;
        for takes in &self.by_shift {
            if let [take] = takes[..] {
                steps += mark_by(take, heaps, marks);
                continue;
            }
            // These moves differ by whole words, so one shift serves them all.
            let shifted = &mut [0; CHUNK + 1][..=heaps.len()];
            steps += mark_by(takes[0] % 64, heaps, shifted);
            for &take in takes {
                let Some(marks) = marks.get_mut(take as usize / 64..) else { break };
                marks.iter_mut().zip(&*shifted).for_each(|(mark, word)| *mark |= word);
                steps += heaps.len().min(marks.len()) / 2 + SETUP_STEPS;
            }
        }
        steps
    }

    #[inline(never)] // Keeps this rarer way out of its caller's loop.
    fn mark_by_heap(&self, mut heaps: u64, marks: &mut [u64]) -> usize {
        let mut steps = 0;
        while heaps != 0 {
            for (start, bits) in &self.clusters {
                let Some(marks) = marks.get_mut(*start..) else { break };
                steps += mark_by(heaps.trailing_zeros(), bits, marks);
            }
            heaps &= heaps - 1;
        }
        steps
    }
}
