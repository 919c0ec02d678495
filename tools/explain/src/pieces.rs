//! The pieces, each with its rules. A rule that several have is told once.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::analysis::Reach;
use qigen_rules_dsl::english::{English, Phrase};
use qigen_rules_dsl::model::{Condition, Path, Rule, WrittenId, WrittenRule};
use qigen_runtime::{Kind, Side};
use qigen_sort::Order;
use qigen_text::enumeration;

use super::moves::sentences;
use qigen_drawing::diagram::{Diagram, telling_origin};
use qigen_page::{Block, Item};

/// A rule as it is told, and the pieces that have it.
struct Told<'a> {
    name: &'a str,
    sentences: Vec<Phrase>,
    /// Each piece, with the rule's index among the written ones.
    owners: Vec<(Kind, WrittenId)>,
    /// Whether it is a way to cross the board, which is told with the first piece that has it.
    travels: bool,
}

impl Told<'_> {
    fn is_shared(&self) -> bool {
        self.owners.len() > 1 && !self.travels
    }
}

pub(super) fn pieces(model: &Model) -> Vec<Block> {
    let (rules, reach) = (told_rules(model), Reach::new(model));
    let mut blocks = vec![Block::Heading(2, "Pieces".to_owned()), Block::Legend];
    blocks.extend(model.kinds().flat_map(|kind| piece(model, &reach, &rules, kind)));
    let shared = rules.iter().filter(|rule| rule.is_shared());
    let items = shared
        .map(|rule| Item::of_rule(&format!("`{}`, for {}", rule.name, owners(model, rule)), rule.sentences.clone()));
    let items: Vec<Item> = items.collect();
    if !items.is_empty() {
        blocks.extend([Block::Heading(2, "Rules that pieces share".to_owned()), Block::List(items)]);
    }
    blocks
}

fn told_rules(model: &Model) -> Vec<Told<'_>> {
    let mut rules: Vec<Told> = Vec::new();
    for (source, WrittenRule { kind, syntax: written }) in WrittenId::enumerate(&model.written) {
        let (name, sentences) = (&*written.name.text, sentences(model, source));
        // Two rules that were only written alike are each short enough to tell.
        let is_same = |told: &&mut Told| {
            told.sentences == sentences
                && told.name == name
                && (!told.travels || model.written[told.owners[0].1].syntax.span == written.span)
        };
        match rules.iter_mut().find(is_same) {
            Some(told) => told.owners.push((*kind, source)),
            None if sentences.is_empty() => {}
            None => {
                let travels = base(model, source).is_some_and(|base| matches!(base.path, Path::Legs(_) | Path::Jump));
                rules.push(Told { name, sentences, owners: vec![(*kind, source)], travels });
            }
        }
    }
    rules
}

pub(super) fn base(model: &Model, source: WrittenId) -> Option<&Rule> {
    model.bases.iter().find(|base| base.sources[0] == source)
}

/// `every piece but the king`, `the lance and the pawn`.
fn owners(model: &Model, rule: &Told) -> String {
    let (owners, others): (Vec<Kind>, Vec<Kind>) =
        model.kinds().partition(|kind| rule.owners.iter().any(|(owner, _)| owner == kind));
    let names = |kinds: &[Kind]| enumeration(kinds.iter().map(|&kind| format!("the {}", model.kind_name(kind))), "and");
    match others.len() {
        0 => "every piece".to_owned(),
        count if count < owners.len() => format!("every piece but {}", names(&others)),
        _ => names(&owners),
    }
}

/// What is told of a piece besides its rules.
pub(super) fn piece_without_rules(model: &Model, reach: &Reach, kind: Kind) -> Vec<Block> {
    piece(model, reach, &[], kind)
}

fn piece(model: &Model, reach: &Reach, rules: &[Told], kind: Kind) -> Vec<Block> {
    let piece = &model.pieces[kind.index()];
    let signs: Vec<&str> = piece.letters.iter().chain(&piece.glyphs).map(String::as_str).collect();
    let mut own: Vec<(WrittenId, &Told)> = rules
        .iter()
        .flat_map(|rule| rule.owners.iter().filter(|(owner, _)| *owner == kind).map(move |&(_, source)| (source, rule)))
        .collect();
    own.order_by_key(|&(source, _)| source);

    let mut items: Vec<Item> = Vec::new();
    if let Some(royal) = &piece.royal {
        items.push(match (&royal.written, &royal.condition) {
            (None, _) | (_, Condition::Always(true)) => {
                "It is royal, and so may not be left in check.".to_owned().into()
            }
            (Some(written), condition) => Item::of_sentence(
                &English::of_statement(model, written.span)
                    .statement(condition, true)
                    .after("it counts as royal only while"),
            ),
        });
    }
    let face = if piece.letters[0].starts_with('+') { "It is the other face of the" } else { "Its other face is the" };
    items.extend(model.reverse(kind).map(|other| format!("{face} {}.", model.kind_name(other)).into()));
    let mut diagrams = Vec::new();
    for &(source, rule) in &own {
        let (title, (first_owner, first_source)) = (format!("`{}`", rule.name), rule.owners[0]);
        if rule.owners.len() == model.pieces.len() && rule.is_shared() {
            continue;
        } else if rule.is_shared() {
            items.push(format!("{title}: see the rules that pieces share.").into());
        } else if first_source != source {
            items.push(format!("{title}: as the {}'s.", model.kind_name(first_owner)).into());
        } else {
            items.push(Item::of_rule(&title, rule.sentences.clone()));
            diagrams.extend(base(model, source).and_then(|base| diagram(model, reach, base)));
        }
    }
    items.extend(model.bases_of(kind).next().is_none().then(|| "It never moves.".to_owned().into()));
    vec![
        Block::PieceHeading { kind, title: format!("{} ({})", piece.name.text, signs.join(" ")), icons: String::new() },
        Block::List(items),
        Block::Diagrams(diagrams),
    ]
}

pub(super) fn diagram(model: &Model, reach: &Reach, rule: &Rule) -> Option<Diagram> {
    if matches!(rule.path, Path::Drop | Path::Stay | Path::Borrowed(_))
        || rule.path.is_multi_hop()
        || rule.consequences.partner_move.is_some()
    {
        return None;
    }
    let plays_it = |side: &Side| !rule.routes[side.index()].is_empty() && !reach.of(*side, rule.kind).is_empty();
    let side = Side::BOTH.into_iter().find(plays_it).unwrap_or(Side::First);
    let routes = &rule.likely_routes(side);
    let origin = telling_origin(model.board.grid, routes, reach.of(side, rule.kind))?;
    let owner = if side == Side::First { String::new() } else { format!(" ({})", model.sides[1]) };
    Some(Diagram::of_move(model, format!("{}{owner}", rule.name()), rule, routes, origin))
}
