//! How a driver can fail.

use core::{error, fmt};

/// Why `serve` or `reply` returned early. The console stays usable, so the caller may try again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error<E> {
    /// A read failed, so a byte may be missing. The request that was being received will get
    /// `err line-error`.
    Read(E),
    /// A read gave no byte. That need not be permanent, and the line so far is kept.
    EndOfInput,
    /// A write or a flush failed, and the rest of the reply was dropped.
    Write(E),
    /// A write took no byte (or claimed more than it was given), and the rest of the reply was
    /// dropped.
    WriteZero,
}

impl<E> Error<E> {
    /// The end of `bytes` that is still to be sent, after a `write` of them gave the result `written`.
    /// A driver may take only some of the bytes, but taking none is an error.
    pub(super) fn unwritten(bytes: &[u8], written: Result<usize, E>) -> Result<&[u8], Self> {
        match bytes.split_at_checked(written.map_err(Self::Write)?) {
            Some(([_, ..], rest)) => Ok(rest),
            _ => Err(Self::WriteZero),
        }
    }
}

impl<E: fmt::Debug> fmt::Display for Error<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Read(error) => write!(f, "serial read failed: {error:?}"),
            Self::EndOfInput => f.write_str("serial input ended"),
            Self::Write(error) => write!(f, "serial write failed: {error:?}"),
            Self::WriteZero => f.write_str("serial output took no bytes"),
        }
    }
}

impl<E: fmt::Debug> error::Error for Error<E> {}
