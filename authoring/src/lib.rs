//! Tools for the authors of rule files. The `qigen` command has all of them; a test of your own needs [`snapshot`].

#![deny(missing_docs)]

use std::fmt;
use std::path::Path;

use qigen_loader::Loader;
use qigen_meaning::snapshots::{self, Format};
use qigen_rules_dsl::Library;

/// The errors in a rule file, written as `qigen check` writes them.
#[derive(Debug)]
pub struct Error(qigen_loader::Error);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}

/// The meaning of a rule file: its resolved rules, and shallow perft counts. It is what `qigen snapshot` prints.
///
/// The text changes only when the rules do. Layout, comments and the tuning of the compiler leave it alone. A parent
/// is looked for under the file's folder, and then among the variants that come with qigen.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("slow.rules");
/// std::fs::write(&path, "variant slow extends xiangqi\npiece chariot { walk: slide 1..3 orthogonal }")?;
/// let text = qigen_authoring::snapshot(&path)?;
/// assert!(text.contains("perft 1: 44"));
/// // In a test of your own: insta::assert_snapshot!(text);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn snapshot(file: impl AsRef<Path>) -> Result<String, Error> {
    snapshot_in(file.as_ref(), Format::First)
}

/// A [`snapshot`] in the words of the rule language, for a person to review. It is what `qigen snapshot --format 2` prints.
///
/// It also changes if a path or a zone is written in another way that comes to the same.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("slow.rules");
/// std::fs::write(&path, "variant slow extends xiangqi\npiece chariot { walk: slide 1..3 orthogonal }")?;
/// let text = qigen_authoring::readable_snapshot(&path)?;
/// assert!(text.contains("move chariot's walk  path: slide 1..3 orthogonal"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn readable_snapshot(file: impl AsRef<Path>) -> Result<String, Error> {
    snapshot_in(file.as_ref(), Format::Second)
}

fn snapshot_in(file: &Path, format: Format) -> Result<String, Error> {
    let folders = file.parent().map(Path::to_owned).into_iter().collect();
    let library = Library { folders, ..Library::new(qigen_variants::FILES) };
    let game = Loader::from_library(library).load_path(file).map_err(Error)?;
    Ok(snapshots::of(game.model(), &game.variant(), format))
}
