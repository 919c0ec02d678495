//! `qigen explain --json`: a game for a program that shows it.
//!
//! Each `text` is English for a person to read. All other values are taken from the model, for the program to rely on.

use qigen_loader::Loaded;
use qigen_page::prose;
use qigen_rules_dsl::Model;
use qigen_rules_dsl::ast::Path;
use qigen_rules_dsl::model::{self, Ending, Fact, OnRule, Route, Rule, WrittenId};
use qigen_runtime::internal::{Award, Mark, SCALE, Who};
use qigen_runtime::{Kind, Position, Side, SquareSet};
use serde_json::{Value, json};

pub fn game(game: &Loaded) -> Value {
    let model = game.model();
    let neutrals = neutrals(model);
    json!({
        "name": model.name.text,
        "title": model.title,
        "about": model.about,
        "extends": model.ancestors.first(),
        "board": board(model),
        "sides": model.sides,
        "rotated": model.board.rotated,
        "start": Position::new(game.interpreter().clone()).to_string(),
        "setups": setups(model),
        "shuffled": model.shuffle.is_some(),
        "hands": model.has_hands,
        "pieces": Value::from_iter(model.kinds().map(|kind| piece(model, kind))),
        "neutral": neutrals.first(),
        "neutrals": neutrals,
        "promotions": promotions(model),
        "marks": marks(model),
        "counters": counters(model),
        "hopeless": hopeless(model),
        "afters": afters(model),
        "forbids": forbids(model),
        "compels": Value::from_iter(model.compels.iter().map(|(name, _)| &**name)),
        "endings": Value::from_iter(model.endings.iter().map(|each| ending(model, each))),
        "tiebreak": tiebreak(model),
    })
}

fn board(model: &Model) -> Value {
    let board = model.board;
    let [joins_files, joins_ranks] = board.joined;
    json!({
        "files": board.grid.files(),
        "ranks": board.grid.ranks(),
        "points": board.points,
        "holes": squares(model, board.holes()),
        "hexagons": board.grid.is_hexagonal(),
        "joined": { "files": joins_files, "ranks": joins_ranks },
        "layers": board.grid.layers(),
        "overlaid": board.grid.is_overlaid(),
    })
}

fn setups(model: &Model) -> Value {
    Value::from_iter(model.setups.iter().map(|step| {
        let choices: Value = step.choices.iter().map(|choice| &*choice.name).collect();
        json!({ "side": model.sides[step.side.index()], "choices": choices })
    }))
}

fn piece(model: &Model, kind: Kind) -> Value {
    let piece = &model.pieces[kind.index()];
    let own_rules = WrittenId::enumerate(&model.written).filter(|(_, rule)| rule.kind == kind);
    json!({
        "name": piece.name.text,
        "letter": piece.letter(),
        "letters": piece.letters,
        "glyphs": piece.glyphs,
        "royal": piece.royal.is_some(),
        "other_face": model.reverse(kind).map(|other| model.kind_name(other)),
        "drops": model.bases_of(kind).any(|rule| matches!(rule.path, model::Path::Drop)),
        "rules": Value::from_iter(own_rules.filter_map(|(source, _)| written_rule(model, source))),
    })
}

/// A rule as the file has it, or `None` if it bears on no move of its piece, so that the rulebook leaves it out too.
fn written_rule(model: &Model, source: WrittenId) -> Option<Value> {
    let sentences = qigen_explain::sentences(model, source);
    if sentences.is_empty() {
        return None;
    }
    let rule = &model.written[source].syntax;
    let sort = match rule.path {
        Path::Legs(_) | Path::Jump(_) | Path::As(_) | Path::Stay => "move",
        Path::Drop { .. } => "drop",
        Path::On(_) | Path::After(_) => "on",
        Path::Limits(_) => "limit",
    };
    Some(json!({ "name": rule.name.text, "sort": sort, "text": prose(&sentences) }))
}

fn neutrals(model: &Model) -> Vec<Value> {
    let neutrals = model.neutrals.iter();
    neutrals.map(|neutral| json!({ "name": neutral.name, "letter": neutral.letter, "glyph": neutral.glyph })).collect()
}

/// One entry for each written rule by which a piece changes its kind.
///
/// The model has split those rules into forms, and a promotion by an `on` rule is spread over all the moves that it
/// adds to. So each piece's forms are gathered again, by the rule that makes the change.
fn promotions(model: &Model) -> Vec<Value> {
    let mut promotions = Vec::new();
    for forms in model.rules.chunk_by(|a, b| a.kind == b.kind) {
        let mut changing: Vec<&Rule> = forms.iter().filter(|form| form.becomes.iter().any(Option::is_some)).collect();
        changing.sort_by_key(|form| source_of_change(model, form));
        for forms in changing.chunk_by(|a, b| source_of_change(model, a) == source_of_change(model, b)) {
            promotions.push(promotion(model, forms));
        }
    }
    promotions
}

