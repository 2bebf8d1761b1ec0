//! The two verbs that do more on a computer: `move … all` and `period … outcome`.

use super::WinningMoves;
use super::games::HostGames;
use super::solver::{Depth, Solver};
use crate::console::{Error, Verb, Words, Writer};
use crate::verbs::source::read_words;
use crate::verbs::{self, Question};

/// The other words, if `flag` is among them once.
fn without(flag: &str, words: &Words<'_>) -> Result<Option<Vec<u8>>, Error> {
    let each = || words.rest().split(|&byte| byte <= b' ');
    let is_flag = |word: &&[u8]| word.eq_ignore_ascii_case(flag.as_bytes());
    match each().filter(is_flag).count() {
        0 => Ok(None),
        1 => Ok(Some(each().filter(|word| !is_flag(word)).collect::<Vec<_>>().join(&b' '))),
        _ => Err(Error::BAD_ARGS),
    }
}

#[derive(Default)]
pub struct Move {
    one: verbs::Move,
    all: Option<WinningMoves>,
}

impl Verb<HostGames<'_>> for Move {
    const USAGE: &'static str = "move HEAP... [moves=S] [misere] [all] - how to win";

    fn answer(&mut self, games: &mut HostGames<'_>, words: &mut Words<'_>) -> Result<(), Error> {
        let others = without("all", words)?;
        let words = &mut others.as_deref().map_or(words.clone(), Words::new);
        read_words(games, words, Question::WINNER)?;
        self.all = others.map(|_| games.ask(Solver::winning_moves)).transpose()?;
        if self.all.is_none() {
            self.one.keep(games.ask(Solver::winning_move)?);
        }
        Ok(())
    }

    fn write(&self, games: &HostGames<'_>, reply: &mut Writer<'_>) {
        match &self.all {
            Some(all) => reply.covered(format!(" {all}").as_bytes()),
            None => self.one.write(games, reply),
        }
    }
}

#[derive(Default)]
pub struct Period(verbs::Period);

impl Verb<HostGames<'_>> for Period {
    const USAGE: &'static str = "period [moves=S] [outcome] - how they repeat";

    fn answer(&mut self, games: &mut HostGames<'_>, words: &mut Words<'_>) -> Result<(), Error> {
        let others = without("outcome", words)?;
        let depth = if others.is_some() { Depth::Outcomes } else { Depth::Values };
        let words = &mut others.as_deref().map_or(words.clone(), Words::new);
        read_words(games, words, Question::PERIOD)?;
        games.period =
            Some(games.ask(|solver, list, _, _, work| solver.period(list, depth, work))?);
        Ok(())
    }

    fn write(&self, games: &HostGames<'_>, reply: &mut Writer<'_>) {
        self.0.write(games, reply);
    }
}
