//! The game in play, and what each request does to it.

use super::once::{Changes, WRONG_ID};
use super::read::{self, NOT_TOGETHER, Setup};
use super::{Request, say};
use crate::console::{Error, Words, Writer};
use crate::game::{KeptMove, room_after, taking};
use crate::verbs::FindMove;
use crate::{Duel, Game, Illegal, Move, Rule, Turn};

const NO_GAME: Error = Error::new(&"no-game none is in play, try help");
/// The reply goes on with the game's rule.
const NOT_A_MOVE: Error = Error::new(&"illegal-move that is no move of this game. ");

/// Finds the winning move of a duel, if it has one.
pub type FindBest<'a, const ROOM: usize> =
    &'a mut dyn FnMut(&Duel<ROOM>) -> Result<Option<Move>, Error>;

/// A duel, and what its replies need to know of the last requests.
#[derive(Debug)]
#[repr(C)] // With the heaps last, short offsets reach the rest, which saves about 50 bytes of flash.
pub struct Seat<const ROOM: usize> {
    pub changes: Changes,
    /// The start's own sentence of rules.
    pub(super) rules: Option<&'static str>,
    /// Whether the last move was given as pins.
    was_pins: bool,
    /// Whether the game is a named one, whose moves say what they leave.
    is_named: bool,
    /// The engine's reply to the last move, and the place of the heap that it was made in.
    pub(super) reply_place: u32,
    pub(super) reply: KeptMove,
    pub(super) hint: FindMove,
    pub duel: Duel<ROOM>,
}

impl<const ROOM: usize> Seat<ROOM> {
    pub const fn new() -> Self {
        Self {
            changes: Changes::NONE,
            rules: None,
            was_pins: false,
            is_named: false,
            reply_place: 0,
            reply: KeptMove::NONE,
            hint: FindMove::new(),
            duel: Duel::new(),
        }
    }

    /// Starts a game. After a refusal, the last game goes on.
    pub fn start(&mut self, game: &dyn Game, setup: &Setup<'_>) -> Result<(), Error> {
        self.duel.start(game, setup.heaps, setup.play, setup.level)?;
        (self.rules, self.is_named) = (setup.rules, matches!(game.rule(), Rule::Named(_)));
        Ok(())
    }

    /// Carries out any request but `new`, and tells whether it has changed the game.
    pub fn play(
        &mut self,
        request: Request,
        words: &mut Words<'_>,
        game: &dyn Game,
        best: FindBest<'_, ROOM>,
    ) -> Result<bool, Error> {
        if let Request::Board | Request::Hint = request {
            words.end()?;
            (self.duel.turn() != Turn::NoGame).then_some(()).ok_or(NO_GAME)?;
            if request == Request::Hint {
                self.hint.keep(best(&self.duel)?);
            }
            return Ok(false);
        }
        let Some(changes) = self.changes.after(request, words)? else { return Ok(false) };
        match (self.duel.turn(), request) {
            (Turn::NoGame, _) => return Err(NO_GAME),
            (Turn::YouWon | Turn::EngineWon, _) => {
                return Err(Error::new(&"illegal-move the game is over"));
            }
            (Turn::Engines, Request::Pass) => words.end()?,
            (Turn::Engines, _) => return Err(Error::new(&"illegal-move the board is to move")),
            (Turn::Yours, Request::Pass) if self.duel.is_opening => {
                words.end().map(|()| self.duel.pass())?
            }
            (Turn::Yours, Request::Pass) => return Err(Error::new(&"illegal-move play has begun")),
            (Turn::Yours, _) => {
                let made = self.read_move(request, words)?;
                self.duel.make(game, made).map_err(refusal)?;
            }
        }
        self.changes = changes;
        self.reply.set(None);
        if self.duel.turn() == Turn::Engines {
            let winning = best(&self.duel)?;
            self.reply.set(self.duel.choose_knowing(game, winning));
        }
        if let Some(&reply) = self.reply.get() {
            self.reply_place = self.duel.start_of(reply.heap);
            self.duel.make(game, reply).map_err(refusal)?;
        }
        Ok(true)
    }

    fn read_move(&mut self, request: Request, words: &mut Words<'_>) -> Result<Move, Error> {
        let is_row = self.duel.pins > 0;
        self.was_pins = is_row && request != Request::Take;
        match request {
            _ if self.was_pins => {
                taking(self.duel.places(), read::pins(words)?).or(Err(NOT_TOGETHER))
            }
            Request::Pins => Err(Error::new(&"illegal-move this game has no pins")),
            Request::Bare if self.duel.can_split && read::is_split(words) => {
                read::split(words, self.duel.heaps())
            }
            _ => read::take(words, self.duel.heaps()),
        }
    }

    /// Writes what follows `ok`.
    pub fn write(&self, request: Request, reply: &mut Writer<'_>) {
        match request {
            Request::New => return,
            Request::Hint => return self.hint.write_kept(self.is_named, reply),
            _ => {}
        }
        for (index, &size) in self.duel.heaps().iter().enumerate() {
            reply.number(if index == 0 { " heaps=" } else { "," }, size);
        }
        reply.text(match self.duel.turn() {
            Turn::NoGame | Turn::Yours => " turn=you",
            Turn::Engines => " turn=board",
            Turn::YouWon => " winner=you",
            Turn::EngineWon => " winner=board",
        });
        let mut label = " pins=";
        for places in self.duel.places().filter(|places| self.duel.pins > 0 && !places.is_empty()) {
            reply.small(core::mem::replace(&mut label, ","), places.start + 1);
            if places.len() > 1 {
                reply.small("..", places.end);
            }
        }
    }

    /// Finishes the text of a `refusal`. `rule` writes the rule of the game in play, perhaps as pins.
    pub fn explain(&self, refusal: Error, reply: &mut Writer<'_>, rule: say::WriteRule<'_>) {
        if refusal == WRONG_ID {
            reply.small("", self.changes.next());
        } else if refusal == NOT_A_MOVE {
            self.write_rule(rule, self.was_pins, reply);
        }
    }

    pub(super) fn write_rule(&self, rule: say::WriteRule<'_>, as_pins: bool, out: &mut Writer<'_>) {
        match self.rules {
            Some(sentence) => out.text(sentence),
            None => rule(as_pins, out),
        }
    }

    /// Finishes the refusal of a start in `game` that could outgrow the room.
    pub fn write_limits(game: &dyn Game, reply: &mut Writer<'_>) {
        reply.small("", ROOM as u32);
        reply.text(" heaps");
        // No heap that fits is larger in an octal game, whose takes go up to 32.
        if let Some(past) =
            (1..33 * ROOM as u32 + 2).find(|&size| room_after(ROOM, game, size.into()).is_err())
        {
            reply.small("; a heap alone may hold ", past - 1);
        }
    }
}

fn refusal(illegal: Illegal) -> Error {
    match illegal {
        Illegal::NoSuchHeap => Error::new(&"illegal-move there is no such heap"),
        Illegal::NotAMove => NOT_A_MOVE,
        Illegal::TooFew => Error::new(&"illegal-move the heap holds fewer than that"),
        Illegal::WrongTotal => Error::new(&"illegal-move what you take and leave is not the heap"),
    }
}
