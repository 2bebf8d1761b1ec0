//! What a request can ask about a subtraction game.
//!
//! To tell who wins a single heap, it is enough to know which heaps have the Grundy value 0, and that
//! is cheaper to find than whole values. This holds in misère play too. There a single heap is lost if
//! its value is 1, and that is so exactly if the least move leads to a heap of value 0. So the heap `n`
//! in misère play has the same winner as the heap `n - least` in normal play.

use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use super::solution::After;
use super::{Kept, Need};
use crate::console::Error;
use crate::game::subtraction::Stored;
use crate::host::WinningMoves;
use crate::host::game_name::MoveList;
use crate::host::solver::{Depth, Each, Questions, STEPS_PER_TRY, Work, memory, parts};
use crate::verbs::request::NO_PERIOD;
use crate::{Move, Moves, Outcome, Periodicity, Play};

/// A subtraction game that is being asked about.
pub struct Asked<'a, 'w> {
    pub kept: &'a mut Kept,
    pub list: &'a MoveList,
    pub work: &'a mut Work<'w>,
}

impl Need {
    /// The need of a request that looks up each of `heaps`, `passes` times over. A single heap is
    /// solved only to `depth`. Several heaps always need their whole values, since those are combined
    /// by XOR.
    fn of(heaps: &[u64], depth: Depth, passes: u64) -> Result<Self, Error> {
        let reach = Some(*heaps.iter().max().ok_or(Error::BAD_ARGS)?);
        let depth = if heaps.len() == 1 { depth } else { Depth::Values };
        Ok(Self { reach, depth, heaps: heaps.len(), passes })
    }
}

impl Questions for Asked<'_, '_> {
    fn value(&mut self, heaps: &[u64]) -> Result<u64, Error> {
        Ok(self
            .kept
            .solve(self.list, Need::of(heaps, Depth::Values, 1)?, self.work)?
            .tally(heaps, self.work)?
            .value())
    }

    fn outcome(&mut self, heaps: &[u64], play: Play) -> Result<Outcome, Error> {
        match (heaps, play) {
            ([heap], Play::Misere) => match heap.checked_sub(self.list.least()) {
                Some(smaller) => self.outcome(&[smaller], Play::Normal),
                None => Ok(Outcome::Win),
            },
            _ => {
                let mut solution =
                    self.kept.solve(self.list, Need::of(heaps, Depth::Outcomes, 1)?, self.work)?;
                Ok(solution.tally(heaps, self.work)?.outcome(play))
            }
        }
    }

    fn table(&mut self, heaps: RangeInclusive<u64>, each: Each<'_, u64>) -> Result<(), Error> {
        self.kept
            .solve(self.list, Need::of(&[*heaps.end()], Depth::Values, 1)?, self.work)?
            .scan(heaps, self.work, each)
    }

    fn outcomes(
        &mut self,
        heaps: RangeInclusive<u64>,
        play: Play,
        each: Each<'_, Outcome>,
    ) -> Result<(), Error> {
        let (first, last) = (*heaps.start(), *heaps.end());
        let shift = if play == Play::Misere { self.list.least() } else { 0 };
        let mut solution =
            self.kept.solve(self.list, Need::of(&[last], Depth::Outcomes, 1)?, self.work)?;
        // The heaps that allow no move are won in misère play.
        if first < shift {
            let mut stuck = parts(first..=last.min(shift - 1));
            stuck.try_for_each(|part| each(&vec![Outcome::Win; part.count()]))?;
        }
        let Some(last) = last.checked_sub(shift).filter(|_| first <= last) else { return Ok(()) };
        solution.scan(first.saturating_sub(shift)..=last, self.work, &mut |values| {
            each(&Vec::from_iter(values.iter().map(|&value| Outcome::win_if(value != 0))))
        })
    }

    fn period(&mut self, depth: Depth) -> Result<Periodicity, Error> {
        let need = Need { reach: None, depth, heaps: 0, passes: 0 };
        self.kept.solve(self.list, need, self.work)?.period(depth, self.work)?.ok_or(NO_PERIOD)
    }

