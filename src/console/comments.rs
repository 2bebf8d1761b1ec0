//! The `#` lines that are for people.

use super::checksum::Checksum;
use super::{Words, Writer};

/// Takes `#` lines, which a client skips and no checksum covers.
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Comments<'a, 'w> {
    pub(super) out: &'a mut Writer<'w>,
    /// The lines in `help` of the console's verbs.
    pub(super) usages: &'static [&'static [&'static str]; 2],
}

impl Comments<'_, '_> {
    /// Writes one line. `write` gives the text that follows `# `.
    pub fn line(&mut self, write: impl FnOnce(&mut Writer<'_>)) {
        let checksum = self.open();
        write(self.out);
        self.close(checksum);
    }

    /// Writes one line of text from your source code.
    pub fn text(&mut self, text: &'static str) {
        self.line(|line| line.text(text));
    }

    /// Whether the console has a verb with this `name`, so that a line may tell a person to type it.
    pub fn has_verb(&self, name: &str) -> bool {
        let is_named = |usage: &&str| Words::new(usage.as_bytes()).keyword(name);
        self.usages.iter().any(|usages| usages.iter().any(is_named))
    }

    fn open(&mut self) -> Option<Checksum> {
        self.out.raw(b"# ");
        self.out.checksum.take()
    }

    fn close(&mut self, checksum: Option<Checksum>) {
        self.out.raw(b"\r\n");
        self.out.checksum = checksum;
    }
}
