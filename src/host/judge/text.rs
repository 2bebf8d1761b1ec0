//! Blanks and numbers, as both formats spell them.

use std::num::NonZeroU64;

use super::malformed;
use crate::console::decimal;
use crate::host::Error;

/// What follows the blank that `text` starts with, if it starts with one.
pub fn strip_blank(text: &[u8]) -> Option<&[u8]> {
    match text {
        [] | [b'!'..=b'~', ..] => None,
        [b' ' | b'\t', rest @ ..] => Some(rest),
        // The no-break spaces, and the full-width one.
        _ => ["\u{A0}", "\u{2007}", "\u{202F}", "\u{3000}"]
            .iter()
            .find_map(|blank| text.strip_prefix(blank.as_bytes())),
    }
}

pub fn trim_start(mut text: &[u8]) -> &[u8] {
    while let Some(rest) = strip_blank(text) {
        text = rest;
    }
    text
}

/// Reads the number that `text` starts with, which must end at a blank, the end of the line or
/// one of `separators`. Returns it and what follows it. `name` is for the error.
pub fn number<'a>(
    line: u64,
    name: &str,
    text: &'a [u8],
    separators: &[u8],
) -> Result<(NonZeroU64, &'a [u8]), Error> {
    let mut digits = text.iter();
    if let Some(value) = decimal::parse(&mut digits).and_then(NonZeroU64::new)
        && let rest = digits.as_slice()
        && rest.first().is_none_or(|next| separators.contains(next) || strip_blank(rest).is_some())
    {
        return Ok((value, rest));
    }
    Err(not_a_number(line, name, text))
}

#[cold]
fn not_a_number(line: u64, name: &str, text: &[u8]) -> Error {
    let (max, found) = (u64::MAX, quote(text));
    malformed(
        line,
        format!("expected {name}, a number from 1 to {max} in plain digits; found {found}"),
    )
}

/// The start of `text`, safe to show on a terminal.
pub fn quote(text: &[u8]) -> String {
    let text = String::from_utf8_lossy(text);
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}
