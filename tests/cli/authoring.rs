//! The commands that read and write rule files: `check`, `diff`, `fmt`, `new`, `test`, `snapshot` and `explain`.

use std::fs;

use serde_json::Value;

use crate::{folder, run, run_in};

/// A child of xiangqi with one rule changed.
const SLOW: &str = "variant slow extends xiangqi\npiece chariot { walk: slide 1..3 orthogonal }\n";

#[test]
fn check_exits_by_what_it_finds() {
    run(&["check", "variants"]).gives(0, "0 errors, 0 warnings");
    run(&["check", "tests/diagnostics/unused.rules"]).gives(0, "2 warnings");
    run(&["check", "--deny-warnings", "tests/diagnostics/unused.rules"]).gives(1, "2 warnings");
    let found = run(&["check", "--json", "tests/diagnostics/syntax.wide-text.rules"]);
    let first: Value = serde_json::from_str(found.out.lines().next().unwrap()).unwrap();
    assert_eq!((found.code, found.out.lines().count()), (1, 3));
    assert_eq!(first["severity"], "error");
    assert_eq!([&first["line"], &first["column"], &first["end_column"]], [2, 30, 31]);
}

#[test]
fn parents_are_found_in_the_run_beside_the_file_and_under_a_folder() {
    let child = "variant child extends slow\n";
    let folder = folder(&[("lib/deep/slow.rules", SLOW), ("child.rules", child), ("lib/deep/near.rules", child)]);
    run_in(folder.path(), &["check", "child.rules"]).gives(1, "there is no variant `slow`");
    run_in(folder.path(), &["check", "child.rules", "lib/deep/slow.rules"]).gives(0, "0 errors");
    run_in(folder.path(), &["check", "child.rules", "--rules", "lib"]).gives(0, "0 errors");
    run_in(folder.path(), &["check", "lib/deep/near.rules"]).gives(0, "0 errors");
}

#[test]
fn a_file_that_hides_a_bundled_one_is_mentioned() {
    let folder = folder(&[
        ("xiangqi.rules", &SLOW.replace("slow", "xiangqi")),
        ("child.rules", "variant child extends xiangqi"),
    ]);
    run_in(folder.path(), &["perft", "child.rules", "1"]).gives(0, "xiangqi.rules hides the bundled `xiangqi`");
}

#[test]
fn files_are_read_as_people_save_them() {
    let folder = folder(&[
        ("plain.rules", SLOW),
        ("a b.rules", &format!("\u{feff}{}", SLOW.replace('\n', "\r\n").replace(' ', "\u{a0}\t"))),
    ]);
    let utf16: Vec<u8> = format!("\u{feff}{}", SLOW.trim_end()).encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("wide.rules"), utf16).unwrap();
    for file in ["a b.rules", "wide.rules"] {
        run_in(folder.path(), &["diff", "plain.rules", file]).gives(0, "The rules are the same.");
    }
}

