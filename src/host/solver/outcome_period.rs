//! How wins and losses repeat, worked out from how the Grundy values repeat.

use super::Depth;
use crate::Periodicity;

/// Given how the Grundy `values` repeat, gives the least preperiod and period at this `depth`.
///
/// For `Depth::Values` that is `values` itself. For `Depth::Outcomes` it matters only which values are
/// 0, so the period may be a divisor of that of the values, and may start sooner. `value` gives a
/// heap's Grundy value, and is asked only about the heaps up to the end of the first period.
pub fn to_depth(values: Periodicity, depth: Depth, value: impl Fn(u64) -> u64) -> Periodicity {
    if depth == Depth::Values {
        return values;
    }
    let loses = |heap| value(heap) == 0;
    let Periodicity { preperiod: start, period: len } = values;
    let repeats = |period| (start + period..start + len).all(|n| loses(n) == loses(n - period));
    let period = (1..len).find(|&period| len % period == 0 && repeats(period)).unwrap_or(len);
    let differs = (0..start).rfind(|&heap| loses(heap) != loses(heap + period));
    Periodicity { preperiod: differs.map_or(0, |heap| heap + 1), period }
}
