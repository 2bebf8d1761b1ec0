//! Checks of what random requests would seldom reach: each entry of a baked table, and the numbers just
//! within and just past each limit. The folder's `mod.rs` defines the terms.

use std::collections::BTreeMap;

use super::device::BARE;
use super::exam::Exam;
use super::reading::{MAX_BOUND, has_room, verb_of};
use crate::game::room_after;
use crate::host::wire::request;
use crate::host::{Backend, Error, GameName, Shim};
use crate::rule::Quotient;
use crate::{Match, Play, Turn};

/// A request for each verb that takes a game, with `;` between them. `H` is to be replaced by a heap,
/// and `G` by a game. The last, `board`, shows what `new` did.
const WITH_A_GAME: &str = "win H G;grundy H G;move H G;table H 1 G;period G;new H G;board";
/// The largest heap that is asked about on a device that cannot answer `table`, where each heap takes a
/// request of its own.
const ONE_BY_ONE: u64 = 2000;

/// Asks enough questions to use every entry of what the device has baked: each game's table of Grundy
/// values, and its misère *quotient*, which is the table that decides misère play (see
/// `docs/rules.md`). It also asks Summer for 1 to 16 gallons, since Summer's table repeats after 15.
pub fn tables(exam: &mut Exam<'_>) -> Result<(), Error> {
    let summer = (1..=16).flat_map(|n| [format!("summer {n} Ada"), format!("summer {n} bob")]);
    let mut requests = Vec::from_iter(summer);
    for game in exam.device.games.clone() {
        let (device, Some(rule)) = (&exam.device, exam.device.rule(&game)) else { continue };
        let bound = |play| device.bounds.get(&(game.clone(), play)).copied().flatten();
        let stored = match (bound(Play::Normal), exam.quick.period(Some(&rule))) {
            (Some(last), _) if last < u64::MAX => last,
            // A range of moves is answered by a formula and has no table, so a few heaps are enough.
            _ if rule.to_string().contains("..") => 40,
            (_, Ok(cycle)) => cycle.preperiod + cycle.period,
            _ => MAX_BOUND + 1,
        };
        let mut last = stored.min(MAX_BOUND);
        if device.has("table") && device.limits.heaps > 1 {
            let spans = (0..=last).step_by(256).map(|from| [from, (last - from + 1).min(256)]);
            requests.extend(spans.map(|span| device.question("table", &span, &game, Play::Normal)));
        } else {
            last = last.min(ONE_BY_ONE);
            let verb =
                ["grundy", "move"].into_iter().find(|verb| device.has(verb)).unwrap_or("win");
            requests
                .extend((0..=last).map(|heap| device.question(verb, &[heap], &game, Play::Normal)));
        }
        let (verb, mut shim) = (if device.has("win") { "win" } else { "move" }, Shim::new());
        if let Some(reach) = bound(Play::Misere)
            && let Some(quotient) =
                shim.misere_game(&rule, reach).ok().as_ref().and_then(|game| game.quotient())
        {
            let positions = entries(quotient, reach).into_iter();
            requests
                .extend(positions.map(|heaps| device.question(verb, &heaps, &game, Play::Misere)));
        }
        if last < stored {
            exam.trust(format!("the entries of {game} past heap {last}"));
        }
    }
    let (asked, others): (Vec<_>, Vec<_>) =
        requests.into_iter().partition(|request| exam.may_answer(request));
    if others.iter().any(|request| !request.starts_with("summer")) {
        exam.trust("the entries of its tables that no request within its verbs and limits reaches");
    }
    exam.hold(&asked)
}

