//! Fairy-Stockfish's types of piece.

use std::ops::{BitAnd, BitOr, Sub};

use qigen_runtime::Side;

use crate::sides::colour;

/// A predefined type of piece, a custom one, or the king, in that order. A variant has those to which it gives a
/// letter, and their options are read in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PieceType(usize);

/// A set of types, with a bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct TypeSet(u64);

/// Each predefined type's option, and its moves in Betza's notation.
const PREDEFINED: [(&str, &str); 36] = [
    ("pawn", "fmWfceF"),
    ("knight", "N"),
    ("bishop", "B"),
    ("rook", "R"),
    ("queen", "Q"),
    ("fers", "F"),
    ("alfil", "A"),
    ("fersAlfil", "FA"),
    ("silver", "FfW"),
    ("aiwok", "RNF"),
    ("bers", "RF"),
    ("archbishop", "BN"),
    ("chancellor", "RN"),
    ("amazon", "QN"),
    ("knibis", "mNcB"),
    ("biskni", "mBcN"),
    ("kniroo", "mNcR"),
    ("rookni", "mRcN"),
    ("shogiPawn", "fW"),
    ("lance", "fR"),
    ("shogiKnight", "fN"),
    ("gold", "WfF"),
    ("dragonHorse", "BW"),
    ("clobber", "cW"),
    ("breakthrough", "fmWfF"),
    ("immobile", ""),
    ("cannon", "mRcpR"),
    ("janggiCannon", "pR"),
    ("soldier", "fsW"),
    ("horse", "nN"),
    ("elephant", "nA"),
    ("janggiElephant", "nZ"),
    ("banner", "RcpRnN"),
    ("wazir", "W"),
    ("commoner", "K"),
    ("centaur", "KN"),
];
/// The options `customPiece1` to `customPiece25`.
const CUSTOM_TYPES: usize = 25;

/// The types that some rule treats specially, by their places in [`PREDEFINED`].
impl PieceType {
    pub const PAWN: Self = Self(0);
    pub const KNIGHT: Self = Self(1);
    pub const BISHOP: Self = Self(2);
    pub const ROOK: Self = Self(3);
    pub const FERS: Self = Self(5);
    pub const BERS: Self = Self(10);
    pub const SHOGI_PAWN: Self = Self(18);
    pub const JANGGI_CANNON: Self = Self(27);
    pub const SOLDIER: Self = Self(28);
    pub const WAZIR: Self = Self(33);
    /// The *true king*, which is royal without any further option.
    pub const KING: Self = Self(PREDEFINED.len() + CUSTOM_TYPES);
}

impl PieceType {
    /// Returns each predefined type but the king, with its moves.
    pub(crate) fn predefined() -> impl Iterator<Item = (Self, &'static str)> {
        PREDEFINED.iter().enumerate().map(|(index, (_, betza))| (Self(index), *betza))
    }

    /// Returns the predefined type, or the king, that has this option.
    pub(crate) fn of_option(option: &str) -> Option<Self> {
        if option == "king" {
            return Some(Self::KING);
        }
        PREDEFINED.iter().position(|(known, _)| *known == option).map(Self)
    }

    pub fn is_custom(self) -> bool {
        self.betza().is_none()
    }

    /// Returns the option that gives this type a letter.
    pub fn option(self) -> String {
        match PREDEFINED.get(self.0) {
            Some((option, _)) => (*option).to_owned(),
            None if self == Self::KING => "king".to_owned(),
            None => format!("customPiece{}", self.0 + 1 - PREDEFINED.len()),
        }
    }

    /// Returns the option that confines a side's pieces of this type, such as `mobilityRegionWhiteKing`.
    pub(crate) fn mobility_option(self, side: Side) -> String {
        let option = self.option();
        format!("mobilityRegion{}{}{}", colour(side), option[..1].to_uppercase(), &option[1..])
    }

    /// Returns the moves that this type has unless a section gives others. A custom type has none.
    pub fn betza(self) -> Option<&'static str> {
        if self == Self::KING {
            return Some("K");
        }
        PREDEFINED.get(self.0).map(|(_, betza)| *betza)
    }
}

impl TypeSet {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self((1 << (PieceType::KING.0 + 1)) - 1);

    pub fn single(piece_type: PieceType) -> Self {
        Self(1 << piece_type.0)
    }

    #[must_use]
    pub fn with(self, piece_type: PieceType) -> Self {
        self | Self::single(piece_type)
    }

    #[must_use]
    pub fn without(self, piece_type: PieceType) -> Self {
        self - Self::single(piece_type)
    }

    pub fn insert(&mut self, piece_type: PieceType) {
        *self = self.with(piece_type);
    }

    pub fn contains(self, piece_type: PieceType) -> bool {
        self.intersects(Self::single(piece_type))
    }

    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Returns the types in their order.
    pub fn iter(self) -> impl Iterator<Item = PieceType> {
        let mut rest = self;
        std::iter::from_fn(move || {
            if rest.is_empty() {
                return None;
            }
            let first = PieceType(rest.0.trailing_zeros() as usize);
            rest = rest.without(first);
            Some(first)
        })
    }
}

impl BitAnd for TypeSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for TypeSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for TypeSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<PieceType> for TypeSet {
    fn from_iter<I: IntoIterator<Item = PieceType>>(types: I) -> Self {
        types.into_iter().fold(Self::EMPTY, Self::with)
    }
}
