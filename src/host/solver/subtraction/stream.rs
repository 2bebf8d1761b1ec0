//! A game's values without end, and the proof of their period, in memory that does not grow.
//!
//! A stream solves one block of heaps after another, and drops the old blocks. Now and then it saves a
//! checkpoint, from which a dropped block can be solved again. A checkpoint holds a window: as many
//! values in a row as the largest move, which decide all later values. Once the same window occurs
//! twice, the values repeat for ever, and the stream can answer for any heap.

use super::Need;
use super::cursor::{Checkpoint, Cursor};
use super::planes::{Plan, Planes};
use super::recurrence::Recurrence;
use crate::Periodicity;
use crate::console::Error;
use crate::host::solver::memory;
use crate::host::solver::{Depth, Work};

/// The limits on a stream's checkpoints: about how many 64-bit words they may take in all, and how many
/// there may be. Past a limit, every second checkpoint is dropped.
const CHECKPOINT_WORDS: usize = 1 << 20;
const CHECKPOINTS: usize = 4096;

#[derive(Debug)]
pub struct Stream {
    pub moves: Vec<u32>,
    pub depth: Depth,
    /// The steps of work that the stream has taken so far.
    pub steps: u64,
    trail: Trail,
    recurrence: Recurrence,
    /// Two heaps, the smaller first, that have equal windows just before them, once such a pair is
    /// found. From there on, the values repeat at the distance between the two.
    repeat: Option<(u64, u64)>,
    least: Option<Periodicity>,
    /// A cursor at the old block that was last looked up. It is kept since the next lookup is often
    /// close by.
    reader: Option<Cursor>,
}

/// How far a stream has come: `head` holds its newest block, and `checkpoints` lead back to the earlier
/// ones.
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

    /// How many of the `limit` steps may go to solving. The rest is set aside for looking up the
    /// request's heaps afterwards.
    ///
    /// A lookup in a dropped block solves again the stretch from the checkpoint before it. One stretch
    /// is set aside for each heap but the first. One pass over the heaps goes in rising order, though,
    /// so it never costs more than all the stretches together.
    pub fn allowance(moves: &[u32], need: Need, limit: u64) -> u64 {
        let stretches = most_checkpoints(moves, need.depth) as u64 / 2;
        let replayed = need.passes * stretches.min(need.heaps.saturating_sub(1) as u64);
        (u128::from(limit) * u128::from(stretches) / u128::from(stretches + replayed)) as u64
    }

    pub fn has(&self, heap: u64) -> bool {
        self.repeat.is_some() || heap < self.trail.end()
    }

    /// Solves more blocks until the stream reaches `heap` or proves a period. After an error the stream
    /// must be discarded.
    ///
    /// The steps that earlier requests spent on this stream count against this request's limit too. So
    /// a request is refused or not just as it would be with a new stream.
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

    /// Where to look `heap` up: the heap itself if the stream has solved it, and otherwise a solved
    /// heap that is a whole number of periods smaller. That one has the same value, and the same window
    /// before it.
    pub fn place(&self, heap: u64) -> u64 {
        let end = self.trail.end();
        match self.repeat {
            Some((earlier, later)) if heap >= end => {
                end - (later - earlier) + (heap - end) % (later - earlier)
            }
            _ => heap,
        }
    }

    /// Gives values that include the heap `place` and the window before it, and the index of that heap
    /// among them. `place` must come from [`Self::place`].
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

    /// The least preperiod and period, or `None` if no window has been seen twice yet.
    pub fn least_period(&mut self, work: &mut Work<'_>) -> Result<Option<Periodicity>, Error> {
        let (None, Some((earlier, later))) = (self.least, self.repeat) else {
            return Ok(self.least);
        };
        self.reader = None;
        let (window, readers) = (self.trail.plan.window_heaps(), &mut [None, None]);
        let mut last_difference =
            |first: u64, period: u64| self.trail.last_difference(first, period, readers, work);

        // A repeated window is noticed only where it ends at a multiple of 64 heaps, so the distance
        // found may be up to 127 times the least period. Divide out each factor that still leaves a
        // period.
        let (start, mut period) = (earlier - window, later - earlier);
        for factor in 2..128 {
            while period % factor == 0 && last_difference(start, period / factor)?.is_none() {
                period /= factor;
            }
        }
        // Find the preperiod by binary search. A window equals the one a period later exactly if it
        // starts at the preperiod or after it.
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

    /// Solves one more block, and saves a checkpoint if one is due. If that makes more than `most`
    /// checkpoints, it drops every second one.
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

    /// Gives a cursor that holds the `count` heaps from `first`, and the index of `first` in it.
    /// `count` may be at most one more than a window. The cursor is `head` if that holds them.
    /// Otherwise it is `reader`, which is first moved there by solving from a checkpoint or from where
    /// it stands.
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

    /// Compares the window that starts at the heap `first` with the one that starts `period` later.
    /// Gives the last heap of the first window at which they differ, or `None` if they are equal.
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
