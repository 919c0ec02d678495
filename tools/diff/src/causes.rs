//! From the entries that differ to what the author changed.
//!
//! A *formula* is a definition that only gives a name to a zone, a direction, a condition, a number or some lines. It
//! means nothing until a rule uses it, so it has no entry. But if B widens `zone palace`, the general's and the
//! advisor's moves differ although their statements do not. The zone is then the *cause* of those changes, and is what
//! the report shows. In the same way, a piece that is added or removed is the cause of the rules that come or go with
//! it.

use std::collections::{BTreeMap, BTreeSet};

use qigen_drawing::diagram::{Diagram, telling_origin};
use qigen_meaning::{Entry, Formula, Name, Sort, Subject};
use qigen_rules_dsl::analysis::Reach;
use qigen_rules_dsl::ast::{Body, Definition};
use qigen_rules_dsl::model::{Route, Rule, Zone};
use qigen_rules_dsl::{Model, Span, syntax};
use qigen_runtime::internal::Who;
use qigen_runtime::{Kind, Side};

use crate::GameId::{self, A, B};
use crate::change::{Change, Statement, Topic};
use crate::pairs::{AspectTexts, Pair, Reordering, differing_aspects, differs_in_diagram, own_routes};

/// All the changes, each after its causes: the formulas, the rotation, the entries, and then the orders.
pub(super) fn changes(models: [&Model; 2], pairs: &[Pair], reorderings: &[Reordering]) -> Vec<Change> {
    let formulas = models.map(Formulas::new);
    let named_by = |pair: &Pair| -> BTreeSet<&str> {
        let named_in =
            |game: GameId| formulas[game].names_reached_from(pair[game].iter().flat_map(|entry| &entry.spans));
        GameId::BOTH.into_iter().flat_map(named_in).collect()
    };
    let named_by_pair: Vec<BTreeSet<&str>> = pairs.iter().map(named_by).collect();
    let all_named: BTreeSet<&str> = named_by_pair.iter().flatten().copied().collect();
    let mut changes: Vec<Change> = all_named.into_iter().filter_map(|name| of_formula(&formulas, name)).collect();
    let formula_changes = 0..changes.len();
    changes.extend(rotation(models));

    let reach = models.map(Reach::new);
    for (pair, named) in pairs.iter().zip(named_by_pair) {
        let Some(mut change) = of_pair(models, pair) else { continue };
        if pair[B].is_some() && differs_in_diagram(pair) {
            change.diagrams = move_diagrams(models, &reach, pair);
        }
        // A thing whose own statements were rewritten is shown for itself, whatever formulas it names.
        if !change.is_rewritten() {
            let is_named = |&index: &usize| named.contains(&*changes[index].name_parts.own);
            change.causes = formula_changes.clone().filter(is_named).collect();
        }
        if let Some(piece) = accompanied_piece(models, pair) {
            let is_that_piece = |other: &Change| {
                other.topic == Topic::Entry(Sort::Piece)
                    && other.action() == change.action()
                    && other.name_parts.own == piece
            };
            change.causes = Vec::from_iter(changes.iter().position(is_that_piece));
        }
        changes.push(change);
    }
    for Reordering { name, steps, .. } in reorderings {
        let orders = steps.each_ref().map(|steps| steps.join(", "));
        changes.push(change_without_statement(Topic::Order, name.clone(), ("tried as", orders)));
    }
    changes
}

/// The name of the piece with which a rule would come or go, if that piece were added or removed.
///
/// A piece goes with all its rules. It comes only with those that it shares with an old piece, since its own are news.
fn accompanied_piece<'a>(models: [&'a Model; 2], pair: &Pair) -> Option<&'a str> {
    let is_old = |kind: Kind| models[A].pieces.iter().any(|piece| piece.name.text == models[B].kind_name(kind));
    let is_shared = |span: &Span| models[B].written.iter().any(|rule| rule.syntax.span == *span && is_old(rule.kind));
    match pair {
        [Some(removed), None] => Some(models[A].kind_name(removed.owner()?)),
        [None, Some(added)] if added.spans.iter().all(is_shared) => Some(models[B].kind_name(added.owner()?)),
        [None, _] | [Some(_), Some(_)] => None,
    }
}

/// One game's formulas.
struct Formulas<'a> {
    model: &'a Model,
    /// Each formula's definition, with the words of its statement.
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

    /// The formulas that some statements name, directly or through other formulas.
    fn names_reached_from<'s>(&self, statements: impl Iterator<Item = &'s Span>) -> BTreeSet<&'a str> {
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

    fn definition(&self, name: &str) -> Option<&'a Definition> {
        self.by_name.get(name).map(|&(definition, _)| definition)
    }

    /// The zone that a name stands for, or `None` if it stands for none.
    fn zone(&self, name: &str) -> Option<&'a Zone> {
        // A name has a further alias for each other view in which it is used, as in `enemy home`.
        self.model.aliases.iter().find(|alias| alias.name == name && alias.view == Who::Own)?.zone()
    }
}

