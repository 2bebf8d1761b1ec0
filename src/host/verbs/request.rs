//! A request's words, on a computer.

use crate::Play;
use crate::console::{Error, Words};
use crate::host::solver::{DEFAULT_MOVES, Depth};
use crate::host::{GameName, MoveList};
use crate::verbs::Question;
use crate::verbs::heap_games::NO_MISERE;
use crate::verbs::source::{Store, TOO_MANY_HEAPS, read_request};

pub const HEAPS: usize = 1024;
const TWO_GAMES: Error = Error::new(&"bad-args give moves= or game=, not both");

#[derive(Default)]
pub struct Request {
    pub numbers: Vec<u64>,
    list: Option<MoveList>,
    pub game: Option<GameName>,
    pub play: Play,
    /// Whether it has the word that only a computer takes.
    pub flag: bool,
}

impl Request {
    pub fn read(words: &Words<'_>, question: Question, flag: &str) -> Result<Self, Error> {
        let (mut request, mut others) =
            (Self::default(), Vec::with_capacity(words.rest().len() + 1));
        for word in words.rest().split(|&byte| byte <= b' ').filter(|word| !word.is_empty()) {
            if !word.eq_ignore_ascii_case(flag.as_bytes()) {
                others.extend_from_slice(word);
                others.push(b' ');
            } else if std::mem::replace(&mut request.flag, true) {
                return Err(Error::BAD_ARGS);
            }
        }
        let mut game = None;
        read_request(&mut request, &mut Words::new(&others), question, |words| {
            if !words.key("game=") {
                return Ok(false);
            }
            let name = GameName::from_wire(words.word().unwrap_or_default())?;
            game.replace(name).map_or(Ok(true), |_| Err(Error::BAD_ARGS))
        })?;
        match game {
            Some(_) if request.list.is_some() => Err(TWO_GAMES),
            Some(_) if request.play == Play::Misere => Err(NO_MISERE),
            game => Ok(Self { game, ..request }),
        }
    }

    pub fn depth(&self) -> Depth {
        if self.flag { Depth::Outcomes } else { Depth::Values }
    }

    pub fn list(&self) -> &MoveList {
        self.list.as_ref().unwrap_or(&DEFAULT_MOVES)
    }
}

impl Store for Request {
    fn push(&mut self, number: u64) -> Result<(), Error> {
        (self.numbers.len() < HEAPS).then(|| self.numbers.push(number)).ok_or(TOO_MANY_HEAPS)
    }

    fn numbers_mut(&mut self) -> &mut [u64] {
        &mut self.numbers
    }

    fn play_mut(&mut self) -> &mut Play {
        &mut self.play
    }

    fn choose(&mut self, list: &mut Words<'_>) -> Result<(), Error> {
        MoveList::from_wire(list.word().unwrap_or_default()).map(|list| self.list = Some(list))
    }
}
