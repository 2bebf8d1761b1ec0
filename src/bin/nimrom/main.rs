//! The `nimrom` command.

#![forbid(unsafe_code)]

mod args;
mod ask;
mod chart;
mod completions;
mod explain;
mod export;
mod play;
mod ports;
mod progress;
mod quotient;
mod request;
mod session;
mod typed;
mod why;
mod words;

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use args::{Cli, Command};
use clap::{ArgMatches, CommandFactory, FromArgMatches};
use encoding_rs::Encoding;
use nimrom::host::{Checked, Error, Problem, Sample, Shim, Text};
use request::Request;
use session::Session;

fn main() -> ExitCode {
    let matches = Cli::command().get_matches_from(args::normalised());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let ran = run(&cli, &matches);
    progress::finish();
    let Err(error) = ran else { return ExitCode::SUCCESS };
    let closed = |error: &io::Error| error.kind() == ErrorKind::BrokenPipe;
    let message = match (error.downcast_ref(), &cli.port) {
        (Some(Error::Output(error)), _) if closed(error) => return ExitCode::SUCCESS,
        _ if error.downcast_ref().is_some_and(closed) => return ExitCode::SUCCESS,
        (Some(Error::Refused(reply)), _) => reply.clone(),
        (Some(Error::Port(error)), Some(port)) => format!("nimrom: {port}: {error}"),
        _ => format!("nimrom: {error:#}"),
    };
    // If standard error cannot be written, there is nowhere to report that. The exit status still shows
    // the failure.
    let _ = writeln!(io::stderr(), "{message}");
    if let (Some(Error::Refused(_)), Some(name)) = (error.downcast_ref(), matches.subcommand_name())
    {
        point_to_send(&cli, name);
    }
    ExitCode::FAILURE
}

/// After the command `name` was refused, checks whether the board has a verb of its own with that name,
/// such as `play`. The user may have meant that verb, so this says how to reach it with `nimrom send`.
fn point_to_send(cli: &Cli, name: &str) -> Option<()> {
    let port = cli.port.as_ref().filter(|_| Cli::command().find_subcommand(name).is_some())?;
    cli.client(port).ok()?.own_verbs().ok()?.iter().find(|&verb| verb == name)?;
    let way = format!("nimrom --port {port} send {name} ...");
    writeln!(io::stderr(), "This board has a verb {name} of its own. To send that, use: {way}").ok()
}

fn run(cli: &Cli, matches: &ArgMatches) -> Result<()> {
    let Some((command, (verb, matches))) = cli.command.as_ref().zip(matches.subcommand()) else {
        return serve(cli);
    };
    let session = || Session::open(cli, Request::parse(verb, words::all(matches))?);
    match command {
        Command::Play { engine_first, level } => play::run(session()?, *engine_first, *level),
        Command::Why => why::run(session()?, cli),
        Command::Check { own, seed, rounds } => {
            let seed = seed.unwrap_or_else(|| RandomState::new().hash_one(()) as u32);
            check(cli, own, Sample { seed, rounds: *rounds })
        }
        Command::Chart { upto } => chart::run(session()?, cli.shim(), upto.as_deref()),
        Command::Export(export) => export::run(session()?, cli.shim(), export),
        Command::Judge { problem, file, encoding } => {
            judge(cli, *problem, file.as_deref(), *encoding)
        }
        Command::Ports => ports::run(),
        Command::Completions { shell } => Ok(completions::run(*shell)?),
        Command::Help { command } => help(cli, command.as_deref()),
        Command::Other(words) | Command::Send { request: words } => {
            ask::verbatim(cli, &words.join(" "))
        }
        _ => ask::run(cli, verb, matches),
    }
}

fn help(cli: &Cli, command: Option<&str>) -> Result<()> {
    let mut all = Cli::command();
    all.build();
    if let Some(command) = command.and_then(|name| all.find_subcommand_mut(name)) {
        return Ok(command.print_long_help()?);
    }
    all.print_long_help()?;
    if cli.port.is_some() {
        let mut board = cli.open()?;
        writeln!(io::stdout(), "\nThe board's reply to help:")?;
        board.serve(&mut &b"help"[..], &mut io::stdout())?;
    }
    Ok(())
}

fn check(cli: &Cli, own: &[String], sample: Sample) -> Result<()> {
    let port = cli.port.as_ref().context("check needs a board; give its port with --port DEV")?;
    let (mut board, out) = (cli.client(port)?, &mut io::stdout());
    writeln!(out, "To repeat this run, give --seed {} --rounds {}.", sample.seed, sample.rounds)?;
    let (own, mut total, mut shown) = (Vec::from_iter(own.iter().map(String::as_str)), 0, Ok(()));
    board.check_sample(&own, sample, |finding| {
        if let Checked::Passed { requests, .. } = finding {
            total += requests;
        }
        shown = writeln!(out, "{finding}");
    })?;
    shown?;
    writeln!(out, "Only what is marked ok was checked, and the text of # lines was not.")?;
    Ok(writeln!(out, "The device passed a sample of {total} requests.")?)
}

fn serve(cli: &Cli) -> Result<()> {
    let mut backend = cli.open()?;
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        let plays = backend.verbs_of_play()?.iter().any(|line| line.starts_with("new "));
        let banner = if plays { Shim::BANNER } else { "# nimrom: type help, or Ctrl-C to leave" };
        writeln!(io::stdout(), "{banner}")?;
    }
    let mut input = Text::new(progress::input(None, cli.port.is_some()));
    Ok(backend.serve(&mut input, &mut progress::stdout())?)
}

fn judge(
    cli: &Cli,
    problem: Problem,
    path: Option<&Path>,
    encoding: Option<&'static Encoding>,
) -> Result<()> {
    let path = path.filter(|&path| path != Path::new("-"));
    let name = path.map_or_else(|| "standard input".to_owned(), |path| path.display().to_string());
    let file = path.map(File::open).transpose().with_context(|| format!("cannot open {name}"))?;
    let mut backend = cli.open()?;
    let mut input = progress::input(file, cli.port.is_some());
    if let Some(encoding) = encoding {
        input = Box::new(Text::with_encoding(input, encoding));
    }
    backend.judge(problem, &mut input, &mut progress::stdout()).context(name)
}
