//! Making a refusal more helpful. An `err` reply is short and never quotes the request, so this
//! appends, in parentheses, the word that is likely at fault or the limit that was passed.

use nimrom::host::{Backend, Code, Error};

use crate::request::Request;
use crate::words::Flag;

pub fn refusal(
    error: Error,
    backend: &mut dyn Backend,
    request: &Request,
    on_a_board: bool,
) -> Error {
    match error.code().and_then(|code| cause(code, backend, request, on_a_board)) {
        Some(cause) => Error::Refused(format!("{error} ({cause})")),
        None => error,
    }
}

fn cause(
    code: Code,
    backend: &mut dyn Backend,
    request: &Request,
    on_a_board: bool,
) -> Option<String> {
    let (limits, verb, count) = (backend.limits().ok()?, &request.verb, request.numbers.len());
    let name = request.game.as_ref().or(limits.game.as_ref())?;
    let mut game = name.to_string();
    if game.len() > 60 {
        game = format!("{}...", &game[..60]);
    }
    let heap = match request.numbers[..] {
        [from, count] if verb == "table" => Some(from + (count - 1)),
        _ => request.numbers.iter().copied().max(),
    };
    let subject = heap
        .map_or_else(|| format!("the period of {game}"), |heap| format!("heap {heap} with {game}"));
    let flag =
        [Flag::All, Flag::Outcomes].into_iter().find(|&flag| request.has(flag)).map(Flag::name);
    Some(match code {
        Code::BadNumber if !request.names.is_empty() => {
            format!("{:?}", request.names.join(" "))
        }
        Code::TooBig if count > limits.heaps && (on_a_board || !request.piped) => {
            format!("{count} heaps; the limit is {}", limits.heaps)
        }
        Code::TooBig if on_a_board && name.name().is_none() => format!(
            "{subject}; a list may have {} moves, and the workspace holds {} values",
            limits.moves,
            limits.workspace.unwrap_or(0)
        ),
        Code::TooBig => subject,
        Code::TooLong => {
            let checksum = if on_a_board { " with a checksum of 5" } else { "" };
            let (len, id) = (
                request.to_string().len(),
                if on_a_board && verb == "new" { " and an id" } else { "" },
            );
            format!("{len} bytes; the limit is {}{checksum}{id}", limits.line)
        }
        Code::UnknownCommand if verb == "new" => "this board does not play".to_owned(),
        Code::UnknownGame if !on_a_board => game,
        Code::UnknownGame => match backend.ask("games") {
            Ok(games) => format!("{game}; this board has baked {games}"),
            Err(_) => format!("{game}; this board plays {}", limits.game?),
        },
        Code::BadNumber | Code::BadArgs if on_a_board && flag.is_some() => {
            format!("{:?}: only a computer takes it", flag?)
        }
        Code::BadNumber if on_a_board && request.game.is_some() => {
            format!("{game}: this board cannot take it")
        }
        Code::BadNumber if verb == "checkers" => {
            let out_of_range =
                |&(column, &n): &(usize, &u64)| n == 0 || (column >= 3 && n > u32::MAX.into());
            let (_, number) = request.numbers.iter().enumerate().find(out_of_range)?;
            format!("{number}: each is from 1, and a move is at most {}", u32::MAX)
        }
        Code::BadArgs if verb == "checkers" => format!("{count} numbers; it takes 7"),
        Code::BadArgs if count == 0 && ["win", "grundy", "move", "why"].contains(&&**verb) => {
            "no heap is given".to_owned()
        }
        _ => return None,
    })
}
