//! `sum_wins`, `is_legal` and `choose`, against the game tree and the library's `Match`.

use kit::brute::Search;
use kit::sets::Set;
use nimrom::{Level, Match, Move, MoveSet, Play, Workspace};

use crate::{C, CPP, Folder, UNO_C};

/// A game, and the heaps to try it on.
struct Case {
    words: &'static str,
    /// The moves, as they are with the dial.
    moves: &'static str,
    dial: Option<u32>,
    top: u32,
    last: u64,
}

const fn case(words: &'static str, moves: &'static str, top: u32) -> Case {
    Case { words, moves, dial: None, top, last: u64::MAX }
}

const CASES: [Case; 12] = [
    case("moves=nim", "1..", 8),
    case("moves=1..3 --misere", "1..3", 12),
    case("", "1,3,7,8", 20),
    Case { last: 17, ..case("moves=squares --upto 17", "squares", 20) },
    Case { dial: Some(5), ..case("moves=2..3", "2..5", 20) },
    Case { dial: Some(2), ..case("moves=3..9", "99", 9) },
    case("moves=nim", "1..", 3),
    case("moves=3..", "3..", 16),
    case("moves=3..7", "3..7", 24),
    case("moves=4", "4", 14),
    case("moves=2,5,7", "2,5,7", 24),
    Case { last: 5, ..case("moves=9,11 --upto 5", "9,11", 7) },
];

impl Case {
    /// What a driver prints in this many `rounds`.
    fn expected(&self, rounds: u32) -> Vec<String> {
        let mut moves = Set::parse(self.moves).unwrap().up_to(self.top.into());
        moves.push(1000);
        let (set, mut workspace) =
            (MoveSet::new(&moves).unwrap(), Workspace::<[u8; 64], 32>::new());
        let game = workspace.game(&set, self.top.into()).unwrap();
        let mut searches = [false, true].map(|misere| Search::new(&moves, misere));
        let mut state = 0_u32;
        let mut next = || {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            state
        };
        let round = |_| {
            let [a, b, c, count, level, misere] =
                [self.top, self.top, self.top, 4, 4, 2].map(|top| ((next() >> 8) % top) as usize);
            let (heaps, random) = (&[a, b, c].map(|heap| heap as u64)[..count], next());
            let is_legal = b <= a && moves.contains(&(b as u32));
            // Each bounded game here has moves past its bound.
            let is_legal = if b <= a && b as u64 > self.last { -1 } else { i32::from(is_legal) };
            if heaps.iter().any(|&heap| heap > self.last) {
                return format!("-1 {is_legal} -1");
            }
            let level = [Level::Easy, Level::Medium, Level::Hard, Level::Perfect][level];
            let (play, search) = ([Play::Normal, Play::Misere][misere], &mut searches[misere]);
            let take = Match::<3>::new(game, heaps, play).unwrap().choose(level, random).unwrap();
            if let (Level::Perfect, Some((heap, count))) = (level, search.winning_move(heaps)) {
                assert_eq!(take, Some(Move { heap, take: count.into(), leave: None }));
            }
            let take = take.map(|Move { heap, take, .. }| format!(" {heap} {take}"));
            format!("{} {is_legal}{}", u8::from(search.wins(heaps)), take.unwrap_or_default())
        };
        (0..rounds).map(round).collect()
    }

    fn check_python(&self, folder: &Folder, python: &str, rounds: u32) {
        let (top, dial) = (self.top, self.dial.unwrap_or(0));
        let constants = format!("ROUNDS, TOP, DIAL = {rounds}, {top}, {dial}");
        let printed = folder.run_python(python, "opponent.py", &constants);
        assert_eq!(printed, self.expected(rounds), "{} in {python}", self.words);
    }
}

#[test]
fn the_opponent_makes_the_librarys_move_in_c() {
    for case in CASES {
        let folder = Folder::with(case.words);
        for (compiler, bits, rounds) in
            [(C, 64, 3000), (CPP, 16, 3000), (C, 8, 3000), (UNO_C, 8, 300)]
        {
            let mut macros = vec![format!("ROUNDS={rounds}"), format!("TOP={}", case.top)];
            macros.extend(case.dial.map(|dial| format!("DIAL={dial}")));
            let printed = folder.run_c(compiler, "opponent.c", bits, &macros);
            assert_eq!(printed, case.expected(rounds), "{} by {compiler:?}", case.words);
        }
    }
}

#[test]
fn the_opponent_makes_the_librarys_move_in_python() {
    for (index, case) in CASES.iter().enumerate() {
        let folder = Folder::with(case.words);
        case.check_python(&folder, "python3", 3000);
        case.check_python(&folder, "micropython", 3000);
        if index < 5 {
            case.check_python(&folder, "microbit", 200);
        }
    }
}

#[test]
fn an_opponent_takes_little_of_an_unos_flash_and_no_ram() {
    for (words, budget) in [("moves=nim", 1024), ("game=kayles --misere", 3072)] {
        let (flash, ram) = Folder::with(words).weigh("smallest-opponent.c", 8);
        println!("{words}: {flash} B of flash");
        assert!(flash <= budget && ram == 0, "{words}: {flash} B, {ram} B");
    }
}
