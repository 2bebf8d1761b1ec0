//! The `#` lines that lead a person through a game.

use super::read::only_heap;
use super::say::{self, WriteRule};
use super::{Offered, Request, Seat};
use crate::console::{Comments, Writer};
use crate::verbs::choice::listed;
use crate::verbs::{Catalog, list};
use crate::{Leave, Move, Play, Rule, Turn};

/// The most groups of five counters that are drawn for one heap.
const GROUPS: usize = 8;
/// No line of pins is wider than this and one more pin.
const COLUMNS: u32 = 72;

/// The end of `help`: the named starts, and perhaps the rules of the game that a bare `new` starts.
pub fn help<C: Catalog>(with_rules: bool, out: &mut Comments<'_, '_>) {
    if !out.has_verb("new") {
        return;
    }
    if with_rules {
        let first = C::STARTS.first();
        out.text("Type new to play. We take turns, by these rules:");
        out.line(|line| match first.and_then(|start| start.rules) {
            Some(sentence) => line.text(sentence),
            None => say::rule(first.map_or(listed::<C>(0), |start| start.game).rule(), false, line),
        });
        out.text(say::ending(first.map_or(Play::Normal, |start| start.play)));
    }
    for start in C::STARTS {
        out.line(|line| {
            ["Try new ", start.name, ", which is"].into_iter().for_each(|text| line.text(text));
            start.heaps.iter().for_each(|&heap| line.number(" ", heap));
            let rule = start.game.rule();
            list::write(line, if let Rule::Take(_) = rule { " moves=" } else { " game=" }, rule);
            line.text(if start.play == Play::Misere { " misere" } else { "" });
        });
    }
}

/// How a person types a move, with the verbs that the console has.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Pins,
    Numbers,
    Take,
}

impl<const ROOM: usize> Seat<ROOM> {
    /// The lines before the reply to a `request`.
    pub fn comment(
        &self,
        request: Request,
        offered: Offered,
        out: &mut Comments<'_, '_>,
        rule: WriteRule<'_>,
    ) {
        let form = match offered.the_rest {
            true if self.duel.pins > 0 => Form::Pins,
            true => Form::Numbers,
            false => Form::Take,
        };
        match (request, self.reply.get()) {
            (Request::Hint, _) => return out.line(|line| self.say_hint(form, line)),
            (Request::New, _) => {
                out.line(|line| self.write_rule(rule, form == Form::Pins, line));
                out.text(say::ending(self.duel.play()));
            }
            (Request::Board, _) | (_, None) => {}
            (_, Some(reply)) => out.line(|line| {
                line.text("I ");
                match form {
                    Form::Pins => pins("knock down ", self.reply_place, reply, line),
                    _ => say::action(reply, line),
                }
                line.text(".");
            }),
        }
        if form == Form::Pins {
            self.draw_pins(out)
        } else {
            self.draw_heaps(out)
        }
        self.prompt(form, offered, out);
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

    /// A pin that stands is its number, and a dot of the same width marks any other place.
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
    fn prompt(&self, form: Form, offered: Offered, out: &mut Comments<'_, '_>) {
        let (Turn::Yours, Some(example)) = (self.duel.turn(), self.duel.first_move.get()) else {
            let again = if offered.new { " Type new for another game." } else { "" };
            return out.line(|line| match self.duel.turn() {
                Turn::YouWon => ["You win!", again].into_iter().for_each(|text| line.text(text)),
                Turn::EngineWon => ["I win.", again].into_iter().for_each(|text| line.text(text)),
                _ => line.text("It is my move."),
            });
        };
        if self.duel.is_opening && form != Form::Take {
            out.text("Type pass to let me start, or hint at any time.");
            if self.duel.can_split && form == Form::Numbers {
                out.text("To split a heap, give its parts with a comma between.");
            }
        }
        if !offered.take {
            return;
        }
        out.line(|line| {
            line.text("Your move. Give ");
            line.text(if form != Form::Pins && self.needs_heap() { "the heap and " } else { "" });
            line.text(match form {
                Form::Pins => "the pins",
                Form::Numbers if example.leave.is_some_and(Leave::is_split) => "the parts",
                _ => "how many",
            });
            line.text(", as in:");
            self.write_typed(example, form, line);
        });
    }

    fn say_hint(&self, form: Form, line: &mut Writer<'_>) {
        match (self.hint.kept(), self.duel.turn()) {
            (Some(best), Turn::Yours) => {
                line.text("To win, type:");
                self.write_typed(&best, form, line);
            }
            (None, Turn::Yours) if self.duel.is_opening => {
                line.text("Every move loses, so type: pass")
            }
            (None, Turn::Yours) => line.text("Every move loses, unless I slip."),
            _ => line.text("It is not your move."),
        }
    }

    fn needs_heap(&self) -> bool {
        only_heap(self.duel.heaps()).is_none()
    }

    /// The shortest line that makes a move, with a space before it.
    fn write_typed(&self, made: &Move, form: Form, line: &mut Writer<'_>) {
        if form == Form::Pins {
            return pins(" ", self.duel.start_of(made.heap), made, line);
        }
        line.text(if form == Form::Take { " take" } else { "" });
        if self.needs_heap() {
            line.small(" ", made.heap as u32 + 1);
        }
        let split = made.leave.filter(|leave| leave.is_split());
        if form == Form::Take || split.is_none() {
            line.number(" ", made.take);
        }
        if let Some(Leave { left, right }) = split {
            line.number(if form == Form::Take { " leave=" } else { " " }, left);
            line.number(",", right);
        }
    }
}

/// The pins that a move knocks down in the heap at this `place`, as `4`, `4 5` or `4..6`.
fn pins(label: &'static str, place: u32, made: &Move, line: &mut Writer<'_>) {
    let before = place + made.leave.map_or(0, |leave| leave.left as u32);
    line.small(label, before + 1);
    if let take @ 2.. = made.take as u32 {
        line.small(if take == 2 { " " } else { ".." }, before + take);
    }
}
