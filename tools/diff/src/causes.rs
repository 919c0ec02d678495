//! From the entries that differ to what the author changed.
//!
//! A zone or a condition means nothing until a rule uses it, so it has no entry. But where a rule differs although its
//! text does not, the change is told of the definitions that it names.

use std::collections::{BTreeMap, BTreeSet};

use qigen_rules_dsl::analysis::Reach;
use qigen_rules_dsl::ast::Definition;
use qigen_rules_dsl::model::Zone;
use qigen_rules_dsl::{Model, Span, syntax};
use qigen_runtime::internal::Who;
use qigen_runtime::{Kind, Side};

use super::{Change, Pair, Reordering, Statement, differing_aspects, own_routes};
use qigen_drawing::diagram::{Diagram, telling_origin};
use qigen_meaning::{Formula, Subject};

const GAMES: [&str; 2] = ["A", "B"];

pub(super) fn changes(models: [&Model; 2], pairs: &[Pair], reorderings: &[Reordering]) -> Vec<Change> {
    let formulas = models.map(Formulas::new);
    let named_by = |pair: &Pair| -> BTreeSet<&str> {
        (0..2).flat_map(|game| formulas[game].named_in(pair[game].iter().flat_map(|entry| &entry.spans))).collect()
    };
    let mentions: Vec<BTreeSet<&str>> = pairs.iter().map(named_by).collect();
    let mentioned: BTreeSet<&str> = mentions.iter().flatten().copied().collect();
    let mut changes: Vec<Change> = mentioned.into_iter().filter_map(|name| of_formula(&formulas, name)).collect();
    let formula_changes = changes.len();
    changes.extend(rotation(models));

    let reach = models.map(Reach::new);
    for (pair, mentions) in pairs.iter().zip(mentions) {
        let mut change = of_pair(models, &reach, pair);
        if !change.is_rewritten() {
            change.causes = (0..formula_changes).filter(|&index| mentions.contains(&*changes[index].name)).collect();
        }
        // A piece comes with the rules that it shares, and goes with all.
        if let [Some(entry), None] | [None, Some(entry)] = pair {
            let game = usize::from(pair[0].is_none());
            let is_owner = |other: &Change| {
                (other.sort, other.verb()) == ("piece", change.verb())
                    && entry.owner().is_some_and(|kind| models[game].kind_name(kind) == other.name)
            };
            let is_shared = |span: &Span| {
                let is_old =
                    |kind: Kind| models[0].pieces.iter().any(|piece| piece.name.text == models[1].kind_name(kind));
                models[1].written.iter().any(|rule| rule.syntax.span == *span && is_old(rule.kind))
            };
            if game == 0 || entry.spans.iter().all(is_shared) {
                change.causes = Vec::from_iter(changes.iter().position(is_owner));
            }
        }
        changes.push(change);
    }
    changes.extend(reorderings.iter().map(|Reordering { name, steps }| {
        let orders = steps.each_ref().map(|steps| steps.iter().map(|(name, _)| &**name).collect::<Vec<_>>().join(", "));
        unwritten("order", name, ("tried as", orders))
    }));
    changes
}

/// One game's zones, directions, conditions, numbers and lines, each with the words of its statement.
struct Formulas<'a> {
    model: &'a Model,
    by_name: BTreeMap<&'a str, (&'a Definition, Vec<&'a str>)>,
}

impl<'a> Formulas<'a> {
    fn new(model: &'a Model) -> Self {
        let formulas = model.definitions.iter().filter(|definition| definition.body.is_formula());
        Self {
            model,
            by_name: formulas.map(|formula| (&*formula.name.text, (formula, words(model, formula.span)))).collect(),
        }
    }

    /// Those that some statements name, directly or through others.
    fn named_in<'s>(&self, statements: impl Iterator<Item = &'s Span>) -> BTreeSet<&'a str> {
        let mut pending: Vec<&str> = statements.flat_map(|&span| words(self.model, span)).collect();
        let mut found = BTreeSet::new();
        while let Some(word) = pending.pop() {
            if let Some((&name, (_, words))) = self.by_name.get_key_value(word)
                && found.insert(name)
            {
                pending.extend(words);
            }
        }
        found
    }
}

fn words(model: &Model, span: Span) -> Vec<&str> {
    syntax::tokens(model.sources.text(span)).into_iter().map(|token| token.text).collect()
}

