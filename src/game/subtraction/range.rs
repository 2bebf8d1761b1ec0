//! Games in which any amount in a range may be taken.

use core::fmt;

use super::Moves;
use crate::game::divide;
use crate::sealed::Sealed;
use crate::{Game, Periodicity, Rule};

/// The game in which a move takes any amount from `least` to `most`. A formula gives the Grundy value
/// of any 64-bit heap, so it needs no table.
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

    /// The range from the first of these sorted `moves` to the last. The list should not be empty; if
    /// it is, the result is Nim, so that there is no panic.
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

    /// The largest take that wins one heap in normal play, or `None` if the player to move loses. The
    /// request `move` gives the same take.
    pub const fn winning_take(&self, heap: u64) -> Option<u64> {
        self.largest_to(heap, 0)
    }

    /// The Grundy value of one heap: `heap % (least + most) / least`.
    pub const fn grundy(&self, heap: u64) -> u64 {
        divide(self.offset(heap), self.least).0
    }

    /// `heap` modulo `least + most`, which is the period with which the Grundy values repeat. If that
    /// sum overflows, every heap lies in the first period.
    const fn offset(&self, heap: u64) -> u64 {
        match self.least.checked_add(self.most) {
            Some(period) => divide(heap, period).1,
            None => heap,
        }
    }

    /// The largest take that leaves, of `heap`, a heap with this Grundy `value`, if any does.
    ///
    /// Heaps of equal value are neighbours: with the moves 2 to 5, the values are 0 0 1 1 2 2 3, over
    /// and over. A move takes less than one period, so it can reach only the nearest such group below
    /// `heap`. The code takes down to the first heap of that group, or `most` if that is too far, and
    /// then checks the result.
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

    /// All the takes that leave, of `heap`, a heap with this Grundy `value`. They are always
    /// consecutive.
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
