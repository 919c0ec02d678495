//! Fairy-Stockfish's types of piece.

/// A slot for a piece: a predefined one, a custom one, or the king. Options are read in the order of the slots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PieceType(usize);

/// Each predefined type's option, and its moves.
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
const CUSTOM_SLOTS: usize = 25;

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
    pub const KING: Self = Self(PREDEFINED.len() + CUSTOM_SLOTS);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..=Self::KING.0).map(Self)
    }

    /// Each predefined type but the king, with its moves.
    pub fn predefined() -> impl Iterator<Item = (Self, &'static str)> {
        PREDEFINED.iter().enumerate().map(|(index, (_, betza))| (Self(index), *betza))
    }

    /// The predefined type, or the king, that has this option.
    pub fn named(option: &str) -> Option<Self> {
        let index = PREDEFINED.iter().position(|(known, _)| *known == option);
        index.map(Self).or((option == "king").then_some(Self::KING))
    }

    pub fn is_custom(self) -> bool {
        self.betza().is_none()
    }

    /// The option that gives it a letter.
    pub fn option(self) -> String {
        match PREDEFINED.get(self.0) {
            Some((option, _)) => (*option).to_owned(),
            None if self == Self::KING => "king".to_owned(),
            None => format!("customPiece{}", self.0 + 1 - PREDEFINED.len()),
        }
    }

    /// The option that confines one side's pieces of this type, but for the side.
    pub fn mobility_option(self, colour: &str) -> String {
        let option = self.option();
        format!("mobilityRegion{colour}{}{}", option[..1].to_uppercase(), &option[1..])
    }

    /// Its moves, unless a section gives others.
    pub fn betza(self) -> Option<&'static str> {
        PREDEFINED.get(self.0).map(|(_, betza)| *betza).or((self == Self::KING).then_some("K"))
    }
}
