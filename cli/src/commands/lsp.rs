//! `qigen lsp`: starts the language server of `qigen-lsp` on standard input and output.

use std::{env, io};

use anyhow::{Result, ensure};
use qigen_lsp::{Parting, serve};

use crate::games::Games;
use crate::output::Found;

pub const EXAMPLES: &[&str] = &["lsp", "lsp --rules my-games"];

/// Serve an editor, by the Language Server Protocol on standard input and output
#[derive(clap::Args)]
pub struct Arguments {
    /// Changes nothing. Some editors pass it to every server
    #[arg(long = "stdio")]
    _stdio: bool,
}

pub fn run(_: Arguments, games: &Games) -> Result<()> {
    // The editor shows a bundled game's definitions in copies of its file. The system's folder for temporary files
    // would be shared with other users, so it is only the last resort for those.
    let copies = dirs::cache_dir().unwrap_or_else(env::temp_dir).join("qigen").join("bundled");
    let mut library = games.library().clone();
    // An editor names each file by its whole path, and an open one must be known again under `--rules`.
    library.folders = library.folders.iter().map(std::path::absolute).collect::<Result<_, _>>()?;
    let parting = serve(library, &copies, Box::new(io::stdin()), &mut io::stdout().lock())?;
    ensure!(parting == Parting::AfterShutdown, Found::Message("the editor has left without `shutdown`".to_owned()));
    Ok(())
}
