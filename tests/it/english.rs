//! The English of rulebooks and verdicts: it says what the resolved rules do, whatever words the file used.

use qigen_explain::{explain, prohibition};
use qigen_runtime::{Game, Position};

use crate::support::{bundled, every_game, load, text};

/// The rulebook of a game. `body` is the name of its parent, and then its statements.
fn rulebook(body: &str) -> String {
    explain(&load(&text(&format!("variant sample extends {body}")))).text()
}

#[test]
fn a_condition_is_told_as_it_is_resolved() {
    for (condition, expected) in [
        ("black's enemy horse", "red has a horse"),
        ("enemy enemy horse", "you have a horse"),
        ("no any horse", "there is no horse of either side"),
        ("enemy (horse | cannon) on home", "an enemy horse or cannon is in `home`"),
        ("horse on enemy home", "a friendly horse is in your opponent's `home`"),
        ("horse on black's rank 1", "a friendly horse is on rank 10 (for both sides, not mirrored)"),
        ("target & not palace", "the arrival square is outside `palace`"),
        (
            "not (origin sees enemy chariot sideways)",
            "the departure square has no open line sideways to an enemy chariot",
        ),
        ("not count(soldier) > 2", "you have at most 2 soldiers"),
        ("was enemy in check", "before that move, your opponent was in check"),
        ("cannon's capture", "that move was a capture by a cannon's move"),
        ("red's capture", "that move was a capture, played by red"),
        ("not (horse and enemy cannon)", "you have no horse, or your opponent has no cannon"),
    ] {
        let game = load(&text(&format!("variant sample extends xiangqi\nforbid odd: {condition}")));
        let told = prohibition(game.model(), game.model().forbids.last().unwrap()).to_string();
        assert_eq!(told, format!("a move is illegal if, once it is played, {expected}"), "{condition}");
    }
}

#[test]
fn a_name_takes_its_english_plural() {
    for (name, plural) in [
        ("man", "men"),
        ("bowman", "bowmen"),
        ("shaman", "shamans"),
        ("ataman", "atamans"),
        ("wolf", "wolves"),
        ("gulf", "gulfs"),
        ("spy", "spies"),
        ("fox", "foxes"),
    ] {
        let body = format!("piece {name} M {{ walk: step forward }}\nforbid crowd: count({name}) > 2");
        let game = load(&text(&format!("variant sample extends xiangqi\n{body}")));
        let told = prohibition(game.model(), game.model().forbids.last().unwrap()).to_string();
        assert!(told.ends_with(&format!(" {plural}")), "{told}");
    }
}

#[test]
fn an_article_follows_the_sound_of_a_name() {
    use qigen_rules_dsl::english::with_article;
    assert_eq!(with_article("`unicorn`"), "a `unicorn`");
    assert_eq!(with_article("`uncle`"), "an `uncle`");
}

#[test]
fn nested_zones_keep_their_grouping() {
    let told = |zone: &str| {
        let page = rulebook(&format!("chess\nzone spot = {zone}\npiece rook {{ leap: jump spot, quiet }}"));
        page[page.find("  - `spot`").unwrap()..page.find("\nPieces").unwrap()].to_owned()
    };
    let inner = told("forward of (pawn & left of rook) | right of (queen & attacked)");
    let outer = told("forward of pawn & (left of rook | right of queen) & attacked");
    insta::assert_snapshot!(inner + &outer);
}

#[test]
fn a_shared_rule_is_told_once_and_compulsions_in_their_order() {
    let shogi = explain(&bundled("shogi").interpreter).text();
    assert_eq!(shogi.matches("Each captured piece").count(), 1);
    assert_eq!(shogi.matches("- `walk`: as the gold's.").count(), 4);
    let page = rulebook("chess\ncompel takes: capture\ncompel pawns: pawn's move");
    let words = page.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words.contains("`takes`: If you can legally play a capture, you must."), "{page}");
    assert!(words.contains("`pawns`: If a pawn's move is among the moves that `takes` leaves you"), "{page}");
}

#[test]
fn an_on_rule_is_not_told_of_moves_that_it_leaves_alone() {
    let page = rulebook(
        "chess\npiece knight {\n walk: step (1,2), becomes bishop\n nudge: step forward\n rise on capture: becomes queen\n}",
    );
    assert!(page.contains("This applies to each capture that it makes (but never to its `walk`)"), "{page}");
}

#[test]
fn a_hole_on_one_side_leaves_the_rules_mirrored() {
    let page = rulebook("xiangqi\nboard 9x10 points without e5");
    assert!(page.contains("`home` is ranks 1 to 5.") && !page.contains("not mirrored"), "{page}");
}

