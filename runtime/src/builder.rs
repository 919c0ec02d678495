//! A position that is set up piece by piece.

use crate::diagram::Diagram;
use crate::fen::{Rights, needs_bearer, needs_first_face};
use crate::label::{Label, Mark};
use crate::{Description, FenError, FenField, Piece, Position, Rules, Side, Square, SquareSet};
use qigen_text::excerpt;

/// A position under construction, which need not be legal until it is built.
///
/// No step fails. The first one that makes no sense for the game is the error of [`build`](Self::build).
///
/// ```
/// use qigen_generated::xiangqi::{Rules, kinds};
/// use qigen_runtime::{Piece, PositionBuilder, Rules as _, Side};
///
/// let at = |name| Rules.description().grid().parse(name).unwrap();
/// let position = PositionBuilder::new(Rules)
///     .put(at("d1"), Piece::new(Side::First, kinds::GENERAL))
///     .put(at("e10"), Piece::new(Side::Second, kinds::GENERAL))
///     .put(at("a2"), Piece::new(Side::First, kinds::CHARIOT))
///     .build()?;
/// let bare = position.edit().remove(at("a2")).set_turn(Side::Second).build()?;
/// assert_eq!(bare.to_string(), "4k4/9/9/9/9/9/9/9/9/3K5 b - - 0 1");
/// # Ok::<(), qigen_runtime::FenError>(())
/// ```
#[derive(Clone)]
pub struct PositionBuilder<R: Rules> {
    rules: R,
    diagram: Diagram,
    /// The mistake of the first step that made one.
    error: Option<FenError>,
}

impl<R: Rules> Position<R> {
    /// A builder that begins with this position. Like a FEN, it forgets what the last move was.
    pub fn edit(&self) -> PositionBuilder<R> {
        PositionBuilder { rules: self.rules.clone(), diagram: self.diagram(), error: None }
    }
}

impl<R: Rules> PositionBuilder<R> {
    /// An empty board, with the first side to move.
    pub fn new(rules: R) -> Self {
        Self { diagram: Diagram::empty(rules.description()), rules, error: None }
    }

    /// Puts a piece on a square, in place of any other. It bears no mark.
    pub fn put(&mut self, square: Square, piece: Piece) -> &mut Self {
        if self.require_squares(SquareSet::single(square)) && self.require_kind_of(piece) {
            self.lift(square);
            self.diagram.cells[square.index()] = Some(piece);
        }
        self
    }

    /// Puts the neutral piece of this name on a square, in place of any other piece.
    pub fn put_neutral(&mut self, square: Square, name: &str) -> &mut Self {
        let neutral = self.game().0.neutrals.iter().find(|neutral| neutral.name == name);
        let Some(tag) = neutral.map(|neutral| neutral.tag) else {
            return self.fail_for_lack(FenField::Board, &format!("neutral piece `{}`", excerpt(name)));
        };
        if self.require_squares(SquareSet::single(square)) {
            self.lift(square);
            self.diagram.extras.add_neutral(tag, square);
        }
        self
    }

    /// Takes any piece off a square, with its marks.
    pub fn remove(&mut self, square: Square) -> &mut Self {
        if self.require_squares(SquareSet::single(square)) {
            self.lift(square);
        }
        self
    }

    /// Sets how many of a piece its side holds in hand.
    pub fn set_in_hand(&mut self, piece: Piece, count: u8) -> &mut Self {
        if !self.game().has_hands() {
            return self.fail_for_lack(FenField::Board, "pieces in hand");
        }
        if !self.require_kind_of(piece) {
            return self;
        }
        let letter = self.game().letter(piece);
        if letter.starts_with('+') {
            return self.fail(FenField::Board, needs_first_face(&letter));
        }
        self.diagram.extras.hands[piece.kind.index()][piece.side.index()] = count;
        self
    }

    /// Gives the turn to a side, which has not yet moved in it.
    pub fn set_turn(&mut self, side: Side) -> &mut Self {
        self.diagram.turn = side;
        self.diagram.made = 0;
        self
    }

    /// Sets the FEN's third field, such as `KQk` or `-`. It is read against the pieces that stand on the board now.
    pub fn set_rights(&mut self, letters: &str) -> &mut Self {
        *self.diagram.extras.labelled_mut(Label::RIGHTS) = SquareSet::EMPTY;
        if letters == "-" {
            return self;
        }
        match self.diagram.read_rights_field(self.rules.description(), letters) {
            Ok(()) => self,
            Err(cause) => self.fail(FenField::Rights, cause),
        }
    }

