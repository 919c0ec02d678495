//! Which sort of expression a place wants.
//!
//! Zones, directions, numbers and conditions share one grammar, so the parser cannot tell. The nearest word before the
//! cursor that governs an expression does.

use qigen_rules_dsl::syntax::Rule;
use qigen_rules_dsl::{Builtin, BuiltinSort};

use super::cursor::Cursor;
use crate::Sort;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wanted {
    Direction,
    Zone,
    Kinds,
    Neutral,
    Moves,
    Number,
    Side,
    Condition,
}

impl Wanted {
    /// For an operand that begins at the cursor.
    pub fn of_operand(cursor: &Cursor) -> Self {
        let words: Vec<&str> = cursor.before.iter().map(|token| token.text).collect();
        match words[..] {
            [.., "for"] => return Self::Side,
            [.., "movers", "of"] => return Self::Moves,
            [.., "sees", _] | [.., "sees", "enemy" | "any", _] if !matches!(cursor.previous(), "enemy" | "any") => {
                return Self::Direction;
            }
            _ => {}
        }
        Self::governed(cursor, true)
    }

    /// For the whole expression in which the cursor stands.
    pub fn of_expression(cursor: &Cursor) -> Self {
        Self::governed(cursor, false)
    }

    /// Looks back for the governing word. An operator is one only while the search `is_in_operand`.
    fn governed(cursor: &Cursor, mut is_in_operand: bool) -> Self {
        let words: Vec<&str> = cursor.before.iter().map(|token| token.text).collect();
        let mut closed_brackets = 0_usize;
        for end in (1..=words.len()).rev() {
            match words[end - 1] {
                ")" => closed_brackets += 1,
                "(" if closed_brackets > 0 => closed_brackets -= 1,
                "(" if words[..end].ends_with(&["count", "("]) => return Self::Zone,
                _ if closed_brackets > 0 => {}
                "and" | "or" => is_in_operand = false,
                _ => {
                    let by_operator = || Self::after_operator(&words[..end]).filter(|_| is_in_operand);
                    if let Some(wanted) = Self::after_keyword(cursor.grammar, &words[..end]).or_else(by_operator) {
                        return wanted;
                    }
                }
            }
        }
        Self::Condition
    }

    /// What is wanted after the last of some words, if that begins an expression of a statement or a clause.
    fn after_keyword(grammar: Rule, words: &[&str]) -> Option<Self> {
        Some(match (grammar, words) {
            (_, [.., "if"]) => Self::Condition,
            (_, ["zone", _, "="] | ["board", .., "without"] | ["setup", .., "shuffle"]) => Self::Zone,
            (_, ["direction", _, "="]) => Self::Direction,
            (_, ["number", _, "="] | ["number", .., ","]) => Self::Number,
            (_, ["condition", _, "="]) => Self::Condition,
            (_, ["compel", _, ":"] | [.., "plies", "without"]) => Self::Moves,
            (_, ["threat", _, ":"]) => Self::Zone,
            (Rule::move_rule, [_, "on" | "after" | "limits"]) => Self::Moves,
            (Rule::move_rule, [.., "sets", _, "to"]) => Self::Number,
            (Rule::move_rule, [.., "then" | "may", "move"]) => Self::Neutral,
            (Rule::move_rule, [.., "then" | "may", "drop" | "place"]) => Self::Kinds,
            (Rule::move_rule, [.., "pinned", "by"]) => Self::Zone,
            (Rule::move_rule, [.., "step" | "slide" | "hop" | "then" | "by"] | [_, ":", "take"]) => Self::Direction,
            (Rule::move_rule, [.., "," | ":", "takes" | "over" | "becomes" | "meets" | "returns"]) => Self::Kinds,
            // Every other clause that has an expression takes a zone.
            (Rule::move_rule, [.., "," | ":", first]) if first.starts_with(char::is_alphabetic) => Self::Zone,
            (Rule::move_rule, [.., "at"]) => Self::Zone,
            (Rule::move_rule, [.., "to"]) if words.contains(&"returns") => Self::Zone,
            _ => return None,
        })
    }

    fn after_operator(words: &[&str]) -> Option<Self> {
        match *words.last()? {
            "<" | "<=" | "=" | "!=" | ">=" | ">" => Some(Self::Number),
            "on" | "of" | "from" | "attacks" | "sees" | "by" | "chasing" => Some(Self::Zone),
            _ => None,
        }
    }

    /// The sorts of name with which such an expression can begin, the likeliest first.
    pub fn sorts(self) -> &'static [Sort] {
        use Sort::{Condition, Counter, Direction, Lines, Mark, Neutral, Number, Piece, Rule, Side, Tiebreak, Zone};
        match self {
            Self::Direction => &[Direction, Lines],
            // `forward of …` and `red's …` are zones too.
            Self::Zone => &[Zone, Piece, Mark, Neutral, Lines, Direction, Side],
            Self::Kinds => &[Piece, Neutral],
            Self::Neutral => &[Neutral],
            Self::Moves => &[Rule, Piece, Side],
            Self::Number => &[Number, Counter, Tiebreak, Side],
            Self::Side => &[Side],
            Self::Condition => {
                &[Condition, Piece, Zone, Mark, Neutral, Counter, Number, Tiebreak, Rule, Lines, Direction, Side]
            }
        }
    }

    /// Whether a word of the language suits, although its sort does not.
    pub fn also_takes(self, builtin: Builtin) -> bool {
        match self {
            Self::Kinds => matches!(builtin.word, "piece" | "reverse"),
            Self::Moves => matches!(builtin.word, "move" | "capture"),
            Self::Zone | Self::Condition => builtin.sort == BuiltinSort::Relation,
            Self::Direction | Self::Neutral | Self::Number | Self::Side => false,
        }
    }

    /// Whether one of the grammar's phrases for expressions has a meaning in this sort of one.
    pub fn admits(self, phrase: &str) -> bool {
        let is_about_numbers = matches!(phrase, "count" | "moves made");
        let first = phrase.split(' ').next().unwrap_or_default();
        let is_about_conditions = matches!(
            first,
            "no" | "was" | "and" | "in" | "to" | "always" | "repeated" | "legal" | "threatens" | "sees"
        );
        match self {
            Self::Condition => true,
            // `count(…)` takes pieces in hand too.
            Self::Zone => phrase == "in hand" || !is_about_numbers && !is_about_conditions,
            Self::Number => is_about_numbers || phrase == "enemy",
            Self::Direction | Self::Kinds => phrase == "not",
            Self::Moves => matches!(phrase, "not" | "and"),
            Self::Neutral | Self::Side => false,
        }
    }
}
