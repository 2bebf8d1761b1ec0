//! The words that start a game or make a move.

use core::ops::Range;

use crate::console::{Error, Words};
use crate::verbs::Start;
use crate::{Leave, Level, Move, Play};

const BAD_LEVEL: Error = Error::new(&"bad-args give one level: easy, medium, hard or perfect");
const WHICH_HEAP: Error = Error::new(&"bad-args give the heap's number first");
pub const NOT_TOGETHER: Error = Error::new(&"illegal-move those pins do not stand together");

/// What `new` has besides its heaps, its game and `misere`.
#[derive(Default)]
pub struct NewWords {
    level: Option<Level>,
    /// The index of the start that it names.
    pub start: Option<usize>,
}

/// How a game is to begin.
pub struct Setup<'a> {
    pub heaps: &'a [u64],
    pub play: Play,
    pub level: Level,
    /// The start's own sentence of rules.
    pub rules: Option<&'static str>,
}

impl NewWords {
    /// The heaps of a game that neither the request nor a start gives any.
    pub const HEAPS: &[u64] = &[20];

    pub const fn of_start(start: usize, level: Level) -> Self {
        Self { level: Some(level), start: Some(start) }
    }

    /// Reads a level or the name of one of the `starts`, and tells whether either came next.
    pub fn read(&mut self, starts: &[Start], words: &mut Words<'_>) -> Result<bool, Error> {
        let has_key = words.key("level=");
        let level = Level::ALL.into_iter().find(|level| words.keyword(level.name()));
        if has_key || level.is_some() {
            self.level = Some(level.filter(|_| self.level.is_none()).ok_or(BAD_LEVEL)?);
            return Ok(true);
        }
        match starts.iter().position(|start| words.keyword(start.name)) {
            Some(index) if self.start.replace(index).is_some() => Err(Error::BAD_ARGS),
            index => Ok(index.is_some()),
        }
    }

    /// The start to play. A request that `names_game` has none, and any other has the first by default.
    pub fn choose(
        &mut self,
        starts: &'static [Start],
        names_game: bool,
    ) -> Result<Option<&'static Start>, Error> {
        match (self.start, names_game) {
            (Some(_), true) => Err(Error::BAD_ARGS),
            (None, true) => Ok(None),
            (_, false) => Ok(starts.get(*self.start.get_or_insert(0))),
        }
    }

    /// Fills in what the request's `heaps` and `play` leave to the `start`.
    pub fn setup<'a>(&self, start: Option<&Start>, heaps: &'a [u64], play: Play) -> Setup<'a> {
        let usual = start.map_or(Self::HEAPS, |start| start.heaps);
        Setup {
            heaps: if heaps.is_empty() { usual } else { heaps },
            play: if play == Play::Misere { play } else { start.map_or(play, |start| start.play) },
            level: self.level.unwrap_or_default(),
            rules: start.and_then(|start| start.rules),
        }
    }
}

/// Whether a line is a move with no verb. Its `id` comes first.
pub fn is_bare_move(words: &Words<'_>) -> bool {
    matches!(words.initial(), Some(b'0'..=b'9')) || words.clone().key("id=")
}

/// Reads `[HEAP] COUNT [leave=A,B]`. The heap's number may be left out while only one has counters.
pub fn take(words: &mut Words<'_>, heaps: &[u64]) -> Result<Move, Error> {
    let first = words.number()?;
    let (heap, take) = match words.initial() {
        Some(..=b'9') => (index_of(first), words.number()?),
        _ => (only_heap(heaps).ok_or(WHICH_HEAP)?, first),
    };
    let mut leave = None;
    if words.key("leave=") {
        let first = words.digits().ok_or(Error::BAD_NUMBER)?;
        leave = Some(match words.punctuation(b',') {
            true => Leave::two(first, words.digits().ok_or(Error::BAD_NUMBER)?),
            false => Leave::one(first),
        });
        words.end_word().then_some(()).ok_or(Error::BAD_NUMBER)?;
    }
    words.end().map(|()| Move { heap, take, leave })
}

/// Reads `[HEAP] A,B`, which splits a heap into those two parts.
pub fn split(words: &mut Words<'_>, heaps: &[u64]) -> Result<Move, Error> {
    let first = part(words)?;
    let (heap, left) = match words.end_word() {
        true => (index_of(first), part(words)?),
        false => (only_heap(heaps).ok_or(WHICH_HEAP)?, first),
    };
    words.punctuation(b',').then(|| words.end_word()).ok_or(Error::BAD_NUMBER)?;
    let leave = Leave::two(left, part(words)?);
    words.end_word();
    let take = leave.taken_from(heaps.get(heap).copied().unwrap_or(0));
    words.end().map(|()| Move { heap, take, leave: Some(leave) })
}

/// Reads pins that follow each other, as `4`, `4 5`, `5,4` or `4..6`, and gives their places.
pub fn pins(words: &mut Words<'_>) -> Result<Range<u32>, Error> {
    words.initial().ok_or(Error::BAD_ARGS)?;
    let pin = |words: &mut Words<'_>| u32::try_from(part(words)?).or(Err(NOT_TOGETHER));
    let mut places = 0..0;
    while words.initial().is_some() {
        let first = pin(words)?;
        let is_range = words.key("..") || words.punctuation(b'-');
        let (start, end) = (first - 1, if is_range { pin(words)? } else { first });
        places = match places {
            _ if end <= start => return Err(Error::BAD_NUMBER),
            _ if places.is_empty() => start..end,
            _ if places.end == start => places.start..end,
            _ if places.start == end => start..places.end,
            _ => return Err(NOT_TOGETHER),
        };
        words.punctuation(b',');
        words.end_word();
    }
    Ok(places)
}

/// Reads a number that does not start with 0, so that `1,000` is never taken for two numbers.
fn part(words: &mut Words<'_>) -> Result<u64, Error> {
    let initial = words.initial().filter(|&initial| initial != b'0');
    initial.and_then(|_| words.digits()).ok_or(Error::BAD_NUMBER)
}

/// The index of the heap with this `number`, or else of no heap.
fn index_of(number: u64) -> usize {
    usize::try_from(number).unwrap_or(0).wrapping_sub(1)
}

/// The index of the heap that has counters, if just one has.
pub fn only_heap(heaps: &[u64]) -> Option<usize> {
    let first = heaps.iter().position(|&size| size > 0);
    first.filter(|_| first == heaps.iter().rposition(|&size| size > 0))
}

/// Whether a bare move names two parts, and not how many to take.
pub fn is_split(words: &Words<'_>) -> bool {
    words.rest().iter().find(|byte| matches!(byte, b',' | b'=')) == Some(&b',')
}
