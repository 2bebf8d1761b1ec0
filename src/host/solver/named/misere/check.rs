//! The proof that a quotient's tables name the right winner for every position made of the heaps that
//! they cover, however many heaps it has. The parent module explains quotients and their elements.
//!
//! The proof uses nothing from `diagram`, so a fault there cannot slip through. Call a position a loss
//! or a win if the tables say so. By induction on the length of the game, the tables are right if:
//!
//! - multiplication is commutative and associative, with the element 0 as its identity;
//! - the position with no heaps is a win, and a heap with no move has the element 0;
//! - no loss has a move to a loss;
//! - every win that has a move has one to a loss.
//!
//! A heap in a position is called stuck if no move in that heap leaves a loss.

use std::collections::BTreeSet;
use std::mem::replace;

use super::monoid::Monoid;
use crate::console::Error;
use crate::host::solver::{Work, memory};

/// The steps of work that are charged for one lookup in the multiplication table.
const STEPS_PER_PRODUCT: usize = 6;

/// All that the proof needs to know of a heap that has a move: its element, and when it is stuck. Many
/// heaps have the same kind, and each kind is checked only once.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Kind {
    element: u16,
    /// `is_stuck[e]` is true if no move in this heap leaves a loss, when the position's other heaps
    /// multiply to the element `e`.
    is_stuck: Vec<bool>,
}

pub type Kinds = BTreeSet<Kind>;

impl Monoid {
    /// Runs the whole proof. Gives the set of the heaps' kinds if the tables are right, and `None` if
    /// not. `options[heap]` has the two parts that each move leaves of that heap.
    pub fn check(
        &self,
        options: &[Vec<[usize; 2]>],
        work: &mut Work<'_>,
    ) -> Result<Option<Kinds>, Error> {
        let mut kinds = Kinds::new();
        for (options, &element) in options.iter().zip(&self.of_heap) {
            if !options.is_empty() {
                kinds.insert(Kind { element, is_stuck: self.stuck(options, work)? });
            } else if element != 0 {
                return Ok(None);
            }
        }
        let holds = !self.is_lost(0)
            && self.is_commutative_monoid(work)?
            && kinds.iter().all(|kind| self.losses_hold(kind))
            && self.wins_hold(kinds.iter(), work)?;
        Ok(holds.then_some(kinds))
    }

    /// Looks for an existing element to give the next heap, such that the proof still holds. `options`
    /// has the two parts that each of that heap's moves leaves. If there is such an element, the heap's
    /// kind is added to `kinds`. `None` means that the tables must be built anew.
    pub fn fit(
        &self,
        options: &[[usize; 2]],
        kinds: &mut Kinds,
        work: &mut Work<'_>,
    ) -> Result<Option<u16>, Error> {
        if options.is_empty() {
            return Ok(Some(0));
        }
        let is_stuck = self.stuck(options, work)?;
        if let Some(known) = kinds.iter().find(|kind| kind.is_stuck == is_stuck) {
            return Ok(Some(known.element));
        }
        spend(work, self.products.len())?;
        let mut kind = Kind { element: 0, is_stuck };
        for element in 0..self.order() {
            kind.element = element;
            if self.losses_hold(&kind) && self.wins_hold(kinds.iter().chain([&kind]), work)? {
                kinds.insert(kind);
                return Ok(Some(element));
            }
        }
        Ok(None)
    }

    /// Whether multiplication is commutative and associative, with 0 as its identity. Every element is
    /// a product of heaps' elements, so it is enough to test `(x * h) * y == x * (h * y)` where `h` is
    /// a single heap's element. That is known as Light's test.
    fn is_commutative_monoid(&self, work: &mut Work<'_>) -> Result<bool, Error> {
        let heaps = BTreeSet::from_iter(self.of_heap.iter().copied());
        spend(work, self.products.len() * heaps.len())?;
        Ok((0..self.order()).all(|x| {
            let commutes = |y| self.times(x, y) == self.times(y, x);
            let associates = |&heap: &u16| {
                let by_later = self.row(heap).iter().map(|&later| self.times(x, later));
                by_later.eq(self.row(self.times(x, heap)).iter().copied())
            };
            self.times(0, x) == x && (0..x).all(commutes) && heaps.iter().all(associates)
        }))
    }

