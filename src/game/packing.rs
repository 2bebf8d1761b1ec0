//! Grundy values packed into bytes, lowest bits first.
//!
//! `build.rs` compiles this file too, so it depends on nothing but `core`.

/// The bits that one value takes. The discriminant is their base-2 logarithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Width {
    One,
    Two,
    Four,
    Eight,
}

impl Width {
    /// The narrowest width that holds all of `values`.
    pub const fn fitting(mut values: &[u8]) -> Self {
        let mut used = 0;
        while let [value, rest @ ..] = values {
            used |= *value;
            values = rest;
        }
        match used {
            0..2 => Self::One,
            2..4 => Self::Two,
            4..16 => Self::Four,
            16.. => Self::Eight,
        }
    }

    pub const fn bits(self) -> usize {
        1 << self as u32
    }

    /// The bytes that `count` values take.
    pub const fn bytes(self, count: usize) -> usize {
        (count * self.bits()).div_ceil(8)
    }

    /// Packs `values` into `packed`, which is zeroed and [`Self::bytes`] long.
    pub const fn pack(self, values: &[u8], packed: &mut [u8]) {
        let mut index = 0;
        while index < values.len() {
            let bit = index * self.bits();
            packed[bit / 8] |= values[index] << (bit % 8);
            index += 1;
        }
    }

    /// The value at `index`. Callers stay inside `packed`; the check only spares a panic path.
    pub const fn unpack(self, packed: &[u8], index: usize) -> u8 {
        let bit = index << self as u32;
        let byte = if bit / 8 < packed.len() { packed[bit / 8] } else { 0 };
        let mask = (1_u32 << self.bits()) - 1;
        (byte >> (bit % 8)) & mask as u8
    }
}
