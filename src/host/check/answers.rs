//! The verbs that ask questions, against the shim.

use super::exam::{Due, Exam};
use super::own_rule;
use crate::Play;
use crate::host::wire::request;
use crate::host::{Error, GameName};

/// The largest heap that is asked about in a game that has no period.
const MAX_BOUND: u64 = 100_000;
/// How many rounds of random requests all the device's games share.
const ROUNDS: usize = 160;

const MALFORMED: &str = "win;win x;win -1;win 1x;win 18446744073709551616;win 1 misere misere;\
    grundy;grundy 1 misere;grundy 1.5;move;move 1,2;table 0;table 0 0;table 0 257;table 0 1 2;\
    table 18446744073709551615 2;period 1;games 1;summer 8;summer 0 ada;summer 8 9;checkers 1 2 3;\
    checkers 1 1 1 0 1 1 1;checkers 1 1 1 1 1 1 4294967296;new x;new 1 level=best;board 1";
const BAD_MOVES: [&str; 7] = ["", "0", "3..1", "1,,2", "1,", "x", "1,4294967296"];

pub fn refusals(exam: &mut Exam<'_>) -> Result<String, Error> {
    let mut cases = Vec::from_iter(MALFORMED.split(';').map(|text| (text.to_owned(), Due::Answer)));
    for (verb, empty) in [("win", "ok lose"), ("grundy", "ok 0"), ("move", "ok none")] {
        cases.push((format!("{verb} 1 game=no-such-game"), Due::Just("err unknown-game")));
        let due =
            Due::Just(if exam.limits.moves > 0 { "err bad-number" } else { "err unknown-game" });
        cases.extend(BAD_MOVES.map(|list| (format!("{verb} 1 moves={list}"), due)));
        if let most @ 1..=255 = exam.limits.moves {
            let list = Vec::from_iter((1..=most + 1).map(|take| take.to_string())).join(",");
            cases.push((format!("{verb} 1 moves={list}"), Due::Just("err too-big")));
        }
        let full = format!("{verb}{}", " 0".repeat(exam.limits.heaps));
        if exam.fits(&format!("{full} 0")) {
            exam.expect(&format!("{full} 0"), "err too-big")?;
        }
        cases.push((full, Due::Just(empty)));
    }
    exam.hold(cases)?;
    Ok("refusals, and the limits heaps and moves".to_owned())
}

/// One game in one kind of play, as far as the device has solved it.
#[derive(Clone, Copy)]
pub struct Solved<'a> {
    /// `None` for the default.
    pub game: Option<&'a GameName>,
    pub play: Play,
    pub last: u64,
}

impl Solved<'_> {
    pub fn request(&self, verb: &str, numbers: &[u64]) -> String {
        request(verb, numbers, self.game, self.play)
    }
}

/// Finds the largest heap that is answered, by doubling and then halving. `None` if there is none.
pub fn solved<'a>(
    exam: &mut Exam<'_>,
    name: &'a GameName,
    play: Play,
) -> Result<Option<Solved<'a>>, Error> {
    let game = Some(name).filter(|_| exam.limits.game.as_ref() != Some(name));
    let mut solved = Solved { game, play, last: u64::MAX };
    let mut verbs =
        ["win", "move", "grundy"].into_iter().take(if play == Play::Normal { 3 } else { 2 });
    let Some(verb) = verbs.find(|verb| exam.has(verb)).filter(|_| name.name().is_some()) else {
        return Ok(Some(solved).filter(|_| name.name().is_none()));
    };
    let mut answers =
        |heap| exam.ask(&solved.request(verb, &[heap])).map(|reply| reply.starts_with("ok"));
    if !answers(0)? {
        return Ok(None);
    }
    if !answers(u64::MAX)? {
        let (mut yes, mut no) = (0_u64, u64::MAX);
        while no - yes > 1 {
            let heap = yes.saturating_mul(2).saturating_add(1).min(yes.midpoint(no));
            *(if answers(heap)? { &mut yes } else { &mut no }) = heap;
        }
        solved.last = yes;
    }
    Ok(Some(solved))
}

