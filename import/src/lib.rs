//! From Fairy-Stockfish's `variants.ini` to rule files.
//!
//! A section's options are laid over its parent's (`config`), and spelt out as a whole game (`convert`). That is loaded,
//! and then cut down to what differs from the parent's file (`inherit`), each cut being checked to keep the meaning.
//! Whatever cannot be converted exactly is refused.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

mod betza;
mod config;
mod convert;
mod inherit;
mod ini;
mod options;
mod region;
mod sheet;
mod types;

use std::collections::HashMap;
use std::io;
use std::path::Path;

use qigen_rules_dsl::{Bundle, Library, Model, Severity, Source, nearest};

use crate::config::Config;
use crate::ini::Section;
use crate::sheet::Sheet;

const BUILT_IN: &str = include_str!("builtins.ini");
const MAX_SECTIONS: usize = 2000;

/// What became of one section.
pub struct Import {
    pub name: String,
    pub line: usize,
    /// The variant that the rule file extends.
    pub parent: Option<String>,
    pub has_bundled_parent: bool,
    /// The rule file, or why there is none.
    pub result: Result<String, Vec<Remark>>,
    /// What was left out although it is no fault.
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

/// A variant that later sections may name as their parent.
struct Known {
    /// None if its options could not be read.
    config: Option<Config>,
    parent: Option<String>,
    /// Whether there is a rule file of it, bundled or imported.
    has_file: bool,
}

struct Importer<'a> {
    library: Library,
    /// Where the converted files are kept, for their children to find.
    folder: &'a Path,
    known: HashMap<String, Known>,
    /// The options of a section without a parent.
    bare: Config,
}

/// Converts each section, in order. Lines before the first section that are no comments are returned as faults.
pub fn import(text: &str, bundle: Bundle) -> io::Result<(Vec<Import>, Vec<Remark>)> {
    let folder = tempfile::tempdir()?;
    let mut importer = Importer {
        library: Library::new(bundle),
        folder: folder.path(),
        known: HashMap::new(),
        bare: Config::default(),
    };
    for section in ini::parse(BUILT_IN).0 {
        let config = importer.configure(&section).ok().map(Config::without_lines);
        if importer.known.is_empty() {
            importer.bare = config.clone().unwrap_or_default().without_pieces();
        }
        let has_file = importer.library.bundled(&section.name).is_some();
        importer.known.insert(section.name, Known { config, parent: section.parent, has_file });
    }
    let (sections, strays) = ini::parse(text);
    if let Some(extra) = sections.get(MAX_SECTIONS) {
        return Err(io::Error::other(format!("line {}: a file has at most {MAX_SECTIONS} sections", extra.line)));
    }
    Ok((sections.iter().map(|section| importer.import(section)).collect::<io::Result<_>>()?, strays))
}

impl Importer<'_> {
    fn import(&mut self, section: &Section) -> io::Result<Import> {
        let (name, notes) = (section.name.clone(), config::notes(section));
        let mut import = Import {
            name: name.clone(),
            line: section.line,
            parent: None,
            has_bundled_parent: false,
            result: Err(Vec::new()),
            notes,
        };
        let is_name = name.starts_with(char::is_alphanumeric)
            && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
        // Some file systems do not tell the cases apart.
        if !is_name || self.known.keys().any(|known| known.to_lowercase() == name.to_lowercase()) {
            let cause =
                if is_name { "a variant of this name exists already" } else { "a name is letters, digits and hyphens" };
            import.result = Err(vec![section.remark(cause)]);
            return Ok(import);
        }
        let config = self.configure(section);
        let converted = config.clone().and_then(|config| self.convert(section, &config).map_err(|remark| vec![remark]));
        import.result = converted.map(|(text, parent)| {
            import.has_bundled_parent =
                parent.iter().any(|parent| !self.folder.join(format!("{parent}.rules")).exists());
            import.parent = parent;
            text
        });
        if let Ok(text) = &import.result {
            std::fs::write(self.folder.join(format!("{name}.rules")), text)?;
        }
        self.known.insert(
            name,
            Known { config: config.ok(), parent: section.parent.clone(), has_file: import.result.is_ok() },
        );
        Ok(import)
    }

    fn configure(&self, section: &Section) -> Result<Config, Vec<Remark>> {
        let Some(parent) = &section.parent else { return self.bare.clone().with(section) };
        let cause = match self.known.get(parent) {
            Some(Known { config: Some(config), .. }) => return config.clone().with(section),
            Some(_) => format!("its parent `{parent}` has errors"),
            None => {
                let near =
                    nearest(parent, self.known.keys().map(String::as_str).collect::<std::collections::BTreeSet<_>>());
                let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
                format!(
                    "its parent `{parent}` is no earlier section, and no built-in game that the importer knows{hint}"
                )
            }
        };
        Err(vec![section.remark(&cause)])
    }

    /// The text of a section's file, and the variant that it extends.
    fn convert(&self, section: &Section, config: &Config) -> Result<(String, Option<String>), Remark> {
        let mut ancestors =
            std::iter::successors(section.parent.as_ref(), |name| self.known.get(*name)?.parent.as_ref());
        let parent = ancestors.find(|name| self.known[*name].has_file).and_then(|name| {
            let model = self.load(&format!("variant {} extends {name}", section.name), &section.name).ok()?;
            Some(convert::Parent { name, model, config: self.known[name].config.as_ref()? })
        });
        let load = |sheet: &Sheet, parent: Option<&str>| self.load(&sheet.text(section, parent), &section.name);
        let plain = convert::convert(config, parent.as_ref(), &self.library)?;
        let with_claim = parent.as_ref().and_then(|parent| convert::with_lack_of_material(&plain, config, parent));
        let (whole, model) = match with_claim.and_then(|sheet| Some((load(&sheet, None).ok()?, sheet))) {
            Some((model, sheet)) => (sheet, model),
            None => (
                plain.clone(),
                load(&plain, None).map_err(|(is_start, cause)| match is_start {
                    true => config.remark("startFen", &cause),
                    false => section.remark(&format!("its rules cannot be said exactly: {cause}")),
                })?,
            ),
        };
        let child = parent.as_ref().and_then(|parent| {
            let is_same = |sheet: &Sheet| {
                load(sheet, Some(parent.name)).is_ok_and(|child| qigen_tools::diff::is_same([&model, &child]))
            };
            Some((inherit::differences(&whole, &model, &parent.model, &is_same)?, parent.name))
        });
        let text = child
            .as_ref()
            .map_or_else(|| whole.text(section, None), |(sheet, parent)| sheet.text(section, Some(parent)));
        let formatted = qigen_tools::format::format(&self.library, &self.source(&text, &section.name));
        Ok((formatted.unwrap_or(text), child.map(|(_, parent)| parent.to_owned())))
    }

    /// The model of a text, or its first error and whether that is about the start position.
    fn load(&self, text: &str, name: &str) -> Result<Model, (bool, String)> {
        let (game, report) = qigen_interpreter::load(&self.library, &self.source(text, name));
        game.map(|game| game.model().clone()).ok_or_else(|| {
            let error = report.diagnostics.into_iter().find(|diagnostic| diagnostic.severity == Severity::Error);
            error.map(|error| (error.code.ends_with("-start"), error.message)).unwrap_or_default()
        })
    }

    fn source(&self, text: &str, name: &str) -> Source {
        Source::Text(self.folder.join(format!("{name}.rules")), text.to_owned())
    }
}
