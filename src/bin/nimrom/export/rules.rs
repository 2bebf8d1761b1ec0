//! The rules of a game as one array of numbers, which an export needs besides the Grundy values to
//! choose moves.
//!
//! For a subtraction game the array has the amounts that a move may take. For a named game it has the
//! digits of the octal code, and for misère play the tables of the game's quotient after those (see
//! `nimrom::rule::Quotient`).

use anyhow::Result;
use nimrom::host::{GameName, Shim};
use nimrom::rule::{HeapGame, Quotient};
use nimrom::{Periodicity, Play, Rule};

use super::packed::{Extent, MAX_BYTES, Packed};
use super::template::Blanks;

pub struct Rules {
    pub packed: Packed,
    pub largest: u64,
}

impl Rules {
    /// The rules of `game`, for an export that covers the heaps in `extent`. It also fills the
    /// templates' blanks that describe the array. It gives `None` if the game is a rule of a firmware's
    /// own, which this computer does not know.
    pub fn new(
        game: &GameName,
        (extent, play): (Extent, Play),
        shim: &mut Shim,
        blanks: &mut Blanks,
    ) -> Result<Option<Self>> {
        let reach = if let Extent::UpTo(last) = extent { last } else { u64::MAX };
        let rules = match game.rules(reach) {
            Err(_) if game.name().is_some() && play == Play::Normal => return Ok(None),
            rules => rules?,
        };
        let numbers = match rules.rule() {
            Rule::Take(takes) => {
                let is_cut = game.is_endless() || takes.up_to(u64::MAX).next_back() > Some(reach);
                blanks.flag("more_moves", is_cut);
                blanks.set("ABOUT_RULES", "the moves in rising order.");
                let moves = Vec::from_iter(takes.up_to(reach).take(MAX_BYTES as usize + 1));
                // C has no empty array. So if no move is small enough, store one that is larger than
                // every exported heap, which can never be played.
                if moves.is_empty() { vec![extent.last() + 1] } else { moves }
            }
            Rule::Named(named) if play == Play::Normal => digits(named, extent, blanks),
            Rule::Named(_) => digits(&shim.misere_game(game, reach)?, extent, blanks),
        };
        let largest = numbers.iter().copied().max().unwrap_or(0);
        let packed = Packed::new(&numbers, 8 * ((largest | 1).ilog2() / 8 + 1));
        blanks.set("MOVE_BITS", packed.bits);
        blanks.set("MOVE_COUNT", packed.count);
        Ok(Some(Self { packed, largest }))
    }
}

/// The array for a named game: the digits of its octal code, from the one before the point, and then
/// its misère quotient if it has one.
fn digits(game: &HeapGame<'_>, extent: Extent, blanks: &mut Blanks) -> Vec<u64> {
    // The only game here with no code is Grundy's. It plays as the code 4, which splits a heap and
    // takes nothing, except that the two parts must differ. The flag `unequal` adds that exception.
    blanks.flag("unequal", game.code().is_none());
    let digits = game.code().unwrap_or("4").chars().filter_map(|digit| digit.to_digit(8));
    let mut numbers = Vec::from_iter(digits.map(u64::from));
    blanks.set("DIGITS", numbers.len());
    blanks.set("ABOUT_RULES", "the octal digit of each take.");
    let heaps =
        game.quotient().map_or(0, |quotient| add_quotient(quotient, extent, &mut numbers, blanks));
    blanks.set("REACH", heaps.max(extent.last() + 1) + 1);
    numbers
}

/// Appends the quotient to `numbers` as three tables, and gives how many heaps the first one covers:
///
/// - for each heap, which column of the third table it uses;
/// - for each element, 1 if the player to move loses it;
/// - for each column and each element, the element after a heap of that column is added.
fn add_quotient(
    quotient: &Quotient<'_>,
    extent: Extent,
    numbers: &mut Vec<u64>,
    blanks: &mut Blanks,
) -> u64 {
    let heaps = match (extent, quotient.period()) {
        (Extent::Periodic(_), Some(Periodicity { preperiod, period })) => {
            blanks.flag("misere_period", true);
            blanks.set("MISERE_PREPERIOD", preperiod);
            blanks.set("MISERE_PERIOD", period);
            preperiod + period
        }
        _ => extent.last() + 1,
    };
    blanks.flag("quotient", true);
    blanks.set("ABOUT_RULES", "the octal digit of each take, then the misere quotient.");
    blanks.set("ORDER", quotient.order());

    // Heaps with the same element share a column. This holds the least heap of each column.
    let mut columns = Vec::new();
    blanks.set("COLUMNS_AT", numbers.len());
    for heap in 0..heaps {
        let is_alike = |&other: &u64| quotient.with(0, other) == quotient.with(0, heap);
        let column = columns.iter().position(is_alike).unwrap_or(columns.len());
        columns.extend((column == columns.len()).then_some(heap));
        numbers.push(column as u64);
    }
    blanks.set("LOST_AT", numbers.len());
    numbers.extend((0..quotient.order()).map(|element| u64::from(quotient.is_lost(element))));
    blanks.set("NEXT_AT", numbers.len());
    for heap in columns {
        numbers.extend(
            (0..quotient.order()).filter_map(|element| quotient.with(element, heap)).map(u64::from),
        );
    }
    heaps
}
