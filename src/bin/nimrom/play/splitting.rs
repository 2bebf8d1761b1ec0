//! A game in progress whose heaps can split.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use nimrom::host::{Code, GameName, Shim};
use nimrom::rule::{Heap, HeapGame, HeapMatch, HeapMove, HeapSum, Leave};
use nimrom::{Illegal, Level, Player};

use super::{Contest, in_a_row};
use crate::number;
use crate::session::Session;

/// The most heaps at a time.
const ROOM: usize = 1024;
/// What each octal digit from 1 lets a move leave.
const LEAVING: [&str; 7] = [
    "nothing",
    "one heap",
    "nothing or one heap",
    "two heaps",
    "nothing or two heaps",
    "one heap or two",
    "nothing, one heap or two",
];

pub struct Splitting<'a> {
    session: Session,
    name: &'a GameName,
    game: HeapMatch<'a, ROOM>,
}

/// The game up to the heap `last`, once a board has shown that it can play it too.
pub fn solve<'a>(
    session: &mut Session,
    shim: &'a mut Shim,
    name: &'a GameName,
    last: u64,
) -> Result<HeapGame<'a>> {
    if session.on_a_board {
        session.explained(|board, _| board.winning_move_of(name, &[last]))?;
    }
    match shim.heap_game(name, last) {
        Err(error) if session.on_a_board && error.code() == Some(Code::UnknownGame) => {
            bail!("only the board knows the rule of game={name}, so your moves cannot be checked")
        }
        game => Ok(session.explained(|_, _| game)?),
    }
}

impl<'a> Splitting<'a> {
    pub fn new(session: Session, name: &'a GameName, game: &'a HeapGame<'a>) -> Result<Self> {
        let heaps = session.request.numbers.iter().map(|&size| game.heap(size));
        let game = HeapMatch::new(heaps.collect::<Result<Vec<_>, _>>()?);
        Ok(Self { session, name, game: game.with_context(|| format!("over {ROOM} heaps"))? })
    }

    fn winning_move(&mut self) -> Result<Option<HeapMove>> {
        if !self.session.on_a_board {
            return Ok(HeapSum::new(self.game.heaps().iter().copied()).winning_move());
        }
        // A board takes only a few heaps. Two of one size cancel out, and so are not sent.
        let mut unpaired = BTreeMap::new();
        for (index, size) in self.heaps().into_iter().enumerate() {
            if unpaired.remove(&size).is_none() {
                unpaired.insert(size, index);
            }
        }
        let (sizes, indices): (Vec<u64>, Vec<usize>) = unpaired.into_iter().unzip();
        if sizes.is_empty() {
            return Ok(None);
        }
        let best = self.session.backend.winning_move_of(self.name, &sizes)?;
        Ok(best.map(|best| HeapMove { heap: indices[best.heap], ..best }))
    }

    /// The heap's number, the take and the two parts, as far as `line` gives them.
    fn read(&self, line: &str) -> Option<(u64, Option<u64>, Option<Leave>)> {
        let numbers = |text: &str| -> Option<Vec<u64>> {
            text.split_whitespace().map(|word| number::parse(word).ok()).collect()
        };
        let is_alone = self.game.heaps().len() == 1;
        let Some((before, after)) = line.split_once([',', '+']) else {
            return match numbers(line)?[..] {
                [take] if is_alone => Some((1, Some(take), None)),
                [heap, take] => Some((heap, Some(take), None)),
                _ => None,
            };
        };
        let (before, [b]) = (numbers(before)?, numbers(after)?.try_into().ok()?);
        let (&a, before) = before.split_last()?;
        let (heap, take) = match *before {
            [] if is_alone => (1, None),
            [take] if is_alone && take != 1 => (1, Some(take)),
            [heap] => (heap, None),
            [heap, take] => (heap, Some(take)),
            _ => return None,
        };
        Some((heap, take, Some(Leave::two(a, b))))
    }

    /// What a move does, with `ending` on its verb.
    fn describe(&self, HeapMove { heap, leave }: HeapMove, ending: &str) -> String {
        let (number, a, b) = (heap + 1, leave.smaller(), leave.larger());
        match leave.taken_from(self.game.heaps()[heap].size()) {
            0 => format!("split{ending} heap {number} into {a} and {b}"),
            take if a == 0 => format!("take{ending} {take} from heap {number}"),
            take => format!("take{ending} {take} from heap {number}, leaving {a} and {b}"),
        }
    }
}

impl Contest for Splitting<'_> {
    fn rules(&self) -> String {
        let Some(code) = self.name.code() else {
            return "Split a heap into two of different sizes.".to_owned();
        };
        let digits = code.replace('.', "");
        let moves = ('1'..).zip(LEAVING).filter(|&(digit, _)| digits.contains(digit));
        let moves = Vec::from_iter(moves.map(|(digit, leaving)| {
            let takes =
                Vec::from_iter(digits.match_indices(digit).map(|(take, _)| take.to_string()));
            format!("{} from a heap, and leave {leaving}", in_a_row(&takes, "or"))
        }));
        if moves.is_empty() {
            return "No move is allowed.".to_owned();
        }
        format!("Take {}.", moves.join(". Or take "))
    }

    fn usage(&self) -> String {
        match self.game.heaps().len() {
            1 => "Type how many to take, the two heaps to leave (3,4), hint or quit.",
            _ => {
                "Type a heap and how many to take (2 1) or the two to leave (2 3,4), hint or quit."
            }
        }
        .to_owned()
    }

    fn heaps(&self) -> Vec<u64> {
        self.game.heaps().iter().copied().map(Heap::size).collect()
    }

    fn mover(&self) -> Player {
        self.game.mover()
    }

    fn winner(&self) -> Option<Player> {
        self.game.winner()
    }

    fn make(&mut self, line: &str) -> Result<(), String> {
        let (number, take, parts) = self.read(line).ok_or_else(|| self.usage())?;
        let heap = usize::try_from(number).unwrap_or(0).wrapping_sub(1);
        let Some(size) = self.game.heaps().get(heap).map(|heap| heap.size()) else {
            return Err(format!("There is no heap {number}. {}", self.usage()));
        };
        let left = parts.map(|parts| u128::from(parts.smaller()) + u128::from(parts.larger()));
        let total = u128::from(take.unwrap_or(0)) + left.unwrap_or(0);
        if total > size.into() || (take.is_some() && left.is_some() && total != size.into()) {
            return Err(format!("That makes {total}, and heap {number} has {size}."));
        }
        let leave = parts.unwrap_or(Leave::one(size - take.unwrap_or(0)));
        self.game.make(HeapMove { heap, leave }).map_err(|illegal| match illegal {
            Illegal::NoRoom => format!("There is no room for more than {ROOM} heaps."),
            _ => format!("That is no move of this game. {}", self.rules()),
        })
    }

    fn hint(&mut self) -> Result<Option<String>> {
        Ok(self.winning_move()?.map(|best| self.describe(best, "")))
    }

    fn reply(&mut self, level: Level, random: u32) -> Result<String> {
        let winning = self.winning_move()?;
        let chosen = self.game.choose_knowing(winning, level, random).context("no move is left")?;
        let does = self.describe(chosen, "s");
        self.game.make(chosen).context("the engine cannot make its move")?;
        Ok(does)
    }
}
