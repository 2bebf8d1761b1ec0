//! The `#` lines that lead a person through a game: they give the rules, draw the position and say what
//! to type. The folder's `mod.rs` defines the terms.

use super::read::only_heap;
use super::say::{self, Describe};
use super::{Offered, Request, Seat};
use crate::console::{Comments, Writer};
use crate::verbs::{Start, list};
use crate::{Leave, Level, Move, Play, Rule, Turn};

/// A heap is drawn as groups of five `o`s, and then its size. This is the most groups that are drawn,
/// which leaves room in 80 columns for even the largest size.
const GROUPS: usize = 7;
/// A long row of pins is drawn on several lines, and a line ends once it has this many columns. With
/// its `# ` and its last pin it then stays under 40, so that a narrow terminal breaks no number in two.
const COLUMNS: u32 = 34;

/// How a person types a move. That depends on the game, and on the verbs that the console has. The
/// compiler leaves out the words of each form that it can see a firmware never uses.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// In a subtraction game, a heap and how many to take: `1 2`.
    Counts,
    /// In a row, the numbers of pins: `4 5`.
    Pins,
    /// In any other named game, as `Counts`, or else a heap and the two parts to split it into: `1 3,4`.
    Parts,
    /// The verb `take`, on a console that has only [a few](Offered::Few) verbs of play.
    Take,
}

impl Form {
    /// The two heaps that a move leaves, if it splits a heap and a move in this form is typed with
    /// their sizes.
    fn parts(self, made: &Move) -> Option<Leave> {
        made.leave.filter(|leave| matches!(self, Self::Parts | Self::Take) && leave.is_split())
    }
}

/// Writes a line of `help` for each start, with the arguments of `new` that its name stands for:
/// `Try new sticks, which is 21 moves=1..3 misere`.
pub fn list_starts(starts: &[Start], out: &mut Comments<'_, '_>) {
    for start in starts {
        out.line(|line| {
            line.text("Try new ");
            line.text(start.name);
            line.text(", which is");
            start.heaps.iter().for_each(|&heap| line.number(" ", heap));
            let rule = start.game.rule();
            list::write(line, if let Rule::Take(_) = rule { " moves=" } else { " game=" }, rule);
            line.text(if start.play == Play::Misere { " misere" } else { "" });
        });
    }
}

/// The end of a sentence, which points to the device's other starts if it has any.
const fn other_games<D: Describe>() -> &'static str {
    if D::STARTS.len() > 1 { ", or help for other games." } else { "." }
}

impl<const ROOM: usize> Seat<ROOM> {
    #[inline(always)] // So that the compiler sees which forms cannot arise.
    pub fn form<D: Describe>(&self, offered: Offered, device: &D) -> Form {
        match offered {
            Offered::Few => Form::Take,
            Offered::All if !device.is_named() => Form::Counts,
            Offered::All if D::HAS_ONLY_ROWS || self.duel.pins > 0 => Form::Pins,
            Offered::All => Form::Parts,
        }
    }

    /// Writes the `#` lines that go before the reply to a `request`: as a rule the engine's move or a
    /// new game's rules, then the position, and then what to type.
    pub fn comment<D: Describe>(
        &self,
        request: Request,
        offered: Offered,
        device: &D,
        out: &mut Comments<'_, '_>,
    ) {
        let form = self.form(offered, device);
        match (request, self.reply.get()) {
            (Request::Hint, _) if self.duel.turn() == Turn::Yours => {
                return out.line(|line| self.say_hint(form, line));
            }
            (Request::New | Request::Again, _) => {
                self.say_rules(device, form, out);
                if self.duel.level == Level::Perfect {
                    out.line(|line| self.say_easier::<D>(line));
                }
            }
            (Request::Board | Request::Hint, _) | (_, None) => {}
            (_, Some(reply)) => out.line(|line| {
                line.text("I ");
                match form {
                    Form::Pins => pins("knock down ", self.reply_place, reply, line),
                    _ => say::action(reply, form.parts(reply), line),
                }
                line.text(".");
            }),
        }
        if form == Form::Pins {
            self.draw_pins(out)
        } else {
            self.draw_heaps(out)
        }
        self.prompt::<D>(form, out);
    }

    /// The lines in `help` that give the rules of the game in play, if there is one.
    pub fn recall_rules(
        &self,
        offered: Offered,
        device: &impl Describe,
        out: &mut Comments<'_, '_>,
    ) {
        if self.duel.turn() != Turn::NoGame {
            out.text("The rules of this game:");
            self.say_rules(device, self.form(offered, device), out);
        }
    }

    fn say_rules(&self, device: &impl Describe, form: Form, out: &mut Comments<'_, '_>) {
        out.paragraph(&|line| self.write_rule(device, form, line));
        out.text(say::ending(self.duel.play()));
    }

    /// Writes what a move may do. It uses the start's own sentence if there is one (see
    /// [`Start::with_rules`]), and otherwise has the `device` describe the game's rule.
    pub(super) fn write_rule(&self, device: &impl Describe, form: Form, out: &mut Writer<'_>) {
        match self.start.and_then(|start| start.rules) {
            Some(sentence) => out.text(sentence),
            None => device.write_rule(form == Form::Pins, out),
        }
    }

