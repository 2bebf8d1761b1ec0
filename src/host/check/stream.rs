//! The main part of the suite: a stream of random requests, in rounds. Each round begins a game and
//! makes some moves in it, with questions and faulty requests between them. The folder's `mod.rs`
//! defines the terms.

use super::exam::{Exam, agrees, is_change, with_id};
use super::reading::{Reading, verb_of};
use super::{Checked, Sample};
use crate::game::{Dice, Position};
use crate::host::{Backend, Error, usage};
use crate::{Leave, Level, Move, Turn};

/// The most steps in a long round. A step is a few questions and then a move. On a device that plays,
/// every fourth round is long, and the others have at most `SHORT` steps.
const LONG: u64 = 16;
const SHORT: u64 = 2;
/// The usual odds of spoiling a request: one in this many is given a random mistake.
pub const SELDOM: u64 = 7;

/// Adds to the grammar in `draw` the names whose choices depend on the device, such as `{baked}` for
/// its games and `{limit}` for the numbers around its limits.
pub fn prepare(exam: &mut Exam<'_>) {
    let (device, draw) = (&exam.device, &mut exam.draw);
    let codes = device.games.iter().filter_map(|game| game.code());
    let by_code = codes.map(|code| format!("game={code}{{zeros}}"));
    let baked = device.games.iter().chain(&device.games).map(ToString::to_string);
    draw.set("baked", baked.chain(by_code).chain([String::new()]));
    draw.set("zeros", ["", "", "0", "000"]);
    let starts = device.starts.iter().chain(&device.starts).map(|(name, _)| &**name);
    let names = device.games.iter().filter_map(|game| game.name());
    draw.set("start", starts.chain(names).chain(["{any-game}"]));
    draw.set(
        "verb",
        usage::VERBS.iter().map(|&(verb, _)| verb).chain(["info", "echo", "help", "zq"]),
    );
    let bounds = device.bounds.values().flatten().copied().chain(device.limits.workspace);
    let mut limits = Vec::from_iter(
        bounds
            .chain([u64::MAX])
            .flat_map(|last| [last.saturating_sub(1), last, last.saturating_add(1)]),
    );
    limits.sort_unstable();
    limits.dedup();
    draw.set("limit", limits);
    draw.most = device.limits.heaps.clamp(1, 20) as u64;
}

pub fn check(exam: &mut Exam<'_>, Sample { seed, rounds }: Sample) -> Result<(), Error> {
    let (plays, mut seeds, mut moves) = (exam.device.has("new"), Dice(seed), 0);
    if plays {
        exam.learn_id()?;
    }
    // If the device has had no game since its reset, it is in the same state as a new shim. Take the
    // chance to check how the verbs of play answer with no game.
    if exam.next_id == 1
        && exam.device.has("board")
        && agrees(&exam.ask(&["board".to_owned()])?[0], "err no-game")
    {
        exam.in_play = Some(Reading::default());
        bind_move(exam);
        (0..LONG).try_for_each(|_| make(exam, "{of-play}", SELDOM).map(drop))?;
    }
    for round in 0..rounds {
        // Each round gets a fresh seed. The device's random moves affect how many random numbers a
        // round uses, and would otherwise change all later rounds, so that a seed could not repeat a
        // run.
        exam.draw.dice = Dice(seeds.roll());
        // A person whose game is over often plays it again.
        let is_over = !bind_move(exam).1 && exam.device.has("again");
        let opening = if is_over && exam.draw.one_in(3) { "again" } else { "{opening}" };
        make(exam, opening, SELDOM)?;
        for step in 0..if round % 4 == 0 || !plays { LONG } else { SHORT } {
            let count = exam.draw.up_to(4);
            let questions = Vec::from_iter((0..count).map(|_| drawn(exam, "{question}", SELDOM)));
            exam.hold(&questions)?;
            let (form, is_on) = bind_move(exam);
            if is_on && exam.draw.one_in(2) {
                make(exam, "hint", SELDOM)?;
            }
            // Before the real move, try a few that are spoilt on purpose. A refusal is short, so they
            // add little time.
            for _ in 0..if is_on { exam.draw.up_to(4) } else { 0 } {
                let form = bind_move(exam).0;
                make(exam, form, 1)?;
            }
            let form = if step == 0 && exam.draw.one_in(4) { "pass" } else { form };
            bind_move(exam);
            moves += usize::from(make(exam, form, SELDOM)?);
            match exam.draw.up_to(11) {
                // The same move again, with a new `id`, as when a person enters a line twice.
                6 | 7 => _ = make(exam, form, SELDOM)?,
                0..=2 => ids(exam)?,
                3..=5 => _ = make(exam, "{aside}", SELDOM)?,
                _ => {}
            }
            if plays && !is_on {
                break;
            }
        }
    }
    if moves == 0 {
        let reason = "it played no game whose rule is known";
        exam.note(Checked::Skipped { subject: "games in play".to_owned(), reason });
    }
    exam.expect("info", &exam.device.info.clone())
}

/// Draws a request from a `choice` of the grammar, spoiling it one time in `odds`. It draws again, up
/// to 8 times, if the request cannot be sent. It does so too for half of the requests that are sure to
/// be refused, so that more of them get real answers.
pub fn drawn(exam: &mut Exam<'_>, choice: &str, odds: u64) -> String {
    for _ in 0..8 {
        let request = exam.draw.request(choice, odds);
        if exam.read(&request).is_some_and(|reading| reading.must.is_empty() || exam.draw.one_in(2))
        {
            return request;
        }
    }
    exam.draw.request(choice, odds)
}