fn words(model: &Model, span: Span) -> Vec<&str> {
    syntax::tokens(model.sources.text(span)).into_iter().map(|token| token.text).collect()
}

/// The change of a formula that B has anew or in other words. One that is only gone changes nothing by itself.
fn of_formula(formulas: &[Formulas; 2], name: &str) -> Option<Change> {
    let body = &formulas[B].definition(name)?.body;
    let topic = if matches!(body, Body::Zone(_)) { Topic::Zone } else { Topic::Formula(body.formula_keyword()?) };
    let written =
        formulas.each_ref().map(|of_game| Some(vec![statement(of_game.model, of_game.definition(name)?.span)]));
    let mut change = Change::new(topic, Name::plain(name), written, Vec::new());

    let zones = formulas.each_ref().map(|of_game| of_game.zone(name));
    let text = |game: GameId| zones[game].map(|zone| Formula::new(formulas[game].model).bare_zone(zone));
    let squares = GameId::BOTH.map(|game| text(game).unwrap_or_default());
    let is_same_zone = zones[A].is_some() && squares[A] == squares[B];
    if !change.is_rewritten() || is_same_zone {
        return None;
    }
    if squares[A] != squares[B] {
        change.aspects.push(("squares", squares));
    }
    for game in GameId::BOTH {
        if let (Some(Zone::Fixed([first_sides, _])), Some(_)) = (zones[game], zones[game.other()]) {
            change.diagrams.push(Diagram::of_zone(formulas[game].model.board, game.name().to_owned(), *first_sides));
        }
    }
    Some(change)
}

/// The change from mirrored sides to rotated ones, or back. That has no entry, since it shows in each rule that it
/// affects.
fn rotation(models: [&Model; 2]) -> Option<Change> {
    if models[A].board.rotated == models[B].board.rotated {
        return None;
    }
    let texts = models.map(|model| (if model.board.rotated { "rotated" } else { "mirrored" }).to_owned());
    Some(change_without_statement(Topic::Entry(Sort::Sides), Name::plain(""), ("the second side", texts)))
}

/// The change of something that both games have, and that no one statement says.
fn change_without_statement(topic: Topic, name: Name, aspect: AspectTexts) -> Change {
    Change::new(topic, name, [Some(Vec::new()), Some(Vec::new())], vec![aspect])
}

/// The change of a thing that has an entry, or `None` if neither game has the thing.
fn of_pair(models: [&Model; 2], pair: &Pair) -> Option<Change> {
    let Entry { sort, name, .. } = pair.iter().flatten().next()?;
    let statements =
        |game: GameId| Some(pair[game].as_ref()?.spans.iter().map(|&span| statement(models[game], span)).collect());
    Some(Change::new(Topic::Entry(*sort), name.clone(), GameId::BOTH.map(statements), differing_aspects(pair)))
}

fn statement(model: &Model, span: Span) -> Statement {
    Statement { code: model.sources.quote(span), place: model.sources.cite(span) }
}

/// The first side's move in each game that has it, drawn if possible from one square where the two differ.
fn move_diagrams(models: [&Model; 2], reach: &[Reach; 2], pair: &Pair) -> Vec<Diagram> {
    let moves = GameId::BOTH.map(|game| first_sides_move(models[game], pair[game].as_ref()?));
    let origin_among = |game: GameId, mut routes: Vec<Route>| {
        let (rule, _) = moves[game]?;
        // A drop, a pass or a partner move has nothing to draw.
        routes.retain(|route| route.origin != route.target && rule.consequences.partner_move.is_none());
        telling_origin(models[game].board.grid, &routes, reach[game].of(Side::First, rule.kind))
    };
    let differing_origin = |game: GameId| origin_among(game, own_routes(pair, game, Side::First));
    // On different grids, the same number is not the same square.
    let have_one_grid = models[A].board.grid == models[B].board.grid;
    let shared_origin = if have_one_grid { differing_origin(B).or_else(|| differing_origin(A)) } else { None };
    let diagram = |game: GameId| {
        let (rule, routes) = moves[game]?;
        let origin = shared_origin.or_else(|| origin_among(game, routes.to_vec()))?;
        Some(Diagram::of_move(models[game], game.name().to_owned(), rule, routes, origin))
    };
    GameId::BOTH.into_iter().filter_map(diagram).collect()
}

/// An entry's first rule, and all its routes for the first side. `None` means that it is no rule with a path.
fn first_sides_move<'a>(model: &'a Model, entry: &'a Entry) -> Option<(&'a Rule, &'a [Route])> {
    let Subject::Bases(_, bases) = &entry.subject else { return None };
    Some((&model.bases[bases[0]], &entry.routes()?[Side::First.index()]))
}
