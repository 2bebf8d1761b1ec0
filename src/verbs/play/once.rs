//! The option `id=N`, which lets a client send a move again when its reply is lost, without the move
//! being made twice.
//!
//! Each change to the game has a number, from 1. A request with an `id` is carried out only if that is
//! the next number, so a copy that arrives at any later time does nothing.

use super::Request;
use crate::console::checksum::Checksum;
use crate::console::{Error, Words};

/// The refusal of a wrong `id`. Its text is unfinished: `Seat::explain` appends the number of the next
/// change.
pub const WRONG_ID: Error = Error::new(&"wrong-id next=");

/// How many changes the verbs have made to the game, and a checksum of the request that made the last.
/// The checksum tells a true repeat of that request from another request with the same `id`.
#[derive(Clone, Copy, Debug)]
pub struct Changes(u32, Checksum);

impl Changes {
    pub const NONE: Self = Self(0, Checksum(0));

    pub const fn next(&self) -> u32 {
        self.0.wrapping_add(1)
    }

    /// Reads the request's `id`, if it has one, and returns what the caller should store in place of
    /// `self` once the request has succeeded. It returns `None` if the request repeats the last change,
    /// and so must not be carried out again. Any other `id` but the next is refused.
    pub fn after(&self, request: Request, words: &mut Words<'_>) -> Result<Option<Self>, Error> {
        let id =
            if words.key("id=") { Some(u32::try_from(words.number()?).unwrap_or(0)) } else { None };
        let checksum = Checksum::of(words.rest()).and(request as u8).and(id.is_some().into());
        match id {
            Some(id @ 1..) if (id, checksum) == (self.0, self.1) => Ok(None),
            Some(id) if id != self.next() => Err(WRONG_ID),
            _ => Ok(Some(Self(self.next(), checksum))),
        }
    }
}
