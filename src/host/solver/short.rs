//! Games that are over in a few thousand values. A value at a time is the quickest way to so few,
//! having nothing to set up.
//!
//! The plain solver does the same job, but it is shaped for a `const fn` and a small flash. It takes
//! three times as long, which misses the budget for a batch of small games.

use super::solution::Held;
use super::{Depth, outcome_period};
use crate::Periodicity;
use crate::console::Error;
use crate::host::memory;

const MAX_VALUES: usize = 4096;
/// Up to this move a period is likely to be short.
const SMALL_MOVE: u32 = 128;
const RADIX: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(Debug, Default)]
pub struct Short {
    moves: Vec<u32>,
    /// A window of zeros, where moves past heap 0 land, and then `1 << value` for each heap.
    bits: Vec<u32>,
    window: usize,
    cycle: Option<Periodicity>,
}

impl Short {
    /// Solves `moves`, which is sorted, up to the heap `last` or a period. Tells whether it could.
    pub fn solve(&mut self, moves: &[u32], last: u64) -> Result<bool, Error> {
        let largest = moves[moves.len() - 1];
        if moves.len() >= u32::BITS as usize || (last >= MAX_VALUES as u64 && largest > SMALL_MOVE)
        {
            return Ok(false);
        }
        let count = last.min(MAX_VALUES as u64 - 1) as usize + 1;
        if self.moves != moves || (self.cycle.is_none() && self.values().len() < count) {
            self.restart(moves, count)?;
        }
        Ok(self.cycle.is_some() || last < self.values().len() as u64)
    }

    fn restart(&mut self, moves: &[u32], count: usize) -> Result<(), Error> {
        let (bits, window) = (&mut self.bits, moves[moves.len() - 1] as usize);
        memory::reserve(bits, (window + count).saturating_sub(bits.len()))?;
        bits.clear();
        bits.resize(window, 0);
        moves.clone_into(&mut self.moves);
        self.window = window;
        // With a list of known length, the compiler unrolls the moves.
        self.cycle = match *moves {
            [a, b, c] => run(&[a, b, c], bits, count),
            [a, b, c, d] => run(&[a, b, c, d], bits, count),
            [a, b, c, d, e] => run(&[a, b, c, d, e], bits, count),
            [a, b, c, d, e, f] => run(&[a, b, c, d, e, f], bits, count),
            _ => run(moves, bits, count),
        };
        Ok(())
    }

    fn values(&self) -> &[u32] {
        &self.bits[self.window..]
    }
}

impl Held for &Short {
    fn value(&self, heap: u64) -> u64 {
        let place = match self.cycle {
            Some(Periodicity { preperiod, period }) if heap >= preperiod => {
                preperiod + (heap - preperiod) % period
            }
            _ => heap,
        };
        self.values()[place as usize].trailing_zeros().into()
    }

    fn period(&self, depth: Depth) -> Option<Periodicity> {
        let loses = |heap| self.values()[heap as usize] == 1 << 0;
        Some(match depth {
            Depth::Values => self.cycle?,
            Depth::Outcomes => outcome_period::within(self.cycle?, loses),
        })
    }
}

/// Adds `count` values to a window of zeros, unless a window recurs first. The one that it watches
/// for moves on at geometric intervals, and so soon lies in the period.
#[inline(always)]
fn run(moves: &[u32], bits: &mut Vec<u32>, count: usize) -> Option<Periodicity> {
    let (window, leaving) = (bits.len(), RADIX.wrapping_pow(bits.len() as u32));
    let (mut hash, mut watched, mut watched_hash) = (0_u64, 0, 0);
    for heap in 0..count {
        let last_window = &bits[heap..][..window];
        let reached = moves.iter().fold(0, |all, &take| all | last_window[window - take as usize]);
        let bit = !reached & (reached + 1);
        let change = u64::from(bit).wrapping_sub(leaving.wrapping_mul(last_window[0].into()));
        hash = hash.wrapping_mul(RADIX).wrapping_add(change);
        bits.push(bit);

        let next = heap + 1;
        if hash == watched_hash && bits[next..] == bits[watched..][..window] {
            let (values, period) = (&bits[window..], next - watched);
            let differs = |&heap: &usize| values[heap] != values[heap + period];
            let preperiod = (0..watched - window).rfind(differs).map_or(0, |heap| heap + 1);
            return Some(Periodicity { preperiod: preperiod as u64, period: period as u64 });
        }
        if next == 2 * watched + window {
            (watched, watched_hash) = (next, hash);
        }
    }
    None
}
