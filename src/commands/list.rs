//! `qigen list`.

use anyhow::Result;
use qigen_generated::{NAMES, by_name};

use crate::games::Games;
use crate::output;

pub const EXAMPLES: &[&str] = &["list"];

/// List the bundled variants, each of which is compiled
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments, _: &Games) -> Result<()> {
    let width = NAMES.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    for variant in NAMES.iter().filter_map(|name| by_name(name)) {
        let game = variant.description();
        let size = format!("{}x{}", game.grid().files(), game.grid().ranks());
        output::line(format_args!("{:width$}  {size:5}  {}", game.name(), game.title()))?;
    }
    Ok(())
}
