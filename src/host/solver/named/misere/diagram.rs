//! Computing the set of all positions that are lost in misère play, for heaps up to some size. A
//! position may have any number of heaps, so the set may be infinite. It is stored as a decision
//! diagram: a graph that tells whether a position is in the set by asking how many heaps it has of each
//! size, largest first.
//!
//! Each node stands for a set of positions, and asks about one size of heap. It has a child, called a
//! slice, for each answer 0, 1, 2…. A position with `k` heaps of that size is in the set if its smaller
//! heaps form a position in slice `k`. The slices come to repeat, so a node stores them only to the end
//! of their first period. They are always cut as short as possible, so that equal sets are the same
//! node.

use std::collections::HashMap;

use crate::console::Error;
use crate::host::solver::{STEPS_PER_BYTE, Work, memory};

/// A set of positions, as the number of its node.
pub type Set = u32;
const NONE: Set = 0;
const ALL: Set = 1;

/// The steps of work that are charged for each [`Call`], even if its result is remembered; for
/// remembering a new result; and for storing a new node.
const STEPS_PER_CALL: u64 = 200;
const STEPS_PER_RESULT: u64 = 48 * STEPS_PER_BYTE;
const STEPS_PER_NODE: u64 = 160 * STEPS_PER_BYTE;

#[derive(PartialEq, Eq, Hash)]
struct Node {
    heap: usize,
    /// The index at which the slices start to repeat: after the last slice comes `slices[start]` again.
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
    /// For each size of heap, the two parts that each of its moves leaves. A part of 0 is no heap.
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

    /// The set of all lost positions. This is misère play, so a position with no move is won, and is
    /// not in it.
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

    /// The lost positions among those whose heaps are at most `heap`. `won` has the positions that are
    /// known to be won for another reason, such as a move in a larger heap. A position is lost if it is
    /// not in `won`, and has no move to a lost position.
    fn losses(&mut self, won: Set, heap: usize) -> Result<Set, Error> {
        if heap == 0 {
            return Ok(if won == ALL { NONE } else { ALL });
        }
        self.kept(Call::Losses(won, heap as u32), |this| {
            // Compute the slices for 0, 1, 2… heaps of this size. A position is won if `won` says so
            // (`won_outside`), or if a move in a heap of this size leads to a loss in the slice before
            // (`won_here`). So each slice depends only on `won_here` and on `phase`, the index of the
            // slice of `won`. Once that pair comes round again, the slices repeat for ever.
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

    /// Gives the index of `state` in `seen`, or `None` if it is new. Either way, it is then pushed onto
    /// `seen`.
    fn recurs(
        &mut self,
        seen: &mut Vec<(usize, usize)>,
        state: (usize, usize),
    ) -> Result<Option<usize>, Error> {
        self.work.spend(seen.len() as u64)?;
        let earlier = seen.iter().position(|&other| other == state);
        memory::push(seen, state).map(|()| earlier)
    }

    /// The slice of `set` for the positions that have `count` heaps of the size `heap`, as its index in
    /// the node and the slice itself. If the node does not ask about that size, the slice is `set`,
    /// with the index 0.
    fn slice(&self, set: Set, heap: usize, count: usize) -> (usize, Set) {
        let Node { heap: top, start, ref slices } = self.nodes[set as usize];
        if top != heap {
            return (0, set);
        }
        let index = count.min(start) + count.saturating_sub(start) % (slices.len() - start);
        (index, slices[index])
    }

    /// The node for the size `heap` with these `slices`, which repeat from the index `start`. The
    /// slices are first cut as short as possible, and if an equal node exists, that one is returned.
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
