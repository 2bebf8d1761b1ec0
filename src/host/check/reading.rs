//! What one request means on this device. The shim has other games, starts and limits, so it is
//! given the request in other words, and the refusals that only the device has are worked out here.

use super::device::{BARE, Device};
use super::exam::{Exam, code, is_change, say, with_id};
use crate::game::room_after;
use crate::host::game_name::Definition;
use crate::host::usage::{self, Kind};
use crate::host::{Backend, GameName, Shim};
use crate::verbs::request::GameKey;
use crate::{Game, Level, MoveRange, Play};

/// The largest heap that is asked about in a game that has no period.
pub const MAX_BOUND: u64 = 100_000;
/// Stands for the request's game among its words, which are in lower case.
const GAME: &str = "GAME";

/// All that is needed to judge the reply to one request.
#[derive(Clone, Default)]
pub struct Reading {
    /// The request as the shim is to get it, at the level `perfect`.
    pub words: String,
    /// Its game, as the device names it.
    pub game: Option<GameName>,
    /// What the shim plays for that game, and whether only the game's name speaks for that.
    pub rule: Option<GameName>,
    pub is_guess: bool,
    /// Its heaps, kind of play and level. Those of a move are the ones that its game was started with.
    pub heaps: Vec<u64>,
    pub is_misere: bool,
    pub level: Level,
    /// The code of each fault in the request. The device must refuse it for one of them.
    pub must: Vec<String>,
    /// The codes of refusals that are right too, for a limit that could not be learnt.
    pub may: Vec<String>,
    /// Whether it is a start that the firmware's `Watcher` gets to see, and so may refuse.
    pub is_watched: bool,
    /// Whether its game comes from a start.
    is_start: bool,
    /// Whether its game is a list of moves that is not baked and has no closed form.
    needs_workspace: bool,
}

impl Reading {
    /// Adds a refusal that the device must give if that `is_sure`, and otherwise may give.
    pub fn refuse(&mut self, code: &str, is_sure: bool) {
        if is_sure { &mut self.must } else { &mut self.may }.push(code.to_owned());
    }
}

/// A request's first word in lower case, or [`BARE`].
pub fn verb_of(request: &str) -> String {
    let word = request.split_whitespace().next().unwrap_or_default().to_lowercase();
    let is_bare = word.starts_with(|c: char| c.is_ascii_digit()) || word.starts_with("id=");
    if is_bare { BARE.to_owned() } else { word }
}

impl Exam<'_> {
    /// What a `request` means, or `None` if it is not to be sent: it is too long, it may be for a verb
    /// of the firmware's own, or there is no telling what the device should say.
    pub fn read(&mut self, request: &str) -> Option<Reading> {
        let (device, verb) = (&self.device, verb_of(request));
        let sent = if is_change(request) { with_id(request, self.next_id) } else { request.into() };
        let words = Vec::from_iter(request.split_whitespace().skip(usize::from(verb != BARE)));
        let has_id = words.first().is_some_and(|word| word.to_lowercase().starts_with("id="));
        let mut reading = Reading { words: request.to_owned(), ..Reading::default() };
        match (&*verb, usage::find(request)) {
            _ if !device.takes(&sent) || has_id => return None,
            _ if !device.has(&verb) => reading.refuse("unknown-command", true),
            ("info" | "games" | "help", _) if words.is_empty() => return None,
            ("win" | "grundy" | "move" | "table" | "period" | "new", _) => {
                return with_a_game(device, &mut self.quick, request);
            }
            ("summer", _) if device.limits.heaps < 1 => reading.refuse("too-big", false),
            ("checkers", _) if device.limits.heaps < 7 => reading.refuse("too-big", false),
            ("again", _) if words.is_empty() && self.in_play.as_ref()?.game.is_some() => {
                return self.in_play.clone();
            }
            (BARE, _) | (_, Some((_, Kind::View | Kind::Change))) => {
                let start = self.in_play.clone()?;
                if start.words.contains("game=")
                    && !device.has("again")
                    && has_changed(&verb, &words)
                {
                    return None;
                }
                reading =
                    Reading { words: reading.words, may: Vec::new(), is_watched: false, ..start };
            }
            _ => {}
        }
        Some(reading)
    }

    /// Whether a `request` can be sent, and is not sure to be refused.
    pub fn may_answer(&mut self, request: &str) -> bool {
        self.read(request).is_some_and(|reading| reading.must.is_empty())
    }
}

