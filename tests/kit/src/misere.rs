//! Misère play where heaps can split, with no quotient.

use std::collections::HashMap;

use crate::rules::{Left, Rule, Values};

/// Every position of up to this many `counters` but the empty one, each with its largest heap first.
pub fn positions(counters: u64) -> Vec<Vec<u64>> {
    let mut all = Vec::from_iter((1..=counters).map(|heap| vec![heap]));
    for index in 0.. {
        let Some(position) = all.get(index).cloned() else { break };
        let most = position[position.len() - 1].min(counters - position.iter().sum::<u64>());
        all.extend((1..=most).map(|heap| [&position[..], &[heap]].concat()));
    }
    all
}

/// Tells who wins: by a search of the game tree, or in Kayles by a published rule.
pub struct Oracle {
    rule: Rule,
    known: HashMap<Vec<u64>, bool>,
    kayles: Option<Values>,
}

impl Oracle {
    pub fn searching(rule: &Rule) -> Self {
        Self { rule: rule.clone(), known: HashMap::new(), kayles: None }
    }

    /// For heaps of any size. Of their splits it tries those with a smaller part up to 200.
    pub fn of_kayles() -> Self {
        let rule = Rule::of("kayles").unwrap();
        Self { kayles: Some(rule.values(200)), ..Self::searching(&rule) }
    }

    pub fn wins(&mut self, heaps: &[u64]) -> bool {
        let mut heaps = Vec::from_iter(heaps.iter().copied().filter(|&heap| heap > 0));
        if let Some(values) = &self.kayles {
            return sibert_conway(&heaps, values);
        }
        heaps.sort_unstable();
        if let Some(&wins) = self.known.get(&heaps) {
            return wins;
        }
        let moves = self.moves(&heaps);
        let wins = moves.is_empty() || moves.iter().any(|&made| self.is_winning(&heaps, made));
        self.known.insert(heaps, wins);
        wins
    }

    /// Every move to a loss, with its heap's index: by heap, by falling take, and by rising part.
    pub fn winning_moves(&mut self, heaps: &[u64]) -> Vec<(usize, Left)> {
        let mut moves = self.moves(heaps);
        moves.retain(|&made| self.is_winning(heaps, made));
        moves
    }

    fn moves(&self, heaps: &[u64]) -> Vec<(usize, Left)> {
        let of = |(index, &heap)| self.rule.moves(heap, 200).map(move |left| (index, left));
        heaps.iter().enumerate().flat_map(of).collect()
    }

    fn is_winning(&mut self, heaps: &[u64], (index, (a, b)): (usize, Left)) -> bool {
        !self.wins(&[&heaps[..index], &heaps[index + 1..], &[a, b]].concat())
    }
}

/// Sibert and Conway, "Mathematical Kayles", 1992: misère Kayles has the outcome of normal play,
/// but for some patterns of small heaps.
fn sibert_conway(heaps: &[u64], values: &Values) -> bool {
    const EVEN: fn(usize) -> bool = |count| count % 2 == 0;
    const ODD: fn(usize) -> bool = |count| count % 2 == 1;
    const ONE: fn(usize) -> bool = |count| count == 1;
    /// How many heaps have each of some sizes. There is no other heap.
    type Pattern = &'static [(fn(usize) -> bool, &'static [u64])];
    const WON: [Pattern; 3] = [
        &[(EVEN, &[5]), (EVEN, &[4, 1])],
        &[(EVEN, &[17, 12, 9]), (EVEN, &[20, 4, 1])],
        &[(ONE, &[25]), (EVEN, &[17, 12, 9]), (ODD, &[20, 4, 1])],
    ];
    const LOST: [Pattern; 6] = [
        &[(ODD, &[5]), (ODD, &[4, 1])],
        &[(EVEN, &[5]), (ODD, &[4, 1])],
        &[(ODD, &[9]), (EVEN, &[4, 1])],
        &[(ONE, &[12]), (EVEN, &[4, 1])],
        &[(EVEN, &[17, 12, 9]), (ODD, &[20, 4, 1])],
        &[(ONE, &[25]), (ODD, &[9]), (ODD, &[4, 1])],
    ];
    let count = |sizes: &[u64]| heaps.iter().filter(|heap| sizes.contains(heap)).count();
    let fits = |pattern: &Pattern| {
        pattern.iter().all(|(holds, sizes)| holds(count(sizes)))
            && pattern.iter().map(|(_, sizes)| count(sizes)).sum::<usize>() == heaps.len()
    };
    let normal = heaps.iter().fold(0, |xor, &heap| xor ^ values.get(heap).unwrap()) != 0;
    WON.iter().any(fits) || (normal && !LOST.iter().any(fits))
}

/// Seeded positions of Kayles: the small heaps that the patterns have, and heaps of up to 64 bits.
pub fn kayles_positions(seed: u64) -> impl Iterator<Item = Vec<u64>> {
    let mut rng = fastrand::Rng::with_seed(seed);
    std::iter::repeat_with(move || {
        let (count, rarity) = (rng.usize(1..7), rng.u8(1..9));
        let heap = |_| match rng.u8(..rarity) {
            0 => rng.u64(..) >> rng.u8(..64),
            _ => rng.choice([1, 1, 4, 5, 9, 12, 17, 20, 25]).unwrap(),
        };
        (0..count).map(heap).collect()
    })
}
