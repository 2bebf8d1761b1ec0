//! `nimrom play`: a game against the engine.

mod words;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read, Write};

use anyhow::{Context, Result, bail};
use nimrom::host::{GameName, Text};
use nimrom::{Illegal, Level, Match, Move, Play, Player};

use crate::progress;
use crate::session::Session;
use crate::typed::refusal;

const DEFAULT_HEAP: u64 = 20;
/// The most heaps at a time.
const ROOM: usize = 1024;
/// The most that is kept of a typed line.
const MAX_LINE: u64 = 256;

/// A game whose rules are known here, and whose winning moves the back end names.
struct Contest<'a> {
    session: Session,
    name: &'a GameName,
    game: Match<'a, ROOM>,
    /// The most heaps that the back end takes.
    most_heaps: usize,
}

/// What the person does with a turn.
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
    // Heaps only shrink, so a back end that answers this can solve every heap of the game.
    session.explained(|backend, game, request| {
        backend.winning_move(game, &request.numbers, request.play())
    })?;
    let (name, most_heaps) = (session.game()?, session.backend.limits()?.heaps);
    let (heaps, play) = (&session.request.numbers, session.request.play());
    let rules = match name.rules(heaps.iter().copied().max().unwrap_or(0)) {
        Err(_) if name.name().is_some() => {
            bail!("only the board knows the rule of {name}; play it there with new and take")
        }
        rules => rules?,
    };
    let game = Match::new(&*rules, heaps, play).with_context(|| format!("over {ROOM} heaps"))?;
    Contest { session, name: &name, game, most_heaps }.take_turns(engine_first, level)
}

impl Contest<'_> {
    fn take_turns(&mut self, engine_first: bool, level: Level) -> Result<()> {
        let input = &mut BufReader::new(Text::new(io::stdin().lock()));
        let out = &mut progress::stdout();
        let ending = if self.session.request.play() == Play::Misere { "wins" } else { "loses" };
        writeln!(out, "{} Whoever cannot move {ending}.\n{}", self.name.describe(), self.usage())?;
        if !engine_first {
            writeln!(out, "You start, or type pass to let the engine.")?;
        }

        let (mut you, mut opening) =
            (if engine_first { Player::Second } else { Player::First }, true);
        loop {
            writeln!(out)?;
            words::draw(self.game.heaps(), out)?;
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
                writeln!(out, "The engine {}.", words::describe(self.reply(level)?, "s"))?;
            }
            opening = false;
        }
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
            let made = match String::from_utf8_lossy(&line).to_lowercase().trim() {
                "quit" | "q" => return Ok(Turn::Quit),
                "pass" if opening => return Ok(Turn::Passed),
                "pass" => Err("You can pass only before the first move.".to_owned()),
                "hint" | "h" | "?" => Err(match self.winning_move()? {
                    Some(best) => format!("Hint: {}.", words::describe(best, "")),
                    None => "Hint: every move loses against perfect play.".to_owned(),
                }),
                line => self.make(line),
            };
            match made {
                Ok(()) => return Ok(Turn::Moved),
                Err(remark) => writeln!(out, "{remark}")?,
            }
        }
    }

    fn usage(&self) -> String {
        words::usage(self.game.heaps(), self.name.name().is_some())
    }

    /// Makes the move that `line` names, or says why it is illegal.
    fn make(&mut self, line: &str) -> Result<(), String> {
        let made = words::read(line, self.game.heaps()).ok_or_else(|| self.usage())?;
        let (number, take) = (made.heap.wrapping_add(1), made.take);
        let size = self.game.heaps().get(made.heap).map_or(0, |heap| heap.size());
        self.game.make(made).map_err(|illegal| match illegal {
            Illegal::NoSuchHeap => format!("There is no heap {number}. {}", self.usage()),
            Illegal::TooFew => format!("You cannot take {take}: heap {number} has only {size}."),
            Illegal::WrongTotal => {
                format!("That does not add up to heap {number}, which has {size}.")
            }
            Illegal::NoRoom => format!("There is no room for more than {ROOM} heaps."),
            _ => format!("That is no move of this game. {}", self.name.describe()),
        })
    }

    fn reply(&mut self, level: Level) -> Result<Move> {
        let (winning, random) = (self.winning_move()?, RandomState::new().hash_one(()) as u32);
        let chosen =
            self.game.choose_knowing(winning, level, random)?.context("no move is left")?;
        self.game.make(chosen).context("the engine named an illegal move")?;
        Ok(chosen)
    }

    fn winning_move(&mut self) -> Result<Option<Move>> {
        let all = self.game.heaps().iter().enumerate();
        let playable = all.filter(|(_, heap)| heap.moves().next().is_some());
        let mut heaps = Vec::from_iter(playable.map(|(index, heap)| (index, heap.size())));
        let Session { backend, request, .. } = &mut self.session;
        // A board takes only a few heaps. In normal play, two of one size cancel out.
        if heaps.len() > self.most_heaps && request.play() == Play::Normal {
            let mut unpaired = BTreeMap::new();
            for (index, size) in heaps {
                if unpaired.remove(&size).is_none() {
                    unpaired.insert(size, index);
                }
            }
            heaps = unpaired.into_iter().map(|(size, index)| (index, size)).collect();
        }
        let (indices, sizes): (Vec<usize>, Vec<u64>) = heaps.into_iter().unzip();
        if sizes.is_empty() {
            return Ok(None);
        }
        let best = backend.winning_move(request.game.as_ref(), &sizes, request.play())?;
        Ok(best.map(|best| Move { heap: indices[best.heap], ..best }))
    }
}