/// One promotion, from all the forms to which the same written rule gives it.
fn promotion(model: &Model, forms: &[&Rule]) -> Value {
    let form = forms[0];
    let source = source_of_change(model, form);
    // By side: the squares on which some route has this end.
    let ends = |end: fn(&Route) -> _| {
        Side::BOTH.map(|side| {
            let routes = forms.iter().flat_map(|form| form.routes[side.index()].iter());
            squares(model, routes.map(end).collect())
        })
    };
    let is_optional =
        form.becomes.contains(&None) || promoting_on_rule(model, source).is_some_and(|on_rule| on_rule.is_optional);
    json!({
        "piece": model.kind_name(form.kind),
        "rule": model.written[source].syntax.name.text,
        "becomes": Value::from_iter(form.becomes.iter().flatten().map(|&kind| model.kind_name(kind))),
        "optional": is_optional,
        "from": ends(|route| route.origin),
        "to": ends(|route| route.target),
    })
}

/// The written rule that changes the piece's kind in this form: an `on` rule if one does, and else the move's own.
fn source_of_change(model: &Model, form: &Rule) -> WrittenId {
    let on_rule = form.sources.iter().find(|&&source| promoting_on_rule(model, source).is_some());
    on_rule.copied().unwrap_or(form.path_source())
}

/// A written rule as an `on` rule, if it is one that changes the piece's kind.
fn promoting_on_rule(model: &Model, source: WrittenId) -> Option<&OnRule> {
    model.on_rules.iter().find(|on_rule| on_rule.source == source && on_rule.becomes.is_some())
}

fn marks(model: &Model) -> Value {
    Value::from_iter(model.named_marks().map(|(name, label)| {
        let lasts = if label.sort == Mark::OnePly { "for one ply" } else { "until moved" };
        json!({ "name": name, "lasts": lasts })
    }))
}

/// The counters that each side has, and then those that the sides share.
fn counters(model: &Model) -> Value {
    let own = model.counters.iter().map(|(name, first)| json!({ "name": name, "shared": false, "first": first }));
    let shared = model.shared.iter().map(|name| json!({ "name": name, "shared": true, "first": 0 }));
    own.chain(shared).collect()
}

fn hopeless(model: &Model) -> Value {
    Value::from_iter(model.hopeless.iter().map(|(name, condition)| {
        let text = prose(&[qigen_explain::hopeless(model, name, condition)]);
        json!({ "name": name, "text": text })
    }))
}

fn afters(model: &Model) -> Value {
    Value::from_iter(model.afters.iter().map(|after| {
        let text = prose(&qigen_explain::after_sentences(model, after));
        json!({ "name": after.name, "text": text })
    }))
}

fn forbids(model: &Model) -> Value {
    Value::from_iter(model.forbids.iter().map(|forbid| {
        let text = prose(&[qigen_explain::prohibition(model, forbid)]);
        json!({ "name": forbid.name.text, "text": text })
    }))
}

/// The points of each piece and each side's bonus, in a game that breaks ties by points.
fn tiebreak(model: &Model) -> Option<Value> {
    let tiebreak = model.tiebreak.as_ref()?;
    let points = model.kinds().zip(&tiebreak.values).map(|(kind, &value)| (model.kind_name(kind), number(value)));
    Some(json!({ "name": tiebreak.name, "pieces": Value::from_iter(points), "sides": tiebreak.bonus.map(number) }))
}

fn ending(model: &Model, ending: &Ending) -> Value {
    let result = match ending.award {
        Award::Winner(Who::Own) => "win".to_owned(),
        Award::Winner(Who::Enemy) => "loss".to_owned(),
        Award::Winner(Who::Fixed(Side::First)) => "1-0".to_owned(),
        Award::Winner(Who::Fixed(Side::Second)) => "0-1".to_owned(),
        Award::Draw => "draw".to_owned(),
        Award::Arbiter => "arbiter".to_owned(),
        Award::Share { parts, whole } => format!("{parts}/{whole}"),
    };
    json!({
        "name": ending.name.text,
        "final": ending.is_final,
        "automatic": ending.is_automatic,
        "result": result,
        "reads_history": ending.terms.iter().any(|term| !matches!(term.fact, Fact::Position(_))),
        "text": prose(&[qigen_explain::ending(model, ending)]),
    })
}

fn squares(model: &Model, squares: SquareSet) -> Value {
    squares.into_iter().map(|square| model.board.grid.name(square)).collect()
}

/// A number of the rules, which the model keeps multiplied by `SCALE`. A whole one is written without a fraction.
fn number(scaled: i64) -> Value {
    if scaled % SCALE == 0 { json!(scaled / SCALE) } else { json!(scaled as f64 / SCALE as f64) }
}
