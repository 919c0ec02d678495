//! Expressions that are read as conditions.
//!
//! A zone may stand for one, and then holds if it has a square. A rule's name holds if that rule gave the last move.

use std::sync::Arc;

use qigen_runtime::internal::Who;
use qigen_sort::Order;

use super::scope::Meaning;
use super::words::{BuiltinWord, Status};
use super::{Context, Resolved, Resolver, Site, Wanted, cost};
use crate::Diagnostic;
use crate::ast::{self, Body, Expr, ExprKind, Infix, Prefix, Word};
use crate::model::{Condition, Number, Query, Relation, Value, Zone};

/// A condition that every game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ConditionWord {
    Capture,
    Move,
    Harmless,
    Protected,
    Offered,
}

pub(super) const CONDITION_WORDS: &[(&str, Status, ConditionWord)] = &[
    ("capture", Status::Reserved, ConditionWord::Capture),
    ("move", Status::Reserved, ConditionWord::Move),
    ("harmless", Status::Reserved, ConditionWord::Harmless),
    ("protected", Status::Reserved, ConditionWord::Protected),
    ("offered", Status::Reserved, ConditionWord::Offered),
];

impl<'a> Resolver<'a> {
    pub(super) fn condition(&mut self, expr: &'a Expr, cx: Context) -> Resolved<Condition> {
        self.metered(expr, |this| {
            let condition = this.unpaid_condition(expr, cx)?;
            this.spend(expr.span, cost::of_joining(&condition))?;
            Ok(condition)
        })
    }

    /// A condition, before the joining of its operands is charged to the budget.
    fn unpaid_condition(&mut self, expr: &'a Expr, cx: Context) -> Resolved<Condition> {
        let meaning = self.meaning_of(expr)?;
        Ok(match (&expr.kind, meaning) {
            (ExprKind::Name(name), Some(meaning)) => self.named_condition(expr, name, meaning, cx)?,
            (ExprKind::Prefix(Prefix::Not | Prefix::No, inner), _) => self.condition(inner, cx)?.negated(),
            (ExprKind::Prefix(Prefix::Enemy, inner), _) => {
                let condition = self.condition(inner, cx.enemy())?;
                self.warn_of_idle_side(&condition, expr.span);
                condition
            }
            (ExprKind::Prefix(Prefix::Any, inner), _) => {
                let (own, enemy) = self.both(cx, cx.enemy(), |this, cx| this.condition(inner, cx))?;
                either(own, enemy)
            }
            (ExprKind::Prefix(Prefix::Was, inner), _) => {
                Condition::Was(Box::new(self.condition(inner, Context { site: Site::Position, ..cx })?))
            }
            (ExprKind::Possessive(owner, inner), _) => self.possessive(owner, inner, cx)?,
            (ExprKind::Infix(a, operator @ (Infix::And | Infix::Or | Infix::Either), b), _) => {
                let (a, b) = self.both(&**a, b, |this, operand| this.condition(operand, cx))?;
                if *operator == Infix::And { Condition::all([a, b]) } else { either(a, b) }
            }
            (ExprKind::Infix(a, Infix::Compare(comparison), b), _) => {
                let (a, b) = self.both(&**a, b, |this, operand| this.number(operand, cx))?;
                compare(a, *comparison, b)
            }
            (ExprKind::Sees { watcher, seen, direction }, _) => {
                let zones = self.both(&**watcher, seen, |this, operand| this.zone(operand, cx));
                let direction = self.absolute_direction(direction, cx)?;
                let (watcher, seen) = zones?;
                self.spend(expr.span, cost::of_rays(self.area(), &direction[0]))?;
                Condition::Query(Query::Sees(watcher, seen, Arc::new(direction)))
            }
            (ExprKind::InCheck, _) => {
                self.warn_if_no_royal(expr);
                self.needs_attacks(expr, cx)?;
                Condition::in_check(cx.view)
            }
            (ExprKind::ToMove, _) => Condition::ToMove(cx.view),
            (ExprKind::NoMoves, _) => {
                self.needs_legal_moves(expr, cx)?;
                Condition::Query(Query::NoMoves(cx.view))
            }
            (ExprKind::Legal(inner), _) => {
                self.needs_legal_moves(expr, cx)?;
                let ahead = self.ahead(expr, cx)?;
                Condition::Query(Query::Legal(cx.view, Box::new(self.condition(inner, ahead)?)))
            }
            (ExprKind::Threatens(wanted), _) => self.threatens(expr, wanted.as_deref(), cx)?,
            (ExprKind::InHand(kinds), _) => {
                compare(self.in_hand(kinds, cx)?, ast::Comparison::Greater, Number::Fixed([0; 2]))
            }
            (
                ExprKind::Repeated(_)
                | ExprKind::AlwaysChecking
                | ExprKind::Throughout(_)
                | ExprKind::Shuttles(..)
                | ExprKind::Plies { .. },
                _,
            )
            | (ExprKind::Prefix(Prefix::AlwaysChasing { .. }, _), _) => {
                let message = format!("`{}` reads the game's history", self.report.sources.quote(expr.span));
                let help = "write it directly in a `claim`, joined to the rest by `and`";
                return self.fail("misplaced", expr.span, message, help);
            }
            (ExprKind::Number(_) | ExprKind::MovesMade | ExprKind::Count(_) | ExprKind::Vector(..), _)
            | (ExprKind::Infix(_, Infix::Plus | Infix::Minus | Infix::Times, _), _) => {
                return self.no_condition(expr);
            }
            (
                ExprKind::Name(_)
                | ExprKind::Squares(..)
                | ExprKind::Ranks(..)
                | ExprKind::Layers(..)
                | ExprKind::Files(..)
                | ExprKind::Choice(_)
                | ExprKind::Prefix(Prefix::This | Prefix::FileOf | Prefix::RankOf, _)
                | ExprKind::Infix(_, Infix::Of | Infix::SeenFrom | Infix::Both | Infix::For | Infix::On, _)
                | ExprKind::Infix(_, Infix::Attacks | Infix::PinnedBy, _),
                _,
            ) => self.zone_as_condition(expr, cx)?,
        })
    }

