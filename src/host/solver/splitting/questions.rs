//! What a request can ask of a solved heap game.

use super::Takes;
use crate::Periodicity;
use crate::console::Error;
use crate::host::solver::questions::{LISTED, STEPS_PER_TRY};
use crate::host::solver::{Depth, Work, outcome_period};
use crate::rule::{HeapGame, HeapMove, Leave};

/// A game that covers all the heaps of a request.
pub struct Solved<'a> {
    pub game: HeapGame<'a>,
    pub(super) takes: &'a Takes,
}

impl Solved<'_> {
    pub fn value(&self, heap: u64) -> u64 {
        self.game.values.get(heap).into()
    }

    pub fn sum(&self, heaps: &[u64]) -> u64 {
        heaps.iter().fold(0, |xor, &heap| xor ^ self.value(heap))
    }

    pub fn period(&self, depth: Depth) -> Option<Periodicity> {
        let cycle = self.game.period()?;
        Some(match depth {
            Depth::Values => cycle,
            Depth::Outcomes => outcome_period::within(cycle, |heap| self.value(heap) == 0),
        })
    }

    /// [`HeapSum::winning_move`](crate::rule::HeapSum::winning_move), within the limit of work.
    pub fn winning_move(
        &self,
        heaps: &[u64],
        work: &mut Work<'_>,
    ) -> Result<Option<HeapMove>, Error> {
        for search in self.searches(heaps, work) {
            let (heap, target) = search?;
            if let Some(leave) = self.game.heap(heaps[heap])?.move_to(target) {
                return Ok(Some(HeapMove { heap, leave }));
            }
        }
        Ok(None)
    }

    /// How many moves win, and the first of them: by heap, then by take, then by smaller part.
    pub fn winning_moves(
        &self,
        heaps: &[u64],
        work: &mut Work<'_>,
    ) -> Result<(u128, Vec<HeapMove>), Error> {
        let (mut count, mut first) = (0, Vec::new());
        for search in self.searches(heaps, work) {
            let (heap, target) = search?;
            for take in 0..=heaps[heap].min(self.takes.most.unwrap_or(0) as u64) {
                let total = heaps[heap] - take;
                let (ways, parts) = self.ways(take as usize, total, target);
                let moves = parts.iter().map(|&part| Leave::two(part, total - part));
                count += u128::from(ways);
                first
                    .extend(moves.map(|leave| HeapMove { heap, leave }).take(LISTED - first.len()));
            }
        }
        Ok((count, first))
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
            // Whatever was asked before, this is the same: the values end early only at a proof.
            let parts = (size / 2).min(self.game.values.words.len() as u64);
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
