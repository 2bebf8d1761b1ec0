//! The rule of an octal game or of Grundy's game, as lists of the amounts that a move may take. In
//! Grundy's game a move takes nothing, and splits a heap into two of different sizes.

use super::runs::{Run, Runs};
use crate::console::Error;
use crate::game::rule::octal::{LEAVES_ONE, LEAVES_TWO, Octal, WHOLE};

/// The amounts that a move may take, in three rising lists: to take a whole heap, to leave one heap,
/// and to leave two. Kayles has 1 and 2 in all three.
#[derive(Clone, Debug, PartialEq)]
pub struct Takes {
    pub whole: Vec<usize>,
    pub leaving_one: Vec<usize>,
    pub leaving_two: Vec<usize>,
    /// The largest take, if the game is octal.
    pub most: Option<usize>,
    /// Whether a split may leave two heaps of one size.
    pub equal_parts: bool,
}

impl Takes {
    pub fn of_grundys_game() -> Self {
        let (whole, leaving_one, leaving_two) = (vec![], vec![], vec![0]);
        Self { whole, leaving_one, leaving_two, most: None, equal_parts: false }
    }

    pub fn of(code: Octal<'_>) -> Self {
        let takes = |kind| (0..=code.most()).filter(|&take| code.allows(take, kind)).collect();
        let [whole, leaving_one, leaving_two] = [WHOLE, LEAVES_ONE, LEAVES_TWO].map(takes);
        Self { whole, leaving_one, leaving_two, most: Some(code.most()), equal_parts: true }
    }
}

impl Runs for Takes {
    fn runs(&self, heap: u64, runs: &mut Vec<Run>) -> Result<(), Error> {
        runs.clear();
        for take in 0..=heap.min(self.most.unwrap_or(0) as u64) as usize {
            let total = heap - take as u64;
            let unsplit = if total == 0 { &self.whole } else { &self.leaving_one };
            let least = u64::from(!unsplit.contains(&take));
            let most = match self.leaving_two.contains(&take) {
                true => total.saturating_sub(u64::from(!self.equal_parts)) / 2,
                false => 0,
            };
            runs.extend((least <= most).then_some(Run { total, least, most }));
        }
        Ok(())
    }

    fn most(&self) -> Option<usize> {
        self.most
    }
}