pub fn game(exam: &mut Exam<'_>, name: &GameName) -> Result<String, Error> {
    let (is_known, mut reaches) = (name.rules(0).is_ok(), Vec::new());
    for (play, kind) in [(Play::Normal, "normal"), (Play::Misere, "misere")] {
        let Some(solved) = solved(exam, name, play)? else {
            // A game that is listed has the heap 0, at least in normal play.
            let due = Due::Just(if play == Play::Normal { "ok lose" } else { "err bad-args" });
            let game = Some(name).filter(|_| exam.limits.moves > 0);
            exam.hold(vec![(request("win", &[0], game, play), due)])?;
            continue;
        };
        if is_known {
            let rounds = (ROUNDS / exam.games.len()).clamp(2, 40) as u64;
            let cases = questions(exam, solved, rounds, Due::Answer);
            exam.hold(cases)?;
        } else {
            own_rule::check(exam, solved)?;
        }
        reaches.push(match solved.last.checked_add(1) {
            None => format!("{kind} play"),
            Some(past) => {
                let beyond = ["win", "move"].map(|verb| solved.request(verb, &[0, past]));
                exam.hold(beyond.map(|request| (request, Due::Just("err too-big"))).into())?;
                format!("{kind} play to {}", solved.last)
            }
        });
    }
    let how = if is_known {
        ""
    } else {
        "; only the device knows this rule, so its answers were held against each other"
    };
    Ok(format!(
        "{name}, in {}{how}",
        if reaches.is_empty() { "no verb".to_owned() } else { reaches.join(" and ") }
    ))
}

/// Each verb, on small heaps and on random ones.
fn questions(exam: &mut Exam<'_>, solved: Solved<'_>, rounds: u64, due: Due) -> Vec<(String, Due)> {
    let last = if solved.last == u64::MAX { solved.last } else { solved.last.min(MAX_BOUND) };
    let (is_normal, mut requests) = (solved.play == Play::Normal, Vec::new());
    for round in 0..rounds {
        let first = if round == 0 { last } else { exam.up_to(last) };
        let sum = [first, exam.up_to(last.min(12)), exam.up_to(last.min(30))];
        let sum = &sum[..exam.limits.heaps.clamp(1, 1 + round as usize % 3)];
        requests.extend([solved.request("win", &[round.min(last)]), solved.request("move", sum)]);
        requests.push(
            solved.request(if is_normal && exam.has("grundy") { "grundy" } else { "win" }, sum),
        );
    }
    if is_normal {
        let count = last.min(4 * rounds).min(255) + 1;
        requests
            .extend([0, last - (count - 1)].map(|from| solved.request("table", &[from, count])));
        requests.extend((last == u64::MAX).then(|| solved.request("period", &[])));
    }
    requests.into_iter().map(|request| (request, due)).collect()
}

/// Closed forms and the workspace. A device that has neither may have more games than it lists.
pub fn other_moves(exam: &mut Exam<'_>) -> Result<String, Error> {
    let (workspace, unknown) = (exam.limits.workspace, Due::AnswerOr("err unknown-game"));
    let closed =
        ["1..", "3..", "1..3", "2..4294967296", "7", "3,10", "2,4294967295"].map(str::to_owned);
    let mut list = |count| {
        Vec::from_iter((0..count).map(|_| (1 + exam.dice.roll() % 24).to_string())).join(",")
    };
    let lists = Vec::from_iter([3, 4, 5, 8].repeat(2).into_iter().map(&mut list));
    for (index, moves) in closed.iter().chain(&lists).enumerate() {
        let fits = moves.split(',').count() <= exam.limits.moves;
        let Some(game) = moves.parse::<GameName>().ok().filter(|_| fits) else { continue };
        let parts = match workspace {
            Some(_) if index < closed.len() => vec![(u64::MAX, Due::Answer)],
            Some(size @ 1..) => {
                vec![(size - 1, Due::Answer), (u64::MAX, Due::AnswerOr("err too-big"))]
            }
            _ => vec![(u64::MAX, unknown)],
        };
        for (last, due) in parts {
            for play in [Play::Normal, Play::Misere] {
                let cases = questions(exam, Solved { game: Some(&game), play, last }, 3, due);
                exam.hold(cases)?;
            }
        }
    }
    // No heap in a workspace allows the last move, so no period can be proved.
    if let (Some(size @ 1..=MAX_BOUND), 3..) = (workspace, exam.limits.moves) {
        let past = [format!("win {size}"), "period".to_owned()];
        exam.hold(
            past.map(|words| (words + " moves=1,2,4000000000", Due::Just("err too-big"))).into(),
        )?;
    }
    Ok("moves that it does not list".to_owned())
}

pub fn puzzles(exam: &mut Exam<'_>) -> Result<String, Error> {
    let mut requests = Vec::new();
    for round in 1..=45 {
        let large = exam.up_to(u64::MAX).max(1);
        requests.extend(["Ada", "bob"].map(|name| format!("summer {round} {name}")));
        requests.push(format!("summer {large} {}", if round % 2 == 0 { "Ada" } else { "bob" }));
        let row = [large, 300, 300, 30, 30, 30, u32::MAX.into()].map(|top| exam.up_to(top).max(1));
        requests.push(request("checkers", &row, None, Play::Normal));
    }
    exam.hold(requests.into_iter().map(|request| (request, Due::Answer)).collect())?;
    Ok("the puzzles".to_owned())
}
