//! The solver for subtraction games: for each request, the cheapest method that is exact.
//!
//! | The moves that can be played | The method |
//! |---|---|
//! | a baked game, one range, or one or two moves | its table or closed form |
//! | very many, in a few ranges | `sliding`: a count of the values in reach |
//! | small, with a short table | `short`: a value at a time |
//! | nearly as large as the heaps, as in an endless set | `sieve`: all the heaps, in memory |
//! | any other | `stream`: up to the heaps, or until a window recurs |
//!
//! The last two work on 64 heaps at a time, so a set of heaps is a sequence of bits.
//!
//! | Word | Means |
//! |---|---|
//! | plane | One bit of every heap's value. Three planes hold the values 0 to 7. |
//! | mark | A bit for a heap from which some move reaches the value at hand, so that it cannot have that value. |
//! | sift | To find the heaps of one value: go up those that have no lower value, keep each that is unmarked, and mark every heap that is a move above it. |
//! | window | As many values in a row as the largest move. They decide all that follow, so a window that recurs proves a period. |
//! | sieve | Every heap's value up to some bound, in memory. |
//! | stream | The values without end, a block at a time. It keeps only the newest block, and some windows as checkpoints to start again from. |

mod cursor;
mod listing;
mod marks;
mod parity;
mod planes;
mod questions;
mod recurrence;
mod short;
mod sieve;
mod sift;
mod sliding;
mod solution;
mod stream;

use listing::Listing;
pub use questions::Asked;
use short::Short;
use sieve::Sieve;
use sliding::Sliding;
use solution::{Solution, Values};
use stream::Stream;

use super::{Depth, MAX_HEAPS, Work};
use crate::console::Error;
use crate::game::subtraction::formula::Pair;
use crate::host::game_name::MoveList;
use crate::{BAKED_GAMES, Game, MoveRange, Moves};

/// The largest move of a stream, once the moves' common factor is taken out.
const MAX_MOVE: u32 = 1 << 27;

const ENDLESS: Error = Error::new(&"too-big a set with no largest move has no period to prove");
const NAMED_TOO_FAR: Error =
    Error::new(&"too-big an endless set is solved only for heaps below 2^28");
const TOO_FAR: Error =
    Error::new(&"too-big heaps past 2^28 need a period, and so no move past 2^27");

/// What a request needs of its game.
#[derive(Clone, Copy, Debug)]
struct Need {
    /// The largest heap, or `None` for the period.
    reach: Option<u64>,
    depth: Depth,
    /// How many heaps are looked up, and how many times over.
    heaps: usize,
    passes: u64,
}

/// The last game's work.
#[derive(Debug, Default)]
pub struct Kept {
    listing: Listing,
    short: Short,
    long: Long,
}

/// The last long job. Only one is kept, so that none takes memory from the next.
#[derive(Debug, Default)]
enum Long {
    #[default]
    Nothing,
    Sliding(Sliding),
    Sieve(Sieve),
    /// A stream for each depth, so that neither kind of question evicts the other's work.
    Streams(Vec<Stream>),
}

