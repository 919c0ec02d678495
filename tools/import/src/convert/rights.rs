//! A FEN's third field: the rights to castle, to gate and to leap, as Fairy-Stockfish reads them.

use std::collections::BTreeSet;

use super::{Converter, SIDES};
use crate::config::Config;
use crate::region::{self, letter};
use crate::start::Start;
use crate::types::PieceType;

/// One side's rights. All are files of its castling rank.
#[derive(Default)]
pub struct Rights {
    /// The piece that would castle.
    pub king: Option<i32>,
    /// Whether another of its type stands on that rank.
    pub has_rival: bool,
    /// The partners with which it may castle.
    pub rooks: BTreeSet<i32>,
    /// The pieces that may gate or leap.
    pub gates: BTreeSet<i32>,
}

/// The options by which one side's letters are read.
pub struct Castling {
    /// Counted from 0 at the first side's edge.
    pub rank: i32,
    pub king_type: Option<PieceType>,
    pub rook_types: BTreeSet<PieceType>,
    side: usize,
    last_file: i32,
    may_castle: bool,
    /// Where the king stands that castles, if there are several.
    king_file: i32,
    /// Where the search for each wing's partner begins.
    short_file: i32,
    long_file: i32,
    has_gates: bool,
    gates_need_a_hand: bool,
}

impl Castling {
    pub fn new(config: &Config, side: usize) -> Self {
        let last_file = config.number("maxFile");
        Self {
            rank: config.castling_rank(side),
            king_type: config.sided_type("castlingKingPiece")[side],
            rook_types: config.sided_types("castlingRookPieces")[side].clone(),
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

    /// Reads a third field. `own` gives the type of the side's piece on a file of its castling rank. A letter that names
    /// no right is passed over.
    pub fn read(&self, letters: &str, holds_a_piece: bool, own: impl Fn(i32) -> Option<PieceType>) -> Rights {
        let is_rook = |file: &i32| own(*file).is_some_and(|slot| self.rook_types.contains(&slot));
        let is_king = |file: &i32| own(*file).is_some() && own(*file) == self.king_type;
        let kings: Vec<i32> = (0..=self.last_file).filter(is_king).collect();
        let king = match kings[..] {
            [only] => Some(only),
            _ => Some(self.king_file).filter(|file| kings.contains(file)),
        };
        let king = king.filter(|_| self.may_castle);
        let mut rights = Rights { king, has_rival: kings.len() > 1, ..Rights::default() };
        let may_gate = self.may_gate(holds_a_piece);

        for letter in letters.chars().filter(|letter| usize::from(letter.is_lowercase()) == self.side) {
            let letter = letter.to_ascii_lowercase();
            let is_wing = self.may_castle && matches!(letter, 'k' | 'q');
            // The search for a wing's partner ends at the far edge, and what stands there gets a gate.
            let file = match letter {
                'k' if is_wing => (0..=self.short_file).rfind(is_rook).or(Some(0)),
                'q' if is_wing => (self.long_file..=self.last_file).find(is_rook).or(Some(self.last_file)),
                _ => region::file(letter.encode_utf8(&mut [0; 4])),
            };
            if self.has_gates {
                rights.gates.extend(file.filter(|&file| own(file).is_some()));
                rights.gates.extend(rights.king.filter(|_| is_wing));
            }
            if let Some(file) = file.filter(is_rook).filter(|_| is_wing || !may_gate) {
                rights.grant(file);
            }
        }
        if rights.rooks.is_empty() && may_gate && rights.king.is_some_and(|king| rights.gates.contains(&king)) {
            rights.gates.clone().into_iter().filter(is_rook).for_each(|file| rights.grant(file));
        }
        rights
    }
}

impl Rights {
    pub(super) fn at_start(config: &Config, start: &Start, side: usize) -> Self {
        let castling = Castling::new(config, side);
        let own = |file| start.at((castling.rank, file)).filter(|man| man.side == side).map(|man| man.slot(config));
        castling.read(&start.rights, start.in_hand().any(|man| man.side == side), own)
    }

    /// A wing has one partner, the last that is named.
    fn grant(&mut self, rook: i32) {
        if let Some(king) = self.king.filter(|&king| king != rook) {
            self.rooks.retain(|&other| (other > king) != (rook > king));
            self.rooks.insert(rook);
        }
    }
}

impl Converter<'_> {
    /// The third field, with only the letters that give a right.
    pub(super) fn rights_field(&self) -> String {
        let [first, second] = SIDES.map(|side| self.rights_letters(side));
        first.to_ascii_uppercase() + &second
    }

    fn rights_letters(&self, side: usize) -> String {
        let Rights { king, rooks, gates, has_rival } = &self.rights[side];
        let rank = self.config.castling_rank(side);
        let partners = self.partner_types();
        let is_partner = |file| {
            self.start.at((rank, file)).is_some_and(|man| man.side == side && partners.contains(&man.slot(self.config)))
        };
        let mut letters = String::new();
        let mut unnamed = if self.has_gates() { gates.clone() } else { BTreeSet::new() };
        for &rook in rooks.iter().rev() {
            let (wing, mut outside) =
                if Some(rook) > *king { ('k', rook + 1..self.board.files) } else { ('q', 0..rook) };
            unnamed.remove(&rook);
            if outside.any(is_partner) || *has_rival && letter(rook) != 'k' {
                letters.push(letter(rook));
            } else {
                letters.push(wing);
                unnamed.retain(|&file| Some(file) != *king);
            }
        }
        letters.extend(unnamed.into_iter().map(letter));
        letters
    }
}
