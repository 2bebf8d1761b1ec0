//! Sets of moves, straight from their definitions.

use crate::model::number;

const NAMES: [&str; 5] = ["nim", "squares", "primes", "fibonacci", "powers"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Move(u64),
    Range(u64, u64),
    Name(String),
}

impl Item {
    /// In the wire's grammar, in lower case.
    pub fn parse(word: &str) -> Option<Self> {
        let take = |word| number(word).filter(|&take| take > 0);
        match word.split_once("..") {
            _ if NAMES.contains(&word) => Some(Self::Name(word.to_owned())),
            None => take(word).filter(|&take| take <= u32::MAX.into()).map(Self::Move),
            Some((least, "")) => Some(Self::Range(take(least)?, u64::MAX)),
            Some((least, most)) => {
                (take(least)? <= take(most)?).then_some(Self::Range(take(least)?, take(most)?))
            }
        }
    }

    fn has(&self, n: u64) -> bool {
        match self {
            Self::Move(take) => n == *take,
            Self::Range(least, most) => (*least..=*most).contains(&n),
            Self::Name(name) => match &**name {
                "nim" => true,
                "squares" => n.isqrt().pow(2) == n,
                "primes" => n > 1 && (2..=n.isqrt()).all(|factor| !n.is_multiple_of(factor)),
                "powers" => n.is_power_of_two(),
                // Gessel's test.
                _ => [5 * n * n + 4, 5 * n * n - 4].iter().any(|m| m.isqrt().pow(2) == *m),
            },
        }
    }
}

/// The union of its items.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Set(pub Vec<Item>);

impl Set {
    pub fn parse(list: &str) -> Option<Self> {
        list.split(',').map(Item::parse).collect::<Option<_>>().map(Self)
    }

    /// The moves that a heap of this size allows.
    pub fn up_to(&self, heap: u64) -> Vec<u32> {
        (1..=heap).filter(|&n| self.0.iter().any(|item| item.has(n))).map(|n| n as u32).collect()
    }

    /// All its moves, if they are 255 at most and fit 32 bits.
    pub fn listed(&self) -> Option<Vec<u32>> {
        let mut moves = Vec::new();
        for item in &self.0 {
            match *item {
                Item::Move(take) => moves.push(take as u32),
                Item::Range(least, most) if most - least < 255 => {
                    moves.extend(u32::try_from(least).ok()?..=u32::try_from(most).ok()?)
                }
                _ => return None,
            }
        }
        moves.sort_unstable();
        moves.dedup();
        (moves.len() <= 255).then_some(moves)
    }

    /// Whether both have the same moves.
    pub fn is_like(&self, other: &Self) -> bool {
        self == other || (self.listed().is_some() && self.listed() == other.listed())
    }
}
