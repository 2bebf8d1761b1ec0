//! Measures nimrom beside its peers. `docs/performance.md` gives the method.

mod contest;
mod firmware;
mod heap_games;
mod judge;
mod misere;
mod periods;
mod timing;
mod trace;

use std::process::ExitCode;

/// One line of the table.
struct Row {
    figure: String,
    measured: String,
    budget: String,
    met: bool,
    peer: String,
}

impl Row {
    fn at_most(figure: &str, value: u64, budget: u64, unit: &str, peer: String) -> Self {
        let (measured, met) = (format!("{value}{unit}"), value <= budget);
        Self { figure: figure.to_owned(), measured, budget: format!("{budget}{unit}"), met, peer }
    }
}

/// Prints a table, and tells whether all its budgets are met.
fn print(rows: &[Row]) -> bool {
    println!("| Figure | nimrom | Budget | Peer |\n|---|---|---|---|");
    for Row { figure, measured, budget, met, peer } in rows {
        let missed = if *met { "" } else { " MISSED" };
        println!("| {figure} | {measured} | {budget}{missed} | {peer} |");
    }
    println!();
    rows.iter().all(|row| row.met)
}

fn main() -> ExitCode {
    let mut groups = Vec::from_iter(std::env::args().skip(1));
    if groups.is_empty() {
        groups.extend(
            ["--exact", "judge", "contest", "periods", "rules", "misere"].map(str::to_owned),
        );
    }
    let mut met = true;
    for group in &groups {
        met &= match group.as_str() {
            "--exact" => {
                let met = print(&Vec::from_iter(
                    firmware::rows()
                        .into_iter()
                        .chain(firmware::stock_rows())
                        .chain(firmware::sticks_rows())
                        .chain(firmware::tiny_rows())
                        .chain(firmware::toy_rows())
                        .chain([firmware::kayles_row()]),
                ));
                firmware::print_parts();
                met
            }
            "judge" => print(&judge::rows()),
            "contest" => print(&contest::rows()),
            "periods" => print(&periods::rows()),
            "rules" => print(&heap_games::rows()),
            "misere" => print(&misere::rows()),
            _ => {
                eprintln!(
                    "usage: benches/run [--exact | judge | contest | periods | rules | misere]..."
                );
                return ExitCode::from(2);
            }
        };
    }
    if met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
