//! Drawing a game's Grundy values as a grid. If they come to repeat, it has one section for the heaps
//! before that begins (the *preperiod*), and one for the stretch that repeats (the *period*).

use std::io::{self, Write};

use anyhow::Result;
use nimrom::Periodicity;
use nimrom::host::{Code, Error, GameName};

use super::{HEADING, LOSING, Screen, shortened, stdout};
use crate::session::Session;

const LEGEND: &str = "Each row starts at the heap on its left; 0* marks a losing heap.";
/// How many rows are drawn of a period that fits one row, to show it repeating.
const REPEATS: u64 = 3;
/// The most values to show if no period is known. A stock board can compute this many without one.
const UNPROVED: u64 = 1024;

/// A stretch of heaps under one heading.
struct Section {
    heading: &'static str,
    start: u64,
    /// How many heaps the section has, or `None` if no period is known, so that it has no end.
    len: Option<u64>,
    /// The values of its first heaps, up to as many as could fit the screen.
    values: Vec<u64>,
}

struct Layout {
    width: usize,
    /// The width of a row's label, which is its first heap. `digits` is the width of one value.
    label: usize,
    digits: usize,
    /// How many values a whole row has.
    columns: usize,
}

pub fn draw(
    session: &mut Session,
    game: &GameName,
    Screen { width, height }: Screen,
) -> Result<()> {
    let is_too_big = |error: &Error| error.code() == Some(Code::TooBig);
    let cycle = match session.explained(|backend, game, _| backend.period(game)) {
        // With no period, the first values can still be drawn.
        Err(error) if is_too_big(&error) => None,
        cycle => Some(cycle?),
    };
    let room = (width * height / 3 + 1) as u64;
    let mut section = |heading, start: u64, len: Option<u64>| -> Result<Section> {
        let mut count = len.unwrap_or(UNPROVED).min(room);
        loop {
            match session
                .explained(|backend, game, _| backend.table(game, start..=start + (count - 1)))
            {
                // A board does not say up to which heap it has solved a game, so ask for half as many
                // values until it answers.
                Err(error) if is_too_big(&error) && len.is_none() && count > 1 => count /= 2,
                values => return Ok(Section { heading, start, len, values: values? }),
            }
        }
    };
    let sections = match cycle {
        None => vec![section("first values", 0, None)?],
        Some(Periodicity { preperiod: 0, period }) => vec![section("period", 0, Some(period))?],
        Some(Periodicity { preperiod, period }) => {
            vec![
                section("preperiod", 0, Some(preperiod))?,
                section("period", preperiod, Some(period))?,
            ]
        }
    };
    let title = title(game, cycle);

    let layout = Layout::new(&sections, width, cycle);
    let out = &mut stdout();
    let (title, legend) = (layout.wrap(&title), layout.wrap(LEGEND));
    writeln!(out, "{HEADING}{title}{HEADING:#}")?;
    writeln!(out, "{}", legend.replace("0*", &format!("{LOSING}0*{LOSING:#}")))?;

    // Count the lines that are not rows of values: one for the shell's prompt, the title and the
    // legend, and for each section a blank line, a heading and perhaps a note that it was cut.
    let furniture = |section: &Section| 2 + layout.cut_note(section, room as usize).lines().count();
    let taken = 1
        + title.lines().count()
        + legend.lines().count()
        + sections.iter().map(furniture).sum::<usize>();
    let mut rows = height.saturating_sub(taken).max(sections.len());
    for (index, section) in sections.iter().enumerate() {
        // Each section gets half of the screen, and any rows that the other section does not need.
        let kept_for_next =
            sections.get(index + 1).map_or(0, |next| layout.rows(next).min(rows / 2));
        let drawn = layout.rows(section).min(rows - kept_for_next);
        layout.draw(out, section, drawn)?;
        rows -= drawn;
    }
    Ok(())
}

fn title(game: &GameName, cycle: Option<Periodicity>) -> String {
    let name = shortened(game);
    match cycle {
        Some(Periodicity { preperiod, period }) => {
            format!("{name} preperiod={preperiod} period={period}")
        }
        None if game.is_endless() => format!("{name} has no largest move, and no period to prove"),
        None => format!("{name}: no period was found; `nimrom period` may look further"),
    }
}

