//! What a person is told: a game's rule, its heaps, the engine's move, and what to type.

use super::View;
use crate::console::Writer;
use crate::game::subtraction::Kind;
use crate::{Game, Leave, Move, Play, Rule, Turn};

/// The most groups of five counters that are drawn for one heap.
const GROUPS: usize = 8;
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

/// The end of `help`, on a device that has these `games` and perhaps plays Nim.
pub fn guide(games: &[&dyn Game], has_nim: bool, out: &mut Writer<'_>) {
    let Some(default) = games.first() else { return };
    out.comment(|out| {
        out.text("Two players take turns. ");
        rule(default.rule(), out);
        ending(Play::Normal, out);
    });
    out.comment(|out| {
        out.text("Type echo on to see your typing, new to start, and then take with how many.")
    });
    if has_nim {
        out.comment(|out| out.text("For Nim, try: new 3 4 5 moves=nim level=easy"));
    }
    for game in games {
        if let Rule::Named(game) = game.rule() {
            return out.comment(|out| {
                out.text("For heaps that split, try: new 10 game=");
                out.covered(game.name().as_bytes());
            });
        }
    }
}

/// What a move may do, in whole sentences.
pub fn rule(rule: Rule<'_>, out: &mut Writer<'_>) {
    let moves = match rule {
        Rule::Take(moves) => moves,
        Rule::Named(game) => return named_rule(game.name(), game.code(), out),
    };
    out.text("Take ");
    match moves.0 {
        Kind::List(moves) => either(moves.iter(), out, |&take, out| out.small("", take)),
        Kind::Range(range) => amounts(range.least(), range.most(), out),
        #[cfg(feature = "std")]
        Kind::Ranges(ranges) => {
            either(ranges.iter(), out, |range, out| amounts(range.least(), range.most(), out))
        }
    }
    out.text(" from a heap.");
}

/// The same for the game with this `name`, and perhaps this octal `code`.
pub fn named_rule(name: &str, code: Option<&str>, out: &mut Writer<'_>) {
    let Some(code) = code else {
        if name == "grundy" {
            return out.text("Split a heap into two of different sizes.");
        }
        out.text("Move by the rule of ");
        out.covered(name.as_bytes());
        return out.text(".");
    };
    let (digits, mut opening) = (code.bytes().filter(u8::is_ascii_digit).zip(0..), "Take ");
    for (kind, leaving) in (b'1'..=b'7').zip(LEAVING) {
        let takes = digits.clone().filter(|&(digit, _)| digit == kind);
        if takes.clone().next().is_some() {
            out.text(core::mem::replace(&mut opening, " Or take "));
            either(takes, out, |(_, take), out| out.small("", take));
            [" from a heap, and leave ", leaving, "."].into_iter().for_each(|text| out.text(text));
        }
    }
    if opening == "Take " {
        out.text("No move is allowed.");
    }
}

pub fn amounts(least: u64, most: u64, out: &mut Writer<'_>) {
    out.number("", least);
    if most == u64::MAX { out.text(" or more") } else { out.number(" to ", most) }
}

/// `items` as `1, 3, 7 or 8`.
pub fn either<T>(
    items: impl Iterator<Item = T>,
    out: &mut Writer<'_>,
    write: impl Fn(T, &mut Writer<'_>),
) {
    let (mut items, mut is_first) = (items.peekable(), true);
    while let Some(item) = items.next() {
        if !core::mem::take(&mut is_first) {
            out.text(if items.peek().is_some() { ", " } else { " or " });
        }
        write(item, out);
    }
}

pub fn ending(play: Play, out: &mut Writer<'_>) {
    out.text(if play == Play::Misere {
        " Whoever cannot move wins."
    } else {
        " Whoever cannot move loses."
    });
}

pub fn reply(Move { heap, take, leave }: Move, out: &mut Writer<'_>) {
    out.number("The board takes ", take);
    out.small(" from heap ", heap as u32 + 1);
    if let Some(Leave { left, right }) = leave.filter(|leave| leave.is_split()) {
        out.number(", leaving ", left);
        out.number(" and ", right);
    }
    out.text(".");
}

/// The `#` lines that draw the heaps, and say what to type next.
pub fn position(view: &View<'_>, out: &mut Writer<'_>) {
    for (index, &size) in view.heaps.iter().enumerate() {
        out.comment(|out| {
            out.small("heap ", index as u32 + 1);
            out.text(":");
            let mut left = size;
            for _ in 0..GROUPS {
                let group = left.min(5);
                out.raw(
                    b" ooooo".get(..group as usize + usize::from(group > 0)).unwrap_or_default(),
                );
                left -= group;
            }
            out.number(if left > 0 { " ... (" } else { " (" }, size);
            out.text(")");
        });
    }
    out.comment(|out| match (view.turn, view.example) {
        (Turn::YouWon, _) => out.text("You win! Type new to play again."),
        (Turn::EngineWon, _) => out.text("The board wins. Type new to play again."),
        (Turn::Yours, Some(example)) => prompt(view.heaps.len(), example, out),
        (Turn::Yours, None) => out.text("No move has room for its heaps. Type new to play again."),
        _ => out.text("The board is to move."),
    });
}

fn prompt(heaps: usize, Move { heap, take, leave }: Move, out: &mut Writer<'_>) {
    if heaps > 1 {
        out.small("Your move. Give the heap and how many, as in: take ", heap as u32 + 1);
    } else {
        out.text("Your move. Give how many, as in: take");
    }
    out.number(" ", take);
    if let Some(Leave { left, right }) = leave {
        out.number(" leave=", left);
        out.number(",", right);
    }
}
