//! Pseudo-random numbers, for a chip that has no random number generator.

/// A small pseudo-random generator. Its field is the seed, and any seed works, even 0.
#[derive(Clone, Copy, Debug)]
pub struct Dice(pub u32);

impl Dice {
    /// The next number. The state is a counter that steps by 2^32 divided by the golden ratio, and the
    /// result is that counter with its bits mixed by shifts and two multiplications.
    pub fn roll(&mut self) -> u32 {
        const GOLDEN: u32 = 0x9E37_79B9;
        self.0 = self.0.wrapping_add(GOLDEN);
        let fold = |bits: u32| bits ^ bits >> 16;
        fold(fold(fold(self.0).wrapping_mul(GOLDEN)).wrapping_mul(GOLDEN))
    }
}
