//! The variants that a section may name as its parent: Fairy-Stockfish's built-in games, and the sections before it.
//!
//! A section inherits twice. Its options come from the parent that it names. Its rule file extends the nearest ancestor
//! that has a rule file, which may be further up: not every built-in game is bundled, and not every section converts.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use qigen_rules_dsl::{Bundle, Library, nearest};

use crate::config::Config;
use crate::convert::Parent;
use crate::ini::{Ini, Section};
use crate::loaded::{BundledGames, LoadedGame};
use crate::options::RULE_FILE;
use crate::remark::{Remark, did_you_mean};

/// The variants that the next section of a file may inherit from.
pub(crate) struct Parents {
    pub bundled: BundledGames,
    built_in: Vec<BuiltIn>,
    /// The sections so far, by name.
    imported: HashMap<String, Imported>,
    /// The names of the sections so far, in lower case, since some file systems do not tell the cases apart.
    taken_names: HashSet<String>,
    /// The names of all the file's sections, in lower case. The rule file of one would hide a bundled game of its name.
    hiding_names: HashSet<String>,
}

/// The rule file that a section was converted to.
#[derive(Clone)]
pub(crate) struct ImportedFile {
    pub text: String,
    /// The variant that the file extends.
    pub parent: Option<String>,
}

/// A built-in game, whose options are read when a section first needs them.
struct BuiltIn {
    section: Section,
    config: OnceCell<Option<Config>>,
}

/// An earlier section.
struct Imported {
    /// `None` if the section's options could not be read.
    config: Option<Config>,
    parent: Option<Variant>,
    /// `None` if the section could not be converted.
    file: Option<ImportedFile>,
    /// The rule file, which is loaded when a child first needs it.
    game: OnceCell<Option<Rc<LoadedGame>>>,
}

/// What a parent's name means. A section that takes the name of a built-in game hides it from the later sections.
#[derive(Clone)]
enum Variant {
    /// The name of no earlier section. It may be that of no built-in game either.
    BuiltIn(String),
    Imported(String),
}

impl Parents {
    /// Begins with the built-in games, for a file that has these `sections`.
    pub fn new(bundle: Bundle, sections: &[Section]) -> Self {
        let built_in = Ini::parse(include_str!("builtins.ini")).sections;
        Self {
            bundled: BundledGames::new(bundle),
            built_in: built_in.into_iter().map(|section| BuiltIn { section, config: OnceCell::new() }).collect(),
            imported: HashMap::new(),
            taken_names: HashSet::new(),
            hiding_names: sections.iter().map(|section| section.name.to_lowercase()).collect(),
        }
    }

