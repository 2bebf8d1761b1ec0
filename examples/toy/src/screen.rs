//! What the player sees, and when.

use nimrom::console::{Error, Writer};
use nimrom::verbs::Watcher;
use nimrom::{Duel, Move, Turn};

use crate::TICK_MS;
use crate::button::Button;
use crate::menu::{GAMES, LEVELS};
use crate::picture::{FROWN, Layout, Picture, SMILE};

/// How long a blink is dark, and then lit.
const BLINK_MS: u32 = 256;
const TOO_MANY: Error =
    Error::new(&"too-big the LEDs have five rows, and a row shows five of a heap");

#[derive(Clone, Copy, Debug)]
#[repr(u8)] // The first must be all zeros, for a console in a `static` to take no flash.
pub enum Phase {
    /// A steps through the [`GAMES`] and then the [`LEVELS`], and B chooses.
    ChooseGame(usize),
    ChooseLevel(usize, usize),
    /// B would play this move.
    Offer(Move),
    Pause,
    /// The board shows the move that it is about to make.
    Reply(Move),
    Over {
        you_won: bool,
    },
}

#[derive(Debug)]
pub struct Screen {
    pub phase: Phase,
    /// How long this phase has lasted.
    pub elapsed_ms: u32,
    layout: Layout,
    buttons: [Button; 2],
}

impl Screen {
    pub const fn new() -> Self {
        Self {
            phase: Phase::ChooseGame(0),
            elapsed_ms: 0,
            layout: Layout::EMPTY,
            buttons: [Button::UNREAD; 2],
        }
    }

    /// Lets a tick pass, and tells whether A and B were pressed in it.
    pub fn tick(&mut self, [a_down, b_down]: [bool; 2]) -> [bool; 2] {
        self.elapsed_ms = self.elapsed_ms.wrapping_add(TICK_MS);
        [self.buttons[0].is_pressed(a_down), self.buttons[1].is_pressed(b_down)]
    }

    pub fn enter(&mut self, phase: Phase) {
        (self.phase, self.elapsed_ms) = (phase, 0);
    }

    pub fn picture(&self, duel: &Duel) -> Picture {
        // A blink starts dark, so that a press shows at once.
        let is_dark = (self.elapsed_ms / BLINK_MS).is_multiple_of(2);
        let gone = match self.phase {
            Phase::ChooseGame(icon) => return GAMES[icon],
            Phase::ChooseLevel(_, level) => return LEVELS[level],
            Phase::Over { you_won } => return if you_won { SMILE } else { FROWN },
            Phase::Offer(made) | Phase::Reply(made) if is_dark => {
                // A move that does not say what it leaves takes from the heap's end.
                let heap = duel.places().nth(made.heap).unwrap_or_default();
                let end = heap.end - made.leave.map_or(0, |leave| leave.right as u32);
                end - made.take as u32..end
            }
            _ => 0..0,
        };
        self.layout.draw(duel.places().flatten().filter(|place| !gone.contains(place)))
    }
}

impl Watcher for Screen {
    const COMMENTS: bool = false;

    fn admit(&self, heaps: &[u64]) -> Result<(), Error> {
        Layout::of(heaps).map(drop).ok_or(TOO_MANY)
    }

    /// Enters the phase that begins the present turn.
    fn follow<const ROOM: usize>(&mut self, duel: &Duel<ROOM>, is_new: bool) {
        if is_new {
            self.layout = Layout::of(duel.heaps()).unwrap_or(Layout::EMPTY);
        }
        self.enter(match (duel.turn(), duel.first_move()) {
            (Turn::Yours, Some(first)) => Phase::Offer(first),
            (Turn::Engines, _) => Phase::Pause,
            (turn, _) => Phase::Over { you_won: turn == Turn::YouWon },
        });
    }

    fn write(&self, reply: &mut Writer<'_>) {
        if let Phase::Offer(Move { heap, take, leave }) = self.phase {
            reply.number(" offer=", heap as u64 + 1);
            reply.number(":", take);
            if let Some(leave) = leave {
                reply.number(":", leave.left);
                reply.number(",", leave.right);
            }
        }
    }
}
