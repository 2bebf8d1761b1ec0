//! Heap games for two buttons and 5 by 5 LEDs. The toy knows no hardware, so it runs on both
//! micro:bits and in tests.
//!
//! Serve the [`console`], and every [`TICK_MS`] call [`tick`] with the buttons and show its picture.

#![no_std]

mod button;
mod menu;
mod picture;
mod screen;

use menu::{GAMES, LEVELS, next_in};
use nimrom::console::Console;
use nimrom::verbs::{FindMove, MakeMove, NewGame, Playing, ShowBoard, Watcher, Win};
use nimrom::{Duel, Game, Leave, Level, Move, Workspace};
pub use picture::Picture;
use screen::{Phase, Screen};

/// The time from one [`tick`] to the next.
pub const TICK_MS: u32 = 10;
/// How long the board shows what your move left, and then its own move.
const PAUSE_MS: u32 = 500;
const REPLY_MS: u32 = 1250;

/// The games, and the one in play, which the buttons and the verbs share.
type Toy = Playing<menu::Games, Workspace, Screen>;

/// The toy, and its verbs.
pub type ToyConsole = Console<Toy, (Win, FindMove, NewGame, MakeMove, ShowBoard)>;

/// A toy that shows its menu.
pub const fn console() -> ToyConsole {
    let verbs = (Win::new(), FindMove::new(), NewGame::new(), MakeMove::new(), ShowBoard::new());
    Console::serving(Playing::watched_by(Screen::new()), verbs)
}

/// Moves on by one tick, in which the buttons A and B are down or not, and gives what the LEDs should
/// show. `random` is called only when the board has to move. While the console has a reply to send,
/// time stands still.
pub fn tick(console: &mut ToyConsole, down: [bool; 2], random: impl FnOnce() -> u32) -> Picture {
    if let Some((toy, _)) = console.parts_mut() {
        advance(toy, down, random);
    }
    let (duel, screen) = console.parts().0.parts();
    screen.picture(duel)
}

fn advance(toy: &mut Toy, down: [bool; 2], random: impl FnOnce() -> u32) {
    let (duel, game, screen) = toy.resume();
    let ([a, b], elapsed_ms) = (screen.tick(down), screen.elapsed_ms);
    let make = |screen: &mut Screen, duel: &mut Duel, made: Move| {
        // A move that was offered or chosen is legal.
        let _ = duel.make(game, made);
        screen.follow(duel, false);
    };
    match screen.phase {
        Phase::ChooseGame(icon) if a => screen.enter(Phase::ChooseGame(next_in(&GAMES, icon))),
        Phase::ChooseGame(icon) if b => screen.enter(Phase::ChooseLevel(icon, 0)),
        Phase::ChooseLevel(icon, level) if a => {
            screen.enter(Phase::ChooseLevel(icon, next_in(&LEVELS, level)))
        }
        // The menu's heaps are all solved, and all fit.
        Phase::ChooseLevel(icon, level) if b => drop(toy.start(icon + 1, Level::ALL[level])),
        Phase::Offer(offered) if a => screen.enter(Phase::Offer(offer_after(duel, game, offered))),
        Phase::Offer(made) if b => make(screen, duel, made),
        Phase::Pause if elapsed_ms >= PAUSE_MS => {
            duel.stir(random());
            match duel.choose(game) {
                Ok(Some(reply)) => screen.enter(Phase::Reply(reply)),
                _ => screen.follow(duel, false),
            }
        }
        Phase::Reply(made) if elapsed_ms >= REPLY_MS => make(screen, duel, made),
        Phase::Over { .. } if a || b => {
            screen.enter(Phase::ChooseGame(0));
            duel.end();
        }
        _ => {}
    }
}

/// The next move to offer, or after the last the first: by heap, by take, and then along the row.
fn offer_after(duel: &Duel, game: &impl Game, offered: Move) -> Move {
    let mut next = offered;
    while let Some(&size) = duel.heaps().get(next.heap) {
        next = match next.leave {
            Some(Leave { left, right: right @ 1.. }) => {
                Move { leave: Some(Leave::two(left + 1, right - 1)), ..next }
            }
            _ if next.take < size => {
                let leave = next.leave.map(|_| Leave::one(size - next.take - 1));
                Move { take: next.take + 1, leave, ..next }
            }
            _ => Move { heap: next.heap + 1, take: 0, leave: next.leave.map(|_| Leave::NOTHING) },
        };
        if duel.allows(game, next) {
            return next;
        }
    }
    duel.first_move().unwrap_or(offered)
}
