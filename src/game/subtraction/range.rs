//! Games in which any amount in a range may be taken.

use core::fmt;

use super::Moves;
use crate::game::divide;
use crate::sealed::Sealed;
use crate::{Game, Periodicity, Rule};

/// The game "take `least` to `most`". It needs no table, for any 64-bit heap.
///
/// ```
/// use nimrom::{Move, MoveRange, Play, Sum};
///
/// const DIAL: MoveRange = nimrom::bake!(1..=600);
/// const _: () = assert!(!DIAL.wins(601) && matches!(DIAL.winning_take(700), Some(99)));
///
/// let nim = Sum::new(&MoveRange::NIM, &[3, 6, 9], Play::Normal)?;
/// assert_eq!(nim.winning_move(), Some(Move { heap: 2, take: 4, leave: None }));
/// # Ok::<(), nimrom::Unsolved>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct MoveRange {
    least: u64,
    most: u64,
}

impl MoveRange {
    /// Take as many as you like.
    pub const NIM: Self = Self { least: 1, most: u64::MAX };

    /// The moves from `least` to `most`, both included. No heap is larger than `u64::MAX`, so
    /// that stands for no limit. `None` if `least` is 0 or above `most`.
    pub const fn new(least: u64, most: u64) -> Option<Self> {
        if least == 0 || least > most { None } else { Some(Self { least, most }) }
    }

    /// From the first of a sorted list of moves to the last. No such list is empty.
    pub(crate) const fn spanning(moves: &[u32]) -> Self {
        match (moves.first(), moves.last()) {
            (Some(&least), Some(&most)) => Self { least: least as u64, most: most as u64 },
            _ => Self::NIM,
        }
    }

    /// The least move.
    pub const fn least(&self) -> u64 {
        self.least
    }

    /// The largest move.
    pub const fn most(&self) -> u64 {
        self.most
    }

    /// Whether the player to move wins one heap of this size, in normal play, where the last move wins.
    pub const fn wins(&self, heap: u64) -> bool {
        self.grundy(heap) != 0
    }

    /// The largest take that wins one heap in normal play, which is the one that `move` names. It is
    /// `None` if the player to move loses.
    pub const fn winning_take(&self, heap: u64) -> Option<u64> {
        self.largest_to(heap, 0)
    }

    /// The Grundy value of one heap: `heap % (least + most) / least`.
    pub const fn grundy(&self, heap: u64) -> u64 {
        divide(self.offset(heap), self.least).0
    }

    /// How far into its period `heap` is.
    const fn offset(&self, heap: u64) -> u64 {
        match self.least.checked_add(self.most) {
            Some(period) => divide(heap, period).1,
            None => heap,
        }
    }

    /// The largest move that brings `heap` to this `value`, if any does.
    ///
    /// The heaps of one value stand together in a block, once in each period, and only the nearest
    /// block below `heap` can be in reach. So take down to its start, or as far as the moves allow.
    pub(super) const fn largest_to(&self, heap: u64, value: u64) -> Option<u64> {
        // These additions wrap only if no move reaches `value`, and the `match` checks for that.
        let (offset, start) = (self.offset(heap), value.wrapping_mul(self.least));
        let back = if offset < start { self.least.wrapping_add(self.most) } else { 0 };
        let to_start = offset.wrapping_sub(start).wrapping_add(back);
        let take = if to_start < self.most { to_start } else { self.most };
        match heap.checked_sub(take) {
            Some(rest) if take >= self.least && self.grundy(rest) == value => Some(take),
            _ => None,
        }
    }

    /// All the moves that bring `heap` to this `value`.
    #[cfg(feature = "std")]
    pub(crate) fn takes_to(&self, heap: u64, value: u64) -> Option<core::ops::RangeInclusive<u64>> {
        let largest = self.largest_to(heap, value)?;
        let offset = self.offset(heap - largest);
        let to_block_end = self.least - 1 - divide(offset, self.least).1;
        let to_period_end = (self.most - 1).saturating_add(self.least).saturating_sub(offset);
        Some(largest.saturating_sub(to_block_end.min(to_period_end)).max(self.least)..=largest)
    }

    /// How many of the moves a heap of this size allows.
    pub(crate) fn count_up_to(&self, heap: u64) -> u64 {
        heap.min(self.most).saturating_sub(self.least - 1)
    }
}

impl Sealed for MoveRange {}

impl Game for MoveRange {
    fn value(&self, heap: u64) -> Option<u64> {
        Some(self.grundy(heap))
    }

    fn rule(&self) -> Rule<'_> {
        Rule::Take(Moves::range(self))
    }

    fn period(&self) -> Option<Periodicity> {
        Some(Periodicity { preperiod: 0, period: self.least.checked_add(self.most)? })
    }
}

/// Writes the protocol's form: `3..14`, or `3..` with no limit.
impl fmt::Display for MoveRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.most {
            u64::MAX => write!(f, "{}..", self.least),
            most => write!(f, "{}..{most}", self.least),
        }
    }
}
