//! What the screen says to a person's mistakes, and whether its lines fit.

use nimrom::console::Console;
use nimrom::protocol::Engine;
use nimrom::verbs::{Catalog, MakeMove, NewGame, PlayVerbs, Playing, Start, Stock};
use nimrom::{Game, bake};

use crate::playing::{ask, say};

#[test]
fn a_refusal_names_its_cause_and_what_to_type() {
    let (kayles, chess) = ("new kayles; 6 7", "new 12 game=dawsons-chess");
    for (before, typed, refusal) in [
        (kayles, "6", "illegal-move that pin is down. You could type: 1"),
        (kayles, "5 6", "illegal-move one of those pins is down. You could type: 1"),
        (kayles, "45", "illegal-move there is no such pin. You could type: 1"),
        (kayles, "1 3", "illegal-move those pins do not stand together. You could type: 1"),
        (kayles, "2 2 4", "illegal-move you gave a pin twice. You could type: 1"),
        (kayles, "1 2 3", "illegal-move not allowed. Knock down pins that stand together: 1 or 2."),
        (kayles, "1 and 2", "bad-number not a move. Give pins, as in: 1"),
        (kayles, "1,002", "bad-number a 0 after a comma looks like one number; put a space"),
        (kayles, "pass", "illegal-move it is too late to pass. You could type: 1"),
        (
            "new kayles",
            "take 2",
            "bad-args write pins PIN, or else take HEAP COUNT. You could type: 1",
        ),
        (chess, "5", "illegal-move that is allowed only if standing alone. You could type: 1 2"),
        (
            chess,
            "5 6",
            "illegal-move that is allowed only at an end of a group. You could type: 1 2",
        ),
        (chess, "1..4", "illegal-move not allowed. Type help for the rules."),
        (
            "new",
            "new stick",
            "bad-number no such start or level; try new stones, sticks, nim, kayles",
        ),
        ("new", "new sticks nim", "bad-args name one game"),
        ("new", "2", "illegal-move not allowed. Take 1, 3, 7 or 8 from a heap."),
        ("new sticks", "2 sticks", "bad-args not a move. Give how many, as in: 1"),
        ("new sticks", "three", "unknown-command try help, or give how many, as in: 1"),
        ("new sticks", "pins 1", "illegal-move this game has no pins. You could type: 1"),
        ("new nim", "1,2", "bad-number put a space between the heap and how many, such as 1 2"),
        ("new nim", "2", "bad-args not a move. Give the heap and how many, as in: 1 1"),
        ("new nim", "4 1", "illegal-move there is no such heap. You could type: 1 1"),
        ("new nim", "1 4", "illegal-move the heap holds fewer than that. You could type: 1 1"),
        ("new 1; 1", "1", "illegal-move the game is over; to replay, type: again"),
        // The advice for a move is not added to a later refusal of a question.
        ("new; x1; 1x", "win x", "bad-number not digits, or out of range"),
    ] {
        let engine = &mut <Engine>::new();
        before.split("; ").for_each(|line| drop(ask(engine, line)));
        let position = ask(engine, "board");
        assert_eq!(say(engine, typed), [format!("err {refusal}")], "{before}; {typed}");
        assert_eq!(ask(engine, "board"), position);
    }
}

#[test]
fn pins_are_a_move_in_any_order_if_each_is_given_once_and_none_is_missing() {
    let engine = &mut <Engine>::new();
    for pins in (0..6 * 6 * 6).map(|index| [index / 36 + 2, index / 6 % 6 + 2, index % 6 + 2]) {
        let (least, mut sorted) = (*pins.iter().min().unwrap(), pins);
        sorted.sort();
        let mut reply = |pins: [u32; 3]| {
            ask(engine, "new 12 dawsons-chess");
            ask(engine, &kit::join(pins, " "))
        };
        if sorted == [least, least + 1, least + 2] {
            assert!(
                reply(pins).starts_with("ok heaps=") && reply(pins) == reply(sorted),
                "{pins:?}"
            );
        } else {
            assert!(reply(pins).starts_with("err illegal-move "), "{pins:?}");
        }
    }
}

#[test]
fn a_lone_count_is_still_a_move_where_no_pins_are_drawn() {
    let verbs = (NewGame::new(), MakeMove::new());
    let console = &mut Console::<Playing<Stock>, _>::serving(Playing::new(), verbs);
    ask(console, "new 2 kayles");
    assert_eq!(ask(console, "take"), "err bad-args not a move. Give how many, as in: take 1");
    assert_eq!(ask(console, "take 2"), "ok heaps=0 winner=you");
}

#[test]
fn help_gives_no_rules_but_those_of_the_game_in_play() {
    let engine = &mut <Engine>::new();
    assert!(!say(engine, "help").concat().contains("Whoever"));
    for start in ["new sticks", "new dawsons-chess", "new 9 moves=2,5 misere"] {
        let opening = say(engine, start).concat();
        ask(engine, "win 8");
        let rules = opening.split("# I play").next().unwrap();
        let help = say(engine, "help").concat();
        assert!(help.contains(&format!("# The rules of this game:{rules}# Try new")), "{help}");
    }
}

#[test]
fn every_line_fits_80_columns_and_every_pin_40() {
    let long_list = format!("moves={}", kit::join(1_000_000_000..1_000_000_014_u64, ","));
    let starts =
        ["128 dawsons-chess", "64 kayles", "96 dawsons-kayles", "9 4 nim", "18446744073709551615"];
    let engine = &mut <Engine>::new();
    for start in starts.into_iter().chain([&*long_list]) {
        let mut screen = say(engine, &format!("new {start}"));
        assert_eq!(screen.pop().unwrap(), "ok");
        for line in
            ["0", "2", "5", "5 6", "1..9", "1 9", "1,2", "x", "take 1", "hint", "pass", "pass"]
        {
            screen.extend(say(engine, line).into_iter().filter(|line| !line.starts_with("ok")));
        }
        for line in screen {
            let has_pins = line.contains("Give pins") && line.starts_with('#')
                || !line.contains(|c: char| c.is_alphabetic() || c == ',');
            assert!(line.len() <= if has_pins { 39 } else { 80 }, "{start}: {line}");
        }
    }
}

#[test]
fn a_starts_own_rules_are_wrapped_and_never_break_a_reply() {
    const WORDY: &str = "Take one, two or three sticks from the pile that lies on the table in front of you, \
                         and put them aside.";

    struct Wordy;

    impl Catalog for Wordy {
        const GAMES: &[&dyn Game] = &[&bake!(1..=3)];
        const STARTS: &[Start] = &[
            Start::new("long", Self::GAMES[0], &[9]).with_rules(WORDY),
            Start::new("broken", Self::GAMES[0], &[9]).with_rules("Take\nsome."),
        ];
    }

    let console = &mut Console::<Playing<Wordy>, _>::serving(Playing::new(), (PlayVerbs::new(),));
    for (start, lines) in [
        (
            "new long",
            &[
                "# Take one, two or three sticks from the pile that lies on the table in front of",
                "# you, and put them aside.",
            ][..],
        ),
        ("new broken", &["# Take some."]),
    ] {
        assert_eq!(say(console, start)[..lines.len()], *lines);
        assert_eq!(say(console, "4"), ["err illegal-move not allowed. Type help for the rules."]);
    }
}
