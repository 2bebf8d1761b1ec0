//! nimrom's own verbs, and the games that they play.
//!
//! A firmware lists its games in a [`Catalog`], and its verbs in a tuple. What it leaves out is not
//! linked.
//!
//! ```
//! use nimrom::console::{Console, Serve};
//! use nimrom::verbs::{Catalog, Games, Move, Win};
//! use nimrom::{Game, bake};
//!
//! struct Mine;
//!
//! impl Catalog for Mine {
//!     const GAMES: &[&dyn Game] = &[&bake!(2, 5, 7), &bake!(1..)];
//! }
//!
//! let mut console: Console<Games<Mine>, _> = Console::serving(Games::new(), (Win::new(), Move::new()));
//! let mut packet = [0; 64];
//!
//! console.answer(b"move 3 6 9 moves=1..");
//! let len = console.fill(&mut packet);
//! assert_eq!(&packet[..len], b"ok heap=3 take=4\r\n");
//! ```

mod games;
pub(crate) mod list;
pub(crate) mod source;
pub(crate) mod standard;

pub use games::{Baked, Catalog, Games, Others};
pub use source::{Question, Source};
pub use standard::{ALL, All, Checkers, Grundy, ListGames, Move, Period, Summer, Table, Win};
