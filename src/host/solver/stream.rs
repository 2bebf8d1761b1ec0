//! A game's values without end, and the proof of their period, in memory that does not grow.

use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use super::cursor::{Checkpoint, Cursor};
use super::planes::{Depth, Plan};
use super::recurrence::Recurrence;
use super::work::{Work, unmetered};
use crate::Periodicity;
use crate::console::Error;

/// Checkpoints are thinned out to stay within this many words, and this many.
const CHECKPOINT_WORDS: usize = 1 << 20;
const CHECKPOINTS: usize = 4096;

#[derive(Debug)]
pub struct Stream {
    pub moves: Vec<u32>,
    plan: Plan,
    /// The farthest that it has gone, and the steps that took.
    head: Cursor,
    steps: u64,
    recurrence: Recurrence,
    /// One for every `spacing` blocks, from block 0.
    checkpoints: Vec<Checkpoint>,
    spacing: u64,
    pub cycle: Option<Periodicity>,
    /// Where the last question was answered, since the next is often close by.
    reader: Mutex<Option<Cursor>>,
    /// Places in the sequence with their values, in order, for a question about many heaps.
    fetched: Vec<(u64, u64)>,
}

impl Stream {
    pub fn new(moves: &[u32], depth: Depth) -> Result<Self, Error> {
        let plan = Plan::new(moves, depth);
        Ok(Self {
            moves: moves.to_vec(),
            head: Cursor::new(&plan)?,
            steps: 0,
            recurrence: Recurrence::new(&plan)?,
            checkpoints: vec![Checkpoint::default()],
            spacing: 1,
            cycle: None,
            reader: Mutex::new(None),
            fetched: Vec::new(),
            plan,
        })
    }

    pub fn has(&self, heap: u64) -> bool {
        self.cycle.is_some() || heap < self.head.end(&self.plan)
    }

    /// Goes on until it has `heap`. After an error it is to be discarded.
    ///
    /// The work that earlier requests did counts too, so that a reply does not depend on them.
    pub fn extend(&mut self, heap: u64, work: &mut Work<'_>) -> Result<(), Error> {
        work.done = self.steps;
        while !self.has(heap) {
            self.head.advance(&self.plan, work)?;
            self.save();
            for (earlier, later) in self.recurrence.follow(&self.plan, &self.head, work)? {
                self.cycle = self.prove(earlier, later, work)?;
                if self.cycle.is_some() {
                    break;
                }
            }
        }
        self.steps = work.done;
        Ok(())
    }

    /// Looks up many heaps in one pass, for [`Self::value`] to find.
    pub fn fetch(&mut self, heaps: impl Iterator<Item = u64>) {
        let mut places: Vec<u64> = heaps.map(|heap| self.place(heap)).collect();
        places.sort_unstable();
        places.dedup();
        self.fetched.clear();
        self.fetched =
            places.into_iter().filter_map(|place| Some((place, self.value(place)?))).collect();
    }

    pub fn value(&self, heap: u64) -> Option<u64> {
        let place = Some(self.place(heap)).filter(|_| self.has(heap))?;
        if let Ok(index) = self.fetched.binary_search_by_key(&place, |&(place, _)| place) {
            return Some(self.fetched[index].1);
        }
        let mut reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        let (cursor, at) = unmetered(|work| self.seek(&mut reader, place, 1, work)).ok()?;
        Some(cursor.values.value(at))
    }

    /// What `read` makes of the value of each of `heaps`.
    pub fn map<T>(&self, heaps: RangeInclusive<u64>, read: impl Fn(u64) -> T) -> Option<Vec<T>> {
        let (mut all, last) = (Vec::new(), Some(*heaps.end()).filter(|&last| self.has(last))?);
        let mut reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        while let Some(heap) =
            heaps.start().checked_add(all.len() as u64).filter(|&heap| heap <= last)
        {
            let place = self.place(heap);
            let (cursor, at) = unmetered(|work| self.seek(&mut reader, place, 1, work)).ok()?;
            let after = (cursor.end(&self.plan) - 1 - place).min(last - heap) as usize;
            all.extend(cursor.values.map(at..at + after + 1, &read));
        }
        Some(all)
    }

    fn place(&self, heap: u64) -> u64 {
        self.cycle.map_or(heap, |cycle| super::first_alike(cycle, heap))
    }

