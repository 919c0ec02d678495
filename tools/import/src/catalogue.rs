//! The variants that a running Fairy-Stockfish would know, for a program that stands in for it.
//!
//! A [`Catalogue`] differs from the importer's [`Parents`] in the ways that Fairy-Stockfish does: it lasts over many
//! files, and the first variant of a name is the one that counts.

use std::collections::HashMap;
use std::io;

use qigen_rules_dsl::Bundle;

use crate::config::Config;
use crate::convert::{self, Purpose};
use crate::ini::{Ini, Section};
use crate::loaded::BundledGames;
use crate::parents::Parents;
use crate::remark::Remark;

/// The built-in games, and the sections that have been added.
#[derive(Default)]
pub struct Catalogue {
    added: HashMap<String, Config>,
}

/// What became of one section that was added to a catalogue.
pub struct Addition {
    pub name: String,
    /// The line of the section's heading.
    pub line: usize,
    /// Whether the section's name was free. If it was not, the section does not count.
    pub is_new: bool,
    /// A section that only repeats a known variant has no fault.
    pub faults: Vec<Remark>,
}

impl Catalogue {
    pub fn built_in_names() -> Vec<String> {
        built_in_games().built_in_names().map(str::to_owned).collect()
    }

    /// Returns the options of a variant, or `None` if none has this name.
    pub fn options(&self, name: &str) -> Option<Config> {
        self.added.get(name).cloned().or_else(|| built_in_games().built_in_config(name).cloned())
    }

    /// Reads each section's options. Lines before the first section that are no comments are returned as faults.
    ///
    /// The only error is a text that is too long.
    pub fn add(&mut self, text: &str) -> io::Result<(Vec<Addition>, Vec<Remark>)> {
        let Ini { sections, strays } = Ini::parse_within_limits(text)?;
        let built_in = built_in_games();
        let additions = sections.iter().map(|section| self.add_section(section, &built_in)).collect();
        Ok((additions, strays))
    }

    /// Frees the name of a section, so that another can take it.
    pub fn remove(&mut self, name: &str) {
        self.added.remove(name);
    }

    fn add_section(&mut self, section: &Section, built_in: &Parents) -> Addition {
        let config = match section.parent.as_ref().and_then(|parent| self.added.get(parent)) {
            Some(inherited) => inherited.with(section),
            None => built_in.inherited_options(section).and_then(|inherited| inherited.with(section)),
        };
        let namesake = self.added.get(&section.name).or_else(|| built_in.built_in_config(&section.name));
        let is_new = namesake.is_none();
        let faults = match (config, namesake) {
            (Err(faults), _) => faults,
            (Ok(config), Some(namesake)) if is_same(&config, namesake) => Vec::new(),
            (Ok(_), Some(_)) => vec![section.remark("another variant has this name already, and is kept")],
            (Ok(config), None) => {
                self.added.insert(section.name.clone(), config);
                Vec::new()
            }
        };
        Addition { name: section.name.clone(), line: section.line, is_new, faults }
    }
}

/// Converts a variant's options to the text of a rule file that extends no other. The text is not checked.
pub fn whole_game(name: &str, config: &Config, bundle: Bundle, purpose: Purpose) -> Result<String, Remark> {
    let (rules, _notes) = convert::convert(config, None, &BundledGames::new(bundle), purpose)?;
    // Fairy-Stockfish takes any name, and a rule file does not. The file's name is only for messages.
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = if words.is_empty() { "unnamed".to_owned() } else { words.join("-") };
    Ok(rules.text(&Section { name, ..Section::default() }, None))
}

/// Returns the built-in games alone, without their rule files.
fn built_in_games() -> Parents {
    Parents::new(&[], &[])
}

fn is_same(config: &Config, other: &Config) -> bool {
    config.has_same_pieces(other) && config.differing_settings(other).next().is_none()
}
