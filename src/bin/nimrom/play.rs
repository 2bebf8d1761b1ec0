//! `nimrom play`: a game against the engine.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result};
use nimrom::host::{Backend, MoveList};
use nimrom::{Illegal, Level, Match, Play, Player, Take};

use crate::request::{Request, refusal};
use crate::session::Session;
use crate::{number, progress};

const DEFAULT_HEAP: u64 = 20;
/// The most counters drawn for one heap.
const DRAWN: u64 = 50;
/// The most that is kept of a typed line.
const MAX_LINE: u64 = 256;

struct Contest<'a> {
    backend: &'a mut dyn Backend,
    request: &'a Request,
    /// The moves, even where the request leaves them to the back end.
    moves: &'a MoveList,
    game: Match<'a, Vec<u64>>,
}

/// What the person does with a turn.
#[derive(PartialEq)]
enum Turn {
    Moved,
    Passed,
    Quit,
}

pub fn run(mut session: Session, engine_first: bool, level: Level) -> Result<()> {
    let request = &mut session.request;
    if request.piped {
        return Err(refusal("bad-args", "-", "play reads your moves from standard input").into());
    }
    if request.numbers.is_empty() {
        request.numbers.push(DEFAULT_HEAP);
    }
    // Heaps only shrink, so a back end that answers this can answer all that the game will ask.
    session.explained(|backend, request| {
        backend.winning_move(request.moves.as_ref(), &request.numbers, request.play())
    })?;
    let (moves, request) = (session.moves()?, &session.request);
    let rules = moves.rules(request.numbers.iter().copied().max().unwrap_or(0))?;
    let game = Match::new(&*rules, request.numbers.clone(), request.play());
    Contest { backend: &mut *session.backend, request, moves: &moves, game }
        .play(engine_first, level)
}

impl Contest<'_> {
    fn play(&mut self, engine_first: bool, level: Level) -> Result<()> {
        let (input, out) = (&mut io::stdin().lock(), &mut progress::stdout());
        let ending = if self.request.play() == Play::Misere { "wins" } else { "loses" };
        writeln!(out, "Take {} from a heap. Whoever cannot move {ending}.", self.list("or"))?;
        writeln!(out, "{}", self.usage())?;
        if !engine_first {
            writeln!(out, "You start, or type pass to let the engine.")?;
        }

        let (mut you, mut opening) =
            (if engine_first { Player::Second } else { Player::First }, true);
        loop {
            writeln!(out)?;
            self.draw(out)?;
            let yours = self.game.mover() == you;
            if let Some(winner) = self.game.winner() {
                let stuck = if yours { "You cannot move" } else { "The engine cannot move" };
                let winner = if winner == you { "You win!" } else { "The engine wins." };
                return Ok(writeln!(out, "{stuck}. {winner}")?);
            }
            if yours {
                match self.prompt(opening, input, out)? {
                    Turn::Moved => {}
                    Turn::Passed => you = you.other(),
                    Turn::Quit => return Ok(writeln!(out, "Game left unfinished.")?),
                }
            } else {
                let (winning, random) =
                    (self.winning_move()?, RandomState::new().hash_one(()) as u32);
                let take =
                    self.game.choose_knowing(winning, level, random).context("no move is left")?;
                self.game.make(take).context("the engine named an illegal move")?;
                writeln!(out, "The engine takes {}.", describe(take))?;
            }
            opening = false;
        }
    }

    fn winning_move(&mut self) -> Result<Option<Take>> {
        let (moves, play) = (self.request.moves.as_ref(), self.request.play());
        Ok(self.backend.winning_move(moves, self.game.heaps(), play)?)
    }

    /// Asks until the answer is legal.
    fn prompt(
        &mut self,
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
            let line = String::from_utf8_lossy(&line).to_lowercase();
            let made = match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["quit" | "q"] => return Ok(Turn::Quit),
                ["pass"] if opening => return Ok(Turn::Passed),
                ["pass"] => Err("You can pass only before the first move.".to_owned()),
                ["hint" | "h" | "?"] => Err(match self.winning_move()? {
                    Some(take) => format!("Hint: take {}.", describe(take)),
                    None => "Hint: every move loses against perfect play.".to_owned(),
                }),
                [count] if self.game.heaps().len() == 1 => self.make("1", count),
                [heap, count] => self.make(heap, count),
                _ => Err(self.usage()),
            };
            match made {
                Ok(()) => return Ok(Turn::Moved),
                Err(remark) => writeln!(out, "{remark}")?,
            }
        }
    }

    /// Makes the move that these words name, or says why it is illegal.
    fn make(&mut self, heap: &str, count: &str) -> Result<(), String> {
        let (Ok(number), Ok(count)) = (heap.parse::<usize>(), number::parse(count)) else {
            return Err(self.usage());
        };
        let heap = number.wrapping_sub(1);
        self.game.make(Take { heap, count }).map_err(|illegal| {
            match (illegal, self.game.heaps().get(heap)) {
                (_, None) => format!("There is no heap {number}. {}", self.usage()),
                // An endless set is listed only as far as the heaps go.
                (_, Some(&size)) if illegal == Illegal::TooFew || count > size => {
                    format!("You cannot take {count}: heap {number} has only {size}.")
                }
                _ => format!("You cannot take {count}: the moves are {}.", self.list("and")),
            }
        })
    }

    fn draw(&self, out: &mut impl Write) -> io::Result<()> {
        let heaps = self.game.heaps();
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

    fn usage(&self) -> String {
        let form = match (self.game.heaps().len(), self.game.legal_moves().next()) {
            (1, _) => "how many to take".to_owned(),
            (_, example) => {
                format!("a heap and how many to take (2 {})", example.map_or(1, |take| take.count))
            }
        };
        format!("Type {form}, hint or quit.")
    }

    /// The moves, as `1, 3, 7 or 8`.
    fn list(&self, conjunction: &str) -> String {
        let in_words = |item: &str| match (item, item.split_once("..")) {
            (_, Some((least, ""))) => format!("{least} or more"),
            (_, Some((least, most))) => format!("{least} to {most}"),
            ("squares", _) => "any square".to_owned(),
            ("primes", _) => "any prime".to_owned(),
            ("fibonacci", _) => "any Fibonacci number".to_owned(),
            ("powers", _) => "any power of 2".to_owned(),
            _ => item.to_owned(),
        };
        let items: Vec<String> = self.moves.to_string().split(',').map(in_words).collect();
        match items.split_last() {
            Some((last, rest @ [_, ..])) => format!("{} {conjunction} {last}", rest.join(", ")),
            _ => items.concat(),
        }
    }
}

fn describe(Take { heap, count }: Take) -> String {
    format!("{count} from heap {}", heap + 1)
}
