//! Which file an `extends` means, and which files it may not reach.

use std::path::{Component, Path, PathBuf};

use super::{Library, Source};
use crate::ast::{Parent, Word};
use crate::slips::suggest;
use crate::{Diagnostic, Help, Report, Severity};

/// The help for a confined file whose parent is out of reach, unless the library has its own.
const CONFINED_HELP: &str = "name a bundled variant, or one of those that were given with this one";

/// A parent, or the error that says why there is none.
type Found = Result<Source, Box<Diagnostic>>;

impl Library {
    /// The file that `child` means by its `extends`. An error is returned, and only notes go to the report.
    pub(super) fn find_parent(&self, parent: &Parent, child: &Source, report: &mut Report) -> Found {
        match parent {
            Parent::Path(path) => self.parent_at(path, child),
            Parent::Name(name) => self.parent_named(name, child, report),
        }
    }

    /// The parent in `extends "PATH"`, where the path counts from the child's folder.
    fn parent_at(&self, path: &Word, child: &Source) -> Found {
        // Messages quote a parent's lines, so a stranger's file must not be able to name just any file.
        if !path.text.ends_with(".rules") {
            let help = "a parent's path ends in `.rules`, and a bundled variant is named without quotes";
            return Err(unknown_parent(path, format!("`{}` is not the path of a rule file", path.text), help));
        }
        let wanted = self.beside(child, &path.text);
        let is_wanted = |source: &Source| normalised(self.path(source)) == normalised(&wanted);
        let found = if let Source::Bundled(_) = child {
            self.bundled_sources().find(is_wanted)
        } else if let Some(text) = self.text_sources().find(is_wanted) {
            Some(text)
        } else if let Some(file) = self.reachable(&wanted, child) {
            self.has_file(&file).then_some(Source::File(file))
        } else {
            let message = format!("{} is not among the files that may be read here", path.text);
            return Err(unknown_parent(path, message, self.confined_help.unwrap_or(CONFINED_HELP)));
        };
        let help = "the path counts from this file's folder, and a bundled variant is named without quotes";
        found.ok_or_else(|| unknown_parent(path, format!("there is no rule file {}", wanted.display()), help))
    }

    /// The parent in `extends NAME`. A local file comes before a bundled one, with a note if the two differ.
    fn parent_named(&self, name: &Word, child: &Source, report: &mut Report) -> Found {
        let local = self.local_parent(&name.text, child);
        let bundled = self.bundled(&name.text);
        if let (Some(local), Some(bundled)) = (&local, &bundled)
            && self.bytes(local).ok() != self.bytes(bundled).ok()
        {
            let message = format!("{} hides the bundled `{}`", self.path(local).display(), name.text);
            let help = "rename that file and its variant, to extend the bundled one";
            let note = Diagnostic::warning("hidden-parent", name.span, message, help);
            report.add(Diagnostic { severity: Severity::Note, ..note });
        }
        // A file that extends its own name is then reported as a circle.
        let itself = (self.name_of(child).as_ref() == Some(&name.text)).then(|| child.clone());
        local.or(bundled).or(itself).ok_or_else(|| self.unknown_name(name, child))
    }

    /// The first text or file, other than the child, that is the variant of this name.
    fn local_parent(&self, name: &str, child: &Source) -> Option<Source> {
        if let Source::Bundled(_) = child {
            return None;
        }
        let file_name = format!("{name}.rules");
        let beside = self.reachable(&self.beside(child, &file_name), child);
        let files = self.together.iter().cloned().chain(beside).chain(self.folder_files());
        let candidates = self.text_sources().chain(files.filter(|path| self.has_file(path)).map(Source::File));
        candidates.filter(|source| !self.is_same(source, child)).find(|source| match self.name_of(source) {
            Some(declared) => declared == name,
            // A file with no readable name counts by its file name: its own error says more than "there is no variant".
            None => self.path(source).ends_with(&file_name),
        })
    }

    /// The error for `extends NAME` where no variant has that name.
    fn unknown_name(&self, name: &Word, child: &Source) -> Box<Diagnostic> {
        let otherwise = if self.confines(child) {
            self.confined_help.unwrap_or(CONFINED_HELP).to_owned()
        } else {
            format!("put {}.rules beside this file, or name a variant from `qigen list`", name.text)
        };
        let help = suggest(&name.text, self.names().iter().map(String::as_str), &otherwise);
        unknown_parent(name, format!("there is no variant `{}`", name.text), help)
    }

    /// A path that counts from the child's folder.
    fn beside(&self, child: &Source, path: &str) -> PathBuf {
        self.path(child).with_file_name("").join(path)
    }

    /// The path to open for a parent at `wanted`. `None` means that the child may not read it.
    ///
    /// A confined child gets the path as the library lists it. Its own spelling could lead elsewhere, by a `..` after a
    /// link.
    fn reachable(&self, wanted: &Path, child: &Source) -> Option<PathBuf> {
        if !self.confines(child) || self.together.iter().any(|listed| listed == wanted) {
            return Some(wanted.to_owned());
        }
        self.listed_files().find(|listed| normalised(listed) == normalised(wanted))
    }

    /// Whether a child may extend only the library's listed files, texts and bundle.
    fn confines(&self, child: &Source) -> bool {
        self.is_confined || self.text_sources().any(|text| text == *child)
    }
}

fn unknown_parent(word: &Word, message: String, help: impl Into<Help>) -> Box<Diagnostic> {
    Box::new(Diagnostic::error("unknown-parent", word.span, message, help))
}

/// A path without `.` and `..`, by its text alone.
pub fn normalised(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir if plain.file_name().is_some() => {
                plain.pop();
            }
            Component::CurDir => {}
            Component::ParentDir | Component::Prefix(_) | Component::RootDir | Component::Normal(_) => {
                plain.push(component)
            }
        }
    }
    plain
}
