//! Summer: emptying a bucket with cups of 1, 3, 7 and 8 gallons.

use core::num::NonZeroU64;

use crate::Outcome;
use crate::game::subtraction::{DEFAULT_MOVES, DEFAULT_TABLE};

/// Whom YSY plays against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Friend {
    /// Both try to win.
    Boy,
    /// She tries to win and YSY tries to lose, so both want her to take the last gallon.
    Girl,
}

/// One case of Summer. YSY moves first, and whoever empties the bucket wins.
///
/// ```
/// use nimrom::Outcome;
/// use nimrom::puzzles::{Friend, Summer};
///
/// let gallons = 8.try_into()?;
/// assert_eq!(Summer { gallons, friend: Friend::Boy }.outcome(), Outcome::Win);
/// assert_eq!(Summer { gallons, friend: Friend::Girl }.outcome(), Outcome::Lose);
/// # Ok::<(), core::num::TryFromIntError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Summer {
    /// What the bucket holds: the contest's N.
    pub gallons: NonZeroU64,
    /// The opponent.
    pub friend: Friend,
}

impl Summer {
    /// The result for YSY.
    pub const fn outcome(&self) -> Outcome {
        let gallons = self.gallons.get();
        // Both outcomes are worked out, since that costs less than a branch that cannot be predicted.
        let against_a_boy = DEFAULT_TABLE.grundy(gallons) != 0;
        let against_a_girl = gallons < u32::BITS as u64 && (FORCED_WINS >> gallons) & 1 == 1;
        let girl = matches!(self.friend, Friend::Girl);
        Outcome::win_if((against_a_boy & !girl) | (against_a_girl & girl))
    }
}

/// Bit `n` is set where YSY cannot help beating a girl: no even number of cups makes `n` gallons.
const FORCED_WINS: u32 = {
    // The amounts that an even and an odd number of cups can make, as bit sets.
    let (mut even, mut odd) = (1_u32, 0_u32);
    let mut round = 0;
    while round < u32::BITS {
        let mut cup = 0;
        while cup < DEFAULT_MOVES.len() {
            even |= odd << DEFAULT_MOVES[cup];
            odd |= even << DEFAULT_MOVES[cup];
            cup += 1;
        }
        round += 1;
    }
    // Once a run as long as the largest cup can be made both ways, so can all that follows it.
    assert!((even & odd).leading_ones() >= DEFAULT_MOVES[DEFAULT_MOVES.len() - 1]);
    !even
};
