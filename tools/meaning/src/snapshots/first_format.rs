//! The entries of a snapshot of format 1. Saved snapshots and playtests hold them, so no text or order here may change.
//!
//! They resemble those of format 2, but differ in their order, in what they leave out, and in many of their words. They
//! are only ever printed, so they have no statements, subjects or essences.

use std::collections::BTreeMap;

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Condition, Ending, Fact, Route, Rule, Term, Threat};
use qigen_runtime::{Kind, Side};
use qigen_sort::Order;

use super::canonical::Canonical;
use crate::common::{self, FIRST_SHARED_FIELD, by_name, sorted, unless};
use crate::{Entry, Name, Sort};

/// The name and the text of each aspect of a rule but its path. An empty text is as usual.
type Terms = Vec<(&'static str, String)>;

pub(super) fn entries(model: &Model) -> Vec<Entry> {
    let text = Canonical { model };
    let mut entries = layout(text);
    for kind in common::kinds_by_name(model) {
        entries.push(piece(text, kind));
        entries.extend(moves(text, kind));
    }
    let forbids = model.forbids.iter();
    entries.extend(by_name(
        forbids
            .map(|forbid| Entry::new(Sort::Forbid, &forbid.name.text, [("when", text.condition(&forbid.condition))])),
    ));
    for (name, moves) in &model.compels {
        entries.push(Entry::new(Sort::Compel, name, [("moves", text.moves(moves))]));
    }
    for after in &model.afters {
        let aspects = [("when", text.condition(&after.condition)), ("does", text.effects(&after.effects))];
        entries.push(Entry::new(Sort::After, &after.name, aspects));
    }
    entries.extend(model.endings.iter().map(|each| ending(text, each)));
    if common::uses_threats(model) {
        entries.extend(by_name(model.threats.iter().map(|each| threat(text, each))));
    }
    for (name, condition) in &model.hopeless {
        entries.push(Entry::new(Sort::Hopeless, name, [("when", text.condition(condition))]));
    }
    if let Some(tiebreak) = &model.tiebreak {
        let points = sorted(common::points(model, &tiebreak.values, &tiebreak.bonus)).join(", ");
        entries.push(Entry::new(Sort::Tiebreak, &tiebreak.name, [("points", points)]));
    }
    entries
}

/// The board, the sides, the neutral pieces, the shared counters, and how a game begins.
fn layout(text: Canonical) -> Vec<Entry> {
    let model = text.model;
    let grid = model.board.grid;
    let mut entries = vec![
        Entry::new(Sort::Board, "", [("size", model.board.shape()), ("holes", common::holes(model))]),
        Entry::new(Sort::Sides, "", [("names", model.sides.join(", "))]),
        Entry::new(Sort::Start, "", [("position", start(model))]),
    ];
    for neutral in &model.neutrals {
        entries.push(Entry::new(Sort::Neutral, &neutral.name, [("letter", neutral.letter.clone())]));
    }
    for (field, name) in (FIRST_SHARED_FIELD..).zip(&model.shared) {
        entries.push(Entry::new(Sort::Counter, name, [("field", field.to_string())]));
    }
    if let Some(shuffle) = &model.shuffle {
        let by_side: Vec<String> =
            shuffle.squares.iter().map(|(_, squares)| text.squares(squares.iter().copied().collect())).collect();
        let aspects = [("squares", by_side.join(", ")), ("if", text.condition(&shuffle.condition))];
        entries.push(Entry::new(Sort::Shuffle, "", aspects));
    }
    for (turn, step) in (1_usize..).zip(&model.setups) {
        let choices = step.choices.iter().map(|choice| {
            let swaps = choice.swaps.iter().map(|swap| sorted(swap.map(|square| grid.name(square))).join("/"));
            format!("{} {}", choice.name, sorted(swaps).join(" ")).trim_end().to_owned()
        });
        let aspects = [("turn", turn.to_string()), ("choices", sorted(choices).join(", "))];
        entries.push(Entry::new(Sort::Setup, &model.sides[step.side.index()], aspects));
    }
    entries
}

fn piece(text: Canonical, kind: Kind) -> Entry {
    let model = text.model;
    let piece = &model.pieces[kind.index()];
    let royal = piece.royal.as_ref().map(|royal| {
        let each = if model.guards_each_royal() { " each" } else { "" };
        format!("{}, up to {}{each}", text.condition(&royal.condition), model.royal_limit)
    });
    let aspects = [
        ("letter", piece.letter().to_owned()),
        ("also read as", sorted(piece.letters[1..].iter().cloned()).join(" ")),
        ("royal", royal.unwrap_or_default()),
    ];
    Entry::new(Sort::Piece, &piece.name.text, aspects)
}

/// A kind's moves, in each form that the `on` rules give them. Rules of one name and with the same terms are one entry.
fn moves(text: Canonical, kind: Kind) -> Vec<Entry> {
    let model = text.model;
    let mut alike: BTreeMap<(&str, Terms), Vec<usize>> = BTreeMap::new();
    for (index, rule) in model.rules_of(kind) {
        alike.entry((rule.name(), terms(text, rule))).or_default().push(index);
    }
    let mut entries: Vec<Entry> = Vec::new();
    for ((name, mut aspects), rules) in alike {
        let routes = Side::BOTH.map(|side| {
            let mut routes: Vec<Route> =
                rules.iter().flat_map(|&rule| model.rules[rule].routes[side.index()].to_vec()).collect();
            routes.order();
            routes.dedup();
            routes
        });
        aspects.insert(0, ("path", text.routes(&routes)));
        let namesakes = entries.iter().filter(|entry| entry.name.own == name).count();
        let numbered = Name { ordinal: namesakes + 1, ..Name::of_piece(model, kind, name) };
        entries.push(Entry { name: numbered, ..Entry::new(Sort::Move, name, aspects) });
    }
    entries
}

fn terms(text: Canonical, rule: &Rule) -> Terms {
    let all = text.model.all_kinds();
    let takes = rule.takes(all);
    let barred = rule.barred_screens(all);
    let guard = rule.guard();
    let captures = if takes.is_empty() { "never" } else { "always" };
    let forms = rule.becomes.iter().map(|form| form.map_or("itself", |kind| text.model.kind_name(kind)).to_owned());
    vec![
        ("from", common::drop_source(rule)),
        ("captures", unless(rule.is_quiet() && !takes.is_empty(), captures.to_owned())),
        ("takes", unless(takes == all || takes.is_empty(), text.kinds(takes))),
        ("hops over", unless(barred.is_empty(), text.kinds(all.without(barred)))),
        ("if", unless(guard == Condition::Always(true), text.condition(&guard))),
        ("becomes", unless(rule.becomes == [None], sorted(forms).join(" | "))),
        ("does", text.consequences(&rule.consequences)),
    ]
}

fn ending(text: Canonical, ending: &Ending) -> Entry {
    let when = sorted(ending.terms.iter().flat_map(|term| conjuncts(text, term))).join(" and ");
    let aspects = [("when", when), ("result", common::result(text.model, ending))];
    Entry::new(common::sort_of_ending(ending), &ending.name.text, aspects)
}

/// The operands that one term gives to the `and` of its ending.
fn conjuncts(text: Canonical, term: &Term) -> Vec<String> {
    if let Fact::Position(condition) = &term.fact {
        return condition.clone().into_conjuncts().iter().map(|part| text.condition(part)).collect();
    }
    let fact = common::fact(text.model, &term.fact, |it| text.condition(it), |it| text.zone(it), |it| text.moves(it));
    vec![if term.negated { format!("not {fact}") } else { fact }]
}

fn threat(text: Canonical, threat: &Threat) -> Entry {
    let aspects = [
        ("by", text.zone(&threat.attackers)),
        ("on", text.zone(&threat.victims)),
        ("counts if", common::counted_cases(threat)),
    ];
    Entry::new(Sort::Threat, &threat.name.text, aspects)
}

/// The start position, with the hands in an order that does not depend on the file's.
fn start(model: &Model) -> String {
    let game = model.describe_without_endings();
    let fen = model.diagram.fen(&game);
    let held = sorted(model.diagram.in_hand().map(|(piece, count)| game.letter(piece).repeat(count.into())));
    match fen.split(['[', ']']).collect::<Vec<_>>()[..] {
        [board, _, rest] => format!("{board}[{}]{rest}", held.concat()),
        _ => fen,
    }
}
