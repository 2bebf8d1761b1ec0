//! A game's rules, in a person's words.

use super::{GameName, Kind};
use crate::console::Writer;
use crate::game::subtraction::syntax::{Item, Named};
use crate::verbs::play::say;

impl GameName {
    /// What a move may do, in whole sentences.
    pub fn describe(&self) -> String {
        let mut text = String::new();
        let sink = &mut |bytes: &[u8]| text.extend(bytes.iter().copied().map(char::from));
        let out = &mut Writer::new(sink, None);
        match &self.0 {
            Kind::Moves(list) => {
                out.text("Take ");
                say::either(list.items(), out, item);
                out.text(" from a heap.");
            }
            Kind::Named(name) | Kind::Own(name, _) => say::named_rule(name, self.code(), out),
        }
        text
    }
}

fn item(item: Item, out: &mut Writer<'_>) {
    match item {
        Item::Move(take) => out.small("", take),
        Item::Range(least, most) => say::amounts(least, most, out),
        Item::Named(Named::Squares) => out.text("any square"),
        Item::Named(Named::Primes) => out.text("any prime"),
        Item::Named(Named::Fibonacci) => out.text("any Fibonacci number"),
        Item::Named(Named::Powers) => out.text("any power of 2"),
    }
}
