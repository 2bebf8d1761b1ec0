//! `nimrom VERB WORD…`: one request.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use clap::ArgMatches;
use nimrom::host::{Backend, Error};
use nimrom::rule::HeapMove;
use nimrom::{Outcome, Take};

use crate::args::Cli;
use crate::progress;
use crate::request::Request;
use crate::session::Session;
use crate::typed::{self, refusal};
use crate::words::{self, Flag};

pub fn run(cli: &Cli, verb: &str, matches: &ArgMatches) -> Result<()> {
    let words = words::positional(matches);
    let line = format!("{verb} {}", words.join(" "));
    // A checksum is for the text as it stands, and a control character is the engine's to refuse.
    let is_verbatim = line.contains(|c: char| c == '*' || (c.is_ascii_control() && c != '\t'));
    if (is_verbatim && !words::has_options(matches)) || ["games", "info"].contains(&verb) {
        return verbatim(cli, &line);
    }
    if verb == "summer" {
        return verbatim(cli, &summer(&words)?);
    }
    let mut request = Request::parse(verb, words::all(matches))?;
    if verb == "table" {
        return table(cli, request);
    }
    if request.piped {
        request.numbers = typed::heaps(io::stdin().lock())?;
    }
    let mut session = Session::open(cli, request)?;
    if session.request.piped {
        session.rules()?;
    }
    let reply = session.explained(reply)?;
    Ok(writeln!(progress::stdout(), "{reply}")?)
}

/// Sends a request as it stands, and prints the reply.
pub fn verbatim(cli: &Cli, request: &str) -> Result<()> {
    let reply = cli.open()?.ask(request.trim_matches(' '))?;
    Ok(writeln!(progress::stdout(), "{reply}")?)
}

/// Heaps from standard input may be too many for a line, so they go by the typed calls.
fn reply(backend: &mut dyn Backend, request: &Request) -> Result<String, Error> {
    let (moves, heaps, play) = (request.moves.as_ref(), &request.numbers, request.play());
    let verdict = |outcome: Outcome| if outcome.is_win() { "win" } else { "lose" }.to_owned();
    Ok(match (&*request.verb, &request.game) {
        _ if !request.piped => backend.ask(&request.to_string())?,
        ("win", None) => verdict(backend.outcome(moves, heaps, play)?),
        ("win", Some(game)) => verdict(backend.outcome_of(game, heaps)?),
        ("grundy", None) => backend.value(moves, heaps)?.to_string(),
        ("grundy", Some(game)) => backend.value_of(game, heaps)?.to_string(),
        (_, None) if request.has(Flag::All) => {
            backend.winning_moves(moves, heaps, play)?.to_string()
        }
        (_, Some(_)) if request.has(Flag::All) => backend.ask(&request.to_string())?,
        (_, None) => match backend.winning_move(moves, heaps, play)? {
            Some(Take { heap, count }) => format!("heap={} take={count}", heap + 1),
            None => "none".to_owned(),
        },
        (_, Some(game)) => match backend.winning_move_of(game, heaps)? {
            Some(HeapMove { heap, leave }) => {
                format!("heap={} take={} leave={leave}", heap + 1, leave.taken_from(heaps[heap]))
            }
            None => "none".to_owned(),
        },
    })
}

/// The wire takes only ASCII, and only a name's initial matters.
fn summer(words: &[String]) -> Result<String, Error> {
    let mut words = words.iter().flat_map(|word| word.split_whitespace());
    let (Some(gallons), Some(name)) = (words.next(), words.next()) else {
        return Err(Error::Refused("err bad-args expected N and a name".to_owned()));
    };
    let gallons = typed::number(gallons)?;
    let initial = name.chars().next().filter(|initial| initial.is_alphabetic());
    let initial =
        initial.ok_or_else(|| refusal("bad-args", name, "a name starts with a letter"))?;
    Ok(format!("summer {gallons} {}", if initial.is_uppercase() { 'G' } else { 'b' }))
}

/// Prints any number of values, or of outcomes, as they come.
fn table(cli: &Cli, request: Request) -> Result<()> {
    if request.has(Flag::Misere) && !request.has(Flag::Outcomes) {
        return Err(refusal("bad-args", "misere", "it goes with --outcomes").into());
    }
    let [from, count] = request.numbers[..] else {
        return Err(Error::Refused("err bad-args expected FROM and COUNT".to_owned()).into());
    };
    let last = count.checked_sub(1).and_then(|past| from.checked_add(past)).ok_or_else(|| {
        let limits = format!("COUNT is from 1, and the last heap is {}", u64::MAX);
        refusal("bad-number", &count.to_string(), limits)
    })?;
    let (mut out, mut text) = (BufWriter::new(progress::stdout()), Vec::new());
    let mut session = Session::open(cli, request)?;
    if session.request.has(Flag::Outcomes) {
        session.outcomes_in_parts(from..=last, &mut |outcomes| {
            text.clear();
            text.extend(outcomes.iter().map(|one| if one.is_win() { b'W' } else { b'L' }));
            out.write_all(&text).map_err(Error::Output)
        })?;
    } else {
        let (mut digits, mut space) = (itoa::Buffer::new(), &b""[..]);
        session.table_in_parts(from..=last, &mut |values| {
            text.clear();
            for &value in values {
                text.extend_from_slice(std::mem::replace(&mut space, b" "));
                text.extend_from_slice(digits.format(value).as_bytes());
            }
            out.write_all(&text).map_err(Error::Output)
        })?;
    }
    writeln!(out)?;
    Ok(out.flush()?)
}
