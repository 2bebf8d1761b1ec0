//! `nimrom play`: a game against the engine at the terminal. Each typed line is sent as a request to
//! the *back end*, which is this computer or a board. The back end runs the game, and describes it in
//! `#` lines, which this shows.

use std::io::{self, BufRead, BufReader, Read, Write};

use anyhow::Result;
use nimrom::Level;
use nimrom::host::{Backend, Code, Error, Text, parse_number};
use terminal_size::{Width, terminal_size_of};
use textwrap::{Options, WordSplitter};

use crate::progress;
use crate::session::Session;
use crate::typed::refusal;

/// The most bytes that are read of a typed line. A longer line is refused.
const MAX_LINE: u64 = 256;
/// The widest that output may be, in columns. It is wrapped sooner on a narrower terminal.
const WIDTH: u16 = 80;
const NEW: &str = "new GAME - starts a game; add easy, medium or hard for a weaker opponent";

pub fn run(mut session: Session, engine_first: bool, level: Option<Level>) -> Result<()> {
    if session.request.piped {
        return Err(refusal("bad-args", "-", "play reads your moves from standard input").into());
    }
    if engine_first {
        // Letting the engine start needs the verb `pass`. A board that cannot play at all is let
        // through here, so that `new` below refuses it with that better reason.
        let verbs = session.backend.verbs_of_play()?;
        if !verbs.is_empty() && !verbs.iter().any(|line| line.starts_with("pass ")) {
            return Err(refusal("bad-args", "--engine-first", "this board has no pass").into());
        }
    }
    session.request.verb = "new".to_owned();
    session.request.names.extend(level.map(|level| format!("level={level}")));
    let opening = session.explained(|backend, _, request| said(backend, &request.to_string()));
    let opening = opening.map_err(|error| match error {
        Error::Refused(reply) => Error::Refused(wrapped(&as_sentence(&reply))),
        error => error,
    })?;

    let (backend, out) = (&mut *session.backend, &mut progress::stdout());
    writeln!(out, "Type quit to leave.")?;
    let opening = if engine_first { after_a_pass(backend, opening)? } else { opening };
    write!(out, "{}", wrapped(&opening))?;

    let (input, mut line) = (&mut BufReader::new(Text::new(io::stdin().lock())), Vec::new());
    while input.take(MAX_LINE).read_until(b'\n', &mut line)? > 0 {
        let request = in_plain_digits(&String::from_utf8_lossy(&line).to_lowercase());
        if line.len() as u64 == MAX_LINE && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            writeln!(out, "That line is over {MAX_LINE} bytes long.")?;
        } else if ["quit", "exit", "q"].contains(&&*request) {
            break;
        } else {
            write!(out, "{}", wrapped(&answer(backend, &request, session.on_a_board)?))?;
        }
        line.clear();
    }
    Ok(())
}

/// What to show for a line that a person has typed.
fn answer(backend: &mut dyn Backend, request: &str, on_a_board: bool) -> Result<String, Error> {
    let answer = match request.split(' ').next() {
        Some("help" | "?") => help(backend),
        _ => said(backend, if request.is_empty() { "board" } else { request }),
    };
    let Err(refusal @ Error::Refused(reply)) = &answer else { return answer };
    // For these codes the device's explanation is a terse note for programmers, so a fuller sentence is
    // shown.
    let sentence = match refusal.code() {
        Some(Code::UnknownCommand) => &format!("That is not a command. {}", as_sentence(reply)),
        Some(Code::BadByte) => {
            "That has a character that is not plain ASCII. Please retype the line."
        }
        Some(Code::UnknownGame) if on_a_board => {
            "This board lacks that game. Type games to see those it has."
        }
        _ => &as_sentence(reply),
    };
    Ok(format!("{sentence}\n"))
}

/// The explanation in an `err` reply, or its code if it has none, as a sentence.
fn as_sentence(reply: &str) -> String {
    // The explanations of these two codes mean little without the code.
    let reply = reply
        .replacen("err too-long ", "err too-long that line is too long; ", 1)
        .replacen("err unknown-game ", "err unknown-game there is no such game here: ", 1);
    let text = reply.splitn(3, ' ').last().unwrap_or_default();
    let (initial, rest) = text.split_at_checked(1).unwrap_or(("", text));
    // An example that ends the line gets no full stop, so that it can be typed as it stands.
    let stop =
        if text.ends_with(|last: char| last.is_alphabetic() || last == ')') { "." } else { "" };
    format!("{}{rest}{stop}", initial.to_uppercase())
}

