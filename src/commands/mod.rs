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

mod check;
mod compile;
mod judge;
mod list;
mod moves;
mod perft;
mod referee;
mod setups;
mod show;

commands! {
    List list, Show show, Moves moves, Setups setups, Judge judge, Perft perft, Referee referee,
    Check check, Compile compile,
}
