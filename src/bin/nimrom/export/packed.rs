//! Which heaps an export stores, and how its numbers are packed.

use nimrom::Periodicity;

/// The most bytes that an export's arrays may take together: the heaps' values and the game's rules.
pub const MAX_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub enum Extent {
    Periodic(Periodicity),
    UpTo(u64),
}

/// An array of `count` numbers of `bits` bits each, packed into bytes with the lowest bits first.
pub struct Packed {
    pub count: u64,
    pub bits: u32,
    pub bytes: Vec<u8>,
}

impl Extent {
    /// The last heap that is stored.
    pub fn last(self) -> u64 {
        match self {
            Self::Periodic(cycle) => cycle.preperiod.saturating_add(cycle.period - 1),
            Self::UpTo(last) => last,
        }
    }
}

impl Packed {
    /// `bits` is 1, 2, 4 or a whole number of bytes.
    pub fn new(numbers: &[u64], bits: u32) -> Self {
        let width = bits as usize;
        let byte =
            |group: &[u64]| group.iter().rfold(0, |byte, number| byte << bits | number) as u8;
        let bytes = match bits {
            ..8 => numbers.chunks(8 / width).map(byte).collect(),
            _ => numbers
                .iter()
                .flat_map(|number| number.to_le_bytes().into_iter().take(width / 8))
                .collect(),
        };
        Self { count: numbers.len() as u64, bits, bytes }
    }
}
