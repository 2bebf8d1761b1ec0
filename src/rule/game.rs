//! A rule, and its values.

use super::octal::Octal;
use super::values::Values;
use super::{Heap, HeapSum, Options};
use crate::{Periodicity, TooBig};

#[derive(Clone, Copy, Debug)]
pub enum Rule<'a> {
    Octal(Octal<'a>),
    Function(fn(u64, &mut Options<'_>)),
}

/// A solved heap game, from [`bake_rule!`](crate::bake_rule) or [`bake_octal!`](crate::bake_octal).
///
/// It answers for every heap if its period is proved, and otherwise up to its bound.
#[derive(Clone, Copy, Debug)]
pub struct HeapGame<'a> {
    pub(crate) name: &'a str,
    pub(crate) rule: Rule<'a>,
    pub(crate) values: Values<'a>,
}

impl<'a> HeapGame<'a> {
    /// What `game=` calls it.
    pub const fn name(&self) -> &'a str {
        self.name
    }

    /// One heap, to ask for its value and its moves.
    ///
    /// # Errors
    /// If it lies past the bound.
    pub const fn heap(&self, size: u64) -> Result<Heap<'_>, TooBig> {
        if self.values.covers(size) { Ok(Heap { game: self, size }) } else { Err(TooBig) }
    }

    /// Several heaps of this game. [`HeapSum::new`] mixes games.
    ///
    /// # Errors
    /// If one lies past the bound.
    pub fn sum<'s>(
        &'s self,
        sizes: &'s [u64],
    ) -> Result<HeapSum<impl Iterator<Item = Heap<'s>> + Clone>, TooBig> {
        let value = sizes.iter().try_fold(0, |xor, &size| Ok(xor ^ self.heap(size)?.value()))?;
        Ok(HeapSum { heaps: sizes.iter().map(|&size| Heap { game: self, size }), value })
    }

    /// The least preperiod and period, or `None` if none is proved.
    pub const fn period(&self) -> Option<Periodicity> {
        self.values.periodicity()
    }

    /// The bytes that the values take, packed at the fewest bits that hold them.
    pub const fn packed_len(&self) -> usize {
        size_of_val(self.values.words)
    }

    pub(crate) const fn code(&self) -> Option<&'a str> {
        match self.rule {
            Rule::Octal(code) => Some(code.text()),
            Rule::Function(_) => None,
        }
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for HeapGame<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "HeapGame({=str})", self.name);
    }
}
