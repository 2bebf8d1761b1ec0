//! The verbs of play, on a board's engine.

use std::collections::HashSet;

use kit::model;
use nimrom::console::{Console, Serve};
use nimrom::protocol::Engine;
use nimrom::verbs::{Catalog, MakeMove, NewGame, PlayVerbs, Playing, ShowBoard, Start, Stock};
use nimrom::{Game, bake};

/// Every line that a console says to a request.
pub fn say(console: &mut impl Serve, request: &str) -> Vec<String> {
    let (mut said, mut packet) = (Vec::new(), [0; 7]);
    console.answer(request.as_bytes());
    while let len @ 1.. = console.fill(&mut packet) {
        said.extend_from_slice(&packet[..len]);
    }
    String::from_utf8(said).unwrap().lines().map(str::to_owned).collect()
}

pub fn ask(console: &mut impl Serve, request: &str) -> String {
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
    kit::duel::win_by_the_prompts(&mut |line| say(engine, line));

    ask(engine, "new 9 kayles");
    assert_eq!(
        say(engine, "5"),
        [
            "# I knock down 6.",
            "#  1  2  3  4  .  .  7  8  9",
            "# Your move. Give pins, as in: 1",
            "ok heaps=4,3 turn=you pins=1..4,7..9"
        ]
    );
    let (request, reply) = model::sealed("new 44 7 0 sticks", "ok");
    assert_eq!(
        say(engine, &request),
        [
            "# Take 1 to 3 from a heap.",
            "# Whoever makes the last move loses.",
            "# I play perfectly. Try new sticks easy, or help for other games.",
            "# heap 1: ooooo ooooo ooooo ooooo ooooo ooooo ooooo ... (44)",
            "# heap 2: ooooo oo (7)",
            "# heap 3: (0)",
            "# Type pass to let me start, or hint at any time.",
            "# Your move. Give the heap and how many, as in: 1 1",
            &reply
        ]
    );
}

struct Gadget;

impl Catalog for Gadget {
    const GAMES: &[&dyn Game] =
        &[&bake!(1..=3), &crate::heap_games::GRUNDY, &nimrom::bake_octal!("4.3")];
    const STARTS: &[Start] =
        &[Start::new("sticks", Self::GAMES[0], &[21]).misere().with_rules("Pull 1 to 3 sticks.")];
}

/// Plays by each prompt's example, and gives all that was said.
fn follow_the_examples(console: &mut impl Serve, start: &str) -> String {
    let (mut said, mut all) = (say(console, start), Vec::new());
    while let Some((_, example)) = said[said.len() - 2].clone().split_once("as in: ") {
        all.append(&mut said);
        said = say(console, example);
    }
    assert!(said[said.len() - 1].contains(" winner="), "{said:?}");
    [all, said].concat().join("\n")
}

#[test]
fn every_example_is_legal_and_no_text_names_a_missing_verb() {
    let three = || (NewGame::new(), MakeMove::new(), ShowBoard::new());
    for start in ["new", "new 9 4 game=grundy", "new 7 game=4.3"] {
        follow_the_examples(
            &mut Console::<Playing<Gadget>, _>::serving(Playing::new(), (PlayVerbs::new(),)),
            start,
        );
        let said = follow_the_examples(
            &mut Console::<Playing<Gadget>, _>::serving(Playing::new(), three()),
            start,
        );
        assert!(!said.contains("pass") && !said.contains("hint"), "{said}");
    }
    for start in ["new kayles", "new 9 5 game=0.137 misere", "new 11 game=dawsons-kayles easy"] {
        follow_the_examples(&mut <Engine>::new(), start);
        follow_the_examples(
            &mut Console::<Playing<Stock>, _>::serving(Playing::new(), three()),
            start,
        );
    }

    let (mut console, mut said) =
        (Console::<Playing<Stock>, _>::serving(Playing::new(), (MakeMove::new(),)), Vec::new());
    console.parts_mut().unwrap().0.start(1, nimrom::Level::Perfect).unwrap();
    console.greet();
    console.drain(|bytes| said.push(String::from_utf8_lossy(bytes).into_owned()));
    said.extend(
        ["help", "take 3", "take 3", "take 3", "take 3", "take 3", "take 1"]
            .iter()
            .flat_map(|line| say(&mut console, line)),
    );
    assert!(said.concat().contains("I win.") && !said.concat().contains("new"), "{said:?}");
}

