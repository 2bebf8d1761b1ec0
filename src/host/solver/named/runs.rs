//! A named game's rule in the form that the solvers use: a heap's moves, in groups called runs.

use std::ops::RangeInclusive;

use crate::console::Error;
use crate::host::solver::memory;

/// A group of moves that all leave `total` counters of a heap, in two parts. The smaller part is any
/// size from `least` to `most`, and 0 means that the counters stay in one heap. So a total of 5 with
/// the parts 0 to 2 stands for leaving 5, or 1 and 4, or 2 and 3.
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
    /// Replaces the contents of `runs` with the moves of `heap`, each move once. They are sorted by
    /// falling total, and then by rising smaller part.
    fn runs(&self, heap: u64, runs: &mut Vec<Run>) -> Result<(), Error>;

    /// The most counters that a move takes, if the game has an octal code, and otherwise `None`. The
    /// proof of a period needs this bound, so a period is sought only in octal games.
    fn most(&self) -> Option<usize>;

    /// The two parts that each move leaves of `heap`, where 0 is no heap. It lists the moves one by
    /// one, so it is only for small heaps.
    fn options(&self, heap: usize) -> Result<Vec<[usize; 2]>, Error> {
        let mut runs = Vec::new();
        self.runs(heap as u64, &mut runs)?;
        memory::collect(runs.into_iter().flat_map(|run| {
            run.parts().map(move |part| [part as usize, (run.total - part) as usize])
        }))
    }
}
