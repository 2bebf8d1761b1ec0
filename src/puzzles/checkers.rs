//! Checkers: three races along a strip, each with one or two moves.

use core::num::{NonZeroU32, NonZeroU64};

use crate::Outcome;
use crate::game::subtraction::formula::Pair;

/// One case of Checkers. A piece starts on square 1 and moves right; who cannot move it loses.
///
/// ```
/// use core::num::NonZero;
/// use nimrom::Outcome;
/// use nimrom::puzzles::Checkers;
///
/// let bosses = Checkers {
///     squares: [7, 11, 3].map(|n| NonZero::new(n).unwrap()),
///     steps: [2, 6, 1, 3].map(|n| NonZero::new(n).unwrap()),
/// }
/// .bosses();
/// assert_eq!(bosses.hoder, Outcome::Lose);
/// assert_eq!(bosses.outcome(), Outcome::Lose);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Checkers {
    /// The lengths of the three boards: the contest's n1, n2 and n3.
    pub squares: [NonZeroU64; 3],
    /// The contest's a, b, c and d.
    pub steps: [NonZeroU32; 4],
}

/// How the player, who moves first, fares against each boss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Bosses {
    /// On n1 squares, with the move a.
    pub gevjon: Outcome,
    /// On n2 squares, with the moves 1 and b.
    pub tyr: Outcome,
    /// On n3 squares, with the moves c and d.
    pub hoder: Outcome,
}

impl Checkers {
    /// Plays all three games.
    pub const fn bosses(&self) -> Bosses {
        let ([n1, n2, n3], [a, b, c, d]) = (self.squares, self.steps);
        Bosses { gevjon: race(n1, a, a), tyr: race(n2, NonZeroU32::MIN, b), hoder: race(n3, c, d) }
    }
}

impl Bosses {
    /// [`Checkers::bosses`] for the row `n1 n2 n3 a b c d`, if its numbers are in range. Making a
    /// `Checkers` of them would link `memcpy`.
    pub(crate) fn of_row(row: &[u64]) -> Option<Self> {
        let &[n1, n2, n3, a, b, c, d] = row else { return None };
        let step = |step: u64| NonZeroU32::new(step.try_into().ok()?);
        let boss = |squares, a, b| Some(race(NonZeroU64::new(squares)?, step(a)?, step(b)?));
        Some(Self { gevjon: boss(n1, a, a)?, tyr: boss(n2, 1, b)?, hoder: boss(n3, c, d)? })
    }

    /// A win only if the player beats all three.
    pub const fn outcome(self) -> Outcome {
        Outcome::win_if(self.gevjon.is_win() && self.tyr.is_win() && self.hoder.is_win())
    }
}

/// The piece stands on a square already, so the heap is one less than the board.
const fn race(squares: NonZeroU64, a: NonZeroU32, b: NonZeroU32) -> Outcome {
    Outcome::win_if(Pair::new(a.get(), b.get()).grundy(squares.get() - 1) != 0)
}
