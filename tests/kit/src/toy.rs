//! Whole games against the toy, wherever it runs. A picture is its five rows with `/` between them,
//! in which `#` is a bright LED, `+` a dim one and `.` a dark one.

use crate::brute::Search;
use crate::join;
use crate::sets::Set;

pub const SMILE: &str = "...../.#.#./...../#...#/.###.";
pub const FROWN: &str = "...../.#.#./...../.###./#...#";
const MENU: [&str; 4] = [
    "##..#/..#.#/.#..#/#...#/###.#",
    "#...#/##..#/#.#.#/#..##/#...#",
    ".###./#...#/.###./#...#/.###.",
    "#..#./#.#../##.../#.#../#..#.",
];
const LEVELS: [&str; 4] = [
    "...../...../...../...../#....",
    "...../...../...../.#.../##...",
    "...../...../..#../.##../###..",
    "...../...#./..##./.###./####.",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    A,
    B,
}

pub trait Toy {
    fn ask(&mut self, request: &str) -> String;

    /// Presses a button and lets go of it.
    fn press(&mut self, button: Button);

    /// Lets a little time pass, and gives each picture that has been shown since the last call.
    fn pictures(&mut self) -> Vec<String>;

    /// Waits until it has shown each of these, in this order.
    #[track_caller]
    fn shows(&mut self, wanted: &[&str]) {
        let mut seen: Vec<String> = Vec::new();
        for _ in 0..1000 {
            seen.extend(self.pictures());
            seen.dedup();
            let mut rest = seen.iter();
            if wanted.iter().all(|wanted| rest.any(|picture| picture == wanted)) {
                return;
            }
        }
        panic!("wanted {wanted:?}, saw {seen:?}");
    }
}

/// Heaps that start in these rows, with dark rows between them.
pub fn picture(heaps: &[u64], rows: &[usize]) -> String {
    let mut leds = ['.'; 25];
    for (&heap, row) in heaps.iter().zip(rows) {
        leds[5 * row..][..heap as usize].fill('#');
    }
    spelled(leds)
}

pub fn spelled(leds: [char; 25]) -> String {
    join(leds.chunks(5).map(String::from_iter), "/")
}

/// A game that has just begun, at the perfect level.
pub struct Game<'a> {
    pub heaps: &'a [u64],
    pub rows: &'a [usize],
    pub moves: &'a str,
    pub misere: bool,
}

impl Game<'_> {
    /// Plays it out, as well as can be, or else with the last move on offer. Checks every reply and
    /// picture on the way, and tells whether the player won.
    pub fn play(&self, toy: &mut dyn Toy, is_careful: bool) -> bool {
        let (mut heaps, moves) = (self.heaps.to_vec(), Set::parse(self.moves).unwrap().up_to(25));
        let mut search = Search::new(&moves, self.misere);
        let legal = |heaps: &[u64]| {
            let all = (0..heaps.len()).flat_map(|heap| moves.iter().map(move |&take| (heap, take)));
            Vec::from_iter(all.filter(|&(heap, take)| u64::from(take) <= heaps[heap]))
        };
        let after = |heaps: &[u64], (heap, take): (usize, u32)| {
            let mut heaps = heaps.to_vec();
            heaps[heap] -= u64::from(take);
            heaps
        };
        let board = |heaps: &[u64], rest: &str| format!("ok heaps={} {rest}", join(heaps, ","));
        let drawn = |heaps: &[u64]| picture(heaps, self.rows);
        let you_won = loop {
            let offers = legal(&heaps);
            let Some(&last) = offers.last() else { break self.misere };
            let wanted = search.winning_move(&heaps).filter(|_| is_careful).unwrap_or(last);
            for offer @ (heap, take) in offers {
                assert_eq!(
                    toy.ask("board"),
                    board(&heaps, &format!("turn=you offer={}:{take}", heap + 1))
                );
                if offer == wanted {
                    break;
                }
                toy.press(Button::A);
            }
            let left = after(&heaps, wanted);
            toy.shows(&[&drawn(&left), &drawn(&heaps), &drawn(&left)]);
            // A question about another game must not disturb this one.
            assert_eq!(toy.ask("move 10 25 moves=1,4,10"), "ok heap=1 take=4");
            toy.press(Button::B);
            heaps = left;

            let Some(&(_, least)) = legal(&heaps).first() else { break !self.misere };
            assert_eq!(toy.ask("board"), board(&heaps, "turn=board"));
            assert!(toy.ask("take 1 1").starts_with("err illegal-move "));
            let largest = (0..heaps.len()).max_by_key(|&heap| heaps[heap]).unwrap();
            let left = after(&heaps, search.winning_move(&heaps).unwrap_or((largest, least)));
            toy.shows(&[&drawn(&left), &drawn(&heaps), &drawn(&left)]);
            heaps = left;
            assert!((0..1000).any(|_| toy.ask("board").contains("turn=you")
                || toy.pictures().iter().any(|picture| [SMILE, FROWN].contains(&&**picture))));
        };
        toy.shows(&[if you_won { SMILE } else { FROWN }]);
        assert_eq!(
            toy.ask("board"),
            board(&heaps, if you_won { "winner=you" } else { "winner=board" })
        );
        you_won
    }
}

