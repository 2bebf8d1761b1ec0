//! A game in play on a computer and through the client, and `nimrom why`.

use kit::faults::{FaultInjector, LineFaults};
use nimrom::host::{Backend, Client, Shim};

use crate::client::Board;
use crate::{Ran, run};

fn play_each_kind(backend: &mut dyn Backend) {
    kit::duel::play_each_kind(&mut |request| match backend.ask(request) {
        Ok(reply) => format!("ok {reply}").trim_end().to_owned(),
        Err(refusal) => refusal.to_string(),
    });
}

#[test]
fn the_server_plays_each_kind_and_the_games_that_only_it_has() {
    play_each_kind(&mut Shim::new());
    let ran = run("", "new 3 5 moves=squares\ntake 2 4\nnew 7 game=grundy\ntake 0 leave=4,3\n");
    let replies = Vec::from_iter(ran.out.lines().filter(|line| !line.starts_with('#')));
    assert_eq!(replies, ["ok", "ok heaps=2,1 turn=you", "ok", "ok heaps=1,3,3 turn=you"]);
}

#[test]
fn each_take_counts_once_on_a_link_that_repeats_drops_and_damages() {
    for seed in 0..4 {
        let mut link = LineFaults::new(FaultInjector::new(Board::default(), 2000, seed), 12, seed);
        // Each request has a client of its own, as each run of the command has. On a line this bad, a
        // client may hear nothing at first, and give up before it has sent its request.
        let mut ask = |request: &str| {
            (0..3).find_map(|_| Some(Client::new(&mut link).ok()?.ask(request).unwrap())).unwrap()
        };
        assert_eq!(ask("new 200 moves=1"), "");
        for left in (100..200).rev().step_by(2) {
            let request = if left % 4 == 1 { "take 1" } else { "1" };
            assert_eq!(ask(request), format!("heaps={} turn=you", left - 1));
        }
        for _ in 0..5 {
            assert_eq!(ask("new 9 kayles"), "");
            assert_eq!(ask("pass"), "heaps=4,4 turn=you pins=1..4,6..9");
            assert_eq!(ask("pins 1 2"), "heaps=1,4 turn=you pins=4,6..9");
        }
        play_each_kind(&mut Client::new(&mut link).unwrap());
        assert!(link.faults() > 1000);
    }
}

/// A board's verbs are known by these lines, so a change to one would stop its `id` and its check.
#[test]
fn the_lines_of_help_are_those_of_the_released_boards() {
    let mut help = Vec::new();
    Client::new(Board::default()).unwrap().serve(&mut &b"help"[..], &mut help).unwrap();
    assert!(String::from_utf8(help).unwrap().starts_with(
        "\
# win HEAP... [moves=S|game=G] [misere] - who wins
# grundy HEAP... [moves=S|game=G] - nim-value
# move HEAP... [moves=S|game=G] [misere] - how to win
# table FROM COUNT [moves=S|game=G] - nim-values
# period [moves=S|game=G] - how they repeat
# summer N NAME - a puzzle
# checkers N1 N2 N3 A B C D - a puzzle
# games - baked S and G
# new [HEAP...] [moves=S|game=G] [misere] [level=easy|medium|hard] - starts a game
# take [HEAP] COUNT [leave=A,B] - makes your move
# board - the game in play
"
    ));
}

#[test]
fn the_client_relays_what_a_person_is_told() {
    let typed = b"board\nnew 3 4 5 moves=nim\ntake 1 9\nwin 8\ntake 3 1\nboard\n";
    let (mut here, mut there) = (Vec::new(), Vec::new());
    Shim::new().serve(&mut &typed[..], &mut here).unwrap();
    Client::new(Board::default()).unwrap().serve(&mut &typed[..], &mut there).unwrap();
    assert!(
        here == there && String::from_utf8(there).unwrap().contains("\n# I take 3 from heap 1.\n")
    );
}

#[test]
fn why_shows_the_xor_and_the_move() {
    let expected = "\
Take 1 or more from a heap. Whoever makes the last move wins.

heap  size  value  binary
   1     3      3     011
   2     4      4     100
   3     5      5     101
 XOR            2     010

The XOR has a 1 in each column that has an odd number of them. An XOR of 0
loses. So the player to move wins.

To win, take 2 from heap 1. That changes its value from 3 to 1, and makes the
XOR 0.
";
    assert_eq!(run("why 3 4 5 moves=nim", ""), Ran::ok(expected));
}

#[test]
fn why_names_the_rule_that_decides_and_fits_one_screen() {
    let wide = format!("{} moves=nim", "18446744073709551615 ".repeat(10));
    let long = format!("9 game=4.{}", "1234567".repeat(4));
    for (words, says) in [
        ("1 2 3 moves=nim", "If you take 1 from heap 1, I take 1 from heap 3."),
        (
            "1 1 1 moves=nim misere",
            "the misère rule decides: an XOR of 1 loses. So the player to move loses.",
        ),
        ("1 1 5 moves=nim misere", "from 5 to 1, and makes the XOR 1, with no value above 1."),
        ("2 2 moves=nim misere", "the rule of normal play decides"),
        ("0 misere", "So the player to move wins. There is no move."),
        (
            "5 game=kayles",
            "take 1 from heap 1, leaving 2 and 2. That changes its value from 4 to 0",
        ),
        ("5 1 game=kayles misere", "which loses for the player to move. Every move has an answer"),
        ("9 game=0.354 misere --effort 0.01", "a search of every line of play decides"),
        ("13 12 11 10 9 8 7 6 5 4 game=0.127 misere", " more. These heaps have the elements"),
        (&wide, "So the player to move loses."),
        (&long, "XOR"),
    ] {
        let shown = run(&format!("why {words}"), "").out;
        assert!(kit::join(shown.split_whitespace(), " ").contains(says), "{shown}");
        assert!(
            shown.lines().count() < 24 && shown.lines().all(|line| line.chars().count() <= 80),
            "{shown}"
        );
    }
    run(&format!("why {}", "1 ".repeat(11)), "").assert_failed("up to 10 heaps");
}
