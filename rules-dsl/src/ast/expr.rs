//! Expressions as they were written.

use super::Word;
use crate::Span;

/// Zones, directions, kinds, numbers and conditions share this grammar. Its place decides which one is meant.
#[derive(Clone, Debug)]
pub struct Expr {
    pub span: Span,
    pub kind: ExprKind,
    /// Whether the expression stands in brackets of its own, which its span then includes.
    pub is_bracketed: bool,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Name(String),
    Number(Word),
    /// `(1, 2)`.
    Vector(Word, Word),
    /// Two opposite corners, which may be one square.
    Squares(Word, Word),
    /// The two ends of a range of ranks, which may be one rank. Layers and files are given in the same way.
    Ranks(Word, Word),
    Layers(Word, Word),
    Files(Word, Word),
    Count(Box<Expr>),
    InHand(Box<Expr>),
    Legal(Box<Expr>),
    /// A value, the condition under which it counts, and the value otherwise.
    Choice(Box<[Expr; 3]>),
    /// `3 shuttles by PIECES`.
    Shuttles(Word, Box<Expr>),
    InCheck,
    NoMoves,
    MovesMade,
    ToMove,
    Repeated(Word),
    AlwaysChecking,
    /// `always (CONDITION)`.
    Throughout(Box<Expr>),
    /// `threatens (CONDITION)`, or with no condition, `threatens mate`.
    Threatens(Option<Box<Expr>>),
    /// `100 plies without RESETS, counting at most 10 checks`.
    Plies {
        plies: Word,
        resets: Box<Expr>,
        checks: Option<Word>,
    },
    Prefix(Prefix, Box<Expr>),
    /// `pawn's move`, `white's rank 8`.
    Possessive(Word, Box<Expr>),
    Infix(Box<Expr>, Infix, Box<Expr>),
    /// `WATCHER sees SEEN`, along a direction.
    Sees {
        watcher: Box<Expr>,
        seen: Box<Expr>,
        direction: Box<Expr>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Not,
    No,
    Enemy,
    Any,
    Was,
    This,
    FileOf,
    RankOf,
    AlwaysChasing { actively: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Infix {
    Of,
    SeenFrom,
    Times,
    Plus,
    Minus,
    /// `&`.
    Both,
    For,
    /// `|`.
    Either,
    On,
    Attacks,
    PinnedBy,
    Compare(Comparison),
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Expr {
    pub fn new(span: Span, kind: ExprKind) -> Self {
        Self { span, kind, is_bracketed: false }
    }

    /// The expressions directly within this one, in the order of the text.
    pub fn operands(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Count(inner)
            | ExprKind::InHand(inner)
            | ExprKind::Legal(inner)
            | ExprKind::Throughout(inner)
            | ExprKind::Threatens(Some(inner))
            | ExprKind::Shuttles(_, inner)
            | ExprKind::Plies { resets: inner, .. }
            | ExprKind::Prefix(_, inner)
            | ExprKind::Possessive(_, inner) => vec![inner],
            ExprKind::Infix(left, _, right) => vec![left, right],
            ExprKind::Choice(parts) => parts.iter().collect(),
            ExprKind::Sees { watcher, seen, direction } => vec![watcher, seen, direction],
            ExprKind::Name(_)
            | ExprKind::Number(_)
            | ExprKind::Vector(..)
            | ExprKind::Squares(..)
            | ExprKind::Ranks(..)
            | ExprKind::Layers(..)
            | ExprKind::Files(..)
            | ExprKind::InCheck
            | ExprKind::NoMoves
            | ExprKind::MovesMade
            | ExprKind::ToMove
            | ExprKind::Repeated(_)
            | ExprKind::Threatens(None)
            | ExprKind::AlwaysChecking => Vec::new(),
        }
    }

    /// The operands of a chain of one operator: `a and b and c` gives three.
    pub fn chain(&self, operator: Infix) -> Vec<&Self> {
        if let ExprKind::Infix(left, found, right) = &self.kind
            && *found == operator
        {
            return [left.chain(operator), right.chain(operator)].concat();
        }
        vec![self]
    }
}

impl Comparison {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Equal => "=",
            Self::Unequal => "!=",
            Self::AtLeast => ">=",
            Self::Greater => ">",
        }
    }

    /// The comparison that holds wherever this one does not.
    pub fn opposite(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
        }
    }

    /// The comparison that says the same with its two operands exchanged.
    pub fn reversed(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            Self::Equal | Self::Unequal => self,
        }
    }

    #[inline]
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }
}
