//! `qigen explain`.

mod json;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::games::Games;
use crate::output;

pub const EXAMPLES: &[&str] =
    &["explain janggi", "explain shogi --json", "explain my-game.rules --markdown > rules.md"];

/// Tell a variant's whole rules in plain English, with a diagram for each move
#[derive(clap::Args)]
pub struct Arguments {
    /// A bundled game's name, or the path of a rule file
    variant: String,
    /// Write Markdown, with the diagrams as SVG
    #[arg(long)]
    markdown: bool,
    /// Write the game as one JSON object: board, pieces, letters, hands, promotions and endings
    #[arg(long, conflicts_with = "markdown")]
    json: bool,
    /// Save the diagrams in this folder and link to them, for sites that drop SVG from Markdown
    #[arg(long, value_name = "DIR", requires = "markdown")]
    images: Option<PathBuf>,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let game = games.load(&arguments.variant)?;
    if arguments.json {
        return Ok(output::line(json::game(&game))?);
    }
    if !arguments.markdown {
        return Ok(output::print(qigen_explain::explain(game.interpreter()).text())?);
    }
    let page = qigen_explain::illustrated(game.interpreter());
    let Some(folder) = arguments.images else {
        return Ok(output::print(page.markdown(|_, svg| svg))?);
    };
    let mut images = Vec::new();
    let text = page.markdown(|caption, svg| {
        let path = folder.join(format!("{}-{}.svg", game.model().name.text, images.len() + 1));
        let link = format!("![{caption}](<{}>)", path.display());
        images.push((path, svg));
        link
    });
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    images.iter().try_for_each(|(path, svg)| qigen_files::replace(path, svg))?;
    Ok(output::print(text)?)
}
