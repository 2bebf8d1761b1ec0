//! The answer to `move … all`, which asks for every winning move.

use std::fmt;

use crate::Move;

/// The winning moves of a position. `Display` writes them as the reply to `move … all` does:
/// `count=2 1:1 2:2`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct WinningMoves {
    /// How many there are.
    pub count: u128,
    /// The first 256 of them. They are in order of heap, then of how many counters they take, and then
    /// of the smaller heap that a split leaves.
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
