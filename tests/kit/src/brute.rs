//! The games, straight from their rules.

use std::collections::HashMap;

/// The Grundy values of the heaps below `len`.
pub fn grundy_values(moves: &[u32], len: usize) -> Vec<u8> {
    let mut values: Vec<u8> = Vec::with_capacity(len);
    for heap in 0..len {
        let reaches = |value: u8| {
            moves.iter().any(|&take| take as usize <= heap && values[heap - take as usize] == value)
        };
        values.push((0..=u8::MAX).find(|&value| !reaches(value)).unwrap());
    }
    values
}

/// The first `len` Grundy values, for any number of moves.
pub fn wide_values(moves: &[u32], len: usize) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::with_capacity(len);
    for heap in 0..len {
        let mut reached = vec![false; moves.len() + 1];
        for &take in moves.iter().filter(|&&take| take as usize <= heap) {
            reached[values[heap - take as usize] as usize] = true;
        }
        values.push(reached.iter().position(|&reached| !reached).unwrap() as u64);
    }
    values
}

/// The least preperiod and period of `values`, whose every `window` in a row decide the rest, if a
/// window recurs in them. The first that is seen twice gives both.
pub fn cycle<T: Eq + std::hash::Hash>(values: &[T], window: usize) -> Option<(u64, u64)> {
    let mut seen = HashMap::new();
    let mut states = values.windows(window).zip(0..);
    states.find_map(|(state, start)| seen.insert(state, start).map(|first| (first, start - first)))
}

/// The least preperiod and period, by the nearest earlier copy of the last window. It is quicker for
/// long windows.
pub fn least_cycle<T: Eq>(values: &[T], window: usize) -> Option<(u64, u64)> {
    let last = values.len() - window;
    let period = (1..=last).find(|period| values[last - period..][..window] == values[last..])?;
    let preperiod = (0..values.len() - period).rfind(|&heap| values[heap] != values[heap + period]);
    Some((preperiod.map_or(0, |heap| heap as u64 + 1), period as u64))
}

/// A Grundy sequence, computed until a state recurs or a limit is reached.
pub struct Sequence {
    values: Vec<u8>,
    /// The least preperiod and period.
    pub cycle: Option<(u64, u64)>,
}

impl Sequence {
    pub fn new(moves: &[u32], limit: usize) -> Self {
        let window = *moves.iter().max().unwrap() as usize;
        let mut len = 64;
        loop {
            let values = grundy_values(moves, len.min(limit));
            let cycle = cycle(&values, window);
            if cycle.is_some() || len >= limit {
                return Self { values, cycle };
            }
            len *= 4;
        }
    }

    pub fn get(&self, heap: u64) -> Option<u8> {
        let index = match self.cycle {
            Some((preperiod, period)) if heap >= preperiod => {
                preperiod + (heap - preperiod) % period
            }
            _ => heap,
        };
        self.values.get(index as usize).copied()
    }
}

/// A search of the game tree, which knows nothing of Grundy values.
pub struct Search {
    moves: Vec<u32>,
    misere: bool,
    known: HashMap<Vec<u64>, bool>,
}

impl Search {
    pub fn new(moves: &[u32], misere: bool) -> Self {
        let mut moves = moves.to_vec();
        moves.sort_by(|a, b| b.cmp(a));
        Self { moves, misere, known: HashMap::new() }
    }

    pub fn wins(&mut self, heaps: &[u64]) -> bool {
        if let Some(&wins) = self.known.get(heaps) {
            return wins;
        }
        let stuck = heaps.iter().all(|&heap| self.moves.iter().all(|&take| u64::from(take) > heap));
        let wins = if stuck { self.misere } else { self.winning_move(heaps).is_some() };
        self.known.insert(heaps.to_vec(), wins);
        wins
    }

    /// Every legal move to a lost position, by heap, from 0, and then by take.
    pub fn winning_moves(&mut self, heaps: &[u64]) -> Vec<(usize, u32)> {
        let tries = (0..heaps.len())
            .flat_map(|heap| self.moves.iter().rev().map(move |&take| (heap, take)));
        let mut tries: Vec<_> =
            tries.filter(|&(heap, take)| u64::from(take) <= heaps[heap]).collect();
        tries.dedup();
        tries.retain(|&(heap, take)| {
            let mut after = heaps.to_vec();
            after[heap] -= u64::from(take);
            !self.wins(&after)
        });
        tries
    }

    /// The first heap, from 0, with a legal move to a lost position, and the largest such take.
    pub fn winning_move(&mut self, heaps: &[u64]) -> Option<(usize, u32)> {
        for heap in 0..heaps.len() {
            for take in self.moves.clone() {
                let Some(left) = heaps[heap].checked_sub(take.into()) else { continue };
                let mut after = heaps.to_vec();
                after[heap] = left;
                if !self.wins(&after) {
                    return Some((heap, take));
                }
            }
        }
        None
    }
}

/// Whether the mover wins each single heap below `len`, in normal play.
pub fn wins(moves: &[u32], len: usize) -> Vec<bool> {
    let mut wins: Vec<bool> = Vec::new();
    for heap in 0..len {
        wins.push(moves.iter().any(|&take| take as usize <= heap && !wins[heap - take as usize]));
    }
    wins
}

/// Whether YSY wins Summer, for each N below `len`.
pub fn summer(girl: bool, len: usize) -> Vec<bool> {
    const CUPS: [u32; 4] = [1, 3, 7, 8];
    if !girl {
        return wins(&CUPS, len);
    }
    // Whether she can be handed the last gallon, with YSY to move and with her to move.
    let (mut his_turn, mut her_turn) = (vec![true], vec![false]);
    for gallons in 1..len {
        let left = || CUPS.iter().filter_map(|&cup| gallons.checked_sub(cup as usize));
        his_turn.push(left().any(|left| her_turn[left]));
        her_turn.push(left().any(|left| his_turn[left]));
    }
    his_turn.into_iter().map(|she_can_win| !she_can_win).collect()
}

/// Whether the first player wins a Checkers race, played square by square from the far end.
pub fn race(squares: u64, steps: [u64; 2]) -> bool {
    let mut wins = vec![false; squares as usize + 1];
    for square in (1..=squares).rev() {
        wins[square as usize] =
            steps.iter().any(|step| square + step <= squares && !wins[(square + step) as usize]);
    }
    wins[1]
}

/// The races against Gevjon, Tyr and Hoder.
pub fn checkers([n1, n2, n3, a, b, c, d]: [u64; 7]) -> [bool; 3] {
    [race(n1, [a, a]), race(n2, [1, b]), race(n3, [c, d])]
}
