//! Proving that the Grundy values of an octal game repeat for ever, from finitely many of them.

use crate::game::subtraction::solver::Cycle;

/// The multiplier of the rolling hash in `repeat`. Any odd number with well-mixed bits would do.
const RADIX: u64 = 0x9E37_79B9_7F4A_7C15;

/// Tries to prove that `values`, those of the heaps from 0, repeat for ever. No move of the game may
/// take more than `most`. It gives the least preperiod and period, or else, as the error, how many
/// values to compute before trying again.
///
/// The proof is Guy and Smith's theorem. Write `g(n)` for the value of the heap `n`. If
/// `g(n + p) = g(n)` for `q ≤ n < 2q + p + most`, and `q` is at least 1, then it holds for every `n`
/// from `q` on. So once the values suggest a preperiod `q` and a period `p`, it takes `2(q + p) + most`
/// values to be sure.
pub const fn prove(values: &[u16], most: usize) -> Result<Cycle, usize> {
    let later = values.len() + values.len() / 2 + 16;
    let Some(cycle) = repeat(values, values.len() / 4) else { return Err(later) };
    let q = if cycle.preperiod == 0 { 1 } else { cycle.preperiod };
    match 2 * (q + cycle.period) + most {
        needed if needed <= values.len() => Ok(cycle),
        needed if needed < later => Err(needed),
        _ => Err(later),
    }
}

/// Looks for an earlier copy of the last `window` values. The distance to the nearest copy is the
/// period, and the preperiod is the heap from which the values agree at that distance.
///
/// A place is compared only if a rolling hash of its values matches. The subtraction solver has a
/// similar search and does not share this one, which would add 300 bytes to firmware, and code that can
/// panic.
const fn repeat(values: &[u16], window: usize) -> Option<Cycle> {
    let start = values.len() - window;
    let (mut wanted, mut weight, mut heap) = (0_u64, 1_u64, values.len());
    while heap > start {
        heap -= 1;
        wanted = wanted.wrapping_mul(RADIX).wrapping_add(values[heap] as u64);
        weight = weight.wrapping_mul(RADIX);
    }

    let mut hash = wanted;
    while heap > 0 {
        heap -= 1;
        let leaving = weight.wrapping_mul(values[heap + window] as u64);
        hash = hash.wrapping_mul(RADIX).wrapping_add((values[heap] as u64).wrapping_sub(leaving));
        if hash == wanted {
            let (period, mut preperiod) = (start - heap, heap + window);
            while preperiod > 0 && values[preperiod - 1] == values[preperiod - 1 + period] {
                preperiod -= 1;
            }
            if preperiod <= heap {
                return Some(Cycle { preperiod, period });
            }
        }
    }
    None
}
