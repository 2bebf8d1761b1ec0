//! The `#` lines that are for people.

use super::{Words, Writer};

/// The columns of a terminal, which every line of play fits.
pub const WIDTH: usize = 80;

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

    /// Writes text of any length, on as many lines as it needs. They break between words.
    pub(crate) fn paragraph(&mut self, write: &dyn Fn(&mut Writer<'_>)) {
        let (mut word, mut column) = (heapless::Vec::<u8, { WIDTH - 2 }>::new(), 1);
        let mut put = |byte: u8| {
            if byte <= b' ' || word.is_full() {
                if column + 1 + word.len() > WIDTH {
                    self.out.raw(b"\r\n");
                    column = 1;
                }
                self.out.raw(if column == 1 { b"# " } else { b" " });
                self.out.raw(&word);
                column += 1 + word.len();
                word.clear();
            }
            if byte > b' ' {
                // A full word has just been sent.
                let _ = word.push(byte);
            }
        };
        write(&mut Writer::new(&mut |bytes| bytes.iter().copied().for_each(&mut put), None));
        put(b' ');
        self.out.raw(b"\r\n");
    }

    /// Whether the console has a verb with this `name`, so that a line may tell a person to type it.
    pub fn has_verb(&self, name: &str) -> bool {
        let is_named = |usage: &&str| Words::new(usage.as_bytes()).keyword(name);
        self.usages.iter().any(|usages| usages.iter().any(is_named))
    }
}
