//! Reading and writing a game as requests and replies spell it: as a list of moves, a name or an octal
//! code.

use crate::console::{Error, Words, Writer};
use crate::game::subtraction::Stored;
use crate::{MoveRange, Rule};

pub const BAD_LIST: Error = Error::new(&"bad-number write moves=1,3,7 or 2..5 or 1..");
pub const TOO_MANY_MOVES: Error = Error::new(&"too-big too many moves");

/// Reads one item of a list of moves, such as `7`, `3..14` or `3..`. Gives its moves, and whether it is
/// written as a range.
pub fn item(words: &mut Words<'_>) -> Option<(MoveRange, bool)> {
    let least = words.digits()?;
    let is_range = words.punctuation(b'.');
    let most = match is_range {
        // With no digits after the `..`, the range has no end. A number too large for a `u64` gets here
        // too, but leaves digits unread, for which the caller refuses the list.
        true => words.punctuation(b'.').then(|| words.digits().unwrap_or(u64::MAX))?,
        false => least,
    };
    Some((MoveRange::new(least, most)?, is_range))
}

/// If the next word is this octal `code`, such as `0.77`, reads it and returns `true`. Extra zeros at
/// the word's end are allowed, so `0.7700` matches too.
pub fn code(words: &mut Words<'_>, code: &str) -> bool {
    let mut rest = words.clone();
    let has_digits = rest.key(code);
    while rest.punctuation(b'0') {}
    (has_digits && rest.end_word()).then(|| *words = rest).is_some()
}

/// Writes `label`, then the game's moves or its name.
pub fn write(reply: &mut Writer<'_>, mut label: &'static str, rule: Rule<'_>) {
    let moves = match rule {
        Rule::Take(moves) => moves,
        Rule::Named(game) => {
            reply.text(label);
            return reply.covered(game.name().as_bytes());
        }
    };
    match moves.0 {
        Stored::List(moves) => {
            for &take in moves {
                reply.small(label, take);
                label = ",";
            }
        }
        Stored::Range(range) => {
            reply.number(label, range.least());
            match range.most() {
                u64::MAX => reply.text(".."),
                most => reply.number("..", most),
            }
        }
        #[cfg(feature = "std")]
        Stored::Ranges(_) => reply.covered(format!("{label}{moves}").as_bytes()),
    }
}
