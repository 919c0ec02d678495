//! The variants that a running Fairy-Stockfish would know, for a program that stands in for it.
//!
//! It differs from a [`Parents`] in the ways that Fairy-Stockfish does: it lasts over many files, and the first variant of
//! a name is the one that counts.

use std::collections::HashMap;
use std::io;

use qigen_rules_dsl::Bundle;

use crate::config::Config;
use crate::convert::{self, Purpose};
use crate::ini::Section;
use crate::loaded::BundledGames;
use crate::parents::Parents;
use crate::{Remark, sections_of};

/// The built-in games, and the sections that have been added.
#[derive(Default)]
pub struct Catalogue {
    added: HashMap<String, Config>,
}

/// What became of one section.
pub struct Addition {
    pub name: String,
    pub line: usize,
    /// Whether its name was free, so that it counts. A section that repeats a known variant has no fault.
    pub is_new: bool,
    pub faults: Vec<Remark>,
}

impl Catalogue {
    pub fn built_in_names() -> Vec<String> {
        built_in_games().built_in_names().map(str::to_owned).collect()
    }

    pub fn options(&self, name: &str) -> Option<Config> {
        self.added.get(name).cloned().or_else(|| built_in_games().built_in_config(name).cloned())
    }

    /// Reads each section's options. Lines before the first section that are no comments are returned as faults.
    pub fn add(&mut self, text: &str) -> io::Result<(Vec<Addition>, Vec<Remark>)> {
        let (sections, strays) = sections_of(text)?;
        let built_in = built_in_games();
        Ok((sections.iter().map(|section| self.add_section(section, &built_in)).collect(), strays))
    }

    /// Frees the name of a section, so that another can take it.
    pub fn remove(&mut self, name: &str) {
        self.added.remove(name);
    }

    fn add_section(&mut self, section: &Section, built_in: &Parents) -> Addition {
        let mut notes = Vec::new();
        let config = match section.parent.as_ref().and_then(|parent| self.added.get(parent)) {
            Some(parent) => parent.with(section, &mut notes),
            None => built_in.configure(section, &mut notes),
        };
        let known = self.added.get(&section.name).or_else(|| built_in.built_in_config(&section.name));
        let is_new = known.is_none();
        let faults = match (config, known) {
            (Err(faults), _) => faults,
            (Ok(config), Some(known)) if is_same(&config, known) => Vec::new(),
            (Ok(_), Some(_)) => vec![section.remark("another variant has this name already, and is kept")],
            (Ok(config), None) => {
                self.added.insert(section.name.clone(), config);
                Vec::new()
            }
        };
        Addition { name: section.name.clone(), line: section.line, is_new, faults }
    }
}

/// A rule file that extends no other.
pub fn whole_game(name: &str, config: &Config, bundle: Bundle, purpose: Purpose) -> Result<String, Remark> {
    let (sheet, _) = convert::convert(config, None, &BundledGames::new(bundle), purpose)?;
    // Fairy-Stockfish takes any name, and this one is only for messages.
    let words: Vec<&str> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = if words.is_empty() { "unnamed".to_owned() } else { words.join("-") };
    Ok(sheet.text(&Section { name, ..Section::default() }, None))
}

fn built_in_games() -> Parents {
    Parents::new(&[], &[])
}

fn is_same(config: &Config, other: &Config) -> bool {
    let (mut changes, has_other_pieces) = config.changes(other);
    !has_other_pieces && changes.next().is_none()
}