/// A definition that B has anew or in other words. One that is only gone changes nothing by itself.
fn of_formula(formulas: &[Formulas; 2], name: &str) -> Option<Change> {
    let definitions = formulas.each_ref().map(|formulas| formulas.by_name.get(name).map(|&(definition, _)| definition));
    let written =
        [0, 1].map(|game| definitions[game].map(|definition| vec![statement(formulas[game].model, definition.span)]));
    let zones = formulas.each_ref().map(|Formulas { model, .. }| {
        model.aliases.iter().find(|alias| alias.name == name && alias.view == Who::Own).and_then(|alias| alias.zone())
    });
    let squares = [0, 1]
        .map(|game| zones[game].map(|zone| Formula::new(formulas[game].model).bare_zone(zone)).unwrap_or_default());
    let diagrams = (0..2).filter_map(|game| {
        let (Some(Zone::Fixed([squares, _])), Some(_)) = (zones[game], zones[1 - game]) else { return None };
        Some(Diagram::of_zone(formulas[game].model.board, GAMES[game].to_owned(), *squares))
    });
    let is_same_zone = zones[0].is_some() && squares[0] == squares[1];
    let aspects = Vec::from_iter((squares[0] != squares[1]).then_some(("squares", squares)));
    let (sort, name) = (definitions[1]?.body.formula_keyword()?, name.to_owned());
    let change = Change { sort, name, written, aspects, causes: Vec::new(), diagrams: diagrams.collect() };
    (change.is_rewritten() && !is_same_zone).then_some(change)
}

/// It has no entry, since it shows in each rule to which it makes a difference.
fn rotation(models: [&Model; 2]) -> Option<Change> {
    let images = models.map(|model| (if model.board.rotated { "rotated" } else { "mirrored" }).to_owned());
    (images[0] != images[1]).then(|| unwritten("sides", "", ("the second side", images)))
}

fn unwritten(sort: &'static str, name: &str, aspect: (&'static str, [String; 2])) -> Change {
    let written = [Some(Vec::new()), Some(Vec::new())];
    Change { sort, name: name.to_owned(), written, aspects: vec![aspect], causes: Vec::new(), diagrams: Vec::new() }
}

fn of_pair(models: [&Model; 2], reach: &[Reach; 2], pair: &Pair) -> Change {
    let statements =
        |game: usize| Some(pair[game].as_ref()?.spans.iter().map(|&span| statement(models[game], span)).collect());
    let (sort, name) = pair.iter().flatten().map(|entry| (entry.sort, entry.name.clone())).next().unwrap_or_default();
    let aspects = differing_aspects(pair);
    let is_visible = pair[1].is_some() && aspects.iter().any(|(aspect, _)| matches!(*aspect, "path" | "captures"));
    let diagrams = if is_visible { move_diagrams(models, reach, pair) } else { Vec::new() };
    Change { sort, name, written: [0, 1].map(statements), aspects, causes: Vec::new(), diagrams }
}

fn statement(model: &Model, span: Span) -> Statement {
    Statement { code: model.sources.quote(span), place: model.sources.cite(span) }
}

/// The move in each game that has it, from a square where they differ.
fn move_diagrams(models: [&Model; 2], reach: &[Reach; 2], pair: &Pair) -> Vec<Diagram> {
    let moves = |game: usize| {
        let entry = pair[game].as_ref()?;
        let Subject::Bases(_, bases) = &entry.subject else { return None };
        Some((&models[game].bases[bases[0]], &entry.routes()?[0]))
    };
    let origin_in = |game: usize, differing: bool| {
        let (rule, routes) = moves(game)?;
        let mut routes = if differing { own_routes(pair, game, Side::First) } else { routes.to_vec() };
        // A drop, a pass or a partner move has nothing to draw.
        routes.retain(|route| route.origin != route.target && rule.consequences.partner_move.is_none());
        telling_origin(models[game].board.grid, &routes, reach[game].of(Side::First, rule.kind))
    };
    let shared =
        origin_in(1, true).or_else(|| origin_in(0, true)).filter(|_| models[0].board.grid == models[1].board.grid);
    let diagram = |game: usize| {
        let ((rule, routes), origin) = (moves(game)?, shared.or_else(|| origin_in(game, false))?);
        Some(Diagram::of_move(models[game], GAMES[game].to_owned(), rule, routes, origin))
    };
    (0..2).filter_map(diagram).collect()
}
