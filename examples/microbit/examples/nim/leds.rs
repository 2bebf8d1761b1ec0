//! Scans the LEDs, a row each millisecond. The micro:bit v2 uses this file too.
//!
//! The microbit crate's own greyscale display takes more flash.

use embedded_hal::digital::OutputPin;
use microbit::gpio::{DisplayPins, NUM_COLS, NUM_ROWS};
use microbit::hal::Timer;
use microbit::hal::gpio::{Output, Pin, PushPull};
use microbit::pac::TIMER0;
use toy::Picture;

const ROW_MICROSECONDS: u32 = 1000;
/// A dim LED is lit in one scan of this many.
const DIMMING: u8 = 3;

/// The LED at each row and column of the wiring, as its number in a [`Picture`].
pub type Wiring = [[u8; NUM_COLS]; NUM_ROWS];

pub struct Leds {
    timer: Timer<TIMER0>,
    rows: [Pin<Output<PushPull>>; NUM_ROWS],
    columns: [Pin<Output<PushPull>>; NUM_COLS],
    wiring: &'static Wiring,
    picture: Picture,
    /// The row that is lit, and how many scans are left until the dim LEDs are lit too.
    row: usize,
    scans_left: u8,
    elapsed_ms: u32,
}

impl Leds {
    /// The HAL runs a timer at 32 bits, and on the nRF51 only TIMER0 has so many.
    pub fn new(mut timer: Timer<TIMER0>, pins: DisplayPins, wiring: &'static Wiring) -> Self {
        let (columns, rows) = pins.degrade();
        timer.enable_interrupt();
        timer.start(ROW_MICROSECONDS);
        Self {
            timer,
            rows,
            columns,
            wiring,
            picture: Picture::DARK,
            row: 0,
            scans_left: 0,
            elapsed_ms: 0,
        }
    }

    pub fn show(&mut self, picture: Picture) {
        self.picture = picture;
    }

    /// Whether this much time has passed since the last call that gave `true`.
    pub fn has_run_for(&mut self, ms: u32) -> bool {
        let is_due = self.elapsed_ms >= ms;
        if is_due {
            self.elapsed_ms = 0;
        }
        is_due
    }

    /// The body of the timer's interrupt: lights the next row.
    pub fn scan(&mut self) {
        // The timer is started anew each time, since Renode's timer cannot repeat by itself.
        self.timer.start(ROW_MICROSECONDS);
        self.elapsed_ms += 1;
        let Ok(()) = self.rows[self.row].set_low();
        self.row += 1;
        if self.row == NUM_ROWS {
            (self.row, self.scans_left) =
                (0, self.scans_left.checked_sub(1).unwrap_or(DIMMING - 1));
        }
        let lit = self.picture.bright | if self.scans_left == 0 { self.picture.dim } else { 0 };
        for (column, led) in self.columns.iter_mut().zip(&self.wiring[self.row]) {
            // An LED lights between a high row and a low column.
            let Ok(()) = column.set_state((lit >> led & 1 == 0).into());
        }
        let Ok(()) = self.rows[self.row].set_high();
    }
}
