//! Bytes out and lines in, on a clock that runs only while the client waits.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::time::{Duration, Instant};

use super::PortError;

/// No reply is this long.
const MAX_LINE: usize = 1 << 17;
/// No call counts as longer than this. The rest was a suspension, and no fault of the board's.
const LONGEST_CALL: Duration = Duration::from_secs(1);
/// A call that gives up at once counts as this long, so that no wait spins for ever.
const SHORTEST_SILENCE: Duration = Duration::from_millis(50);

#[derive(Debug)]
pub struct Wire<P> {
    port: P,
    /// The time spent in the port's calls.
    pub now: Duration,
    /// What has arrived of lines that have not been taken.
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

    /// The next line, after at most one read. It is taken at its LF, so that on a two-wire bus the
    /// board has finished.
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
