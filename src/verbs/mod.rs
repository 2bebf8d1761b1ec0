//! nimrom's own *verbs*, which are the kinds of request such as `win` and `new`, and the games that
//! they play.
//!
//! A firmware lists its games in a [`Catalog`], and its verbs in a tuple. What it leaves out is not
//! linked.
//!
//! ```
//! use nimrom::console::{Console, Serve};
//! use nimrom::verbs::{Catalog, FindMove, Games, Win};
//! use nimrom::{Game, bake, bake_octal};
//!
//! struct Mine;
//!
//! impl Catalog for Mine {
//!     const GAMES: &[&dyn Game] = &[&bake!(2, 5, 7), &bake!(1..), &bake_octal!("kayles")];
//! }
//!
//! let verbs = (Win::new(), FindMove::new());
//! let mut console: Console<Games<Mine>, _> = Console::serving(Games::new(), verbs);
//! let mut packet = [0; 64];
//!
//! console.answer(b"move 3 6 9 moves=1..");
//! let len = console.fill(&mut packet);
//! assert_eq!(&packet[..len], b"ok heap=3 take=4\r\n");
//!
//! console.answer(b"move 5 game=kayles");
//! let len = console.fill(&mut packet);
//! assert_eq!(&packet[..len], b"ok heap=1 take=1 leave=2,2\r\n");
//! ```

mod catalog;
pub(crate) mod choice;
mod games;
mod list;
mod others;
pub(crate) mod play;
pub(crate) mod request;
mod source;
mod standard;

pub use catalog::{Baked, Catalog, Start, Stock};
pub use games::{Games, OneGame};
pub use others::{CatalogOnly, ClosedForms, Others};
pub use play::{Arena, MakeMove, NewGame, PlayVerbs, Playing, ShowBoard, Watcher};
pub use request::Question;
pub use source::Source;
pub use standard::{
    ALL, All, Checkers, FindMove, Grundy, ListGames, ListValues, Period, Summer, Win,
};
