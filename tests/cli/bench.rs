//! `qigen bench`, alone and against another engine.

use std::os::unix::fs::PermissionsExt;

use serde_json::Value;

use crate::{run, run_in};

/// The least work that `bench` can do.
const QUICK: [&str; 6] = ["bench", "tiny.rules", "--max-leaves", "1", "--turns", "1"];
/// Two lone generals, each of which has two moves.
const GAME: &str = r#"variant tiny extends xiangqi
start "3k5/9/9/9/9/9/9/9/9/5K3 w"
"#;

/// Benchmarks the start, and the same board with black to move, against an engine that always gives this count.
fn bench_against_count(count: u32) -> crate::Run {
    let folder = tempfile::tempdir().unwrap();
    let engine = folder.path().join("engine");
    let script = format!(
        "#!/bin/sh\nwhile read -r line; do case $line in\nuci) echo uciok;;\nisready) echo readyok;;\n\
         go*) echo 'Nodes searched: {count}';;\nesac; done\n"
    );
    std::fs::write(&engine, script).unwrap();
    std::fs::set_permissions(&engine, std::fs::Permissions::from_mode(0o755)).unwrap();
    std::fs::write(folder.path().join("tiny.rules"), GAME).unwrap();
    let more = ["--json", "--fen", "3k5/9/9/9/9/9/9/9/9/5K3 b", "--against", engine.to_str().unwrap()];
    run_in(folder.path(), &[&QUICK[..], &more].concat())
}

#[test]
fn an_engine_s_counts_are_checked() {
    let agreeing = bench_against_count(2);
    assert_eq!(agreeing.code, 0, "{}", agreeing.err);
    let report: Value = serde_json::from_str(&agreeing.out).unwrap();
    assert_eq!(report["positions"][1]["engine"]["leaves"], 2);
    assert!(report["engine"]["list_ratio"].is_number());
    bench_against_count(3).gives(1, "qigen counts 2, and the engine 3");
}

#[test]
fn an_engine_that_cannot_run_is_named() {
    run(&["bench", "xiangqi", "--against", "no-such-engine"]).gives(2, "cannot run no-such-engine");
}