/// How many values to put in a row, if at most `fitting` fit. Where it can, a heap then stands in the same
/// column as the heap a period later, so that a value that breaks the pattern stands out.
fn columns(fitting: u64, cycle: Option<Periodicity>) -> u64 {
    // With no period to follow, rows of a multiple of ten are the easiest to count along.
    let round = if fitting < 10 { fitting } else { fitting / 10 * 10 };
    match cycle {
        None => round,
        // A long preperiod would not fit the screen in rows of a very short period.
        Some(Periodicity { preperiod, period })
            if period < 10 && period <= round && preperiod > 2 * period =>
        {
            round / period * period
        }
        Some(Periodicity { period, .. }) => {
            let divides = |&columns: &u64| {
                period % columns == 0 && (columns == period || 2 * columns >= fitting)
            };
            (1..=fitting).rfind(divides).unwrap_or(round)
        }
    }
}

impl Layout {
    fn new(sections: &[Section], width: usize, cycle: Option<Periodicity>) -> Self {
        let digits_of = |number: Option<u64>| number.unwrap_or(0).to_string().len();
        let label = digits_of(
            sections.iter().map(|part| part.start + REPEATS * part.values.len() as u64).max(),
        );
        let digits = digits_of(sections.iter().flat_map(|part| part.values.iter().copied()).max());
        let fitting = (width.saturating_sub(label + 2) / (digits + 2)).max(1);
        Self { width, label, digits, columns: columns(fitting as u64, cycle) as usize }
    }

    fn wrap(&self, text: &str) -> String {
        textwrap::fill(text, self.width)
    }

    /// Whether `section` is a period that fits one row, and so is drawn several times over.
    fn repeats(&self, section: &Section) -> bool {
        section.heading == "period" && section.len <= Some(self.columns as u64)
    }

    /// The column of a section's first heap. Each heap's column is its number modulo the columns.
    fn indent(&self, section: &Section) -> usize {
        (section.start % self.columns as u64) as usize
    }

    fn rows(&self, section: &Section) -> usize {
        if self.repeats(section) {
            REPEATS as usize
        } else {
            (self.indent(section) + section.values.len()).div_ceil(self.columns)
        }
    }

    fn cut_note(&self, section: &Section, shown: usize) -> String {
        let of = section.len.map(|len| format!(" of {len}")).unwrap_or_default();
        self.wrap(&format!(
            "... cut to the screen after {shown}{of} values; `nimrom table` gives more"
        ))
    }

    /// Draws as much of `section` as fits in `rows`, and says if that is not all.
    fn draw(&self, out: &mut impl Write, section: &Section, rows: usize) -> io::Result<()> {
        let Section { heading, start, len, ref values } = *section;
        let (repeats, indent) = (self.repeats(section), self.indent(section));
        let heading = if repeats { "period, repeating for ever" } else { heading };
        writeln!(out, "\n{HEADING}{}{HEADING:#}", self.wrap(heading))?;
        let room = (rows * self.columns).saturating_sub(indent);
        let count = if repeats { room } else { room.min(values.len()) };
        let shown = Vec::from_iter(values.iter().copied().cycle().take(count));
        let (first, rest) = shown.split_at(count.min(self.columns - indent));
        let mut heap = start;
        for row in [first].into_iter().chain(rest.chunks(self.columns)) {
            self.row(out, heap, row)?;
            heap += row.len() as u64;
        }
        if !repeats && len != Some(count as u64) {
            writeln!(out, "{}", self.cut_note(section, count))?;
        }
        Ok(())
    }

    fn row(&self, out: &mut impl Write, start: u64, values: &[u64]) -> io::Result<()> {
        let Self { label, digits, .. } = *self;
        let cells = values.iter().map(|value| match value {
            0 => format!(" {LOSING}{value:>digits$}*{LOSING:#}"),
            _ => format!(" {value:>digits$} "),
        });
        let indent = (start % self.columns as u64) as usize * (digits + 2);
        writeln!(out, "{start:label$} |{:indent$}{}", "", String::from_iter(cells).trim_end())
    }
}
