//! Lines that Fairy-Stockfish reads in a way of its own, and start positions in all their forms.

use super::{allows, fen, import, import_all, legal_moves, result, rule_file};
use crate::{folder, run_in};

#[test]
fn a_line_that_fairy_stockfish_trips_over_is_converted_as_meant_with_a_note() {
    let cases = [
        ("mustCapture = true", "mustCapture = TRUE", "takes `TRUE` as false"),
        ("mustCapture = true", "mustCapture = true ; forced", "takes `true ; forced` as false"),
        ("mustCapture = true", "mustCapture = true ", "takes `true ` as false"),
        ("mustCapture = true", "  mustCapture = true", "passes over this line"),
        ("mustCapture = true", "mustCapture\t= true", "passes over this line"),
        ("stalemateValue = loss", "stalemateValue = Loss", "does not read `Loss`"),
        ("stalemateValue = loss", "stalemateValue = loss # as in shatranj", "does not read `loss # as"),
        ("nMoveRule = 9", "nMoveRule = \"9\"", "does not read `\"9\"` as `9`"),
        ("customPiece1 = q:R", "customPiece1 = q:R # Was a queen", "for the piece's moves"),
        ("king = k", "king = k # royal", "for the piece's moves"),
    ];
    for (tidy, untidy, note) in cases {
        let (meant, _) = import_all(&format!("[game:chess]\n{tidy}\n"));
        let (folder, run) = import_all(&format!("[game:chess]\n{untidy}\n"));
        run.gives(0, note);
        run.gives(0, "note: variants.ini:2: [game]");
        assert_eq!(rule_file(&folder, "game"), rule_file(&meant, "game"), "{untidy}");
    }
    import_all("[game : chess]\n").1.gives(0, "variants.ini:1: [game] Fairy-Stockfish misreads this heading");
}

#[test]
fn a_line_that_fairy_stockfish_reads_as_meant_has_no_note() {
    let (_, run) = import_all(
        "[game:chess] # mine\r\nnMoveRule = 9 # short\r\ncastling = False\r\nfers = f # slow\r\ncustomPiece1 = x:N # jumpy\r\n\
         flagRegion = d4 ; middle\r\nchecking=true\r\n",
    );
    assert!(!run.err.contains("note: variants.ini"), "{}", run.err);
}

#[test]
fn of_several_letters_for_one_piece_the_last_counts() {
    let (folder, run) = import_all(
        "[race:chess]\nflagPiece = qn\nflagRegionWhite = *3\n\
         [files:crazyhouse]\ndropNoDoubled = rn\nstartFen = 4k3/8/8/8/8/8/8/RN2K3[RN] w\n",
    );
    run.gives(0, "variants.ini:2: [race] flagPiece: Fairy-Stockfish takes only the last letter, `n`");
    assert_eq!(result(&folder, "race", "g1f3"), "1-0");
    assert_eq!(result(&folder, "race", "e2e4 e7e5 d1f3"), "*");
    assert!(allows(&folder, "files", "", "R@a5") && !allows(&folder, "files", "", "N@b5"));
}

#[test]
fn an_option_that_comes_to_nothing_in_fairy_stockfish_does_so_here_with_a_note() {
    let (folder, run) = import_all(
        "[stepless:makruk]\ndoubleStep = true\n[stepping:stepless]\ndoubleStep = true\ndoubleStepRegionWhite = *3\n\
         [star:chess]\ncastlingRookPieces = *\nstartFen = 4k3/8/8/8/8/8/8/4K2R w K\n\
         [walled:isolation]\nwallingRegionWhite = a5\nwallingRegion = a4\n\
         [restated:chess]\nqueen = q\nstartFen = 4k3/P7/8/8/8/8/8/4K3 w\n",
    );
    run.gives(0, "[stepless] doubleStep: there is no double step");
    assert!(!allows(&folder, "stepless", "", "a3a5") && allows(&folder, "stepping", "", "a3a5"));
    run.gives(0, "[star] castlingRookPieces: Fairy-Stockfish takes `*` here for no piece");
    assert!(!allows(&folder, "star", "", "e1g1"));
    run.gives(0, "[walled] wallingRegionWhite: Fairy-Stockfish passes over it beside `wallingRegion`");
    assert!(legal_moves(&folder, "walled", "").iter().all(|mv| mv.ends_with("a4")));
    run.gives(0, "[restated] queen: no pawn promotes to `Q` any more");
    assert!(allows(&folder, "restated", "", "a7a8r") && !allows(&folder, "restated", "", "a7a8q"));
}