    /// `threatens CONDITION`, or without one `threatens mate`.
    fn threatens(&mut self, expr: &Expr, wanted: Option<&'a Expr>, cx: Context) -> Resolved<Condition> {
        self.needs_legal_moves(expr, cx)?;
        let ahead = self.ahead(expr, cx)?;
        let wanted = match wanted {
            Some(wanted) => self.condition(wanted, ahead)?,
            None => {
                self.warn_if_no_royal(expr);
                Condition::mated(cx.view.opponent())
            }
        };
        Ok(Condition::Query(Query::Threatens(cx.view, Box::new(wanted))))
    }

    /// A bare name as a condition.
    fn named_condition(
        &mut self,
        expr: &'a Expr,
        name: &str,
        meaning: Meaning<'a>,
        cx: Context,
    ) -> Resolved<Condition> {
        match meaning {
            Meaning::Definition(definition @ ast::Definition { body: Body::Condition(inner), .. }) => self.named(
                definition,
                expr.span,
                cx,
                |this| this.condition(inner, cx),
                |it| Value::Condition(it.clone()),
            ),
            Meaning::Rules => self.played(expr, name),
            Meaning::Builtin(BuiltinWord::Condition(word)) => self.builtin_condition(expr, name, word, cx),
            Meaning::Kind(_)
            | Meaning::Builtin(BuiltinWord::Zone(_))
            | Meaning::Definition(ast::Definition {
                body: Body::Zone(_) | Body::Mark(_) | Body::Neutral { .. }, ..
            }) => self.zone_as_condition(expr, cx),
            // Whatever else it names, the author must be told that it is no condition.
            Meaning::Definition(_) | Meaning::Side(_) | Meaning::Builtin(_) => self.no_condition(expr),
        }
    }

    /// The condition that the last move was played by a rule of this name.
    fn played(&mut self, expr: &Expr, name: &str) -> Resolved<Condition> {
        let rules = self.scope.rules_where(|_, rule| rule == name);
        if rules.iter().all(|&rule| matches!(self.scope.rule(rule).path, ast::Path::Limits(_))) {
            let message = format!("`{name}` only limits moves, so no move is played by it");
            return self.fail("wrong-sort", expr.span, message, "name a rule with a path, or an `on` rule");
        }
        // A rule that only keeps victims is part of every move, so its name must ask for the capture itself.
        if rules.iter().all(|&rule| self.scope.rule(rule).only_keeps()) {
            return Ok(Condition::all([Condition::Played(rules), Condition::Captured]));
        }
        Ok(Condition::Played(rules))
    }

