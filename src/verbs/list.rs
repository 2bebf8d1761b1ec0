//! Move sets on the wire.

use crate::console::{Error, Words, Writer};
use crate::game::Kind;
use crate::{MoveRange, Moves};

pub const BAD_LIST: Error = Error::new(&"bad-number write moves=1,3,7 or 2..5 or 1..");
pub const TOO_MANY_MOVES: Error = Error::new(&"too-big too many moves");

/// Reads a `7`, `3..14` or `3..`. Gives its moves, and whether it is written as a range.
pub fn item(words: &mut Words<'_>) -> Option<(MoveRange, bool)> {
    let least = words.digits()?;
    let is_range = words.punctuation(b'.');
    let most = match is_range {
        // A number that does not fit stays unread, for the caller to refuse.
        true => words.punctuation(b'.').then(|| words.digits().unwrap_or(u64::MAX))?,
        false => least,
    };
    Some((MoveRange::new(least, most)?, is_range))
}

/// Writes `label`, then the moves.
pub fn write(reply: &mut Writer<'_>, mut label: &'static str, moves: Moves<'_>) {
    match moves.0 {
        Kind::List(moves) => {
            for &take in moves {
                reply.small(label, take);
                label = ",";
            }
        }
        Kind::Range(range) => {
            reply.number(label, range.least());
            match range.most() {
                u64::MAX => reply.text(".."),
                most => reply.number("..", most),
            }
        }
        #[cfg(feature = "std")]
        Kind::Ranges(_) => reply.covered(format!("{label}{moves}").as_bytes()),
    }
}
