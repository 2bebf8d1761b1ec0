//! Who wins a position of a named game, and with which moves, by whichever method has solved it.

use std::ops::Range;

use super::misere::Monoid;
use super::runs::{Run, Runs};
use super::search::Search;
use crate::console::Error;
use crate::host::WinningMoves;
use crate::host::solver::{STEPS_PER_TRY, Work, memory};
use crate::rule::values::HeapTable;
use crate::{Leave, Move, Periodicity};

const LISTED: usize = WinningMoves::LISTED;

pub enum Method<'a> {
    /// Normal play, by the XOR of the values.
    Values(HeapTable<'a>),
    /// Misère play, by the product of the heaps' elements.
    Quotient(HeapTable<'a>, &'a Monoid),
    Search(Box<Search<'a>>),
}

/// One position, and a method that covers its heaps.
pub struct Analysis<'a, 'w> {
    rule: &'a dyn Runs,
    heaps: &'a [u64],
    method: Method<'a>,
    work: &'a mut Work<'w>,
    /// For each heap, the value or element of the sum of the other heaps. The last is for the whole
    /// sum.
    rests: Vec<u16>,
    /// How many heaps the method computed, and so the most parts that are tried in one run.
    computed: usize,
}

impl<'a, 'w> Analysis<'a, 'w> {
    pub fn new(
        rule: &'a dyn Runs,
        heaps: &'a [u64],
        (mut method, computed): (Method<'a>, usize),
        work: &'a mut Work<'w>,
    ) -> Result<Self, Error> {
        if let Method::Search(search) = &mut method {
            heaps.iter().try_for_each(|&heap| search.add(heap as usize))?;
        }
        // The first loop sums the heaps before each heap, and the second adds the heaps after it.
        let (mut rests, mut after) = (memory::zeros(heaps.len() + 1)?, 0);
        for (index, &heap) in heaps.iter().enumerate() {
            rests[index + 1] = method.add(rests[index], method.of(heap));
        }
        for (rest, &heap) in rests.iter_mut().zip(heaps).rev() {
            (*rest, after) = (method.add(*rest, after), method.add(after, method.of(heap)));
        }
        Ok(Self { rule, heaps, method, work, rests, computed })
    }

    /// Whether the position is lost with one more heap, which may be 0.
    pub fn is_lost_with(&mut self, heap: u64) -> Result<bool, Error> {
        self.is_lost_after(self.heaps.len(), Leave::one(heap))
    }

    pub fn winning_move(&mut self) -> Result<Option<Move>, Error> {
        let mut runs = Vec::new();
        for index in self.hopeful_heaps()? {
            self.rule.runs(self.heaps[index], &mut runs)?;
            for same_take in runs.chunk_by(|a, b| a.total == b.total).rev() {
                for &run in same_take {
                    if let Some(&part) = self.winning_parts(index, run, 1)?.1.first() {
                        return Ok(Some(self.made(index, run, part)));
                    }
                }
            }
        }
        Ok(None)
    }

    pub fn winning_moves(&mut self) -> Result<WinningMoves, Error> {
        let (mut runs, mut count, mut first) = (Vec::new(), 0, Vec::new());
        for index in self.hopeful_heaps()? {
            self.rule.runs(self.heaps[index], &mut runs)?;
            for &run in &runs {
                let (ways, parts) = self.winning_parts(index, run, u64::MAX)?;
                let moves = parts.into_iter().map(|part| self.made(index, run, part));
                let room = LISTED - first.len();
                memory::extend(&mut first, moves.take(room))?;
                count += u128::from(ways);
            }
        }
        Ok(WinningMoves { count, first })
    }

    /// The indices of the heaps that may have a winning move: all, unless the position is lost.
    fn hopeful_heaps(&mut self) -> Result<Range<usize>, Error> {
        Ok(0..if self.is_lost_with(0)? { 0 } else { self.heaps.len() })
    }

    fn made(&self, heap: usize, run: Run, part: u64) -> Move {
        let leave = Leave::two(part, run.total - part);
        Move { heap, take: leave.taken_from(self.heaps[heap]), leave: Some(leave) }
    }

    /// How many moves of a run win, and the first of their smaller parts. It stops at `enough`.
    fn winning_parts(
        &mut self,
        index: usize,
        run: Run,
        enough: u64,
    ) -> Result<(u64, Vec<u64>), Error> {
        // Earlier requests do not change this cost: the method stops short of a heap only where a
        // period is proved.
        self.work.spend(STEPS_PER_TRY * (1 + (run.most - run.least).min(self.computed as u64)))?;
        // A part past the preperiod stands for all that are whole periods larger.
        let Periodicity { preperiod, period } =
            self.method.period().unwrap_or(Periodicity { preperiod: run.most, period: 1 });
        let (mut ways, mut parts) = (0, Vec::new());
        for part in run.least..=run.most.min(preperiod + period) {
            if self.is_lost_after(index, Leave::two(part, run.total - part))? {
                ways += if part > preperiod { (run.most - part) / period + 1 } else { 1 };
                parts.extend((parts.len() < LISTED).then_some(part));
            }
            if ways >= enough {
                return Ok((ways, parts));
            }
        }
        let mut repeated = parts.partition_point(|&part| part <= preperiod);
        while (parts.len() as u64) < ways.min(LISTED as u64) {
            parts.push(parts[repeated] + period);
            repeated += 1;
        }
        Ok((ways, parts))
    }

    /// Whether the position is lost with `leave` in place of a heap. An index past the last heap adds
    /// `leave`.
    fn is_lost_after(&mut self, index: usize, leave: Leave) -> Result<bool, Error> {
        let (method, parts) = (&mut self.method, [leave.left, leave.right]);
        let sum =
            parts.iter().fold(self.rests[index], |sum, &part| method.add(sum, method.of(part)));
        match method {
            Method::Values(_) => Ok(sum == 0),
            Method::Quotient(_, monoid) => Ok(monoid.is_lost(sum)),
            Method::Search(search) => {
                let heap = self.heaps.get(index).copied().unwrap_or(0);
                search.is_lost_after(heap as usize, parts.map(|part| part as usize), self.work)
            }
        }
    }
}

impl Method<'_> {
    /// A heap's value or element. A search has neither.
    fn of(&self, heap: u64) -> u16 {
        match self {
            Self::Values(numbers) | Self::Quotient(numbers, _) => numbers.get(heap),
            Self::Search(_) => 0,
        }
    }

    fn add(&self, a: u16, b: u16) -> u16 {
        if let Self::Quotient(_, monoid) = self { monoid.times(a, b) } else { a ^ b }
    }

    fn period(&self) -> Option<Periodicity> {
        match self {
            Self::Values(numbers) | Self::Quotient(numbers, _) => numbers.periodicity(),
            Self::Search(_) => None,
        }
    }
}
