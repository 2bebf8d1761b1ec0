//! What `chart --misere` and `why` say of a misère quotient, read as a person would read it.

use std::collections::{BTreeMap, BTreeSet};

use kit::misere::{Oracle, kayles_positions, positions};
use kit::rules::Rule;

use crate::run;

/// A product, as the exponent of each generator.
type Word = BTreeMap<char, usize>;

fn word(text: &str) -> Word {
    let mut word = Word::new();
    for (at, letter) in text.char_indices().filter(|(_, letter)| letter.is_ascii_alphabetic()) {
        let digits =
            text[at + 1..].chars().map_while(|c| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|d| c == d));
        word.insert(letter, digits.reduce(|tens, units| 10 * tens + units).unwrap_or(1));
    }
    word
}

/// A quotient, built from nothing but a chart's text.
struct Printed {
    title: String,
    generators: Vec<Word>,
    relations: Vec<(Word, Word)>,
    losing: Vec<Word>,
    /// Each heap's element, and whether it is marked as losing.
    heaps: Vec<(Word, bool)>,
    preperiod: Option<usize>,
}

impl Printed {
    fn of(arguments: &str) -> Self {
        let text = run(&format!("chart --misere {arguments}"), "").out;
        let section =
            |heading: &str| text.split("\n\n").find_map(|part| part.strip_prefix(heading));
        let list = |heading| section(heading).expect(&text).split(',').map(str::trim);
        let equation = |text: &str| text.split_once('=').map(|(a, b)| (word(a), word(b)));
        let mut heaps = Vec::new();
        for (first, row) in text.lines().filter_map(|line| line.split_once('|')) {
            assert_eq!(first.trim().parse(), Ok(heaps.len()));
            heaps.extend(row.split_whitespace().map(|cell| (word(cell), cell.ends_with('*'))));
        }
        let period = section("period, repeating for ever\n").and_then(|rows| rows.split_once('|'));
        Self {
            title: text.lines().next().unwrap().to_owned(),
            generators: list("generators").filter_map(equation).map(|(name, _)| name).collect(),
            relations: list("relations").filter_map(equation).collect(),
            losing: list("losing elements").map(word).collect(),
            heaps,
            preperiod: period.map(|(first, _)| first.trim().parse().unwrap()),
        }
    }

    /// Multiplies, and then replaces any relation's left side by its right for as long as it can.
    fn product(&self, mut word: Word, factor: &Word) -> Word {
        let multiply = |word: &mut Word, factor: &Word| {
            factor.iter().for_each(|(&letter, power)| *word.entry(letter).or_default() += power);
        };
        let divides = |a: &Word, b: &Word| a.iter().all(|(letter, n)| b.get(letter) >= Some(n));
        multiply(&mut word, factor);
        while let Some((left, right)) = self.relations.iter().find(|(left, _)| divides(left, &word))
        {
            left.iter().for_each(|(letter, power)| *word.get_mut(letter).unwrap() -= power);
            multiply(&mut word, right);
        }
        word.retain(|_, power| *power > 0);
        word
    }

    fn order(&self) -> usize {
        let (mut found, mut new) = (BTreeSet::new(), vec![Word::new()]);
        while let Some(word) = new.pop() {
            if found.insert(word.clone()) {
                new.extend(self.generators.iter().map(|factor| self.product(word.clone(), factor)));
            }
            assert!(found.len() < 1000, "the relations do not close");
        }
        found.len()
    }

    fn element(&self, heaps: &[u64]) -> Word {
        heaps.iter().map(|&heap| heap as usize).fold(Word::new(), |sum, heap| {
            let row = match self.preperiod {
                Some(start) if heap > start => start + (heap - start) % (self.heaps.len() - start),
                _ => heap,
            };
            self.product(sum, &self.heaps[row].0)
        })
    }

    fn wins(&self, heaps: &[u64]) -> bool {
        !self.losing.contains(&self.element(heaps))
    }
}

