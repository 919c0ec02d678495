//! Verdicts on repetitions in xiangqi's family, whose rules of perpetual check and chase are the most intricate.
//!
//! No table gives the right verdict for a random cycle of moves. But it must be the same in the interpreter, with the
//! files mirrored, and, unless points decide, with the colours swapped.

use std::collections::BTreeSet;
use std::sync::Mutex;

use fastrand::Rng;
use qigen_runtime::{Game, Move, Outcome, Position, Variant};

use crate::mirror::Mirror;
use crate::support::{Backends, Scatter, game_after, in_parallel, xiangqi_family};

/// So many cycles are judged in each game.
const CYCLES: usize = 150;
/// The most pieces in a cycle's position, besides the royal ones.
const PIECES: usize = 12;
/// Each cycle is the best of so many attempts in its position.
const ATTEMPTS: usize = 40;

#[test]
fn verdicts_on_cycles_are_symmetric() {
    let reasons = Mutex::new(BTreeSet::new());
    in_parallel(&xiangqi_family(), |game| {
        let mut rng = Rng::with_seed(3);
        let scatter = Scatter::new(&game.interpreter);
        let cycles = std::iter::repeat_with(|| {
            let start = Position::from_fen(game.fastest().clone(), &scatter.fen(&mut rng, PIECES)).ok()?;
            Some((start.to_string(), most_aggressive_cycle(&start, &mut rng)?.moves.repeat(3)))
        });
        for (fen, moves) in cycles.flatten().take(CYCLES) {
            let outcome = symmetric_verdict(game, &fen, &moves);
            reasons.lock().unwrap().insert(outcome.reason().to_owned());
        }
    });
    // The test would prove little unless the cycles reach each sort of verdict.
    let reasons = reasons.into_inner().unwrap();
    for reason in ["perpetual-check", "perpetual-chase", "repetition", "referral", "move-repetition"] {
        assert!(reasons.contains(reason), "no cycle ended in {reason}: {reasons:?}");
    }
}

/// The verdict after some moves from a FEN. Asserts that the interpreter and the mirror images agree with it.
fn symmetric_verdict(game: &Backends, fen: &str, moves: &str) -> Outcome {
    let [fastest, interpreted] = game.both().map(|rules| game_after(rules, fen, moves).outcome());
    assert_eq!(fastest, interpreted, "{}: {fen} {moves}", game.name);
    let outcome = fastest.expect("a third occurrence decides every game");

    // Points do not treat the sides alike, since the second has a bonus.
    let by_points = game.interpreter.model().tiebreak.is_some()
        && !["perpetual-check", "move-repetition"].contains(&outcome.reason());
    let mirrors: &[Mirror] = if by_points { &[Mirror::Files] } else { &[Mirror::Files, Mirror::Colours] };
    let description = game.fastest().description();
    for mirror in mirrors {
        let mirrored =
            game_after(game.fastest().clone(), &mirror.fen(description, fen), &mirror.moves(description, moves));
        let image = mirrored.outcome().unwrap();
        let expected = (mirror.result(&outcome.result().to_string()), outcome.reason());
        assert_eq!((image.result().to_string(), image.reason()), expected, "{}: {fen} {moves} {mirror:?}", game.name);
    }
    outcome
}

/// A move of each side, and the two moves that take them back.
struct Cycle {
    /// The moves, each with a space after it.
    moves: String,
    /// After how many of the first player's two moves the moved piece attacks an enemy piece.
    attacks: usize,
}

/// Of some random cycles, one in which the first player attacks most, since that makes for checks and chases.
fn most_aggressive_cycle(start: &Position<Variant>, rng: &mut Rng) -> Option<Cycle> {
    (0..ATTEMPTS).filter_map(|_| random_cycle(start, rng)).max_by_key(|cycle| cycle.attacks)
}

/// Returns `None` if the drawn moves cannot be taken back, or the game cannot go on after them.
fn random_cycle(start: &Position<Variant>, rng: &mut Rng) -> Option<Cycle> {
    let first_player = start.turn();
    let mut game = Game::new(start.clone());
    let mut attacks = 0;
    for ply in 0..4_usize {
        let to_take_back = ply.checked_sub(2).map(|earlier| game.moves()[earlier]);
        let is_wanted = |mv: &Move| {
            mv.origin() != mv.target()
                && to_take_back.is_none_or(|earlier| mv.origin() == earlier.target() && mv.target() == earlier.origin())
        };
        let moves: Vec<Move> = game.position().legal_moves().into_iter().filter(is_wanted).collect();
        let mv = rng.choice(moves)?;
        game.play_unchecked(mv);

        let next = game.position();
        let is_attacked_by_it = |victim| next.attackers(first_player, victim).contains(mv.target());
        if ply % 2 == 0 && next.side(!first_player).into_iter().any(is_attacked_by_it) {
            attacks += 1;
        }
    }
    // A capture or a promotion is not taken back by the way back.
    let has_same_board = game.position().to_string().split(' ').next() == start.to_string().split(' ').next();
    if !has_same_board || game.position().legal_moves().is_empty() {
        return None;
    }
    Some(Cycle { moves: game.moves().iter().map(|&mv| start.spell(mv) + " ").collect(), attacks })
}
