//! The micro:bit v1's own MicroPython, in QEMU.

use std::time::Duration;
use std::{fs, thread};

use tempfile::NamedTempFile;

use crate::emulator::Emulator;
use crate::firmware::Board;
use crate::microbit::Pins;
use crate::toy::Button;
use crate::wire::Wire;

/// From Debian's firmware-microbit-micropython.
const FIRMWARE: &str = "/usr/share/firmware-microbit-micropython/firmware.hex";
/// Where it looks for a program that was flashed with it, and the most that fits there.
const SCRIPT_ADDRESS: u32 = 0x3E000;
const SCRIPT_BYTES: usize = 8188;

pub struct MicroPython(Emulator);

impl MicroPython {
    /// Boots with `script` flashed, as the editors do it, and waits for that to end. QEMU gets
    /// `options`.
    pub fn boot(script: &str, options: &[&str]) -> Self {
        assert!(script.len() <= SCRIPT_BYTES, "a script of {} bytes", script.len());
        let flashed = NamedTempFile::new().unwrap();
        let len = (script.len() as u16).to_le_bytes();
        fs::write(&flashed, [b"MP", &len, script.as_bytes()].concat()).unwrap();
        let loaders = [
            format!("loader,file={FIRMWARE}"),
            format!("loader,file={},addr={SCRIPT_ADDRESS},force-raw=on", flashed.path().display()),
        ];
        // The board's clock counts its instructions, so that a busy host cannot cut a picture short.
        let clock = ["-icount", "shift=6,sleep=off"];
        let options = [options, &clock, &["-device", &loaders[0], "-device", &loaders[1]]].concat();
        let mut board = Emulator::qemu(Board::Microbit, "stdio", &options);
        // A button is pressed until its pin is driven.
        [Button::A, Button::B].into_iter().for_each(|button| board.set_button(button, false));
        let first = board.receive();
        assert!(first.contains("MicroPython v"), "{first}{}", board.receive());
        // Ctrl-A starts the raw REPL, which takes a whole program.
        board.send(b"\x01");
        while !board.receive().contains("raw REPL") {}
        Self(board)
    }

    /// Sends a program, as slowly as the REPL needs, and starts it.
    fn start(&mut self, program: &str) {
        for piece in program.as_bytes().chunks(16).chain([&b"\x04"[..]]) {
            self.0.send(piece);
            thread::sleep(Duration::from_millis(40));
        }
    }

    /// Runs a program to its end, and gives what it printed.
    pub fn run(&mut self, program: &str) -> String {
        self.start(&format!("{program}\nprint('finished')"));
        let lines = std::iter::repeat_with(|| self.0.receive());
        let lines = lines.inspect(|line| assert!(!line.contains("Error"), "{line}"));
        lines.take_while(|line| !line.contains("finished")).collect()
    }

    /// Has it start afresh, and so run its `main.py`.
    pub fn restart(mut self) -> Emulator {
        // Ctrl-B leaves the raw REPL, and Ctrl-D restarts.
        self.start("\x02");
        self.0
    }

    /// Saves a file on the board. Each piece fits the REPL's buffer of 64 bytes, and is waited for, so
    /// that none is lost however slow the emulator is.
    pub fn save(&mut self, name: &str, text: &str) {
        let writes =
            text.as_bytes().chunks(20).map(|piece| format!("f.write(b'{}')", piece.escape_ascii()));
        let steps = [format!("f=open({name:?},'wb')")].into_iter().chain(writes);
        for step in steps.chain(["f.close()".to_owned()]) {
            self.0.send(format!("{step};print()\x04").as_bytes());
            let said = self.0.receive();
            assert!(said.trim_end().ends_with("OK"), "{step}: {said}");
        }
    }
}
