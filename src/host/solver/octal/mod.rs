//! The solver for games whose heaps can split: every octal code, and Grundy's game.
//!
//! `sequence` makes the values, `splits` knows what a heap's splits reach, and `sparse` says why few
//! of them need trying. The result is a [`HeapGame`], so a move is found by a board's own code.

mod questions;
mod sequence;
mod sparse;
mod splits;
mod takes;

pub use questions::Asked;
use sequence::Sequence;
use takes::Takes;

use super::{MAX_HEAPS, Work};
use crate::console::Error;
use crate::host::GameName;
use crate::rule::values::{Numbers, Values};
use crate::rule::{HeapGame, Law};

const NO_THEOREM: Error = Error::new(
    &"too-big no period is sought in this game, so it is solved only for heaps below 2^28",
);

/// The last game's values.
#[derive(Debug, Default)]
pub struct Kept(Option<Box<Sequence>>);

/// A game that covers all the heaps of a request.
pub struct Solved<'a> {
    pub game: HeapGame<'a>,
    takes: &'a Takes,
    /// How many values were computed.
    computed: u64,
}

impl Kept {
    /// The game, solved up to the heap `last`, or to its period if that comes first.
    pub fn solve<'a>(
        &'a mut self,
        game: &'a GameName,
        last: u64,
        work: &mut Work<'_>,
    ) -> Result<Solved<'a>, Error> {
        let unsolved = game.unsolved()?;
        let takes = match unsolved.law {
            Law::Octal(code, _) => Takes::of(code),
            Law::Function(_) if last >= MAX_HEAPS => return Err(NO_THEOREM),
            Law::Function(_) => Takes::of_grundys_game(),
        };
        // It is put back only if all goes well, since a failure may leave it half changed.
        let kept = self.0.take().filter(|kept| kept.takes == takes);
        let mut sequence = kept.map_or_else(|| Sequence::new(takes).map(Box::new), Ok)?;
        sequence.extend(last, work)?;

        let Sequence { takes, values, cycle, .. } = &**self.0.insert(sequence);
        let (len, period) = cycle.map_or((values.len(), 0), |cycle| (cycle.len(), cycle.period));
        let computed = values.len() as u64;
        let values = Values { numbers: Numbers::Plain(values), len, period };
        Ok(Solved { game: HeapGame { values, ..unsolved }, takes, computed })
    }
}
