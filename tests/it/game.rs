//! Games with history: undo, the cost of a long game, and verdicts that explain themselves.

use qigen_generated::xiangqi;

use crate::library::allocations_in;
use crate::support::{fastest, game_after, load, text};

#[test]
fn undo_takes_back_an_occurrence() {
    let mut game = game_after(xiangqi::Rules, "5k2r/9/9/9/9/9/9/9/9/R2K5 w", &"a1a3 i10i8 a3a1 i8i10 ".repeat(2));
    assert_eq!(game.outcome().unwrap().reason(), "repetition");
    let taken: Vec<_> = (0..4).map(|_| game.undo().unwrap()).collect();
    assert_eq!((game.outcome(), game.moves().len()), (None, 4));
    for &mv in taken.iter().rev() {
        game.play(mv).unwrap();
    }
    assert_eq!(game.outcome().unwrap().reason(), "repetition");
    while game.undo().is_some() {}
    assert_eq!(game.position().to_string(), "5k2r/9/9/9/9/9/9/9/9/R2K5 w - - 0 1");
}

#[test]
fn an_en_passant_capture_makes_a_position_differ_only_if_it_is_legal() {
    let moves = format!("c2c4 {}", "d8e8 a1a2 e8d8 a2a1 ".repeat(2));
    let reason =
        |fen: &str| game_after(fastest("chess"), fen, &moves).outcome().map(|outcome| outcome.reason().to_owned());
    // The rook pins the pawn that would capture.
    assert_eq!(reason("3k4/8/8/8/3p4/8/2P5/K2R4 w").as_deref(), Some("repetition"));
    assert_eq!(reason("3k4/8/8/8/3p4/8/2P5/K1R5 w"), None);
}

/// The interpreter allocates for each position that it looks into, so allocations count the work.
#[test]
fn a_move_and_a_verdict_cost_the_same_late_in_a_game() {
    let rules = load(&text("variant endless extends xiangqi\nremove move-limit"));
    let cost_at = |cycles: usize| {
        let mut game =
            game_after(rules.clone(), "5k3/9/9/1c7/9/9/9/9/R8/3K5 w", &"a2b2 b7a7 b2a2 a7b7 ".repeat(cycles));
        game.play_text("a2b2").unwrap();
        allocations_in(|| {
            game.play_text("b7a7").unwrap();
            assert_eq!(game.outcome().unwrap().reason(), "perpetual-chase");
        })
    };
    let early = cost_at(12);
    let late = cost_at(1250);
    assert!(early > 0 && late <= early + early / 10, "{early} allocations at ply 50, {late} at ply 5000");
}

#[test]
fn a_users_new_piece_is_held_to_the_chase_rule() {
    let rules = load(&text(
        "variant priests extends xiangqi\npiece priest L {\n walk: step sideways, quiet\n bless: slide diagonal\n}",
    ));
    let outcome =
        game_after(rules, "5k3/9/9/9/5c3/9/9/9/L8/3K5 w", &"a2b2 f6e6 b2a2 e6f6 ".repeat(2)).outcome().unwrap();
    assert_eq!(outcome.to_string(), "0-1 (perpetual-chase)");
    assert!(outcome.explanation().contains("the priest on b2 threatens the cannon on f6"), "{}", outcome.explanation());
}

#[test]
fn verdicts_explain_themselves() {
    let explanations = [
        ("xiangqi", "4k4/9/9/9/9/3r5/9/9/9/3K5 w", String::new()),
        ("xiangqi", "4k4/R8/9/9/9/9/9/9/9/3K5 w", "a9a10 e10e9 a10a9 e9e10 ".repeat(2)),
        ("xiangqi", "5k3/9/9/1c3r3/9/9/9/9/R4R3/3K5 w", "a2b2 b7a7 b2a2 a7b7 ".repeat(2)),
        ("xiangqi", "5k3/9/9/1r6r/9/9/PP7/9/C8/3K5 w", "a2b2 b7a7 b2a2 a7b7 ".repeat(2)),
        ("xiangqi", "5k3/9/9/9/9/9/P8/9/9/3K5 w - - 99 70", "a4a5".to_owned()),
        ("xiangqi", "5k3/9/9/9/9/9/9/9/9/2BK5 w", String::new()),
        ("janggi", "4k4/9/9/9/9/9/9/9/R8/3K5 w", "d1e1 e10e10".to_owned()),
        ("janggi", "5k3/9/9/9/9/9/9/9/9/3K5 w", "d1d1 f10f10".to_owned()),
        ("janggi-tournament", "5k3/9/9/9/9/9/P1P6/9/9/RR1K5 w", "a1a2 f10f9 a2a1 f9f10 ".repeat(2)),
    ]
    .map(|(name, fen, moves)| {
        let outcome = game_after(fastest(name), fen, &moves).outcome().unwrap();
        format!("{outcome}\n{}", outcome.explanation())
    });
    insta::assert_snapshot!(explanations.join("\n\n"));
}
