//! A game's values without end, and the proof of their period, in memory that does not grow.

use super::Need;
use super::cursor::{Checkpoint, Cursor};
use super::planes::{Plan, Planes};
use super::recurrence::Recurrence;
use crate::Periodicity;
use crate::console::Error;
use crate::host::solver::memory;
use crate::host::solver::{Depth, Work};

/// Checkpoints are thinned out to stay within this many words in all, and within a count.
const CHECKPOINT_WORDS: usize = 1 << 20;
const CHECKPOINTS: usize = 4096;

#[derive(Debug)]
pub struct Stream {
    pub moves: Vec<u32>,
    pub depth: Depth,
    /// What it has cost so far.
    pub steps: u64,
    trail: Trail,
    recurrence: Recurrence,
    /// Two heaps, the earlier first, that follow the same window of values.
    repeat: Option<(u64, u64)>,
    least: Option<Periodicity>,
    /// Where the last question was answered, since the next is often close by.
    reader: Option<Cursor>,
}

/// The farthest that a stream has gone, and places on the way to start again from.
#[derive(Debug)]
struct Trail {
    plan: Plan,
    head: Cursor,
    /// One for every `spacing` blocks, from block 0.
    checkpoints: Vec<Checkpoint>,
    spacing: u64,
}

impl Stream {
    pub fn new(moves: &[u32], depth: Depth) -> Result<Self, Error> {
        let plan = Plan::new(moves, depth)?;
        let (head, recurrence) = (Cursor::new(&plan)?, Recurrence::new(&plan)?);
        Ok(Self {
            moves: memory::collect(moves.iter().copied())?,
            depth,
            steps: 0,
            trail: Trail { plan, head, checkpoints: vec![Checkpoint::START], spacing: 1 },
            recurrence,
            repeat: None,
            least: None,
            reader: None,
        })
    }

    /// How much of `limit` solving may take, so that the rest pays for looking up the heaps after
    /// the first. Each lookup may replay the stream from a checkpoint, but one pass replays it once at
    /// most.
    pub fn allowance(moves: &[u32], need: Need, limit: u64) -> u64 {
        let stretches = most_checkpoints(moves, need.depth) as u64 / 2;
        let replayed = need.passes * stretches.min(need.heaps.saturating_sub(1) as u64);
        (u128::from(limit) * u128::from(stretches) / u128::from(stretches + replayed)) as u64
    }

    pub fn has(&self, heap: u64) -> bool {
        self.repeat.is_some() || heap < self.trail.end()
    }

    /// Goes on until it has `heap`. After an error it is to be discarded.
    ///
    /// The work that earlier requests did counts too, so that a reply does not depend on them.
    pub fn extend(&mut self, heap: u64, work: &mut Work<'_>) -> Result<(), Error> {
        work.done = self.steps;
        let most = most_checkpoints(&self.moves, self.depth);
        while !self.has(heap) {
            self.trail.advance(most, work)?;
            let Trail { plan, head, .. } = &self.trail;
            for (earlier, later) in self.recurrence.follow(plan, head, work)? {
                let (first, readers) = (earlier - plan.window_heaps(), &mut [None, None]);
                let check = &mut work.prepaid();
                if self.trail.last_difference(first, later - earlier, readers, check)?.is_none() {
                    self.repeat = Some((earlier, later));
                    break;
                }
            }
        }
        self.steps = work.done;
        Ok(())
    }

    /// A heap that it has gone over, with the same value as `heap` and the same window before it.
    pub fn place(&self, heap: u64) -> u64 {
        let end = self.trail.end();
        match self.repeat {
            Some((earlier, later)) if heap >= end => {
                end - (later - earlier) + (heap - end) % (later - earlier)
            }
            _ => heap,
        }
    }

    /// The block that holds a [`place`](Self::place) and the window before it, and its index there.
    pub fn block_of(&mut self, place: u64, work: &mut Work<'_>) -> Result<(&Planes, usize), Error> {
        let before = place.min(self.trail.plan.window_heaps());
        let (cursor, at) = self.trail.seek(&mut self.reader, place - before, before + 1, work)?;
        Ok((&cursor.values, at + before as usize))
    }

    /// Fills `values` with those of the heaps from `first`.
    pub fn read(
        &mut self,
        first: u64,
        values: &mut [u64],
        work: &mut Work<'_>,
    ) -> Result<(), Error> {
        let mut done = 0;
        while done < values.len() {
            let (planes, at) = self.block_of(self.place(first + done as u64), work)?;
            let end = values.len().min(done + planes.heaps() - at);
            planes.read(at, &mut values[done..end]);
            done = end;
        }
        Ok(())
    }

