//! Sending each kind of verb so that it is carried out once and in order, even over a bad line.

use std::io::{Read, Write};

use super::link::Link;
use super::{PortError, batch};
use crate::console::keys::is_printable;
use crate::console::{Error as Refusal, Words};
use crate::host::{Error, usage};

/// How often a request is made, in search of the same `#` lines twice.
const TRIES: usize = 6;

/// The `#` lines before a reply. No checksum covers them, so only those that came twice count.
pub type Remarks = Vec<String>;

/// Gives `deliver` the comments and the reply for each request, in order.
pub fn exchange<P: Read + Write>(
    link: &mut Link<P>,
    requests: &[String],
    mut deliver: impl FnMut(&[String], &str) -> Result<(), Error>,
) -> Result<(), Error> {
    // A request that is sent again overtakes none that could change something: `light on` must not
    // run after the `light off` that followed it.
    let help = if requests.len() > 1 { help(link)? } else { Vec::new() };
    let harmless = Vec::from_iter(
        usage::QUESTIONS.into_iter().filter(|verb| usage::is_ours(verb, &help) == Some(true)),
    );
    let changes_nothing =
        |request: &String| harmless.iter().any(|verb| words(request).keyword(verb));
    for group in requests.chunk_by(|a, b| changes_nothing(a) && changes_nothing(b)) {
        match group {
            [request] if !usage::QUESTIONS.iter().any(|verb| words(request).keyword(verb)) => {
                aloud(link, request)
                    .map_err(Error::from)
                    .and_then(|(comments, reply)| deliver(&comments, &reply))?
            }
            _ => batch::pipeline(link, group, |reply| deliver(&[], reply))?,
        }
    }
    Ok(())
}

fn words(request: &str) -> Words<'_> {
    Words::new(request.as_bytes())
}

/// The lines of the board's help.
pub fn help<P: Read + Write>(link: &mut Link<P>) -> Result<Remarks, PortError> {
    if link.help.is_none() {
        link.help = Some(with_comments(link, "help", true)?.0);
    }
    Ok(link.help.clone().unwrap_or_default())
}

/// Makes one request, and gives its comments too. A change to the game in play gets an `id`.
fn aloud<P: Read + Write>(
    link: &mut Link<P>,
    request: &str,
) -> Result<(Remarks, String), PortError> {
    let mut rest = words(request);
    let is_bare = request.starts_with(|c: char| c.is_ascii_digit());
    let verb = match usage::PLAY.into_iter().find(|verb| rest.keyword(verb)) {
        // Where its line in `help` was lost, the safe guess is that the verb is nimrom's.
        Some(verb) if usage::is_ours(verb, &help(link)?) != Some(false) => verb,
        // Only nimrom's play answers a bare `id` with a number.
        None if is_bare && usage::next_id(&batch::ask(link, "id=0")?).is_some() => "",
        _ => return with_comments(link, request, words(request).keyword("help")),
    };
    if matches!(verb, "board" | "hint") || rest.clone().key("id=") {
        return with_comments(link, request, true);
    }
    // No change has the number 0, so its refusal names the next. A reset may change that again.
    let (mut id, mut answer) = (0, Default::default());
    for _ in 0..TRIES {
        let request = format!("{verb} id={id} {}", String::from_utf8_lossy(rest.rest()));
        if request.len() > link.max_request {
            return Ok((Vec::new(), format!("err {}", Refusal::TOO_LONG)));
        }
        answer = with_comments(link, request.trim(), true)?;
        let Some(next) = usage::next_id(&answer.1) else { break };
        id = next;
    }
    Ok(answer)
}

/// Makes a request that is safe to repeat, until its comments come twice alike. If none come and none
/// `are_due`, once is enough.
fn with_comments<P: Read + Write>(
    link: &mut Link<P>,
    request: &str,
    are_due: bool,
) -> Result<(Remarks, String), PortError> {
    let (mut tries, mut reply) = (Vec::new(), String::new());
    while tries.len() < TRIES && !matches!(&tries[..], [.., before, last] if before == last) {
        reply = batch::ask(link, request)?;
        if reply.starts_with("err") || (!are_due && tries.is_empty() && link.comments.is_empty()) {
            return Ok((Vec::new(), reply));
        }
        tries.push(std::mem::take(&mut link.comments));
    }
    let last = tries.pop().unwrap_or_default();
    let sure = last.into_iter().filter(|line| tries.iter().any(|earlier| earlier.contains(line)));
    let text = |line: Vec<u8>| {
        line.into_iter().filter(|&byte| is_printable(byte)).map(char::from).collect()
    };
    Ok((sure.map(text).collect(), reply))
}
