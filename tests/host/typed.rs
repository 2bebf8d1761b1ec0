//! The typed calls, on every back end, for every kind of game.

use std::io::{Read, Write};

use kit::brute::{self, Search};
use kit::join;
use kit::sets::Set;
use nimrom::host::{Backend, Client, Code, Error, GameName, Problem, Shim};
use nimrom::{Periodicity, Play};

use crate::client::Board;

/// A user's own back end, which gets the typed calls for nothing.
pub struct Textual(pub Shim);

impl Backend for Textual {
    fn serve(&mut self, input: &mut dyn Read, output: &mut dyn Write) -> Result<(), Error> {
        self.0.serve(input, output)
    }

    fn judge(
        &mut self,
        problem: Problem,
        input: &mut dyn Read,
        output: &mut dyn Write,
    ) -> Result<(), Error> {
        self.0.judge(problem, input, output)
    }
}

const ON_A_BOARD: [&str; 6] = ["1,3,7,8", "2,5,7", "3,4", "2..5", "1..", "1..3,10"];
const ON_A_HOST: [&str; 9] = [
    "squares",
    "primes",
    "fibonacci",
    "powers",
    "1,primes",
    "2..3,squares",
    "1,3..",
    "4,6,10",
    "2..300,999",
];

fn sums(top: u64) -> impl Iterator<Item = Vec<u64>> {
    let pairs = (0..top).flat_map(move |a| (0..top).map(move |b| vec![a, b]));
    let triples =
        (0..top.pow(3)).step_by(3).map(move |n| vec![n % top, n / top % top, n / top / top]);
    (0..3 * top).map(|heap| vec![heap]).chain(pairs).chain(triples)
}

fn check(backend: &mut dyn Backend, text: &str) {
    let (list, moves) = (text.parse::<GameName>().unwrap(), Set::parse(text).unwrap().up_to(700));
    let (game, values) = (Some(&list), brute::wide_values(&moves, 701));
    assert_eq!(backend.table(game, 3..=700).unwrap(), values[3..], "{text}");
    for play in [Play::Normal, Play::Misere] {
        let mut search = Search::new(&moves, play == Play::Misere);
        let outcomes = backend.outcomes(game, 0..=100, play).unwrap();
        let wins = (0..=100).map(|heap| search.wins(&[heap]));
        assert!(outcomes.iter().map(|outcome| outcome.is_win()).eq(wins), "{text}");
        let mut parts = Vec::new();
        let keep = &mut |part: &[_]| {
            parts.extend_from_slice(part);
            Ok(())
        };
        backend.outcomes_in_parts(game, 0..=300, play, keep).unwrap();
        assert_eq!(parts, backend.outcomes(game, 0..=300, play).unwrap(), "{text}");
        for heaps in sums(12) {
            let best = backend
                .winning_move(game, &heaps, play)
                .unwrap()
                .map(|take| (take.heap, take.take as u32));
            assert_eq!(
                (
                    backend.outcome(game, &heaps, play).unwrap().is_win(),
                    best,
                    backend.value(game, &heaps).unwrap()
                ),
                (
                    search.wins(&heaps),
                    search.winning_move(&heaps),
                    heaps.iter().fold(0, |xor, &heap| xor ^ values[heap as usize])
                ),
                "{text} {play:?} {heaps:?}"
            );
        }
    }
}

#[test]
fn every_back_end_matches_brute_force() {
    let backends: [&mut dyn Backend; 3] =
        [&mut Shim::new(), &mut Textual(Shim::new()), &mut Client::new(Board::default()).unwrap()];
    for (backend, games) in backends.into_iter().zip([&ON_A_HOST[..], &ON_A_HOST, &[]]) {
        ON_A_BOARD.iter().chain(games).for_each(|text| check(backend, text));
        assert_eq!(backend.period(None).unwrap(), Periodicity { preperiod: 0, period: 15 });
        assert_eq!(backend.limits().unwrap().game.unwrap().to_string(), "moves=1,3,7,8");
        assert_eq!(backend.value(None, &[]).unwrap_err().code(), Some(Code::BadArgs));
        assert_eq!(
            backend.period(Some(&"nim".parse().unwrap())).unwrap_err().code(),
            Some(Code::TooBig)
        );
    }
    let limits = Client::new(Board::default()).unwrap().limits().unwrap();
    assert_eq!(
        (limits.line, limits.rx, limits.heaps, limits.moves, limits.workspace),
        (192, 255, 16, 16, Some(1024))
    );
}

