//! Any console, on this computer's terminal.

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
        answer(console, b"")?;
    }
    chunks::for_each_chunk(&mut Text::new(io::stdin()), |chunk| answer(console, chunk))
}

fn answer(console: &mut impl Serve, mut bytes: &[u8]) -> Result<(), Error> {
    let mut text = Vec::new();
    while console.has_output() || !bytes.is_empty() {
        bytes = console.feed(bytes);
        console.drain(chunks::with_lf(&mut text));
    }
    chunks::send(&mut io::stdout(), &text)
}
