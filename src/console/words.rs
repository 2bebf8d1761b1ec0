//! Reading the words of a request, one at a time.

use core::slice::Iter;

use super::{Error, decimal};

const CASE_BIT: u8 = b'a' ^ b'A';

/// The unread words of a request: printable ASCII, with spaces and tabs between.
///
/// By the time a verb sees them, the console has refused any damaged line, and has checked and removed
/// any checksum.
#[derive(Clone, Debug)]
pub struct Words<'a>(Iter<'a, u8>);

impl<'a> Words<'a> {
    pub(crate) fn new(text: &'a [u8]) -> Self {
        let mut words = Self(text.iter());
        if words.initial() <= Some(b' ') {
            words.end_word();
        }
        words
    }

    /// The first byte of the next word, or `None` after the last.
    pub fn initial(&self) -> Option<u8> {
        self.0.clone().next().copied()
    }

    /// Reads the next word if it is `keyword`, in upper or lower case, and returns whether it was. A
    /// keyword has only letters, digits, `-` and `_`.
    pub fn keyword(&mut self, keyword: &str) -> bool {
        let Some(mut rest) = self.after(keyword) else { return false };
        let found = rest.end_word();
        if found {
            *self = rest;
        }
        found
    }

    /// If the next word starts with a `key` such as `speed=`, in upper or lower case, reads just the
    /// key and returns `true`. The rest of that word is read next: after `speed=` in `speed=40`,
    /// [`Self::number`] gives 40.
    #[inline(always)] // Saves the smallest firmware about 20 bytes of flash.
    pub fn key(&mut self, key: &str) -> bool {
        self.after(key).map(|rest| *self = rest).is_some()
    }

    /// What follows `key`, if the words start with it in upper or lower case. Only the part of `key`
    /// before its first space counts, so the console can pass a verb's whole line in `help` in place of
    /// its name.
    fn after(&self, key: &str) -> Option<Self> {
        let mut rest = self.0.clone();
        for wanted in key.bytes().take_while(|&wanted| wanted != b' ') {
            // This ignores case by flipping the bit in which `a` and `A` differ, since
            // `eq_ignore_ascii_case` would add a tenth to a request's instructions. The flip is
            // harmless for a digit, `-`, `_` or `=`: it turns those into control bytes, which no word
            // has.
            rest.next().filter(|&&byte| byte == wanted || byte ^ CASE_BIT == wanted)?;
        }
        Some(Self(rest))
    }

    /// Reads the next word, whatever it is.
    pub fn word(&mut self) -> Option<&'a [u8]> {
        let text = self.0.as_slice();
        let word = text.split(|&byte| byte <= b' ').next().filter(|word| !word.is_empty())?;
        *self = Self::new(text.get(word.len()..)?);
        Some(word)
    }

    /// Reads the next word as a decimal number.
    ///
    /// # Errors
    /// [`Error::BAD_ARGS`] after the last word, and [`Error::BAD_NUMBER`] for a word that is not a
    /// number or does not fit a `u64`.
    pub fn number(&mut self) -> Result<u64, Error> {
        self.initial().ok_or(Error::BAD_ARGS)?;
        self.digits().filter(|_| self.end_word()).ok_or(Error::BAD_NUMBER)
    }

    /// Reads the next word as a decimal number that may start with `-` or `+`.
    ///
    /// # Errors
    /// As for [`Self::number`].
    pub fn signed(&mut self) -> Result<i64, Error> {
        self.initial().ok_or(Error::BAD_ARGS)?;
        let apply = if self.punctuation(b'-') {
            i64::checked_sub_unsigned
        } else {
            self.punctuation(b'+');
            i64::checked_add_unsigned
        };
        let size = self.digits().filter(|_| self.end_word());
        size.and_then(|size| apply(0, size)).ok_or(Error::BAD_NUMBER)
    }

    /// Reads `on` or `off`, as the last word.
    ///
    /// # Errors
    /// [`Error::BAD_ARGS`] for anything else.
    pub fn switch(&mut self) -> Result<bool, Error> {
        let on = self.keyword("on");
        if on || self.keyword("off") { self.end().map(|()| on) } else { Err(Error::BAD_ARGS) }
    }

    /// All the words that are left, as they were typed.
    pub fn rest(&self) -> &'a [u8] {
        self.0.as_slice().trim_ascii_end()
    }

    /// Checks that no word is left. Call it before a verb acts.
    ///
    /// # Errors
    /// [`Error::BAD_ARGS`] if one is.
    pub fn end(&self) -> Result<(), Error> {
        self.initial().map_or(Ok(()), |_| Err(Error::BAD_ARGS))
    }

    /// Reads the digits that come next, which need not be a whole word.
    pub(crate) fn digits(&mut self) -> Option<u64> {
        decimal::parse(&mut self.0)
    }

    /// Reads `mark` if it comes next.
    pub(crate) fn punctuation(&mut self, mark: u8) -> bool {
        self.initial() == Some(mark) && self.0.next().is_some()
    }

    /// Skips any blanks, and returns whether a word ended here: that is, whether there was a blank or
    /// the line has ended.
    #[inline(always)] // Saves the smallest firmware about 20 bytes of flash.
    pub(crate) fn end_word(&mut self) -> bool {
        let mut ends = false;
        while let Some(byte) = self.initial() {
            if byte > b' ' {
                return ends;
            }
            ends = true;
            self.0.next();
        }
        true
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Words<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "{=[u8]:a}", self.rest());
    }
}
