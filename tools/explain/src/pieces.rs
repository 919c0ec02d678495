//! The pieces, each with its rules. A rule that several have is told once.

use qigen_drawing::diagram::{Diagram, telling_origin};
use qigen_page::{Block, Item};
use qigen_rules_dsl::Model;
use qigen_rules_dsl::analysis::Reach;
use qigen_rules_dsl::english::{English, Phrase};
use qigen_rules_dsl::model::{Condition, Path, Route, Rule, WrittenId, WrittenRule};
use qigen_runtime::{Kind, Side};
use qigen_sort::Order;
use qigen_text::enumeration;

use super::moves::{base, sentences};

/// A rule as it is told, and the pieces that have it.
struct ToldRule<'a> {
    name: &'a str,
    sentences: Vec<Phrase>,
    /// The pieces that have the rule, in the order of their declarations. There is at least one.
    owners: Vec<Owner>,
    /// Whether the rule is a way to cross the board, which is told with the first piece that has it.
    travels: bool,
}

/// A piece that has a rule, and its own copy of that rule.
#[derive(Clone, Copy)]
struct Owner {
    kind: Kind,
    source: WrittenId,
}

impl ToldRule<'_> {
    /// Whether the rule is told under "Rules that pieces share", and not with a piece.
    fn is_shared(&self) -> bool {
        self.owners.len() > 1 && !self.travels
    }
}

/// The section "Pieces", and then that of the rules that pieces share, if there are any.
pub(super) fn pieces(model: &Model) -> Vec<Block> {
    let rules = told_rules(model);
    let reach = Reach::new(model);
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

/// Every written rule that has sentences. Those with the same name and the same sentences become one.
fn told_rules(model: &Model) -> Vec<ToldRule<'_>> {
    let mut rules: Vec<ToldRule> = Vec::new();
    for (source, WrittenRule { kind, syntax: written }) in WrittenId::enumerate(&model.written) {
        let owner = Owner { kind: *kind, source };
        let name = &*written.name.text;
        let sentences = sentences(model, source);
        // Two rules that were only written alike are each short enough to tell.
        let is_same = |told: &&mut ToldRule| {
            told.sentences == sentences
                && told.name == name
                && (!told.travels || model.written[told.owners[0].source].syntax.span == written.span)
        };
        match rules.iter_mut().find(is_same) {
            Some(told) => told.owners.push(owner),
            None if sentences.is_empty() => {}
            None => {
                let travels = base(model, source).is_some_and(|base| matches!(base.path, Path::Legs(_) | Path::Jump));
                rules.push(ToldRule { name, sentences, owners: vec![owner], travels });
            }
        }
    }
    rules
}

