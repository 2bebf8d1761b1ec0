//! A cursor, which moves along a game's endless sequence of Grundy values and solves a block of heaps
//! at a time.
//!
//! A value depends only on the max(moves) values before it, which are called a window. So a cursor
//! holds just its newest block and the window before that, its history. It can also start from any
//! place where a history was saved. Lengths are in words of 64 heaps, and the parent module explains
//! marks.

use super::planes::{Marks, Plan, Planes};
use crate::console::Error;
use crate::host::solver::Work;
use crate::host::solver::memory::{self, zeros};

/// The most memory that one cursor's marks may take, in words.
const MAX_MARKS: usize = 1 << 27;
/// About how many steps of work it takes to get one word of new memory from the system, and clear it.
const STEPS_PER_NEW_WORD: u64 = 24;
const TOO_WIDE: Error =
    Error::new(&"too-big so many values, with so large a move, need over 1 GiB");

impl Plan {
    /// How many words a cursor keeps from before its block. It is one more than a window, so that it
    /// holds a whole window even if that does not start at the edge of a word.
    pub fn history(&self) -> usize {
        self.window + 1
    }

    /// The words in a block.
    pub fn block(&self) -> usize {
        self.history().max(256)
    }
}

/// A bit set of marks for each Grundy value: the heaps that are ruled out for that value. Each set
/// covers a block, and as far past the block as the largest move reaches.
#[derive(Debug)]
struct EachValue {
    marks: Vec<Vec<u64>>,
    len: usize,
}

impl Marks for EachValue {
    fn of(&mut self, value: usize, work: &mut Work<'_>) -> Result<&mut [u64], Error> {
        while self.marks.len() <= value {
            if self.marks.len() * self.len > MAX_MARKS {
                return Err(TOO_WIDE);
            }
            work.spend(STEPS_PER_NEW_WORD * self.len as u64)?;
            memory::push(&mut self.marks, zeros(self.len)?)?;
        }
        Ok(&mut self.marks[value])
    }
}

impl EachValue {
    /// Drops the first `words` of each value's marks, and adds as many words of zeros at the end.
    fn shift(&mut self, words: usize) {
        self.marks.iter_mut().for_each(|marks| shift(marks, words));
    }
}

pub fn shift(sequence: &mut [u64], words: usize) {
    let kept = sequence.len() - words;
    sequence.copy_within(words.., 0);
    sequence[kept..].fill(0);
}

/// A place from which a cursor can start: how many blocks come before it, and the values just before
/// it.
#[derive(Debug)]
pub struct Checkpoint {
    pub blocks: u64,
    history: Planes,
}

impl Checkpoint {
    /// The checkpoint at the very start, before heap 0.
    pub const START: Self = Self { blocks: 0, history: Planes::new(0) };
}

#[derive(Debug)]
pub struct Cursor {
    /// How many blocks there are from heap 0 to the cursor's end. `values` holds the history and then
    /// the last of those blocks.
    pub blocks: u64,
    pub values: Planes,
    marks: EachValue,
    scratch: Vec<u64>,
}

impl Cursor {
    /// A cursor at the very start, which has solved no heap yet.
    pub fn new(plan: &Plan) -> Result<Self, Error> {
        let len = plan.history() + plan.block();
        let marks = EachValue { marks: Vec::new(), len: len + 1 };
        Ok(Self { blocks: 0, values: Planes::new(len), marks, scratch: zeros(2 * plan.block())? })
    }

    pub fn save(&self, plan: &Plan) -> Result<Checkpoint, Error> {
        Ok(Checkpoint { blocks: self.blocks, history: self.values.ending(plan.history())? })
    }

    /// A cursor that starts from `checkpoint`, and has solved the one block that follows it.
    pub fn after(plan: &Plan, checkpoint: &Checkpoint, work: &mut Work<'_>) -> Result<Self, Error> {
        let mut cursor = Self { blocks: checkpoint.blocks, ..Self::new(plan)? };
        if checkpoint.blocks > 0 {
            cursor.recall(plan, &checkpoint.history, work)?;
        }
        cursor.advance(plan, work).map(|()| cursor)
    }

    /// Makes `history` the cursor's latest values, and rebuilds the marks that those heaps put on later
    /// heaps.
    fn recall(&mut self, plan: &Plan, history: &Planes, work: &mut Work<'_>) -> Result<(), Error> {
        // The marks are rebuilt by sifting the heaps that are known to have each value.
        let heaps = &mut self.scratch[..plan.history()];
        for value in (0..plan.top.min(1 << history.planes.len())).filter(|&value| value != 1) {
            history.select(value, heaps);
            if heaps.iter().any(|&word| word != 0) {
                plan.sift(value, heaps, self.marks.of(value, work)?, work)?;
            }
            if value == 0 && plan.top > 1 {
                plan.pair_off(heaps, self.marks.of(1, work)?);
            }
        }
        self.marks.shift(plan.history());
        self.values = history.ending(plan.history() + plan.block())?;
        Ok(())
    }

    /// Solves the next block.
    pub fn advance(&mut self, plan: &Plan, work: &mut Work<'_>) -> Result<(), Error> {
        self.values.planes.iter_mut().for_each(|plane| shift(plane, plan.block()));
        self.values.solve(plan, plan.history(), &mut self.scratch, &mut self.marks, work)?;
        self.marks.shift(plan.block());
        self.blocks += 1;
        work.spend((self.marks.marks.len() * self.marks.len / 2) as u64)
    }

    /// The heap after the last that it holds.
    pub fn end(&self, plan: &Plan) -> u64 {
        self.blocks * 64 * plan.block() as u64
    }

    /// Where in `values` the `count` heaps from `first` start, if it holds them all.
    pub fn place(&self, plan: &Plan, first: u64, count: u64) -> Option<usize> {
        let held = 64 * (plan.history() + plan.block()) as u64;
        let back = self.end(plan).checked_sub(first).filter(|&back| back >= count)?;
        held.checked_sub(back).map(|place| place as usize)
    }
}
