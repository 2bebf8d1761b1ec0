//! Games with very many moves in a few ranges, in time that does not depend on how many.
//!
//! From one heap to the next, each range comes to reach one more heap and stops reaching another.
//! So it is enough to count how often each value is in reach.

use super::solution::Held;
use super::{MAX_HEAPS, Work};
use crate::MoveRange;
use crate::console::Error;
use crate::host::solver::memory;

/// What a heap costs, and what each range adds to that.
const HEAP_STEPS: u64 = 24;
const RANGE_STEPS: u64 = 12;

#[derive(Debug)]
pub struct Sliding {
    ranges: Vec<MoveRange>,
    values: Vec<u32>,
}

impl Sliding {
    /// Whether this beats the methods that list the moves, on the heaps up to `last`. Their work
    /// grows with the square of the number of moves, but they can stop at a period.
    pub fn suits(ranges: &[MoveRange], last: u64) -> bool {
        let moves: u64 = playable(ranges, last).map(|range| range.count_up_to(last)).sum();
        last < MAX_HEAPS
            && moves >= 64 * playable(ranges, last).count() as u64
            && moves * moves >= 16 * last
    }

    /// The cost is known in advance, so a refusal need not wait for the work.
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
    /// The first has a bit for each value that is reached, and each other a bit for each full word
    /// of the one before. The last is one word.
    levels: Vec<Vec<u64>>,
}

impl Reached {
    /// For the values up to `top`, not all of which are ever reached at once.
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
