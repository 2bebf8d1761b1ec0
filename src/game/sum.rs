//! Sums of heaps in any game: who wins, and with which moves.

use core::ops::RangeInclusive;

use super::tally::Tally;
use super::{Game, Kind, Outcome, Play, TooBig};

/// One move in a [`Sum`] or a [`Match`](crate::Match).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Take {
    /// The index of the heap, from 0. (The line protocol counts from 1.)
    pub heap: usize,
    /// How many counters to take from it.
    pub count: u64,
}

/// Any number of heaps of one [`Game`]. A move takes from one of them.
///
/// ```
/// use nimrom::{Outcome, Play, Sum};
///
/// let sum = Sum::new(&nimrom::bake!(1..=3), &[21])?;
/// assert_eq!(sum.outcome(Play::Misere), Outcome::Lose);
/// # Ok::<(), nimrom::TooBig>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Sum<'a> {
    game: &'a dyn Game,
    heaps: &'a [u64],
    tally: Tally,
}

impl<'a> Sum<'a> {
    /// Looks up each of `heaps`.
    ///
    /// # Errors
    /// If one lies past what has been proved of `game`.
    #[inline]
    pub fn new(game: &'a dyn Game, heaps: &'a [u64]) -> Result<Self, TooBig> {
        let mut tally = Tally::EMPTY;
        for &heap in heaps {
            tally = tally.with(game.value(heap).ok_or(TooBig)?);
        }
        Ok(Self { game, heaps, tally })
    }

    /// The Grundy value of the sum: the XOR of the heaps' values.
    pub fn value(&self) -> u64 {
        self.tally.value()
    }

    /// Whether the player to move wins.
    pub fn outcome(&self, play: Play) -> Outcome {
        self.tally.outcome(play)
    }

    /// A move that leaves the opponent lost: in the first heap that has one, the largest.
    ///
    /// There is none in a lost position, nor in a misère game already won by having no move.
    pub fn winning_move(&self, play: Play) -> Option<Take> {
        for (heap, &size) in self.heaps.iter().enumerate() {
            let Some(target) = self.target(size, play) else { continue };
            let wins = |&take: &u64| self.reaches(size, take, target);
            let moves = self.game.takes();
            let largest = match moves.0 {
                Kind::Range(range) => range.largest_to(size, target),
                Kind::List(list) => list.iter().map(|&take| take.into()).rfind(wins),
                #[cfg(feature = "std")]
                Kind::Ranges(_) => moves.up_to(size).rfind(wins),
            };
            if let Some(count) = largest {
                return Some(Take { heap, count });
            }
        }
        None
    }

    /// Gives `each` all the winning takes from the heap with this index, in rising runs. For a
    /// [`MoveRange`](crate::MoveRange) there is at most one run, found without a search.
    pub fn winning_takes(
        &self,
        heap: usize,
        play: Play,
        mut each: impl FnMut(RangeInclusive<u64>),
    ) {
        let Some(&size) = self.heaps.get(heap) else { return };
        let Some(target) = self.target(size, play) else { return };
        let (moves, wins) = (self.game.takes(), |&take: &u64| self.reaches(size, take, target));
        match moves.0 {
            Kind::Range(range) => range.takes_to(size, target).into_iter().for_each(each),
            _ => moves.up_to(size).filter(wins).for_each(|take| each(take..=take)),
        }
    }

    /// The value that a heap of this size must be brought to. It is `None` if the heap has that value
    /// already, since every move changes it.
    fn target(&self, size: u64, play: Play) -> Option<u64> {
        let value = self.game.value(size)?;
        Some(self.tally.target(value, play)).filter(|&target| target != value)
    }

    fn reaches(&self, size: u64, take: u64, target: u64) -> bool {
        size.checked_sub(take).is_some_and(|left| self.game.value(left) == Some(target))
    }
}
