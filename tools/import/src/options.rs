//! Every option of a section, in the order in which Fairy-Stockfish reads them.

use std::sync::LazyLock;

use crate::types::PieceType;

/// What an option's value is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sort {
    /// A letter, perhaps with moves, or `-`.
    Piece(PieceType),
    Flag,
    Number,
    Rank,
    File,
    Region,
    /// Letters of pieces, or `-` for none.
    Types,
    /// The same, or `*` for all.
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
    Word(&'static [&'static str]),
    /// It has no bearing on the rules.
    Idle,
}

use Sort::{Fen, File, Flag, Idle, Limits, Number, OneType, Promotions, Rank, Region, Types, TypesOrAll, Wings, Word};

pub const COLOURS: [&str; 2] = ["White", "Black"];

const RESULT: Sort = Word(&["win", "loss", "draw"]);

/// Old names and shorthands, each with the options that it sets. They are read before those.
const ALIASES: [(&str, &[&str]); 6] = [
    ("whiteFlag", &["flagRegionWhite"]),
    ("blackFlag", &["flagRegionBlack"]),
    ("castlingRookPiece", &["castlingRookPieces"]),
    ("whiteDropRegion", &["dropRegionWhite"]),
    ("blackDropRegion", &["dropRegionBlack"]),
    ("pawnTypes", &["promotionPawnTypes", "enPassantTypes", "nMoveRuleTypes"]),
];

/// Old options that name a rank as its own side sees it, and set a region for both.
pub(crate) const BY_RANK: [&str; 3] = ["promotionRank", "doubleStepRank", "doubleStepRankMin"];

/// An old name for `enclosingDrop = top`.
pub(crate) const DROP_ON_TOP: &str = "dropOnTop";

/// A setting that no option names, with a form for each colour: what a promoted pawn is in the hand.
pub const MAIN_PAWN: &str = "mainPawn";

/// What built-in games have and a section cannot say.
const INTERNAL: [(&str, Sort); 3] = [("freeDrops", Flag), ("kingIsWazir", Flag), (crate::parents::RULE_FILE, Idle)];

/// A name that ends in `*` has a form for each colour, and one that ends in `+` has a plain form for both too, which
/// those override.
const OPTIONS: [(&str, Sort); 21] = [
    ("startFen", Fen),
    ("castlingRank soldierPromotionRank", Rank),
    (
        "castlingKingsideFile castlingQueensideFile castlingKingFile castlingRookKingsideFile \
         castlingRookQueensideFile",
        File,
    ),
    (
        "promotionRegion* doubleStepRegion* tripleStepRegion* dropRegion* enPassantRegion+ wallingRegion+ flagRegion+ \
         connectRegion1* connectRegion2* enclosingDropStart diagonalLines",
        Region,
    ),
    (
        "promotionPawnTypes+ promotionPieceTypes+ enPassantTypes+ castlingRookPieces+ nMoveRuleTypes+ \
         mutuallyImmuneTypes petrifyOnCaptureTypes",
        Types,
    ),
    ("blastImmuneTypes extinctionPieceTypes connectPieceTypes", TypesOrAll),
    ("castlingKingPiece+ flagPiece+ dropNoDoubled mustDropType", OneType),
    ("promotionLimit", Limits),
    ("promotedPieceType", Promotions),
    ("castlingWins", Wings),
    (
        "chess960 twoBoards sittuyinPromotion piecePromotionOnCapture mandatoryPawnPromotion mandatoryPiecePromotion \
         pieceDemotion blastOnCapture petrifyBlastPieces doubleStep castling castlingDroppedPiece oppositeCastling \
         checking dropChecks mustCapture mustDrop pieceDrops dropLoop capturesToHand firstRankPawnDrops \
         promotionZonePawnDrops sittuyinRookDrop dropOppositeColoredBishop dropPromoted immobilityIllegal gating \
         wallOrMove seirawanGating cambodianMoves pass+ passOnStalemate+ makpongRule flyingGeneral nFoldValueAbsolute \
         perpetualCheckIllegal moveRepetitionIllegal stalematePieceCount shogiPawnDropMateIllegal shatarMateRule \
         bikjangRule extinctionClaim extinctionPseudoRoyal dupleCheck flagPieceBlockedWin flagMove flagPieceSafe \
         checkCounting connectHorizontal connectVertical connectDiagonal adjudicateFullBoard",
        Flag,
    ),
    (
        "dropNoDoubledCount nMoveRule nFoldRule extinctionPieceCount extinctionOpponentPieceCount flagPieceCount \
         connectN connectNxN collinearN",
        Number,
    ),
    ("nFoldValue stalemateValue checkmateValue connectValue", RESULT),
    ("extinctionValue", Word(&["win", "loss", "draw", "none"])),
    ("wallingRule", Word(&["arrow", "duck", "edge", "past", "static", "none"])),
    ("chasingRule", Word(&["axf", "none"])),
    ("countingRule", Word(&["makruk", "cambodian", "asean", "none"])),
    ("materialCounting", Word(&["janggi", "unweighted", "whitedrawodds", "blackdrawodds", "none"])),
    ("enclosingDrop", Word(&["reversi", "ataxx", "quadwrangle", "snort", "anyside", "top", "none"])),
    ("flipEnclosedPieces", Word(&["reversi", "ataxx", "quadwrangle", "none"])),
    ("variantTemplate pieceToCharTable pocketSize pieceValueMg pieceValueEg", Idle),
];

