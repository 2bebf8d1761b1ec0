//! Heaps from standard input.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use nimrom::host::Error;

use crate::request::{parse_number, refusal};

const MAX_HEAPS: usize = 10_000_000;
/// No number is spelled in more bytes than this.
const MAX_WORD: usize = 256;

/// Reads numbers with any white space between them.
pub fn read(input: &mut dyn Read) -> Result<Vec<u64>, Error> {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let (mut input, mut heaps, mut text) =
        (BufReader::with_capacity(1 << 16, decoded), Vec::new(), Vec::new());
    loop {
        let fresh = input.fill_buf().map_err(Error::Input)?;
        let len = fresh.len();
        text.extend_from_slice(fresh);
        input.consume(len);
        // The last word may go on in the next read.
        let whole = if len == 0 {
            text.len()
        } else {
            text.iter().rposition(u8::is_ascii_whitespace).unwrap_or(0)
        };
        for word in text[..whole].split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()) {
            match plain(word) {
                Some(heap) => heaps.push(heap),
                None => {
                    for word in String::from_utf8_lossy(word).split_whitespace() {
                        heaps.push(parse_number(word)?);
                    }
                }
            }
        }
        text.drain(..whole);
        if heaps.len() > MAX_HEAPS {
            return Err(refusal(
                "too-big",
                "-",
                format_args!("too many heaps; the limit is {MAX_HEAPS}"),
            ));
        }
        if text.len() > MAX_WORD {
            return Err(refusal(
                "bad-number",
                String::from_utf8_lossy(&text).trim_start(),
                "put blanks or line ends between heaps",
            ));
        }
        if len == 0 {
            return Ok(heaps);
        }
    }
}

/// Nearly every word is a few digits, which cannot overflow.
fn plain(word: &[u8]) -> Option<u64> {
    let digit = |byte: u8| byte.is_ascii_digit().then(|| u64::from(byte - b'0'));
    (word.len() < 20)
        .then(|| word.iter().try_fold(0, |sum, &byte| Some(sum * 10 + digit(byte)?)))?
}
