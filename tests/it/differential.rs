//! Generated code against the interpreter, in seeded random games from the start and from scattered positions.

use fastrand::Rng;
use qigen_runtime::{Game, Move, Piece, Position, Side, Square, Variant};

use crate::support::{BUNDLED, ODD, Pair, Scatter, in_parallel, spelt};

#[test]
fn the_bundled_games_agree() {
    in_parallel(&BUNDLED, |pair| compare_games(pair, 300, 90));
}

#[test]
fn the_odd_games_agree() {
    in_parallel(&ODD, |pair| compare_games(pair, 400, 300));
}

fn compare_games(pair: &Pair, plies: usize, scattered: usize) {
    // Set QIGEN_TEST_SEED to play other games.
    let mut rng = Rng::with_seed(std::env::var("QIGEN_TEST_SEED").map_or(2, |seed| seed.parse().unwrap()));
    let scale = if pair.generated.description().grid().area() > 128 { 4 } else { 1 };
    let mut played = 0;
    while played < plies / scale {
        played += play(pair.both().map(|rules| rules.start()), 150, &mut rng);
    }
    let (scatter, mut accepted) = (Scatter::new(&pair.interpreter), 0);
    for round in 0..scattered / scale {
        let fen = scatter.fen(&mut rng, [4, 10, 24][round % 3]);
        match pair.both().map(|rules| Position::from_fen(rules, &fen)) {
            [Ok(a), Ok(b)] => accepted += play([a, b], 4, &mut rng).min(1),
            [a, b] => assert_eq!(a.err(), b.err(), "{}: {fen}", pair.name),
        }
    }
    assert!(accepted * 10 > scattered / scale, "{} accepted only {accepted} scattered positions", pair.name);
}

/// Returns the number of positions compared.
fn play(starts: [Position<Variant>; 2], plies: usize, rng: &mut Rng) -> usize {
    let mut games = starts.map(Game::new);
    for ply in 1..=plies {
        let [ours, theirs] = games.each_ref().map(Game::position);
        let story = format!(
            "{:?} then {:?}",
            games[0].position_at(0).unwrap(),
            games[0].moves().iter().map(|&mv| ours.spell(mv)).collect::<Vec<_>>()
        );
        let moves = compare(ours, theirs, rng, &story);
        assert_eq!(games[0].outcome(), games[1].outcome(), "{story}");
        // Rare moves are played more often than their number would have it.
        let is_rare = |mv: &&Move| {
            ours.is_capture(**mv) || mv.origin() == mv.target() || ours.description().becomes(**mv).is_some()
        };
        let rare: Vec<&Move> = moves.iter().filter(is_rare).collect();
        let Some(&mv) = rng.choice(rare).filter(|_| rng.u8(..4) == 0).or(rng.choice(&moves)) else { return ply };
        assert_eq!(ours.gives_check(mv), theirs.gives_check(mv), "{story}");
        games.iter_mut().for_each(|game| game.play_unchecked(mv));
    }
    plies
}

fn compare(ours: &Position<Variant>, theirs: &Position<Variant>, rng: &mut Rng, story: &str) -> Vec<Move> {
    let (game, mut moves, mut expected) = (ours.description(), ours.legal_moves(), theirs.legal_moves());
    assert_eq!(spelt(ours, &moves), spelt(ours, &expected), "{story}");
    moves.sort();
    expected.sort();
    assert_eq!(moves, expected, "{story}");
    assert_eq!(ours.count_moves(), moves.len(), "{story}");
    assert_eq!(
        (ours.to_string(), ours.hash(), ours.is_check()),
        (theirs.to_string(), theirs.hash(), theirs.is_check()),
        "{story}"
    );
    let captures: Vec<Move> = moves.iter().copied().filter(|&mv| theirs.is_capture(mv)).collect();
    assert_eq!(spelt(ours, &ours.captures()), spelt(ours, &captures), "{story}");

    for &mv in rng.choose_multiple(moves.iter(), 4) {
        assert!(ours.rule_name(mv).is_some() && ours.is_legal(mv), "{story}");
        assert_eq!(ours.rule_name(mv), theirs.rule_name(mv), "{story}");
        assert_eq!(ours.parse_move(&ours.spell(mv)), Ok(mv), "{story}");
        let other = Move::from_bits(mv.to_bits() ^ 1 << rng.u32(..22));
        assert_eq!(ours.is_legal(other), moves.contains(&other), "{story}: {other:?}");
    }
    let squares: Vec<Square> = game.squares().into_iter().collect();
    for (&square, side) in rng.choose_multiple(squares.iter(), 4).into_iter().zip(Side::BOTH.into_iter().cycle()) {
        assert_eq!(ours.attackers(side, square), theirs.attackers(side, square), "{story}: {square:?}");
        let piece = Piece::new(side, game.kinds().nth(rng.usize(..game.kinds().count())).unwrap());
        assert_eq!(ours.pieces(piece), theirs.pieces(piece), "{story}");
    }
    // The odd game `effects` leaves marks that a FEN cannot tell.
    if let Some(fresh) =
        Position::from_fen(ours.rules().clone(), &ours.to_string()).ok().filter(|_| game.name() != "effects")
    {
        let key = |position: &Position<Variant>| qigen_runtime::internal::Board::status(position.state()).key;
        assert_eq!((key(&fresh), fresh.to_string()), (key(ours), ours.to_string()), "{story}");
    }
    moves
}
