//! The verbs that ask questions, each held against the shim.

use super::exam::{Due, Exam, Reach};
use super::{Checked, own_rule, survey};
use crate::Play;
use crate::host::wire::request;
use crate::host::{Backend, Error, GameName};

/// The largest heap that is asked about in a game that has no period.
const MAX_BOUND: u64 = 100_000;

const MALFORMED: &str = "win;win x;win -1;win 1x;win 18446744073709551616;win 1 misere misere;\
    grundy;grundy 1 misere;grundy 1.5;grundy 18446744073709551616;move;move 1,2;move 1 misere misere;\
    move 18446744073709551616;table 0;table 0 0;table 0 257;table 0 1 2;table 0 1 misere;\
    table 18446744073709551615 2;period 1;games 1;summer 8;summer 0 ada;summer 8 9;checkers 1 2 3;\
    checkers 0 1 1 1 1 1 1;checkers 1 1 1 0 1 1 1;checkers 1 1 1 1 1 1 4294967296;\
    checkers 1 1 1 1 1 1 1 1;new x;new 1 level=best;new level=easy level=hard;board 1;hint 1";
const BAD_MOVES: [&str; 7] = ["", "0", "3..1", "1,,2", "1,", "x", "1,4294967296"];
/// Each verb that takes a game, with words that it could answer.
const WITH_A_GAME: [&str; 6] = ["win 1", "grundy 1", "move 1", "table 0 1", "period", "new 1"];

/// The games and the words that no board takes.
const FOR_A_COMPUTER: &str = "move 7 6 9 3 moves=1,2 all;move 4 9 game=kayles all misere;\
    move 1000 moves=nim all;period moves=4,6,11,14 outcome;period game=kayles misere;\
    period game=0.45;table 0 256 moves=squares;win 5000 moves=primes;move 999 87 moves=fibonacci;\
    grundy 1000 moves=1,powers;grundy 5000 moves=1,3..;move 200 game=grundy;win 9 7 game=4.3 misere;\
    table 0 99 game=officers;move 99 game=treblecross;period moves=squares;win 1 game=0.8";

pub fn refusals(exam: &mut Exam<'_>) -> Result<(), Error> {
    exam.hold(MALFORMED.split(';').map(str::to_owned), Due::Answer)?;
    let most_moves = exam.limits.moves;
    for words in WITH_A_GAME {
        exam.hold([format!("{words} game=no-such-game")], Due::Just("err unknown-game"))?;
        let due = Due::Just(if most_moves > 0 { "err bad-number" } else { "err unknown-game" });
        exam.hold(BAD_MOVES.map(|list| format!("{words} moves={list}")), due)?;
        if let Some(game) = exam.games.first().filter(|game| exam.can_name(game)) {
            exam.hold([format!("{words} {game} {game}")], Due::Just("err bad-args"))?;
        }
        if let 1..=255 = most_moves {
            let too_many = list(1..=most_moves as u64 + 1);
            exam.hold([format!("{words} moves={too_many}")], Due::Just("err too-big"))?;
        }
    }
    for verb in ["win", "grundy", "move", "new"] {
        let too_many = format!("{verb}{}", " 0".repeat(exam.limits.heaps + 1));
        if exam.fits(&too_many) {
            exam.expect(&too_many, "err too-big")?;
        }
    }
    Ok(())
}

fn list(moves: impl Iterator<Item = u64>) -> String {
    Vec::from_iter(moves.map(|take| take.to_string())).join(",")
}

