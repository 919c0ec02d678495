//! The checks that need the whole model: one function for each.

use std::collections::HashSet;

use qigen_runtime::internal::Who;
use qigen_runtime::{Kind, Side, Square};

use super::Reach;
use crate::model::{Condition, Ending, Fact, KindSet, Limit, Model, Path, Route, Rule, Term, Zone};
use crate::{Diagnostic, Report};

pub(crate) fn lint(model: &Model, report: &mut Report) {
    let reach = Reach::new(model);
    shared_spellings(model, report);
    shared_drop_spellings(model, report);
    absent_pieces(model, &reach, report);
    unplayable_rules(model, &reach, report);
    hidden_endings(model, report);
    super::effects::lint(model, report);
    super::endings::lint(model, report);
    super::seats::lint(model, report);
    super::turns::lint(model, report);
    surplus_royals(model, report);
    idle_takes(model, report);
}

/// Two rules may give the same move only if nothing in the game tells them apart.
fn shared_spellings(model: &Model, report: &mut Report) {
    for (index, later) in model.rules.iter().enumerate() {
        for earlier in model.rules[..index]
            .iter()
            .filter(|earlier| earlier.kind == later.kind && earlier.consequences.via == later.consequences.via)
        {
            let [mut ours, theirs] = [earlier, later].map(|rule| rule.becomes.iter().zip(&rule.actions));
            let Some((becomes, _)) = ours.find(|a| theirs.clone().any(|b| a.0 == b.0 && a.1 != b.1)) else { continue };
            let Some((origin, target)) = common_move(model, earlier, later) else { continue };
            let spelling = if matches!(later.path, Path::Drop) {
                let face = becomes.filter(|&kind| is_same_piece(model, kind, later.kind)).unwrap_or(later.kind);
                drop_spelling(model, face, target)
            } else {
                model.board.grid.name(origin) + &model.board.grid.name(target)
            };
            let (piece, first, second) = (model.kind_name(later.kind), earlier.name(), later.name());
            let message =
                format!("the {piece}'s `{first}` and `{second}` give two different moves, both written {spelling}");
            let help = "their effects differ, or some rule names only one of them: make them alike, or keep their squares apart";
            let error = Diagnostic::error("shared-spelling", later.written.span, message, help);
            report.add(error.also(earlier.written.span, "this gives it too"));
        }
    }
}

