//! An emulated micro:bit, as a player meets it: two buttons, the LEDs and the port.

use std::io::{BufRead, BufReader, Write};

use crate::emulator::Emulator;
use crate::matrix::Matrix;
use crate::toy::{Button, Toy};
use crate::wire::{REPLY_TIME, Wire};

/// A press lasts this many scans of the LEDs, which is 90 ms or more of the board's own time.
const PRESS_SCANS: usize = 30;
/// No picture is due later than this many scans.
const PATIENCE_SCANS: usize = 2000;

/// The pins of a board in some emulator.
pub trait Pins: Wire {
    fn set_button(&mut self, button: Button, is_down: bool);

    /// The next changes of output pins, and whether each went high. Unless it is to `wait`, it
    /// gives `None` if the emulator has nothing more to report yet.
    fn changes(&mut self, wait: bool) -> Option<Vec<(u32, bool)>>;
}

pub struct Player<P> {
    pub board: P,
    matrix: Matrix,
    shown: Vec<String>,
}

impl<P: Pins> Player<P> {
    pub fn new(board: P, matrix: Matrix) -> Self {
        Self { board, matrix, shown: Vec::new() }
    }

    /// Waits until the LEDs have shown each of these in turn. Unlike [`Toy::shows`], it keeps the later
    /// pictures for the next call, so it misses none however far the board has run ahead.
    #[track_caller]
    pub fn shows_next(&mut self, wanted: &[&str]) {
        for wanted in wanted {
            let start = self.shown.len();
            while !self.shown.iter().any(|shown| shown == wanted) {
                assert!(
                    self.shown.len() < start + PATIENCE_SCANS,
                    "wanted {wanted}, saw {:?}",
                    self.shown.last()
                );
                let changes = self.board.changes(true).unwrap().into_iter();
                self.shown
                    .extend(changes.filter_map(|(pin, is_high)| self.matrix.set(pin, is_high)));
            }
            self.shown.drain(..=self.shown.iter().position(|shown| shown == wanted).unwrap());
        }
    }

    /// Catches up with the LEDs, and then watches this many more scans.
    fn watch(&mut self, scans: usize) {
        let mut follow = |wait: bool| {
            let changes = self.board.changes(wait)?.into_iter();
            self.shown.extend(changes.filter_map(|(pin, is_high)| self.matrix.set(pin, is_high)));
            Some(self.shown.len())
        };
        while follow(false).is_some() {}
        let start = follow(true).unwrap();
        while follow(true).unwrap() < start + scans {}
    }
}

impl<P: Pins> Toy for Player<P> {
    fn ask(&mut self, request: &str) -> String {
        self.board.ask(request)
    }

    fn press(&mut self, button: Button) {
        for is_down in [true, false] {
            self.board.set_button(button, is_down);
            self.watch(PRESS_SCANS);
        }
    }

    fn pictures(&mut self) -> Vec<String> {
        self.watch(3);
        std::mem::take(&mut self.shown)
    }
}

impl Emulator {
    /// The options that a micro:bit v1 needs for [`Pins::changes`].
    pub const TRACE_PINS: [&str; 2] = ["-trace", "nrf51_gpio_update_output_irq"];
}

impl Pins for Emulator {
    fn set_button(&mut self, button: Button, is_down: bool) {
        let (pin, level) = (if button == Button::A { 17 } else { 26 }, u8::from(!is_down));
        let mut socket = self.connect("qtest");
        writeln!(socket, "set_irq_in /machine/nrf51 unnamed-gpio-in {pin} {level}").unwrap();
        assert_eq!(BufReader::new(socket).lines().next().unwrap().unwrap(), "OK");
    }

    fn changes(&mut self, wait: bool) -> Option<Vec<(u32, bool)>> {
        let log = &self.process.errors;
        let line = if wait {
            log.recv_timeout(REPLY_TIME).expect("the LEDs have stopped")
        } else {
            log.try_recv().ok()?
        };
        let change = line.split_once(" line ").and_then(|(_, rest)| rest.split_once(" value "));
        Some(Vec::from_iter(change.map(|(pin, value)| (pin.parse().unwrap(), value.trim() == "1"))))
    }
}
