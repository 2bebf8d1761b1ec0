//! `nimrom ports`, which lists the serial ports that a board may be on.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use serialport::{SerialPortInfo, SerialPortType};

/// Where Linux describes its terminals.
const TTY_CLASS: &str = "/sys/class/tty";

pub fn run() -> Result<()> {
    let ports = list(Path::new(TTY_CLASS), serialport::available_ports)?;
    if ports.is_empty() {
        writeln!(io::stderr(), "no serial ports; is the board plugged in, with a data cable?")?;
    }
    for port in &ports {
        writeln!(io::stdout(), "{}", describe(port))?;
    }
    Ok(())
}

/// The ports that `find` gives, without those that cannot work, and with those on USB first. `class` is
/// the folder `TTY_CLASS`, or a stand-in for it in tests.
fn list(
    class: &Path,
    find: impl FnOnce() -> serialport::Result<Vec<SerialPortInfo>>,
) -> Result<Vec<SerialPortInfo>> {
    // The serialport crate would panic if the folder `class` were missing, as it is in some containers.
    if cfg!(target_os = "linux") && class.read_dir().is_err() {
        return Ok(Vec::new());
    }
    let mut ports = find().context("cannot list the serial ports")?;
    let names: Vec<String> = ports.iter().map(|port| port.port_name.clone()).collect();
    ports.retain(|SerialPortInfo { port_name, .. }| {
        // Linux makes a `ttyS` for each UART that there might be. Type 0 means that there is none.
        let kind =
            fs::read_to_string(class.join(port_name.trim_start_matches("/dev/")).join("type"));
        // macOS lists each port as both `tty.X` and `cu.X`. Opening the first waits for a modem's
        // carrier signal, so only the second is kept.
        let twin = port_name.strip_prefix("/dev/tty.").map(|name| format!("/dev/cu.{name}"));
        !kind.is_ok_and(|kind| kind.trim() == "0")
            && !twin.is_some_and(|twin| names.contains(&twin))
    });
    ports.sort_by_key(|port| {
        (!matches!(port.port_type, SerialPortType::UsbPort(_)), port.port_name.clone())
    });
    Ok(ports)
}

fn describe(port: &SerialPortInfo) -> String {
    let SerialPortType::UsbPort(usb) = &port.port_type else { return port.port_name.clone() };
    let names = usb.manufacturer.iter().chain(&usb.product);
    let device = format!("{}  USB {:04x}:{:04x}", port.port_name, usb.vid, usb.pid);
    // A USB device supplies these names itself, so control characters are replaced before they reach
    // the terminal.
    names.fold(device, |line, name| format!("{line} {}", name.replace(char::is_control, "?")))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn port(name: &str, port_type: SerialPortType) -> SerialPortInfo {
        SerialPortInfo { port_name: name.to_owned(), port_type }
    }

    fn usb(product: &str) -> SerialPortType {
        let (manufacturer, product) = (Some("Arm".to_owned()), Some(product.to_owned()));
        SerialPortType::UsbPort(serialport::UsbPortInfo {
            vid: 0x0D28,
            pid: 0x0204,
            serial_number: None,
            manufacturer,
            product,
        })
    }

    #[test]
    fn a_usb_port_shows_its_names_as_text() {
        let named = describe(&port("/dev/ttyACM0", usb("BBC micro:bit")));
        assert_eq!(named, "/dev/ttyACM0  USB 0d28:0204 Arm BBC micro:bit");
        assert!(describe(&port("/dev/ttyACM0", usb("a\x1B[2J"))).ends_with(" a?[2J"));
        assert_eq!(describe(&port("/dev/ttyACM0", SerialPortType::Unknown)), "/dev/ttyACM0");
    }

    #[test]
    fn usb_comes_first_and_placeholders_and_twins_not_at_all() {
        let class = tempfile::tempdir().unwrap();
        for (name, kind) in [("ttyS0", "4\n"), ("ttyS1", "0\n")] {
            fs::create_dir(class.path().join(name)).unwrap();
            fs::write(class.path().join(name).join("type"), kind).unwrap();
        }
        let plain = ["/dev/ttyS1", "/dev/ttyS0", "/dev/tty.x", "/dev/cu.x"]
            .map(|name| port(name, SerialPortType::Unknown));
        let found = [&plain[..], &[port("/dev/ttyUSB0", usb(""))]].concat();
        let names =
            list(class.path(), || Ok(found)).unwrap().into_iter().map(|port| port.port_name);
        assert_eq!(Vec::from_iter(names), ["/dev/ttyUSB0", "/dev/cu.x", "/dev/ttyS0"]);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn without_sysfs_nothing_is_listed() {
        assert_eq!(list(Path::new("/no/such/folder"), || unreachable!()).unwrap(), []);
    }
}
