//! The values of all the heaps below some count, solved at once and held in memory.

use super::parity::Parity;
use super::planes::{Marks, Plan, Planes};
use super::solution::Held;
use crate::console::Error;
use crate::host::solver::memory::{self, zeros};
use crate::host::solver::{Depth, Work};

#[derive(Debug)]
pub struct Sieve {
    moves: Vec<u32>,
    count: u64,
    depth: Depth,
    /// What it cost, and whether it was sifted by parity.
    pub steps: u64,
    by_parity: bool,
    values: Planes,
}

impl Sieve {
    pub fn new(
        moves: &[u32],
        count: u64,
        depth: Depth,
        work: &mut Work<'_>,
    ) -> Result<Self, Error> {
        let (mut plan, by_parity) = (Plan::new(moves, depth)?, Parity::suits(moves));
        plan.parity = by_parity.then(|| Parity::new(moves)).transpose()?;
        let len = count.div_ceil(64) as usize;
        let mut values = Planes::new(len);
        let mut marks = OneAtATime { value: 0, marks: zeros(len + 1)? };
        values.solve(&plan, 0, &mut zeros(2 * len)?, &mut marks, work)?;
        let moves = memory::collect(moves.iter().copied())?;
        Ok(Self { moves, count, depth, steps: work.done, by_parity, values })
    }

    /// Whether it can stand in for a sieve of `count` heaps, for those up to `last`. It must have
    /// their values, and show that such a sieve would have been within the limit of work.
    pub fn serves(
        &self,
        moves: &[u32],
        last: u64,
        count: u64,
        depth: Depth,
        work: &Work<'_>,
    ) -> bool {
        let Some(later) = self.moves.strip_prefix(moves) else { return false };
        let has_them = later.first().is_none_or(|&take| u64::from(take) > last)
            && count <= self.count
            && depth <= self.depth;
        // A smaller sieve may mark in other ways and so cost more, but never twice as much.
        let is_same = later.is_empty() && count == self.count;
        has_them
            && (is_same
                || (self.steps <= work.allowed / 2 && self.by_parity == Parity::suits(moves)))
    }
}

impl Held for &Sieve {
    fn value(&self, heap: u64) -> u64 {
        self.values.value(heap as usize)
    }

    fn read(&self, first: u64, values: &mut [u64]) {
        self.values.read(first as usize, values);
    }
}

/// A sieve finishes with one value before it starts the next, so they share their marks.
struct OneAtATime {
    value: usize,
    marks: Vec<u64>,
}

impl Marks for OneAtATime {
    fn of(&mut self, value: usize, _: &mut Work<'_>) -> Result<&mut [u64], Error> {
        if std::mem::replace(&mut self.value, value) != value {
            self.marks.fill(0);
        }
        Ok(&mut self.marks)
    }
}
