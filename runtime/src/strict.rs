//! The strict reading of a FEN, for a position that a stranger wants to play from.

use crate::diagram::Diagram;
use crate::fen::{MarkFields, Rights, read_squares, unused_field};
use crate::label::Label;
use crate::rules::PositionState;
use crate::{FenError, FenField, Move, Piece, Position, Rules, Side, Square, SquareSet};
use qigen_text::excerpt;

impl<R: Rules> Position<R> {
    /// Reads a FEN as [`Position::from_fen`] does, and also refuses:
    ///
    /// - a side that has no royal piece though it begins with one, or has one though it could never get any;
    /// - a royal piece outside the squares between which it moves;
    /// - a position that a prohibition rules out, whatever the last move was, as it does two generals that face each
    ///   other;
    /// - a letter of the third field that names no piece, or one that has left its first square;
    /// - a square in the fourth field that no last move can have passed.
    ///
    /// ```
    /// use qigen_generated::xiangqi::{Position, Rules};
    ///
    /// let facing = "4k4/9/9/9/9/9/9/9/9/4K4 w";
    /// assert!(Position::from_fen(Rules, facing).is_ok());
    /// let error = Position::from_fen_strict(Rules, facing).unwrap_err();
    /// assert_eq!(error.cause(), "`flying-general` forbids any move of black that leads here");
    /// ```
    pub fn from_fen_strict(rules: R, fen: &str) -> Result<Self, FenError> {
        let diagram = Diagram::parse(rules.description(), fen)?;
        let position = Self::from_fitting_diagram(rules.clone(), &diagram)?;
        let start = Self::new(rules);
        let MarkFields { rights, en_passant } = MarkFields::of(position.description(), fen);
        for side in Side::BOTH {
            position.check_royals(side, &start).map_err(FenField::Position.blame())?;
        }
        position.check_prohibitions(&start).map_err(FenField::Position.blame())?;
        if let Some(letters) = rights {
            position.check_rights(&letters, &start).map_err(FenField::Rights.blame())?;
        }
        if let Some(squares) = en_passant {
            position.check_trail(&squares).map_err(FenField::EnPassant.blame())?;
        }
        Ok(position)
    }

    /// Fails if a side has more or fewer royal pieces than play could give it, or has one where it cannot go.
    fn check_royals(&self, side: Side, start: &Self) -> Result<(), String> {
        let game = self.description();
        let owner = game.side_name(side);
        let royal = game.royal_name();
        let found = self.count_royals(side);
        let begins_with_royal = start.count_royals(side) > 0;
        let can_gain_royal = game.0.actions.iter().any(|action| action.becomes.is_some_and(|kind| game.is_royal(kind)));
        if found == 0 && begins_with_royal {
            return Err(format!("{owner} has no {royal}"));
        }
        if found > 0 && !begins_with_royal && !can_gain_royal {
            return Err(format!("{owner} has a {royal}, and plays without one"));
        }
        if found > game.0.royal_limit {
            return Err(format!("{owner} has {found} of the {royal}, with those in hand"));
        }
        match (self.royals(side) & !game.0.plausibility.royal_squares[side.index()]).first() {
            Some(stray) => Err(format!("{owner}'s {royal} cannot stand on {}", game.grid().name(stray))),
            None => Ok(()),
        }
    }

    /// A side's royal pieces, on the board and in hand.
    fn count_royals(&self, side: Side) -> usize {
        let held = self.description().royal_kinds().map(|kind| self.in_hand(Piece::new(side, kind)));
        self.royals(side).len() + held.sum::<usize>()
    }

    /// Fails if a prohibition forbids every move that leads to this position.
    fn check_prohibitions(&self, start: &Self) -> Result<(), String> {
        let game = self.description();
        let Some(forbid) = self.standing_prohibition() else { return Ok(()) };
        // No move has led to the start position, so what holds there is allowed.
        if self.has_board_of(start) {
            return Ok(());
        }
        let mover = game.side_name(self.state.status().mover);
        Err(format!("`{}` forbids any move of {mover} that leads here", game.0.forbids[forbid]))
    }

    /// The index of the first prohibition that holds, if it is one that reads nothing but the position.
    fn standing_prohibition(&self) -> Option<usize> {
        let game = self.description();
        let is_standing = &game.0.plausibility.standing_forbids;
        if !is_standing.contains(&true) || game.0.actions.is_empty() {
            return None;
        }
        // Any move will do, since those prohibitions do not look at it.
        let square = game.squares().first()?;
        self.rules.forbidden(&self.state, Move::new(square, square, 0)).filter(|&forbid| is_standing[forbid])
    }

