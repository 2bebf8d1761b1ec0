//! Closed forms, for a sorted list of one or two moves, or of every move in a range.

use super::{MoveRange, Periodicity};

/// Whether `moves` has a closed form.
pub const fn applies(moves: &[u32]) -> bool {
    moves.len() <= 2 || is_run(moves)
}

/// Whether no amount is missing between the least of `moves` and the largest.
pub const fn is_run(moves: &[u32]) -> bool {
    let ends = MoveRange::spanning(moves);
    ends.most() - ends.least() + 1 == moves.len() as u64
}

pub const fn grundy(moves: &[u32], heap: u64) -> u8 {
    let ends = MoveRange::spanning(moves);
    if moves.len() <= 2 { pair_grundy(&ends, heap) } else { ends.grundy(heap) as u8 }
}

pub const fn periodicity(moves: &[u32]) -> Periodicity {
    let ends = MoveRange::spanning(moves);
    let period = if moves.len() <= 2 { pair_period(&ends) } else { ends.least() + ends.most() };
    Periodicity { preperiod: 0, period }
}

/// For the game whose only moves are the `ends` of a range.
///
/// Where the range's values count up in blocks, these alternate between 0 and 1. From the larger
/// move on, one move reaches a 0 and the other a 1, so a 0 becomes a 2.
pub const fn pair_grundy(ends: &MoveRange, heap: u64) -> u8 {
    match ends.grundy(heap) as u8 & 1 {
        0 if ends.offset(heap) >= ends.most() => 2,
        parity => parity,
    }
}

/// The period is the sum of the moves, unless no 2 appears: then the blocks just alternate. That is
/// so if the larger move starts a block of 1s.
pub const fn pair_period(ends: &MoveRange) -> u64 {
    let (block, into) = super::divide::divide(ends.most(), ends.least());
    ends.least() + if block % 2 == 1 && into == 0 { ends.least() } else { ends.most() }
}
