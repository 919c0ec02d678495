//! The checks that need the whole model. The larger ones have modules of their own, and the rest are here.

use std::collections::HashSet;

use qigen_runtime::{Kind, Side};

use super::{Reach, both_sides, effects, endings, idle, spellings, turns};
use crate::model::{Condition, Ending, Fact, Limit, Model, Path, Rule, Term};
use crate::{Diagnostic, Report};

/// Runs every check on a model.
pub(crate) fn lint(model: &Model, report: &mut Report) {
    let reach = Reach::new(model);
    spellings::lint(model, report);
    absent_pieces(model, &reach, report);
    unplayable_rules(model, &reach, report);
    hidden_endings(model, report);
    effects::lint(model, report);
    idle::lint(model, report);
    endings::lint(model, report);
    both_sides::lint(model, report);
    turns::lint(model, report);
    surplus_royals(model, report);
    idle_takes(model, report);
}

/// Warns of each kind that no start position has and no move brings.
fn absent_pieces(model: &Model, reach: &Reach, report: &mut Report) {
    for kind in model.kinds().filter(|&kind| !can_appear(reach, kind)) {
        let name = &model.pieces[kind.index()].name;
        let message = format!("the {} can never appear", name.text);
        let help = format!("put it in the start position, let a piece become it, or `remove {}`", name.text);
        let warning = Diagnostic::warning("absent-piece", name.span, message, help);
        report.add(warning.also(model.start.span, "it is not here, and no move brings it"));
    }
}

/// Whether either side can ever have a piece of this kind on the board.
fn can_appear(reach: &Reach, kind: Kind) -> bool {
    Side::BOTH.into_iter().any(|side| !reach.of(side, kind).is_empty())
}

/// Warns of each rule with a path that can never be played. A piece that never appears has a warning of its own.
fn unplayable_rules(model: &Model, reach: &Reach, report: &mut Report) {
    let bases = model.bases.iter().filter(|rule| can_appear(reach, rule.kind));
    let judged: Vec<_> = bases.map(|rule| (rule, obstacle(model, reach, rule))).collect();
    // A rule that several pieces share is sound if one of them can play it.
    let sound: HashSet<_> = judged.iter().filter(|(_, why)| why.is_none()).map(|(rule, _)| rule.written.span).collect();
    for (rule, why) in judged.into_iter().filter(|(rule, _)| !sound.contains(&rule.written.span)) {
        let message = format!("the {} can never play `{}`", model.kind_name(rule.kind), rule.name());
        let help = format!("{}; change the rule, or remove it", why.unwrap_or_default());
        report.add(Diagnostic::warning("unplayable-move", rule.written.span, message, help));
    }
}

/// Why a base can never be played, or `None` if it may be.
fn obstacle(model: &Model, reach: &Reach, rule: &Rule) -> Option<&'static str> {
    let can_begin =
        |side: Side| rule.routes[side.index()].iter().any(|route| reach.of(side, rule.kind).contains(route.origin));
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
    } else if !matches!(rule.path, Path::Drop) && !Side::BOTH.into_iter().any(can_begin) {
        Some("the piece never reaches a square from which it begins")
    } else {
        None
    }
}

/// Warns of each change into a royal kind that is always illegal, since the side has the only royal piece that it may,
/// and cannot lose it.
fn surplus_royals(model: &Model, report: &mut Report) {
    let royals = model.royal_kinds();
    let has_royal =
        |side: Side| model.diagram.pieces().any(|(_, piece)| piece.side == side && royals.contains(piece.kind));
    let is_always_royal =
        model.pieces.iter().flat_map(|piece| &piece.royal).all(|royal| royal.condition == Condition::Always(true));
    // A guarded effect, such as that of en passant, is trusted to spare the royal piece.
    let may_take_royal = |rule: &Rule| rule.consequences.rearranges() && rule.guard() == Condition::Always(true);
    let demotes_royal =
        |rule: &Rule| royals.contains(rule.kind) && rule.becomes.iter().flatten().any(|&new| !royals.contains(new));
    let may_lose_royal = model.rules.iter().any(|rule| may_take_royal(rule) || demotes_royal(rule));
    if model.royal_limit > 1 || !Side::BOTH.into_iter().all(has_royal) || !is_always_royal || may_lose_royal {
        return;
    }
    for rule in model.rules.iter().filter(|rule| !royals.contains(rule.kind)) {
        let Some(&royal) = rule.becomes.iter().flatten().find(|&&new| royals.contains(new)) else { continue };
        let name = model.kind_name(royal);
        // An `on` rule with a `becomes` is the last of a form's sources.
        let source = rule.sources[rule.sources.len() - 1];
        let message = format!("no piece can become a {name}, since a side may have only one royal piece");
        let help = format!("write `piece {name} royal up to 2`, or leave the {name} out");
        report.add(Diagnostic::warning("unplayable-move", model.written[source].syntax.span, message, help));
    }
}

/// Warns of a rule whose `takes` clauses leave it nothing to capture. Each narrows the last, where the author may have
/// meant them to add up.
fn idle_takes(model: &Model, report: &mut Report) {
    let all = model.all_kinds();
    // A rule that must capture is left to `unplayable_rules`.
    for rule in model.bases.iter().filter(|rule| rule.is_quiet() && rule.spared(all) == all) {
        if let Some(second) = rule.clauses.iter().filter(|clause| matches!(clause.limit, Limit::Takes(_))).nth(1) {
            let help = "each `takes` must allow a capture; to allow several kinds, join them with `|`";
            report.add(
                Diagnostic::warning("idle-word", second.span, "the rule can capture nothing", help).worded_as_cause(),
            );
        }
    }
}

/// Warns of each ending that holds only when an earlier one does.
fn hidden_endings(model: &Model, report: &mut Report) {
    for (index, later) in model.endings.iter().enumerate() {
        let Some(earlier) = model.endings[..index].iter().find(|earlier| implies(later, earlier)) else { continue };
        let message = format!("`{}` can never decide a game", later.name.text);
        let help = help_for_hidden(earlier, later);
        let warning = Diagnostic::warning("hidden-ending", later.name.span, message, help);
        report.add(warning.also(earlier.name.span, "whenever it holds, so does this, which is tried first"));
    }
}

/// How to let the ending `later` decide a game, which `earlier` now hides.
fn help_for_hidden(earlier: &Ending, later: &Ending) -> String {
    if earlier.is_final && !later.is_final {
        return "every `end` is tried before any `claim`: change one of them, or remove one".to_owned();
    }
    let are_claims = !earlier.is_final && !later.is_final;
    if are_claims && earlier.is_automatic && !later.is_automatic {
        return "an automatic claim is tried before the others: change one of them, or remove one".to_owned();
    }
    let keyword = if later.is_final { "end" } else { "claim" };
    let (later, earlier) = (&later.name.text, &earlier.name.text);
    format!("to try `{later}` first, declare it as `{keyword} {later} before {earlier}:`, or remove one of them")
}

/// Whether it is plain from their terms that `weaker` holds whenever `stronger` does.
fn implies(stronger: &Ending, weaker: &Ending) -> bool {
    // A term such as `always checking` is about the cycle that its ending's `repeated` spans.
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
