//! Expressions that are read as sets of moves, as after `on`, `after`, `compel` and `plies without`.
//!
//! Such an expression is read as a condition on the last move, and its alternatives are then sorted: `capture`, rules
//! by name, and the others, such as `white's capture`, which stay a condition.

use std::collections::BTreeSet;

use qigen_runtime::Side;
use qigen_runtime::internal::Who;
use qigen_sort::Order;

use super::{Context, Resolved, Resolver, Site, Wanted};
use crate::ast::Expr;
use crate::model::{Condition, MoveSet, Rule, WrittenId};
use crate::{Diagnostic, Span};

impl<'a> Resolver<'a> {
    /// The moves that an expression names: `capture`, `move`, rules' names, and `not`, `|`, `and` and `'s` of those.
    pub(super) fn move_set(&mut self, expr: &'a Expr) -> Resolved<MoveSet> {
        let mut set = MoveSet::default();
        for moves in self.condition(expr, Context::new(Site::Moves))?.into_disjuncts() {
            if moves == Condition::Captured {
                set.captures = true;
            } else if let Condition::Played(rules) = moves {
                set.rules.extend(rules);
            } else if let Condition::Not(inner) = &moves
                && is_plain(&moves)
            {
                set.rules.extend(self.other_rules(inner, expr.span));
            } else if names_moves(&moves) {
                set.others = Condition::one_of([set.others, moves]);
            } else {
                return self.mismatch(
                    expr,
                    Wanted::Special("a set of moves"),
                    "`move`, `capture`, or rules' names joined by `|`",
                );
            }
        }
        set.rules.order();
        set.rules.dedup();
        Ok(set)
    }

    /// The rules with a path that `not` leaves.
    fn other_rules(&mut self, excluded: &Condition, span: Span) -> Vec<WrittenId> {
        let excluded = if let Condition::Played(rules) = excluded { &rules[..] } else { &[] };
        let has_path = |&rule: &WrittenId| self.scope.rule(rule).has_path();
        if !excluded.iter().any(has_path) {
            let message = "`not` leaves out no move here, since an `on` rule has no moves of its own";
            let help =
                "name the rules with a path, or say it with `if` or `forbid`, where `not` reads the move as played";
            self.report.add(Diagnostic::warning("idle-word", span, message, help));
        }
        let all = self.scope.each_rule().map(|(rule, ..)| rule);
        all.filter(|rule| has_path(rule) && !excluded.contains(rule)).collect()
    }

    /// `black's CONDITION`, once the condition has been read in that side's view.
    ///
    /// Format 1 narrows one name of moves to the side. It leaves several as they are, unless they could not stand in
    /// a set of moves without it.
    pub(super) fn played_by(&mut self, side: Side, condition: Condition, span: Span, cx: Context) -> Condition {
        let is_single = matches!(condition, Condition::Played(_) | Condition::Captured);
        let is_mixed = cx.site == Site::Moves && !condition.clone().into_disjuncts().iter().all(is_plain);
        if is_single || is_mixed {
            // Where a side may keep the turn, who is to move does not tell who has moved.
            let has_moved = if self.has_long_turns() {
                Condition::Moved(Who::Fixed(side))
            } else {
                Condition::ToMove(Who::Fixed(!side))
            };
            return Condition::all([condition, has_moved]);
        }
        self.warn_of_idle_side(&condition, span);
        condition
    }

    /// Warns of `enemy` or a side's name before a condition that is about the last move, whoever made it.
    pub(super) fn warn_of_idle_side(&mut self, condition: &Condition, span: Span) {
        if !is_of_any_mover(condition) {
            return;
        }
        let message = format!("`{}` holds for a move by either side", self.report.sources.quote(span));
        let help = format!(
            "a side is `to move` after its enemy's move, so add `and to move`; or put a side before each name: `{}'s capture`",
            self.scope.sides[0]
        );
        self.report.add(Diagnostic::warning("idle-word", span, message, help));
    }
}

/// What [`MoveSet::test`] must be among these forms: the set's `others`, and those of its rules that some form defers,
/// since that form's action does not show whether they held.
pub(super) fn test_for(moves: &MoveSet, forms: &[Rule]) -> Condition {
    let deferred_rules =
        forms.iter().filter(|form| !moves.names(form)).flat_map(|form| &form.consequences.deferred_rules);
    let named: BTreeSet<WrittenId> =
        deferred_rules.map(|deferred_rule| deferred_rule.source).filter(|rule| moves.rules.contains(rule)).collect();
    let played = if named.is_empty() { Condition::Always(false) } else { Condition::Played(Vec::from_iter(named)) };
    Condition::one_of([played, moves.others.clone()])
}

/// Whether a [`MoveSet`] can hold these moves as rules or as the captures, and needs no condition for them.
fn is_plain(moves: &Condition) -> bool {
    if let Condition::Not(inner) = moves {
        return matches!(**inner, Condition::Played(_));
    }
    matches!(moves, Condition::Played(_) | Condition::Captured)
}

/// Whether a condition asks only which move was played, and perhaps by which side.
fn names_moves(condition: &Condition) -> bool {
    let is_move = |atom: &&Condition| matches!(atom, Condition::Played(_) | Condition::Captured);
    let atoms = condition.atoms();
    atoms.iter().any(is_move)
        && atoms
            .iter()
            .all(|atom| is_move(atom) || matches!(atom, Condition::ToMove(Who::Fixed(_)) | Condition::Moved(_)))
}

/// Whether a condition asks only which move was played, and not by whom.
fn is_of_any_mover(condition: &Condition) -> bool {
    condition.atoms().into_iter().all(|atom| matches!(atom, Condition::Played(_) | Condition::Captured))
}
