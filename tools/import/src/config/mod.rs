//! A variant's options: a section's, laid over its parent's.
//!
//! This module answers questions about the options, and `read` fills them in. An option is asked for by its name in
//! Fairy-Stockfish. A method that ends in `_for` reads one side's form: `region_for("flagRegion", Side::First)` is the
//! value of `flagRegionWhite`. The defaults are the options of the first game in `builtins.ini`.

mod read;

use std::collections::BTreeMap;

use qigen_runtime::Side;

use crate::options::MAIN_PAWN;
use crate::region::Region;
use crate::remark::Remark;
use crate::sides::option_for;
use crate::types::{PieceType, TypeSet};
use crate::values::{
    ChasingRule, CountingRule, EnclosingDrop, FlipRule, MaterialCounting, Outcome, Template, WallingRule,
};

/// The text of an option that is switched off.
const NONE: &str = "none";

/// The codes of the errors in a rule file that its start position is to blame for.
const START_ERRORS: [&str; 2] = ["bad-start", "illegal-start"];

/// All the options of one variant.
#[derive(Clone, Default)]
pub struct Config {
    /// The types that the variant has.
    pub pieces: BTreeMap<PieceType, PieceDefinition>,
    /// `variantTemplate`, if it is one that bears on the notation. It bears on no rule, so it is no setting.
    pub template: Option<Template>,
    settings: BTreeMap<String, Setting>,
}

/// What an option such as `customPiece1 = w:FC` says of a type.
#[derive(Clone, PartialEq)]
pub struct PieceDefinition {
    /// The letter in a FEN, in upper case.
    pub letter: char,
    /// Another letter that a FEN may have for the type. Only built-in games give one.
    pub synonym: Option<char>,
    /// The moves, in Betza's notation.
    pub betza: String,
    /// The line that defines the type, or `None` if a built-in game does.
    pub line: Option<usize>,
}

#[derive(Clone)]
struct Setting {
    value: Value,
    /// The line that gave the value, or `None` if a built-in game did.
    line: Option<usize>,
}

#[derive(Clone, PartialEq)]
enum Value {
    /// A number, a flag as 0 or 1, or a rank or a file counted from 0.
    Number(i32),
    Text(String),
    Region(Region),
    Types(TypeSet),
    Limits(BTreeMap<PieceType, i32>),
    Promotions(BTreeMap<PieceType, PieceType>),
}

/// The values of options, by their names.
impl Config {
    /// Whether a flag is on, or a number is not 0.
    pub fn flag(&self, option: &str) -> bool {
        self.number(option) != 0
    }

    pub(crate) fn flag_for(&self, option: &str, side: Side) -> bool {
        self.flag(&option_for(option, side))
    }

    /// Returns a number, or a rank or a file counted from 0. One that has not been given is 0.
    pub(crate) fn number(&self, option: &str) -> i32 {
        self.given_number(option).unwrap_or(0)
    }

    /// Returns a number, a rank or a file, or `None` if it has not been given.
    pub(crate) fn given_number(&self, option: &str) -> Option<i32> {
        if let Some(Value::Number(number)) = self.value(option) { Some(*number) } else { None }
    }

    /// Returns a word or a FEN. One that has not been given is `none`.
    pub(crate) fn text(&self, option: &str) -> &str {
        if let Some(Value::Text(text)) = self.value(option) { text } else { NONE }
    }

    /// Returns the value of an option such as `stalemateValue`, which always has one.
    pub fn outcome(&self, option: &str) -> Outcome {
        Outcome::from_word(self.text(option)).unwrap_or(Outcome::Draw)
    }

    /// Returns a region as the first side sees it, or `None` if it has not been given.
    pub(crate) fn region(&self, option: &str) -> Option<Region> {
        if let Some(Value::Region(region)) = self.value(option) { Some(*region) } else { None }
    }

    /// Returns one side's region, still as the first side sees it, or `None` if it has not been given.
    pub fn region_for(&self, option: &str, side: Side) -> Option<Region> {
        self.region(&option_for(option, side))
    }

