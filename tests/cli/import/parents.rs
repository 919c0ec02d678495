//! Fairy-Stockfish's built-in games as parents, and what a child's file holds.

use super::{allows, fen, import, import_all, legal_moves, rule_file};
use crate::run_in;

/// A section for each built-in game, with no options of its own.
fn children() -> String {
    let heads =
        include_str!("../../../tools/import/src/builtins.ini").lines().filter_map(|line| line.strip_prefix('['));
    let names = heads.filter_map(|head| head.split([':', ']']).next());
    names.map(|name| format!("[my-{name}:{name}]\n")).collect()
}

#[test]
fn every_built_in_game_on_one_board_is_a_parent() {
    let (_, run) = import(children());
    run.gives(1, "118 of 121 sections converted");
    let errors: Vec<&str> = run.err.lines().filter(|line| line.starts_with("error")).collect();
    assert!(errors.iter().all(|error| error.contains("two boards")), "{errors:?}");
}

/// The counts are pyffish's.
#[test]
fn children_of_built_in_games_have_their_perft_counts() {
    let counts = [
        ("janggi", 3, 33000),
        ("seirawan", 3, 24830),
        ("berolina", 3, 28328),
        ("spartan", 3, 14244),
        ("cambodian", 3, 15031),
        ("sittuyin", 2, 7744),
        ("legan", 3, 724),
        ("wolf", 2, 529),
        ("omicron", 2, 900),
        ("micro", 3, 767),
        ("torishogi", 3, 5430),
        ("ataxx", 3, 6460),
        ("flipersi", 5, 96),
        ("flipello", 5, 1396),
        ("amazons", 1, 2176),
        ("isolation", 2, 47300),
        ("fox-and-hounds", 5, 1032),
    ];
    let (folder, _) = import_all(&counts.map(|(name, ..)| format!("[my-{name}:{name}]\n")).concat());
    for (name, depth, count) in counts {
        let run = run_in(folder.path(), &["perft", &format!("games/my-{name}.rules"), &depth.to_string()]);
        assert_eq!(run.out.lines().last(), Some(&*count.to_string()), "{name}: {}", run.err);
    }
}

/// The differences are found by comparing texts, so this holds them against a comparison of meanings.
#[test]
fn a_child_means_the_same_as_its_whole_game() {
    let sections = [
        "[few:chess]\nqueen = -\nmaxRank = 6\npromotionRank = 6\nstartFen = rnb1kbnr/pppppppp/8/8/PPPPPPPP/RNB1KBNR w KQkq\n",
        "[fewer:few]\nbishop = -\narchbishop = b\nchecking = false\ncountingRule = asean\n",
        "[no-lender:capablanca]\ncustomPiece1 = n:C\n",
        "[plain:shogi]\ngold = -\nwazir = g\npromotedPieceType = p:g l:g n:g s:g\n",
        "[dry:crazyhouse]\ncapturesToHand = false\nblastOnCapture = true\ncommoner = k\n",
        "[late-claim:janggi]\nmaterialCounting = none\ncountingRule = makruk\nbikjangRule = false\n",
        "[ordered:placement]\nmustCapture = true\npassOnStalemate = true\ncheckCounting = true\n",
        "[mine:spartan]\n[yours:shouse]\n[ours:sittuyin]\n[theirs:kyotoshogi]\n",
    ];
    let (folder, run) = import_all(&sections.concat());
    run_in(folder.path(), &["import", "variants.ini", "--out", "whole", "--standalone"]).gives(0, "11 of 11");
    for child in run.out.lines() {
        let whole = child.replace("games", "whole");
        let extends = |path: &str| std::fs::read_to_string(folder.path().join(path)).unwrap().contains(" extends ");
        assert!(extends(child) && !extends(&whole), "{child}");
        run_in(folder.path(), &["diff", child, &whole]).gives(0, "The rules are the same");
    }
}

