//! The set of all lost positions, which may be infinite, as a decision diagram.
//!
//! A node stands for a set of positions. It belongs to one size of heap, and has a slice for each
//! count of heaps of that size: the set that the smaller heaps must then be in. The slices come to
//! repeat, and are stored with the least preperiod and period, so that equal sets are one node.

use std::collections::HashMap;

use crate::console::Error;
use crate::host::solver::{STEPS_PER_BYTE, Work, memory};

/// A set of positions, as the number of its node.
pub type Set = u32;
const NONE: Set = 0;
const ALL: Set = 1;

/// What a call costs if its result is at hand, and what keeping a result or a node adds.
const STEPS_PER_CALL: u64 = 200;
const STEPS_PER_RESULT: u64 = 48 * STEPS_PER_BYTE;
const STEPS_PER_NODE: u64 = 160 * STEPS_PER_BYTE;

#[derive(PartialEq, Eq, Hash)]
struct Node {
    heap: usize,
    /// After the last slice, they repeat from this one.
    start: usize,
    slices: Vec<Set>,
}

/// A call of one of the functions below, whose result is kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Call {
    Union(Set, Set),
    Beside(Set, u32),
    Reaching(Set, u32),
    Losses(Set, u32),
}

pub struct Diagram<'a, 'w> {
    /// The options of each heap.
    options: &'a [Vec<[usize; 2]>],
    pub work: &'a mut Work<'w>,
    nodes: Vec<Node>,
    numbers: HashMap<Node, Set>,
    results: HashMap<Call, Set>,
}

impl<'a, 'w> Diagram<'a, 'w> {
    pub fn new(options: &'a [Vec<[usize; 2]>], work: &'a mut Work<'w>) -> Self {
        let nodes = [NONE, ALL].map(|set| Node { heap: 0, start: 0, slices: vec![set] }).into();
        Self { options, work, nodes, numbers: HashMap::new(), results: HashMap::new() }
    }

    /// The lost positions. One that has no move is won.
    pub fn lost(&mut self) -> Result<Set, Error> {
        let mut ended = ALL;
        for heap in (1..self.options.len()).filter(|&heap| !self.options[heap].is_empty()) {
            ended = self.node(heap, 1, vec![ended, NONE])?;
        }
        self.losses(ended, self.options.len() - 1)
    }

    /// The positions that are in `set` once `heap` is added to them.
    pub fn beside(&mut self, set: Set, heap: usize) -> Result<Set, Error> {
        let Node { heap: top, start, ref slices } = self.nodes[set as usize];
        if heap == 0 || heap > top {
            return Ok(set);
        }
        let len = slices.len();
        self.kept(Call::Beside(set, heap as u32), |this| {
            let mut slices = memory::zeros(len)?;
            for (count, slice) in slices.iter_mut().enumerate() {
                *slice = match heap == top {
                    true => this.slice(set, top, count + 1).1,
                    false => this.beside(this.slice(set, top, count).1, heap)?,
                };
            }
            this.node(top, start, slices)
        })
    }

    pub fn has_empty_position(&self, mut set: Set) -> bool {
        while set > ALL {
            set = self.nodes[set as usize].slices[0];
        }
        set == ALL
    }

    /// The positions, of heaps up to `heap`, that are not in `won` and have no move to a loss.
    fn losses(&mut self, won: Set, heap: usize) -> Result<Set, Error> {
        if heap == 0 {
            return Ok(if won == ALL { NONE } else { ALL });
        }
        self.kept(Call::Losses(won, heap as u32), |this| {
            // With one more heap of this size, a position is also won if a move in that heap reaches
            // the last slice. So a slice follows from the one before and from the phase of `won`, and
            // once that pair recurs, the slices repeat for ever.
            let (mut slices, mut seen, mut won_here) = (Vec::new(), Vec::new(), NONE);
            loop {
                let (phase, won_outside) = this.slice(won, heap, slices.len());
                if let Some(start) = this.recurs(&mut seen, (phase, won_here as usize))? {
                    return this.node(heap, start, slices);
                }
                let won = this.union(won_outside, won_here)?;
                let lost = this.losses(won, heap - 1)?;
                won_here = this.reaching(lost, heap)?;
                memory::push(&mut slices, lost)?;
            }
        })
    }

