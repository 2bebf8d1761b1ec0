//! Moves and heaps, in a person's words.

use std::io::{self, Write};

use nimrom::host::GameName;
use nimrom::{Leave, Move, Play};

use crate::number;

/// The most counters drawn for one heap.
const DRAWN: u64 = 50;

pub fn rules(game: &GameName, play: Play) -> String {
    let ending = if play == Play::Misere { "wins" } else { "loses" };
    format!("{} Whoever cannot move {ending}.", game.describe())
}

/// How to type a move among this many `heaps`, where `least` is a legal take.
pub fn usage(heaps: usize, least: u64, can_split: bool) -> String {
    let form = match (heaps, can_split) {
        (1, false) => "how many to take".to_owned(),
        (1, true) => "how many to take, the two heaps to leave (3,4)".to_owned(),
        (_, false) => format!("a heap and how many to take (2 {least})"),
        (_, true) => "a heap and how many to take (2 1) or the two to leave (2 3,4)".to_owned(),
    };
    format!("Type {form}, hint or quit.")
}

/// The move that `line` names: a heap's number, unless there is only one, and then the take, the two
/// parts, or both.
pub fn read(line: &str, heaps: &[u64]) -> Option<Move> {
    let numbers = |text: &str| -> Option<Vec<u64>> {
        text.split_whitespace().map(|word| number::parse(word).ok()).collect()
    };
    let (before, after) = line.split_once([',', '+']).map_or((line, None), |(a, b)| (a, Some(b)));
    let mut before = numbers(before)?;
    let leave = match after {
        Some(after) => {
            Some(Leave::two(before.pop()?, <[u64; 1]>::try_from(numbers(after)?).ok()?[0]))
        }
        None => None,
    };
    let (number, take) = match (&before[..], heaps.len() == 1, leave) {
        ([], true, Some(_)) | ([1], true, Some(_)) => (1, None),
        (&[take], true, _) => (1, Some(take)),
        (&[number], false, Some(_)) => (number, None),
        (&[number, take], ..) => (number, Some(take)),
        _ => return None,
    };
    let heap = usize::try_from(number).unwrap_or(0).wrapping_sub(1);
    let size = heaps.get(heap).copied().unwrap_or(0);
    Some(Move { heap, take: take.or(leave.map(|leave| leave.taken_from(size)))?, leave })
}

/// What a move does, with `ending` on its verb.
pub fn describe(Move { heap, take, leave }: Move, ending: &str) -> String {
    let number = heap + 1;
    match leave.filter(|leave| leave.is_split()) {
        None => format!("take{ending} {take} from heap {number}"),
        Some(Leave { left, right }) if take == 0 => {
            format!("split{ending} heap {number} into {left} and {right}")
        }
        Some(Leave { left, right }) => {
            format!("take{ending} {take} from heap {number}, leaving {left} and {right}")
        }
    }
}

pub fn draw(heaps: &[u64], out: &mut impl Write) -> io::Result<()> {
    let sizes = || heaps.iter().copied();
    let (width, label) =
        (sizes().max().unwrap_or(0).to_string().len(), heaps.len().to_string().len());
    for (number, size) in (1..).zip(sizes()) {
        let counters = (0..size.min(DRAWN)).map(|n| if n % 5 == 0 { " o" } else { "o" });
        let (counters, more) =
            (String::from_iter(counters), if size > DRAWN { " ..." } else { "" });
        writeln!(out, "heap {number:label$}: {size:width$} |{counters}{more}")?;
    }
    Ok(())
}