    /// Fails unless each letter of the third field names a piece that could have kept that right since the start.
    fn check_rights(&self, letters: &str, start: &Self) -> Result<(), String> {
        let game = self.description();
        if !game.has_label(Label::RIGHTS) {
            return Err(unused_field(game, letters));
        }
        let diagram = self.diagram();
        let rights = Rights::new(&diagram, game);
        let first_marks = start.state.extras().labelled(Label::RIGHTS);
        // That a piece has moved can be told only if the game always begins alike, and with some rights.
        let has_fixed_start = !first_marks.is_empty() && game.0.shuffle.is_none() && game.0.setups.is_empty();
        for letter in letters.split_inclusive(|_| true) {
            let named = rights.read(letter);
            if named.filter(|square| self.could_use_right(square, &rights)).is_empty() {
                return Err(format!("`{letter}` names no piece that could have that right"));
            }
            // Where a second action may use the mark, a rook keeps it after its king has moved.
            let is_castling = game.0.second_pieces.is_empty() || matches!(letter, "K" | "Q" | "k" | "q");
            let pieces = if is_castling { named | rights.leaders(named) } else { named };
            let has_moved = |&square: &Square| self.piece_at(square) != start.piece_at(square);
            if has_fixed_start && let Some(moved) = pieces.into_iter().find(has_moved) {
                let square = game.grid().name(moved);
                return Err(format!(
                    "`{letter}` needs the piece on {square} not to have moved, but it began elsewhere"
                ));
            }
        }
        Ok(())
    }

    /// Whether the mark of the third field could be of any use to the piece on a square.
    fn could_use_right(&self, square: Square, rights: &Rights<'_>) -> bool {
        let game = &self.description().0;
        let is_bearer = self.piece_at(square).is_some_and(|piece| game.stores.bearers.contains(&piece.kind));
        let is_partner = !rights.leaders(SquareSet::single(square)).is_empty();
        // Where the mark is not only for castling, the description does not say which pieces use it.
        let has_other_uses = !game.second_pieces.is_empty() || game.stores.pairings.is_empty();
        is_bearer || is_partner || has_other_uses
    }

    /// Fails unless some last move can have left the squares of the fourth field as its *trail*, as a double step does.
    fn check_trail(&self, text: &str) -> Result<(), String> {
        let game = self.description();
        if !game.has_label(Label::EN_PASSANT) {
            return Err(unused_field(game, text));
        }
        let trail = read_squares(game, text)?;
        let actions = &game.0.plausibility.trailing_actions;
        // No action is listed if the board cannot tell the last move.
        // In a turn of several moves, the move that left the trail need not be the last.
        if actions.is_empty() || game.0.stores.long_turns {
            return Ok(());
        }
        let mover = !self.turn();
        let empty = game.squares() & !self.occupied();
        for &index in actions {
            let action = &game.0.actions[usize::from(index)];
            for target in self.pieces(Piece::new(mover, action.becomes.unwrap_or(action.kind))) {
                if empty.into_iter().any(|origin| self.could_be_last_move(Move::new(origin, target, index), trail)) {
                    return Ok(());
                }
            }
        }
        Err(format!("no last move of {} can have passed {}", game.side_name(mover), excerpt(text)))
    }

    /// Whether a quiet move could have led here, and left this trail. It is taken back, and then played again.
    fn could_be_last_move(&self, mv: Move, trail: SquareSet) -> bool {
        let game = self.description();
        let mover = !self.turn();
        let mut earlier = self.diagram();
        earlier.clear(mv.target());
        earlier.cells[mv.origin().index()] = game.action(mv).map(|action| Piece::new(mover, action.kind));
        earlier.turn = mover;
        let before = self.with_diagram(&earlier);
        if !before.is_legal(mv) {
            return false;
        }
        // Many programs name the square that was passed, even where the rules would not mark it.
        let way = game.grid().run(mv.origin(), mv.target()).map_or(SquareSet::EMPTY, SquareSet::from_iter);
        let passed = way & !SquareSet::single(mv.origin());
        (trail & !(passed | before.after(mv).en_passant())).is_empty()
    }
}