#[test]
fn every_winning_move_is_listed() {
    for (text, play) in
        ON_A_BOARD.iter().chain(&ON_A_HOST).flat_map(|text| [(text, ""), (text, " misere")])
    {
        let (mut shim, mut search) =
            (Shim::new(), Search::new(&Set::parse(text).unwrap().up_to(40), !play.is_empty()));
        let mut textual = Textual(Shim::new());
        for heaps in sums(12) {
            let all = search.winning_moves(&heaps);
            let listed =
                String::from_iter(all.iter().map(|(heap, take)| format!(" {}:{take}", heap + 1)));
            let request = format!("move {} moves={text}{play} all", join(&heaps, " "));
            assert_eq!(
                shim.ask(&request).unwrap(),
                format!("count={}{listed}", all.len()),
                "{request}"
            );
            let play = if play.is_empty() { Play::Normal } else { Play::Misere };
            for backend in [&mut shim as &mut dyn Backend, &mut textual] {
                let found =
                    backend.winning_moves(Some(&text.parse().unwrap()), &heaps, play).unwrap();
                assert_eq!(found.count, all.len() as u128);
                assert!(
                    found.first.iter().map(|take| (take.heap, take.take as u32)).eq(all.clone())
                );
            }
        }
    }
    // Each of an odd number of equal Nim heaps can be taken whole.
    let nim = Shim::new().winning_moves(Some(&"nim".parse().unwrap()), &[5; 2001], Play::Normal);
    assert_eq!(nim.unwrap().count, 2001);
    let many = Shim::new().ask("move 599 moves=300..600 all").unwrap();
    assert_eq!(
        many,
        format!("count=300 {}", join((300..556).map(|take| format!("1:{take}")), " "))
    );
}

#[test]
fn a_list_displays_as_the_wire_reads_it() {
    for (typed, wire) in [
        ("3,1,2", "1,2,3"),
        ("1-3", "1..3"),
        ("5..5", "5..5"),
        ("2,1..", "1.."),
        ("1000, 1..600, 601", "1..601,1000"),
        ("powers,Squares,2", "2,squares,powers"),
        ("1,1e10..1e10", "1,10000000000..10000000000"),
    ] {
        let list: GameName = typed.parse().unwrap();
        assert_eq!(
            (list.to_string(), wire.parse::<GameName>().unwrap().to_string()),
            (format!("moves={wire}"), format!("moves={wire}"))
        );
        Shim::new().ask(&format!("win 9 {list}")).unwrap();
    }
}

#[test]
fn one_type_names_any_game() {
    for (typed, word) in [
        ("kayles", "game=kayles"),
        ("4.0", "game=4.0"),
        ("moves=4.0", "moves=4"),
        ("squares", "moves=squares"),
        ("GAME=squares", "game=squares"),
        ("halves", "game=halves"),
        ("0.333", "game=0.333"),
    ] {
        assert_eq!(typed.parse::<GameName>().unwrap().to_string(), word);
    }
    for nim in ["nim", "game=nim", "moves=Nim", "game=0.(3)", ".[3]", "0.333…", "game=0.33..."] {
        assert_eq!(nim.parse::<GameName>().unwrap().to_string(), "moves=1..", "{nim}");
    }
    for (typed, advice) in [
        ("moves=kayles", "write game=kayles"),
        ("game=0.(7)", "write game=0.77,"),
        ("1,,2", "write moves as"),
    ] {
        assert!(typed.parse::<GameName>().unwrap_err().to_string().starts_with(advice), "{typed}");
    }
}

#[test]
fn all_the_moves_of_as_many_heaps_are_counted_in_every_game() {
    // Each of an odd number of single pins can be knocked down.
    for game in ["game=kayles", "game=nim", "moves=1,2"] {
        let ran = crate::run(&format!("move - {game} all"), &"1\n".repeat(5001));
        assert!(ran.out.starts_with("count=5001 1:1"), "{game}: {}", ran.out);
    }
}
