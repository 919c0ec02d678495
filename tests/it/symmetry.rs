//! A verdict is the same in the interpreter, with the files mirrored, and, unless points decide, with the colours swapped.

use std::collections::BTreeSet;
use std::sync::Mutex;

use fastrand::Rng;
use qigen_runtime::{Game, Move, Position, Variant};

use crate::mirror::Mirror;
use crate::support::{BUNDLED, Backends, Scatter, in_parallel};

const CYCLES: usize = 150;

#[test]
fn verdicts_on_cycles_are_symmetric() {
    let home: Vec<&Backends> =
        BUNDLED.iter().filter(|pair| pair.interpreter.model().sources.0[0].path.contains("/xiangqi/")).collect();
    let reasons = Mutex::new(BTreeSet::new());
    in_parallel(&home, |pair| {
        let (mut rng, scatter, game) =
            (Rng::with_seed(3), Scatter::new(&pair.interpreter), pair.fastest().description());
        let cycles = std::iter::repeat_with(|| {
            let start = Position::from_fen(pair.fastest().clone(), &scatter.fen(&mut rng, 12)).ok()?;
            Some((start.to_string(), cycle(&start, &mut rng)?.repeat(3)))
        });
        for (fen, moves) in cycles.flatten().take(CYCLES) {
            let [ours, theirs] = pair.both().map(|rules| judge(rules, &fen, &moves).outcome());
            assert_eq!(ours, theirs, "{}: {fen} {moves}", pair.name);
            let outcome = ours.expect("a third occurrence decides every game");
            let by_points = pair.interpreter.model().tiebreak.is_some()
                && !["perpetual-check", "move-repetition"].contains(&outcome.reason());
            for mirror in
                [Mirror::Files, Mirror::Colours].into_iter().filter(|&mirror| mirror == Mirror::Files || !by_points)
            {
                let image = judge(pair.fastest().clone(), &mirror.fen(game, &fen), &mirror.moves(game, &moves))
                    .outcome()
                    .unwrap();
                let expected = (mirror.result(&outcome.result().to_string()), outcome.reason());
                assert_eq!(
                    (image.result().to_string(), image.reason()),
                    expected,
                    "{}: {fen} {moves} {mirror:?}",
                    pair.name
                );
            }
            reasons.lock().unwrap().insert(outcome.reason().to_owned());
        }
    });
    let reasons = reasons.into_inner().unwrap();
    for reason in ["perpetual-check", "perpetual-chase", "repetition", "referral", "move-repetition"] {
        assert!(reasons.contains(reason), "no cycle ended in {reason}: {reasons:?}");
    }
}

fn judge(rules: Variant, fen: &str, moves: &str) -> Game<Variant> {
    let mut game = Game::new(Position::from_fen(rules, fen).unwrap());
    moves.split_whitespace().for_each(|mv| assert!(game.play_text(mv).is_ok(), "{fen} {moves}: {mv}"));
    game
}

/// Two moves and their taking back, preferring those with which the first player attacks most.
fn cycle(start: &Position<Variant>, rng: &mut Rng) -> Option<String> {
    let attempt = |rng: &mut Rng| {
        let (mut game, mut attacks) = (Game::new(start.clone()), 0);
        for ply in 0..4 {
            let (position, played) = (game.position(), game.moves());
            let undoes = |mv: &Move| {
                ply < 2 || (mv.origin(), mv.target()) == (played[ply - 2].target(), played[ply - 2].origin())
            };
            let moves = position.legal_moves().into_iter().filter(|mv| mv.origin() != mv.target() && undoes(mv));
            let mv = rng.choice(moves.collect::<Vec<_>>())?;
            game.play_unchecked(mv);
            let (next, side) = (game.position(), start.turn());
            let hits = |victim| next.attackers(side, victim).contains(mv.target());
            attacks += usize::from(ply % 2 == 0 && next.side(!side).into_iter().any(hits));
        }
        let is_cycle = game.position().to_string().split(' ').next() == start.to_string().split(' ').next();
        let spelt = game.moves().iter().map(|&mv| start.spell(mv) + " ").collect::<String>();
        (is_cycle && !game.position().legal_moves().is_empty()).then_some((attacks, spelt))
    };
    (0..40).filter_map(|_| attempt(rng)).max_by_key(|&(attacks, _)| attacks).map(|(_, moves)| moves)
}