/// Each case is a parent, an option, a `startFen`, and the FEN that the converted game begins with.
#[test]
fn a_start_position_is_read_in_any_of_its_forms() {
    let cases = [
        ("crazyhouse", "", "4k3/8/8/8/8/8/8/4K3/Rb b", "4k3/8/8/8/8/8/8/4K3[Rb] b - - 0 1"),
        ("crazyhouse", "", "4k3/8/8/8/8/8/8/4K3/ w - - 3 7", "4k3/8/8/8/8/8/8/4K3[] w - - 3 7"),
        ("chess", "", "4k3/8/8/8/8/8/8/R~3K3[Q] w", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"),
        ("chess", "", "4k2r/8/8/8/8/8/8/R3K3 w KQkq - 0 1", "4k2r/8/8/8/8/8/8/R3K3 w Qk - 0 1"),
        ("shatranj", "", "r3k3/8/8/8/8/8/8/R3K3 w KQkq e6 0 1", "r3k3/8/8/8/8/8/8/R3K3 w - - 0 1"),
        ("chess", "", "4k3/8/8/8/8/8/8/R3K3 w - - 2+2 0 1", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"),
        ("chess", "checkCounting = true", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +1+0", "4k3/8/8/8/8/8/8/R3K3 w - - 2+3 0 1"),
        ("5check", "", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1 +0+0", "4k3/8/8/8/8/8/8/R3K3 w - - 3+3 0 1"),
        ("3check", "", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1", "4k3/8/8/8/8/8/8/R3K3 w - - 1+1 0 1"),
        ("3check", "", "4k3/8/8/8/8/8/8/R3K3 w 2+4 0 1", "4k3/8/8/8/8/8/8/R3K3 w - - 2+4 0 1"),
        ("xiangqi", "", "3k5/9/9/9/9/9/9/9/9/1HE1K4 w", "3k5/9/9/9/9/9/9/9/9/1NB1K4 w - - 0 1"),
    ];
    let mut sections = String::new();
    for (index, (parent, option, start, _)) in cases.iter().enumerate() {
        sections += &format!("[case{index}:{parent}]\n{option}\nstartFen = {start}\n");
    }
    let (folder, run) = import_all(&sections);
    for (index, (.., start, tidy)) in cases.iter().enumerate() {
        assert_eq!(fen(&folder, &format!("case{index}"), ""), *tidy, "{start}");
    }
    run.gives(0, "[case2] startFen: its pieces in hand are left out");
    run.gives(0, "[case5] startFen: its count of checks is left out");
}

#[test]
fn ten_checks_are_ten_though_fairy_stockfish_reads_one_digit() {
    let (folder, run) = import_all("[long:3check]\nstartFen = 4k3/8/8/8/8/8/8/R3K3 w - - 10+10 0 1\n");
    run.gives(0, "startFen: Fairy-Stockfish reads a count of checks only as one digit");
    assert!(fen(&folder, "long", "a1a8").contains(" 9+10 "));
}

#[test]
fn a_piece_that_starts_promoted_goes_to_the_hand_as_a_pawn() {
    let (folder, _) = import_all("[game:crazyhouse]\nstartFen = 1k5r~/8/8/8/8/8/8/1K5R w\n");
    assert!(fen(&folder, "game", "h1h8").starts_with("1k5R/8/8/8/8/8/8/1K6[P] b"));
}

#[test]
fn a_faulty_start_position_is_refused_with_its_cause() {
    for (start, cause) in [
        ("4k3/8/8/8/8/8/4K3 w", "it has 7 ranks, and the board has 8"),
        ("4k3/8/8/8/8/8/8/8/4K3 w", "it has 9 ranks"),
        ("4k3/8/8/8/8/8/8/4K4 w", "rank 1 has 9 squares, and the board has 8 files"),
        ("4k3/8/8/8/8/8/8/4K2X w", "no piece has the letter `X`"),
        ("4k3/8/8/8/8/8/8/4K3 white", "the side to move is `w` or `b`"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 3+", "`3+` is no number"),
    ] {
        let (_, run) = import(format!("[game:chess]\nstartFen = {start}\n"));
        run.gives(1, &format!("variants.ini:2: [game] startFen: {cause}"));
    }
}

#[test]
fn a_value_that_fairy_stockfish_makes_more_or_less_of_gets_a_note() {
    for (line, note) in [
        ("customPiece1 = x:fhNrlbK", "pairs the directions in `rlbK`"),
        ("castlingWins = Q # queenside", "does not read `Q # queenside` as `Q`"),
        ("stalemateValue = Win", "does not read `Win` as `win`"),
    ] {
        import_all(&format!("[game:chess]\n{line}\n")).1.gives(0, note);
    }
    let (_, run) = import_all("[game:chess]\ncustomPiece1 = x:sbWbFfK\ncastlingWins = Q # long\n");
    assert!(!run.err.contains("note: variants.ini"), "{}", run.err);
}

/// The importer takes these by name from the bundled files, and would pass over one that has been renamed there.
#[test]
fn every_rule_that_is_borrowed_from_a_bundled_game_arrives() {
    let lists = include_str!("../../../tools/import/src/borrowed.ini").lines().filter(|line| !line.starts_with('#'));
    // A line is `value = game: names`.
    for (game, names) in lists.filter_map(|line| line.split_once(" = ")?.1.split_once(": ")) {
        let folder = folder(&[("variants.ini", &format!("[game:{game}]\n"))]);
        run_in(folder.path(), &["import", "variants.ini", "--out", "out", "--standalone"]).gives(0, "1 of 1");
        let text = std::fs::read_to_string(folder.path().join("out/game.rules")).unwrap();
        let heads: Vec<&str> = text.lines().flat_map(|line| line.split([' ', ':']).take(2)).collect();
        for name in names.split(' ') {
            assert!(heads.contains(&name), "{game} lends no `{name}`:\n{text}");
        }
    }
}
