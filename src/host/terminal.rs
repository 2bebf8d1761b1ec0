//! Running any console, such as a firmware's, on this computer's standard input and output.

use std::io::{self, IsTerminal};

use super::{Error, Text, chunks};
use crate::console::Serve;

/// Serves a console on standard input and output until the input ends, with LF line ends. A person at
/// a terminal is greeted first.
///
/// # Errors
/// If either stream fails.
pub fn serve_stdio(console: &mut impl Serve) -> Result<(), Error> {
    if io::stdin().is_terminal() {
        console.greet();
        // A computer's terminal shows the typing already, so `echo on` would show it twice.
        let banner = String::from_utf8_lossy(&answer(console, b""))
            .replace("echo on to see your typing", "Ctrl-C to leave");
        chunks::send(&mut io::stdout(), banner.as_bytes())?;
    }
    chunks::for_each_chunk(&mut Text::new(io::stdin()), |chunk| {
        chunks::send(&mut io::stdout(), &answer(console, chunk))
    })
}

/// Feeds `bytes` to a console, and returns all its output with LF line ends, including any that was
/// waiting before.
fn answer(console: &mut impl Serve, mut bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    while console.has_output() || !bytes.is_empty() {
        bytes = console.feed(bytes);
        console.drain(chunks::with_lf(&mut text));
    }
    text
}
