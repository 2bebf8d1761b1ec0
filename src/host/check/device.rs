//! Learning what a device has: its verbs, its games and starts, and how far each game is solved.

use std::collections::HashMap;

use super::exam::Exam;
use super::reading::verb_of;
use super::{Checked, VERSION};
use crate::host::game_name::{Definition, Function};
use crate::host::wire::{field, request};
use crate::host::{Error, GameName, Limits, usage};
use crate::rule::{HeapGame, Law};
use crate::{Play, Rule};

/// What the check calls a move that has no verb before it.
pub const BARE: &str = "bare move";

/// What is known of the device that is checked.
pub struct Device {
    /// The reply to `info`, and what it says.
    pub info: String,
    pub limits: Limits,
    pub room: usize,
    pub is_computer: bool,
    /// Which of nimrom's verbs it has, and which verbs are the firmware's own.
    pub verbs: Vec<String>,
    pub own_verbs: Vec<String>,
    /// Its baked games, the default first, and whether it is sure to have no others.
    pub games: Vec<GameName>,
    pub lists_all: bool,
    /// The name of each start, and the words of `new` that it stands for.
    pub starts: Vec<(String, String)>,
    /// The rule behind each name for which that is settled, or `None` if only the device knows it.
    pub rules: HashMap<GameName, Option<GameName>>,
    /// The largest heap that it answers in a named game, or `None` if it lacks that kind of play.
    pub bounds: HashMap<(GameName, Play), Option<u64>>,
}

impl Device {
    pub fn new(info: String) -> Option<Self> {
        let (limits, room) = (Limits::parse(&info)?, field(&info, "room=").unwrap_or(0));
        let is_computer = field::<u64>(&info, "work=").is_some();
        let (verbs, own_verbs, games, lists_all, starts, rules, bounds) = Default::default();
        Some(Self {
            info,
            limits,
            room,
            is_computer,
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

    /// Whether a `request` fits a line with its checksum, gets a reply, and cannot be for a verb of the
    /// firmware's own. One of those may take any line that has no verb.
    pub fn takes(&self, request: &str) -> bool {
        let verb = verb_of(request);
        let is_stray = !request.starts_with(char::is_alphabetic) || verb == BARE;
        let is_own = self.own_verbs.iter().any(|own| *own == verb || (is_stray && !self.has(BARE)));
        request.len() + "*0000".len() <= self.limits.line
            && !is_own
            && verb != "ok"
            && verb != "err"
    }

    /// What the shim is to play in place of a `game`, if it knows a rule for it.
    pub fn rule(&self, game: &GameName) -> Option<GameName> {
        let by_name = || game.rules(0).is_ok().then(|| game.clone());
        self.rules.get(game).map_or_else(by_name, Clone::clone)
    }

    /// Whether only its name speaks for a game's rule. A firmware may call its own rule `grundy`.
    pub fn is_guess(&self, game: &GameName) -> bool {
        let is_name = game.name().is_some_and(|name| name.starts_with(char::is_alphabetic));
        is_name && !self.is_computer && !self.rules.contains_key(game)
    }

    /// A question about a `game`. The default game is not named, since not every device takes a name.
    pub fn question(&self, verb: &str, heaps: &[u64], game: &GameName, play: Play) -> String {
        request(verb, heaps, Some(game).filter(|&game| self.games.first() != Some(game)), play)
    }

    /// The words that choose each of its games and starts in `new`.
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
    if let Some(version) = field(&device.info, "version=").filter(|version| version != VERSION) {
        exam.note(Checked::OtherVersion(version));
    }
    learn_games(exam)?;
    for game in exam.device.games.clone().iter().filter(|game| game.name().is_some()) {
        for play in [Play::Normal, Play::Misere] {
            learn_bound(exam, game, play)?;
        }
        // No rule of a firmware's own has a code, or a proved period with which to answer any heap.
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
        // The shim gets a rule of the firmware's own under a name that can mean nothing else.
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

/// A request that the device answers only if it has solved this `heap`.
fn probe(exam: &mut Exam<'_>, game: &GameName, play: Play, heap: u64) -> Option<String> {
    let forms =
        [("win", &[heap][..]), ("move", &[heap]), ("grundy", &[heap]), ("table", &[heap, 1])];
    let requests = forms.map(|(verb, numbers)| exam.device.question(verb, numbers, game, play));
    requests.into_iter().find(|request| exam.may_answer(request))
}

/// Finds the largest heap that is answered, by leaping up until one is refused, and then halving the
/// gap. A computer has no bounds.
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
    // Only misère play may be missing. In normal play, a refusal of heap 0 is a fault to be found.
    let last = answered.or((play == Play::Normal).then_some(0));
    match last {
        Some(u64::MAX) => {}
        Some(last) => exam.trust(format!("{subject} is baked only up to heap {last}")),
        None => exam.trust(format!("{game} is baked only for normal play")),
    }
    exam.device.bounds.insert((game.clone(), play), last);
    Ok(())
}
