//! Reading, checking and playing a move that comes from outside, and so may not be legal.

use crate::spelling::Spelling;
use crate::{Move, MoveError, Position, Rules, Square, SquareSet};
use qigen_text::excerpt;

impl<R: Rules> Position<R> {
    /// The move as text: see [`Description::spell`](crate::Description::spell).
    pub fn spell(&self, mv: Move) -> String {
        self.description().spell(mv)
    }

    /// The legal move that is written so.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let game = self.description();
        if let Some(mv) = game.find_by_exact_text(text, |target| self.legal_moves_to(SquareSet::single(target))) {
            return Ok(mv);
        }
        let error = |cause| MoveError::new(excerpt(text).into_owned(), cause);
        let written = self.read_spelling(text).map_err(error)?;
        // This rules out most of the moves, and is far cheaper than to ask whether they are legal.
        let has_its_piece = |&mv: &Move| {
            written.origin.is_none()
                || self.piece_at(mv.origin()).map(|piece| piece.kind) == game.action(mv).map(|action| action.kind)
        };
        let legal = game.moves_written(&written).filter(has_its_piece).find(|&mv| self.is_legal(mv));
        legal.ok_or_else(|| error(self.refusal(&written)))
    }

    /// The parts of a text. Of overlaid layers, a move that names none is on the one where its piece stands.
    #[doc(hidden)]
    pub fn read_spelling(&self, text: &str) -> Result<Spelling, String> {
        let grid = self.description().grid();
        let written = self.description().read_spelling(text)?;
        let above = |square| grid.above(square);
        let starts_above = |origin| {
            grid.layer(written.target) == 0 && grid.layer(origin) == 0 && self.piece_at(above(origin)).is_some()
        };
        if !grid.is_overlaid() || !written.origin.is_some_and(starts_above) {
            return Ok(written);
        }
        Ok(Spelling {
            origin: written.origin.map(above),
            via: written.via.map(above),
            target: above(written.target),
            ..written
        })
    }

    /// Plays a move if it is legal, and otherwise leaves the position as it is.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.check_move(mv)?;
        self.play_unchecked(mv);
        Ok(())
    }

    /// Fails, with the reason, unless a move is legal.
    pub(crate) fn check_move(&self, mv: Move) -> Result<(), MoveError> {
        if self.is_legal(mv) {
            return Ok(());
        }
        Err(MoveError::new(self.spell(mv), self.refusal(&self.description().spelling(mv))))
    }

    /// The moves between two squares that some rule gives, before check and the prohibitions judge them.
    #[doc(hidden)]
    pub fn candidates(&self, origin: Square, target: Square) -> impl Iterator<Item = Move> {
        let kind = self.piece_at(origin).map(|piece| piece.kind);
        let actions = (0..).zip(&self.description().0.actions);
        let own_actions = actions.filter(move |(_, action)| Some(action.kind) == kind && !action.drops);
        own_actions.map(move |(index, _)| Move::new(origin, target, index)).filter(|&mv| self.is_given(mv))
    }

    /// Whether some rule gives a move's first action, before check and the prohibitions judge it.
    pub(crate) fn is_given(&self, mv: Move) -> bool {
        self.rules.rule(&self.state, mv).is_some()
    }
}
