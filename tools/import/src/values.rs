//! The values of the options that take one of a few words.
//!
//! Most of those options also take `none`, which is no value here: `Config` gives `None` for it.

/// Declares enums whose variants are each written as one word.
macro_rules! words {
    ($($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl $name {
            /// Each variant's word, in the order of the variants.
            pub const WORDS: &[&str] = &[$($word),*];

            pub(crate) fn from_word(word: &str) -> Option<Self> {
                match word {
                    $($word => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    )*};
}

words! {
    /// What an ending is worth to the side that it befalls: `stalemateValue` and the like.
    Outcome {
        Win = "win",
        Loss = "loss",
        Draw = "draw",
    }

    /// `wallingRule`: where a side puts a wall after each move.
    WallingRule {
        /// On a square to which the piece could move on, as in the game of the Amazons.
        Arrow = "arrow",
        /// Anywhere, but there is only one wall, which moves.
        Duck = "duck",
        /// On the edge of the board, or beside another wall.
        Edge = "edge",
        /// On the square that the piece has left.
        Past = "past",
        /// Anywhere.
        Static = "static",
    }

    /// `chasingRule`: which perpetual chases lose.
    ChasingRule {
        /// Those that the Asian Xiangqi Federation forbids.
        Asian = "axf",
    }

    /// `countingRule`: how long the stronger side of an endgame has for its mate.
    CountingRule {
        Makruk = "makruk",
        Cambodian = "cambodian",
        Asean = "asean",
    }

    /// `materialCounting`: who wins a game that would be drawn.
    MaterialCounting {
        /// The side with more of the points that `borrowed.ini` lists.
        Janggi = "janggi",
        /// The side with more pieces.
        Unweighted = "unweighted",
        WhiteDrawOdds = "whitedrawodds",
        BlackDrawOdds = "blackdrawodds",
    }

    /// `enclosingDrop`: how a dropped piece must stand to the others.
    EnclosingDrop {
        /// It must enclose a row of enemies.
        Reversi = "reversi",
        /// It must be next to an own piece.
        Ataxx = "ataxx",
        /// As for `ataxx`.
        Quadwrangle = "quadwrangle",
        /// It must not be beside an enemy on a rank or a file.
        Snort = "snort",
        /// It slides in from any edge.
        AnySide = "anyside",
        /// It falls down its file.
        Top = "top",
    }

    /// `flipEnclosedPieces`: which enemies a move turns into own pieces.
    FlipRule {
        /// The rows that it encloses.
        Reversi = "reversi",
        /// The neighbours of its target.
        Ataxx = "ataxx",
        /// The neighbours of its target, but for a drop only if an own piece is among them.
        Quadwrangle = "quadwrangle",
    }

    /// `variantTemplate`: the game that a GUI should take a variant to be like. The option takes any word, and these
    /// are the ones that change the usual notation.
    Template {
        Shogi = "shogi",
    }
}

impl Outcome {
    /// Returns the outcome's word, which is the same in a rule file.
    pub(crate) fn word(self) -> &'static str {
        Self::WORDS[self as usize]
    }

    /// Returns what the other side gets.
    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Win => Self::Loss,
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
        }
    }
}