    /// The least preperiod and period, once a window has recurred.
    pub fn least_period(&mut self, work: &mut Work<'_>) -> Result<Option<Periodicity>, Error> {
        let (None, Some((earlier, later))) = (self.least, self.repeat) else {
            return Ok(self.least);
        };
        self.reader = None;
        let (window, readers) = (self.trail.plan.window_heaps(), &mut [None, None]);
        let mut last_difference =
            |first: u64, period: u64| self.trail.last_difference(first, period, readers, work);

        // A recurrence is noticed only on a word's boundary, so up to 127 periods may have passed.
        let (start, mut period) = (earlier - window, later - earlier);
        for factor in 2..128 {
            while period % factor == 0 && last_difference(start, period / factor)?.is_none() {
                period /= factor;
            }
        }
        // Every window from the preperiod on recurs, and none before it does.
        let (mut low, mut high) = (0, start);
        while low < high {
            let first = if high - low <= window { low } else { low.midpoint(high) };
            match last_difference(first, period)? {
                None => high = first,
                Some(heap) => low = heap + 1,
            }
        }
        self.least = Some(Periodicity { preperiod: low, period });
        Ok(self.least)
    }
}

fn most_checkpoints(moves: &[u32], depth: Depth) -> usize {
    let planes = if depth == Depth::Outcomes { 1 } else { moves.len().ilog2() as usize + 1 };
    let words = planes * (moves[moves.len() - 1] as usize / 64 + 5);
    (CHECKPOINT_WORDS / words).clamp(4, CHECKPOINTS)
}

impl Trail {
    fn end(&self) -> u64 {
        self.head.end(&self.plan)
    }

    /// Solves one more block, and keeps at `most` so many checkpoints.
    fn advance(&mut self, most: usize, work: &mut Work<'_>) -> Result<(), Error> {
        self.head.advance(&self.plan, work)?;
        if self.head.blocks.is_multiple_of(self.spacing) {
            memory::push(&mut self.checkpoints, self.head.save(&self.plan)?)?;
        }
        if self.checkpoints.len() > most {
            self.spacing *= 2;
            self.checkpoints.retain(|checkpoint| checkpoint.blocks.is_multiple_of(self.spacing));
        }
        Ok(())
    }

    /// A cursor that holds `count` heaps from `first`, up to a window and one more, and their place
    /// in it: the head, or else `reader` once it has been moved there.
    fn seek<'a>(
        &'a self,
        reader: &'a mut Option<Cursor>,
        first: u64,
        count: u64,
        work: &mut Work<'_>,
    ) -> Result<(&'a Cursor, usize), Error> {
        let plan = &self.plan;
        if let Some(at) = self.head.place(plan, first, count) {
            return Ok((&self.head, at));
        }
        let block = (first + count - 1) / (64 * plan.block() as u64);
        let nearest =
            &self.checkpoints[((block / self.spacing) as usize).min(self.checkpoints.len() - 1)];
        let is_handy = |cursor: &Cursor| {
            cursor.place(plan, first, count).is_some()
                || (nearest.blocks..=block).contains(&cursor.blocks)
        };
        // The reader is taken out, so that one that fails halfway through a block is never read.
        let mut cursor = match reader.take().filter(is_handy) {
            Some(cursor) => cursor,
            None => Cursor::after(plan, nearest, work)?,
        };
        loop {
            match cursor.place(plan, first, count) {
                Some(at) => return Ok((reader.insert(cursor), at)),
                None => cursor.advance(plan, work)?,
            }
        }
    }

    /// The last heap in the window from `first` whose value differs from that `period` later.
    fn last_difference(
        &self,
        first: u64,
        period: u64,
        [here, there]: &mut [Option<Cursor>; 2],
        work: &mut Work<'_>,
    ) -> Result<Option<u64>, Error> {
        let (window, planes) = (self.plan.window_heaps(), self.head.values.planes.len());
        let (ours, at) = self.seek(here, first, window, work)?;
        let (theirs, their_at) = self.seek(there, first + period, window, work)?;
        work.spend((4 * planes * self.plan.window) as u64)?;
        Ok((0..window as usize).step_by(64).rev().find_map(|offset| {
            let differing = (0..planes).fold(0, |bits, plane| {
                bits | ours.values.bits(plane, at + offset)
                    ^ theirs.values.bits(plane, their_at + offset)
            });
            Some(first + offset as u64 + u64::from(differing.checked_ilog2()?))
        }))
    }
}
