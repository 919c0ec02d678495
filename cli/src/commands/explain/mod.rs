//! `qigen explain`: a game's rulebook, as plain text, Markdown or JSON.

mod json;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use qigen_loader::Loaded;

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
    let text = if arguments.json {
        format!("{}\n", json::game(&game))
    } else if let Some(folder) = &arguments.images {
        markdown_with_saved_images(&game, folder)?
    } else if arguments.markdown {
        qigen_explain::illustrated(game.interpreter()).markdown(|_, svg| svg)
    } else {
        qigen_explain::explain(game.interpreter()).text()
    };
    Ok(output::print(text)?)
}

/// Saves each diagram in a folder, and returns the rulebook with links to those files.
fn markdown_with_saved_images(game: &Loaded, folder: &Path) -> Result<String> {
    let mut images = Vec::new();
    let text = qigen_explain::illustrated(game.interpreter()).markdown(|caption, svg| {
        let path = folder.join(format!("{}-{}.svg", game.model().name.text, images.len() + 1));
        let link = format!("![{caption}](<{}>)", path.display());
        images.push((path, svg));
        link
    });
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    for (path, svg) in images {
        qigen_files::replace(&path, svg)?;
    }
    Ok(text)
}
