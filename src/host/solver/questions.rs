//! What a request can ask of the solver.
//!
//! One heap needs only the outcomes. In misère play it loses if its value is 1, which is so exactly
//! if the least move leads to a 0: it plays as a heap smaller by that move does in normal play.

use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

use super::solution::After;
use super::{Depth, Need, Solver, Work};
use crate::console::Error;
use crate::game::Kind;
use crate::host::{MoveList, WinningMoves};
use crate::{Moves, Outcome, Periodicity, Play, Take, TooBig};

/// The most moves that [`WinningMoves`] lists.
pub const LISTED: usize = 256;
/// About what it costs to try one move from one heap.
pub const STEPS_PER_TRY: u64 = 16;

impl Need {
    /// For going over `heaps` this many times. One heap alone is solved only to `depth`.
    fn of(heaps: &[u64], depth: Depth, passes: u64) -> Result<Self, Error> {
        let reach = Some(*heaps.iter().max().ok_or(Error::BAD_ARGS)?);
        let depth = if heaps.len() == 1 { depth } else { Depth::Values };
        Ok(Self { reach, depth, heaps: heaps.len(), passes })
    }
}

impl Solver {
    pub fn value(
        &mut self,
        list: &MoveList,
        heaps: &[u64],
        work: &mut Work<'_>,
    ) -> Result<u64, Error> {
        Ok(self.solve(list, Need::of(heaps, Depth::Values, 1)?, work)?.tally(heaps, work)?.value())
    }

    pub fn outcome(
        &mut self,
        list: &MoveList,
        heaps: &[u64],
        play: Play,
        work: &mut Work<'_>,
    ) -> Result<Outcome, Error> {
        match (heaps, play) {
            ([heap], Play::Misere) => match heap.checked_sub(list.least()) {
                Some(smaller) => self.outcome(list, &[smaller], Play::Normal, work),
                None => Ok(Outcome::Win),
            },
            _ => {
                let mut solution = self.solve(list, Need::of(heaps, Depth::Outcomes, 1)?, work)?;
                Ok(solution.tally(heaps, work)?.outcome(play))
            }
        }
    }

    /// Gives `each` the values of `heaps`, in order and in parts.
    pub fn table<E: From<Error>>(
        &mut self,
        list: &MoveList,
        heaps: RangeInclusive<u64>,
        work: &mut Work<'_>,
        each: impl FnMut(&[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.solve(list, Need::of(&[*heaps.end()], Depth::Values, 1)?, work)?
            .scan(heaps, work, each)
    }

    /// The same for the outcome of each heap alone.
    pub fn outcomes<E: From<Error>>(
        &mut self,
        list: &MoveList,
        heaps: RangeInclusive<u64>,
        play: Play,
        work: &mut Work<'_>,
        mut each: impl FnMut(&[Outcome]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (first, last) = (*heaps.start(), *heaps.end());
        let mut solution = self.solve(list, Need::of(&[last], Depth::Outcomes, 1)?, work)?;
        let shift = if play == Play::Misere { list.least() } else { 0 };
        // The heaps that allow no move are won in misère play.
        let mut stuck = heaps.take_while(|&heap| heap < shift).map(|_| Outcome::Win).peekable();
        while stuck.peek().is_some() {
            each(&Vec::from_iter(stuck.by_ref().take(1024)))?;
        }
        let Some(last) = last.checked_sub(shift).filter(|_| first <= last) else { return Ok(()) };
        solution.scan(first.saturating_sub(shift)..=last, work, |values| {
            each(&Vec::from_iter(values.iter().map(|&value| Outcome::win_if(value != 0))))
        })
    }

    pub fn period(
        &mut self,
        list: &MoveList,
        depth: Depth,
        work: &mut Work<'_>,
    ) -> Result<Periodicity, Error> {
        let need = Need { reach: None, depth, heaps: 0, passes: 0 };
        self.solve(list, need, work)?.period(depth, work)?.ok_or(TooBig.into())
    }

    /// The largest winning take, in the first heap that has one.
    pub fn winning_move(
        &mut self,
        list: &MoveList,
        heaps: &[u64],
        play: Play,
        work: &mut Work<'_>,
    ) -> Result<Option<Take>, Error> {
        let mut best: Option<Take> = None;
        self.search(list, heaps, play, work, |search, work| {
            if best.is_none_or(|best| search.heap < best.heap)
                && let Some(takes) = search.winning_takes(work)?.next_back()
            {
                best = Some(Take { heap: search.heap, count: *takes.end() });
            }
            Ok(())
        })?;
        Ok(best)
    }

    pub fn winning_moves(
        &mut self,
        list: &MoveList,
        heaps: &[u64],
        play: Play,
        work: &mut Work<'_>,
    ) -> Result<WinningMoves, Error> {
        // The heaps come in any order, so the last of the moves kept makes way for an earlier one.
        let (mut count, mut first) = (0, BinaryHeap::new());
        self.search(list, heaps, play, work, |search, work| {
            for takes in search.winning_takes(work)? {
                count += u128::from(takes.end() - takes.start()) + 1;
                for take in takes.map(|count| (search.heap, count)) {
                    if first.len() == LISTED {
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
        let first = first.into_sorted_vec().into_iter().map(|(heap, count)| Take { heap, count });
        Ok(WinningMoves { count, first: first.collect() })
    }

    /// Gives `each` every heap that may have a winning move, in any order.
    fn search(
        &mut self,
        list: &MoveList,
        heaps: &[u64],
        play: Play,
        work: &mut Work<'_>,
        mut each: impl FnMut(Search<'_>, &mut Work<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if let ([heap], Play::Misere) = (heaps, play) {
            return self.search(
                list,
                &[heap.saturating_sub(list.least())],
                Play::Normal,
                work,
                each,
            );
        }
        let mut solution = self.solve(list, Need::of(heaps, Depth::Outcomes, 2)?, work)?;
        let tally = solution.tally(heaps, work)?;
        if !tally.outcome(play).is_win() {
            return Ok(());
        }
        work.restart();
        let moves = solution.moves;
        solution.visit(heaps, work, |heap, after, work| {
            let target = tally.target(after(0), play);
            each(Search { heap, size: heaps[heap], target, moves, after }, work)
        })
    }
}

/// One heap, and the value that a winning move brings it to.
#[derive(Clone, Copy)]
struct Search<'a> {
    heap: usize,
    size: u64,
    target: u64,
    moves: Moves<'a>,
    after: After<'a>,
}

type Takes<'a> = Box<dyn DoubleEndedIterator<Item = RangeInclusive<u64>> + 'a>;

impl<'a> Search<'a> {
    /// In rising runs.
    fn winning_takes(self, work: &mut Work<'_>) -> Result<Takes<'a>, Error> {
        let Self { size, target, moves, after, .. } = self;
        let wins = move |take: u64| (after(take) == target).then_some(take..=take);
        if !matches!(moves.0, Kind::Range(_)) {
            work.spend(STEPS_PER_TRY * moves.count_up_to(size))?;
        }
        Ok(match moves.0 {
            Kind::Range(range) => Box::new(range.takes_to(size, target).into_iter()),
            Kind::List(_) => Box::new(moves.up_to(size).filter_map(wins)),
            Kind::Ranges(ranges) => {
                let takes = ranges.iter().flat_map(move |run| run.least()..=run.most().min(size));
                Box::new(takes.filter_map(wins))
            }
        })
    }
}
