//! Sending each kind of verb so that it is carried out once and in order, even over a bad line.

use std::io::{Read, Write};

use super::link::Link;
use super::{PortError, batch};
use crate::console::keys::is_printable;
use crate::console::{Error as Refusal, Words};
use crate::host::Error;
use crate::host::usage::{self, Kind};

/// The most times that a request is made in the hope of getting the same `#` lines twice. It also
/// bounds the tries at finding the right `id`.
const TRIES: usize = 6;

/// The `#` lines before a reply. No checksum covers them.
pub type Remarks = Vec<String>;

/// Gives `deliver` the comments and the reply for each request, in order.
pub fn exchange<P: Read + Write>(
    link: &mut Link<P>,
    requests: &[String],
    mut deliver: impl FnMut(&[String], &str) -> Result<(), Error>,
) -> Result<(), Error> {
    // Only nimrom's own questions are sent several at a time, since a lost one is sent again after
    // later ones. Any other request goes alone, in case order matters: a repeated `light on` must not
    // run after the `light off` that followed it. `help` tells which verbs are nimrom's.
    let help = if requests.len() > 1 { help(link)? } else { Vec::new() };
    let question = |request: &str| usage::find(request).filter(|&(_, kind)| kind == Kind::Question);
    let changes_nothing = |request: &str| {
        question(request).is_some_and(|(verb, _)| is_ours(verb, &help) == Some(true))
    };
    for group in requests.chunk_by(|a, b| changes_nothing(a) && changes_nothing(b)) {
        match group {
            [request] if question(request).is_none() => {
                aloud(link, request)
                    .map_err(Error::from)
                    .and_then(|(comments, reply)| deliver(&comments, &reply))?
            }
            _ => batch::pipeline(link, group, |reply| deliver(&[], reply))?,
        }
    }
    Ok(())
}

/// The lines of the board's help.
pub fn help<P: Read + Write>(link: &mut Link<P>) -> Result<Remarks, PortError> {
    if link.help.is_none() {
        link.help = Some(confirmed(link, "help")?.0);
    }
    Ok(link.help.clone().unwrap_or_default())
}

/// Makes one request, and returns its `#` lines and its reply. Those lines have no checksum, so the
/// only way to be sure of them is to ask again and compare. That is done only for a verb that is known
/// to be nimrom's, and so is safe to repeat.
fn aloud<P: Read + Write>(
    link: &mut Link<P>,
    request: &str,
) -> Result<(Remarks, String), PortError> {
    let mut rest = Words::new(request.as_bytes());
    if rest.keyword("help") {
        return confirmed(link, request);
    }
    if let Some((verb, kind)) = usage::find(request) {
        rest.keyword(verb);
        let needs_id = kind == Kind::Change && !rest.clone().key("id=");
        return match (is_ours(verb, &help(link)?), needs_id) {
            // A verb that `help` does not list gets an `id` too. Noise may have destroyed its line
            // there, and a move must still not be made twice.
            (Some(true) | None, true) => with_id(link, verb, &rest),
            (Some(true), false) => confirmed(link, request),
            (Some(false), _) | (None, false) => once(link, request),
        };
    }
    // A line that starts with a digit is a move only if the board has nimrom's verbs of play. To find
    // out, send `id=0` alone, which only those verbs answer with `err wrong-id next=N`.
    let is_bare_move = request.starts_with(|c: char| c.is_ascii_digit())
        && usage::next_id(&batch::ask(link, "id=0")?).is_some();
    if is_bare_move { with_id(link, "", &rest) } else { once(link, request) }
}

/// Makes a change to the game in play, under the `id` that the board says is next.
fn with_id<P: Read + Write>(
    link: &mut Link<P>,
    verb: &str,
    words: &Words<'_>,
) -> Result<(Remarks, String), PortError> {
    // The first try has `id=0`, which is never right, so the board's refusal names the right `id`. If
    // the board resets meanwhile, that one is refused too, and the loop tries the newly named one.
    let (mut id, mut answer) = (0, Default::default());
    for _ in 0..TRIES {
        let request = format!("{verb} id={id} {}", String::from_utf8_lossy(words.rest()));
        if request.len() > link.max_request {
            return Ok((Vec::new(), format!("err {}", Refusal::TOO_LONG)));
        }
        // Until the board has refused `id=0`, nothing shows that this verb honours an `id`. So the
        // first try is not repeated for its comments.
        let ask = if id == 0 { once } else { confirmed };
        answer = ask(link, request.trim())?;
        let Some(next) = usage::next_id(&answer.1) else { break };
        id = next;
    }
    Ok(answer)
}

/// Makes a request, and never repeats it just for its comments. On a clean link it is sent once. On a
/// link that has shown damage it is sent at least twice anyway, to confirm the reply, and only the
/// comments that came with both of the last two sendings are kept.
fn once<P: Read + Write>(
    link: &mut Link<P>,
    request: &str,
) -> Result<(Remarks, String), PortError> {
    let reply = batch::ask(link, request)?;
    let is_sure = |line: &&Vec<u8>| !link.noisy || link.earlier_comments.contains(line);
    let comments = link.comments.iter().filter(|_| reply.starts_with("ok")).filter(is_sure);
    Ok((printable(comments), reply))
}

/// Makes a request that is safe to repeat, until the same comments have come twice in a row, or
/// [`TRIES`] times. It returns the comments that can be trusted, and the reply.
fn confirmed<P: Read + Write>(
    link: &mut Link<P>,
    request: &str,
) -> Result<(Remarks, String), PortError> {
    let (mut tries, mut reply) = (Vec::new(), String::new());
    while tries.len() < TRIES && !matches!(&tries[..], [.., before, last] if before == last) {
        reply = batch::ask(link, request)?;
        if reply.starts_with("err") {
            return Ok((Vec::new(), reply));
        }
        tries.push(std::mem::take(&mut link.comments));
    }
    let last = tries.pop().unwrap_or_default();
    // If the last two tries agree, all their lines are kept. If not, a line of the last try is kept
    // only if two earlier tries had it too, since over many noisy tries the same damage may come twice
    // by chance.
    let needed = if tries.last() == Some(&last) { 1 } else { 2 };
    let times = |line: &Vec<u8>| tries.iter().filter(|earlier| earlier.contains(line)).count();
    let sure = last.iter().filter(|line| times(line) >= needed);
    Ok((printable(sure), reply))
}

/// The `lines` without any byte that could act on a terminal.
fn printable<'a>(lines: impl Iterator<Item = &'a Vec<u8>>) -> Remarks {
    let text = |line: &Vec<u8>| {
        line.iter().copied().filter(|&byte| is_printable(byte)).map(char::from).collect()
    };
    lines.map(text).collect()
}

/// Whether the device's `verb` is nimrom's and not the firmware's own, or `None` if `help` does not
/// list it.
fn is_ours(verb: &str, help: &[String]) -> Option<bool> {
    usage::verbs(help).find(|listed| listed.name == verb).map(|listed| listed.kind.is_some())
}
