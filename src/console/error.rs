//! The reasons for which a console refuses a request, with a reply that starts with `err`.
//!
//! `build.rs` compiles this file too, so it depends on nothing but `core`.

use core::{error, fmt};

/// Why a request is refused: a code, a space, and an explanation.
///
/// It is a pointer to its text, so a firmware links only the refusals that it can give.
///
/// ```
/// use nimrom::console::Error;
///
/// const BUSY: Error = Error::new(&"busy the motor is still moving");
/// assert_eq!(BUSY.to_string(), "busy the motor is still moving");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Error(&'static &'static str);

impl Error {
    /// A word is missing, extra, repeated, or not for this verb.
    pub const BAD_ARGS: Self = Self(&"bad-args missing or extra word, try help");
    /// Where a number belongs there is something else, or it is out of range.
    pub const BAD_NUMBER: Self = Self(&"bad-number not digits, or out of range");
    /// There is no such verb.
    pub const UNKNOWN_COMMAND: Self = Self(&"unknown-command try help");

    pub(crate) const BAD_BYTE: Self = Self(&"bad-byte not plain ASCII");
    pub(crate) const TOO_LONG: Self = Self(&"too-long see info");
    pub(crate) const DAMAGED: Self = Self(&"line-error byte lost, resend");
    pub(crate) const BAD_CHECKSUM: Self = Self(&"bad-checksum resend");

    /// A refusal of your own. The first word of `text` is its code.
    pub const fn new(text: &'static &'static str) -> Self {
        Self(text)
    }

    pub(crate) const fn text(self) -> &'static str {
        self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}

impl error::Error for Error {}
