//! The commands that play: `list`, `show`, `moves`, `perft`, `setups` and `judge`, and the lines that `referee` reads.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;

use serde_json::{Value, json};

use crate::{Run, command, feed, folder, run, run_in};

/// The count that a run of `perft` gives, which must have succeeded.
#[track_caller]
fn total(run: &Run) -> u64 {
    assert_eq!(run.code, 0, "{}", run.err);
    run.out.lines().last().unwrap().parse().unwrap()
}

#[test]
fn list_names_every_file_in_variants() {
    let listed = run(&["list"]).out;
    let files = qigen_folders::rule_files(Path::new("variants")).unwrap();
    assert!(!files.is_empty());
    for file in files {
        let name = file.file_stem().unwrap().to_str().unwrap();
        assert!(listed.lines().any(|line| line.split(' ').next() == Some(name)), "{name}");
    }
}

#[test]
fn show() {
    insta::assert_snapshot!(run(&["show", "xiangqi", "h3e3"]).out + &run(&["show", "tests/games/turned.rules"]).out);
}

#[test]
fn moves_name_their_rules() {
    let listed = run(&["moves", "xiangqi-crossing", "--fen", "5k3/9/9/9/9/2B6/9/9/9/3K5 w"]).out;
    assert!(listed.contains("c5c6     elephant  ford\n") && listed.lines().count() == 5, "{listed}");
    run(&["moves", "xiangqi", "--why", "b1d2"]).gives(1, "(xiangqi.rules:33) is blocked on c1");
    run(&["moves", "xiangqi", "--why", "b1c3"]).gives(0, "b1c3 is legal");
}

#[test]
fn perft_gives_one_total_in_every_mode() {
    for mode in [&["--leaves", "list"][..], &["--threads", "2"], &["--divide"], &[]] {
        let run = run(&[&["perft", "xiangqi", "4"], mode].concat());
        assert_eq!((total(&run), run.err.as_str()), (3290240, ""), "{mode:?}");
    }
    assert_eq!(run(&["perft", "variants/xiangqi/xiangqi.rules", "2"]).out, "1920\n");
    assert_eq!(run(&["perft", "xiangqi", "0"]).out, "1\n");
    run(&["perft", "xiangqi", "1", "--divide"]).gives(0, "a1a2: 1\n");
}

#[test]
fn the_portable_path_counts_the_same() {
    // Generated code and the runner, each with sets of one word and of two. CI runs far more on this path.
    for name in ["chess", "xiangqi", "janggi", "shogi", "crazyhouse", "grand"] {
        let arguments = ["perft", name, "3"];
        let mut portable = command(Path::new("."), &arguments);
        portable.env("QIGEN_PORTABLE", "1");
        // The tests themselves may be run with the variable set.
        let mut native = command(Path::new("."), &arguments);
        native.env_remove("QIGEN_PORTABLE");
        assert_eq!(total(&feed(portable, b"")), total(&feed(native, b"")), "{name}");
    }
}

#[test]
fn bad_input_is_named() {
    run(&["show", "xianqi"]).gives(2, "did you mean `xiangqi`?");
    run(&["show", "nowhere.rules"]).gives(2, "there is no rule file nowhere.rules");
    run(&["perft", "xiangqi", "1", "--fen", "9/9 w"]).gives(2, "bad board in the FEN");
    run(&["show", "xiangqi", "h3e3", "h3e3"]).gives(1, "move 2: `h3e3` cannot be played: no piece stands on h3");
    run(&["show", "janggi", "--setup", "red=nbbn"]).gives(2, "`red` is neither cho nor han");
    run(&["show", "tests/diagnostics/shared-letter.rules"]).gives(1, "shared-letter.rules:2:13");
}

#[test]
fn setups_go_to_han_first() {
    assert_eq!(run(&["setups", "janggi"]).out, "han: nbbn bnbn nbnb bnnb\ncho: nbbn bnbn nbnb bnnb\n");
    for setup in ["bnnb,nbnb", "cho=nbnb,han=bnnb"] {
        run(&["show", "janggi", "--setup", setup])
            .gives(0, "rbna1anbr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RNBA1ANBR");
    }
}

#[test]
fn judge_gives_the_verdict_and_a_claim_that_was_passed() {
    let cycles = "a1a2 a10a9 a2a1 a9a10 ".repeat(2);
    run(&["judge", "xiangqi", &cycles])
        .gives(0, "1/2-1/2 (repetition)\nThe position has stood 3 times, after plies 0, 4 and 8.");
    run(&["judge", "xiangqi", &cycles, "a4a5"])
        .gives(0, "Play goes on: black to move.\nThe players went on past a claim");
}

