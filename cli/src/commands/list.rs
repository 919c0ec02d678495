//! `qigen list`: a table of the bundled games. It loads none of them.

use anyhow::Result;
use qigen_loader::Backend;

use crate::games::Games;
use crate::output;

pub const EXAMPLES: &[&str] = &["list"];

/// List the bundled variants: each one's name, board, back end and title
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments, games: &Games) -> Result<()> {
    let width = games.bundle.names().map(|name| name.chars().count()).max().unwrap_or(0);
    // No back end has a longer name.
    let backend_width = Backend::Interpreter.to_string().len();
    for (name, title, files, ranks) in games.bundle.catalogue {
        let size = format!("{files}x{ranks}");
        let backend = games.loader.backend_of_bundled(name);
        output::line(format_args!("{name:width$}  {size:5}  {backend:backend_width$}  {title}"))?;
    }
    Ok(())
}
