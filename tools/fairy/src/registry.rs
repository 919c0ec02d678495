//! The variants that a program has, by name.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use qigen_import::{Addition, Catalogue, Remark};
use qigen_library::internal::{bundled_loader, diagnostics_of, error_of_faults, usual_game};
use qigen_library::{Diagnostic, Error, ErrorKind, Ruleset, Severity};
use qigen_loader::Loader;
use qigen_records::names::Names;
use qigen_rules_dsl::nearest;
use qigen_text::excerpt;

use crate::recent::Recent;
use crate::{Board, FairyVariant, Question};

/// What diagnostics call a text that has no file.
const UNNAMED_FILE: &str = "text.rules";

/// The variants of one program.
///
/// A name means what was loaded under it, or else a game that is built into Fairy-Stockfish, or else a bundled one.
#[derive(Default)]
pub struct Registry {
    /// The options of the built-in games, and of the sections that were loaded.
    catalogue: Catalogue,
    /// The variants that can be played at once: the rule files that were loaded, and the others that have been used.
    ready: HashMap<String, Arc<FairyVariant>>,
    /// The names that a section or a rule file has taken.
    loaded: BTreeSet<String>,
    /// The rule files that were loaded, by their variants' names, for later ones to extend.
    texts: BTreeMap<String, String>,
    /// The error of each section that could not be converted, by its name.
    refused: HashMap<String, Error>,
    recent: Recent,
}

impl Registry {
    /// Returns the names of all variants, in the order of the alphabet.
    pub fn names(&self) -> Vec<String> {
        let known = Catalogue::built_in_names().into_iter().chain(Ruleset::bundled_names());
        BTreeSet::from_iter(known.chain(self.loaded.iter().cloned())).into_iter().collect()
    }

    /// Returns the variant of exactly this name. Its rules are made when it is first asked for.
    pub fn variant(&mut self, name: &str) -> Result<Arc<FairyVariant>, Error> {
        if let Some(variant) = self.ready.get(name) {
            return Ok(variant.clone());
        }
        if let Some(error) = self.refused.get(name) {
            return Err(error.clone());
        }
        let variant = match self.catalogue.options(name) {
            Some(config) => {
                // No file is at hand here, so the variant's name stands for one.
                let refusal = |fault| error_of_faults(name, Some((name, 1)), &[fault]);
                FairyVariant::from_options(name, config).map_err(refusal)?
            }
            None if Ruleset::bundled_names().iter().any(|known| known == name) => {
                FairyVariant::from_rules(Ruleset::named(name)?)
            }
            None => return Err(self.unknown_variant(name)),
        };
        Ok(self.keep(variant))
    }

    /// Returns the variant of a name as people and game records write it, such as `Standard`. An empty name is the
    /// usual game.
    pub fn variant_called(&mut self, name: &str) -> Result<Arc<FairyVariant>, Error> {
        let name = if name.is_empty() { usual_game() } else { name };
        self.variant(name).or_else(|error| {
            let names = self.names();
            let meant = Names(qigen_variants::NAMES).find(name, names.iter().map(String::as_str));
            self.variant(meant.ok_or(error)?)
        })
    }

    /// Plays a game as pyffish is given it, and asks about its last position.
    pub fn answer<T>(&mut self, question: Question, ask: impl FnOnce(&Board) -> Result<T, Error>) -> Result<T, Error> {
        let variant = self.variant(question.variant)?;
        self.recent.answer(variant, question, ask)
    }

    /// Adds the sections of a configuration. As in Fairy-Stockfish, a bad one does not keep the others out.
    ///
    /// Returns all that was wrong. To use a variant whose section was refused is an error that says the same.
    pub fn load_config(&mut self, file: &str, text: &str) -> Result<Vec<Diagnostic>, Error> {
        let added = self.catalogue.add(text);
        let (additions, strays) = added.map_err(|error| Error::new(ErrorKind::Rules, format!("{file}: {error}")))?;
        let mut findings = diagnostics_of(Severity::Error, file, None, &strays);
        for Addition { name, line, is_new, mut faults } in additions {
            if is_new && faults.is_empty() {
                let admitted = self.admit_section(&name);
                if let Err(fault) = admitted {
                    faults.push(fault);
                }
            }
            if faults.is_empty() {
                continue;
            }
            let error = error_of_faults(file, Some((&name, line)), &faults);
            findings.extend_from_slice(error.diagnostics());
            if is_new && !self.is_taken(&name) {
                self.refused.insert(name, error);
            }
        }
        Ok(findings)
    }

