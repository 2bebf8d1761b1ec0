//! [`Seat`], which holds the game in play and carries out each request about it. The folder's `mod.rs`
//! defines the terms.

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

/// A callback that finds a winning move for whoever is to move in a duel, or `None` if there is none. A
/// board and a computer each give their own solver here.
pub type FindBest<'a, const ROOM: usize> =
    &'a mut dyn FnMut(&Duel<ROOM>) -> Result<Option<Move>, Error>;

/// The game in play, as a [`Duel`], with what the protocol needs besides. That is how the game began,
/// for `again`; the count of changes, for `id`; and what the last request did, since its reply is
/// written later.
#[derive(Debug)]
#[repr(C)] // Small fields first, where short load instructions reach them. Saves about 50 B of flash.
pub struct Seat<const ROOM: usize> {
    pub changes: Changes,
    /// The refusal that a move last got. `advice` says what to append to its text.
    pub(super) refusal: Option<Error>,
    pub(super) advice: Advice,
    /// For [`Misstep::WRONG_PLACE`], words for where that many pins may be knocked down, such as "
    /// inside a group".
    pub(super) place: Option<&'static str>,
    /// The named start that the game began from.
    pub(super) start: Option<&'static Start>,
    /// `reply` is the move with which the engine answered the person's last one. `reply_place` is the
    /// place in the row where that move's heap began, from which the numbers of the fallen pins are
    /// worked out.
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
        // No push can fail, since the duel has just taken the same heaps and has the same capacity.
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

    /// Carries out any request but `new` and `again`, and returns whether it has changed the game.
    /// After the person's move or pass, it makes the engine's move too, for which it calls `best`.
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
                    _ => &"illegal-move the game is over; to replay, type: again",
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

    /// Writes what follows `ok` in the reply to `request`. `is_named` says whether the game in play is
    /// a named game, since only those have `leave=` or `pins=` in a reply.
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

/// The refusal of a request that needs a game in play when there is none. It normally says to type
/// `new`. `Form::Take` means that the console has only some verbs of play and may lack `new`, so then
/// it points to `help`.
const fn no_game(form: Form) -> Error {
    if let Form::Take = form { Error::new(&"no-game none is in play, try help") } else { NO_GAME }
}
