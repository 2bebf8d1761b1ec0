//! The solver for games whose heaps can split: every octal code, and Grundy's game.
//!
//! `sequence` makes the values, `splits` knows what a heap's splits reach, and `sparse` says why few
//! of them need trying. The result is a [`HeapGame`], so a move is found by a board's own code.

mod questions;
mod sequence;
mod sparse;
mod splits;
mod takes;

pub use questions::Solved;
pub use sequence::Sequence;
use takes::Takes;

use super::{Kept, MAX_HEAPS, Solver, Work};
use crate::console::Error;
use crate::host::GameName;
use crate::rule::HeapGame;
use crate::rule::values::Values;

const NO_THEOREM: Error = Error::new(
    &"too-big no period is sought in this game, so it is solved only for heaps below 2^28",
);

impl Solver {
    /// The game, solved for `heaps`, or for its period if there are none.
    pub fn heap_game<'a>(
        &'a mut self,
        name: &'a GameName,
        heaps: &[u64],
        work: &mut Work<'_>,
    ) -> Result<Solved<'a>, Error> {
        let (rule, last) = (name.rule()?, heaps.iter().copied().max().unwrap_or(u64::MAX));
        let takes = Takes::of(rule);
        if takes.most.is_none() && last >= MAX_HEAPS {
            return Err(NO_THEOREM);
        }
        // It is put back only if all goes well, since a failure may leave it half changed.
        let kept = match std::mem::replace(self, Self { is_used: true, ..Self::default() }).kept {
            Kept::Splitting(kept) if kept.takes == takes => Some(kept),
            _ => None,
        };
        let mut sequence = kept.map_or_else(|| Sequence::new(takes).map(Box::new), Ok)?;
        sequence.extend(last, work)?;
        self.kept = Kept::Splitting(sequence);
        let Kept::Splitting(sequence) = &self.kept else { unreachable!("it was just put back") };

        let Sequence { takes, values: words, cycle, .. } = &**sequence;
        let (len, period) = cycle.map_or((words.len(), 0), |cycle| (cycle.len(), cycle.period));
        let values = Values { words, bits: 16, len, period };
        Ok(Solved { game: HeapGame { name: name.as_str(), rule, values }, takes })
    }
}
