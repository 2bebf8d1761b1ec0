//! Summer files: N and a name, until the input ends.

use std::num::NonZeroU64;

use super::{Case, Parser, is_blank, malformed, number, quote};
use crate::host::Error;
use crate::puzzles::{Friend, Summer};

impl Case for Summer {
    const ANSWERS: [&str; 2] = ["Nooo!!!", "Yes!"];

    fn is_win(&self) -> bool {
        self.outcome().is_win()
    }

    #[cfg(feature = "client")]
    fn request(&self) -> String {
        let name = if self.friend == Friend::Girl { 'G' } else { 'b' };
        format!("summer {} {name}", self.gallons)
    }
}

#[derive(Default)]
pub struct SummerFile {
    /// An N that has no name yet, and the line that it stood on.
    open: Option<(NonZeroU64, u64)>,
}

impl SummerFile {
    /// Closes the open case where a number, or the end of input, stands on line `next`. Any lines
    /// since its N were blank, and a blank name is a boy's.
    fn close(&mut self, next: u64, cases: &mut Vec<Summer>) -> Result<(), Error> {
        if let Some((gallons, line)) = self.open.take() {
            if next == line + 1 {
                return Err(malformed(line, format!("N = {gallons} has no name line")));
            }
            cases.push(Summer { gallons, friend: Friend::Boy });
        }
        Ok(())
    }
}

impl Parser for SummerFile {
    type Case = Summer;
    const MAX_LINE: (usize, &str) = (1 << 16, "64 KiB");

    fn line(&mut self, line: u64, text: &str, cases: &mut Vec<Summer>) -> Result<(), Error> {
        match text.as_bytes() {
            [] => return Ok(()),
            [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..] => self.close(line, cases)?,
            _ => {}
        }
        let (gallons, name) = match self.open.take() {
            Some((gallons, _)) => (gallons, text),
            None => {
                let (word, name) = text.split_once(is_blank).unwrap_or((text, ""));
                (number(line, "N", word)?, name.trim_start_matches(is_blank))
            }
        };
        match name {
            "" => self.open = Some((gallons, line)),
            _ => cases.push(Summer { gallons, friend: friend(line, name)? }),
        }
        Ok(())
    }

    fn end(&mut self, lines: u64, cases: &mut Vec<Summer>) -> Result<(), Error> {
        self.close(lines + 1, cases)
    }
}

/// Whose name this is, in any script.
fn friend(line: u64, name: &str) -> Result<Friend, Error> {
    let wrong = |cause: &str| malformed(line, format!("{cause}; found {}", quote(name)));
    let initial = name.chars().next().unwrap_or_default();
    // Only the initial matters. In another encoding it may be wrong, even if it looks like a letter.
    if !initial.is_ascii() && name.contains(char::REPLACEMENT_CHARACTER) {
        return Err(wrong("the name is not UTF-8; name the file's encoding, as in --encoding gbk"));
    }
    if !initial.is_alphabetic() {
        return Err(wrong("expected a name that starts with a letter"));
    }
    // `8 noka 8 Conda` could be one case or two.
    let has_digit = |text: &str| text.bytes().any(|byte| byte.is_ascii_digit());
    let is_number = |word: &str| {
        has_digit(word) && word.chars().all(|c| c.is_ascii_digit() || c.is_ascii_punctuation())
    };
    if has_digit(name)
        && name.split(|c: char| c.is_whitespace() || c == ',' || c == ';').any(is_number)
    {
        return Err(wrong(
            "a number follows the name, and may be the next N; start each case on a new line",
        ));
    }
    Ok(if initial.is_uppercase() { Friend::Girl } else { Friend::Boy })
}
