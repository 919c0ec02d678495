//! Warnings of expressions that the operators' precedence reads otherwise than English does.
//!
//! `enemy rook | bishop` means `(enemy rook) | bishop`, but its author most likely meant `enemy (rook | bishop)`. Such
//! a *trap* is a shape of the syntax tree that has no brackets, and whose words are of sorts that English would list
//! together. Each whole expression is searched from the outside in, and only its first trap is reported. The two
//! readings are shown by putting brackets into the author's own text.
//!
//! In a file of format 2 a trap is an error, so to add one would refuse files that are valid.

use qigen_sort::Order;

use super::Resolver;
use super::scope::Meaning;
use super::words::BuiltinWord;
use crate::ast::{self, Body, Expr, ExprKind, Infix, Prefix};
use crate::merge::Merged;
use crate::syntax::one_line;
use crate::{Diagnostic, Remedy, Sources, Span};

/// A name is followed to its definition at most so many times.
const MAX_LOOKUPS: usize = 8;

/// What an operand speaks of. A list in English joins things of one sort.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Pieces,
    Place,
    Direction,
    Condition,
    Other,
}

/// An expression that has two readings.
struct Trap {
    whole: Span,
    /// The parts to enclose in brackets, to show how the expression is read.
    actual: Vec<Span>,
    likely: Likely,
}

/// How to show the reading that was more likely meant.
enum Likely {
    /// By enclosing these parts in brackets.
    Bracketed(Vec<Span>),
    /// No brackets can say it, so the `words` are repeated at the `offset` in their file.
    Repeated { words: Span, offset: usize },
}

