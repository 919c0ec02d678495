//! The `qigen` command: arguments, files and output. It knows no rule.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

mod bundle;
mod commands;
mod games;
mod input;
mod line;
mod output;
mod peer;
mod progress;
mod selfplay;

use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

pub use crate::bundle::Bundle;
use crate::commands::Command;
use crate::games::Games;
use crate::output::Found;

/// A compiler for the rules of chess-like games.
///
/// VARIANT is the name of a bundled game, or the path of a rule file. It runs generated code where the build has it, and
/// otherwise from its plan. QIGEN_BACKEND=plan or QIGEN_BACKEND=interpreter forces that back end.
///
/// The exit status is 0 for success, 1 for a finding (an error in a file, a difference, an illegal move), and 2 for a
/// call that could not run.
#[derive(Parser)]
#[command(name = "qigen", version, after_help = commands::examples(EXAMPLES))]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Also look for variants, and for their parents, under this folder
    #[arg(long, global = true, value_name = "DIR")]
    rules: Vec<PathBuf>,
}

const EXAMPLES: &[&str] = &[
    "show janggi",
    "perft xiangqi 5",
    "new my-game --from xiangqi",
    "serve my-game.rules",
    "diff xiangqi my-game.rules",
    "playtest xiangqi my-game.rules",
];

/// The exit status for a finding: an error in a file, a difference, an illegal move.
const FOUND: u8 = 1;
/// The exit status for a call that could not run.
const COULD_NOT_RUN: u8 = 2;
/// The exit status that a shell reports for a program whose pipe was closed: 128 and the number of `SIGPIPE`.
const BROKEN_PIPE: u8 = 141;

/// Runs the command that the process's arguments name.
// Inlined, it would be compiled again with each change to a rule file.
#[inline(never)]
pub fn run(bundle: Bundle) -> ExitCode {
    let cli = Cli::parse();
    let exits_with_verdict = cli.command.exits_with_verdict();
    let Err(error) = Games::new(bundle, cli.rules).and_then(|games| cli.command.run(&games)) else {
        return ExitCode::SUCCESS;
    };
    if error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
        // A reader such as `head` has had enough. That is no failure, but a verdict that was cut short must not pass.
        return if exits_with_verdict { ExitCode::from(BROKEN_PIPE) } else { ExitCode::SUCCESS };
    }
    let found = error.downcast_ref::<Found>();
    if !matches!(found, Some(Found::Printed)) {
        output::note(format_args!("error: {error:#}"));
    }
    ExitCode::from(if found.is_some() { FOUND } else { COULD_NOT_RUN })
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_has_examples_that_parse() {
        let cli = Cli::command();
        for command in cli.get_subcommands().filter(|command| !command.is_hide_set()).chain([&cli]) {
            let help = command.get_after_help().unwrap().to_string();
            assert!(help.lines().count() > 1, "{}", command.get_name());
            for example in help.lines().skip(1) {
                let words = example.split_whitespace().take_while(|word| !matches!(*word, "<" | ">"));
                Cli::try_parse_from(words).map(drop).unwrap_or_else(|error| panic!("{example}\n{error}"));
            }
        }
    }
}
