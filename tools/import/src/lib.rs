//! From Fairy-Stockfish's `variants.ini` to rule files.
//!
//! A section's options are laid over its parent's (`config`), and spelt out as a whole game (`convert`). That is cut
//! down to what differs from the parent's file (`inherit`), and loaded, so that no file is written that has an error.
//! Whatever cannot be converted exactly is refused.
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
mod rule_file;
mod start;
mod types;

use std::io;

use qigen_rules_dsl::{Bundle, Diagnostic, Library, Severity, Source};
use qigen_sort::Order;

pub use crate::catalogue::{Addition, Catalogue, whole_game};
pub use crate::config::{Config, PieceDefinition};
pub use crate::convert::{Castling, OPENING_LEAP, Purpose, Rights};
use crate::ini::Section;
pub use crate::options::{COLOURS, MAIN_PAWN};
use crate::parents::{File, Parents};
pub use crate::region::Region;
pub use crate::types::PieceType;

const MAX_SECTIONS: usize = 2000;
/// As many as the largest file that the command reads can hold.
const MAX_CHARACTERS: usize = 1 << 20;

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
    pub line: usize,
    /// The variant that the rule file extends.
    pub parent: Option<String>,
    pub has_bundled_parent: bool,
    /// The rule file, or why there is none.
    pub result: Result<String, Vec<Remark>>,
    /// What its author may not expect, although it is no fault.
    pub notes: Vec<Remark>,
}

/// Something to say about a line of the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    /// None for an option that a built-in parent has.
    pub line: Option<usize>,
    pub option: String,
    pub cause: String,
}

impl Remark {
    /// The line that it is about, and all that a message says after that place.
    pub fn told(&self, section: Option<(&str, usize)>) -> (usize, String) {
        let Self { line, option, cause } = self;
        let heading = section.map(|(name, _)| format!("[{name}] ")).unwrap_or_default();
        let option = match (option.is_empty(), line) {
            (true, _) => String::new(),
            (false, Some(_)) => format!("{option}: "),
            (false, None) => format!("{option}, which it inherits: "),
        };
        (line.or(section.map(|(_, line)| line)).unwrap_or(1), format!("{heading}{option}{cause}"))
    }
}

/// Converts each section, in order. Lines before the first section that are no comments are returned as faults.
pub fn import(text: &str, bundle: Bundle, form: Form) -> io::Result<(Vec<Import>, Vec<Remark>)> {
    let (sections, strays) = sections_of(text)?;
    let mut family = Parents::new(bundle, &sections);
    let imports = sections.iter().map(|section| import_section(&mut family, section, form)).collect();
    Ok((imports, strays))
}

fn sections_of(text: &str) -> io::Result<(Vec<Section>, Vec<Remark>)> {
    if text.chars().count() > MAX_CHARACTERS {
        return Err(io::Error::other(format!("a file has at most {MAX_CHARACTERS} characters")));
    }
    let (sections, strays) = ini::parse(text);
    match sections.get(MAX_SECTIONS) {
        Some(extra) => {
            Err(io::Error::other(format!("line {}: a file has at most {MAX_SECTIONS} sections", extra.line)))
        }
        None => Ok((sections, strays)),
    }
}

fn import_section(family: &mut Parents, section: &Section, form: Form) -> Import {
    let mut import = Import {
        name: section.name.clone(),
        line: section.line,
        parent: None,
        has_bundled_parent: false,
        result: Err(Vec::new()),
        notes: Vec::new(),
    };
    if let Err(cause) = family.check_name(&section.name) {
        import.result = Err(vec![section.remark(cause)]);
        return import;
    }
    if family.is_built_in(&section.name) {
        let cause = "Fairy-Stockfish passes over this section, since it has a built-in game of this name; it is converted \
                     as it was meant, and is the parent of the later sections that name it";
        import.notes.push(section.remark(cause));
    }
    let config = family.configure(section, &mut import.notes);
    let file = match &config {
        Ok(config) => rule_file(family, section, config, form, &mut import.notes).map_err(|fault| vec![fault]),
        Err(faults) => Err(faults.clone()),
    };
    import.notes.order_by_key(|note| note.line);
    if let Ok(file) = &file {
        import.parent.clone_from(&file.parent);
        import.has_bundled_parent = file.parent.as_ref().is_some_and(|parent| !family.is_imported(parent));
    }
    family.add(section, config.ok(), file.clone().ok());
    import.result = file.map(|file| file.text);
    import
}

fn rule_file(
    family: &Parents,
    section: &Section,
    config: &Config,
    form: Form,
    notes: &mut Vec<Remark>,
) -> Result<File, Remark> {
    let parent = family.nearest_file(section);
    let (whole, own_notes) = convert::convert(config, parent.as_ref(), &family.bundled, Purpose::File)?;
    // What holds for a line of an earlier section has been said there.
    notes.extend(own_notes.into_iter().filter(|note| note.line.is_none_or(|line| line >= section.line)));

    if let Some(parent) = parent.filter(|_| form == Form::Differences)
        && let Some(child) = differences::differences(&whole, &parent.game.rules)
        && let Ok(text) = checked(&family.library_for(&parent.name), child.text(section, Some(&parent.name)))
    {
        return Ok(File { text, parent: Some(parent.name) });
    }
    match checked(&family.bundled.library, whole.text(section, None)) {
        Ok(text) => Ok(File { text, parent: None }),
        Err(error) => Err(config.remark_on_rules(error.code, &error.message)),
    }
}

/// A rule file in the standard layout, or its first error.
fn checked(library: &Library, text: String) -> Result<String, Box<Diagnostic>> {
    let source = Source::Text("section.rules".into(), text.clone());
    let (_, report) = qigen_interpreter::load(library, &source);
    match report.diagnostics.into_iter().find(|diagnostic| diagnostic.severity == Severity::Error) {
        Some(error) => Err(Box::new(error)),
        None => Ok(qigen_drafting::format::format(library, &source).unwrap_or(text)),
    }
}
