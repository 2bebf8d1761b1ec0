//! The sparse space: the few heaps through which a split can reach a common value.
//!
//! Call a value common if it has an odd number of some mask's bits, and rare if not. Two common
//! values XOR to a rare one, so every split that reaches a common value has a rare part. That holds
//! for any mask. A good one leaves few heaps rare, and so few splits to try.
//!
//! In some games a heap's parity must count as one more bit. A key is a value with that bit below.

use std::ops::Range;

use crate::console::Error;
use crate::host::solver::memory;

/// The most heaps of one common value that are listed.
const SAMPLES: i64 = 4;

/// The default is 0, under which no value is common.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mask(usize);

impl Mask {
    /// Whether `value` is common, among the splits of this many counters.
    pub fn is_common(self, value: u16, total: usize) -> bool {
        (key(value, total) & self.0).count_ones() % 2 == 1
    }
}

fn key(value: u16, total: usize) -> usize {
    usize::from(value) << 1 | total & 1
}

/// The parts that are tried in every total: each rare heap, and a few of each common value. With
/// those, nearly every rare value is reached too.
#[derive(Debug, Default)]
pub struct Parts {
    pub mask: Mask,
    /// In order, with their values.
    heaps: Vec<(u32, u16)>,
    /// What a split takes, as far as its parity goes.
    take: usize,
}

impl Parts {
    /// For the mask that leaves the fewest heaps rare. `values` are below `width`, a power of two,
    /// and `takes` are those that split.
    pub fn choose(values: &[u16], width: usize, takes: &[usize]) -> Result<Self, Error> {
        let (take, len) = (takes.first().copied().unwrap_or(0), values.len() as i64);
        let mut counts: Vec<i64> = memory::zeros(2 * width)?;
        (take..).zip(values).for_each(|(total, &value)| counts[key(value, total)] += 1);
        let mut quotas = memory::collect(counts.chunks(2).map(|keys| keys[0] + keys[1]))?;

        let surplus = hadamard(counts);
        // Parity helps only if the takes that split are all odd or all even.
        let stride = if takes.iter().all(|other| other % 2 == take % 2) { 1 } else { 2 };
        let best =
            (0..surplus.len()).step_by(stride).min_by_key(|&mask| surplus[mask]).unwrap_or(0);
        let rare = (len + surplus[best]) / 2;
        // With a third of the heaps rare, it is quicker to search every split.
        let mask = if 3 * rare < len { Mask(best) } else { Mask::default() };

        // The samples are no more than the rare heaps, and go to the values that occur most.
        quotas.iter_mut().for_each(|quota| *quota = SAMPLES.min(*quota * rare / len));
        let mut parts = Self { mask, heaps: Vec::new(), take };
        for (heap, &value) in values.iter().enumerate() {
            let quota = &mut quotas[usize::from(value)];
            if *quota > 0 || parts.is_rare(heap, value) {
                *quota -= 1;
                memory::push(&mut parts.heaps, (heap as u32, value))?;
            }
        }
        Ok(parts)
    }

    /// Lists the next heap, if it is rare.
    pub fn add(&mut self, heap: usize, value: u16) -> Result<(), Error> {
        if self.is_rare(heap, value) {
            memory::push(&mut self.heaps, (heap as u32, value))?;
        }
        Ok(())
    }

    /// The listed heaps in this range, with their values.
    pub fn within(&self, heaps: Range<usize>) -> &[(u32, u16)] {
        let index = |end: usize| self.heaps.partition_point(|&(heap, _)| (heap as usize) < end);
        self.heaps.get(index(heaps.start)..index(heaps.end)).unwrap_or_default()
    }

    /// With no mask there is no common value to reach, and so no need of any heap.
    fn is_rare(&self, heap: usize, value: u16) -> bool {
        self.mask != Mask::default() && !self.mask.is_common(value, heap + self.take)
    }
}

/// The Walsh-Hadamard transform. From the count of each key it gives, for each mask, how many more
/// keys are rare than common.
fn hadamard(mut counts: Vec<i64>) -> Vec<i64> {
    for bit in (0..counts.len().ilog2()).map(|bit| 1 << bit) {
        for block in counts.chunks_exact_mut(2 * bit) {
            let (without, with) = block.split_at_mut(bit);
            without.iter_mut().zip(with).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
        }
    }
    counts
}
