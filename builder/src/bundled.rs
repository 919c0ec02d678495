//! The build of `qigen-generated`: which bundled files it compiles, and the catalogue of them all.

use std::collections::BTreeMap;
use std::fs;

use qigen_rules_dsl::{Heading, Library, Source};

use crate::cargo::{fail, out_dir, warn, watch};
use crate::loading::{duplicate_name_error, fail_with_errors};
use crate::{compile, parallel};

/// Which of the bundled files to compile.
pub struct Selection<'a> {
    /// The folders of `variants/` that no feature names.
    pub left_out: &'a [&'a str],
    /// Whether to compile, even in those folders, each file that the command does not run from its plan.
    pub is_for_command: bool,
}

impl Selection<'_> {
    /// Whether to compile the bundled file that has this path.
    fn has(&self, path: &str) -> bool {
        let is_left_out = self.left_out.iter().any(|family| path.starts_with(&format!("variants/{family}/")));
        !is_left_out || self.is_for_command && !qigen_variants::is_planned(path)
    }
}

/// Compiles some of the variants that come with qigen. For the command it also writes `catalogue.rs`.
pub fn compile_bundled(selection: &Selection) {
    // Cargo runs a build script anew whenever a crate that it uses changes, and `qigen-variants` holds the files.
    watch("build.rs");
    let library = Library::new(qigen_variants::FILES);
    let files = library.bundled_sources().zip(library.bundle).filter(|(_, (path, _))| selection.has(path));
    warn(&compile(&library, files.map(|(source, _)| source)));
    if selection.is_for_command {
        let path = out_dir().join("catalogue.rs");
        if let Err(error) = fs::write(&path, catalogue(&library)) {
            fail(&format!("cannot write {}: {error}", path.display()));
        }
    }
}

/// Each bundled game's name, title, files and ranks, in the order of the names, as a Rust slice.
///
/// The files are only parsed, which takes far less time than checking them.
fn catalogue(library: &Library) -> String {
    let sources: Vec<Source> = library.bundled_sources().collect();
    let headings = parallel::map(&sources, |source| qigen_rules_dsl::heading(library, source));
    let mut games = BTreeMap::new();
    for (heading, &(path, _)) in headings.into_iter().zip(library.bundle) {
        let heading = heading.unwrap_or_else(|report| fail_with_errors(&report.to_string()));
        // With two files of one name, that name could stand for one file's generated code, and for another file's text.
        let name = heading.name.clone();
        if let Some((other, _)) = games.insert(name.clone(), (path, heading)) {
            fail(&duplicate_name_error(&name, other, path));
        }
    }
    let rows = games.into_values().map(|(_, Heading { name, title, grid })| {
        format!("    ({name:?}, {title:?}, {}, {}),\n", grid.files(), grid.ranks())
    });
    format!("&[\n{}]\n", rows.collect::<String>())
}
