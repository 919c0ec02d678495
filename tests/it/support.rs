//! What the tests share: the games, each loaded once on every back end, and short ways to load a text and to play.
//!
//! | For | Use |
//! |---|---|
//! | A bundled game | [`bundled`], [`fastest`], or [`bundled_position`] for a position of it |
//! | Many games | [`BUNDLED`], [`ODD`] or [`every_game`], with [`in_parallel`] |
//! | Rules written in the test | `load(&text("…"))`, or [`check`] for their diagnostics |
//! | Many positions | [`random_game`] and [`Scatter`] |

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use qigen_folders::rule_files;
use qigen_interpreter::Interpreter;
use qigen_loader::Loader;
use qigen_rules_dsl::{Library, Report, Source};
use qigen_runtime::{Game, Move, Position, Rules, Variant};

pub use crate::compare::{Backends, in_parallel};
pub use crate::scatter::Scatter;

/// The bundled games, which are the files in `variants/`, in the order of the catalogue.
pub static BUNDLED: LazyLock<Vec<Backends>> = LazyLock::new(|| {
    let game = |name| Backends {
        marks_idly: name == "chushogi",
        ..Backends::new(loader().load_name(name).unwrap().interpreter().clone(), qigen_generated::by_name(name))
    };
    qigen_generated::CATALOGUE.iter().map(|&(name, ..)| game(name)).collect()
});

/// The odd games, which are the files in `games/`, in the order of [`files`]. Only the tests play them.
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

/// The bundled games, and then the odd ones.
pub fn every_game() -> Vec<&'static Backends> {
    BUNDLED.iter().chain(ODD.iter()).collect()
}

/// The bundled games in `variants/xiangqi/`.
pub fn xiangqi_family() -> Vec<&'static Backends> {
    BUNDLED.iter().filter(|game| game.interpreter.model().sources.0[0].path.contains("/xiangqi/")).collect()
}

impl Backends {
    /// The game's generated code if this build has it, and else its plan.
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

/// The texts of some moves, in alphabetical order.
pub fn move_texts<R: Rules>(position: &Position<R>, moves: &[Move]) -> Vec<String> {
    let mut texts: Vec<String> = moves.iter().map(|&mv| position.spell(mv)).collect();
    texts.sort();
    texts
}

/// The bundled game of this name, on each back end.
pub fn bundled(name: &str) -> &'static Backends {
    BUNDLED.iter().find(|game| game.name == name).unwrap_or_else(|| panic!("no bundled game {name}"))
}

/// A bundled game's generated code if this build has it, and else its plan.
pub fn fastest(name: &str) -> Variant {
    loader().load_name(name).unwrap().variant()
}

/// A loader that runs the bundled games as the command does: in generated code, if this build has it.
pub fn loader() -> Loader {
    Loader::new().with_generated(qigen_generated::by_name)
}

/// A library in which a file finds the bundled games as its parents.
pub fn library() -> Library {
    Library::new(qigen_variants::FILES)
}

/// The rule files in a folder, of which there must be some. The path is relative to `tests/`, where the tests run.
pub fn files(folder: &str) -> Vec<PathBuf> {
    let files = rule_files(Path::new(folder)).unwrap();
    assert!(!files.is_empty(), "{folder} is empty");
    files
}

/// Loads a game on the interpreter. Panics with the report if it has errors.
pub fn load(source: &Source) -> Interpreter {
    let (game, report) = qigen_interpreter::load(&library(), source);
    game.unwrap_or_else(|| panic!("{report}"))
}

/// Loads a file as [`load`] does. The path is relative to `tests/`.
pub fn load_file(path: &str) -> Interpreter {
    load(&Source::File(path.into()))
}

/// A text as the file `sample.rules`.
pub fn text(text: &str) -> Source {
    Source::Text("sample.rules".into(), text.to_owned())
}

/// The errors and warnings of a text.
pub fn check(source: &str) -> Report {
    qigen_interpreter::load(&library(), &text(source)).1
}

/// The path and the text of each bundled file.
pub fn bundled_texts() -> impl Iterator<Item = (&'static str, &'static str)> {
    qigen_variants::FILES.iter().map(|&(path, bytes)| (path, str::from_utf8(bytes).unwrap()))
}

/// The first positions of a seeded random game, the start among them. Each back end plays the same game.
pub fn random_game(variant: &Variant, seed: u64, plies: usize) -> impl Iterator<Item = Position<Variant>> + use<> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let next = move |position: &Position<Variant>| Some(position.after(rng.choice(position.sorted_moves())?));
    std::iter::successors(Some(variant.start()), next).take(plies)
}

/// The game from a FEN after some moves, which spaces separate. The FEN and the moves must be legal.
#[track_caller]
pub fn game_after<R: Rules>(rules: R, fen: &str, moves: &str) -> Game<R> {
    let mut game = Game::new(Position::from_fen(rules, fen).unwrap());
    for mv in moves.split_whitespace() {
        assert_eq!(game.play_text(mv).err(), None, "{fen} {moves}: {mv}");
    }
    game
}

/// A position of a bundled game, on its fastest back end.
pub fn bundled_position(name: &str, fen: &str) -> Position<Variant> {
    Position::from_fen(bundled(name).fastest().clone(), fen).unwrap()
}
