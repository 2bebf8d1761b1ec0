//! `grundy` and `wins` for games whose heaps can split.

use kit::rules::Rule;

use crate::{C, CPP, Folder, UNO_C};

/// Each game, and the last heap to store if it is not periodic. The last has values past a byte.
const GAMES: [(&str, Option<u64>); 5] = [
    ("kayles", None),
    ("0.4", None),
    ("0.0", None),
    ("grundy", Some(300)),
    ("4.77777777777777777777777777777777", Some(600)),
];

#[test]
fn every_compiler_and_interpreter_agrees_with_the_brute_force() {
    for ((name, upto), outcomes) in GAMES.into_iter().flat_map(|game| [(game, false), (game, true)])
    {
        let bound = upto.map(|last| format!("--upto={last}")).unwrap_or_default();
        let flag = if outcomes { "--outcomes" } else { "" };
        let folder = Folder::with(&format!("game={name} {bound} {flag}"));
        let values = Rule::of(name).unwrap().values(upto.map_or(200, |last| last as usize + 1));
        let heaps = Vec::from_iter((0..=601).step_by(15).chain([301, 601, 1 << 32, u64::MAX]));
        let answer = |&heap: &u64| {
            let known = values.get(heap).filter(|_| upto.is_none_or(|last| heap <= last));
            let numbers = known.map_or([-1; 2], |value| [value as i64, (value != 0).into()]);
            kit::join(&numbers[usize::from(outcomes)..], " ")
        };

        for (compiler, bits) in [(C, 64), (CPP, 8), (UNO_C, 16)] {
            let fitting = Vec::from_iter(heaps.iter().filter(|&heap| heap >> 1 >> (bits - 1) == 0));
            let list = kit::join(fitting.iter().map(|heap| format!("{heap}U")), ",");
            let mut macros = vec![format!("HEAPS={list}"), "NO_MOVE".to_owned()];
            macros.extend(outcomes.then(|| "OUTCOMES".to_owned()));
            let expected = Vec::from_iter(fitting.into_iter().map(answer));
            assert_eq!(folder.run_c(compiler, "driver.c", bits, &macros), expected, "{name}");
        }
        for python in ["python3", "micropython"] {
            let printed = folder.run_python(python, "driver.py", &format!("HEAPS = {heaps:?}"));
            assert_eq!(printed, Vec::from_iter(heaps.iter().map(answer)), "{name}");
        }
    }
}
