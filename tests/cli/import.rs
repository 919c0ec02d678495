//! `qigen import`, which converts the sections of Fairy-Stockfish's `variants.ini` to rule files.
//!
//! This file tests the command as a whole, and has the helpers that play an imported game. Its counts are worked out by
//! hand, or published for the game that a section describes.

mod options;
mod parents;
mod reading;

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{Run, command, feed, run_in};

/// Imports a text as `variants.ini` in a new folder. The rule files go to `games/` there.
fn import(text: impl AsRef<[u8]>) -> (TempDir, Run) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("variants.ini"), text).unwrap();
    let run = run_in(folder.path(), &["import", "variants.ini", "--out", "games"]);
    (folder, run)
}

/// The rule file that was written for a section.
fn rule_file(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(format!("games/{name}.rules"))).unwrap()
}

/// The referee's answer for an imported game, after some moves from its start.
fn answer_after(folder: &TempDir, name: &str, moves: &str) -> Value {
    let moves: Vec<&str> = moves.split_whitespace().collect();
    let question = json!({ "variant": format!("games/{name}.rules"), "moves": moves });
    let run = feed(command(folder.path(), &["referee"]), format!("{question}\n").as_bytes());
    let answer: Value = serde_json::from_str(&run.out).unwrap();
    assert!(answer.get("error").is_none(), "{name} after {moves:?}: {answer}");
    answer
}

/// The legal moves of an imported game, after some moves from its start.
fn legal_moves(folder: &TempDir, name: &str, moves: &str) -> Vec<String> {
    serde_json::from_value(answer_after(folder, name, moves)["legal"].clone()).unwrap()
}

/// Whether an imported game allows `next`, after some moves from its start.
fn allows(folder: &TempDir, name: &str, moves: &str, next: &str) -> bool {
    legal_moves(folder, name, moves).iter().any(|mv| mv == next)
}

/// The position of an imported game, after some moves from its start.
fn fen(folder: &TempDir, name: &str, moves: &str) -> String {
    answer_after(folder, name, moves)["fen"].as_str().unwrap().to_owned()
}

/// The result of an imported game after some moves from its start, such as `1-0`. It is `*` while play goes on.
fn result(folder: &TempDir, name: &str, moves: &str) -> String {
    answer_after(folder, name, moves)["outcome"]["result"].as_str().unwrap_or("*").to_owned()
}

/// Imports a text of which every section must convert.
#[track_caller]
fn import_all(text: &str) -> (TempDir, Run) {
    let (folder, run) = import(text);
    assert_eq!(run.code, 0, "{}", run.err);
    (folder, run)
}

#[test]
fn a_file_holds_only_what_differs_from_its_parent() {
    let (folder, run) = import(
        "# To the far side.\n[dash:chess]\nflagPiece = k\nflagRegionWhite = *8\nflagRegionBlack = *1\n\n[short:dash]\nnMoveRule = 20\n",
    );
    run.gives(0, "2 of 2 sections converted");
    insta::assert_snapshot!("import", rule_file(&folder, "dash") + "\n" + &rule_file(&folder, "short"));
    assert_eq!(run_in(folder.path(), &["fmt", "--check", "games"]).code, 0);
    assert_eq!(run_in(folder.path(), &["check", "--deny-warnings", "games"]).code, 0);
}

#[test]
fn known_games_give_their_published_counts() {
    let (folder, run) = import(
        "[house:chess]\npieceDrops = true\ncapturesToHand = true\n\
         [blast:chess]\nking = -\ncommoner = k\ncastlingKingPiece = k\nblastOnCapture = true\n\
         extinctionValue = loss\nextinctionPieceTypes = k\nextinctionPseudoRoyal = true\n\
         [mixed:chess]\ncustomPiece1 = n:mNcB\ncustomPiece2 = b:mBcN\npromotionPieceTypes = qrbn\n\
         [east:xiangqi]\nnMoveRule = 40\n",
    );
    run.gives(0, "4 of 4");
    // From the start of crazyhouse, the first drop is five plies away. These positions have drops within the depth.
    let full_hands = "2k5/8/8/8/8/8/8/4K3[QRBNPqrbnp] w - - 0 1";
    let captures_at_once = "r1bqk2r/pppp1ppp/2n1p3/4P3/1b1Pn3/2NB1N2/PPP2PPP/R1BQK2R[] b KQkq - 0 1";
    for (name, arguments, count) in [
        ("house", &["2", "--fen", full_hands][..], "75353"),
        ("house", &["3", "--fen", captures_at_once], "58057"),
        ("blast", &["4"], "197326"),
        ("mixed", &["4"], "202459"),
        ("east", &["3"], "79666"),
    ] {
        let run = run_in(folder.path(), &[&["perft", &format!("games/{name}.rules")], arguments].concat());
        assert_eq!((run.code, run.out.lines().last()), (0, Some(count)), "{name}: {}", run.err);
    }
}