impl Resolver<'_> {
    pub(super) fn warn_of_precedence(&mut self) {
        for expr in whole_expressions(self.merged) {
            if let Some(trap) = self.first_trap(expr) {
                self.report.add(self.finding(&trap));
            }
        }
    }

    /// The warning or error for a trap, with a remedy for each reading.
    fn finding(&self, trap: &Trap) -> Diagnostic {
        let sources = &self.report.sources;
        let actual = bracketed(sources, trap.whole, &trap.actual);
        let likely = match &trap.likely {
            Likely::Bracketed(parts) => bracketed(sources, trap.whole, parts),
            &Likely::Repeated { words, offset } => {
                let words = sources.text(words).trim();
                let ends_operand = sources.0[trap.whole.file].text[offset..].starts_with(char::is_whitespace);
                let spaced = if ends_operand { format!(" {words}") } else { format!("{words} ") };
                with_insertions(sources, trap.whole, vec![(offset, spaced)])
            }
        };
        let rewording = Some(actual.as_str().into());
        let remedies = vec![Remedy::Write(trap.whole, actual.clone()), Remedy::Write(trap.whole, likely.clone())];
        let actual = one_line(&actual);
        let likely = one_line(&likely);
        let help = "write the one that you mean, as it is shown here";
        // A child can make a trap of its parent's words, by giving a name another sort. So it is only a warning if its
        // file or any descendant is of format 1.
        let is_tolerated = self.merged.first_formats[..=trap.whole.file].contains(&true);
        let found = if is_tolerated {
            let message = format!("this is read as `{actual}`, and not as `{likely}`");
            Diagnostic::warning("precedence", trap.whole, message, help)
        } else {
            Diagnostic::error("precedence", trap.whole, format!("this may mean `{actual}`, or `{likely}`"), help)
        };
        Diagnostic { rewording, remedies, ..found }
    }

    /// The outermost trap in an expression, and of those the leftmost.
    fn first_trap(&self, expr: &Expr) -> Option<Trap> {
        if let ExprKind::Infix(_, operator @ (Infix::Either | Infix::Or | Infix::And), _) = &expr.kind {
            let operands = open_chain(expr, *operator);
            let trap = operands.windows(2).find_map(|pair| self.list_trap(pair[0], *operator, pair[1]));
            return trap.or_else(|| operands.into_iter().find_map(|operand| self.first_trap(operand)));
        }
        let trap = if let ExprKind::Infix(subject, operator @ (Infix::On | Infix::Attacks | Infix::PinnedBy), _) =
            &expr.kind
        {
            self.bar_trap(expr, *operator).or_else(|| self.subject_trap(expr, subject))
        } else if let ExprKind::Sees { watcher, .. } = &expr.kind {
            self.subject_trap(expr, watcher)
        } else {
            None
        };
        trap.or_else(|| expr.operands().into_iter().find_map(|operand| self.first_trap(operand)))
    }

    /// `not king sees rook`, and `forward of pawn on rank 2`: the first word seems to be about the whole.
    fn subject_trap(&self, whole: &Expr, subject: &Expr) -> Option<Trap> {
        if subject.is_bracketed {
            return None;
        }
        let inner = if let ExprKind::Prefix(Prefix::Not, inner) = &subject.kind {
            inner
        } else if let ExprKind::Infix(_, Infix::Of, inner) | ExprKind::Prefix(Prefix::FileOf | Prefix::RankOf, inner) =
            &subject.kind
            && let ExprKind::Infix(_, Infix::On, place) = &whole.kind
            && self.sort(inner) == Sort::Pieces
            && self.sort(place) == Sort::Place
        {
            inner
        } else {
            return None;
        };
        let whole = subject.span.to(whole.operands().last()?.span);
        Some(Trap { whole, actual: vec![subject.span], likely: Likely::Bracketed(vec![inner.span.to(whole)]) })
    }

    /// `rook on home | king on e1`: a `|` that seems to join two whole phrases, but only joins the operands of a chain
    /// of `on`, `attacks` or `pinned by`. A *seam* is the `|` at which one phrase seems to end.
    fn bar_trap(&self, expr: &Expr, operator: Infix) -> Option<Trap> {
        let operands = open_chain(expr, operator);
        let whole = operands.first()?.span.to(operands.last()?.span);
        let mut actual = Vec::new();
        let mut phrases = Vec::new();
        let mut start = whole;
        for (index, operand) in operands.iter().enumerate().filter(|(_, operand)| !operand.is_bracketed) {
            let items = open_chain(operand, Infix::Either);
            let changes_sort = |pair: &&[&Expr]| operator == Infix::On && self.sort(pair[0]) != self.sort(pair[1]);
            let mut seam = items.windows(2).find(changes_sort);
            // An operand between two verbs ends one phrase and begins the next, whatever its sorts.
            if seam.is_none() && index > 0 && index + 1 < operands.len() {
                seam = items.windows(2).last();
            }
            if let Some(seam) = seam {
                let (phrase_end, next_start) = (seam[0].span, seam[1].span);
                actual.push(operand.span);
                phrases.push(start.to(phrase_end));
                start = next_start;
            }
        }
        phrases.push(start.to(whole));
        // A phrase within one operand has no verb, and needs no brackets.
        phrases.retain(|&phrase| !operands.iter().any(|operand| operand.span.contains(phrase)));
        (!actual.is_empty()).then_some(Trap { whole, actual, likely: Likely::Bracketed(phrases) })
    }

    /// Two neighbours in a list, where a word at the start of the first or the end of the second seems to be about
    /// both.
    fn list_trap(&self, first: &Expr, operator: Infix, second: &Expr) -> Option<Trap> {
        if first.is_bracketed || second.is_bracketed {
            return None;
        }
        if operator == Infix::And {
            return self.and_trap(first, second);
        }
        let whole = first.span.to(second.span);
        // `actual` is read as one operand, where all from `left` to `right` seems to be one.
        let trap = |actual: &Expr, left: &Expr, right: &Expr| {
            Some(Trap { whole, actual: vec![actual.span], likely: Likely::Bracketed(vec![left.span.to(right.span)]) })
        };
        // `diagonal of target & enemy pawn | enemy rook`, `queen attacks enemy rook or enemy queen`
        if let ExprKind::Infix(subject, verb @ (Infix::Both | Infix::Attacks | Infix::PinnedBy), last) = &first.kind
            && (*verb != Infix::Both || self.sort(subject) == Sort::Place && self.sort(last) == Sort::Pieces)
            && self.are_alike(unsided(last), unsided(second))
            && !last.is_bracketed
        {
            return trap(first, last, second);
        }
        // `rook | bishop & home`
        if let ExprKind::Infix(head, Infix::Both, place) = &second.kind
            && (self.sort(head), self.sort(place)) == (Sort::Pieces, Sort::Place)
            && self.are_alike(unsided(first), unsided(head))
        {
            return trap(second, first, head);
        }
        // `enemy rook | bishop`, `no rook or bishop`, `king on e1 or e2`
        if let Some(last) = self.governed(first).filter(|last| self.are_alike(last, second)) {
            return trap(first, last, second);
        }
        // `forward of enemy rook | enemy bishop`
        if let ExprKind::Infix(_, Infix::Of, last) | ExprKind::Prefix(Prefix::FileOf | Prefix::RankOf, last) =
            &first.kind
            && self.are_alike(unsided(last), unsided(second))
        {
            return trap(first, last, second);
        }
        // `rook or bishop on home`, `rank 1 | rank 2 for black`
        let (ExprKind::Infix(head, Infix::On | Infix::Attacks | Infix::PinnedBy | Infix::For, _)
        | ExprKind::Sees { watcher: head, .. }
        | ExprKind::InHand(head)) = &second.kind
        else {
            return None;
        };
        let first = if let ExprKind::Prefix(Prefix::No, inner) = &first.kind { inner } else { first };
        if self.are_alike(unsided(first), unsided(head)) { trap(second, first, head) } else { None }
    }

    /// Two operands of an `and`, where words of one seem to be about both.
    fn and_trap(&self, first: &Expr, second: &Expr) -> Option<Trap> {
        let whole = first.span.to(second.span);
        let is_state = |expr: &Expr| matches!(expr.kind, ExprKind::NoMoves | ExprKind::InCheck) && !expr.is_bracketed;
        let are_kinds = |a: &Expr, b: &Expr| self.sort(a) == Sort::Pieces && self.are_alike(a, b);
        let trap = |actual: &Expr, likely| Some(Trap { whole, actual: vec![actual.span], likely });
        // `enemy no moves and in check`
        if let ExprKind::Prefix(Prefix::Enemy, state) | ExprKind::Possessive(_, state) = &first.kind
            && is_state(state)
            && is_state(second)
        {
            return trap(first, Likely::Bracketed(vec![state.span.to(whole)]));
        }
        // `no queen and rook`
        if let ExprKind::Prefix(Prefix::No, kind) = &first.kind
            && are_kinds(kind, second)
        {
            return trap(
                first,
                Likely::Repeated { words: Span { end: kind.span.start, ..first.span }, offset: second.span.start },
            );
        }
        // `king and queen on rank 8`
        if let ExprKind::Infix(kind, Infix::On, _) = &second.kind
            && are_kinds(first, kind)
        {
            return trap(second, Likely::Repeated { words: kind.span.after().to(whole), offset: first.span.end });
        }
        None
    }

    /// The last word of an operand, if something before it says more about it: the `rook` of `enemy rook`.
    fn governed<'e>(&self, expr: &'e Expr) -> Option<&'e Expr> {
        // In `pawn's move | capture` the two are plainly apart.
        if let ExprKind::Possessive(owner, _) = &expr.kind
            && !matches!(self.scope.get(&owner.text), Some(Meaning::Side(_)))
        {
            return None;
        }
        let (ExprKind::Prefix(_, last)
        | ExprKind::Possessive(_, last)
        | ExprKind::Infix(_, Infix::Of | Infix::SeenFrom | Infix::On | Infix::Attacks | Infix::PinnedBy, last)) =
            &expr.kind
        else {
            return None;
        };
        if last.is_bracketed { None } else { self.governed(last).or(Some(last)) }
    }

    /// Whether two operands are different single words of one sort, as the items of a list are.
    fn are_alike(&self, a: &Expr, b: &Expr) -> bool {
        let is_word = |expr: &Expr| {
            let is_plain = matches!(
                expr.kind,
                ExprKind::Name(_)
                    | ExprKind::Squares(..)
                    | ExprKind::Ranks(..)
                    | ExprKind::Layers(..)
                    | ExprKind::Files(..)
            );
            is_plain && !expr.is_bracketed
        };
        let text = |expr: &Expr| self.report.sources.text(expr.span);
        // `enemy piece | empty` has one reading, since nobody owns an empty square.
        let are_words = is_word(a) && is_word(b) && text(a) != text(b) && text(b) != "empty";
        are_words && self.sort(a) == self.sort(b) && self.sort(a) != Sort::Other
    }

    /// What an operand speaks of: its first word decides, and a zone's name is followed to its definition.
    fn sort(&self, operand: &Expr) -> Sort {
        let mut expr = operand;
        let mut lookups = 0;
        loop {
            if is_place(expr) {
                return Sort::Place;
            }
            if let ExprKind::Prefix(_, first) | ExprKind::Possessive(_, first) | ExprKind::Infix(first, ..) = &expr.kind
            {
                expr = first;
                continue;
            }
            let ExprKind::Name(name) = &expr.kind else { return Sort::Other };
            let Some(meaning) = self.scope.get(name) else { return Sort::Other };
            if let Meaning::Definition(ast::Definition { body: Body::Zone(inner), .. }) = meaning
                && lookups < MAX_LOOKUPS
            {
                lookups += 1;
                expr = inner;
            } else {
                return sort_of_name(meaning);
            }
        }
    }
}

