//! One view of a game's moves, however they are stored.

use core::fmt;

use super::MoveRange;
use crate::Game;

/// Finds the largest take in `moves`, a rising list, that is at most `heap` and passes `test`. The test
/// sees what the take leaves of the heap as `rest`. This is a macro since a `const fn` cannot call a
/// closure.
macro_rules! largest_take {
    ($moves:expr, $heap:expr, |$rest:ident| $test:expr) => {{
        let mut untried: &[u32] = $moves;
        loop {
            let [smaller @ .., take] = untried else { break None };
            match $heap.checked_sub(*take as u64) {
                Some($rest) if $test => break Some(*take as u64),
                _ => untried = smaller,
            }
        }
    }};
}

pub(super) use largest_take;

/// The amounts that a move may take in a subtraction game.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Moves<'a>(pub(crate) Stored<'a>);

/// How the amounts are stored.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Stored<'a> {
    /// In rising order.
    List(&'a [u32]),
    Range(&'a MoveRange),
    /// Two or more ranges, in rising order and with gaps between them. This is for games with too many
    /// moves to list one by one.
    #[cfg(feature = "std")]
    Ranges(&'a [MoveRange]),
}

impl<'a> Moves<'a> {
    pub(crate) const fn list(moves: &'a [u32]) -> Self {
        Self(Stored::List(moves))
    }

    pub(crate) const fn range(range: &'a MoveRange) -> Self {
        Self(Stored::Range(range))
    }

    #[cfg(feature = "std")]
    pub(crate) const fn ranges(ranges: &'a [MoveRange]) -> Self {
        Self(Stored::Ranges(ranges))
    }

    /// Whether taking `count` is a move.
    pub fn contains(self, count: u64) -> bool {
        match self.0 {
            Stored::List(moves) => count.try_into().is_ok_and(|n| moves.binary_search(&n).is_ok()),
            Stored::Range(range) => (range.least()..=range.most()).contains(&count),
            #[cfg(feature = "std")]
            Stored::Ranges(ranges) => {
                ranges.iter().any(|range| Moves::range(range).contains(count))
            }
        }
    }

    /// The moves that a heap of this size allows, in rising order.
    pub fn up_to(self, heap: u64) -> impl DoubleEndedIterator<Item = u64> + 'a {
        (0..self.count_up_to(heap)).filter_map(move |index| self.get(index))
    }

    pub(crate) fn count_up_to(self, heap: u64) -> u64 {
        match self.0 {
            Stored::List(moves) => moves.partition_point(|&take| u64::from(take) <= heap) as u64,
            Stored::Range(range) => range.count_up_to(heap),
            #[cfg(feature = "std")]
            Stored::Ranges(ranges) => ranges.iter().map(|range| range.count_up_to(heap)).sum(),
        }
    }

    /// The largest take that leaves, of `heap`, a heap whose Grundy value in `game` is `value`.
    pub(crate) fn largest_to(
        self,
        game: &(impl Game + ?Sized),
        heap: u64,
        value: u64,
    ) -> Option<u64> {
        let has_value = |rest: u64| game.value(rest) == Some(value);
        match self.0 {
            Stored::List(moves) => largest_take!(moves, heap, |rest| has_value(rest)),
            Stored::Range(range) => range.largest_to(heap, value),
            #[cfg(feature = "std")]
            Stored::Ranges(_) => self.up_to(heap).rfind(|take| has_value(heap - take)),
        }
    }

    /// The move at `index` in rising order, where the least move has the index 0.
    pub(crate) fn get(self, index: u64) -> Option<u64> {
        match self.0 {
            Stored::List(moves) => moves.get(usize::try_from(index).ok()?).map(|&take| take.into()),
            Stored::Range(range) => range.least().checked_add(index).filter(|&n| n <= range.most()),
            #[cfg(feature = "std")]
            Stored::Ranges(ranges) => {
                let mut before = 0;
                ranges.iter().find_map(|range| {
                    let take = Moves::range(range).get(index - before);
                    before += range.count_up_to(u64::MAX);
                    take
                })
            }
        }
    }
}

/// Compares the amounts, however they are stored: the list `1,2,3` equals the range from 1 to 3.
impl PartialEq for Moves<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self.0, other.0) {
            (Stored::List(ours), Stored::List(theirs)) => ours.iter().eq(theirs),
            (Stored::Range(ours), Stored::Range(theirs)) => ours == theirs,
            (Stored::List(list), Stored::Range(range))
            | (Stored::Range(range), Stored::List(list)) => {
                let last = list.last().map(|&take| u64::from(take));
                last == Some(range.most())
                    && list.len() as u64 - 1 == range.most() - range.least()
                    && list.first().is_some_and(|&take| u64::from(take) == range.least())
            }
            #[cfg(feature = "std")]
            _ => self.up_to(u64::MAX).eq(other.up_to(u64::MAX)),
        }
    }
}

impl Eq for Moves<'_> {}

/// Writes the protocol's form: `2,5,7` or `3..14`.
impl fmt::Display for Moves<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Stored::List(moves) => moves.iter().enumerate().try_for_each(|(index, take)| {
                write!(f, "{}{take}", if index == 0 { "" } else { "," })
            }),
            Stored::Range(range) => range.fmt(f),
            #[cfg(feature = "std")]
            Stored::Ranges(ranges) => {
                f.write_str(&Vec::from_iter(ranges.iter().map(MoveRange::to_string)).join(","))
            }
        }
    }
}
