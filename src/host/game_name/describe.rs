//! Descriptions of rules and moves in English, as `String`s. The wording is the same as in the `#`
//! lines that lead a person through a game.

use super::{Definition, GameName};
use crate::console::Writer;
use crate::game::subtraction::syntax::{EndlessSet, Item};
use crate::verbs::play::say;
use crate::{Move, Play};

impl GameName {
    /// What a move may do, in whole sentences.
    pub fn describe(&self) -> String {
        text_of(|out| self.write_rule(false, out))
    }

    pub(crate) fn write_rule(&self, as_pins: bool, out: &mut Writer<'_>) {
        let Definition::Moves(list) = &self.0 else {
            return match self.unsolved() {
                Ok(game) => say::named_rule(&game, as_pins, out),
                Err(_) => say::unknown_rule(self.name().unwrap_or_default(), out),
            };
        };
        out.text("Take ");
        say::either(list.items(), out, |item, out| match item {
            Item::Move(take) => out.small("", take),
            Item::Range(least, most) => say::amounts(least, most, out),
            Item::Set(EndlessSet::Squares) => out.text("any square"),
            Item::Set(EndlessSet::Primes) => out.text("any prime"),
            Item::Set(EndlessSet::Fibonacci) => out.text("any Fibonacci number"),
            Item::Set(EndlessSet::Powers) => out.text("any power of 2"),
        });
        out.text(" from a heap.");
    }
}

impl Play {
    /// A sentence that says whether the last move wins or loses.
    pub const fn describe(self) -> &'static str {
        say::ending(self)
    }
}

impl Move {
    /// What the move does, in words that can follow "I" or "you": `take 1 from heap 2`.
    pub fn describe(&self) -> String {
        text_of(|out| say::action(self, self.leave.filter(|leave| leave.is_split()), out))
    }
}

fn text_of(write: impl FnOnce(&mut Writer<'_>)) -> String {
    let mut text = String::new();
    write(&mut Writer::new(&mut |bytes| text.extend(bytes.iter().copied().map(char::from)), None));
    text
}
