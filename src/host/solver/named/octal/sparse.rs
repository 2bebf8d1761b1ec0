//! Choosing the few splits that are worth trying. The literature calls this the sparse space method.
//!
//! A split reaches the XOR of the Grundy values of its two parts. To show that no split of a heap
//! reaches some value, one would have to try them all, but for the following trick.
//!
//! Pick a bit mask. Call a value common if `value & mask` has an odd number of bits set, and rare if
//! not, and call a heap what its value is. Two common values XOR to a rare one, so every split that
//! reaches a common value has a rare part. That holds for any mask. A good mask leaves few heaps rare,
//! and only the splits with one of those as a part need trying.
//!
//! In some games a good mask exists only if a heap's being odd or even counts as one more bit. So a
//! mask is applied to a key, which is the value shifted left with that bit in the lowest place.

use std::ops::Range;

use crate::console::Error;
use crate::host::solver::memory;

/// The most heaps of any one common value that [`Parts`] lists, besides the rare heaps.
const SAMPLES: i64 = 4;

/// The bit mask that divides values into common and rare. The default is 0, under which no value is
/// common.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mask(usize);

impl Mask {
    /// Whether `value` counts as common when it is reached by splitting `total` counters in two. Only
    /// whether `total` is odd or even matters.
    pub fn is_common(self, value: u16, total: usize) -> bool {
        (key(value, total) & self.0).count_ones() % 2 == 1
    }
}

fn key(value: u16, total: usize) -> usize {
    usize::from(value) << 1 | total & 1
}

/// The heaps that are always tried as one part of a split: every rare heap, and a few samples of each
/// common value. The rare heaps find every common value that can be reached. With the samples, nearly
/// every rare value that can be reached is found too.
#[derive(Debug, Default)]
pub struct Parts {
    pub mask: Mask,
    /// The size and the Grundy value of each listed heap, in rising order of size.
    heaps: Vec<(u32, u16)>,
    /// The least take that may split a heap. It is added to a heap's size to get the odd-or-even bit of
    /// that heap's key.
    take: usize,
}

impl Parts {
    /// Finds the mask that leaves the fewest heaps rare, and lists the parts for it. `values` are those
    /// of the heaps so far, and are all below `width`, a power of two. `takes` are the amounts that a
    /// splitting move may take.
    pub fn choose(values: &[u16], width: usize, takes: &[usize]) -> Result<Self, Error> {
        let (take, len) = (takes.first().copied().unwrap_or(0), values.len() as i64);
        let mut counts: Vec<i64> = memory::zeros(2 * width)?;
        (take..).zip(values).for_each(|(total, &value)| counts[key(value, total)] += 1);
        let mut quotas = memory::collect(counts.chunks(2).map(|keys| keys[0] + keys[1]))?;

        let surplus = hadamard(counts);
        // The odd-or-even bit can be used only if the takes that split are all odd or all even.
        // Otherwise only the masks without that bit, the even ones, are looked at.
        let stride = if takes.iter().all(|other| other % 2 == take % 2) { 1 } else { 2 };
        let best =
            (0..surplus.len()).step_by(stride).min_by_key(|&mask| surplus[mask]).unwrap_or(0);
        let rare = (len + surplus[best]) / 2;
        // If a third of the heaps or more would be rare, it is quicker to use no mask and search every
        // split.
        let mask = if 3 * rare < len { Mask(best) } else { Mask::default() };

        // Each value gets samples in proportion to how often it occurs, up to `SAMPLES`, and so that
        // there are no more samples in all than rare heaps.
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

    /// Whether this heap must be listed as rare. With the mask 0 no value is common, so the list would
    /// serve no purpose, and no heap is put on it.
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
