//! A scatter plot in text, with the size of a heap across and its Grundy value up.

use std::io::Write;

use anyhow::Result;
use nimrom::host::GameName;

use super::{HEADING, LOSING, Screen, shortened, stdout};
use crate::session::Session;
use crate::typed::refusal;

/// The largest heap that may be plotted. The plot reads every heap's value, so more would take long
/// even in a game whose values repeat.
const MAX_HEAP: u64 = 100_000_000;
/// The characters for a cell of the plot, from one that few heaps fall in to the one that the most do.
const SHADES: [char; 5] = ['.', ':', '+', '*', '#'];
/// The lines of the screen that are kept for the shell's prompt, a blank line, the horizontal axis and
/// its labels.
const OTHER_LINES: usize = 4;

/// One axis of the plot. It divides the numbers from 0 to `last` into bins of `per_bin` numbers, and
/// each bin is one row or column.
#[derive(Clone, Copy)]
struct Axis {
    last: u64,
    per_bin: u64,
}

impl Axis {
    fn new(last: u64, most_bins: usize) -> Self {
        Self { last, per_bin: last / most_bins.max(1) as u64 + 1 }
    }

    fn bin(self, number: u64) -> usize {
        (number / self.per_bin) as usize
    }

    fn bins(self) -> usize {
        self.bin(self.last) + 1
    }
}

pub fn draw(session: &mut Session, game: &GameName, last: u64, screen: Screen) -> Result<()> {
    if last > MAX_HEAP {
        let cause = format!("--upto is at most {MAX_HEAP}");
        return Err(refusal("too-big", &last.to_string(), cause).into());
    }
    // The vertical scale depends on the highest value, so a first pass over the heaps finds that, and a
    // second fills the plot.
    let (mut highest, mut lost) = (0, 0);
    for_each_value(session, last, |_, value| {
        (highest, lost) = (value.max(highest), lost + u64::from(value == 0));
    })?;
    let label = highest.to_string().len();
    let heaps = Axis::new(last, screen.width.saturating_sub(label + 2));
    let wrap = |text: String| textwrap::fill(&text, screen.width);
    let title = wrap(format!(
        "{}, heaps 0 to {last}: the values reach {highest}, and {lost} of them are 0",
        shortened(game)
    ));
    let legend = wrap(match heaps.per_bin {
        1 => "Rows start at the value on their left. A column is one heap.".to_owned(),
        count => format!(
            "Rows start at the value on their left. A column is {count} heaps: . few, # many."
        ),
    });
    let text_lines = title.lines().count() + legend.lines().count();
    let values = Axis::new(highest, screen.height.saturating_sub(text_lines + OTHER_LINES));

    let mut rows = vec![vec![0_u64; heaps.bins()]; values.bins()];
    for_each_value(session, last, |heap, value| {
        // The index is clamped, since a faulty board could give a larger value on this second pass.
        rows[values.bin(value.min(highest))][heaps.bin(heap)] += 1;
    })?;

    let out = &mut stdout();
    writeln!(out, "{HEADING}{title}{HEADING:#}\n{legend}\n")?;
    let most = rows.iter().flatten().copied().max().unwrap_or(1);
    for (index, row) in rows.iter().enumerate().rev() {
        let cells = String::from_iter(row.iter().map(|&count| shade(count, most)));
        let (least, cells) = (index as u64 * values.per_bin, cells.trim_end());
        match least + values.per_bin {
            1 => writeln!(out, "{least:label$} |{LOSING}{cells}{LOSING:#}")?,
            _ => writeln!(out, "{least:label$} |{cells}")?,
        }
    }
    writeln!(out, "{:label$} +{}", "", "-".repeat(heaps.bins()))?;
    let end = if last == 0 { String::new() } else { format!(" {last}") };
    Ok(writeln!(out, "{:label$}  0{end:>width$}", "", width = heaps.bins() - 1)?)
}

fn for_each_value(session: &mut Session, last: u64, mut each: impl FnMut(u64, u64)) -> Result<()> {
    let mut heaps = 0..;
    let each = &mut |values: &[u64]| {
        values.iter().zip(&mut heaps).for_each(|(&value, heap)| each(heap, value));
        Ok(())
    };
    Ok(session.explained(|backend, game, _| backend.table_in_parts(game, 0..=last, each))?)
}

/// The character for a cell that `count` heaps fall in, where the fullest cell has `most`. Taking the
/// square root gives more of the shades to cells with few heaps, which is where the shape of the values
/// shows.
fn shade(count: u64, most: u64) -> char {
    let level = ((count as f64 / most as f64).sqrt() * SHADES.len() as f64).ceil() as usize;
    level.checked_sub(1).map_or(' ', |index| SHADES[index])
}
