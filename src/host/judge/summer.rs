//! Summer files: for each case the gallons N and then the friend's name, until the input ends. A name
//! with a capital initial is a girl's, and any other is a boy's.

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
    /// Finishes the case whose N is still waiting for a name, if there is one. It is called when the
    /// line `next` starts with a number, or is the end of the input. If blank lines came between, the
    /// name is blank, which counts as a boy's. If none did, the name is missing, which is an error.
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

/// Whether `name` is a girl's or a boy's. It is a girl's if its first letter is upper case, in any
/// alphabet.
fn friend(line: u64, name: &str) -> Result<Friend, Error> {
    let wrong = |cause: &str| malformed(line, format!("{cause}; found {}", quote(name)));
    let initial = name.chars().next().unwrap_or_default();
    // Bytes that were not UTF-8 have become replacement characters. That does no harm if the initial is
    // ASCII, since only the initial matters. Any other initial may have been misread, even if it looks
    // like a letter.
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
