//! `qigen list`.

use anyhow::Result;

use crate::games::Games;
use crate::output;

pub const EXAMPLES: &[&str] = &["list"];

/// List the bundled variants
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments, games: &Games) -> Result<()> {
    let width = games.bundle.names().map(|name| name.chars().count()).max().unwrap_or(0);
    for (name, title, files, ranks) in games.bundle.catalogue {
        let size = format!("{files}x{ranks}");
        output::line(format_args!("{name:width$}  {size:5}  {title}"))?;
    }
    Ok(())
}
