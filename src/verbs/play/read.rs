//! Reading a move, in each of the forms that a person may type. The folder's `mod.rs` defines the
//! terms.

use core::ops::Range;

use super::refuse::Misstep;
use crate::console::Words;
use crate::{Leave, Move};

/// Whether a line is a move with no verb. Such a line starts with a digit, or with the move's `id=`.
pub fn is_bare_move(words: &Words<'_>) -> bool {
    matches!(words.initial(), Some(b'0'..=b'9')) || words.clone().key("id=")
}

/// Reads `[HEAP] COUNT [leave=A,B]`. The heap's number may be left out while only one has counters. A
/// lone number is refused if the game `shows_pins`, since it could be a pin's number as well as a count.
pub fn take(words: &mut Words<'_>, heaps: &[u64], shows_pins: bool) -> Result<Move, Misstep> {
    words.initial().ok_or(Misstep::WORDS)?;
    let first = words.digits().ok_or(Misstep::NUMBER)?;
    if !words.end_word() {
        let is_pair = words.initial() == Some(b',') && only_heap(heaps).is_none() && !shows_pins;
        return Err(if is_pair { Misstep::COMMA } else { Misstep::NUMBER });
    }
    let (heap, take) = match words.initial() {
        Some(..=b'9') => (index_of(first), words.number().or(Err(Misstep::NUMBER))?),
        None if shows_pins => return Err(Misstep::PIN_OR_COUNT),
        _ => (only_heap(heaps).ok_or(Misstep::WORDS)?, first),
    };
    let mut leave = None;
    if words.key("leave=") {
        let first = words.digits().ok_or(Misstep::NUMBER)?;
        leave = Some(match words.punctuation(b',') {
            true => Leave::two(first, words.digits().ok_or(Misstep::NUMBER)?),
            false => Leave::one(first),
        });
        words.end_word().then_some(()).ok_or(Misstep::NUMBER)?;
    }
    words.initial().map_or(Ok(Move { heap, take, leave }), |_| Err(Misstep::WORDS))
}

/// Reads `[HEAP] A,B`, which splits a heap into those two parts.
pub fn split(words: &mut Words<'_>, heaps: &[u64]) -> Result<Move, Misstep> {
    let first = positive(words)?;
    let (heap, left) = match words.end_word() {
        true => (index_of(first), positive(words)?),
        false => (only_heap(heaps).ok_or(Misstep::WORDS)?, first),
    };
    comma(words)?.then_some(()).ok_or(Misstep::NUMBER)?;
    let leave = Leave::two(left, positive(words)?);
    words.end_word();
    let take = leave.taken_from(heaps.get(heap).copied().unwrap_or(0));
    words.initial().map_or(Ok(Move { heap, take, leave: Some(leave) }), |_| Err(Misstep::WORDS))
}

/// Reads the numbers of some adjacent pins, in a row of `len` places. It gives their places, which
/// count from 0, so `4 5` gives `3..5`. The pins may come in any order, as `4`, `4 6 5`, `5,4` or
/// `4..6`.
pub fn pins(words: &mut Words<'_>, len: u32) -> Result<Range<u32>, Misstep> {
    words.initial().ok_or(Misstep::WORDS)?;
    let pin = |words: &mut Words<'_>| positive(words).map(|pin| pin.try_into().unwrap_or(u32::MAX));
    let (mut least, mut end, mut count) = (u32::MAX, 0, 0_u32);
    // These two bit sets catch a pin that is given twice. A pin's bit is its number modulo 32. No legal
    // move takes over 32 pins, so within one move no two pins share a bit.
    let (mut seen, mut seen_twice) = (0, 0);
    while words.initial().is_some() {
        let first = pin(words)?;
        let last = if words.key("..") || words.punctuation(b'-') { pin(words)? } else { first };
        let more = last.checked_sub(first).ok_or(Misstep::NUMBER)?;
        let bits = (u32::MAX >> 31_u32.saturating_sub(more)).rotate_left(first);
        (seen, seen_twice) = (seen | bits, seen_twice | seen & bits);
        (least, end, count) = (least.min(first - 1), end.max(last), count.saturating_add(more + 1));
        comma(words)?;
    }
    match end - least {
        _ if end > len => Err(Misstep::NO_SUCH_PIN),
        ..=32 if seen_twice != 0 => Err(Misstep::PIN_TWICE),
        span if span != count => Err(Misstep::NOT_TOGETHER),
        _ => Ok(least..end),
    }
}

/// Reads any comma and any blanks, and tells whether there was a comma. A 0 straight after it is refused,
/// so that `1,002` is never taken for 1 and 2.
fn comma(words: &mut Words<'_>) -> Result<bool, Misstep> {
    let has_comma = words.punctuation(b',');
    if has_comma && words.initial() == Some(b'0') {
        return Err(Misstep::IN_GROUPS);
    }
    words.end_word();
    Ok(has_comma)
}

/// Reads a number that is 1 or more. It need not be a whole word: a comma may follow it, say.
fn positive(words: &mut Words<'_>) -> Result<u64, Misstep> {
    words.digits().filter(|&number| number > 0).ok_or(Misstep::NUMBER)
}

/// Turns a heap's `number`, which counts from 1, into its index. For 0, or a number that does not fit a
/// `usize`, it gives `usize::MAX`, which is the index of no heap.
fn index_of(number: u64) -> usize {
    usize::try_from(number).unwrap_or(0).wrapping_sub(1)
}

/// The index of the heap that has counters, if just one has.
pub fn only_heap(heaps: &[u64]) -> Option<usize> {
    let first = heaps.iter().position(|&size| size > 0);
    first.filter(|_| first == heaps.iter().rposition(|&size| size > 0))
}

/// Whether a move with no verb gives the two heaps to leave, as `3,4` does, and not how many to take.
/// It does if it has a comma with no `=` before it, since the comma in `1 leave=3,4` belongs to
/// `leave=`.
pub fn is_split(words: &Words<'_>) -> bool {
    words.rest().iter().find(|byte| matches!(byte, b',' | b'=')) == Some(&b',')
}
