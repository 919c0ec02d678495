//! `check` warns where a file says one thing and does another, and is silent where it does not.

use qigen_diff::is_same;

use crate::support::{check, load, text};

/// The text of chess with these statements added. It has a zone `home` for them, and uses that itself, so that no
/// warning calls it unused.
fn child(body: &str) -> String {
    format!("variant sample extends chess\nzone home = ranks 1..4\n{body}\nforbid uses-home: count(piece on home) > 40")
}

/// The codes of a text's errors and warnings.
fn codes(source: &str) -> Vec<&'static str> {
    // Many a prohibition here leaves no first move, which is beside the point.
    check(source).diagnostics.iter().map(|found| found.code).filter(|&code| code != "dead-start").collect()
}

/// Each case is a condition, how it is read, and what its author more likely meant.
#[test]
fn each_trap_of_precedence_shows_both_readings() {
    for (written, actual, likely) in [
        (
            "not king sees enemy rook vertical",
            "(not king) sees enemy rook vertical",
            "not (king sees enemy rook vertical)",
        ),
        ("not queen attacks enemy rook", "(not queen) attacks enemy rook", "not (queen attacks enemy rook)"),
        ("not rook pinned by enemy piece", "(not rook) pinned by enemy piece", "not (rook pinned by enemy piece)"),
        ("not rook on a1", "(not rook) on a1", "not (rook on a1)"),
        ("rook on a1 | king on e1", "rook on (a1 | king) on e1", "(rook on a1) | (king on e1)"),
        ("a1 | rook on home", "(a1 | rook) on home", "a1 | (rook on home)"),
        ("rook on home | queen", "rook on (home | queen)", "(rook on home) | queen"),
        (
            "rook attacks e8 | queen attacks d8",
            "rook attacks (e8 | queen) attacks d8",
            "(rook attacks e8) | (queen attacks d8)",
        ),
        ("enemy rook | queen", "(enemy rook) | queen", "enemy (rook | queen)"),
        ("black's rook or queen", "(black's rook) or queen", "black's (rook or queen)"),
        ("not capture or charge", "(not capture) or charge", "not (capture or charge)"),
        ("no rook or queen", "(no rook) or queen", "no (rook or queen)"),
        ("king on e1 or e2", "(king on e1) or e2", "king on (e1 or e2)"),
        ("rook or queen on home", "rook or (queen on home)", "(rook or queen) on home"),
        ("no rook or queen on home", "no rook or (queen on home)", "no (rook or queen) on home"),
        ("forward of rook | queen", "(forward of rook) | queen", "forward of (rook | queen)"),
        ("forward of pawn on home", "(forward of pawn) on home", "forward of (pawn on home)"),
        (
            "left of king & enemy pawn | enemy rook",
            "(left of king & enemy pawn) | enemy rook",
            "left of king & (enemy pawn | enemy rook)",
        ),
        ("rook | queen & home", "rook | (queen & home)", "(rook | queen) & home"),
        (
            "queen attacks enemy rook or enemy queen",
            "(queen attacks enemy rook) or enemy queen",
            "queen attacks (enemy rook or enemy queen)",
        ),
        ("no queen and rook", "(no queen) and rook", "no queen and no rook"),
        ("king and queen on rank 8", "king and (queen on rank 8)", "king on rank 8 and queen on rank 8"),
        ("enemy no moves and in check", "(enemy no moves) and in check", "enemy (no moves and in check)"),
    ] {
        let [plain, with_actual, with_likely] = [written, actual, likely].map(|it| child(&format!("forbid odd: {it}")));
        let report = check(&plain);
        let warning = report.diagnostics.iter().find(|found| found.code == "precedence");
        let expected = format!("this is read as `{actual}`, and not as `{likely}`");
        assert_eq!(warning.map(|found| &found.message), Some(&expected), "{report}");
        // Each reading silences the warning, and only the first is the game that was written.
        assert!(![&with_actual, &with_likely].into_iter().any(|it| codes(it).contains(&"precedence")), "{written}");
        let [plain, with_actual, with_likely] = [plain, with_actual, with_likely].map(|it| load(&text(&it)));
        assert!(is_same([plain.model(), with_actual.model()]), "{written}");
        assert!(!is_same([plain.model(), with_likely.model()]), "{written}");
    }
}

#[test]
fn what_has_one_reading_is_left_alone() {
    for body in [
        "forbid odd: no any king on e1 | e8",
        "forbid odd: rook | queen on home",
        "forbid odd: queen | enemy rook",
        "forbid odd: enemy rook | enemy queen",
        "forbid odd: king on e1 or rook on a1",
        "forbid odd: king on rank 1 for white | rank 2 for black",
        "piece knight { walk: step (1,2), to enemy piece | empty }",
        "claim move-limit: 50 plies without pawn's move | capture -> draw",
    ] {
        assert_eq!(codes(&child(body)), [""; 0], "{body}");
    }
}