/// The pieces that have a rule, by the shorter list: `every piece but the king`, `the lance and the pawn`.
fn owners(model: &Model, rule: &ToldRule) -> String {
    let (owners, others): (Vec<Kind>, Vec<Kind>) =
        model.kinds().partition(|kind| rule.owners.iter().any(|owner| owner.kind == *kind));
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

/// The entry of one piece: its heading, its facts and its rules, and their diagrams.
fn piece(model: &Model, reach: &Reach, rules: &[ToldRule], kind: Kind) -> Vec<Block> {
    let mut items: Vec<Item> = Vec::new();
    items.extend(royalty(model, kind));
    items.extend(other_face(model, kind));
    let mut diagrams = Vec::new();
    for (source, rule) in rules_of(rules, kind) {
        let title = format!("`{}`", rule.name);
        let first_owner = rule.owners[0];
        if rule.is_shared() {
            // A rule that every piece has needs no reminder at each.
            if rule.owners.len() != model.pieces.len() {
                items.push(format!("{title}: see the rules that pieces share.").into());
            }
        } else if first_owner.source != source {
            items.push(format!("{title}: as the {}'s.", model.kind_name(first_owner.kind)).into());
        } else {
            items.push(Item::of_rule(&title, rule.sentences.clone()));
            diagrams.extend(base(model, source).and_then(|base| diagram(model, reach, base)));
        }
    }
    if model.bases_of(kind).next().is_none() {
        items.push("It never moves.".to_owned().into());
    }
    let piece = &model.pieces[kind.index()];
    let signs: Vec<&str> = piece.letters.iter().chain(&piece.glyphs).map(String::as_str).collect();
    vec![
        Block::PieceHeading { kind, title: format!("{} ({})", piece.name.text, signs.join(" ")), icons: String::new() },
        Block::List(items),
        Block::Diagrams(diagrams),
    ]
}

/// The rules of one kind, in the order in which they are written for it.
fn rules_of<'a>(rules: &'a [ToldRule<'a>], kind: Kind) -> Vec<(WrittenId, &'a ToldRule<'a>)> {
    let mut own = Vec::new();
    for rule in rules {
        own.extend(rule.owners.iter().filter(|owner| owner.kind == kind).map(|owner| (owner.source, rule)));
    }
    own.order_by_key(|&(source, _)| source);
    own
}

/// When a kind is royal, or `None` if it never is.
fn royalty(model: &Model, kind: Kind) -> Option<Item> {
    let royal = model.pieces[kind.index()].royal.as_ref()?;
    Some(match &royal.written {
        Some(written) if royal.condition != Condition::Always(true) => {
            let condition = English::of_statement(model, written.span).statement(&royal.condition, true);
            Item::of_sentence(&condition.after("it counts as royal only while"))
        }
        Some(_) | None => "It is royal, and so may not be left in check.".to_owned().into(),
    })
}

/// What is on the other face of a piece that turns over, as those of shogi do.
fn other_face(model: &Model, kind: Kind) -> Option<Item> {
    let other = model.kind_name(model.reverse(kind)?);
    let is_promoted = model.pieces[kind.index()].is_turned_over();
    let opening = if is_promoted { "It is the other face of the" } else { "Its other face is the" };
    Some(format!("{opening} {other}.").into())
}

/// Where a rule takes its piece from one square, for the first side that can play it. It is `None` for a rule that an
/// empty board cannot show.
pub(super) fn diagram(model: &Model, reach: &Reach, rule: &Rule) -> Option<Diagram> {
    if matches!(rule.path, Path::Drop | Path::Stay | Path::Borrowed(_))
        || rule.path.is_multi_hop()
        || rule.consequences.partner_move.is_some()
    {
        return None;
    }
    let strands = limited_strands(model, rule);
    let plays_it = |side: &Side| {
        strands.iter().any(|strand| !strand.routes[side.index()].is_empty()) && !reach.of(*side, rule.kind).is_empty()
    };
    let side = Side::BOTH.into_iter().find(plays_it).unwrap_or(Side::First);
    let allowed: Vec<Vec<Route>> = strands.iter().map(|strand| strand.likely_routes(side)).collect();
    let mut routes = rule.likely_routes(side);
    routes.retain(|route| allowed.iter().any(|sorted| sorted.binary_search(route).is_ok()));
    let origin = telling_origin(model.board.grid, &routes, reach.of(side, rule.kind))?;
    let owner = if side == Side::First { String::new() } else { format!(" ({})", model.sides[side.index()]) };
    Some(Diagram::of_strands(model, format!("{}{owner}", rule.name()), &strands, side, &routes, origin))
}

/// What the `limits` rules leave of a rule that has a path: its strands, or the rule itself if none is about it.
fn limited_strands<'a>(model: &'a Model, base: &'a Rule) -> Vec<&'a Rule> {
    let mut hosts = model.limit_rules.iter().flat_map(|limit| &limit.hosts);
    if !hosts.any(|host| model.bases[host.base].sources == base.sources) {
        return vec![base];
    }
    model.strands_of(base.kind).filter(|strand| strand.path_source() == base.path_source()).collect()
}
