//! Expressions that are read as numbers. A number is held in units of one [`SCALE`]th.

use qigen_runtime::internal::{SCALE, Tiebreak, Who};

use super::scope::Meaning;
use super::{Context, Resolved, Resolver, Wanted, cost};
use crate::ast::{self, Body, Expr, ExprKind, Infix, Prefix};
use crate::model::{KindSet, Measure, Number, Value, Zone};

impl<'a> Resolver<'a> {
    pub(super) fn number(&mut self, expr: &'a Expr, cx: Context) -> Resolved<Number> {
        self.metered(expr, |this| match (&expr.kind, this.meaning_of(expr)?) {
            (_, Some(Meaning::Definition(definition @ ast::Definition { body: Body::Number(inner), .. }))) => {
                this.named(definition, expr.span, cx, |this| this.number(inner, cx), |it| Value::Number(it.clone()))
            }
            (_, Some(Meaning::Definition(definition @ ast::Definition { name, body: Body::Tiebreak(worths), .. }))) => {
                this.spend(expr.span, cost::of_tiebreak(worths.len()))?;
                let points = |this: &mut Self| this.tiebreak(name, worths).map(|tiebreak| this.points(&tiebreak, cx));
                this.named(definition, expr.span, cx, points, |it| Value::Number(it.clone()))
            }
            (_, Some(Meaning::Definition(ast::Definition { name, body: Body::Counter(_), .. }))) => {
                Ok(Number::Measure(Measure::Counter(cx.view, this.counter(name)?)))
            }
            (_, Some(Meaning::Definition(ast::Definition { name, body: Body::Shared(_), .. }))) => {
                Ok(Number::Measure(Measure::Counter(Who::Own, this.counter(name)?)))
            }
            (ExprKind::Choice(parts), _) => {
                let [value, condition, otherwise] = &**parts;
                let values = this.both(value, otherwise, |this, value| this.number(value, cx));
                let condition = this.condition(condition, cx);
                Ok(Number::Choice(Box::new(condition?), Box::new(values?.into())))
            }
            // A statement that could not be read may have had the `moves again`.
            (ExprKind::MovesMade, _) if this.has_long_turns() || !this.merged.unread.is_empty() => {
                Ok(Number::Measure(Measure::MovesMade))
            }
            (ExprKind::MovesMade, _) => {
                let message = "`moves made` counts the moves of a turn, and no rule gives a turn more than one";
                this.fail("missing", expr.span, message, "add `moves again` to a rule, or count with a `counter`")
            }
            (ExprKind::Number(word), _) => Ok(Number::Fixed([this.decimal(word)?; 2])),
            (ExprKind::Count(inner), _) if matches!(inner.kind, ExprKind::InHand(_)) => this.number(inner, cx),
            (ExprKind::InHand(kinds), _) => this.in_hand(kinds, cx),
            (ExprKind::Count(inner), _) => {
                let zone = this.zone(inner, cx)?;
                let Zone::Fixed(squares) = zone else { return Ok(Number::Count(zone)) };
                Ok(Number::Fixed(squares.map(|squares| squares.len() as i64 * SCALE)))
            }
            (ExprKind::Prefix(Prefix::Enemy, inner), _) => this.number(inner, cx.enemy()),
            (ExprKind::Possessive(owner, inner), _) => {
                let side = this.side(owner)?;
                this.number(inner, cx.seen_by(Who::Fixed(side)))
            }
            (ExprKind::Infix(a, Infix::Plus, b), _) => this.operation(a, b, cx, Number::Sum),
            (ExprKind::Infix(a, Infix::Minus, b), _) => this.operation(a, b, cx, Number::Difference),
            (ExprKind::Infix(a, Infix::Times, b), _) => this.operation(a, b, cx, Number::Product),
            (ExprKind::Prefix(Prefix::Was, _), _) => {
                let help = "`was (a < b)` compares two earlier numbers; to keep an earlier one, set a counter to it";
                this.fail("wrong-sort", expr.span, "`was` takes a condition, and gives no number", help)
            }
            // Whatever else it is, the author must be told that it is no number.
            _ => this.mismatch(expr, Wanted::Number, "`5` or `count(piece)`"),
        })
    }

    /// A sum, a difference or a product, which `join` makes of its operands.
    fn operation(
        &mut self,
        a: &'a Expr,
        b: &'a Expr,
        cx: Context,
        join: fn(Box<Number>, Box<Number>) -> Number,
    ) -> Resolved<Number> {
        let (a, b) = self.both(a, b, |this, operand| this.number(operand, cx).map(Box::new))?;
        Ok(join(a, b))
    }

    /// The points that a tiebreak gives the side in view: its bonus, plus the worth of each of its pieces.
    pub(super) fn points(&self, tiebreak: &Tiebreak, cx: Context) -> Number {
        let bonus = Number::Fixed(cx.for_each_side(|side| tiebreak.bonus[side.index()]));
        let worths = self.scope.all_kinds.iter().zip(&tiebreak.values).filter(|&(_, &value)| value != 0);
        worths.fold(bonus, |sum, (kind, &value)| {
            let count = Number::Count(Zone::Pieces(Some(cx.view), KindSet::single(kind)));
            let worth = Number::Product(Box::new(Number::Fixed([value; 2])), Box::new(count));
            Number::Sum(Box::new(sum), Box::new(worth))
        })
    }

    /// How many pieces of some kinds are in their owner's hand, or in both hands if no owner is named.
    pub(super) fn in_hand(&mut self, kinds: &'a Expr, cx: Context) -> Resolved<Number> {
        let Zone::Pieces(whose, held) = self.zone(kinds, cx)? else {
            return self.mismatch(kinds, Wanted::Piece, "`piece`, or a kind's name");
        };
        let held_by = |who| Number::Measure(Measure::InHand(who, held));
        Ok(match whose {
            Some(who) => held_by(who),
            None => Number::Sum(Box::new(held_by(Who::Own)), Box::new(held_by(Who::Enemy))),
        })
    }
}
