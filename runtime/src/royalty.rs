//! The royal pieces of a position, and the pieces that check or shield them.

use crate::{Piece, Position, Rules, Side, Square, SquareSet};

impl<R: Rules> Position<R> {
    /// The squares of a side's royal pieces. A game may give it none, or several.
    #[inline]
    pub fn royals(&self, side: Side) -> SquareSet {
        let kinds = self.description().royal_kinds();
        kinds.fold(SquareSet::EMPTY, |all, kind| all | self.pieces(Piece::new(side, kind)))
    }

    /// The square of a side's royal piece, if it has exactly one.
    #[inline]
    pub fn royal_square(&self, side: Side) -> Option<Square> {
        let royals = self.royals(side);
        if royals.len() == 1 { royals.first() } else { None }
    }

    /// The enemy pieces that give check to the side to move.
    ///
    /// ```
    /// let position: qigen_generated::xiangqi::Position = "4k4/9/4n4/9/9/9/9/4C4/9/3K5 b".parse()?;
    /// let names = |squares: qigen_runtime::SquareSet| squares.into_iter().map(|at| position.description().grid().name(at));
    /// assert!(names(position.checkers()).eq(["e3"]));
    /// assert!(names(position.checked_royals()).eq(["e10"]));
    /// # Ok::<(), qigen_runtime::FenError>(())
    /// ```
    #[inline]
    pub fn checkers(&self) -> SquareSet {
        self.checkers_of(self.turn())
    }

    /// The pieces that hold a side in check.
    #[inline]
    pub(crate) fn checkers_of(&self, side: Side) -> SquareSet {
        if !self.rules.in_check(&self.state, side) {
            return SquareSet::EMPTY;
        }
        self.royals(side).flat_map(|royal| self.attackers(!side, royal))
    }

    /// The royal pieces of the side to move that are attacked, if it is in check.
    pub fn checked_royals(&self) -> SquareSet {
        if !self.is_check() {
            return SquareSet::EMPTY;
        }
        self.royals(self.turn()).filter(|royal| !self.attackers(!self.turn(), royal).is_empty())
    }

    /// The pieces of a side without which it would be in check from one more enemy piece.
    ///
    /// That takes in a piece on a horse's leg, and both screens before a cannon. It leaves out a piece that only a
    /// prohibition holds in place, such as one between two generals. The board is set up anew without each piece in
    /// turn, so this takes some microseconds. Listing the legal moves does not need it.
    ///
    /// ```
    /// use qigen_runtime::Side;
    ///
    /// let position: qigen_generated::xiangqi::Position = "4k4/4a4/4n4/9/9/9/9/4C4/9/3K5 b".parse()?;
    /// assert_eq!(position.pinned(Side::Second).len(), 2);
    /// # Ok::<(), qigen_runtime::FenError>(())
    /// ```
    pub fn pinned(&self, side: Side) -> SquareSet {
        let known_checkers = self.checkers_of(side);
        let diagram = self.diagram();
        (self.side(side) & !self.royals(side)).filter(|square| {
            let mut lifted = diagram.clone();
            lifted.clear(square);
            let exposed = self.with_diagram(&lifted);
            !(exposed.checkers_of(side) & !known_checkers).is_empty()
        })
    }
}
