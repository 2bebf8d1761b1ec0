//! The plain solver: Grundy values one at a time, and the proof of their period.
//!
//! `build.rs` compiles this file too, so it depends on nothing but `core`.

/// The moves of the default game.
pub const DEFAULT_MOVES: [u32; 4] = [1, 3, 7, 8];
/// A Grundy value never exceeds the number of moves, so this many keeps it in a byte.
pub const MAX_MOVES: usize = 255;

/// Where a Grundy sequence starts to repeat, and how often. Both are minimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    pub preperiod: usize,
    pub period: usize,
}

impl Cycle {
    /// How many values a table must hold.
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
    /// How many were computed at the last search for a period.
    searched: usize,
    /// Its period is 0 until one is proved.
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

    /// The length for the next [`Self::extend`], on the way to `goal` values. `None` once they
    /// are known, the period is proved, or `capacity` is used up.
    pub const fn next_len(&self, goal: usize, capacity: usize) -> Option<usize> {
        let len = min(goal, self.next_search(capacity));
        if self.cycle().is_none() && len > self.known { Some(len) } else { None }
    }

    /// Computes the rest of `values`, and searches for the period if that is due. `moves` is
    /// sorted.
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

    /// A search reads every value, so spacing them geometrically keeps the total linear.
    const fn next_search(&self, capacity: usize) -> usize {
        min(self.searched + self.searched / 2 + 32, capacity)
    }
}

const fn min(a: usize, b: usize) -> usize {
    if a < b { a } else { b }
}

/// The Grundy value of the heap that follows `earlier`: the least that no move reaches.
const fn mex(moves: &[u32], earlier: &[u8]) -> u8 {
    // Candidates are tried 32 at a time, as the bits of one word.
    let mut base = 0;
    loop {
        let mut reached = 0_u32;
        let mut rest = moves;
        while let [take, larger @ ..] = rest {
            // An illegal move wraps to an index past the end.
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

/// Proves the cycle of `values`, if they are at least preperiod + period + max(moves) long.
///
/// A value depends only on the max(moves) before it. So if the last window of that length also
/// stands `p` places earlier, the sequence repeats every `p` for ever, and the nearest such place
/// gives the least period. If `hashed`, a rolling hash picks the places worth comparing.
///
/// It needs all the values at hand. The host's stream keeps none, and so has a proof of its own.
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

/// Up to this many values, comparing every place is quick enough, and saves the hash's flash.
const HASHED_ABOVE: usize = 1024;
/// The hash is taken modulo a prime. Modulo 2^32, runs whose lengths are powers of two cancel
/// out, and every window of such a game would need comparing.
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