    /// The period and the number of elements of the game's misère quotient (see `rule::Quotient`).
    ///
    /// In a subtraction game, a heap of Grundy value `v` plays like a Nim heap of size `v`, in misère
    /// play too. So the period is that of the values, and the elements are those of Nim with heaps up
    /// to the largest value.
    fn misere_period(&mut self) -> Result<(Periodicity, u128), Error> {
        let cycle = self.period(Depth::Values)?;
        let (last, mut all) = (cycle.preperiod + (cycle.period - 1), 0);
        // If the moves are one range, the largest value is the last of the period, so only that one is
        // read.
        let first = if self.list.as_range_up_to(u64::MAX).is_some() { last } else { 0 };
        self.work.restart();
        self.work.spend(STEPS_PER_TRY.saturating_mul(last - first))?;
        self.work.restart();
        self.table(first..=last, &mut |values| {
            all = values.iter().fold(all, |all, value| all | value);
            Ok(())
        })?;
        // If the values need k bits, k being 2 or more, there are 2^k + 2 elements: one for each XOR of
        // a sum that has a value above 1, and two for the sums whose values are all 0 or 1. Otherwise
        // there are only those two.
        Ok((cycle, if all > 1 { (2 << all.ilog2()) + 2 } else { 2 }))
    }

    fn winning_move(&mut self, heaps: &[u64], play: Play) -> Result<Option<Move>, Error> {
        let mut best: Option<Move> = None;
        self.search(heaps, play, |search, work| {
            if best.is_none_or(|best| search.heap < best.heap)
                && let Some(takes) = search.winning_takes(work)?.next_back()
            {
                best = Some(Move { heap: search.heap, take: *takes.end(), leave: None });
            }
            Ok(())
        })?;
        Ok(best)
    }

    fn winning_moves(&mut self, heaps: &[u64], play: Play) -> Result<WinningMoves, Error> {
        // `first` keeps the earliest `LISTED` moves, by heap and then by take. The heaps are visited in
        // any order, so it is a max-heap, from which the latest move is dropped when an earlier one
        // turns up.
        let (mut count, mut first) = (0, BinaryHeap::new());
        self.search(heaps, play, |search, work| {
            for takes in search.winning_takes(work)? {
                count += u128::from(takes.end() - takes.start()) + 1;
                for take in takes.map(|count| (search.heap, count)) {
                    if first.len() == WinningMoves::LISTED {
                        if first.peek() < Some(&take) {
                            break;
                        }
                        first.pop();
                    }
                    first.push(take);
                }
            }
            Ok(())
        })?;
        let made = |(heap, take)| Move { heap, take, leave: None };
        let first = memory::collect(first.into_sorted_vec().into_iter().map(made))?;
        Ok(WinningMoves { count, first })
    }
}

impl Asked<'_, '_> {
    /// If the position is won, calls `each` for every heap, in any order, with the value that a winning
    /// move in that heap would have to leave. If the position is lost, it calls nothing.
    fn search(
        &mut self,
        heaps: &[u64],
        play: Play,
        mut each: impl FnMut(Target<'_>, &mut Work<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if let ([heap], Play::Misere) = (heaps, play) {
            return self.search(&[heap.saturating_sub(self.list.least())], Play::Normal, each);
        }
        let mut solution =
            self.kept.solve(self.list, Need::of(heaps, Depth::Outcomes, 2)?, self.work)?;
        let tally = solution.tally(heaps, self.work)?;
        if !tally.outcome(play).is_win() {
            return Ok(());
        }
        self.work.restart();
        let moves = solution.moves;
        solution.visit(heaps, self.work, |heap, after, work| {
            let target = tally.target(after(0), play);
            each(Target { heap, size: heaps[heap], target, moves, after }, work)
        })
    }
}

/// One heap of a position, and the Grundy value that a move must leave of it in order to win.
#[derive(Clone, Copy)]
struct Target<'a> {
    heap: usize,
    size: u64,
    target: u64,
    moves: Moves<'a>,
    after: After<'a>,
}

type WinningTakes<'a> = Box<dyn DoubleEndedIterator<Item = RangeInclusive<u64>> + 'a>;

impl<'a> Target<'a> {
    /// The takes that reach the target, as rising ranges.
    fn winning_takes(self, work: &mut Work<'_>) -> Result<WinningTakes<'a>, Error> {
        let Self { size, target, moves, after, .. } = self;
        let wins = move |take: u64| (after(take) == target).then_some(take..=take);
        if !matches!(moves.0, Stored::Range(_)) {
            work.spend(STEPS_PER_TRY * moves.count_up_to(size))?;
        }
        Ok(match moves.0 {
            Stored::Range(range) => Box::new(range.takes_to(size, target).into_iter()),
            Stored::List(_) => Box::new(moves.up_to(size).filter_map(wins)),
            Stored::Ranges(ranges) => {
                let takes = ranges.iter().flat_map(move |run| run.least()..=run.most().min(size));
                Box::new(takes.filter_map(wins))
            }
        })
    }
}
