//! Playing one game on every back end at once, to see that they agree. The tests in `../random/` include this file too.
//!
//! The interpreter defines the language, so it is the *oracle*. Generated code and the runner are the *contenders*.
//! [`compare_games`] holds them against the oracle in three sorts of position:
//!
//! | Positions | What is compared |
//! |---|---|
//! | Those of random games from the start | An [`Observation`] at each ply |
//! | Made-up ones, and a few plies from each | Whether the FEN is accepted, and then the same |
//! | Crowded boards | The number of moves |
//!
//! To compare one more answer of the back ends, add a field to [`Observation`].
//!
//! The oracle may be given a bound on its work. Nothing is asserted inside that bound, since an answer means nothing
//! once the fuel is spent. A position for which the fuel did not last counts as skipped, never as compared.

use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;
use qigen_interpreter::{Interpreter, within};
use qigen_plan::Plan;
use qigen_runtime::internal::{Diagram, Label, PositionState};
use qigen_runtime::{FenError, Game, Move, Outcome, Piece, Position, Side, SquareSet, Variant};

use crate::scatter::{Scatter, crowded_boards, one_in};

/// The most plies of one game from the start.
const GAME_PLIES: usize = 150;
/// The most plies from one made-up position.
const MADE_UP_PLIES: usize = 4;
/// The most pieces in a made-up position, besides the royal ones. These sizes take turns.
const MADE_UP_PIECES: [usize; 3] = [4, 10, 24];
/// So many moves and squares of each position are looked at closely.
const SAMPLES: usize = 4;
/// One ply in so many is chosen among the rare moves alone, if there are any.
const RARE_MOVE_ODDS: u8 = 4;
/// The bits of a move that are flipped to make another: 8 for each of its squares, and the lowest 6 of its action.
const FLIPPED_BITS: u32 = 22;
/// The oracle's fuel for a crowded board, which can take it minutes even in a game that otherwise needs no bound.
const CROWDED_BOARD_STEPS: u64 = 2_000_000;

/// A game whose start has several times so many moves gets that many times less effort.
const ORDINARY_MOVES: usize = 50;
/// The effort for a board of more than so many squares is divided by at least `LARGE_BOARD_DIVISOR`.
const ORDINARY_AREA: usize = 128;
const LARGE_BOARD_DIVISOR: usize = 4;
/// No game's effort is divided by more than this.
const MAX_DIVISOR: usize = 16;

/// One game on each back end.
pub struct Backends {
    pub name: String,
    /// The game's generated code, if this build has compiled it.
    pub generated: Option<Variant>,
    /// The game's plan, on the runner.
    pub planned: Variant,
    pub interpreter: Interpreter,
    /// Whether a FEN tells all of a position. It does not if play may leave marks that a FEN cannot write.
    pub fits_a_fen: bool,
    /// Whether play may leave a mark for one ply that no move can use, which a reader of the FEN drops.
    pub marks_idly: bool,
}

impl Backends {
    pub fn new(interpreter: Interpreter, generated: Option<Variant>) -> Self {
        let name = interpreter.model().name.text.clone();
        let planned = qigen_runner::variant(Plan::new(interpreter.model()));
        Self { name, generated, planned, interpreter, fits_a_fen: true, marks_idly: false }
    }

    /// How much of some work this game gets, if an ordinary game gets `amount`. One with a large board or very many
    /// moves gets less, and `QIGEN_TEST_EFFORT` multiplies it.
    pub fn scaled(&self, amount: usize) -> usize {
        let multiple: usize = std::env::var("QIGEN_TEST_EFFORT").map_or(1, |multiple| multiple.parse().unwrap());
        let is_large = self.planned.description().grid().area() > ORDINARY_AREA;
        let least_divisor = if is_large { LARGE_BOARD_DIVISOR } else { 1 };
        let divisor = (self.planned.start().count_moves() / ORDINARY_MOVES).clamp(least_divisor, MAX_DIVISOR);
        (amount * multiple).div_ceil(divisor)
    }

    /// The back ends that are held against the interpreter, each with its name.
    pub fn contenders(&self) -> impl Iterator<Item = (&'static str, &Variant)> {
        self.generated.iter().map(|variant| ("generated code", variant)).chain([("the runner", &self.planned)])
    }
}

/// How much to compare in an ordinary game. See [`Backends::scaled`].
pub struct Effort {
    /// Games are played from the start until they have at least so many positions between them.
    pub plies: usize,
    pub made_up_positions: usize,
    /// The oracle's fuel for one position.
    pub steps: u64,
}

/// How many positions a comparison met. A caller checks these, so that it cannot pass by comparing nothing.
#[derive(Debug, Default)]
pub struct Tally {
    pub compared: usize,
    /// The positions that were too much work for the oracle.
    pub skipped: usize,
    /// The made-up positions that the game accepted.
    pub accepted: usize,
}

