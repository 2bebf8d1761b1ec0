//! A request, and whoever is to answer it.

use nimrom::host::{Backend, Code, Error, Limits, MoveList};

use crate::args::Cli;
use crate::request::Request;

pub struct Session {
    pub backend: Box<dyn Backend>,
    pub request: Request,
    on_a_board: bool,
}

impl Session {
    pub fn open(cli: &Cli, request: Request) -> Result<Self, Error> {
        Ok(Self { backend: cli.open()?, request, on_a_board: cli.port.is_some() })
    }

    /// The game's moves, even where the request leaves them to the back end.
    pub fn moves(&mut self) -> Result<MoveList, Error> {
        self.request.moves.clone().map_or_else(|| Ok(self.backend.limits()?.game), Ok)
    }

    /// Makes a `call`. An engine's refusal is short and never quotes the request, so this adds the
    /// word at fault and the limit.
    pub fn explained<T>(
        &mut self,
        call: impl FnOnce(&mut dyn Backend, &Request) -> Result<T, Error>,
    ) -> Result<T, Error> {
        call(&mut *self.backend, &self.request).map_err(|error| {
            let explained = error.code().and_then(|code| {
                let (line, limits) = (error.to_string(), self.backend.limits().ok()?);
                Some(format!("{line} ({})", cause(code, &line, &limits, self)?))
            });
            explained.map_or(error, Error::Refused)
        })
    }
}

fn cause(code: Code, line: &str, limits: &Limits, session: &Session) -> Option<String> {
    let Session { ref request, on_a_board, .. } = *session;
    let verb = &request.verb;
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
            let len = request.to_string().len();
            format!("{len} bytes; the limit is {}{checksum}", limits.line)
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
