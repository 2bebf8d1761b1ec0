//! `nimrom chart`: a game's Grundy values on one screen. With `--misere` it shows the game's quotient
//! instead, the tables that decide misère play.

mod grid;
mod misere;
mod plot;

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use nimrom::Play;
use nimrom::host::{GameName, Shim};
use terminal_size::{Height, Width, terminal_size_of};

use crate::progress::AboveBar;
use crate::session::Session;
use crate::typed;

const LOSING: Style = AnsiColor::Red.on_default().bold();
const HEADING: Style = Style::new().bold();
/// The most characters of a game, written as in `moves=1,3,7`, that a chart's title shows.
const TITLE: usize = 66;

#[derive(Clone, Copy)]
struct Screen {
    width: usize,
    height: usize,
}

pub fn run(mut session: Session, shim: Shim, upto: Option<&str>) -> Result<()> {
    let (Width(width), Height(height)) =
        terminal_size_of(io::stdout()).unwrap_or((Width(80), Height(24)));
    let screen = Screen { width: usize::from(width).max(1), height: height.into() };
    match upto.map(typed::number).transpose()? {
        upto if session.request.play() == Play::Misere => {
            misere::draw(shim, &session.game_with_rule()?, upto, screen.width)
        }
        upto => {
            let game = session.game()?;
            match upto {
                None => grid::draw(&mut session, &game, screen),
                Some(last) => plot::draw(&mut session, &game, last, screen),
            }
        }
    }
}

/// Standard output, which drops the colours unless it is a terminal that wants them.
fn stdout() -> impl Write {
    AboveBar(anstream::stdout().lock())
}

fn shortened(game: &GameName) -> String {
    let word = game.to_string();
    if word.len() > TITLE { format!("{}...", &word[..TITLE]) } else { word }
}
