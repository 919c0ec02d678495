//! Deferred `on` rules: their costs add up and do not multiply, and to defer one does not change the game.
//!
//! An `on` rule usually splits each move that it may act on into two forms, one with it and one without. Where that
//! would give too many forms it is deferred instead, and decided as the move is played.

use fastrand::Rng;
use qigen_interpreter::Interpreter;
use qigen_meaning::snapshots::Format;
use qigen_rules_dsl::fully_split;
use qigen_runtime::{Position, Variant};

use crate::support::{load, move_texts, text};

/// Chess with a counter `n`, and with so many rules, each written from its number.
fn chess_with(count: usize, rule: impl Fn(usize) -> String) -> Interpreter {
    let rules: String = (0..count).map(|number| rule(number) + "\n").collect();
    load(&text(&format!("variant sample extends chess\ncounter n = 0 per side\n{rules}")))
}

/// A kind for the rule with this number to ask for.
fn victim(number: usize) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen"][number % 5]
}

/// Ways to write an `on` rule from its number: one that a prohibition names, one whose effect depends on the order of
/// the rules, and one that changes the piece's kind.
const SORTS: [fn(usize) -> String; 3] = [
    |n| {
        format!(
            "take-{n} on capture: to enemy {}\nforbid no-{n}: take-{n} and count(piece) < {}",
            victim(n),
            16 - n % 4
        )
    },
    |n| format!("add-{n} on move: if count(any piece) < {}, sets n to 2 * n + {n}", 32 - n),
    |n| {
        format!(
            "piece queen {{ turn-{n} on capture: to enemy {0}, from not rank {1}, becomes {0} }}",
            victim(n),
            1 + n % 8
        )
    },
];

#[test]
fn the_forms_grow_no_faster_than_the_rules() {
    let plain = chess_with(0, SORTS[0]).model().rules.len();
    for rule in SORTS {
        let forms = chess_with(24, rule).model().rules.len();
        assert!(forms <= plain + 24, "{forms} forms for {}", rule(0));
    }
}

#[test]
fn a_compact_game_plays_as_its_fully_split_one() {
    let mut rng = Rng::with_seed(18);
    for rule in SORTS {
        let compact = chess_with(3, rule);
        let split = Interpreter::new(fully_split(compact.model()).unwrap());
        assert!(compact.model().is_compact && split.model().rules.len() > compact.model().rules.len());
        let snapshot =
            |game: &Interpreter| qigen_meaning::snapshots::of(game.model(), &Variant::new(game.clone()), Format::First);
        assert_eq!(snapshot(&compact), snapshot(&split));
        let mut positions = [compact, split].map(Position::new);
        for _ in 0..150 {
            let [ours, theirs] = positions.each_ref().map(|at| (at.to_string(), move_texts(at, &at.legal_moves())));
            assert_eq!(ours, theirs);
            let captures = move_texts(&positions[0], &positions[0].captures());
            // Most of the rules act on captures, so one is played in about half of the positions that have any.
            let (_, legal_moves) = ours;
            let mv = match rng.choice(captures) {
                Some(capture) if rng.bool() => Some(capture),
                _ => rng.choice(legal_moves),
            };
            let Some(mv) = mv else { break };
            for position in &mut positions {
                position.play(position.parse_move(&mv).unwrap()).unwrap();
            }
        }
    }
}
