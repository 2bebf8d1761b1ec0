//! Formulas that give a heap's Grundy value directly, with no table. The crate calls them closed forms.
//!
//! There is one for games with one or two moves, and one for games whose moves are consecutive numbers,
//! such as 3, 4, 5. Every list of moves that is passed here must be sorted.

use super::MoveRange;
use crate::Periodicity;
use crate::game::divide;

/// Whether one of the formulas covers `moves`. Call `grundy` and `periodicity` only if it does.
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

    /// The Grundy value of `heap`. With the moves 2 and 5, the values are 0 0 1 1 0 2 1, over and over.
    ///
    /// The values repeat every `small + large` heaps. Within that, they alternate between 0 and 1 in
    /// blocks of `small` heaps, as if there were only the small move. But from the heap `large` on,
    /// where that pattern has a 0, the small move reaches a 1 and the large move a 0, so the value is
    /// 2.
    pub const fn grundy(self, heap: u64) -> u8 {
        let offset = divide(heap, self.small as u64 + self.large as u64).1;
        match divide(offset, self.small as u64).0 % 2 {
            0 if offset >= self.large as u64 => 2,
            parity => parity as u8,
        }
    }

    /// How the values repeat. The period is the sum of the two moves, unless the large move is an odd
    /// multiple of the small one. Then no value is 2, blocks of 0s and 1s simply alternate, and the
    /// period is twice the small move.
    pub const fn periodicity(self) -> Periodicity {
        let (small, large) = (self.small as u64, self.large as u64);
        let (blocks, rest) = divide(large, small);
        let period = small + if blocks % 2 == 1 && rest == 0 { small } else { large };
        Periodicity { preperiod: 0, period }
    }
}
