//! `nimrom completions`, which prints a script that lets a shell complete nimrom's arguments.

use std::io::{self, Write};

use clap::{Arg, CommandFactory, ValueHint};
use clap_complete::Shell;
use nimrom::host::GameName;

use crate::args::Cli;

pub fn run(shell: Shell) -> io::Result<()> {
    let mut all =
        Cli::command().mut_args(hinted).mut_subcommands(|command| command.mut_args(hinted));
    // clap_complete would panic on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut all, "nimrom", &mut script);
    if shell == Shell::Fish {
        // For fish, clap_complete does not complete positional arguments, so a rule for each
        // subcommand's first one is added here.
        for command in all.get_subcommands() {
            let first =
                command.get_positionals().next().map(Arg::get_possible_values).unwrap_or_default();
            let (name, words) = (
                command.get_name(),
                Vec::from_iter(first.iter().map(|word| word.get_name())).join(" "),
            );
            let until = if name == "judge" {
                format!("; and not __fish_seen_subcommand_from {words}")
            } else {
                String::new()
            };
            writeln!(
                script,
                "complete -c nimrom -n '__fish_nimrom_using_subcommand {name}{until}' -f -a '{words}'"
            )?;
        }
    }
    io::stdout().write_all(&script)
}

/// Adds to `argument` a hint of what to offer for its value. Without one, a shell offers file names for
/// every value.
fn hinted(argument: Arg) -> Arg {
    match argument.get_id().as_str() {
        // `--game` takes any octal code too, so the names are listed only for completion.
        "game" => argument.value_parser(GameName::NAMES),
        "file" | "output" | "port" => argument.value_hint(ValueHint::FilePath),
        _ if argument.get_action().takes_values() => argument.value_hint(ValueHint::Other),
        _ => argument,
    }
}
