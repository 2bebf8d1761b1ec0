//! A named game's rule, as the solvers ask for it.

use std::ops::RangeInclusive;

use crate::console::Error;
use crate::host::solver::memory;

/// The moves that leave `total` counters of a heap, with a smaller part from `least` to `most`. A
/// smaller part of 0 is no split.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub total: u64,
    pub least: u64,
    pub most: u64,
}

impl Run {
    pub fn parts(self) -> RangeInclusive<u64> {
        self.least..=self.most
    }
}

pub trait Runs {
    /// Sets `runs` to each of a heap's moves, once: by falling total, and then by rising part.
    fn runs(&self, heap: u64, runs: &mut Vec<Run>) -> Result<(), Error>;

    /// The largest take, if the game is octal. No other game has a period that could be proved.
    fn most(&self) -> Option<usize>;

    /// The two parts that each move leaves of a small heap.
    fn options(&self, heap: usize) -> Result<Vec<[usize; 2]>, Error> {
        let mut runs = Vec::new();
        self.runs(heap as u64, &mut runs)?;
        memory::collect(runs.into_iter().flat_map(|run| {
            run.parts().map(move |part| [part as usize, (run.total - part) as usize])
        }))
    }
}