    /// [`Kind::is_stuck`], for a heap with these `options`.
    fn stuck(&self, options: &[[usize; 2]], work: &mut Work<'_>) -> Result<Vec<bool>, Error> {
        let mut is_seen: Vec<bool> = memory::zeros(self.lost.len())?;
        let mut is_stuck = memory::collect(self.lost.iter().map(|_| true))?;
        spend(work, 4 * (options.len() + self.lost.len()))?;
        for &[a, b] in options {
            let left = self.times(self.of_heap[a], self.of_heap[b]);
            if !replace(&mut is_seen[usize::from(left)], true) {
                spend(work, self.lost.len())?;
                for (is_stuck, &sum) in is_stuck.iter_mut().zip(self.row(left)) {
                    *is_stuck &= !self.is_lost(sum);
                }
            }
        }
        Ok(is_stuck)
    }

    /// Whether no move in a heap of this kind leads from a lost position to a lost position.
    fn losses_hold(&self, Kind { element, is_stuck }: &Kind) -> bool {
        self.row(*element)
            .iter()
            .zip(is_stuck)
            .all(|(&sum, &is_stuck)| is_stuck || !self.is_lost(sum))
    }

    /// Whether every win that has a move has one to a loss. That fails if there is a win in which every
    /// heap is stuck, so this searches for one.
    ///
    /// Picture such a position as a list of heaps, and walk along it. Whether a heap is stuck depends
    /// only on its kind, the product of the heaps before it, and the product of those after it. There
    /// are only finitely many such pairs of products, so one search of them covers lists of every
    /// length.
    fn wins_hold<'k>(
        &self,
        kinds: impl Iterator<Item = &'k Kind>,
        work: &mut Work<'_>,
    ) -> Result<bool, Error> {
        let order = self.lost.len();
        // For each element, every way to write it as a product of two: the element of one kind of heap,
        // and any element `after`, which stands for the rest of the list.
        let mut factors: Vec<Vec<(&Kind, u16)>> = memory::zeros(order)?;
        for kind in kinds {
            spend(work, 8 * order)?;
            for (after, &product) in (0..).zip(self.row(kind.element)) {
                memory::push(&mut factors[usize::from(product)], (kind, after))?;
            }
        }
        let mut is_seen: Vec<bool> = memory::zeros(order * order)?;
        let wins = (0..self.order()).filter(|&element| !self.is_lost(element));
        let mut open = memory::collect(wins.map(|whole| (0, whole)))?;
        work.spend(is_seen.len() as u64 / 8)?;
        while let Some((before, from_here)) = open.pop() {
            spend(work, 1 + 2 * factors[usize::from(from_here)].len())?;
            for &(kind, after) in &factors[usize::from(from_here)] {
                if kind.is_stuck[usize::from(self.times(before, after))] {
                    if after == 0 {
                        return Ok(false);
                    }
                    let before = self.times(before, kind.element);
                    if !replace(
                        &mut is_seen[usize::from(before) * order + usize::from(after)],
                        true,
                    ) {
                        memory::push(&mut open, (before, after))?;
                    }
                }
            }
        }
        Ok(true)
    }
}

fn spend(work: &mut Work<'_>, products: usize) -> Result<(), Error> {
    work.spend((STEPS_PER_PRODUCT * products) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::rule::octal::Octal;
    use crate::host::solver::named::runs::Runs;
    use crate::host::solver::named::takes::Takes;

    #[test]
    fn a_table_with_any_one_entry_wrong_is_rejected() {
        for (code, heaps, order) in [("0.77", 45, 40), ("0.123", 15, 20), ("0.07", 25, 24)] {
            let takes = Takes::of(Octal::parse(code).unwrap());
            let options = Vec::from_iter((0..heaps).map(|heap| takes.options(heap).unwrap()));
            let watch = &mut |_| {};
            let work = &mut Work::new(u64::MAX, watch);
            let mut monoid = Monoid::of(&options, work).unwrap();
            assert_eq!(monoid.order(), order);
            assert!(monoid.check(&options, work).unwrap().is_some());

            type Table = fn(&mut Monoid) -> &mut Vec<u16>;
            let tables: [(Table, u16); 3] =
                [(|m| &mut m.of_heap, order), (|m| &mut m.products, order), (|m| &mut m.lost, 2)];
            for (table, entries) in tables {
                for index in 0..table(&mut monoid).len() {
                    let right = table(&mut monoid)[index];
                    for wrong in (0..entries).filter(|&wrong| wrong != right) {
                        table(&mut monoid)[index] = wrong;
                        assert!(monoid.check(&options, work).unwrap().is_none(), "{code} {index}");
                    }
                    table(&mut monoid)[index] = right;
                }
            }
        }
    }
}
