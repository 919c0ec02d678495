//! Playing one game on every back end, from its start and from made-up positions. The interpreter is the oracle.
//!
//! It may be given a bound on its work. Nothing is asserted under that bound, and a position for which the fuel did not
//! last counts as skipped, never as compared.

use fastrand::Rng;
use qigen_interpreter::{Interpreter, within};
use qigen_plan::Plan;
use qigen_runtime::internal::{Diagram, Label, PositionState};
use qigen_runtime::{FenError, Game, Move, Outcome, Piece, Position, Side, SquareSet, Variant};

use crate::scatter::{Scatter, crowds};

/// The most plies of one game from the start, and of one from a made-up position.
const GAME_PLIES: usize = 150;
const LINE_PLIES: usize = 4;
/// So many moves and squares of each position are looked at closely.
const SAMPLES: usize = 4;
/// A game whose start has a multiple of so many moves gets that much less effort, down to a limit.
const ORDINARY_MOVES: usize = 50;
const MAX_DIVISOR: usize = 16;
/// A crowded board can take the interpreter minutes, even in a game that otherwise needs no bound.
const CROWD_STEPS: u64 = 2_000_000;

/// One game on each back end.
pub struct Backends {
    pub name: String,
    /// If this build has compiled the game.
    pub generated: Option<Variant>,
    pub planned: Variant,
    pub interpreter: Interpreter,
    /// False if it may leave marks that a FEN cannot tell.
    pub fits_a_fen: bool,
    /// True if it may leave a mark for one ply that no move can use, which a reader of its FEN drops.
    pub marks_idly: bool,
}

/// How much to compare in an ordinary game. See [`Backends::scaled`].
pub struct Effort {
    pub plies: usize,
    pub made_up_positions: usize,
    /// The interpreter's bound for one position.
    pub steps: u64,
}

/// Numbers of positions.
#[derive(Debug, Default)]
pub struct Tally {
    pub compared: usize,
    /// Those that were too much work for the interpreter.
    pub skipped: usize,
    /// The made-up ones that the game accepted.
    pub accepted: usize,
}

/// What a back end says of a position, in the same order on all.
#[derive(Debug, PartialEq)]
struct Observation {
    fen: String,
    hash: u64,
    moves: Vec<(String, Move)>,
    captures: Vec<Move>,
    is_check: bool,
    outcome: Option<Outcome>,
    /// For some moves: the rule, and whether it gives check.
    sampled_moves: Vec<(Option<String>, bool)>,
    /// For some squares, their attackers. And the squares of some sorts of piece.
    sampled_sets: Vec<SquareSet>,
}

struct Comparison<'a> {
    game: &'a Backends,
    oracle: Variant,
    steps: u64,
    rng: Rng,
    tally: Tally,
}

impl Backends {
    pub fn new(interpreter: Interpreter, generated: Option<Variant>) -> Self {
        let (name, planned) =
            (interpreter.model().name.text.clone(), qigen_runner::variant(Plan::new(interpreter.model())));
        Self { name, generated, planned, interpreter, fits_a_fen: true, marks_idly: false }
    }

    /// So much of some work as this game gets. One with a large board or very many moves gets less than an ordinary
    /// one, and QIGEN_TEST_EFFORT multiplies it.
    pub fn scaled(&self, amount: usize) -> usize {
        let multiple: usize = std::env::var("QIGEN_TEST_EFFORT").map_or(1, |multiple| multiple.parse().unwrap());
        let by_area = if self.planned.description().grid().area() > 128 { 4 } else { 1 };
        let divisor = (self.planned.start().count_moves() / ORDINARY_MOVES).clamp(by_area, MAX_DIVISOR);
        (amount * multiple).div_ceil(divisor)
    }

    /// The back ends that are held against the interpreter, each with its name.
    pub fn contenders(&self) -> impl Iterator<Item = (&'static str, &Variant)> {
        self.generated.iter().map(|variant| ("generated code", variant)).chain([("the runner", &self.planned)])
    }
}

pub fn compare_games(game: &Backends, effort: &Effort) -> Tally {
    // Set QIGEN_TEST_SEED to play other games.
    let rng = Rng::with_seed(std::env::var("QIGEN_TEST_SEED").map_or(2, |seed| seed.parse().unwrap()));
    let oracle = Variant::new(game.interpreter.clone());
    let mut comparison = Comparison { game, oracle, steps: effort.steps, rng, tally: Tally::default() };

    let plies = game.scaled(effort.plies);
    while comparison.tally.compared + comparison.tally.skipped < plies {
        comparison.line(|rules| Ok(rules.start()), GAME_PLIES.min(plies));
    }
    let scatter = Scatter::new(&game.interpreter);
    for pieces in [4, 10, 24].into_iter().cycle().take(game.scaled(effort.made_up_positions)) {
        let fen = scatter.fen(&mut comparison.rng, pieces);
        let is_accepted = comparison.line(|rules| Position::from_fen(rules.clone(), &fen), LINE_PLIES);
        comparison.tally.accepted += usize::from(is_accepted);
    }
    for diagram in crowds(&game.interpreter, &mut comparison.rng) {
        comparison.crowd(&diagram);
    }
    comparison.tally
}

