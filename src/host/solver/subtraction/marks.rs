//! Marking the heaps that are a move above some others.
//!
//! Marks start at the same heap as the heaps that leave them, and those that fall past their end
//! are dropped. A function that marks returns the steps that it took.

use crate::console::Error;
use crate::host::solver::memory;

/// The words that are sifted before the longest moves mark from them, all at once.
pub const CHUNK: usize = 256;
/// Moves this close together, in words, are marked as one stretch of bits.
const CLUSTER_GAP: usize = 4;
/// The steps that it takes to mark one word by one move, and to set out on a stretch of words.
const WORD_STEPS: usize = 3;
const SETUP_STEPS: usize = 12;

/// What a step of marking counts as: from one to three, as `marks` outgrows the caches.
pub fn weight(marks: &[u64]) -> usize {
    1 + (marks.len() >> 20).min(2)
}

/// `word`, shifted up by the part of `take` that is no whole word, and filled from the word `below`.
fn shifted(below: u64, word: u64, take: u32) -> u64 {
    ((u128::from(word) << 64 | u128::from(below)) << (take % 64) >> 64) as u64
}

/// Which heaps of the next word lie `take` above a heap in `below`. `take` is 64 or more.
pub fn reached(below: &[u64], take: u32) -> u64 {
    let at = below.len().wrapping_sub(take as usize / 64);
    let word = |at: usize| below.get(at).copied().unwrap_or(0);
    shifted(word(at.wrapping_sub(1)), word(at), take)
}

/// Marks by one move, in a loop that the compiler vectorises.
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

/// Some moves of a word or more.
#[derive(Debug)]
pub struct Marker {
    moves: Vec<u32>,
    /// The moves, in groups that have one shift within a word.
    by_shift: Vec<Vec<u32>>,
    /// The moves as stretches of bits, each with its first word's index.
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

    /// Marks from the next word: by heap where the moves are dense and the heaps few, else by move.
    ///
    /// Each move marks one word, so that no store overlaps the next. What spills out of it is left
    /// `pending`, for the call on the next word.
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

    /// Marks from up to a chunk of words: by heap if they hold few, and else by all of them at once.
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
