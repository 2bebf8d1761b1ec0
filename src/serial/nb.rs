//! The adapter for [`embedded_hal_nb`].

use embedded_hal_nb::nb;
use embedded_hal_nb::serial::{Read, Write};

use super::feeding::Feeding;
use super::{Error, RxQueue};
use crate::Outcome;
use crate::console::Serve;

/// Reads one byte, feeds it to the console, and sends any output that results. Returns the reply's
/// [verdict](Serve::verdict), which says who wins, if it has one.
///
/// # Errors
/// `WouldBlock` if no byte is waiting, or the driver's error as soon as it fails.
pub fn serve<P: Read + Write>(
    console: &mut impl Serve,
    port: &mut P,
) -> nb::Result<Option<Outcome>, Error<P::Error>> {
    let mut input = [0];
    let read = match port.read() {
        Ok(byte) => {
            input = [byte];
            Ok(1)
        }
        Err(nb::Error::Other(error)) => Err(error),
        Err(nb::Error::WouldBlock) => return Err(nb::Error::WouldBlock),
    };
    let (mut feeding, mut verdict) = (Feeding::after(read, console, &input)?, None);
    while let Some(console) = feeding.next_output() {
        verdict = console.verdict();
        reply(console, port)?;
    }
    Ok(verdict)
}

/// Writes all of the console's output, then flushes, waiting while the driver would block.
///
/// # Errors
/// As soon as the driver fails.
pub fn reply<W: Write>(console: &mut impl Serve, port: &mut W) -> Result<(), Error<W::Error>> {
    let mut written = Ok(());
    // After an error, the rest of the output is dropped.
    console.drain(|bytes| {
        if written.is_ok() {
            written = write_all(port, bytes);
        }
    });
    written?;
    nb::block!(port.flush()).map_err(Error::Write)
}

/// Reads one byte from `port` into the queue, if one is waiting. If the read fails, it tells the queue
/// that a byte was lost. Call this from the receive interrupt.
pub fn enqueue<const N: usize>(port: &mut impl Read, queue: &RxQueue<N>) {
    match port.read() {
        Ok(byte) => _ = queue.push(byte),
        Err(nb::Error::Other(_)) => _ = queue.mark_lost(),
        Err(nb::Error::WouldBlock) => {}
    }
}

fn write_all<W: Write>(port: &mut W, bytes: &[u8]) -> Result<(), Error<W::Error>> {
    bytes.iter().try_for_each(|&byte| nb::block!(port.write(byte))).map_err(Error::Write)
}
