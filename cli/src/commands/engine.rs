//! `qigen engine`: hands the command's games to `qigen-engine`, which speaks the protocols.

use anyhow::Result;
use qigen_engine::{Catalogue, GameRules, Origin};
use qigen_loader::Loaded;
use qigen_rules_dsl::Source;

use crate::games::Games;

pub const EXAMPLES: &[&str] = &["engine", "engine my-game.rules"];

/// Play any variant for a GUI or a match runner, by UCI, UCCI, USI or XBoard's protocol on standard input and output
#[derive(clap::Args)]
pub struct Arguments {
    /// The game until the GUI names another: a bundled name, or the path of a rule file [default: the protocol's own]
    variant: Option<String>,
}

pub fn run(arguments: Arguments, games: &Games) -> Result<()> {
    let mut first_game = None;
    if let Some(name) = &arguments.variant {
        // No GUI is listening yet, so this file's errors are printed as any command prints them.
        let source = games.source(name)?;
        first_game = Some(game_rules(games, name, &source, games.load_source(&source)?));
    }
    qigen_engine::serve(games, first_game)
}

impl Catalogue for Games {
    fn names(&self) -> Vec<String> {
        Games::names(self)
    }

    fn default_for(&self, greeting: &str) -> &str {
        (self.bundle.default_for)(greeting)
    }

    fn load(&self, name: &str) -> Result<GameRules> {
        let source = self.source(name)?;
        Ok(game_rules(self, name, &source, self.try_load(&source)?))
    }

    fn name_in_file(&self, name: &str) -> Option<String> {
        let library = self.library();
        // A bundled name is taken at its word unless a folder could hide it, which spares a search for each.
        if library.folders.is_empty() && self.bundle.has(name) {
            return None;
        }
        let source = library.named(name).unwrap_or_else(|| Source::File(name.into()));
        match origin(&source) {
            Origin::Bundled => None,
            Origin::File => Some(library.name_of(&source).unwrap_or_else(|| name.to_owned())),
        }
    }
}

fn game_rules(games: &Games, name: &str, source: &Source, loaded: Loaded) -> GameRules {
    let variant = games.variant(&loaded);
    GameRules::new(name, origin(source), loaded, variant)
}

fn origin(source: &Source) -> Origin {
    match source {
        Source::Bundled(_) => Origin::Bundled,
        Source::File(_) | Source::Text(..) => Origin::File,
    }
}
