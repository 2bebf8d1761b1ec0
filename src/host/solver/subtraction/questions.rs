//! What a request can ask about a subtraction game.
//!
//! One heap needs only the outcomes. In misère play it loses if its value is 1, which is so exactly
//! if the least move leads to a 0: it plays as a heap smaller by that move does in normal play.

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
    /// What a request needs that goes over `heaps` this many times. One heap alone is solved only to
    /// `depth`.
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

    /// A heap plays as a heap of Nim of its value, so the quotient is Nim's, up to the largest value.
    fn misere_period(&mut self) -> Result<(Periodicity, u128), Error> {
        let cycle = self.period(Depth::Values)?;
        let (last, mut all) = (cycle.preperiod + (cycle.period - 1), 0);
        // A range's values rise to the end of their period.
        let first = if self.list.as_range_up_to(u64::MAX).is_some() { last } else { 0 };
        self.work.restart();
        self.work.spend(STEPS_PER_TRY.saturating_mul(last - first))?;
        self.work.restart();
        self.table(first..=last, &mut |values| {
            all = values.iter().fold(all, |all, value| all | value);
            Ok(())
        })?;
        // With values below 2^k, there is an element for each XOR, and two more for sums of 0s and 1s.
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
        // The heaps come in any order, so a move in an earlier heap may push the last move off the
        // list.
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
    /// Gives `each` every heap that may have a winning move, in any order.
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

/// One heap, and the value that a winning move brings it to.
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
