//! The letters of a FEN's third field.
//!
//! They name marked pieces, in capitals for the first side. A file's letter is one square of that file: the
//! rearmost on which a piece may be met as a partner, or in a game without partners the rearmost piece with a move
//! that needs the mark, or else the one on the side's first rank.
//! `K` and `Q` are the outermost partners of a piece that `meets` them, towards the last file and the first. Where
//! that piece needs a mark of its own to meet them, they stand for that too.

use crate::diagram::Diagram;
use crate::{Bits, Description, Side, Square, SquareSet};

/// As in chess, with its four rooks.
const USUAL_COUPLES: usize = 4;

/// A board, with what its third field is read and written by.
pub(crate) struct Rights<'a> {
    diagram: &'a Diagram,
    game: &'a Description,
    couples: Vec<Couple>,
}

/// A piece that stands where it may be met, and a piece on its rank that would meet it.
#[derive(Clone, Copy)]
struct Couple {
    side: Side,
    partner: Square,
    leader: Square,
    /// Whether the leader needs a mark of its own.
    is_mutual: bool,
}

impl<'a> Rights<'a> {
    pub fn new(diagram: &'a Diagram, game: &'a Description) -> Self {
        let mut couples = Vec::with_capacity(USUAL_COUPLES);
        for rank in game.partner_move_ranks() {
            let (mut leaders, mut partners) = (0, 0);
            for (file, cell) in diagram.cells[rank.first..][..game.grid().files()].iter().enumerate() {
                let Some(piece) = cell.filter(|piece| piece.side == rank.side) else { continue };
                leaders |= u64::from(piece.kind == rank.leader) << file;
                partners |= (rank.partners >> piece.kind.index() & 1) << file;
            }
            let squares = |files: u64| {
                Bits::from_words([files]).into_iter().map(|file| Square::new((rank.first + file.index()) as u8))
            };
            for leader in squares(leaders) {
                for partner in squares(partners & rank.files).filter(|&partner| partner != leader) {
                    couples.push(Couple { side: rank.side, partner, leader, is_mutual: rank.is_mutual });
                }
            }
        }
        Self { diagram, game, couples }
    }

    /// The squares that the letters name. A letter that finds no piece is dropped: many programs leave one standing.
    pub fn read(&self, text: &str) -> SquareSet {
        let mut squares = SquareSet::EMPTY;
        for letter in text.chars() {
            let side = if letter.is_ascii_uppercase() { Side::First } else { Side::Second };
            let letter = letter.to_ascii_lowercase();
            let Some(square) = self.square_of(side, letter) else { continue };
            squares |= SquareSet::single(square);
            // A shuffled game names a wing by its file, which can mean nothing else once the hand is empty.
            let is_bare =
                || self.game.0.shuffle.is_some() && self.diagram.in_hand().all(|(piece, _)| piece.side != side);
            if let Some(leader) = self.leader(square).filter(|_| matches!(letter, 'k' | 'q') || is_bare()) {
                squares |= SquareSet::single(leader);
            }
        }
        squares
    }

    /// Each side's partners from the last file to the first, and then its other pieces from the first to the last.
    pub fn write(&self, marked: SquareSet) -> String {
        let mut text = String::new();
        for side in Side::BOTH {
            let own = marked.filter(|square| self.has_piece_on(side, square));
            let partners = self.partners(side, own);
            let (start, mut others) = (text.len(), own & !partners);
            for square in partners {
                let wing = self.wing_letter(side, square);
                if let Some(leader) = wing.and(self.leader(square)) {
                    others &= !SquareSet::single(leader);
                }
                if let Some(letter) = wing.or_else(|| self.file_letter(side, square)) {
                    text.insert(start, letter);
                }
            }
            text.extend(others.into_iter().filter_map(|square| self.file_letter(side, square)));
            if side == Side::First {
                text.make_ascii_uppercase();
            }
        }
        text
    }

    /// Those of a side's marked pieces that another may still meet.
    pub fn partners(&self, side: Side, marked: SquareSet) -> SquareSet {
        let can_meet = |square| self.leader(square).is_none_or(|leader| marked.contains(leader));
        let standing: SquareSet = self.couples_of(side).map(|couple| couple.partner).collect();
        (marked & standing).filter(can_meet)
    }

    /// The pieces that would meet any of these.
    pub fn leaders(&self, partners: SquareSet) -> SquareSet {
        self.couples.iter().filter(|couple| partners.contains(couple.partner)).map(|couple| couple.leader).collect()
    }

    /// A shuffled game has none: it always names the files, as Shredder does.
    fn wing_letter(&self, side: Side, square: Square) -> Option<char> {
        let mut wings = ['k', 'q'].into_iter().filter(|_| self.game.0.shuffle.is_none());
        wings.find(|&wing| self.square_of(side, wing) == Some(square))
    }

    fn file_letter(&self, side: Side, square: Square) -> Option<char> {
        let grid = self.game.grid();
        Some(grid.letter(grid.file(square))).filter(|&file| self.square_of(side, file) == Some(square))
    }

    fn couples_of(&self, side: Side) -> impl Iterator<Item = &Couple> {
        self.couples.iter().filter(move |couple| couple.side == side)
    }

    fn has_piece_on(&self, side: Side, square: Square) -> bool {
        self.diagram.cells[square.index()].is_some_and(|piece| piece.side == side)
    }

    /// The piece that would meet the one on `square`, if it needs a mark of its own for that.
    fn leader(&self, square: Square) -> Option<Square> {
        self.couples.iter().find(|couple| couple.partner == square && couple.is_mutual).map(|couple| couple.leader)
    }

    /// The square that a letter in lower case names.
    fn square_of(&self, side: Side, letter: char) -> Option<Square> {
        let wing = self.couples_of(side).filter(|couple| (couple.partner > couple.leader) == (letter == 'k'));
        match letter {
            'k' if !self.game.0.stores.pairings.is_empty() => wing.map(|couple| couple.partner).max(),
            'q' => wing.map(|couple| couple.partner).min(),
            _ => self.square_on_file(side, letter),
        }
    }

    fn square_on_file(&self, side: Side, letter: char) -> Option<Square> {
        let (game, grid, stores) = (self.game, self.game.grid(), &self.game.0.stores);
        let rearmost = |squares: SquareSet| {
            let squares = squares.into_iter().filter(|&square| grid.letter(grid.file(square)) == letter);
            if side == Side::First { squares.min() } else { squares.max() }
        };
        let partner_move =
            stores.pairings.iter().fold(SquareSet::EMPTY, |all, pairing| all | pairing.squares[side.index()]);
        let is_bearer = |square: Square| {
            self.diagram.cells[square.index()]
                .is_some_and(|piece| piece.side == side && stores.bearers.contains(&piece.kind))
        };
        let bearers = || rearmost(game.squares().filter(is_bearer)).filter(|_| stores.pairings.is_empty());
        let square = rearmost(partner_move).or_else(bearers).or_else(|| rearmost(game.squares()))?;
        self.has_piece_on(side, square).then_some(square)
    }
}