/// Whether release 0.3.0, which has no `again`, may read this move in a named game otherwise than the
/// shim does. It plays `take 2` in a row, and refuses `pins 4 6 5` and `pins 04`.
fn has_changed(verb: &str, words: &[&str]) -> bool {
    let numbers = words.iter().flat_map(|word| word.split(|c: char| !c.is_ascii_digit()));
    let numbers = Vec::from_iter(numbers.filter(|digits| !digits.is_empty()));
    let is_odd = numbers.len().max(words.len()) > 2 || numbers.iter().any(|n| n.starts_with('0'));
    if verb == "take" { words.len() == 1 } else { is_odd }
}

/// Reads a request that may name a game.
fn with_a_game(device: &Device, quick: &mut Shim, request: &str) -> Option<Reading> {
    let (verb, mut reading) = (verb_of(request), Reading::default());
    let words = in_full(device, &verb, &request.to_lowercase(), &mut reading)?;
    let numbers = Vec::from_iter(words.split(' ').filter_map(|word| word.parse::<u64>().ok()));
    reading.is_misere = words.split(' ').any(|word| word == "misere");
    let play = if reading.is_misere { Play::Misere } else { Play::Normal };
    let largest = match (&*verb, &numbers[..]) {
        ("table", &[from, count]) => from.saturating_add(count.saturating_sub(1)),
        ("period", _) => u64::MAX,
        _ => numbers.iter().copied().max().unwrap_or(20),
    };
    reading.heaps = if numbers.is_empty() && verb == "new" { vec![20] } else { numbers };
    if let Some(game) = reading.game.clone() {
        (reading.rule, reading.is_guess) = (device.rule(&game), device.is_guess(&game));
        // A hidden game is written as it was baked, which may be as a range or as a list.
        let may_be_hidden = !device.lists_all && !device.games.contains(&game);
        if verb == "period" && may_be_hidden && device.limits.workspace.is_none() {
            return None;
        } else if device.is_computer {
            is_quick(&game, play, &reading.heaps).then_some(())?;
        } else {
            within_reach(device, quick, (&game, play, largest), &mut reading)?;
        }
    }
    if verb == "period" && play == Play::Misere && !device.is_computer {
        reading.refuse("bad-args", true);
    } else if verb == "period" && reading.game.as_ref().is_some_and(GameName::is_endless) {
        reading.refuse("too-big", true);
    }
    // The quick shim finds the faults of grammar. A board's game was judged above, so the shim gets one
    // that costs nothing to solve.
    let with = |game: Option<&GameName>| {
        words.replace(GAME, &game.map_or("moves=1".into(), GameName::to_string))
    };
    reading.words = with(reading.rule.as_ref());
    let trial = say(quick, &with(reading.rule.as_ref().filter(|_| device.is_computer)));
    reading.must.extend(code(&trial).map(str::to_owned));
    // A refusal that is due is due whatever the rule.
    reading.is_guess &= reading.must.is_empty();
    reading.is_watched = verb == "new" && reading.must.is_empty();
    let fits = reading
        .rule
        .as_ref()
        .and_then(|rule| Some(has_room(device, &*rule.rules(0).ok()?, &reading.heaps)));
    if reading.is_watched && fits != Some(true) {
        reading.refuse("too-big", fits.is_some());
    }
    // A computer might work for long at what the quick shim gave up.
    (!device.is_computer || reading.must != ["too-big"]).then_some(reading)
}

