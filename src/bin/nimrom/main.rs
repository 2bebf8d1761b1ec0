//! The `nimrom` command.

#![forbid(unsafe_code)]

mod args;
mod ask;
mod chart;
mod effort;
mod explain;
mod export;
mod heaps;
#[path = "../../game/number.rs"]
mod number;
mod play;
mod ports;
mod progress;
mod request;

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use args::{Cli, Command, with_flag};
use clap::{CommandFactory, Parser};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use nimrom::host::{Backend, Client, Error, Shim};
use nimrom::protocol::Output;
use progress::Streams;

fn main() -> ExitCode {
    let cli = Cli::parse_from(args::rejoined());
    let Err(error) = run(&cli) else { return ExitCode::SUCCESS };
    let closed = |error: &io::Error| error.kind() == ErrorKind::BrokenPipe;
    let message = match (error.downcast_ref(), &cli.port) {
        (Some(Error::Output(error)), _) if closed(error) => return ExitCode::SUCCESS,
        _ if error.downcast_ref().is_some_and(closed) => return ExitCode::SUCCESS,
        (Some(Error::Refused(reply)), _) => reply.clone(),
        (Some(Error::Port(error)), Some(port)) => format!("nimrom: {port}: {error}"),
        _ => format!("nimrom: {error:#}"),
    };
    // With standard error closed too, the exit status is all that is left to say.
    let _ = writeln!(effort::AfterWork(io::stderr()), "{message}");
    ExitCode::FAILURE
}

fn run(cli: &Cli) -> Result<()> {
    let Some(command) = &cli.command else { return serve(cli) };
    let (open, on_a_board) = (&|| backend(cli), cli.port.is_some());
    let (verb, words) = match command {
        Command::Win(position) => ("win", position.words()),
        Command::Grundy { words, game } => ("grundy", game.with(words)),
        Command::Move { position, all } => ("move", with_flag(position.words(), "all", *all)),
        Command::Table { words, game, outcomes: false, .. } => ("table", game.with(words)),
        Command::Table { words, game, misere, .. } => {
            return ask::table(
                open,
                &with_flag(game.with(words), "misere", *misere),
                true,
                on_a_board,
            );
        }
        Command::Period { words, game, outcomes } => {
            ("period", with_flag(game.with(words), "outcome", *outcomes))
        }
        Command::Summer { words } => ("summer", words.clone()),
        Command::Checkers { words } => ("checkers", words.clone()),
        Command::Games(extra) => ("games", extra.words.clone()),
        Command::Info(extra) => ("info", extra.words.clone()),
        Command::Other(words) => (words[0].as_str(), words[1..].to_vec()),
        Command::Judge { problem, file, encoding } => {
            return judge(cli, *problem, file.as_deref(), *encoding);
        }
        Command::Play { position, engine_first, level } => {
            return play::run(
                &mut *open()?,
                &position.words(),
                *engine_first,
                (*level).into(),
                on_a_board,
            );
        }
        Command::Chart(game) => return chart::run(&mut *open()?, &game.words()),
        Command::Export(export) => return export::run(&mut *open()?, export),
        Command::Ports => return ports::run(),
        Command::Help { command } => return help(cli, command.as_deref()),
    };
    ask::run(open, verb, &words, on_a_board)
}

fn backend(cli: &Cli) -> Result<Box<dyn Backend>, Error> {
    Ok(match &cli.port {
        Some(port) => Box::new(Client::open_with_timeout(port, cli.baud, cli.timeout)?),
        None => Box::new(Shim::new().with_effort(cli.effort).with_progress(effort::watch)),
    })
}

fn help(cli: &Cli, command: Option<&str>) -> Result<()> {
    let mut all = Cli::command();
    all.build();
    if let Some(command) = command.and_then(|name| all.find_subcommand_mut(name)) {
        return Ok(command.print_long_help()?);
    }
    all.print_long_help()?;
    if cli.port.is_some() {
        let mut reply = Vec::new();
        backend(cli)?.serve(&mut &b"help"[..], &mut reply)?;
        writeln!(io::stdout(), "\nThe board's verbs:")?;
        for verb in
            String::from_utf8_lossy(&reply).lines().filter_map(|line| line.strip_prefix('#'))
        {
            writeln!(io::stdout(), " {verb}")?;
        }
    }
    Ok(())
}

fn serve(cli: &Cli) -> Result<()> {
    let mut backend = backend(cli)?;
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        let mut banner = Vec::new();
        Output::BANNER.write(|bytes| banner.extend_from_slice(bytes));
        writeln!(io::stdout(), "{}", String::from_utf8_lossy(&banner).trim_end())?;
    }
    let mut streams = Streams::new(None, cli.port.is_some());
    Ok(backend.serve(&mut streams.input, &mut streams.output)?)
}

fn judge(
    cli: &Cli,
    problem: args::Problem,
    path: Option<&Path>,
    encoding: Option<&'static Encoding>,
) -> Result<()> {
    let path = path.filter(|&path| path != Path::new("-"));
    let name = path.map_or_else(|| "standard input".to_owned(), |path| path.display().to_string());
    let file = path.map(File::open).transpose().with_context(|| format!("cannot open {name}"))?;
    let mut backend = backend(cli)?;
    let Streams { mut input, mut output } = Streams::new(file, cli.port.is_some());
    if encoding.is_some() {
        input = Box::new(
            DecodeReaderBytesBuilder::new().encoding(encoding).bom_override(true).build(input),
        );
    }
    backend.judge(problem.into(), &mut input, &mut output).context(name)
}
