//! The rules as a question brings them, and their loading.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use qigen_loader::{Error, Loaded, Loader};
use qigen_rules_dsl::{Library, Source, syntax};
use serde::{Deserialize, Serialize};

use crate::Service;

/// The help for a parent that is not found. The usual one speaks of files and options that the page does not have.
const UNKNOWN_PARENT_HELP: &str = "name a bundled variant, or one of your own that is kept beside this one";

/// How many loaded games are kept: the one in the editor, and the one that a diff or a playtest compares it with.
const RECENT_GAMES: usize = 2;

/// A text, and the path under which messages cite it and `extends "PATH"` finds it.
#[derive(Clone, PartialEq, Eq, Deserialize, Serialize)]
pub struct RuleFile {
    pub path: String,
    pub text: String,
}

/// The text in the editor, with all that is needed to load it.
#[derive(Clone, PartialEq, Eq, Deserialize)]
pub(crate) struct Rules {
    pub path: String,
    pub text: String,
    /// The ancestors that are not bundled.
    #[serde(default)]
    pub parents: Vec<RuleFile>,
}

/// A question that needs nothing but the rules.
#[derive(Deserialize)]
pub(crate) struct RulesOnly {
    pub rules: Rules,
}

/// What a diff or a playtest compares the rules with.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Baseline {
    /// The game that the rules extend.
    Parent,
    /// An earlier text of the same file.
    Earlier(Rules),
}

/// The games that were loaded last, the newest first. A browser's worker answers many questions about each.
#[derive(Default)]
pub(crate) struct Recent(RefCell<Vec<(Rules, Rc<Loaded>)>>);

impl Service {
    /// A loader that finds no parent but the given ones and the bundled games, and the file for it to load.
    pub(crate) fn open(&self, rules: &Rules) -> (Loader, Source) {
        let texts = rules.parents.iter().map(|parent| (PathBuf::from(&parent.path), parent.text.clone()));
        let library = Library {
            texts: texts.collect(),
            is_confined: true,
            confined_help: Some(UNKNOWN_PARENT_HELP),
            ..Library::new(self.loader.library().bundle)
        };
        let source =
            bundled_original(&library, rules).unwrap_or_else(|| Source::Text((&rules.path).into(), rules.text.clone()));
        (self.loader.with_library(library), source)
    }

    /// Loads the rules, or takes them from the recent ones. An error has the findings.
    pub(crate) fn check(&self, rules: &Rules) -> Result<Rc<Loaded>, Error> {
        let mut recent = self.recent.0.borrow_mut();
        let loaded = match recent.iter().position(|(known, _)| known == rules) {
            Some(index) => {
                let (_, loaded) = recent.remove(index);
                loaded
            }
            None => {
                let (loader, source) = self.open(rules);
                Rc::new(loader.load_source(&source)?)
            }
        };
        recent.insert(0, (rules.clone(), loaded.clone()));
        recent.truncate(RECENT_GAMES);
        Ok(loaded)
    }

    /// Loads the rules for a question that has no use for their findings.
    pub(crate) fn load(&self, rules: &Rules) -> Result<Rc<Loaded>, String> {
        self.check(rules).map_err(|_| "the rules have errors".to_owned())
    }

    /// The game to compare with, and what to call it.
    pub(crate) fn load_baseline(&self, rules: &Rules, baseline: &Baseline) -> Result<(Rc<Loaded>, String), String> {
        let load = |other: &Rules| self.check(other).map_err(|_| "the rules to compare with have errors");
        match baseline {
            Baseline::Earlier(earlier) => Ok((load(earlier)?, "the earlier text".to_owned())),
            Baseline::Parent => {
                let child = self.load(rules)?;
                let parent = load(&parent_of(&child, rules).ok_or("this variant has no parent")?)?;
                let name = parent.model().name.text.clone();
                Ok((parent, name))
            }
        }
    }
}

/// The parent of some loaded rules, as a question would bring it, or `None` if they extend nothing.
fn parent_of(loaded: &Loaded, rules: &Rules) -> Option<Rules> {
    // The sources are the file itself and then its ancestors.
    let file = loaded.model().sources.0.get(1)?;
    let is_given = rules.parents.iter().any(|parent| parent.path == file.path);
    let parents = if is_given {
        rules.parents.iter().filter(|parent| parent.path != file.path).cloned().collect()
    } else {
        // A bundled parent finds its own in the bundle alone.
        Vec::new()
    };
    Some(Rules { path: file.path.clone(), text: file.text.to_string(), parents })
}

/// The bundled game of which this text is an exact copy, if there is one. That game may have generated code.
fn bundled_original(library: &Library, rules: &Rules) -> Option<Source> {
    let bundled = library.bundled(syntax::declared_name(&rules.text)?)?;
    // Answers cite lines by the file's name, and a given parent may differ from the bundled one.
    let is_named_alike = Path::new(&rules.path).file_name() == library.path(&bundled).file_name();
    let is_same = is_named_alike && rules.parents.is_empty() && library.bytes(&bundled).ok()? == rules.text.as_bytes();
    is_same.then_some(bundled)
}
