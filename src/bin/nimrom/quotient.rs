//! A misère quotient as papers present it: by generators and relations, with a name for each element.
//!
//! A quotient sorts a game's positions into classes that play alike, called elements. The element of a
//! position is the product of its heaps' elements. The generators are a few heaps' elements, named `a`,
//! `b`, `c`…, of which all the others are products. A word is such a product written out, like `ab²`,
//! and an element's name is its shortest word. A relation says that two words are the same element,
//! like `a²=1`.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use nimrom::host::{Code, Error, GameName, Shim};
use nimrom::rule::Quotient;

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const EXPONENTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// A word, as the indices of its generators in rising order: `ab²` is `[0, 1, 1]`.
type Letters = Vec<usize>;

/// The quotient of `game` for the heaps up to `last`. If `last` is `None`, it goes on until a period is
/// proved or the `shim` reaches its limit of work.
pub fn solve<'a>(
    shim: &'a mut Shim,
    game: &'a GameName,
    last: Option<u64>,
) -> Result<Quotient<'a>, Error> {
    for heap in (0..28).map(|bits| 1 << bits).filter(|_| last.is_none()) {
        match shim.misere_game(game, heap) {
            Ok(solved) if solved.quotient().and_then(Quotient::period).is_none() => {}
            Err(error) if error.code() != Some(Code::TooBig) => return Err(error),
            _ => break,
        }
    }
    let solved = shim.misere_game(game, last.unwrap_or(0))?;
    Ok(*solved.quotient().expect("it is solved for misère play"))
}

pub struct Presentation {
    /// Each generator's name, and the least heap whose element it is.
    pub generators: Vec<(String, u64)>,
    /// Equations from which every product follows, as `b³=b`.
    pub relations: Vec<String>,
    /// Every element and its name, with the shortest names first.
    pub elements: Vec<(u16, String)>,
    /// The names of the elements that lose for the player to move, in the same order.
    pub losing: Vec<String>,
    /// The largest heap that the quotient holds for, or `None` if it has a period.
    pub last: Option<u64>,
}

impl Presentation {
    pub fn of(quotient: &Quotient<'_>) -> Result<Self> {
        let end = quotient.period().map_or(u64::MAX, |cycle| cycle.preperiod + cycle.period);
        let (mut heaps, mut found, mut last) = (Vec::new(), products(quotient, &[]), 0);
        for (heap, element) in (0..end).map_while(|heap| Some((heap, quotient.with(0, heap)?))) {
            if found.words.iter().all(|&(known, _)| known != element) {
                heaps.push(heap);
                found = products(quotient, &heaps);
            }
            last = heap;
        }
        ensure!(heaps.len() <= LETTERS.len(), "the quotient has more generators than letters");
        let equation =
            |(long, short): &(Letters, Letters)| format!("{}={}", name(long), name(short));
        let lost = found.words.iter().filter(|&&(element, _)| quotient.is_lost(element));
        Ok(Self {
            generators: (0..).map(|index| name(&[index])).take(heaps.len()).zip(heaps).collect(),
            relations: found.relations.iter().map(equation).collect(),
            elements: found.words.iter().map(|(element, word)| (*element, name(word))).collect(),
            losing: lost.map(|(_, word)| name(word)).collect(),
            last: quotient.period().is_none().then_some(last),
        })
    }

    pub fn name_of(&self, element: u16) -> &str {
        self.elements.iter().find(|named| named.0 == element).map_or("", |named| &named.1)
    }

    /// How many elements there are and which heaps they cover, as in
    /// `40 elements, and holds for every heap`.
    pub fn size(&self) -> String {
        let reach = self.last.map_or("every heap".to_owned(), |last| format!("heaps up to {last}"));
        let order = self.elements.len();
        format!("{order} element{}, and holds for {reach}", if order == 1 { "" } else { "s" })
    }
}

struct Products {
    /// Each element that is a product of the generators, with the word that names it: its shortest, and
    /// of those the first in alphabetical order.
    words: Vec<(u16, Letters)>,
    /// The relations, each as a word that is not in `words` and the one in `words` that it equals. A
    /// word is listed only if dropping any one letter gives a word in `words`, since the other
    /// equations follow from those.
    relations: Vec<(Letters, Letters)>,
}

/// Takes the elements of these `heaps` as the generators, and finds all their products, trying the
/// shortest words first.
fn products(quotient: &Quotient<'_>, heaps: &[u64]) -> Products {
    let (mut words, mut relations) = (vec![(0, Letters::new())], Vec::new());
    let (mut kept, mut next) = (BTreeSet::from([Letters::new()]), 0);
    while let Some((element, word)) = words.get(next).cloned() {
        for (index, &heap) in heaps.iter().enumerate().skip(word.last().copied().unwrap_or(0)) {
            let (product, longer) =
                (quotient.with(element, heap).unwrap_or(0), [&word[..], &[index]].concat());
            let is_least = || {
                (0..word.len())
                    .all(|at| kept.contains(&[&longer[..at], &longer[at + 1..]].concat()))
            };
            match words.iter().find(|&&(known, _)| known == product) {
                Some((_, shorter)) => {
                    relations.extend(is_least().then(|| (longer.clone(), shorter.clone())))
                }
                None => {
                    kept.insert(longer.clone());
                    words.push((product, longer));
                }
            }
        }
        next += 1;
    }
    Products { words, relations }
}

/// Writes a word with letters and exponents, as in `ab²`. The empty word is written `1`.
fn name(word: &[usize]) -> String {
    let power = |run: &[usize]| {
        let digits = if run.len() > 1 { run.len().to_string() } else { String::new() };
        let exponent = digits.bytes().map(|digit| EXPONENTS[usize::from(digit - b'0')]);
        format!("{}{}", &LETTERS[run[0]..=run[0]], String::from_iter(exponent))
    };
    if word.is_empty() { "1".to_owned() } else { word.chunk_by(|a, b| a == b).map(power).collect() }
}
