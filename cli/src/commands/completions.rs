//! `qigen completions`: a script with which a shell completes this command's words.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::games::Games;
use crate::{Cli, output};

pub const EXAMPLES: &[&str] = &[
    "completions bash > ~/.local/share/bash-completion/completions/qigen",
    "completions fish > ~/.config/fish/completions/qigen.fish",
];

/// Write a shell's completions for this command
#[derive(clap::Args)]
pub struct Arguments {
    /// The shell
    shell: Shell,
}

pub fn run(arguments: Arguments, _: &Games) -> Result<()> {
    // The generator panics if it cannot write, so it gets a buffer and not a pipe that may be closed.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Cli::command(), "qigen", &mut script);
    Ok(output::print(String::from_utf8_lossy(&script))?)
}
