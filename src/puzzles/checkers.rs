//! The contest problem Checkers, in which a player must beat three opponents, called bosses.
//!
//! Each of the three games has a strip of squares and one piece, which the two sides take turns to move
//! right. Each game allows one or two lengths of step.

use core::num::{NonZeroU32, NonZeroU64};

use crate::Outcome;
use crate::game::subtraction::formula::Pair;

/// One case of Checkers: three games, each against a different opponent, or boss.
///
/// In each game one piece starts on square 1 of a strip. The two sides take turns to move it right by
/// an allowed step, and whoever cannot move it loses.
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
    /// How many squares each of the three strips has. The contest calls these n1, n2 and n3.
    pub squares: [NonZeroU64; 3],
    /// The lengths of step that the contest calls a, b, c and d. The first game allows a, the second 1
    /// and b, and the third c and d.
    pub steps: [NonZeroU32; 4],
}

/// How the player, who moves first, fares against each boss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Bosses {
    /// The result against the boss Gevjon, on n1 squares, where every step is a.
    pub gevjon: Outcome,
    /// The result against the boss Tyr, on n2 squares, where a step is 1 or b.
    pub tyr: Outcome,
    /// The result against the boss Hoder, on n3 squares, where a step is c or d.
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
    /// [`Checkers::bosses`] for the seven numbers `n1 n2 n3 a b c d`, or `None` if one is 0 or too
    /// large. It reads them in place, since building a `Checkers` would link `memcpy` into firmware.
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

/// Who wins on one strip, with the steps `a` and `b`. The squares ahead of the piece are a heap from
/// which each move takes `a` or `b`. The piece starts on square 1, so that heap is `squares - 1`.
const fn race(squares: NonZeroU64, a: NonZeroU32, b: NonZeroU32) -> Outcome {
    Outcome::win_if(Pair::new(a.get(), b.get()).grundy(squares.get() - 1) != 0)
}
