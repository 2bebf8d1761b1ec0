//! Reading request lines from an input stream, having a board answer them, and writing the replies to
//! an output stream.
//!
//! Lines are edited here, by the console's own code, so only whole requests cross the wire.

use std::io::{Read, Write};

use super::link::Link;
use super::verbs;
use crate::console::checksum::Checksum;
use crate::console::line::{Key, Line};
use crate::console::{Error as Refusal, Words};
use crate::host::shim::LINE;
use crate::host::{Error, chunks};

/// Who answers a line.
enum Route {
    /// This computer answers it, with this reply, as it does for `echo` and for a faulty line.
    Local(String),
    Board(String),
}

/// The requests that are yet to go to the board, and the output that is to surround their replies, such
/// as echoed typing and local replies. Each request leaves a *gap* in that output, which its reply
/// fills.
#[derive(Default)]
struct Pending {
    requests: Vec<String>,
    /// For each request, the output that goes before its reply, and the checksum that the caller put on
    /// the request, if any. The client uses other checksums with the board, so the reply's is worked
    /// out again from the caller's.
    gaps: Vec<(Vec<u8>, Option<Checksum>)>,
    /// The text after the last gap.
    text: Vec<u8>,
}

pub fn serve<P: Read + Write>(
    link: &mut Link<P>,
    echo: &mut bool,
    input: &mut dyn Read,
    output: &mut dyn Write,
) -> Result<(), Error> {
    let (mut line, mut pending) = (Box::new(Line::<LINE>::new()), Pending::default());
    chunks::for_each_chunk(input, |chunk| {
        for &byte in chunk {
            let key = line.push(byte);
            if *echo {
                chunks::with_lf(&mut pending.text)(key.echo());
            }
            if key != Key::ENTER {
                continue;
            }
            let mut checksum = None;
            let request = line.ended().request(&mut checksum).transpose();
            match request.map(|request| route(request, echo, link.max_request)) {
                None => {}
                Some(Route::Local(reply)) => end_reply(&mut pending.text, &reply, checksum),
                Some(Route::Board(request)) => {
                    pending.requests.push(request);
                    pending.gaps.push((std::mem::take(&mut pending.text), checksum));
                }
            }
            line.clear();
        }
        pending.flush(link, output)
    })
}

fn route(request: Result<Words<'_>, Refusal>, echo: &mut bool, max_request: usize) -> Route {
    let routed = request.and_then(|words| {
        let mut as_echo = words.clone();
        // The board's echo stays off, since it would cross the wire with no checksum.
        if as_echo.keyword("echo") {
            *echo = as_echo.switch()?;
            return Ok(Route::Local("ok".to_owned()));
        }
        // Extra blanks between words mean nothing to nimrom's verbs, but may to a firmware's own. So
        // they are squeezed out only if the request would not fit otherwise.
        let mut request = String::from_utf8_lossy(words.rest()).into_owned();
        if request.len() > max_request {
            request = request.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        }
        // A board answers a line that is too long without a checksum, so the client could not tell
        // that answer from noise. It is refused here instead.
        if request.len() > max_request { Err(Refusal::TOO_LONG) } else { Ok(Route::Board(request)) }
    });
    routed.unwrap_or_else(|refusal| Route::Local(format!("err {refusal}")))
}

fn end_reply(text: &mut Vec<u8>, reply: &str, checksum: Option<Checksum>) {
    text.extend(reply.bytes());
    if let Some(checksum) = checksum {
        checksum.then(reply.as_bytes()).print(|byte| text.push(byte));
    }
    text.push(b'\n');
}

impl Pending {
    fn flush<P: Read + Write>(
        &mut self,
        link: &mut Link<P>,
        output: &mut dyn Write,
    ) -> Result<(), Error> {
        let Self { requests, gaps, text } = std::mem::take(self);
        let mut gaps = gaps.into_iter();
        verbs::exchange(link, &requests, |comments, reply| {
            let (mut text, checksum) = gaps.next().unwrap_or_default();
            comments.iter().for_each(|line| text.extend(line.bytes().chain([b'\n'])));
            end_reply(&mut text, reply, checksum);
            chunks::send(output, &text)
        })?;
        chunks::send(output, &text)
    }
}