/// Positions that between them make a device read each entry of a `quotient` that is baked up to the
/// heap `reach`. A quotient gives each heap an *element*, and has a table of each element's product
/// with one more heap. The product of a position's heaps says whether it is lost.
///
/// A device says only who wins, and most elements win, so a wrong element would seldom show. Each
/// position therefore gets one more heap that makes it lost, if there is such a heap.
fn entries(quotient: &Quotient<'_>, reach: u64) -> Vec<Vec<u64>> {
    let last = quotient.period().map_or(reach, |cycle| cycle.preperiod + cycle.period);
    let product =
        |heaps: &[u64]| heaps.iter().try_fold(0, |so_far, &heap| quotient.with(so_far, heap));
    // `kinds` has the smallest heap for each element that some heap has. The loop is a breadth-first
    // search: the first position that is found for each element is extended by each of those heaps.
    let kinds = BTreeMap::from_iter((1..=last).rev().map(|heap| (product(&[heap]), heap)));
    let mut positions = Vec::from_iter((0..=last).map(|heap| vec![heap]));
    let (mut found, mut next) = (vec![product(&[])], 0);
    while let Some(position) = positions.get(next).cloned() {
        if !found.contains(&product(&position)) {
            found.push(product(&position));
            positions.extend(kinds.values().map(|&heap| [&position[..], &[heap]].concat()));
        }
        next += 1;
    }
    for position in &mut positions {
        let is_lost =
            |heaps: &[u64]| product(heaps).is_some_and(|element| quotient.is_lost(element));
        let closing = (0..=last).find(|&heap| is_lost(&[&position[..], &[heap]].concat()));
        position.extend(closing.filter(|&heap| heap > 0));
    }
    positions
}

/// Sends each verb requests that are just within each of the device's limits, and just past it. It also
/// tries heaps of each length from 1 to 64 bits, and a nonsense word after each verb.
pub fn limits(exam: &mut Exam<'_>) -> Result<(), Error> {
    let (device, draw, mut requests) = (&exam.device, &mut exam.draw, Vec::new());
    let (heaps, moves, top) =
        (device.limits.heaps, device.limits.moves.min(255), u128::from(u64::MAX));
    // Each case is a heap and a game, one of which is at a limit or just past it. Every request in
    // `WITH_A_GAME` is made for each.
    let mut cases = vec![(top, String::new()), (top + 1, String::new())];
    for count in [moves, moves + 1] {
        let list = Vec::from_iter((1..=count).map(|take| take.to_string())).join(",");
        cases.push((count as u128 + 1, format!("moves={list}")));
    }
    cases.extend([1_u64 << 32, (1 << 32) - 1].map(|take| (top, format!("moves=2,{take}"))));
    for size in device.limits.workspace.into_iter().filter(|&size| size > 0).map(u128::from) {
        // The workspace is the buffer in which a board solves a game at run time. A proof of a period
        // needs more values than the largest move, so with this move the workspace's size is the limit.
        cases.extend([size - 1, size].map(|heap| (heap, "moves=2,3,4000000000".to_owned())));
    }
    for (game, play) in
        device.games.iter().flat_map(|game| [(game, Play::Normal), (game, Play::Misere)])
    {
        if let Some(&Some(last)) = device.bounds.get(&(game.clone(), play))
            && last < u64::MAX
        {
            cases.extend(
                [last, last + 1].map(|heap| (heap.into(), device.question("", &[], game, play))),
            );
        }
    }
    for (heap, game) in cases {
        let each = WITH_A_GAME.replace('H', &heap.to_string()).replace('G', &game);
        requests.extend(each.split(';').map(|choice| draw.text(choice)));
    }
    for verb in ["win", "grundy", "move"] {
        requests.extend((1..=64).map(|bits| format!("{verb} {}", draw.of_width(bits))));
        requests.extend(
            (1..=8).map(|last| format!("{verb}{} {last}", " 0".repeat(heaps.saturating_sub(1)))),
        );
        requests.push(verb.to_owned() + &" 1".repeat(heaps + 1));
    }
    // A range of moves is answered by a formula, which the checks of tables do not cover. The misère
    // requests use tiny heaps, since misère play differs from normal play only when at most one heap
    // has a value above 1.
    for range in ["nim", "1..", "2..", "3..", "4..", "1..{2-9}", "2..{5-20}", "3..{5-20}"] {
        let each = "win {9-99} {same};grundy {9-99};move {9-99} {9-99};move {9-99} {9-99};\
            win {0-1} {0-1} misere;move {0-1} {2-9} misere";
        requests.extend(each.split(';').map(|words| draw.text(&format!("{words} moves={range}"))));
    }
    for bits in 33..=64 {
        let [a, b, c] = [(); 3].map(|()| draw.of_width(bits));
        requests.push(draw.text(&format!("checkers {a} {b} {c} {{1-9}} {{1-9}} {{1-9}} {{1-9}}")));
        requests.push(draw.text(&format!("summer {a} {{letter}}")));
    }
    requests.extend(
        GameName::NAMES
            .iter()
            .flat_map(|name| ["win", "new"].map(|verb| format!("{verb} 1 game={name}"))),
    );
    requests.extend(device.verbs.iter().map(|verb| format!("{} 1 zq", verb.replace(BARE, "1"))));
    let codes = device.games.iter().filter_map(|game| Some(format!("game={}", game.code()?)));
    let spellings = device.games.iter().map(ToString::to_string).chain(codes);
    requests.extend(spellings.map(|game| format!("period {game}")));
    requests.extend([heaps + 1, heaps].map(|count| "new".to_owned() + &" 1".repeat(count)));
    let fixed = format!(
        "board;table {{0-99}} 256;table 0 257;table 0 0;table {top} 2;summer 0 a;summer {top} a;\
        checkers 1 1 1 1 1 1 4294967296;checkers {top} {top} {top} {0} {0} {0} {0}",
        u32::MAX
    );
    requests.extend(fixed.split(';').map(|choice| draw.text(choice)));
    if device.is_computer {
        exam.trust("the limits of a computer, which take long to reach");
    }
    requests.retain(|request| exam.device.has(&verb_of(request)));
    exam.hold(&requests)?;
    rooms(exam)
}

