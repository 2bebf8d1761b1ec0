//! `nimrom play`: a game against the engine.

mod splitting;
mod subtracting;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read, Write};

use anyhow::Result;
use nimrom::host::{Shim, Text};
use nimrom::{Level, Play, Player};

use crate::progress;
use crate::session::{Rules, Session};
use crate::typed::refusal;

const DEFAULT_HEAP: u64 = 20;
/// The most counters drawn for one heap.
const DRAWN: u64 = 50;
/// The most that is kept of a typed line.
const MAX_LINE: u64 = 256;

/// A game in progress, of either kind, in a person's words.
trait Contest {
    /// What a move may do, in whole sentences.
    fn rules(&self) -> String;

    /// How to type one.
    fn usage(&self) -> String;

    fn heaps(&self) -> Vec<u64>;

    fn mover(&self) -> Player;

    fn winner(&self) -> Option<Player>;

    /// Makes the move that `line` names, or says why it is illegal.
    fn make(&mut self, line: &str) -> Result<(), String>;

    /// A winning move, as advice.
    fn hint(&mut self) -> Result<Option<String>>;

    /// Has the engine move, and tells what it does.
    fn reply(&mut self, level: Level, random: u32) -> Result<String>;
}

/// What the person does with a turn.
enum Turn {
    Moved,
    Passed,
    Quit,
}

/// `shim` knows the rules of heap games, whoever names the winning moves.
pub fn run(mut session: Session, mut shim: Shim, engine_first: bool, level: Level) -> Result<()> {
    let request = &mut session.request;
    if request.piped {
        return Err(refusal("bad-args", "-", "play reads your moves from standard input").into());
    }
    if request.numbers.is_empty() {
        request.numbers.push(DEFAULT_HEAP);
    }
    let (play, largest) = (request.play(), request.numbers.iter().copied().max().unwrap_or(0));
    let start = |contest: &mut dyn Contest| take_turns(contest, play, engine_first, level);
    match session.rules()? {
        Rules::Moves(moves) => {
            // Heaps only shrink, so a back end that answers this can answer all that the game will ask.
            session.explained(|backend, request| {
                backend.winning_move(request.moves.as_ref(), &request.numbers, play)
            })?;
            start(&mut subtracting::Subtracting::new(session, &moves, &*moves.rules(largest)?))
        }
        Rules::Game(name) => {
            let game = splitting::solve(&mut session, &mut shim, &name, largest)?;
            start(&mut splitting::Splitting::new(session, &name, &game)?)
        }
    }
}

fn take_turns(game: &mut dyn Contest, play: Play, engine_first: bool, level: Level) -> Result<()> {
    let (input, out) =
        (&mut BufReader::new(Text::new(io::stdin().lock())), &mut progress::stdout());
    let ending = if play == Play::Misere { "wins" } else { "loses" };
    writeln!(out, "{} Whoever cannot move {ending}.\n{}", game.rules(), game.usage())?;
    if !engine_first {
        writeln!(out, "You start, or type pass to let the engine.")?;
    }

    let (mut you, mut opening) = (if engine_first { Player::Second } else { Player::First }, true);
    loop {
        writeln!(out)?;
        draw(&game.heaps(), out)?;
        let yours = game.mover() == you;
        if let Some(winner) = game.winner() {
            let stuck = if yours { "You cannot move" } else { "The engine cannot move" };
            let winner = if winner == you { "You win!" } else { "The engine wins." };
            return Ok(writeln!(out, "{stuck}. {winner}")?);
        }
        if yours {
            match prompt(game, opening, input, out)? {
                Turn::Moved => {}
                Turn::Passed => you = you.other(),
                Turn::Quit => return Ok(writeln!(out, "Game left unfinished.")?),
            }
        } else {
            let does = game.reply(level, RandomState::new().hash_one(()) as u32)?;
            writeln!(out, "The engine {does}.")?;
        }
        opening = false;
    }
}

/// Asks until the answer is legal.
fn prompt(
    game: &mut dyn Contest,
    opening: bool,
    input: &mut impl BufRead,
    out: &mut impl Write,
) -> Result<Turn> {
    loop {
        write!(out, "Your move: ")?;
        out.flush()?;
        let mut line = Vec::new();
        if input.take(MAX_LINE).read_until(b'\n', &mut line)? == 0 {
            writeln!(out)?;
            return Ok(Turn::Quit);
        }
        if line.len() as u64 == MAX_LINE && !line.ends_with(b"\n") {
            writeln!(out, "That line is over {MAX_LINE} bytes long.")?;
            input.skip_until(b'\n')?;
            continue;
        }
        let made = match String::from_utf8_lossy(&line).to_lowercase().trim() {
            "quit" | "q" => return Ok(Turn::Quit),
            "pass" if opening => return Ok(Turn::Passed),
            "pass" => Err("You can pass only before the first move.".to_owned()),
            "hint" | "h" | "?" => Err(match game.hint()? {
                Some(advice) => format!("Hint: {advice}."),
                None => "Hint: every move loses against perfect play.".to_owned(),
            }),
            line => game.make(line),
        };
        match made {
            Ok(()) => return Ok(Turn::Moved),
            Err(remark) => writeln!(out, "{remark}")?,
        }
    }
}

fn draw(heaps: &[u64], out: &mut impl Write) -> io::Result<()> {
    let width = heaps.iter().max().map_or(0, |size| size.to_string().len());
    let label = heaps.len().to_string().len();
    for (number, &size) in (1..).zip(heaps) {
        let counters = (0..size.min(DRAWN)).map(|n| if n % 5 == 0 { " o" } else { "o" });
        let (counters, more) =
            (String::from_iter(counters), if size > DRAWN { " ..." } else { "" });
        writeln!(out, "heap {number:label$}: {size:width$} |{counters}{more}")?;
    }
    Ok(())
}

/// `items` as `1, 3, 7 or 8`.
fn in_a_row(items: &[String], conjunction: &str) -> String {
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
