//! Random games against the interpreter: many on the runner, and a few in generated code too.
//!
//! `author/` writes the games, and `../it/compare.rs` plays them on each back end. A game that fails is written to a
//! file, which the failure names. `mutants.rs` uses random games too, to test `diff`.
//!
//! | Variable | The seeds of |
//! |---|---|
//! | `QIGEN_RUNNER_SEEDS` | The games for the runner |
//! | `QIGEN_RANDOM_SEEDS` | The games that `build.rs` compiles |
//! | `QIGEN_MUTANT_SEEDS` | The mutants |

mod author;
#[path = "../it/compare.rs"]
mod compare;
mod coverage;
mod mutants;
mod mutation;
#[path = "../it/scatter.rs"]
mod scatter;
mod seeds;

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use qigen_folders::rule_files;
use qigen_rules_dsl::{Library, Source};

use crate::author::RandomGame;
use crate::compare::{Backends, Effort, Tally, compare_games, in_parallel};

const RUNNER_SEEDS: Range<u64> = 0..40;
/// Enough games for even the rarest pattern to be in about a dozen. CI plays so many.
const GAMES_FOR_COVERAGE: usize = 300;
/// The interpreter's fuel for one position. A random game may look ahead or branch without any sense of measure.
const STEPS: u64 = 2_000_000;
/// The comparison may skip a position for lack of fuel, but must compare more than so many for each that it skips.
const COMPARED_PER_SKIPPED: usize = 20;

/// The games that `build.rs` has compiled.
#[deny(warnings)]
mod games {
    include!(concat!(env!("OUT_DIR"), "/qigen/mod.rs"));
}

fn source(text: &str) -> Source {
    Source::Text("random.rules".into(), text.to_owned())
}

/// The game on the runner, and in generated code if it was compiled.
fn backends(text: &str) -> Backends {
    let interpreter = qigen_interpreter::load(&Library::default(), &source(text)).0.unwrap();
    let generated = games::by_name(&interpreter.model().name.text);
    // A random game may put any mark anywhere.
    Backends { fits_a_fen: false, ..Backends::new(interpreter, generated) }
}

/// Runs a comparison on each text, and fails unless all pass and the interpreter could judge nearly every position.
fn assert_all_agree(texts: &[&str], compare: impl Fn(&str) -> Tally + Sync) {
    let failed = Mutex::new(Vec::new());
    let total = Mutex::new(Tally::default());
    // A failure is caught, so that the other games are still played and each that fails is saved.
    in_parallel(texts, |&text| match catch_unwind(AssertUnwindSafe(|| compare(text))) {
        Ok(tally) if tally.compared > 0 => {
            let mut total = total.lock().unwrap();
            total.compared += tally.compared;
            total.skipped += tally.skipped;
            total.accepted += tally.accepted;
        }
        Ok(_) | Err(_) => {
            let path = save(text);
            failed.lock().unwrap().push(path);
        }
    });
    let total = total.into_inner().unwrap();
    println!("{} games: {total:?}", texts.len());
    assert_eq!(failed.into_inner().unwrap(), Vec::<PathBuf>::new());
    assert!(total.skipped * COMPARED_PER_SKIPPED < total.compared, "{total:?}");
    assert!(total.accepted > texts.len(), "{total:?}");
}

/// Writes a game to a file that outlasts the test, and returns its path.
fn save(text: &str) -> PathBuf {
    let name = qigen_rules_dsl::syntax::declared_name(text).unwrap();
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.rules"));
    std::fs::write(&path, text).unwrap();
    path
}

#[test]
fn the_runner_agrees() {
    let seeds: Vec<u64> = seeds::from_environment("QIGEN_RUNNER_SEEDS", RUNNER_SEEDS).collect();
    let games = Mutex::new(Vec::<RandomGame>::new());
    in_parallel(&seeds, |&seed| {
        let game = author::game(seed);
        games.lock().unwrap().push(game);
    });
    let games = games.into_inner().unwrap();
    let texts: Vec<&str> = games.iter().map(|game| game.text.as_str()).collect();
    assert_all_agree(&texts, |text| {
        compare_games(&backends(text), &Effort { plies: 48, made_up_positions: 24, steps: STEPS })
    });
    if games.len() >= GAMES_FOR_COVERAGE {
        coverage::assert_every_pattern_is_used(&games);
    }
}

#[test]
fn generated_code_agrees() {
    let files = rule_files(concat!(env!("OUT_DIR"), "/rules").as_ref()).unwrap();
    assert!(!files.is_empty() && files.len() == games::NAMES.len());
    let texts: Vec<String> = files.iter().map(|file| std::fs::read_to_string(file).unwrap()).collect();
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    assert_all_agree(&texts, |text| {
        let game = backends(text);
        assert!(game.generated.is_some());
        assert_tools_cope(text, &game);
        compare_games(&game, &Effort { plies: 100, made_up_positions: 48, steps: STEPS })
    });
}

/// Asserts that formatting keeps the game's meaning, and that a rulebook can be written for it.
fn assert_tools_cope(text: &str, game: &Backends) {
    let formatted = qigen_drafting::format::format(&Library::default(), &source(text)).unwrap();
    let again = qigen_interpreter::load(&Library::default(), &source(&formatted)).0.unwrap();
    assert!(qigen_diff::is_same([game.interpreter.model(), again.model()]));
    assert!(qigen_explain::explain(&again).text().contains("walk"));
}
