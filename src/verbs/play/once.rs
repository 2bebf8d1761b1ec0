//! The `id=N` with which a repeated line never plays twice.
//!
//! Each change to the game has a number, from 1. A request with an `id` is carried out only if that is
//! the next number, so a copy that arrives at any later time does nothing.

use super::Request;
use crate::console::checksum::Checksum;
use crate::console::{Error, Words};

/// The reply goes on with the number of the next change.
pub const WRONG_ID: Error = Error::new(&"wrong-id next=");

/// How many changes the verbs have made, and the checksum of the last one's request.
#[derive(Clone, Copy, Debug)]
pub struct Changes(u32, Checksum);

impl Changes {
    pub const NONE: Self = Self(0, Checksum(0));

    pub const fn next(&self) -> u32 {
        self.0.wrapping_add(1)
    }

    /// Reads any `id`, and gives the changes as they will stand after this request. `None` if the
    /// request is a repeat of the last change.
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
