//! Which files the page's text may extend.
//!
//! Those are the rule files beside the served one, those under `--rules`, and the parent that the file named when it
//! was opened or last changed by another program. No text from the page adds to them, saved or not, so the page can
//! make the server read nothing else. The page cannot write those files, so their own parents may be anywhere.

use std::fs;
use std::path::{Path, PathBuf};

use qigen_rules_dsl::{Library, Source};

/// The parent that the file's owner has given it, if that is a file.
pub(crate) struct Reach(Option<PathBuf>);

impl Reach {
    /// Reads the parent that the file at `path` names on the disk.
    pub fn of(library: &Library, path: &Path) -> Self {
        Self(files_among(library.ancestors(&Source::File(path.to_owned()))).next())
    }

    /// The ancestors that are files, nearest first, if the file at `path` had this `variant` line.
    pub fn ancestors(&self, library: &Library, path: &Path, header: &str) -> Vec<PathBuf> {
        // A confined library finds no file but those that it is given.
        let together = self.0.iter().cloned().chain(siblings_named_in(path, header)).collect();
        let confined = Library { together, is_confined: true, ..library.clone() };
        let child = Source::Text(path.to_owned(), header.to_owned());
        let Some(parent) = files_among(confined.ancestors(&child)).next() else { return Vec::new() };
        // A circle leads back to the served file, whose saved text is the page's own.
        let served = fs::canonicalize(path).ok();
        let further = files_among(library.ancestors(&Source::File(parent.clone())));
        [parent].into_iter().chain(further).take_while(|file| fs::canonicalize(file).ok() != served).collect()
    }
}

/// The rule files in a file's folder whose names stand in the `variant` line `header`. Hidden files are left out, so
/// the page cannot make the server read one.
fn siblings_named_in(path: &Path, header: &str) -> Vec<PathBuf> {
    let words: Vec<&str> = header.split(|c: char| c.is_whitespace() || c == '#').collect();
    let is_named = |file: &PathBuf| {
        let Some(stem) = file.file_stem().and_then(|stem| stem.to_str()) else { return false };
        // A parent is given by its name, or by a path in quotes.
        words.contains(&stem) || header.contains(&format!("{stem}.rules\""))
    };
    qigen_folders::rule_files_beside(path).into_iter().filter(is_named).collect()
}

/// The paths of the ancestors that are files. A bundled game has only bundled ancestors, so the files come first.
fn files_among(ancestors: Vec<Source>) -> impl Iterator<Item = PathBuf> {
    ancestors.into_iter().map_while(|source| match source {
        Source::File(path) => Some(path),
        Source::Bundled(_) | Source::Text(..) => None,
    })
}
