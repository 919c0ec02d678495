//! Which back end runs a game, and that the commands know the games that are not compiled.

use std::path::Path;

use serde_json::Value;

use crate::{Run, command, feed, run};

/// Runs the program with `QIGEN_BACKEND` set. An empty value leaves the choice to the program.
fn run_on(backend: &str, arguments: &[&str]) -> Run {
    let mut command = command(Path::new("."), arguments);
    command.env("QIGEN_BACKEND", backend);
    feed(command, b"")
}

/// The back end that `qigen list` gives for a game.
fn listed_backend(backend: &str, name: &str) -> String {
    let list = run_on(backend, &["list"]).out;
    let row = list.lines().find(|line| line.split_whitespace().next() == Some(name)).unwrap();
    row.split_whitespace().nth(2).unwrap().to_owned()
}

#[test]
fn the_list_says_how_each_game_runs() {
    let uncompiled = if qigen_generated::by_name("grand").is_some() { "generated" } else { "plan" };
    for backend in ["", "generated"] {
        assert_eq!([listed_backend(backend, "janggi"), listed_backend(backend, "grand")], ["generated", uncompiled]);
    }
    for backend in ["plan", "interpreter"] {
        assert_eq!([listed_backend(backend, "janggi"), listed_backend(backend, "grand")], [backend; 2]);
    }
}

#[test]
fn bench_says_which_back_end_ran() {
    for (backend, ran) in [("", "generated"), ("plan", "plan"), ("interpreter", "interpreter")] {
        let bench = run_on(backend, &["bench", "minixiangqi", "--max-leaves", "1", "--turns", "1", "--json"]);
        assert_eq!(serde_json::from_str::<Value>(&bench.out).unwrap()["backend"], ran);
        // A back end that the user asked for needs no note.
        assert_eq!(bench.err, "");
    }
    assert!(run_on("plan", &["bench", "minixiangqi", "--max-leaves", "1", "--turns", "1"]).out.ends_with("  (plan)\n"));
}

#[test]
fn bench_says_when_portable_code_ran() {
    let bench = |flags: &[&str]| {
        let mut command = command(Path::new("."), &["bench", "minixiangqi", "--max-leaves", "1", "--turns", "1"]);
        command.args(flags).env("QIGEN_PORTABLE", "1");
        feed(command, b"").out
    };
    assert_eq!(serde_json::from_str::<Value>(&bench(&["--json"])).unwrap()["portable"], true);
    assert!(bench(&[]).contains("(portable code)"));
}

#[test]
fn an_unknown_back_end_is_refused() {
    run_on("jit", &["perft", "xiangqi", "1"]).gives(2, "QIGEN_BACKEND is `jit`, but must be");
}

#[test]
fn a_game_that_is_not_compiled_is_known_by_name() {
    run(&["perft", "gardner", "1"]).gives(0, "7\n");
    run(&["perft", "gardnr", "1"]).gives(2, "did you mean `gardner`?");
    feed(command(Path::new("."), &["engine"]), b"uci\n").gives(0, " var gardner ");
    feed(command(Path::new("."), &["replay", "-"]), b"[Variant \"Gardner\"]\n\n1. a3").gives(0, "gardner, 1 move");
}

#[test]
fn the_command_keeps_its_name() {
    assert_eq!(run(&["--version"]).out, format!("qigen {}\n", env!("CARGO_PKG_VERSION")));
    run(&["completions", "bash"]).gives(0, "_qigen()");
}
