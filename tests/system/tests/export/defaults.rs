//! What an export does where a program leaves something out, or changes it at a bad time.

use kit::brute::Search;
use kit::firmware::{fail, succeed};

use crate::{C, CPP, Folder, UNO_C};

const PYTHONS: [&str; 3] = ["python3", "micropython", "microbit"];

/// What Python makes of each of `expressions`, after these `lines`.
fn evaluate(folder: &Folder, python: &str, lines: &str, expressions: &[&str]) -> Vec<String> {
    let list = kit::join(expressions.iter().map(|one| format!("{one:?}")), ", ");
    folder.run_python(python, "evaluate.py", &format!("LINES, EXPRESSIONS = {lines:?}, [{list}]"))
}

#[test]
fn misere_is_the_default_of_every_python_function() {
    let (folder, mut search) = (Folder::with("moves=1..3 --misere"), Search::new(&[1, 2, 3], true));
    let (heap, take) = search.winning_move(&[3]).unwrap();
    assert!(!search.wins(&[21]));
    for python in PYTHONS {
        let calls =
            ["game.choose([3])", "game.sum_wins([21])", "game.wins(21)", "game.choose([3], False)"];
        let expected = [&format!("({heap}, {take})"), "False", "False", "(0, 3)"];
        assert_eq!(evaluate(&folder, python, "", &calls), expected, "{python}");
    }
}

#[test]
fn python_draws_its_own_random_number() {
    let folder = Folder::with("moves=nim");
    for python in PYTHONS {
        // Only taking all is best. Medium does that about half of the time, and hard mostly.
        let count = "def best(level):\n n = 0\n for _ in range(300):\n  \
                     n += game.choose([999], level=level)[1] // 999\n return n";
        let best = |level| format!("best({level})");
        let counts = evaluate(&folder, python, count, &[&best(1), &best(2), &best(3)]);
        let counts = Vec::from_iter(counts.iter().map(|count| count.parse::<u32>().unwrap()));
        assert!(matches!(counts[..], [90..210, 215..295, 300]), "{python}: {counts:?}");
    }
}

#[test]
fn each_call_reads_the_dial_once() {
    let folder = Folder::with("moves=2..3");
    for (compiler, bits) in [(C, 64), (CPP, 16), (UNO_C, 8)] {
        assert_eq!(folder.run_c(compiler, "dial.c", bits, &[]), ["1 1 1 1 1 1 1"]);
    }
    // The dial drops to 0 as soon as a heap is looked at.
    let jolt =
        "class Heaps(list):\n def __iter__(self):\n  game.MOST = 0\n  return list.__iter__(self)";
    let (heap, take) = Search::new(&[2, 3], false).winning_move(&[5, 9]).unwrap();
    let calls = ["game.choose(Heaps([5, 9]))", "game.choose([5, 9])"];
    assert_eq!(evaluate(&folder, "python3", jolt, &calls), [&format!("({heap}, {take})"), "None"]);
}

#[test]
fn a_dial_that_cannot_be_obeyed_is_refused() {
    for words in ["moves=nim", "moves=3..", "moves=1,3,4", "moves=1..3 --upto 50", "game=kayles"] {
        let folder = Folder::with(words);
        let build = || folder.compiler(C, "smallest.c", 32);
        succeed(&mut build());
        assert!(
            fail(build().arg("-Dgame_MOST=2")).contains("needs a range with two ends"),
            "{words}"
        );
        assert_eq!(evaluate(&folder, "python3", "", &["hasattr(game, 'MOST')"]), ["False"]);
    }
}

#[test]
fn over_255_heaps_are_counted() {
    let folder = Folder::with("moves=nim");
    for (compiler, bits) in [(C, 64), (CPP, 8), (UNO_C, 8)] {
        // Every heap has 2 but the last, which has 3. Taking 1 from that leaves pairs. An easy
        // opponent's heap is the random number's eighth, modulo the count.
        for count in [256, 300] {
            let printed = folder.run_c(compiler, "many.c", bits, &[format!("COUNT={count}")]);
            assert_eq!(printed, [format!("1 {0} 1 {0}", count - 1)]);
        }
    }
}

#[test]
fn a_take_is_judged_past_the_last_heap() {
    for (moves, takes) in [
        ("squares", [(500, 0), (110, 0), (100, 1), (99, 0), (105, -1)]),
        ("2,5,7", [(500, 0), (110, 0), (7, 1), (8, 0), (105, 0)]),
    ] {
        let folder = Folder::with(&format!("moves={moves} --upto 100"));
        for (take, legal) in takes {
            let printed =
                folder.run_c(C, "evaluate.c", 16, &[format!("CALL=game_is_legal(109,{take})")]);
            assert_eq!(printed, [legal.to_string()], "{moves}: {take}");
            let said =
                evaluate(&folder, "python3", "", &[&format!("int(game.is_legal(109, {take}))")]);
            assert_eq!(said, printed);
        }
    }
}
