//! The variants that a section may name as its parent: Fairy-Stockfish's built-in games, and the sections before it.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use qigen_rules_dsl::{Bundle, Library, nearest};

use crate::Remark;
use crate::config::Config;
use crate::convert::Parent;
use crate::ini::{self, Section};
use crate::loaded::{BundledGames, LoadedGame};

const BUILT_IN: &str = include_str!("builtins.ini");

/// The key under which a built-in game names its bundled rule file, if that has another name.
pub(crate) const RULE_FILE: &str = "ruleFile";

pub(crate) struct Parents {
    pub bundled: BundledGames,
    built_in: Vec<BuiltIn>,
    imported: HashMap<String, Imported>,
    /// The names of the sections so far, in lower case, since some file systems do not tell the cases apart.
    taken: HashSet<String>,
    /// Those of all the file's sections. The rule file of one would hide a bundled game of its name.
    hiding: HashSet<String>,
}

/// An imported rule file.
#[derive(Clone)]
pub(crate) struct File {
    pub text: String,
    /// The variant that it extends.
    pub parent: Option<String>,
}

/// A built-in game, whose options are read when a section first needs them.
struct BuiltIn {
    section: Section,
    config: OnceCell<Option<Config>>,
}

struct Imported {
    /// None if its options could not be read.
    config: Option<Config>,
    parent: Option<Variant>,
    /// None if it could not be converted.
    file: Option<File>,
    game: OnceCell<Option<Rc<LoadedGame>>>,
}

/// What a parent's name means. A section that takes the name of a built-in game hides it from the later sections.
#[derive(Clone)]
enum Variant {
    BuiltIn(String),
    Imported(String),
}

impl Parents {
    pub fn new(bundle: Bundle, sections: &[Section]) -> Self {
        let (built_in, _) = ini::parse(BUILT_IN);
        Self {
            bundled: BundledGames::new(bundle),
            built_in: built_in.into_iter().map(|section| BuiltIn { section, config: OnceCell::new() }).collect(),
            imported: HashMap::new(),
            taken: HashSet::new(),
            hiding: sections.iter().map(|section| section.name.to_lowercase()).collect(),
        }
    }

    /// Whether the next section may have this name.
    pub fn check_name(&self, name: &str) -> Result<(), &'static str> {
        let is_allowed = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
        if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_allowed) {
            Err("a name is letters, digits and hyphens")
        } else if self.taken.contains(&name.to_lowercase()) {
            Err("a variant of this name exists already")
        } else {
            Ok(())
        }
    }

    pub fn add(&mut self, section: &Section, config: Option<Config>, file: Option<File>) {
        let imported = Imported { config, parent: self.parent_of(section), file, game: OnceCell::new() };
        self.imported.insert(section.name.clone(), imported);
        self.taken.insert(section.name.to_lowercase());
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

    /// The parent of the next section.
    fn parent_of(&self, section: &Section) -> Option<Variant> {
        let name = section.parent.clone()?;
        Some(if self.is_imported(&name) { Variant::Imported(name) } else { Variant::BuiltIn(name) })
    }

    /// A section's options, laid over its parent's, or all its faults.
    pub fn configure(&self, section: &Section, notes: &mut Vec<Remark>) -> Result<Config, Vec<Remark>> {
        let Some(parent) = self.parent_of(section) else { return self.defaults().with(section, notes) };
        let cause = match (self.config(&parent), &parent) {
            (Some(inherited), _) => return inherited.with(section, notes),
            (None, Variant::Imported(name)) => format!("its parent `{name}` has errors"),
            (None, Variant::BuiltIn(name)) => {
                let imported = self.imported.keys().map(String::as_str);
                let known: BTreeSet<&str> = self.built_in_names().chain(imported).collect();
                let hint = nearest(name, known).map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
                format!("its parent `{name}` is no earlier section, and no built-in game{hint}")
            }
        };
        Err(vec![section.remark(&cause)])
    }

    /// The options of a section without a parent: those of the first built-in game, but for its pieces.
    fn defaults(&self) -> Config {
        self.built_in_config(&self.built_in[0].section.name).cloned().unwrap_or_default().without_pieces()
    }

    fn built_in(&self, name: &str) -> Option<&BuiltIn> {
        self.built_in.iter().find(|game| game.section.name == name)
    }

    fn config(&self, variant: &Variant) -> Option<&Config> {
        match variant {
            Variant::BuiltIn(name) => self.built_in_config(name),
            Variant::Imported(name) => self.imported.get(name)?.config.as_ref(),
        }
    }

    pub fn built_in_config(&self, name: &str) -> Option<&Config> {
        let BuiltIn { section, config } = self.built_in(name)?;
        let read = || {
            let inherited = match &section.parent {
                Some(parent) => self.built_in_config(parent)?.clone(),
                None if name == self.built_in[0].section.name => Config::default(),
                None => self.defaults(),
            };
            inherited.with_built_in(section).ok()
        };
        config.get_or_init(read).as_ref()
    }

    /// The nearest ancestor of the next section that has a rule file.
    pub fn nearest_file(&self, section: &Section) -> Option<Parent<'_>> {
        let mut ancestor = self.parent_of(section)?;
        loop {
            let config = self.config(&ancestor)?;
            let (name, game, next) = match &ancestor {
                Variant::BuiltIn(name) => {
                    let section = &self.built_in(name)?.section;
                    let name = section.get(RULE_FILE).map_or(name, |entry| &entry.value);
                    let game = if self.hiding.contains(name) { None } else { self.bundled.get(name) };
                    (name, game, section.parent.clone().map(Variant::BuiltIn))
                }
                Variant::Imported(name) => (name, self.imported_game(name), self.imported.get(name)?.parent.clone()),
            };
            if let Some(game) = game {
                return Some(Parent { name: name.clone(), game, config });
            }
            ancestor = next?;
        }
    }

    fn imported_game(&self, name: &str) -> Option<Rc<LoadedGame>> {
        let imported = self.imported.get(name).filter(|imported| imported.file.is_some())?;
        imported.game.get_or_init(|| LoadedGame::load(&self.library_for(name), name).map(Rc::new)).clone()
    }

    /// The bundled games, and the imported files that a child of this variant needs.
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
}
