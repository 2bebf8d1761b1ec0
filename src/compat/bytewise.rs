//! The adapters' `step` and `send`, which work a byte at a time, on an `Engine` and its `Output`.

use super::Output;
use crate::protocol::Engine;
use crate::serial::Error;
use crate::{Outcome, Storage};

/// Declares a `step`. Callers may spell out these generics, so they cannot become `impl Serve`.
macro_rules! step {
    ($(#[$doc:meta])* $($async:ident)? |$engine:ident, $port:ident| -> $result:ty $body:block) => {
        $(#[$doc])*
        #[deprecated = "use `serve`, in the same module"]
        pub $($async)? fn step<
            P: Read + Write,
            S: Storage,
            const LINE: usize,
            const RX: usize,
            const HEAPS: usize,
            const MOVES: usize,
        >(
            $engine: &mut Engine<S, LINE, RX, HEAPS, MOVES>,
            $port: &mut P,
        ) -> $result $body
    };
}

pub mod blocking {
    use embedded_io::{Read, Write};

    use super::{Engine, Error, Outcome, Output, Storage};
    use crate::serial::blocking::{serve, write_all};
    use crate::serial::turn::until_error;

    step! {
        /// [`serve`] for one byte.
        ///
        /// # Errors
        /// As soon as the driver fails, or reads or writes nothing.
        |engine, port| -> Result<Option<Outcome>, Error<P::Error>> {
            serve(engine, port, &mut [0], &mut [0; 16])
        }
    }

    /// Writes all of `output`, then flushes.
    ///
    /// # Errors
    /// As soon as the driver fails or writes nothing.
    #[deprecated = "use `reply`, in the same module"]
    pub fn send<W: Write>(output: &Output<'_>, port: &mut W) -> Result<(), Error<W::Error>> {
        let mut written = Ok(());
        output.write(until_error(&mut written, |bytes| write_all(port, bytes)));
        written?;
        port.flush().map_err(Error::Write)
    }
}

#[cfg(feature = "embedded-io-async")]
pub mod asynch {
    use embedded_io_async::{Read, Write};

    use super::{Engine, Error, Outcome, Output, Storage};
    use crate::serial::asynch::{serve, write_all};

    step! {
        /// [`serve`] for one byte.
        ///
        /// # Errors
        /// As soon as the driver fails, or reads or writes nothing.
        async |engine, port| -> Result<Option<Outcome>, Error<P::Error>> {
            serve(engine, port, &mut [0], &mut [0; 192]).await
        }
    }

    /// Writes all of `output`, then flushes.
    ///
    /// # Errors
    /// As soon as the driver fails or writes nothing.
    #[deprecated = "use `reply`, in the same module"]
    pub async fn send<W: Write>(output: &Output<'_>, port: &mut W) -> Result<(), Error<W::Error>> {
        let (mut fill, mut packet) = (output.packets(), [0; 192]);
        while let len @ 1.. = fill(&mut packet) {
            write_all(port, packet.get(..len).unwrap_or_default()).await?;
        }
        port.flush().await.map_err(Error::Write)
    }
}

#[cfg(feature = "embedded-hal-nb")]
pub mod nb {
    use embedded_hal_nb::nb;
    use embedded_hal_nb::serial::{Read, Write};

    use super::{Engine, Error, Outcome, Output, Storage};
    use crate::compat::RxProducer;
    use crate::serial::nb::{serve, write_all};
    use crate::serial::turn::until_error;

    step! {
        /// [`serve`], for an engine.
        ///
        /// # Errors
        /// `WouldBlock` if no byte is waiting, or the driver's error as soon as it fails.
        |engine, port| -> nb::Result<Option<Outcome>, Error<P::Error>> {
            serve(engine, port)
        }
    }

    /// Writes all of `output`, then flushes, waiting while the driver would block.
    ///
    /// # Errors
    /// As soon as the driver fails.
    #[deprecated = "use `reply`, in the same module"]
    pub fn send<W: Write>(output: &Output<'_>, port: &mut W) -> Result<(), Error<W::Error>> {
        let mut written = Ok(());
        output.write(until_error(&mut written, |bytes| write_all(port, bytes)));
        written?;
        nb::block!(port.flush()).map_err(Error::Write)
    }

    /// [`enqueue`](crate::serial::nb::enqueue), for a queue that was split.
    #[deprecated = "use `enqueue`, with a queue that is not split"]
    pub fn receive(port: &mut impl Read, queue: &mut RxProducer<'_>) {
        match port.read() {
            Ok(byte) => queue.push(byte),
            Err(nb::Error::Other(_)) => queue.mark_lost(),
            Err(nb::Error::WouldBlock) => {}
        }
    }
}
