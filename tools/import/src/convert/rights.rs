//! A FEN's third field: the rights to castle, to gate and to leap, as Fairy-Stockfish reads them.
//!
//! `K` and `Q` name the outermost partner on a wing, and any other letter names a file. In a game with `gating`, each
//! letter also makes a *gate* of its square: the piece there has not moved, so that it may let a piece enter from the
//! hand, or make its opening leap. `K` and `Q` make one of the king's square too.

use std::collections::BTreeSet;

use qigen_runtime::Side;

use super::Converter;
use crate::config::Config;
use crate::region::parse_file;
use crate::sides::side_of_letter;
use crate::squares::{Square, file_letter};
use crate::start::Start;
use crate::types::{PieceType, TypeSet};

/// One side's rights. Each number is a file of its castling rank, counted from 0.
#[derive(Default)]
pub struct Rights {
    /// The piece that would castle, if the side has one and the game has castling.
    pub king: Option<i32>,
    /// Whether several pieces of the king's type stand on that rank.
    pub has_several_kings: bool,
    /// The partners with which the king may castle, at most one on each wing.
    pub rooks: BTreeSet<i32>,
    /// The pieces that may gate or leap.
    pub gates: BTreeSet<i32>,
}

/// The options by which one side's letters are read.
pub struct Castling {
    /// The side's castling rank, counted from 0 at the first side's edge.
    pub rank: i32,
    pub king_type: Option<PieceType>,
    pub rook_types: TypeSet,
    side: Side,
    last_file: i32,
    may_castle: bool,
    /// Where the king stands that castles, if there are several.
    king_file: i32,
    /// Where the search for each wing's partner begins.
    short_file: i32,
    long_file: i32,
    has_gates: bool,
    /// Whether the gates are of no use to a side whose hand is empty.
    gates_need_a_hand: bool,
}

impl Castling {
    pub fn new(config: &Config, side: Side) -> Self {
        let last_file = config.number("maxFile");
        Self {
            rank: config.castling_rank(side),
            king_type: config.one_type_for("castlingKingPiece", side),
            rook_types: config.types_for("castlingRookPieces", side),
            side,
            last_file,
            may_castle: config.flag("castling"),
            king_file: config.number("castlingKingFile"),
            short_file: config.given_number("castlingRookKingsideFile").unwrap_or(last_file),
            long_file: config.number("castlingRookQueensideFile"),
            has_gates: config.flag("gating"),
            gates_need_a_hand: config.flag("seirawanGating") && !config.flag("capturesToHand"),
        }
    }

    /// Whether a file's letter is a gate. With nothing left to gate it is a right to castle, as in Chess960.
    pub fn may_gate(&self, holds_a_piece: bool) -> bool {
        self.has_gates && (holds_a_piece || !self.gates_need_a_hand)
    }

    /// Reads the side's rights from a third field. A letter that names no right is passed over.
    ///
    /// `type_on` gives the type of the side's own piece on a file of its castling rank, if one stands there.
    pub fn read(&self, letters: &str, holds_a_piece: bool, type_on: &dyn Fn(i32) -> Option<PieceType>) -> Rights {
        let is_rook = |file: &i32| type_on(*file).is_some_and(|piece_type| self.rook_types.contains(piece_type));
        let may_gate = self.may_gate(holds_a_piece);
        let mut rights = self.find_king(type_on);

        for letter in letters.chars().filter(|&letter| side_of_letter(letter) == self.side) {
            let letter = letter.to_ascii_lowercase();
            let is_wing = self.may_castle && matches!(letter, 'k' | 'q');
            // The search for a wing's partner ends at the far edge, and what stands there gets a gate.
            let file = match letter {
                'k' if is_wing => (0..=self.short_file).rfind(is_rook).or(Some(0)),
                'q' if is_wing => (self.long_file..=self.last_file).find(is_rook).or(Some(self.last_file)),
                _ => parse_file(letter.encode_utf8(&mut [0; 4])),
            };
            let Some(file) = file else { continue };
            if self.has_gates && type_on(file).is_some() {
                rights.gates.insert(file);
            }
            if let Some(king) = rights.king
                && self.has_gates
                && is_wing
            {
                rights.gates.insert(king);
            }
            if is_rook(&file) && (is_wing || !may_gate) {
                rights.grant(file);
            }
        }
        // Where all the letters are files, as in a shuffled game, a king and a partner that may both gate may castle.
        if rights.rooks.is_empty() && may_gate && rights.king_has_gate() {
            for file in rights.gates.clone().into_iter().filter(is_rook) {
                rights.grant(file);
            }
        }
        rights
    }

    /// Returns rights that have nothing yet but their king.
    fn find_king(&self, type_on: &dyn Fn(i32) -> Option<PieceType>) -> Rights {
        let is_king = |file: &i32| type_on(*file).is_some_and(|piece_type| Some(piece_type) == self.king_type);
        let kings: Vec<i32> = (0..=self.last_file).filter(is_king).collect();
        let king = if !self.may_castle {
            None
        } else if let [only] = kings[..] {
            Some(only)
        } else {
            kings.contains(&self.king_file).then_some(self.king_file)
        };
        Rights { king, has_several_kings: kings.len() > 1, ..Rights::default() }
    }
}

impl Rights {
    pub(super) fn at_start(config: &Config, start: &Start, side: Side) -> Self {
        let castling = Castling::new(config, side);
        let type_on = |file| Some(start.own_at(Square { rank: castling.rank, file }, side)?.piece_type(config));
        let holds_a_piece = start.in_hand().any(|piece| piece.side == side);
        castling.read(&start.rights, holds_a_piece, &type_on)
    }

    pub(super) fn king_has_gate(&self) -> bool {
        self.king.is_some_and(|king| self.gates.contains(&king))
    }

    /// Lets the king castle with the piece on a file. A wing has one partner, the last that is named.
    fn grant(&mut self, rook: i32) {
        if let Some(king) = self.king.filter(|&king| king != rook) {
            self.rooks.retain(|&other| (other > king) != (rook > king));
            self.rooks.insert(rook);
        }
    }
}

impl Converter<'_> {
    /// Returns the start position's third field, with only the letters that give a right.
    pub(super) fn rights_field(&self) -> String {
        self.rights_letters(Side::First).to_ascii_uppercase() + &self.rights_letters(Side::Second)
    }

    /// Returns a side's rights to castle, short and then long, and then the gates that those do not imply.
    fn rights_letters(&self, side: Side) -> String {
        let Rights { king, rooks, gates, has_several_kings } = &self.rights[side];
        let rank = self.config.castling_rank(side);
        let is_partner = |file| {
            let piece = self.start.own_at(Square { rank, file }, side);
            piece.is_some_and(|piece| self.partner_types().contains(piece.piece_type(self.config)))
        };
        let mut letters = String::new();
        let mut unnamed_gates = if self.has_gates() { gates.clone() } else { BTreeSet::new() };
        for &rook in rooks.iter().rev() {
            unnamed_gates.remove(&rook);
            let is_short = Some(rook) > *king;
            let mut further_out = if is_short { rook + 1..self.board.files } else { 0..rook };
            // A wing's letter would name another partner, or not say which king. But the file `k` has no other letter.
            if further_out.any(is_partner) || *has_several_kings && file_letter(rook) != 'k' {
                letters.push(file_letter(rook));
            } else {
                letters.push(if is_short { 'k' } else { 'q' });
                unnamed_gates.retain(|&file| Some(file) != *king);
            }
        }
        letters.extend(unnamed_gates.into_iter().map(file_letter));
        letters
    }
}