#[test]
fn a_verdict_gives_directions_as_the_winner_sees_them() {
    let rules = load(&text("variant sample extends chess\nend bump: enemy pawn on forward of king -> win"));
    let outcome = Position::from_fen(rules, "8/8/4k3/4P3/8/8/8/4K3 w").unwrap().outcome().unwrap();
    assert_eq!(outcome.explanation(), "A white pawn is one step forward from black's king. So black wins.");
}

/// A verdict is read by both players, so it must also name the sides, and not say "you" or "enemy".
#[test]
fn no_verdict_has_rule_code() {
    for game in every_game() {
        let terms = game.fastest().description().data().endings.iter().flat_map(|ending| &ending.terms);
        let phrases = terms.flat_map(|term| term.cases.iter().map(|case| &case.phrases).chain([&term.phrases]));
        for phrase in phrases.flatten() {
            let words: Vec<&str> = phrase.split([' ', ',']).collect();
            let has_code = phrase.contains(['`', '|', '&', '=', '<', '>'])
                || ["you", "your", "enemy"].iter().any(|word| words.contains(word));
            assert!(!phrase.is_empty() && !has_code, "{}: {phrase}", game.name);
        }
    }
}

#[test]
fn a_verdict_tells_what_came_about() {
    for (name, fen, moves, expected) in [
        (
            "janggi",
            "4k4/9/9/9/9/9/9/9/R8/4K4 w",
            &["e1e1"][..],
            "Before the last move, cho's general had an open line orthogonally to han's general. Cho's general has an open \
             line orthogonally to han's general. So the game is drawn, and cho wins it on points, 13 to 1.5.",
        ),
        (
            "chess",
            "4kb2/8/8/8/8/8/8/2B1K3 w",
            &[],
            "There is no queen, rook, knight or pawn of either side, and there is no bishop of either side on a light \
             square. So the game is drawn.",
        ),
        ("3check", "4k3/8/8/8/8/8/8/R3K3 w - - 1+3", &["a1a8"], "White's checks-left is exactly 0. So white wins."),
    ] {
        for rules in bundled(name).all() {
            let mut game = Game::new(Position::from_fen(rules, fen).unwrap());
            for mv in moves {
                game.play_text(mv).unwrap();
            }
            assert_eq!(game.outcome().unwrap().explanation(), expected);
        }
    }
}

#[test]
fn a_diagram_obeys_a_limits_rule() {
    let diagrams = |rules: &str| {
        let page = rulebook(&format!("minixiangqi\npiece cannon {{ {rules} }}"));
        let is_rank = |line: &&str| line.trim_start().starts_with(|c: char| c.is_ascii_digit()) && line.contains(" .");
        page.lines().filter(is_rank).collect::<Vec<_>>().join("\n")
    };
    let free = diagrams("walk: slide orthogonal, quiet");
    let confined = diagrams("walk: slide orthogonal, quiet, within ranks 1..3");
    assert_ne!(confined, free);
    assert_eq!(diagrams("x limits walk: within ranks 1..3"), confined);
    assert_eq!(diagrams("walk: slide orthogonal\nx limits walk: quiet"), free);
}

#[test]
fn refused_castling_names_the_square_of_the_rook() {
    for (rank, square) in [("R3K3", "a1"), ("1R2K3", "b1"), ("4K3", "a1")] {
        let fen = format!("4k3/8/8/8/8/8/8/{rank} w -");
        let position = Position::from_fen(bundled("chess").interpreter.clone(), &fen).unwrap();
        let answer = qigen_explain::why::why(&position, "e1c1").unwrap().lines.join("\n");
        assert!(answer.ends_with(&format!("does not hold for {square}")), "{answer}");
    }
}

#[test]
fn a_reason_that_would_fill_a_page_is_left_out() {
    let answer = |zones: usize| {
        let rings: String =
            (0..zones).map(|n| format!("zone ring-{} = ring-{n} | (pawn & (diagonal of ring-{n}))\n", n + 1)).collect();
        let rule = format!("piece knight {{ spring: step orthogonal, if ring-{zones} on rank 5 }}");
        let rules = load(&text(&format!("variant rings extends chess\nzone ring-0 = king\n{rings}{rule}")));
        let position = Position::from_fen(rules, "4k3/8/8/8/8/8/8/N3K3 w").unwrap();
        qigen_explain::why::why(&position, "a1a2").unwrap().lines.join("\n")
    };
    assert!(answer(1).contains("does not hold, since"), "{}", answer(1));
    assert!(answer(5).ends_with("does not hold"), "{}", answer(5));
}
