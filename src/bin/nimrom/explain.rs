//! An engine's refusal is short and never quotes the request. This adds the word and the limit.

use nimrom::host::{Backend, Code, Error, Limits};

use crate::request::Request;

pub fn explain(
    error: Error,
    backend: &mut dyn Backend,
    verb: &str,
    request: &Request,
    on_a_board: bool,
) -> Error {
    let (Some(code), Error::Refused(line)) = (error.code(), &error) else { return error };
    let Ok(limits) = backend.limits() else { return error };
    match cause(code, line, &limits, verb, request, on_a_board) {
        Some(cause) => Error::Refused(format!("{line} ({cause})")),
        None => error,
    }
}

fn cause(
    code: Code,
    line: &str,
    limits: &Limits,
    verb: &str,
    request: &Request,
    on_a_board: bool,
) -> Option<String> {
    let count = request.numbers.len();
    let mut game = format!("moves={}", request.moves.as_ref().unwrap_or(&limits.game));
    if game.len() > 60 {
        game = format!("{}...", &game[..60]);
    }
    let heap = match request.numbers[..] {
        [from, count] if verb == "table" => Some(from + (count - 1)),
        _ => request.numbers.iter().copied().max(),
    };
    let subject = heap
        .map_or_else(|| format!("the period of {game}"), |heap| format!("heap {heap} with {game}"));
    let flag = ["all", "outcome"].into_iter().find(|flag| request.has(flag));
    Some(match code {
        Code::TooBig if line.contains("too many heaps") || (on_a_board && count > limits.heaps) => {
            format!("{count} heaps; the limit is {}", limits.heaps)
        }
        Code::TooBig if line.contains("too many") => {
            format!("{game}; the limit is {}", limits.moves)
        }
        Code::TooBig if on_a_board => {
            format!("{subject}; the workspace holds {} values", limits.workspace?)
        }
        Code::TooBig => subject,
        Code::TooLong => {
            let checksum = if on_a_board { " with a checksum of 5" } else { "" };
            format!(
                "{} bytes; the limit is {}{checksum}",
                format!("{verb}{request}").len(),
                limits.line
            )
        }
        Code::UnknownGame => {
            format!("{game}; it plays moves={} and what `games` lists", limits.game)
        }
        Code::BadNumber | Code::BadArgs if on_a_board && flag.is_some() => {
            format!("{:?}: only a computer takes it", flag?)
        }
        Code::BadNumber if on_a_board && request.moves.is_some() => {
            format!("{game}: this board cannot take it")
        }
        Code::BadNumber if verb == "checkers" => {
            let out_of_range =
                |&(column, &n): &(usize, &u64)| n == 0 || (column >= 3 && n > u32::MAX.into());
            let (_, number) = request.numbers.iter().enumerate().find(out_of_range)?;
            format!("{number}: each is from 1, and a move is at most {}", u32::MAX)
        }
        Code::BadArgs if verb == "checkers" => format!("{count} numbers; it takes 7"),
        Code::BadArgs if count == 0 => "no heap is given".to_owned(),
        _ => return None,
    })
}
