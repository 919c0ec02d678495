//! Every option of a section, in the order in which Fairy-Stockfish reads them.
//!
//! An *option* is what a section writes, and a *setting* is what a `Config` keeps. Mostly they have the same name. But
//! `flagRegion` gives the two settings `flagRegionWhite` and `flagRegionBlack`, and an old name such as `whiteFlag`
//! gives the setting of its new one. Where several options give one setting, the one that is read last counts, wherever
//! its line stands in the section.

use std::sync::LazyLock;

use qigen_runtime::Side;

use self::Forms::{Plain, PlainThenSided, Sided, SidedThenPlain};
use self::Syntax::{Word, WordOrNone};
use crate::sides::option_for;
use crate::types::{PieceType, TypeSet};
use crate::values::{ChasingRule, CountingRule, EnclosingDrop, FlipRule, MaterialCounting, Outcome, WallingRule};

/// How an option's value is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// A letter for this type, perhaps with moves, or `-`.
    Piece(PieceType),
    Flag,
    Number,
    Rank,
    File,
    Region,
    /// Letters of pieces, or `-` for none.
    Types,
    /// Letters of pieces, `-` for none, or `*` for all.
    TypesOrAll,
    /// One piece's letter. Of several the last counts, and `*` and `-` both name no piece in particular.
    OneType,
    /// `p:2 q:1`, added to the parent's.
    Limits,
    /// `p:g r:-`, added to the parent's.
    Promotions,
    /// Some of `KQkq`, or `-`.
    Wings,
    Fen,
    /// One of these words.
    Word(&'static [&'static str]),
    /// One of these words, or `none`.
    WordOrNone(&'static [&'static str]),
    /// Anything, since the option has no bearing on the rules.
    Ignored,
}

/// The forms that an option has, in the order in which they are read.
#[derive(Clone, Copy)]
enum Forms {
    /// Only its name as it stands.
    Plain,
    /// A form for each side, whose name ends in `White` or `Black`.
    Sided,
    /// A plain form for both sides, and a form for each side that overrides it.
    PlainThenSided,
    /// A form for each side, and a plain form that overrides both.
    SidedThenPlain,
}

/// The one option whose plain form overrides those for the sides.
pub(crate) const PLAIN_LAST: &str = "wallingRegion";

/// Old options that name a rank as its own side sees it, and set a region for both sides.
pub(crate) const BY_RANK: [&str; 3] = ["promotionRank", "doubleStepRank", "doubleStepRankMin"];

/// An old name for `enclosingDrop = top`.
pub(crate) const DROP_ON_TOP: &str = "dropOnTop";

/// A setting for each side that has no option of its own: the type as which a promoted pawn goes to a hand.
pub(crate) const MAIN_PAWN: &str = "mainPawn";

/// The key under which a built-in game names its bundled rule file, if that has another name.
pub(crate) const RULE_FILE: &str = "ruleFile";

/// The keys that built-in games have and a section cannot say.
const INTERNAL: [(&str, Syntax); 3] =
    [("freeDrops", Syntax::Flag), ("kingIsWazir", Syntax::Flag), (RULE_FILE, Syntax::Ignored)];

/// Old names and shorthands, each with the options that it stands for. They are read before those options.
const ALIASES: [(&str, &[&str]); 6] = [
    ("whiteFlag", &["flagRegionWhite"]),
    ("blackFlag", &["flagRegionBlack"]),
    ("castlingRookPiece", &["castlingRookPieces"]),
    ("whiteDropRegion", &["dropRegionWhite"]),
    ("blackDropRegion", &["dropRegionBlack"]),
    ("pawnTypes", &["promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"]),
];

/// The options that are read after the board and the pieces. Each row has names with spaces between them.
const OPTIONS: &[(&str, Forms, Syntax)] = &[
    ("startFen", Plain, Syntax::Fen),
    ("castlingRank soldierPromotionRank", Plain, Syntax::Rank),
    (
        "castlingKingsideFile castlingQueensideFile castlingKingFile castlingRookKingsideFile \
         castlingRookQueensideFile",
        Plain,
        Syntax::File,
    ),
    ("promotionRegion doubleStepRegion tripleStepRegion dropRegion", Sided, Syntax::Region),
    ("enPassantRegion", PlainThenSided, Syntax::Region),
    (PLAIN_LAST, SidedThenPlain, Syntax::Region),
    ("flagRegion", PlainThenSided, Syntax::Region),
    ("connectRegion1 connectRegion2", Sided, Syntax::Region),
    ("enclosingDropStart diagonalLines", Plain, Syntax::Region),
    (
        "promotionPawnTypes promotionPieceTypes enPassantTypes castlingRookPieces nMoveRuleTypes",
        PlainThenSided,
        Syntax::Types,
    ),
    ("mutuallyImmuneTypes petrifyOnCaptureTypes", Plain, Syntax::Types),
    ("blastImmuneTypes extinctionPieceTypes connectPieceTypes", Plain, Syntax::TypesOrAll),
    ("castlingKingPiece flagPiece", PlainThenSided, Syntax::OneType),
    ("dropNoDoubled mustDropType", Plain, Syntax::OneType),
    ("promotionLimit", Plain, Syntax::Limits),
    ("promotedPieceType", Plain, Syntax::Promotions),
    ("castlingWins", Plain, Syntax::Wings),
    (
        "chess960 twoBoards sittuyinPromotion piecePromotionOnCapture mandatoryPawnPromotion mandatoryPiecePromotion \
         pieceDemotion blastOnCapture petrifyBlastPieces doubleStep castling castlingDroppedPiece oppositeCastling \
         checking dropChecks mustCapture mustDrop pieceDrops dropLoop capturesToHand firstRankPawnDrops \
         promotionZonePawnDrops sittuyinRookDrop dropOppositeColoredBishop dropPromoted immobilityIllegal gating \
         wallOrMove seirawanGating cambodianMoves",
        Plain,
        Syntax::Flag,
    ),
    ("pass passOnStalemate", PlainThenSided, Syntax::Flag),
    (
        "makpongRule flyingGeneral nFoldValueAbsolute perpetualCheckIllegal moveRepetitionIllegal stalematePieceCount \
         shogiPawnDropMateIllegal shatarMateRule bikjangRule extinctionClaim extinctionPseudoRoyal dupleCheck \
         flagPieceBlockedWin flagMove flagPieceSafe checkCounting connectHorizontal connectVertical connectDiagonal \
         adjudicateFullBoard",
        Plain,
        Syntax::Flag,
    ),
    (
        "dropNoDoubledCount nMoveRule nFoldRule extinctionPieceCount extinctionOpponentPieceCount flagPieceCount \
         connectN connectNxN collinearN",
        Plain,
        Syntax::Number,
    ),
    ("nFoldValue stalemateValue checkmateValue connectValue", Plain, Word(Outcome::WORDS)),
    ("extinctionValue", Plain, WordOrNone(Outcome::WORDS)),
    ("wallingRule", Plain, WordOrNone(WallingRule::WORDS)),
    ("chasingRule", Plain, WordOrNone(ChasingRule::WORDS)),
    ("countingRule", Plain, WordOrNone(CountingRule::WORDS)),
    ("materialCounting", Plain, WordOrNone(MaterialCounting::WORDS)),
    ("enclosingDrop", Plain, WordOrNone(EnclosingDrop::WORDS)),
    ("flipEnclosedPieces", Plain, WordOrNone(FlipRule::WORDS)),
    ("variantTemplate pieceToCharTable pocketSize pieceValueMg pieceValueEg", Plain, Syntax::Ignored),
];

