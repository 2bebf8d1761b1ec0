//! A driver that the optimiser must assume can return anything.

use core::hint::black_box;

use embedded_hal::digital;
use embedded_hal_nb::{nb, serial};
use embedded_io::ErrorKind;

/// Each `ID` gets its own copy of an adapter's futures, which is then inlined where it is polled.
pub struct Driver<const ID: u8>;

impl<const ID: u8> embedded_io::ErrorType for Driver<ID> {
    type Error = ErrorKind;
}

impl<const ID: u8> embedded_io::Read for Driver<ID> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        black_box(Ok(black_box(buffer).len()))
    }
}

impl<const ID: u8> embedded_io::Write for Driver<ID> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        black_box(Ok(black_box(bytes).len()))
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        black_box(Ok(()))
    }
}

impl<const ID: u8> embedded_io_async::Read for Driver<ID> {
    fn read(&mut self, buffer: &mut [u8]) -> impl Future<Output = Result<usize, ErrorKind>> {
        later(embedded_io::Read::read(self, buffer))
    }
}

impl<const ID: u8> embedded_io_async::Write for Driver<ID> {
    fn write(&mut self, bytes: &[u8]) -> impl Future<Output = Result<usize, ErrorKind>> {
        later(embedded_io::Write::write(self, bytes))
    }

    fn flush(&mut self) -> impl Future<Output = Result<(), ErrorKind>> {
        later(embedded_io::Write::flush(self))
    }
}

fn later<T: Copy>(value: T) -> impl Future<Output = T> {
    core::future::poll_fn(move |_| black_box(core::task::Poll::Ready(value)))
}

impl<const ID: u8> serial::ErrorType for Driver<ID> {
    type Error = serial::ErrorKind;
}

impl<const ID: u8> serial::Read for Driver<ID> {
    fn read(&mut self) -> nb::Result<u8, serial::ErrorKind> {
        black_box(Ok(0))
    }
}

impl<const ID: u8> serial::Write for Driver<ID> {
    fn write(&mut self, byte: u8) -> nb::Result<(), serial::ErrorKind> {
        black_box(byte);
        self.flush()
    }

    fn flush(&mut self) -> nb::Result<(), serial::ErrorKind> {
        black_box(Ok(()))
    }
}

impl<const ID: u8> digital::ErrorType for Driver<ID> {
    type Error = digital::ErrorKind;
}

impl<const ID: u8> digital::OutputPin for Driver<ID> {
    fn set_low(&mut self) -> Result<(), digital::ErrorKind> {
        black_box(Ok(()))
    }

    fn set_high(&mut self) -> Result<(), digital::ErrorKind> {
        black_box(Ok(()))
    }
}