    /// The positions P for which some move in `heap` turns P plus `heap` into a position in `set`.
    fn reaching(&mut self, set: Set, heap: usize) -> Result<Set, Error> {
        self.kept(Call::Reaching(set, heap as u32), |this| {
            this.options[heap].iter().try_fold(NONE, |all, &[smaller, larger]| {
                let with_one = this.beside(set, larger)?;
                let with_both = this.beside(with_one, smaller)?;
                this.union(all, with_both)
            })
        })
    }

    fn union(&mut self, a: Set, b: Set) -> Result<Set, Error> {
        let (a, b) = (a.min(b), a.max(b));
        if a == NONE || a == b {
            return Ok(b);
        } else if a == ALL {
            return Ok(ALL);
        }
        self.kept(Call::Union(a, b), |this| {
            let heap = this.nodes[a as usize].heap.max(this.nodes[b as usize].heap);
            let (mut slices, mut seen) = (Vec::new(), Vec::new());
            loop {
                let [(i, a), (j, b)] = [a, b].map(|set| this.slice(set, heap, slices.len()));
                if let Some(start) = this.recurs(&mut seen, (i, j))? {
                    return this.node(heap, start, slices);
                }
                memory::push(&mut slices, this.union(a, b)?)?;
            }
        })
    }

    /// Where `state` was seen before. If it is new, it is added.
    fn recurs(
        &mut self,
        seen: &mut Vec<(usize, usize)>,
        state: (usize, usize),
    ) -> Result<Option<usize>, Error> {
        self.work.spend(seen.len() as u64)?;
        let earlier = seen.iter().position(|&other| other == state);
        memory::push(seen, state).map(|()| earlier)
    }

    /// The slice of `set` beside `count` heaps of the size `heap`, after its index.
    fn slice(&self, set: Set, heap: usize, count: usize) -> (usize, Set) {
        let Node { heap: top, start, ref slices } = self.nodes[set as usize];
        if top != heap {
            return (0, set);
        }
        let index = count.min(start) + count.saturating_sub(start) % (slices.len() - start);
        (index, slices[index])
    }

    /// The set that has these slices, once they are cut to their least period and preperiod.
    fn node(&mut self, heap: usize, mut start: usize, mut slices: Vec<Set>) -> Result<Set, Error> {
        let (cycle, len) = (&slices[start..], slices.len() - start);
        let repeats =
            |&period: &usize| len % period == 0 && cycle[period..] == cycle[..len - period];
        slices.truncate(start + (1..len).find(repeats).unwrap_or(len));
        while start > 0 && slices.last() == Some(&slices[start - 1]) {
            slices.pop();
            start -= 1;
        }
        if let [only] = slices[..] {
            return Ok(only);
        }
        let node = Node { heap, start, slices };
        if let Some(&set) = self.numbers.get(&node) {
            return Ok(set);
        }
        self.work.spend(STEPS_PER_NODE + STEPS_PER_BYTE * 3 * size_of_val(&*node.slices) as u64)?;
        let set = Set::try_from(self.nodes.len()).or(Err(memory::NO_MEMORY))?;
        let slices = memory::collect(node.slices.iter().copied())?;
        memory::push(&mut self.nodes, Node { slices, ..node })?;
        memory::insert(&mut self.numbers, node, set).map(|()| set)
    }

    /// The result of `call`, which is computed only the first time.
    fn kept(
        &mut self,
        call: Call,
        compute: impl FnOnce(&mut Self) -> Result<Set, Error>,
    ) -> Result<Set, Error> {
        self.work.spend(STEPS_PER_CALL)?;
        if let Some(&set) = self.results.get(&call) {
            return Ok(set);
        }
        self.work.spend(STEPS_PER_RESULT)?;
        let set = compute(self)?;
        memory::insert(&mut self.results, call, set).map(|()| set)
    }
}
