//! Compiles rule files into move generators, from a build script.
//!
//! ```no_run
//! // build.rs
//! qigen_build::compile_dir("rules");
//! ```
//!
//! The crate then depends on `qigen-runtime`, and takes the games in with
//! `include!(concat!(env!("OUT_DIR"), "/qigen/mod.rs"));`. That gives it a module for each game, the list `NAMES`, and
//! the function `by_name`.

#![deny(missing_docs)]

mod bundled;
mod cargo;
mod loading;
mod output;
mod parallel;

use std::collections::BTreeSet;
use std::path::Path;

use qigen_folders::rule_files;
use qigen_rules_dsl::{Library, Source};

#[doc(hidden)]
pub use crate::bundled::{Selection, compile_bundled};
use crate::cargo::{fail, out_dir, warn};

/// Compiles every `.rules` file under a folder, which is relative to the package. A file may extend another of them,
/// or any variant that comes with qigen.
///
/// If a file has an error, this prints its diagnostics and ends the build script with a failure. Call it once.
pub fn compile_dir(folder: impl AsRef<Path>) {
    let folder = folder.as_ref();
    println!("cargo::rerun-if-changed={}", folder.display());
    let files = rule_files(folder).unwrap_or_else(|error| fail(&format!("cannot read {}: {error}", folder.display())));
    let library = Library { together: files.clone(), ..Library::new(qigen_variants::FILES) };
    warn(&compile(&library, files.into_iter().map(Source::File)));
}

/// Compiles rule files from anywhere, and returns their warnings.
#[doc(hidden)]
pub fn compile(library: &Library, sources: impl Iterator<Item = Source>) -> BTreeSet<String> {
    let out = out_dir();
    let sources: Vec<Source> = sources.collect();
    let loaded = loading::load_all(library, &sources);
    if let Err(error) = output::write_all(&loaded.games, &out.join("qigen")) {
        fail(&format!("cannot write to {}: {error}", out.display()));
    }
    loaded.warnings
}
