//! Reading a solved game, however it was solved.

use std::ops::RangeInclusive;

use super::stream::Stream;
use super::{Depth, Work};
use crate::console::Error;
use crate::game::Tally;
use crate::game::subtraction::formula::Pair;
use crate::host::solver::{Each, memory};
use crate::{Game, Moves, Periodicity};

/// The most values that [`Solution::scan`] passes to its callback at once.
const PART: usize = 4096;

/// Grundy values that can be looked up at once and without failing, from memory or by a formula. Only
/// the heaps that the request asked to have solved may be looked up.
pub trait Held {
    fn value(&self, heap: u64) -> u64;

    /// Fills `values` with those of the heaps from `first`.
    fn read(&self, first: u64, values: &mut [u64]) {
        (first..=u64::MAX).zip(values).for_each(|(heap, value)| *value = self.value(heap));
    }

    fn period(&self, _: Depth) -> Option<Periodicity> {
        None
    }
}

/// A baked table or a range, which has a value for every heap.
impl Held for &dyn Game {
    fn value(&self, heap: u64) -> u64 {
        Game::value(*self, heap).expect("the game is solved for every heap")
    }

    fn period(&self, _: Depth) -> Option<Periodicity> {
        Game::period(*self)
    }
}

impl Held for Pair {
    fn value(&self, heap: u64) -> u64 {
        self.grundy(heap).into()
    }

    fn period(&self, _: Depth) -> Option<Periodicity> {
        Some(self.periodicity())
    }
}

pub enum Values<'a> {
    Held(Box<dyn Held + 'a>),
    /// A stream drops old values, so a lookup may have to compute them again, and that can fail.
    Streamed(&'a mut Stream),
}

impl<'a> Values<'a> {
    pub fn held(values: impl Held + 'a) -> Self {
        Self::Held(Box::new(values))
    }
}

/// A function that belongs to one heap. Given a take, it returns the Grundy value of what that take
/// leaves. A take of 0 gives the heap's own value.
pub type After<'a> = &'a dyn Fn(u64) -> u64;

pub struct Solution<'a> {
    pub moves: Moves<'a>,
    /// The common factor of the moves. `values` belongs to the game with every move divided by it, in
    /// which the heap `n / factor` has the value of this game's heap `n`.
    pub factor: u64,
    pub values: Values<'a>,
}

impl<'a> Solution<'a> {
    /// A solution whose `values` are those of `moves` as they stand, not divided by a common factor.
    pub fn whole(moves: Moves<'a>, values: impl Held + 'a) -> Self {
        Self { moves, factor: 1, values: Values::held(values) }
    }

    /// Calls `each` for every one of `heaps`, with its index and its [`After`], in whatever order is
    /// quickest.
    ///
    /// With a stream, the heaps are visited in the order of their places in it, so it is gone over only
    /// once. Each block comes with the values just before it, so it has all that a move from its heaps
    /// can reach.
    pub fn visit(
        &mut self,
        heaps: &[u64],
        work: &mut Work<'_>,
        mut each: impl FnMut(usize, After<'_>, &mut Work<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let factor = self.factor;
        let reduce = |heap: u64| if factor == 1 { heap } else { heap / factor };
        match &mut self.values {
            Values::Held(held) => heaps.iter().enumerate().try_for_each(|(index, &heap)| {
                each(index, &|take| held.value(reduce(heap - take)), work)
            }),
            Values::Streamed(stream) => {
                let places = heaps.iter().map(|&heap| stream.place(reduce(heap)));
                let mut order = memory::collect(places.zip(0..))?;
                order.sort_unstable();
                order.into_iter().try_for_each(|(place, index)| {
                    let (planes, at) = stream.block_of(place, &mut work.prepaid())?;
                    each(index, &|take| planes.value(at - reduce(take) as usize), work)
                })
            }
        }
    }

    pub fn tally(&mut self, heaps: &[u64], work: &mut Work<'_>) -> Result<Tally, Error> {
        let mut tally = Tally::EMPTY;
        self.visit(heaps, work, |_, after, _| {
            tally = tally.with(after(0));
            Ok(())
        })?;
        Ok(tally)
    }

    /// Gives `each` the values of `heaps`, in order and in parts.
    pub fn scan(
        &mut self,
        heaps: RangeInclusive<u64>,
        work: &mut Work<'_>,
        each: Each<'_, u64>,
    ) -> Result<(), Error> {
        let (mut buffer, last, factor) = ([0; PART], *heaps.end(), self.factor);
        for first in heaps.step_by(PART) {
            let part = &mut buffer[..=(last - first).min(PART as u64 - 1) as usize];
            let source = |index: usize| ((first + index as u64) / factor - first / factor) as usize;
            let last_source = source(part.len() - 1);
            let reduced = &mut part[..=last_source];
            match &mut self.values {
                Values::Held(held) => held.read(first / factor, reduced),
                Values::Streamed(stream) => {
                    stream.read(first / factor, reduced, &mut work.prepaid())?;
                }
            }
            if factor > 1 {
                (0..part.len()).rev().for_each(|index| part[index] = part[source(index)]);
            }
            each(part)?;
        }
        Ok(())
    }

    /// The least preperiod and period, if there is one that fits 64 bits.
    pub fn period(self, depth: Depth, work: &mut Work<'_>) -> Result<Option<Periodicity>, Error> {
        let reduced = match self.values {
            Values::Held(held) => held.period(depth),
            Values::Streamed(stream) => stream.least_period(work)?,
        };
        Ok(reduced.and_then(|Periodicity { preperiod, period }| {
            let (preperiod, period) =
                preperiod.checked_mul(self.factor).zip(period.checked_mul(self.factor))?;
            Some(Periodicity { preperiod, period })
        }))
    }
}
