//! Rules and moves in a person's words, for play and for `nimrom why`.

use core::mem::replace;

use crate::console::Writer;
use crate::game::subtraction::Stored;
use crate::rule::HeapGame;
use crate::verbs::Start;
use crate::{Leave, Move, Play, Rule};

/// What each octal digit from 1 lets a move leave of a heap. The digit 3 is a plain take.
const LEAVING: [&str; 7] = [
    ", leaving nothing",
    ", leaving one part",
    "",
    ", leaving two parts",
    ", leaving nothing or two parts",
    ", leaving one part or two",
    ", leaving nothing, one part or two",
];

/// Where each octal digit from 1 lets pins fall. Pins that stand together are a group.
const FALLING: [&str; 7] = [
    " if standing alone",
    " at an end of a longer group",
    " at an end of a group",
    " inside a group",
    " if alone or inside a group",
    " next to another pin",
    " anywhere",
];

/// What the words of play need to know of a device, and of the game in play on it.
pub trait Describe {
    /// The starts that `new` can name.
    const STARTS: &'static [Start];
    /// Whether each named game that it has is a row of pins.
    const HAS_ONLY_ROWS: bool = false;

    /// Whether the game is a named one. Where a firmware has none, the compiler sees that this is always
    /// false, and leaves out all the code for pins and splits.
    fn is_named(&self) -> bool;

    /// Writes the game's [`rule`].
    fn write_rule(&self, as_pins: bool, out: &mut Writer<'_>);
}

/// Where a `rule` lets this many pins fall, if it has a move that takes so many.
pub fn where_pins_fall(rule: Rule<'_>, take: u64) -> Option<&'static str> {
    let Rule::Named(game) = rule else { return None };
    let digit = game.code()?.as_bytes().get(usize::try_from(take).ok()?.wrapping_add(1))?;
    FALLING.get(usize::from(digit.wrapping_sub(b'1'))).copied()
}

/// What a move may do, in whole sentences.
#[inline(always)] // As for `named_rule`.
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

/// The [`rule`] of a named `game`. Only a row can be told `as_pins`.
#[inline(always)] // A firmware that always or never shows pins then has only the one wording.
pub fn named_rule(game: &HeapGame<'_>, as_pins: bool, out: &mut Writer<'_>) {
    let code = game.code().unwrap_or_default();
    let digits = code.as_bytes().get(2..).unwrap_or_default();
    match code {
        _ if as_pins => clauses("Knock down pins that stand together: ", digits, true, out),
        "" if game.is_grundys() => out.text("Split a heap into two of different sizes."),
        "" => unknown_rule(game.name(), out),
        "0.0" => out.text("No move is allowed."),
        "4.0" => out.text("Split a heap in two."),
        _ if code.starts_with('4') => clauses("Split a heap in two; or take ", digits, false, out),
        _ => clauses("Take ", digits, false, out),
    }
}

/// A sentence with a clause for each digit of an octal code. Takes that have the same digit share one.
fn clauses(mut opening: &'static str, digits: &[u8], as_pins: bool, out: &mut Writer<'_>) {
    const OR: &str = "; or ";
    for (kind, words) in (b'1'..=b'7').zip(if as_pins { &FALLING } else { &LEAVING }) {
        let takes = digits.iter().zip(1..).filter(|&(&digit, _)| digit == kind);
        if takes.clone().next().is_some() {
            // "Anywhere" is said only after a clause that names some place.
            let is_plain = as_pins && kind == b'7' && opening.len() > OR.len();
            out.text(replace(&mut opening, OR));
            either(takes, out, |(_, take), out| out.small("", take));
            out.text(if as_pins { "" } else { " from a heap" });
            out.text(if is_plain { "" } else { words });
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

/// What a move does, in words that can follow "I" or "you". `split` has its parts, if it leaves two.
pub fn action(made: &Move, split: Option<Leave>, out: &mut Writer<'_>) {
    if split.is_some() && made.take == 0 {
        out.text("split");
    } else {
        out.number("take ", made.take);
        out.text(" from");
    }
    out.small(" heap ", made.heap as u32 + 1);
    if let Some(Leave { left, right }) = split {
        out.number(if made.take == 0 { " into " } else { ", leaving " }, left);
        out.number(" and ", right);
    }
}