/// The one option whose plain form overrides those for the colours.
pub(crate) const PLAIN_LAST: &str = "wallingRegion";

/// An option as a section writes it.
pub(crate) struct Spec {
    pub key: String,
    pub sort: Sort,
    /// The settings that it gives its value to.
    pub targets: Vec<String>,
}

pub(crate) struct Specs {
    /// The board, the pieces, and the old options that need a second look.
    pub early: Vec<Spec>,
    pub late: Vec<Spec>,
    pub internal: Vec<Spec>,
}

pub(crate) static SPECS: LazyLock<Specs> = LazyLock::new(|| Specs {
    early: early(),
    late: late(),
    internal: INTERNAL.iter().map(|&(key, sort)| Spec::single(key, sort)).collect(),
});

impl Specs {
    /// Those that a section may have.
    pub fn public(&self) -> impl Iterator<Item = &Spec> {
        self.early.iter().chain(&self.late)
    }
}

impl Spec {
    fn single(key: impl Into<String>, sort: Sort) -> Self {
        let key = key.into();
        Self { targets: vec![key.clone()], key, sort }
    }
}

fn early() -> Vec<Spec> {
    let mut specs = vec![Spec::single("maxRank", Rank), Spec::single("maxFile", File)];
    for slot in PieceType::all() {
        specs.push(Spec::single(slot.option(), Sort::Piece(slot)));
        specs.extend(COLOURS.map(|colour| Spec::single(slot.mobility_option(colour), Region)));
    }
    specs.extend(BY_RANK.map(|key| Spec::single(key, Rank)));
    specs.push(Spec::single(DROP_ON_TOP, Flag));
    specs
}

fn late() -> Vec<Spec> {
    let mut current = Vec::new();
    for (names, sort) in OPTIONS {
        for name in names.split_whitespace() {
            let stem = name.trim_end_matches(['*', '+']);
            if stem == name {
                current.push(Spec::single(name, sort));
                continue;
            }
            let sided = COLOURS.map(|colour| format!("{stem}{colour}"));
            let first = current.len();
            current.extend(sided.iter().map(|key| Spec::single(key, sort)));
            if name.ends_with('+') {
                let place = if stem == PLAIN_LAST { current.len() } else { first };
                current.insert(place, Spec { key: stem.to_owned(), sort, targets: sided.to_vec() });
            }
        }
    }
    let mut specs = Vec::new();
    for (key, meant) in ALIASES {
        let meant = current.iter().filter(|spec| meant.contains(&&*spec.key));
        specs.extend(meant.map(|spec| Spec { key: key.to_owned(), sort: spec.sort, targets: spec.targets.clone() }));
    }
    specs.extend(current);

    // Whatever names the pawns also names the main one.
    let main_pawn = |spec: &Spec| {
        let colours = spec.targets.iter().filter_map(|target| target.strip_prefix("promotionPawnTypes"));
        let targets: Vec<String> = colours.map(|colour| format!("{MAIN_PAWN}{colour}")).collect();
        (!targets.is_empty()).then(|| Spec { key: spec.key.clone(), sort: OneType, targets })
    };
    let main_pawns: Vec<Spec> = specs.iter().filter_map(main_pawn).collect();
    specs.extend(main_pawns);
    specs
}
