//! From a FEN or a diagram to a position, with the few checks that the move generators rely on.
//!
//! `strict.rs` has the further checks for a position that should look as if it came from play.

use crate::diagram::Diagram;
use crate::label::Label;
use crate::{Description, FenError, FenField, Move, Position, Rules, Side, SquareSet};
use qigen_sort::Order;

impl<R: Rules> Position<R> {
    /// Reads a FEN.
    ///
    /// It is refused if it does not fit the board, has more royal pieces than the game allows, or has the side that
    /// just moved in check. A position that merely could not arise in play is accepted, and rights that the game has no
    /// use for are ignored. In a game that has the notation `usi`, a text that can only be an SFEN is read as one.
    pub fn from_fen(rules: R, fen: &str) -> Result<Self, FenError> {
        let diagram = Diagram::parse(rules.description(), fen)?;
        Self::from_fitting_diagram(rules, &diagram)
    }

    /// Reads an SFEN, as lishogi writes it. It is judged as a FEN is.
    ///
    /// ```
    /// use qigen_generated::shogi::{Position, Rules};
    ///
    /// let position = Position::from_sfen(Rules, "4k4/9/9/9/9/9/9/9/4K4 b 2Pb 41")?;
    /// assert_eq!(position.to_string(), "4k4/9/9/9/9/9/9/9/4K4[PPb] w - - 0 21");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_sfen(rules: R, sfen: &str) -> Result<Self, FenError> {
        let diagram = Diagram::parse_sfen(rules.description(), sfen)?;
        Self::from_fitting_diagram(rules, &diagram)
    }

    /// The position that a diagram shows. It is judged as a FEN is.
    #[doc(hidden)]
    pub fn from_diagram(rules: R, diagram: &Diagram) -> Result<Self, FenError> {
        check_shape(diagram, rules.description())?;
        Self::from_fitting_diagram(rules, diagram)
    }

    /// The position that a diagram shows, with all its marks, and even if the side that has just moved is in check.
    #[doc(hidden)]
    pub fn from_diagram_as_drawn(rules: R, diagram: &Diagram) -> Result<Self, FenError> {
        check_shape(diagram, rules.description())?;
        Self::arrange_within_royal_limit(rules, diagram)
    }

    /// The position that a diagram of the right shape shows, unless it has too many royal pieces.
    fn arrange_within_royal_limit(rules: R, diagram: &Diagram) -> Result<Self, FenError> {
        let position = Self { state: rules.arrange(diagram), rules };
        let game = position.description();
        for side in Side::BOTH {
            let found = position.royals(side).len();
            let limit = game.0.royal_limit;
            if found > limit {
                let owner = game.side_name(side);
                let royal = game.royal_name();
                let cause = format!("{owner} has {found} of the {royal}, and may have at most {limit}");
                return Err(FenError::new(FenField::Position, cause));
            }
        }
        Ok(position)
    }

    /// The position that a diagram of the right shape shows, if the rules accept it.
    pub(crate) fn from_fitting_diagram(rules: R, diagram: &Diagram) -> Result<Self, FenError> {
        let position = Self::arrange_within_royal_limit(rules, diagram)?;
        let game = position.description();
        // Within a turn, an earlier move of that turn may have given the check.
        if diagram.made == 0 && position.rules.in_check(&position.state, !diagram.turn) {
            let (waiting, moving) = (game.side_name(!diagram.turn), game.side_name(diagram.turn));
            return Err(FenError::new(FenField::Position, format!("{waiting} is in check, but {moving} is to move")));
        }
        Ok(position.without_idle_marks(diagram))
    }

    /// The position without the marks of its fourth field, if they change no move. `diagram` is the position's own.
    ///
    /// Many programs name an en passant square after each double step. One that no move can use would make two
    /// positions of one.
    fn without_idle_marks(self, diagram: &Diagram) -> Self {
        let marked = diagram.extras.labelled(Label::EN_PASSANT);
        // Within a turn the mark is the mover's own, and the moves that may use it are still to come.
        if marked.is_empty() || diagram.made > 0 {
            return self;
        }
        let mut bare = diagram.clone();
        *bare.extras.labelled_mut(Label::EN_PASSANT) = SquareSet::EMPTY;
        let bare = self.with_diagram(&bare);
        // Counting is quicker than listing, and mostly shows a mark that is of use.
        if bare.count_moves() != self.count_moves() {
            return self;
        }
        let are_idle = self.legal_moves_and_candidates(marked) == bare.legal_moves_and_candidates(marked);
        if are_idle { bare } else { self }
    }

    /// The legal moves, and each move to one of these squares that some rule gives even if it is not legal, in order.
    fn legal_moves_and_candidates(&self, targets: SquareSet) -> Vec<Move> {
        let mut moves = self.legal_moves().to_vec();
        for origin in self.side(self.turn()) {
            for target in targets {
                moves.extend(self.candidates(origin, target));
            }
        }
        moves.order();
        moves
    }
}

/// Fails unless a diagram that was not read from a FEN is one of this game. A back end may panic on any other.
fn check_shape(diagram: &Diagram, game: &Description) -> Result<(), FenError> {
    if diagram.has_shape_of(game) {
        return Ok(());
    }
    Err(FenError::new(FenField::Board, format!("it is not a board of {}", game.name())))
}
