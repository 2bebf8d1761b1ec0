//! Why a board cannot be reached, and what to try.

use std::io;

/// Why a [`Client`](super::Client) gave up. Each message says what to try.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum PortError {
    /// There is no such device.
    #[error("no such port; plug the board in, and find its name with `nimrom ports`")]
    Missing,
    /// The user may not open the device.
    #[error(
        "no permission to open the port; join its group (on Linux, usually \
         `sudo usermod -aG dialout $USER`) and log in again"
    )]
    Permission,
    /// Another program holds the device.
    #[error("the port is busy; close the terminal or other program that has it open")]
    Busy,
    /// The device is missing or busy, on a system that does not say which.
    #[error("the port is missing or busy ({0}); see `nimrom ports`, and close what has it open")]
    MissingOrBusy(io::Error),
    /// The device cannot be set up as a serial port.
    #[error("cannot open it as a serial port ({0}); check --baud, and see `nimrom ports`")]
    Unusable(io::Error),
    /// Nothing came back.
    #[error(
        "the device is silent; check that nimrom is flashed, that TX and RX are crossed, that \
         --baud is the board's (115200 as shipped), and that no other reader, such as cat, has \
         the port; or raise --timeout"
    )]
    Silent,
    /// Bytes came back, but too few of them made verified replies. These are the last, escaped.
    #[error(
        "the device's replies are garbled, as in \"{0}\"; check that its driver sends all of each reply, \
         that --baud is the board's (115200 as shipped), that it runs nimrom, that the cable is \
         sound, and that no other reader, such as cat, has the port"
    )]
    Garbled(String),
    /// The port takes no bytes.
    #[error(
        "the port accepts no bytes; check that the board is running, and that flow control is off"
    )]
    Stalled,
    /// The board's `info` reply, which is not of protocol 1.
    #[error("the board speaks another protocol ({0}); flash the firmware of this version")]
    Incompatible(String),
    /// The port failed while in use.
    #[error("lost the port ({0}); check the cable, plug the board in and try again")]
    Unplugged(io::Error),
}
