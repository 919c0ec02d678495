//! Rules that are chosen at run time.

use std::fmt;
use std::sync::Arc;

use crate::fen::{Diagram, Extras};
use crate::rules::{Board, Status};
use crate::{Description, Leaves, Move, Piece, Position, Rules, Side, Square, SquareSet};

/// Any game's rules behind one type, so that code which serves many games is compiled once.
///
/// Its positions live on the heap, and each call on them is a dynamic one. Perft crosses that boundary only once.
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
}

/// Declares the object-safe twin of [`Rules`] and [`Board`], and forwards each method to it and from it.
macro_rules! forward {
    (
        board { $(fn $look:ident($($at:ident: $At:ty),*) -> $Seen:ty;)* }
        rules { $(fn $ask:ident($($arg:ident: $Arg:ty),*) -> $Answer:ty;)* }
    ) => {
        trait AnyPosition: Send + Sync {
            fn duplicate(&self) -> AnyState;
            fn list(&self, wanted: &SquareSet, moves: &mut Vec<Move>);
            fn list_captures(&self, moves: &mut Vec<Move>);
            fn play(&mut self, mv: Move);
            $(fn $look(&self, $($at: $At),*) -> $Seen;)*
            $(fn $ask(&self, $($arg: $Arg),*) -> $Answer;)*
        }

        impl<R: Rules> AnyPosition for Position<R> {
            fn duplicate(&self) -> AnyState {
                AnyState(Box::new(self.clone()))
            }

            fn list(&self, wanted: &SquareSet, moves: &mut Vec<Move>) {
                moves.clear();
                moves.extend_from_slice(&self.legal_moves_to(*wanted));
            }

            fn list_captures(&self, moves: &mut Vec<Move>) {
                moves.clear();
                moves.extend_from_slice(&self.captures());
            }

            fn play(&mut self, mv: Move) {
                self.play_unchecked(mv);
            }

            $(fn $look(&self, $($at: $At),*) -> $Seen { self.state.$look($($at),*) })*
            $(fn $ask(&self, $($arg: $Arg),*) -> $Answer { self.rules.$ask(&self.state, $($arg),*) })*
        }

        impl Board for AnyState {
            $(fn $look(&self, $($at: $At),*) -> $Seen { self.0.$look($($at),*) })*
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

            $(fn $ask(&self, state: &AnyState, $($arg: $Arg),*) -> $Answer { state.0.$ask($($arg),*) })*
        }
    };
}

forward! {
    board {
        fn status() -> Status;
        fn piece_at(square: Square) -> Option<Piece>;
        fn pieces(piece: Piece) -> SquareSet;
        fn side(side: Side) -> SquareSet;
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
