//! The Grundy values of a rule of the user's own. Nothing is known of such a rule in advance, so its
//! function is called for each heap in turn.

use std::cmp::Reverse;

use super::octal::{STEPS_PER_HEAP, TOO_HIGH};
use super::runs::{Run, Runs};
use crate::console::Error;
use crate::host::game_name::Function;
use crate::host::solver::{STEPS_PER_TRY, Work, memory};
use crate::rule::Options;

const NOT_SMALLER: Error =
    Error::new(&"bad-args the rule names an option that is not smaller than its heap");

/// What is known of each heap so far, and the work that it took.
#[derive(Debug, Default)]
pub struct OwnValues {
    pub values: Vec<u16>,
    /// For each heap, the most moves that split a heap in any one game from it. The count stops at 255.
    pub splits: Vec<u8>,
    steps: u64,
}

impl Function {
    /// Adds to `values` until the heap `last` has one.
    pub fn extend(
        &self,
        OwnValues { values, splits, steps }: &mut OwnValues,
        last: u64,
        work: &mut Work<'_>,
    ) -> Result<(), Error> {
        if last < values.len() as u64 {
            return Ok(());
        }
        // `reached[v]` is `heap + 1` if the current heap has a move to the value `v`. Entries from
        // earlier heaps are smaller, so the array never needs clearing.
        let (mut reached, mut runs) = (memory::zeros::<usize>(1 << u16::BITS)?, Vec::new());
        work.done = *steps;
        for heap in values.len()..=last as usize {
            self.runs(heap as u64, &mut runs)?;
            work.spend(STEPS_PER_HEAP as u64 + STEPS_PER_TRY * runs.len() as u64)?;
            let mut most_splits = 0;
            for &Run { total, least, .. } in &runs {
                let (a, b) = (least as usize, (total - least) as usize);
                reached[usize::from(values[a] ^ values[b])] = heap + 1;
                let count = splits[a].saturating_add(splits[b]).saturating_add((a > 0).into());
                most_splits = most_splits.max(count);
            }
            let value = reached.iter().position(|&by| by != heap + 1).ok_or(TOO_HIGH)?;
            memory::reserve(splits, 1)?;
            memory::push(values, value as u16)?;
            splits.push(most_splits);
            *steps = work.done;
        }
        Ok(())
    }
}

impl Runs for Function {
    /// Makes a separate run of each move. The user's function may name moves in any order and more than
    /// once, and single moves are easy to sort and to rid of repeats.
    fn runs(&self, heap: u64, runs: &mut Vec<Run>) -> Result<(), Error> {
        // `runs` still holds the moves of the last heap that was asked about, and their count is a good
        // guess at the room that is needed now.
        let mut named = memory::zeros(2 * runs.len() + 16)?;
        let mut count = Options::list(self.0, heap, &mut named);
        while count > named.len() {
            memory::grow(&mut named, count)?;
            count = Options::list(self.0, heap, &mut named);
        }
        runs.clear();
        for &[total, least, most] in named[..count].iter().filter(|[_, least, most]| least <= most)
        {
            if total - least >= heap {
                return Err(NOT_SMALLER);
            }
            memory::extend(
                runs,
                (least..=most).map(|part| Run { total, least: part, most: part }),
            )?;
        }
        runs.sort_unstable_by_key(|run| (Reverse(run.total), run.least));
        runs.dedup();
        Ok(())
    }

    fn most(&self) -> Option<usize> {
        None
    }
}