/// The games of the menu.
pub const GAMES: [Game<'static>; 3] = [
    Game { heaps: &[21], rows: &[0], moves: "1..3", misere: true },
    Game { heaps: &[3, 4, 5], rows: &[0, 2, 4], moves: "1..", misere: false },
    Game { heaps: &[25], rows: &[0], moves: "1,3,7,8", misere: false },
];

/// From the start of the menu, chooses one of [`GAMES`] and a level from 0 to 3.
pub fn choose(toy: &mut dyn Toy, game: usize, level: usize) {
    step_through(toy, &MENU[..=game]);
    choose_level(toy, level);
}

/// Chooses the game that the menu shows, and then this `level`.
pub fn choose_level(toy: &mut dyn Toy, level: usize) {
    toy.press(Button::B);
    step_through(toy, &LEVELS[..=level]);
    toy.press(Button::B);
}

fn step_through(toy: &mut dyn Toy, icons: &[&str]) {
    for (index, icon) in icons.iter().enumerate() {
        if index > 0 {
            toy.press(Button::A);
        }
        toy.shows(&[icon]);
        assert!(toy.ask("board").starts_with("err no-game "));
    }
}

/// The offer sweeps along the row. The player takes the middle pair, and then mirrors the board.
fn play_kayles(toy: &mut dyn Toy) {
    let row = |pins: &[bool; 10]| {
        spelled(std::array::from_fn(|led| if pins.get(led) == Some(&true) { '#' } else { '.' }))
    };
    let without = |mut pins: [bool; 10], falling: &[usize]| {
        falling.iter().for_each(|&pin| pins[pin] = false);
        pins
    };
    choose(toy, 3, 3);
    let (mut pins, mut wanted) = ([true; 10], vec![4, 5]);
    loop {
        let all = Vec::from_iter(0..10);
        let heaps = all.split(|&pin| !pins[pin]);
        for offer in heaps.flat_map(|heap| heap.windows(1).chain(heap.windows(2))) {
            toy.shows(&[&row(&without(pins, offer)), &row(&pins)]);
            if offer == wanted {
                break;
            }
            toy.press(Button::A);
        }
        toy.press(Button::B);
        pins = without(pins, &wanted);
        // The board is lost, so it takes the first pin of its last largest heap.
        let Some(&pin) =
            all.split(|&pin| !pins[pin]).max_by_key(|heap| heap.len()).unwrap().first()
        else {
            break;
        };
        toy.shows(&[&row(&without(pins, &[pin])), &row(&pins)]);
        assert!((0..1000).any(|_| (toy.pictures(), toy.ask("board")).1.contains("turn=you")));
        (pins, wanted) = (without(pins, &[pin]), vec![9 - pin]);
    }
    toy.shows(&[SMILE]);
    toy.press(Button::A);
}

/// Each game of the menu, and one that the console starts, from power-on.
pub fn play_every_game(toy: &mut dyn Toy) {
    // 21 is lost from the start.
    for (index, is_careful, is_won) in [(1, true, true), (0, true, false), (2, false, false)] {
        choose(toy, index, 3);
        assert_eq!(GAMES[index].play(toy, is_careful), is_won, "game {index}");
        toy.press(Button::A);
    }
    play_kayles(toy);
    assert_eq!(toy.ask("new 7 6 moves=2,5,7 misere"), "ok");
    Game { heaps: &[7, 6], rows: &[0, 3], moves: "2,5,7", misere: true }.play(toy, true);
    assert_eq!(toy.ask("new 3 5 7 moves=1.."), "ok");
    toy.shows(&["###../+++++/#####/##.../....."]);
}
