//! One statement of a rule file, or one rule of a piece.

use std::fmt;

use qigen_sort::Order;

/// A statement's sort and name, and the rest of it as text in the standard spacing.
///
/// The rest is only ever compared and printed. What the importer must know of it is kept beside it.
#[derive(Clone)]
pub(crate) struct Statement {
    pub sort: Sort,
    pub name: String,
    /// All that follows the name: ` = rank 8`, or `: step forward, quiet`.
    pub tail: String,
    /// The parts of a move whose path is one leg without a range.
    pub one_leg: Option<OneLeg>,
    /// The names that a definition of a loaded file uses. A statement that the converter has made has none listed.
    pub mentions: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Zone,
    Direction,
    Condition,
    Number,
    Lines,
    Boundary,
    Neutral,
    /// A mark that lasts until its piece has moved.
    LastingMark,
    OnePlyMark,
    Counter,
    Setup,
    /// A move on the board. Only these are handed on by `like`.
    Move,
    Drop,
    On,
    Limits,
    After,
    Compel,
    Forbid,
    Threat,
    End,
    Claim,
    Tiebreak,
    Hopeless,
}

/// The path of a move.
#[derive(Clone, PartialEq)]
pub(crate) enum Path {
    /// `step`, `slide` or `hop` without a range, and the directions that stand between the bars after it.
    OneLeg { keyword: &'static str, directions: Vec<String> },
    /// Any other path, as its text.
    Other(String),
}

/// A move of one leg, in a form that does not depend on the order in which it lists its directions.
#[derive(Clone, PartialEq)]
pub(crate) struct OneLeg {
    keyword: &'static str,
    sorted_directions: Vec<String>,
    clauses: String,
}

impl Sort {
    /// Whether such a statement only gives a name to something, and changes nothing unless a rule uses that name.
    pub fn is_helper(self) -> bool {
        matches!(self, Self::Zone | Self::Direction | Self::Condition | Self::Number | Self::Lines | Self::Boundary)
    }

    /// Whether such a statement is a rule that pieces have.
    pub fn is_rule(self) -> bool {
        matches!(self, Self::Move | Self::Drop | Self::On | Self::Limits)
    }

    /// Returns the word before the name, or `None` if such a statement begins with its name.
    fn keyword(self) -> Option<&'static str> {
        Some(match self {
            Self::Zone => "zone",
            Self::Direction => "direction",
            Self::Condition => "condition",
            Self::Number => "number",
            Self::Lines => "lines",
            Self::Boundary => "boundary",
            Self::Neutral => "neutral",
            Self::LastingMark | Self::OnePlyMark => "mark",
            Self::Counter => "counter",
            Self::Setup => "setup",
            Self::Move | Self::Drop | Self::On | Self::Limits | Self::After => return None,
            Self::Compel => "compel",
            Self::Forbid => "forbid",
            Self::Threat => "threat",
            Self::End => "end",
            Self::Claim => "claim",
            Self::Tiebreak => "tiebreak",
            Self::Hopeless => "hopeless",
        })
    }
}

/// Each constructor is named after the keyword of its statement, and takes the parts in the order of the text.
impl Statement {
    /// Joins the parts of a tail.
    pub fn new(sort: Sort, name: &str, tail: &[&str]) -> Self {
        Self { sort, name: name.to_owned(), tail: tail.concat(), one_leg: None, mentions: Vec::new() }
    }

    pub fn zone(name: &str, zone: &str) -> Self {
        Self::new(Sort::Zone, name, &[" = ", zone])
    }

    pub fn condition(name: &str, condition: &str) -> Self {
        Self::new(Sort::Condition, name, &[" = ", condition])
    }

    pub fn number(name: &str, number: &str) -> Self {
        Self::new(Sort::Number, name, &[" = ", number])
    }

    pub fn lines(name: &str, lines: &str) -> Self {
        Self::new(Sort::Lines, name, &[" = ", lines])
    }

    pub fn neutral(name: &str) -> Self {
        Self::new(Sort::Neutral, name, &[])
    }

