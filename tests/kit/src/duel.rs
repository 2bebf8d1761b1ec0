//! Whole games through `new`, `take` and `board`, against the game tree.

use crate::join;
use crate::misere::Oracle;
use crate::rules::{Left, Rule, Search};

/// The words of a game, its rule as an octal code, and its heaps.
const GAMES: [(&str, &str, &[u64]); 7] = [
    ("", "0.30300033", &[20]),
    ("moves=nim", "0.33333", &[3, 4, 5]),
    ("moves=1..3", "0.333", &[21]),
    ("moves=1,4,10", "0.3003000003", &[12, 16]),
    ("game=kayles", "0.77", &[10]),
    ("game=dawsons-kayles", "0.07", &[9, 11]),
    ("game=0.137", "0.137", &[14]),
];

/// Plays each kind of game in both kinds of play, with seeded moves and with the best. The device's
/// every move must be the first that wins, or if none does, the least in the largest heap.
pub fn play_each_kind(ask: &mut dyn FnMut(&str) -> String) {
    let (mut rng, mut winners) = (fastrand::Rng::with_seed(1), [0; 2]);
    for (words, code, start) in GAMES {
        for (misere, is_careful) in [(false, false), (false, true), (true, false), (true, true)] {
            let rule = Rule::of(code).unwrap();
            let (mut normal, mut oracle) =
                (Search::new(std::slice::from_ref(&rule)), Oracle::searching(&rule));
            let mut wins = |heaps: &[u64]| match misere {
                true => oracle.wins(heaps),
                false => normal.wins(&Vec::from_iter(heaps.iter().map(|&heap| (0, heap))), 0),
            };
            let play = if misere { " misere" } else { "" };
            assert_eq!(ask(&format!("new {} {words}{play}", join(start, " "))), "ok");

            let (mut heaps, mut is_yours, mut reply) = (start.to_vec(), true, ask("board"));
            // Each heap's first pin. Every named game here is a row.
            let mut firsts = Vec::from_iter(
                start.iter().scan(1, |next, size| Some(std::mem::replace(next, *next + size + 1))),
            );
            while let moves @ [_, ..] = &moves(&rule, &heaps)[..] {
                let best = moves.iter().find(|&&made| !wins(&after(&heaps, made)));
                let made = if is_yours {
                    let pins = pins(words, &heaps, &firsts);
                    assert_eq!(reply, format!("ok heaps={} turn=you{pins}", join(&heaps, ",")));
                    assert_eq!(ask("move 10 25 moves=2,5,7,300"), ask("move 10 25 moves=2,5,7"));
                    assert!(ask("take 1 99").starts_with("err illegal-move "));
                    let made @ (heap, (a, b)) =
                        *best.filter(|_| is_careful).or(rng.choice(moves)).unwrap();
                    let leave = if a > 0 || words.contains("game=") {
                        format!(" leave={a},{b}")
                    } else {
                        String::new()
                    };
                    reply = ask(&format!("take {} {}{leave}", heap + 1, heaps[heap] - a - b));
                    made
                } else {
                    let least =
                        moves.iter().max_by_key(|&&(heap, (a, b))| (heaps[heap], heap, a + b, b));
                    *best.or(least).unwrap()
                };
                let (heap, (a, b)) = made;
                let parts = [firsts[heap], firsts[heap] + heaps[heap] - b];
                firsts.splice(heap..=heap, parts[usize::from(a == 0)..].iter().copied());
                (heaps, is_yours) = (after(&heaps, made), !is_yours);
            }
            let you_won = is_yours == misere;
            let end = format!(
                "ok heaps={} winner={}{}",
                join(&heaps, ","),
                if you_won { "you" } else { "board" },
                pins(words, &heaps, &firsts)
            );
            assert_eq!([reply, ask("board")], [end.as_str(); 2], "{words}{play}");
            assert!(ask("take 1 1").starts_with("err illegal-move "));
            winners[usize::from(you_won)] += 1;
        }
    }
    assert!(winners[0] > 5 && winners[1] > 5, "{winners:?}");
}

/// The key `pins`, in a game that is a row.
fn pins(words: &str, heaps: &[u64], firsts: &[u64]) -> String {
    let standing =
        heaps.iter().zip(firsts).filter(|&(&size, _)| size > 0 && words.contains("game="));
    let run = |(&size, &first): (&u64, &u64)| match size {
        1 => first.to_string(),
        _ => format!("{first}..{}", first + size - 1),
    };
    Some(join(standing.map(run), ","))
        .filter(|runs| !runs.is_empty())
        .map_or(String::new(), |runs| format!(" pins={runs}"))
}

fn moves(rule: &Rule, heaps: &[u64]) -> Vec<(usize, Left)> {
    let of = |(index, &heap)| rule.moves(heap, heap).map(move |left| (index, left));
    heaps.iter().enumerate().flat_map(of).collect()
}

fn after(heaps: &[u64], (index, (a, b)): (usize, Left)) -> Vec<u64> {
    [&heaps[..index], &[a, b][usize::from(a == 0)..], &heaps[index + 1..]].concat()
}

/// Wins `sticks`, `nim` and `kayles` as a person who types only what the screen says. `say` gives
/// every line of the answer to a line.
pub fn win_by_the_prompts(say: &mut dyn FnMut(&str) -> Vec<String>) {
    let help = say("help");
    for name in ["sticks", "nim", "kayles"] {
        let offered = help.iter().find_map(|line| {
            line.split_once(",")?.0.strip_prefix("# Try ").filter(|words| words.ends_with(name))
        });
        let mut screen = say(offered.unwrap()).concat();
        assert!(screen.contains(" hint "), "{screen}");
        while !screen.contains("You win!") {
            let hint = say("hint").remove(0);
            screen = say(hint.split_once("type: ").expect(&hint).1).concat();
        }
        assert!(screen.contains("winner=you"), "{screen}");
    }
}
