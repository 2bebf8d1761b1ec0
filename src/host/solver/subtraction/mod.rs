//! The solver for subtraction games: for each request, the cheapest method that is exact.
//!
//! | The moves that can be played | The method |
//! |---|---|
//! | those of a baked game, one range, or one or two moves | Look the value up in the baked table, or use a formula. |
//! | very many, in a few ranges | `sliding` counts how many moves reach each value, and updates that from heap to heap. |
//! | small, and a few thousand values are enough | `short` computes one value at a time, as firmware does. |
//! | nearly as large as the heaps, as with the primes | `sieve` solves all the heaps at once, in memory. |
//! | any other | `stream` solves block after block, until it reaches the heap or proves a period. |
//!
//! The last two work on 64 heaps at a time. They store a set of heaps as a slice of `u64` words, in
//! which bit `i` of word `w` stands for the heap `64 * w + i`.
//!
//! They find all the heaps of Grundy value 0, then all those of value 1, and so on. With the moves 1
//! and 4, say, heap 0 has the value 0, so the heaps 1 and 4 cannot. The next heap that is not ruled
//! out is 2, so it has the value 0 too, and rules out 3 and 6. These words describe that:
//!
//! - **mark**: A bit that rules out a heap for the value being sought, since a move leads from it to a
//!   heap of that value.
//! - **sift**: To find the heaps of one value. The candidates are the heaps with no lower value. Go up
//!   them, keep each that is unmarked, and mark every heap that is one move above a kept one.
//! - **plane**: The set of heaps whose value has a certain bit set. Three planes hold the values 0 to
//!   7.
//! - **window**: As many values in a row as the largest move. They decide all that follow, so a window
//!   that occurs twice proves a period.
//! - **sieve**: Every heap's value up to some bound, in memory.
//! - **stream**: The values without end, solved a block of heaps at a time. It keeps only the newest
//!   block, and some windows as checkpoints to start again from.
//! - **step**: The unit in which work is counted: see `solver::work`.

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

/// The largest move that a stream can handle, after all the moves are divided by their common factor.
const MAX_MOVE: u32 = 1 << 27;

const ENDLESS: Error = Error::new(&"too-big a set with no largest move has no period to prove");
const NAMED_TOO_FAR: Error =
    Error::new(&"too-big an endless set is solved only for heaps below 2^28");
const TOO_FAR: Error =
    Error::new(&"too-big heaps past 2^28 need a period, and so no move past 2^27");

/// What a request needs of its game.
#[derive(Clone, Copy, Debug)]
struct Need {
    /// The largest heap that is asked about, or `None` if the request asks for the period.
    reach: Option<u64>,
    depth: Depth,
    /// `heaps` is how many heaps the request looks up, and `passes` is how many times it goes through
    /// them all.
    heaps: usize,
    passes: u64,
}

/// What was computed for the last subtraction game, in case the next request is about the same one.
#[derive(Debug, Default)]
pub struct Kept {
    listing: Listing,
    short: Short,
    long: Long,
}

/// The results of the last method that needed much memory. Only one method's are kept, so that they
/// never take memory that the next needs.
#[derive(Debug, Default)]
enum Long {
    #[default]
    Nothing,
    Sliding(Sliding),
    Sieve(Sieve),
    /// At most two streams, one of outcomes and one of whole values, so that a question of one kind
    /// does not throw away the work done for the other.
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
        // A move larger than `last` cannot be played from any heap in question, so it is ignored in
        // choosing a method.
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

        // A sieve solves a little past `last` (see `rounded_up`). The moves of an endless set are
        // listed just as far, so that the same sieve can answer a later request about a slightly larger
        // heap.
        let (moves, factor, reduced) =
            self.listing.of(list, if list.has_sets() { rounded_up(last) - 1 } else { last })?;
        let baked = BAKED_GAMES.iter().find(|table| table.moves() == moves);
        // A baked table cannot answer a request for the period of wins and losses. It knows only the
        // period of its values, which may be longer.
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
        // A stream of whole values can answer about outcomes too, if it has already reached the heap.
        // That changes no reply, since a stream of outcomes would have got there with no more work.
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

/// How many heaps to solve when those up to `last` are needed. It rounds up by as much as a sixteenth,
/// or 64 for small heaps, so that questions about slowly rising heaps do not each start from nothing.
fn rounded_up(last: u64) -> u64 {
    let grain = (1 << last.max(1 << 10).ilog2()) / 16;
    (last / grain + 1) * grain
}

#[cfg(test)]
mod tests;
