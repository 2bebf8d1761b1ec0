//! The toy, on this computer.

use kit::toy::{self as player, Button, GAMES, Game, Toy};
use nimrom::console::Serve;
use toy::ToyConsole;

struct Simulated {
    console: ToyConsole,
    shown: Vec<String>,
    random: u32,
}

impl Simulated {
    fn new() -> Self {
        Self::holding([false; 2])
    }

    /// Boots with the buttons down or not.
    fn holding(buttons: [bool; 2]) -> Self {
        let mut toy = Self { console: toy::console(), shown: Vec::new(), random: 0 };
        toy.hold(buttons, 1);
        toy
    }

    fn hold(&mut self, buttons: [bool; 2], ticks: usize) {
        for _ in 0..ticks {
            let toy::Picture { bright, dim } =
                toy::tick(&mut self.console, buttons, || self.random);
            let leds = std::array::from_fn(|led| match (bright >> led & 1, dim >> led & 1) {
                (0, 0) => '.',
                (0, _) => '+',
                _ => '#',
            });
            self.shown.push(player::spelled(leds));
        }
    }
}

impl Toy for Simulated {
    fn ask(&mut self, request: &str) -> String {
        let mut reply = Vec::new();
        self.console.answer(request.as_bytes());
        self.console.drain(|bytes| reply.extend_from_slice(bytes));
        String::from_utf8(reply).unwrap().lines().last().unwrap().to_owned()
    }

    fn press(&mut self, button: Button) {
        self.hold([button == Button::A, button == Button::B], 5);
        self.hold([false; 2], 5);
    }

    fn pictures(&mut self) -> Vec<String> {
        self.hold([false; 2], 1);
        std::mem::take(&mut self.shown)
    }
}

#[test]
fn whole_games_by_the_buttons() {
    player::play_every_game(&mut Simulated::new());
}

#[test]
fn any_game_that_a_board_takes_is_played_perfectly() {
    let mut toy = Simulated::new();
    for moves in ["1..", "2..", "2..5", "3", "1,4", "1,4,10", "1..3,10", "2,3,4000000000", "30"] {
        for (heaps, rows) in [(&[25][..], &[0][..]), (&[9, 10], &[0, 3]), (&[1, 0, 5], &[0, 2, 4])]
        {
            for (misere, is_careful) in [(false, true), (true, true), (true, false)] {
                let play = if misere { "misere" } else { "" };
                assert_eq!(
                    toy.ask(&format!("new {} moves={moves} {play}", kit::join(heaps, " "))),
                    "ok"
                );
                let won = Game { heaps, rows, moves, misere }.play(&mut toy, is_careful);
                let takes = kit::sets::Set::parse(moves).unwrap().up_to(25);
                assert!(!is_careful || won == kit::brute::Search::new(&takes, misere).wins(heaps));
            }
        }
    }
}

#[test]
fn a_refused_game_leaves_the_last_one_alone() {
    let mut toy = Simulated::new();
    assert_eq!(toy.ask("new level=HARD 5 5 5 5 5"), "ok");
    toy.shows(&["#####/+++++/#####/+++++/#####"]);
    for (words, code) in [
        ("26", "too-big"),
        ("1 1 1 1 1 1", "too-big"),
        ("6 6 6", "too-big"),
        ("18446744073709551615", "too-big"),
        ("261", "too-big"),
        ("26 game=kayles", "too-big"),
        ("5 level=best", "bad-args"),
        ("5 level=easy level=hard", "bad-args"),
        ("5 moves=0", "bad-number"),
    ] {
        let reply = toy.ask(&format!("new {words}"));
        assert!(reply.starts_with(&format!("err {code} ")), "{words}: {reply}");
        assert_eq!(toy.ask("board"), "ok heaps=5,5,5,5,5 turn=you offer=1:1");
    }
}

#[test]
fn the_level_decides_how_often_the_board_plays_its_best() {
    // From 20, one of the three moves is the best, which leaves 17.
    for (level, (name, least, most)) in
        [("easy", 100, 170), ("medium", 230, 300), ("hard", 340, 390), ("perfect", 400, 400)]
            .into_iter()
            .enumerate()
    {
        let best = (0..400).filter(|&random| {
            let mut toy = Simulated { random, ..Simulated::new() };
            match random % 2 {
                0 => player::choose(&mut toy, 0, level),
                _ => assert_eq!(toy.ask(&format!("new 21 moves=1..3 misere level={name}")), "ok"),
            }
            toy.pictures();
            toy.press(Button::B);
            toy.hold([false; 2], 200);
            toy.ask("board").contains("heaps=17 ")
        });
        assert!((least..=most).contains(&best.count()), "{name}");
    }
}

#[test]
fn the_console_and_the_buttons_share_one_game() {
    let mut toy = Simulated::new();
    assert_eq!(toy.ask("new 7 game=kayles"), "ok");
    assert_eq!(toy.ask("take 1 leave=5,1"), "ok heaps=4,1 turn=you pins=2..5,7 offer=1:1:0,3");
    toy.shows(&[".####/.#.../...../...../....."]);
    nimrom::host::check(&mut toy.console).unwrap();
}

#[test]
fn a_tick_leaves_a_pending_reply_alone() {
    let (mut toy, mut reply) = (Simulated::new(), Vec::new());
    assert_eq!(toy.ask("new 9"), "ok");
    toy.console.answer(b"move 5 game=kayles");
    toy.hold([false, true], 9);
    toy.console.drain(|bytes| reply.extend_from_slice(bytes));
    assert_eq!(reply, b"ok heap=1 take=1 leave=2,2\r\n");
}

#[test]
fn a_button_that_is_held_at_boot_is_no_press() {
    let mut toy = Simulated::holding([true; 2]);
    toy.hold([true; 2], 50);
    toy.hold([false; 2], 5);
    player::choose(&mut toy, 0, 0);
}

#[test]
fn a_bouncing_or_held_button_is_one_press_and_the_offer_wraps_round() {
    let mut toy = Simulated::new();
    player::choose(&mut toy, 0, 3);
    for offer in [2, 3, 1] {
        for (is_down, ticks) in [
            (true, 1),
            (false, 1),
            (true, 2),
            (false, 1),
            (true, 300),
            (false, 2),
            (true, 2),
            (false, 9),
        ] {
            toy.hold([is_down, false], ticks);
        }
        assert_eq!(toy.ask("board"), format!("ok heaps=21 turn=you offer=1:{offer}"));
    }
    toy.hold([false, true], 2);
    assert!(!GAMES[0].play(&mut toy, true), "a blip is no press");
}
