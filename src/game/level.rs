//! How well the engine plays.

use core::str::FromStr;
use core::{error, fmt};

/// How often [`Match::choose`](crate::Match::choose) sets out to play its best. Otherwise it plays
/// any legal move, which may be the best by chance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Level {
    /// Never.
    Easy,
    /// Four times in eight.
    Medium,
    /// Seven times in eight.
    Hard,
    /// Always.
    #[default]
    Perfect,
}

impl Level {
    /// Every level, the easiest first.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Perfect];

    /// The level's name, such as `easy`, which `Display` writes and `FromStr` reads.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Perfect => "perfect",
        }
    }

    /// Whether a player of this level plays its best on this turn. The three lowest bits of `random`
    /// decide, so the caller should use only the higher bits for other choices.
    pub(super) const fn plays_its_best(self, random: u32) -> bool {
        let eighths = match self {
            Self::Easy => 0,
            Self::Medium => 4,
            Self::Hard => 7,
            Self::Perfect => 8,
        };
        random % 8 < eighths
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a level's name, in upper or lower case.
impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, ParseLevelError> {
        let is_named = |level: &Self| level.name().eq_ignore_ascii_case(text.trim_ascii());
        Self::ALL.into_iter().find(is_named).ok_or(ParseLevelError)
    }
}

/// A text is not the name of a [`Level`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct ParseLevelError;

impl fmt::Display for ParseLevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the levels are easy, medium, hard and perfect")
    }
}

impl error::Error for ParseLevelError {}
