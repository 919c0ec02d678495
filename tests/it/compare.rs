//! Playing one game on both back ends, from its start and from made-up positions.

use fastrand::Rng;
use qigen_interpreter::{Interpreter, within};
use qigen_rules_dsl::analysis::Reach;
use qigen_runtime::internal::{Diagram, Mark};
use qigen_runtime::{Game, Move, Piece, Position, Rules, Side, Square, Variant};

/// One game on both back ends.
pub struct Pair {
    pub name: &'static str,
    pub generated: Variant,
    pub interpreter: Interpreter,
    /// False if it may leave marks that a FEN cannot tell.
    pub fits_a_fen: bool,
}

impl Pair {
    pub fn both(&self) -> [Variant; 2] {
        [self.generated.clone(), Variant::new(self.interpreter.clone())]
    }
}

/// The interpreter gets at most `steps` for a short line, and twenty times that for a game.
pub fn compare_games(pair: &Pair, plies: usize, scattered: usize, steps: u64) {
    // Set QIGEN_TEST_SEED to play other games.
    let mut rng = Rng::with_seed(std::env::var("QIGEN_TEST_SEED").map_or(2, |seed| seed.parse().unwrap()));
    let scale = if pair.generated.description().grid().area() > 128 { 4 } else { 1 };
    let mut played = 0;
    while played < plies / scale {
        let starts = pair.both().map(|rules| rules.start());
        played += within(steps.saturating_mul(20), || play(pair, starts, 150, &mut rng)).unwrap_or(150);
    }
    let (scatter, mut accepted) = (Scatter::new(&pair.interpreter), 0);
    for round in 0..scattered / scale {
        let fen = scatter.fen(&mut rng, [4, 10, 24][round % 3]);
        match pair.both().map(|rules| Position::from_fen(rules, &fen)) {
            [Ok(a), Ok(b)] => {
                accepted += within(steps, || play(pair, [a, b], 4, &mut rng)).map_or(1, |plies| plies.min(1))
            }
            [a, b] => assert_eq!(a.err(), b.err(), "{}: {fen}", pair.name),
        }
    }
    assert!(accepted * 10 > scattered / scale, "{} accepted only {accepted} scattered positions", pair.name);
    crowd(pair, &mut rng);
}

/// Strews the board with one kind of one side's, with full hands, which is where a list of moves would overflow.
fn crowd(pair: &Pair, rng: &mut Rng) {
    let (model, game) = (pair.interpreter.model(), pair.generated.description());
    for (kind, share) in model.kinds().flat_map(|kind| [2, 4].map(|share| (kind, share))) {
        let mut diagram = Diagram::empty(game);
        diagram.turn = Side::BOTH[rng.usize(..2)];
        for square in game.squares().into_iter().filter(|_| rng.u8(..share) == 0) {
            diagram.cells[square.index()] = Some(Piece::new(diagram.turn, kind));
        }
        diagram.extras.hands.iter_mut().for_each(|held| *held = [u8::MAX; 2]);
        let [Ok(ours), Ok(theirs)] = pair.both().map(|rules| Position::from_diagram(rules, &diagram)) else { continue };
        let listed = ours.legal_moves().len();
        let expected = within(2_000_000, || theirs.count_moves());
        assert_eq!([ours.count_moves(), expected.unwrap_or(listed)], [listed; 2], "{ours:?}");
    }
}

