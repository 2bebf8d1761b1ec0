//! The one place where the bytes of a file become text.

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Read};
use std::mem::replace;

use encoding_rs::{Decoder, Encoding, UTF_8};

use super::chunks::{self, CHUNK};

/// Reads text as people save it, and gives it as UTF-8 with LF line ends.
///
/// A byte order mark selects UTF-8 or UTF-16, and bytes that fit no character become U+FFFD. It
/// never waits for more input while it has text to give, so it can serve a terminal or a pipe.
///
/// ```
/// let utf16 = b"\xFF\xFEw\0i\0n\0\r\0\n\0";
/// assert_eq!(std::io::read_to_string(nimrom::host::Text::new(&utf16[..]))?, "win\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Text<R> {
    input: R,
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
    ready: VecDeque<u8>,
    /// Whether the text so far ends with CR. An LF that comes next is then the rest of a CRLF, and is
    /// dropped.
    after_cr: bool,
}

impl<R: Read> Text<R> {
    /// For input that is UTF-8 unless it has a byte order mark.
    pub fn new(input: R) -> Self {
        Self::with_encoding(input, UTF_8)
    }

    /// For input that has this `encoding` unless it has a byte order mark.
    pub fn with_encoding(input: R, encoding: &'static Encoding) -> Self {
        let decoder = Some(encoding.new_decoder());
        Self { input, decoder, ready: VecDeque::new(), after_cr: false }
    }

    /// Reads the input once, and returns the text that this gives, which may be empty. It returns
    /// `None` after the input has ended.
    pub(super) fn piece(&mut self) -> io::Result<Option<String>> {
        let Some(decoder) = &mut self.decoder else { return Ok(None) };
        let mut bytes = [0; CHUNK];
        let len = chunks::read(&mut self.input, &mut bytes)?;
        let mut text = String::with_capacity(decoder.max_utf8_buffer_length(len).unwrap_or(0));
        // The decoder takes every byte, since it has room for the longest result.
        let _ = decoder.decode_to_string(&bytes[..len], &mut text, len == 0);
        if len == 0 {
            self.decoder = None;
        }
        if self.after_cr || text.contains('\r') {
            text = (text.chars())
                .filter_map(|c| match (replace(&mut self.after_cr, c == '\r'), c) {
                    (true, '\n') => None,
                    (_, '\r') => Some('\n'),
                    _ => Some(c),
                })
                .collect();
        }
        Ok(Some(text))
    }
}

impl<R: Read> Read for Text<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.is_empty()
            && let Some(text) = self.piece()?
        {
            self.ready = text.into_bytes().into();
        }
        self.ready.read(buffer)
    }
}

impl<R> fmt::Debug for Text<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Text").finish_non_exhaustive()
    }
}
