//! A variant's options, tied to the kinds and squares of the rules that were made of them.
//!
//! The rules know *kinds*, and Fairy-Stockfish knows *types*. They are matched by their letters: the kind `P` has the
//! type of that letter, and the kind `+P` has the type to which `promotedPieceType` turns it.

use qigen_import::{Castling, Config, PieceType};
use qigen_runtime::{Description, Kind, Piece, Side, Square, SquareSet};

use crate::material::Material;
use crate::regions::sided_region;

/// The letters from `A` to `Z`.
const LETTERS: usize = 26;

pub(crate) struct Options {
    pub config: Config,
    /// By kind: the type whose moves it has.
    types: Vec<PieceType>,
    /// By the letter's place in the alphabet, and then by [`Face`]: the kind that a FEN writes so.
    kinds: [[Option<Kind>; 2]; LETTERS],
    /// By side: how its rights in a FEN are read.
    pub castling: [Castling; 2],
    /// By side: where it may capture en passant.
    pub en_passant_regions: [SquareSet; 2],
    /// Whether only the predefined pawn has an initial move or captures en passant.
    pub has_orthodox_en_passant: bool,
    /// Whether a promoted pawn that is taken goes to the hand as a pawn.
    pub demotes_victims: bool,
    pub material: Material,
}

/// Which side of a piece is up.
#[derive(Clone, Copy)]
pub(crate) enum Face {
    First,
    /// The piece is turned over as in shogi, and has a `+` before its letter.
    Second,
}

impl Options {
    /// `game` must have been converted from `config`.
    pub fn new(config: Config, game: &Description) -> Self {
        let type_of = |kind| type_of_kind(kind, &config, game).expect("the importer has made each kind of a type");
        let types: Vec<PieceType> = game.kinds().map(type_of).collect();
        let faces = |letter: char| ["", "+"].map(|prefix| game.kind_of_letter(&format!("{prefix}{letter}")));
        let en_passant_region = |side| sided_region(&config, "enPassantRegion", side, game).unwrap_or(game.squares());
        Self {
            kinds: std::array::from_fn(|index| faces(char::from(b'A' + index as u8))),
            castling: Side::BOTH.map(|side| Castling::new(&config, side)),
            en_passant_regions: Side::BOTH.map(en_passant_region),
            has_orthodox_en_passant: has_orthodox_en_passant(&config),
            demotes_victims: config.flag("capturesToHand") && !config.flag("dropLoop"),
            material: Material::new(&config, &types, game),
            types,
            config,
        }
    }

    /// Returns the type whose moves a kind has.
    pub fn type_of(&self, kind: Kind) -> PieceType {
        self.types[kind.index()]
    }

    /// Returns the piece of a letter in a FEN, whose case tells the side, or `None` if the game has no such piece.
    pub fn piece(&self, letter: char, face: Face) -> Option<Piece> {
        let index = (letter.to_ascii_uppercase() as usize).checked_sub('A' as usize)?;
        let kind = self.kinds.get(index)?[face as usize]?;
        Some(Piece::new(side_of_letter(letter), kind))
    }

    /// Whether a FEN has hands after its board.
    pub fn shows_hands(&self) -> bool {
        !self.config.flag("freeDrops") && self.config.lets_pieces_enter()
    }

    /// Returns the square of a file on a side's castling rank, or `None` if that is off the board.
    pub fn castling_square(&self, side: Side, file: i32, game: &Description) -> Option<Square> {
        let rank = self.castling[side.index()].rank;
        game.grid().square(file.try_into().ok()?, rank.try_into().ok()?)
    }
}

/// Returns the side that a FEN writes in the case of this letter.
pub(crate) fn side_of_letter(letter: char) -> Side {
    if letter.is_ascii_uppercase() { Side::First } else { Side::Second }
}

fn type_of_kind(kind: Kind, config: &Config, game: &Description) -> Option<PieceType> {
    let letter = game.letter_of(Piece::new(Side::First, kind));
    let base = config.type_of(letter.chars().next_back()?)?;
    if letter.starts_with('+') { config.promoted_type(base) } else { Some(base) }
}

fn has_orthodox_en_passant(config: &Config) -> bool {
    let other_takers = config.types_for_either("enPassantTypes").without(PieceType::PAWN);
    // Betza's `i` makes a move an initial one.
    let has_other_initial_move =
        config.pieces.iter().any(|(piece_type, piece)| piece_type.is_custom() && piece.betza.contains('i'));
    other_takers.is_empty() && !has_other_initial_move
}
