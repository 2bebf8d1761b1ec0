//! Who wins a sum of heaps, worked out from the heaps' Grundy values.
//!
//! In normal play, the player to move loses exactly if the XOR of the values is 0. Misère play in a
//! subtraction game has one exception to that: if no value is above 1, it is an XOR of 1 that loses.
//! Misère play in a named game needs more than the values, and is decided in `product.rs`.

/// What happens to the player who cannot move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Play {
    /// That player loses.
    #[default]
    Normal,
    /// That player wins.
    Misere,
}

impl Play {
    /// The result for a player who cannot move.
    pub(super) const fn outcome_with_no_move(self) -> Outcome {
        Outcome::win_if(matches!(self, Self::Misere))
    }
}

/// The result of perfect play, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Outcome {
    /// The mover loses, whatever they do.
    Lose,
    /// The mover can force a win.
    Win,
}

impl Outcome {
    /// Whether this is [`Outcome::Win`].
    pub const fn is_win(self) -> bool {
        matches!(self, Self::Win)
    }

    pub(crate) const fn win_if(wins: bool) -> Self {
        if wins { Self::Win } else { Self::Lose }
    }
}

/// A summary of the heaps' Grundy values, which is enough to tell who wins.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Tally {
    xor: u64,
    above_one: usize,
}

impl Tally {
    pub const EMPTY: Self = Self { xor: 0, above_one: 0 };

    /// This tally with one more heap added, whose Grundy value is `value`.
    pub const fn with(self, value: u64) -> Self {
        Self { xor: self.xor ^ value, above_one: self.above_one + (value > 1) as usize }
    }

    /// The Grundy value of the sum.
    pub const fn value(self) -> u64 {
        self.xor
    }

    pub const fn outcome(self, play: Play) -> Outcome {
        Outcome::win_if(self.xor != losing(play, self.above_one))
    }

    /// The Grundy value that a move must give one of the tallied heaps, so that the opponent then
    /// loses. `value` is that heap's value now. There may be no move that reaches the result.
    pub const fn target(self, value: u64, play: Play) -> u64 {
        self.xor ^ value ^ losing(play, self.above_one - (value > 1) as usize)
    }
}

/// The XOR of the values at which the player to move loses, when `above_one` heaps have a value above
/// 1. It is 1 in misère play if there is no such heap, and otherwise 0.
const fn losing(play: Play, above_one: usize) -> u64 {
    (matches!(play, Play::Misere) && above_one == 0) as u64
}
