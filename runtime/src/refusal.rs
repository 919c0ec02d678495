//! The reason why a move is refused.
//!
//! The generator lists only legal moves, and keeps no record of the others. So once a move has been refused, its reason
//! is found by asking anew, from the coarsest question to the finest:
//!
//! 1. Has the game ended?
//! 2. Does any rule *give* the move, which is to say allow it but for check and the prohibitions? If none does, the
//!    reason is in the piece, the way that the move is written, or a [`Blocker`] on its target.
//! 3. If its first action is legal, what is wrong with its second?
//! 4. Does the position after it show a [`Breach`]?
//!
//! `qigen moves --why` prints this reason, and then the clauses behind it, which it finds by the same blockers and
//! breaches.

use std::error::Error;
use std::fmt;

use crate::rules::PositionState;
use crate::spelling::Spelling;
use crate::{Kind, Move, Piece, Position, Rules, Side, Square};

/// A move that cannot be read or played, with the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveError {
    written: String,
    cause: String,
}

impl MoveError {
    pub(crate) fn new(written: String, cause: String) -> Self {
        Self { written, cause }
    }

    /// Why the move was refused.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` cannot be played: {}", self.written, self.cause)
    }
}

impl Error for MoveError {}

/// A piece on a move's target that an ordinary move cannot take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocker<'a> {
    /// The neutral piece of this name.
    Neutral(&'a str),
    /// Another piece of the side to move.
    Own,
}

/// What makes a move illegal although some rule gives it, as the position after the move shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    /// The mover is in check.
    Check,
    /// The prohibition with this index holds.
    Prohibition(usize),
}

impl<R: Rules> Position<R> {
    /// Why every move is refused, if the game has ended.
    #[doc(hidden)]
    pub fn refusal_by_ending(&self) -> Option<String> {
        Some(format!("the game has ended ({})", self.outcome()?.reason()))
    }

