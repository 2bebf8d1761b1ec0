//! `nimrom VERB WORD…`, which makes one request, such as `win 3 4`, and prints the reply.

use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::Result;
use clap::ArgMatches;
use nimrom::host::{Backend, Error, GameName};

use crate::args::Cli;
use crate::progress;
use crate::request::Request;
use crate::session::Session;
use crate::typed::{self, refusal};
use crate::words::{self, Flag};

pub fn run(cli: &Cli, verb: &str, matches: &ArgMatches) -> Result<()> {
    let words = words::positional(matches);
    let line = format!("{verb} {}", words.join(" "));
    // A request is normally parsed and rewritten in the protocol's strict grammar. That would break a
    // checksum, which follows a `*`, and could hide a control character that ought to be refused. So
    // such a line is sent as it was typed.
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
    let reply = Session::open(cli, request)?.explained(reply)?;
    Ok(writeln!(progress::stdout(), "{reply}")?)
}

/// Sends a request as it stands, and prints the reply.
pub fn verbatim(cli: &Cli, request: &str) -> Result<()> {
    let reply = aloud(&mut *cli.open()?, request.trim_matches(' '))?;
    Ok(writeln!(progress::stdout(), "{reply}")?)
}

/// Sends a request and gives its reply. If standard output is a terminal, it also prints the comment
/// lines, starting with `#`, that come before the reply.
fn aloud(backend: &mut dyn Backend, request: &str) -> Result<String, Error> {
    match io::stdout().is_terminal() {
        true => backend.ask_aloud(request, &mut progress::stdout()),
        false => backend.ask(request),
    }
}

/// Gets the reply to `request`, which is usually sent as one line of text. Heaps from standard input
/// may be too many for a line, so they go to the back end's methods such as `outcome`, and the reply is
/// worded here.
fn reply(
    backend: &mut dyn Backend,
    game: Option<&GameName>,
    request: &Request,
) -> Result<String, Error> {
    let (heaps, play) = (&request.numbers, request.play());
    Ok(match &*request.verb {
        verb if verb == "new" || !request.piped => aloud(backend, &request.to_string())?,
        "win" => {
            if backend.outcome(game, heaps, play)?.is_win() { "win" } else { "lose" }.to_owned()
        }
        "grundy" => backend.value(game, heaps)?.to_string(),
        _ if request.has(Flag::All) => backend.winning_moves(game, heaps, play)?.to_string(),
        _ => backend
            .winning_move(game, heaps, play)?
            .map_or("none".to_owned(), |best| best.to_string()),
    })
}

/// Builds the `summer` request from N and a name. The protocol takes only ASCII, and all that matters
/// is whether the name starts with a capital, which makes it a girl's. So the name is sent as `G` or
/// `b`.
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

/// `nimrom table FROM COUNT`: prints the Grundy values of those heaps, or a `W` or `L` for each with
/// `--outcomes`. They are printed as they arrive, so COUNT may be of any size.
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
    Session::open(cli, request)?.explained(|backend, game, request| {
        if request.has(Flag::Outcomes) {
            return backend.outcomes_in_parts(game, from..=last, request.play(), &mut |outcomes| {
                text.clear();
                text.extend(outcomes.iter().map(|one| if one.is_win() { b'W' } else { b'L' }));
                out.write_all(&text).map_err(Error::Output)
            });
        }
        let (mut digits, mut space) = (itoa::Buffer::new(), &b""[..]);
        backend.table_in_parts(game, from..=last, &mut |values| {
            text.clear();
            for &value in values {
                text.extend_from_slice(std::mem::replace(&mut space, b" "));
                text.extend_from_slice(digits.format(value).as_bytes());
            }
            out.write_all(&text).map_err(Error::Output)
        })
    })?;
    writeln!(out)?;
    Ok(out.flush()?)
}