#[test]
fn a_small_change_to_a_bundled_game_is_one_line() {
    let (folder, _) = import_all("[brief:janggi]\nnMoveRule = 25\n");
    assert!(rule_file(&folder, "brief").ends_with("format 1\n\nclaim move-limit: 50 plies without capture -> draw\n"));
    // The choice of a setup stays, though Fairy-Stockfish knows nothing of it.
    run_in(folder.path(), &["setups", "games/brief.rules"]).gives(0, "cho: nbbn bnbn");
}

#[test]
fn a_section_that_would_hide_a_bundled_parent_is_not_extended() {
    let (folder, _) = import_all("[shuffled:fischerandom]\n[chess960:chess]\nmustCapture = true\n");
    assert!(rule_file(&folder, "shuffled").contains("extends chess\n"));
    assert!(allows(&folder, "shuffled", "e2e4 d7d5", "a2a3"));
}

#[test]
fn a_section_may_take_the_name_of_a_built_in_game() {
    let (folder, run) = import_all("[chess:chess]\nmustCapture = true\n[heir:chess]\n[cousin:nocastle]\n");
    run.gives(0, "note: variants.ini:1: [chess] Fairy-Stockfish passes over this section");
    assert_eq!(legal_moves(&folder, "heir", "e2e4 d7d5"), ["e4d5"]);
    // The other built-in games still descend from the built-in one.
    assert!(allows(&folder, "cousin", "e2e4 d7d5", "a2a3"));
}

#[test]
fn a_board_has_up_to_sixteen_files_and_ranks() {
    let empty = "16/".repeat(13);
    let (folder, run) = import(format!(
        "[huge:chess]\nmaxFile = p\nmaxRank = 16\npromotionRegionWhite = *16\nstartFen = k15/15P/{empty}K14R w\n\
         [wider:huge]\nmaxFile = 17\n[taller:huge]\nflagRegion = a17\n"
    ));
    run.gives(1, "maxFile: `17` is not a file's letter, or its number up to 16");
    run.gives(1, "flagRegion: `a17` is no square");
    // The king has 3 moves, the rook 14 along its rank and 13 up its file, and the pawn 4.
    assert_eq!(legal_moves(&folder, "huge", "").len(), 34);
    assert!(fen(&folder, "huge", "p15p16q").starts_with("k14Q/16/"));
}

#[test]
fn a_piece_with_well_known_moves_has_its_usual_name() {
    let pieces = [
        ("FC", "wizard"),
        ("LF", "piece-b"),
        ("DAW", "champion"),
        ("NB", "archbishop"),
        ("BK", "dragon-horse"),
        ("J", "zebra"),
        ("fHbG", "piece-g"),
    ];
    let mut options = String::new();
    for (index, (letter, (betza, _))) in ('a'..).zip(pieces).enumerate() {
        options += &format!("customPiece{} = {letter}:{betza}\n", index + 1);
    }
    let (folder, _) = import_all(&format!("[zoo]\n{options}startFen = abcdefg1/8/8/8/8/8/8/ABCDEFG1 w\n"));
    let text = rule_file(&folder, "zoo");
    for (letter, (betza, name)) in ('A'..).zip(pieces) {
        assert!(text.contains(&format!("piece {name} {letter}")), "{betza} is not called {name}: {text}");
    }
}

/// A name must be no word of the language, and no name that the importer gives to something else.
#[test]
fn every_usual_name_is_given_and_loads() {
    let lines = include_str!("../../../tools/import/src/names.ini").lines().filter(|line| !line.starts_with('#'));
    let names: Vec<(&str, &str)> = lines.filter_map(|line| line.split_once(" = ")).collect();
    let section = |(name, betza): &(&str, &str)| {
        format!("[with-{name}:gardner]\ncustomPiece1 = x:{betza}\nstartFen = 4x/5/5/5/X4 w\n")
    };
    let (folder, _) = import_all(&names.iter().map(section).collect::<String>());
    for (name, _) in names {
        assert!(rule_file(&folder, &format!("with-{name}")).contains(&format!("piece {name} X")), "{name}");
    }
}
