//! The plain solver for subtraction games, which is small enough for a microcontroller. It computes the
//! Grundy values of the heaps 0, 1, 2… one at a time, and now and then tries to prove that they repeat.
//!
//! `build.rs` compiles this file too, so it depends on nothing but `core`.

/// The moves of the default game.
pub const DEFAULT_MOVES: [u32; 4] = [1, 3, 7, 8];
/// The most moves that a game may have. A Grundy value never exceeds the number of moves, so every
/// value then fits a byte.
pub const MAX_MOVES: usize = 255;

/// How a game's Grundy values repeat: after the first `preperiod` values, the next `period` values
/// repeat for ever. Both numbers are as small as they can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub preperiod: usize,
    pub period: usize,
}

impl Cycle {
    /// How many values a table must hold to answer for every heap: all up to the end of the first
    /// period.
    pub const fn len(self) -> usize {
        self.preperiod + self.period
    }
}

/// The progress made on one game. The caller owns the values and grows them in steps:
///
/// ```text
/// while let Some(len) = solver.next_len(goal, capacity) {
///     solver.extend(moves, &mut values[..len], capacity);
/// }
/// ```
#[derive(Debug)]
pub struct PlainSolver {
    /// How many values are computed.
    known: usize,
    /// How many values were known when a period was last searched for.
    searched: usize,
    /// How the values repeat. `cycle.period` is 0 until that is proved.
    cycle: Cycle,
}

impl PlainSolver {
    pub const fn new() -> Self {
        let cycle = Cycle { preperiod: 0, period: 0 };
        Self { known: 0, searched: 0, cycle }
    }

    /// The cycle, once it is proved.
    pub const fn cycle(&self) -> Option<Cycle> {
        if self.cycle.period == 0 { None } else { Some(self.cycle) }
    }

    /// How many values are computed.
    pub const fn known(&self) -> usize {
        self.known
    }

    /// How long a slice of values to pass to [`Self::extend`] next, when `goal` values are wanted and
    /// there is room for `capacity`. It is `None` once the goal is reached, a period is proved, or the
    /// room is used up.
    pub const fn next_len(&self, goal: usize, capacity: usize) -> Option<usize> {
        let len = min(goal, self.next_search(capacity));
        if self.cycle().is_none() && len > self.known { Some(len) } else { None }
    }

    /// Fills in the entries of `values` past those that are known. Then it searches for a period, if
    /// enough values have been added since the last search. `moves` must be sorted.
    pub const fn extend(&mut self, moves: &[u32], values: &mut [u8], capacity: usize) {
        while let Some((earlier, [value, ..])) = values.split_at_mut_checked(self.known) {
            *value = mex(moves, earlier);
            self.known += 1;
        }
        if self.known == self.next_search(capacity) {
            self.searched = self.known;
            if let Some(cycle) = prove(moves, values, capacity > HASHED_ABOVE) {
                self.cycle = cycle;
            }
        }
    }

    /// How many values must be known before a period is next searched for. A search reads every value,
    /// so each waits for half as many values again as the last. All the searches together then take
    /// linear time.
    const fn next_search(&self, capacity: usize) -> usize {
        min(self.searched + self.searched / 2 + 32, capacity)
    }
}

const fn min(a: usize, b: usize) -> usize {
    if a < b { a } else { b }
}

/// The Grundy value of the next heap, given the values of all the `earlier` heaps. It is the least
/// number that is not the value of a heap one move away, known as the "minimum excluded" or mex.
const fn mex(moves: &[u32], earlier: &[u8]) -> u8 {
    // Each round looks at the 32 values from `base`. A bit of `reached` is set if a move reaches that
    // value.
    let mut base = 0;
    loop {
        let mut reached = 0_u32;
        let mut rest = moves;
        while let [take, larger @ ..] = rest {
            // A take that is larger than the heap wraps round to an index past the end.
            let left = earlier.len().wrapping_sub(*take as usize);
            if left >= earlier.len() {
                break;
            }
            let bit = (earlier[left] as u32).wrapping_sub(base);
            if bit < u32::BITS {
                reached |= 1 << bit;
            }
            rest = larger;
        }
        if reached != u32::MAX {
            return (base + reached.trailing_ones()) as u8;
        }
        base += u32::BITS;
    }
}

/// Finds how `values` repeat, and proves that they do so for ever. It succeeds once there are at least
/// preperiod + period + max(moves) of them.
///
/// Call max(moves) values in a row a window. Each value depends only on the window just before it. So
/// if the last window also stands `p` places earlier, the sequence repeats every `p` for ever, and the
/// nearest such place gives the least period. If `hashed` is set, a place is compared only if a rolling
/// hash of its window matches that of the last window.
///
/// This needs all the values in memory. The computer's solver for long games drops old values as it
/// goes, and so has a proof of its own, in `host/solver/subtraction/recurrence.rs`.
const fn prove(moves: &[u32], values: &[u8], hashed: bool) -> Option<Cycle> {
    let [.., window] = *moves else { return None };
    let Some(start) = values.len().checked_sub(window as usize) else { return None };
    let (mut before, mut last) = values.split_at(start);
    let (mut last_hash, mut weight) = (0, 1);
    while let [rest @ .., value] = last {
        (last_hash, weight) = (reduce(last_hash * RADIX + *value as u32), reduce(weight * RADIX));
        last = rest;
    }

    // Slide the window towards heap 0, a value at a time. `before` is all the values before it,
    // and `through` is those and the window itself.
    let (mut hash, mut through) = (last_hash, values);
    while let ([earlier @ .., entering], [kept @ .., leaving]) = (before, through) {
        (before, through) = (earlier, kept);
        hash = reduce(hash * RADIX + *entering as u32 + (PRIME - weight) * *leaving as u32);
        if !hashed || hash == last_hash {
            let preperiod = through.len() - common_suffix(through, values);
            if preperiod <= before.len() {
                return Some(Cycle { preperiod, period: values.len() - through.len() });
            }
        }
    }
    None
}

/// The rolling hash is used only if there is room for more values than this. With fewer, comparing
/// every place is quick enough, and the hash's code stays out of flash.
const HASHED_ABOVE: usize = 1024;
/// The hash is taken modulo this prime. Modulo 2^32, stretches of equal values whose lengths are powers
/// of two would cancel out. In a game with such stretches the hashes would match all the time, and save
/// no comparing.
const PRIME: u32 = (1 << 23) - 15;
const RADIX: u32 = 211;

/// `n % PRIME`, without dividing.
const fn reduce(n: u32) -> u32 {
    let folded = n - (n >> 23) * PRIME;
    if folded >= PRIME { folded - PRIME } else { folded }
}

/// How many values `a` and `b` share at their ends.
#[inline(never)] // Saves about 40 bytes of flash.
const fn common_suffix(mut a: &[u8], mut b: &[u8]) -> usize {
    let mut shared = 0;
    while let ([a_rest @ .., x], [b_rest @ .., y]) = (a, b)
        && *x == *y
    {
        (a, b) = (a_rest, b_rest);
        shared += 1;
    }
    shared
}
