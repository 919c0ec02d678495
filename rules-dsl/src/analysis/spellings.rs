//! The check that no two different moves are written alike.
//!
//! A move is written by its squares and its change of kind, and not by its rule. So two rules clash if they may give a
//! move with the same text in one position, and those moves differ. The rules are taken to be able to, unless their
//! routes or the form of their clauses show that they cannot.

use qigen_runtime::{Kind, Side, Square};

use crate::model::{Condition, KindSet, Limit, Model, Path, Route, Rule, Zone};
use crate::{Diagnostic, Report};

/// Reports each pair of rules whose moves may be different, and yet written alike.
pub(super) fn lint(model: &Model, report: &mut Report) {
    shared_spellings(model, report);
    shared_drop_spellings(model, report);
}

/// Reports the clashes between the rules of one kind. Two may give the same move only if nothing in the game tells them
/// apart.
fn shared_spellings(model: &Model, report: &mut Report) {
    for (index, later) in model.rules.iter().enumerate() {
        for earlier in &model.rules[..index] {
            let Some(spelling) = shared_spelling(model, earlier, later) else { continue };
            let piece = model.kind_name(later.kind);
            let [first, second] = [earlier, later].map(Rule::name);
            let message =
                format!("the {piece}'s `{first}` and `{second}` give two different moves, both written {spelling}");
            let help = "their effects differ, or some rule names only one of them: make them alike, or keep their squares apart";
            let error = Diagnostic::error("shared-spelling", later.written.span, message, help);
            report.add(error.also(earlier.written.span, "this gives it too"));
        }
    }
}

/// The text of two different moves of one kind, which `a` and `b` may give in one position. `None` means that there are
/// no such moves.
fn shared_spelling(model: &Model, a: &Rule, b: &Rule) -> Option<String> {
    // Moves that differ in where they take in passing are written with that square.
    if a.kind != b.kind || a.consequences.via != b.consequences.via {
        return None;
    }
    // A change of kind is part of a move's text, and the rest of its action is not.
    let [mut ours, theirs] = [a, b].map(|rule| rule.becomes.iter().zip(&rule.actions));
    let (becomes, _) = ours.find(|&(becomes, action)| {
        theirs.clone().any(|(other_becomes, other_action)| becomes == other_becomes && action != other_action)
    })?;
    let (origin, target) = common_move(model, a, b)?;
    if matches!(b.path, Path::Drop) {
        let face = becomes.filter(|&kind| is_same_piece(model, kind, b.kind)).unwrap_or(b.kind);
        return Some(drop_spelling(model, face, target));
    }
    Some(model.board.grid.name(origin) + &model.board.grid.name(target))
}

/// Reports the clashes between the drops of two kinds. A piece that is dropped turned over is written as what it
/// becomes, and so like a drop of that kind itself. Files of format 1 may do this, so it is only a warning.
fn shared_drop_spellings(model: &Model, report: &mut Report) {
    let written_as = |rule: &Rule| -> Vec<Kind> {
        rule.landing_kinds().filter(|&kind| is_same_piece(model, kind, rule.kind)).collect()
    };
    let drops: Vec<_> = model.rules.iter().filter(|rule| matches!(rule.path, Path::Drop)).collect();
    for (index, later) in drops.iter().enumerate() {
        let ours = written_as(later);
        for earlier in drops[..index].iter().filter(|earlier| earlier.kind != later.kind) {
            let Some(kind) = written_as(earlier).into_iter().find(|kind| ours.contains(kind)) else { continue };
            let Some((_, target)) = common_move(model, earlier, later) else { continue };
            let spelling = drop_spelling(model, kind, target);
            let [first, second] =
                [earlier, later].map(|rule| format!("the {}'s `{}`", model.kind_name(rule.kind), rule.name()));
            let message = format!("{first} and {second} give two different moves, both written {spelling}");
            let help = "only one of them can be played by its text: keep their squares apart, or change a letter";
            let warning = Diagnostic::warning("shared-spelling", later.written.span, message, help);
            report.add(warning.also(earlier.written.span, "this gives it too"));
        }
    }
}

