//! The subcommands: a file for each.

use anyhow::Result;

use crate::games::Games;

/// Declares each subcommand, and calls its `run`. Its help is the doc comment of its `Arguments`.
macro_rules! commands {
    ($($Variant:ident $module:ident),* $(,)?) => {
        #[derive(clap::Subcommand)]
        pub enum Command {
            $($Variant($module::Arguments),)*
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

commands! {
    List list, Show show, Moves moves, Setups setups, Judge judge, Perft perft, Bench bench, Referee referee,
    New new, Serve serve, ServeWorker serve_worker, Check check, Test test, Explain explain, Diff diff, Snapshot snapshot, Fmt fmt, Compile compile,
    Import import, Replay replay,
    Playtest playtest, Merge merge, Duel duel, Engine engine, Completions completions,
}
