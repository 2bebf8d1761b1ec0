//! Putting rules and moves into English, for the verbs of play and for `nimrom why`.
//!
//! Many rules are given as an *octal code*, such as 0.77. Its digit number `k` after the point says
//! what a move that takes `k` counters may leave. The digit is the sum of 1 (nothing), 2 (one heap) and
//! 4 (two heaps).

use core::mem::replace;

use crate::console::Writer;
use crate::game::subtraction::Stored;
use crate::rule::HeapGame;
use crate::verbs::Start;
use crate::{Leave, Move, Play, Rule};

/// For each octal digit from 1 to 7, words for what a move may leave of a heap. The digit 3 allows
/// nothing or one heap, as any ordinary take does, and so needs no words.
const LEAVING: [&str; 7] = [
    ", leaving nothing",
    ", leaving one part",
    "",
    ", leaving two parts",
    ", leaving nothing or two parts",
    ", leaving one part or two",
    ", leaving nothing, one part or two",
];

/// For each octal digit from 1 to 7, words for where in a row the pins may be knocked down. They say
/// the same as [`LEAVING`], but call a heap a group of pins: to leave two heaps is to hit inside a
/// group.
const FALLING: [&str; 7] = [
    " if standing alone",
    " at an end of a longer group",
    " at an end of a group",
    " inside a group",
    " if alone or inside a group",
    " next to another pin",
    " anywhere",
];

/// What the code that writes prompts and refusals needs to know of a device, and of the game in play on
/// it.
pub trait Describe {
    /// The starts that `new` can name.
    const STARTS: &'static [Start];
    /// Whether every named game on the device is played as a row of pins. The code for other kinds of
    /// split is then left out.
    const HAS_ONLY_ROWS: bool = false;

    /// Whether the game in play is a named game, such as Kayles, and not a subtraction game. Where a
    /// firmware has none, the compiler sees that this is always false, and leaves out all the code for
    /// pins and splits.
    fn is_named(&self) -> bool;

    /// Writes what a move may do in the game in play, as [`rule`] does.
    fn write_rule(&self, as_pins: bool, out: &mut Writer<'_>);
}

/// Words for where in a row this `rule` lets a move knock down `take` pins, such as " inside a group".
/// It is `None` if no move takes that many, or the rule has no octal code.
pub fn where_pins_fall(rule: Rule<'_>, take: u64) -> Option<&'static str> {
    let Rule::Named(game) = rule else { return None };
    let digit = game.code()?.as_bytes().get(usize::try_from(take).ok()?.wrapping_add(1))?;
    FALLING.get(usize::from(digit.wrapping_sub(b'1'))).copied()
}

/// Writes what a move may do, in whole sentences. With `as_pins`, a named game is described as knocking
/// down pins, and not as taking from heaps.
#[inline(always)] // So that the compiler sees `as_pins`, and drops the wording that is never used.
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

/// Writes the sentence for a rule that cannot be described, such as a user's own function. It only
/// gives the rule's `name`.
pub fn unknown_rule(name: &str, out: &mut Writer<'_>) {
    out.text("Move by the rule of ");
    out.covered(name.as_bytes());
    out.text(".");
}

/// Writes what a move may do in a named `game`. `as_pins` may be true only if the game is a row of
/// pins.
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

/// Writes a sentence that describes an octal code, whose `digits` are those after the point. Amounts
/// that have the same digit share a clause. For 0.137 it is "Take 1 from a heap, leaving nothing; or 2
/// from a heap; or 3 from a heap, leaving nothing, one part or two."
fn clauses(mut opening: &'static str, digits: &[u8], as_pins: bool, out: &mut Writer<'_>) {
    const OR: &str = "; or ";
    for (kind, words) in (b'1'..=b'7').zip(if as_pins { &FALLING } else { &LEAVING }) {
        let takes = digits.iter().zip(1..).filter(|&(&digit, _)| digit == kind);
        if takes.clone().next().is_some() {
            // The digit 7 lets pins fall anywhere, which is worth saying only in contrast to an earlier
            // clause. There has been none while `opening` is still the long first words, and not yet
            // `OR`.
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

/// Writes `items` as a list of alternatives, such as `1, 3, 7 or 8`. `write` writes each item.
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

/// The sentence that says whether the last move wins or loses.
pub const fn ending(play: Play) -> &'static str {
    match play {
        Play::Normal => "Whoever makes the last move wins.",
        Play::Misere => "Whoever makes the last move loses.",
    }
}

/// Writes what a move does, in words that can follow "I" or "you", such as `take 1 from heap 2`. If the
/// words should also name the two heaps that the move leaves, `split` has those.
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
