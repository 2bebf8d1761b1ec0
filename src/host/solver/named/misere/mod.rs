//! Misère play in a named game, by its quotient (Plambeck and Siegel, arXiv math/0609825).
//!
//! The quotient grows a heap at a time. A new heap nearly always fits one of the elements that are
//! there. If it fits none, `monoid` finds the quotient anew from `diagram`. Either way, no table is
//! kept until it has passed `check`.

mod check;
mod diagram;
mod monoid;

use check::Kinds;
pub use monoid::Monoid;

use super::runs::Runs;
use crate::console::Error;
use crate::game::rule::period;
use crate::game::subtraction::solver::Cycle;
use crate::host::solver::{PAST_EFFORT, Work, memory};

/// A diagram takes stack for each size of heap, so the quotient cannot grow past this heap.
const MAX_DIAGRAM: usize = 400;

/// The quotient of the heaps so far.
#[derive(Debug)]
pub struct Growing {
    pub monoid: Monoid,
    pub cycle: Option<Cycle>,
    kinds: Kinds,
    /// The steps that the quotient has cost, and the largest limit of work that failed to add the next
    /// heap.
    steps: u64,
    failed_with: u64,
    /// The count of heaps at which a period is next sought.
    next_proof: usize,
}

impl Growing {
    pub fn new() -> Self {
        let (monoid, kinds) = (Monoid::trivial(), Kinds::new());
        Self { monoid, cycle: None, kinds, steps: 0, failed_with: 0, next_proof: 0 }
    }

    pub fn covers(&self, heap: u64) -> bool {
        self.cycle.is_some() || heap < self.monoid.of_heap.len() as u64
    }

    /// Goes on until it covers the heap `last` or the work runs out, and tells which.
    ///
    /// The work of the heaps so far counts, and that of a failure does not. So the same work always
    /// reaches the same heap, whatever was asked before.
    pub fn reaches(
        &mut self,
        rule: &dyn Runs,
        last: u64,
        work: &mut Work<'_>,
    ) -> Result<bool, Error> {
        work.done = self.steps;
        while !self.covers(last) && work.allowed > self.failed_with {
            match self.add_heap(rule, work) {
                Ok(()) => self.steps = work.done,
                Err(PAST_EFFORT) => self.failed_with = work.allowed,
                Err(error) => return Err(error),
            }
        }
        Ok(self.covers(last))
    }

    fn add_heap(&mut self, rule: &dyn Runs, work: &mut Work<'_>) -> Result<(), Error> {
        let heap = self.monoid.of_heap.len();
        memory::reserve(&mut self.monoid.of_heap, 1)?;
        match self.monoid.fit(&rule.options(heap)?, &mut self.kinds, work)? {
            Some(element) => self.monoid.of_heap.push(element),
            None if heap > MAX_DIAGRAM => return Err(PAST_EFFORT),
            None => {
                let mut options = Vec::new();
                (0..=heap).try_for_each(|heap| memory::push(&mut options, rule.options(heap)?))?;
                let monoid = Monoid::of(&options, work)?;
                self.kinds = monoid.check(&options, work)?.expect("the diagram is exact");
                (self.monoid, self.next_proof) = (monoid, 0);
            }
        }
        // Guy and Smith's theorem holds for elements as it does for values.
        if let Some(most) = rule.most().filter(|_| heap + 1 >= self.next_proof) {
            match period::prove(&self.monoid.of_heap, most) {
                Ok(cycle) => self.cycle = Some(cycle),
                Err(more) => self.next_proof = more,
            }
        }
        Ok(())
    }
}
