//! The theory of sums, in normal and misère play.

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

    /// With one more heap, of this value.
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

    /// The one value that a heap of this `value` must be brought to, to leave the opponent lost.
    pub const fn target(self, value: u64, play: Play) -> u64 {
        self.xor ^ value ^ losing(play, self.above_one - (value > 1) as usize)
    }
}

/// The XOR that loses. Misère subtraction games play like misère Nim: they differ from normal
/// play only once no value is above 1.
const fn losing(play: Play, above_one: usize) -> u64 {
    (matches!(play, Play::Misere) && above_one == 0) as u64
}
