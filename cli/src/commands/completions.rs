//! `qigen completions`.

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
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut Cli::command(), "qigen", &mut script);
    Ok(output::print(String::from_utf8_lossy(&script))?)
}
