//! Numbers as people type them.
//!
//! `build.rs` and the command line compile this file too, so it depends on nothing but `core`.

/// Why a word is no `u64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadNumber {
    /// It is in none of the forms, or is not whole.
    Malformed,
    /// Its point may group thousands, as in `1.000`.
    Grouped,
    TooLarge,
}

/// Reads `1000`, `1_000`, `1000.0`, `1e3`, `2.5e3` or `10^3`, exactly.
pub fn parse(word: &str) -> Result<u64, BadNumber> {
    if let Some((base, exponent)) = word.split_once(['^']) {
        return scale(1, digits(base)?, digits(exponent)?);
    }
    let Some((mantissa, exponent)) = word.split_once(['e', 'E']) else { return decimal(word) };
    let exponent = digits(exponent.strip_prefix('+').unwrap_or(exponent))?;
    let (whole, fraction) = mantissa.split_once(['.']).unwrap_or((mantissa, ""));
    let whole = scale(digits(whole)?, 10, exponent)?;
    match fraction.trim_end_matches(['0']) {
        "" => Ok(whole),
        fraction if fraction.contains(['_']) => Err(BadNumber::Malformed),
        fraction => {
            let zeros = exponent.checked_sub(fraction.len() as u64).ok_or(BadNumber::Malformed)?;
            whole.checked_add(scale(digits(fraction)?, 10, zeros)?).ok_or(BadNumber::TooLarge)
        }
    }
}

/// Digits, and perhaps a point and zeros, as data tools save them.
fn decimal(word: &str) -> Result<u64, BadNumber> {
    let Some((whole, fraction)) = word.split_once(['.']) else { return digits(word) };
    let value = digits(whole)?;
    let is_group = |group: &str| group.len() == 3 && digits(group).is_ok();
    if (1..1000).contains(&value) && fraction.split(['.']).all(is_group) {
        return Err(BadNumber::Grouped);
    }
    if digits(fraction) == Ok(0) { Ok(value) } else { Err(BadNumber::Malformed) }
}

/// Digits, with single underscores between them.
fn digits(word: &str) -> Result<u64, BadNumber> {
    let is_group = |group: &str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    if !word.split(['_']).all(is_group) {
        return Err(BadNumber::Malformed);
    }
    (word.bytes().filter(|&byte| byte != b'_'))
        .try_fold(0_u64, |sum, digit| sum.checked_mul(10)?.checked_add((digit - b'0').into()))
        .ok_or(BadNumber::TooLarge)
}

/// `factor * base^exponent`.
fn scale(factor: u64, base: u64, exponent: u64) -> Result<u64, BadNumber> {
    // After 64 rounds the product has overflowed, or will never change again.
    (0..exponent.min(64))
        .try_fold(factor, |product, _| product.checked_mul(base))
        .ok_or(BadNumber::TooLarge)
}
