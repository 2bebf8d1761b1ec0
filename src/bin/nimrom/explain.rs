//! An engine's refusal is short and never quotes the request. This adds the word at fault and the
//! limit.

use nimrom::host::{Code, Error, GameName, Limits};

use crate::session::Session;
use crate::words::Flag;

pub fn refusal(error: Error, session: &mut Session) -> Error {
    let explained = error.code().and_then(|code| {
        let (line, limits) = (error.to_string(), session.backend.limits().ok()?);
        match &session.request.game {
            // Such a board takes the word for a bad number, or for one too many.
            Some(game) if session.on_a_board && limits.heap_game.is_none() => Some(format!(
                "err unknown-game this board has only subtraction games (game={game}; leave out \
                 --port, or flash a firmware that bakes it)"
            )),
            _ => Some(format!("{line} ({})", cause(code, &line, &limits, session)?)),
        }
    });
    explained.map_or(error, Error::Refused)
}

fn cause(code: Code, line: &str, limits: &Limits, session: &mut Session) -> Option<String> {
    let Session { ref mut backend, ref request, on_a_board } = *session;
    let verb = &request.verb;
    let count = request.numbers.len();
    let mut game = match (&request.moves, request.game.as_ref().or(limits.heap_game.as_ref())) {
        (None, Some(game)) => format!("game={game}"),
        (moves, _) => format!("moves={}", moves.as_ref().unwrap_or(&limits.game)),
    };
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
        Code::TooBig if line.contains("too many heaps") || (on_a_board && count > limits.heaps) => {
            format!("{count} heaps; the limit is {}", limits.heaps)
        }
        Code::TooBig if line.contains("too many") => {
            format!("{game}; the limit is {}", limits.moves)
        }
        Code::TooBig if on_a_board && limits.heap_game.is_none() => {
            format!("{subject}; the workspace holds {} values", limits.workspace?)
        }
        Code::TooBig => subject,
        Code::TooLong => {
            let checksum = if on_a_board { " with a checksum of 5" } else { "" };
            let len = request.to_string().len();
            format!("{len} bytes; the limit is {}{checksum}", limits.line)
        }
        Code::UnknownGame if !on_a_board => game,
        Code::UnknownGame if limits.heap_game.is_some() => {
            let games =
                backend.ask("games").ok().or(limits.heap_game.as_ref().map(GameName::to_string));
            format!("{game}; this board plays game= with {}", games?.replace(' ', ", "))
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
        Code::BadArgs if count == 0 && ["win", "grundy", "move"].contains(&&**verb) => {
            "no heap is given".to_owned()
        }
        _ => return None,
    })
}