/// Draws a request, sends it and judges the reply. It returns whether the request has changed the game.
fn make(exam: &mut Exam<'_>, choice: &str, odds: u64) -> Result<bool, Error> {
    let request = drawn(exam, choice, odds);
    // One change in four goes with no `id`, as a person would type it. That is done only while the
    // client has never had to repeat a request, since a repeat with no `id` could count twice.
    let has_id = !exam.draw.one_in(4) || exam.subject.repeats() > 0;
    if is_change(&request) {
        exam.change(&request, has_id)
    } else {
        exam.hold(&[request]).map(|()| false)
    }
}

/// Picks a move in the game in play, which is usually legal, and sets the grammar's names such as
/// `{heap}` and `{take}` to its numbers. It returns the grammar's name for a move in this kind of game,
/// such as `{pin-move}`, and whether the game is going on with our turn to move.
fn bind_move(exam: &mut Exam<'_>) -> (&'static str, bool) {
    let start = exam.in_play.clone().unwrap_or_default();
    let (duel, draw) = (exam.shim(&start).in_play.seat.duel.clone(), &mut exam.draw);
    let heap = draw.index(duel.heaps().len().max(1));
    let size = duel.heaps().get(heap).copied().unwrap_or(1);
    let take = [draw.up_to(size), draw.up_to(size.min(4)), size][draw.index(3)];
    let left = draw.up_to(size - take) * draw.up_to(1);
    let any = Move { heap, take, leave: Some(Leave::two(left, size - take - left)) };
    let (is_any, is_best, random) = (draw.one_in(4), draw.one_in(2), draw.dice.roll());
    let legal = start.rule.as_ref().filter(|_| !is_any).and_then(|rule| {
        let rules = rule.rules(duel.heaps().iter().copied().max()?).ok()?;
        let best = exam.shim(&start).winning_move(Some(rule), duel.heaps(), duel.play()).ok()?;
        best.filter(|_| is_best).or((&*rules, duel.heaps()).choose(None, Level::Easy, random))
    });
    let (Move { heap, take, leave }, draw) = (legal.unwrap_or(any), &mut exam.draw);
    let rest = duel.heaps().get(heap).map_or(0, |size| size - take);
    let Leave { left, right } = leave.unwrap_or(Leave::one(rest));
    let (left, right) = if draw.one_in(2) { (left, right) } else { (right, left) };
    let first = u64::from(duel.start_of(heap)).wrapping_add(left).wrapping_add(1);
    let names = ["heap", "take", "left", "right", "rest", "first"];
    for (name, number) in names.into_iter().zip([heap as u64 + 1, take, left, right, rest, first]) {
        draw.set(name, [number]);
    }
    let mut pins =
        Vec::from_iter((0..take.clamp(1, 9)).map(|more| first.wrapping_add(more).to_string()));
    draw.set("last", pins.last());
    let (len, other) = (pins.len(), draw.index(pins.len()));
    pins.swap(other, len - 1);
    draw.set("each-pin", [pins.join(" ")]);
    let form = if duel.pins > 0 {
        "{pin-move}"
    } else if duel.can_split {
        "{split-move}"
    } else {
        "{move}"
    };
    (form, exam.in_play.is_some() && duel.turn() == Turn::Yours)
}

/// Checks `id`. It sends the last change again, which must get the same reply as before, or a change
/// with a wrong `id`, which must be refused. Neither may change the game.
fn ids(exam: &mut Exam<'_>) -> Result<(), Error> {
    let Some((last, reply)) = exam.last_change.clone() else { return Ok(()) };
    let (next, fresh) = (exam.next_id, drawn(exam, "{change}", SELDOM));
    let old = last.replacen(&format!("id={}", next - 1), "", 1).trim().to_owned();
    let wrong = format!("err wrong-id next={next}");
    let earlier = next.saturating_sub(2 + exam.draw.up_to(2));
    let id = [0, earlier, earlier, next + 1, next + (1 << 8), next + (1 << 32)][exam.draw.index(6)];
    // A different request with the last change's `id` is not a repeat, and must be refused. A device
    // tells the two apart by a 16-bit checksum, which could match by chance if they differed much. So
    // only the last byte is changed, which always changes the checksum.
    let altered =
        last.strip_suffix(|c: char| c != '7').filter(|_| old.to_lowercase() != verb_of(&old));
    let (request, right) = match exam.draw.up_to(9) {
        0 | 1 if old != last => (last.clone(), &*reply),
        2 if old != last => {
            (altered.map_or(with_id(&old, id), |start| format!("{start}7")), &*wrong)
        }
        3 => (with_id(&fresh, exam.draw.text("{1-9}zq")), "err bad-number"),
        4 | 5 => (with_id(&old, id), &*wrong),
        6 | 7 if exam.change_before.contains("id=") => (exam.change_before.clone(), &*wrong),
        _ => (with_id(&fresh, id), &*wrong),
    };
    let is_known = is_change(&request) && exam.device.has(&verb_of(&request));
    if is_known && exam.device.takes(&request) { exam.expect(&request, right) } else { Ok(()) }
}
