//! Learning what a device has: its verbs, its games and starts, and how far each game is solved.

use super::Checked;
use super::exam::{Exam, Reach, fault};
use crate::host::game_name::{Definition, Function};
use crate::host::{Error, GameName, usage};
use crate::rule::{HeapGame, Law};
use crate::{Play, Rule};

/// The largest heap that is tried in a named game whose bound is not sought.
const WITH_NO_BOUND: u64 = 16;

pub fn learn(exam: &mut Exam<'_>, own: &[&str]) -> Result<(), Error> {
    let help = exam.subject.help()?;
    exam.sent.push("help".to_owned());
    if !help.iter().any(|line| line.starts_with("# info ")) {
        return Err(fault("help", &help.join("\n"), "a line for each verb, info among them"));
    }
    for usage::Listed { name: verb, kind, .. } in usage::verbs(&help) {
        let (is_ours, has_our_name) = (kind.is_some(), usage::find(verb).is_some());
        match (is_ours && !own.contains(&verb), has_our_name && !own.contains(&verb)) {
            (true, _) => exam.verbs.push(verb.to_owned()),
            (false, true) => return Err(Error::UnknownVerb(verb.to_owned())),
            (false, false) => exam.note(Checked::OwnVerb(verb.to_owned())),
        }
    }
    // A verb that `help` leaves out must be missing.
    for &(verb, _) in usage::VERBS {
        if usage::is_ours(verb, &help).is_none() {
            exam.expect(verb, "err unknown-command")?;
        }
    }
    let starts = usage::starts(&help);
    exam.starts = starts.map(|(name, words)| (name.to_owned(), words.to_owned())).collect();
    learn_games(exam)
}

fn learn_games(exam: &mut Exam<'_>) -> Result<(), Error> {
    let Some(default) = exam.limits.game.clone() else { return Ok(()) };
    let mut games = Vec::new();
    for rule in exam.subject.catalog().iter().map(|game| game.rule()) {
        if let Rule::Named(&HeapGame { name, law: Law::Function(function, splits), .. }) = rule {
            let own = Definition::Own(name.to_owned(), Function(function), splits);
            exam.shim.in_play.own_rules.push(GameName(own));
        }
        games.push(GameName::from(rule));
    }
    if exam.has("games") {
        let reply = exam.ask("games")?;
        let listed: Option<Vec<_>> = reply.split(' ').skip(1).map(GameName::from_listing).collect();
        let is_right = |listed: &Vec<GameName>| {
            listed.first() == Some(&default) && (games.is_empty() || games == *listed)
        };
        let right = "ok, the game that info names, and every other";
        games = listed.filter(is_right).ok_or_else(|| fault("games", &reply, right))?;
    } else if games.is_empty() && exam.limits.moves > 0 {
        let others = "any game besides those above, since it has no verb games";
        exam.note(Checked::UnlearntGame(others.to_owned()));
    }
    exam.games.push(default);
    for game in games.into_iter().skip(1) {
        match exam.can_name(&game) {
            true => exam.games.push(game),
            false => exam.note(Checked::UnlearntGame(format!("{game}, which no request can name"))),
        }
    }

    // The games that nimrom knows by name can be found by asking.
    for game in GameName::NAMES[1..].iter().filter_map(|name| name.parse::<GameName>().ok()) {
        let reach = Reach { game: Some(game.clone()), play: Play::Normal, last: 0 };
        let Some(request) = probe(exam, &reach, 0).filter(|_| !exam.games.contains(&game)) else {
            continue;
        };
        if exam.has("games") && !exam.is_computer() {
            exam.expect(&request, "err unknown-game")?;
        } else if !exam.is_computer() && exam.ask(&request)?.starts_with("ok") {
            exam.games.push(game);
        }
    }
    Ok(())
}

/// A request that is answered only if the device has solved this `heap`.
fn probe(exam: &Exam<'_>, reach: &Reach, heap: u64) -> Option<String> {
    let mut requests = vec![reach.request("win", &[heap]), reach.request("move", &[heap])];
    if reach.play == Play::Normal {
        requests.extend([reach.request("grundy", &[heap]), reach.request("table", &[heap, 1])]);
    }
    requests.into_iter().find(|request| exam.takes(request))
}

/// Finds the largest heap that is answered, by doubling and then halving. `None` if the device lacks
/// misère play in this game.
pub fn reach(exam: &mut Exam<'_>, name: &GameName, play: Play) -> Result<Option<Reach>, Error> {
    let game = Some(name.clone()).filter(|_| exam.limits.game.as_ref() != Some(name));
    let mut reach = Reach { game, play, last: u64::MAX };
    let subject = format!("{name}{}", if play == Play::Misere { " misere" } else { "" });
    if name.name().is_none() {
        return Ok(Some(reach));
    }
    // Past its quotient, a computer takes seconds for each refusal.
    let is_slow = exam.is_computer() && play == Play::Misere && name.name() != Some("kayles");
    if is_slow || probe(exam, &reach, 0).is_none() {
        if is_slow || exam.has("new") {
            exam.trust(format!("{subject} past heap {WITH_NO_BOUND}"));
        }
        return Ok(Some(Reach { last: WITH_NO_BOUND, ..reach }));
    }
    let mut answers = |heap| {
        let request = probe(exam, &reach, heap).unwrap_or_default();
        exam.ask(&request).map(|reply| reply.starts_with("ok"))
    };
    if play == Play::Misere && !answers(0)? {
        exam.trust(format!("{name} is baked only for normal play"));
        return Ok(None);
    }
    if !answers(u64::MAX)? {
        let (mut yes, mut no) = (0_u64, u64::MAX);
        while no - yes > 1 {
            let heap = yes.saturating_mul(2).saturating_add(1).min(yes.midpoint(no));
            *(if answers(heap)? { &mut yes } else { &mut no }) = heap;
        }
        exam.trust(format!("{subject} is baked only up to heap {yes}"));
        reach.last = yes;
    }
    Ok(Some(reach))
}
