//! A text file's lines, whatever its encoding mark and line ends.

use std::io::Read;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{Parser, malformed};
use crate::host::Error;
use crate::host::stream::{self, CHUNK};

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
        self.buffer.resize(self.buffer.len().max(self.held + CHUNK + BLOCK), 0);
        let fresh = stream::read(&mut self.input, &mut self.buffer[self.held..][..CHUNK])?;
        let text = &self.buffer[..self.held + fresh];
        parser.preview(text);
        if fresh == 0 {
            let ([line @ .., CTRL_Z] | line) = text;
            if !line.is_empty() {
                self.count += 1;
                parser.line(self.count, within_limit::<P>(self.count, line)?, cases)?;
            }
            return parser.end(self.count, cases).map(|()| false);
        }

        let (mut start, mut count, mut after_cr) = (0, self.count, self.after_cr);
        for block in (self.held..text.len()).step_by(BLOCK) {
            // The buffer has room for a whole last block, with stale bytes past the text.
            let mut marks = line_ends(&self.buffer[block..]);
            marks &= u64::MAX >> (block + BLOCK).saturating_sub(text.len());
            while marks != 0 {
                let end = block + marks.trailing_zeros() as usize;
                marks &= marks - 1;
                let is_cr = text[end] == b'\r';
                if !(after_cr && end == start && !is_cr) {
                    count += 1;
                    parser.line(count, within_limit::<P>(count, &text[start..end])?, cases)?;
                }
                (start, after_cr) = (end + 1, is_cr);
            }
        }
        (self.held, self.count, self.after_cr) = (text.len() - start, count, after_cr);
        // One byte more may yet prove to be the final Ctrl-Z.
        if self.held > P::MAX_LINE.0 + 1 {
            return Err(too_long::<P>(count + 1));
        }
        self.buffer.copy_within(start..start + self.held, 0);
        Ok(true)
    }
}

/// A bit for each CR or LF among the first `BLOCK` bytes. Lines here are a few bytes long, so
/// one vectorised pass over many of them beats a `memchr` for each.
fn line_ends(bytes: &[u8]) -> u64 {
    let block: &[u8; BLOCK] = bytes.first_chunk().expect("the buffer has a spare block");
    let flags = block.map(|byte| u8::from(byte == b'\r' || byte == b'\n'));
    // The product gathers the low bit of each of eight bytes into its top byte.
    let gather =
        |flags: &[u8; 8]| u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |marks, flags| marks << 8 | gather(flags))
}

#[inline]
fn within_limit<P: Parser>(number: u64, line: &[u8]) -> Result<&[u8], Error> {
    if line.len() > P::MAX_LINE.0 { Err(too_long::<P>(number)) } else { Ok(line) }
}

#[cold]
fn too_long<P: Parser>(line: u64) -> Error {
    malformed(line, format!("the line is longer than {}", P::MAX_LINE.1))
}
