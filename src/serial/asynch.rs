//! The adapter for [`embedded_io_async`].

use embedded_io_async::{Read, Write};

use super::Error;
use super::feeding::Feeding;
use crate::Outcome;
use crate::console::Serve;

/// Reads from `port` once, into `input`, feeds those bytes to the console, and sends all its replies.
/// `packet` is the buffer for sending. Returns the last [verdict](Serve::verdict) of those replies,
/// which says who wins, if any had one.
///
/// Cancelling it while it waits to read loses nothing, if the driver's `read` is cancel-safe.
/// Cancelling it later cuts a reply short. Bytes that were read but not yet fed to the console are then
/// dropped, and the next line to end gets `err line-error`.
///
/// # Errors
/// As soon as the driver fails, or reads or writes nothing. A failed write loses the same bytes as
/// cancelling does.
pub async fn serve<P: Read + Write, const N: usize>(
    console: &mut impl Serve,
    port: &mut P,
    input: &mut [u8],
    packet: &mut [u8; N],
) -> Result<Option<Outcome>, Error<P::Error>> {
    let (mut feeding, mut verdict) =
        (Feeding::after(port.read(input).await, console, input)?, None);
    while let Some(console) = feeding.next_output() {
        verdict = console.verdict().or(verdict);
        reply(console, port, packet).await?;
    }
    Ok(verdict)
}

/// Writes all of the console's output, a full `packet` at a time, then flushes. Cancelling it
/// drops the rest.
///
/// # Errors
/// As soon as the driver fails or writes nothing.
pub async fn reply<W: Write, const N: usize>(
    console: &mut impl Serve,
    port: &mut W,
    packet: &mut [u8; N],
) -> Result<(), Error<W::Error>> {
    let mut feeding = Feeding::new(console, &[]);
    while let Some(bytes) = feeding.next_packet(packet) {
        write_all(port, bytes).await?;
    }
    port.flush().await.map_err(Error::Write)
}

/// The trait's own `write_all` panics if the driver writes nothing.
async fn write_all<W: Write>(port: &mut W, mut bytes: &[u8]) -> Result<(), Error<W::Error>> {
    while !bytes.is_empty() {
        bytes = Error::unwritten(bytes, port.write(bytes).await)?;
    }
    Ok(())
}