/// Checks the limit `room`. For each game whose heaps can split, it sends `new` with the largest heap
/// that must be accepted, and with one counter more. In the first such game it then plays on, splitting
/// as often as it can, to see that the device really holds that many heaps.
fn rooms(exam: &mut Exam<'_>) -> Result<(), Error> {
    let mut is_filled = exam.device.is_computer;
    for opening in exam.device.openings() {
        let Some(rule) = exam.read(&format!("new 1 {opening}")).and_then(|reading| reading.rule)
        else {
            continue;
        };
        let (rules, device) = (rule.rules(0)?, &exam.device);
        // `past` finds the smallest heap that does not fit the room beside the `others`. In a game
        // that is given by an octal code (see `game::rule::octal`), a move takes at most 32 counters, and
        // each new heap needs one more. So a heap of over 33 times the room can split too often, and the
        // search stops there. A game in which it finds no such heap is skipped.
        let past = |others: &[u64]| {
            (1..33 * device.room as u64 + 2)
                .find(|&size| !has_room(device, &*rules, &[others, &[size]].concat()))
        };
        let others = vec![0; device.limits.heaps.clamp(1, 16) - 1];
        let (Some(alone), Some(last)) = (past(&[]), past(&others)) else { continue };
        let new = |heaps: &[&[u64]]| {
            format!("{} {opening}", request("new", &heaps.concat(), None, Play::Normal))
        };
        let starts = [new(&[&[alone]]), new(&[&[alone - 1]]), new(&[&others, &[last]])];
        exam.hold(&starts)?;
        if !is_filled && exam.change(&new(&[&others, &[last - 1]]), true)? {
            is_filled = true;
            while let Some(made) = roomiest(exam, &rule)
                && exam.change(&made, true)?
            {}
        }
    }
    Ok(())
}

/// A request for the split that keeps the most heaps within reach: after it and the engine's reply, the
/// heaps that exist plus the splits that are still possible are as many as can be. It is `None` if it
/// is not our turn, or no move splits a heap.
fn roomiest(exam: &mut Exam<'_>, rule: &GameName) -> Option<String> {
    let start = exam.in_play.clone()?;
    let shim = exam.shim(&start);
    let duel = Some(shim.in_play.seat.duel.clone()).filter(|duel| duel.turn() == Turn::Yours)?;
    let game = shim.heap_game(rule, duel.heaps().iter().copied().max()?).ok()?;
    let position = Match::<64>::new(&game, duel.heaps(), Play::Normal).ok()?;
    let made = position
        .legal_moves()
        .filter(|made| made.leave.is_some_and(|leave| leave.is_split()))
        .min_by_key(|&made| {
            let mut after = duel.clone();
            let _ = after.make(&game, made);
            after.choose(&game).ok().flatten().map(|reply| after.make(&game, reply));
            after.heaps().iter().try_fold(64, |room, &size| room_after(room, &game, size)).ok()
        })?;
    Some(format!("take {} {} leave={}", made.heap + 1, made.take, made.leave?))
}
