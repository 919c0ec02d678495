//! What the engine needs from its caller: the games that it may play.

use std::sync::Arc;

use anyhow::Result;
use qigen_loader::Loaded;
use qigen_runtime::Variant;
use qigen_search::Weights;

/// The games that a GUI may choose from. Each is named by a VARIANT: a game's name, or the path of a rule file.
pub trait Catalogue {
    /// The games to offer, with the user's own before the bundled ones.
    fn names(&self) -> Vec<String>;

    /// The game with which a protocol begins, by the command that opens it, such as `usi` or `xboard`.
    fn default_for(&self, greeting: &str) -> &str;

    /// Loads the game that a VARIANT names. An error is shown to the GUI.
    fn load(&self, name: &str) -> Result<GameRules>;

    /// The name that a VARIANT's file gives its game, or the VARIANT itself if it gives none. `None` means that the
    /// game is a bundled one.
    fn name_in_file(&self, name: &str) -> Option<String>;
}

/// Where a game's rules come from. A GUI may know a bundled game by itself, but not a user's file of the same name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Bundled,
    File,
}

/// A game that is ready to be searched.
pub struct GameRules {
    /// The VARIANT by which the game was chosen.
    pub(crate) name: String,
    pub(crate) origin: Origin,
    pub(crate) loaded: Loaded,
    /// The back end that plays the game.
    pub(crate) variant: Variant,
    /// The evaluation, which is derived from the rules.
    pub(crate) weights: Arc<Weights>,
}

impl GameRules {
    /// `name` is the VARIANT by which the game was chosen, and `variant` is the back end that plays `loaded`.
    pub fn new(name: &str, origin: Origin, loaded: Loaded, variant: Variant) -> Self {
        let weights = Arc::new(Weights::new(loaded.model()));
        Self { name: name.to_owned(), origin, loaded, variant, weights }
    }
}
