//! `Ruleset`, the library around a game's moves: loading from `variants.ini` and from saved texts, notations and
//! records.

use std::fs;

use qigen_library::internal::Board;
use qigen_library::{ErrorKind, RecordedGames, Ruleset, Severity};
use qigen_runtime::Position;

/// A parent, its child, and a section with a misspelt option.
const INI: &str =
    "[base:chess]\nmustCapture = true\n\n[child:base]\ncastling = false\n\n[bad:chess]\nmustCaptur = true\n";

#[test]
fn a_section_loads_with_its_ancestors_whatever_the_others_say() {
    let child = Ruleset::from_ini("mine.ini", INI, Some("child")).unwrap();
    let mut position = child.variant().start();
    for text in ["e2e4", "d7d5"] {
        position.play(position.parse_move(text).unwrap()).unwrap();
    }
    // The child has inherited the duty to capture.
    assert_eq!(position.count_moves(), 1);

    for (section, message) in [
        (
            Some("bad"),
            "mine.ini:8:1: [bad] mustCaptur: Fairy-Stockfish has no such option; did you mean `mustCapture`?",
        ),
        (Some("chlid"), "mine.ini:1:1: there is no section `chlid`; did you mean `child`?"),
        (None, "mine.ini:1:1: there are 3 sections, so name the one that is wanted"),
    ] {
        let error = Ruleset::from_ini("mine.ini", INI, section).unwrap_err();
        assert_eq!((error.kind(), error.to_string()), (ErrorKind::Rules, message.to_owned()));
        assert_eq!(error.diagnostics()[0].severity(), Severity::Error);
    }
}

#[test]
fn rules_are_restored_from_their_texts_without_the_files() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("old")).unwrap();
    fs::write(
        folder.path().join("old/slow.rules"),
        "variant slow extends xiangqi\npiece chariot { walk: step orthogonal }",
    )
    .unwrap();
    fs::write(folder.path().join("middle.rules"), "variant middle extends \"old/slow.rules\"").unwrap();
    fs::write(folder.path().join("mine.rules"), "variant mine extends middle").unwrap();
    let rules = Ruleset::from_path(folder.path().join("mine.rules")).unwrap();
    drop(folder);
    let restored = Ruleset::from_sources("mine", rules.sources()).unwrap();
    assert_eq!((rules.sources().len(), restored.variant().start().count_moves()), (3, 42));
    assert!(restored.has_texts_of(&rules) && !restored.has_texts_of(&Ruleset::named("xiangqi").unwrap()));
}

#[test]
fn a_notation_refuses_what_is_not_its_game_s() {
    let [xiangqi, chess] = ["xiangqi", "chess"].map(|name| Ruleset::named(name).unwrap());
    let start = xiangqi.variant().start();
    let other_start = chess.variant().start();
    let mv = xiangqi.read_move_in(&start, None, "h2e2", "iccs").unwrap();
    assert_eq!(xiangqi.write_move(&start, None, mv, "chinese").unwrap(), "炮二平五");
    assert_eq!(xiangqi.write_move(&start, None, mv, "klingon").unwrap_err().kind(), ErrorKind::Argument);
    assert_eq!(xiangqi.write_move(&other_start, None, mv, "wxf").unwrap_err().kind(), ErrorKind::Argument);
    assert_eq!(xiangqi.write_move(&start.after(mv), None, mv, "wxf").unwrap_err().kind(), ErrorKind::Move);
    assert_eq!(xiangqi.read_move(&start, None, "R1+5").unwrap_err().kind(), ErrorKind::Move);
}

#[test]
fn records_are_read_in_any_encoding_and_under_given_rules() {
    // 炮二平五, in GBK.
    let bytes = b"[Game \"Chinese Chess\"]\n\n1. \xc5\xda\xb6\xfe\xc6\xbd\xce\xe5 1-0\n";
    let game = RecordedGames::new(&bytes[..], None, Some("gbk")).unwrap().next().unwrap().unwrap();
    assert_eq!(game.rules().description().name(), "xiangqi");
    assert_eq!(game.moves(), ["h3e3"]);
    assert_eq!(game.recorded_result(), Some("1-0"));
    assert!(game.pgn("wxf").unwrap().contains("1. C2=5 1-0"));

    let slow = Ruleset::from_text("slow.rules", "variant slow extends xiangqi\npiece cannon { walk: step orthogonal }")
        .unwrap();
    let error = RecordedGames::new(&bytes[..], Some(&slow), Some("gbk")).unwrap().next().unwrap().err().unwrap();
    assert!(error.kind() == ErrorKind::Record && error.to_string().starts_with("line 3:"), "{error}");
    assert!(RecordedGames::new(&bytes[..], None, Some("morse")).is_err());
}

#[test]
fn a_long_setup_and_a_long_notation_are_read_whole_and_quoted_in_part() {
    let long = "long".repeat(20);
    let text = format!(
        "variant wordy extends chess\nsides {long}, black\nsetup wings by {long}: may swap b1 c1\nnotation {long}-san like san"
    );
    let rules = Ruleset::from_text("wordy.rules", &text).unwrap();
    let board = Board::from_setup(rules.clone(), &format!("{long}=bn")).unwrap();
    assert!(board.position().to_string().contains("/RBNQKBNR "));
    let error = Board::from_setup(rules.clone(), &"x".repeat(1000)).err().unwrap().to_string();
    assert!(error.contains("x…") && error.len() < 300, "{error}");

    let start = rules.variant().start();
    let mv = start.parse_move("g1f3").unwrap();
    assert_eq!(rules.write_move(&start, None, mv, &format!("{long}-san")).unwrap(), "Nf3");
    let error = rules.write_move(&start, None, mv, &"x".repeat(1000)).unwrap_err().to_string();
    assert!(error.contains("x…") && error.len() < 300, "{error}");
}

#[test]
fn a_refusal_offers_only_the_legal_ways_to_write_a_move() {
    let text = "variant picky extends chess\nforbid no-queens: queen on rank 8";
    let rules = Ruleset::from_text("picky.rules", text).unwrap();
    let position = Position::from_fen(rules.variant().clone(), "8/P6k/8/8/8/8/8/4K3 w").unwrap();
    let error = position.parse_move("a7a8").unwrap_err().to_string();
    assert!(error.contains("`a7a8r`") && !error.contains("`a7a8q`"), "{error}");

    // Here each legal move has a second action.
    let rules = Ruleset::from_text("picky.rules", &text.replace("chess", "duck")).unwrap();
    let position = Position::from_fen(rules.variant().clone(), "8/P6k/8/8/8/8/8/4K3 w").unwrap();
    let error = position.parse_move("a7a8,a8d4").unwrap_err().to_string();
    assert!(error.contains("`a7a8r`") && !error.contains("`a7a8q`"), "{error}");
}
