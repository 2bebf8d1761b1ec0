//! A game of Nim for two buttons and 5 by 5 LEDs. It knows no hardware, so it runs on both
//! micro:bits and in tests.
//!
//! Every [`TICK_MS`], call [`Toy::tick`] with the buttons and show its [`Toy::picture`]. The
//! console that [`console`] makes holds the toy, and serves `win`, `move`, `new` and `board`.

#![no_std]

mod button;
mod game;
mod picture;
mod verbs;

use button::Button;
use game::{Game, MENU};
use nimrom::{Level, Move};
pub use picture::Picture;
pub use verbs::{ToyConsole, console};

/// The time from one [`Toy::tick`] to the next.
pub const TICK_MS: u32 = 10;
/// How long a blink is dark, and then lit.
const BLINK_MS: u32 = 256;
/// How long the board shows what your move left, and then its own move.
const PAUSE_MS: u32 = 500;
const REPLY_MS: u32 = 1250;

/// The icon of each level.
static LEVELS: [Picture; 4] = [
    Picture::drawn([".....", ".....", ".....", ".....", "#...."]),
    Picture::drawn([".....", ".....", ".....", ".#...", "##..."]),
    Picture::drawn([".....", ".....", "..#..", ".##..", "###.."]),
    Picture::drawn([".....", "...#.", "..##.", ".###.", "####."]),
];

#[derive(Clone, Copy, Debug)]
enum Phase {
    /// A steps through the [`MENU`] and then the [`LEVELS`], and B chooses.
    ChooseGame(usize),
    ChooseLevel(usize),
    /// B would play this move.
    Offer(Move),
    Pause,
    /// The board shows the move that it is about to make.
    Reply(Move),
    Over {
        you_won: bool,
    },
}

/// The game, and all that the player sees of it.
#[derive(Debug)]
pub struct Toy {
    game: Game,
    phase: Phase,
    /// How long this phase has lasted.
    elapsed_ms: u32,
    buttons: [Button; 2],
}

impl Toy {
    const fn new() -> Self {
        let (phase, buttons) = (Phase::ChooseGame(0), [Button::UP; 2]);
        Self { game: Game::new(), phase, elapsed_ms: 0, buttons }
    }

    /// Moves on by one tick, in which the buttons A and B are down or not. `random` is called only
    /// when the board has to move.
    pub fn tick(&mut self, [a_down, b_down]: [bool; 2], random: impl FnOnce() -> u32) {
        let (a, b) = (self.buttons[0].is_pressed(a_down), self.buttons[1].is_pressed(b_down));
        self.elapsed_ms = self.elapsed_ms.wrapping_add(TICK_MS);
        let next = match self.phase {
            Phase::ChooseGame(game) if a => Phase::ChooseGame(next_in(&MENU, game)),
            Phase::ChooseGame(game) if b => {
                self.game.start_from_menu(game);
                Phase::ChooseLevel(0)
            }
            Phase::ChooseLevel(level) if a => Phase::ChooseLevel(next_in(&LEVELS, level)),
            Phase::ChooseLevel(level) if b => {
                self.game.level = Level::ALL[level];
                self.your_turn()
            }
            Phase::Offer(take) if a => Phase::Offer(self.game.move_after(take)),
            Phase::Offer(take) if b => {
                self.game.make(take);
                Phase::Pause
            }
            Phase::Pause if self.elapsed_ms >= PAUSE_MS => match self.game.choose(random()) {
                Some(take) => Phase::Reply(take),
                None => Phase::Over { you_won: !self.game.is_won_when_stuck() },
            },
            Phase::Reply(take) if self.elapsed_ms >= REPLY_MS => {
                self.game.make(take);
                self.your_turn()
            }
            Phase::Over { .. } if a || b => Phase::ChooseGame(0),
            _ => return,
        };
        self.enter(next);
    }

    /// What the LEDs should show now.
    pub fn picture(&self) -> Picture {
        // A blink starts dark, so that a press shows at once.
        let is_dark = (self.elapsed_ms / BLINK_MS).is_multiple_of(2);
        match self.phase {
            Phase::ChooseGame(game) => MENU[game].icon,
            Phase::ChooseLevel(level) => LEVELS[level],
            Phase::Offer(take) | Phase::Reply(take) if is_dark => self.game.picture(Some(take)),
            Phase::Offer(_) | Phase::Reply(_) | Phase::Pause => self.game.picture(None),
            Phase::Over { you_won: true } => picture::SMILE,
            Phase::Over { you_won: false } => picture::FROWN,
        }
    }

    fn your_turn(&self) -> Phase {
        let over = Phase::Over { you_won: self.game.is_won_when_stuck() };
        self.game.first_move().map_or(over, Phase::Offer)
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.elapsed_ms) = (phase, 0);
    }
}

/// The index after `index`, or after the last the first.
fn next_in<T>(choices: &[T], index: usize) -> usize {
    if index + 1 < choices.len() { index + 1 } else { 0 }
}
