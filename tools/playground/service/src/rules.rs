//! The rules as a question brings them, and their loading.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use qigen_loader::{Error, Loaded, Loader};
use qigen_rules_dsl::{Library, Source, syntax};
use serde::{Deserialize, Serialize};

use crate::Service;

const UNKNOWN_PARENT_HELP: &str = "name a bundled variant, or one of your own that is kept beside this one";

/// The rules in the editor, and those that a diff or a playtest compares them with.
const RECENT_GAMES: usize = 2;

/// A text, and the path under which messages cite it and `extends "PATH"` finds it.
#[derive(Clone, PartialEq, Eq, Deserialize, Serialize)]
pub struct RuleFile {
    pub path: String,
    pub text: String,
}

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
pub(crate) struct Whole {
    pub rules: Rules,
}

/// What a diff or a playtest compares the rules with.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Baseline {
    Parent,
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
            unedited(&library, rules).unwrap_or_else(|| Source::Text((&rules.path).into(), rules.text.clone()));
        (self.loader.with_library(library), source)
    }

    pub(crate) fn check(&self, rules: &Rules) -> Result<Rc<Loaded>, Error> {
        let mut recent = self.recent.0.borrow_mut();
        let loaded = match recent.iter().position(|(known, _)| known == rules) {
            Some(index) => recent.remove(index).1,
            None => {
                let (loader, source) = self.open(rules);
                Rc::new(loader.load_source(&source)?)
            }
        };
        recent.insert(0, (rules.clone(), loaded.clone()));
        recent.truncate(RECENT_GAMES);
        Ok(loaded)
    }

    pub(crate) fn load(&self, rules: &Rules) -> Result<Rc<Loaded>, String> {
        self.check(rules).map_err(|_| "the rules have errors".to_owned())
    }

    /// The game to compare with, and what to call it.
    pub(crate) fn load_baseline(&self, rules: &Rules, baseline: &Baseline) -> Result<(Rc<Loaded>, String), String> {
        let load = |other: &Rules| self.check(other).map_err(|_| "the rules to compare with have errors");
        match baseline {
            Baseline::Earlier(earlier) => Ok((load(earlier)?, "the earlier text".to_owned())),
            Baseline::Parent => {
                let parent = load(&parent_of(self.load(rules)?.as_ref(), rules).ok_or("this variant has no parent")?)?;
                let name = parent.model().name.text.clone();
                Ok((parent, name))
            }
        }
    }
}

fn parent_of(loaded: &Loaded, rules: &Rules) -> Option<Rules> {
    let file = loaded.model().sources.0.get(1)?;
    let mut parents = rules.parents.clone();
    // A bundled parent finds its own in the bundle alone.
    let is_given = parents.iter().any(|parent| parent.path == file.path);
    parents.retain(|parent| is_given && parent.path != file.path);
    Some(Rules { path: file.path.clone(), text: file.text.to_string(), parents })
}

/// The bundled game that this text is, which may have generated code.
fn unedited(library: &Library, rules: &Rules) -> Option<Source> {
    let bundled = library.bundled(syntax::declared_name(&rules.text)?)?;
    // Answers cite lines by the file's name, and a given parent may differ from the bundled one.
    let is_named_alike = Path::new(&rules.path).file_name() == library.path(&bundled).file_name();
    let is_same = is_named_alike && rules.parents.is_empty() && library.bytes(&bundled).ok()? == rules.text.as_bytes();
    is_same.then_some(bundled)
}
