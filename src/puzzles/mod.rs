//! Two problems from programming contests, [`Summer`] and [`Checkers`]. Each is a heap game in
//! disguise, and asks whether the first player wins.

mod checkers;
mod summer;

pub use checkers::{Bosses, Checkers};
pub use summer::{Friend, Summer};
