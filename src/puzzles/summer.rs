//! The contest problem Summer. A player called YSY and a friend take turns to scoop 1, 3, 7 or 8
//! gallons out of a bucket, and whoever empties it wins.

use core::num::NonZeroU64;

use crate::Outcome;
use crate::game::subtraction::{DEFAULT_MOVES, DEFAULT_TABLE};

/// The opponent of YSY, who is the first player in [`Summer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Friend {
    /// Both try to win.
    Boy,
    /// She tries to win and YSY tries to lose, so both want her to take the last gallon.
    Girl,
}

/// One case of Summer. A player called YSY and a friend take turns to scoop a cup of 1, 3, 7 or 8
/// gallons out of a bucket. YSY moves first, and whoever empties the bucket wins.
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

/// Bit `n` is set if YSY beats a girl with `n` gallons, although both want her to win. She moves
/// second, so she can take the last cup only if an even number of cups adds up to `n`.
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
    // Checks that 32 bits are enough. If the top 8 amounts, as many as the largest cup, can each be
    // made with an even and with an odd number of cups, then so can every larger amount.
    assert!((even & odd).leading_ones() >= DEFAULT_MOVES[DEFAULT_MOVES.len() - 1]);
    !even
};
