//! What the LEDs show.

const SIDE: u32 = 5;
/// The heaps that fit have no more places than this: their counters, and a gap after each.
const PLACES: usize = 30;

/// A bit for each LED. They are numbered from 0 at the top left, a row at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picture {
    /// The LEDs that are fully lit.
    pub bright: u32,
    /// The LEDs that are dim.
    pub dim: u32,
}

pub const SMILE: Picture = Picture::drawn([".....", ".#.#.", ".....", "#...#", ".###."]);
pub const FROWN: Picture = Picture::drawn([".....", ".#.#.", ".....", ".###.", "#...#"]);

impl Picture {
    /// With nothing lit.
    pub const DARK: Self = Self { bright: 0, dim: 0 };

    pub(crate) const fn drawn(rows: [&str; SIDE as usize]) -> Self {
        let (mut bright, mut led) = (0, 0);
        while led < SIDE * SIDE {
            let is_lit = rows[(led / SIDE) as usize].as_bytes()[(led % SIDE) as usize] == b'#';
            bright |= (is_lit as u32) << led;
            led += 1;
        }
        Self { bright, dim: 0 }
    }
}

/// Where each heap is drawn. It is set by the heaps at the start, so that none moves as they shrink.
///
/// A heap has whole rows. A dark row parts it from the next, or if there is no room for those,
/// every other heap is dim.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The LED of each place in the game's row, and a bit for each LED that is dim.
    leds: [u8; PLACES],
    dim: u32,
}

impl Layout {
    pub const EMPTY: Self = Self { leds: [0; PLACES], dim: 0 };

    /// `None` if the LEDs cannot show these heaps.
    pub fn of(heaps: &[u64]) -> Option<Self> {
        Self::with(heaps, true).or_else(|| Self::with(heaps, false))
    }

    fn with(heaps: &[u64], has_gaps: bool) -> Option<Self> {
        let (mut layout, mut start) = (Self::EMPTY, 0);
        let mut places = layout.leds.iter_mut();
        for (index, &heap) in heaps.iter().enumerate() {
            let mut row_ends = (1..=SIDE).map(|rows| rows * SIDE).filter(|&end| end > start);
            let end = row_ends.find(|&end| u64::from(end - start) >= heap)?;
            for led in start..=start + heap as u32 {
                *places.next()? = led as u8;
            }
            if !has_gaps && index % 2 == 1 {
                layout.dim |= (1 << end) - (1 << start);
            }
            start = if has_gaps { end + SIDE } else { end };
        }
        Some(layout)
    }

    /// The counters in these `places`.
    pub fn draw(&self, places: impl Iterator<Item = u32>) -> Picture {
        let leds = places.filter_map(|place| self.leds.get(place as usize));
        let lit = leds.fold(0, |lit, led| lit | 1 << led);
        Picture { bright: lit & !self.dim, dim: lit & self.dim }
    }
}
