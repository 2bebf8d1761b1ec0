//! The two verbs that do more on a computer: `move … all` and `period … outcome`.

use super::games::HostGames;
use super::solver::{Depth, Work};
use crate::console::{Error, Verb, Words, Writer};
use crate::verbs::{self, Question, Source};
use crate::{Game, Take};

/// The most moves that `all` lists.
const LISTED: usize = 256;
/// About what it costs to try one move from one heap.
const STEPS_PER_TRY: u64 = 16;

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
    /// For `all`: how many winning moves there are, and the first of them.
    all: Option<(u128, Vec<Take>)>,
}

impl Verb<HostGames<'_>> for Move {
    const USAGE: &'static str = "move HEAP... [moves=S] [misere] [all] - how to win";

    fn answer(&mut self, games: &mut HostGames<'_>, words: &mut Words<'_>) -> Result<(), Error> {
        self.all = None;
        let Some(others) = without("all", words)? else { return self.one.answer(games, words) };
        let (_, play) = games.read_sum(&mut Words::new(&others), Question::WINNER)?;
        if let crate::game::Kind::List(_) = games.takes().0 {
            let tries = games.numbers().iter().map(|&heap| games.takes().count_up_to(heap));
            let steps = STEPS_PER_TRY * tries.sum::<u64>();
            Work { done: 0, limit: games.limit, watch: games.watch }.spend(steps)?;
        }
        let (sum, mut count, mut first) = (crate::Sum::new(games, games.numbers())?, 0, Vec::new());
        for heap in 0..games.numbers().len() {
            sum.winning_takes(heap, play, |takes| {
                count += u128::from(takes.end() - takes.start()) + 1;
                first.extend(takes.map(|count| Take { heap, count }).take(LISTED - first.len()));
            });
        }
        self.all = Some((count, first));
        Ok(())
    }

    fn write(&self, games: &HostGames<'_>, reply: &mut Writer<'_>) {
        let Some((count, first)) = &self.all else { return self.one.write(games, reply) };
        reply.quote(format!(" count={count}").as_bytes());
        for take in first {
            reply.number(" ", take.heap as u64 + 1);
            reply.number(":", take.count);
        }
    }
}

#[derive(Default)]
pub struct Period(verbs::Period);

impl Verb<HostGames<'_>> for Period {
    const USAGE: &'static str = "period [moves=S] [outcome] - how they repeat";

    fn answer(&mut self, games: &mut HostGames<'_>, words: &mut Words<'_>) -> Result<(), Error> {
        let others = without("outcome", words)?;
        games.period_depth = if others.is_some() { Depth::Outcomes } else { Depth::Values };
        self.0.answer(games, &mut others.as_deref().map_or(words.clone(), Words::new))
    }

    fn write(&self, games: &HostGames<'_>, reply: &mut Writer<'_>) {
        self.0.write(games, reply);
    }
}