/// Each outermost expression of the game, once.
fn whole_expressions(merged: &Merged) -> Vec<&Expr> {
    let rules = merged.pieces.iter().flat_map(|piece| &piece.rules).chain(&merged.common);
    let mut expressions: Vec<&Expr> = rules.flat_map(ast::Rule::expressions).collect();
    expressions.extend(merged.board.iter().flat_map(|board| &board.holes));
    for piece in &merged.pieces {
        if let Some(ast::Royalty::Royal { condition, .. }) = &piece.royalty {
            expressions.extend(condition);
        }
    }
    for definition in &merged.definitions {
        if let Body::Threat { attack, condition } = &definition.body {
            // A threat must be an attack, so its `not` can only be about the attacker.
            expressions.extend(attack.operands().into_iter().chain(condition));
        } else {
            expressions.extend(definition.body.expressions());
        }
    }
    // Pieces that share a rule each have a copy of it.
    expressions.order_by_key(|expr| expr.span);
    expressions.dedup_by_key(|expr| expr.span);
    expressions
}

/// The text at `whole`, with some words put in. Each has its offset in the file.
fn with_insertions(sources: &Sources, whole: Span, mut insertions: Vec<(usize, String)>) -> String {
    insertions.order();
    let mut text = sources.text(whole).to_owned();
    // From the end, so that the earlier offsets stay true.
    for (offset, words) in insertions.iter().rev() {
        text.insert_str(offset - whole.start, words);
    }
    text
}

