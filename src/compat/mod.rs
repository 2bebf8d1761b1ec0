//! The first API, which works a byte at a time. Every item is deprecated, and stays at the path
//! where it was released. Nothing outside this module uses it.

#![allow(deprecated)]

pub mod bytewise;
mod ends;
mod output;

pub use ends::{RxConsumer, RxProducer};
pub use output::Output;

use crate::game::Values;
use crate::{BAKED_GAMES, MoveSet, Position, Storage, TooBig, Workspace};

impl<S: Storage, const MOVES: usize> Workspace<S, MOVES> {
    /// The sum of `heaps`, to ask who wins it and how.
    ///
    /// # Errors
    /// If a heap lies beyond the storage and no period is proved within it.
    #[deprecated = "use `Workspace::game`, and `Sum::new` on that"]
    pub fn position<'a>(
        &'a mut self,
        set: &'a MoveSet<MOVES>,
        heaps: &'a [u64],
    ) -> Result<Position<'a>, TooBig> {
        self.game(set, heaps.iter().copied().max().unwrap_or(0))?;
        let moves = set.as_slice();
        let values = match BAKED_GAMES.iter().find(|table| table.moves().iter().eq(moves)) {
            Some(table) => Values::Baked(table),
            None => Values::Solved(self.proved()),
        };
        Ok(Position { moves, values, heaps })
    }
}