#[test]
fn a_catalog_presents_its_own_game() {
    let console = &mut Console::<Playing<Gadget>, _>::serving(Playing::new(), (PlayVerbs::new(),));
    let rules = "# Pull 1 to 3 sticks.# Whoever makes the last move loses.";
    for (request, says) in [
        ("new", &*format!("{rules}# I play perfectly. Try new sticks easy.# heap 1: ooooo")),
        ("help", &format!("{rules}# Try new sticks, which is 21 moves=1..3 misere")),
        ("new EASY 4", &format!("{rules}# heap 1: oooo (4)")),
        ("4", "not allowed. Pull 1 to 3 sticks."),
        ("new 4 moves=1..3", "# Take 1 to 3 from a heap.# Whoever makes the last move wins."),
        ("new 3 game=grundy", "# Your move. Give the parts, as in: 1,2"),
        ("pass", "# I split heap 1 into 1 and 2."),
        ("new sticks game=grundy", "err bad-args"),
        ("new sticks sticks", "err bad-args"),
        (
            "new 34 game=grundy",
            "err too-big play could make over 32 heaps; a heap alone may hold 33",
        ),
    ] {
        let said = say(console, request).concat();
        assert!(said.contains(says), "{request}: {said}");
    }
}

#[test]
fn pins_may_be_typed_in_any_way() {
    let engine = &mut <Engine>::new();
    for typed in [
        "5 6",
        "6 5",
        "5,6",
        "5, 6",
        "5..6",
        "5-6",
        "05 06",
        "pins 6, 005",
        "PINS 5\t6 ",
        "take 2 leave=4,4",
    ] {
        ask(engine, "new 10 kayles");
        assert_eq!(ask(engine, typed), "ok heaps=4,3 turn=you pins=1..4,8..10", "{typed}");
    }
}

#[test]
fn the_state_cannot_be_reached_while_a_reply_is_made_from_it() {
    let (engine, mut packet) = (&mut <Engine>::new(), [0; 64]);
    engine.answer(b"move 5 game=kayles");
    assert_eq!(engine.fill(&mut packet[..3]), 3);
    assert!(engine.parts_mut().is_none());
    engine.stir(1);
    let len = engine.fill(&mut packet[3..]);
    assert_eq!(&packet[..3 + len], b"ok heap=1 take=1 leave=2,2\r\n");
    assert!(engine.parts_mut().is_some());
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    let engine = &mut <Engine>::new();
    for request in ["take 1", "board", "hint", "pass", "pins 1", "1"] {
        assert!(ask(engine, request).starts_with("err no-game "));
    }
    assert_eq!([ask(engine, "new"), ask(engine, "board")], ["ok", "ok heaps=20 turn=you"]);
    ask(engine, "new 5 6 game=kayles");
    for (request, refusal) in [
        ("take 1", "bad-args write pins PIN"),
        ("take 0 1", "illegal-move there is no such heap"),
        ("take 4294967297 1", "illegal-move there is no such heap"),
        ("take 1 6", "illegal-move the heap holds fewer"),
        ("take 1 3", "illegal-move not allowed. Knock down"),
        ("take 1 0", "illegal-move not allowed"),
        ("take 1 1 leave=2,3", "illegal-move that does not add up"),
        ("take 1 1 leave=2,", "bad-number"),
        ("take 1 1 leave=2,2,0", "bad-number"),
        ("take 1 1 1", "bad-args"),
        ("take x", "bad-number"),
        ("1 3", "illegal-move those pins do not stand together"),
        ("5 6 7", "illegal-move one of those pins is down"),
        ("1 1", "illegal-move you gave a pin twice"),
        ("1..3", "illegal-move not allowed. Knock down pins"),
        ("3..1", "bad-number"),
        ("1,000", "bad-number"),
        ("pins", "bad-args"),
        ("pass 1", "bad-args"),
        ("new 65 kayles", "too-big play could make over 32 heaps; a heap alone may hold 64"),
        (
            "new 97 game=dawsons-kayles",
            "too-big play could make over 32 heaps; a heap alone may hold 96",
        ),
        ("new 40 40 kayles", "too-big play could make over 32 heaps"),
        ("new 25 game=dawsons-kayles misere", "too-big"),
        ("new 5000 moves=42,146,188,247", "too-big"),
        ("new 5 game=officers", "unknown-game"),
        ("new level=best", "bad-args"),
    ] {
        let reply = ask(engine, request);
        assert!(reply.starts_with(&format!("err {refusal}")), "{request}: {reply}");
        assert_eq!(ask(engine, "board"), "ok heaps=5,6 turn=you pins=1..5,7..12");
    }
}