/// One of the device's own games, in one kind of play.
pub fn game(exam: &mut Exam<'_>, name: &GameName, play: Play) -> Result<(), Error> {
    let Some(mut reach) = survey::reach(exam, name, play)? else {
        let game = Some(name).filter(|_| exam.limits.moves > 0);
        let requests = ["win", "move"].map(|verb| request(verb, &[0], game, play));
        return exam.hold(requests, Due::Just("err bad-args"));
    };
    if reach.last < u64::MAX && !exam.is_computer() {
        let past = |verb| reach.request(verb, &[reach.last + 1]);
        let mut requests = vec![past("win"), past("move")];
        if play == Play::Normal {
            let span = reach.request("table", &[reach.last, 2]);
            requests.extend([past("grundy"), span, reach.request("period", &[])]);
        }
        exam.hold(requests, Due::Just("err too-big"))?;
    }
    if exam.known(Some(name)).is_none() {
        let game = format!("{name}; its answers were only held against each other");
        exam.note(Checked::UnlearntGame(game));
        return own_rule::check(exam, &reach);
    }
    if (MAX_BOUND + 1..u64::MAX).contains(&reach.last) {
        exam.trust(format!("{name} past heap {MAX_BOUND}"));
        reach.last = MAX_BOUND;
    }
    // The default game gets every width of heap, and the others every fourth.
    let step = if reach.game.is_none() && play == Play::Normal { 1 } else { 4 };
    let mut requests = questions(exam, &reach, step);
    if exam.can_name(name) {
        let by_code = name.code().map(|code| [format!("game={code}"), format!("game={code}00")]);
        let (heap, misere) = (reach.last.min(9), if play == Play::Misere { " MISERE" } else { "" });
        for game in by_code.into_iter().flatten().chain([name.to_string().to_uppercase()]) {
            let loosely = |verb| format!("{verb}{misere}\t{game}  00{heap}");
            requests.extend([loosely("win"), loosely("Move")]);
            if play == Play::Normal {
                requests.push(format!("grundy {game} {heap}"));
                requests.extend((reach.last == u64::MAX).then(|| format!("period {game}")));
            }
        }
    }
    exam.reaches.push(reach);
    exam.hold(requests, Due::Answer)
}

/// Each verb on small heaps, on heaps of each width, and on sums of each length. With a `step` above 1,
/// only some of those widths and lengths are taken.
fn questions(exam: &mut Exam<'_>, reach: &Reach, step: usize) -> Vec<String> {
    let (last, most) = (reach.last, exam.limits.heaps);
    let asks_who_wins = exam.has("win") || exam.has("move");
    let mut positions =
        Vec::from_iter((0..=last.min(32 / step as u64)).chain([last]).map(|heap| vec![heap]));
    let widths = (1 + exam.up_to(step as u64 - 1) as u32..=64).step_by(step);
    let wide = Vec::from_iter(widths.map(|bits| exam.of_width(bits)).filter(|&heap| heap <= last));
    positions.extend(wide.iter().map(|&heap| vec![heap]));
    let counts =
        (2..most.min(16)).step_by(step).chain([most.min(2), most.min(3), most / 2 + 1, most, most]);
    for (count, top) in counts.zip([3, 12, 40].into_iter().cycle()) {
        let mut sum = Vec::from_iter((0..count).map(|_| last.min(1 + exam.up_to(top))));
        if top == 40
            && let Some(&heap) = wide.get(exam.up_to(wide.len() as u64) as usize)
        {
            sum[exam.up_to(count as u64 - 1) as usize] = heap;
        }
        positions.push(sum);
    }

    let (mut requests, rules) = (Vec::new(), exam.known(reach.game.as_ref()));
    for mut heaps in positions {
        requests.extend(["win", "move"].map(|verb| reach.request(verb, &heaps)));
        requests.extend((reach.play == Play::Normal).then(|| reach.request("grundy", &heaps)));
        // Most positions are won, so one that is lost is made from each.
        if asks_who_wins
            && let Ok(Some(best)) = exam.shim.winning_move(rules.as_ref(), &heaps, reach.play)
        {
            let left = best.leave.map_or(0, |leave| leave.left);
            heaps[best.heap] = best.leave.map_or(heaps[best.heap] - best.take, |leave| leave.right);
            heaps.extend((left > 0).then_some(left));
            requests.push(reach.request(if exam.up_to(3) == 0 { "move" } else { "win" }, &heaps));
        }
    }
    if reach.play == Play::Normal {
        let longest = if step <= 4 { 256 } else { 9 };
        let short = wide.iter().step_by(4).map(|&from| (from, 1 + from % 4));
        for (from, count) in [(0, longest), (last.saturating_sub(8), 9)].into_iter().chain(short) {
            requests.push(reach.request("table", &[from, (count - 1).min(last - from) + 1]));
        }
        requests.extend((last == u64::MAX).then(|| reach.request("period", &[])));
    }
    requests
}

