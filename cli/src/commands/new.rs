//! `qigen new`: writes the first rule file of a new game, from a template.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use qigen_drafting::template;
use qigen_rules_dsl::Source;

use crate::games::Games;
use crate::output;

pub const EXAMPLES: &[&str] = &["new my-game --from xiangqi"];

/// Begin a new variant, as a commented file NAME.rules. No file is ever overwritten
#[derive(clap::Args)]
pub struct Arguments {
    /// The variant's name. With a folder before it, the file goes there
    name: PathBuf,
    /// The variant to extend. Without one, the file is a small whole game
    #[arg(long, value_name = "VARIANT")]
    from: Option<String>,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let file_name = arguments.name.file_name().unwrap_or_default().to_string_lossy();
    let name = file_name.strip_suffix(".rules").unwrap_or(&file_name);
    let path = arguments.name.with_file_name(format!("{name}.rules"));
    ensure!(games.library().bundled(name).is_none(), "`{name}` is the name of a bundled variant; choose another");
    let text = match &arguments.from {
        None => template::whole(name),
        Some(parent) => {
            let source = games.source(parent)?;
            let extends = match &source {
                // With `/` in its path, a file that is written on Windows finds its parent on any system.
                Source::File(file) => format!("\"{}\"", relative_path(file, &path)?.display()).replace('\\', "/"),
                Source::Bundled(_) | Source::Text(..) => parent.clone(),
            };
            template::child(name, games.load_source(&source)?.interpreter(), &extends)
        }
    };
    // The grammar alone says what a name is, so the new text is loaded to see whether it has this one.
    let game = games.loader.load_source(&Source::Text(path.clone(), text.clone()));
    let is_named = game.is_ok_and(|game| game.model().name.text == name);
    ensure!(is_named, "`{name}` cannot be a variant's name: use letters and digits, with single hyphens between them");
    qigen_files::create(&path, &text)?;
    let quote = if path.to_string_lossy().contains(' ') { "\"" } else { "" };
    output::note(format_args!("wrote {0}; edit it, and then try `qigen test {quote}{0}{quote}`", path.display()));
    Ok(())
}

/// The relative path to the file `parent` from the folder in which `child` will be.
fn relative_path(parent: &Path, child: &Path) -> Result<PathBuf> {
    let parent = parent.canonicalize()?;
    let folder = child.with_file_name(".").canonicalize()?;
    let shared = parent.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| std::path::Component::ParentDir);
    Ok(up.chain(parent.components().skip(shared)).collect())
}
