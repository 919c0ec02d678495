//! Prefixes that can only be meant for a whole condition.
//!
//! `was` and `not` bind tightly, so the parser first reads `was n = 1` as `(was n) = 1`. But no zone or number can begin
//! with `was`, and no number with `not`. So the prefix is moved out, which gives `was (n = 1)`.

use crate::ast::{Expr, ExprKind, Infix, Prefix};

/// An operation that has just been built, with such a prefix of its first operand moved before it.
pub(super) fn hoisted(mut operation: Expr) -> Expr {
    let movable: &[Prefix] = match &operation.kind {
        // In `was n < n` the author may mean the present value on the right, which the language cannot say.
        ExprKind::Infix(_, Infix::Compare(_), right) if !matches!(right.kind, ExprKind::Number(_)) => &[Prefix::Not],
        ExprKind::Infix(_, Infix::Compare(_), _) => &[Prefix::Not, Prefix::Was],
        ExprKind::Infix(_, Infix::On | Infix::Attacks | Infix::PinnedBy | Infix::Both, _)
        | ExprKind::Sees { .. }
        | ExprKind::InHand(_) => &[Prefix::Was],
        _ => return operation,
    };
    let Some(first) = first_operand(&mut operation) else { return operation };
    let mut prefixed = first.clone();
    let Some(operand) = after_last(&mut prefixed, movable) else { return operation };
    *first = operand.clone();
    let whole = operation.span;
    operation.span.start = operand.span.start;
    *operand = operation;
    stretch(&mut prefixed, whole.end);
    prefixed
}

/// The operand with which an operation's text begins, looking through arithmetic.
fn first_operand(operation: &mut Expr) -> Option<&mut Expr> {
    let (ExprKind::Infix(first, ..) | ExprKind::Sees { watcher: first, .. } | ExprKind::InHand(first)) =
        &mut operation.kind
    else {
        return None;
    };
    let is_arithmetic = matches!(first.kind, ExprKind::Infix(_, Infix::Plus | Infix::Minus | Infix::Times, _));
    if is_arithmetic && !first.is_bracketed { first_operand(first) } else { Some(first) }
}

/// What follows the last movable one in a run of prefixes.
fn after_last<'a>(prefixed: &'a mut Expr, movable: &[Prefix]) -> Option<&'a mut Expr> {
    let mut count = None;
    let mut rest = &*prefixed;
    for passed in 1.. {
        let Some(inner) = operand_of_prefix(rest) else { break };
        if matches!(&rest.kind, ExprKind::Prefix(prefix, _) if movable.contains(prefix)) {
            count = Some(passed);
        }
        rest = inner;
    }
    (0..count?).try_fold(prefixed, |expr, _| match &mut expr.kind {
        ExprKind::Prefix(_, inner) | ExprKind::Possessive(_, inner) => Some(&mut **inner),
        _ => None,
    })
}

fn operand_of_prefix(expr: &Expr) -> Option<&Expr> {
    match &expr.kind {
        _ if expr.is_bracketed => None,
        ExprKind::Prefix(Prefix::Not | Prefix::Was | Prefix::Enemy | Prefix::Any, inner)
        | ExprKind::Possessive(_, inner) => Some(inner),
        _ => None,
    }
}

/// Lets each prefix of a run end where its new operand does.
fn stretch(prefixed: &mut Expr, end: usize) {
    if prefixed.span.end < end
        && let ExprKind::Prefix(_, inner) | ExprKind::Possessive(_, inner) = &mut prefixed.kind
    {
        prefixed.span.end = end;
        stretch(inner, end);
    }
}
