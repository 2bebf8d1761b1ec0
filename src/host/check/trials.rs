//! What no single reply can show: how well each level plays, and whether the answers about a rule
//! that only the device knows agree with each other.

use super::exam::Exam;
use crate::game::Position;
use crate::host::{Backend, Error, GameName, wire};
use crate::{Level, Play, Turn};

/// How often each of [`Level::ALL`] sets out to play its best, by docs/protocol.md.
const BEST: [f64; 4] = [0.0, 0.5, 0.875, 1.0];
/// A level fails once another explains its moves this many times better. A level that plays as it
/// should ever gets there less than once in that many runs, for each other level (Ville's inequality).
const BLAME: f64 = 1e9;
/// A level passes once it explains its moves this many times better than any other.
const ODDS: f64 = 100.0;
/// How many moves in a row may tell nothing, before a trial is given up.
const IDLE: usize = 24;

/// Checks that each level below perfect plays its best as often as it should, however it was asked for.
pub fn levels(exam: &mut Exam<'_>) -> Result<(), Error> {
    let openings = exam.device.openings();
    let mut is_tried = false;
    // A long game takes fewer bytes for each move, but a `Watcher` may admit only short ones.
    exam.draw.set("long", ["{50-99}", "{50-99}", "{5-20}"]);
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        // The first game that gives the engine a choice settles how well the level plays.
        for opening in &openings {
            if trial(exam, &format!("new {{long}} {opening} level={level}"), level, ODDS)? {
                is_tried = true;
                // The other ways to set a level need only show that it errs.
                trial(exam, &format!("new {{long}} {level} {opening}"), level, 0.0)?;
                if exam.device.has("again") {
                    trial(exam, "again", level, 0.0)?;
                }
                break;
            }
        }
    }
    for opening in openings.iter().filter(|_| is_tried) {
        trial(exam, &format!("new {{5-20}} {opening} {{misere}} easy"), Level::Easy, 0.0)?;
    }
    if !is_tried {
        exam.sent = Default::default();
    }
    Ok(())
}

/// Plays games from this `start` until the `level` explains the device's moves over `odds` times better
/// than any other does, and the last of them was not its best. Tells whether it came to that.
fn trial(exam: &mut Exam<'_>, start: &str, level: Level, odds: f64) -> Result<bool, Error> {
    // How much likelier the moves so far are under each level than under the one that was asked for.
    let (mut ratios, mut idle, mut is_started) = ([1.0_f64; 4], 0, false);
    while idle < IDLE {
        let Some((chance, is_best)) =
            is_started.then(|| exchange(exam, level)).transpose()?.flatten()
        else {
            let request = exam.draw.text(start);
            (idle, is_started) =
                (idle + 1, exam.may_answer(&request) && exam.change(&request, true)?);
            continue;
        };
        let likelihood = |best: f64| {
            if is_best { best + (1.0 - best) * chance } else { (1.0 - best) * (1.0 - chance) }
        };
        for (ratio, best) in ratios.iter_mut().zip(BEST) {
            *ratio *= likelihood(best) / likelihood(BEST[level as usize]);
        }
        let mut rivals = Level::ALL.into_iter().zip(ratios).filter(|&(other, _)| other != level);
        if rivals.clone().all(|(_, ratio)| ratio * odds < 1.0) && !is_best {
            return Ok(true);
        }
        if let Some((other, _)) = rivals.find(|&(_, ratio)| ratio > BLAME) {
            let start = exam
                .in_play
                .as_ref()
                .map_or(start.into(), |start| start.words.replace("perfect", level.name()));
            return Err(exam.fault(
                &start,
                &format!("moves like those of {other}"),
                &format!("moves like those of {level}"),
            ));
        }
        idle = 0;
    }
    Ok(false)
}

