//! Every winning move.

use std::fmt;

use crate::Move;

/// The reply to `move … all`, which it displays as.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct WinningMoves {
    /// How many there are.
    pub count: u128,
    /// The first 256, by heap, then by take, then by smaller part.
    pub first: Vec<Move>,
}

impl WinningMoves {
    pub(super) const LISTED: usize = 256;
}

impl fmt::Display for WinningMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "count={}", self.count)?;
        self.first.iter().try_for_each(|Move { heap, take, leave }| {
            write!(f, " {}:{take}", heap + 1)?;
            leave.map_or(Ok(()), |leave| write!(f, ":{leave}"))
        })
    }
}
