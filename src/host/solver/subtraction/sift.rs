//! Finding the heaps of one Grundy value, 64 at a time.
//!
//! A set of heaps is stored as bits, 64 heaps to a word. A heap has the value `v` if it has no lower
//! value and no move leads from it to a heap of value `v`. So the candidates are the heaps with no
//! lower value. Go up them, keep each that is not marked, and mark every heap that is one move above a
//! kept one, which rules it out. This is called sifting.
//!
//! The moves are handled in three groups. Near moves are below 64, and can join two heaps of one word.
//! Far moves can join two heaps of one chunk, which is `CHUNK` words. Distant moves are all the longer
//! ones.

use super::marks::{CHUNK, Marker, reached, weight};
use crate::console::Error;
use crate::host::solver::Work;

/// If there are at most `FEW_MOVES` far moves, all below `CLOSE`, they do not write marks inside a
/// chunk. That would store to the same few words over and over, each store waiting for the last.
/// Instead, each word reads the earlier words that its moves lead to.
const FEW_MOVES: usize = 6;
const CLOSE: u32 = 512;
/// [`Sifter::settle`] has a method with no branches, which shifts a word once for each near move in
/// each round. It is used if that makes at most this many shifts.
const SHIFTS: usize = 32;

/// A game's moves, arranged for sifting.
#[derive(Debug)]
pub struct Sifter {
    /// The near moves, as a list. `near_bits` has the same moves, with bit `take` set for each.
    pub near: Vec<u32>,
    near_bits: u64,
    /// How many rounds [`Self::settle`] needs to sift a word by shifting. It is `None` if going through
    /// the word's heaps one by one is quicker.
    rounds: Option<u32>,
    /// The moves of 64 or more. `far` has those that are shorter than a chunk, and `distant` has the
    /// rest.
    pub far: Marker,
    pub distant: Marker,
}

impl Sifter {
    /// `moves` is sorted, and not empty.
    pub fn new(moves: &[u32]) -> Result<Self, Error> {
        let (near, far) = moves.split_at(moves.partition_point(|&take| take < 64));
        let (far, distant) = far.split_at(far.partition_point(|&take| take < 64 * CHUNK as u32));
        Ok(Self {
            near: near.to_vec(),
            near_bits: near.iter().fold(0, |bits, take| bits | 1 << take),
            rounds: Some(63 / moves[0]).filter(|&rounds| rounds as usize * near.len() <= SHIFTS),
            far: Marker::new(far.iter().copied())?,
            distant: Marker::new(distant.iter().copied())?,
        })
    }

    /// Sifts for one value. On entry `heaps` holds the candidates, and on return only those that have
    /// the value.
    ///
    /// Bit 0 of `marks` stands for the same heap as bit 0 of `heaps`, and `marks` must be at least one
    /// word longer. Marks that would fall in its last word, or past it, may be dropped.
    pub fn sift(
        &self,
        heaps: &mut [u64],
        marks: &mut [u64],
        work: &mut Work<'_>,
    ) -> Result<(), Error> {
        let weight = weight(marks);
        for (index, chunk) in heaps.chunks_mut(CHUNK).enumerate() {
            let marks = &mut marks[index * CHUNK..];
            // With a list of known length, the compiler unrolls the shifts.
            let steps = match *self.near {
                [] => self.sift_chunk(&[], chunk, marks),
                [a] => self.sift_chunk(&[a], chunk, marks),
                [a, b] => self.sift_chunk(&[a, b], chunk, marks),
                [a, b, c] => self.sift_chunk(&[a, b, c], chunk, marks),
                [a, b, c, d] => self.sift_chunk(&[a, b, c, d], chunk, marks),
                [a, b, c, d, e] => self.sift_chunk(&[a, b, c, d, e], chunk, marks),
                _ => self.sift_chunk(&self.near, chunk, marks),
            } + self.distant.mark_all(chunk, marks);
            work.spend((weight * steps) as u64)?;
        }
        Ok(())
    }

    #[inline(always)] // Saves a call for every chunk of heaps, in the solver's hottest loop.
    fn sift_chunk(&self, near: &[u32], heaps: &mut [u64], marks: &mut [u64]) -> usize {
        if let moves @ [.., largest] = self.far.moves()
            && moves.len() <= FEW_MOVES
            && *largest < CLOSE
        {
            // Here each word reads the words that its moves lead to, and writes no marks. Only the
            // chunk's last words write marks, afterwards, for the next chunk to use.
            let (mut steps, mut carry) = ((3 + 2 * moves.len()) * heaps.len(), 0);
            for at in 0..heaps.len() {
                let below = &heaps[..at];
                let marked = moves.iter().fold(marks[at], |all, &take| all | reached(below, take));
                (heaps[at], carry) = self.settle(near, heaps[at] & !(marked | carry), &mut steps);
            }
            marks[heaps.len()] |= carry;
            let tail = heaps.len().saturating_sub(*largest as usize / 64 + 1);
            return steps + self.far.mark_all(&heaps[tail..], &mut marks[tail..]);
        }
        let (mut steps, mut carry, mut pending) = (3 * heaps.len(), 0, 0);
        for (at, word) in heaps.iter_mut().enumerate() {
            let marks = &mut marks[at..];
            let unmarked = *word & !(marks[0] | carry);
            (*word, carry) = (0, 0);
            if unmarked | pending != 0 {
                (*word, carry) = self.settle(near, unmarked, &mut steps);
                steps += self.far.mark_next(&mut pending, *word, marks);
            }
        }
        marks[heaps.len()] |= carry;
        steps + self.far.mark_next(&mut pending, 0, &mut marks[heaps.len()..])
    }

    /// Sifts one word by the near moves: going up its `unmarked` heaps, each is kept unless a near
    /// move leads to one that was. Gives those kept, and the marks that they leave in the next word.
    pub fn settle(&self, near: &[u32], unmarked: u64, steps: &mut usize) -> (u64, u64) {
        if let Some(rounds) = self.rounds {
            // Start by keeping every unmarked heap. With a least move of `m`, that is already right for
            // the lowest `m` bits, since no move leads from them into this word. Each round recomputes
            // the word from the last guess, which makes `m` more bits right.
            let above = |heaps: u64| near.iter().fold(0, |marks, take| marks | heaps << take);
            let kept = (0..rounds).fold(unmarked, |kept, _| unmarked & !above(kept));
            *steps += 6 + (rounds as usize + 1) * (near.len() + 2);
            return (kept, near.iter().fold(0, |marks, take| marks | kept >> (64 - take)));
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
}
