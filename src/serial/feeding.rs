//! What the adapters share: leaving a console in order, however a call ends.

use super::Error;
use crate::console::Serve;

/// One call's hold on a console, with the bytes that it has yet to feed.
///
/// If the call fails or is cancelled, the rest of a reply is dropped, since sending it later could
/// hide a hole in the middle; and the bytes that were never fed count as lost.
pub struct Feeding<'a, C: Serve> {
    console: &'a mut C,
    unread: &'a [u8],
}

impl<'a, C: Serve> Feeding<'a, C> {
    pub fn new(console: &'a mut C, unread: &'a [u8]) -> Self {
        Self { console, unread }
    }

    /// After a `read` into `input`. embedded-io has no error kind for an overrun, so any error
    /// counts as a lost byte.
    pub fn after<E>(
        read: Result<usize, E>,
        console: &'a mut C,
        input: &'a [u8],
    ) -> Result<Self, Error<E>> {
        match read {
            Ok(0) => Err(Error::EndOfInput),
            Ok(len) => Ok(Self::new(console, input.get(..len).unwrap_or(input))),
            Err(error) => {
                console.mark_lost();
                Err(Error::Read(error))
            }
        }
    }

    /// Feeds the console until it has output, if that comes before the bytes run out.
    pub fn next_output(&mut self) -> Option<&mut C> {
        self.unread = self.console.feed(self.unread);
        self.console.has_output().then_some(self.console)
    }

    /// The next of the output, if any is left.
    pub fn next_packet<'p, const N: usize>(&mut self, packet: &'p mut [u8; N]) -> Option<&'p [u8]> {
        const { assert!(N > 0, "a packet holds at least one byte") };
        let len = self.console.has_output().then(|| self.console.fill(packet))?;
        packet.get(..len)
    }
}

impl<C: Serve> Drop for Feeding<'_, C> {
    fn drop(&mut self) {
        self.console.discard();
        if !self.unread.is_empty() {
            self.console.mark_lost();
        }
    }
}
