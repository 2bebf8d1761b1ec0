//! A game's moves one by one, with and without their common factor.

use crate::console::Error;
use crate::host::game_name::MoveList;
use crate::host::solver::memory;

#[derive(Debug, Default)]
pub struct Listing {
    moves: Vec<u32>,
    reduced: Vec<u32>,
    /// Which endless set `moves` holds, and up to which move, since listing one again is slow.
    named: Option<(MoveList, u64)>,
}

impl Listing {
    /// The moves up to `last`, their common factor, and what is left of them without it. The
    /// factor only stretches a game: `g(n) = g'(n / factor)`.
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
