//! Numbers as people type them.
//!
//! `build.rs` compiles this file too, so it depends on nothing but `core`.

/// Why a word is no `u64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadNumber {
    /// The word is in none of the forms that [`parse`] reads, or is not a whole number.
    Malformed,
    /// The word has a point that could be a thousands separator: `1.000` may mean one or a thousand.
    Grouped,
    /// It is above 2^64 - 1.
    TooLarge,
}

/// Reads `1000`, `1_000`, `1000.0`, `1e3`, `2.5e3` or `10^3`, exactly.
///
/// # Errors
/// If the word is no whole number that fits, or could be read in two ways.
pub fn parse(word: &str) -> Result<u64, BadNumber> {
    let (whole, rest) = digits(word)?;
    match rest.split_at_checked(1) {
        None if rest.is_empty() => Ok(whole),
        Some(("^", exponent)) => scale(1, whole, only_digits(exponent)?),
        Some(("e" | "E", exponent)) => scientific(whole, "", exponent),
        Some((".", fraction)) => match fraction.split_once(['e', 'E']) {
            Some((fraction, exponent)) => scientific(whole, fraction, exponent),
            None => decimal(whole, fraction),
        },
        _ => Err(BadNumber::Malformed),
    }
}

/// The number `whole.fraction` times 10 to the power `exponent`, as in `2.5e3`. It must come out whole.
fn scientific(whole: u64, fraction: &str, exponent: &str) -> Result<u64, BadNumber> {
    let exponent = only_digits(exponent.strip_prefix('+').unwrap_or(exponent))?;
    let whole = scale(whole, 10, exponent)?;
    match fraction.trim_end_matches(['0']) {
        "" => Ok(whole),
        fraction if fraction.contains(['_']) => Err(BadNumber::Malformed),
        fraction => {
            let zeros = exponent.checked_sub(fraction.len() as u64).ok_or(BadNumber::Malformed)?;
            whole.checked_add(scale(only_digits(fraction)?, 10, zeros)?).ok_or(BadNumber::TooLarge)
        }
    }
}

/// The number `whole.fraction`, where the fraction must be all zeros. Spreadsheets and data tools often
/// save 12 as `12.0`.
fn decimal(whole: u64, fraction: &str) -> Result<u64, BadNumber> {
    let is_group = |group: &str| group.len() == 3 && only_digits(group).is_ok();
    if (1..1000).contains(&whole) && fraction.split(['.']).all(is_group) {
        return Err(BadNumber::Grouped);
    }
    if only_digits(fraction) == Ok(0) { Ok(whole) } else { Err(BadNumber::Malformed) }
}

/// Reads the digits at the start of `word`, which may have single underscores between them. Gives their
/// value and the rest of the word.
fn digits(word: &str) -> Result<(u64, &str), BadNumber> {
    let (mut value, mut rest) = (0_u64, word.as_bytes());
    rest.first().filter(|first| first.is_ascii_digit()).ok_or(BadNumber::Malformed)?;
    while let [digit @ b'0'..=b'9', after @ ..] | [b'_', digit @ b'0'..=b'9', after @ ..] = rest {
        let next = value.checked_mul(10).and_then(|tens| tens.checked_add((digit - b'0').into()));
        (value, rest) = (next.ok_or(BadNumber::TooLarge)?, after);
    }
    Ok((value, word.get(word.len() - rest.len()..).unwrap_or_default()))
}

fn only_digits(word: &str) -> Result<u64, BadNumber> {
    let (value, rest) = digits(word)?;
    if rest.is_empty() { Ok(value) } else { Err(BadNumber::Malformed) }
}

/// `factor * base^exponent`.
fn scale(factor: u64, base: u64, exponent: u64) -> Result<u64, BadNumber> {
    // After 64 rounds the product has overflowed, or will never change again.
    (0..exponent.min(64))
        .try_fold(factor, |product, _| product.checked_mul(base))
        .ok_or(BadNumber::TooLarge)
}
