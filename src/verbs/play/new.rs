//! Reading the arguments of `new`, and filling in those that a request leaves out.

use crate::console::{Error, Words};
use crate::verbs::choice::listed;
use crate::verbs::{Catalog, Start};
use crate::{Level, Play, Rule};

const BAD_LEVEL: Error = Error::new(&"bad-args give one level: easy, medium, hard or perfect");
const TWO_GAMES: Error = Error::new(&"bad-args name one game");
/// The refusal of an unknown word in `new`. Its text is unfinished: `Seat::explain` appends the names
/// of the starts.
pub const NO_SUCH_START: Error = Error::new(&"bad-number no such start or level; try ");

/// The arguments that only `new` has: a level, and a bare name such as `sticks`. Its heaps, `moves=`,
/// `game=` and `misere` are read as for any other verb.
#[derive(Default)]
pub struct NewWords {
    level: Option<Level>,
    /// The start or the catalog's game that the request names, as an index for [`listed`].
    named: Option<usize>,
}

/// How a game is to begin.
pub struct Setup<'a> {
    pub heaps: &'a [u64],
    pub play: Play,
    pub level: Level,
    pub start: Option<&'static Start>,
}

impl NewWords {
    /// The heaps to begin with if neither the request nor a start gives any.
    pub const HEAPS: &[u64] = &[20];

    pub const fn of_start<C: Catalog>(start: usize, level: Level) -> Self {
        Self { level: Some(level), named: Some(C::GAMES.len() + start) }
    }

    /// Reads a level, or the name of a start or a game in `C`. Any other word is refused.
    pub fn read<C: Catalog>(&mut self, words: &mut Words<'_>) -> Result<bool, Error> {
        let has_key = words.key("level=");
        let level = Level::ALL.into_iter().find(|level| words.keyword(level.name()));
        if has_key || level.is_some() {
            self.level = Some(level.filter(|_| self.level.is_none()).ok_or(BAD_LEVEL)?);
            return Ok(true);
        }
        let start = C::STARTS.iter().position(|start| words.keyword(start.name));
        let is_next = |&index: &usize| matches!(listed::<C>(index).rule(), Rule::Named(game) if words.keyword(game.name()));
        let named =
            start.map(|start| C::GAMES.len() + start).or_else(|| (0..C::GAMES.len()).find(is_next));
        self.named.replace(named.ok_or(NO_SUCH_START)?).map_or(Ok(true), |_| Err(TWO_GAMES))
    }

    /// Decides which of the catalog's games to play, and returns its index for [`listed`]. It returns
    /// `None` if the request `has_game`, which means that it chose one itself with `moves=` or `game=`.
    /// A request that names nothing gets the first start, or the first game if there are no starts.
    pub fn choose<C: Catalog>(&mut self, has_game: bool) -> Result<Option<usize>, Error> {
        let usual = if C::STARTS.is_empty() { 0 } else { C::GAMES.len() };
        match (self.named, has_game) {
            (Some(_), true) => Err(TWO_GAMES),
            (None, true) => Ok(None),
            (_, false) => Ok(Some(*self.named.get_or_insert(usual))),
        }
    }

    /// Combines the request's `heaps` and `play` with those of the start that was
    /// [chosen](Self::choose), if any. The request's heaps replace the start's, and play is misère if
    /// either says so.
    pub fn setup<'a, C: Catalog>(&self, heaps: &'a [u64], play: Play) -> Setup<'a> {
        let start = self.named.and_then(|index| C::STARTS.get(index.wrapping_sub(C::GAMES.len())));
        let usual = start.map_or(Self::HEAPS, |start| start.heaps);
        Setup {
            heaps: if heaps.is_empty() { usual } else { heaps },
            play: if play == Play::Misere { play } else { start.map_or(play, |start| start.play) },
            level: self.level.unwrap_or_default(),
            start,
        }
    }
}
