//! The `#` lines that are for people.

use super::{Words, Writer};

/// Takes `#` lines, which a client skips and no checksum covers.
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Comments<'a, 'w> {
    out: &'a mut Writer<'w>,
    /// The lines in `help` of the console's verbs.
    usages: &'static [&'static [&'static str]; 2],
}

impl Comments<'_, '_> {
    /// Has `write` put its lines before a reply, whose checksum they leave as it was.
    pub(super) fn before(
        out: &mut Writer<'_>,
        usages: &'static [&'static [&'static str]; 2],
        write: impl FnOnce(&mut Comments<'_, '_>),
    ) {
        let checksum = out.checksum.take();
        write(&mut Comments { out, usages });
        out.checksum = checksum;
    }

    /// Writes one line. `write` gives the text that follows `# `.
    pub fn line(&mut self, write: impl FnOnce(&mut Writer<'_>)) {
        self.out.raw(b"# ");
        write(self.out);
        self.out.raw(b"\r\n");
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
}
