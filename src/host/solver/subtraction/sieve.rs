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
    /// `steps` is the work that solving took, and `by_parity` is whether it used the method in
    /// `parity.rs`.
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

    /// Whether this sieve can answer a request about the heaps up to `last`, which would otherwise
    /// build a new sieve of `count` heaps. It must hold the right values for those heaps. It must also
    /// be sure that the new sieve would have fitted the limit of work, since a reply must not depend on
    /// what is kept.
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
        // A smaller sieve may choose other ways of marking, and so cost more than this one did, but
        // never over twice as much. So it is sure to fit the limit if this one took at most half of it.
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

/// One buffer of marks (the heaps that are ruled out for a value), used for each value in turn. A sieve
/// finds all the heaps of one value before it starts on the next, so it can clear the buffer in
/// between.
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