/// `text`, with each line that is too wide for the terminal broken between words.
fn wrapped(text: &str) -> String {
    let width = terminal_size_of(io::stdout()).map_or(WIDTH, |(Width(width), _)| width.min(WIDTH));
    // A name such as dawsons-chess stays whole, so that it can be typed as it is shown.
    textwrap::fill(text, Options::new(width.into()).word_splitter(WordSplitter::NoHyphenation))
}

/// The text to show for `help` during a game. Of the device's own `help` it keeps only the verbs that a
/// player needs, the rules of the game in play, and the names of the games.
fn help(backend: &mut dyn Backend) -> Result<String, Error> {
    let mut lines = backend.verbs_of_play()?;
    // The lines for `pins` and `take` are dropped, since each prompt shows how to type a move. `take`
    // stays only on a device that takes no move without a verb, which is one with no `pins`. The line
    // for `new` is replaced by the plainer `NEW`.
    let has_bare_moves = lines.iter().any(|line| line.starts_with("pins "));
    lines.retain(|line| match line.split(' ').next() {
        Some("take") => !has_bare_moves,
        verb => !matches!(verb, Some("new" | "pins")),
    });
    lines.extend([NEW, "quit - leaves"].map(str::to_owned));

    let (whole, mut games) = (said(backend, "help")?, Vec::new());
    // The device lists its verbs first, ending with `help` itself. Then come the rules of the game in
    // play, and a line `Try new NAME, which is …` for each ready-made game.
    for line in whole.lines().skip_while(|line| !line.starts_with("help ")).skip(1) {
        match line.strip_prefix("Try new ").and_then(|rest| rest.split_once(", which is ")) {
            Some((start, _)) => games.push(start.to_owned()),
            None => lines.push(line.to_owned()),
        }
    }
    // On a device that has the verb `again`, `new NAME` also takes any name that the verb `games`
    // lists. Release 0.3.0 has neither feature, so `again` serves as the sign.
    if lines.iter().any(|line| line.starts_with("again ")) && whole.contains("games - baked") {
        for name in backend.ask("games")?.split(' ') {
            if name.starts_with(char::is_alphabetic) && !games.iter().any(|game| game == name) {
                games.push(name.to_owned());
            }
        }
    }
    lines.extend((!games.is_empty()).then(|| format!("The games are: {}.", games.join(", "))));
    Ok(lines.join("\n") + "\n")
}

/// Has the engine make the first move of the game that has just begun, and returns the text to show.
/// `opening` is the text that `new` gave, which is returned as it is if the game is over already.
fn after_a_pass(backend: &mut dyn Backend, opening: String) -> Result<String, Error> {
    let position = backend.ask("board")?;
    let mut words = position.split(' ');
    let heaps = words.next().and_then(|word| word.strip_prefix("heaps="));
    let (Some(heaps), Some("turn=you")) = (heaps, words.next()) else { return Ok(opening) };
    // `opening` has the rules, and then the position and a prompt for the person's move, which no
    // longer apply. `board` prints just those last lines, so leaving out what it prints keeps the
    // rules.
    let prompt = said(backend, "board")?;
    let rules = opening.split_inclusive('\n').filter(|line| !prompt.contains(line));
    let (rules, heaps) = (String::from_iter(rules), heaps.replace(',', " "));
    Ok(format!("{rules}I start, from {heaps}.\n{}", said(backend, "pass")?))
}

/// Sends a `request`, and returns the text to show for it: its `#` lines without the `# `, or its `ok`
/// reply if there are none.
fn said(backend: &mut dyn Backend, request: &str) -> Result<String, Error> {
    let mut comments = Vec::new();
    let reply = backend.ask_aloud(request, &mut comments)?;
    let comments = String::from_utf8_lossy(&comments);
    let lines = comments.lines().map(|line| format!("{}\n", line.get(2..).unwrap_or_default()));
    Ok(if comments.is_empty() {
        format!("ok {reply}").trim_end().to_owned() + "\n"
    } else {
        lines.collect()
    })
}

/// A `line` with each number such as `1e3` written out.
fn in_plain_digits(line: &str) -> String {
    let plain = |word: &str| match parse_number(word) {
        Ok(number) if !word.starts_with('0') => number.to_string(),
        _ => word.to_owned(),
    };
    Vec::from_iter(line.split_whitespace().map(plain)).join(" ")
}
