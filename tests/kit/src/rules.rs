//! Heap games whose heaps can split, straight from their rules.

use std::collections::HashMap;

/// What a move leaves: the smaller heap and the larger, with 0 for none.
pub type Left = (u64, u64);

#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    /// The digits, from `d0`.
    Octal(Vec<u32>),
    Grundy,
    /// Take at most half.
    Halves,
}

/// An octal code as a reply writes it, if `text` is one.
pub fn code(text: &str) -> Option<String> {
    let (first, digits) = text.split_once('.')?;
    let kept = digits.trim_end_matches('0');
    let is_octal = !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(8));
    (["0", "4"].contains(&first) && is_octal && kept.len() <= 32)
        .then(|| format!("{first}.{kept:0<1}"))
}

/// Every code of up to three digits, with either `d0`.
pub fn short_codes() -> impl Iterator<Item = String> {
    (0..1024).map(|number| format!("{}.{:03o}", number / 512 * 4, number % 512))
}

/// Codes of 4 to 32 digits, of which some are mostly zeros, and some never split.
pub fn long_codes(seed: u64) -> impl Iterator<Item = String> {
    let mut rng = fastrand::Rng::with_seed(seed);
    std::iter::repeat_with(move || {
        let (first, top, rarity) = (4 * rng.u8(..2), rng.u8(3..8), rng.u8(1..6));
        let digits =
            (0..rng.u8(4..=32)).map(|_| if rng.u8(..rarity) == 0 { rng.u8(..=top) } else { 0 });
        format!("{first}.{}", crate::join(digits, ""))
    })
}

impl Rule {
    /// The rule with this name or code.
    pub fn of(name: &str) -> Option<Self> {
        let code = code(match name {
            "grundy" => return Some(Self::Grundy),
            "halves" => return Some(Self::Halves),
            "kayles" => "0.77",
            "dawsons-kayles" => "0.07",
            "dawsons-chess" => "0.137",
            "officers" => "0.6",
            "treblecross" => "0.007",
            other => other,
        })?;
        Some(Self::Octal(code.chars().filter_map(|digit| digit.to_digit(8)).collect()))
    }

    /// Whether a move may leave this of `heap`.
    pub fn allows(&self, heap: u64, (a, b): Left) -> bool {
        let Some(take) = heap.checked_sub(a).and_then(|rest| rest.checked_sub(b)) else {
            return false;
        };
        let heaps_left = u32::from(a > 0) + u32::from(b > 0);
        a <= b
            && match self {
                Self::Octal(digits) => {
                    digits.get(take as usize).is_some_and(|digit| digit >> heaps_left & 1 == 1)
                }
                Self::Grundy => take == 0 && a > 0 && a != b,
                Self::Halves => a == 0 && (1..=heap / 2).contains(&take),
            }
    }

    /// The moves with a smaller part of at `most` this: the largest take first, then the least part.
    pub fn moves(&self, heap: u64, most: u64) -> impl Iterator<Item = Left> {
        let (largest, most) = match self {
            Self::Octal(digits) => (heap.min(digits.len() as u64 - 1), most),
            Self::Grundy => (0, most),
            Self::Halves => (heap / 2, 0),
        };
        let totals = (0..=largest).rev().map(move |take| heap - take);
        let all =
            totals.flat_map(move |total| (0..=most.min(total / 2)).map(move |a| (a, total - a)));
        all.filter(move |&left| self.allows(heap, left))
    }

    /// The Grundy values of the heaps below `len`.
    pub fn values(&self, len: usize) -> Values {
        let mut values: Vec<u64> = Vec::new();
        for heap in 0..len as u64 {
            let mut reached =
                vec![false; 2 * values.iter().max().map_or(1, |&top| top as usize + 1)];
            self.moves(heap, heap).for_each(|(a, b)| {
                reached[(values[a as usize] ^ values[b as usize]) as usize] = true;
            });
            values.push(reached.iter().take_while(|&&reached| reached).count() as u64);
        }
        // Guy and Smith's theorem, as they state it.
        let proved = |&(preperiod, period): &(usize, usize)| match self {
            Self::Octal(digits) => 2 * (preperiod.max(1) + period) + digits.len() - 1 <= len,
            _ => false,
        };
        let cycle = (1..len / 2).map(|period| (preperiod(&values, period), period)).find(proved);
        Values { values, cycle }
    }
}

/// From where `values` repeat with this `period`.
pub fn preperiod<T: PartialEq>(values: &[T], period: usize) -> usize {
    (0..values.len() - period).rfind(|&n| values[n] != values[n + period]).map_or(0, |n| n + 1)
}

pub struct Values {
    pub values: Vec<u64>,
    /// The least preperiod and period, if the values prove them.
    pub cycle: Option<(usize, usize)>,
}

impl Values {
    pub fn get(&self, heap: u64) -> Option<u64> {
        self.values.get(heap as usize).copied().or_else(|| {
            let (preperiod, period) = self.cycle?;
            Some(self.values[preperiod + ((heap - preperiod as u64) % period as u64) as usize])
        })
    }

    /// The moves that give the sum of `heaps` the value `wanted`, each with its heap's index. Of a heap
    /// past the values, only those with a part among them.
    pub fn moves_to(&self, rule: &Rule, heaps: &[u64], wanted: u64) -> Vec<(usize, Left)> {
        let value = |heap| self.get(heap).unwrap();
        let sum = heaps.iter().fold(0, |xor, &heap| xor ^ value(heap));
        let moves = heaps.iter().enumerate().flat_map(|(index, &heap)| {
            let all = rule.moves(heap, self.values.len() as u64);
            let hits = all.filter(move |&(a, b)| sum ^ value(heap) ^ value(a) ^ value(b) == wanted);
            hits.map(move |left| (index, left))
        });
        moves.collect()
    }
}

/// Plays out whole positions, with no theory of sums.
pub struct Search {
    rules: Vec<Rule>,
    known: HashMap<(Vec<(usize, u64)>, u64), bool>,
}

impl Search {
    pub fn new(rules: &[Rule]) -> Self {
        Self { rules: rules.to_vec(), known: HashMap::new() }
    }

    /// Whether the mover wins `heaps`, each with the index of its rule, beside a Nim heap of `nim`.
    /// So their Grundy value is the one `nim` that loses.
    pub fn wins(&mut self, heaps: &[(usize, u64)], nim: u64) -> bool {
        let mut heaps = Vec::from_iter(heaps.iter().copied().filter(|&(_, size)| size > 0));
        heaps.sort_unstable();
        if let Some(&wins) = self.known.get(&(heaps.clone(), nim)) {
            return wins;
        }
        let wins = (0..nim).any(|less| !self.wins(&heaps, less))
            || heaps.iter().enumerate().any(|(index, &(rule, size))| {
                Vec::from_iter(self.rules[rule].moves(size, size)).into_iter().any(|(a, b)| {
                    let next = [&heaps[..index], &heaps[index + 1..], &[(rule, a), (rule, b)]];
                    !self.wins(&next.concat(), nim)
                })
            });
        self.known.insert((heaps, nim), wins);
        wins
    }
}