    /// Sets the squares of the FEN's fourth field. As in a FEN, they are dropped if no move can use them.
    pub fn set_en_passant(&mut self, squares: SquareSet) -> &mut Self {
        if !squares.is_empty() && !self.game().has_label(Label::EN_PASSANT) {
            return self.fail_for_lack(FenField::EnPassant, "mark for one ply");
        }
        self.set_label(Label::EN_PASSANT, squares)
    }

    /// Sets the squares that bear one of the game's marks. One that lasts until its piece moves needs that piece.
    pub fn set_mark(&mut self, name: &str, squares: SquareSet) -> &mut Self {
        let Some(label) = self.game().label(name) else {
            return self.fail_for_lack(FenField::Marks, &format!("mark `{}`", excerpt(name)));
        };
        let empty = self.game().squares() & !self.diagram.occupied();
        if label.sort == Mark::UntilMoved
            && let Some(bare) = (squares & empty).first()
        {
            return self.fail(FenField::Marks, needs_bearer(self.game(), bare, name));
        }
        self.set_label(label, squares)
    }

    /// Sets a side's counter, or one that the sides share.
    pub fn set_counter(&mut self, name: &str, side: Side, value: u16) -> &mut Self {
        let Some(counter) = self.diagram.extras.counter_mut(self.rules.description(), name, side) else {
            return self.fail_for_lack(FenField::Counter, &format!("counter `{}`", excerpt(name)));
        };
        *counter = value;
        self
    }

    /// Sets the plies counted towards the move limit.
    pub fn set_halfmove_clock(&mut self, plies: u32) -> &mut Self {
        self.diagram.clock = plies;
        self
    }

    /// Sets the number of the move being played, which is at least 1.
    pub fn set_move_number(&mut self, number: u32) -> &mut Self {
        self.diagram.move_number = number.max(1);
        self
    }

    /// The position, judged as [`Position::from_fen`] judges one. A right to castle goes with either of its pieces.
    pub fn build(&self) -> Result<Position<R>, FenError> {
        if let Some(error) = &self.error {
            return Err(error.clone());
        }
        let mut diagram = self.diagram.clone();
        // Where a FEN has only letters for the rights, the position keeps no more than those can say.
        if self.game().0.stores.named_marks.iter().any(|mark| mark.label == Label::RIGHTS && !mark.is_listed) {
            let rights = Rights::new(&self.diagram, self.game());
            let marked = diagram.extras.labelled_mut(Label::RIGHTS);
            *marked &= rights.read(&rights.write(*marked));
        }
        Position::from_diagram(self.rules.clone(), &diagram)
    }

    fn game(&self) -> &Description {
        self.rules.description()
    }

    /// Clears a square. Where only a rook bears the right to castle, it loses that with its king.
    fn lift(&mut self, square: Square) {
        let game = self.rules.description();
        // Where a second action may use the mark, the king bears one of its own.
        if game.has_label(Label::RIGHTS) && game.0.second_pieces.is_empty() {
            let rights = Rights::new(&self.diagram, game);
            let marked = self.diagram.extras.labelled(Label::RIGHTS);
            let kept = marked.filter(|partner| !rights.leaders(SquareSet::single(partner)).contains(square));
            *self.diagram.extras.labelled_mut(Label::RIGHTS) = kept;
        }
        self.diagram.clear(square);
    }

    fn set_label(&mut self, label: Label, squares: SquareSet) -> &mut Self {
        if self.require_squares(squares) {
            *self.diagram.extras.labelled_mut(label) = squares;
        }
        self
    }

    /// Whether all the squares are on the board. If not, that is noted as a mistake.
    fn require_squares(&mut self, squares: SquareSet) -> bool {
        let Some(stray) = (squares & !self.game().squares()).first() else { return true };
        self.fail_for_lack(FenField::Board, &format!("square with the index {}", stray.index()));
        false
    }

    /// Whether the game has the piece's kind. If not, that is noted as a mistake.
    fn require_kind_of(&mut self, piece: Piece) -> bool {
        let is_known = self.game().kinds().any(|kind| kind == piece.kind);
        if !is_known {
            self.fail_for_lack(FenField::Board, &format!("kind with the index {}", piece.kind.index()));
        }
        is_known
    }

    /// Notes the mistake of asking for something that the game does not have.
    fn fail_for_lack(&mut self, field: FenField, what: &str) -> &mut Self {
        self.fail(field, format!("{} has no {what}", self.game().name()))
    }

    /// Notes a mistake, unless an earlier step has made one.
    fn fail(&mut self, field: FenField, cause: String) -> &mut Self {
        self.error.get_or_insert(FenError::new(field, cause));
        self
    }
}
