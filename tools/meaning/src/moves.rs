//! The entries of one piece's rules: those with a path, its `on` rules and its `limits` rules.
//!
//! A path can be written in many ways, so it is compared by its routes, and its text is only for the reader. Stored
//! snapshots of format 2 hold that text too, so no word here may change, nor the order of the entries and aspects.

use std::collections::BTreeMap;

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Clause, Condition, Consequences, Limit, MoveSet, OnRule, Path, Route, Rule, WrittenId};
use qigen_runtime::{Kind, Side};
use qigen_sort::Order;

use crate::common::{self, set, unless};
use crate::{Aspect, Entry, Essence, Formula, Name, Routes, Subject};

/// How to list an `on` rule that holds for every move of its hosts, and that nothing names.
///
/// To write an effect in such a rule is the same as to write it in each host, which only folding brings out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Folding {
    /// The rule has an entry of its own.
    AsWritten,
    /// The rule has no entry, and its consequences count as its hosts' own.
    Folded,
}

/// The texts of all that a rule says besides its routes. An empty one is as usual.
///
/// Rules of one name are numbered in the order of their terms, so the order of these fields shows in snapshots.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Terms {
    drop_source: String,
    /// What the routes do not show of the path.
    by_way_of: String,
    captures: String,
    takes: String,
    hops_over: String,
    guard: String,
    becomes: String,
    does: String,
}

/// The entries of all of one piece's rules.
pub(super) fn of_kind(text: Formula, kind: Kind, folding: Folding) -> Vec<Entry> {
    let model = text.model;
    let applies = |rule: &OnRule| rule.kind == kind && !rule.hosts.is_empty();
    let folded = match folding {
        Folding::Folded => rules_to_fold(model, model.on_rules.iter().filter(|rule| applies(rule))),
        Folding::AsWritten => Vec::new(),
    };
    let mut entries = rules_with_paths(text, kind, &folded);
    for (index, rule) in model.on_rules.iter().enumerate() {
        if applies(rule) && !folded.contains(&rule.source) {
            entries.push(on_rule(text, index, rule));
        }
    }
    for (index, rule) in model.limit_rules.iter().enumerate() {
        if applies(rule) {
            entries.push(limit_rule(text, index, rule));
        }
    }
    entries
}

/// The entries of a piece's rules that have a path, with the consequences of the `folded` rules as their own.
///
/// A piece that is `like` two others may have several rules of one name. Those with the same terms make one entry.
fn rules_with_paths(text: Formula, kind: Kind, folded: &[WrittenId]) -> Vec<Entry> {
    let model = text.model;
    let mut alike: BTreeMap<(&str, Terms), Vec<usize>> = BTreeMap::new();
    for (index, base) in model.bases.iter().enumerate().filter(|(_, base)| base.kind == kind) {
        let mut consequences = base.consequences.clone();
        for (guest, _) in model.guests_of(base).filter(|(guest, _)| folded.contains(&guest.source)) {
            consequences.keeps |= guest.consequences.keeps;
            consequences.effects.extend(guest.consequences.effects.iter().cloned());
        }
        alike.entry((base.name(), Terms::of(text, base, &consequences))).or_default().push(index);
    }

    let mut entries: Vec<Entry> = Vec::new();
    for ((name, terms), bases) in alike {
        let rules = || bases.iter().map(|&base| &model.bases[base]);
        let paths = set(rules().map(|rule| path(text, rule))).join("; or ");
        let routes = union_of_routes(rules().map(|rule| &rule.routes));
        let mut aspects = vec![Aspect::new("path", paths).with_essence(Essence::Routes(routes)).in_diagram()];
        aspects.extend(terms.into_aspects());
        let namesakes = entries.iter().filter(|entry| entry.name.own == name).count();
        let name = Name { ordinal: namesakes + 1, ..Name::of_piece(model, kind, name) };
        let spans = rules().map(|rule| rule.written.span).collect();
        entries.push(Entry::of_rule(name, aspects, spans, Subject::Bases(kind, bases)));
    }
    entries
}