#[test]
fn diff_exits_by_what_it_finds() {
    let folder = folder(&[("slow.rules", SLOW), ("broken.rules", "variant")]);
    let found = run_in(folder.path(), &["diff", "xiangqi", "slow.rules", "--json"]);
    let json: Value = serde_json::from_str(&found.out).unwrap();
    assert_eq!(found.code, 1);
    assert_eq!(json["changes"][0]["name"], "chariot's walk");
    assert!(json["witness"]["fen"].is_string() && json["witness"]["moves"].is_array());
    run_in(folder.path(), &["diff", "xiangqi", "xiangqi", "--json"]).gives(0, r#""witness":null"#);
    run_in(folder.path(), &["diff", "xiangqi", "broken.rules"]).gives(2, "broken.rules has errors");
    run_in(folder.path(), &["diff", "/dev/null", "slow.rules"]).gives(1, "added variant slow");
}

#[test]
fn fmt_rewrites_only_what_it_can_read() {
    let untidy = SLOW.replace(' ', "   ");
    let folder = folder(&[("slow.rules", &untidy), ("broken.rules", "variant   a b c")]);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    run_in(folder.path(), &["fmt", "--check", "slow.rules"]).gives(1, "+variant slow extends xiangqi");
    assert_eq!(read("slow.rules"), untidy);
    run_in(folder.path(), &["fmt", "."]).gives(1, "broken.rules is left as it is");
    assert_eq!([read("slow.rules"), read("broken.rules")], [SLOW, "variant   a b c"]);
    assert_eq!(run_in(folder.path(), &["fmt", "--check", "slow.rules"]).code, 0);
    // No temporary file is left behind.
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn fmt_upgrades_only_a_file_without_errors() {
    let old = "variant old extends chess\r\nforbid odd: no rook or queen\r\n";
    let broken = "variant broken extends chess\nremove dragon\n";
    let folder = folder(&[("old.rules", old), ("broken.rules", broken)]);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    run_in(folder.path(), &["fmt", "--upgrade", "--check", "old.rules"]).gives(1, "+format 2");
    assert_eq!(read("old.rules"), old);
    run_in(folder.path(), &["fmt", "--upgrade", "."]).gives(1, "broken.rules is left as it is");
    assert_eq!(
        read("old.rules"),
        "variant old extends chess in format 1\r\nformat 2\r\nforbid odd: (no rook) or queen\r\n"
    );
    assert_eq!(read("broken.rules"), broken);
}

#[test]
fn new_writes_a_file_that_works_and_overwrites_none() {
    let folder = folder(&[("base/slow.rules", SLOW)]);
    for arguments in
        [&["new", "one", "--from", "janggi"][..], &["new", "two", "--from", "base/slow.rules"], &["new", "base/three"]]
    {
        run_in(folder.path(), arguments).gives(0, "wrote ");
    }
    run_in(folder.path(), &["test", "."]).gives(0, "3 passed, 0 failed");
    assert_eq!(run_in(folder.path(), &["fmt", "--check", "."]).code, 0);
    run_in(folder.path(), &["diff", "janggi", "one.rules"]).gives(0, "the same");
    run_in(folder.path(), &["new", "base/slow", "--from", "janggi"]).gives(2, "exists already");
    assert_eq!(fs::read_to_string(folder.path().join("base/slow.rules")).unwrap(), SLOW);
    run_in(folder.path(), &["new", "a b", "--from", "janggi"]).gives(2, "cannot be a variant's name");
}

#[test]
fn a_failing_example_is_shown_at_its_place() {
    let folder = folder(&[("slow.rules", &format!("{SLOW}test far {{ allows \"a1a2 a1a9\" }}"))]);
    let found = run_in(folder.path(), &["test", "slow.rules"]);
    found.gives(1, "slow.rules:3:25");
    found.gives(1, "0 passed, 1 failed");
}

#[test]
fn a_saved_snapshot_shows_a_change_of_meaning() {
    let folder = folder(&[("slow.rules", SLOW)]);
    let snapshot = |arguments: &[&str]| run_in(folder.path(), &[&["snapshot", "slow.rules"], arguments].concat());
    snapshot(&["--check"]).gives(2, "which `--save` would write");
    assert_eq!(snapshot(&["--save"]).code, 0);
    assert_eq!(snapshot(&["--check"]).code, 0);
    assert_eq!(fs::read_to_string(folder.path().join("slow.snapshot")).unwrap(), snapshot(&[]).out);
    snapshot(&["--save", "slow.rules"]).gives(2, "does not begin with `qigen snapshot 1`");
    fs::write(folder.path().join("slow.rules"), SLOW.replace("1..3", "1..4")).unwrap();
    snapshot(&["--check"]).gives(1, "+  move chariot's walk");
}

#[test]
fn explain_saves_its_diagrams() {
    let folder = folder(&[]);
    run_in(folder.path(), &["explain", "xiangqi", "--markdown", "--images", "img"])
        .gives(0, "![palace](<img/xiangqi-2.svg>)");
    assert!(fs::read_to_string(folder.path().join("img/xiangqi-1.svg")).unwrap().starts_with("<svg"));
}

#[test]
fn a_readable_snapshot_is_checked_in_its_own_format() {
    let folder = folder(&[("slow.rules", SLOW)]);
    let snapshot = |arguments: &[&str]| run_in(folder.path(), &[&["snapshot", "slow.rules"], arguments].concat());
    assert_eq!(snapshot(&["--save"]).code, 0);
    assert_eq!(snapshot(&["--save", "--format", "2"]).code, 0);
    snapshot(&["--check", "--format", "1"]).gives(2, "is not of format 1");
    assert_eq!(snapshot(&["--check"]).code, 0);
    // To save it again keeps its format.
    assert_eq!(snapshot(&["--save"]).code, 0);
    fs::write(folder.path().join("slow.rules"), SLOW.replace("1..3", "1..4")).unwrap();
    snapshot(&["--check"]).gives(1, "+  move chariot's walk  path: slide 1..4 orthogonal");
}

#[test]
fn explain_gives_a_program_the_game() {
    let shogi: Value = serde_json::from_str(&run(&["explain", "shogi", "--json"]).out).unwrap();
    assert_eq!(shogi["board"]["files"], 9);
    assert_eq!(shogi["hands"], true);
    assert_eq!(shogi["sides"][1], "gote");

    let pieces = shogi["pieces"].as_array().unwrap();
    assert_eq!(pieces.len(), 14);
    let tokin = pieces.iter().find(|piece| piece["name"] == "tokin").unwrap();
    assert_eq!(tokin["letter"], "+P");
    assert_eq!(tokin["other_face"], "pawn");
    assert_eq!(tokin["drops"], false);

    // A pawn may promote on three ranks, and must on the last.
    let of_pawn = shogi["promotions"].as_array().unwrap().iter().filter(|promotion| promotion["piece"] == "pawn");
    let [optional, compulsory] = Vec::from_iter(of_pawn)[..] else { panic!("a pawn must have two promotions") };
    let squares = |promotion: &Value| promotion["to"][1].as_array().unwrap().len();
    assert_eq!(optional["optional"], true);
    assert_eq!(squares(optional), 27);
    assert_ne!(compulsory["optional"], true);
    assert_eq!(squares(compulsory), 9);

    assert_eq!(shogi["endings"][0]["name"], "checkmate");
    assert_eq!(shogi["endings"][0]["result"], "loss");
}

#[test]
fn a_refused_move_has_one_explanation_in_every_notation() {
    for (game, coordinates, others) in [
        (&["xiangqi"][..], "b1d2", &["Hd2", "H8+6", "马八进六"][..]),
        (&["xiangqi", "--fen", "4k4/9/9/9/9/2B6/9/9/9/3K5 w"], "c5e7", &["Ee7", "E7+5"]),
        (&["janggi"], "b3b6", &["Cb6", "82포52"]),
        (&["chess"], "e1g1", &["O-O"]),
        (&["chess", "--fen", "4k3/4r3/8/8/8/8/4N3/4K3 w"], "e2c3", &["Nc3"]),
        (&["chess", "--fen", "4k3/P7/8/8/8/8/8/4K3 w"], "a7a8k", &["a8=K"]),
        (&["crazyhouse", "--fen", "4k3/8/8/8/8/8/8/4K3[P] w"], "P@a8", &["@a8"]),
    ] {
        let why = |text: &str| run(&[&["moves"], game, &["--why", text]].concat());
        let expected = why(coordinates);
        expected.gives(1, " is refused: ");
        for text in others {
            let refusal = why(text);
            assert_eq!((refusal.code, &refusal.out), (1, &expected.out), "{text}");
        }
    }
}

#[test]
fn diff_tells_a_program_which_game_refuses_its_witness() {
    let folder = folder(&[("zebra.rules", "variant zebra extends xiangqi\npiece zebra Z { walk: step (2,3) }")]);
    let json: Value =
        serde_json::from_str(&run_in(folder.path(), &["diff", "xiangqi", "zebra.rules", "--json"]).out).unwrap();
    assert_eq!(json["shows"], "refusal");
    assert_eq!(json["wider"][0]["game"], "b");
    assert!(json["answers"]["a"]["error"].is_string() && json["answers"]["a"]["legal"].is_array(), "{json}");
}
