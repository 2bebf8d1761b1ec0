//! Named games: any game in which a move replaces a heap with none, one or two smaller heaps.
//!
//! A game's rule is a function that lists a heap's options, which are the things that one move can
//! leave of it. An octal game is one whose rule can be written as a code such as `0.77`. The digit in
//! the k-th place after the point says what a move that takes k counters may leave. It is the sum of 1
//! for nothing, 2 for one heap and 4 for two heaps. So in `0.77` a move takes 1 or 2, and may leave any
//! of those. A 4 before the point allows a split that takes nothing.
//!
//! Each named game is a [`HeapGame`], which is a [`Game`](crate::Game) like any other. [`KAYLES`],
//! [`DAWSONS_KAYLES`] and [`DAWSONS_CHESS`] come solved. For normal play,
//! [`bake_octal!`](crate::bake_octal) solves an octal game for every heap at compile time, and
//! [`bake_rule!`](crate::bake_rule) solves a rule of your own up to a largest heap, called its bound. A
//! build script solves far more, and misère play too: see [`baked!`](crate::baked).
//!
//! ```
//! use nimrom::rule::{HeapGame, KAYLES, Options};
//! use nimrom::{Game, Play, Sum};
//!
//! /// Take at most half.
//! const fn halves(heap: u64, to: &mut Options) {
//!     let mut take = 1;
//!     while take <= heap / 2 {
//!         to.leave(heap - take);
//!         take += 1;
//!     }
//! }
//!
//! static HALVES: HeapGame = nimrom::bake_rule!(halves, 100);
//!
//! assert_eq!(Sum::new(&KAYLES, &[5, 7], Play::Normal)?.value(), 6);
//! assert!(!Sum::new(&KAYLES, &[5, 1], Play::Misere)?.outcome().is_win());
//! assert_eq!((HALVES.value(7), HALVES.value(101)), (Some(0), None));
//! # Ok::<(), nimrom::Unsolved>(())
//! ```

#[doc(hidden)]
#[path = "baked.rs"]
pub mod __baked;
mod bake;
mod named;
pub(crate) mod octal;
mod options;
pub(crate) mod period;
mod quotient;
pub(crate) mod values;

/// What the macros expand to. Not part of the API.
#[doc(hidden)]
pub use bake::Draft as __Draft;
pub(crate) use bake::is_same;
pub use named::HeapGame;
#[cfg(feature = "std")]
pub(crate) use named::Law;
pub(crate) use options::Goal;
pub use options::{Options, grundy};
pub use quotient::Quotient;

/// Kayles, the octal game 0.77. A heap is a row of pins, and a move knocks down one pin or two
/// neighbours, which may split the row. It answers for any heap, in normal and in misère play.
pub static KAYLES: HeapGame<'static> = crate::baked!("kayles");

/// Dawson's Kayles, the octal game 0.07. A heap is a row of pins, and a move knocks down two
/// neighbours. It answers for any heap in normal play, and for heaps up to 24 in misère play.
pub static DAWSONS_KAYLES: HeapGame<'static> = crate::baked!("dawsons-kayles");

/// Dawson's chess, the octal game 0.137. A heap is a row of pins, and a move knocks down one pin
/// together with any that stand right beside it. It answers for any heap in normal play, and for heaps
/// up to 23 in misère play.
pub static DAWSONS_CHESS: HeapGame<'static> = crate::baked!("dawsons-chess");
