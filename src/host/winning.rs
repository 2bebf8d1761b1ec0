//! Every winning move.

use std::fmt;

use super::solver::{Work, first_alike};
use crate::console::Error;
use crate::game::Kind;
use crate::{Game, Play, Sum, Take};

/// The most moves that are listed.
const LISTED: usize = 256;
/// About what it costs to try one move from one heap.
const STEPS_PER_TRY: u64 = 16;

/// The reply to `move … all`, which it displays as.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WinningMoves {
    /// How many there are.
    pub count: u128,
    /// The first 256, by heap and then by amount.
    pub first: Vec<Take>,
}

impl WinningMoves {
    pub(super) fn find(
        game: &dyn Game,
        heaps: &[u64],
        play: Play,
        work: &mut Work<'_>,
    ) -> Result<Self, Error> {
        if let Kind::List(_) = game.takes().0 {
            let tries = heaps.iter().map(|&heap| game.takes().count_up_to(heap));
            work.spend(STEPS_PER_TRY * tries.sum::<u64>())?;
        }
        let (sum, mut count, mut first) = (Sum::new(game, heaps)?, 0, Vec::new());
        // A long period is read in one pass, if the heaps come in its order.
        let (mut order, cycle) = (Vec::from_iter(0..heaps.len()), game.period());
        order.sort_by_cached_key(|&heap| {
            cycle.map_or(heaps[heap], |cycle| first_alike(cycle, heaps[heap]))
        });
        order.retain(|&heap| {
            let before = count;
            sum.winning_takes(heap, play, |takes| {
                count += u128::from(takes.end() - takes.start()) + 1
            });
            count > before
        });
        order.sort_unstable();
        for &heap in order.iter().take(LISTED) {
            sum.winning_takes(heap, play, |takes| {
                first.extend(takes.map(|count| Take { heap, count }).take(LISTED - first.len()));
            });
        }
        Ok(Self { count, first })
    }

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