    pub fn mark_until_moved(name: &str) -> Self {
        Self::new(Sort::LastingMark, name, &[" until moved"])
    }

    pub fn mark_for_one_ply(name: &str) -> Self {
        Self::new(Sort::OnePlyMark, name, &[" for one ply"])
    }

    /// `form` is as in `= 3 per side` or `in field 4`.
    pub fn counter(name: &str, form: &str) -> Self {
        Self::new(Sort::Counter, name, &[" ", form])
    }

    pub fn setup(name: &str, setup: &str) -> Self {
        Self::new(Sort::Setup, name, &[": ", setup])
    }

    /// A move on the board. Each of the `clauses` has a comma before it.
    pub fn moves(name: &str, path: &Path, clauses: &str) -> Self {
        match path {
            Path::OneLeg { keyword, directions } => Self {
                one_leg: Some(OneLeg::new(keyword, directions.clone(), clauses.to_owned())),
                ..Self::new(Sort::Move, name, &[": ", keyword, " ", &directions.join(" | "), clauses])
            },
            Path::Other(path) => Self::new(Sort::Move, name, &[": ", path, clauses]),
        }
    }

    /// A drop from `hand` or `supply`. Each of the `clauses` has a comma before it.
    pub fn drop(name: &str, source: &str, clauses: &str) -> Self {
        Self::new(Sort::Drop, name, &[": from ", source, clauses])
    }

    pub fn on(name: &str, moves: &str, clauses: &str) -> Self {
        Self::new(Sort::On, name, &[" on ", moves, ": ", clauses])
    }

    pub fn after(name: &str, moves: &str, clauses: &str) -> Self {
        Self::new(Sort::After, name, &[" after ", moves, ": ", clauses])
    }

    pub fn compel(name: &str, moves: &str) -> Self {
        Self::new(Sort::Compel, name, &[": ", moves])
    }

    pub fn forbid(name: &str, condition: &str) -> Self {
        Self::new(Sort::Forbid, name, &[": ", condition])
    }

    pub fn end(name: &str, condition: &str, award: &str) -> Self {
        Self::new(Sort::End, name, &[": ", condition, " -> ", award])
    }

    pub fn claim(name: &str, condition: &str, award: &str) -> Self {
        Self::new(Sort::Claim, name, &[": ", condition, " -> ", award])
    }

    pub fn tiebreak(name: &str, points: &str) -> Self {
        Self::new(Sort::Tiebreak, name, &[": ", points])
    }
}

impl Statement {
    /// Returns this ending, put before an inherited one.
    pub fn before(&self, other: &str) -> Self {
        Self::new(self.sort, &self.name, &[" before ", other, &self.tail])
    }

    /// Whether both say the same, but perhaps for the order in which a path lists its directions.
    pub fn says_the_same_as(&self, other: &Self) -> bool {
        self == other || self.name == other.name && self.one_leg.is_some() && self.one_leg == other.one_leg
    }
}

/// Statements are equal if their texts are.
impl PartialEq for Statement {
    fn eq(&self, other: &Self) -> bool {
        self.sort == other.sort && self.name == other.name && self.tail == other.tail
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(keyword) = self.sort.keyword() {
            write!(f, "{keyword} ")?;
        }
        write!(f, "{}{}", self.name, self.tail)
    }
}

impl Path {
    /// A path of one leg with one direction.
    pub fn along(keyword: &'static str, direction: &str) -> Self {
        Self::OneLeg { keyword, directions: vec![direction.to_owned()] }
    }
}

impl OneLeg {
    /// Each of the `clauses` has a comma before it.
    pub fn new(keyword: &'static str, mut directions: Vec<String>, clauses: String) -> Self {
        directions.order();
        Self { keyword, sorted_directions: directions, clauses }
    }
}

/// Puts a statement in the place of its namesake, or else last, as a child's statement is merged with its parent's.
pub(crate) fn overwrite(statements: &mut Vec<Statement>, new: Statement) {
    match statements.iter_mut().find(|old| old.name == new.name) {
        Some(old) => *old = new,
        None => statements.push(new),
    }
}
