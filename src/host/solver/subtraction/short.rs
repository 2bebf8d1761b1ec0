//! Requests that a few thousand Grundy values can answer, because the heaps are small or the values
//! soon repeat. These use the same solver as firmware, which is the quickest for so few values since it
//! has nothing to set up.

use super::solution::Held;
use crate::host::solver::{Depth, outcome_period};
use crate::{Game, MoveSet, Periodicity, Workspace};

const MAX_VALUES: usize = 4096;
/// If no move is larger than this, the period is likely to be short, so this solver is tried even for a
/// large heap.
const SMALL_MOVE: u32 = 128;

#[derive(Debug, Default)]
pub struct Short(Workspace<[u8; MAX_VALUES], 32>);

impl Short {
    /// Tries to solve the game with these sorted `moves`, up to the heap `last` or until a period is
    /// proved. Tells whether it succeeded.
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
