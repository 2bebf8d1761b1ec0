//! The toy's console: `win` and `move`, and its own `new` and `board`.

use nimrom::console::{Console, Error, State, Verb, Words, Writer};
use nimrom::verbs::{Baked, FindMove, Games, Question, Source, Win};
use nimrom::{Game, Level, Workspace};

use crate::{Phase, Toy};

const BAD_LEVEL: Error = Error::new(&"bad-args give one level: easy, medium, hard or perfect");
const TOO_MANY: Error =
    Error::new(&"too-big the LEDs have five rows, and a row shows five of a heap");
const NO_GAME: Error = Error::new(&"no-game choose one with the buttons, or send new");

/// The games of a shipped board, and the toy beside them.
type Shared = (Games<Baked, Workspace>, Toy);

/// Its [`parts_mut`](Console::parts_mut) reaches the toy.
pub type ToyConsole = Console<Shared, (Win, FindMove, New, Board)>;

/// A toy that shows its menu.
pub const fn console() -> ToyConsole {
    Console::serving((Games::new(), Toy::new()), (Win::new(), FindMove::new(), New, Board))
}

impl State for Toy {}

#[derive(Debug)]
pub struct New;

impl Verb<Shared> for New {
    const USAGE: &str = "new HEAP... [moves=S] [misere] [level=L] - starts a game";

    fn answer(&mut self, (games, toy): &mut Shared, words: &mut Words<'_>) -> Result<(), Error> {
        let mut level = None;
        let play = games.read_with(words, Question::WINNER, |words| {
            if !words.key("level=") {
                return Ok(false);
            }
            let named = Level::ALL.into_iter().find(|level| words.keyword(level.name()));
            level = Some(named.filter(|_| level.is_none()).ok_or(BAD_LEVEL)?);
            Ok(true)
        })?;
        toy.game.start(games.rule(), games.numbers(), play).or(Err(TOO_MANY))?;
        toy.game.level = level.unwrap_or(Level::Perfect);
        toy.enter(toy.your_turn());
        Ok(())
    }
}

/// The toy does not tick while a reply is sent, so this has no answer to keep.
#[derive(Debug)]
pub struct Board;

impl Verb<Shared> for Board {
    const USAGE: &str = "board - the game in play";

    fn answer(&mut self, (_, toy): &mut Shared, words: &mut Words<'_>) -> Result<(), Error> {
        words.end()?;
        match toy.phase {
            Phase::ChooseGame(_) | Phase::ChooseLevel(_) => Err(NO_GAME),
            _ => Ok(()),
        }
    }

    fn write(&self, (_, toy): &Shared, reply: &mut Writer<'_>) {
        for (index, &heap) in toy.game.heaps().iter().enumerate() {
            reply.number(if index == 0 { " heaps=" } else { "," }, heap);
        }
        match toy.phase {
            Phase::Offer(take) => {
                reply.number(" turn=you offer=", take.heap as u64 + 1);
                reply.number(":", take.take);
            }
            Phase::Over { you_won } => {
                reply.text(if you_won { " winner=you" } else { " winner=board" })
            }
            _ => reply.text(" turn=board"),
        }
    }
}
