//! The entries of one piece's rules.

use std::collections::BTreeMap;

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Clause, Condition, Consequences, Limit, MoveSet, OnRule, Path, Route, Rule, WrittenId};
use qigen_runtime::{Kind, Side};
use qigen_sort::Order;

use super::formula::set;
use super::{Aspect, Entry, Essence, Formula, Routes, Subject};

type Terms = Vec<(&'static str, String)>;

/// Whether an `on` rule that holds for every move of its rules, and that nothing names, counts as a part of those.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Folding {
    AsWritten,
    Folded,
}

/// Rules of one name and on the same terms are one entry, as a piece that is `like` two others may have them.
pub(super) fn of_kind(text: Formula, kind: Kind, folding: Folding) -> Vec<Entry> {
    let model = text.model;
    let own =
        || model.on_rules.iter().enumerate().filter(|(_, on_rule)| on_rule.kind == kind && !on_rule.hosts.is_empty());
    let folded =
        if folding == Folding::Folded { foldable(model, own().map(|(_, on_rule)| on_rule)) } else { Vec::new() };
    let mut alike: BTreeMap<(&str, Terms), Vec<usize>> = BTreeMap::new();
    for (index, base) in model.bases.iter().enumerate().filter(|(_, base)| base.kind == kind) {
        let mut consequences = base.consequences.clone();
        for (guest, _) in model.guests_of(base).filter(|(guest, _)| folded.contains(&guest.source)) {
            consequences.keeps |= guest.consequences.keeps;
            consequences.effects.extend(guest.consequences.effects.iter().cloned());
        }
        alike.entry((base.name(), terms(text, base, &consequences))).or_default().push(index);
    }

    let mut entries: Vec<Entry> = Vec::new();
    let mut namesakes: BTreeMap<&str, usize> = BTreeMap::new();
    for ((name, terms), bases) in alike {
        let rules = || bases.iter().map(|&base| &model.bases[base]);
        let paths = set(rules().map(|rule| path(text, rule))).join("; or ");
        let path = Aspect {
            name: "path",
            text: paths,
            essence: Some(Essence::Routes(joined(rules().map(|rule| &rule.routes)))),
        };
        let count = *namesakes.entry(name).and_modify(|count| *count += 1).or_insert(1);
        let number = if count == 1 { String::new() } else { format!(" ({count})") };
        let mut entry = Entry::new("move", &format!("{}'s {name}{number}", model.kind_name(kind)), terms);
        entry.aspects.insert(0, path);
        entry.spans = rules().map(|rule| rule.written.span).collect();
        entries.push(Entry { subject: Subject::Bases(kind, bases), ..entry });
    }
    entries.extend(
        own().filter(|(_, on_rule)| !folded.contains(&on_rule.source)).map(|(index, each)| on_rule(text, index, each)),
    );
    let limits =
        model.limit_rules.iter().enumerate().filter(|(_, limit)| limit.kind == kind && !limit.hosts.is_empty());
    entries.extend(limits.map(|(index, limit)| limit_rule(text, index, limit)));
    entries
}

/// What it asks is compared as text, and the moves that it is about by their rules' names.
fn limit_rule(text: Formula, index: usize, limit: &OnRule) -> Entry {
    let (model, kind) = (text.model, limit.kind);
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
    let terms = [
        ("limits", moves_of_kind(text, kind, &limit.moves)),
        ("from", set(origins).join(" & ")),
        ("squares", geometry(text, &others).join(", ")),
        ("captures", set(of_captures).join(", ")),
        ("if", guard(text, &others)),
    ];
    let entry = Entry::new("move", &format!("{}'s {}", model.kind_name(kind), written.name.text), terms);
    Entry { spans: vec![written.span], subject: Subject::LimitRule(kind, index), ..entry }
}

fn terms(text: Formula, rule: &Rule, consequences: &Consequences) -> Terms {
    let all = text.model.all_kinds();
    let (takes, barred) = (rule.takes(all), rule.barred_screens(all));
    let prey = if consequences.captures.is_some() { all.without(rule.spared(all)) } else { takes };
    let captures = match (rule.is_quiet() || rule.consequences.partner_move.is_some(), takes.is_empty()) {
        (true, false) => "",
        (true, true) => "never",
        (false, false) => "always",
        (false, true) => "always, and can take nothing",
    };
    let unless = |is_usual: bool, text: String| if is_usual { String::new() } else { text };
    vec![
        (
            "from",
            unless(
                !matches!(rule.path, Path::Drop),
                (if rule.consequences.is_supplied { "supply" } else { "hand" }).to_owned(),
            ),
        ),
        // What the routes do not show of the path.
        (
            "by way of",
            match &rule.path {
                Path::Legs(legs) if legs[0].takes => text.legs(legs),
                Path::Borrowed(lenders) => text.bare_zone(lenders),
                Path::Legs(_) | Path::Jump | Path::Stay | Path::Drop => String::new(),
            },
        ),
        ("captures", captures.to_owned()),
        ("takes", unless(prey == all || prey.is_empty() && consequences.captures.is_none(), text.kinds(prey))),
        ("hops over", unless(barred.is_empty(), text.kinds(all.without(barred)))),
        ("if", guard(text, &rule.clauses)),
        ("becomes", unless(rule.becomes == [None], becomes(text.model, rule.kind, rule.becomes.iter().copied()))),
        ("does", text.consequences(consequences)),
    ]
}

