//! Loading games.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use qigen_interpreter::Interpreter;
use qigen_loader::Loader;
use qigen_rules_dsl::{Library, Report, Source, rule_files};
use qigen_runtime::Variant;

pub use crate::compare::{Pair, Scatter, in_parallel, spelt};

pub static BUNDLED: LazyLock<Vec<Pair>> = LazyLock::new(|| {
    let pair = |name| {
        let game = loader().load_name(name).unwrap();
        Pair { name, generated: game.variant(), interpreter: game.interpreter().clone(), fits_a_fen: true }
    };
    qigen_generated::CATALOGUE.iter().map(|&(name, ..)| pair(name)).collect()
});

pub static ODD: LazyLock<Vec<Pair>> = LazyLock::new(|| {
    let pair = |&name| Pair {
        name,
        generated: generated(name),
        interpreter: load_file(&format!("games/{name}.rules")),
        fits_a_fen: name != "effects",
    };
    crate::odd::NAMES.iter().map(pair).collect()
});

pub fn bundled(name: &str) -> &'static Pair {
    BUNDLED.iter().find(|pair| pair.name == name).unwrap_or_else(|| panic!("no bundled game {name}"))
}

/// An odd game, or a bundled one: its generated code if this build has it, and else its plan.
pub fn generated(name: &str) -> Variant {
    crate::odd::by_name(name).unwrap_or_else(|| loader().load_name(name).unwrap().variant())
}

/// It runs the bundled games as the command does.
pub fn loader() -> Loader {
    Loader::new().with_generated(qigen_generated::by_name)
}

pub fn library() -> Library {
    Library::new(qigen_variants::FILES)
}

/// Tests run in this crate's folder.
pub fn files(folder: &str) -> Vec<PathBuf> {
    let files = rule_files(Path::new(folder)).unwrap();
    assert!(!files.is_empty(), "{folder} is empty");
    files
}

pub fn load(source: &Source) -> Interpreter {
    let (game, report) = qigen_interpreter::load(&library(), source);
    game.unwrap_or_else(|| panic!("{report}"))
}

pub fn load_file(path: &str) -> Interpreter {
    load(&Source::File(path.into()))
}

pub fn text(text: &str) -> Source {
    Source::Text("sample.rules".into(), text.to_owned())
}

pub fn check(source: &str) -> Report {
    qigen_interpreter::load(&library(), &text(source)).1
}

pub fn bundled_texts() -> impl Iterator<Item = (&'static str, &'static str)> {
    qigen_variants::FILES.iter().map(|&(path, bytes)| (path, str::from_utf8(bytes).unwrap()))
}
