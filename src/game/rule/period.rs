//! The proof of an octal game's period.

use crate::game::subtraction::solver::Cycle;

/// Any odd number with well-mixed bits.
const RADIX: u64 = 0x9E37_79B9_7F4A_7C15;

/// The least preperiod and period, if `values` prove them for a code with no take above `most`.
/// Otherwise, how many values are worth having for the next try.
///
/// Guy and Smith: if `g(n + p) = g(n)` for `q ≤ n < 2q + p + most`, and `q` is at least 1, it holds
/// for ever. Once the values suggest `q` and `p`, the length of that proof is known.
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
/// A rolling hash picks the places worth comparing. A board's solver has a search of its own, since
/// this one would add 300 bytes of flash, and a path to a panic.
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
