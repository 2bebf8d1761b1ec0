//! Arrays of numbers that all have the same count of bits, packed into bytes with the lowest bits
//! first. Every baked table is stored this way. With 2 bits each, the numbers 1, 2, 3 are the byte
//! `0b00_11_10_01`.
//!
//! `build.rs` compiles this file too, so it depends on nothing but `core`.

/// The fewest bits that hold every number up to `largest`.
pub const fn bits_for(largest: u64) -> usize {
    (largest | 1).ilog2() as usize + 1
}

/// The bytes that `count` numbers of this many `bits` take.
pub const fn bytes_for(count: usize, bits: usize) -> usize {
    (count * bits).div_ceil(8)
}

/// Stores `number` as the item at `index`, whose bits in `bytes` must still be zeros. `bits` must be a
/// multiple of 8, or at most 56, so that shifting the number into place cannot overflow.
pub const fn store(bytes: &mut [u8], bits: usize, index: usize, number: u64) {
    let (mut at, mut rest) = (index * bits / 8, number << (index * bits % 8));
    while rest != 0 {
        bytes[at] |= rest as u8;
        (at, rest) = (at + 1, rest >> 8);
    }
}

/// Reads the item at `index`, where each item has this many `bits`, from 1 to 16.
pub const fn load(bytes: &[u8], bits: usize, index: usize) -> u16 {
    let (at, shift) = (index * bits / 8, index * bits % 8);
    let three = byte(bytes, at) | byte(bytes, at + 1) << 8 | byte(bytes, at + 2) << 16;
    (three >> shift & ((1 << bits) - 1)) as u16
}

/// [`load`] for 1, 2, 4 or 8 `bits`, which never straddle two bytes. It takes about 50 bytes less
/// flash.
pub const fn load_aligned(bytes: &[u8], bits: usize, index: usize) -> u8 {
    (byte(bytes, index * bits / 8) >> (index * bits % 8) & ((1 << bits) - 1)) as u8
}

/// The byte at the index `at`, or 0 past the end, so that reading can never panic.
const fn byte(bytes: &[u8], at: usize) -> u32 {
    if at < bytes.len() { bytes[at] as u32 } else { 0 }
}
