//! Numbers of one width, packed into bytes with the lowest bits first. Every table is stored so.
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

/// Stores the `number` at `index`, in `bytes` that were zeros. It has whole bytes, or at most 56 `bits`.
pub const fn store(bytes: &mut [u8], bits: usize, index: usize, number: u64) {
    let (mut at, mut rest) = (index * bits / 8, number << (index * bits % 8));
    while rest != 0 {
        bytes[at] |= rest as u8;
        (at, rest) = (at + 1, rest >> 8);
    }
}

/// The number at `index`, of 1 to 16 `bits`.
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

/// Past the end it is 0, so that there is no path to a panic.
const fn byte(bytes: &[u8], at: usize) -> u32 {
    if at < bytes.len() { bytes[at] as u32 } else { 0 }
}