/// Returns the number of positions compared.
fn play(pair: &Pair, starts: [Position<Variant>; 2], plies: usize, rng: &mut Rng) -> usize {
    let mut games = starts.map(Game::new);
    for ply in 1..=plies {
        let [ours, theirs] = games.each_ref().map(Game::position);
        let story = format!(
            "{:?} then {:?}",
            games[0].position_at(0).unwrap(),
            games[0].moves().iter().map(|&mv| ours.spell(mv)).collect::<Vec<_>>()
        );
        let moves = compare(pair, [ours, theirs], rng, &story);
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

fn compare(pair: &Pair, [ours, theirs]: [&Position<Variant>; 2], rng: &mut Rng, story: &str) -> Vec<Move> {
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
    if let Some(fresh) = Position::from_fen(ours.rules().clone(), &ours.to_string()).ok().filter(|_| pair.fits_a_fen) {
        let key = |position: &Position<Variant>| qigen_runtime::internal::Board::status(position.state()).key;
        assert_eq!((key(&fresh), fresh.to_string()), (key(ours), ours.to_string()), "{story}");
    }
    moves
}

pub fn spelt<R: Rules>(position: &Position<R>, moves: &[Move]) -> Vec<String> {
    let mut texts: Vec<String> = moves.iter().map(|&mv| position.spell(mv)).collect();
    texts.sort();
    texts
}

/// Makes FENs that no game would reach, and that the game may refuse.
pub struct Scatter<'a>(&'a Interpreter, Reach);

impl<'a> Scatter<'a> {
    pub fn new(game: &'a Interpreter) -> Self {
        Self(game, Reach::new(game.model()))
    }

    /// Up to `most` pieces besides the royal ones. Most stand where play could put them.
    pub fn fen(&self, rng: &mut Rng, most: usize) -> String {
        let (model, mut diagram) = (self.0.model(), Diagram::empty(self.0.description()));
        let (royal, common): (Vec<_>, Vec<_>) = model.kinds().partition(|&kind| model.royal_kinds().contains(kind));
        let mut pieces = Vec::new();
        for side in Side::BOTH {
            let royals = if rng.u8(..30) == 0 { 0 } else { rng.usize(1..=model.royal_limit) };
            pieces.extend((0..royals).filter_map(|_| Some(Piece::new(side, *rng.choice(&royal)?))));
        }
        for _ in 0..rng.usize(1..=most) {
            pieces.extend(rng.choice(&common).map(|&kind| Piece::new(Side::BOTH[rng.usize(..2)], kind)));
        }
        for piece in pieces {
            let squares = if rng.u8(..8) == 0 { model.board.squares } else { self.1.of(piece.side, piece.kind) };
            let free: Vec<Square> =
                squares.into_iter().filter(|square| diagram.cells[square.index()].is_none()).collect();
            rng.choice(free).into_iter().for_each(|square| diagram.cells[square.index()] = Some(piece));
        }
        diagram.turn = Side::BOTH[rng.usize(..2)];
        for kind in model.kinds().filter(|kind| model.has_hands && model.pieces[kind.index()].letters[0].len() == 1) {
            diagram.extras.hands[kind.index()] = [(); 2].map(|()| rng.u8(..12).saturating_sub(9));
        }
        let occupied: Vec<Square> = diagram.pieces().map(|(square, _)| square).collect();
        for &mark in model.marks.iter().filter(|&&mark| mark != Mark::OnePly) {
            // A FEN records one such mark on a file, so no other piece that could bear it may get behind it.
            let is_rivalled = mark == Mark::UntilMoved && self.0.description().data().stores.bearers.len() > 1;
            let is_home = |square: &Square| {
                let rank = model.board.grid.rank(*square);
                diagram.cells[square.index()]
                    .is_some_and(|piece| rank == [0, model.board.grid.ranks() - 1][piece.side.index()])
            };
            let marked = occupied.iter().copied().filter(|square| rng.bool() && (!is_rivalled || is_home(square)));
            diagram.extras.marks[mark as usize] = marked.collect();
        }
        diagram.fen(self.0.description())
    }
}

/// Runs a check on each item, on all cores.
pub fn in_parallel<T: Sync>(items: &[T], check: impl Fn(&T) + Sync) {
    let next = std::sync::atomic::AtomicUsize::new(0);
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(item) = items.get(next.fetch_add(1, std::sync::atomic::Ordering::Relaxed)) {
                    check(item);
                }
            });
        }
    });
}
