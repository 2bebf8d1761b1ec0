//! Games that the device and the shim play side by side.

use super::exam::{Due, Exam, Reach, agrees, fault, judge, verb_of};
use super::{Checked, lines};
use crate::game::{Position, room_after};
use crate::host::wire::{field, request};
use crate::host::{Error, GameName, usage};
use crate::{Game, Leave, Level, Match, Move, Play, Turn};

/// These heaps fit a toy's LEDs.
const SMALL: [u64; 2] = [5, 4];
/// The most rounds of a game that may be long.
const ROUNDS: usize = 2;
/// Each is an illegal or malformed move, unless the shim takes it.
const REFUSED: [&str; 11] = [
    "take 1 99",
    "take 1 0",
    "take 2000 1",
    "take 1 1 leave=1,99",
    "take 1 1 1",
    "take x",
    "pins 1 3",
    "pins 9999",
    "1,000",
    "0",
    "pass 1",
];
/// A level that errs one time in sixteen gets through this many tries less than once in 10^9 runs.
const TRIES: usize = 330;

/// Sends a `request` with the next `id`, and gives it as it was sent, with its reply.
fn change(exam: &mut Exam<'_>, request: &str) -> Result<(String, String), Error> {
    let (verb, words) =
        request.split_at(request.find(|c: char| !c.is_alphabetic()).unwrap_or(request.len()));
    let mut sent = format!("{verb} id={} {}", exam.next_id, words.trim()).trim().to_owned();
    let mut reply = exam.ask(&sent)?;
    if let (0, Some(next)) = (exam.next_id, usage::next_id(&reply)) {
        (sent, exam.next_id) = (sent.replacen("id=0", &format!("id={next}"), 1), next);
        reply = exam.ask(&sent)?;
    }
    exam.next_id += u64::from(reply.starts_with("ok"));
    Ok((sent, reply))
}

/// The shim's reply, as this device would give it. A device with no `room` in `info` has no `pins=`
/// either.
fn right_reply(exam: &mut Exam<'_>, request: &str) -> Result<String, Error> {
    let mut right = exam.right_reply(request)?;
    right.truncate(right.find(" pins=").filter(|_| room(exam).is_none()).unwrap_or(right.len()));
    Ok(right)
}

fn room(exam: &Exam<'_>) -> Option<usize> {
    field(&exam.info, "room=")
}

/// Makes a `request` of both sides, if the device has its verb. A change is then sent again, and so
/// is an `id` that is not yet due. Neither may change anything.
fn both(exam: &mut Exam<'_>, request: &str, with_repeat: bool) -> Result<(), Error> {
    let verb = verb_of(request);
    if !exam.has(if verb == "bare move" { "pins" } else { &verb }) {
        return Ok(());
    }
    let right = right_reply(exam, request)?;
    if verb == "board" || verb == "hint" {
        return exam.expect(request, &right);
    }
    let (sent, reply) = change(exam, request)?;
    judge(&sent, &reply, &right)?;
    if with_repeat && right.starts_with("ok") {
        exam.expect(&sent, &right)?;
        let (early, refusal) = (exam.next_id + 1, format!("err wrong-id next={}", exam.next_id));
        exam.expect(&format!("{} id={early} 1", verb.replace("bare move", "")), &refusal)?;
    }
    Ok(())
}

/// Starts a game that the device calls `words` and the shim `meaning`, and tells whether it has begun.
fn start(exam: &mut Exam<'_>, words: &str, meaning: &str) -> Result<bool, Error> {
    if !exam.fits(words) {
        return Ok(false);
    }
    let (sent, reply) = change(exam, words)?;
    // A `Watcher` may refuse what it cannot show. With no verb that asks, no bound has been sought.
    let may_lack_misere = words.contains("misere") && !exam.has("win") && !exam.has("move");
    let is_excused = agrees(&reply, "err too-big");
    if is_excused || (may_lack_misere && agrees(&reply, "err bad-args")) {
        exam.trust("its refusal of some starts that its limits allow");
        return Ok(false);
    }
    judge(&sent, &reply, &exam.right_reply(meaning)?).map(|()| true)
}

/// The words that start a game from these `heaps`, for the device and for the shim. `None` if they name
/// no game, and so could mean the device's first start.
fn words(exam: &Exam<'_>, reach: &Reach, heaps: &[u64]) -> Option<[String; 2]> {
    let game = reach.game.as_ref().or(exam.limits.game.as_ref());
    let meaning = request("new", heaps, game, reach.play);
    let can_name = exam.can_name(game?);
    let plain = exam.starts.is_empty().then(|| reach.request("new", heaps));
    Some([plain.or(can_name.then(|| meaning.clone()))?, meaning])
}