/// Whether a computer, which has no bounds, will soon answer or give up on these `heaps`.
fn is_quick(game: &GameName, play: Play, heaps: &[u64]) -> bool {
    let counters: u128 = heaps.iter().copied().map(u128::from).sum();
    match &game.0 {
        Definition::Moves(list) => !list.has_sets() || counters <= MAX_BOUND.into(),
        _ => play == Play::Normal || counters <= 20,
    }
}

/// Whether every line of play from these `heaps` fits the device's room.
pub fn has_room(device: &Device, rules: &dyn Game, heaps: &[u64]) -> bool {
    heaps.iter().try_fold(device.room, |room, &size| room_after(room, rules, size)).is_ok()
}

/// The words of a `request`, with [`GAME`] for its game, and with all that its start or the device's
/// default adds to them.
fn in_full(device: &Device, verb: &str, request: &str, reading: &mut Reading) -> Option<String> {
    let (mut words, mut start, is_new) = (vec![verb], None, verb == "new");
    let may_hide_names = device.is_computer || !device.lists_all || device.limits.moves == 0;
    for word in request.split_whitespace().skip(1) {
        // What the word stands for in `new`, if it is the name of a start or else of a game.
        let is_name = |name: &str| is_new && name == word && word.starts_with(char::is_alphabetic);
        let named =
            device.starts.iter().find(|(name, _)| is_name(name)).map(|start| start.1.clone());
        let by_name = device.games.iter().find(|game| game.name().is_some_and(is_name));
        let by_name = by_name.map(|game| format!("20 {game}"));
        words.push(if word == "game=nim" && !device.lists_all {
            // It may be a rule of the firmware's own.
            return None;
        } else if word.starts_with("moves=") || word.starts_with("game=") {
            reading.game = choose(device, word, reading);
            if device.is_computer { word } else { GAME }
        } else if let (true, Ok(level)) =
            (is_new, word.strip_prefix("level=").unwrap_or(word).parse())
        {
            reading.level = level;
            "perfect"
        } else if let Some(meaning) = named.or(by_name) {
            // Release 0.3.0, which has no `again`, starts no game by its name.
            reading.is_start = device.starts.iter().any(|(name, _)| name == word);
            (reading.is_start || device.has("again")).then_some(())?;
            if start.replace(meaning).is_some() {
                reading.refuse("bad-args", true);
            }
            continue;
        } else if is_new && may_hide_names && GameName::NAMES.contains(&word) {
            return None;
        } else {
            // The shim knows more words than a board, and its own starts, so these become one it does not.
            let is_known =
                word == "misere" || word.starts_with("level=") || (device.is_computer && !is_new);
            if is_known || !word.starts_with(char::is_alphabetic) { word } else { "x" }
        });
    }
    let is_number = |word: &&str| word.parse::<u64>().is_ok();
    let count = words.iter().copied().filter(is_number).count();
    if count > device.limits.heaps {
        reading.refuse("too-big", true);
    }
    if start.is_some() {
        // Beside a game of the request's own, this is one too many, as it should be.
        words.push(GAME);
    } else if !words
        .iter()
        .any(|word| *word == GAME || word.starts_with("moves=") || word.starts_with("game="))
    {
        start = device.starts.first().filter(|_| is_new).map(|start| start.1.clone());
        (reading.game, reading.is_start) = (device.games.first().cloned(), start.is_some());
        words.push(GAME);
    }
    if let Some(meaning) = &start {
        let (_, listing) = meaning.split_once('=')?;
        reading.game = GameName::from_listing(listing.split(' ').next()?);
        let adds = |word: &&str| {
            if *word == "misere" { !words.contains(word) } else { count == 0 && is_number(word) }
        };
        words.extend(Vec::from_iter(meaning.split(' ').filter(adds)));

        // No `new` of the shim's starts with no heaps at all.
        words.iter().any(is_number).then_some(())?;
    }
    Some(words.join(" "))
}

