//! Misère play in a named game, by its quotient (Plambeck and Siegel, arXiv math/0609825).
//!
//! Two positions are alike if they have the same winner whatever other heaps are added to both. A class
//! of alike positions is called an element, and the quotient is the set of all elements. Putting two
//! positions side by side multiplies their elements. So three tables decide any position: each heap's
//! element, the product of any two elements, and which elements are lost for the player to move.
//!
//! The quotient is computed for the heaps up to some size, and grows one size at a time. The next heap
//! can nearly always be given one of the elements that are already there. If it cannot, `monoid` builds
//! the tables anew from the set of all lost positions, which `diagram` computes. Either way, no table
//! is kept until `check` has proved it right.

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

/// The largest heap for which the tables may be built anew. `diagram` recurses once for each size of
/// heap, so a larger one could overflow the stack. Larger heaps can still be added while they need no
/// new element.
const MAX_DIAGRAM: usize = 400;

/// The quotient for the heaps from 0 to some size, with what is needed to add the next heap.
#[derive(Debug)]
pub struct Growing {
    pub monoid: Monoid,
    pub cycle: Option<Cycle>,
    kinds: Kinds,
    /// `steps` is the work that the heaps so far have taken. `failed_with` is the largest limit of work
    /// under which adding the next heap has failed, so that it is not tried again with no more.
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

    /// Adds heaps until the quotient covers the heap `last` or the work runs out. Returns true if it
    /// covers `last`.
    ///
    /// The steps that earlier requests spent on the heaps so far count against the limit, but those of
    /// a failed try do not. So the same limit always reaches the same heap, whatever was asked before.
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
        // The theorem by which `period::prove` shows that Grundy values repeat holds for the heaps'
        // elements too.
        if let Some(most) = rule.most().filter(|_| heap + 1 >= self.next_proof) {
            match period::prove(&self.monoid.of_heap, most) {
                Ok(cycle) => self.cycle = Some(cycle),
                Err(more) => self.next_proof = more,
            }
        }
        Ok(())
    }
}
