//! The adapter for [`embedded_io`].
//!
//! ```
//! use embedded_hal::digital::OutputPin;
//! use embedded_io::{Read, Write};
//! use nimrom::console::Serve;
//! use nimrom::serial::{Error, VerdictLed, blocking};
//!
//! fn run<U: Read + Write>(
//!     console: &mut impl Serve,
//!     uart: &mut U,
//!     pin: impl OutputPin,
//! ) -> Result<(), Error<U::Error>> {
//!     let (mut led, mut packet) = (VerdictLed::active_high(pin), [0; 64]);
//!     console.greet();
//!     blocking::reply(console, uart, &mut packet)?;
//!     loop {
//!         let verdict = blocking::serve(console, uart, &mut [0; 64], &mut packet)?;
//!         let _ = led.show(verdict);
//!     }
//! }
//! ```

use embedded_io::{Read, Write};

use super::Error;
use super::feeding::Feeding;
use crate::Outcome;
use crate::console::Serve;

/// Reads from `port` once, into `input`, feeds those bytes to the console, and sends all its replies.
/// `packet` is the buffer for sending. Returns the last [verdict](Serve::verdict) of those replies,
/// which says who wins, if any had one.
///
/// Some drivers block until the whole buffer is filled: give those an `input` of one byte.
///
/// # Errors
/// As soon as the driver fails, or reads or writes nothing. If some bytes were read but not yet fed to
/// the console, they are dropped, and the next line to end gets `err line-error`.
pub fn serve<P: Read + Write, const N: usize>(
    console: &mut impl Serve,
    port: &mut P,
    input: &mut [u8],
    packet: &mut [u8; N],
) -> Result<Option<Outcome>, Error<P::Error>> {
    let (mut feeding, mut verdict) = (Feeding::after(port.read(input), console, input)?, None);
    while let Some(console) = feeding.next_output() {
        verdict = console.verdict().or(verdict);
        reply(console, port, packet)?;
    }
    Ok(verdict)
}

/// Writes all of the console's output, a full `packet` at a time, then flushes.
///
/// # Errors
/// As soon as the driver fails or writes nothing.
pub fn reply<W: Write, const N: usize>(
    console: &mut impl Serve,
    port: &mut W,
    packet: &mut [u8; N],
) -> Result<(), Error<W::Error>> {
    let mut feeding = Feeding::new(console, &[]);
    while let Some(bytes) = feeding.next_packet(packet) {
        write_all(port, bytes)?;
    }
    port.flush().map_err(Error::Write)
}

/// The trait's own `write_all` panics if the driver writes nothing.
fn write_all<W: Write>(port: &mut W, mut bytes: &[u8]) -> Result<(), Error<W::Error>> {
    while !bytes.is_empty() {
        bytes = Error::unwritten(bytes, port.write(bytes))?;
    }
    Ok(())
}