impl Terms {
    /// The terms of a rule, as if it had these consequences.
    fn of(text: Formula, rule: &Rule, consequences: &Consequences) -> Self {
        let all = text.model.all_kinds();
        let takes = rule.takes(all);
        let barred = rule.barred_screens(all);
        let captures_elsewhere = consequences.captures.is_some();
        let victims = if captures_elsewhere { all.without(rule.spared(all)) } else { takes };
        let needs_no_victim = rule.is_quiet() || rule.consequences.partner_move.is_some();
        let captures = match (needs_no_victim, takes.is_empty()) {
            (true, false) => "",
            (true, true) => "never",
            (false, false) => "always",
            (false, true) => "always, and can take nothing",
        };
        let by_way_of = match &rule.path {
            // Only a path's first leg can capture in passing.
            Path::Legs(legs) if legs[0].takes => text.legs(legs),
            Path::Borrowed(lenders) => text.bare_zone(lenders),
            Path::Legs(_) | Path::Jump | Path::Stay | Path::Drop => String::new(),
        };
        Self {
            drop_source: common::drop_source(rule),
            by_way_of,
            captures: captures.to_owned(),
            takes: unless(victims == all || victims.is_empty() && !captures_elsewhere, text.kinds(victims)),
            hops_over: unless(barred.is_empty(), text.kinds(all.without(barred))),
            guard: guard(text, &rule.clauses),
            becomes: unless(rule.becomes == [None], becomes(text.model, rule.kind, rule.becomes.iter().copied())),
            does: text.consequences(consequences),
        }
    }

    fn into_aspects(self) -> [Aspect; 8] {
        [
            Aspect::new("from", self.drop_source),
            Aspect::new("by way of", self.by_way_of),
            Aspect::new("captures", self.captures).in_diagram(),
            Aspect::new("takes", self.takes),
            Aspect::new("hops over", self.hops_over),
            Aspect::new("if", self.guard),
            Aspect::new("becomes", self.becomes),
            Aspect::new("does", self.does),
        ]
    }
}

/// The entry of a `limits` rule. What it asks is compared as text, and the moves that it is about by their rules'
/// names.
fn limit_rule(text: Formula, index: usize, limit: &OnRule) -> Entry {
    let model = text.model;
    let kind = limit.kind;
    let written = &model.written[limit.source].syntax;
    let of_captures = limit.clauses.iter().filter_map(|clause| match &clause.limit {
        Limit::Quiet => Some("quiet".to_owned()),
        Limit::Capture => Some("capture".to_owned()),
        Limit::Takes(kinds) => Some(format!("takes {}", text.kinds(*kinds))),
        Limit::Over(kinds) => Some(format!("over {}", text.kinds(*kinds))),
        Limit::From(_) | Limit::To(_) | Limit::If(_) => None,
    });
    // A drop is spared a `from`, but not an `if` that says the same.
    let origins = limit.clauses.iter().filter_map(|clause| clause.limit.origins()).map(|zone| text.zone(zone));
    let others: Vec<Clause> =
        limit.clauses.iter().filter(|clause| !matches!(clause.limit, Limit::From(_))).cloned().collect();
    let aspects = [
        Aspect::new("limits", moves_of_kind(text, kind, &limit.moves)),
        Aspect::new("from", set(origins).join(" & ")),
        Aspect::new("squares", geometry(text, &others).join(", ")),
        Aspect::new("captures", set(of_captures).join(", ")),
        Aspect::new("if", guard(text, &others)),
    ];
    let name = Name::of_piece(model, kind, &written.name.text);
    Entry::of_rule(name, aspects, vec![written.span], Subject::LimitRule(kind, index))
}

