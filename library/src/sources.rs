//! A game as the texts that it was loaded from, so that another process can load it without the files.

use std::sync::{Mutex, PoisonError};

use qigen_rules_dsl::SourceFile;

use crate::ruleset::loader;
use crate::{Error, ErrorKind, Ruleset};

/// A rule file's path, and its text.
type Source = (String, String);

/// How many games are kept, for a worker that is sent many positions of each.
const KEPT_GAMES: usize = 8;

/// The games that were last loaded from their texts, each with those texts. The latest is last.
static KEPT: Mutex<Vec<(Vec<Source>, Ruleset)>> = Mutex::new(Vec::new());

#[doc(hidden)]
impl Ruleset {
    /// Returns the game's file and then its ancestors, up to the first bundled one. A bundled game has none.
    pub fn sources(&self) -> Vec<Source> {
        let own = self.files().iter().take_while(|file| !is_bundled(file));
        own.map(|file| (file.path.clone(), file.text.to_string())).collect()
    }

    /// Loads a game from its name and what [`Ruleset::sources`] returned for it.
    pub fn from_sources(name: &str, sources: Vec<Source>) -> Result<Self, Error> {
        let Some(((path, text), ancestors)) = sources.split_first() else { return Self::named(name) };
        let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, rules)) = kept.iter().find(|(known, _)| *known == sources) {
            return Ok(rules.clone());
        }
        let mut loader = loader();
        for (path, text) in ancestors {
            loader = loader.with_text(path, text);
        }
        let rules = Self::from(loader.load_text(path, text)?);
        if rules.description().name() != name {
            return Err(Error::new(ErrorKind::Rules, format!("these are not the rules of {name}")));
        }
        if kept.len() == KEPT_GAMES {
            kept.remove(0);
        }
        kept.push((sources, rules.clone()));
        Ok(rules)
    }

    /// Whether the two were loaded from the same texts.
    pub fn has_texts_of(&self, other: &Self) -> bool {
        self.is(other) || self.files().iter().map(|file| &file.text).eq(other.files().iter().map(|file| &file.text))
    }

    /// Returns the game's file and then all its ancestors.
    fn files(&self) -> &[SourceFile] {
        &self.loaded().model().sources.0
    }
}

/// Whether a file is one of those that every process has, and not a user's of the same path.
fn is_bundled(file: &SourceFile) -> bool {
    file.on_disk.is_none()
        && qigen_variants::FILES.iter().any(|&(path, bytes)| path == file.path && bytes == file.text.as_bytes())
}
