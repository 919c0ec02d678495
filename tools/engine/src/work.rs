//! What a job does on its own thread: a search, a perft, or a mating problem.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use qigen_runtime::internal::Award;
use qigen_runtime::{Game, GameResult, Leaves, Move, Outcome, Position, Variant};
use qigen_search::{Limits, Mate, Score, Search, Thought, mate_by_checks};

use crate::settings::Settings;

/// The last plies of a perft are counted in one call, which is fast but cannot be stopped.
const UNBROKEN_PLIES: u32 = 3;
/// Where there are many moves, fewer plies are counted so: such a call has about this many leaves at most.
const UNBROKEN_LEAVES: usize = 5_000_000;

/// A piece of work, with all that its thread needs.
pub enum Task {
    /// Looks for the best move.
    Think { search: Box<Search>, question: Question, settings: Settings },
    /// Counts the leaves below each move.
    Perft { position: Position<Variant>, depth: u32 },
    /// Looks for a mate in which each of the mover's moves gives check, as in a shogi problem.
    Mate { position: Position<Variant> },
}

/// Which of the [`Task`]s a job does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Search,
    Perft,
    Mate,
}

/// A position to search, and the limits besides time.
pub struct Question {
    pub game: Game<Variant>,
    pub depth: Option<usize>,
    pub nodes: Option<u64>,
    /// The moves to choose from, or none for all.
    pub among: Vec<Move>,
    /// The moves that must not be chosen, even if they are in `among`.
    pub banned: Vec<Move>,
    /// Whether to answer with a declaration that wins, where the rules allow one.
    pub may_declare: bool,
}

/// What the main thread and the job's thread both hold.
#[derive(Default)]
pub struct Shared {
    /// Set by the main thread, to end the work early.
    pub stop: AtomicBool,
    /// The search's best line so far.
    pub latest: Mutex<Option<Thought>>,
}

/// What a job's thread sends to the main thread.
pub enum Progress {
    /// An iteration is finished. `is_forced` says that there is only one move to choose.
    Lines { lines: Vec<Thought>, is_forced: bool },
    /// The leaves of a perft below one first move.
    Counted(Move, u64),
    /// The work is over. A task that was lent the search gives it back.
    Done(Answer, Option<Box<Search>>),
}

/// How a task has ended.
pub enum Answer {
    /// At least one line. The first begins with the move to play.
    Lines(Vec<Thought>),
    /// No move is allowed. If an ending is the cause, this is its outcome.
    NoMove(Option<Outcome>),
    /// The side to move wins by declaring so.
    Declaration,
    /// A perft's total, unless it was stopped.
    Total(Option<u64>),
    /// The solution of a mating problem.
    Mate(Mate),
}

impl Question {
    /// A question without limits, in which every legal move may be chosen.
    pub fn new(game: Game<Variant>) -> Self {
        Self { game, depth: None, nodes: None, among: Vec::new(), banned: Vec::new(), may_declare: false }
    }
}

impl Task {
    pub fn sort(&self) -> Sort {
        match self {
            Self::Think { .. } => Sort::Search,
            Self::Perft { .. } => Sort::Perft,
            Self::Mate { .. } => Sort::Mate,
        }
    }

    pub fn position(&self) -> &Position<Variant> {
        match self {
            Self::Think { question, .. } => question.game.position(),
            Self::Perft { position, .. } | Self::Mate { position } => position,
        }
    }

    /// The answer if the work is given up with nothing to show.
    pub fn empty_answer(&self) -> Answer {
        match self {
            Self::Think { .. } => Answer::NoMove(None),
            Self::Perft { .. } => Answer::Total(None),
            Self::Mate { .. } => Answer::Mate(Mate::Unknown),
        }
    }

    /// Does the work. The last that it sends is [`Progress::Done`].
    pub fn run(self, shared: &Shared, send: &dyn Fn(Progress)) {
        let done = match self {
            Self::Think { mut search, question, settings } => {
                let answer = think(&mut search, question, settings, shared, send);
                Progress::Done(answer, Some(search))
            }
            Self::Perft { position, depth } => {
                Progress::Done(Answer::Total(divide(&position, depth, &shared.stop, send)), None)
            }
            Self::Mate { position } => Progress::Done(Answer::Mate(mate_by_checks(&position, &shared.stop)), None),
        };
        send(done);
    }
}

