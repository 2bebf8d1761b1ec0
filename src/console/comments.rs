//! Comments: the lines that start with `#`, which a console sends before a reply for a person to read.

use super::{Words, Writer};

/// The width of a terminal, in columns. The lines that lead a person through a game are made to fit it.
pub const WIDTH: usize = 80;

/// Writes comments, which are lines that start with `#` and are meant for a person. A client skips
/// them, and no checksum covers them.
#[derive(Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Comments<'a, 'w> {
    out: &'a mut Writer<'w>,
    /// The line that `help` prints for each of the console's verbs. [`Self::has_verb`] looks for names
    /// there.
    usages: &'static [&'static [&'static str]; 2],
}

impl Comments<'_, '_> {
    /// Calls `write` to add comments to `out` ahead of a reply. The reply's running checksum is set
    /// aside meanwhile, so that it does not cover them.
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
                // This cannot fail: if `word` was full, it was sent and cleared just above.
                let _ = word.push(byte);
            }
        };
        write(&mut Writer::new(&mut |bytes| bytes.iter().copied().for_each(&mut put), None));
        put(b' ');
        self.out.raw(b"\r\n");
    }

    /// Whether the console has a verb with this `name`. Ask before a comment tells a person to type
    /// that verb. The console's own `echo`, `info` and `help` are not counted.
    pub fn has_verb(&self, name: &str) -> bool {
        let is_named = |usage: &&str| Words::new(usage.as_bytes()).keyword(name);
        self.usages.iter().any(|usages| usages.iter().any(is_named))
    }
}