    /// What stands in the way on a move's target. It is `None` for an empty square, an enemy, or the moving piece
    /// itself.
    #[doc(hidden)]
    pub fn blocker(&self, origin: Square, target: Square) -> Option<Blocker<'_>> {
        if let Some(name) = self.neutral_at(target) {
            return Some(Blocker::Neutral(name));
        }
        (origin != target && self.side(self.turn()).contains(target)).then_some(Blocker::Own)
    }

    /// In the position after `mover` has played `mv`: what makes that illegal. A check is told before a prohibition.
    #[doc(hidden)]
    pub fn breach(&self, mover: Side, mv: Move) -> Option<Breach> {
        if self.rules.in_check(&self.state, mover) {
            return Some(Breach::Check);
        }
        self.rules.forbidden(&self.state, mv).map(Breach::Prohibition)
    }

    /// Why no legal move has these parts.
    pub(crate) fn refusal(&self, written: &Spelling) -> String {
        if let Some(cause) = self.refusal_by_ending() {
            return cause;
        }
        let game = self.description();
        if let Some(mv) = game.moves_written(written).find(|&mv| self.is_given(mv)) {
            return self
                .second_action_refusal(mv)
                .unwrap_or_else(|| self.first_action_refusal(game.coding().first(mv)));
        }
        match written.origin {
            Some(origin) => self.why_no_move_is_given(origin, written.target),
            None => self.why_no_drop_is_given(&written.prefix, written.target),
        }
    }

    /// Why no rule drops the piece with this letter on `target`.
    fn why_no_drop_is_given(&self, letter: &str, target: Square) -> String {
        let game = self.description();
        let mover = game.side_name(self.turn());
        // A piece that is dropped turned over is in the hand on its first face.
        let kind = game.kind_of_letter(letter.trim_start_matches('+')).unwrap_or(Kind::new(0));
        if game.has_hands() && self.in_hand(Piece::new(self.turn(), kind)) == 0 {
            return format!("{mover} has no {} in hand", game.kind_name(kind));
        }
        format!("no rule lets {mover} drop `{letter}` on {}", game.grid().name(target))
    }

    /// Why no rule gives a move between these squares that is written as the refused one was.
    fn why_no_move_is_given(&self, origin: Square, target: Square) -> String {
        let game = self.description();
        let mover = game.side_name(self.turn());
        let (from, to) = (game.grid().name(origin), game.grid().name(target));
        let Some(piece) = self.piece_at(origin) else { return format!("no piece stands on {from}") };
        let kind = game.kind_name(piece.kind);
        if piece.side != self.turn() {
            return format!("the {kind} on {from} is {}'s, and {mover} is to move", game.side_name(piece.side));
        }
        // A rule may give a move between these squares that is written otherwise, as a promotion is with its letter.
        let given: Vec<Move> = game.moves_between(Some(origin), target).filter(|&mv| self.is_given(mv)).collect();
        if let Some(&example) = given.first() {
            // A given move has no second action yet.
            let legal_firsts: Vec<Move> = self.legal_moves().into_iter().map(|mv| game.coding().first(mv)).collect();
            let legal = given.iter().filter(|mv| legal_firsts.contains(mv));
            let forms: Vec<String> = legal.map(|&mv| format!("`{}`", game.spell(mv))).collect();
            if forms.is_empty() {
                return self.first_action_refusal(example);
            }
            return format!("the {kind}'s move from {from} to {to} is written {}", forms.join(" or "));
        }
        match self.blocker(origin, target) {
            Some(Blocker::Neutral(neutral)) => format!("the {neutral} stands on {to}"),
            Some(Blocker::Own) => format!("{mover}'s own piece stands on {to}"),
            None if origin == target => format!("no rule lets the {kind} on {from} spend a move there"),
            None => format!("no rule lets the {kind} on {from} go to {to}"),
        }
    }

    /// What is wrong with a move's second action, or with its lack of one. It is `None` if no legal move has the same
    /// first action, for then that is to blame.
    fn second_action_refusal(&self, mv: Move) -> Option<String> {
        let game = self.description();
        let first = game.coding().first(mv);
        let legal_forms = self.legal_moves().into_iter().filter(|&other| game.coding().first(other) == first);
        // Each back end lists the moves in an order of its own, and all must give the same example.
        let example = game.spell(legal_forms.max()?);
        let Some((second_piece, square)) = game.second_piece(mv) else {
            return Some(format!("a second action must follow, as in `{example}`"));
        };
        let name = match second_piece.kind {
            Some(kind) => game.kind_name(kind),
            None => &game.neutral(second_piece.tag)?.name,
        };
        let at = game.grid().name(square);
        if self.after(first).occupied().contains(square) {
            return Some(format!("{at} is not empty for the {name}"));
        }
        Some(format!("the {name} may not follow on {at}; `{example}` is legal"))
    }

    /// Why a first action that some rule gives is not legal.
    fn first_action_refusal(&self, mv: Move) -> String {
        let game = self.description();
        let side = self.turn();
        let mover = game.side_name(side);
        let royal = game.royal_name();
        let after = self.after(mv);
        match after.breach(side, mv) {
            Some(Breach::Check) => {
                let checkers = after.checkers_of(side).into_iter();
                let names: Vec<String> = checkers.map(|square| after.mention(square)).collect();
                format!("it leaves {mover}'s {royal} in check from {}", names.join(" and "))
            }
            Some(Breach::Prohibition(index)) => format!("the rule `{}` forbids it", game.0.forbids[index]),
            None if after.royals(side).len() > game.0.royal_limit => {
                format!("{mover} may have at most {} of the {royal}", game.0.royal_limit)
            }
            // Of several moves that do the same, such as the passes of different pieces, only one is listed.
            None => match self.legal_move_leading_to(&after) {
                Some(other) if game.spell(other) != game.spell(mv) => format!("it is written `{}`", game.spell(other)),
                Some(_) => "it was made for another position".to_owned(),
                None => self.possible_causes(mv),
            },
        }
    }

    /// A legal move after which the position is `goal`, or `None` if there is no such move.
    fn legal_move_leading_to(&self, goal: &Self) -> Option<Move> {
        let key = goal.state.status().key;
        let is_goal = |position: Self| position.state.status().key == key && position.has_board_of(goal);
        self.legal_moves().iter().copied().find(|&mv| is_goal(self.after(mv)))
    }

    /// The reasons that are left for refusing a move. A back end cannot be asked which of them holds, so this names
    /// each that the game has.
    fn possible_causes(&self, mv: Move) -> String {
        let game = self.description();
        let action = &game.0.actions[mv.action()];
        let mut causes = Vec::new();
        if action.safely {
            causes.push(format!("the {} would not be safe on its way", game.kind_name(action.kind)));
        }
        if !game.0.second_pieces.is_empty() {
            causes.push("it has no legal second action".to_owned());
        }
        if !game.0.compels.is_empty() {
            causes.push(format!("another move is compulsory (`{}`)", game.0.compels.join("`, `")));
        }
        if causes.is_empty() { "it is not legal here".to_owned() } else { causes.join(", or ") }
    }

    /// A piece as a sentence names it: `the cannon on h3`. A square without a side's piece is `the point on h3`.
    pub(crate) fn mention(&self, square: Square) -> String {
        let game = self.description();
        let kind = self.piece_at(square).map_or("point", |piece| game.kind_name(piece.kind));
        format!("the {kind} on {}", game.grid().name(square))
    }
}