impl Kept {
    fn solve<'a>(
        &'a mut self,
        list: &'a MoveList,
        need: Need,
        work: &mut Work<'_>,
    ) -> Result<Solution<'a>, Error> {
        if need.reach.is_none() && list.is_endless() {
            return Err(ENDLESS);
        }
        // A move larger than every heap cannot be played, and so decides nothing below.
        let last = need.reach.unwrap_or(u64::MAX);
        if let Some(range) = list.as_range_up_to(last) {
            return Ok(Solution::whole(Moves::range(range), range as &dyn Game));
        }
        if let Some(ranges) = list.ranges().filter(|ranges| Sliding::suits(ranges, last)) {
            return Ok(Solution::whole(
                Moves::ranges(ranges),
                self.long.slide(ranges, last, work)?,
            ));
        }
        if list.has_sets() && last >= MAX_HEAPS {
            return Err(NAMED_TOO_FAR);
        }

        // An endless set is listed as far as its sieve goes, so that nearby heaps can share one.
        let (moves, factor, reduced) =
            self.listing.of(list, if list.has_sets() { rounded_up(last) - 1 } else { last })?;
        let baked = BAKED_GAMES.iter().find(|table| table.moves() == moves);
        // A table knows the period of its values, which may be longer than that of its outcomes.
        if let Some(&table) = baked.filter(|_| need.reach.is_some() || need.depth == Depth::Values)
        {
            return Ok(Solution::whole(Moves::list(table.moves()), table as &dyn Game));
        }
        let (last, largest) = (last / factor, reduced[reduced.len() - 1]);
        let can_stream = largest <= MAX_MOVE && !list.has_sets();
        let values = if let Some(pair) = Pair::of(reduced) {
            Values::held(pair)
        } else if self.short.solve(reduced, last) {
            Values::held(&self.short)
        } else if last < MAX_HEAPS && (!can_stream || last / 4 < largest.into()) {
            Values::held(self.long.sieve(reduced, last, need.depth, work)?)
        } else if can_stream {
            Values::Streamed(self.long.stream(reduced, last, need, work)?)
        } else {
            return Err(TOO_FAR);
        };
        Ok(Solution { moves: Moves::list(moves), factor, values })
    }
}

impl Long {
    fn slide(
        &mut self,
        ranges: &[MoveRange],
        last: u64,
        work: &mut Work<'_>,
    ) -> Result<&Sliding, Error> {
        Sliding::check_cost(ranges, last, work)?;
        if !matches!(self, Self::Sliding(kept) if kept.serves(ranges, last)) {
            *self = Self::Nothing;
            *self = Self::Sliding(Sliding::new(ranges, rounded_up(last), &mut work.prepaid())?);
        }
        let Self::Sliding(sliding) = self else { unreachable!("it was just made") };
        Ok(sliding)
    }

    fn sieve(
        &mut self,
        moves: &[u32],
        last: u64,
        depth: Depth,
        work: &mut Work<'_>,
    ) -> Result<&Sieve, Error> {
        let count = rounded_up(last);
        if !matches!(self, Self::Sieve(kept) if kept.serves(moves, last, count, depth, work)) {
            *self = Self::Nothing;
            *self = Self::Sieve(Sieve::new(moves, count, depth, work)?);
        }
        let Self::Sieve(sieve) = self else { unreachable!("it was just made") };
        Ok(sieve)
    }

    fn stream(
        &mut self,
        moves: &[u32],
        last: u64,
        need: Need,
        work: &mut Work<'_>,
    ) -> Result<&mut Stream, Error> {
        work.allowed = Stream::allowance(moves, need, work.allowed);
        if !matches!(self, Self::Streams(_)) {
            *self = Self::Streams(Vec::new());
        }
        let Self::Streams(streams) = self else { unreachable!("they were just made") };
        // A stream that cost more than this request may spend is dropped. Whether the part that the
        // request needs is affordable can be learned only by solving that part again.
        streams.retain(|stream| stream.moves == moves && stream.steps <= work.allowed);
        // Outcomes never take more work than values, so values that are at hand serve for them.
        let serves = |stream: &Stream| {
            stream.depth == need.depth
                || (stream.depth > need.depth && need.reach.is_some() && stream.has(last))
        };
        let mut stream = match streams.iter().position(serves) {
            Some(index) => streams.swap_remove(index),
            None => Stream::new(moves, need.depth)?,
        };
        stream.extend(last, work)?;
        streams.push(stream);
        Ok(streams.last_mut().expect("it was just added"))
    }
}

/// How many heaps to solve for those up to `last`. Up to a sixteenth more keeps a run of rising
/// questions from starting over each time.
fn rounded_up(last: u64) -> u64 {
    let grain = (1 << last.max(1 << 10).ilog2()) / 16;
    (last / grain + 1) * grain
}

#[cfg(test)]
mod tests;
