//! Who wins a position of a named game, and with which moves, by whichever method has solved it.
//!
//! A heap's moves come in runs: a [`Run`] is the moves that leave the same total, and differ only in
//! the size of the smaller of the two parts.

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
    /// Misère play, by the game's quotient (see `misere`). The table gives each heap's element, and the
    /// monoid multiplies them and tells whether the product is lost.
    Quotient(HeapTable<'a>, &'a Monoid),
    Search(Box<Search<'a>>),
}

/// A position, given as its heaps, together with a method that has solved heaps that large.
pub struct Analysis<'a, 'w> {
    rule: &'a dyn Runs,
    heaps: &'a [u64],
    method: Method<'a>,
    work: &'a mut Work<'w>,
    /// For each heap, all the other heaps combined: the XOR of their Grundy values, or in misère play
    /// the product of their elements. One more entry at the end combines all the heaps.
    rests: Vec<u16>,
    /// How many heaps the method has computed a number for. No more splits than about this many are
    /// tried in one run, so it bounds the work that is charged for a run.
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

    /// Whether the player to move loses, once a heap of this size is added to the position. Pass 0 to
    /// ask about the position as it is.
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

    /// Counts the winning moves in one `run` of the heap at `index`, and lists the smaller parts of the
    /// first `LISTED` of them. It may stop as soon as the count reaches `enough`.
    fn winning_parts(
        &mut self,
        index: usize,
        run: Run,
        enough: u64,
    ) -> Result<(u64, Vec<u64>), Error> {
        // This charge does not depend on earlier requests, though `computed` may. `computed` is the
        // smaller of the two only if solving stopped at a proved period, and that always happens at the
        // same heap.
        self.work.spend(STEPS_PER_TRY * (1 + (run.most - run.least).min(self.computed as u64)))?;
        // Once the smaller part is past the preperiod, moving a whole period of counters to it from the
        // larger part does not change who wins. So one period of parts is tried, and each winner there
        // is counted with all its repeats.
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

    /// Whether the player to move loses, once the heap at `index` is replaced by `leave`. If `index` is
    /// one past the last heap, `leave` is added and nothing is replaced.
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
    /// The heap's Grundy value, or its element in the misère quotient. A search uses neither, and gives
    /// 0.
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
