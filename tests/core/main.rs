//! The `no_std` library, in process.

mod adapters;
mod baking;
mod compat;
mod console;
mod engine;
mod games;
mod heap_games;
mod published;
mod puzzles;
mod queue;
mod rules;
mod sums;
mod syntax;
mod traits;
