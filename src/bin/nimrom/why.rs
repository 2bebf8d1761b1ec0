//! `nimrom why`: who wins a position and why, on one screen, for someone who is learning the game.
//!
//! Most positions are explained by the XOR of the heaps' Grundy values. Misère play in a named game is
//! explained by the game's quotient instead, which gives each heap an element and multiplies those: see
//! `quotient.rs`.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use nimrom::host::{Backend, Code, Error, GameName};
use nimrom::rule::Quotient;
use nimrom::{Heap, Leave, Move, Play};

use crate::args::{Cli, GRID_EFFORT};
use crate::progress;
use crate::quotient::{self, Presentation};
use crate::session::Session;
use crate::typed::refusal;

const WIDTH: usize = 80;
/// `ROWS` is the most heaps that are explained, so that their table fits the screen. `ANSWERED` is how
/// many sample moves are shown for a lost position, each with the opponent's winning reply.
const ROWS: usize = 10;
const ANSWERED: usize = 3;
/// The most losing elements of a misère quotient that are named.
const LOSING: usize = 16;

pub fn run(mut session: Session, cli: &Cli) -> Result<()> {
    let (game, heaps, play) =
        (session.game_with_rule()?, session.request.numbers.clone(), session.request.play());
    if session.request.piped || heaps.len() > ROWS {
        let word = if session.request.piped { "-".to_owned() } else { heaps[ROWS].to_string() };
        let cause = format!("why explains up to {ROWS} heaps, given as arguments; move takes more");
        return Err(refusal("too-big", &word, cause).into());
    }
    let best = session.explained(|backend, game, _| backend.winning_move(game, &heaps, play))?;
    let rules = format!("{} {}", game.describe(), play.describe());
    // A long list of moves would push the rest off a screen.
    let is_cut = rules.len() > 8 * WIDTH && io::stdout().is_terminal();
    let rules =
        if is_cut { format!("{}... {}", &rules[..2 * WIDTH], play.describe()) } else { rules };
    let mut parts = vec![prose(&rules)];

    if play == Play::Misere && game.name().is_some() {
        parts.extend(by_quotient(cli, &game, &heaps, best)?.iter().map(|part| prose(part)));
    } else {
        let values = values_of(&mut session, &heaps)?;
        parts.extend([table(&heaps, &values), prose(&verdict(&values, play))]);
        if let Some(best) = best {
            let after = values_of(&mut session, &after(&heaps, best))?;
            let (own, sum) = (values[best.heap], xor(&after));
            let rest =
                if misere_rule_decides(&after, play) { ", with no value above 1" } else { "" };
            parts.push(prose(&format!(
                "To win, {}. That changes its value from {own} to {}, and makes the XOR {sum}{rest}.",
                best.describe(),
                own ^ xor(&values) ^ sum
            )));
        }
    }
    if best.is_none() {
        parts.push(prose(&answers(&mut session, &game, &heaps)?));
    }
    Ok(writeln!(progress::stdout(), "{}", parts.join("\n\n"))?)
}

fn prose(text: &str) -> String {
    textwrap::fill(text, WIDTH)
}

fn misere_rule_decides(values: &[u64], play: Play) -> bool {
    play == Play::Misere && values.iter().all(|&value| value <= 1)
}

fn values_of(session: &mut Session, heaps: &[u64]) -> Result<Vec<u64>, Error> {
    heaps
        .iter()
        .map(|&heap| session.explained(|backend, game, _| backend.value(game, &[heap])))
        .collect()
}

fn xor(values: &[u64]) -> u64 {
    values.iter().fold(0, |xor, value| xor ^ value)
}

/// The heaps after a move, with both parts of a split in its heap's place.
fn after(heaps: &[u64], Move { heap, take, leave }: Move) -> Vec<u64> {
    let parts = match leave.filter(|leave| leave.is_split()) {
        Some(Leave { left, right }) => vec![left, right],
        None => vec![heaps[heap].saturating_sub(take)],
    };
    [&heaps[..heap], &parts, &heaps[heap + 1..]].concat()
}

/// The table of each heap's size and Grundy value, in decimal and in binary, with the XOR of the values
/// in the last row. If that would be wider than `WIDTH`, the sizes and the decimal values are left out.
fn table(heaps: &[u64], values: &[u64]) -> String {
    let bits = values.iter().fold(1, |all, value| all | value).ilog2() as usize + 1;
    let width = |numbers: &[u64], least: usize| {
        numbers.iter().map(|n| n.to_string().len()).fold(least, usize::max)
    };
    let (size_width, value_width) = (width(heaps, 4), width(values, 5));
    let all_fit = 10 + size_width + value_width + bits <= WIDTH;
    let row = |label: &str, size: &str, value: &str, binary: &str| match all_fit {
        true => format!("{label:>4}  {size:>size_width$}  {value:>value_width$}  {binary:>6}"),
        false => format!("{label:>4}  {binary:>bits$}"),
    };
    let numbers = |label: &str, size: &str, value: u64| {
        row(label, size, &value.to_string(), &format!("{value:0bits$b}"))
    };
    let mut rows = vec![row("heap", "size", "value", "binary")];
    for (index, (size, &value)) in heaps.iter().zip(values).enumerate() {
        rows.push(numbers(&(index + 1).to_string(), &size.to_string(), value));
    }
    rows.push(numbers("XOR", "", xor(values)));
    rows.join("\n")
}

