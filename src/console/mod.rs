//! The line protocol, with no I/O and no knowledge of games. A [`Console`] turns received bytes into
//! requests, and makes the bytes of each reply. A request is one line. Its first word names a [`Verb`],
//! which is a kind of request, and you choose which verbs a console has.
//!
//! ```
//! use nimrom::console::{Console, Error, Serve, Verb, Words, Writer};
//!
//! struct Double(u64);
//!
//! impl<S> Verb<S> for Double {
//!     const USAGE: &str = "double N - twice N";
//!
//!     fn answer(&mut self, _: &mut S, words: &mut Words<'_>) -> Result<(), Error> {
//!         self.0 = words.number()?.checked_mul(2).ok_or(Error::BAD_NUMBER)?;
//!         words.end()
//!     }
//!
//!     fn write(&self, _: &S, reply: &mut Writer<'_>) {
//!         reply.number(" ", self.0);
//!     }
//! }
//!
//! let mut console: Console<(), _> = Console::serving((), (Double(0),));
//! let (mut input, mut sent, mut packet) = (&b"double 21\r"[..], Vec::new(), [0; 64]);
//! while !input.is_empty() {
//!     input = console.feed(input);
//!     while let len @ 1.. = console.fill(&mut packet) {
//!         sent.extend_from_slice(&packet[..len]);
//!     }
//! }
//! assert_eq!(sent, b"ok 42\r\n");
//! ```
//!
//! [`verbs`](crate::verbs) has the game verbs, and [`serial`](crate::serial) connects a console to
//! a driver. `docs/protocol.md` is the reference for requests and replies.

pub(crate) mod checksum;
mod comments;
pub(crate) mod decimal;
mod error;
pub(crate) mod keys;
pub(crate) mod line;
mod machine;
mod packets;
mod serve;
mod verb;
mod words;
mod writer;

pub use comments::Comments;
pub(crate) use comments::WIDTH;
pub use error::Error;
pub use machine::Console;
#[cfg(feature = "client")]
pub(crate) use machine::LEAST_LINE;
pub use serve::Serve;
#[cfg(feature = "std")]
pub(crate) use verb::Dispatch;
pub use verb::{State, Verb, Verbs};
pub use words::Words;
pub use writer::Writer;

#[cfg(feature = "defmt")]
impl defmt::Format for Error {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "{=str}", self.text());
    }
}
