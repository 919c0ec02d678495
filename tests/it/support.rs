//! Loading games.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use qigen_folders::rule_files;
use qigen_interpreter::Interpreter;
use qigen_loader::Loader;
use qigen_rules_dsl::{Library, Report, Source};
use qigen_runtime::{Move, Position, Rules, Variant};

pub use crate::compare::{Backends, in_parallel};
pub use crate::scatter::Scatter;

pub static BUNDLED: LazyLock<Vec<Backends>> = LazyLock::new(|| {
    let game = |name| Backends {
        marks_idly: name == "chushogi",
        ..Backends::new(loader().load_name(name).unwrap().interpreter().clone(), qigen_generated::by_name(name))
    };
    qigen_generated::CATALOGUE.iter().map(|&(name, ..)| game(name)).collect()
});

pub static ODD: LazyLock<Vec<Backends>> = LazyLock::new(|| {
    let game = |path| {
        let interpreter = load(&Source::File(path));
        let name = interpreter.model().name.text.clone();
        Backends {
            fits_a_fen: !["effects", "idlers", "relays", "tagged"].contains(&&*name),
            ..Backends::new(interpreter, crate::odd::by_name(&name))
        }
    };
    let games: Vec<Backends> = files("games").into_iter().map(game).collect();
    assert_eq!(games.iter().filter(|game| game.generated.is_some()).count(), crate::odd::NAMES.len());
    games
});

impl Backends {
    /// Its generated code if this build has it, and else its plan.
    pub fn fastest(&self) -> &Variant {
        self.generated.as_ref().unwrap_or(&self.planned)
    }

    /// The fastest back end, and the interpreter.
    pub fn both(&self) -> [Variant; 2] {
        [self.fastest().clone(), Variant::new(self.interpreter.clone())]
    }

    /// Each back end, with the interpreter last.
    pub fn all(&self) -> Vec<Variant> {
        let contenders = self.contenders().map(|(_, variant)| variant.clone());
        contenders.chain([Variant::new(self.interpreter.clone())]).collect()
    }
}

pub fn spelt<R: Rules>(position: &Position<R>, moves: &[Move]) -> Vec<String> {
    let mut texts: Vec<String> = moves.iter().map(|&mv| position.spell(mv)).collect();
    texts.sort();
    texts
}

pub fn bundled(name: &str) -> &'static Backends {
    BUNDLED.iter().find(|game| game.name == name).unwrap_or_else(|| panic!("no bundled game {name}"))
}

/// A bundled game's generated code if this build has it, and else its plan.
pub fn fastest(name: &str) -> Variant {
    loader().load_name(name).unwrap().variant()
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

/// The positions of a seeded random game, from the start.
pub fn random_game(variant: &Variant, seed: u64, plies: usize) -> impl Iterator<Item = Position<Variant>> + use<> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let next = move |position: &Position<Variant>| Some(position.after(rng.choice(position.sorted_moves())?));
    std::iter::successors(Some(variant.start()), next).take(plies)
}

pub fn at(name: &str, fen: &str) -> Position<Variant> {
    Position::from_fen(bundled(name).fastest().clone(), fen).unwrap()
}
