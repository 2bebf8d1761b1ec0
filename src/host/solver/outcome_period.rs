//! The period of wins and losses, from that of the values.

use crate::Periodicity;

/// It divides the values' period, and starts no later. `loses` is asked only about the heaps up to
/// the end of their first period.
pub fn within(values: Periodicity, loses: impl Fn(u64) -> bool) -> Periodicity {
    let Periodicity { preperiod: start, period: len } = values;
    let repeats = |period| (start + period..start + len).all(|n| loses(n) == loses(n - period));
    let period = (1..len).find(|&period| len % period == 0 && repeats(period)).unwrap_or(len);
    let differs = (0..start).rfind(|&heap| loses(heap) != loses(heap + period));
    Periodicity { preperiod: differs.map_or(0, |heap| heap + 1), period }
}