pub fn games(exam: &mut Exam<'_>) -> Result<(), Error> {
    if !exam.has("new") {
        return Ok(());
    }
    let most = room(exam).unwrap_or(exam.limits.heaps);
    for reach in exam.reaches.clone() {
        let Some(game) = exam.known(reach.game.as_ref()) else { continue };
        let rules = game.rules(u64::MAX)?;
        let fits = |heaps: &[u64]| {
            heaps.iter().try_fold(most, |room, &size| room_after(room, &*rules, size)).is_ok()
        };
        // The largest heap that has room, which is any heap in a game that never splits.
        let past = (1..=reach.last.min(33 * most as u64 + 1)).find(|&size| !fits(&[size]));
        if let Some([words, _]) =
            past.and_then(|past| words(exam, &reach, &[past])).filter(|_| room(exam).is_some())
        {
            let (sent, reply) = change(exam, &words)?;
            judge(&sent, &reply, "err too-big")?;
        }
        let largest = past.map_or(reach.last - exam.up_to(reach.last.min(9)), |past| past - 1);
        let solved = |&heap: &u64| heap.min(reach.last);
        let small = Vec::from_iter(SMALL.iter().take(exam.limits.heaps).map(solved));
        let many = match reach.play {
            Play::Normal => {
                [1, 2, 1, 3].iter().cycle().take(exam.limits.heaps).map(solved).collect()
            }
            Play::Misere => vec![solved(&16)],
        };
        for (heaps, rounds) in [(small, usize::MAX), (vec![largest], ROUNDS), (many, ROUNDS)] {
            if let Some([words, meaning]) = words(exam, &reach, &heaps).filter(|_| fits(&heaps))
                && start(exam, &words, &meaning)?
            {
                play(exam, &*rules, rounds)?;
            }
        }
    }
    named_starts(exam)?;
    without_an_id(exam)?;
    // If it has refused every start, the group counts as skipped.
    if exam.shim.in_play.seat.duel.turn() == Turn::NoGame {
        exam.sent.clear();
    }
    Ok(())
}

/// A bare `new`, and each start that `help` lists: alone, and with other words beside its name.
fn named_starts(exam: &mut Exam<'_>) -> Result<(), Error> {
    let default = exam.limits.game.as_ref().map(|game| format!("20 {game}"));
    let first = exam.starts.first().map(|(_, words)| words.clone());
    let bare = first.or(default).map(|words| (String::new(), words));
    for (name, words) in bare.into_iter().chain(exam.starts.clone()) {
        if !name.is_empty() {
            let (sent, reply) = change(exam, &format!("new {name}"))?;
            judge(&sent, &reply, "ok")?;
        }
        let named = words.split(' ').find(|word| word.contains('=')).unwrap_or_default();
        let Some(game) = named.parse().ok().and_then(|game: GameName| exam.known(Some(&game)))
        else {
            exam.note(Checked::UnlearntGame(format!("{named} in play")));
            continue;
        };
        let kind = words.split_at(words.find(named).unwrap_or(0)).1;
        for (beside, meaning) in [("", &*words), (" 7 level=perfect", &format!("7 {kind}"))] {
            if start(exam, &format!("new {name}{beside}"), &format!("new {meaning}"))? {
                both(exam, "board", false)?;
                both(exam, if beside.is_empty() { "pass" } else { "hint" }, true)?;
                play(exam, &*game.rules(u64::MAX)?, 1)?;
            }
        }
    }
    Ok(())
}

/// Plays random moves in each of their forms, with other requests between them.
fn play(exam: &mut Exam<'_>, rules: &dyn Game, rounds: usize) -> Result<(), Error> {
    for _ in 0..rounds {
        let refused = REFUSED[exam.up_to(REFUSED.len() as u64 - 1) as usize];
        both(exam, refused, false)?;
        let Some(made) = random_move(exam, rules).filter(|_| exam.has("take")) else { break };
        if exam.limits.workspace > Some(9) && exam.limits.moves > 2 {
            exam.hold(["win 9 moves=2,4,9".to_owned()], Due::Answer)?;
        }
        let forms = forms(exam, made);
        let (form, with_repeat) = (exam.up_to(forms.len() as u64 - 1) as usize, exam.up_to(3) == 0);
        both(exam, &forms[form], with_repeat)?;
        let between = ["board", "hint", "hint", "pass", "board"][exam.up_to(4) as usize];
        both(exam, if exam.has(between) { between } else { "board" }, false)?;
    }
    if random_move(exam, rules).is_none() {
        ["board", "take 1 1"].iter().try_for_each(|request| both(exam, request, false))?;
    }
    Ok(())
}

fn random_move(exam: &mut Exam<'_>, rules: &dyn Game) -> Option<Move> {
    let (random, duel) = (exam.dice.roll(), &exam.shim.in_play.seat.duel);
    let made = (rules, duel.heaps()).choose(None, Level::Easy, random)?;
    let mirrored = made.leave.map(|leave| Leave::two(leave.right, leave.left));
    let leave = if random % 2 == 0 { made.leave } else { mirrored };
    (duel.turn() == Turn::Yours).then_some(Move { leave, ..made })
}