/// Perft passes over claims, so no count shows this option.
#[test]
fn a_move_limit_is_counted_in_whole_moves() {
    let (folder, run) = import("[east:xiangqi]\nnMoveRule = 40\n");
    run.gives(0, "1 of 1");
    let judge = |clock: u32| {
        let fen = format!("5k3/9/9/9/9/9/9/9/R8/3K5 w - - {clock} 50");
        run_in(folder.path(), &["judge", "games/east.rules", "--fen", &fen])
    };
    judge(79).gives(0, "Play goes on");
    judge(80).gives(0, "1/2-1/2 (move-limit)");
}

#[test]
fn betza_becomes_named_moves() {
    // The piece is on d4 of a board that is empty but for the kings, an own blocker on d5 and an enemy on d7.
    let cases = [
        ("W", "c4 d3 e4"),
        ("fF", "c5 e5"),
        ("ffN", "c6 e6"),
        ("fsN", "b5 f5"),
        ("bhN", "b3 c2 e2 f3"),
        ("rW", "e4"),
        ("nN", "b3 b5 c2 e2 f3 f5"),
        ("fD", "d6"),
        ("nDbW", "b4 d2 d3 f4"),
        ("bR2", "d2 d3"),
        ("fpR", "d6 d7"),
        ("fcpR", "d7"),
        ("fgR", "d6"),
        ("fcH", "d7"),
        ("ffNN", "b8 c6 e6 f8"),
    ];
    let mut sections = String::new();
    for (index, (betza, _)) in cases.iter().enumerate() {
        sections += &format!("[case{index}]\nking = k\nimmobile = o\ncustomPiece1 = x:{betza}\n");
        sections += "startFen = 7k/3o4/8/3O4/3X4/8/8/K7 w - - 0 1\n";
    }
    let (folder, _) = import_all(&sections);
    for (index, (betza, targets)) in cases.iter().enumerate() {
        let run = run_in(folder.path(), &["moves", &format!("games/case{index}.rules")]);
        let mut found: Vec<&str> = run.out.lines().filter_map(|line| line.strip_prefix("d4")?.get(..2)).collect();
        found.sort_unstable();
        assert_eq!(found.join(" "), *targets, "{betza}");
    }
}

#[test]
fn a_bad_section_is_reported_and_the_others_are_written() {
    let (folder, run) = import(
        "[good:chess]\nmustCapture = true\n[typo:chess]\nmustCaptur = true\n[betza:chess]\ncustomPiece1 = x:WX\n\
         [line:chess]\ntwoBoards = true\n[value:chess]\ncastling = yes\n[orphan:chesss]\n[child:typo]\n[../out:chess]\n",
    );
    for message in [
        "variants.ini:4: [typo] mustCaptur: Fairy-Stockfish has no such option; did you mean `mustCapture`?",
        "variants.ini:6: [betza] customPiece1: `X` in `WX` is no atom",
        "variants.ini:8: [line] twoBoards: games on two boards",
        "variants.ini:10: [value] castling: `yes` is not `true` or `false`",
        "variants.ini:11: [orphan] its parent `chesss`",
        "variants.ini:12: [child] its parent `typo` has errors",
        "variants.ini:13: [../out] a name is letters",
        "1 of 8 sections",
    ] {
        run.gives(1, message);
    }
    let files: Vec<_> =
        fs::read_dir(folder.path().join("games")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(files, ["good.rules"]);
}

#[test]
fn only_force_overwrites_a_file() {
    let (folder, _) = import("[mine:chess]\nmustCapture = true\n");
    let first = rule_file(&folder, "mine");
    fs::write(folder.path().join("games/mine.rules"), "edited").unwrap();
    run_in(folder.path(), &["import", "variants.ini", "--out", "games"]).gives(1, "--force overwrites it");
    assert_eq!(rule_file(&folder, "mine"), "edited");
    run_in(folder.path(), &["import", "variants.ini", "--out", "games", "--force"]).gives(0, "1 of 1");
    assert_eq!(rule_file(&folder, "mine"), first);
}

#[test]
fn the_way_that_a_file_was_saved_makes_no_difference() {
    let text = "[mine:chess]\nmustCapture = true\ncustomPiece1 = n:NN\n";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let untidy = format!("\u{feff}{}", text.replace('\n', "\r\n").replace(" = ", "\t=\u{a0}").trim_end());
    let clean = rule_file(&import(text).0, "mine");
    assert!(clean.contains("compel") && clean.contains("slide"), "an option was lost: {clean}");
    for bytes in [utf16, untidy.into_bytes()] {
        assert_eq!(rule_file(&import(bytes).0, "mine"), clean);
    }
}
