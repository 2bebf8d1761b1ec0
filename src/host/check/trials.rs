//! What no single reply can show: how well each level plays, and whether the answers about a rule that
//! only the device knows agree with each other.
//!
//! Below `perfect`, a level plays its best move only some of the time, and otherwise a random one. A
//! *trial* of a level watches the device's moves, and keeps track of how likely they would be at each
//! of the four levels, until one level is far likelier than the rest.

use super::exam::Exam;
use crate::game::Position;
use crate::host::{Backend, Error, GameName, wire};
use crate::{Level, Play, Turn};

/// For each of [`Level::ALL`], the share of turns on which it chooses its best move on purpose, as
/// `docs/protocol.md` promises.
const BEST: [f64; 4] = [0.0, 0.5, 0.875, 1.0];
/// A trial fails once the device's moves are this many times likelier at some other level than at the
/// one that was asked for. For each other level, the chance that a correct device ever gets there is at
/// most one in this many (Ville's inequality).
const BLAME: f64 = 1e9;
/// A trial passes once the device's moves are this many times likelier at the level that was asked for
/// than at any other.
const ODDS: f64 = 100.0;
/// A trial is given up after this many tries in a row that show nothing, as when `new` is refused or
/// the device has only one legal move.
const IDLE: usize = 24;

/// Checks that each level plays its best move as often as it should. Below `perfect` it also checks
/// that the level takes effect when it is given without `level=`, and that `again` keeps it.
pub fn levels(exam: &mut Exam<'_>) -> Result<(), Error> {
    let openings = exam.device.openings();
    let mut is_tried = false;
    // Prefer large heaps, since a long game needs fewer `new` requests for the same number of moves.
    // Some are small, since a firmware's `Watcher` may refuse large heaps.
    exam.draw.set("long", ["{50-99}", "{50-99}", "{5-20}"]);
    for level in Level::ALL {
        // Few moves tell `easy` from the others, so its trial can afford to be much surer.
        let odds = if level == Level::Easy { ODDS * ODDS } else { ODDS };
        // One full trial is enough for a level. It uses the first game in which the device has a choice
        // of moves.
        for opening in &openings {
            if trial(exam, &format!("new {{long}} {opening} level={level}"), level, odds)? {
                is_tried = true;
                if level == Level::Perfect {
                    break;
                }
                // For the other ways to set a level, it is enough to see one move that is not the best,
                // which shows that the level is not `perfect`. Odds of 0 ask for just that.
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

/// Runs a trial of `level`, in games that are begun with the request `start`. It returns `true` once
/// the device's moves are over `odds` times likelier at `level` than at any other, and, below `perfect`,
/// its last move was not its best. It returns `false` if the games show nothing, and fails if another level fits far
/// better.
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
        if rivals.clone().all(|(_, ratio)| ratio * odds < 1.0)
            && (!is_best || level == Level::Perfect)
        {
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

/// Makes a random move, to which the device replies with its own. It returns the chance that a random
/// choice would have hit the device's best move, and whether the device did play that move. It returns
/// `None` if no move could be made, or the device had no choice.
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
    // Count how many of 5,040 random numbers would pick the best move. The engine picks a move with all
    // but the three lowest bits of its number, hence the shift.
    let hits = (0..5040).filter(|roll| any(before.heaps(), roll << 3) == best).count();
    best.map(|best| before.make(&*rules, best));
    Ok((hits < 5040)
        .then(|| (hits as f64 / 5040.0, before.heaps() == shim.in_play.seat.duel.heaps())))
}

/// For each game whose rule only the device knows, checks that the device's answers are consistent with
/// each other. The shim cannot say what they should be.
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

/// Checks the device's answers about these `heaps` against facts that hold in every game. In normal
/// play, two equal heaps are lost, the Grundy value of several heaps is the XOR of theirs, and a
/// position is lost exactly if that is 0. In either kind of play, a position that has a winning move is
/// won, and what the move leaves is lost.
fn agree(exam: &mut Exam<'_>, game: &GameName, play: Play, heaps: &[u64]) -> Result<(), Error> {
    // `ask` makes one request, unless the device would refuse it. If the `right` reply is given, the
    // device's must match. Otherwise `ask` returns the device's answer, for later requests to be
    // checked against.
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
    // In misère play a position with no move at all is won, so there `none` does not prove a loss.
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
