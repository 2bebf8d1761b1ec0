//! `nimrom VERB WORD…`: one request.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use nimrom::Take;
use nimrom::host::{Backend, Error};

use crate::explain::explain;
use crate::request::{Form, Request, parse_number, refusal};
use crate::{effort, heaps};

/// Opens the back end. It is not opened for a request that is refused here.
pub type Open<'a> = &'a dyn Fn() -> Result<Box<dyn Backend>, Error>;

pub fn run(open: Open<'_>, verb: &str, words: &[String], on_a_board: bool) -> Result<()> {
    let typed = format!("{verb} {}", words.join(" "));
    let form = match &*verb.to_ascii_lowercase() {
        // A checksum is for the text as it stands, and a control character is the engine's to refuse.
        _ if typed.contains(|c: char| c == '*' || (c.is_ascii_control() && c != '\t')) => None,
        "win" => Some(Form::POSITION),
        "grundy" => Some(Form { count: None, flags: &[] }),
        "move" => Some(Form { count: None, flags: &["misere", "all"] }),
        "period" => Some(Form { count: Some(0), flags: &["outcome"] }),
        "checkers" => Some(Form { count: Some(7), flags: &[] }),
        "table" => return table(open, words, false, on_a_board),
        "summer" => return print(&open()?.ask(&summer(words)?)?),
        _ => None,
    };
    let Some(form) = form else { return print(&open()?.ask(typed.trim_matches(' '))?) };

    let (verb, mut request) = (verb.to_ascii_lowercase(), Request::parse(words, form)?);
    if request.piped {
        request.numbers = heaps::read(&mut io::stdin().lock())?;
    }
    let backend = &mut *open()?;
    let (moves, heaps, play) = (request.moves.as_ref(), &request.numbers, request.play());
    let reply = match &*verb {
        _ if !request.piped => backend.ask(&format!("{verb}{request}")),
        _ if request.has("all") => {
            backend.winning_moves(moves, heaps, play).map(|all| all.to_string())
        }
        "win" => backend
            .outcome(moves, heaps, play)
            .map(|outcome| if outcome.is_win() { "win" } else { "lose" }.to_owned()),
        "grundy" => backend.value(moves, heaps).map(|value| value.to_string()),
        _ => backend.winning_move(moves, heaps, play).map(|take| match take {
            Some(Take { heap, count }) => format!("heap={} take={count}", heap + 1),
            None => "none".to_owned(),
        }),
    };
    print(&reply.map_err(|error| explain(error, backend, &verb, &request, on_a_board))?)
}

fn print(reply: &str) -> Result<()> {
    Ok(writeln!(effort::stdout(), "{reply}")?)
}

/// The wire takes only ASCII, and only a name's initial matters.
fn summer(words: &[String]) -> Result<String, Error> {
    let mut words = words.iter().flat_map(|word| word.split_whitespace());
    let (Some(gallons), Some(name)) = (words.next(), words.next()) else {
        return Err(Error::Refused("err bad-args expected N and a name".to_owned()));
    };
    let gallons = parse_number(gallons)?;
    match name.chars().next().filter(|initial| initial.is_alphabetic()) {
        Some(initial) => {
            Ok(format!("summer {gallons} {}", if initial.is_uppercase() { 'G' } else { 'b' }))
        }
        None => Err(refusal("bad-args", name, "a name starts with a letter")),
    }
}

/// Prints any number of values, or of `outcomes`, as they come.
pub fn table(open: Open<'_>, words: &[String], outcomes: bool, on_a_board: bool) -> Result<()> {
    let flags: &[&str] = if outcomes { &["misere"] } else { &[] };
    let request = Request::parse(words, Form { count: Some(2), flags })?;
    let [from, count] = request.numbers[..] else {
        return Err(Error::Refused("err bad-args expected FROM and COUNT".to_owned()).into());
    };
    let last = count.checked_sub(1).and_then(|past| from.checked_add(past)).ok_or_else(|| {
        refusal(
            "bad-number",
            &count.to_string(),
            format_args!("COUNT is from 1, and the last heap is {}", u64::MAX),
        )
    })?;
    let (backend, moves) = (&mut *open()?, request.moves.as_ref());
    let (mut out, mut text) = (BufWriter::new(effort::stdout()), Vec::new());
    let printed = if outcomes {
        backend.outcomes_in_parts(moves, from..=last, request.play(), &mut |outcomes| {
            text.clear();
            text.extend(outcomes.iter().map(|outcome| if outcome.is_win() { b'W' } else { b'L' }));
            out.write_all(&text).map_err(Error::Output)
        })
    } else {
        let (mut digits, mut space) = (itoa::Buffer::new(), &b""[..]);
        backend.table_in_parts(moves, from..=last, &mut |values| {
            text.clear();
            for &value in values {
                text.extend_from_slice(std::mem::replace(&mut space, b" "));
                text.extend_from_slice(digits.format(value).as_bytes());
            }
            out.write_all(&text).map_err(Error::Output)
        })
    };
    printed.map_err(|error| explain(error, backend, "table", &request, on_a_board))?;
    writeln!(out)?;
    Ok(out.flush()?)
}
