//! A variant's options, tied to the kinds and squares of the rules that were made of them.

use qigen_import::{Castling, Config, PieceType, Region};
use qigen_runtime::{Description, Kind, Piece, Side, Square, SquareSet};

use crate::material::Material;

pub(crate) struct Options {
    pub config: Config,
    /// By kind: the type whose moves it has.
    slots: Vec<PieceType>,
    /// By the letter's place in the alphabet, and then by whether it has a `+`.
    kinds: [[Option<Kind>; 2]; 26],
    /// By side.
    pub castling: [Castling; 2],
    /// By side: where it may capture en passant.
    pub en_passant_regions: [SquareSet; 2],
    /// Whether other pieces than the predefined pawn capture en passant.
    pub has_custom_en_passant: bool,
    /// Whether a promoted pawn that is taken goes to the hand as a pawn.
    pub demotes_victims: bool,
    pub material: Material,
}

impl Options {
    pub fn new(config: Config, game: &Description) -> Self {
        let slot_of = |kind| {
            let letter = game.letter(Piece::new(Side::First, kind));
            let base = letter.chars().next_back().and_then(|letter| config.type_of(letter));
            let slot = if letter.starts_with('+') { base.and_then(|base| config.promoted(base)) } else { base };
            slot.expect("the importer has made each kind of a type")
        };
        let slots: Vec<PieceType> = game.kinds().map(slot_of).collect();
        let faces = |letter: char| ["", "+"].map(|prefix| game.kind_of_letter(&format!("{prefix}{letter}")));
        let en_passant_region = |side| sided_region(&config, "enPassantRegion", side, game).unwrap_or(game.squares());
        Self {
            kinds: std::array::from_fn(|index| faces(char::from(b'A' + index as u8))),
            castling: Side::BOTH.map(|side| Castling::new(&config, side)),
            en_passant_regions: Side::BOTH.map(en_passant_region),
            has_custom_en_passant: !config.types_for_either("enPassantTypes").without(PieceType::PAWN).is_empty(),
            demotes_victims: config.flag("capturesToHand") && !config.flag("dropLoop"),
            material: Material::new(&config, &slots, game),
            slots,
            config,
        }
    }

    pub fn slot(&self, kind: Kind) -> PieceType {
        self.slots[kind.index()]
    }

    /// The piece of a letter in either case.
    pub fn piece(&self, letter: char, is_turned: bool) -> Option<Piece> {
        let index = (letter.to_ascii_uppercase() as usize).checked_sub('A' as usize)?;
        let side = if letter.is_ascii_uppercase() { Side::First } else { Side::Second };
        Some(Piece::new(side, self.kinds.get(index)?[usize::from(is_turned)]?))
    }

    pub fn region_of(&self, slot: PieceType, side: Side, game: &Description) -> SquareSet {
        mobility_region(&self.config, slot, side, game)
    }

    /// Whether a FEN has hands after its board.
    pub fn shows_hands(&self) -> bool {
        !self.config.flag("freeDrops") && (self.config.flag("pieceDrops") || self.config.flag("seirawanGating"))
    }

    /// The square of a file on a side's castling rank.
    pub fn castling_square(&self, side: Side, file: i32, game: &Description) -> Option<Square> {
        let rank = self.castling[side.index()].rank;
        game.grid().square(file.try_into().ok()?, rank.try_into().ok()?)
    }
}

/// The squares to which a side's pieces of a type are confined.
pub(crate) fn mobility_region(config: &Config, slot: PieceType, side: Side, game: &Description) -> SquareSet {
    let region = config.mobility_region(slot, side);
    region.map_or(game.squares(), |region| squares_of(region, game))
}

/// None if the option has not been given.
pub(crate) fn sided_region(config: &Config, option: &str, side: Side, game: &Description) -> Option<SquareSet> {
    config.region_for(option, side).map(|region| squares_of(region, game))
}

fn squares_of(region: Region, game: &Description) -> SquareSet {
    region.squares().filter_map(|at| game.grid().square(at.file as usize, at.rank as usize)).collect()
}