#[test]
fn the_referee_answers_every_line() {
    let mut input = [
        r#"{"variant": "janggi", "moves": ["e2e2", "e9e9"], "id": {"n": 123456789012345678901234567890}}"#,
        r#"{"variant": "xiangqi", "moves": ["h3e3", "a1a2"], "id": 2}"#,
        r#"{"variant": "xiangqi", "move": ["h3e3"]}"#,
        r#"{"variant": "xiangqi", "moves": "h3e3"}"#,
        r#"{"variant": "tests/diagnostics/no-letter.rules"}"#,
        r#"{"fen": "9"}"#,
        "[1]",
        "",
        &"x".repeat(3 << 20),
        r#"{"variant": "janggi", "setup": "bnnb"}"#,
    ]
    .join("\r\n")
    .into_bytes();
    input.extend(b"\n\xff\xfe");
    let run = feed(command(Path::new("."), &["referee"]), &input);
    let answers: Vec<Value> = run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((run.code, answers.len()), (0, 11));
    assert_eq!(answers[0]["id"].to_string(), r#"{"n":123456789012345678901234567890}"#);
    assert_eq!(answers[0]["legal"], json!([]));
    assert_eq!(answers[0]["check"], false);
    let outcome = &answers[0]["outcome"];
    assert_eq!(outcome["result"], "0-1");
    assert_eq!(outcome["reason"], "double-pass");
    assert_eq!(outcome["final"], true);
    assert!(outcome["explanation"].as_str().unwrap().contains("73.5 to 72"));
    assert_eq!(answers[1]["id"], 2);
    let causes = [
        "move 2: `a1a2`",
        "did you mean `moves`",
        "a list of strings",
        "no-letter.rules:2:7",
        "`variant` is missing",
        "no JSON object",
        "empty",
        "longer than",
    ];
    for (answer, cause) in answers[1..].iter().zip(causes) {
        assert!(answer["error"].as_str().is_some_and(|error| error.contains(cause)), "{answer}");
    }
    assert!(answers[9]["fen"].as_str().unwrap().starts_with("rbna1anbr/"));
    // Indexing would give null for a missing key too.
    assert_eq!(answers[9].get("outcome"), Some(&Value::Null));
    assert!(answers[10]["error"].is_string());
}

#[test]
fn the_referee_answers_before_its_input_ends() {
    let mut child = command(Path::new("."), &["referee"]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    writeln!(input, r#"{{"variant": "xiangqi"}}"#).unwrap();
    let mut answer = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
    assert!(answer.contains("\"h3e3\""), "{answer}");
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut child = command(Path::new("."), &["compile", "xiangqi"]).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), &b""[..]));
}

#[test]
fn a_picture_has_each_piece_and_keeps_names_as_text() {
    let picture = run(&["show", "xiangqi", "h3h10", "--svg", "-"]).out;
    let counts = ["red cannon", "black horse", "black soldier"]
        .map(|name| picture.matches(&format!(": {name}</title>")).count());
    assert_eq!(counts, [2, 1, 5]);

    let folder = folder(&[("odd.rules", "variant odd \"</title><script>\" extends shogi\npiece pawn \"<\"\n")]);
    assert_eq!(run_in(folder.path(), &["show", "odd.rules", "--svg", "odd.svg"]).code, 0);
    let picture = std::fs::read_to_string(folder.path().join("odd.svg")).unwrap();
    assert!(!picture.contains("<script") && picture.matches(">&lt;</text>").count() == 18, "{picture}");
}

/// The exit status of `test` is its verdict, so a closed pipe gives 141, as a shell reports for one, and not 0.
#[test]
fn a_verdict_that_is_cut_short_is_no_success() {
    let mut child = command(Path::new("."), &["test", "variants/chess"]).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(child.wait().unwrap().code(), Some(141));
}

#[test]
fn ranks_from_0_are_announced_or_chosen() {
    run(&["judge", "xiangqi", "a3a4"]).gives(0, "note: read with ranks from 0, since otherwise move 1");
    run(&["judge", "xiangqi", "a3a4", "--ranks-from", "1"]).gives(1, "no piece stands on a3");
    run(&["moves", "xiangqi", "--ranks-from", "0", "--why", "b0d1"]).gives(1, "is blocked on c1");
}

#[test]
fn a_file_has_the_name_that_it_declares_and_no_picture_replaces_it() {
    let twin = "variant twin extends xiangqi\n";
    let folder = folder(&[("a.rules", twin), ("b.rules", twin)]);
    let run = |arguments: &[&str]| run_in(folder.path(), arguments);
    run(&["show", "chess", "--svg", "a.rules"]).gives(2, "ends in .svg");
    assert_eq!(total(&run(&["perft", "twin", "1", "--rules", "."])), 44);
    run(&["check", "."]).gives(0, "a.rules is the variant `twin` too");
}

#[test]
fn completions_and_the_version() {
    run(&["completions", "bash"]).gives(0, "--deny-warnings");
    run(&["--version"]).gives(0, env!("CARGO_PKG_VERSION"));
}
