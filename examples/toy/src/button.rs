//! Debouncing.

/// A contact has settled once it has read the same for this many ticks.
const SETTLED: u8 = 3;

#[derive(Clone, Copy, Debug)]
pub struct Button {
    was_read: bool,
    is_down: bool,
    /// For how many ticks in a row the contact has differed from its settled state.
    changed_for: u8,
}

impl Button {
    pub const UNREAD: Self = Self { was_read: false, is_down: false, changed_for: 0 };

    /// Takes this tick's reading, and tells whether that makes a new press.
    pub fn is_pressed(&mut self, reads_down: bool) -> bool {
        // A button that is held at boot was not pressed for the toy.
        if !core::mem::replace(&mut self.was_read, true) {
            self.is_down = reads_down;
        }
        self.changed_for = if reads_down == self.is_down { 0 } else { self.changed_for + 1 };
        if self.changed_for < SETTLED {
            return false;
        }
        (self.is_down, self.changed_for) = (reads_down, 0);
        reads_down
    }
}