/// Whether two kinds are one, or are the two faces of one piece.
fn is_same_piece(model: &Model, a: Kind, b: Kind) -> bool {
    let letter = |kind: Kind| model.pieces[kind.index()].letter().trim_start_matches('+');
    letter(a) == letter(b)
}

/// How a drop is written, such as `N@a1`.
fn drop_spelling(model: &Model, kind: Kind, target: Square) -> String {
    format!("{}@{}", model.pieces[kind.index()].letter(), model.board.grid.name(target))
}

/// The origin and target of a move that both rules may give in one position, if there is one.
fn common_move(model: &Model, a: &Rule, b: &Rule) -> Option<(Square, Square)> {
    let all = model.all_kinds();
    if !may_end_on_the_same(a, b, all) || exclude_each_other(a, b, all) {
        return None;
    }
    Side::BOTH.into_iter().find_map(|side| {
        let theirs = &b.routes[side.index()];
        let shared = a.routes[side.index()].iter().find(|route| has_rival(route, theirs))?;
        Some((shared.origin, shared.target))
    })
}

/// Whether there is something that both rules may find on their target: nothing, a partner, or a victim.
fn may_end_on_the_same(a: &Rule, b: &Rule, all: KindSet) -> bool {
    let drops = |rule: &Rule| matches!(rule.path, Path::Drop);
    let partners = |rule: &Rule| rule.consequences.partner_move.map_or(KindSet::EMPTY, |moved| moved.partners);
    let on_empty_square = a.is_quiet() && b.is_quiet() && drops(a) == drops(b);
    let on_partner = !(partners(a) & partners(b)).is_empty();
    let on_victim = !a.takes(b.takes(all)).is_empty();
    on_empty_square || on_partner || on_victim
}

/// Whether one of the sorted `others` has the ends of `route`, and may be open together with it.
fn has_rival(route: &Route, others: &[Route]) -> bool {
    let ends = |route: &Route| (route.origin, route.target);
    let first = others.partition_point(|other| ends(other) < ends(route));
    let mut alike = others[first..].iter().take_while(|other| ends(other) == ends(route));
    // A hop and a slide over the same squares are never open together.
    let blocks = |hop: &Route, other: &Route| !hop.screens.is_empty() && (hop.screens & !other.clear).is_empty();
    alike.any(|other| !blocks(route, other) && !blocks(other, route))
}

/// Whether it is plain from their form that the clauses of two rules never all hold.
fn exclude_each_other(a: &Rule, b: &Rule, all: KindSet) -> bool {
    let is_complement =
        |zone: Option<&Zone>, other: Option<&Zone>| matches!(other, Some(Zone::Not(denied)) if zone == Some(denied));
    let are_opposed =
        |x: &Limit, y: &Limit| is_complement(x.origins(), y.origins()) || is_complement(x.targets(), y.targets());
    let together = Condition::all(a.limits().chain(b.limits()).filter_map(Limit::as_condition));
    together == Condition::Always(false)
        || denies_own_parts(together, a, b, all)
        || a.limits().any(|x| b.limits().any(|y| are_opposed(x, y) || are_opposed(y, x)))
}

/// Whether one operand of `together`, the two rules' conditions, denies that some others all hold, as in
/// `p and q and not (p and q)`. That is how the forms of a compact rule exclude each other.
fn denies_own_parts(together: Condition, a: &Rule, b: &Rule, all: KindSet) -> bool {
    let takes = Condition::takes_on_target(all);
    let mut parts = together.into_conjuncts();
    for must_capture in a.limits().chain(b.limits()).filter_map(Limit::demands_capture) {
        parts.push(if must_capture { takes.clone() } else { takes.clone().negated() });
    }
    parts.iter().any(|part| {
        let Condition::Not(denied) = part else { return false };
        (**denied).clone().into_conjuncts().iter().all(|operand| parts.contains(operand))
    })
}
