//! Boots an image in QEMU, in rp2040js or rp2350js, or in our own model of the ESP32-C3.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

use crate::firmware::{Board, Image, tool};
use crate::wire::{Process, REPLY_TIME, Wire};

/// Stands for a break on the input of a Pico or an ESP32-C3, where that is asked for.
const BREAK: u8 = 0xF5;

pub struct Emulator {
    pub process: Process,
    board: Board,
    folder: TempDir,
}

impl Emulator {
    /// The option that [`Wire::lose_byte`] needs on a Pico or an ESP32-C3.
    pub const BREAKS: &str = "--break-on=0xF5";

    /// Boots `image` with its UART on a pipe, and waits for its banner. The emulator gets `options`.
    pub fn boot(image: &Image, options: &[&str]) -> Self {
        let mut emulator = Self::start(image, "stdio", options);
        let banner =
            std::iter::repeat_with(|| emulator.receive()).find(|line| line != "\n").unwrap();
        assert!(banner.starts_with("# nimrom"), "{banner:?}");
        assert!(banner.contains("help") && banner.contains("echo on"), "{banner:?}");
        emulator
    }

    /// Boots `image` in QEMU with its UART on a pseudo-terminal, whose path comes with it.
    pub fn boot_on_pty(image: &Image, options: &[&str]) -> (Self, String) {
        let mut emulator = Self::start(image, "pty", options);
        let notice = emulator.receive();
        let path = notice.split(' ').find(|word| word.starts_with("/dev/")).unwrap().to_owned();
        // The monitor answers once the image is loaded.
        emulator.monitor("query-status", "");
        (emulator, path)
    }

    /// Starts the emulator, with QEMU's `serial` back end, and waits for nothing.
    pub fn start(image: &Image, serial: &str, options: &[&str]) -> Self {
        let mut script = match image.board {
            Board::Pico | Board::Pico2 => pico_script("run.js", image),
            Board::Esp32c3 => {
                let mut python = tool("python3");
                python.arg(image.board.folder().join("emulator/run.py")).arg(&image.path);
                python
            }
            board => {
                let kernel = ["-kernel", image.path.to_str().unwrap()];
                return Self::qemu(board, serial, &[&kernel, options].concat());
            }
        };
        let process = Process::spawn(script.args(options), "\r\n");
        Self { process, board: image.board, folder: TempDir::new().unwrap() }
    }

    /// Starts QEMU, where `options` say what it is to load.
    pub fn qemu(board: Board, serial: &str, options: &[&str]) -> Self {
        let (program, machine) = match board {
            Board::Microbit => ("qemu-system-arm", "microbit"),
            Board::Stm32f405 => ("qemu-system-arm", "netduinoplus2"),
            Board::Hifive1 => ("qemu-system-riscv32", "sifive_e,revb=true"),
            _ => panic!("QEMU has no {board:?}"),
        };
        let (mut qemu, folder) = (tool(program), TempDir::new().unwrap());
        qemu.args(["-M", machine, "-display", "none", "-monitor", "none", "-serial", serial]);
        for (option, name) in [("-qmp", "qmp"), ("-qtest", "qtest")] {
            let socket = folder.path().join(name);
            qemu.arg(option).arg(format!("unix:{},server=on,wait=off", socket.display()));
        }
        qemu.args(["-accel", "tcg", "-qtest-log", "/dev/null"]);
        Self { process: Process::spawn(qemu.args(options), "\r\n"), board, folder }
    }

    /// Connects to QEMU's `qmp` or `qtest` socket, once that is there.
    pub fn connect(&self, name: &str) -> UnixStream {
        let started = Instant::now();
        let socket = loop {
            match UnixStream::connect(self.folder.path().join(name)) {
                Ok(socket) => break socket,
                Err(error) => assert!(started.elapsed() < REPLY_TIME, "{error}"),
            }
            thread::sleep(Duration::from_millis(10));
        };
        socket.set_read_timeout(Some(REPLY_TIME)).unwrap();
        socket
    }

    /// Has QEMU carry out one monitor command.
    pub fn monitor(&self, command: &str, arguments: &str) {
        let mut socket = self.connect("qmp");
        let lines = BufReader::new(socket.try_clone().unwrap()).lines().map(Result::unwrap);
        let mut results =
            lines.filter(|line| line.starts_with(r#"{"return"#) || line.starts_with(r#"{"error"#));
        for (command, arguments) in [("qmp_capabilities", ""), (command, arguments)] {
            writeln!(socket, r#"{{"execute": "{command}", "arguments": {{{arguments}}}}}"#)
                .unwrap();
            let result = results.next().unwrap();
            assert!(result.starts_with(r#"{"return"#), "{command}: {result}");
        }
    }

    /// The guest's memory, as a debug probe would read it.
    pub fn memory(&self, address: u64, len: u64) -> Vec<u8> {
        let file: PathBuf = self.folder.path().join("memory");
        self.monitor(
            "memsave",
            &format!(r#""val": {address}, "size": {len}, "filename": {file:?}"#),
        );
        fs::read(file).unwrap()
    }
}

/// A script in the Pico's `emulator` folder, on the UF2 of `image`.
pub fn pico_script(script: &str, image: &Image) -> Command {
    let mut node = tool("node");
    node.arg(Board::Pico.folder().join("emulator").join(script)).arg(image.uf2());
    node
}

impl Wire for Emulator {
    fn send(&mut self, bytes: &[u8]) {
        self.process.send(bytes);
    }

    fn receive(&mut self) -> String {
        self.process.receive()
    }

    fn receive_within(&mut self, time: Duration) -> Option<String> {
        self.process.receive_within(time)
    }

    /// A break: a real UART error.
    fn lose_byte(&mut self) {
        match self.board {
            Board::Pico | Board::Pico2 | Board::Esp32c3 => self.send(&[BREAK]),
            Board::Microbit => {
                // The break travels beside the bytes, so the pauses keep it in its place.
                let pause = || thread::sleep(Duration::from_millis(300));
                pause();
                self.monitor("chardev-send-break", r#""id": "serial0""#);
                pause();
            }
            board => panic!("QEMU models no receive error on the {board:?}"),
        }
    }
}
