//! Subtraction games, in which a move takes one of a fixed set of amounts from a heap.

mod bake;
pub mod formula;
mod moves;
mod range;
mod set;
pub mod solver;
pub mod syntax;
mod table;
mod workspace;

pub use bake::{
    BAKED_GAMES, DEFAULT_GAME, DEFAULT_TABLE, Draft, LISTED, STOCK, STOCK_HAS_ONLY_ROWS,
};
pub use moves::{Moves, Stored};
pub use range::MoveRange;
pub use set::MoveSet;
pub use solver::DEFAULT_MOVES;
pub use syntax::MoveSetError;
pub use table::Table;
pub use workspace::{Storage, Workspace};
