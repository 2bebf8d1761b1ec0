//! `nimrom play`: a game against the engine.

pub mod words;

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read, Write};

use anyhow::{Context, Result, bail};
use nimrom::host::{GameName, Text};
use nimrom::{Duel, Game, Illegal, Level, Move, Play, Turn};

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
    rules: &'a dyn Game,
    duel: Duel<ROOM>,
    /// The most heaps that the back end takes.
    most_heaps: usize,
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
    let mut duel = Duel::new();
    duel.start(&*rules, heaps, play, level).with_context(|| format!("over {ROOM} heaps"))?;
    duel.stir(RandomState::new().hash_one(()) as u32);
    Contest { session, name: &name, rules: &*rules, duel, most_heaps }.take_turns(engine_first)
}

impl Contest<'_> {
    fn take_turns(&mut self, engine_first: bool) -> Result<()> {
        let input = &mut BufReader::new(Text::new(io::stdin().lock()));
        let (out, play) = (&mut progress::stdout(), self.duel.play());
        writeln!(out, "{}\n{}", words::rules(self.name, play), self.usage())?;
        match engine_first {
            true => self.duel.pass(),
            false => writeln!(out, "You start, or type pass to let the engine.")?,
        }

        let mut opening = true;
        let ending = loop {
            writeln!(out)?;
            words::draw(self.duel.heaps(), out)?;
            match (self.duel.turn(), play) {
                (Turn::Yours, _) => self.prompt(opening, input, out)?,
                (Turn::Engines, _) => {
                    writeln!(out, "The engine {}.", words::describe(self.reply()?, "s"))?
                }
                (Turn::YouWon, Play::Normal) => break "The engine cannot move. You win!",
                (Turn::YouWon, Play::Misere) => break "You cannot move. You win!",
                (_, Play::Normal) => break "You cannot move. The engine wins.",
                (_, Play::Misere) => break "The engine cannot move. The engine wins.",
            }
            if self.duel.turn() == Turn::NoGame {
                break "Game left unfinished.";
            }
            opening = false;
        };
        Ok(writeln!(out, "{ending}")?)
    }

    /// Asks until the person moves, passes or quits.
    fn prompt(
        &mut self,
        opening: bool,
        input: &mut impl BufRead,
        out: &mut impl Write,
    ) -> Result<()> {
        loop {
            write!(out, "Your move: ")?;
            out.flush()?;
            let mut line = Vec::new();
            if input.take(MAX_LINE).read_until(b'\n', &mut line)? == 0 {
                self.duel.end();
                return Ok(writeln!(out)?);
            }
            if line.len() as u64 == MAX_LINE && !line.ends_with(b"\n") {
                writeln!(out, "That line is over {MAX_LINE} bytes long.")?;
                input.skip_until(b'\n')?;
                continue;
            }
            let made = match String::from_utf8_lossy(&line).to_lowercase().trim() {
                "quit" | "q" => {
                    self.duel.end();
                    Ok(())
                }
                "pass" if opening => {
                    self.duel.pass();
                    Ok(())
                }
                "pass" => Err("You can pass only before the first move.".to_owned()),
                "hint" | "h" | "?" => Err(match self.winning_move()? {
                    Some(best) => format!("Hint: {}.", words::describe(best, "")),
                    None => "Hint: every move loses against perfect play.".to_owned(),
                }),
                line => self.make(line),
            };
            match made {
                Ok(()) => return Ok(()),
                Err(remark) => writeln!(out, "{remark}")?,
            }
        }
    }

    fn usage(&self) -> String {
        let least = self.duel.first_move().map_or(1, |first| first.take);
        words::usage(self.duel.heaps().len(), least, self.name.name().is_some())
    }

    /// Makes the move that `line` names, or says why it is illegal.
    fn make(&mut self, line: &str) -> Result<(), String> {
        let made = words::read(line, self.duel.heaps()).ok_or_else(|| self.usage())?;
        let (number, take) = (made.heap.wrapping_add(1), made.take);
        let size = self.duel.heaps().get(made.heap).copied().unwrap_or(0);
        self.duel.make(self.rules, made).map_err(|illegal| match illegal {
            Illegal::NoSuchHeap => format!("There is no heap {number}. {}", self.usage()),
            Illegal::TooFew => format!("You cannot take {take}: heap {number} has only {size}."),
            Illegal::WrongTotal => {
                format!("That does not add up to heap {number}, which has {size}.")
            }
            Illegal::NoRoom => format!("There is no room for more than {ROOM} heaps."),
            _ => format!("That is no move of this game. {}", self.name.describe()),
        })
    }

    fn reply(&mut self) -> Result<Move> {
        let winning = self.winning_move()?;
        let chosen = self.duel.choose_knowing(self.rules, winning)?.context("no move is left")?;
        self.duel.make(self.rules, chosen).context("the engine named an illegal move")?;
        Ok(chosen)
    }

    fn winning_move(&mut self) -> Result<Option<Move>> {
        let position = self.duel.position(self.rules);
        let all = position.heaps().iter().enumerate();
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