#[test]
fn a_printed_quotient_agrees_with_a_game_search() {
    for name in ["0.123", "kayles", "0.07", "0.137", "0.333", "0.75", "4.3", "grundy"] {
        let printed = Printed::of(&format!("game={name} --upto 16"));
        let mut oracle = Oracle::searching(&Rule::of(name).unwrap());
        assert!(printed.title.contains(&format!(" {} elements", printed.order())), "{name}");
        for heaps in positions(16) {
            assert_eq!(printed.wins(&heaps), oracle.wins(&heaps), "{name}: {heaps:?}");
        }
        for (heap, (_, is_marked)) in (0..=16).zip(&printed.heaps) {
            assert_eq!(*is_marked, !oracle.wins(&[heap]), "{name}: {heap}");
        }
    }
}

/// The orders are from the papers that `misere::the_published_quotients` names.
#[test]
fn the_published_quotients_are_printed_whole() {
    let [tame, kayles] = ["game=0.123", "game=kayles"].map(Printed::of);
    assert_eq!((tame.order(), tame.losing.len(), kayles.order()), (20, 5, 40));
    assert!(kayles.title.ends_with("40 elements, and holds for every heap."));
    let mut oracle = Oracle::of_kayles();
    for heaps in kayles_positions(1).take(300) {
        assert_eq!(kayles.wins(&heaps), oracle.wins(&heaps), "{heaps:?}");
    }
    let dawson = Printed::of("game=0.07 --upto 24");
    assert!(dawson.title.ends_with("24 elements, and holds for heaps up to 24."));
    assert_eq!((dawson.order(), dawson.heaps.len(), dawson.preperiod), (24, 25, None));
}

fn why(words: &str) -> String {
    run(&format!("why {words}"), "").out.replace('\n', " ")
}

#[test]
fn why_speaks_of_the_quotient_that_chart_shows() {
    let (kayles, shown) = (Printed::of("game=kayles"), why("8 27 --game kayles --misere"));
    assert!(shown.contains("40 elements, and holds for every heap"), "{shown}");
    let after = |label| word(shown.split_once(label).unwrap().1.split([',', '.']).next().unwrap());
    assert_eq!(
        [after("[8]="), after("[27]="), after("product is ")],
        [&[8][..], &[27], &[8, 27]].map(|heaps| kayles.element(heaps))
    );
    assert!(why("5 5 --game kayles --misere").contains(" 40 elements"));
    assert!(why("0 --game 0.0 --misere").contains(" 1 element, "));
}

#[test]
fn why_names_the_losing_elements_and_what_the_winning_move_makes() {
    for name in ["kayles", "0.123"] {
        let printed = Printed::of(&format!("game={name}"));
        let mut oracle = Oracle::searching(&Rule::of(name).unwrap());
        for heaps in positions(6).iter().filter(|heaps| !heaps.is_empty()) {
            let shown = why(&format!("{} game={name} misere", kit::join(heaps, " ")));
            let after = |label, end| Some(shown.split_once(label)?.1.split_once(end)?.0);
            let losing = after("The losing elements are ", ".").expect(&shown);
            assert_eq!(Vec::from_iter(losing.split(',').map(word)), printed.losing);
            let left = oracle.winning_moves(heaps).first().map(|&(heap, (a, b))| {
                printed.element(&[&heaps[..heap], &[a, b], &heaps[heap + 1..]].concat())
            });
            let made = after("makes the product ", ", which loses for the other player");
            assert_eq!(made.map(word), left, "{shown}");
        }
    }
}

#[test]
fn why_says_only_what_is_true_of_the_game() {
    let shown = why("3 --game 0.333 --misere");
    assert!(
        shown.starts_with("Take 1, 2 or 3 from a heap.") && !shown.contains("split"),
        "{shown}"
    );
    assert!(why("5 1 --game kayles --misere").contains("1 and 3, the heaps are now 1 3 1, and I"));
    let rules = "Take 1 from a heap, leaving nothing; or 2 from a heap, leaving one part; or 3 from a \
                 heap. Whoever makes the last move wins.";
    assert!(why("3 --game 0.123").starts_with(rules));
}