    fn builtin_condition(&mut self, expr: &Expr, name: &str, word: ConditionWord, cx: Context) -> Resolved<Condition> {
        match word {
            ConditionWord::Move => Ok(Condition::Played(self.scope.rules_where(|_, _| true))),
            ConditionWord::Capture => Ok(Condition::Captured),
            ConditionWord::Harmless => {
                self.warn_if_no_royal(expr);
                self.needs_ending(expr, cx)?;
                Ok(Condition::Query(Query::Harmless(cx.view)))
            }
            ConditionWord::Protected | ConditionWord::Offered => {
                let message = format!("`{name}` is about a threat");
                self.fail("misplaced", expr.span, message, "it belongs in a `threat`'s `if`")
            }
        }
    }

    /// A zone holds if it has a square, which is seldom what is meant by one that says nothing of a piece or a move.
    fn zone_as_condition(&mut self, expr: &'a Expr, cx: Context) -> Resolved<Condition> {
        let zone = self.zone(expr, cx)?;
        let whole_board = Zone::Fixed([self.board.squares; 2]);
        let meaning = if matches!(&zone, Zone::Fixed([first, second]) if !first.is_empty() && !second.is_empty()) {
            Some("always holds")
        } else if matches!(&zone, Zone::Relation(Relation::Attacked(_, squares)) if **squares == whole_board) {
            Some("asks whether any square at all is attacked")
        } else {
            None
        };
        if let Some(meaning) = meaning
            && !self.is_switch(expr)
        {
            let text = self.report.sources.quote(expr.span);
            let message = format!("`{text}` is a zone, and as a condition it {meaning}");
            let help = format!("say what is to be there, as in `king on {text}` or `target on {text}`");
            self.report.add(Diagnostic::warning("idle-word", expr.span, message, help));
        }
        Ok(Condition::any(zone))
    }

    /// Whether an expression is all that a named condition says. That may be a switch, which a child turns on or off.
    fn is_switch(&self, expr: &Expr) -> bool {
        self.merged.definitions.iter().any(|definition| {
            let Body::Condition(body) = &definition.body else { return false };
            // A switch may have a prefix such as `not`, which has one operand.
            body.span.contains(expr.span) && body.operands().len() < 2
        })
    }

    /// `black's …` reads the rest in that side's view; `guard's …` narrows a move to that piece.
    fn possessive(&mut self, owner: &Word, inner: &'a Expr, cx: Context) -> Resolved<Condition> {
        if let Some(Meaning::Side(side)) = self.scope.get(&owner.text) {
            let condition = self.condition(inner, cx.seen_by(Who::Fixed(side)))?;
            return Ok(self.played_by(side, condition, owner.span.to(inner.span), cx));
        }
        let kind = self.kind(owner);
        let moved = self.condition(inner, cx);
        let kind = kind?;
        let own = self.scope.rules_where(|mover, _| mover == kind);
        let moved = moved?;
        if moved == Condition::Captured {
            return Ok(Condition::all([Condition::Played(own), Condition::Captured]));
        }
        if let Condition::Played(rules) = moved
            && rules.iter().any(|rule| own.contains(rule))
        {
            return Ok(Condition::Played(rules.into_iter().filter(|rule| own.contains(rule)).collect()));
        }
        self.mismatch(
            inner,
            Wanted::Special(&format!("a move of the {}", owner.text)),
            "`move`, `capture` or its rule's name",
        )
    }

    /// Fails because `expr` is no condition.
    fn no_condition(&mut self, expr: &Expr) -> Resolved<Condition> {
        self.mismatch(expr, Wanted::Condition, "`in check`, `count(piece) < 5` or `no piece on rank 1`")
    }
}

/// `a or b`, with sets of moves and of pieces joined into one.
fn either(a: Condition, b: Condition) -> Condition {
    if let (Condition::Played(a), Condition::Played(b)) = (&a, &b) {
        let mut rules = a.clone();
        rules.extend_from_slice(b);
        rules.order();
        rules.dedup();
        return Condition::Played(rules);
    }
    if let (Condition::Any(a @ Zone::Pieces(..)), Condition::Any(b @ Zone::Pieces(..))) = (&a, &b) {
        return Condition::any(a.clone().or(b.clone()));
    }
    Condition::one_of([a, b])
}

/// A comparison, decided at once if both numbers are fixed and the answer is the same for both sides.
fn compare(a: Number, comparison: ast::Comparison, b: Number) -> Condition {
    if let (Number::Fixed(a), Number::Fixed(b)) = (&a, &b)
        && comparison.holds(a[0], b[0]) == comparison.holds(a[1], b[1])
    {
        return Condition::Always(comparison.holds(a[0], b[0]));
    }
    Condition::Compare(a, comparison, b)
}
