//! From Fairy-Stockfish's `variants.ini` to rule files.
//!
//! Each section goes through these stages:
//!
//! | Module | What it does |
//! |---|---|
//! | `ini` | Cuts the text into sections and their lines |
//! | `parents` | Finds the section's parent, among the earlier sections and Fairy-Stockfish's built-in games |
//! | `config` | Lays the section's options over the parent's |
//! | `notes` | Tells where Fairy-Stockfish reads a line otherwise than its author will have meant |
//! | `convert` | Spells the options out as a whole game, in a `rule_file` |
//! | `differences` | Cuts that game down to what differs from the parent's file |
//!
//! The result is then loaded, so that no file is written that has an error. Whatever cannot be converted exactly is
//! refused.
//!
//! Two words are kept apart throughout. A *type* is one of Fairy-Stockfish's sorts of piece, and a *kind* is a piece of
//! the rule file. Shogi's gold and its promoted pawn are two kinds of one type.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

mod betza;
mod catalogue;
mod config;
mod convert;
mod differences;
mod ini;
mod loaded;
mod names;
mod notes;
mod options;
mod parents;
mod region;
mod remark;
mod rule_file;
mod sides;
mod squares;
mod start;
mod types;
mod values;

use std::io;

use qigen_rules_dsl::{Bundle, Diagnostic, Library, Severity, Source};
use qigen_sort::Order;

pub use crate::catalogue::{Addition, Catalogue, whole_game};
pub use crate::config::{Config, PieceDefinition};
pub use crate::convert::{Castling, OPENING_LEAP, Purpose, Rights};
use crate::ini::{Ini, Section};
use crate::parents::{ImportedFile, Parents};
pub use crate::region::Region;
pub use crate::remark::Remark;
pub use crate::start::LICHESS_CHECKS;
pub use crate::types::{PieceType, TypeSet};
pub use crate::values::{CountingRule, MaterialCounting, Outcome, Template};

/// What a rule file is to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// What differs from the nearest ancestor that has a rule file.
    Differences,
    /// The whole game.
    Standalone,
}

/// What became of one section.
pub struct Import {
    pub name: String,
    /// The line of the section's heading.
    pub line: usize,
    /// The variant that the rule file extends, if it extends any.
    pub parent: Option<String>,
    /// Whether that parent is a bundled game, and not an earlier section.
    pub has_bundled_parent: bool,
    /// The rule file's text, or why there is none.
    pub result: Result<String, Vec<Remark>>,
    /// What the section's author may not expect, although it is no fault.
    pub notes: Vec<Remark>,
}

/// Converts each section, in order. Lines before the first section that are no comments are returned as faults.
///
/// The only error is a text that is too long.
pub fn import(text: &str, bundle: Bundle, form: Form) -> io::Result<(Vec<Import>, Vec<Remark>)> {
    let Ini { sections, strays } = Ini::parse_within_limits(text)?;
    let mut parents = Parents::new(bundle, &sections);
    let imports = sections.iter().map(|section| import_section(&mut parents, section, form)).collect();
    Ok((imports, strays))
}

/// Converts a section, and adds it to the `parents` of the later ones.
fn import_section(parents: &mut Parents, section: &Section, form: Form) -> Import {
    let mut import = Import {
        name: section.name.clone(),
        line: section.line,
        parent: None,
        has_bundled_parent: false,
        result: Err(Vec::new()),
        notes: Vec::new(),
    };
    if let Err(cause) = parents.check_name(&section.name) {
        import.result = Err(vec![section.remark(cause)]);
        return import;
    }
    if parents.is_built_in(&section.name) {
        let cause = "Fairy-Stockfish passes over this section, since it has a built-in game of this name; it is converted \
                     as it was meant, and is the parent of the later sections that name it";
        import.notes.push(section.remark(cause));
    }
    let config = configure(parents, section, &mut import.notes);
    let file = match &config {
        Ok(config) => write_file(parents, section, config, form, &mut import.notes).map_err(|fault| vec![fault]),
        Err(faults) => Err(faults.clone()),
    };
    import.notes.order_by_key(|note| note.line);
    if let Ok(file) = &file {
        import.parent.clone_from(&file.parent);
        import.has_bundled_parent = file.parent.as_ref().is_some_and(|parent| !parents.is_imported(parent));
    }
    parents.add(section, config.ok(), file.clone().ok());
    import.result = file.map(|file| file.text);
    import
}

/// Returns a section's options, laid over its parent's, or all its faults.
fn configure(parents: &Parents, section: &Section, notes: &mut Vec<Remark>) -> Result<Config, Vec<Remark>> {
    let inherited = parents.inherited_options(section)?;
    let config = inherited.with(section)?;
    notes.extend(notes::on_section(section, &inherited, &config));
    Ok(config)
}

/// Writes a section's rule file. Where the differences from the parent cannot be said, the file holds the whole game.
fn write_file(
    parents: &Parents,
    section: &Section,
    config: &Config,
    form: Form,
    notes: &mut Vec<Remark>,
) -> Result<ImportedFile, Remark> {
    let parent = parents.nearest_with_file(section);
    let (whole, own_notes) = convert::convert(config, parent.as_ref(), &parents.bundled, Purpose::File)?;
    // What holds for a line of an earlier section has been said there.
    notes.extend(own_notes.into_iter().filter(|note| note.line.is_none_or(|line| line >= section.line)));

    if form == Form::Differences
        && let Some(parent) = parent
        && let Some(child) = differences::between(&whole, &parent.game.rules)
        && let Ok(text) = check_and_format(&parents.library_for(&parent.name), child.text(section, Some(&parent.name)))
    {
        return Ok(ImportedFile { text, parent: Some(parent.name) });
    }
    match check_and_format(&parents.bundled.library, whole.text(section, None)) {
        Ok(text) => Ok(ImportedFile { text, parent: None }),
        Err(error) => Err(config.remark_on_rules(error.code, &error.message)),
    }
}

/// Returns a rule file in the standard layout, or its first error.
fn check_and_format(library: &Library, text: String) -> Result<String, Box<Diagnostic>> {
    let source = Source::Text("section.rules".into(), text.clone());
    let (_, report) = qigen_interpreter::load(library, &source);
    match report.diagnostics.into_iter().find(|diagnostic| diagnostic.severity == Severity::Error) {
        Some(error) => Err(Box::new(error)),
        None => Ok(qigen_drafting::format::format(library, &source).unwrap_or(text)),
    }
}
