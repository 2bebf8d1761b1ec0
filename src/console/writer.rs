//! A reply's text, on its way to a driver.

use core::fmt;

use super::checksum::Checksum;
use super::decimal;
use super::keys::is_printable;

/// What a verb writes its reply to. It passes the text on to the driver, and keeps a running checksum
/// of it.
pub struct Writer<'a> {
    sink: &'a mut dyn FnMut(&[u8]),
    /// The checksum of the request and of the reply so far, if the request had one.
    pub(super) checksum: Option<Checksum>,
    /// The index of the part that is being written. `last` is the index of the reply's last part. See
    /// [`Self::part`].
    pub(super) part: usize,
    pub(super) last: usize,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(sink: &'a mut dyn FnMut(&[u8]), checksum: Option<Checksum>) -> Self {
        Self { sink, checksum, part: 0, last: 0 }
    }

    /// Writes text from your source code, which must be printable ASCII.
    pub fn text(&mut self, text: &'static str) {
        self.covered(text.as_bytes());
    }

    /// Writes text from anywhere else. A byte that is not printable ASCII becomes `?`, so that a
    /// reply stays one line.
    pub fn quote(&mut self, text: &[u8]) {
        text.iter().for_each(|&byte| self.covered(&[if is_printable(byte) { byte } else { b'?' }]));
    }

    /// Writes `label`, then `number` in decimal.
    pub fn number(&mut self, label: &'static str, number: u64) {
        self.text(label);
        decimal::print(number, |digit| self.covered(&[digit]));
    }

    /// Writes `label`, then a `number` that may be negative.
    pub fn signed(&mut self, label: &'static str, number: i64) {
        self.text(label);
        self.number(if number < 0 { "-" } else { "" }, number.unsigned_abs());
    }

    /// Divides a long reply into `count` pieces, called *parts*, and gives the index of the one to
    /// write now. The console calls the verb's `write` for each part in turn. `table`, say, makes each
    /// value a part.
    ///
    /// No reply is stored, so a part that spans two packets is written once for each. A long reply
    /// therefore stays quick only if its parts are short. A reply has one part if this is not called,
    /// or if `count` is 0.
    pub fn part(&mut self, count: u16) -> usize {
        self.last = usize::from(count).saturating_sub(1);
        self.part
    }

    /// [`Self::number`] for a `u32`. That fits one register, so each call takes less code than with a
    /// `u64`.
    #[inline(never)] // Saves about 40 bytes of flash.
    pub(crate) fn small(&mut self, label: &'static str, number: u32) {
        self.number(label, number.into());
    }

    /// Writes bytes that the checksum does not cover.
    pub(crate) fn raw(&mut self, bytes: &[u8]) {
        (self.sink)(bytes);
    }

    /// Calls `speak` once for each part of the reply.
    pub(crate) fn write_all(&mut self, speak: impl Fn(&mut Self)) {
        loop {
            speak(self);
            if self.part >= self.last {
                return;
            }
            self.part += 1;
        }
    }

    /// Ends the line, if this is the last part.
    pub(crate) fn end(&mut self) {
        if self.part >= self.last {
            if let Some(checksum) = self.checksum {
                checksum.print(|byte| self.raw(&[byte]));
            }
            self.raw(b"\r\n");
        }
    }

    pub(crate) fn covered(&mut self, bytes: &[u8]) {
        if let Some(checksum) = &mut self.checksum {
            *checksum = checksum.then(bytes);
        }
        self.raw(bytes);
    }
}

/// For `write!`, which links `core::fmt`. The text is [quoted](Writer::quote), and this never fails.
impl fmt::Write for Writer<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.quote(text.as_bytes());
        Ok(())
    }
}

impl fmt::Debug for Writer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").field("part", &self.part).finish_non_exhaustive()
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Writer<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Writer {{ part: {}, .. }}", self.part);
    }
}
