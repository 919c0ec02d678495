//! Made-up positions, which reach in a few plies what random play from the start would seldom come to.
//!
//! The tests in `../random/` include this file too.

use fastrand::Rng;
use qigen_interpreter::Interpreter;
use qigen_rules_dsl::analysis::Reach;
use qigen_runtime::internal::{Diagram, Mark};
use qigen_runtime::{Kind, Piece, Rules, Side, Square};

/// One side in so many gets no royal piece.
const WITHOUT_ROYAL: u8 = 30;
/// One piece in so many may stand anywhere, and not only where play could take it.
const ASTRAY: u8 = 8;
/// Each kind of neutral piece stands on so many squares.
const NEUTRALS_PER_KIND: usize = 2;

/// Scatters one game's pieces over its board. No game need reach such a position, and the rules may refuse it.
pub struct Scatter<'a> {
    game: &'a Interpreter,
    reach: Reach,
}

impl<'a> Scatter<'a> {
    pub fn new(game: &'a Interpreter) -> Self {
        Self { game, reach: Reach::new(game.model()) }
    }

    /// Draws a FEN with up to `most` pieces besides the royal ones, and with whatever hands, marks and neutral pieces
    /// the game has.
    pub fn fen(&self, rng: &mut Rng, most: usize) -> String {
        let mut diagram = Diagram::empty(self.game.description());
        for piece in self.draw_pieces(rng, most) {
            self.place(piece, &mut diagram, rng);
        }
        diagram.turn = any_side(rng);
        self.fill_hands(&mut diagram, rng);
        self.add_tagged_marks(&mut diagram, rng);
        self.add_neutrals(&mut diagram, rng);
        self.add_untagged_marks(&mut diagram, rng);
        diagram.fen(self.game.description())
    }

    /// Draws each side's royal pieces, and then up to `most` others.
    fn draw_pieces(&self, rng: &mut Rng, most: usize) -> Vec<Piece> {
        let model = self.game.model();
        let (royal, common): (Vec<Kind>, Vec<Kind>) =
            model.kinds().partition(|&kind| model.royal_kinds().contains(kind));
        let mut pieces = Vec::new();
        for side in Side::BOTH {
            let royals = if one_in(WITHOUT_ROYAL, rng) { 0 } else { rng.usize(1..=model.royal_limit) };
            for _ in 0..royals {
                if let Some(&kind) = rng.choice(&royal) {
                    pieces.push(Piece::new(side, kind));
                }
            }
        }
        for _ in 0..rng.usize(1..=most) {
            if let Some(&kind) = rng.choice(&common) {
                pieces.push(Piece::new(any_side(rng), kind));
            }
        }
        pieces
    }

    /// Puts a piece on an empty square, mostly one to which play could take it. If there is none, it is left out.
    fn place(&self, piece: Piece, diagram: &mut Diagram, rng: &mut Rng) {
        let is_astray = one_in(ASTRAY, rng);
        let squares = if is_astray { self.game.model().board.squares } else { self.reach.of(piece.side, piece.kind) };
        let empty: Vec<Square> = squares.into_iter().filter(|square| diagram.cells[square.index()].is_none()).collect();
        if let Some(square) = rng.choice(empty) {
            diagram.cells[square.index()] = Some(piece);
        }
    }

    /// Gives each side pieces in hand, of the kinds that are written with one plain letter.
    fn fill_hands(&self, diagram: &mut Diagram, rng: &mut Rng) {
        let model = self.game.model();
        if !model.has_hands {
            return;
        }
        for kind in model.kinds().filter(|kind| model.pieces[kind.index()].letter().len() == 1) {
            for held in &mut diagram.extras.hands[kind.index()] {
                // None in ten cases of twelve, and otherwise one or two.
                *held = rng.u8(..12).saturating_sub(9);
            }
        }
    }

    /// Puts each mark until moved that has a tag of its own on about half of the pieces.
    fn add_tagged_marks(&self, diagram: &mut Diagram, rng: &mut Rng) {
        for (_, label) in self.game.model().named_marks() {
            if label.sort == Mark::UntilMoved && label.tag.is_some() {
                let marked = diagram.pieces().map(|(square, _)| square).filter(|_| rng.bool()).collect();
                *diagram.extras.labelled_mut(label) = marked;
            }
        }
    }

    fn add_neutrals(&self, diagram: &mut Diagram, rng: &mut Rng) {
        let model = self.game.model();
        for neutral in &model.neutrals {
            let without_piece = model.board.squares.filter(|square| diagram.cells[square.index()].is_none());
            let empty = without_piece & !diagram.extras.marks[Mark::Neutral as usize];
            for square in rng.choose_multiple(empty, NEUTRALS_PER_KIND) {
                diagram.extras.add_neutral(neutral.tag, square);
            }
        }
    }

    /// Gives about half of the pieces the mark that a FEN writes as castling rights, and about half the mark of a
    /// piece that has changed its kind.
    fn add_untagged_marks(&self, diagram: &mut Diagram, rng: &mut Rng) {
        for &mark in &self.game.model().marks {
            if !matches!(mark, Mark::UntilMoved | Mark::Changed) {
                continue;
            }
            let mut marked = Vec::new();
            for (square, piece) in diagram.pieces() {
                if rng.bool() && (mark == Mark::Changed || self.may_have_rights(square, piece)) {
                    marked.push(square);
                }
            }
            diagram.extras.marks[mark as usize] = marked.into_iter().collect();
        }
    }

    /// Whether a FEN could go on telling that this piece is unmoved, whatever is played.
    ///
    /// A FEN names such a piece only by its file. A *bearer* is a kind with a move that needs the mark.
    fn may_have_rights(&self, square: Square, piece: Piece) -> bool {
        let stores = &self.game.description().data().stores;
        let grid = self.game.model().board.grid;
        let home_rank = [0, grid.ranks() - 1][piece.side.index()];
        // A FEN records one such mark on a file, so no other piece that could bear it may get behind this one.
        if stores.bearers.len() > 1 && grid.rank(square) != home_rank {
            return false;
        }
        // Without partners, a file's letter passes from any other piece to a bearer that comes to that file.
        let is_only_for_bearers = stores.pairings.is_empty() && !stores.bearers.is_empty();
        !is_only_for_bearers || stores.bearers.contains(&piece.kind)
    }
}

/// Boards with as many moves as can be, on which a list of moves that is too short would overflow.
///
/// There are two for each kind. The side to move has pieces of that kind on about a half or a quarter of the squares,
/// and both hands are full.
pub fn crowded_boards(game: &Interpreter, rng: &mut Rng) -> Vec<Diagram> {
    let mut diagrams = Vec::new();
    for kind in game.model().kinds() {
        for squares_per_piece in [2, 4] {
            let mut diagram = Diagram::empty(game.description());
            diagram.turn = any_side(rng);
            for square in game.description().squares() {
                if one_in(squares_per_piece, rng) {
                    diagram.cells[square.index()] = Some(Piece::new(diagram.turn, kind));
                }
            }
            diagram.extras.hands.fill([u8::MAX; 2]);
            diagrams.push(diagram);
        }
    }
    diagrams
}

fn any_side(rng: &mut Rng) -> Side {
    Side::BOTH[rng.usize(..2)]
}

/// True once in so many draws, on average.
pub fn one_in(draws: u8, rng: &mut Rng) -> bool {
    rng.u8(..draws) == 0
}
