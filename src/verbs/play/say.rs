//! Rules and moves in a person's words, for play and for `nimrom why`.

use core::mem::replace;

use crate::console::Writer;
use crate::game::subtraction::Stored;
use crate::rule::HeapGame;
use crate::{Leave, Move, Play, Rule};

/// What each octal digit from 1 lets a move leave.
const LEAVING: [&str; 7] = [
    "nothing",
    "one part",
    "nothing or one part",
    "two parts",
    "nothing or two parts",
    "one part or two",
    "nothing, one part or two",
];

/// Writes a game's rule, and is told whether the game is shown as pins.
pub type WriteRule<'a> = &'a dyn Fn(bool, &mut Writer<'_>);

/// What a move may do, in whole sentences.
pub fn rule(rule: Rule<'_>, as_pins: bool, out: &mut Writer<'_>) {
    let moves = match rule {
        Rule::Take(moves) => moves,
        Rule::Named(game) => return named_rule(game, as_pins, out),
    };
    out.text("Take ");
    match moves.0 {
        Stored::List(moves) => either(moves.iter(), out, |&take, out| out.small("", take)),
        Stored::Range(range) => amounts(range.least(), range.most(), out),
        #[cfg(feature = "std")]
        Stored::Ranges(ranges) => {
            either(ranges.iter(), out, |range, out| amounts(range.least(), range.most(), out))
        }
    }
    out.text(" from a heap.");
}

/// All that can be said of a rule of which only the `name` is known.
pub fn unknown_rule(name: &str, out: &mut Writer<'_>) {
    out.text("Move by the rule of ");
    out.covered(name.as_bytes());
    out.text(".");
}

/// The [`rule`] of a named `game`.
pub fn named_rule(game: &HeapGame<'_>, as_pins: bool, out: &mut Writer<'_>) {
    let Some([before_point, _, digits @ ..]) = game.code().map(str::as_bytes) else {
        if game.is_grundys() {
            return out.text("Split a heap into two of different sizes.");
        }
        return unknown_rule(game.name(), out);
    };
    let (mut opening, place, plain_digit) = match before_point {
        _ if as_pins => ("Knock down pins that stand together: ", "", b'7'),
        b'4' => ("Split a heap in two; or take ", " from a heap", b'3'),
        _ => ("Take ", " from a heap", b'3'),
    };
    if digits == b"0" {
        return out.text(if *before_point == b'4' {
            "Split a heap in two."
        } else {
            "No move is allowed."
        });
    }
    for (kind, leaving) in (b'1'..=b'7').zip(&LEAVING) {
        let takes = digits.iter().zip(1..).filter(|&(&digit, _)| digit == kind);
        if takes.clone().next().is_some() {
            out.text(replace(&mut opening, "; or "));
            either(takes, out, |(_, take), out| out.small("", take));
            out.text(place);
            if kind != plain_digit {
                out.text(", leaving ");
                out.text(leaving);
            }
        }
    }
    out.text(".");
}

pub fn amounts(least: u64, most: u64, out: &mut Writer<'_>) {
    out.number("", least);
    if most == u64::MAX { out.text(" or more") } else { out.number(" to ", most) }
}

/// `items` as `1, 3, 7 or 8`.
pub fn either<T>(
    items: impl Iterator<Item = T> + Clone,
    out: &mut Writer<'_>,
    write: impl Fn(T, &mut Writer<'_>),
) {
    let mut left = items.clone().count();
    for item in items {
        write(item, out);
        left -= 1;
        out.text(["", " or "].get(left).unwrap_or(&", "));
    }
}

/// Who wins, in a whole sentence.
pub const fn ending(play: Play) -> &'static str {
    match play {
        Play::Normal => "Whoever makes the last move wins.",
        Play::Misere => "Whoever makes the last move loses.",
    }
}

/// What a move does, in words that can follow "I" or "you".
pub fn action(made: &Move, out: &mut Writer<'_>) {
    let split = made.leave.filter(|leave| leave.is_split());
    match made.take {
        0 => out.text("split"),
        take => {
            out.number("take ", take);
            out.text(" from");
        }
    }
    out.small(" heap ", made.heap as u32 + 1);
    if let Some(Leave { left, right }) = split {
        out.number(if made.take == 0 { " into " } else { ", leaving " }, left);
        out.number(" and ", right);
    }
}
