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
        Self { console: toy::console(), shown: Vec::new(), random: 0 }
    }

    fn hold(&mut self, buttons: [bool; 2], ticks: usize) {
        let ((_, toy), _) = self.console.parts_mut();
        for _ in 0..ticks {
            toy.tick(buttons, || self.random);
            let toy::Picture { bright, dim } = toy.picture();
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
        String::from_utf8(reply).unwrap().trim_end().to_owned()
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
        ("", "bad-args"),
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
    for (level, (name, eighths)) in
        [("easy", 0), ("medium", 4), ("hard", 7), ("perfect", 8)].into_iter().enumerate()
    {
        let best = (0..16).filter(|&random| {
            let mut toy = Simulated { random: random % 8, ..Simulated::new() };
            match random {
                ..8 => player::choose(&mut toy, 0, level),
                _ => assert_eq!(toy.ask(&format!("new 21 moves=1..3 misere level={name}")), "ok"),
            }
            toy.press(Button::B);
            toy.hold([false; 2], 200);
            // From 20, the best move leaves 17, and so small a random number takes 1.
            toy.ask("board").contains("heaps=17 ")
        });
        assert_eq!(best.count(), 2 * eighths, "{name}");
    }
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
