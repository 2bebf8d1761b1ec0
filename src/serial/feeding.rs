//! What the adapters share: passing received bytes to a console, and leaving it ready for the next call
//! even if this one fails or is cancelled.

use super::Error;
use crate::console::Serve;

/// A guard that borrows the console for one call of `serve` or `reply`, with the received bytes that
/// the console has not been given yet.
///
/// Its `Drop` cleans up if the call fails or is cancelled. The rest of the reply is discarded: if it
/// were sent later, a reply with bytes missing from its middle could look whole. And if some received
/// bytes were never fed, the console is told that input was lost.
pub struct Feeding<'a, C: Serve> {
    console: &'a mut C,
    unread: &'a [u8],
}

impl<'a, C: Serve> Feeding<'a, C> {
    pub fn new(console: &'a mut C, unread: &'a [u8]) -> Self {
        Self { console, unread }
    }

    /// Starts on the bytes that a driver has put in `input`, given the result of its `read`.
    /// embedded-io has no error kind for an overrun, so after any error the console is told that a byte
    /// was lost.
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

    /// Feeds the console until it has output to send, and then returns it. Gives `None` if the bytes
    /// run out first.
    pub fn next_output(&mut self) -> Option<&mut C> {
        self.unread = self.console.feed(self.unread);
        self.console.has_output().then_some(self.console)
    }

    /// Fills `packet` with the next bytes of the console's output and returns them, or `None` if no
    /// output is left.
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
