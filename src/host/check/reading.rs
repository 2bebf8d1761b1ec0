//! Working out what the device should do with one request. The result is called a *reading*.
//!
//! The shim cannot simply be sent the same request, since its games, starts and limits differ from the
//! device's. So a reading has the request reworded for the shim, with the device's default game or
//! start spelled out. It also lists the refusals that only the device should give, as for a heap past
//! its limits. The folder's `mod.rs` defines the other terms.

use super::device::{BARE, Device};
use super::exam::{Exam, code, is_change, say, with_id};
use crate::game::room_after;
use crate::host::game_name::Definition;
use crate::host::usage::{self, Kind};
use crate::host::{Backend, GameName, Shim};
use crate::verbs::play::only_heap;
use crate::verbs::request::GameKey;
use crate::{Game, Level, MoveRange, Play};

/// The largest heap that is asked about in a game that has no period.
pub const MAX_BOUND: u64 = 100_000;
/// A placeholder for the game, while a request is being reworded. The request is in lower case by then,
/// so no real word can be mistaken for it.
const GAME: &str = "GAME";

/// All that is needed to judge the reply to one request.
#[derive(Clone, Default)]
pub struct Reading {
    /// The request, reworded for the shim. Any level in it is replaced by `perfect`.
    pub words: String,
    /// The request's game, as the device names it.
    pub game: Option<GameName>,
    /// The game that the shim plays in its place, or `None` if only the device knows the rule.
    /// `is_guess` says whether that rule is only guessed from the game's name.
    pub rule: Option<GameName>,
    pub is_guess: bool,
    /// The request's heaps, and in the next two fields its kind of play and level. For a move, they are
    /// those of the `new` that began the game.
    pub heaps: Vec<u64>,
    pub is_misere: bool,
    pub level: Level,
    /// The code of each fault in the request. The device must refuse it for one of them.
    pub must: Vec<String>,
    /// The codes of refusals that are accepted but not required, since they depend on something about
    /// the device that could not be learnt.
    pub may: Vec<String>,
    /// Whether the request begins a game and is well formed. The firmware's `Watcher` then sees its
    /// heaps, and may refuse them.
    pub is_watched: bool,
    /// Whether the request's game comes from one of the device's starts, such as `sticks`.
    is_start: bool,
    /// Whether the request's game is a list of moves that is not baked and has no formula, so that a
    /// board must solve it at run time in its workspace.
    needs_workspace: bool,
}

