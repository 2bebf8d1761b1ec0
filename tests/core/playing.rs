//! `new`, `take` and `board` on a board's engine.

use std::collections::HashSet;

use kit::model;
use nimrom::console::{Console, Serve};
use nimrom::protocol::Engine;
use nimrom::verbs::{CatalogOnly, MakeMove, NewGame, Playing, ShowBoard, Stock};

/// Every line that a console says to a request.
fn say(console: &mut impl Serve, request: &str) -> Vec<String> {
    let (mut said, mut packet) = (Vec::new(), [0; 7]);
    console.answer(request.as_bytes());
    while let len @ 1.. = console.fill(&mut packet) {
        said.extend_from_slice(&packet[..len]);
    }
    String::from_utf8(said).unwrap().lines().map(str::to_owned).collect()
}

fn ask(console: &mut impl Serve, request: &str) -> String {
    say(console, request).pop().unwrap()
}

#[test]
fn whole_games_of_each_kind() {
    let engine = &mut <Engine>::new();
    kit::duel::play_each_kind(&mut |request| ask(engine, request));
}

#[test]
fn a_person_is_led_from_the_banner_through_a_game() {
    let (engine, mut banner) = (&mut <Engine>::new(), Vec::new());
    engine.greet();
    engine.drain(|bytes| banner.extend_from_slice(bytes));
    assert_eq!(
        banner,
        b"# nimrom: type new to play, help for more, or echo on to see your typing\r\n"
    );
    let help = say(engine, "help");
    assert!(help.iter().any(|line| line.contains("Take 1, 3, 7 or 8 from a heap.")));
    let examples = Vec::from_iter(help.iter().filter_map(|line| Some(line.split_once("try: ")?.1)));
    assert_eq!(examples.len(), 2);
    for start in examples.into_iter().chain(["new", "new 9 game=0.137 misere"]) {
        // Each prompt ends with a legal move.
        let mut said = say(engine, start);
        while let Some((_, example)) = said[said.len() - 2].clone().split_once("as in: ") {
            said = say(engine, example);
        }
        assert!(
            said[said.len() - 1].contains(" winner=") && said[said.len() - 2].contains("Type new")
        );
    }

    ask(engine, "new 6 game=kayles");
    assert_eq!(say(engine, "take 1")[0], "# The board takes 1 from heap 1, leaving 2 and 2.");
    let (request, reply) = model::sealed("new 44 7 0 moves=1..3 misere", "ok");
    assert_eq!(
        say(engine, &request),
        [
            "# Take 1 to 3 from a heap. Whoever cannot move wins.",
            "# heap 1: ooooo ooooo ooooo ooooo ooooo ooooo ooooo ooooo ... (44)",
            "# heap 2: ooooo oo (7)",
            "# heap 3: (0)",
            "# Your move. Give the heap and how many, as in: take 1 1",
            &reply
        ]
    );
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let engine = &mut <Engine>::new();
    for request in ["take 1", "board"] {
        assert!(ask(engine, request).starts_with("err no-game "));
    }
    assert_eq!([ask(engine, "new"), ask(engine, "board")], ["ok", "ok heaps=20 turn=you"]);
    ask(engine, "new 5 6 game=kayles");
    for (request, refusal) in [
        ("take 1", "bad-args give the heap"),
        ("take 0 1", "illegal-move there is no such heap"),
        ("take 4294967297 1", "illegal-move there is no such heap"),
        ("take 1 6", "illegal-move the heap holds fewer"),
        ("take 1 3", "illegal-move that is no move of this game. Take 1 or 2 from a heap"),
        ("take 1 0", "illegal-move that is no move"),
        ("take 1 1 leave=2,3", "illegal-move what you take and leave"),
        ("take 1 1 leave=2,", "bad-number"),
        ("take 1 1 leave=2,2,0", "bad-number"),
        ("take 1 1 1", "bad-args"),
        ("take x", "bad-number"),
        ("new 25 game=dawsons-kayles misere", "too-big"),
        ("new 5000 moves=42,146,188,247", "too-big"),
        ("new 5 game=officers", "unknown-game"),
        ("new level=best", "bad-args"),
    ] {
        let reply = ask(engine, request);
        assert!(reply.starts_with(&format!("err {refusal}")), "{request}: {reply}");
        assert_eq!(ask(engine, "board"), "ok heaps=5,6 turn=you");
    }
}

#[test]
fn a_move_is_refused_if_the_winning_reply_has_no_room() {
    let state: Playing<Stock, CatalogOnly, (), 1> = Playing::new();
    let console =
        &mut Console::<_, _>::serving(state, (NewGame::new(), MakeMove::new(), ShowBoard::new()));
    ask(console, "new 6 game=kayles");
    // The only move that wins a row of 5 is to split it.
    for request in ["take 1 leave=2,3", "take 1"] {
        assert!(ask(console, request).starts_with("err too-big no room"));
        assert_eq!(ask(console, "board"), "ok heaps=6 turn=you");
    }
}

#[test]
fn a_line_with_an_id_plays_once_whenever_it_comes_again() {
    let engine = &mut <Engine>::new();
    for (request, reply) in [
        ("new id=0 30", "err wrong-id next=1"),
        ("new id=1 9 moves=1", "ok"),
        ("take id=2 1", "ok heaps=7 turn=you"),
        ("TAKE id=2 1  ", "ok heaps=7 turn=you"),
        ("take id=2 1 1", "err wrong-id next=3"),
        ("new id=2 1", "err wrong-id next=3"),
        ("take id=3 1", "ok heaps=5 turn=you"),
        ("take id=2 1", "err wrong-id next=4"),
        ("new id=1 9 moves=1", "err wrong-id next=4"),
        ("take 1", "ok heaps=3 turn=you"),
        ("take id=4 1", "err wrong-id next=5"),
    ] {
        assert_eq!(ask(engine, request), reply, "{request}");
    }
}

#[test]
fn a_low_level_varies_from_game_to_game_with_no_generator() {
    let engine = &mut <Engine>::new();
    let mut reply = |level| {
        ask(engine, &format!("new 101 moves=nim level={level}"));
        ask(engine, "take 1")
    };
    assert!(HashSet::<String>::from_iter((0..40).map(|_| reply("easy"))).len() > 25);
    for (level, least, most) in [("medium", 350, 450), ("hard", 660, 740), ("perfect", 800, 800)] {
        let best = (0..800).filter(|_| reply(level).contains("winner=board")).count();
        assert!((least..=most).contains(&best), "{level}: {best}");
    }
}
