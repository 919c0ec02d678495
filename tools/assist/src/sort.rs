//! The sorts of thing that a word can stand for.

use qigen_rules_dsl::{Builtin, BuiltinSort};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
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
    Prohibition,
    Compulsion,
    Hopeless,
    Ending,
    Threat,
    Tiebreak,
    Notation,
    Test,
}

/// The names within which each has one meaning. A test may be called like the rule that it tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Namespace {
    Game,
    Variants,
    Notations,
    Tests,
}

impl Sort {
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

    /// As a sentence says it: `a zone`.
    pub fn noun(self) -> String {
        match self {
            Self::Neutral => "a neutral piece".to_owned(),
            Self::Lines => "a set of lines".to_owned(),
            Self::Hopeless => "a lack of winning material".to_owned(),
            _ => qigen_rules_dsl::english::with_article(self.name()),
        }
    }

    /// What a statement declares that begins with this keyword.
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
            _ => Namespace::Game,
        }
    }
}