    /// Adds a rule file, which may extend one that was added before. It may be a stranger's, so it replaces no variant.
    pub fn load_rules(&mut self, file: &str, text: &str) -> Result<Arc<FairyVariant>, Error> {
        let rules = Ruleset::from(self.loader().load_text(file, text)?);
        let name = rules.description().name();
        let is_repeated = self.texts.get(name).is_some_and(|known| known == text);
        if !is_repeated && self.is_taken(name) {
            let message = format!("{file}: another variant has the name `{name}` already, and is kept");
            return Err(Error::new(ErrorKind::Rules, message));
        }
        self.take_name(name);
        self.texts.insert(name.to_owned(), text.to_owned());
        Ok(self.keep(FairyVariant::from_rules(rules)))
    }

    /// Forgets a section or a rule file, and frees its name. Its boards and its children play on.
    pub fn unload(&mut self, name: &str) -> Result<(), Error> {
        let was_refused = self.refused.remove(name).is_some();
        let was_loaded = self.loaded.remove(name);
        if !was_loaded && !was_refused {
            return Err(Error::new(ErrorKind::Rules, format!("no variant `{}` has been loaded", excerpt(name))));
        }
        self.catalogue.remove(name);
        self.texts.remove(name);
        self.ready.remove(name);
        Ok(())
    }

    /// Returns all that `qigen check` would say of a rule file, if [`Registry::load_rules`] were given it.
    pub fn check_rules(&self, file: &str, text: &str) -> Vec<Diagnostic> {
        self.loader().load_text(file, text).map_or_else(|error| error.diagnostics().to_vec(), |game| game.warnings())
    }

    /// Returns the rules that a reader should be shown for a variant's name: those of its rule file where it has one,
    /// and not the converted options. No name has white space, so a text that has is taken for a rule file.
    pub fn written_rules(&mut self, name_or_text: &str) -> Result<Ruleset, Error> {
        if name_or_text.contains(char::is_whitespace) {
            return Ok(self.loader().load_text(UNNAMED_FILE, name_or_text)?.into());
        }
        if !self.loaded.contains(name_or_text)
            && let Ok(bundled) = Ruleset::named(name_or_text)
        {
            return Ok(bundled);
        }
        Ok(self.variant(name_or_text)?.rules.clone())
    }

    /// Returns a loader that knows the bundled games, and the rule files that were added.
    fn loader(&self) -> Loader {
        let mut loader = bundled_loader();
        for (name, text) in &self.texts {
            loader = loader.with_text(format!("{name}.rules"), text);
        }
        loader
    }

    /// Gives its name to a section that the catalogue has just taken, if it converts. If not, the catalogue forgets it.
    ///
    /// A server loads many sections that nobody plays, so the rules are not kept, and no tables are made for them yet.
    fn admit_section(&mut self, name: &str) -> Result<(), Remark> {
        let Some(config) = self.catalogue.options(name) else { return Ok(()) };
        let checked = if self.texts.contains_key(name) {
            // A remark without an option is about the whole section.
            Err(config.remark("", "another variant has this name already, and is kept"))
        } else {
            FairyVariant::convert(name, &config)
        };
        if let Err(fault) = checked {
            self.catalogue.remove(name);
            return Err(fault);
        }
        self.take_name(name);
        Ok(())
    }

    fn is_taken(&self, name: &str) -> bool {
        self.names().iter().any(|known| known == name)
    }

    /// Notes that a name now means something that was loaded, and forgets what it meant before.
    fn take_name(&mut self, name: &str) {
        self.refused.remove(name);
        self.ready.remove(name);
        self.loaded.insert(name.to_owned());
    }

    fn keep(&mut self, variant: FairyVariant) -> Arc<FairyVariant> {
        let variant = Arc::new(variant);
        self.ready.insert(variant.name.clone(), variant.clone());
        variant
    }

    /// Returns the error for a name that no variant has.
    fn unknown_variant(&self, name: &str) -> Error {
        let name = excerpt(name);
        let names = self.names();
        let near = nearest(&name, names.iter().map(String::as_str));
        let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
        Error::new(ErrorKind::Rules, format!("there is no variant `{name}`{hint}"))
    }
}
