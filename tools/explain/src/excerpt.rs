//! Single entries of the rulebook, for an editor to show at a name.

use qigen_drawing::diagram::Diagram;
use qigen_page::{Block, Item, Page};
use qigen_rules_dsl::Model;
use qigen_rules_dsl::analysis::Reach;
use qigen_rules_dsl::english::Phrase;
use qigen_rules_dsl::model::{Number, Value, WrittenId, WrittenRule, Zone};
use qigen_runtime::Kind;
use qigen_runtime::internal::decimal;

use super::moves::{base, sentences};
use super::terms::{own_alias, term};
use super::{judging, pieces};

/// A piece with all of its rules.
pub fn piece(model: &Model, kind: Kind) -> Page {
    let reach = Reach::new(model);
    let mut blocks = pieces::piece_without_rules(model, &reach, kind);
    // The diagrams follow the rules instead.
    blocks.retain(|block| !matches!(block, Block::Diagrams(_)));
    let own = WrittenId::enumerate(&model.written).filter(|(_, rule)| rule.kind == kind);
    let titled: Vec<(String, WrittenId)> =
        own.map(|(source, WrittenRule { syntax: rule, .. })| (format!("`{}`", rule.name.text), source)).collect();
    blocks.extend(rules_with_diagrams(model, &reach, &titled));
    Page(blocks)
}

/// Some of the model's written rules, each after its title.
pub fn rules(model: &Model, titled: &[(String, WrittenId)]) -> Page {
    Page(rules_with_diagrams(model, &Reach::new(model), titled))
}

/// A list of some rules, each after its title, and then their diagrams.
fn rules_with_diagrams(model: &Model, reach: &Reach, titled: &[(String, WrittenId)]) -> Vec<Block> {
    let items = titled.iter().filter_map(|(title, source)| {
        let sentences = sentences(model, *source);
        (!sentences.is_empty()).then(|| Item::of_rule(title, sentences))
    });
    let bases = titled.iter().filter_map(|&(_, source)| base(model, source));
    let diagrams: Vec<Diagram> = bases.filter_map(|base| pieces::diagram(model, reach, base)).collect();
    let mut blocks = vec![Block::List(items.collect())];
    if !diagrams.is_empty() {
        blocks.extend([Block::Diagrams(diagrams), Block::Legend]);
    }
    blocks
}

/// A zone, an ending or any other definition, if the rulebook has words for it.
pub fn definition(model: &Model, name: &str) -> Option<Page> {
    let definition = model.definitions.iter().find(|definition| definition.name.text == name)?;
    let value = own_alias(model, definition).map(|alias| &alias.value);
    let item = match (judgement(model, name), value) {
        (Some(sentences), _) => Item::of_rule(&format!("`{name}`"), sentences),
        (None, Some(&Value::Number(Number::Fixed([first, second])))) if first == second => {
            format!("`{name}` is {}.", decimal(first)).into()
        }
        (None, _) => term(model, definition)?,
    };
    let mut blocks = vec![Block::List(vec![item])];
    // The rulebook tells squares for the first side.
    if let Some(Value::Zone(Zone::Fixed([squares, _]))) = value {
        blocks.push(Block::Diagrams(vec![Diagram::of_zone(model.board, name.to_owned(), *squares)]));
    }
    Some(Page(blocks))
}

/// The sentences of the rule of this name that belongs to no piece, or `None` if there is no such rule.
fn judgement(model: &Model, name: &str) -> Option<Vec<Phrase>> {
    if let Some(after) = model.afters.iter().find(|after| after.name == name) {
        return Some(judging::after_sentences(model, after));
    }
    if let Some(threat) = model.threats.iter().find(|threat| threat.name.text == name) {
        return Some(judging::threat(model, threat));
    }
    if let Some(forbid) = model.forbids.iter().find(|forbid| forbid.name.text == name) {
        return Some(vec![judging::prohibition(model, forbid)]);
    }
    if let Some(ending) = model.endings.iter().find(|ending| ending.name.text == name) {
        return Some(vec![judging::ending(model, ending)]);
    }
    if let Some((_, condition)) = model.hopeless.iter().find(|(other, _)| other == name) {
        return Some(vec![judging::hopeless(model, name, condition)]);
    }
    let (_, moves) = model.compels.iter().find(|(other, _)| other == name)?;
    Some(vec![judging::compulsion(model, name, moves, None)])
}
