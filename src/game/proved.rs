//! A view of what the plain solver has found.

use super::Periodicity;
use super::divide::divide;
use super::solver::{Cycle, PlainSolver};

/// What the solver has proved of one game, and no byte more.
#[derive(Clone, Copy, Debug)]
pub struct Proved<'a> {
    values: &'a [u8],
    cycle: Option<Cycle>,
}

impl<'a> Proved<'a> {
    /// Past what `solver` knows, `storage` may hold another game's values.
    pub fn new(storage: &'a [u8], solver: &PlainSolver) -> Self {
        Self { values: storage.get(..solver.known()).unwrap_or_default(), cycle: solver.cycle() }
    }

    pub const fn grundy(&self, heap: u64) -> Option<u8> {
        let index = match self.cycle {
            _ if heap < self.values.len() as u64 => heap as usize,
            Some(Cycle { preperiod, period }) => {
                preperiod + divide(heap - preperiod as u64, period as u64).1 as usize
            }
            None => return None,
        };
        if index < self.values.len() { Some(self.values[index]) } else { None }
    }

    pub fn periodicity(&self) -> Option<Periodicity> {
        let Cycle { preperiod, period } = self.cycle?;
        Some(Periodicity { preperiod: preperiod as u64, period: period as u64 })
    }
}
