//! The `id=N` with which a repeated line never plays twice.
//!
//! Each change to the game has a number, from 1. A request with an `id` is carried out only if that is
//! the next number, so a copy that arrives at any later time does nothing.

use super::Arena;
use crate::console::checksum::Checksum;
use crate::console::{Error, Words};

/// The next number follows these words.
pub const WRONG_ID: Error = Error::new(&"wrong-id next=");

/// How many changes the verbs have made, and the checksum of the words of the last.
#[derive(Clone, Copy, Debug)]
pub struct Changes(u64, Checksum);

impl Changes {
    pub const NONE: Self = Self(0, Checksum(0));

    pub const fn next(self) -> u64 {
        self.0.wrapping_add(1)
    }
}

/// Has `act` read the `words` after any `id`, and make the change, unless it is made already.
pub fn change<S: Arena>(
    state: &mut S,
    verb: &str,
    words: &mut Words<'_>,
    act: impl FnOnce(&mut S, &mut Words<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    let (changes, text) = (state.view().changes, Checksum::of(verb.as_bytes()).then(words.rest()));
    if words.key("id=") {
        match words.number()? {
            id if id == changes.next() => {}
            id @ 1.. if (id, text) == (changes.0, changes.1) => return Ok(()),
            _ => return Err(WRONG_ID),
        }
    }
    act(state, words)?;
    *state.changes() = Changes(changes.next(), text);
    Ok(())
}
