//! What a request can ask about a named game.

use std::ops::RangeInclusive;

use super::{Kept, Solved, Takes};
use crate::console::Error;
use crate::host::solver::{
    Depth, Each, Questions, STEPS_PER_TRY, Work, memory, outcome_period, parts,
};
use crate::host::{GameName, WinningMoves};
use crate::verbs::request::NO_PERIOD;
use crate::{Game, Heap, Leave, Move, Outcome, Periodicity, Play, Unsolved};

const LISTED: usize = WinningMoves::LISTED;

/// A named game that is being asked about.
pub struct Asked<'a, 'w> {
    pub kept: &'a mut Kept,
    pub game: &'a GameName,
    pub work: &'a mut Work<'w>,
}

impl<'w> Asked<'_, 'w> {
    fn solve(&mut self, heaps: &[u64], play: Play) -> Result<(Solved<'_>, &mut Work<'w>), Error> {
        if play == Play::Misere {
            return Err(Unsolved::NoMisere.into());
        }
        let last = *heaps.iter().max().ok_or(Error::BAD_ARGS)?;
        Ok((self.kept.solve(self.game, last, self.work)?, self.work))
    }
}

impl Questions for Asked<'_, '_> {
    fn value(&mut self, heaps: &[u64]) -> Result<u64, Error> {
        Ok(self.solve(heaps, Play::Normal)?.0.sum(heaps))
    }

    fn outcome(&mut self, heaps: &[u64], play: Play) -> Result<Outcome, Error> {
        Ok(Outcome::win_if(self.solve(heaps, play)?.0.sum(heaps) != 0))
    }

    fn winning_move(&mut self, heaps: &[u64], play: Play) -> Result<Option<Move>, Error> {
        let (solved, work) = self.solve(heaps, play)?;
        for search in solved.searches(heaps, work) {
            let (index, target) = search?;
            let heap = Heap::new(&solved.game, heaps[index])?;
            if let Some(leave) = heap.move_to(target) {
                return Ok(Some(heap.leaving(index, leave)));
            }
        }
        Ok(None)
    }

    fn winning_moves(&mut self, heaps: &[u64], play: Play) -> Result<WinningMoves, Error> {
        let ((solved, work), mut count, mut first) = (self.solve(heaps, play)?, 0, Vec::new());
        for search in solved.searches(heaps, work) {
            let (heap, target) = search?;
            for take in 0..=heaps[heap].min(solved.takes.most.unwrap_or(0) as u64) {
                let total = heaps[heap] - take;
                let (ways, parts) = solved.ways(take as usize, total, target);
                let leaves = parts.iter().map(|&part| Some(Leave::two(part, total - part)));
                count += u128::from(ways);
                let room = LISTED - first.len();
                memory::extend(
                    &mut first,
                    leaves.map(|leave| Move { heap, take, leave }).take(room),
                )?;
            }
        }
        Ok(WinningMoves { count, first })
    }

    fn table(&mut self, heaps: RangeInclusive<u64>, each: Each<'_, u64>) -> Result<(), Error> {
        let (solved, _) = self.solve(&[*heaps.end()], Play::Normal)?;
        parts(heaps).try_for_each(|part| each(&Vec::from_iter(part.map(|heap| solved.value(heap)))))
    }

    fn outcomes(
        &mut self,
        heaps: RangeInclusive<u64>,
        play: Play,
        each: Each<'_, Outcome>,
    ) -> Result<(), Error> {
        let (solved, _) = self.solve(&[*heaps.end()], play)?;
        let outcome = |heap| Outcome::win_if(solved.value(heap) != 0);
        parts(heaps).try_for_each(|part| each(&Vec::from_iter(part.map(outcome))))
    }

    fn period(&mut self, depth: Depth) -> Result<Periodicity, Error> {
        let (solved, _) = self.solve(&[u64::MAX], Play::Normal)?;
        let cycle = solved.game.period().ok_or(NO_PERIOD)?;
        Ok(outcome_period::to_depth(cycle, depth, |heap| solved.value(heap)))
    }
}

impl Solved<'_> {
    fn value(&self, heap: u64) -> u64 {
        self.game.values.get(heap).into()
    }

    fn sum(&self, heaps: &[u64]) -> u64 {
        heaps.iter().fold(0, |xor, &heap| xor ^ self.value(heap))
    }

    /// If the sum is won, each heap's index and the value that a winning move would bring it to.
    fn searches(
        &self,
        heaps: &[u64],
        work: &mut Work<'_>,
    ) -> impl Iterator<Item = Result<(usize, u64), Error>> {
        let sum = self.sum(heaps);
        work.restart();
        heaps.iter().enumerate().take_while(move |_| sum != 0).map(move |(index, &size)| {
            // Earlier requests do not change this cost: the values stop short of a heap only where a
            // period is proved.
            let parts = (size / 2).min(self.computed);
            let tries =
                parts * self.takes.leaving_two.len() as u64 + self.takes.leaving_one.len() as u64;
            work.spend(STEPS_PER_TRY * tries).map(|()| (index, self.value(size) ^ sum))
        })
    }

    /// In how many ways a `take` that leaves `total` reaches `target`, and the first of their smaller
    /// parts. That is 0 for no split.
    fn ways(&self, take: usize, total: u64, target: u64) -> (u64, Vec<u64>) {
        let Takes { whole, leaving_one, leaving_two, equal_parts, .. } = self.takes;
        let least = u64::from(!if total == 0 { whole } else { leaving_one }.contains(&take));
        let most = match leaving_two.contains(&take) {
            true => total.saturating_sub(u64::from(!equal_parts)) / 2,
            false => 0,
        };
        // A part past the preperiod stands for all that are whole periods larger.
        let Periodicity { preperiod, period } =
            self.game.period().unwrap_or(Periodicity { preperiod: most, period: 1 });
        let (mut ways, mut parts) = (0, Vec::new());
        for part in least..=most.min(preperiod + period) {
            if self.value(part) ^ self.value(total - part) == target {
                ways += if part > preperiod { (most - part) / period + 1 } else { 1 };
                parts.extend((parts.len() < LISTED).then_some(part));
            }
        }
        let mut repeated = parts.partition_point(|&part| part <= preperiod);
        while (parts.len() as u64) < ways.min(LISTED as u64) {
            parts.push(parts[repeated] + period);
            repeated += 1;
        }
        (ways, parts)
    }
}
