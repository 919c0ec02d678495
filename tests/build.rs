//! Compiles some of the odd games in `games/`, which only the tests play. With the feature `all`, it compiles each.

use std::path::Path;

use qigen_folders::rule_files;
use qigen_rules_dsl::{Library, Source};

/// Between them, these have awkward names, each width of board, and most of the plan's operations.
const ALWAYS_COMPILED: [&str; 11] = [
    "3-leapers",
    "effects",
    "large",
    "masons",
    "pin-minded",
    "riders",
    "sets-of-moves",
    "teleport",
    "type",
    "walled",
    "watchers",
];

fn main() {
    if cfg!(feature = "all") {
        qigen_build::compile_dir("games");
        return;
    }
    // A game that is compiled may extend one that is not.
    let library = Library { together: rule_files(Path::new("games")).unwrap(), ..Library::new(qigen_variants::FILES) };
    let sources = ALWAYS_COMPILED.iter().map(|name| Source::File(format!("games/{name}.rules").into()));
    qigen_build::compile(&library, sources);
}
