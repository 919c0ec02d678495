//! `qigen explain --json`: a game for a program that shows it.

use qigen_loader::Loaded;
use qigen_page::prose;
use qigen_rules_dsl::Model;
use qigen_rules_dsl::ast::Path;
use qigen_rules_dsl::model::{self, Ending, Fact, Route, Rule, WrittenId, WrittenRule};
use qigen_runtime::internal::{Award, Mark, SCALE, Who};
use qigen_runtime::{Kind, Position, Side, SquareSet};
use serde_json::{Value, json};

pub fn game(game: &Loaded) -> Value {
    let model = game.model();
    let (board, grid) = (model.board, model.board.grid);
    let counters = model.counters.iter().map(|(name, first)| json!({ "name": name, "shared": false, "first": first }));
    let shared = model.shared.iter().map(|name| json!({ "name": name, "shared": true, "first": 0 }));
    let marks = model.named_marks().map(|(name, label)| {
        json!({ "name": name, "lasts": if label.sort == Mark::OnePly { "for one ply" } else { "until moved" } })
    });
    let neutrals = model
        .neutrals
        .iter()
        .map(|neutral| json!({ "name": neutral.name, "letter": neutral.letter, "glyph": neutral.glyph }));
    let forbids = model
        .forbids
        .iter()
        .map(|forbid| json!({ "name": forbid.name.text, "text": prose(&[qigen_explain::prohibition(model, forbid)]) }));
    let hopeless = model.hopeless.iter().map(
        |(name, condition)| json!({ "name": name, "text": prose(&[qigen_explain::hopeless(model, name, condition)]) }),
    );
    let setups = model.setups.iter().map(|step| {
        json!({ "side": model.sides[step.side.index()], "choices": Value::from_iter(step.choices.iter().map(|choice| &*choice.name)) })
    });
    let tiebreak = model.tiebreak.as_ref().map(|tiebreak| {
        let points = |(name, &scaled): (&str, &i64)| (name.to_owned(), number(scaled));
        let pieces: Value = model.kinds().map(|kind| model.kind_name(kind)).zip(&tiebreak.values).map(points).collect();
        json!({ "name": tiebreak.name, "pieces": pieces, "sides": tiebreak.bonus.map(number) })
    });
    json!({
        "name": model.name.text,
        "title": model.title,
        "about": model.about,
        "extends": model.ancestors.first(),
        "board": {
            "files": grid.files(),
            "ranks": grid.ranks(),
            "points": board.points,
            "holes": squares(model, board.holes()),
            "hexagons": grid.is_hexagonal(),
            "joined": { "files": board.joined[0], "ranks": board.joined[1] },
            "layers": grid.layers(),
            "overlaid": grid.is_overlaid(),
        },
        "sides": model.sides,
        "rotated": board.rotated,
        "start": Position::new(game.interpreter().clone()).to_string(),
        "setups": Value::from_iter(setups),
        "shuffled": model.shuffle.is_some(),
        "hands": model.has_hands,
        "pieces": Value::from_iter(model.kinds().map(|kind| piece(model, kind))),
        "neutral": neutrals.clone().next(),
        "neutrals": Value::from_iter(neutrals),
        "promotions": Value::from_iter(model.rules.chunk_by(|a, b| a.kind == b.kind).flat_map(|forms| promotions(model, forms))),
        "marks": Value::from_iter(marks),
        "counters": Value::from_iter(counters.chain(shared)),
        "hopeless": Value::from_iter(hopeless),
        "afters": Value::from_iter(model.afters.iter().map(|after| json!({ "name": after.name, "text": prose(&qigen_explain::after_sentences(model, after)) }))),
        "forbids": Value::from_iter(forbids),
        "compels": Value::from_iter(model.compels.iter().map(|(name, _)| &**name)),
        "endings": Value::from_iter(model.endings.iter().map(|each| ending(model, each))),
        "tiebreak": tiebreak,
    })
}

fn piece(model: &Model, kind: Kind) -> Value {
    let piece = &model.pieces[kind.index()];
    let rules = WrittenId::enumerate(&model.written).filter(|(_, rule)| rule.kind == kind).filter_map(
        |(source, WrittenRule { syntax: rule, .. })| {
            let sort = match rule.path {
                Path::Legs(_) | Path::Jump(_) | Path::As(_) | Path::Stay => "move",
                Path::Drop { .. } => "drop",
                Path::On(_) | Path::After(_) => "on",
                Path::Limits(_) => "limit",
            };
            let sentences = qigen_explain::sentences(model, source);
            (!sentences.is_empty()).then(|| json!({ "name": rule.name.text, "sort": sort, "text": prose(&sentences) }))
        },
    );
    json!({
        "name": piece.name.text,
        "letter": piece.letters[0],
        "letters": piece.letters,
        "glyphs": piece.glyphs,
        "royal": piece.royal.is_some(),
        "other_face": model.reverse(kind).map(|other| model.kind_name(other)),
        "drops": model.bases_of(kind).any(|rule| matches!(rule.path, model::Path::Drop)),
        "rules": Value::from_iter(rules),
    })
}

/// Each written rule by which a piece changes its kind, from all the forms of that piece's moves.
fn promotions(model: &Model, forms: &[Rule]) -> Vec<Value> {
    let changing =
        |source: WrittenId| model.on_rules.iter().find(|on_rule| on_rule.source == source && on_rule.becomes.is_some());
    let author = |form: &Rule| {
        form.sources.iter().copied().find(|&source| changing(source).is_some()).unwrap_or(form.sources[0])
    };
    let mut changes: Vec<&Rule> = forms.iter().filter(|form| form.becomes.iter().any(Option::is_some)).collect();
    changes.sort_by_key(|form| author(form));
    let promotion = |forms: &[&Rule]| {
        let (form, source) = (forms[0], author(forms[0]));
        let ends = |end: fn(&Route) -> _| {
            Side::BOTH.map(|side| {
                squares(model, forms.iter().flat_map(|form| form.routes[side.index()].iter().map(end)).collect())
            })
        };
        json!({
            "piece": model.kind_name(form.kind),
            "rule": model.written[source].syntax.name.text,
            "becomes": Value::from_iter(form.becomes.iter().flatten().map(|&kind| model.kind_name(kind))),
            "optional": form.becomes.contains(&None) || changing(source).is_some_and(|on_rule| on_rule.is_optional),
            "from": ends(|route| route.origin),
            "to": ends(|route| route.target),
        })
    };
    changes.chunk_by(|a, b| author(a) == author(b)).map(promotion).collect()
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

fn number(scaled: i64) -> Value {
    if scaled % SCALE == 0 { json!(scaled / SCALE) } else { json!(scaled as f64 / SCALE as f64) }
}
