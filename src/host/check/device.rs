//! Learning what a device has: its verbs, its games and starts, and how far each game is solved. The
//! folder's `mod.rs` defines the terms.

use std::collections::HashMap;

use super::Checked;
use super::exam::Exam;
use super::reading::verb_of;
use crate::host::game_name::{Definition, Function};
use crate::host::wire::{field, request};
use crate::host::{Error, GameName, Limits, usage};
use crate::rule::{HeapGame, Law};
use crate::{Play, Rule};

/// The name that stands in for a verb when a move is typed with none, as in `4 5`.
pub const BARE: &str = "bare move";

/// What is known of the device that is checked.
pub struct Device {
    /// The reply to `info`. The next four fields are read from it.
    pub info: String,
    pub limits: Limits,
    pub room: usize,
    pub is_computer: bool,
    /// Whether the device has a release before 0.4.0. Those read a few requests differently from the
    /// shim, as the changelog says, so they are not sent such requests.
    pub is_before_0_4: bool,
    /// Which of nimrom's verbs the device has. `own_verbs` has the firmware's own.
    pub verbs: Vec<String>,
    pub own_verbs: Vec<String>,
    /// The device's baked games, the default first. `lists_all` says whether this list is known to be
    /// complete, which it may not be if the device lacks the verb `games`.
    pub games: Vec<GameName>,
    pub lists_all: bool,
    /// The name of each start, and the arguments of `new` that the name stands for, such as
    /// `21 moves=1..3 misere` for `sticks`.
    pub starts: Vec<(String, String)>,
    /// For each game whose rule is no longer a guess, the game that the shim should play in its place.
    /// It is `None` if the rule has turned out to be one that only the device knows.
    pub rules: HashMap<GameName, Option<GameName>>,
    /// For each named game and kind of play, the largest heap that the device answers, or `None` if it
    /// does not have that kind of play for the game.
    pub bounds: HashMap<(GameName, Play), Option<u64>>,
}

impl Device {
    pub fn new(info: String) -> Option<Self> {
        let (limits, room) = (Limits::parse(&info)?, field(&info, "room=").unwrap_or(0));
        let is_computer = field::<u64>(&info, "work=").is_some();
        let is_before_0_4 = field::<String>(&info, "version=")
            .is_some_and(|version| matches!(version.get(..4), Some("0.1." | "0.2." | "0.3.")));
        let (verbs, own_verbs, games, lists_all, starts, rules, bounds) = Default::default();
        Some(Self {
            info,
            limits,
            room,
            is_computer,
            is_before_0_4,
            verbs,
            own_verbs,
            games,
            lists_all,
            starts,
            rules,
            bounds,
        })
    }

    pub fn has(&self, verb: &str) -> bool {
        self.verbs.iter().any(|own| own == verb)
    }

    /// Whether a `request` is safe to send. It must fit a line with its checksum, must not start with
    /// `ok` or `err`, which get no reply, and must not reach a verb of the firmware's own. Unless the
    /// device takes nimrom's moves with no verb, such a verb might take any line that does not start
    /// with one.
    pub fn takes(&self, request: &str) -> bool {
        let verb = verb_of(request);
        let is_stray = !request.starts_with(char::is_alphabetic) || verb == BARE;
        let is_own = self.own_verbs.iter().any(|own| *own == verb || (is_stray && !self.has(BARE)));
        request.len() + "*0000".len() <= self.limits.line
            && !is_own
            && verb != "ok"
            && verb != "err"
    }

    /// The game that the shim should play to predict the device's answers in `game`, or `None` if the
    /// rule is unknown here. Until more is learnt, it is nimrom's game of the same name.
    pub fn rule(&self, game: &GameName) -> Option<GameName> {
        let by_name = || game.rules(0).is_ok().then(|| game.clone());
        self.rules.get(game).map_or_else(by_name, Clone::clone)
    }

    /// Whether the rule of `game` is only guessed from its name. The guess may be wrong, since a
    /// firmware may call its own rule `grundy`.
    pub fn is_guess(&self, game: &GameName) -> bool {
        let is_name = game.name().is_some_and(|name| name.starts_with(char::is_alphabetic));
        is_name && !self.is_computer && !self.rules.contains_key(game)
    }

    /// The text of a request that asks `verb` about these `heaps` of `game`. The default game is left
    /// unnamed, since not every device takes `moves=` or `game=`.
    pub fn question(&self, verb: &str, heaps: &[u64], game: &GameName, play: Play) -> String {
        request(verb, heaps, Some(game).filter(|&game| self.games.first() != Some(game)), play)
    }

    /// Each way to choose a game in `new`: the `moves=` or `game=` of each of the device's games, the
    /// name of each start, and the empty string for the default.
    pub fn openings(&self) -> Vec<String> {
        let games = self.games.iter().map(ToString::to_string).filter(|_| self.limits.moves > 0);
        let starts = self.starts.iter().map(|(name, _)| name.clone());
        games.chain(starts).chain([String::new()]).collect()
    }
}