/// Closed forms and the workspace. A device that has neither may have more games than it lists.
pub fn other_moves(exam: &mut Exam<'_>) -> Result<(), Error> {
    let (workspace, most) = (exam.limits.workspace, exam.limits.moves);
    let closed =
        ["1..", "3..", "1..3", "2..4294967296", "7", "3,10", "2,4294967295"].map(str::to_owned);
    // Every set of moves up to 16 has a period within 1,024 values.
    let lists =
        [list(1..=most.min(16) as u64), "1,4,10".to_owned(), "2,3,5,6,9,10,12,15".to_owned()];
    for (index, moves) in closed.iter().chain(&lists).enumerate() {
        let Some(game) = moves.parse().ok().filter(|_| moves.split(',').count() <= most) else {
            continue;
        };
        let due = match workspace {
            Some(size) if index < closed.len() || size >= 1024 => Due::Answer,
            Some(1..) => Due::AnswerOr("err too-big"),
            _ => Due::AnswerOr("err unknown-game"),
        };
        let play = if index % 3 == 2 { Play::Misere } else { Play::Normal };
        let reach = Reach { game: Some(game), play, last: u64::MAX };
        let requests = questions(exam, &reach, 32);
        exam.hold(requests, due)?;
        if matches!(due, Due::Answer) && ["1..", "1,4,10"].contains(&&**moves) {
            exam.reaches.push(reach);
        }
    }
    if workspace.is_some() && most > 0 {
        let nim = ["grundy 9 5 game=nim", "win 9 9 moves=NIM", "move 3 6 9 moves=nim"];
        exam.hold(nim.map(str::to_owned), Due::Answer)?;
    }
    if let (Some(size @ 1..=MAX_BOUND), 4..) = (workspace, most) {
        // No heap in a workspace allows the last move, so no period can be proved.
        let ask = |heap: u64| {
            ["win", "move", "grundy"].map(|verb| format!("{verb} {heap} moves=4000000000,2..3,1,2"))
        };
        exam.hold(ask(size - 1), Due::Answer)?;
        let spans = [format!("table {} 2", size - 1), "period".to_owned()]
            .map(|words| words + " moves=1,2,4000000000");
        exam.hold(ask(size).into_iter().chain(spans), Due::Just("err too-big"))?;
    }
    Ok(())
}

pub fn on_a_computer(exam: &mut Exam<'_>) -> Result<(), Error> {
    if !exam.is_computer() {
        return Ok(());
    }
    exam.trust("the limits moves, workspace and work, which take long to reach");
    exam.hold(FOR_A_COMPUTER.split(';').map(str::to_owned), Due::Answer)
}

pub fn puzzles(exam: &mut Exam<'_>) -> Result<(), Error> {
    let mut requests = Vec::new();
    for bits in 1..=64 {
        let large = exam.of_width(bits);
        let gallons = if bits <= 24 { bits.into() } else { large };
        requests.extend(["Ada", "bob Smith"].map(|name| format!("summer {gallons} {name}")));
        let mut row = [300, 300, 300, 9, 9, 9, 9].map(|top| 1 + exam.up_to(top));
        row[bits as usize % 3] = large;
        row[3 + bits as usize % 4] =
            if bits % 5 == 0 { exam.of_width(bits / 2) } else { 1 + exam.up_to(30) };
        requests.push(request("checkers", &row, None, Play::Normal));
    }
    requests.push(format!("checkers {0} {0} {0} {1} {1} {1} {1}", u64::MAX, u32::MAX));
    exam.hold(requests, Due::Answer)
}