/// The game that a `word` such as `moves=1,2` chooses. It adds the refusals that a board has for it.
fn choose(device: &Device, word: &str, reading: &mut Reading) -> Option<GameName> {
    let (limits, (key, text)) = (&device.limits, word.split_once('=')?);
    let key = if key == "game" { GameKey::Game } else { GameKey::Moves };
    let game = GameName::from_wire(key, text.as_bytes()).ok();
    if device.is_computer {
        return game;
    }
    let is_listed = |listed: &&GameName| match (&listed.0, game.as_ref().map(|game| &game.0)) {
        _ if key == GameKey::Game && listed.name() == Some(text) => true,
        // With no workspace to tell them apart, `1,2,3` is the baked `1..3`.
        (Definition::Moves(own), Some(Definition::Moves(list))) => {
            own == list || (limits.workspace.is_none() && own.ranges() == list.ranges())
        }
        (_, Some(Definition::Named(code))) => {
            device.rule(listed).is_some_and(|rule| rule.code() == Some(code))
        }
        _ => false,
    };
    let listed = device.games.iter().find(is_listed);
    let mut refuse = |code, is_sure| reading.refuse(code, is_sure);
    match game.as_ref().map(|game| &game.0) {
        _ if limits.moves == 0 => refuse("unknown-game", true),
        _ if listed.is_some_and(|listed| listed.name() == Some(text)) => return listed.cloned(),
        Some(Definition::Moves(list))
            if list.ranges().is_some() && (text == "nim" || !text.contains("nim")) =>
        {
            let is_range = text == "nim" || (text.contains("..") && !text.contains(','));
            let ranges = list.ranges().unwrap_or_default();
            let count =
                ranges.iter().fold(0_u64, |sum, run| sum.saturating_add(run.count_up_to(u64::MAX)));
            if !is_range && count > limits.moves as u64 {
                refuse("too-big", true);
            }
            if !is_range && ranges.iter().any(|run| run.most() > u32::MAX.into()) {
                refuse("bad-number", true);
            }
            match limits.workspace {
                _ if listed.is_some() => return listed.cloned(),
                Some(size) if size > 0 || is_range || count <= 2 => {
                    reading.needs_workspace = !is_range && count > 2
                }
                _ => refuse("unknown-game", device.lists_all),
            }
        }
        _ if key == GameKey::Moves => {
            refuse("bad-number", true);
            // A board may run out of room for a list before it comes to the fault.
            text.contains(',').then(|| refuse("too-big", false));
        }
        _ if listed.is_some_and(|listed| !device.is_guess(listed)) => {}
        _ => refuse("unknown-game", game.is_none() || (device.lists_all && listed.is_none())),
    }
    game
}

/// Adds the refusals of a `largest` heap that a board has not solved.
fn within_reach(
    device: &Device,
    quick: &mut Shim,
    (game, play, largest): (&GameName, Play, u64),
    reading: &mut Reading,
) -> Option<()> {
    if let Definition::Moves(list) = &game.0 {
        let size =
            device.limits.workspace.filter(|&size| reading.needs_workspace && largest >= size);
        let (Some(size), Some(most)) =
            (size, list.ranges().and_then(<[_]>::last).map(MoveRange::most))
        else {
            return Some(());
        };
        // The proof of a period takes the preperiod, the period and the largest move.
        let cycle = (most <= size).then(|| quick.period(Some(game)).ok()).flatten();
        if cycle.is_none_or(|cycle| cycle.preperiod + cycle.period + most > size) {
            reading.refuse("too-big", most > size && device.lists_all);
        }
        return Some(());
    }
    let is_same = |listed: &&GameName| {
        *listed == game || (listed.code().is_some() && listed.code() == game.name())
    };
    let listed = device.games.iter().find(is_same).filter(|_| !reading.is_start);
    // A start has its own copy of its game, which may be baked to another bound.
    match listed.and_then(|listed| device.bounds.get(&(listed.clone(), play))) {
        Some(None) => reading.refuse("bad-args", true),
        Some(&Some(last)) if largest > last => reading.refuse("too-big", true),
        Some(&Some(last)) => return (last == u64::MAX || largest <= MAX_BOUND).then_some(()),
        None if play == Play::Misere => reading.may.extend(["too-big".into(), "bad-args".into()]),
        None => reading.refuse("too-big", false),
    }
    Some(())
}
