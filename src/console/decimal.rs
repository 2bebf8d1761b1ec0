//! Reading and printing decimal numbers, without `core::fmt`, which takes much flash, or a divide
//! instruction, which a Cortex-M0 lacks.

use core::slice::Iter;

use crate::game::by_ten;

/// Reads the digits at the start of `text` as a number, and advances `text` past them. It returns
/// `None` if there is no digit, or if the number does not fit a `u64`. In that last case at least one
/// digit stays unread, so the caller can tell the two apart.
pub fn parse(text: &mut Iter<'_, u8>) -> Option<u64> {
    let peek = |text: &Iter<'_, u8>| {
        Some(u32::from(*text.clone().next()?).wrapping_sub(b'0'.into())).filter(|&digit| digit < 10)
    };
    // The first digits are read in 32 bits, which is quick and is enough for most numbers. While the
    // number is below 2^28, one more digit cannot overflow that.
    let mut small = peek(text)?;
    text.next();
    while let Some(digit) = peek(text) {
        if small >> 28 != 0 {
            break;
        }
        small = small * 10 + digit;
        text.next();
    }
    let mut value = u64::from(small);
    while let Some(digit) = peek(text) {
        // This is `value * 10 + digit`, done as ten additions, since a checked 64-bit multiplication is
        // a long routine on a Cortex-M0.
        value = (0..10).try_fold(digit.into(), |sum: u64, _| sum.checked_add(value))?;
        text.next();
    }
    Some(value)
}

/// Gives `put` the digits of `value`, highest first.
pub fn print(value: u64, mut put: impl FnMut(u8)) {
    let mut rest = value.to_be_bytes();
    let mut digits = heapless::Vec::<u8, 20>::new();
    loop {
        // No u64 has more than 20 digits.
        let _ = digits.push(b'0' + by_ten(&mut rest));
        if u64::from_ne_bytes(rest) == 0 {
            break;
        }
    }
    while let Some(digit) = digits.pop() {
        put(digit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_directions_match_the_standard_library() {
        let mut rng = fastrand::Rng::with_seed(3);
        let powers = (0..70).map(|n| 1_u128 << n).chain((0..22).map(|n| 10_u128.pow(n)));
        let edges = powers.flat_map(|power| power.saturating_sub(12)..power + 12);
        for value in edges.chain((0..7000).map(|i| rng.u128(..) >> (58 + i % 70))) {
            let fits = u64::try_from(value).ok();
            for (text, after) in [(format!("{value}"), ""), (format!("{value:040}:"), ":")] {
                let mut rest = text.as_bytes().iter();
                assert_eq!(parse(&mut rest), fits);
                assert_eq!(rest.as_slice() == after.as_bytes(), fits.is_some());
            }
            if let Some(value) = fits {
                let mut text = String::new();
                print(value, |digit| text.push(digit.into()));
                assert_eq!(text, value.to_string());
            }
        }
    }
}
