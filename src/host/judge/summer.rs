//! Summer files: N and a name, until the input ends.

use std::hint::select_unpredictable;
use std::num::NonZeroU64;

use super::{Case, Line, Parser, malformed, text};
use crate::console::decimal;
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
    /// An N that has no name yet.
    gallons: Option<NonZeroU64>,
    /// The line that it stood on.
    line: u64,
}

impl SummerFile {
    /// [`Parser::line`] for every form that a file may take.
    fn any_line(&mut self, number: u64, text: &[u8], cases: &mut Vec<Summer>) -> Result<(), Error> {
        let text = text::trim_start(text);
        let mut name = text;
        match text {
            [] => return Ok(()),
            [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..] => self.close(number, cases)?,
            _ => {}
        }
        let gallons = match self.gallons.take() {
            Some(gallons) => gallons,
            None => {
                let (gallons, rest) = text::number(number, "N", text, &[])?;
                name = text::trim_start(rest);
                if name.is_empty() {
                    (self.gallons, self.line) = (Some(gallons), number);
                    return Ok(());
                }
                gallons
            }
        };
        cases.push(Summer { gallons, friend: friend(number, name)? });
        Ok(())
    }

    /// Closes the open case where a number, or the end of input, stands on line `next`. Any lines
    /// since its N were blank, and a blank name is a boy's.
    fn close(&mut self, next: u64, cases: &mut Vec<Summer>) -> Result<(), Error> {
        if let Some(gallons) = self.gallons.take() {
            if next == self.line + 1 {
                return Err(malformed(self.line, format!("N = {gallons} has no name line")));
            }
            cases.push(Summer { gallons, friend: Friend::Boy });
        }
        Ok(())
    }
}

impl Parser for SummerFile {
    type Case = Summer;
    const MAX_LINE: (usize, &str) = (1 << 16, "64 KiB");

    /// The contest's own two lines are settled here, in a loop small enough to stay in registers.
    #[inline(always)]
    fn line(&mut self, line: Line<'_>, cases: &mut Vec<Summer>) -> Result<(), Error> {
        let Line { number, text, may_have_digits } = line;
        match self.gallons {
            None => {
                let mut digits = text.iter();
                if let (Some(gallons @ 1..), []) = (decimal::parse(&mut digits), digits.as_slice())
                {
                    (self.gallons, self.line) = (NonZeroU64::new(gallons), number);
                    return Ok(());
                }
            }
            Some(gallons) => {
                if let Some(friend) = ascii_friend(text).filter(|_| !may_have_digits) {
                    cases.push(Summer { gallons, friend });
                    self.gallons = None;
                    return Ok(());
                }
            }
        }
        self.any_line(number, text, cases)
    }

    fn end(&mut self, lines: u64, cases: &mut Vec<Summer>) -> Result<(), Error> {
        self.close(lines + 1, cases)
    }
}

/// Whose name this is, if it starts with an ASCII letter. No branch depends on the letter's case.
fn ascii_friend(name: &[u8]) -> Option<Friend> {
    const LOWER_CASE: u8 = 0x20;
    let initial = name.first().filter(|&initial| (initial | LOWER_CASE).is_ascii_lowercase())?;
    Some(select_unpredictable(initial & LOWER_CASE == 0, Friend::Girl, Friend::Boy))
}

/// Whose name this is, in any script.
fn friend(line: u64, name: &[u8]) -> Result<Friend, Error> {
    let wrong = |cause: &str| malformed(line, format!("{cause}; found {}", text::quote(name)));
    // Two bytes of another encoding often pass for one letter of UTF-8, but a whole name seldom does.
    if !name.first().is_some_and(u8::is_ascii) && str::from_utf8(name).is_err() {
        return Err(malformed(
            line,
            "the name is not UTF-8; name the file's encoding, as in --encoding gbk",
        ));
    }
    let text = String::from_utf8_lossy(name);
    let Some(initial) = text.chars().next().filter(|initial| initial.is_alphabetic()) else {
        return Err(wrong("expected a name that starts with a letter"));
    };
    // `8 noka 8 Conda` could be one case or two.
    let is_number = |word: &str| {
        word.bytes().all(|byte| byte.is_ascii_digit() || byte.is_ascii_punctuation())
            && word.bytes().any(|byte| byte.is_ascii_digit())
    };
    if text.split(|c: char| c.is_whitespace() || c == ',' || c == ';').any(is_number) {
        return Err(wrong(
            "a number follows the name, and may be the next N; start each case on a new line",
        ));
    }
    Ok(if initial.is_uppercase() { Friend::Girl } else { Friend::Boy })
}
