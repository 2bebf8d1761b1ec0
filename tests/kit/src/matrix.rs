//! What a person would see of a micro:bit's LEDs, from what its pins do.

use std::collections::{HashSet, VecDeque};

use crate::toy::spelled;

/// How many scans the eye takes in at once.
const SCANS_SEEN: usize = 3;

pub struct Matrix {
    /// The pins of the rows and of the columns. Port 1's are numbered from 32.
    rows: &'static [u32],
    columns: &'static [u32],
    /// The wiring's row and column, from 1, for each LED by rows from the top left.
    leds: [(usize, usize); 25],
    high: HashSet<u32>,
    scan: [bool; 25],
    scans: VecDeque<[bool; 25]>,
}

impl Matrix {
    pub fn v1() -> Self {
        #[rustfmt::skip]
        let leds = [
            (1, 1), (2, 4), (1, 2), (2, 5), (1, 3),
            (3, 4), (3, 5), (3, 6), (3, 7), (3, 8),
            (2, 2), (1, 9), (2, 3), (3, 9), (2, 1),
            (1, 8), (1, 7), (1, 6), (1, 5), (1, 4),
            (3, 3), (2, 7), (3, 1), (2, 6), (3, 2),
        ];
        Self::new(&[13, 14, 15], &[4, 5, 6, 7, 8, 9, 10, 11, 12], leds)
    }

    pub fn v2() -> Self {
        let leds = std::array::from_fn(|led| (led / 5 + 1, led % 5 + 1));
        Self::new(&[21, 22, 15, 24, 19], &[28, 11, 31, 37, 30], leds)
    }

    fn new(rows: &'static [u32], columns: &'static [u32], leds: [(usize, usize); 25]) -> Self {
        Self {
            rows,
            columns,
            leds,
            high: HashSet::new(),
            scan: [false; 25],
            scans: VecDeque::new(),
        }
    }

    /// Follows one pin. Gives the picture each time that the last row goes dark.
    pub fn set(&mut self, pin: u32, is_high: bool) -> Option<String> {
        let changed = if is_high { self.high.insert(pin) } else { self.high.remove(&pin) };
        for (was_lit, (row, column)) in self.scan.iter_mut().zip(self.leds) {
            *was_lit |= self.high.contains(&self.rows[row - 1])
                && !self.high.contains(&self.columns[column - 1]);
        }
        if !changed || is_high || self.rows.last() != Some(&pin) {
            return None;
        }
        self.scans.push_front(std::mem::take(&mut self.scan));
        self.scans.truncate(SCANS_SEEN);
        Some(spelled(std::array::from_fn(|led| {
            match self.scans.iter().filter(|scan| scan[led]).count() {
                0 => '.',
                SCANS_SEEN => '#',
                _ => '+',
            }
        })))
    }
}
