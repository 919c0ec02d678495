//! The `qigen` command: it hands the bundled games to `qigen-cli`, which does the rest.
//!
//! This crate is rebuilt whenever a rule file changes, so it holds nothing else.

use std::process::ExitCode;

use qigen_cli::Bundle;

fn main() -> ExitCode {
    qigen_cli::run(Bundle {
        files: qigen_variants::FILES,
        record_names: qigen_variants::NAMES,
        default_for: qigen_variants::default_for,
        by_name: qigen_generated::by_name,
        catalogue: qigen_generated::CATALOGUE,
    })
}
