//! A subtraction game in progress.

use anyhow::{Context, Result};
use nimrom::host::MoveList;
use nimrom::{Game, Illegal, Level, Match, Player, Take};

use super::{Contest, in_a_row};
use crate::number;
use crate::session::Session;

pub struct Subtracting<'a> {
    session: Session,
    /// The moves, even where the request leaves them to the back end.
    moves: &'a MoveList,
    game: Match<'a, Vec<u64>>,
}

impl<'a> Subtracting<'a> {
    pub fn new(session: Session, moves: &'a MoveList, rules: &'a dyn Game) -> Self {
        let game = Match::new(rules, session.request.numbers.clone(), session.request.play());
        Self { session, moves, game }
    }

    fn winning_move(&mut self) -> Result<Option<Take>> {
        let Session { backend, request, .. } = &mut self.session;
        Ok(backend.winning_move(request.moves.as_ref(), self.game.heaps(), request.play())?)
    }

    /// The moves, as `1, 3, 7 or 8`.
    fn list(&self, conjunction: &str) -> String {
        let in_words = |item: &str| match (item, item.split_once("..")) {
            (_, Some((least, ""))) => format!("{least} or more"),
            (_, Some((least, most))) => format!("{least} to {most}"),
            ("squares", _) => "any square".to_owned(),
            ("primes", _) => "any prime".to_owned(),
            ("fibonacci", _) => "any Fibonacci number".to_owned(),
            ("powers", _) => "any power of 2".to_owned(),
            _ => item.to_owned(),
        };
        in_a_row(&Vec::from_iter(self.moves.to_string().split(',').map(in_words)), conjunction)
    }
}

impl Contest for Subtracting<'_> {
    fn rules(&self) -> String {
        format!("Take {} from a heap.", self.list("or"))
    }

    fn usage(&self) -> String {
        let form = match (self.game.heaps().len(), self.game.legal_moves().next()) {
            (1, _) => "how many to take".to_owned(),
            (_, example) => {
                format!("a heap and how many to take (2 {})", example.map_or(1, |take| take.count))
            }
        };
        format!("Type {form}, hint or quit.")
    }

    fn heaps(&self) -> Vec<u64> {
        self.game.heaps().to_vec()
    }

    fn mover(&self) -> Player {
        self.game.mover()
    }

    fn winner(&self) -> Option<Player> {
        self.game.winner()
    }

    fn make(&mut self, line: &str) -> Result<(), String> {
        let (heap, count) = match line.split_whitespace().collect::<Vec<_>>()[..] {
            [count] if self.game.heaps().len() == 1 => ("1", count),
            [heap, count] => (heap, count),
            _ => return Err(self.usage()),
        };
        let (Ok(number), Ok(count)) = (heap.parse::<usize>(), number::parse(count)) else {
            return Err(self.usage());
        };
        let heap = number.wrapping_sub(1);
        self.game.make(Take { heap, count }).map_err(|illegal| {
            match (illegal, self.game.heaps().get(heap)) {
                (_, None) => format!("There is no heap {number}. {}", self.usage()),
                // An endless set is listed only as far as the heaps go.
                (_, Some(&size)) if illegal == Illegal::TooFew || count > size => {
                    format!("You cannot take {count}: heap {number} has only {size}.")
                }
                _ => format!("You cannot take {count}: the moves are {}.", self.list("and")),
            }
        })
    }

    fn hint(&mut self) -> Result<Option<String>> {
        Ok(self.winning_move()?.map(|take| format!("take {}", describe(take))))
    }

    fn reply(&mut self, level: Level, random: u32) -> Result<String> {
        let winning = self.winning_move()?;
        let take = self.game.choose_knowing(winning, level, random).context("no move is left")?;
        self.game.make(take).context("the engine named an illegal move")?;
        Ok(format!("takes {}", describe(take)))
    }
}

fn describe(Take { heap, count }: Take) -> String {
    format!("{count} from heap {}", heap + 1)
}
