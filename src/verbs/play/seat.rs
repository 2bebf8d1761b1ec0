//! The game in play, and what each request does to it.

use super::new::Setup;
use super::once::Changes;
use super::refuse::{Advice, Misstep};
use super::show::Form;
use super::{Request, read, say};
use crate::console::{Error, Words, Writer};
use crate::game::{KeptMove, taking};
use crate::verbs::{FindMove, Start};
use crate::{Duel, Game, Illegal, Move, Turn};

const NO_GAME: Error = Error::new(&"no-game none is in play; type new");

/// Finds the winning move of a duel, if it has one.
pub type FindBest<'a, const ROOM: usize> =
    &'a mut dyn FnMut(&Duel<ROOM>) -> Result<Option<Move>, Error>;

/// A duel as the verbs see it: how it began, and what the last request left for its reply to say.
#[derive(Debug)]
#[repr(C)] // With the heaps last, short offsets reach the rest, which saves about 50 bytes of flash.
pub struct Seat<const ROOM: usize> {
    pub changes: Changes,
    /// The last refusal of a move, and what its reply goes on with.
    pub(super) refusal: Option<Error>,
    pub(super) advice: Advice,
    /// For [`Misstep::WRONG_PLACE`], where those pins could have fallen.
    pub(super) place: Option<&'static str>,
    /// The named start that the game began from.
    pub(super) start: Option<&'static Start>,
    /// The engine's reply to the last move, and the place of the heap that it was made in.
    pub(super) reply_place: u32,
    pub(super) reply: KeptMove,
    pub(super) hint: FindMove,
    pub duel: Duel<ROOM>,
    /// The heaps that the game began with, for `again`.
    first_heaps: heapless::Vec<u64, ROOM>,
}

impl<const ROOM: usize> Seat<ROOM> {
    pub const fn new() -> Self {
        Self {
            changes: Changes::NONE,
            refusal: None,
            advice: Advice::None,
            place: None,
            start: None,
            reply_place: 0,
            reply: KeptMove::NONE,
            hint: FindMove::new(),
            duel: Duel::new(),
            first_heaps: heapless::Vec::new(),
        }
    }

    /// Starts a game. After a refusal, the last game goes on.
    pub fn start(&mut self, game: &(impl Game + ?Sized), setup: &Setup<'_>) -> Result<(), Error> {
        self.duel.start(game, setup.heaps, setup.play, setup.level)?;
        self.start = setup.start;
        self.first_heaps.clear();
        // The duel had room for them.
        setup.heaps.iter().for_each(|&size| _ = self.first_heaps.push(size));
        Ok(())
    }

    /// The heaps that the last game began with.
    pub fn first_heaps(&self) -> Result<&[u64], Error> {
        if self.first_heaps.is_empty() { Err(NO_GAME) } else { Ok(&self.first_heaps) }
    }

    /// Starts the last game anew.
    pub fn restart(&mut self, game: &(impl Game + ?Sized)) -> Result<(), Error> {
        let (play, level) = (self.duel.play(), self.duel.level);
        Ok(self.duel.start(game, &self.first_heaps, play, level)?)
    }

    /// Carries out a request that begins no game, and tells whether it has changed the game.
    pub fn play(
        &mut self,
        request: Request,
        form: Form,
        words: &mut Words<'_>,
        game: &(impl Game + ?Sized),
        best: FindBest<'_, ROOM>,
    ) -> Result<bool, Error> {
        if let Request::Board | Request::Hint = request {
            words.end()?;
            (self.duel.turn() != Turn::NoGame).then_some(()).ok_or(no_game(form))?;
            if request == Request::Hint {
                self.hint.keep(best(&self.duel)?);
            }
            return Ok(false);
        }
        let Some(changes) = self.changes.after(request, words)? else { return Ok(false) };
        match (self.duel.turn(), request) {
            (Turn::NoGame, _) => return Err(no_game(form)),
            (Turn::YouWon | Turn::EngineWon, _) => {
                return Err(Error::new(match form {
                    Form::Take => &"illegal-move the game is over",
                    _ => &"illegal-move the game is over; type again",
                }));
            }
            (Turn::Engines, Request::Pass) => words.end()?,
            (Turn::Engines, _) => return Err(Error::new(&"illegal-move the board is to move")),
            (Turn::Yours, Request::Pass) if self.duel.is_opening => {
                words.end().map(|()| self.duel.pass())?
            }
            (Turn::Yours, _) => {
                self.make_yours(request, form, words, game).map_err(|why| self.refuse(why))?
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
            // The engine chooses only legal moves.
            let _ = self.duel.make(game, reply);
        }
        Ok(true)
    }

    /// Reads the person's move, and makes it.
    fn make_yours(
        &mut self,
        request: Request,
        form: Form,
        words: &mut Words<'_>,
        game: &(impl Game + ?Sized),
    ) -> Result<(), Misstep> {
        self.place = None;
        let (shows_pins, heaps) = (form == Form::Pins, self.duel.heaps());
        let made = match request {
            Request::Pass => return Err(Misstep::LATE_PASS),
            Request::Pins | Request::Bare if shows_pins => {
                let places = read::pins(words, self.duel.pins)?;
                let down = if places.len() == 1 { Misstep::PIN_DOWN } else { Misstep::SOME_DOWN };
                taking(self.duel.places(), places).or(Err(down))?
            }
            Request::Pins => return Err(Misstep::NO_PINS),
            Request::Bare
                if form == Form::Parts && self.duel.can_split && read::is_split(words) =>
            {
                read::split(words, heaps)?
            }
            _ => read::take(words, heaps, shows_pins)?,
        };
        self.duel.make(game, made).map_err(|illegal| {
            if shows_pins && illegal == Illegal::NotAMove {
                self.place = say::where_pins_fall(game.rule(), made.take);
            }
            self.place.map_or(illegal.into(), |_| Misstep::WRONG_PLACE)
        })
    }

    /// Keeps the cause of a refusal, for [`Self::advise`] to add its advice.
    fn refuse(&mut self, Misstep(refusal, advice): Misstep) -> Error {
        (self.refusal, self.advice) = (Some(refusal), advice);
        refusal
    }

    /// Writes what follows `ok`, in a game that `is_named` or not.
    pub fn write(&self, request: Request, is_named: bool, reply: &mut Writer<'_>) {
        match request {
            Request::New | Request::Again => return,
            Request::Hint => return self.hint.write_kept(is_named, reply),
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
        let (mut label, is_row) = (" pins=", is_named && self.duel.pins > 0);
        for places in self.duel.places().filter(|places| is_row && !places.is_empty()) {
            reply.small(core::mem::replace(&mut label, ","), places.start + 1);
            if places.len() > 1 {
                reply.small("..", places.end);
            }
        }
    }
}

/// A console that has only a few verbs of play may lack `new`.
const fn no_game(form: Form) -> Error {
    if let Form::Take = form { Error::new(&"no-game none is in play, try help") } else { NO_GAME }
}
