//! The rule of an octal game or of Grundy's, as lists.

use crate::rule::octal::{LEAVES_ONE, LEAVES_TWO, Octal, WHOLE};

/// The takes of each kind, in rising order.
#[derive(Debug, PartialEq)]
pub struct Takes {
    pub whole: Vec<usize>,
    pub leaving_one: Vec<usize>,
    pub leaving_two: Vec<usize>,
    /// The largest of all, if the game is octal. Grundy's game has no period that could be proved.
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
