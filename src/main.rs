//! The `qigen` command: arguments, files and output. It knows no rule.

mod commands;
mod games;
mod output;
mod peer;
mod selfplay;
mod uci;

use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::games::Games;
use crate::output::Found;

/// A compiler for the rules of chess-like games.
///
/// VARIANT is the name of a bundled game, which runs generated code, or the path of a rule file, which is interpreted.
/// The exit status is 0 for success, 1 for a finding (an error in a file, a difference, an illegal move), and 2 for a
/// call that could not run.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Also look for variants, and for their parents, under this folder
    #[arg(long, global = true, value_name = "DIR")]
    rules: Vec<PathBuf>,
}

const EXAMPLES: &str = "\
Examples:
  qigen show janggi
  qigen moves xiangqi h3e3 h10g8
  qigen perft xiangqi 5
  qigen new my-game --from xiangqi
  qigen diff xiangqi my-game.rules
  qigen playtest xiangqi my-game.rules";

fn main() -> ExitCode {
    let cli = Cli::parse();
    let Err(error) = Games::new(cli.rules).and_then(|games| cli.command.run(&games)) else { return ExitCode::SUCCESS };
    if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let found = error.downcast_ref::<Found>();
    if found.is_none_or(|found| !found.0.is_empty()) {
        output::note(format_args!("error: {error:#}"));
    }
    ExitCode::from(if found.is_some() { 1 } else { 2 })
}
