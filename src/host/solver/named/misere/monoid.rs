//! A misère quotient with its whole table of products, and how to find one.
//!
//! The parent module explains quotients and their elements. A monoid is algebra's name for a set with
//! an associative multiplication and an identity.

use std::collections::HashMap;

use super::diagram::Diagram;
use crate::console::Error;
use crate::host::solver::{PAST_EFFORT, STEPS_PER_BYTE, Work, memory};

/// The three tables of a misère quotient. Elements are numbered from 0. The element 0 belongs to the
/// position with no heaps, so multiplying by it changes nothing.
#[derive(Clone, Debug)]
pub struct Monoid {
    /// The element of each single heap, by size.
    pub of_heap: Vec<u16>,
    /// The multiplication table, row by row: the product of `a` and `b` is at the index
    /// `a * order + b`, where `order` is the number of elements.
    pub products: Vec<u16>,
    /// For each element, 1 if the player to move loses its positions, and otherwise 0.
    pub lost: Vec<u16>,
}

impl Monoid {
    /// The quotient of the heap 0 alone.
    pub fn trivial() -> Self {
        Self { of_heap: vec![0], products: vec![0], lost: vec![0] }
    }

    /// Computes the quotient for the heaps below `options.len()`. `options[heap]` has the two parts
    /// that each move leaves of that heap.
    ///
    /// Two positions share an element if adding any third position makes both lost or neither. So an
    /// element can be identified with a set: the positions that give a lost position when they are
    /// added to it. For the element 0, that is the set of all lost positions. Starting there and adding
    /// one heap at a time, until no new set turns up, finds every element.
    pub fn of(options: &[Vec<[usize; 2]>], work: &mut Work<'_>) -> Result<Self, Error> {
        let (mut diagram, heaps) = (Diagram::new(options, work), options.len());
        let mut sets = vec![diagram.lost()?];
        let mut elements = HashMap::from([(sets[0], 0)]);
        // `next[element * heaps + heap]` is the element after that heap is added. `origins` has, for
        // each element from 1 on, the element and the heap by which it was first reached.
        let (mut next, mut origins) = (Vec::new(), Vec::new());
        while let Some(&set) = sets.get(next.len() / heaps) {
            let from = next.len() / heaps;
            for heap in 0..heaps {
                let set = diagram.beside(set, heap)?;
                if !elements.contains_key(&set) {
                    // Charge for the memory of the new element's row and column, in the multiplication
                    // table and in the tables that `check` will build.
                    diagram.work.spend(STEPS_PER_BYTE * 8 * sets.len() as u64)?;
                    let element = u16::try_from(sets.len() + 1).or(Err(PAST_EFFORT))? - 1;
                    memory::insert(&mut elements, set, element)?;
                    memory::push(&mut sets, set)?;
                    memory::push(&mut origins, (from, heap))?;
                }
                memory::push(&mut next, elements[&set])?;
            }
        }

        let mut products: Vec<u16> = memory::zeros(sets.len() * sets.len())?;
        for (element, row) in (0..).zip(products.chunks_mut(sets.len())) {
            row[0] = element;
            for (other, &(from, heap)) in (1..).zip(&origins) {
                row[other] = next[usize::from(row[from]) * heaps + heap];
            }
        }
        let lost = memory::collect(sets.iter().map(|&set| diagram.has_empty_position(set).into()))?;
        Ok(Self { of_heap: memory::collect(next[..heaps].iter().copied())?, products, lost })
    }

    pub fn order(&self) -> u16 {
        self.lost.len() as u16
    }

    /// One row of the multiplication table: `element` times 0, times 1, and so on.
    pub fn row(&self, element: u16) -> &[u16] {
        &self.products[usize::from(element) * self.lost.len()..][..self.lost.len()]
    }

    pub fn times(&self, a: u16, b: u16) -> u16 {
        self.row(a)[usize::from(b)]
    }

    pub fn is_lost(&self, element: u16) -> bool {
        self.lost[usize::from(element)] != 0
    }
}