/// Searches until a limit is reached or `shared.stop` is set, and sends the lines of each iteration.
fn think(
    search: &mut Search,
    question: Question,
    settings: Settings,
    shared: &Shared,
    send: &dyn Fn(Progress),
) -> Answer {
    let Question { mut game, depth, nodes, mut among, banned, may_declare } = question;
    if may_declare && declaration(game.position()).is_some() {
        return Answer::Declaration;
    }
    if among.is_empty() {
        among = game.position().legal_moves();
    }
    among.retain(|mv| !banned.contains(mv));
    // From here on the main thread has a legal move to answer with.
    *shared.latest.lock().unwrap_or_else(PoisonError::into_inner) = among.first().copied().map(Thought::unsearched);
    let limits = settings.skill.narrow(Limits {
        nodes: nodes.unwrap_or(u64::MAX),
        finishes_first_depth: true,
        depth: depth.unwrap_or(usize::MAX),
        stop: Some(&shared.stop),
        among: Some(&among),
        lines: settings.lines,
        latest: Some(&shared.latest),
    });
    // The search borrows `game` to play in, so the lines are judged in a copy.
    let record = game.clone();
    let reported = |lines: &[Thought]| -> Vec<Thought> {
        lines.iter().take(settings.lines).map(|thought| with_claim_as_mate(&record, thought.clone())).collect()
    };
    search.set_threads(settings.threads);
    let mut lines = search.think_lines(&mut game, limits, &mut |lines| {
        send(Progress::Lines { lines: reported(lines), is_forced: among.len() == 1 });
        true
    });
    let Some(chosen) = settings.skill.choose(&lines, |most| fastrand::u32(..=most)).cloned() else {
        return Answer::NoMove(game.position().outcome());
    };
    // Below full skill the chosen line need not be the best. It goes first, and the others keep their order.
    lines.sort_by_key(|thought| *thought != chosen);
    Answer::Lines(reported(&lines))
}

/// The claim by which the side to move wins on the position alone, such as shogi's impasse.
pub fn declaration(position: &Position<Variant>) -> Option<Outcome> {
    // A game that begins here has had no repetition.
    let outcome = Game::new(position.clone()).outcome()?;
    // An outcome knows its ending only by name.
    let ending = position.description().data().endings.iter().find(|ending| ending.name == outcome.reason())?;
    let is_awarded = matches!(ending.award, Award::Winner(_));
    let is_won = outcome.result() == GameResult::Win(position.turn());
    (is_awarded && is_won && !outcome.is_final()).then_some(outcome)
}

/// Scores a line that ends in a win by a claim as a mate, since match runners end a game by that score alone.
fn with_claim_as_mate(game: &Game<Variant>, thought: Thought) -> Thought {
    let winner = match thought.score {
        Score::Estimate(score) if score == Score::MAX_ESTIMATE => game.position().turn(),
        Score::Estimate(score) if score == -Score::MAX_ESTIMATE => !game.position().turn(),
        Score::Estimate(_) | Score::Win(_) | Score::Loss(_) => return thought,
    };
    let mut end = game.clone();
    for &mv in &thought.line {
        end.play_unchecked(mv);
    }
    if end.outcome().is_none_or(|outcome| outcome.result() != GameResult::Win(winner)) {
        return thought;
    }
    let plies = thought.line.len();
    let score = if winner == game.position().turn() { Score::Win(Reverse(plies)) } else { Score::Loss(plies) };
    Thought { score, ..thought }
}

/// A perft that sends the count of each first move. Returns the total, or `None` if it was stopped.
fn divide(position: &Position<Variant>, depth: u32, stop: &AtomicBool, send: &dyn Fn(Progress)) -> Option<u64> {
    if depth == 0 {
        return Some(1);
    }
    let mut total = 0;
    for mv in position.legal_moves() {
        let count = perft(&position.after(mv), depth - 1, stop)?;
        send(Progress::Counted(mv, count));
        total += count;
    }
    Some(total)
}

/// A perft that looks at `stop` between its parts. Returns `None` if it was stopped.
fn perft(position: &Position<Variant>, depth: u32, stop: &AtomicBool) -> Option<u64> {
    let is_quick = || depth <= 1 || position.count_moves().saturating_pow(depth) <= UNBROKEN_LEAVES;
    if stop.load(Ordering::Relaxed) {
        None
    } else if depth <= UNBROKEN_PLIES && is_quick() {
        Some(position.perft(depth, Leaves::Count))
    } else {
        position.legal_moves().into_iter().map(|mv| perft(&position.after(mv), depth - 1, stop)).sum()
    }
}

/// The N of "mate in N", for an end that is `plies` moves away along `line`. A turn of several moves counts once.
pub fn turns_to_end(root: &Position<Variant>, line: &[Move], plies: usize) -> usize {
    let mut position = root.clone();
    let mut moves_that_end_no_turn = 0;
    for &mv in line {
        position.play_unchecked(mv);
        if position.moves_made() > 0 {
            moves_that_end_no_turn += 1;
        }
    }
    plies.saturating_sub(moves_that_end_no_turn).div_ceil(2)
}