/// The text at `whole`, with brackets round each of the `parts`.
fn bracketed(sources: &Sources, whole: Span, parts: &[Span]) -> String {
    let brackets = parts.iter().flat_map(|part| [(part.start, "(".to_owned()), (part.end, ")".to_owned())]);
    with_insertions(sources, whole, brackets.collect())
}

/// Whether an expression spells squares out, or derives them from others.
fn is_place(expr: &Expr) -> bool {
    matches!(
        expr.kind,
        ExprKind::Squares(..)
            | ExprKind::Ranks(..)
            | ExprKind::Layers(..)
            | ExprKind::Files(..)
            | ExprKind::Prefix(Prefix::FileOf | Prefix::RankOf | Prefix::This, _)
            | ExprKind::Infix(_, Infix::Of | Infix::SeenFrom, _)
    )
}

/// What a name speaks of, without a look into a zone's definition.
fn sort_of_name(meaning: Meaning) -> Sort {
    match meaning {
        Meaning::Kind(_) => Sort::Pieces,
        Meaning::Builtin(BuiltinWord::Zone(word)) if word.is_about_occupants() => Sort::Pieces,
        Meaning::Builtin(BuiltinWord::Zone(_)) => Sort::Place,
        Meaning::Builtin(BuiltinWord::Direction(_)) => Sort::Direction,
        Meaning::Builtin(BuiltinWord::Condition(_)) | Meaning::Rules => Sort::Condition,
        Meaning::Builtin(BuiltinWord::Relation(_) | BuiltinWord::Keyword) | Meaning::Side(_) => Sort::Other,
        Meaning::Definition(definition) => match definition.body {
            Body::Neutral { .. } => Sort::Pieces,
            Body::Mark(_) | Body::Lines(_) => Sort::Place,
            Body::Direction(_) => Sort::Direction,
            Body::Condition(_) => Sort::Condition,
            Body::Zone(_)
            | Body::Number(_)
            | Body::Boundary(_)
            | Body::Setup { .. }
            | Body::Shuffle { .. }
            | Body::Counter(_)
            | Body::Shared(_)
            | Body::After(..)
            | Body::Forbid(_)
            | Body::Compel(_)
            | Body::Hopeless(_)
            | Body::Ending(_)
            | Body::Threat { .. }
            | Body::Tiebreak(_) => Sort::Other,
        },
    }
}

/// The operands of a chain of one operator, as far as no brackets part it.
fn open_chain(expr: &Expr, operator: Infix) -> Vec<&Expr> {
    let mut operands = Vec::new();
    let mut rest = expr;
    while let ExprKind::Infix(left, found, right) = &rest.kind
        && *found == operator
        && (operands.is_empty() || !rest.is_bracketed)
    {
        operands.push(&**right);
        rest = left;
    }
    operands.push(rest);
    operands.reverse();
    operands
}

/// What follows `enemy`, `any` or a side's name.
fn unsided(expr: &Expr) -> &Expr {
    if let ExprKind::Prefix(Prefix::Enemy | Prefix::Any, inner) | ExprKind::Possessive(_, inner) = &expr.kind
        && !expr.is_bracketed
    {
        return inner;
    }
    expr
}
