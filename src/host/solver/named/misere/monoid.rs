//! A misère quotient with its whole table of products, and how to find one.

use std::collections::HashMap;

use super::diagram::Diagram;
use crate::console::Error;
use crate::host::solver::{PAST_EFFORT, STEPS_PER_BYTE, Work, memory};

/// The element 0 is that of the empty position.
#[derive(Clone, Debug)]
pub struct Monoid {
    pub of_heap: Vec<u16>,
    /// A row for each element.
    pub products: Vec<u16>,
    /// For each element, 1 if it is lost.
    pub lost: Vec<u16>,
}

impl Monoid {
    /// The quotient of the heap 0 alone.
    pub fn trivial() -> Self {
        Self { of_heap: vec![0], products: vec![0], lost: vec![0] }
    }

    /// The quotient of the heaps that have these `options`.
    ///
    /// Two positions share an element if adding any third makes both lost or neither. So an element is
    /// the set of positions that make it lost, and adding heaps to the set of all losses reaches every
    /// one.
    pub fn of(options: &[Vec<[usize; 2]>], work: &mut Work<'_>) -> Result<Self, Error> {
        let (mut diagram, heaps) = (Diagram::new(options, work), options.len());
        let mut sets = vec![diagram.lost()?];
        let mut elements = HashMap::from([(sets[0], 0)]);
        // What each heap turns each element into, and how each element but 0 was first reached.
        let (mut next, mut origins) = (Vec::new(), Vec::new());
        while let Some(&set) = sets.get(next.len() / heaps) {
            let from = next.len() / heaps;
            for heap in 0..heaps {
                let set = diagram.beside(set, heap)?;
                if !elements.contains_key(&set) {
                    // This pays for the element's row and column, here and in the check.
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

    /// The products of `element` and each element.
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
