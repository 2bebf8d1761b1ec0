//! The verb `again`.

use nimrom::Duel;
use nimrom::console::{Console, Error};
use nimrom::protocol::Engine;
use nimrom::verbs::{CatalogOnly, PlayVerbs, Playing, Stock, Watcher};

use crate::playing::{ask, say};

#[test]
fn it_repeats_the_heaps_the_game_and_the_kind_of_play() {
    let engine = &mut <Engine>::new();
    assert!(ask(engine, "again").starts_with("err no-game "));
    for start in [
        "new",
        "new sticks",
        "new 9 4 kayles misere",
        "new dawsons-chess",
        "new 900 moves=3,12,28,37,40",
    ] {
        let (opening, reply) = (say(engine, start), say(engine, "pass"));
        // Neither a question about another game nor a refused start is the last game.
        assert!(ask(engine, "win 900 moves=2,5,7").starts_with("ok "));
        assert!(ask(engine, "new 65 kayles").starts_with("err too-big "));
        assert!(ask(engine, "again easy").starts_with("err bad-args "));
        assert_eq!((say(engine, "again"), say(engine, "pass")), (opening, reply), "{start}");
    }
}

#[test]
fn it_keeps_the_level_and_the_last_prompt_offers_it() {
    let engine = &mut <Engine>::new();
    ask(engine, "new 100 nim easy");
    let mut has_won =
        || ask(engine, "again") == "ok" && ask(engine, "pass").contains("winner=board");
    // A perfect player would take the whole heap every time.
    assert!((0..20).filter(|_| has_won()).count() < 4);

    ask(engine, "new 1 nim");
    assert_eq!(
        say(engine, "1")[1],
        "# You win! Type again to play again, or help for other games."
    );
    assert_eq!([ask(engine, "new"), ask(engine, "board")], ["ok", "ok heaps=20 turn=you"]);
}

#[test]
fn with_an_id_it_runs_once() {
    let engine = &mut <Engine>::new();
    for (request, reply) in [
        ("new id=1 9 moves=1", "ok"),
        ("again id=2", "ok"),
        ("again id=2", "ok"),
        ("pass id=2", "err wrong-id next=3"),
        ("pass id=3", "ok heaps=8 turn=you"),
        ("again id=2", "err wrong-id next=4"),
        ("board", "ok heaps=8 turn=you"),
    ] {
        assert_eq!(ask(engine, request), reply, "{request}");
    }
}

#[test]
fn a_watcher_sees_it_as_a_new_game_and_may_refuse_it() {
    struct TwoGames(u32);

    impl Watcher for TwoGames {
        fn admit(&self, heaps: &[u64]) -> Result<(), Error> {
            assert_eq!(heaps, [21]);
            if self.0 < 2 { Ok(()) } else { Err(Error::new(&"closed no more today")) }
        }

        fn follow<const ROOM: usize>(&mut self, _: &Duel<ROOM>, is_new: bool) {
            self.0 += u32::from(is_new);
        }
    }

    let state = Playing::<Stock, CatalogOnly, _>::watched_by(TwoGames(0));
    let console = &mut Console::<_, _>::serving(state, (PlayVerbs::new(),));
    assert_eq!(
        ["new sticks", "1", "again", "1", "again", "board"].map(|line| ask(console, line)),
        [
            "ok",
            "ok heaps=17 turn=you",
            "ok",
            "ok heaps=17 turn=you",
            "err closed no more today",
            "ok heaps=17 turn=you"
        ]
    );
}

#[test]
fn the_first_screen_never_offers_another_game_as_the_easier_one() {
    let engine = &mut <Engine>::new();
    for (start, offer) in [
        ("new", "Try new stones easy"),
        ("new 9 kayles", "Try new kayles easy"),
        ("new dawsons-kayles", "Start with easy added"),
    ] {
        assert_eq!(
            say(engine, start)[2],
            format!("# I play perfectly. {offer}, or help for other games.")
        );
    }
    assert!(!say(engine, "new hard").concat().contains("perfect"));
}
