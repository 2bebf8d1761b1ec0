//! Boots a micro:bit v2 in Renode.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::sync::mpsc::Receiver;
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

use crate::firmware::tool;
use crate::microbit::Pins;
use crate::toy::Button;
use crate::wire::{Process, REPLY_TIME, Wire, lines_of};

/// A word of RAM that the firmware leaves alone. It is 1 while a receive error is being staged.
const ERROR_FLAG: &str = "0x20010000";

pub struct Renode {
    /// Its monitor and its log.
    process: Process,
    port: File,
    lines: Receiver<String>,
    _folder: TempDir,
}

impl Renode {
    /// Commands that [`Pins::changes`] needs.
    pub const LOG_PINS: &str = "sysbus LogPeripheralAccess gpio0\nsysbus LogPeripheralAccess gpio1";

    /// The command that [`Wire::lose_byte`] needs. Renode's UART has no errors, so this makes its
    /// register EVENTS_ERROR read as set, once.
    pub fn staged_errors() -> String {
        let bus = "self.GetMachine().SystemBus";
        format!(
            "sysbus SetHookAfterPeripheralRead uart0 \"if offset == 0x124: \
             value = {bus}.ReadDoubleWord({ERROR_FLAG}); {bus}.WriteDoubleWord({ERROR_FLAG}, 0)\""
        )
    }

    /// Boots a `.hex` file, after these `commands`, and waits for its banner.
    pub fn boot(hex: &Path, commands: &str) -> Self {
        let (home, folder) = (crate::root().join("target/tools/renode"), TempDir::new().unwrap());
        let (chip, script, port) =
            ["chip.repl", "boot.resc", "port"].map(|name| folder.path().join(name)).into();
        fs::write(&chip, nrf52833(&home)).unwrap();
        let [chip_name, hex, port_name] = [&chip, hex, &port].map(Path::display);
        let steps = format!(
            "mach create
            machine LoadPlatformDescription @{chip_name}
            emulation CreateUartPtyTerminal \"port\" \"{port_name}\" true
            connector Connect sysbus.uart0 port
            sysbus LoadHEX @{hex}
            cpu VectorTableOffset 0
            gpio0 OnGPIO 14 true
            gpio0 OnGPIO 23 true
            logLevel 3 uart0
            {commands}
            log \"loaded\"\n"
        );
        fs::write(&script, steps).unwrap();

        let mut renode = tool(home.join("bin/renode").to_str().unwrap());
        renode.env("CONDA_PREFIX", &home).env("DOTNET_ROOT", home.join("lib/dotnet"));
        renode.env("XDG_CONFIG_HOME", folder.path());
        let mut process = Process::spawn(
            renode.args(["--disable-gui", "--console", "--plain"]).arg(script),
            "\n",
        );
        while !process.receive().contains("Script: loaded") {}
        let port = File::options().read(true).write(true).open(port).unwrap();
        let lines = lines_of(port.try_clone().unwrap());
        let mut board = Self { process, port, lines, _folder: folder };
        board.monitor("start");
        assert!(board.receive().starts_with("# nimrom"));
        board
    }

    pub fn monitor(&mut self, command: &str) {
        self.process.send(format!("{command}\n").as_bytes());
    }

    /// A word of the board's memory. It cannot serve with `LOG_PINS`, whose lines cut into the answer.
    pub fn read(&mut self, address: u32) -> u32 {
        self.monitor(&format!("sysbus ReadDoubleWord {address}"));
        let mut lines = std::iter::repeat_with(|| self.process.receive());
        lines
            .find_map(|line| u32::from_str_radix(line.trim().strip_prefix("0x")?, 16).ok())
            .unwrap()
    }
}

/// Renode has only the nRF52840, which differs in its memory. Its file also names a download.
fn nrf52833(home: &Path) -> String {
    let path = home.join("share/renode-cli/platforms/cpus/nrf52840.repl");
    let larger = fs::read_to_string(path).expect("Renode is missing; run tests/renode");
    let kept = larger.lines().filter(|line| !line.contains("ApplySVD"));
    let changes = [
        ("size: 0x100000", "size: 0x80000"),
        ("size: 0x40000", "size: 0x20000"),
        ("cortex-m4", "cortex-m4f"),
    ];
    changes.into_iter().fold(crate::join(kept, "\n"), |chip, (old, new)| {
        assert!(chip.contains(old), "Renode's nRF52840 has no {old:?}");
        chip.replace(old, new)
    })
}

impl Wire for Renode {
    fn send(&mut self, bytes: &[u8]) {
        self.port.write_all(bytes).unwrap();
    }

    fn receive(&mut self) -> String {
        self.lines.recv_timeout(REPLY_TIME).expect("no reply from Renode")
    }

    fn receive_within(&mut self, time: Duration) -> Option<String> {
        self.lines.recv_timeout(time).ok()
    }

    fn lose_byte(&mut self) {
        // The error travels beside the bytes, so the pause keeps it in its place.
        thread::sleep(Duration::from_millis(500));
        self.monitor(&format!("sysbus WriteDoubleWord {ERROR_FLAG} 1"));
        // This makes interrupt 2, the UART's, pending.
        self.monitor("nvic WriteDoubleWord 0x200 4");
        while self.read(0x2001_0000) != 0 {}
        thread::sleep(Duration::from_millis(200));
    }
}

impl Pins for Renode {
    fn set_button(&mut self, button: Button, is_down: bool) {
        self.monitor(&format!(
            "gpio0 OnGPIO {} {}",
            if button == Button::A { 14 } else { 23 },
            !is_down
        ));
    }

    fn changes(&mut self, wait: bool) -> Option<Vec<(u32, bool)>> {
        let line = if wait {
            self.process.receive()
        } else {
            self.process.receive_within(Duration::ZERO)?
        };
        let write = || {
            let is_high = [("(OutSet)", true), ("(OutClear)", false)]
                .into_iter()
                .find(|(name, _)| line.contains(name))?
                .1;
            let bits =
                line.split_once("value 0x")?.1.split(|c: char| !c.is_ascii_hexdigit()).next()?;
            let (bits, first) =
                (u32::from_str_radix(bits, 16).ok()?, if line.contains("gpio1") { 32 } else { 0 });
            Some(
                (0..32)
                    .filter(|pin| bits >> pin & 1 == 1)
                    .map(|pin| (first + pin, is_high))
                    .collect(),
            )
        };
        Some(write().unwrap_or_default())
    }
}