/// How one key of a section is read. A key that gives settings of different syntax has several of these.
pub(crate) struct Spec {
    pub key: String,
    pub syntax: Syntax,
    /// The settings that get the key's value.
    pub settings: Vec<String>,
}

pub(crate) struct Specs {
    /// The board, the pieces, and the old options that are turned into settings before the others are read.
    pub early: Vec<Spec>,
    pub late: Vec<Spec>,
    /// The keys that only built-in games have.
    pub internal: Vec<Spec>,
}

pub(crate) static SPECS: LazyLock<Specs> = LazyLock::new(|| Specs {
    early: early_specs(),
    late: late_specs(),
    internal: INTERNAL.iter().map(|&(key, syntax)| Spec::single(key, syntax)).collect(),
});

impl Specs {
    /// Returns the options that a section may have.
    pub fn public(&self) -> impl Iterator<Item = &Spec> {
        self.early.iter().chain(&self.late)
    }
}

impl Spec {
    /// A key that gives the setting of its own name.
    fn single(key: &str, syntax: Syntax) -> Self {
        Self { key: key.to_owned(), syntax, settings: vec![key.to_owned()] }
    }

    /// A key that gives a setting for some sides.
    fn for_sides(key: &str, syntax: Syntax, setting: &str, sides: &[Side]) -> Self {
        Self { key: key.to_owned(), syntax, settings: sides.iter().map(|&side| option_for(setting, side)).collect() }
    }
}

fn early_specs() -> Vec<Spec> {
    let mut specs = vec![Spec::single("maxRank", Syntax::Rank), Spec::single("maxFile", Syntax::File)];
    for piece_type in TypeSet::ALL.iter() {
        specs.push(Spec::single(&piece_type.option(), Syntax::Piece(piece_type)));
        for side in Side::BOTH {
            specs.push(Spec::single(&piece_type.mobility_option(side), Syntax::Region));
        }
    }
    for key in BY_RANK {
        specs.push(Spec::single(key, Syntax::Rank));
    }
    specs.push(Spec::single(DROP_ON_TOP, Syntax::Flag));
    specs
}

fn late_specs() -> Vec<Spec> {
    let mut current = Vec::new();
    for &(names, forms, syntax) in OPTIONS {
        for name in names.split_whitespace() {
            current.extend(specs_of_forms(name, forms, syntax, name));
        }
    }
    let mut specs = Vec::new();
    for (alias, meant) in ALIASES {
        for spec in current.iter().filter(|spec| meant.contains(&&*spec.key)) {
            specs.push(Spec { key: alias.to_owned(), syntax: spec.syntax, settings: spec.settings.clone() });
        }
    }
    specs.append(&mut current);

    // Whatever names the pawns also names the main one.
    specs.push(Spec::for_sides("pawnTypes", Syntax::OneType, MAIN_PAWN, &Side::BOTH));
    specs.extend(specs_of_forms("promotionPawnTypes", PlainThenSided, Syntax::OneType, MAIN_PAWN));
    specs
}

/// Returns a spec for each form of an option, which gives the same form of `setting`.
fn specs_of_forms(option: &str, forms: Forms, syntax: Syntax, setting: &str) -> Vec<Spec> {
    let for_both = || Spec::for_sides(option, syntax, setting, &Side::BOTH);
    let for_side = |side| Spec::for_sides(&option_for(option, side), syntax, setting, &[side]);
    match forms {
        Plain => vec![Spec { key: option.to_owned(), syntax, settings: vec![setting.to_owned()] }],
        Sided => vec![for_side(Side::First), for_side(Side::Second)],
        PlainThenSided => vec![for_both(), for_side(Side::First), for_side(Side::Second)],
        SidedThenPlain => vec![for_side(Side::First), for_side(Side::Second), for_both()],
    }
}
