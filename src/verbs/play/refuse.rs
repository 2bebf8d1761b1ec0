//! What a refusal in play says: the cause, and then what to type instead.

use core::mem::replace;

use super::new::NO_SUCH_START;
use super::once::WRONG_ID;
use super::say::Describe;
use super::{Offered, Seat};
use crate::console::keys::is_printable;
use crate::console::{Error, WIDTH, Writer};
use crate::game::room_after;
use crate::{Game, Illegal, Turn};

/// Why a person's move is refused. The `Error` is the first words of the reply, and the [`Advice`] says
/// what [`Seat::advise`] appends to them.
///
/// Each cause is a constant, not a variant, so that a firmware links only the texts that it can give.
#[derive(Clone, Copy, Debug)]
pub struct Misstep(pub Error, pub Advice);

/// What follows the cause in the refusal of a move.
#[derive(Clone, Copy, Debug)]
pub enum Advice {
    /// Nothing follows, since the cause says all that is needed.
    None,
    /// An example of a legal move. For [`Misstep::WRONG_PLACE`], words such as "at an end of a group"
    /// come first, which say where that many pins may be knocked down.
    Example,
    /// How a move is typed, with a legal one.
    Form,
    /// The game's rule.
    Rule,
}

impl Misstep {
    /// A word is missing, or there is one too many.
    pub const WORDS: Self = Self(Error::new(&"bad-args not a move"), Advice::Form);
    /// Where a number belongs there is something else.
    pub const NUMBER: Self = Self(Error::new(&"bad-number not a move"), Advice::Form);
    /// In a game of several heaps, the two numbers of a move are joined by a comma.
    pub const COMMA: Self = Self(
        Error::new(&"bad-number put a space between the heap and how many, such as 1 2"),
        Advice::None,
    );
    pub const IN_GROUPS: Self = Self(
        Error::new(&"bad-number a 0 after a comma looks like one number; put a space"),
        Advice::None,
    );
    pub const PIN_OR_COUNT: Self =
        Self::with_example(&"bad-args write pins PIN, or else take HEAP COUNT");
    pub const NO_PINS: Self = Self::with_example(&"illegal-move this game has no pins");
    pub const NO_SUCH_PIN: Self = Self::with_example(&"illegal-move there is no such pin");
    pub const PIN_TWICE: Self = Self::with_example(&"illegal-move you gave a pin twice");
    pub const NOT_TOGETHER: Self =
        Self::with_example(&"illegal-move those pins do not stand together");
    pub const PIN_DOWN: Self = Self::with_example(&"illegal-move that pin is down");
    pub const SOME_DOWN: Self = Self::with_example(&"illegal-move one of those pins is down");
    pub const WRONG_PLACE: Self = Self::with_example(&"illegal-move that is allowed only");
    pub const LATE_PASS: Self = Self::with_example(&"illegal-move it is too late to pass");
    const NOT_A_MOVE: Self = Self(Error::new(&"illegal-move not allowed"), Advice::Rule);

    const fn with_example(cause: &'static &'static str) -> Self {
        Self(Error::new(cause), Advice::Example)
    }
}

impl From<Illegal> for Misstep {
    fn from(illegal: Illegal) -> Self {
        match illegal {
            Illegal::NoSuchHeap => Self::with_example(&"illegal-move there is no such heap"),
            Illegal::NotAMove => Self::NOT_A_MOVE,
            Illegal::TooFew => Self::with_example(&"illegal-move the heap holds fewer than that"),
            Illegal::WrongTotal => {
                Self::with_example(&"illegal-move that does not add up to the heap")
            }
        }
    }
}

impl<const ROOM: usize> Seat<ROOM> {
    /// Appends what two refusals leave open: the next `id` after [`WRONG_ID`], and the names of the
    /// starts after [`NO_SUCH_START`]. It adds nothing to any other `refusal`.
    pub fn explain<D: Describe>(&self, refusal: Error, reply: &mut Writer<'_>) {
        if refusal == WRONG_ID {
            reply.small("", self.changes.next());
        } else if refusal == NO_SUCH_START {
            let starts = |out: &mut Writer<'_>| {
                let mut label = "new ";
                for start in D::STARTS {
                    out.text(replace(&mut label, ", "));
                    out.text(start.name);
                }
                out.text(if D::STARTS.is_empty() { "help" } else { "" });
            };
            write_if_it_fits(refusal, &starts, "help", reply);
        }
    }

    /// Appends advice on what to type, if `refusal` is the one that the person's last move got. It does
    /// so too if the line had an unknown verb while it was the person's turn.
    pub fn advise(
        &self,
        refusal: Error,
        offered: Offered,
        device: &impl Describe,
        reply: &mut Writer<'_>,
    ) {
        let form = self.form(offered, device);
        match self.advice {
            // A word that is no verb is most likely a try at a move.
            _ if refusal == Error::UNKNOWN_COMMAND && self.duel.turn() == Turn::Yours => {
                self.write_form(", or give ", form, reply);
            }
            _ if self.refusal != Some(refusal) => {}
            Advice::None => {}
            Advice::Example => {
                reply.text(self.place.unwrap_or_default());
                self.write_example(". You could type:", form, reply);
            }
            Advice::Form => self.write_form(". Give ", form, reply),
            Advice::Rule => {
                let rule = |out: &mut Writer<'_>| {
                    out.text(". ");
                    self.write_rule(device, form, out);
                };
                write_if_it_fits(refusal, &rule, ". Type help for the rules.", reply);
            }
        }
    }

    /// Appends the limits to the refusal `NO_ROOM`, which `new` gets if splits in `game` could make
    /// over `ROOM` heaps. They are `ROOM` itself, and the largest single heap that a game may begin
    /// with.
    pub fn write_limits(game: &(impl Game + ?Sized), reply: &mut Writer<'_>) {
        reply.small("", ROOM as u32);
        reply.text(" heaps");
        // This looks for the smallest heap that is refused, and need not look past `33 * ROOM + 1`. In
        // an octal game each split costs at most 33 counters: up to 32 that are taken, and one for the
        // new heap. So if the game splits at all, a heap of that size could become over `ROOM` heaps.
        if let Some(past) =
            (1..33 * ROOM as u32 + 2).find(|&size| room_after(ROOM, game, size.into()).is_err())
        {
            reply.small("; a heap alone may hold ", past - 1);
        }
    }
}

/// Ends a `refusal` with what `write` gives, or with `otherwise` if that is too wide or not plain ASCII.
/// A reply is one line, so it cannot be wrapped as a comment is.
fn write_if_it_fits(
    refusal: Error,
    write: &dyn Fn(&mut Writer<'_>),
    otherwise: &'static str,
    reply: &mut Writer<'_>,
) {
    let mut width = "err ".len() + refusal.text().len();
    let measure = &mut |bytes: &[u8]| {
        bytes.iter().for_each(|&byte| width += if is_printable(byte) { 1 } else { WIDTH })
    };
    write(&mut Writer::new(measure, None));
    if width <= WIDTH { write(reply) } else { reply.text(otherwise) }
}
