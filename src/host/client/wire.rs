//! Writing bytes to the port, and reading lines from it. Timeouts use a clock that runs only during
//! calls to the port, so time that the caller spends elsewhere is not blamed on the board.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::time::{Duration, Instant};

use super::PortError;

/// The most bytes that are kept of a line that has not ended. No real reply is this long.
const MAX_LINE: usize = 1 << 17;
/// The most that one read or write adds to the clock. A call that took longer means that this process
/// was suspended, which is no fault of the board's.
const LONGEST_CALL: Duration = Duration::from_secs(1);
/// The least that a read or write which timed out adds to the clock. Without it, a port that gives up
/// at once would hardly move the clock, and the client would spin instead of timing out.
const SHORTEST_SILENCE: Duration = Duration::from_millis(50);

#[derive(Debug)]
pub struct Wire<P> {
    port: P,
    /// The time spent in the port's calls.
    pub now: Duration,
    /// The bytes that have been read from the port, but not yet returned as a line.
    pub received: VecDeque<u8>,
}

impl<P: Read + Write> Wire<P> {
    pub fn new(port: P) -> Self {
        Self { port, now: Duration::ZERO, received: VecDeque::new() }
    }

    /// Writes all of `bytes`, unless the port takes none for as long as `patience`.
    pub fn send(&mut self, mut bytes: &[u8], patience: Duration) -> Result<(), PortError> {
        let mut since = self.now;
        while !bytes.is_empty() {
            // On Windows a write that times out may say that it wrote nothing.
            let written = self.call(|port| match port.write(bytes) {
                Ok(0) => Err(ErrorKind::TimedOut.into()),
                written => written,
            })?;
            match written {
                Some(len) => (bytes, since) = (&bytes[len..], self.now),
                None if self.now - since >= patience => return Err(PortError::Stalled),
                None => {}
            }
        }
        Ok(())
    }

    /// The next line, without its end, or `None` if no whole line has come after at most one read. It
    /// waits for the LF, and not just the CR before it. If both directions share a wire, the board has
    /// then finished sending before the client sends again.
    pub fn receive(&mut self) -> Result<Option<Vec<u8>>, PortError> {
        if !self.received.contains(&b'\n') {
            let mut buffer = [0; 512];
            match self.call(|port| port.read(&mut buffer))? {
                Some(0) => return Err(PortError::Unplugged(ErrorKind::UnexpectedEof.into())),
                len => self.received.extend(&buffer[..len.unwrap_or(0)]),
            }
        }
        if !self.received.contains(&b'\n') {
            self.received.drain(..self.received.len().saturating_sub(MAX_LINE));
            return Ok(None);
        }
        // If an LF was lost, its CR still parts two lines.
        let len = self.received.iter().take_while(|byte| !b"\r\n".contains(byte)).count();
        let line = self.received.drain(..len).collect();
        self.received.pop_front();
        Ok(Some(line))
    }

    /// Times one call of the port. Gives `None` if it timed out or was interrupted.
    fn call(
        &mut self,
        call: impl FnOnce(&mut P) -> io::Result<usize>,
    ) -> Result<Option<usize>, PortError> {
        let start = Instant::now();
        let result = call(&mut self.port);
        let (took, kind) = (start.elapsed(), result.as_ref().err().map(io::Error::kind));
        let silent = matches!(kind, Some(ErrorKind::TimedOut | ErrorKind::WouldBlock));
        self.now += match took {
            _ if silent => took.clamp(SHORTEST_SILENCE, LONGEST_CALL),
            _ => took.min(LONGEST_CALL),
        };
        match result {
            Ok(len) => Ok(Some(len)),
            Err(_) if silent || kind == Some(ErrorKind::Interrupted) => Ok(None),
            Err(error) => Err(PortError::Unplugged(error)),
        }
    }
}
