//! Telling nimrom's own verbs from a firmware's, which may have the same names.

use crate::console::Verbs;
use crate::protocol::Every;
use crate::verbs::{Baked, CatalogOnly, Playing};

/// The verbs that change nothing.
pub const QUESTIONS: [&str; 8] =
    ["win", "grundy", "move", "table", "period", "summer", "checkers", "games"];

/// Their lines in `help`: on a board that takes a game, and on one that does not.
const OURS: [&[&str]; 2] = [
    <Every as Verbs<Playing<Baked>>>::LIST,
    <Every as Verbs<Playing<Baked, CatalogOnly, (), 1, 0>>>::LIST,
];

/// Whether a `verb` has the whole line of one of nimrom's own in a device's `help`, if it has a line.
pub fn is_ours(verb: &str, help: &[String]) -> Option<bool> {
    let mut lines = help.iter().filter_map(|line| line.strip_prefix("# "));
    let line = lines.find(|line| line.split(' ').next() == Some(verb))?;
    Some(OURS.iter().any(|usages| usages.contains(&line)))
}

/// The number that a `wrong-id` refusal names.
pub fn next_id(reply: &str) -> Option<u64> {
    reply.strip_prefix("err wrong-id next=")?.parse().ok()
}