/// Each way to type a move that the device has.
fn forms(exam: &Exam<'_>, Move { heap, take, leave }: Move) -> Vec<String> {
    let duel = &exam.shim.in_play.seat.duel;
    let is_alone = duel.heaps().iter().filter(|&&size| size > 0).count() == 1;
    let parts = leave.map(|Leave { left, right }| format!("{left},{right}"));
    let split = parts.clone().filter(|_| leave.is_some_and(Leave::is_split));
    let mut forms = Vec::new();
    for number in [format!("{} ", heap + 1)].into_iter().chain(is_alone.then(String::new)) {
        let left = parts.as_ref().map(|parts| format!(" leave={parts}")).unwrap_or_default();
        forms.push(format!("take {number}{take}{left}"));
        forms.extend(split.is_none().then(|| format!("take {number}{take}")));
        if exam.has("pins") && duel.pins == 0 {
            forms.push(format!("{number}{}", split.clone().unwrap_or(take.to_string())));
        }
    }
    if exam.has("pins") && duel.pins > 0 {
        let before = u64::from(duel.start_of(heap)) + leave.map_or(0, |leave| leave.left);
        let (first, last) = (before + 1, before + take);
        let each = Vec::from_iter((first..=last).map(|pin| pin.to_string())).join(" ");
        forms.extend([format!("pins {each}"), format!("pins {first}..{last}"), each]);
    }
    forms
}

/// The first game that can be played from the small heaps: its words for both sides, and its rules.
fn small_game(exam: &Exam<'_>) -> Option<([String; 2], GameName, &'static [u64])> {
    let heaps = &SMALL[..exam.limits.heaps.min(2)];
    let can_play = exam.has("new") && exam.has("take");
    let reach = exam.reaches.iter().find(|reach| can_play && reach.last >= SMALL[0])?;
    Some((words(exam, reach, heaps)?, exam.known(reach.game.as_ref())?, heaps))
}

/// A person at a terminal sends no `id` and no checksum.
fn without_an_id(exam: &mut Exam<'_>) -> Result<(), Error> {
    let Some(([words, meaning], game, _)) =
        small_game(exam).filter(|_| exam.subject.takes_typing())
    else {
        return Ok(());
    };
    for form in [0, usize::MAX] {
        if start(exam, &words, &meaning)?
            && let Some(made) = random_move(exam, &*game.rules(SMALL[0])?)
        {
            let forms = forms(exam, made);
            let typed = &forms[form.min(forms.len() - 1)];
            let steps = [(&words, "ok".to_owned()), (typed, right_reply(exam, typed)?)];
            let steps = steps.map(|(line, right)| (format!("{line}\n").into_bytes(), vec![right]));
            lines::pass(exam, &steps)?;
            exam.next_id = 0;
        }
    }
    Ok(())
}

/// Each level below perfect must reply with a legal move, and not always with the best.
pub fn levels(exam: &mut Exam<'_>) -> Result<(), Error> {
    let small =
        small_game(exam).filter(|([words, _], ..)| exam.fits(&format!("{words} level=medium")));
    let Some(([words, meaning], game, heaps)) = small else { return Ok(()) };
    let rules = game.rules(SMALL[0])?;
    let Ok(mut position) = Match::<32>::new(&*rules, heaps, Play::Normal) else { return Ok(()) };
    let first = position.legal_moves().next();
    let Some(made) = first.filter(|&made| position.make(made).is_ok()) else { return Ok(()) };
    let legal = Vec::from_iter(position.legal_moves().filter_map(|reply| {
        let mut after = position.clone();
        after.make(reply).ok()?;
        Some(Vec::from_iter(after.heaps().iter().map(|heap| heap.size().to_string())).join(","))
    }));
    let take = format!("take {}", made.to_string().replace("heap=", "").replace("take=", ""));
    if !start(exam, &words, &meaning)? {
        exam.sent.clear();
        return Ok(());
    }
    let best = right_reply(exam, &take)?;

    'levels: for level in [Level::Easy, Level::Medium, Level::Hard] {
        for attempt in 0..if legal.len() > 1 { TRIES } else { 1 } {
            let key = if attempt % 2 == 1 && room(exam).is_some() { "" } else { "level=" };
            let (sent, reply) = change(exam, &format!("{words} {key}{level}"))?;
            judge(&sent, &reply, "ok")?;
            let (sent, reply) = change(exam, &take)?;
            if !agrees(&reply, &best)
                && !field(&reply, "heaps=").is_some_and(|heaps| legal.contains(&heaps))
            {
                return Err(fault(&sent, &reply, "ok, and the heaps after a legal reply"));
            }
            if legal.len() < 2 || (attempt > 0 && !agrees(&reply, &best)) {
                continue 'levels;
            }
        }
        let requests = format!("{words} level={level}, and {take}");
        return Err(fault(&requests, &best, "now and then another reply"));
    }
    exam.trust("how often each level below perfect errs");
    Ok(())
}
