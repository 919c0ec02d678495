//! The `qigen` command: it hands the bundled games and the manual to `qigen-cli`, which does the rest.
//!
//! This crate is rebuilt whenever a rule file or a page changes, so it holds nothing else.

use std::process::ExitCode;

use qigen_cli::Bundle;

/// Embeds the named files of `docs/`, each beside its name.
macro_rules! pages {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../docs/", $name)))),*]
    };
}

/// The pages that the playground shows. A test checks that none is missing.
const MANUAL: &[(&str, &str)] = pages![
    "architecture.md",
    "commands.md",
    "contributing.md",
    "cookbook.md",
    "draws.md",
    "editors.md",
    "engine.md",
    "examples.md",
    "games.md",
    "glossary.md",
    "import.md",
    "language.md",
    "library.md",
    "limits.md",
    "performance.md",
    "playground.md",
    "playtest.md",
    "records.md",
    "repetition.md",
    "tutorial.md",
];

fn main() -> ExitCode {
    qigen_cli::run(Bundle {
        files: qigen_variants::FILES,
        record_names: qigen_variants::NAMES,
        default_for: qigen_variants::default_for,
        by_name: qigen_generated::by_name,
        catalogue: qigen_generated::CATALOGUE,
        manual: MANUAL,
    })
}
