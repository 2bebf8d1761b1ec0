//! Chances, for a chip that has no generator.

/// A small seeded generator, which may start from 0.
#[derive(Clone, Copy, Debug)]
pub struct Dice(pub u32);

impl Dice {
    /// A counter steps by 2^32 over the golden ratio, and two rounds of multiplying mix its bits.
    pub fn roll(&mut self) -> u32 {
        const GOLDEN: u32 = 0x9E37_79B9;
        self.0 = self.0.wrapping_add(GOLDEN);
        let fold = |bits: u32| bits ^ bits >> 16;
        fold(fold(fold(self.0).wrapping_mul(GOLDEN)).wrapping_mul(GOLDEN))
    }
}
