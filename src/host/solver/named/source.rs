//! A solved game as Rust source, for `baked!` to take in.

use std::collections::BTreeSet;

use super::misere::Monoid;
use crate::game::packing;
use crate::game::subtraction::solver::Cycle;

/// A number for each heap, and how they repeat if that is proved.
pub type Solved<'a> = (&'a [u16], Option<Cycle>);

/// The file that `baked!` looks for.
pub fn file_name(name: &str) -> String {
    format!("nimrom-{name}.rs")
}

/// An expression for a game with this `name`, and this octal `code` if it has one. A rule of the
/// user's own has the most `splits` from each heap.
pub fn game(
    name: &str,
    code: Option<&str>,
    splits: &[u8],
    values: Solved<'_>,
    misere: Option<(&Monoid, Option<Cycle>)>,
) -> String {
    let law = match code {
        Some(code) => format!("octal({code:?})"),
        None if splits.is_empty() => "Law::Grundy(grundy)".to_owned(),
        None => {
            let splits = packing::without_last_repeats(splits).escape_ascii();
            format!("Law::Function(RULE_AFTER_THE_NAME, b\"{splits}\")")
        }
    };
    let quotient = misere.map_or("None".to_owned(), |(monoid, cycle)| quotient(monoid, cycle));
    format!("game({name:?}, {law}, {}, {quotient})", by_heap(values))
}

/// Of all the products, a board needs only those with a heap's element.
fn quotient(monoid: &Monoid, cycle: Option<Cycle>) -> String {
    let elements = Vec::from_iter(BTreeSet::from_iter(monoid.of_heap.iter().copied()));
    let column = |element: &u16| elements.partition_point(|other| other < element) as u16;
    let columns = by_heap((&Vec::from_iter(monoid.of_heap.iter().map(column)), cycle));
    let next = Vec::from_iter(elements.iter().flat_map(|&element| monoid.row(element)).copied());
    let (next, lost) = (packed(&next), packed(&monoid.lost));
    format!("Some(quotient({columns}, [{next}, {lost}], {}))", monoid.order())
}

fn by_heap((numbers, cycle): Solved<'_>) -> String {
    let (len, period) = cycle.map_or((numbers.len(), 0), |cycle| (cycle.len(), cycle.period));
    format!("Values {{ numbers: {}, len: {len}, period: {period} }}", packed(&numbers[..len]))
}

fn packed(numbers: &[u16]) -> String {
    let bits = packing::bits_for(numbers.iter().copied().max().unwrap_or(0).into());
    let mut bytes = vec![0; packing::bytes_for(numbers.len(), bits)];
    for (index, &number) in numbers.iter().enumerate() {
        packing::store(&mut bytes, bits, index, number.into());
    }
    format!("Packed(b\"{}\", {bits})", bytes.escape_ascii())
}