/// Holds a game's contenders against its oracle. Panics at the first difference, with the position and the moves that
/// led to it.
pub fn compare_games(game: &Backends, effort: &Effort) -> Tally {
    // Set QIGEN_TEST_SEED to play other games.
    let rng = Rng::with_seed(std::env::var("QIGEN_TEST_SEED").map_or(2, |seed| seed.parse().unwrap()));
    let oracle = Variant::new(game.interpreter.clone());
    let mut comparison = Comparison { game, oracle, steps: effort.steps, rng, tally: Tally::default() };

    let plies = game.scaled(effort.plies);
    while comparison.tally.compared + comparison.tally.skipped < plies {
        comparison.compare_from(|rules| Ok(rules.start()), GAME_PLIES.min(plies));
    }
    let scatter = Scatter::new(&game.interpreter);
    for pieces in MADE_UP_PIECES.into_iter().cycle().take(game.scaled(effort.made_up_positions)) {
        let fen = scatter.fen(&mut comparison.rng, pieces);
        let is_accepted = comparison.compare_from(|rules| Position::from_fen(rules.clone(), &fen), MADE_UP_PLIES);
        comparison.tally.accepted += usize::from(is_accepted);
    }
    for diagram in crowded_boards(&game.interpreter, &mut comparison.rng) {
        comparison.compare_crowded_board(&diagram);
    }
    comparison.tally
}

/// The state of one call of [`compare_games`].
struct Comparison<'a> {
    game: &'a Backends,
    oracle: Variant,
    /// The oracle's fuel for one position.
    steps: u64,
    rng: Rng,
    tally: Tally,
}

