//! A variant's meaning as a text to keep, so that a later change to it shows.

use std::fmt::{self, Write};
use std::path::Path;

use qigen_interpreter::Interpreter;
use qigen_rules_dsl::{Library, Report, Source};
use qigen_runtime::{Leaves, Position};

use crate::meaning;

/// The first line. Its number changes only if the same rules would give another text.
pub const HEADING: &str = "qigen snapshot 1";

const MAX_DEPTH: u32 = 3;
/// Perft goes a ply deeper only from so few positions.
const MAX_POSITIONS: u64 = 2500;

/// The errors in a rule file, written as `qigen check` writes them.
#[derive(Debug)]
pub struct Error(Report);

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
    let file = file.as_ref();
    let folders = file.parent().map(Path::to_owned).into_iter().collect();
    let library = Library { folders, ..Library::new(qigen_variants::FILES) };
    let (game, report) = qigen_interpreter::load(&library, &Source::File(file.to_owned()));
    game.map(|game| of(&game)).ok_or(Error(report))
}

/// The snapshot of a game that is already loaded.
pub fn of(game: &Interpreter) -> String {
    let mut text = format!("{HEADING}\n");
    for entry in meaning::entries(game.model()) {
        let indent = if entry.sort == "move" { "  " } else { "" };
        let mut facets = entry.facets.iter().map(|(facet, value)| format!("{facet}: {value}"));
        writeln!(text, "{indent}{}  {}", entry.title(), facets.next().unwrap_or_default()).ok();
        text.extend(facets.map(|facet| format!("{indent}  {facet}\n")));
    }
    let start = Position::new(game.clone());
    for depth in 1..=MAX_DEPTH {
        let count = start.perft(depth, Leaves::Count);
        writeln!(text, "perft {depth}: {count}").ok();
        if count > MAX_POSITIONS {
            break;
        }
    }
    text
}
