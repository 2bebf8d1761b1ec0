//! Games that are over in a few thousand values. The boards' plain solver is the quickest way to so
//! few, having nothing to set up.

use super::solution::Held;
use crate::host::solver::{Depth, outcome_period};
use crate::{Game, MoveSet, Periodicity, Workspace};

const MAX_VALUES: usize = 4096;
/// Up to this move a period is likely to be short.
const SMALL_MOVE: u32 = 128;

#[derive(Debug, Default)]
pub struct Short(Workspace<[u8; MAX_VALUES], 32>);

impl Short {
    /// Solves `moves`, which is sorted, up to the heap `last` or a period. Tells whether it could.
    pub fn solve(&mut self, moves: &[u32], last: u64) -> bool {
        (last < MAX_VALUES as u64 || moves.last() <= Some(&SMALL_MOVE))
            && MoveSet::new(moves).is_ok_and(|moves| self.0.solve(&moves, last).is_ok())
    }
}

impl Held for &Short {
    fn value(&self, heap: u64) -> u64 {
        self.0.value(heap).expect("the heap was solved")
    }

    fn period(&self, depth: Depth) -> Option<Periodicity> {
        Some(outcome_period::to_depth(self.0.period()?, depth, |heap| self.value(heap)))
    }
}
