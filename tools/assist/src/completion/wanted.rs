//! Which sort of expression a place wants.
//!
//! Zones, directions, numbers and conditions share one grammar, so the parser cannot tell. The words before the cursor
//! can: they are read backwards, past any closed brackets, to the nearest one that calls for a certain sort.
//!
//! | Before the cursor | Deciding word | Wanted |
//! |---|---|---|
//! | `leap: step forward \|` | `step` | a direction |
//! | `leap: stay, if horse on` | `on` | a zone |
//! | `leap: stay, if horse on e4 and` | `if`, since `and` ends the reach of `on` | a condition |

use qigen_rules_dsl::syntax::Rule;
use qigen_rules_dsl::{Builtin, BuiltinSort};

use super::cursor::Cursor;
use crate::Sort;
use crate::words::texts;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wanted {
    Direction,
    Zone,
    /// Kinds of piece, as after `becomes`.
    Kinds,
    /// One neutral piece, as after `then move`.
    Neutral,
    /// A set of moves, as after `compel NAME:`.
    Moves,
    Number,
    Side,
    /// A condition, which may begin with nearly anything.
    Condition,
}

/// How much around the cursor a question is about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    /// One operand, whose sort an operator before it may decide.
    Operand,
    /// The whole expression, whose sort only a keyword of the statement or the clause decides.
    Expression,
}

impl Wanted {
    /// The sort of an operand that begins at the cursor.
    pub fn of_operand(cursor: &Cursor) -> Self {
        let words = texts(&cursor.before);
        match words[..] {
            [.., "for"] => Self::Side,
            [.., "movers", "of"] => Self::Moves,
            // `WATCHER sees PIECES` goes on with a direction, once the pieces are more than a prefix.
            [.., "sees", last] | [.., "sees", "enemy" | "any", last] if !matches!(last, "enemy" | "any") => {
                Self::Direction
            }
            _ => Self::look_back(cursor.grammar, &words, Scope::Operand),
        }
    }

    /// The sort of the whole expression in which the cursor stands.
    pub fn of_expression(cursor: &Cursor) -> Self {
        Self::look_back(cursor.grammar, &texts(&cursor.before), Scope::Expression)
    }

    /// What the last deciding word of a statement's `words` calls for. Without one, it is a condition.
    fn look_back(grammar: Rule, words: &[&str], mut scope: Scope) -> Self {
        // How many brackets that close before the cursor the search has entered.
        let mut depth = 0_usize;
        for end in (1..=words.len()).rev() {
            let so_far = &words[..end];
            match words[end - 1] {
                ")" => depth += 1,
                "(" if depth > 0 => depth -= 1,
                "(" if so_far.ends_with(&["count", "("]) => return Self::Zone,
                _ if depth > 0 => {}
                // These bind most loosely, so no operator before them reaches the cursor.
                "and" | "or" => scope = Scope::Expression,
                word => {
                    if let Some(wanted) = Self::after_keyword(grammar, so_far) {
                        return wanted;
                    }
                    if scope == Scope::Operand
                        && let Some(wanted) = Self::after_operator(word)
                    {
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

    /// What is wanted after an operator, given by its last word. It is `None` if the operator takes several sorts.
    fn after_operator(word: &str) -> Option<Self> {
        match word {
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
        let first_word = phrase.split(' ').next().unwrap_or_default();
        let is_about_conditions = matches!(
            first_word,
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
