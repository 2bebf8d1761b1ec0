//! What a device offers, as it tells it.

use std::collections::{BTreeSet, HashMap};

use crate::rules::code;
use crate::sets::Set;
use crate::wire::Wire;

/// nimrom's own verbs, besides those of every console.
pub const VERBS: [&str; 8] =
    ["win", "grundy", "move", "table", "period", "summer", "checkers", "games"];

#[derive(Clone, Debug)]
pub struct Device {
    /// The numbers in its `info` reply.
    pub limits: HashMap<String, usize>,
    /// Which of [`VERBS`] it has.
    pub verbs: BTreeSet<&'static str>,
    /// Its baked sets of moves, and its named games. The default is the first of its kind.
    pub games: Vec<Set>,
    pub heap_games: Vec<String>,
    pub default_is_named: bool,
    /// Whether it has `new`, `take` and `board`.
    pub plays: bool,
    /// The named games that it plays in misère.
    pub misere_games: Vec<String>,
}

impl Device {
    pub fn of(wire: &mut dyn Wire) -> Self {
        let info = wire.ask("info");
        let pairs = || info.split(' ').filter_map(|word| word.split_once('='));
        let limits = pairs().filter_map(|(key, value)| Some((key.to_owned(), value.parse().ok()?)));
        let verbs: BTreeSet<_> = VERBS
            .into_iter()
            .filter(|verb| !wire.ask(verb).starts_with("err unknown-command "))
            .collect();
        let default = pairs().find(|pair| pair.0 == "game").unwrap().1;
        let listed =
            if verbs.contains("games") { wire.ask("games") } else { format!("ok {default}") };
        let listed = Vec::from_iter(listed.split(' ').skip(1).map(str::to_owned));
        assert_eq!(listed[0], default, "`games` starts with the default");
        let is_named = |game: &str| game.starts_with(char::is_alphabetic) || code(game).is_some();
        let (heap_games, lists): (Vec<_>, Vec<_>) =
            listed.into_iter().partition(|game| is_named(game));
        let games = lists.iter().map(|list| Set::parse(list).unwrap()).collect();
        let misere_games = Vec::from_iter(
            heap_games
                .iter()
                .filter(|&name| {
                    let game = if name == default { String::new() } else { format!("game={name}") };
                    wire.ask(&format!("win 0 misere {game}")) == "ok win"
                })
                .cloned(),
        );
        Self {
            misere_games,
            plays: !wire.ask("board").starts_with("err unknown-command "),
            limits: limits.collect(),
            verbs,
            games,
            heap_games,
            default_is_named: is_named(default),
        }
    }

    /// A stock image.
    pub fn board() -> Self {
        let limits =
            [("line", 192), ("rx", 255), ("heaps", 16), ("moves", 16), ("workspace", 1024)];
        let classics = ["kayles", "dawsons-kayles", "dawsons-chess"].map(str::to_owned);
        Self {
            limits: limits.map(|(key, limit)| (key.to_owned(), limit)).into(),
            verbs: VERBS.into(),
            games: vec![Set::parse("1,3,7,8").unwrap()],
            heap_games: classics.to_vec(),
            default_is_named: false,
            plays: true,
            misere_games: classics.to_vec(),
        }
    }

    /// A limit that it does not state is 0.
    pub fn limit(&self, key: &str) -> usize {
        self.limits.get(key).copied().unwrap_or(0)
    }

    /// The verb that tells the most heaps apart.
    pub fn value_verb(&self) -> &'static str {
        if self.verbs.contains("grundy") { "grundy" } else { "win" }
    }

    /// Whether it may have baked games that it does not list.
    pub fn hides_games(&self) -> bool {
        !self.verbs.contains("games")
            && !self.limits.contains_key("workspace")
            && self.limit("moves") > 0
    }

    /// Whether it is a computer, with named sets, `all` and `outcome`.
    pub fn is_host(&self) -> bool {
        self.limits.contains_key("work")
    }

    /// Whether it does all that the shipped firmware does.
    pub fn is_full(&self) -> bool {
        let board = Self::board();
        let roomy = board.limits.iter().all(|(key, &least)| self.limit(key) >= least);
        roomy
            && self.verbs == board.verbs
            && !self.default_is_named
            && self.games[0] == board.games[0]
    }
}
