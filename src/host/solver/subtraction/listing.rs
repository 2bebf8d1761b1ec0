//! A game's moves as a plain sorted list, both as they are and divided by their greatest common factor.

use crate::console::Error;
use crate::host::game_name::MoveList;
use crate::host::solver::memory;

#[derive(Debug, Default)]
pub struct Listing {
    moves: Vec<u32>,
    reduced: Vec<u32>,
    /// If `moves` was listed from a game with an endless set such as the primes: that game, and the
    /// bound up to which it was listed. Listing such a set is slow, so the list is used again.
    named: Option<(MoveList, u64)>,
}

impl Listing {
    /// Gives the moves up to `last`, their greatest common factor, and the moves divided by that
    /// factor.
    ///
    /// Only the divided game need be solved, since its heap `n / factor` has the Grundy value of the
    /// heap `n`. With the moves 10 and 30, heap 47 plays just as heap 4 does with the moves 1 and 3.
    pub fn of(&mut self, list: &MoveList, last: u64) -> Result<(&[u32], u64, &[u32]), Error> {
        if !self.named.as_ref().is_some_and(|(named, to)| named == list && *to >= last) {
            self.named = None;
            list.expand(last, &mut self.moves)?;
            self.named = list.has_sets().then(|| list.try_clone()).transpose()?.zip(Some(last));
        }
        let moves = &self.moves[..self.moves.partition_point(|&take| u64::from(take) <= last)];
        let mut factor = 0;
        for &take in moves {
            factor = gcd(factor, take);
            if factor == 1 {
                return Ok((moves, 1, moves));
            }
        }
        self.reduced.clear();
        memory::extend(&mut self.reduced, moves.iter().map(|take| take / factor))?;
        Ok((moves, factor.into(), &self.reduced))
    }
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}