#[test]
fn an_effect_that_can_never_act_is_found() {
    for body in [
        "piece rook { walk: slide orthogonal, converts target }",
        "piece rook { walk: slide orthogonal, converts piece on forward of target }",
        "piece rook { walk: slide orthogonal, removes origin }",
        "piece rook { walk: slide orthogonal, removes enemy pawn on target }",
        "piece rook { walk: slide orthogonal, places pawn at target }",
        "piece rook { walk: slide orthogonal, marks origin as unmoved }",
        "piece rook { walk: slide orthogonal, removes enemy pawn on backward of enemy skipped }",
        "piece rook { walk: slide orthogonal, to rank 8, removes enemy pawn on forward of target }",
        "piece rook { walk: step forward then straight, removes backward of target }",
        "piece rook { walk: slide orthogonal, quiet, victim goes to hand }",
        "piece pawn { turn on strike: from rank 2, to rank 5, becomes queen }",
        "counter n = 0 per side\nnote after move: if enemy skipped, sets n to 1",
        "counter n = 0 per side\nnote after move: if to move, sets n to 1",
        "counter n = 0 per side\nnote after capture: if enemy queen on target, sets n to 1",
        "counter n = 0 per side\nnote after capture: sets n to n + 0.5",
        "forbid regard: capture and target on enemy queen",
        "forbid regard: capture and origin on knight",
    ] {
        assert_eq!(codes(&child(body)), ["idle-effect"], "{body}");
    }
    for body in [
        "piece rook { walk: slide orthogonal, removes target, places pawn at target }",
        "piece rook { walk: slide orthogonal, places pawn at origin, removes pawn on origin }",
        "piece rook { walk: slide orthogonal, converts enemy pawn on forward of target }",
        "piece rook { walk: slide orthogonal, marks origin as skipped, places pawn at skipped }",
        "piece knight {\n rise on move: to rank 3, becomes queen, removes origin\n trail on move: places pawn at origin\n}",
        "forbid regard: capture and target on knight",
    ] {
        assert_eq!(codes(&child(body)), [""; 0], "{body}");
    }
}

#[test]
fn a_royal_piece_that_an_effect_takes_needs_an_ending() {
    let shot = "piece bishop { walk: slide diagonal, removes enemy piece on sideways of target }";
    let turncoat = "piece bishop { walk: slide diagonal, converts sideways of target }";
    for body in [shot, turncoat, "burn on capture: removes target"] {
        assert_eq!(codes(&child(body)), ["royal-taken"], "{body}");
    }
    for body in [
        format!("{shot}\nend regicide: no king -> loss"),
        format!("{shot}\nend regicide: count(enemy king) < 1 -> win"),
        format!("{shot}\nend regicide: no king on ranks 1..7 -> loss"),
        format!("{shot}\nforbid regicide: no enemy king"),
        shot.replace("enemy piece", "enemy (piece & not king)"),
        "piece bishop { walk: slide diagonal, if enemy pawn on left of target, removes left of target }".to_owned(),
        "recoil on king's capture: removes target, places king at origin".to_owned(),
    ] {
        assert_eq!(codes(&child(&body)), [""; 0], "{body}");
    }
}

#[test]
fn check_needs_a_royal_piece() {
    let commoner = "piece king not royal\nend king-taken: no king -> loss";
    assert_eq!(codes(&child(commoner)), [""; 0]);
    assert_eq!(codes(&child(&format!("{commoner}\nforbid rash: in check"))), ["no-royal"]);
    assert_eq!(codes(&child("piece king not royal")), ["no-royal"]);
}

#[test]
fn a_side_without_a_move_needs_a_result() {
    for (body, expected) in [
        ("remove stalemate", "a side that is not in check may be left"),
        ("remove stalemate, checkmate", "a side may be left"),
        ("remove checkmate\nend stalemate: no moves and not in check -> draw", "a side in check may be left"),
        ("end stalemate: no moves and no pawn -> draw", "a side that is not in check may be left"),
    ] {
        let report = check(&child(body));
        assert!(report.diagnostics.iter().any(|found| found.message.contains(expected)), "{body}\n{report}");
    }
    for body in [
        "remove checkmate",
        "remove stalemate\npiece king { pass: stay }",
        "end stalemate: enemy no moves -> win",
        "end stalemate: no moves and no pawn -> draw\nend blocked: no moves and pawn -> loss",
    ] {
        assert_eq!(codes(&child(body)), [""; 0], "{body}");
    }
}

#[test]
fn words_that_do_not_do_what_they_seem_to_are_found() {
    for (body, expected) in [
        ("end regicide: queen's capture -> win", "both-sides"),
        ("claim again: repeated 2 -> loss", "both-sides"),
        ("end through: black's pawn on rank 4 -> black wins", "both-sides"),
        ("end hill: king on d4 and e4 -> win", "idle-word"),
        ("end corners: king on a4 & h5 -> win", "idle-word"),
        ("piece knight { run: step (1,3), quiet, if rank 1 }", "idle-word"),
        ("piece knight { run: step (1,3), quiet, if not attacked }", "idle-word"),
        ("piece knight { walk: step (1,2), takes pawn, takes rook }", "idle-word"),
        ("piece knight { crown on move: to rank 8, becomes king }", "unplayable-move"),
    ] {
        assert!(codes(&child(body)).contains(&expected), "{body}");
    }
    for body in [
        "end regicide: queen's capture and not to move -> win",
        "end through: black's pawn on white's rank 4 -> black wins",
        "piece king royal up to 2\npiece knight { crown on move: to rank 8, becomes king }",
        "condition is-on = a1\npiece knight { run: step (1,3), quiet, if is-on }",
    ] {
        assert_eq!(codes(&child(body)), [""; 0], "{body}");
    }
}
