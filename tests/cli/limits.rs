//! Input that is too large, or that multiplies, is refused under a cap on memory and on the processor's time.

use std::process::{Command, Stdio};

use crate::{Run, feed, folder};

const CHILD: &str = "variant sample extends xiangqi\n";

/// Runs the program in a folder with these files, and with at most a gigabyte of memory and 30 seconds of processor
/// time.
///
/// A crash, or a kill by one of the caps, leaves no exit status and so fails the test.
fn run_capped(arguments: &[&str], files: &[(&str, &str)], input: &[u8]) -> Run {
    let folder = folder(files);
    let mut command = Command::new("sh");
    command.args(["-c", r#"ulimit -v 1000000 && ulimit -t 30 && exec "$0" "$@""#, env!("CARGO_BIN_EXE_qigen")]);
    command
        .args(arguments)
        .current_dir(folder.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    feed(command, input)
}

/// Asserts that `qigen check`, under the caps, gives this exit status and message for a text.
#[track_caller]
fn check(text: &str, code: i32, message: &str) {
    run_capped(&["check", "sample.rules"], &[("sample.rules", text)], b"").gives(code, message);
}

/// So many lines, each written from its number.
fn numbered_lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

/// The text of a game on the largest board, with so many kinds besides the king. They have no moves yet.
fn large_game(kinds: usize) -> String {
    let letter = |kind: usize| format!("{}{}", &"ABCDEFGHIJLMNOPQRSTUVWXYZ"[kind % 25..][..1], "'".repeat(kind / 25));
    format!("variant sample\nboard 16x16 squares\nstart \"k15/{}15K\"\n", "16/".repeat(14))
        + "piece king K royal { walk: step orthogonal }\n"
        + &numbered_lines(kinds, |kind| format!("piece kind-{kind} {}", letter(kind)))
}

/// Definitions `z-0` to `z-14` of a sort such as `zone`. Each uses the next twice, so `z-0` holds 16,384 of the leaf.
fn doubling_definitions(sort: &str, operator: &str, leaf: &str) -> String {
    numbered_lines(14, |n| format!("{sort} z-{n} = (z-{0}) {operator} (z-{0})", n + 1))
        + &format!("{sort} z-14 = {leaf}\n")
}

#[test]
#[ignore = "it works up to a limit, which takes seconds. CI runs it"]
fn too_much_text() {
    check(&format!("{CHILD}{}", "# x\n".repeat(300_000)), 1, "is larger than 1 MiB");
    check(&format!("{CHILD}# {}", "x".repeat(500_000)), 1, "this line has over 10000 characters");
    check(&format!("{CHILD}zone {} = a1", "x".repeat(200)), 1, "has over 120 characters");
    check(&format!("{CHILD}zone z = {}a1", "(".repeat(5000)), 1, "nests more than 32 deep");
    check(&format!("{CHILD}zone z = {}a1", "a1 or\n".repeat(100_000)), 1, "has over 1000 words and marks");
    for junk in ["{\n}\n", "x y z\n", "a: stay\n"] {
        check(&format!("{CHILD}{}", junk.repeat(100_000)), 1, "100 errors");
    }
    run_capped(&["check", "/dev/zero"], &[], b"").gives(1, "is larger than 1 MiB");
    run_capped(&["import", "/dev/zero", "--out", "games"], &[], b"").gives(2, "is larger than 1 MiB");
    let sections = numbered_lines(3000, |n| format!("[game{n}:chess]"));
    run_capped(&["import", "a.ini", "--out", "games"], &[("a.ini", &sections)], b"").gives(2, "at most 2000 sections");
    run_capped(&["replay", "-"], &[], "e4 e5 ".repeat(2_000_000).as_bytes()).gives(1, "a game has at most 4 MiB");
    run_capped(&["perft", "chess", "65"], &[], b"").gives(2, "65 is not in 0..=64");
}

#[test]
fn too_many_things() {
    check(
        &(CHILD.to_owned() + &numbered_lines(40_000, |n| format!("zone z-{n} = a1"))),
        1,
        "at most 1000 zones, endings",
    );
    check(&(CHILD.to_owned() + &numbered_lines(70, |n| format!("piece kind-{n}"))), 1, "at most 64 kinds of piece");
    let names: Vec<String> = (0..60).map(|n| format!("kind-{n}")).collect();
    let block =
        format!("{CHILD}piece {} {{\n{}}}", names.join(", "), numbered_lines(900, |n| format!("r-{n}: step forward")));
    check(&block, 1, "at most 1000 rules of movement");
    let lineage: Vec<_> =
        (0..40).map(|n| (format!("v{n}.rules"), format!("variant v{n} extends v{}", n + 1))).collect();
    let lineage: Vec<(&str, &str)> = lineage.iter().map(|(name, text)| (&**name, &**text)).collect();
    run_capped(&["check", "v0.rules"], &lineage, b"").gives(1, "32 ancestors or more");
}

#[test]
#[ignore = "it works up to a limit, which takes seconds. CI runs it"]
fn rules_that_multiply() {
    let work = "too much work to spell out";
    for (rules, message) in [
        ("a: slide advancing then slide retreating then slide advancing".to_owned(), "over 2000000 routes"),
        ("a: slide orthogonal then slide diagonal then slide orthogonal then slide 200 advancing".to_owned(), work),
        ("piece king { a: jump empty, then place kind-1 | kind-2 }".to_owned(), "over 5000000 moves"),
        (numbered_lines(15, |n| format!("r-{n}: step (1,{}), becomes piece", n + 1)), work),
        (
            "a: stay\n".to_owned()
                + &numbered_lines(22, |n| format!("m-{n} on move: to a1, becomes king, optional\n"))
                + "b: from supply",
            "over 1000 forms",
        ),
        (doubling_definitions("zone", "|", "file of piece"), work),
        (doubling_definitions("direction", "+", "advancing"), work),
        (doubling_definitions("zone", "or", "a1 & piece") + "a: step forward, within z-0", "[limit]"),
    ] {
        check(&(large_game(40) + &rules), 1, message);
    }
    let wander = ["step orthogonal | diagonal"; 7].join(" then ");
    check(&format!("variant sample extends gardner\npiece king {{ walk: {wander} }}"), 1, "over 256 ways");
    check(
        &format!("{CHILD}leap: jump empty, quiet\nforbid slow: enemy legal(count(attacked) > 100)"),
        1,
        "too much work to list",
    );
}

#[test]
fn a_game_far_larger_than_any_bundled_one_is_within_the_limits() {
    let piece = |kind: usize| {
        let promotion = format!("rise on move: from or to ranks 12..16, becomes kind-{}, optional", (kind + 1) % 40);
        format!(
            "piece kind-{kind} {{\nwalk: slide orthogonal | diagonal\nleap: step (1,{})\n{promotion}\n}}",
            kind % 5 + 2
        )
    };
    check(
        &(large_game(40) + &numbered_lines(40, piece) + "drop: from hand\nkeep on capture: victim goes to hand"),
        0,
        "0 errors",
    );
}

#[test]
#[ignore = "it works up to a limit, which takes seconds. CI runs it"]
fn the_referee_outlives_a_runaway_rule_and_a_huge_line() {
    let slow = "leap: jump empty, quiet, if count(any piece) < 32\nforbid slow: count(piece) < 16 and enemy legal(count(attacked) > 100)";
    let huge = |key: &str, value: &str| format!(r#"{{"variant": "chess", "{key}": {value}}}"#);
    let lines = [
        r#"{"variant": "slow.rules", "moves": ["h3h10"]}"#.to_owned(),
        "x".repeat(3 << 20),
        huge("id", &"[".repeat(100_000)),
        huge("fen", &format!("\"{}\"", "8/".repeat(200_000))),
        huge("moves", &format!("[\"{}\"]", "e2".repeat(200_000))),
        r#"{"variant": "slow.rules"}"#.to_owned(),
    ];
    let run = run_capped(&["referee"], &[("slow.rules", &format!("{CHILD}{slow}"))], lines.join("\n").as_bytes());
    let wanted = [
        "too much work to play",
        "longer than",
        "recursion limit",
        "a FEN has at most",
        "cannot be played",
        "\"legal\"",
    ];
    assert_eq!(run.out.lines().count(), wanted.len(), "{}", run.err);
    for (answer, wanted) in run.out.lines().zip(wanted) {
        assert!(answer.contains(wanted) && answer.len() < 1000, "{answer}");
    }
}

#[test]
#[ignore = "it works up to a limit, which takes seconds. CI runs it"]
fn the_referee_interprets_a_game_whose_plan_would_fill_its_cache() {
    // Each kind's routes differ, so none shares its tables.
    let piece = |kind: usize| {
        let barred = format!("{}{}", char::from(b'a' + kind as u8 % 16), 3 + kind / 16);
        format!("piece kind-{kind} {{ walk: slide orthogonal | diagonal, to not {barred} }}")
    };
    let rules = large_game(30) + &numbered_lines(30, piece);
    let ask = |cache| run_capped(&["referee", "--cache", cache], &[("a.rules", &rules)], br#"{"variant": "a.rules"}"#);
    let interpreted = ask("256");
    interpreted.gives(0, "too large to plan");
    let planned = ask("1024");
    planned.gives(0, "\"legal\"");
    assert_eq!(planned.out, interpreted.out);
    assert_eq!(planned.err, "");
}

/// Each input is one on which a careless reader would take quadratic time, or never finish.
#[test]
fn records_and_the_engine_take_no_longer_than_their_input() {
    let variations = format!("1. e4 {}", "(zz) ".repeat(20_000));
    let backslashes = format!("[Event \"{}\"]\n1. e4", "\\".repeat(900_000));
    let comments = format!("[Event \"a\"]\n{}1. e4", "{a}\n[Site \"b\"]\n".repeat(100_000));
    let forum_tags = format!("; {}\n1. e4", "[pgn]x".repeat(100_000));
    for record in [variations, backslashes, comments, forum_tags] {
        run_capped(&["replay", "-", "--variant", "chess"], &[], record.as_bytes()).gives(0, "1 of 1 game replayed");
    }
    let options = format!("[long:chess]\n{}", numbered_lines(50_000, |n| format!("key{n} = 1")));
    run_capped(&["import", "a.ini", "--out", "games"], &[("a.ini", &options)], b"")
        .gives(1, "a section has at most 400 lines");
    run_capped(&["merge", "/dev/zero"], &[], b"").gives(2, "is no playtest file");
    let other_clock = b"position startpos moves e2e4\ngo wtime 100\nucinewgame\nisready\n";
    run_capped(&["engine"], &[], other_clock).gives(0, "readyok");
    let long = format!("position startpos moves {}\ngo depth 1\n", "g1f3 g8f6 f3g1 f6g8 ".repeat(100_000));
    run_capped(&["engine"], &[], long.as_bytes()).gives(0, "there is no position: the line is longer");
}

#[test]
#[ignore = "it works up to a limit, which takes seconds. CI runs it"]
fn rules_that_look_ahead_everywhere_are_bounded_and_tell_of_their_progress() {
    let slow = "end quiet: legal(count(attacked) > 90) -> loss\nforbid slow: enemy legal(count(attacked) > 90)";
    // With few first moves the snapshot that identifies the rules is soon made.
    let start = "start \"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/9/9/9/4K4\"";
    let files = [("slow.rules", &*format!("{CHILD}{start}\n{slow}\nleap: jump empty & ranks 4..7, quiet"))];
    let run = run_capped(&["playtest", "slow.rules", "--games", "1", "--out", "games.jsonl"], &files, b"");
    run.gives(2, "too much work");
    run.gives(2, "note: still ");
    run_capped(&["diff", "xiangqi", "slow.rules"], &files, b"").gives(1, "added forbid slow");
}
