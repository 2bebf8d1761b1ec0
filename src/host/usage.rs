//! What the host knows of each of nimrom's verbs, and how it tells them from a firmware's own,
//! which may have the same names.
//!
//! A verb is recognised as nimrom's by its whole line in `help`. `help` also has a line for each
//! *start*, which is a named way to begin a game, as in `new sticks`. Both kinds of line are part of
//! the protocol and never change, so this works with a board of any release. The wording of other `#`
//! lines may change, so nothing here relies on it.

use super::state::Host;
use super::verbs;
use crate::console::{Dispatch, Words};
use crate::protocol::Every;
use crate::verbs::{Baked, CatalogOnly, Playing};

/// What a verb does, which decides how it may be sent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// It changes nothing and writes no `#` lines, so it may be sent in any order, and again.
    Question,
    /// It shows the game in play, and changes nothing.
    View,
    /// It changes the game in play, and so is safe to repeat only with an `id`.
    Change,
}

/// Each of nimrom's verbs, besides `info`, `echo` and `help`, which every console has.
pub const VERBS: &[(&str, Kind)] = &[
    ("win", Kind::Question),
    ("grundy", Kind::Question),
    ("move", Kind::Question),
    ("table", Kind::Question),
    ("period", Kind::Question),
    ("summer", Kind::Question),
    ("checkers", Kind::Question),
    ("games", Kind::Question),
    ("new", Kind::Change),
    ("take", Kind::Change),
    ("board", Kind::View),
    ("pins", Kind::Change),
    ("hint", Kind::View),
    ("pass", Kind::Change),
    ("again", Kind::Change),
];

/// Every line that one of nimrom's verbs can have in `help`. The four lists are a board's lines, its
/// further lines for the verbs that play, those of a board that takes no `moves=` or `game=`, and a
/// computer's.
const OURS: [&[&str]; 4] = [
    <Every as Dispatch<Playing<Baked>>>::USAGES,
    <Every as Dispatch<Playing<Baked>>>::MORE.1,
    <Every as Dispatch<Playing<Baked, CatalogOnly, (), 1, 0>>>::USAGES,
    <verbs::All as Dispatch<Host<'_>>>::USAGES,
];

/// The row of [`VERBS`] that has the name of a request's first word.
pub fn find(request: &str) -> Option<(&'static str, Kind)> {
    VERBS.iter().copied().find(|(name, _)| Words::new(request.as_bytes()).keyword(name))
}

/// One verb in a device's `help`.
pub struct Listed<'a> {
    pub name: &'a str,
    /// Its line, without the `# `.
    pub line: &'a str,
    /// `None` if the verb is the firmware's own.
    pub kind: Option<Kind>,
}

/// The verbs in a device's `help`. The list ends with `info`, `echo` and `help`, which every console
/// has, and those are left out.
pub fn verbs(help: &[String]) -> impl Iterator<Item = Listed<'_>> {
    let lines = help.iter().filter_map(|line| line.strip_prefix("# "));
    lines.take_while(|line| !line.starts_with("info ")).map(|line| {
        let is_ours = OURS.iter().any(|usages| usages.contains(&line));
        let kind = find(line).filter(|_| is_ours).map(|(_, kind)| kind);
        Listed { name: line.split(' ').next().unwrap_or(line), line, kind }
    })
}

/// The name of each start in a device's `help`, and the arguments of `new` that the name stands for,
/// such as `("sticks", "21 moves=1..3 misere")`.
pub fn starts(help: &[String]) -> impl Iterator<Item = (&str, &str)> {
    help.iter().filter_map(|line| line.strip_prefix("# Try new ")?.split_once(", which is "))
}

/// The `N` in a reply `err wrong-id next=N`, which is the `id` that the next change to the game must
/// have.
pub fn next_id(reply: &str) -> Option<u64> {
    reply.strip_prefix("err wrong-id next=")?.parse().ok()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::{OURS, VERBS};

    /// If a verb were missing from `VERBS`, it would be taken for a firmware's own. The client would
    /// then send it with no `id`, and the conformance suite would never send it.
    #[test]
    fn the_table_has_a_row_for_each_line_in_help_and_no_other() {
        let named = OURS.into_iter().flatten().filter_map(|line| line.split(' ').next());
        assert_eq!(BTreeSet::from_iter(named), VERBS.iter().map(|&(name, _)| name).collect());
    }
}
