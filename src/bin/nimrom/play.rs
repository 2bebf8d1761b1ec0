//! `nimrom play`: a person's lines go to the verbs of play, here or on a board.

use std::io::{self, BufRead, BufReader, Read, Write};

use anyhow::Result;
use nimrom::Level;
use nimrom::host::{Backend, Error, Text, parse_number};

use crate::progress;
use crate::session::Session;
use crate::typed::refusal;

/// The most that is kept of a typed line.
const MAX_LINE: u64 = 256;

pub fn run(mut session: Session, engine_first: bool, level: Option<Level>) -> Result<()> {
    if session.request.piped {
        return Err(refusal("bad-args", "-", "play reads your moves from standard input").into());
    }
    if engine_first {
        // A board with no verbs of play at all is refused below, for that.
        let verbs = session.backend.verbs_of_play()?;
        if !verbs.is_empty() && !verbs.iter().any(|line| line.starts_with("pass ")) {
            return Err(refusal("bad-args", "--engine-first", "this board has no pass").into());
        }
    }
    session.request.verb = "new".to_owned();
    session.request.names.extend(level.map(|level| format!("level={level}")));
    let opening = session.explained(|backend, _, request| said(backend, &request.to_string()))?;

    let (backend, out) = (&mut *session.backend, &mut progress::stdout());
    writeln!(out, "Type quit to leave.")?;
    let opening = if engine_first { after_a_pass(backend, opening)? } else { opening };
    write!(out, "{opening}")?;

    let (input, mut line) = (&mut BufReader::new(Text::new(io::stdin().lock())), Vec::new());
    while input.take(MAX_LINE).read_until(b'\n', &mut line)? > 0 {
        let request = in_plain_digits(&String::from_utf8_lossy(&line).to_lowercase());
        if line.len() as u64 == MAX_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            writeln!(out, "That line is over {MAX_LINE} bytes long.")?;
        } else if ["quit", "exit", "q"].contains(&&*request) {
            break;
        } else {
            match said(backend, if request.is_empty() { "board" } else { &request }) {
                Err(Error::Refused(reply)) => writeln!(out, "{reply}")?,
                said => write!(out, "{}", said?)?,
            }
        }
        line.clear();
    }
    Ok(())
}

/// Lets the engine start the game that has just begun with this `opening`, and gives what to show.
fn after_a_pass(backend: &mut dyn Backend, opening: String) -> Result<String, Error> {
    let position = backend.ask("board")?;
    let mut words = position.split(' ');
    let heaps = words.next().and_then(|word| word.strip_prefix("heaps="));
    let (Some(heaps), Some("turn=you")) = (heaps, words.next()) else { return Ok(opening) };
    // The lines that `board` says too ask the person for a move. The rest of the opening is the rules.
    let prompt = said(backend, "board")?;
    let rules = opening.split_inclusive('\n').filter(|line| !prompt.contains(line));
    let (rules, heaps) = (String::from_iter(rules), heaps.replace(',', " "));
    Ok(format!("{rules}I start, from {heaps}.\n{}", said(backend, "pass")?))
}

/// What the engine tells a person: its `#` lines without their marks, or else its reply.
fn said(backend: &mut dyn Backend, request: &str) -> Result<String, Error> {
    let mut comments = Vec::new();
    let reply = backend.ask_aloud(request, &mut comments)?;
    let comments = String::from_utf8_lossy(&comments);
    let lines = comments.lines().map(|line| format!("{}\n", line.get(2..).unwrap_or_default()));
    Ok(if comments.is_empty() {
        format!("ok {reply}").trim_end().to_owned() + "\n"
    } else {
        lines.collect()
    })
}

/// A `line` with each number such as `1e3` written out.
fn in_plain_digits(line: &str) -> String {
    let plain = |word: &str| match parse_number(word) {
        Ok(number) if !word.starts_with('0') => number.to_string(),
        _ => word.to_owned(),
    };
    Vec::from_iter(line.split_whitespace().map(plain)).join(" ")
}
