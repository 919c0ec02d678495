//! The letters of a FEN's third field.
//!
//! The field names the pieces that bear the game's first mark `until moved`, in capitals for the first side. Most often
//! that mark is the right to castle. In a partner move such as castling, the *leader* is the piece that moves, the
//! king, and the *partner* is the one that it meets, a rook.
//!
//! `K` and `Q` are the *wings*: a leader's outermost partners, towards the last file and towards the first. Where the
//! leader needs a mark of its own, a wing's letter stands for that too.
//!
//! A file's letter names one square of that file, which is the first of these that exists:
//!
//! 1. The rearmost on which a partner may be met.
//! 2. In a game without partners, that of the rearmost piece with a move that needs the mark.
//! 3. The rearmost of all.

use crate::diagram::Diagram;
use crate::{Bits, Description, Side, Square, SquareSet};

/// How many couples there is room for at first: as many as in chess, with its four rooks.
const USUAL_COUPLES: usize = 4;

/// The reader and writer of the third field for one board. The same letter names other squares on other boards.
pub(crate) struct Rights<'a> {
    diagram: &'a Diagram,
    game: &'a Description,
    couples: Vec<Couple>,
}

/// A partner that stands where it may be met, and a leader on its rank. Whether either is marked does not matter.
#[derive(Clone, Copy)]
struct Couple {
    side: Side,
    partner: Square,
    leader: Square,
    /// Whether the leader needs a mark of its own.
    leader_needs_mark: bool,
}

impl<'a> Rights<'a> {
    /// Finds the couples on a board.
    pub fn new(diagram: &'a Diagram, game: &'a Description) -> Self {
        let mut couples = Vec::with_capacity(USUAL_COUPLES);
        for rank in game.partner_move_ranks() {
            // A bit for each file on which the side has such a piece.
            let mut leaders = 0;
            let mut partners = 0;
            for (file, cell) in diagram.cells[rank.first_square..][..game.grid().files()].iter().enumerate() {
                let Some(piece) = cell.filter(|piece| piece.side == rank.side) else { continue };
                leaders |= u64::from(piece.kind == rank.leader) << file;
                partners |= (rank.partners >> piece.kind.index() & 1) << file;
            }
            let squares = |files: u64| {
                Bits::from_words([files]).into_iter().map(|file| Square::new((rank.first_square + file.index()) as u8))
            };
            for leader in squares(leaders) {
                for partner in squares(partners & rank.files).filter(|&partner| partner != leader) {
                    couples.push(Couple {
                        side: rank.side,
                        partner,
                        leader,
                        leader_needs_mark: rank.leader_needs_mark,
                    });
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
            let is_wing = matches!(letter, 'k' | 'q');
            // A shuffled game names a wing by its file, which can mean nothing else once the hand is empty.
            let is_file_of_wing = || self.game.0.shuffle.is_some() && self.has_empty_hand(side);
            if let Some(leader) = self.leader_needing_mark(square)
                && (is_wing || is_file_of_wing())
            {
                squares |= SquareSet::single(leader);
            }
        }
        squares
    }

    /// The letters for the marked squares: each side's partners from the last file to the first, and then its other
    /// pieces from the first file to the last. A square that no letter names is left out.
    pub fn write(&self, marked: SquareSet) -> String {
        let mut text = String::new();
        for side in Side::BOTH {
            let own = marked.filter(|square| self.has_piece_on(side, square));
            let partners = self.partners(side, own);
            let mut others = own & !partners;
            let start = text.len();
            for square in partners {
                let wing = self.wing_letter(side, square);
                // The wing's letter says that the leader is marked too.
                if wing.is_some()
                    && let Some(leader) = self.leader_needing_mark(square)
                {
                    others &= !SquareSet::single(leader);
                }
                if let Some(letter) = wing.or_else(|| self.file_letter(side, square)) {
                    // The partners are visited from the first file on, and written from the last.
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

    /// Those of a side's marked pieces that a leader may still meet.
    pub fn partners(&self, side: Side, marked: SquareSet) -> SquareSet {
        let can_meet = |square| self.leader_needing_mark(square).is_none_or(|leader| marked.contains(leader));
        let standing: SquareSet = self.couples_of(side).map(|couple| couple.partner).collect();
        (marked & standing).filter(can_meet)
    }

    /// The leaders that would meet any of these partners.
    pub fn leaders(&self, partners: SquareSet) -> SquareSet {
        self.couples.iter().filter(|couple| partners.contains(couple.partner)).map(|couple| couple.leader).collect()
    }

    /// The `k` or `q` that names a square, if one does. A shuffled game has none: it always names the files, as
    /// Shredder-FEN does.
    fn wing_letter(&self, side: Side, square: Square) -> Option<char> {
        if self.game.0.shuffle.is_some() {
            return None;
        }
        ['k', 'q'].into_iter().find(|&wing| self.square_of(side, wing) == Some(square))
    }

    /// The letter of a square's file, unless that letter would be read as another square.
    fn file_letter(&self, side: Side, square: Square) -> Option<char> {
        let grid = self.game.grid();
        Some(grid.letter(grid.file(square))).filter(|&file| self.square_of(side, file) == Some(square))
    }

    fn couples_of(&self, side: Side) -> impl Iterator<Item = &Couple> {
        self.couples.iter().filter(move |couple| couple.side == side)
    }

    fn has_empty_hand(&self, side: Side) -> bool {
        self.diagram.in_hand().all(|(piece, _)| piece.side != side)
    }

    fn has_piece_on(&self, side: Side, square: Square) -> bool {
        self.diagram.cells[square.index()].is_some_and(|piece| piece.side == side)
    }

    /// The leader of the partner on `square`, if it has one that needs a mark of its own.
    fn leader_needing_mark(&self, square: Square) -> Option<Square> {
        self.couples
            .iter()
            .find(|couple| couple.partner == square && couple.leader_needs_mark)
            .map(|couple| couple.leader)
    }

    /// The square that a letter in lower case names for a side, or `None` if it finds no piece.
    fn square_of(&self, side: Side, letter: char) -> Option<Square> {
        let wing = self.couples_of(side).filter(|couple| (couple.partner > couple.leader) == (letter == 'k'));
        match letter {
            // In a game without partners, `k` is the eleventh file. No board has a file `q`.
            'k' if !self.game.0.stores.pairings.is_empty() => wing.map(|couple| couple.partner).max(),
            'q' => wing.map(|couple| couple.partner).min(),
            _ => self.square_on_file(side, letter),
        }
    }

    /// The square that a file's letter names, if a piece of the side stands on it.
    fn square_on_file(&self, side: Side, letter: char) -> Option<Square> {
        let game = self.game;
        let grid = game.grid();
        let stores = &game.0.stores;
        let rearmost = |squares: SquareSet| {
            let squares = squares.into_iter().filter(|&square| grid.letter(grid.file(square)) == letter);
            if side == Side::First { squares.min() } else { squares.max() }
        };
        let partner_squares =
            stores.pairings.iter().fold(SquareSet::EMPTY, |all, pairing| all | pairing.squares[side.index()]);
        let is_bearer = |square: Square| {
            self.diagram.cells[square.index()]
                .is_some_and(|piece| piece.side == side && stores.bearers.contains(&piece.kind))
        };
        let bearer = || if stores.pairings.is_empty() { rearmost(game.squares().filter(is_bearer)) } else { None };
        let square = rearmost(partner_squares).or_else(bearer).or_else(|| rearmost(game.squares()))?;
        self.has_piece_on(side, square).then_some(square)
    }
}