/// Makes a random move. If the device then had a choice, gives the chance that a random move is its
/// best, and whether it played that.
fn exchange(exam: &mut Exam<'_>, level: Level) -> Result<Option<(f64, bool)>, Error> {
    let start = exam.in_play.clone().filter(|start| start.level == level).unwrap_or_default();
    let Some(rule) = &start.rule else { return Ok(None) };
    let (rules, random) = (rule.rules(99)?, exam.draw.dice.roll());
    let any = |heaps: &[u64], random: u32| (&*rules, heaps).choose(None, Level::Easy, random);
    let duel = &exam.shim(&start).in_play.seat.duel;
    let Some(made) = any(duel.heaps(), random).filter(|_| duel.turn() == Turn::Yours) else {
        return Ok(None);
    };
    let is_made = exam.change(
        &format!("take {}", made.to_string().replace("heap=", "").replace("take=", "")),
        true,
    )?;
    let is_followed = is_made && exam.in_play.is_some();
    let shim = exam.shim(&start);
    let Some(mut before) = shim.in_play.before_reply.take().filter(|_| is_followed) else {
        return Ok(None);
    };
    let winning = shim.winning_move(Some(rule), before.heaps(), before.play())?;
    let best = (&*rules, before.heaps()).choose(winning, Level::Perfect, 0);
    // The three lowest bits of a roll decide whether the engine plays its best, and the rest which move.
    let hits = (0..5040).filter(|roll| any(before.heaps(), roll << 3) == best).count();
    best.map(|best| before.make(&*rules, best));
    Ok((hits < 5040)
        .then(|| (hits as f64 / 5040.0, before.heaps() == shim.in_play.seat.duel.heaps())))
}

/// Holds the answers about each rule that the shim lacks against each other.
pub fn unknown_rules(exam: &mut Exam<'_>) -> Result<(), Error> {
    for (game, play) in exam
        .device
        .games
        .clone()
        .iter()
        .flat_map(|game| [(game, Play::Normal), (game, Play::Misere)])
    {
        let bound = exam.device.bounds.get(&(game.clone(), play)).copied().flatten();
        let Some(last) = bound.filter(|_| exam.device.rule(game).is_none()) else { continue };
        for round in 0..80 {
            let heaps = [exam.draw.up_to(last), (round / 2).min(last)];
            agree(exam, game, play, &heaps[round as usize % 2..])?;
        }
    }
    Ok(())
}

/// Equal heaps cancel out, a sum's value is the XOR of its heaps', and 0 loses. A position that has a
/// winning move is won, and what the move leaves is lost.
fn agree(exam: &mut Exam<'_>, game: &GameName, play: Play, heaps: &[u64]) -> Result<(), Error> {
    // The device's reply, if it takes the request. It must be the `right` one, if that is known.
    let mut ask = |verb, numbers: &[u64], right: Option<String>| {
        let request = exam.device.question(verb, numbers, game, play);
        match right {
            _ if !exam.may_answer(&request) => Ok(None),
            Some(right) => exam.expect(&request, &right).map(|()| None),
            None => Ok(exam.ask(&[request])?.concat().strip_prefix("ok ").map(str::to_owned)),
        }
    };
    let verdict = |is_won: bool| Some(if is_won { "ok win" } else { "ok lose" }.to_owned());
    if play == Play::Normal {
        ask("win", &[heaps[0]; 2], verdict(false))?;
        let mut sum = Some(0_u64);
        for &heap in heaps {
            let value = ask("grundy", &[heap], None)?;
            ask("table", &[heap, 1], value.as_ref().map(|value| format!("ok {value}")))?;
            sum = sum.zip(value).and_then(|(sum, value)| Some(sum ^ value.parse::<u64>().ok()?));
        }
        ask("grundy", heaps, sum.map(|sum| format!("ok {sum}")))?;
        ask("win", heaps, sum.and_then(|sum| verdict(sum != 0)))?;
    }
    let Some(reply) = ask("move", heaps, None)? else { return Ok(()) };
    let best = wire::best_move(&reply).flatten();
    // In misère play a position with no move at all is won.
    ask("win", heaps, verdict(best.is_some()).filter(|_| best.is_some() || play == Play::Normal))?;
    let after = best.and_then(|best| {
        let (size, leave) = (*heaps.get(best.heap)?, best.leave?);
        let is_legal = leave.taken_from(size) == best.take && leave.right < size;
        is_legal.then(|| {
            [&heaps[..best.heap], &heaps[best.heap + 1..], &[leave.left, leave.right]].concat()
        })
    });
    match after {
        Some(after) => ask("win", &after, verdict(false)).map(drop),
        None if reply == "none" => Ok(()),
        None => Err(exam.fault(
            &exam.device.question("move", heaps, game, play),
            &format!("ok {reply}"),
            "ok, and a move",
        )),
    }
}