    /// Says why the next section may not have this name, if it may not.
    pub fn check_name(&self, name: &str) -> Result<(), &'static str> {
        let is_allowed = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
        if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_allowed) {
            Err("a name is letters, digits and hyphens")
        } else if self.taken_names.contains(&name.to_lowercase()) {
            Err("a variant of this name exists already")
        } else {
            Ok(())
        }
    }

    /// Adds a section, with its options and its rule file as far as it has them.
    pub fn add(&mut self, section: &Section, config: Option<Config>, file: Option<ImportedFile>) {
        let imported = Imported { config, parent: self.parent_of(section), file, game: OnceCell::new() };
        self.imported.insert(section.name.clone(), imported);
        self.taken_names.insert(section.name.to_lowercase());
    }

    pub fn is_imported(&self, name: &str) -> bool {
        self.imported.contains_key(name)
    }

    pub fn is_built_in(&self, name: &str) -> bool {
        self.built_in(name).is_some()
    }

    pub fn built_in_names(&self) -> impl Iterator<Item = &str> {
        self.built_in.iter().map(|game| &*game.section.name)
    }

    /// Returns the options of a built-in game, or `None` if none has this name.
    pub fn built_in_config(&self, name: &str) -> Option<&Config> {
        let BuiltIn { section, config } = self.built_in(name)?;
        let read = || {
            let inherited = match &section.parent {
                Some(parent) => self.built_in_config(parent)?.clone(),
                None if name == self.first_built_in_name() => Config::default(),
                None => self.defaults(),
            };
            inherited.with_built_in(section).ok()
        };
        config.get_or_init(read).as_ref()
    }

    /// Returns the options that the next section begins with, or the fault in its heading.
    pub fn inherited_options(&self, section: &Section) -> Result<Config, Vec<Remark>> {
        let Some(parent) = self.parent_of(section) else { return Ok(self.defaults()) };
        if let Some(config) = self.config(&parent) {
            return Ok(config.clone());
        }
        let cause = match &parent {
            Variant::Imported(name) => format!("its parent `{name}` has errors"),
            Variant::BuiltIn(name) => {
                let imported = self.imported.keys().map(String::as_str);
                let known: BTreeSet<&str> = self.built_in_names().chain(imported).collect();
                let hint = did_you_mean(nearest(name, known));
                format!("its parent `{name}` is no earlier section, and no built-in game{hint}")
            }
        };
        Err(vec![section.remark(&cause)])
    }

    /// Returns the nearest ancestor of the next section that has a rule file, if any has.
    pub fn nearest_with_file(&self, section: &Section) -> Option<Parent<'_>> {
        let mut ancestor = self.parent_of(section)?;
        loop {
            let config = self.config(&ancestor)?;
            ancestor = match &ancestor {
                Variant::BuiltIn(name) => {
                    let section = &self.built_in(name)?.section;
                    let file_name = section.get(RULE_FILE).map_or(name, |entry| &entry.value);
                    if !self.hiding_names.contains(file_name)
                        && let Some(game) = self.bundled.get(file_name)
                    {
                        return Some(Parent { name: file_name.clone(), game, config });
                    }
                    Variant::BuiltIn(section.parent.clone()?)
                }
                Variant::Imported(name) => {
                    if let Some(game) = self.imported_game(name) {
                        return Some(Parent { name: name.clone(), game, config });
                    }
                    self.imported.get(name)?.parent.clone()?
                }
            };
        }
    }

    /// Returns the bundled games, and the imported files that a child of this variant needs.
    pub fn library_for(&self, name: &str) -> Library {
        let mut library = self.bundled.library.clone();
        let mut next = Some(name);
        while let Some(name) = next
            && let Some(Imported { file: Some(file), .. }) = self.imported.get(name)
        {
            library.texts.push((format!("imported/{name}.rules").into(), file.text.clone()));
            next = file.parent.as_deref();
        }
        library
    }

    /// Returns the parent that the next section names, if it names any.
    fn parent_of(&self, section: &Section) -> Option<Variant> {
        let name = section.parent.clone()?;
        Some(if self.is_imported(&name) { Variant::Imported(name) } else { Variant::BuiltIn(name) })
    }

    /// Returns the options of a section without a parent: those of the first built-in game, but for its pieces.
    fn defaults(&self) -> Config {
        self.built_in_config(self.first_built_in_name()).cloned().unwrap_or_default().without_pieces()
    }

    fn first_built_in_name(&self) -> &str {
        &self.built_in[0].section.name
    }

    fn built_in(&self, name: &str) -> Option<&BuiltIn> {
        self.built_in.iter().find(|game| game.section.name == name)
    }

    /// Returns a variant's options, or `None` if it is unknown or they have faults.
    fn config(&self, variant: &Variant) -> Option<&Config> {
        match variant {
            Variant::BuiltIn(name) => self.built_in_config(name),
            Variant::Imported(name) => self.imported.get(name)?.config.as_ref(),
        }
    }

    /// Returns an earlier section's rule file, loaded, or `None` if it has none.
    fn imported_game(&self, name: &str) -> Option<Rc<LoadedGame>> {
        let imported = self.imported.get(name).filter(|imported| imported.file.is_some())?;
        imported.game.get_or_init(|| LoadedGame::load(&self.library_for(name), name).map(Rc::new)).clone()
    }
}