/// The entry of an `on` rule.
fn on_rule(text: Formula, index: usize, on_rule: &OnRule) -> Entry {
    let model = text.model;
    let kind = on_rule.kind;
    let written = &model.written[on_rule.source].syntax;
    let mut moves = vec![moves_of_kind(text, kind, &on_rule.moves)];
    moves.extend(geometry(text, &on_rule.clauses));
    let mut choices: Vec<Option<Kind>> =
        on_rule.becomes.iter().flatten().map(|&new| if new == kind { None } else { Some(new) }).collect();
    if on_rule.is_optional {
        choices.push(None);
    }
    let aspects = [
        Aspect::new("moves", moves.join(", ")).with_essence(hosts(text, on_rule)),
        Aspect::new("if", guard(text, &on_rule.clauses)),
        Aspect::new("becomes", becomes(model, kind, choices.into_iter())),
        // To decline the rule is not the same as to become the same kind: it leaves the plain move, without the
        // effects.
        Aspect::new("optional", unless(!on_rule.is_optional, "yes".to_owned())),
        Aspect::new("does", text.consequences(&on_rule.consequences)),
    ];
    let name = Name::of_piece(model, kind, &written.name.text);
    Entry::of_rule(name, aspects, vec![written.span], Subject::OnRule(kind, index))
}

/// The moves for which an `on` rule may hold, however its file has named them.
fn hosts(text: Formula, on_rule: &OnRule) -> Essence {
    let model = text.model;
    let mut hosts: BTreeMap<String, Vec<Routes>> = BTreeMap::new();
    for host in &on_rule.hosts {
        let rule = on_rule.narrowed(model, host);
        let narrowing = match host.narrowing.as_ref().map(|clause| &clause.limit) {
            None => String::new(),
            Some(Limit::If(condition)) => text.condition(condition),
            Some(Limit::Quiet) => "not capture".to_owned(),
            Some(Limit::Capture) => "capture".to_owned(),
            Some(Limit::From(_) | Limit::To(_) | Limit::Takes(_) | Limit::Over(_)) => {
                unreachable!("a set of moves narrows a host only by its captures or by a condition")
            }
        };
        // Two rules of one name may differ in their terms, and so in which of their moves are meant.
        let terms = Terms::of(text, &model.bases[host.base], &Consequences::default());
        let terms = terms.into_aspects().map(|aspect| aspect.text).join("; ");
        // The `on` rule's clauses may leave a host none of its routes.
        if rule.routes.iter().any(|routes| !routes.is_empty()) {
            hosts.entry(format!("{} {narrowing}: {terms}", rule.name())).or_default().push(rule.routes);
        }
    }
    Essence::Hosts(hosts.into_iter().map(|(host, routes)| (host, union_of_routes(routes.iter()))).collect())
}

/// The text of a set of moves, as far as it concerns one piece.
fn moves_of_kind(text: Formula, kind: Kind, moves: &MoveSet) -> String {
    let (named, others): (Vec<&Rule>, Vec<&Rule>) = text.model.bases_of(kind).partition(|base| moves.names(base));
    let names = |rules: &[&Rule]| set(rules.iter().map(|rule| rule.name().to_owned()));
    let mut parts = match names(&others)[..] {
        [] => return "move".to_owned(),
        [ref only] if !named.is_empty() && matches!(others[0].path, Path::Drop) => vec![format!("not {only}")],
        _ => names(&named),
    };
    let rest = text.moves(&MoveSet { rules: Vec::new(), ..moves.clone() });
    if !rest.is_empty() {
        parts.push(rest);
    }
    parts.join(" | ")
}

/// The text of a rule's path, with the clauses that its routes account for.
fn path(text: Formula, rule: &Rule) -> String {
    let path = match &rule.path {
        Path::Legs(legs) => text.legs(legs),
        Path::Jump => "jump".to_owned(),
        Path::Borrowed(lenders) => format!("as {}", text.bare_zone(lenders)),
        Path::Stay => "stay".to_owned(),
        Path::Drop => "drop".to_owned(),
    };
    [vec![path], geometry(text, &rule.clauses)].concat().join(", ")
}

