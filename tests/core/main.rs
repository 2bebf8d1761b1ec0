//! The `no_std` library, in process.

mod adapters;
mod again;
mod baking;
mod console;
mod engine;
mod games;
mod heap_games;
mod matches;
mod misere;
mod mistakes;
mod playing;
mod published;
mod puzzles;
mod queue;
mod room;
mod sums;
mod syntax;
mod traits;
