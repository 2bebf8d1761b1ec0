//! What the LEDs show.

const SIDE: u32 = 5;
pub const LEDS: usize = 25;
pub const MAX_HEAPS: usize = SIDE as usize;

/// A bit for each LED. They are numbered from 0 at the top left, a row at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picture {
    /// Those that are fully lit.
    pub bright: u32,
    /// Those that are lit less.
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
    /// A bit for the first LED of each heap.
    starts: u32,
    has_gaps: bool,
}

impl Layout {
    pub const EMPTY: Self = Self { starts: 0, has_gaps: false };

    /// `None` if the LEDs cannot show these heaps.
    pub fn of(heaps: &[u64]) -> Option<Self> {
        Self::with(heaps, true).or_else(|| Self::with(heaps, false))
    }

    fn with(heaps: &[u64], has_gaps: bool) -> Option<Self> {
        let (mut starts, mut start) = (0, 0);
        for &heap in heaps {
            let mut row_ends = (1..=SIDE).map(|rows| rows * SIDE).filter(|&end| end > start);
            let end = row_ends.find(|&end| u64::from(end - start) >= heap)?;
            starts |= 1 << start;
            start = if has_gaps { end + SIDE } else { end };
        }
        Some(Self { starts, has_gaps })
    }

    pub fn draw(self, heaps: &[u64]) -> Picture {
        let (mut picture, starts) =
            (Picture::DARK, (0..SIDE * SIDE).filter(|led| self.starts >> led & 1 == 1));
        for (index, (&heap, start)) in heaps.iter().zip(starts).enumerate() {
            let is_bright = self.has_gaps || index % 2 == 0;
            let leds = if is_bright { &mut picture.bright } else { &mut picture.dim };
            *leds |= ((1 << heap) - 1) << start;
        }
        picture
    }
}
