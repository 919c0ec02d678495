//! Witnesses: a position, and moves if need be, on which the referee answers differently for two games.
//!
//! Random play from the start seldom meets a rule such as "a pawn may not be dropped to give mate". So the search
//! builds positions for the very rules that differ:
//!
//! | Step | Module | What it does |
//! |---|---|---|
//! | Goals | [`goals`] | Says what each rule needs to come into play: a move to be playable, a condition to hold |
//! | Building | [`builder`] | Sets that move up on an empty board, and adds the royal pieces and a few others |
//! | Repair | [`repair`] | Changes the position, a piece or a counter at a time, until the condition holds |
//! | Playing | [`lockstep`], [`lines`] | Gives both games the FEN, plays the same moves in each, and compares |
//! | Shrinking | [`shrink`] | Takes pieces and moves away from the best finding, while it shows as much |
//!
//! [`search`](mod@search) repeats the middle three until it has a difference in play or meets a bound.
//!
//! # Example
//!
//! A is xiangqi, and B gives the horse `step (1,2)`, which nothing blocks. The goal is the horse's walk. The builder
//! picks one of its routes, puts a horse on the origin, and scatters other pieces, half of them nearby. Sooner or later
//! one stands next to the horse, and the two lists of legal moves differ. Shrinking leaves only the horse and the
//! generals:
//!
//! ```text
//! 3  . . . . . * . . .
//! 2  . . . N K . . . .     legal only in B: d2f1 d2f3
//! 1  . . . . . * . . .
//!    a b c d e f g h i
//! ```
//!
//! # Invariants
//!
//! - **A witness is true.** Goals, building and repair only guess. A difference counts once each game has read the FEN
//!   and played the moves for itself, so a flaw in those three steps can only make a witness rarer. For the same
//!   reason, to find none proves nothing.
//! - **The search gives the same witness everywhere.** It draws from one seeded generator, sorts each list of moves
//!   that a back end gives it, and is bounded by counts and never by a clock. To add, drop or reorder a single draw, or
//!   a charge of work, changes the witnesses.
//! - **Nothing counts once the fuel is spent**, since the games' answers then mean nothing.
//!
//! # Bounds
//!
//! *Work* is the search's own estimate of its time, which is the same on each back end. *Fuel* is the runtime's count
//! of steps, which is not; it runs out first only for rules that are very slow to play.
//!
//! | Bound | Limits |
//! |---|---|
//! | `search::MAX_WORK`, `search::SEARCH_FUEL` | The search proper |
//! | `search::STARTS_FUEL`, `starts::SHUFFLES` | The look for a start position that only one game allows |
//! | `repair::MAX_EVALUATIONS` | The repair of one position |
//! | `lines::SHORT_LINE`, `LONG_LINE`, `GAME_PLIES` | One line of play |
//! | `shrink::MAX_WORK`, `search::WITNESS_FUEL`, `search::REFUSAL_FUEL` | The shrinking of one finding |

mod builder;
mod games;
mod goals;
mod lines;
mod lockstep;
mod repair;
mod search;
mod shrink;
mod starts;
mod wording;

use qigen_referee::Standing;

pub(super) use self::search::search;

/// The seed of every random draw. Any other would do as well, but would give other witnesses.
const SEED: u64 = 1;

/// What a search found, and how far it looked.
pub struct Search {
    /// The most telling difference that was found, if any was.
    pub witness: Option<Witness>,
    /// For each game that accepts a position which the other refuses, one such position.
    pub wider: Vec<Wider>,
    /// For A and for B: a start position that its setups allow, and the other's do not.
    pub own_starts: [Option<String>; 2],
    /// The number of positions that were compared.
    pub positions: usize,
    /// The most pieces in one of those positions.
    pub pieces: usize,
    /// The length of the longest line that was played.
    pub plies: usize,
}

/// A position and some moves, after which the two games answer differently.
pub struct Witness {
    pub shows: Shows,
    /// The position before the moves. `None` means that each game begins in its own start position.
    pub fen: Option<String>,
    /// The moves, as coordinates.
    pub moves: Vec<String>,
    /// For A and for B: how the game stands after the moves, or why it refuses the position.
    pub answers: [Result<Standing, String>; 2],
    /// A drawing of the position before the moves.
    board: String,
}

/// What differs in a witness. A search prefers the later ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shows {
    /// Only the position that is reached: its pieces, or a hand or a counter that both games have.
    Position,
    /// Only the name of the ending, or how binding it is, or whether a side has the means to win.
    Reason,
    /// The legal moves, check or the result, when each game begins in its own start position.
    Start,
    /// One game refuses the position.
    Refusal,
    /// The result, by a claim.
    Claim,
    /// The legal moves or check, or the result by an `end`.
    Play,
}

/// A position that only one game accepts.
pub struct Wider {
    /// The game that accepts the position: 0 for A, and 1 for B.
    pub game: usize,
    pub fen: String,
    /// Why the other game refuses the position.
    pub refusal: String,
}

/// The part of a FEN that places the pieces on the board.
fn placement(fen: &str) -> &str {
    fen.split([' ', '[']).next().unwrap_or(fen)
}

/// Draws whether something happens that should once in so many times.
fn one_in(rng: &mut fastrand::Rng, times: u8) -> bool {
    rng.u8(..times) == 0
}
