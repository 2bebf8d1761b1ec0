//! A text file's lines, whatever its encoding mark and line ends.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{Line, Parser, malformed};
use crate::host::stream::{self, CHUNK};
use crate::host::{Error, memory};

const BLOCK: usize = u64::BITS as usize;
const CTRL_Z: u8 = 0x1A;

pub struct Lines<'a> {
    input: DecodeReaderBytes<&'a mut dyn Read, Vec<u8>>,
    /// Starts with the `held` bytes of a line that has not ended yet.
    buffer: Vec<u8>,
    held: usize,
    /// The last line ended with CR, so an LF now ends no other.
    after_cr: bool,
    count: u64,
}

impl<'a> Lines<'a> {
    pub fn new(input: &'a mut dyn Read) -> Self {
        let input =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self { input, buffer: Vec::new(), held: 0, after_cr: false, count: 0 }
    }

    /// Reads once, and gives `parser` each line that this completes. Returns whether there may be
    /// more.
    pub fn read<P: Parser>(
        &mut self,
        parser: &mut P,
        cases: &mut Vec<P::Case>,
    ) -> Result<bool, Error> {
        memory::grow(&mut self.buffer, self.held + CHUNK + BLOCK)?;
        let fresh = stream::read(&mut self.input, &mut self.buffer[self.held..][..CHUNK])?;
        let text = &self.buffer[..self.held + fresh];
        if fresh == 0 {
            let ([line @ .., CTRL_Z] | line) = text;
            if !line.is_empty() {
                self.count += 1;
                let text = within_limit::<P>(self.count, line)?;
                parser.line(Line { number: self.count, text, may_have_digits: true }, cases)?;
            }
            return parser.end(self.count, cases).map(|()| false);
        }

        let (mut start, mut count, mut after_cr) = (0, self.count, self.after_cr);
        // A held line is not scanned again, so it may hold anything.
        let mut may_have_digits = self.held > 0;
        for block in (self.held..text.len()).step_by(BLOCK) {
            // The buffer has room for a whole last block, with stale bytes past the text.
            let mut ends = flags(&self.buffer[block..], |byte| byte == b'\r' || byte == b'\n');
            ends &= u64::MAX >> (block + BLOCK).saturating_sub(text.len());
            let mut digits = flags(&self.buffer[block..], |byte| byte.is_ascii_digit());
            while ends != 0 {
                let (end, up_to_end) = (block + ends.trailing_zeros() as usize, ends ^ (ends - 1));
                may_have_digits |= digits & up_to_end != 0;
                (ends, digits) = (ends & !up_to_end, digits & !up_to_end);
                let is_cr = text[end] == b'\r';
                if !(after_cr && end == start && !is_cr) {
                    count += 1;
                    let text = within_limit::<P>(count, &text[start..end])?;
                    parser.line(Line { number: count, text, may_have_digits }, cases)?;
                }
                (start, after_cr, may_have_digits) = (end + 1, is_cr, false);
            }
            may_have_digits |= digits != 0;
        }
        (self.held, self.count, self.after_cr) = (text.len() - start, count, after_cr);
        // One byte more may yet prove to be the final Ctrl-Z.
        if self.held > P::MAX_LINE.0 + 1 {
            return Err(too_long::<P>(count + 1));
        }
        if start > 0 {
            self.buffer.copy_within(start..start + self.held, 0);
        }
        Ok(true)
    }
}

/// A bit for each of the first `BLOCK` bytes that is `wanted`. Lines here are a few bytes long, so
/// one vectorised pass over many of them beats a `memchr` for each.
fn flags(bytes: &[u8], wanted: impl Fn(u8) -> bool) -> u64 {
    let block: &[u8; BLOCK] = bytes.first_chunk().expect("the buffer has a spare block");
    let flags = block.map(|byte| u8::from(wanted(byte)));
    // The product gathers the low bit of each of eight bytes into its top byte.
    let gather =
        |flags: &[u8; 8]| u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |marks, flags| marks << 8 | gather(flags))
}

fn within_limit<P: Parser>(number: u64, line: &[u8]) -> Result<&[u8], Error> {
    if line.len() > P::MAX_LINE.0 { Err(too_long::<P>(number)) } else { Ok(line) }
}

#[cold]
fn too_long<P: Parser>(line: u64) -> Error {
    malformed(line, format!("the line is longer than {}", P::MAX_LINE.1))
}
