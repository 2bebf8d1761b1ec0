//! Reading and writing in chunks, so that a file is fast and a pipe is never kept waiting.

use std::io::{self, ErrorKind, Read, Write};

use super::Error;

/// The most that one read takes.
pub const CHUNK: usize = 1 << 16;

/// Reads once, trying again if a signal interrupts it. It returns 0 only at the end of the input.
pub fn read(input: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match input.read(buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// Writes and flushes.
pub fn send(output: &mut dyn Write, bytes: &[u8]) -> Result<(), Error> {
    output.write_all(bytes).and_then(|()| output.flush()).map_err(Error::Output)
}

/// Gives `take` the input as it arrives, and a line end after it if it lacks one.
pub fn for_each_chunk(
    input: &mut dyn Read,
    mut take: impl FnMut(&[u8]) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut buffer = vec![0; CHUNK];
    let mut last = b'\n';
    loop {
        let len = read(input, &mut buffer).map_err(Error::Input)?;
        let Some(&byte) = buffer[..len].last() else {
            return if matches!(last, b'\r' | b'\n') { Ok(()) } else { take(b"\n") };
        };
        last = byte;
        take(&buffer[..len])?;
    }
}

/// A sink for a console's output, which appends it to `text` with each CRLF turned into LF. A console
/// writes a CR only in a piece that ends with CRLF, so any other piece is copied without a search.
pub fn with_lf(text: &mut Vec<u8>) -> impl FnMut(&[u8]) {
    |bytes| match bytes {
        [line @ .., b'\r', b'\n'] => {
            text.extend(line.iter().filter(|&&byte| byte != b'\r').chain(b"\n"))
        }
        _ => text.extend_from_slice(bytes),
    }
}
