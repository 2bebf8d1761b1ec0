//! A game's rules, in a person's words.

use super::{GameName, Kind};
use crate::game::subtraction::syntax::{Item, Named};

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

impl GameName {
    /// What a move may do, in whole sentences.
    pub fn describe(&self) -> String {
        match (&self.0, self.code()) {
            (Kind::Moves(list), _) => {
                format!("Take {} from a heap.", either(list.items().map(item)))
            }
            (_, Some(code)) => octal(code),
            (Kind::Named(name), _) if name == "grundy" => {
                "Split a heap into two of different sizes.".to_owned()
            }
            (Kind::Named(name) | Kind::Own(name, _), _) => format!("Move by the rule of {name}."),
        }
    }
}

fn item(item: Item) -> String {
    match item {
        Item::Move(take) => take.to_string(),
        Item::Range(least, u64::MAX) => format!("{least} or more"),
        Item::Range(least, most) => format!("{least} to {most}"),
        Item::Named(Named::Squares) => "any square".to_owned(),
        Item::Named(Named::Primes) => "any prime".to_owned(),
        Item::Named(Named::Fibonacci) => "any Fibonacci number".to_owned(),
        Item::Named(Named::Powers) => "any power of 2".to_owned(),
    }
}

fn octal(code: &str) -> String {
    let digits = code.replace('.', "");
    let kinds = ('1'..).zip(LEAVING).filter(|&(digit, _)| digits.contains(digit));
    let moves = Vec::from_iter(kinds.map(|(digit, leaving)| {
        let takes = digits.match_indices(digit).map(|(take, _)| take.to_string());
        format!("{} from a heap, and leave {leaving}", either(takes))
    }));
    if moves.is_empty() {
        return "No move is allowed.".to_owned();
    }
    format!("Take {}.", moves.join(". Or take "))
}

/// `items` as `1, 3, 7 or 8`.
fn either(items: impl Iterator<Item = String>) -> String {
    let items = Vec::from_iter(items);
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} or {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
