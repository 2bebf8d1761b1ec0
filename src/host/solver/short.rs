//! Games that are over in a few thousand values. The plain solver is the quickest way to so few,
//! having nothing to set up.

use super::Depth;
use super::solution::Held;
use crate::{Game, MoveSet, Periodicity, Workspace};

const MAX_VALUES: usize = 4096;
const MAX_MOVES: usize = 31;
/// Up to this move a period is likely to be short.
const SMALL_MOVE: u32 = 128;

#[derive(Debug, Default)]
pub struct Short(Workspace<[u8; MAX_VALUES], MAX_MOVES>);

impl Short {
    /// Solves `moves`, which is sorted, up to the heap `last` or a period. Tells whether it could.
    pub fn solve(&mut self, moves: &[u32], last: u64) -> bool {
        (last < MAX_VALUES as u64 || moves[moves.len() - 1] <= SMALL_MOVE)
            && MoveSet::new(moves).is_ok_and(|set| self.0.solve(&set, last).is_ok())
    }
}

impl Held for &Short {
    fn value(&self, heap: u64) -> u64 {
        self.0.value(heap).expect("it was solved this far")
    }

    /// The period of the outcomes divides that of the values, and starts no later.
    fn period(&self, depth: Depth) -> Option<Periodicity> {
        let values @ Periodicity { preperiod: start, period: len } = self.0.period()?;
        if depth == Depth::Values {
            return Some(values);
        }
        let recurs = |heap, period| (self.value(heap) == 0) == (self.value(heap + period) == 0);
        let mut divisors = (1..=len).filter(|&period| len.is_multiple_of(period));
        let period =
            divisors.find(|&period| (start..start + len - period).all(|n| recurs(n, period)))?;
        let preperiod = (0..start).rfind(|&heap| !recurs(heap, period)).map_or(0, |heap| heap + 1);
        Some(Periodicity { preperiod, period })
    }
}
