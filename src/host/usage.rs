//! Telling nimrom's own verbs from a firmware's, which may have the same names.
//!
//! A verb is known by its whole line in `help`. Those lines are part of the protocol and never change,
//! so the verbs of every released board are known too.

use super::state::Host;
use super::verbs;
use crate::console::Dispatch;
use crate::protocol::Every;
use crate::verbs::{Baked, CatalogOnly, Playing};

/// The verbs that change nothing, and write no `#` lines.
pub const QUESTIONS: [&str; 8] =
    ["win", "grundy", "move", "table", "period", "summer", "checkers", "games"];
/// The verbs of play. The first four change the game, and so take an `id`.
pub const PLAY: [&str; 6] = ["new", "take", "pins", "pass", "board", "hint"];

/// The lines of a board that takes a game, of one that takes none, and of a computer.
const OURS: [&[&str]; 4] = [
    <Every as Dispatch<Playing<Baked>>>::USAGES,
    <Every as Dispatch<Playing<Baked>>>::MORE.1,
    <Every as Dispatch<Playing<Baked, CatalogOnly, (), 1, 0>>>::USAGES,
    <verbs::All as Dispatch<Host<'_>>>::USAGES,
];

/// The name of each verb in a device's `help`, and whether it is nimrom's. The console's own verbs
/// end the list, and are left out.
pub fn verbs(help: &[String]) -> impl Iterator<Item = (&str, bool)> {
    let lines = help.iter().filter_map(|line| line.strip_prefix("# "));
    lines.take_while(|line| !line.starts_with("info ")).map(|line| {
        (line.split(' ').next().unwrap_or(line), OURS.iter().any(|usages| usages.contains(&line)))
    })
}

/// Whether a `verb` is nimrom's, if the device's `help` has it.
pub fn is_ours(verb: &str, help: &[String]) -> Option<bool> {
    verbs(help).find_map(|(name, is_ours)| (name == verb).then_some(is_ours))
}

/// The number that a `wrong-id` refusal names.
pub fn next_id(reply: &str) -> Option<u64> {
    reply.strip_prefix("err wrong-id next=")?.parse().ok()
}