impl Reading {
    /// Records a refusal with this `code`. The device must refuse the request if `is_sure` is true, and
    /// otherwise may.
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
                if device.is_before_0_4
                    && start.words.contains("game=")
                    && has_changed(&verb, &words)
                {
                    return None;
                }
                // In a row of pins the shim refuses `take 2`, since 2 could be a pin's number. A device
                // without the verb `pins` takes 2 from the only heap, so the shim is told which heap.
                if let ("take", [count], false) = (&*verb, &words[..], device.has("pins"))
                    && count.parse::<u64>().is_ok()
                    && let Some(heap) = only_heap(self.shim(&start).in_play.seat.duel.heaps())
                {
                    reading.words = format!("take {} {count}", heap + 1);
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

/// Whether release 0.3.0 may read this move in a named game differently from the shim. In a row of pins
/// it accepts `take 2`, and refuses `pins 4 6 5` and `pins 04`, while the shim does the opposite. It also
/// stops at the first fault in `pins 8 8x` or in a pin past 2^32, where the shim reads the whole line first.
fn has_changed(verb: &str, words: &[&str]) -> bool {
    let numbers = words.iter().flat_map(|word| word.split(|c: char| !c.is_ascii_digit()));
    let numbers = Vec::from_iter(numbers.filter(|digits| !digits.is_empty()));
    let ends_in_junk = !words.concat().ends_with(|c: char| c.is_ascii_digit());
    let is_odd = numbers.len().max(words.len()) > 2
        || (numbers.len() == 2 && ends_in_junk)
        || numbers.iter().any(|n| n.starts_with('0') || n.len() > 9);
    if verb == "take" { words.len() == 1 } else { is_odd }
}

/// The reading of a request whose verb takes `moves=` or `game=`, or `None` if it is not to be sent.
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
        // The device may have baked this game without our knowing. `period` would then write its moves
        // as they were baked, which may be as `1..3` or as `1,2,3`, so the reply cannot be predicted.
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
    // Try the request on the quick shim, to find any mistake in its words. For a board, whatever
    // depends on the game was worked out above, so the trial uses `moves=1`, which costs nothing to
    // solve.
    let with = |game: Option<&GameName>| {
        words.replace(GAME, &game.map_or("moves=1".into(), GameName::to_string))
    };
    reading.words = with(reading.rule.as_ref());
    let trial = say(quick, &with(reading.rule.as_ref().filter(|_| device.is_computer)));
    reading.must.extend(code(&trial).map(str::to_owned));
    // If the request must be refused, that holds whatever the game's rule is. So a wrong reply cannot
    // be excused as a wrong guess at the rule.
    reading.is_guess &= reading.must.is_empty();
    reading.is_watched = verb == "new" && reading.must.is_empty();
    let fits = reading
        .rule
        .as_ref()
        .and_then(|rule| Some(has_room(device, &*rule.rules(0).ok()?, &reading.heaps)));
    if reading.is_watched && fits != Some(true) {
        reading.refuse("too-big", fits.is_some());
    }
    // If the quick shim ran out of work, a computer under test might take long over the request, so it
    // is not sent.
    (!device.is_computer || reading.must != ["too-big"]).then_some(reading)
}

/// Whether a computer will soon answer or refuse a request about these `heaps`. Unlike a board, it has
/// no largest heap past which it refuses at once, so some requests would keep it busy for long.
fn is_quick(game: &GameName, play: Play, heaps: &[u64]) -> bool {
    let counters: u128 = heaps.iter().copied().map(u128::from).sum();
    match &game.0 {
        Definition::Moves(list) => !list.has_sets() || counters <= MAX_BOUND.into(),
        _ => play == Play::Normal || counters <= 20,
    }
}

/// Whether the device has room for all the heaps that splits could ever make from these `heaps`.
pub fn has_room(device: &Device, rules: &dyn Game, heaps: &[u64]) -> bool {
    heaps.iter().try_fold(device.room, |room, &size| room_after(room, rules, size)).is_ok()
}

/// Rewords a `request` so that it does not depend on the device's starts or default game, and notes its
/// game, level and any refusals in `reading`. The game becomes the placeholder [`GAME`], and a start's
/// heaps and `misere` are written out. So `new sticks` becomes `new GAME 21 misere`. It returns `None`
/// if there is no telling what the device should say.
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
            // The device may have a rule of its own called `nim`, which we could not learn of.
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
            // Release 0.3.0 takes a start's name in `new`, but not a game's, so it is not sent that.
            reading.is_start = device.starts.iter().any(|(name, _)| name == word);
            (reading.is_start || !device.is_before_0_4).then_some(())?;
            if start.replace(meaning).is_some() {
                reading.refuse("bad-args", true);
            }
            continue;
        } else if is_new && may_hide_names && GameName::NAMES.contains(&word) {
            return None;
        } else {
            // The shim accepts some words that the device does not, such as `all` or the names of the
            // shim's own starts. So a word that the device should refuse becomes `x`, which the shim
            // refuses too.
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
        // Add the start's game. If the request has `moves=` or `game=` too, it now names two games, and
        // the shim refuses it, as the device should.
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

        // If neither the request nor the start gives a heap, the shim would use its default heap, and
        // so could not predict the reply.
        words.iter().any(is_number).then_some(())?;
    }
    Some(words.join(" "))
}

/// The game that a `word` such as `moves=1,2` chooses. If a board must or may refuse that game, as when
/// it has too many moves or is not baked, the refusal is added to `reading`.
fn choose(device: &Device, word: &str, reading: &mut Reading) -> Option<GameName> {
    let (limits, (key, text)) = (&device.limits, word.split_once('=')?);
    let key = if key == "game" { GameKey::Game } else { GameKey::Moves };
    let game = GameName::from_wire(key, text.as_bytes()).ok();
    if device.is_computer {
        return game;
    }
    let is_listed = |listed: &&GameName| match (&listed.0, game.as_ref().map(|game| &game.0)) {
        _ if key == GameKey::Game && listed.name() == Some(text) => true,
        // A device that plays only its baked games compares the moves themselves, so `1,2,3` matches a
        // baked `1..3`.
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
            // A board reads a list from the left, so it may find too many moves before it reaches the
            // malformed item.
            text.contains(',').then(|| refuse("too-big", false));
        }
        _ if listed.is_some_and(|listed| !device.is_guess(listed)) => {}
        _ => refuse("unknown-game", game.is_none() || (device.lists_all && listed.is_none())),
    }
    game
}

/// If a board has not solved `game` as far as the heap `largest`, or may not have, adds its refusal to
/// `reading`. It returns `None` if the board would answer, but the heap is too large for the shim to
/// check quickly.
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
        // A heap past the workspace can be answered only if the workspace has proved a period. That
        // takes preperiod + period + the largest move values, so the request may be refused if those do
        // not fit.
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
    // The bounds that were learnt do not apply to a start, which has its own copy of its game, perhaps
    // baked to another bound.
    match listed.and_then(|listed| device.bounds.get(&(listed.clone(), play))) {
        Some(None) => reading.refuse("bad-args", true),
        Some(&Some(last)) if largest > last => reading.refuse("too-big", true),
        Some(&Some(last)) => return (last == u64::MAX || largest <= MAX_BOUND).then_some(()),
        None if play == Play::Misere => reading.may.extend(["too-big".into(), "bad-args".into()]),
        None => reading.refuse("too-big", false),
    }
    Some(())
}