pub fn learn(exam: &mut Exam<'_>, own: &[&str]) -> Result<(), Error> {
    let help = exam.subject.help()?;
    if !help.iter().any(|line| line.starts_with("# info ")) {
        return Err(exam.fault("help", &help.join("\n"), "a line for each verb, info among them"));
    }
    for usage::Listed { name, kind, .. } in usage::verbs(&help) {
        if own.contains(&name) || usage::find(name).is_none() {
            exam.note(Checked::OwnVerb(name.to_owned()));
            exam.device.own_verbs.push(name.to_owned());
        } else {
            kind.ok_or_else(|| Error::UnknownVerb(name.to_owned()))?;
            exam.device.verbs.push(name.to_owned());
        }
    }
    let device = &mut exam.device;
    let bare = device.has("pins").then_some(BARE);
    device.verbs.extend(["info", "echo", "help"].into_iter().chain(bare).map(str::to_owned));
    device
        .starts
        .extend(usage::starts(&help).map(|(name, words)| (name.to_lowercase(), words.into())));
    learn_games(exam)?;
    for game in exam.device.games.clone().iter().filter(|game| game.name().is_some()) {
        for play in [Play::Normal, Play::Misere] {
            learn_bound(exam, game, play)?;
        }
        // Try to confirm that this is nimrom's game of that name. It is if the device also knows it by
        // its octal code, or answers for every 64-bit heap. A firmware's own rule can do neither, since
        // it has no code and no proved period.
        let by_code =
            game.code().and_then(|code| probe(exam, &code.parse().ok()?, Play::Normal, 0));
        let is_endless =
            exam.device.bounds.get(&(game.clone(), Play::Normal)) == Some(&Some(u64::MAX));
        if let Some(rule) = exam.device.rule(game).filter(|_| exam.device.is_guess(game))
            && (is_endless || exam.ask(by_code.as_slice())?.concat().starts_with("ok"))
        {
            exam.device.rules.insert(game.clone(), Some(rule));
        }
    }
    Ok(())
}

fn learn_games(exam: &mut Exam<'_>) -> Result<(), Error> {
    let Some(default) = exam.device.limits.game.clone() else { return Ok(()) };
    let mut games = Vec::new();
    for rule in exam.subject.catalog().iter().map(|game| game.rule()) {
        // If the rule is a function of the firmware's, the shim gets that function under the name
        // `own`, so that it cannot be confused with a game of nimrom's that has the same name.
        let for_the_shim = match rule {
            Rule::Named(&HeapGame { law: Law::Function(function, splits), .. }) => {
                GameName(Definition::Own("own".to_owned(), Function(function), splits))
            }
            _ => rule.into(),
        };
        exam.device.rules.entry(rule.into()).or_insert(Some(for_the_shim));
        games.push(rule.into());
    }
    if exam.device.has("games") {
        let reply = exam.ask(&["games".to_owned()])?.concat();
        let listed: Option<Vec<_>> = reply.split(' ').skip(1).map(GameName::from_listing).collect();
        let is_right = |listed: &Vec<GameName>| {
            listed.first() == Some(&default) && (games.is_empty() || games == *listed)
        };
        let right = "ok, the game that info names, and every other";
        games = listed.filter(is_right).ok_or_else(|| exam.fault("games", &reply, right))?;
    }
    exam.device.lists_all = !games.is_empty() || exam.device.limits.moves == 0;
    if !exam.device.lists_all {
        exam.note(Checked::UnlearntGame(format!(
            "any game but {default}, since it has no verb games"
        )));
    }
    exam.device.games = if games.is_empty() { vec![default] } else { games };
    Ok(())
}

/// A request that the device will answer only if it has solved `game` as far as this `heap`, or `None`
/// if it has no verb that can ask that.
fn probe(exam: &mut Exam<'_>, game: &GameName, play: Play, heap: u64) -> Option<String> {
    let forms =
        [("win", &[heap][..]), ("move", &[heap]), ("grundy", &[heap]), ("table", &[heap, 1])];
    let requests = forms.map(|(verb, numbers)| exam.device.question(verb, numbers, game, play));
    requests.into_iter().find(|request| exam.may_answer(request))
}

/// Finds the largest heap that the device answers in `game`, and stores it in `bounds`. It tries heaps
/// that grow about 1,024-fold until one is refused, and then does a binary search. A computer is not
/// asked, since it solves on demand and has no fixed bound.
fn learn_bound(exam: &mut Exam<'_>, game: &GameName, play: Play) -> Result<(), Error> {
    let subject = format!("{game}{}", if play == Play::Misere { " misere" } else { "" });
    let (mut answered, mut refused, mut heap) = (None, None, 0);
    while Some(heap) != answered && Some(heap) != refused {
        let Some(request) = probe(exam, game, play, heap).filter(|_| !exam.device.is_computer)
        else {
            exam.trust(format!("how far {subject} is solved"));
            return Ok(());
        };
        let is_answered = exam.ask(&[request])?.concat().starts_with("ok");
        *(if is_answered { &mut answered } else { &mut refused }) = Some(heap);
        heap = match (answered, refused) {
            (Some(yes), Some(no)) => yes.midpoint(no),
            (Some(yes), None) => yes.saturating_mul(1024).saturating_add(1023),
            (None, _) => 0,
        };
    }
    // If even heap 0 was refused in misère play, the game is baked without that, which is allowed. In
    // normal play it is not allowed. The bound is then set to 0, so that a later check asks again and
    // reports the fault.
    let last = answered.or((play == Play::Normal).then_some(0));
    match last {
        Some(u64::MAX) => {}
        Some(last) => exam.trust(format!("{subject} is baked only up to heap {last}")),
        None => exam.trust(format!("{game} is baked only for normal play")),
    }
    exam.device.bounds.insert((game.clone(), play), last);
    Ok(())
}
