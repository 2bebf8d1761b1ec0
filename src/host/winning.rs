//! Every winning move.

use std::fmt;

use crate::Take;

/// The reply to `move … all`, which it displays as.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct WinningMoves {
    /// How many there are.
    pub count: u128,
    /// The first 256, by heap and then by amount.
    pub first: Vec<Take>,
}

impl WinningMoves {
    pub(super) fn parse(reply: &str) -> Option<Self> {
        let mut words = reply.strip_prefix("count=")?.split(' ');
        let take = |word: &str| {
            let (heap, count) = word.split_once(':')?;
            Some(Take {
                heap: heap.parse::<usize>().ok()?.checked_sub(1)?,
                count: count.parse().ok()?,
            })
        };
        Some(Self {
            count: words.next()?.parse().ok()?,
            first: words.map(take).collect::<Option<_>>()?,
        })
    }
}

impl fmt::Display for WinningMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "count={}", self.count)?;
        self.first.iter().try_for_each(|take| write!(f, " {}:{}", take.heap + 1, take.count))
    }
}