    /// Returns the types that an option names. For `*`, where that means all, they are [`TypeSet::ALL`].
    pub fn types(&self, option: &str) -> TypeSet {
        if let Some(Value::Types(types)) = self.value(option) { *types } else { TypeSet::EMPTY }
    }

    pub fn types_for(&self, option: &str, side: Side) -> TypeSet {
        self.types(&option_for(option, side))
    }

    /// Returns the types that an option names for at least one side.
    pub fn types_for_either(&self, option: &str) -> TypeSet {
        self.types_for(option, Side::First) | self.types_for(option, Side::Second)
    }

    /// Returns the type of an option that takes just one, or `None` if it names no type in particular.
    pub(crate) fn one_type(&self, option: &str) -> Option<PieceType> {
        self.types(option).iter().next()
    }

    pub fn one_type_for(&self, option: &str, side: Side) -> Option<PieceType> {
        self.one_type(&option_for(option, side))
    }

    fn value(&self, option: &str) -> Option<&Value> {
        self.settings.get(option).map(|setting| &setting.value)
    }
}

/// Particular options. Each `None` stands for `none`, unless its method says otherwise.
impl Config {
    pub fn start_fen(&self) -> &str {
        self.text("startFen")
    }

    pub fn extinction_value(&self) -> Option<Outcome> {
        Outcome::from_word(self.text("extinctionValue"))
    }

    pub fn counting_rule(&self) -> Option<CountingRule> {
        CountingRule::from_word(self.text("countingRule"))
    }

    pub fn material_counting(&self) -> Option<MaterialCounting> {
        MaterialCounting::from_word(self.text("materialCounting"))
    }

    pub(crate) fn chasing_rule(&self) -> Option<ChasingRule> {
        ChasingRule::from_word(self.text("chasingRule"))
    }

    pub(crate) fn walling_rule(&self) -> Option<WallingRule> {
        WallingRule::from_word(self.text("wallingRule"))
    }

    pub(crate) fn enclosing_drop(&self) -> Option<EnclosingDrop> {
        EnclosingDrop::from_word(self.text("enclosingDrop"))
    }

    pub(crate) fn flip_rule(&self) -> Option<FlipRule> {
        FlipRule::from_word(self.text("flipEnclosedPieces"))
    }

    /// Returns those of the letters `KQkq` on whose wings castling wins, or `None` if it wins on none.
    pub(crate) fn castling_wins(&self) -> Option<&str> {
        Some(self.text("castlingWins")).filter(|&letters| letters != NONE)
    }

    /// Returns the rank on which a side castles and gates, counted from 0 at the first side's edge.
    pub(crate) fn castling_rank(&self, side: Side) -> i32 {
        let rank = self.number("castlingRank");
        match side {
            Side::First => rank,
            Side::Second => self.number("maxRank") - rank,
        }
    }

    /// Whether pieces can enter the board from a hand, by a drop or through a gate.
    pub fn lets_pieces_enter(&self) -> bool {
        self.flag("pieceDrops") || self.flag("seirawanGating")
    }
}

/// The pieces.
impl Config {
    /// Returns the type that has a letter, in either case.
    pub fn type_of(&self, letter: char) -> Option<PieceType> {
        let letter = letter.to_ascii_uppercase();
        self.pieces.iter().find(|(_, piece)| piece.letter == letter).map(|(&piece_type, _)| piece_type)
    }

    /// Returns the type that a letter in a FEN stands for, which may be a synonym.
    pub fn type_in_fen(&self, letter: char) -> Option<PieceType> {
        self.type_of(letter).or_else(|| {
            let synonym = Some(letter.to_ascii_uppercase());
            self.pieces.iter().find(|(_, piece)| piece.synonym == synonym).map(|(&piece_type, _)| piece_type)
        })
    }

    /// Returns the types that the variant has.
    pub(crate) fn defined_types(&self) -> TypeSet {
        self.pieces.keys().copied().collect()
    }

