//! A game in progress, on heaps that can split.

use super::{Heap, HeapMove, HeapSum};
use crate::game::divide;
use crate::{Illegal, Level, Player};

/// A game in progress, with room for `ROOM` heaps at a time.
///
/// A move puts what it leaves in its heap's place, the smaller part first. So the heaps after it
/// move up when it is split, and down when nothing is left.
///
/// ```
/// use nimrom::rule::{HeapGame, HeapMatch, HeapMove, Leave};
/// use nimrom::{Level, Player};
///
/// static KAYLES: HeapGame = nimrom::bake_octal!("kayles");
///
/// let mut game = HeapMatch::<4>::new([KAYLES.heap(7)?])?;
/// game.make(HeapMove { heap: 0, leave: Leave::two(1, 5) })?;
///
/// let random = 0x5EED; // From your chip's generator.
/// while let Some(best) = game.choose(Level::Perfect, random) {
///     game.make(best)?;
/// }
/// assert_eq!(game.winner(), Some(Player::Second));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct HeapMatch<'a, const ROOM: usize> {
    heaps: heapless::Vec<Heap<'a>, ROOM>,
    mover: Player,
}

impl<'a, const ROOM: usize> HeapMatch<'a, ROOM> {
    /// The start of a game, with [`Player::First`] to move.
    ///
    /// # Errors
    /// [`Illegal::NoRoom`] for more than `ROOM` heaps.
    pub fn new(heaps: impl IntoIterator<Item = Heap<'a>>) -> Result<Self, Illegal> {
        let mut game = Self { heaps: heapless::Vec::new(), mover: Player::First };
        heaps.into_iter().try_for_each(|heap| game.heaps.push(heap)).or(Err(Illegal::NoRoom))?;
        Ok(game)
    }

    /// The heaps that are left.
    pub fn heaps(&self) -> &[Heap<'a>] {
        &self.heaps
    }

    /// Whose turn it is.
    pub const fn mover(&self) -> Player {
        self.mover
    }

    /// Every move that the rules allow, by heap and then [in its order](Heap).
    pub fn legal_moves(&self) -> impl Iterator<Item = HeapMove> {
        (self.heaps.iter().enumerate()).flat_map(|(index, heap)| {
            heap.moves().map(move |leave| HeapMove { heap: index, leave })
        })
    }

    /// Makes a move, and passes the turn.
    ///
    /// # Errors
    /// If the move is illegal, or is a split that finds no room. Nothing changes then.
    pub fn make(&mut self, HeapMove { heap: index, leave }: HeapMove) -> Result<(), Illegal> {
        let heap = *self.heaps.get(index).ok_or(Illegal::NoSuchHeap)?;
        if !heap.allows(leave) {
            return Err(Illegal::NotAMove);
        }
        let parts = [leave.smaller(), leave.larger()].into_iter().filter(|&size| size != 0);
        let before = self.heaps.iter().take(index).copied();
        let after = self.heaps.iter().skip(index + 1).copied();
        let next = Self::new(before.chain(parts.map(|size| Heap { size, ..heap })).chain(after))?;
        *self = Self { mover: self.mover.other(), ..next };
        Ok(())
    }

    /// Who won, or `None` while a move is left.
    pub fn winner(&self) -> Option<Player> {
        self.playable().next().is_none().then_some(self.mover.other())
    }

    /// A legal move at this `level`, or `None` once the game is over. `random` decides all that is
    /// left to chance. The room plays no part, so [`Self::make`] may yet refuse a split.
    ///
    /// In a lost position, the best move is any in the largest heap, where the opponent has the
    /// most room to go wrong.
    pub fn choose(&self, level: Level, random: u32) -> Option<HeapMove> {
        let winning = HeapSum::new(self.heaps.iter().copied()).winning_move();
        self.choose_knowing(winning, level, random)
    }

    /// [`Self::choose`], where something else, such as a board, has named the `winning` move.
    pub fn choose_knowing(
        &self,
        winning: Option<HeapMove>,
        level: Level,
        random: u32,
    ) -> Option<HeapMove> {
        let (rest, nth) = divide((random / 8).into(), self.playable().count().max(1) as u64);
        let (index, heap) = match level.plays_its_best(random) {
            true if winning.is_some() => return winning,
            true => self.playable().max_by_key(|(_, heap)| heap.size)?,
            false => self.playable().nth(nth as usize)?,
        };
        Some(HeapMove { heap: index, leave: heap.any_move(rest)? })
    }

    /// Each heap that allows a move, and its index.
    fn playable(&self) -> impl Iterator<Item = (usize, Heap<'a>)> {
        self.heaps.iter().copied().enumerate().filter(|(_, heap)| heap.moves().next().is_some())
    }
}

#[cfg(feature = "defmt")]
impl<const ROOM: usize> defmt::Format for HeapMatch<'_, ROOM> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "HeapMatch {{ heaps: {}, mover: {} }}", self.heaps(), self.mover);
    }
}
