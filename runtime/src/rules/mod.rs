//! The one trait behind all back ends: generated code, the runner and the interpreter.

mod perft;

use std::ops::DerefMut;

pub use self::perft::Leaves;
use crate::diagram::{Diagram, Extras};
use crate::status::Status;
use crate::{Description, Move, Piece, Side, Square, SquareSet};

/// The rules of one game.
///
/// Name this trait to write code for any game, and play through a [`Position`](crate::Position). Its hidden items are
/// between the compiler and this crate, so do not implement it yourself.
///
/// ```
/// use qigen_runtime::{Position, Rules};
///
/// fn checks<R: Rules>(position: &Position<R>) -> usize {
///     position.legal_moves().iter().filter(|&&mv| position.gives_check(mv)).count()
/// }
/// assert_eq!(checks(&qigen_generated::janggi::Position::start()), 0);
/// ```
pub trait Rules: Clone + Send + Sync + 'static {
    /// The list in which moves are returned. Rely only on these bounds: which type a game has may change.
    type Moves: Default + DerefMut<Target = [Move]> + IntoIterator<Item = Move> + 'static;

    /// The back end's own form of a position.
    #[doc(hidden)]
    type State: PositionState;

    /// The game's names and board.
    fn description(&self) -> &Description;

    /// The state that a diagram of this game shows, legal or not.
    #[doc(hidden)]
    fn arrange(&self, diagram: &Diagram) -> Self::State;

    /// Replaces `moves` with the legal moves whose targets are in `wanted`.
    #[doc(hidden)]
    fn list(&self, state: &Self::State, wanted: &SquareSet, moves: &mut Self::Moves);

    /// Replaces `moves` with the legal moves that capture.
    #[doc(hidden)]
    fn list_captures(&self, state: &Self::State, moves: &mut Self::Moves);

    /// Whether a move that some rule gives takes an enemy off the board, on its target or elsewhere.
    #[doc(hidden)]
    fn is_capture(&self, state: &Self::State, mv: Move) -> bool;

    /// The number of legal moves.
    #[doc(hidden)]
    fn count(&self, state: &Self::State) -> usize;

    /// Plays a move that some rule gives.
    #[doc(hidden)]
    fn play(&self, state: &mut Self::State, mv: Move);

    /// The first rule that gives the side to move this move's first action, before check and the prohibitions judge it.
    /// It is an index into `Data::rules`, or `None` if no rule gives the move.
    #[doc(hidden)]
    fn rule(&self, state: &Self::State, mv: Move) -> Option<usize>;

    /// The first prohibition that holds in the state after `mv`, as an index into `Data::forbids`.
    #[doc(hidden)]
    fn forbidden(&self, after: &Self::State, mv: Move) -> Option<usize>;

    /// Whether `side` is in check, whichever side is to move.
    #[doc(hidden)]
    fn in_check(&self, state: &Self::State, side: Side) -> bool;

    /// The pieces of `side` that have a rule to capture on `square`.
    #[doc(hidden)]
    fn attackers(&self, state: &Self::State, side: Side, square: Square) -> SquareSet;

    /// Whether a condition that the description's endings refer to holds for `side`.
    #[doc(hidden)]
    fn holds(&self, state: &Self::State, side: Side, condition: usize) -> bool;

    /// A zone that the description's endings and threats refer to, as `side` sees it.
    #[doc(hidden)]
    fn zone(&self, state: &Self::State, side: Side, zone: usize) -> SquareSet;

    /// The number of sequences of `depth` legal moves.
    #[doc(hidden)]
    fn perft(&self, state: &Self::State, depth: u32, leaves: Leaves) -> u64 {
        perft::perft(self, state, depth, leaves)
    }
}

/// What any back end's state can tell without its rules.
pub trait PositionState: Clone + Send + Sync + 'static {
    /// The side to move, the clocks and the hash.
    fn status(&self) -> Status;
    /// What the marks for one ply add to the status's key. It is 0 if no square bears one.
    fn one_ply_key(&self) -> u64;
    /// The piece of either side on a square. It is `None` for a neutral piece too.
    fn piece_at(&self, square: Square) -> Option<Piece>;
    /// The squares of one side's pieces of one kind.
    fn pieces(&self, piece: Piece) -> SquareSet;
    /// The squares of all of one side's pieces.
    fn side(&self, side: Side) -> SquareSet;
    /// The squares of the pieces that belong to neither side.
    fn neutrals(&self) -> SquareSet;
    /// How many of a piece its side holds in hand.
    fn in_hand(&self, piece: Piece) -> u8;
    /// A copy of the hands, marks and counters. The hands may have room for more kinds than the game has.
    fn extras(&self) -> Extras;
    /// Ends the turn without a move. That counts as a ply on the halfmove clock.
    fn skip_turn(&mut self);
}
