//! The expressions within each part of the syntax tree.

use super::{Body, Clause, ClauseKind, Expr, ExprKind, Gait, Path, Rule};

impl Body {
    /// The clauses of an `after` rule. No other definition has any.
    pub fn clauses(&self) -> &[Clause] {
        if let Self::After(_, clauses) = self { clauses } else { &[] }
    }

    /// The outermost expressions of the definition, those of its clauses included.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Zone(expr)
            | Self::Direction(expr)
            | Self::Condition(expr)
            | Self::Number(expr)
            | Self::Forbid(expr)
            | Self::Hopeless(expr)
            | Self::Compel(expr) => vec![expr],
            Self::Shuffle { zone: first, condition } | Self::Threat { attack: first, condition } => {
                [first].into_iter().chain(condition).collect()
            }
            Self::After(moves, clauses) => {
                [moves].into_iter().chain(clauses.iter().flat_map(Clause::expressions)).collect()
            }
            Self::Ending(ending) => vec![&ending.condition],
            Self::Lines(_)
            | Self::Boundary(_)
            | Self::Setup { .. }
            | Self::Mark(_)
            | Self::Counter(_)
            | Self::Shared(_)
            | Self::Neutral { .. }
            | Self::Tiebreak(_) => Vec::new(),
        }
    }
}

impl Rule {
    /// Whether the rule gives moves to a piece that is on the board.
    pub fn is_on_the_board(&self) -> bool {
        self.has_path() && !matches!(self.path, Path::Drop { .. })
    }

    /// Whether the rule's path begins with `take`.
    pub fn takes_in_passing(&self) -> bool {
        matches!(&self.path, Path::Legs(legs) if legs[0].gait == Gait::Take)
    }

    /// Whether the rule gives moves of its own.
    pub fn has_path(&self) -> bool {
        !matches!(self.path, Path::On(_) | Path::After(_) | Path::Limits(_))
    }

    /// Whether the rule is just `on capture: victim goes to hand`. Such a rule need not tell captures from other moves,
    /// since those have no victim.
    pub fn only_keeps(&self) -> bool {
        matches!(&self.path, Path::On(Expr { kind: ExprKind::Name(name), .. }) if name == "capture")
            && self.clauses.iter().all(|clause| matches!(clause.kind, ClauseKind::ToHand))
    }

    /// The outermost expressions of the rule's path and of its clauses.
    pub fn expressions(&self) -> Vec<&Expr> {
        let mut expressions = match &self.path {
            Path::Legs(legs) => legs.iter().map(|leg| &leg.direction).collect(),
            Path::Jump(expr) | Path::As(expr) | Path::On(expr) | Path::After(expr) | Path::Limits(expr) => vec![expr],
            Path::Stay | Path::Drop { .. } => Vec::new(),
        };
        expressions.extend(self.clauses.iter().flat_map(Clause::expressions));
        expressions
    }
}
