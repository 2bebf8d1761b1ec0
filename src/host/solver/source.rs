//! A solved game as Rust source, for `baked!` to take in.
//!
//! The source holds only literals, in the tuples that `game/rule/baked.rs` describes.
//! `build.rs` compiles this file too.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::{env, fs, io};

use super::named::misere::Monoid;
use crate::game::packing;
use crate::game::subtraction::solver::{Cycle, PlainSolver};

/// The most Grundy values that are computed for a subtraction game, in search of its period.
const MAX_VALUES: usize = 1 << 26;
/// A game whose values a formula gives (see `game::subtraction::formula`) still gets a table of them if
/// its largest move is below this. With a larger move, only the moves are saved.
const SMALL_MOVE: u32 = 1 << 12;

/// A number for each heap from 0, such as its Grundy value, and how the numbers repeat if that is
/// proved.
pub type Solved<'a> = (&'a [u16], Option<Cycle>);

fn write(file: &str, contents: &[u8]) -> io::Result<()> {
    let unset = || io::Error::other("OUT_DIR is not set, as it is for build.rs");
    fs::write(PathBuf::from(env::var_os("OUT_DIR").ok_or_else(unset)?).join(file), contents)
}

/// Saves the source of a named `game`, of a subtraction game's `table`, or of both. Each kind has a
/// file in `OUT_DIR` with an array of all that were saved, which `baked!` looks in.
pub fn save(game: Option<String>, table: Option<String>) -> io::Result<()> {
    // One run of a build script is one process, so the lists hold only the games of this run.
    static SAVED: Mutex<[Vec<String>; 2]> = Mutex::new([Vec::new(), Vec::new()]);
    let [games, tables] = &mut *SAVED.lock().unwrap_or_else(PoisonError::into_inner);
    games.extend(game);
    tables.extend(table);
    write("nimrom-games.rs", format!("[{}]", games.join(",\n")).as_bytes())?;
    write("nimrom-tables.rs", format!("[{}]", tables.join(",\n")).as_bytes())
}

/// The Rust source of a `SavedTable` for these sorted `moves`, or `None` if their period is not proved
/// within 2^26 values.
pub fn table(moves: &[u32]) -> Option<String> {
    let is_closed = moves.len() <= 2 || moves.windows(2).all(|pair| pair[0] + 1 == pair[1]);
    let list = Vec::from_iter(moves.iter().map(|&take| literal(take as usize))).join(", ");
    if is_closed && moves.last() >= Some(&SMALL_MOVE) {
        return Some(format!("(&[{list}], (0, 0), (&[], 0))"));
    }
    let (mut solver, mut values) = (PlainSolver::new(), Vec::new());
    while let Some(len) = solver.next_len(MAX_VALUES, MAX_VALUES) {
        values.resize(len, 0);
        solver.extend(moves, &mut values, MAX_VALUES);
    }
    let cycle = solver.cycle()?;
    let [preperiod, period] = [cycle.preperiod, cycle.period].map(literal);
    let values = &values[..cycle.len()];
    let bits = bits_for(values).next_power_of_two();
    Some(format!("(&[{list}], ({preperiod}, {period}), {})", packed_in(values, bits)))
}

/// The Rust source of a `SavedGame` with this `name`, and this octal `code` if it has one. `splits` is
/// empty except for a rule of the user's own. There it has, for each heap, the most moves that split a
/// heap in any one game from it.
pub fn game(
    name: &str,
    code: Option<&str>,
    splits: &[u8],
    values: Solved<'_>,
    misere: Option<(&Monoid, Option<Cycle>)>,
) -> String {
    // The last entry of `splits` holds for every larger heap too, so equal entries at the end are
    // stored once.
    let repeats = splits.windows(2).rev().take_while(|pair| pair[0] == pair[1]).count();
    let splits = splits[..splits.len() - repeats].escape_ascii();
    let quotient = misere.map(|(monoid, cycle)| quotient(monoid, cycle)).unwrap_or_default();
    let (code, values) = (code.unwrap_or_default(), by_heap(values));
    format!("({name:?}, {code:?}, b\"{splits}\", {values}, &[{quotient}])")
}

/// The Rust source of a `SavedQuotient`. The `monoid` can multiply any two elements (see
/// `named::misere`), but firmware only ever adds one heap to a position. So only the rows for the
/// elements of single heaps are saved.
fn quotient(monoid: &Monoid, cycle: Option<Cycle>) -> String {
    let elements = Vec::from_iter(BTreeSet::from_iter(monoid.of_heap.iter().copied()));
    let column = |element: &u16| elements.partition_point(|other| other < element) as u16;
    let columns = by_heap((&Vec::from_iter(monoid.of_heap.iter().map(column)), cycle));
    let next = Vec::from_iter(elements.iter().flat_map(|&element| monoid.row(element)).copied());
    let (next, lost) = (packed(&next), packed(&monoid.lost));
    format!("({columns}, {next}, {lost}, {})", monoid.order())
}

fn by_heap((numbers, cycle): Solved<'_>) -> String {
    let (len, period) = cycle.map_or((numbers.len(), 0), |cycle| (cycle.len(), cycle.period));
    format!("({}, {}, {})", packed(&numbers[..len]), literal(len), literal(period))
}

fn packed(numbers: &[u16]) -> String {
    packed_in(numbers, bits_for(numbers))
}

fn bits_for<T: Copy + Into<u64>>(numbers: &[T]) -> usize {
    packing::bits_for(numbers.iter().map(|&number| number.into()).max().unwrap_or(0))
}

/// The Rust source of a pair: a byte string of `numbers` packed at this many `bits` each, and `bits`
/// itself.
fn packed_in<T: Copy + Into<u64>>(numbers: &[T], bits: usize) -> String {
    let mut bytes = vec![0; packing::bytes_for(numbers.len(), bits)];
    for (index, &number) in numbers.iter().enumerate() {
        packing::store(&mut bytes, bits, index, number.into());
    }
    format!("(b\"{}\", {bits})", bytes.escape_ascii())
}

/// `number` as in `1_477_328`, since Clippy would find fault with the user's crate for `1477328`.
fn literal(number: usize) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{}_{:03}", literal(thousands), number % 1000),
    }
}