impl Comparison<'_> {
    /// Compares the position that `start` sets up on each back end, and random play from it.
    ///
    /// Returns false if the game refuses the position, or the oracle has too little fuel to tell.
    fn compare_from(&mut self, start: impl Fn(&Variant) -> Result<Position<Variant>, FenError>, plies: usize) -> bool {
        let Some(expected) = within(self.steps, || start(&self.oracle).map(Game::new)) else {
            self.tally.skipped += 1;
            return false;
        };
        let mut games = Vec::new();
        for (backend, rules) in self.game.contenders() {
            let position = start(rules);
            assert_eq!(position.as_ref().err(), expected.as_ref().err(), "{} in {backend}", self.game.name);
            if let Ok(position) = position {
                games.push((backend, Game::new(position)));
            }
        }
        let Ok(oracle) = expected else { return false };
        if self.play(oracle, games, plies).is_none() {
            self.tally.skipped += 1;
        }
        true
    }

    /// Plays the same random moves in the oracle's game and in each contender's, and compares them before each move.
    ///
    /// Returns `None` if the oracle's fuel ran out.
    fn play(&mut self, mut oracle: Game<Variant>, mut games: Vec<(&str, Game<Variant>)>, plies: usize) -> Option<()> {
        // What a failure prints: the first position, and the moves since.
        let mut story = format!("{:?} then", oracle.position());
        for _ in 0..plies {
            // Each back end gets a copy, so that all draw the same samples.
            let sampler = self.rng.fork();
            let expected = within(self.steps, || observe(&oracle, sampler.clone(), captures_by_asking))?;
            let moves: Vec<Move> = expected.moves.iter().map(|&(_, mv)| mv).collect();
            for (backend, game) in &games {
                let story = format!("{backend}: {story}");
                assert_eq!(observe(game, sampler.clone(), |position, _| position.captures()), expected, "{story}");
                self.assert_queries_agree(game.position(), &moves, &story);
                self.assert_fen_reads_back(game.position(), &story);
            }
            self.tally.compared += 1;

            let Some(mv) = self.choose(oracle.position(), &moves, &expected.captures) else { break };
            story += &format!(" {}", oracle.position().spell(mv));
            within(self.steps, || oracle.play_unchecked(mv))?;
            for (_, game) in &mut games {
                game.play_unchecked(mv);
            }
        }
        Some(())
    }

    /// Draws one of the moves, or returns `None` if there is none.
    ///
    /// Captures, drops, passes and changes of kind are rare and have the most to go wrong, so they are favoured.
    fn choose(&mut self, position: &Position<Variant>, moves: &[Move], captures: &[Move]) -> Option<Move> {
        let is_rare = |&mv: &Move| {
            captures.contains(&mv) || mv.origin() == mv.target() || position.description().becomes(mv).is_some()
        };
        let rare_moves: Vec<Move> = moves.iter().copied().filter(is_rare).collect();
        let rare_move = self.rng.choice(rare_moves);
        let plays_rare_move = rare_move.is_some() && one_in(RARE_MOVE_ODDS, &mut self.rng);
        let any_move = self.rng.choice(moves).copied();
        if plays_rare_move { rare_move } else { any_move }
    }

    /// Asserts that the other ways to ask about moves agree with `moves`, the list of the legal ones.
    fn assert_queries_agree(&mut self, position: &Position<Variant>, moves: &[Move], story: &str) {
        assert_eq!(position.count_moves(), moves.len(), "{story}");
        for &mv in self.rng.choose_multiple(moves, SAMPLES) {
            assert!(position.rule_name(mv).is_some() && position.is_legal(mv), "{story}: {mv:?}");
            assert_eq!(position.parse_move(&position.spell(mv)), Ok(mv), "{story}");
            // A move that is one bit away from a legal one is the likeliest to be taken for legal.
            let near_miss = Move::from_bits(mv.to_bits() ^ (1 << self.rng.u32(..FLIPPED_BITS)));
            assert_eq!(position.is_legal(near_miss), moves.contains(&near_miss), "{story}: {near_miss:?}");
        }
    }

    /// Asserts that a position which is read from its own FEN has the same FEN and hash key. So the key, which play
    /// updates move by move, does not depend on the way here.
    fn assert_fen_reads_back(&self, played: &Position<Variant>, story: &str) {
        if !self.game.fits_a_fen {
            return;
        }
        let Ok(read) = Position::from_fen(played.rules().clone(), &played.to_string()) else { return };
        let en_passant = |position: &Position<Variant>| position.diagram().extras.labelled(Label::EN_PASSANT);
        if self.game.marks_idly && en_passant(&read) != en_passant(played) {
            // The reader has dropped a mark, which must then have been of no use.
            assert_eq!(read.sorted_moves(), played.sorted_moves(), "{story}");
        } else {
            assert_eq!(read.to_string(), played.to_string(), "{story}");
            assert_eq!(read.state().status().key, played.state().status().key, "{story}");
        }
    }

    /// Compares the numbers of moves. The contenders list theirs even if the oracle has too little fuel to count, since
    /// a list that overflows panics.
    fn compare_crowded_board(&self, diagram: &Diagram) {
        let arrange = |rules: &Variant| Position::from_diagram(rules.clone(), diagram).ok();
        let expected = within(CROWDED_BOARD_STEPS, || arrange(&self.oracle).map(|position| position.count_moves()));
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

/// What a back end says of a position. Lists are sorted, since each back end finds moves in its own order.
#[derive(Debug, PartialEq)]
struct Observation {
    fen: String,
    hash: u64,
    /// Each legal move, with its text.
    moves: Vec<(String, Move)>,
    captures: Vec<Move>,
    is_check: bool,
    outcome: Option<Outcome>,
    sampled_moves: Vec<SampledMove>,
    /// See [`sample_sets`].
    sampled_sets: Vec<SquareSet>,
}

/// What would take too long to ask of every legal move.
#[derive(Debug, PartialEq)]
struct SampledMove {
    rule: Option<String>,
    gives_check: bool,
}

/// A way to find a position's captures, given its legal moves.
type FindCaptures = fn(&Position<Variant>, &[Move]) -> Vec<Move>;

/// Finds the captures by asking of each move, which spares the oracle listing the moves again.
fn captures_by_asking(position: &Position<Variant>, moves: &[Move]) -> Vec<Move> {
    moves.iter().copied().filter(|&mv| position.is_capture(mv)).collect()
}

/// Asks a back end all about its game's position. `sampler` chooses the moves and squares for the costly questions.
fn observe(game: &Game<Variant>, mut sampler: Rng, find_captures: FindCaptures) -> Observation {
    let position = game.position();
    let mut moves = position.legal_moves();
    moves.sort();
    let mut captures = find_captures(position, &moves);
    captures.sort();
    let mut sampled_moves = Vec::new();
    for &mv in sampler.choose_multiple(&moves, SAMPLES) {
        let rule = position.rule_name(mv).map(str::to_owned);
        sampled_moves.push(SampledMove { rule, gives_check: position.gives_check(mv) });
    }
    Observation {
        fen: position.to_string(),
        hash: position.hash(),
        moves: moves.iter().map(|&mv| (position.spell(mv), mv)).collect(),
        captures,
        is_check: position.is_check(),
        outcome: game.outcome(),
        sampled_moves,
        sampled_sets: sample_sets(position, &mut sampler),
    }
}

/// For each side in turn: its attackers of some square, and the squares of its pieces of some kind.
fn sample_sets(position: &Position<Variant>, sampler: &mut Rng) -> Vec<SquareSet> {
    let description = position.description();
    let squares = sampler.choose_multiple(description.squares(), SAMPLES);
    let mut sets = Vec::new();
    for (square, side) in squares.into_iter().zip(Side::BOTH.into_iter().cycle()) {
        sets.push(position.attackers(side, square));
        for kind in sampler.choose_multiple(description.kinds(), 1) {
            sets.push(position.pieces(Piece::new(side, kind)));
        }
    }
    sets
}

/// Runs a check on each item, on all cores. If one panics, so does this, once the other threads have finished.
pub fn in_parallel<T: Sync>(items: &[T], check: impl Fn(&T) + Sync) {
    let next = AtomicUsize::new(0);
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    std::thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                while let Some(item) = items.get(next.fetch_add(1, Ordering::Relaxed)) {
                    check(item);
                }
            });
        }
    });
}
