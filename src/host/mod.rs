//! What nimrom does on a computer. A [`Shim`] stands in for a board: it answers the same requests, with
//! a stronger solver. A `Client` sends requests to a real board. Both are a [`Backend`], which takes a
//! request as a line of text or as a *typed call*, such as [`Backend::outcome`]. [`check()`] tests that
//! a console follows the protocol.
//!
//! ```
//! use nimrom::host::{Backend, GameName, Problem, Shim};
//! use nimrom::{Outcome, Play};
//!
//! let mut shim = Shim::new();
//! let squares: GameName = "squares".parse()?;
//! assert_eq!(shim.outcome(Some(&squares), &[34], Play::Normal)?, Outcome::Lose);
//! assert_eq!(shim.ask("period moves=10,1,4")?, "moves=1,4,10 preperiod=16 period=11");
//!
//! let mut answers = Vec::new();
//! shim.judge(Problem::Summer, &mut "8\nConda\n8\nnoka\n".as_bytes(), &mut answers)?;
//! assert_eq!(answers, b"Nooo!!!\nYes!\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backend;
mod check;
mod chunks;
#[cfg(feature = "client")]
mod client;
mod error;
mod game_name;
mod judge;
mod limits;
mod shim;
mod solver;
mod state;
mod terminal;
mod text;
mod usage;
mod verbs;
mod winning;
mod wire;

pub use backend::Backend;
pub use check::{Checked, Sample, check, check_sample, check_with_own};
#[cfg(feature = "client")]
pub use client::{Client, PortError};
pub use error::{Code, Error};
pub use game_name::{GameName, ParseGameError};
pub use judge::Problem;
pub use limits::Limits;
pub use shim::Shim;
pub use solver::Progress;
pub use terminal::serve_stdio;
pub use text::Text;
pub use winning::WinningMoves;

pub use crate::game::number::{BadNumber, parse as parse_number};
