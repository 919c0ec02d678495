//! The random games' generated code against the interpreter. A failure names the game's file.

mod author;
#[path = "../it/compare.rs"]
mod compare;
mod coverage;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

use qigen_rules_dsl::{Library, Source, rule_files};

use crate::compare::{Pair, compare_games, in_parallel};

#[deny(warnings)]
mod games {
    include!(concat!(env!("OUT_DIR"), "/qigen/mod.rs"));
}

#[test]
fn the_random_games_agree() {
    let files = rule_files(concat!(env!("OUT_DIR"), "/rules").as_ref()).unwrap();
    assert!(!files.is_empty() && files.len() == games::NAMES.len());
    let failed = Mutex::new(Vec::new());
    in_parallel(&files, |file| {
        let (library, source) = (Library::default(), Source::File(file.clone()));
        let interpreter = qigen_interpreter::load(&library, &source).0.unwrap();
        let name = games::NAMES.iter().find(|&&name| name == interpreter.model().name.text).unwrap();
        let pair = Pair { name, generated: games::by_name(name).unwrap(), interpreter, fits_a_fen: false };
        let check = || {
            compare_games(&pair, 200, 100, 1_000_000);
            let formatted = Source::Text(file.clone(), qigen_tools::format::format(&library, &source).unwrap());
            let again = qigen_interpreter::load(&library, &formatted).0.unwrap();
            assert!(qigen_tools::diff::is_same([pair.interpreter.model(), again.model()]));
            assert!(qigen_tools::explain::explain(&again).text().contains("walk"));
        };
        if catch_unwind(AssertUnwindSafe(check)).is_err() {
            failed.lock().unwrap().push(file.clone());
        }
    });
    assert_eq!(failed.into_inner().unwrap(), Vec::<std::path::PathBuf>::new());
}