fn on_rule(text: Formula, index: usize, on_rule: &OnRule) -> Entry {
    let (model, kind) = (text.model, on_rule.kind);
    let written = &model.written[on_rule.source].syntax;
    let kinds = on_rule.becomes.iter().flatten().map(|&new| Some(new).filter(|&new| new != kind));
    let terms = [
        ("if", guard(text, &on_rule.clauses)),
        ("becomes", becomes(model, kind, kinds.chain(on_rule.is_optional.then_some(None)))),
        // A rule that a `becomes` lets decline leaves the plain move, under the other `on` rules.
        ("optional", (if on_rule.is_optional { "yes" } else { "" }).to_owned()),
        ("does", text.consequences(&on_rule.consequences)),
    ];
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
        // Two rules of one name may differ in what they do, and so in which of their moves are meant.
        let own_terms = self::terms(text, &model.bases[host.base], &Consequences::default());
        let name = format!(
            "{} {narrowing}: {}",
            rule.name(),
            Vec::from_iter(own_terms.into_iter().map(|(_, text)| text)).join("; ")
        );
        if rule.routes.iter().any(|routes| !routes.is_empty()) {
            hosts.entry(name).or_default().push(rule.routes);
        }
    }
    let essence = Essence::Hosts(hosts.into_iter().map(|(name, routes)| (name, joined(routes.iter()))).collect());
    let moves = [vec![moves_of_kind(text, kind, &on_rule.moves)], geometry(text, &on_rule.clauses)].concat().join(", ");
    let mut entry = Entry::new("move", &format!("{}'s {}", model.kind_name(kind), written.name.text), terms);
    entry.aspects.insert(0, Aspect { name: "moves", text: moves, essence: Some(essence) });
    Entry { spans: vec![written.span], subject: Subject::OnRule(kind, index), ..entry }
}

/// A set of moves, as far as it concerns one piece.
fn moves_of_kind(text: Formula, kind: Kind, moves: &MoveSet) -> String {
    let (named, others): (Vec<&Rule>, Vec<&Rule>) = text.model.bases_of(kind).partition(|base| moves.names(base));
    let names = |rules: &[&Rule]| set(rules.iter().map(|rule| rule.name().to_owned()));
    let rules = match names(&others)[..] {
        [] => return "move".to_owned(),
        [ref only] if !named.is_empty() && matches!(others[0].path, Path::Drop) => vec![format!("not {only}")],
        _ => names(&named),
    };
    let rest = text.moves(&MoveSet { rules: Vec::new(), ..moves.clone() });
    rules.into_iter().chain((!rest.is_empty()).then_some(rest)).collect::<Vec<_>>().join(" | ")
}

/// The path, with the clauses that its routes account for.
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

/// The clauses that ask only about the move's squares.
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
    let written = |written: &[Clause]| match Clause::within(written) {
        Some(parts) => vec![format!("within {}", text.parts(parts))],
        None => written.iter().flat_map(clause).collect(),
    };
    set(clauses.chunk_by(|a, b| a.span == b.span).flat_map(written))
}

/// What the clauses ask beyond that.
fn guard(text: Formula, clauses: &[Clause]) -> String {
    let guard = Clause::guard(clauses);
    if guard == Condition::Always(true) { String::new() } else { text.condition(&guard) }
}

fn becomes(model: &Model, kind: Kind, choices: impl Iterator<Item = Option<Kind>>) -> String {
    let name = |choice: Option<Kind>| match choice {
        None => "no change",
        Some(_) if choice == model.reverse(kind) => "reverse",
        Some(new) => model.kind_name(new),
    };
    set(choices.map(|choice| name(choice).to_owned())).join(" | ")
}

fn joined<'a>(all: impl Iterator<Item = &'a Routes> + Clone) -> Routes {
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

/// Those of one piece's `on` rules that [`Folding::Folded`] folds, as indices into the written rules.
fn foldable<'a>(model: &Model, on_rules: impl Iterator<Item = &'a OnRule>) -> Vec<WrittenId> {
    let mut folded = Vec::new();
    // `as` borrows only a rule without effects, so in a game with one it matters where they are written.
    if model.bases.iter().any(|base| matches!(base.path, Path::Borrowed(_))) {
        return folded;
    }
    let mut has_earlier_effects = false;
    for on_rule in on_rules {
        let singles_out = |rules: &[WrittenId]| {
            rules.contains(&on_rule.source)
                && model.bases_of(on_rule.kind).any(|base| !rules.contains(&base.sources[0]))
        };
        let mut sets = model.compels.iter().map(|(_, moves)| moves).chain([&model.clock]);
        let is_named = sets.any(|moves| singles_out(&moves.rules))
            || model.reads(|condition| matches!(condition, Condition::Played(rules) if singles_out(rules)));
        let always_holds = on_rule.clauses.is_empty() && on_rule.hosts.iter().all(|host| host.narrowing.is_none());
        let is_plain = on_rule.becomes.is_none() && on_rule.consequences.second_action.is_none();
        let has_effects = !on_rule.consequences.effects.is_empty();
        if always_holds && is_plain && !is_named && !(has_effects && has_earlier_effects) {
            folded.push(on_rule.source);
        } else {
            has_earlier_effects |= has_effects && on_rule.becomes.is_none();
        }
    }
    folded
}
