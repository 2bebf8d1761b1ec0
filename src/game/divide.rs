//! Division for processors that have no divide instruction. On those, a single `u64 % n` makes the
//! compiler link a routine of over a kilobyte.

/// The quotient and the remainder of `n / divisor`. The divisor must be at least 1.
pub const fn divide(n: u64, divisor: u64) -> (u64, u64) {
    if usize::BITS == 64 && divisor != 0 {
        return (n / divisor, n % divisor);
    }
    long_division(n, divisor)
}

const fn long_division(mut n: u64, divisor: u64) -> (u64, u64) {
    // This is binary long division. The divisor is first shifted up only as far as `n`, so that a small
    // quotient, which is the common case, takes few rounds.
    let (mut shifted, mut bits, mut quotient) = (divisor, 1_u32, 0);
    while shifted < n && shifted < 1 << 63 {
        shifted <<= 1;
        bits += 1;
    }
    while bits > 0 {
        quotient <<= 1;
        if n >= shifted {
            n -= shifted;
            quotient |= 1;
        }
        shifted >>= 1;
        bits -= 1;
    }
    (quotient, n)
}

/// Divides the big-endian number in `bytes` by 10, and returns the remainder.
pub fn by_ten(bytes: &mut [u8]) -> u8 {
    let mut carry = 0;
    for byte in bytes {
        let part = carry << 8 | u32::from(*byte);
        // Multiplying by 3277 / 2^15 divides by 10 exactly for every `part`, since `part` is below
        // 2,560.
        let quotient = (part * 3277) >> 15;
        (*byte, carry) = (quotient as u8, part - quotient * 10);
    }
    carry as u8
}

/// A divisor known at compile time, which turns a remainder into five 32-bit multiplications.
///
/// `n % d` is `d` times `frac(n / d)`, where `frac` is the part after the point. Cut `n` into four
/// 16-bit pieces, called limbs. Then `frac(n / d)` is the fractional part of the sum of
/// `limb[i] * frac(2^(16 i) / d)`, and those four fractions are computed at compile time. A fraction is
/// stored as a `u32` that counts units of 2^-32, so wrapping arithmetic drops the whole part for free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Modulus {
    divisor: u32,
    /// For each limb `i`, the fractional part of `2^(16 i) / divisor`, in units of 2^-32 and rounded
    /// up.
    fractions: [u32; 4],
}

impl Modulus {
    /// The largest divisor for which the multiplications are sure to be exact. Larger ones use
    /// `divide`.
    ///
    /// In units of 2^-32, rounding adds less than 2^16 for each of the four limbs, and at most 2^16 at
    /// the end. That error of 5 * 2^16 must fit between the fractions of two neighbouring remainders,
    /// which are 2^32 / divisor apart.
    const EXACT_UP_TO: u32 = (1 << 16) / 5;

    /// Call this only at compile time. At run time it would link the division that this type exists to
    /// avoid.
    pub const fn new(divisor: u32) -> Self {
        let mut fractions = [0; 4];
        let mut limb = 0;
        while limb < fractions.len() {
            fractions[limb] = (1_u128 << (32 + 16 * limb)).div_ceil(divisor as u128) as u32;
            limb += 1;
        }
        Self { divisor, fractions }
    }

    pub const fn get(&self) -> u32 {
        self.divisor
    }

    /// `n % divisor`.
    #[inline(always)] // A constant divisor is then built into the code, saving about 100 bytes of flash.
    pub const fn remainder(&self, n: u64) -> u32 {
        if self.divisor > Self::EXACT_UP_TO {
            return divide(n, self.divisor as u64).1 as u32;
        }
        let (low, high) = (n as u32, (n >> 32) as u32);
        let fraction = (self.fractions[0].wrapping_mul(low & 0xFFFF))
            .wrapping_add(self.fractions[1].wrapping_mul(low >> 16))
            .wrapping_add(self.fractions[2].wrapping_mul(high & 0xFFFF))
            .wrapping_add(self.fractions[3].wrapping_mul(high >> 16));
        (((fraction >> 16) + 1) * self.divisor) >> 16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every power of two, and its neighbours.
    fn edges() -> impl Iterator<Item = u64> {
        (0..=64).flat_map(|bit| (-2..=2).map(move |step| ((1_i128 << bit) + step) as u64))
    }

    /// Numbers to divide: the `edges`, and random ones of every bit length. With each come the multiple
    /// of `divisor` at or below it, and that multiple minus 1.
    fn dividends(divisor: u64, rng: &mut fastrand::Rng) -> Vec<u64> {
        let random = (0..64).map(|shift| rng.u64(..) >> shift);
        (edges().chain(random))
            .flat_map(|n| [n, n - n % divisor, (n - n % divisor).wrapping_sub(1)])
            .collect()
    }

    #[test]
    fn long_division_matches_the_operators() {
        let mut rng = fastrand::Rng::with_seed(1);
        let random: Vec<u64> = (0..640).map(|i| rng.u64(..) >> (i % 64)).collect();
        for divisor in (1..=300).chain(edges()).chain(random).filter(|&d| d != 0) {
            for n in dividends(divisor, &mut rng) {
                assert_eq!(
                    long_division(n, divisor),
                    (n / divisor, n % divisor),
                    "{n} / {divisor}"
                );
            }
        }
    }

    #[test]
    fn division_by_ten_matches_the_operators() {
        for n in (0..3000).chain(dividends(10, &mut fastrand::Rng::with_seed(3))) {
            let mut bytes = n.to_be_bytes();
            let digit = by_ten(&mut bytes);
            assert_eq!((u64::from_be_bytes(bytes), digit.into()), (n / 10, n % 10), "{n}");
        }
    }

    #[test]
    fn modulus_matches_the_operator_on_both_sides_of_its_limit() {
        let mut rng = fastrand::Rng::with_seed(2);
        let large = edges().filter_map(|d| u32::try_from(d).ok());
        for divisor in (1..=20_000).chain(large).chain([1_477_328]).filter(|&d| d != 0) {
            let modulus = Modulus::new(divisor);
            let divisor = u64::from(divisor);
            for n in dividends(divisor, &mut rng) {
                assert_eq!(u64::from(modulus.remainder(n)), n % divisor, "{n} % {divisor}");
            }
        }
    }
}
