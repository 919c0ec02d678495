//! The sorts of thing that a word can stand for.

use qigen_rules_dsl::english::with_article;
use qigen_rules_dsl::{Builtin, BuiltinSort};

/// What a word stands for. Most sorts are named after the statement that declares them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    /// One of the language's own words that names no zone, direction or condition.
    Keyword,
    Variant,
    Side,
    Piece,
    Neutral,
    /// A piece's rule, or one that stands outside the pieces.
    Rule,
    Zone,
    Direction,
    Condition,
    Number,
    Lines,
    Boundary,
    Setup,
    Mark,
    Counter,
    /// Declared by `forbid`.
    Prohibition,
    /// Declared by `compel`.
    Compulsion,
    Hopeless,
    /// Declared by `end` or `claim`.
    Ending,
    Threat,
    Tiebreak,
    Notation,
    Test,
}

/// A set of names within which each spelling has one meaning. A test may be called like the rule that it tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Namespace {
    /// All that a rule can name: sides, pieces, rules, zones and the rest.
    Game,
    Variants,
    Notations,
    Tests,
}

impl Sort {
    /// The sort in one word, for programs.
    pub fn name(self) -> &'static str {
        match self {
            Self::Keyword => "keyword",
            Self::Variant => "variant",
            Self::Side => "side",
            Self::Piece => "piece",
            Self::Neutral => "neutral",
            Self::Rule => "rule",
            Self::Zone => "zone",
            Self::Direction => "direction",
            Self::Condition => "condition",
            Self::Number => "number",
            Self::Lines => "lines",
            Self::Boundary => "boundary",
            Self::Setup => "setup",
            Self::Mark => "mark",
            Self::Counter => "counter",
            Self::Prohibition => "prohibition",
            Self::Compulsion => "compulsion",
            Self::Hopeless => "hopeless",
            Self::Ending => "ending",
            Self::Threat => "threat",
            Self::Tiebreak => "tiebreak",
            Self::Notation => "notation",
            Self::Test => "test",
        }
    }

    /// The sort as a sentence says it: `a zone`.
    pub fn noun(self) -> String {
        match self {
            Self::Neutral => "a neutral piece".to_owned(),
            Self::Lines => "a set of lines".to_owned(),
            Self::Hopeless => "a lack of winning material".to_owned(),
            Self::Keyword
            | Self::Variant
            | Self::Side
            | Self::Piece
            | Self::Rule
            | Self::Zone
            | Self::Direction
            | Self::Condition
            | Self::Number
            | Self::Boundary
            | Self::Setup
            | Self::Mark
            | Self::Counter
            | Self::Prohibition
            | Self::Compulsion
            | Self::Ending
            | Self::Threat
            | Self::Tiebreak
            | Self::Notation
            | Self::Test => with_article(self.name()),
        }
    }

    /// What a statement declares that begins with this keyword, or `None` if it declares no name.
    pub(crate) fn declared_by(keyword: &str) -> Option<Self> {
        Some(match keyword {
            "variant" => Self::Variant,
            "sides" => Self::Side,
            "piece" => Self::Piece,
            "neutral" => Self::Neutral,
            "zone" => Self::Zone,
            "direction" => Self::Direction,
            "condition" => Self::Condition,
            "number" => Self::Number,
            "lines" => Self::Lines,
            "boundary" => Self::Boundary,
            "setup" => Self::Setup,
            "mark" => Self::Mark,
            "counter" => Self::Counter,
            "forbid" => Self::Prohibition,
            "compel" => Self::Compulsion,
            "hopeless" => Self::Hopeless,
            "end" | "claim" => Self::Ending,
            "threat" => Self::Threat,
            "tiebreak" => Self::Tiebreak,
            "notation" => Self::Notation,
            "test" => Self::Test,
            _ => return None,
        })
    }

    pub(crate) fn of_builtin(builtin: Builtin) -> Self {
        match builtin.sort {
            BuiltinSort::Direction => Self::Direction,
            BuiltinSort::Zone => Self::Zone,
            BuiltinSort::Condition => Self::Condition,
            BuiltinSort::Relation | BuiltinSort::Keyword => Self::Keyword,
        }
    }

    pub(crate) fn namespace(self) -> Namespace {
        match self {
            Self::Variant => Namespace::Variants,
            Self::Notation => Namespace::Notations,
            Self::Test => Namespace::Tests,
            Self::Keyword
            | Self::Side
            | Self::Piece
            | Self::Neutral
            | Self::Rule
            | Self::Zone
            | Self::Direction
            | Self::Condition
            | Self::Number
            | Self::Lines
            | Self::Boundary
            | Self::Setup
            | Self::Mark
            | Self::Counter
            | Self::Prohibition
            | Self::Compulsion
            | Self::Hopeless
            | Self::Ending
            | Self::Threat
            | Self::Tiebreak => Namespace::Game,
        }
    }
}
