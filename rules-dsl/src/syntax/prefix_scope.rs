//! Widening `was` and `not` from the first operand of a condition to the whole condition, where only that makes sense.
//!
//! Both bind tightly, as `not palace & empty` needs, so the table of precedence reads `was n = 1` as `(was n) = 1`. But
//! no zone or number can begin with `was`, and no number with `not`. Such a prefix is therefore moved out, together
//! with the prefixes before it. Those after it stay, and so does whatever the author has put in brackets.
//!
//! | Text | Is read as |
//! |---|---|
//! | `not n + 1 = 2` | `not (n + 1 = 2)` |
//! | `enemy was any pawn on e4` | `enemy was ((any pawn) on e4)` |
//! | `not pawn on e4` | `(not pawn) on e4`, since `not pawn` is a zone |

use crate::ast::{Expr, ExprKind, Infix, Prefix};

/// Takes an operation that has just been built, and moves such prefixes of its first operand out before it.
pub(super) fn widen_prefix(mut operation: Expr) -> Expr {
    let movable = movable_prefixes(&operation.kind);
    if movable.is_empty() {
        return operation;
    }
    let Some(first) = first_operand(&mut operation) else { return operation };
    let mut prefixes = first.clone();
    let count = count_to_move(&prefixes, movable);
    if count == 0 {
        return operation;
    }
    let Some(operand) = under_prefixes(&mut prefixes, count) else { return operation };

    // The operation takes what stood under the prefixes, and then itself takes that place under them.
    *first = operand.clone();
    let end = operation.span.end;
    operation.span.start = operand.span.start;
    *operand = operation;
    extend_spans(&mut prefixes, end);
    prefixes
}

/// The prefixes that can have no meaning before the first operand of such an operation.
fn movable_prefixes(operation: &ExprKind) -> &'static [Prefix] {
    if matches!(operation, ExprKind::Sees { .. } | ExprKind::InHand(_)) {
        return &[Prefix::Was];
    }
    let ExprKind::Infix(_, operator, right) = operation else { return &[] };
    match operator {
        Infix::Compare(_) if matches!(right.kind, ExprKind::Number(_)) => &[Prefix::Not, Prefix::Was],
        // In `was n < n` the author may mean the present value on the right, which the language cannot say.
        Infix::Compare(_) => &[Prefix::Not],
        Infix::On | Infix::Attacks | Infix::PinnedBy | Infix::Both => &[Prefix::Was],
        Infix::Of
        | Infix::SeenFrom
        | Infix::Times
        | Infix::Plus
        | Infix::Minus
        | Infix::For
        | Infix::Either
        | Infix::And
        | Infix::Or => &[],
    }
}

/// The operand with which an operation's text begins, looking through arithmetic: `a` in `a + b = c`.
fn first_operand(operation: &mut Expr) -> Option<&mut Expr> {
    let (ExprKind::Infix(first, ..) | ExprKind::Sees { watcher: first, .. } | ExprKind::InHand(first)) =
        &mut operation.kind
    else {
        return None;
    };
    let is_arithmetic = matches!(first.kind, ExprKind::Infix(_, Infix::Plus | Infix::Minus | Infix::Times, _));
    if is_arithmetic && !first.is_bracketed { first_operand(first) } else { Some(first) }
}

/// How many of the prefixes with which an expression begins must move: all up to the last movable one, or else 0.
fn count_to_move(mut expr: &Expr, movable: &[Prefix]) -> usize {
    let mut passed = 0;
    let mut count = 0;
    while !expr.is_bracketed
        && let ExprKind::Prefix(Prefix::Not | Prefix::Was | Prefix::Enemy | Prefix::Any, operand)
        | ExprKind::Possessive(_, operand) = &expr.kind
    {
        passed += 1;
        if matches!(&expr.kind, ExprKind::Prefix(prefix, _) if movable.contains(prefix)) {
            count = passed;
        }
        expr = operand;
    }
    count
}

/// What stands under the first `count` prefixes of an expression, or `None` if it has fewer.
fn under_prefixes(mut expr: &mut Expr, count: usize) -> Option<&mut Expr> {
    for _ in 0..count {
        let (ExprKind::Prefix(_, operand) | ExprKind::Possessive(_, operand)) = &mut expr.kind else { return None };
        expr = operand;
    }
    Some(expr)
}

/// Lets the span of each moved prefix reach to the `end` of its new operand.
fn extend_spans(prefixes: &mut Expr, end: usize) {
    if prefixes.span.end < end
        && let ExprKind::Prefix(_, operand) | ExprKind::Possessive(_, operand) = &mut prefixes.kind
    {
        prefixes.span.end = end;
        extend_spans(operand, end);
    }
}
