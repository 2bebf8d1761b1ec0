//! The host's solver: for each request, the cheapest method that is exact.
//!
//! | The moves that can be played | The method |
//! |---|---|
//! | a baked game, one range, or one or two moves | its table or closed form |
//! | very many, in a few ranges | `sliding`: a count of the values in reach |
//! | small, with a short table | `short`: a value at a time |
//! | nearly as large as the heaps, as in a named set | `sieve`: all the heaps, in memory |
//! | any other | `stream`: up to the heaps, or until a window recurs |
//! | those of an octal game, or Grundy's | `splitting`: a value at a time, from few of its splits |
//!
//! Two rules hold throughout. The method, and whether it fits the limit of work, follow from the
//! request alone: what is kept from earlier ones only saves time. And whatever can fail is done
//! before a value is read, so that no failure can pass for one.

mod cursor;
mod listing;
mod marks;
mod outcome_period;
mod parity;
mod planes;
mod questions;
mod recurrence;
mod short;
mod sieve;
mod sift;
mod sliding;
mod solution;
mod splitting;
mod stream;
mod work;

use std::sync::LazyLock;

use listing::Listing;
pub use planes::Depth;
use short::Short;
use sieve::Sieve;
use sliding::Sliding;
use solution::{Solution, Values};
pub use splitting::Solved;
use stream::Stream;
pub use work::{Progress, STEPS_PER_EFFORT, Work};

use super::MoveList;
use crate::console::Error;
use crate::game::formula::Pair;
use crate::verbs::source::NO_MEMORY;
use crate::{BAKED_GAMES, DEFAULT_GAME, Game, Moves};

/// The heaps that may be held in memory, and the largest move of a stream, once the moves' common
/// factor is taken out.
pub const MAX_HEAPS: u64 = 1 << 28;
const MAX_MOVE: u32 = 1 << 27;

const ENDLESS: Error = Error::new(&"too-big a set with no largest move has no period to prove");
const NAMED_TOO_FAR: Error = Error::new(&"too-big a named set is solved only for heaps below 2^28");
const TOO_FAR: Error =
    Error::new(&"too-big heaps past 2^28 need a period, and so no move past 2^27");
pub const TOO_MANY_MOVES: Error =
    Error::new(&"too-big too many moves: over 2^24, with a named set or heaps past 2^28");

/// The game of a request that names none.
pub static DEFAULT_MOVES: LazyLock<MoveList> = LazyLock::new(|| DEFAULT_GAME.takes().into());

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

/// Answers the [`questions`], and keeps the last game's work.
#[derive(Debug, Default)]
pub struct Solver {
    listing: Listing,
    short: Short,
    kept: Kept,
    /// Whether those hold anything.
    is_used: bool,
}

/// The last long job. Only one game is kept, so that none takes memory from the next.
#[derive(Debug, Default)]
enum Kept {
    #[default]
    Nothing,
    Sliding(Sliding),
    Sieve(Sieve),
    /// One for each depth, so that neither kind of question evicts the other's work.
    Streams(Vec<Stream>),
    Splitting(Box<splitting::Sequence>),
}

impl Solver {
    /// Puts a `question`. If it runs out of memory beside what earlier ones left, that is dropped
    /// and the question starts again, so that it fares as it would alone.
    pub fn ask<T>(
        &mut self,
        work: &mut Work<'_>,
        mut question: impl FnMut(&mut Self, &mut Work<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let was_used = std::mem::replace(&mut self.is_used, true);
        let answer = question(self, work);
        if !matches!(answer, Err(NO_MEMORY)) {
            return answer;
        }
        *self = Self::default();
        work.restart();
        if was_used { self.ask(work, question) } else { answer }
    }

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
            return Ok(Solution::whole(range.takes(), range));
        }
        if let Some(ranges) = list.ranges().filter(|ranges| Sliding::suits(ranges, last)) {
            return Ok(Solution::whole(
                Moves::ranges(ranges),
                self.kept.slide(ranges, last, work)?,
            ));
        }
        if list.has_names() && last >= MAX_HEAPS {
            return Err(NAMED_TOO_FAR);
        }

        // A named set is listed as far as its sieve goes, so that nearby heaps can share one.
        let (moves, factor, reduced) =
            self.listing.of(list, if list.has_names() { rounded_up(last) - 1 } else { last })?;
        let baked = BAKED_GAMES.iter().find(|table| table.moves() == moves);
        // A table knows the period of its values, which may be longer than that of its outcomes.
        if let Some(&table) = baked.filter(|_| need.reach.is_some() || need.depth == Depth::Values)
        {
            return Ok(Solution::whole(table.takes(), table));
        }
        let (last, largest) = (last / factor, reduced[reduced.len() - 1]);
        let can_stream = largest <= MAX_MOVE && !list.has_names();
        let values = if let Some(pair) = Pair::of(reduced) {
            Values::held(pair)
        } else if self.short.solve(reduced, last)? {
            Values::held(&self.short)
        } else if last < MAX_HEAPS && (!can_stream || last / 4 < largest.into()) {
            Values::held(self.kept.sieve(reduced, last, need.depth, work)?)
        } else if can_stream {
            Values::Streamed(self.kept.stream(reduced, last, need, work)?)
        } else {
            return Err(TOO_FAR);
        };
        Ok(Solution { moves: Moves::list(moves), factor, values })
    }
}

impl Kept {
    fn slide(
        &mut self,
        ranges: &[crate::MoveRange],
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
        // One that cost more than is allowed now cannot tell whether a part of it would have.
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