#[test]
fn a_crowded_game_is_played_to_its_end() {
    let (engine, ones) = (&mut <Engine>::new(), "1 ".repeat(15));
    follow_the_examples(engine, &format!("new {ones}6 game=dawsons-kayles"));
    ask(engine, &format!("new {ones}7 game=kayles"));
    let hint = say(engine, "hint").remove(0);
    assert!(ask(engine, hint.split_once("type: ").unwrap().1).starts_with("ok heaps="));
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
        ("id=5 1", "ok heaps=1 turn=you"),
        ("id=5 1", "ok heaps=1 turn=you"),
        ("new id=6 9 moves=1", "ok"),
        ("pass id=7", "ok heaps=8 turn=you"),
        ("hint", "ok none"),
        ("pass id=7", "ok heaps=8 turn=you"),
        ("pass id=8", "err illegal-move it is too late to pass. You could type: 1"),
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

#[test]
fn dropping_bytes_never_makes_another_move() {
    let engine = &mut <Engine>::new();
    // A 1 that is full-width in UTF-8 and in GBK, raised in Latin-1, or sent as a sequence; noise; and a
    // full-width # before a verb.
    for stray in [
        &b"\xEF\xBC\x91"[..],
        b"\xA3\xB1",
        b"\xB9",
        b"\x1B[49u",
        b"\xFF",
        b"\0",
        b"\xEF\xBC\x83take ",
    ] {
        for rest in ["2", " 2"] {
            ask(engine, "new 50 moves=nim");
            let (line, mut reply) = ([stray, rest.as_bytes(), b"\n"].concat(), Vec::new());
            assert!(engine.feed(&line).is_empty());
            engine.drain(|bytes| reply.extend_from_slice(bytes));
            assert!(reply.starts_with(b"err bad-byte "), "{}", line.escape_ascii());
            assert_eq!(ask(engine, "board"), "ok heaps=50 turn=you");
        }
    }
}

#[test]
fn a_rule_is_described_by_what_it_does_and_not_by_its_name() {
    use crate::heap_games::halves;

    struct Namesakes;

    impl Catalog for Namesakes {
        const GAMES: &[&dyn Game] = &[
            &nimrom::bake_rule!(halves as "grundy", 20),
            &nimrom::bake_rule!(halves as "officers", 20),
            &nimrom::bake_rule!(nimrom::rule::grundy as "unequal", 20),
        ];
    }

    let console =
        &mut Console::<Playing<Namesakes>, _>::serving(Playing::new(), (PlayVerbs::new(),));
    for (name, rule) in [
        ("grundy", "# Move by the rule of grundy."),
        ("officers", "# Move by the rule of officers."),
        ("unequal", "# Split a heap into two of different sizes."),
    ] {
        assert_eq!(say(console, &format!("new 9 game={name}"))[0], rule);
    }
}