/// The sentences that say which XOR of the `values` loses in this `play`, and so whether the player to
/// move wins.
fn verdict(values: &[u64], play: Play) -> String {
    let (rule, losing) = match play {
        Play::Normal => {
            ("The XOR has a 1 in each column that has an odd number of them. An XOR of 0 loses.", 0)
        }
        Play::Misere if misere_rule_decides(values, play) => {
            ("No value is above 1, so the misère rule decides: an XOR of 1 loses.", 1)
        }
        Play::Misere => {
            ("A value is above 1, so the rule of normal play decides: an XOR of 0 loses.", 0)
        }
    };
    let fate = if xor(values) == losing { "loses" } else { "wins" };
    format!("{rule} So the player to move {fate}.")
}

/// The paragraphs that explain a misère position, and its `best` move if it has one.
fn by_quotient(
    cli: &Cli,
    game: &GameName,
    heaps: &[u64],
    best: Option<Move>,
) -> Result<Vec<String>> {
    const OPENING: &str = "In misère play a table of products decides, the game's misère quotient.";
    let largest = heaps.iter().copied().max().unwrap_or(0);
    let unexplained = |reason: String| {
        let best = best.map(|best| format!("The player to move wins: {}.", best.describe()));
        Ok(Vec::from_iter([reason].into_iter().chain(best)))
    };

    // The quotient is computed here even if a board is in use, since the protocol has no request that
    // returns one. It is computed just as `nimrom chart` does it, so that both commands give the
    // elements the same names.
    let (mut quick, mut thorough, mut upto) =
        (cli.shim_with(GRID_EFFORT), cli.shim(), String::new());
    let covers = |quotient: &Quotient<'_>| quotient.with(0, largest).is_some();
    let mut solved = quotient::solve(&mut quick, game, None);
    if solved.as_ref().is_ok_and(|quotient| !covers(quotient)) {
        // The quick quotient does not reach the largest heap, and a larger one can take seconds. So ask
        // who wins, as `win` does, and use as much of the quotient as that computed.
        let decided = thorough.outcome(Some(game), heaps, Play::Misere);
        solved = decided.and_then(|_| quotient::solve(&mut thorough, game, Some(0)));
        upto = format!(" --upto {largest}");
    }
    let quotient = match solved {
        Ok(quotient) if covers(&quotient) => quotient,
        Err(error) if error.code() == Some(Code::UnknownGame) => {
            return unexplained(format!("{OPENING} Only the board has it."));
        }
        Err(error) if error.code() != Some(Code::TooBig) => return Err(error.into()),
        _ => {
            return unexplained(format!(
                "No misère quotient was found in time for a heap of {largest}, so a search of every \
                 line of play decides."
            ));
        }
    };

    let shown = Presentation::of(&quotient)?;
    let product = |heaps: &[u64]| {
        heaps.iter().try_fold(0, |sum, &heap| quotient.with(sum, heap)).unwrap_or(0)
    };
    let elements = |heaps: &[u64]| {
        let element = |&heap: &u64| format!("[{heap}]={}", shown.name_of(product(&[heap])));
        Vec::from_iter(heaps.iter().map(element)).join(", ")
    };
    let fate = |heaps: &[u64]| {
        let fate = if quotient.is_lost(product(heaps)) { "loses" } else { "wins" };
        format!("{}, which {fate}", shown.name_of(product(heaps)))
    };
    let position = format!(
        "{OPENING} It has {}; `nimrom chart {game} --misere{upto}` shows it. {} These heaps have the \
         elements {}. Their product is {} for the player to move.",
        shown.size(),
        losing(&shown.losing),
        elements(heaps),
        fate(heaps),
    );
    let winning = best.map(|best| {
        let left = after(heaps, best);
        let changed = &left[best.heap..=best.heap + left.len() - heaps.len()];
        format!(
            "To win, {}. That puts {} in the place of {}, and makes the product {} for the other player.",
            best.describe(),
            elements(changed),
            elements(&[heaps[best.heap]]),
            fate(&left),
        )
    });
    Ok(Vec::from_iter([position].into_iter().chain(winning)))
}

/// A sentence that names the losing elements, or the first of them if they would fill the screen.
fn losing(names: &[String]) -> String {
    match names {
        [] => "No element loses.".to_owned(),
        [name] => format!("The only losing element is {name}."),
        _ if names.len() <= LOSING => format!("The losing elements are {}.", names.join(", ")),
        _ => format!(
            "The losing elements are {} and {} more.",
            names[..LOSING].join(", "),
            names.len() - LOSING
        ),
    }
}

/// A few moves of a position that has no winning one, each with the opponent's answer.
fn answers(session: &mut Session, game: &GameName, heaps: &[u64]) -> Result<String> {
    let Ok(rules) = game.rules(heaps.iter().copied().max().unwrap_or(0)) else {
        return Ok("No move wins.".to_owned());
    };
    let mut moves = Vec::new();
    for (heap, &size) in heaps.iter().enumerate() {
        let made = |leave: Leave| Move { heap, take: leave.taken_from(size), leave: Some(leave) };
        moves.extend(Heap::new(&*rules, size)?.moves().take(ANSWERED).map(made).enumerate());
    }
    // Each heap's first move comes before any heap's second.
    moves.sort_by_key(|&(rank, _)| rank);
    if moves.is_empty() {
        return Ok("There is no move.".to_owned());
    }
    let mut lines = vec!["Every move has an answer, such as these:".to_owned()];
    for &(_, made) in moves.iter().take(ANSWERED) {
        let (left, play) = (after(heaps, made), session.request.play());
        let answer =
            session.explained(|backend, game, _| backend.winning_move(game, &left, play))?;
        let answer = answer.map_or("have no move, and win".to_owned(), |answer| answer.describe());
        let sizes = Vec::from_iter(left.iter().map(u64::to_string)).join(" ");
        let renumbered = match left.len() > heaps.len() {
            true => format!(" the heaps are now {sizes}, and"),
            false => String::new(),
        };
        lines.push(format!("If you {},{renumbered} I {answer}.", made.describe()));
    }
    Ok(lines.join("\n"))
}
