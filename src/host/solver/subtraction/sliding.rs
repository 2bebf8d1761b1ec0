//! Games with very many moves in a few ranges, in time that does not depend on how many.
//!
//! A heap's Grundy value is the least value that none of its moves reaches. With the moves 10 to 20,
//! heap 50 reaches the heaps 30 to 40, and heap 51 reaches 31 to 41. So from one heap to the next, each
//! range gains one heap and loses one. It is enough to keep a count of the moves that reach each value,
//! and change two counts for each range.

use super::solution::Held;
use super::{MAX_HEAPS, Work};
use crate::MoveRange;
use crate::console::Error;
use crate::host::solver::memory;

/// The steps of work for solving one heap, and the extra steps for each range of moves that it allows.
const HEAP_STEPS: u64 = 24;
const RANGE_STEPS: u64 = 12;

#[derive(Debug)]
pub struct Sliding {
    ranges: Vec<MoveRange>,
    values: Vec<u32>,
}

impl Sliding {
    /// Whether this method is quicker, for the heaps up to `last`, than those that treat each move on
    /// its own. Their work grows with the square of the number of moves, but unlike this one they can
    /// stop early when they prove a period.
    pub fn suits(ranges: &[MoveRange], last: u64) -> bool {
        let moves: u64 = playable(ranges, last).map(|range| range.count_up_to(last)).sum();
        last < MAX_HEAPS
            && moves >= 64 * playable(ranges, last).count() as u64
            && moves * moves >= 16 * last
    }

    /// Refuses the request if solving up to `last` would pass the limit of work. The cost is known in
    /// advance, so the refusal comes at once.
    pub fn check_cost(ranges: &[MoveRange], last: u64, work: &Work<'_>) -> Result<(), Error> {
        let steps = last * steps_per_heap(ranges, last);
        Work::new(work.allowed, &mut |_| {}).spend(steps)
    }

    pub fn serves(&self, ranges: &[MoveRange], last: u64) -> bool {
        self.ranges == ranges && last < self.values.len() as u64
    }

    /// Solves the heaps below `count`.
    pub fn new(ranges: &[MoveRange], count: u64, work: &mut Work<'_>) -> Result<Self, Error> {
        let moves: u64 = playable(ranges, count).map(|range| range.count_up_to(count)).sum();
        let (mut values, mut reached) = (Vec::new(), Reached::new(moves as usize)?);
        memory::reserve(&mut values, count as usize)?;
        let steps = steps_per_heap(ranges, count);
        for heap in 0..count {
            for range in playable(ranges, heap) {
                reached.add(values[(heap - range.least()) as usize]);
                if heap > range.most() {
                    reached.remove(values[(heap - range.most() - 1) as usize]);
                }
            }
            values.push(reached.least_missing());
            work.spend(steps)?;
        }
        Ok(Self { ranges: memory::collect(ranges.iter().copied())?, values })
    }
}

impl Held for &Sliding {
    fn value(&self, heap: u64) -> u64 {
        self.values[heap as usize].into()
    }
}

fn playable(ranges: &[MoveRange], heap: u64) -> impl Iterator<Item = &MoveRange> {
    ranges.iter().take_while(move |range| range.least() <= heap)
}

fn steps_per_heap(ranges: &[MoveRange], last: u64) -> u64 {
    HEAP_STEPS + RANGE_STEPS * playable(ranges, last).count() as u64
}

/// How many moves reach each value.
struct Reached {
    counts: Vec<u32>,
    /// A tree of bit sets, for finding the least value that is not reached. `levels[0]` has a bit for
    /// each value, set if it is reached. Each later level has a bit for each word of the level before,
    /// set if that word is all ones. The last level is a single word.
    levels: Vec<Vec<u64>>,
}

impl Reached {
    /// Counts of 0 for the values 0 to `top`. At least one of those values must stay unreached at all
    /// times.
    fn new(top: usize) -> Result<Self, Error> {
        let (mut levels, mut last) = (Vec::new(), top);
        while levels.is_empty() || last > 0 {
            last /= 64;
            levels.push(memory::zeros(last + 1)?);
        }
        Ok(Self { counts: memory::zeros(top + 1)?, levels })
    }

    fn add(&mut self, value: u32) {
        let mut bit = value as usize;
        self.counts[bit] += 1;
        for level in &mut self.levels {
            level[bit / 64] |= 1 << (bit % 64);
            bit /= 64;
            if level[bit] != u64::MAX {
                break;
            }
        }
    }

    fn remove(&mut self, value: u32) {
        let mut bit = value as usize;
        self.counts[bit] -= 1;
        if self.counts[bit] == 0 {
            for level in &mut self.levels {
                level[bit / 64] &= !(1 << (bit % 64));
                bit /= 64;
            }
        }
    }

    fn least_missing(&self) -> u32 {
        let descend =
            |word: u32, level: &Vec<u64>| 64 * word + level[word as usize].trailing_ones();
        self.levels.iter().rev().fold(0, descend)
    }
}