    /// Says that the engine is perfect, and how to get this game at an easier level.
    fn say_easier<D: Describe>(&self, line: &mut Writer<'_>) {
        line.text("I play perfectly. ");
        if let Some(start) = self.start {
            line.text("Try new ");
            line.text(start.name);
            line.text(" easy");
        } else {
            line.text("Start with easy added");
        }
        line.text(other_games::<D>());
    }

    fn draw_heaps(&self, out: &mut Comments<'_, '_>) {
        for (index, &size) in self.duel.heaps().iter().enumerate() {
            out.line(|line| {
                line.small("heap ", index as u32 + 1);
                line.text(":");
                let mut left = size.min(5 * GROUPS as u64) as usize;
                while left > 0 {
                    line.text(" ooooo".get(..=left).unwrap_or(" ooooo"));
                    left = left.saturating_sub(5);
                }
                line.number(if size > 5 * GROUPS as u64 { " ... (" } else { " (" }, size);
                line.text(")");
            });
        }
    }

    /// Draws the row. A standing pin is shown as its number, and an empty place as a dot that is padded
    /// to the same width: ` 1  2  .  4`.
    fn draw_pins(&self, out: &mut Comments<'_, '_>) {
        let mut pin = 0;
        while pin < self.duel.pins {
            out.line(|line| {
                let mut column = 0;
                while pin < self.duel.pins && column < COLUMNS {
                    let stands = self.duel.places().any(|places| places.contains(&pin));
                    pin += 1;
                    let width =
                        2 + [100, 1000, 10_000].iter().filter(|&&power| pin >= power).count();
                    match stands {
                        true => line.small(if pin < 10 { " " } else { "" }, pin),
                        false => line.text("    .".get(5 - width..).unwrap_or_default()),
                    }
                    column += width as u32 + 1;
                    line.text(if pin < self.duel.pins && column < COLUMNS { " " } else { "" });
                }
            });
        }
    }

    /// Says who has won, or what to type. An example stands last on its line, so that it can be copied.
    fn prompt<D: Describe>(&self, form: Form, out: &mut Comments<'_, '_>) {
        let verdict = match self.duel.turn() {
            Turn::YouWon => "You win!",
            Turn::EngineWon => "I win.",
            Turn::Yours => return self.ask_for_move(form, out),
            _ => return out.text("It is my move."),
        };
        let has_new = form == Form::Take && out.has_verb("new");
        out.line(|line| {
            line.text(verdict);
            if form != Form::Take {
                line.text(" Type again to play again");
                line.text(other_games::<D>());
            } else if has_new {
                line.text(" Type new for another game.");
            }
        });
    }

    fn ask_for_move(&self, form: Form, out: &mut Comments<'_, '_>) {
        if self.duel.is_opening && form != Form::Take {
            out.text("Type pass to let me start, or hint at any time.");
            if self.duel.can_split && form == Form::Parts {
                out.text("To split a heap, give its parts with a comma between.");
            }
        }
        if form != Form::Take || out.has_verb("take") {
            out.line(|line| self.write_form("Your move. Give ", form, line));
        }
    }

    /// Writes `label`, what a move consists of, and an example: `the heap and how many, as in: 1 1`.
    pub(super) fn write_form(&self, label: &'static str, form: Form, line: &mut Writer<'_>) {
        line.text(label);
        let splits = self.duel.first_move.get().is_some_and(|made| form.parts(made).is_some());
        line.text(if form != Form::Pins && self.needs_heap() { "the heap and " } else { "" });
        line.text(match form {
            Form::Pins => "pins",
            Form::Parts if splits => "the parts",
            _ => "how many",
        });
        self.write_example(", as in:", form, line);
    }

    /// Writes `label`, and then a legal move.
    pub(super) fn write_example(&self, label: &'static str, form: Form, line: &mut Writer<'_>) {
        if let Some(example) = self.duel.first_move.get() {
            line.text(label);
            self.write_typed(example, form, line);
        }
    }

    fn say_hint(&self, form: Form, line: &mut Writer<'_>) {
        match self.hint.kept() {
            Some(best) => {
                line.text("To win, type:");
                self.write_typed(&best, form, line);
            }
            None if self.duel.is_opening => line.text("Every move loses, so type: pass"),
            None => line.text("Every move loses, if I make no mistake."),
        }
    }

    fn needs_heap(&self) -> bool {
        only_heap(self.duel.heaps()).is_none()
    }

    /// Writes a space, and then the shortest line that a person could type to make this move.
    fn write_typed(&self, made: &Move, form: Form, line: &mut Writer<'_>) {
        if form == Form::Pins {
            return pins(" ", self.duel.start_of(made.heap), made, line);
        }
        line.text(if form == Form::Take { " take" } else { "" });
        if self.needs_heap() {
            line.small(" ", made.heap as u32 + 1);
        }
        let split = form.parts(made);
        if form == Form::Take || split.is_none() {
            line.number(" ", made.take);
        }
        if let Some(Leave { left, right }) = split {
            line.number(if form == Form::Take { " leave=" } else { " " }, left);
            line.number(",", right);
        }
    }
}

/// Writes `label`, and then the numbers of the pins that a move knocks down, as `4`, `4 5` or `4..6`.
/// `place` is the place in the row where the move's heap begins.
fn pins(label: &'static str, place: u32, made: &Move, line: &mut Writer<'_>) {
    let before = place + made.leave.map_or(0, |leave| leave.left as u32);
    line.small(label, before + 1);
    if let take @ 2.. = made.take as u32 {
        line.small(if take == 2 { " " } else { ".." }, before + take);
    }
}