impl Comparison<'_> {
    /// Compares a position, and random play from it. Returns whether the game accepts the position.
    fn line(&mut self, start: impl Fn(&Variant) -> Result<Position<Variant>, FenError>, plies: usize) -> bool {
        let Some(expected) = within(self.steps, || start(&self.oracle).map(Game::new)) else {
            self.tally.skipped += 1;
            return false;
        };
        let mut games = Vec::new();
        for (backend, rules) in self.game.contenders() {
            let position = start(rules);
            assert_eq!(position.as_ref().err(), expected.as_ref().err(), "{} in {backend}", self.game.name);
            games.extend(position.map(|position| (backend, Game::new(position))));
        }
        expected.is_ok_and(|expected| {
            if self.play(expected, games, plies).is_none() {
                self.tally.skipped += 1;
            }
            true
        })
    }

    /// Returns none if the interpreter's fuel ran out.
    fn play(&mut self, mut oracle: Game<Variant>, mut games: Vec<(&str, Game<Variant>)>, plies: usize) -> Option<()> {
        let mut story = format!("{:?} then", oracle.position());
        for _ in 0..plies {
            let sampler = self.rng.fork();
            let expected = within(self.steps, || observe(&oracle, sampler.clone(), captures_by_asking))?;
            let moves: Vec<Move> = expected.moves.iter().map(|&(_, mv)| mv).collect();
            for (backend, game) in &games {
                let story = format!("{backend}: {story}");
                assert_eq!(observe(game, sampler.clone(), |position, _| position.captures()), expected, "{story}");
                self.assert_consistent(game.position(), &moves, &story);
            }
            self.tally.compared += 1;

            let Some(mv) = self.choose(oracle.position(), &moves, &expected.captures) else { break };
            story += &format!(" {}", oracle.position().spell(mv));
            within(self.steps, || oracle.play_unchecked(mv))?;
            games.iter_mut().for_each(|(_, game)| game.play_unchecked(mv));
        }
        Some(())
    }

    /// Rare moves are played more often than their number would have it.
    fn choose(&mut self, position: &Position<Variant>, moves: &[Move], captures: &[Move]) -> Option<Move> {
        let is_rare = |&mv: &Move| {
            captures.contains(&mv) || mv.origin() == mv.target() || position.description().becomes(mv).is_some()
        };
        let rare: Vec<Move> = moves.iter().copied().filter(is_rare).collect();
        self.rng.choice(rare).filter(|_| self.rng.u8(..4) == 0).or(self.rng.choice(moves).copied())
    }

    /// The other ways to ask for moves must agree with the list, and the hash must not depend on the way here.
    fn assert_consistent(&mut self, position: &Position<Variant>, moves: &[Move], story: &str) {
        assert_eq!(position.count_moves(), moves.len(), "{story}");
        for &mv in self.rng.choose_multiple(moves, SAMPLES) {
            assert!(position.rule_name(mv).is_some() && position.is_legal(mv), "{story}: {mv:?}");
            assert_eq!(position.parse_move(&position.spell(mv)), Ok(mv), "{story}");
            let other = Move::from_bits(mv.to_bits() ^ 1 << self.rng.u32(..22));
            assert_eq!(position.is_legal(other), moves.contains(&other), "{story}: {other:?}");
        }
        if self.game.fits_a_fen
            && let Ok(fresh) = Position::from_fen(position.rules().clone(), &position.to_string())
        {
            let en_passant = |position: &Position<Variant>| position.diagram().extras.labelled(Label::EN_PASSANT);
            if self.game.marks_idly && en_passant(&fresh) != en_passant(position) {
                return assert_eq!(fresh.sorted_moves(), position.sorted_moves(), "{story}");
            }
            let [fresh, played] =
                [&fresh, position].map(|position| (position.state().status().key, position.to_string()));
            assert_eq!(fresh, played, "{story}");
        }
    }

    /// The moves are listed even if the interpreter cannot count them, since a list that overflows panics.
    fn crowd(&mut self, diagram: &Diagram) {
        let arrange = |rules: &Variant| Position::from_diagram(rules.clone(), diagram).ok();
        let expected = within(CROWD_STEPS, || arrange(&self.oracle).map(|position| position.count_moves()));
        for (backend, rules) in self.game.contenders() {
            let story = format!("{} in {backend}: {}", self.game.name, diagram.fen(rules.description()));
            let position = arrange(rules);
            let listed = position.as_ref().map(|position| position.legal_moves().len());
            assert_eq!(position.map(|position| position.count_moves()), listed, "{story}");
            if let Some(expected) = expected {
                assert_eq!(listed, expected, "{story}");
            }
        }
    }
}

fn observe(game: &Game<Variant>, mut rng: Rng, captures: fn(&Position<Variant>, &[Move]) -> Vec<Move>) -> Observation {
    let (position, description) = (game.position(), game.position().description());
    let mut moves = position.legal_moves();
    moves.sort();
    let mut captures = captures(position, &moves);
    captures.sort();
    let sampled_moves = rng
        .choose_multiple(&moves, SAMPLES)
        .into_iter()
        .map(|&mv| (position.rule_name(mv).map(str::to_owned), position.gives_check(mv)));
    let mut sampled_sets = Vec::new();
    for (square, side) in
        rng.choose_multiple(description.squares(), SAMPLES).into_iter().zip(Side::BOTH.repeat(SAMPLES))
    {
        sampled_sets.push(position.attackers(side, square));
        sampled_sets.extend(
            rng.choose_multiple(description.kinds(), 1).into_iter().map(|kind| position.pieces(Piece::new(side, kind))),
        );
    }
    Observation {
        fen: position.to_string(),
        hash: position.hash(),
        is_check: position.is_check(),
        outcome: game.outcome(),
        sampled_moves: sampled_moves.collect(),
        sampled_sets,
        captures,
        moves: moves.iter().map(|&mv| (position.spell(mv), mv)).collect(),
    }
}

/// It spares the interpreter listing the moves again.
fn captures_by_asking(position: &Position<Variant>, moves: &[Move]) -> Vec<Move> {
    moves.iter().copied().filter(|&mv| position.is_capture(mv)).collect()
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
