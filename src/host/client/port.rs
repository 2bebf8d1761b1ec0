//! Opening a serial port.

use std::io;
use std::time::Duration;

use serialport::{ErrorKind, SerialPort, SerialPortBuilder};

use super::PortError;

/// How long one read or write may wait.
const TICK: Duration = Duration::from_millis(100);

pub fn open(path: &str, baud: u32) -> Result<Box<dyn SerialPort>, PortError> {
    // macOS refuses any speed for a pseudo-terminal, and serialport sets none if it is 0.
    let baud = if cfg!(target_os = "macos") && path.starts_with("/dev/ttys") { 0 } else { baud };
    let builder = serialport::new(path, baud).timeout(TICK);
    claim(builder).map_err(|error| match error.kind() {
        ErrorKind::Io(io::ErrorKind::NotFound) => PortError::Missing,
        ErrorKind::Io(io::ErrorKind::PermissionDenied) => PortError::Permission,
        ErrorKind::NoDevice | ErrorKind::Io(io::ErrorKind::WouldBlock) if cfg!(unix) => {
            PortError::Busy
        }
        // Windows reports a missing port and a busy one alike, so its own message is kept.
        ErrorKind::NoDevice => PortError::MissingOrBusy(error.into()),
        _ => PortError::Unusable(error.into()),
    })
}

#[cfg(unix)]
fn claim(builder: SerialPortBuilder) -> serialport::Result<Box<dyn SerialPort>> {
    use std::os::fd::AsRawFd;

    use nix::fcntl::{FcntlArg, FlockArg, OFlag, fcntl, flock};

    // Other programs are kept out with `flock`, which ends when this process does. The terminal's own
    // exclusive flag is not used, since it could stay set after this process was killed.
    let port = builder.dtr_on_open(true).exclusive(false).open_native()?;
    flock(port.as_raw_fd(), FlockArg::LockExclusiveNonblock)?;
    // serialport waits until bytes are ready, and then reads. If another program takes the bytes in
    // between, a blocking read would hang, so the port is made non-blocking.
    fcntl(port.as_raw_fd(), FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
    Ok(Box::new(port))
}

/// Opens the port, and sets its two control lines. It raises DTR, without which some USB bridges pass
/// nothing, and leaves RTS low, as serialport sets it.
///
/// An ESP32 resets when RTS is high with DTR low, and may then enter its bootloader. Windows lowers DTR
/// first when it closes a port, so only a low RTS is safe however this process ends.
#[cfg(not(unix))]
fn claim(builder: SerialPortBuilder) -> serialport::Result<Box<dyn SerialPort>> {
    let mut port = builder.preserve_dtr_on_open().open()?;
    // If the driver had both lines high, opening the port has just lowered them, which resets an ESP32.
    // Wait for the chip to come out of that reset, since raising DTR before then would start its
    // bootloader.
    std::thread::sleep(Duration::from_millis(100));
    // A port that has no such line works all the same.
    let _ = port.write_data_terminal_ready(true);
    Ok(port)
}
