//! The one door to every rule: it names a heap's options, and a visitor does some job with them.

use super::Leave;
use super::values::Values;

/// What a rule names a heap's options to, in any order.
///
/// A rule is a `const fn(heap: u64, to: &mut Options)`. The same function bakes the values, finds a
/// move, tests one and lists them all.
#[derive(Debug)]
pub struct Options<'a> {
    job: Job<'a>,
    found: Option<Place>,
}

/// An option's place in the one order that every device keeps: the fewest counters left come first,
/// and then the least smaller part.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub total: u64,
    pub smaller: u64,
}

impl Place {
    const fn is_before(self, other: Self) -> bool {
        self.total < other.total || (self.total == other.total && self.smaller < other.smaller)
    }
}

/// A flag for each value, and one more that is never set.
pub(super) type Reached = [bool; (1 << u16::BITS) + 1];

/// A `const fn` can call neither a trait nor a closure, so each job is a variant.
#[derive(Debug)]
pub(super) enum Job<'a> {
    /// Marks the value of each option, given the `values` of all smaller heaps.
    Mark { values: &'a [u16], reached: &'a mut Reached, too_large: &'a mut bool },
    /// Finds the first option that has this value.
    ToValue(&'a Values<'a>, u16),
    /// Finds the first option that is not before this place.
    From(Place),
}

// Const evaluation pays dearly for each call, so `leave` and `split` mark without making one.
impl<'a> Options<'a> {
    /// A move may leave one heap of this size, or nothing if it is 0.
    pub const fn leave(&mut self, size: u64) {
        match &mut self.job {
            Job::Mark { values, reached, .. } if size < values.len() as u64 => {
                reached[values[size as usize] as usize] = true;
            }
            _ => self.search(size, 0, 0),
        }
    }

    /// A move may leave two heaps of these sizes.
    pub const fn split(&mut self, a: u64, b: u64) {
        let smaller = if a < b { a } else { b };
        match &mut self.job {
            Job::Mark { values, reached, .. }
                if a < values.len() as u64 && b < values.len() as u64 =>
            {
                reached[(values[a as usize] ^ values[b as usize]) as usize] = true;
            }
            _ => self.search(a.saturating_add(b), smaller, smaller),
        }
    }

    pub(super) const fn new(job: Job<'a>) -> Self {
        Self { job, found: None }
    }

    pub(super) fn found(&self) -> Option<Leave> {
        self.found.map(|Place { total, smaller }| Leave { smaller, larger: total - smaller })
    }

    /// A move may split `total` in two, with a smaller part from 1 to `most`. Named together, the
    /// splits of a 64-bit heap need not be visited one by one.
    pub(super) const fn splits(&mut self, total: u64, most: u64) {
        let Job::Mark { values, reached, too_large } = &mut self.job else {
            return self.search(total, 1, most);
        };
        let (len, mut smaller) = (values.len(), 1);
        // The first split has the largest part of all.
        if most > 0 && total > len as u64 {
            return **too_large = true;
        }
        while smaller <= most as usize && smaller < len && total as usize - smaller < len {
            reached[(values[smaller] ^ values[total as usize - smaller]) as usize] = true;
            smaller += 1;
        }
    }

    /// Looks among the ways to leave `total`, with a smaller part from `least` to `most`.
    const fn search(&mut self, total: u64, least: u64, most: u64) {
        let mut smaller = least;
        match &mut self.job {
            Job::Mark { too_large, .. } => return **too_large = true,
            Job::ToValue(values, value) => {
                while smaller <= most && values.get(smaller) ^ values.get(total - smaller) != *value
                {
                    // Past the table both parts repeat, so no later split has a new value.
                    if smaller >= values.len as u64 {
                        return;
                    }
                    smaller += 1;
                }
            }
            Job::From(from) if total < from.total => return,
            Job::From(from) if total == from.total && least < from.smaller => {
                smaller = from.smaller
            }
            Job::From(_) => {}
        }
        let place = Place { total, smaller };
        if smaller <= most && !matches!(self.found, Some(found) if found.is_before(place)) {
            self.found = Some(place);
        }
    }
}

/// The rule of Grundy's game: split a heap into two of different sizes.
///
/// ```
/// static GAME: nimrom::rule::HeapGame = nimrom::bake_rule!(nimrom::rule::grundy, 100);
/// assert_eq!(GAME.heap(13)?.value(), 3);
/// # Ok::<(), nimrom::TooBig>(())
/// ```
pub const fn grundy(heap: u64, to: &mut Options<'_>) {
    to.splits(heap, heap.saturating_sub(1) / 2);
}

#[cfg(feature = "defmt")]
impl defmt::Format for Options<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Options {{ found: {}, .. }}", self.found());
    }
}