    fn save(&mut self) {
        if !self.head.blocks.is_multiple_of(self.spacing) {
            return;
        }
        let checkpoint = self.head.save(&self.plan);
        let most = (CHECKPOINT_WORDS / checkpoint.words().max(1)).clamp(4, CHECKPOINTS);
        self.checkpoints.push(checkpoint);
        if self.checkpoints.len() > most {
            self.spacing *= 2;
            self.checkpoints.retain(|checkpoint| checkpoint.blocks.is_multiple_of(self.spacing));
        }
    }

    /// A cursor that holds `count` heaps from `first`, up to a window of them, and their place in
    /// it: the head, or else `reader` once it has been moved there.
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
        if !reader.as_ref().is_some_and(is_handy) {
            *reader = None;
        }
        let cursor = match reader {
            Some(cursor) => cursor,
            None => {
                let mut cursor = Cursor::restore(plan, nearest, work)?;
                cursor.advance(plan, work)?;
                reader.insert(cursor)
            }
        };
        loop {
            match cursor.place(plan, first, count) {
                Some(at) => return Ok((cursor, at)),
                None => cursor.advance(plan, work)?,
            }
        }
    }

    /// The least preperiod and period, if the windows that end at these heaps are indeed the same.
    fn prove(
        &self,
        earlier: u64,
        later: u64,
        work: &mut Work<'_>,
    ) -> Result<Option<Periodicity>, Error> {
        let window = 64 * self.plan.window as u64;
        let (mut here, mut there) = (None, None);
        // The last heap in the window from `first` whose value differs from that `period` later.
        let mut last_difference = |first: u64, period: u64| -> Result<Option<u64>, Error> {
            let (ours, at) = self.seek(&mut here, first, window, work)?;
            let (theirs, their_at) = self.seek(&mut there, first + period, window, work)?;
            let planes = self.head.values.planes.len();
            work.spend((4 * planes * self.plan.window) as u64)?;
            Ok((0..window as usize).step_by(64).rev().find_map(|offset| {
                let differing = (0..planes).fold(0, |bits, plane| {
                    bits | ours.values.bits(plane, at + offset)
                        ^ theirs.values.bits(plane, their_at + offset)
                });
                Some(first + offset as u64 + u64::from(differing.checked_ilog2()?))
            }))
        };

        let (start, mut period) = (earlier - window, later - earlier);
        if last_difference(start, period)?.is_some() {
            return Ok(None);
        }
        // A recurrence is noticed only on a word's boundary, so up to 127 periods may have passed.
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
        Ok(Some(Periodicity { preperiod: low, period }))
    }
}

#[cfg(test)]
mod tests {
    use kit::brute;

    use super::*;
    use crate::host::solver::planes::Planes;
    use crate::host::solver::short::Short;
    use crate::{MoveSet, Workspace};

    /// The solver takes sets this small the short way, so they reach the others only here.
    #[test]
    fn every_solver_agrees_on_every_set_of_moves_up_to_14() {
        let mut plain: Workspace = Workspace::new();
        for bits in 1_u32..1 << 14 {
            let moves = Vec::from_iter((1..=14).filter(|take| bits >> (take - 1) & 1 == 1));
            let (values, window) =
                (brute::wide_values(&moves, 600), moves[moves.len() - 1] as usize);
            let outcomes = Vec::from_iter(values.iter().map(|&value| value.min(1)));
            for (depth, expected) in [(Depth::Outcomes, outcomes), (Depth::Values, values)] {
                let mut stream = Stream::new(&moves, depth).unwrap();
                unmetered(|work| stream.extend(u64::MAX, work)).unwrap();
                let found = stream.cycle.unwrap();
                assert_eq!(
                    Some((found.preperiod, found.period)),
                    brute::cycle(&expected, window),
                    "{moves:?}"
                );
                assert!(
                    depth == Depth::Outcomes
                        || plain.periodicity(&MoveSet::new(&moves).unwrap()) == Ok(found)
                );

                let mut short = Short::default();
                assert!(short.solve(&moves, u64::MAX));
                assert!(depth == Depth::Outcomes || short.cycle == Some(found));
                assert!(
                    depth == Depth::Outcomes
                        || (0..600).flat_map(|heap| short.value(heap)).eq(expected.clone())
                );

                let sieve = unmetered(|work| Planes::sieve(&moves, depth, 600, work)).unwrap();
                for (heap, &value) in expected.iter().enumerate() {
                    assert_eq!(
                        (stream.value(heap as u64), sieve.value(heap)),
                        (Some(value), value),
                        "{moves:?}"
                    );
                }
            }
        }
    }
}
