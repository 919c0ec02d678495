//! The words with which players write a game's moves.

use qigen_runtime::{Kind, Side};

/// One way to write a game's moves: a style, and the words that fill it in.
#[derive(Clone, Debug)]
pub struct Notation {
    pub name: String,
    pub style: Style,
    /// Each sign's words, by side. A sign may have several entries. The first word is written, and all are read.
    pub words: Vec<(Sign, [Vec<String>; 2])>,
}

/// The shape of a written move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// The origin and the target, as in `e2e4`.
    Coordinates,
    /// Coordinates with ranks from 0.
    Iccs,
    /// Standard algebraic notation, as in `Nf3`.
    San,
    /// Piece, file, direction and number.
    Wxf,
    /// Two digits for each square.
    Numeric,
    /// Coordinates with files numbered from the right, and ranks lettered from the top.
    Usi,
    /// The target, the piece, and if need be the way that it comes.
    Japanese,
    /// The side, two digits for each square, and the piece that arrives.
    Csa,
}

/// What a word stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Piece(Kind),
    /// The numbers from 1, in order.
    Numbers,
    /// The side that moves.
    Sides,
    Forward,
    Backward,
    Sideways,
    /// The foremost of several like pieces on one file. `Middle` and `Rear` are the others.
    Front,
    Middle,
    Rear,
    /// The piece changes its kind.
    Becomes,
    Capture,
    Check,
    Pass,
    /// The target is that of the move before.
    Same,
    Drop,
    /// The piece could have changed, and does not.
    Stays,
    /// The piece comes from the left. `Right` and `Straight` likewise tell apart like pieces that could make the move.
    Left,
    Right,
    Straight,
}

impl Style {
    /// Each style, as a rule file names it.
    pub const NAMES: [(&str, Self); 8] = [
        ("coordinates", Self::Coordinates),
        ("iccs", Self::Iccs),
        ("san", Self::San),
        ("wxf", Self::Wxf),
        ("numeric", Self::Numeric),
        ("usi", Self::Usi),
        ("japanese", Self::Japanese),
        ("csa", Self::Csa),
    ];

    /// Whether the style writes a rank as a number after the letter of its file.
    pub fn names_ranks(self) -> bool {
        matches!(self, Self::Coordinates | Self::Iccs | Self::San)
    }

    /// Whether the style writes more than squares.
    pub fn has_words(self) -> bool {
        match self {
            Self::Coordinates | Self::Iccs | Self::Usi => false,
            Self::San | Self::Wxf | Self::Numeric | Self::Japanese | Self::Csa => true,
        }
    }

    /// The signs that the style has besides the pieces, each with its usual words. A `|` parts the first side's from
    /// the second's.
    pub fn signs(self) -> &'static [(Sign, &'static str)] {
        match self {
            Self::Coordinates | Self::Iccs | Self::San | Self::Usi => &[],
            Self::Csa => &[(Sign::Sides, "+ | -")],
            Self::Japanese => &[
                (Sign::Sides, "▲ ☗ ▼ | △ ☖ ▽"),
                (Sign::Numbers, "一 二 三 四 五 六 七 八 九 十 十一 十二 十三 十四 十五 十六"),
                (Sign::Same, "同 仝"),
                (Sign::Drop, "打"),
                (Sign::Becomes, "成"),
                (Sign::Stays, "不成 生"),
                (Sign::Forward, "上 行 入"),
                (Sign::Backward, "引 下"),
                (Sign::Sideways, "寄"),
                (Sign::Left, "左"),
                (Sign::Right, "右"),
                (Sign::Straight, "直"),
            ],
            Self::Wxf => &[
                (Sign::Numbers, "1 2 3 4 5 6 7 8 9"),
                (Sign::Forward, "+"),
                (Sign::Backward, "-"),
                (Sign::Sideways, "= ."),
                (Sign::Front, "+"),
                (Sign::Middle, "= ."),
                (Sign::Rear, "-"),
                (Sign::Becomes, "="),
            ],
            Self::Numeric => {
                &[(Sign::Sides, ""), (Sign::Becomes, "="), (Sign::Capture, "x"), (Sign::Check, "+"), (Sign::Pass, "")]
            }
        }
    }
}

impl Sign {
    /// Each sign but the pieces, as a rule file names it.
    pub const WORDS: [(&str, Self); 18] = [
        ("numbers", Self::Numbers),
        ("sides", Self::Sides),
        ("forward", Self::Forward),
        ("backward", Self::Backward),
        ("sideways", Self::Sideways),
        ("front", Self::Front),
        ("middle", Self::Middle),
        ("rear", Self::Rear),
        ("becomes", Self::Becomes),
        ("capture", Self::Capture),
        ("check", Self::Check),
        ("pass", Self::Pass),
        ("same", Self::Same),
        ("drop", Self::Drop),
        ("stays", Self::Stays),
        ("left", Self::Left),
        ("right", Self::Right),
        ("straight", Self::Straight),
    ];
}

impl Notation {
    /// A side's words in the first entry for a sign. Later entries, such as inherited ones, are left out.
    pub fn all(&self, sign: Sign, side: Side) -> &[String] {
        self.words.iter().find(|(known, _)| *known == sign).map_or(&[], |(_, by_side)| &by_side[side.index()])
    }

    /// The word that a side writes for a sign, if the notation has one.
    pub fn word(&self, sign: Sign, side: Side) -> Option<&str> {
        self.all(sign, side).first().map(String::as_str)
    }
}