/// A piece that is dropped turned over is written as what it becomes, and so like a drop of that kind itself.
/// Files of format 1 may do this, so it is only a warning.
fn shared_drop_spellings(model: &Model, report: &mut Report) {
    let written_as = |rule: &Rule| -> Vec<Kind> {
        let landing = rule.becomes.iter().map(|becomes| becomes.unwrap_or(rule.kind));
        landing.filter(|&kind| is_same_piece(model, kind, rule.kind)).collect()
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
    let letter = |kind: Kind| model.pieces[kind.index()].letters[0].trim_start_matches('+');
    letter(a) == letter(b)
}

/// How a drop is written, such as `N@a1`.
fn drop_spelling(model: &Model, kind: Kind, target: Square) -> String {
    format!("{}@{}", model.pieces[kind.index()].letters[0], model.board.grid.name(target))
}

/// The ends of a move that both rules may give in one position.
fn common_move(model: &Model, a: &Rule, b: &Rule) -> Option<(Square, Square)> {
    let partners =
        |rule: &Rule| rule.consequences.partner_move.map(|partner_move| partner_move.partners).unwrap_or_default();
    let same_landing = a.is_quiet() && b.is_quiet() && matches!(a.path, Path::Drop) == matches!(b.path, Path::Drop)
        || !(partners(a) & partners(b)).is_empty()
        || !a.takes(b.takes(model.all_kinds())).is_empty();
    if !same_landing || exclude_each_other(a, b, model.all_kinds()) {
        return None;
    }
    Side::BOTH.into_iter().find_map(|side| {
        let (ours, theirs) = (&a.routes[side.index()], &b.routes[side.index()]);
        ours.iter().find_map(|route| {
            let ends = (route.origin, route.target);
            let first = theirs.partition_point(|other| (other.origin, other.target) < ends);
            let mut rivals = theirs[first..].iter().take_while(|other| (other.origin, other.target) == ends);
            // A hop and a slide over the same squares are never open together.
            let blocks =
                |hop: &Route, other: &Route| !hop.screens.is_empty() && (hop.screens & !other.clear).is_empty();
            rivals.any(|other| !blocks(route, other) && !blocks(other, route)).then_some(ends)
        })
    })
}

fn exclude_each_other(a: &Rule, b: &Rule, all: KindSet) -> bool {
    let conditions = |rule: &Rule| rule.limits().filter_map(Limit::as_condition).collect::<Vec<_>>();
    let is_rest =
        |zone: Option<&Zone>, other: Option<&Zone>| matches!(other, Some(Zone::Not(denied)) if zone == Some(denied));
    let are_opposed = |x: &Limit, y: &Limit| is_rest(x.origins(), y.origins()) || is_rest(x.targets(), y.targets());
    let together = Condition::all([conditions(a), conditions(b)].concat());
    together == Condition::Always(false)
        || denies_own_parts(together, a, b, all)
        || a.limits().any(|x| b.limits().any(|y| are_opposed(x, y) || are_opposed(y, x)))
}

/// Whether one operand of the two rules' conditions denies that some others all hold. So the forms of a compact rule
/// exclude each other.
fn denies_own_parts(together: Condition, a: &Rule, b: &Rule, all: KindSet) -> bool {
    let takes = Condition::any(Zone::Target.and(Zone::Pieces(Some(Who::Enemy), all)));
    let mut parts = together.into_conjuncts();
    for must_capture in a.limits().chain(b.limits()).filter_map(Limit::demands_capture) {
        parts.push(if must_capture { takes.clone() } else { takes.clone().negated() });
    }
    parts.iter().any(|part| {
        let Condition::Not(denied) = part else { return false };
        (**denied).clone().into_conjuncts().iter().all(|operand| parts.contains(operand))
    })
}

fn absent_pieces(model: &Model, reach: &Reach, report: &mut Report) {
    for kind in model.kinds().filter(|&kind| Side::BOTH.iter().all(|&side| reach.of(side, kind).is_empty())) {
        let name = &model.pieces[kind.index()].name;
        let message = format!("the {} can never appear", name.text);
        let help = format!("put it in the start position, let a piece become it, or `remove {}`", name.text);
        let warning = Diagnostic::warning("absent-piece", name.span, message, help);
        report.add(warning.also(model.start.span, "it is not here, and no move brings it"));
    }
}

fn unplayable_rules(model: &Model, reach: &Reach, report: &mut Report) {
    let appears = |rule: &&Rule| Side::BOTH.iter().any(|&side| !reach.of(side, rule.kind).is_empty());
    let judged: Vec<_> = model.bases.iter().filter(appears).map(|rule| (rule, obstacle(model, reach, rule))).collect();
    // A rule that several pieces share is sound if one of them can play it.
    let sound: HashSet<_> = judged.iter().filter(|(_, why)| why.is_none()).map(|(rule, _)| rule.written.span).collect();
    for (rule, why) in judged.into_iter().filter(|(rule, _)| !sound.contains(&rule.written.span)) {
        let message = format!("the {} can never play `{}`", model.kind_name(rule.kind), rule.name());
        let help = format!("{}; change the rule, or remove it", why.unwrap_or_default());
        report.add(Diagnostic::warning("unplayable-move", rule.written.span, message, help));
    }
}

/// Why a rule can never be played.
fn obstacle(model: &Model, reach: &Reach, rule: &Rule) -> Option<&'static str> {
    let starts = |side: Side| rule.routes[side.index()].iter().any(|r| reach.of(side, rule.kind).contains(r.origin));
    let needs_screen = rule.routes.iter().flat_map(|routes| routes.iter()).all(|route| !route.screens.is_empty());
    if rule.routes.iter().all(|routes| routes.is_empty()) {
        Some("its path ends on no square that the board and its zones allow")
    } else if model.strands.iter().all(|strand| strand.sources != rule.sources) {
        Some("its clauses, with those of any `limits` rules, leave it no move")
    } else if rule.consequences.partner_move.is_none() && !rule.is_quiet() && rule.takes(model.all_kinds()).is_empty() {
        Some("it must capture, and can take nothing")
    } else if needs_screen && rule.barred_screens(model.all_kinds()) == model.all_kinds() {
        Some("it must hop, and may hop over nothing")
    } else if rule.guard() == Condition::Always(false) {
        Some("its condition never holds")
    } else {
        (!matches!(rule.path, Path::Drop) && !Side::BOTH.into_iter().any(starts))
            .then_some("the piece never reaches a square from which it begins")
    }
}

