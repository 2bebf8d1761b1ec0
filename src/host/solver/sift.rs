//! Finding the heaps of one Grundy value, 64 at a time.
//!
//! A set of heaps is a bit sequence. A heap has the value `v` if it has no lower value and no move
//! reaches a `v`. So walk up the candidates, keep each that is unmarked, and mark every heap that
//! is a move above it.

use super::work::Work;
use crate::console::Error;

/// Moves this close together, in words, are marked as one stretch of bits.
const CLUSTER_GAP: usize = 4;
/// The most shifts that are worth spending to settle a word without a branch.
const SHIFTS: usize = 32;

/// A move of 64 or more, in whole words and bits.
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    words: usize,
    bits: u32,
    /// The bits of a rotated word that belong to the next.
    spill: u64,
}

impl Stride {
    pub fn new(take: u32) -> Self {
        Self { words: take as usize / 64, bits: take % 64, spill: (1 << (take % 64)) - 1 }
    }

    /// Marks the heaps that are this move above `heaps`, if `marks` reaches that far.
    #[inline(always)]
    fn mark(self, heaps: u64, marks: &mut [u64]) -> bool {
        let Some([low, high]) = marks.get_mut(self.words..).and_then(<[_]>::first_chunk_mut) else {
            return false;
        };
        let rotated = heaps.rotate_left(self.bits);
        *low |= rotated & !self.spill;
        *high |= rotated & self.spill;
        true
    }

    /// The same for a whole sequence, in a loop that the compiler vectorises.
    pub fn mark_all(self, heaps: &[u64], marks: &mut [u64]) {
        let Some([first, rest @ ..]) = marks.get_mut(self.words..) else { return };
        let spilled = |word: u64| word >> 1 >> (63 - self.bits);
        *first |= heaps[0] << self.bits;
        for ((mark, &below), &word) in rest.iter_mut().zip(heaps).zip(&heaps[1..]) {
            *mark |= spilled(below) | word << self.bits;
        }
        if let Some(mark) = rest.get_mut(heaps.len() - 1) {
            *mark |= spilled(heaps[heaps.len() - 1]);
        }
    }
}

/// A game's moves, arranged for sifting.
#[derive(Debug)]
pub struct Sifter {
    /// The moves below 64, which act inside a word: as a list, and as bits.
    near: Vec<u32>,
    near_bits: u64,
    /// How many rounds of shifts settle a word, if that beats taking its heaps one by one.
    rounds: Option<u32>,
    /// The other moves: as a list, and as stretches of bits, each with its first word's index.
    far: Vec<Stride>,
    clusters: Vec<(usize, Vec<u64>)>,
    /// The steps that it takes to mark from one heap by `clusters`.
    cluster_steps: usize,
}

impl Sifter {
    /// `moves` is sorted, and not empty.
    pub fn new(moves: &[u32]) -> Self {
        let (near, far) = moves.split_at(moves.partition_point(|&take| take < 64));
        let mut clusters: Vec<(usize, Vec<u64>)> = Vec::new();
        for &take in far {
            let word = take as usize / 64;
            match clusters.last_mut() {
                Some((start, bits)) if word < *start + bits.len() + CLUSTER_GAP => {
                    bits.resize(word - *start + 1, 0);
                    bits[word - *start] |= 1 << (take % 64);
                }
                _ => clusters.push((word, vec![1 << (take % 64)])),
            }
        }
        Self {
            near: near.to_vec(),
            near_bits: near.iter().fold(0, |bits, take| bits | 1 << take),
            rounds: Some(63 / moves[0]).filter(|&rounds| rounds as usize * near.len() <= SHIFTS),
            far: far.iter().map(|&take| Stride::new(take)).collect(),
            cluster_steps: clusters.iter().map(|(_, bits)| bits.len() + 12).sum(),
            clusters,
        }
    }

    /// Narrows `heaps` from the candidates to those that have the value. `marks` starts at the same
    /// heap and is longer by a word or more. Marks that would fall in its last word, or past it,
    /// may be dropped.
    pub fn sift(
        &self,
        heaps: &mut [u64],
        marks: &mut [u64],
        work: &mut Work<'_>,
    ) -> Result<(), Error> {
        const CHUNK: usize = 256;
        for (index, chunk) in heaps.chunks_mut(CHUNK).enumerate() {
            let marks = &mut marks[index * CHUNK..];
            work.spend(self.sift_chunk(chunk, marks) as u64)?;
        }
        Ok(())
    }

    fn sift_chunk(&self, heaps: &mut [u64], marks: &mut [u64]) -> usize {
        let (mut steps, mut carry) = (2 * heaps.len(), 0);
        for (at, word) in heaps.iter_mut().enumerate() {
            let marks = &mut marks[at..];
            let unmarked = *word & !(marks[0] | carry);
            (*word, carry) = (0, 0);
            if unmarked != 0 {
                (*word, carry) = self.settle(unmarked, &mut steps);
                steps += self.mark_far(*word, marks);
            }
        }
        marks[heaps.len()] |= carry;
        steps
    }

    /// Those of a word's `unmarked` heaps that no near move leads to another from, and the marks
    /// that they leave in the next word.
    #[inline(always)]
    fn settle(&self, unmarked: u64, steps: &mut usize) -> (u64, u64) {
        if let Some(rounds) = self.rounds {
            // Each round puts as many more bits right as the least move is long.
            let above = |heaps: u64| self.near.iter().fold(0, |marks, take| marks | heaps << take);
            let kept = (0..rounds).fold(unmarked, |kept, _| unmarked & !above(kept));
            *steps += 6 + (rounds as usize + 1) * (self.near.len() + 2);
            return (kept, self.near.iter().fold(0, |marks, take| marks | kept >> (64 - take)));
        }
        let (mut left, mut kept, mut carry) = (unmarked, 0, 0);
        while left != 0 {
            let bit = left.trailing_zeros();
            kept |= 1 << bit;
            left &= !((self.near_bits | 1) << bit);
            carry |= self.near_bits >> 1 >> (63 - bit);
            *steps += 5;
        }
        *steps += 16;
        (kept, carry)
    }

    /// Marks by move, or by heap where the moves are dense and the heaps few. Returns its steps.
    #[inline(always)]
    fn mark_far(&self, heaps: u64, marks: &mut [u64]) -> usize {
        if self.cluster_steps < 2 * self.far.len()
            && heaps.count_ones() as usize * self.cluster_steps < 2 * self.far.len()
        {
            return self.mark_by_heap(heaps, marks);
        }
        3 * self.far.iter().take_while(|stride| stride.mark(heaps, marks)).count()
    }

    #[inline(never)]
    fn mark_by_heap(&self, mut heaps: u64, marks: &mut [u64]) -> usize {
        let mut steps = 0;
        while heaps != 0 {
            let stride = Stride::new(heaps.trailing_zeros());
            for (start, bits) in &self.clusters {
                let Some(marks) = marks.get_mut(*start..) else { break };
                stride.mark_all(bits, marks);
                steps += bits.len().min(marks.len()) + 12;
            }
            heaps &= heaps - 1;
        }
        steps
    }
}