    /// Returns the types that promote as pawns do for a side. The predefined pawn always does.
    pub(crate) fn pawn_types(&self, side: Side) -> TypeSet {
        self.types_for("promotionPawnTypes", side).with(PieceType::PAWN)
    }

    /// Whether a type promotes as pawns do for at least one side.
    pub(crate) fn is_pawn_type(&self, piece_type: PieceType) -> bool {
        (self.pawn_types(Side::First) | self.pawn_types(Side::Second)).contains(piece_type)
    }

    /// Returns the types that a side's pawns may become.
    pub fn promotion_choices(&self, side: Side) -> TypeSet {
        self.types_for("promotionPieceTypes", side)
    }

    /// Returns the type as which a side's promoted pawn goes to a hand, if the options name one.
    pub fn main_pawn(&self, side: Side) -> Option<PieceType> {
        self.one_type_for(MAIN_PAWN, side)
    }

    /// Returns the most pieces of a type that a side can come to by promotions, or `None` if there is no limit.
    pub(crate) fn promotion_limit(&self, piece_type: PieceType) -> Option<i32> {
        let Some(Value::Limits(limits)) = self.value("promotionLimit") else { return None };
        limits.get(&piece_type).copied().filter(|&limit| limit > 0)
    }

    /// Returns the type as which a piece moves once it is turned over, or `None` if it does not turn. A true king never
    /// does.
    pub fn promoted_type(&self, piece_type: PieceType) -> Option<PieceType> {
        let Some(Value::Promotions(promotions)) = self.value("promotedPieceType") else { return None };
        if piece_type == PieceType::KING { None } else { promotions.get(&piece_type).copied() }
    }

    /// Returns the region to which a side's pieces of a type are confined, or `None` if they may go anywhere.
    pub fn mobility_region(&self, piece_type: PieceType, side: Side) -> Option<Region> {
        self.region(&piece_type.mobility_option(side)).filter(|region| !region.is_empty())
    }

    /// Whether there is a true king that has been given other moves than its usual ones.
    pub fn has_unusual_king(&self) -> bool {
        self.pieces.get(&PieceType::KING).is_some_and(|king| Some(&*king.betza) != PieceType::KING.betza())
    }
}

/// Comparisons and remarks.
impl Config {
    /// Returns the names of the settings whose values differ from another variant's. A name may come twice.
    pub(crate) fn differing_settings<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a str> {
        let names = self.settings.keys().chain(other.settings.keys()).map(String::as_str);
        names.filter(|name| self.value(name) != other.value(name))
    }

    /// Whether another variant has the same types, with the same letters and moves.
    pub(crate) fn has_same_pieces(&self, other: &Self) -> bool {
        let is_shared = |(piece_type, own): (&PieceType, &PieceDefinition)| {
            other.pieces.get(piece_type).is_some_and(|theirs| own.letter == theirs.letter && own.betza == theirs.betza)
        };
        self.pieces.len() == other.pieces.len() && self.pieces.iter().all(is_shared)
    }

    /// Returns a remark on the line that gave an option, in its plain form or for a side.
    pub fn remark(&self, option: &str, cause: &str) -> Remark {
        Remark { line: self.line_of(option), option: option.to_owned(), cause: cause.to_owned() }
    }

    /// Returns a remark on an error in the rule file that these options were converted to.
    pub fn remark_on_rules(&self, code: &str, message: &str) -> Remark {
        if START_ERRORS.contains(&code) {
            return self.remark("startFen", message);
        }
        Remark { line: None, option: String::new(), cause: format!("its rules cannot be said exactly: {message}") }
    }

    fn line_of(&self, option: &str) -> Option<usize> {
        let of_setting = |name: &str| self.settings.get(name)?.line;
        let of_piece = || {
            let (_, piece) = self.pieces.iter().find(|(piece_type, _)| piece_type.option() == option)?;
            piece.line
        };
        of_setting(option)
            .or(of_setting(&option_for(option, Side::First)))
            .or(of_setting(&option_for(option, Side::Second)))
            .or_else(of_piece)
    }
}