/// A move that would give a side more royal pieces than it may have is illegal.
fn surplus_royals(model: &Model, report: &mut Report) {
    let royals = model.royal_kinds();
    let has_royal =
        |side: Side| model.diagram.pieces().any(|(_, piece)| piece.side == side && royals.contains(piece.kind));
    let is_always_royal =
        model.pieces.iter().flat_map(|piece| &piece.royal).all(|royal| royal.condition == Condition::Always(true));
    let may_lose_royal =
        model.rules.iter().any(|rule| rule.consequences.rearranges() && rule.guard() == Condition::Always(true))
            || model.rules.iter().any(|rule| {
                royals.contains(rule.kind) && rule.becomes.iter().flatten().any(|&new| !royals.contains(new))
            });
    if model.royal_limit > 1 || !Side::BOTH.into_iter().all(has_royal) || !is_always_royal || may_lose_royal {
        return;
    }
    for rule in model.rules.iter().filter(|rule| !royals.contains(rule.kind)) {
        let Some(&royal) = rule.becomes.iter().flatten().find(|&&new| royals.contains(new)) else { continue };
        let (name, source) = (model.kind_name(royal), rule.sources[rule.sources.len() - 1]);
        let message = format!("no piece can become a {name}, since a side may have only one royal piece");
        let help = format!("write `piece {name} royal up to 2`, or leave the {name} out");
        report.add(Diagnostic::warning("unplayable-move", model.written[source].syntax.span, message, help));
    }
}

/// Each `takes` narrows the last, so two may leave nothing.
fn idle_takes(model: &Model, report: &mut Report) {
    for rule in model.bases.iter().filter(|rule| rule.is_quiet() && rule.spared(model.all_kinds()) == model.all_kinds())
    {
        if let Some(second) = rule.clauses.iter().filter(|clause| matches!(clause.limit, Limit::Takes(_))).nth(1) {
            let help = "each `takes` must allow a capture; to allow several kinds, join them with `|`";
            report.add(Diagnostic::warning("idle-word", second.span, "with this, the rule can capture nothing", help));
        }
    }
}

fn hidden_endings(model: &Model, report: &mut Report) {
    for (index, later) in model.endings.iter().enumerate() {
        let Some(earlier) = model.endings[..index].iter().find(|earlier| implies(later, earlier)) else { continue };
        let message = format!("`{}` can never decide a game", later.name.text);
        let help = match (earlier.is_final, later.is_final) {
            (true, false) => "every `end` is tried before any `claim`: change one of them, or remove one".to_owned(),
            (false, false) if earlier.is_automatic && !later.is_automatic => {
                "an automatic claim is tried before the others: change one of them, or remove one".to_owned()
            }
            _ => {
                let keyword = if later.is_final { "end" } else { "claim" };
                format!(
                    "begin it with `{keyword} {} before {}:` to try it first, or remove one of them",
                    later.name.text, earlier.name.text
                )
            }
        };
        let warning = Diagnostic::warning("hidden-ending", later.name.span, message, help);
        report.add(warning.also(earlier.name.span, "whenever it holds, so does this, which is tried first"));
    }
}

/// Whether it is plain from their terms that `weaker` holds whenever `stronger` does.
fn implies(stronger: &Ending, weaker: &Ending) -> bool {
    let same_cycle = stronger.repetitions() == weaker.repetitions();
    let follows = |have: &Term, need: &Term| {
        if have.negated || need.negated {
            return have.negated == need.negated && have.fact == need.fact && same_cycle;
        }
        match have.fact {
            Fact::Position(_) => have.fact == need.fact,
            Fact::Repeated(times) => matches!(need.fact, Fact::Repeated(needed) if times >= needed),
            Fact::Clock { plies, checks } => {
                let Fact::Clock { plies: needed_plies, checks: needed_checks } = need.fact else { return false };
                plies >= needed_plies && (needed_checks.is_none() || checks == needed_checks)
            }
            Fact::Checking(_) | Fact::Throughout(..) | Fact::Chasing { .. } | Fact::Shuttles { .. } => {
                have.fact == need.fact && same_cycle
            }
        }
    };
    weaker.terms.iter().all(|need| stronger.terms.iter().any(|have| follows(have, need)))
}