/// The texts of the clauses that ask only about the move's squares.
fn geometry(text: Formula, clauses: &[Clause]) -> Vec<String> {
    let is_geometric = |limit: &Limit| limit.as_condition().is_some_and(|condition| condition.is_geometric());
    let clause = |clause: &Clause| match &clause.limit {
        Limit::From(zone) if is_geometric(&clause.limit) => vec![format!("from {}", text.bare_zone(zone))],
        Limit::To(zone) if is_geometric(&clause.limit) => vec![format!("to {}", text.bare_zone(zone))],
        Limit::If(condition) => {
            let parts = condition.clone().into_conjuncts().into_iter().filter(Condition::is_geometric);
            parts.map(|part| format!("if {}", text.condition(&part))).collect()
        }
        Limit::From(_) | Limit::To(_) | Limit::Quiet | Limit::Capture | Limit::Takes(_) | Limit::Over(_) => Vec::new(),
    };
    // One written `within` becomes several clauses of the model, which share its span.
    let written = |written: &[Clause]| match Clause::within(written) {
        Some(parts) => vec![format!("within {}", text.parts(parts))],
        None => written.iter().flat_map(clause).collect(),
    };
    set(clauses.chunk_by(|a, b| a.span == b.span).flat_map(written))
}

/// The text of what some clauses ask beyond their geometry. It is empty if they ask nothing more.
fn guard(text: Formula, clauses: &[Clause]) -> String {
    let guard = Clause::guard(clauses);
    if guard == Condition::Always(true) { String::new() } else { text.condition(&guard) }
}

/// The text of the kinds that a piece may become. `None` is the choice to stay as it is.
fn becomes(model: &Model, kind: Kind, choices: impl Iterator<Item = Option<Kind>>) -> String {
    let name = |choice: Option<Kind>| match choice {
        None => "no change",
        Some(_) if choice == model.reverse(kind) => "reverse",
        Some(new) => model.kind_name(new),
    };
    set(choices.map(|choice| name(choice).to_owned())).join(" | ")
}

/// The union of several rules' routes.
fn union_of_routes<'a>(all: impl Iterator<Item = &'a Routes> + Clone) -> Routes {
    if let [only] = all.clone().collect::<Vec<_>>()[..] {
        return only.clone();
    }
    Side::BOTH.map(|side| {
        let mut routes: Vec<Route> = all.clone().flat_map(|routes| routes[side.index()].iter().copied()).collect();
        routes.order();
        routes.dedup();
        routes.into()
    })
}

/// The rules that [`Folding::Folded`] folds into their hosts, among one piece's `on` rules.
fn rules_to_fold<'a>(model: &Model, on_rules: impl Iterator<Item = &'a OnRule>) -> Vec<WrittenId> {
    let mut folded = Vec::new();
    // `as` borrows only a rule without effects, so in a game with one it matters where they are written.
    if model.bases.iter().any(|base| matches!(base.path, Path::Borrowed(_))) {
        return folded;
    }
    // A host's own effects act first, so folded ones would overtake those of an earlier rule that is not folded.
    let mut has_earlier_effects = false;
    for on_rule in on_rules {
        let always_holds = on_rule.clauses.is_empty() && on_rule.hosts.iter().all(|host| host.narrowing.is_none());
        let is_plain = on_rule.becomes.is_none() && on_rule.consequences.second_action.is_none();
        let has_effects = !on_rule.consequences.effects.is_empty();
        if always_holds && is_plain && !is_named(model, on_rule) && !(has_effects && has_earlier_effects) {
            folded.push(on_rule.source);
        } else {
            // A rule with a `becomes` acts after all the others, wherever it is written.
            has_earlier_effects |= has_effects && on_rule.becomes.is_none();
        }
    }
    folded
}

/// Whether a compulsion, the clock or a condition asks for an `on` rule, other than among all of its piece's moves.
fn is_named(model: &Model, on_rule: &OnRule) -> bool {
    let singles_out = |rules: &[WrittenId]| {
        rules.contains(&on_rule.source) && model.bases_of(on_rule.kind).any(|base| !rules.contains(&base.path_source()))
    };
    let mut sets = model.compels.iter().map(|(_, moves)| moves).chain([&model.clock]);
    sets.any(|moves| singles_out(&moves.rules))
        || model.reads(|condition| matches!(condition, Condition::Played(rules) if singles_out(rules)))
}
