//! The subcommands: a file for each.
//!
//! Each file has `Arguments`, `EXAMPLES` and `run`. The doc comments on `Arguments` and its fields are the text of
//! `--help`.

use anyhow::Result;

use crate::games::Games;

/// Declares each subcommand, and calls its `run`. Its help is the doc comment of its `Arguments`, and its `EXAMPLES`.
macro_rules! commands {
    ($($Variant:ident $module:ident),* $(,)?) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $(#[command(after_help = examples($module::EXAMPLES))] $Variant($module::Arguments),)*
        }

        impl Command {
            pub fn run(self, games: &Games) -> Result<()> {
                match self {
                    $(Self::$Variant(arguments) => $module::run(arguments, games),)*
                }
            }
        }
    };
}

mod bench;
mod check;
mod compile;
mod completions;
mod diff;
mod duel;
mod engine;
mod explain;
mod fmt;
mod import;
mod judge;
mod list;
mod lsp;
mod merge;
mod moves;
mod new;
mod perft;
mod playtest;
mod referee;
mod replay;
mod serve;
mod serve_worker;
mod setups;
mod show;
mod snapshot;
mod test;

// `qigen --help` lists them in this order.
commands! {
    List list,
    Show show,
    Moves moves,
    Setups setups,
    Judge judge,
    Perft perft,
    Bench bench,
    Referee referee,
    New new,
    Serve serve,
    ServeWorker serve_worker,
    Check check,
    Test test,
    Explain explain,
    Diff diff,
    Snapshot snapshot,
    Fmt fmt,
    Compile compile,
    Lsp lsp,
    Import import,
    Replay replay,
    Playtest playtest,
    Merge merge,
    Duel duel,
    Engine engine,
    Completions completions,
}

impl Command {
    /// Whether the command's exit status says that something passed or failed, as a script would ask of `check`.
    pub fn exits_with_verdict(&self) -> bool {
        matches!(
            self,
            Self::Check(_)
                | Self::Test(_)
                | Self::Diff(_)
                | Self::Fmt(_)
                | Self::Snapshot(_)
                | Self::Import(_)
                | Self::Replay(_)
        )
    }
}

/// The end of a help text, with a line for each call. A call is written without the word `qigen`.
pub fn examples(calls: &[&str]) -> String {
    let lines: String = calls.iter().map(|call| format!("\n  qigen {call}")).collect();
    format!("Examples:{lines}")
}
