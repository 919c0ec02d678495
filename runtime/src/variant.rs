//! Rules that are chosen at run time.
//!
//! [`Rules`] has associated types, so it cannot be called through `dyn`. Instead each state of a [`Variant`] is a boxed
//! [`Position`] of the real rules, behind the trait `AnyPosition`, and the variant forwards every question to that box.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use crate::diagram::{Diagram, Extras};
use crate::rules::PositionState;
use crate::status::Status;
use crate::{Description, Leaves, Move, Piece, Position, Rules, Side, Square, SquareSet};

/// Any game's rules behind one type, so that code which serves many games is compiled once.
///
/// Its positions live on the heap, and each call on them is a dynamic one. Perft crosses that boundary only once.
///
/// ```
/// use qigen_runtime::Variant;
///
/// let games = [Variant::new(qigen_generated::xiangqi::Rules), Variant::new(qigen_generated::janggi::Rules)];
/// assert_eq!(games.map(|game| game.start().count_moves()), [44, 32]);
/// ```
#[derive(Clone)]
pub struct Variant(Arc<dyn AnyRules>);

impl Variant {
    /// Hides the type of these rules.
    pub fn new(rules: impl Rules) -> Self {
        Self(Arc::new(rules))
    }

    /// The game's names and board.
    pub fn description(&self) -> &Description {
        self.0.any_description()
    }

    /// The start position.
    pub fn start(&self) -> Position<Self> {
        Position::new(self.clone())
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Variant({})", self.description().name())
    }
}

/// The part of [`Rules`] that needs no state, in a form that can be called through `dyn`.
trait AnyRules: Send + Sync {
    fn any_description(&self) -> &Description;
    fn any_arrange(&self, diagram: &Diagram) -> AnyState;
}

impl<R: Rules> AnyRules for R {
    fn any_description(&self) -> &Description {
        self.description()
    }

    fn any_arrange(&self, diagram: &Diagram) -> AnyState {
        AnyState(Box::new(Position { rules: self.clone(), state: self.arrange(diagram) }))
    }
}

/// A position together with its rules, whatever their type.
pub struct AnyState(Box<dyn AnyPosition>);

impl Clone for AnyState {
    fn clone(&self) -> Self {
        self.0.duplicate()
    }

    /// Reuses the memory, if the other state is of the same game.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        source.0.copy_to(self);
    }
}

/// Declares `AnyPosition`, the twin of [`Rules`] and [`PositionState`] that can be called through `dyn`, and forwards
/// each method to it and from it.
///
/// `board` lists the methods of [`PositionState`], and `rules` those of [`Rules`] without their state. The few that
/// change the state or fill a list are written out here.
macro_rules! forward {
    (
        board { $(fn $look:ident($($at:ident: $At:ty),*) -> $Seen:ty;)* }
        rules { $(fn $ask:ident($($arg:ident: $Arg:ty),*) -> $Answer:ty;)* }
    ) => {
        trait AnyPosition: Any + Send + Sync {
            fn duplicate(&self) -> AnyState;
            fn copy_to(&self, other: &mut AnyState);
            fn list(&self, wanted: &SquareSet, moves: &mut Vec<Move>);
            fn list_captures(&self, moves: &mut Vec<Move>);
            fn play(&mut self, mv: Move);
            fn skip_turn(&mut self);
            $(fn $look(&self, $($at: $At),*) -> $Seen;)*
            $(fn $ask(&self, $($arg: $Arg),*) -> $Answer;)*
        }

        impl<R: Rules> AnyPosition for Position<R> {
            fn duplicate(&self) -> AnyState {
                AnyState(Box::new(self.clone()))
            }

            fn copy_to(&self, other: &mut AnyState) {
                match (&mut *other.0 as &mut dyn Any).downcast_mut::<Self>() {
                    Some(other) => {
                        other.rules.clone_from(&self.rules);
                        other.state.clone_from(&self.state);
                    }
                    None => *other = self.duplicate(),
                }
            }

            fn list(&self, wanted: &SquareSet, moves: &mut Vec<Move>) {
                relay::<R>(moves, |own| self.rules.list(&self.state, wanted, own));
            }

            fn list_captures(&self, moves: &mut Vec<Move>) {
                relay::<R>(moves, |own| self.rules.list_captures(&self.state, own));
            }

            fn play(&mut self, mv: Move) {
                self.play_unchecked(mv);
            }

            fn skip_turn(&mut self) {
                self.state.skip_turn();
            }

            $(fn $look(&self, $($at: $At),*) -> $Seen { self.state.$look($($at),*) })*
            $(fn $ask(&self, $($arg: $Arg),*) -> $Answer { self.rules.$ask(&self.state, $($arg),*) })*
        }

        impl PositionState for AnyState {
            fn skip_turn(&mut self) {
                self.0.skip_turn();
            }

            $(#[inline] fn $look(&self, $($at: $At),*) -> $Seen { self.0.$look($($at),*) })*
        }

        impl Rules for Variant {
            type Moves = Vec<Move>;
            type State = AnyState;

            fn description(&self) -> &Description {
                self.0.any_description()
            }

            fn arrange(&self, diagram: &Diagram) -> AnyState {
                self.0.any_arrange(diagram)
            }

            fn list(&self, state: &AnyState, wanted: &SquareSet, moves: &mut Vec<Move>) {
                state.0.list(wanted, moves);
            }

            fn list_captures(&self, state: &AnyState, moves: &mut Vec<Move>) {
                state.0.list_captures(moves);
            }

            fn play(&self, state: &mut AnyState, mv: Move) {
                state.0.play(mv);
            }

            $(#[inline] fn $ask(&self, state: &AnyState, $($arg: $Arg),*) -> $Answer { state.0.$ask($($arg),*) })*
        }
    };
}

/// Lets `list` fill the game's own type of list, and leaves the moves in `moves`. If that type is a `Vec` too, nothing
/// is copied.
#[inline(always)]
fn relay<R: Rules>(moves: &mut Vec<Move>, list: impl FnOnce(&mut R::Moves)) {
    if let Some(own) = (moves as &mut dyn Any).downcast_mut() {
        list(own);
        return;
    }
    let mut own = R::Moves::default();
    list(&mut own);
    moves.clear();
    moves.extend_from_slice(&own);
}

forward! {
    board {
        fn status() -> Status;
        fn one_ply_key() -> u64;
        fn piece_at(square: Square) -> Option<Piece>;
        fn pieces(piece: Piece) -> SquareSet;
        fn side(side: Side) -> SquareSet;
        fn neutrals() -> SquareSet;
        fn in_hand(piece: Piece) -> u8;
        fn extras() -> Extras;
    }
    rules {
        fn count() -> usize;
        fn is_capture(mv: Move) -> bool;
        fn rule(mv: Move) -> Option<usize>;
        fn forbidden(mv: Move) -> Option<usize>;
        fn in_check(side: Side) -> bool;
        fn attackers(side: Side, square: Square) -> SquareSet;
        fn holds(side: Side, condition: usize) -> bool;
        fn zone(side: Side, zone: usize) -> SquareSet;
        fn perft(depth: u32, leaves: Leaves) -> u64;
    }
}
