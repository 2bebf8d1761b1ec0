//! `nimrom chart --misere`: prints a game's misère quotient, with its generators, its relations, its
//! losing elements and each heap's element. The command's `quotient.rs` explains those words.

use std::io::Write;

use anyhow::{Result, ensure};
use nimrom::host::{GameName, Shim};

use super::{HEADING, LOSING, stdout};
use crate::quotient::{self, Presentation};

pub fn draw(mut shim: Shim, game: &GameName, upto: Option<u64>, width: usize) -> Result<()> {
    ensure!(
        game.name().is_some(),
        "a subtraction game needs no quotient: its values decide misère play too, so leave out --misere"
    );
    let quotient = quotient::solve(&mut shim, game, upto)?;
    let (shown, out) = (Presentation::of(&quotient)?, &mut stdout());
    let generators = shown.generators.iter().map(|(name, heap)| format!("{name}=[{heap}]"));
    let lists = [
        ("generators", generators.collect()),
        ("relations", shown.relations.clone()),
        ("losing elements", shown.losing.clone()),
    ];
    let title = format!("The misère quotient of {game} has {}.", shown.size());
    let legend = "[n] is the element of a heap of n, and a sum has the product of its heaps' elements. \
                  Each row starts at the heap on its left; * marks a losing heap.";
    let [title, legend] = [&*title, legend].map(|text| textwrap::fill(text, width));
    writeln!(out, "{HEADING}{title}{HEADING:#}\n{legend}")?;
    for (heading, items) in lists {
        let items = if items.is_empty() { "none".to_owned() } else { items.join(", ") };
        writeln!(out, "\n{HEADING}{heading}{HEADING:#}\n{}", textwrap::fill(&items, width))?;
    }

    let sections = match quotient.period() {
        None => vec![("heaps", 0..shown.last.unwrap_or(0) + 1)],
        Some(cycle) => vec![
            ("preperiod", 0..cycle.preperiod),
            ("period, repeating for ever", cycle.preperiod..cycle.preperiod + cycle.period),
        ],
    };
    let end = sections[sections.len() - 1].1.end;
    let element = |heap| quotient.with(0, heap).unwrap_or(0);
    let cell =
        (0..end).map(|heap| shown.name_of(element(heap)).chars().count()).max().unwrap_or(1) + 1;
    let label = end.to_string().len();
    // A row holds one period if that fits the screen, and otherwise the largest divisor of the period
    // that does, so that repeats line up. If no divisor above 1 fits, a row holds as many heaps as it
    // can.
    let fit = width.saturating_sub(label + 2) / (cell + 1);
    let period = quotient.period().map_or(10, |cycle| cycle.period);
    let columns =
        (2..=fit).rev().find(|&columns| period % columns as u64 == 0).unwrap_or(fit.max(1));
    for (heading, heaps) in sections.into_iter().filter(|(_, heaps)| !heaps.is_empty()) {
        writeln!(out, "\n{HEADING}{heading}{HEADING:#}")?;
        for row in Vec::from_iter(heaps).chunks(columns) {
            let cells = row.iter().map(|&heap| match shown.name_of(element(heap)) {
                name if quotient.is_lost(element(heap)) => {
                    format!(" {LOSING}{:cell$}{LOSING:#}", format!("{name}*"))
                }
                name => format!(" {name:cell$}"),
            });
            writeln!(out, "{:label$} |{}", row[0], String::from_iter(cells).trim_end())?;
        }
    }
    Ok(())
}
