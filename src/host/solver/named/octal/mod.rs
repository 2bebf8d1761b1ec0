//! The Grundy values of an octal game or of Grundy's game, computed heap by heap until they are proved
//! to repeat.
//!
//! A heap's value is the least that none of its moves reaches, and a split reaches the XOR of its two
//! parts' values. A heap of `n` has about `n / 2` splits for each take, so they are nearly all the
//! work. `splits` finds which values they reach, and `sparse` explains why few of them need trying.

mod sparse;
mod splits;

use std::mem::take;

use splits::{Splits, bit};

use super::takes::Takes;
use crate::console::Error;
use crate::game::rule::period;
use crate::game::subtraction::solver::Cycle;
use crate::host::solver::{MAX_HEAPS, Work, memory};

const NO_PERIOD: Error = Error::new(&"too-big no period within 2^28 values");
pub const TOO_HIGH: Error = Error::new(&"too-big a value passes 65535");

/// The steps of work that are charged for each heap, besides those for its moves.
pub const STEPS_PER_HEAP: usize = 100;

#[derive(Debug)]
pub struct Sequence {
    pub takes: Takes,
    pub values: Vec<u16>,
    pub cycle: Option<Cycle>,
    /// The steps of work that the values have cost.
    steps: u64,
    /// The count of values at which a period is next sought.
    next_proof: usize,
    splits: Splits,
}

impl Sequence {
    pub fn new(takes: Takes) -> Result<Self, Error> {
        let splits = Splits::new(takes.equal_parts)?;
        Ok(Self { takes, values: Vec::new(), cycle: None, steps: 0, next_proof: 1, splits })
    }

    /// Computes values until the heap `last` has one, or a period is proved. The steps that earlier
    /// requests spent on this sequence count against the limit too, so that the reply is the same as
    /// from a fresh start.
    pub fn extend(&mut self, last: u64, work: &mut Work<'_>) -> Result<(), Error> {
        work.done = self.steps;
        while self.cycle.is_none() && self.values.len() as u64 <= last {
            if self.values.len() as u64 == MAX_HEAPS {
                return Err(NO_PERIOD);
            }
            work.spend(self.steps - work.done)?;
            let value = self.next_value()?;
            memory::push(&mut self.values, value)?;
            self.splits.add(&self.values, &self.takes.leaving_two)?;
            self.steps +=
                (STEPS_PER_HEAP + usize::from(value) + take(&mut self.splits.steps)) as u64;

            if let Some(most) = self.takes.most.filter(|_| self.values.len() == self.next_proof) {
                match period::prove(&self.values, most) {
                    Ok(cycle) => self.cycle = Some(cycle),
                    Err(more) => self.next_proof = more,
                }
                self.steps += 2 * self.values.len() as u64;
            }
        }
        Ok(())
    }

    /// The least value that no move from the next heap reaches.
    fn next_value(&mut self) -> Result<u16, Error> {
        let Self { takes, values, splits, .. } = self;
        let heap = values.len();
        let totals = takes.leaving_two.iter().map_while(|&take| heap.checked_sub(take));
        if let Some(newest) = totals.clone().next() {
            splits.start(newest, values);
        }
        let (bits, mut from) = (totals.clone().fold(0, |bits, total| bits | bit(total)), 0);
        loop {
            let value = u16::try_from(splits.least_unreached(from, bits)).or(Err(TOO_HIGH))?;
            let leaves_it = |&take: &usize| take < heap && values[heap - take] == value;
            splits.steps += 2 * (takes.leaving_one.len() + takes.leaving_two.len());
            let is_reached = (value == 0 && takes.whole.contains(&heap))
                || takes.leaving_one.iter().any(leaves_it)
                || splits.seek(value, totals.clone(), values);
            if !is_reached {
                return Ok(value);
            }
            from = usize::from(value) + 1;
        }
    }
}
