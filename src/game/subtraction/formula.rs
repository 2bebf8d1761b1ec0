//! Closed forms, for a sorted list of one or two moves, or of every move in a range.

use super::MoveRange;
use crate::Periodicity;
use crate::game::divide;

/// Whether `moves` has a closed form.
pub const fn applies(moves: &[u32]) -> bool {
    let ends = MoveRange::spanning(moves);
    moves.len() <= 2 || ends.most() - ends.least() + 1 == moves.len() as u64
}

pub const fn grundy(moves: &[u32], heap: u64) -> u8 {
    match Pair::of(moves) {
        Some(pair) => pair.grundy(heap),
        None => MoveRange::spanning(moves).grundy(heap) as u8,
    }
}

pub const fn periodicity(moves: &[u32]) -> Periodicity {
    let ends = MoveRange::spanning(moves);
    match Pair::of(moves) {
        Some(pair) => pair.periodicity(),
        None => Periodicity { preperiod: 0, period: ends.least() + ends.most() },
    }
}

/// The game with just two moves, which may be the same. Neither is 0.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    small: u32,
    large: u32,
}

impl Pair {
    pub const fn new(a: u32, b: u32) -> Self {
        if a <= b { Self { small: a, large: b } } else { Self { small: b, large: a } }
    }

    pub const fn of(moves: &[u32]) -> Option<Self> {
        match *moves {
            [small @ large] | [small, large] => Some(Self { small, large }),
            _ => None,
        }
    }

    /// The values alternate between 0 and 1, in blocks as long as the small move. From the large
    /// move on, one move reaches a 0 and the other a 1, so a 0 becomes a 2.
    pub const fn grundy(self, heap: u64) -> u8 {
        let offset = divide(heap, self.small as u64 + self.large as u64).1;
        match divide(offset, self.small as u64).0 % 2 {
            0 if offset >= self.large as u64 => 2,
            parity => parity as u8,
        }
    }

    /// The period is the sum of the moves, unless no 2 appears: then the blocks just alternate. That
    /// is so if the large move is an odd multiple of the small one.
    pub const fn periodicity(self) -> Periodicity {
        let (small, large) = (self.small as u64, self.large as u64);
        let (blocks, rest) = divide(large, small);
        let period = small + if blocks % 2 == 1 && rest == 0 { small } else { large };
        Periodicity { preperiod: 0, period }
    }
}
