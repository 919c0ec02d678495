//! The entries of a snapshot of format 1. Saved snapshots and playtests hold them, so nothing here may change.

use std::collections::BTreeMap;

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Condition, Ending, Fact, Path, Route, Term};
use qigen_runtime::internal::{Award, Who, decimal};
use qigen_runtime::{Kind, Side};
use qigen_sort::Order;

use super::canonical::{Canonical, sorted};

type Facets = Vec<(&'static str, String)>;

/// One named thing of a game.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub sort: &'static str,
    pub name: String,
    /// Each aspect with its canonical text. An aspect that is as usual is left out.
    pub facets: Facets,
}

pub(super) fn entries(model: &Model) -> Vec<Entry> {
    let text = Canonical(model);
    let mut entries = layout(text);
    let mut kinds: Vec<Kind> = model.kinds().collect();
    kinds.order_by_key(|&kind| model.kind_name(kind));
    for kind in kinds {
        entries.push(piece(text, kind));
        entries.extend(moves(text, kind));
    }
    let forbids = model
        .forbids
        .iter()
        .map(|forbid| entry("forbid", &forbid.name.text, [("when", text.condition(&forbid.condition))]));
    entries.extend(by_name(forbids));
    entries.extend(model.compels.iter().map(|(name, moves)| entry("compel", name, [("moves", text.moves(moves))])));
    entries.extend(model.afters.iter().map(|after| {
        entry(
            "after",
            &after.name,
            [("when", text.condition(&after.condition)), ("does", text.effects(&after.effects))],
        )
    }));
    entries.extend(model.endings.iter().map(|each| ending(text, each)));
    // A threat serves only the claims that speak of chasing.
    let is_used = model.endings.iter().flat_map(|end| &end.terms).any(|term| matches!(term.fact, Fact::Chasing { .. }));
    entries.extend(by_name(model.threats.iter().filter(|_| is_used).map(|threat| {
        let cases = [["loose", "loose and offered"], ["protected", "protected and offered"]];
        let counted = cases.as_flattened().iter().zip(threat.counts.as_flattened()).filter(|(_, counts)| **counts);
        let counted = counted.map(|(case, _)| *case).collect::<Vec<_>>().join(", ");
        let facets = [("by", text.zone(&threat.attackers)), ("on", text.zone(&threat.victims)), ("counts if", counted)];
        entry("threat", &threat.name.text, facets)
    })));
    entries.extend(
        model.hopeless.iter().map(|(name, condition)| entry("hopeless", name, [("when", text.condition(condition))])),
    );
    entries.extend(model.tiebreak.iter().map(|tiebreak| {
        let kinds = model.kinds().map(|kind| model.kind_name(kind)).zip(&tiebreak.values);
        let worths =
            kinds.chain(model.sides.iter().map(String::as_str).zip(&tiebreak.bonus)).filter(|(_, value)| **value != 0);
        let points = sorted(worths.map(|(name, &value)| format!("{name} {}", decimal(value))), ", ");
        entry("tiebreak", &tiebreak.name, [("points", points)])
    }));
    entries
}

fn layout(text: Canonical) -> Vec<Entry> {
    let (model, grid) = (text.0, text.0.board.grid);
    let holes = model.board.holes().into_iter().map(|square| grid.name(square));
    let size = model.board.shape();
    let mut entries = vec![
        entry("board", "", [("size", size), ("holes", holes.collect::<Vec<_>>().join(" "))]),
        entry("sides", "", [("names", model.sides.join(", "))]),
        entry("start", "", [("position", start(model))]),
    ];
    entries.extend(
        model.neutrals.iter().map(|neutral| entry("neutral", &neutral.name, [("letter", neutral.letter.clone())])),
    );
    entries
        .extend((4..).zip(&model.shared).map(|(field, name)| entry("counter", name, [("field", format!("{field}"))])));
    entries.extend(model.shuffle.iter().map(|shuffle| {
        let squares = shuffle.squares.iter().map(|(_, squares)| text.squares(squares.iter().copied().collect()));
        entry(
            "shuffle",
            "",
            [("squares", squares.collect::<Vec<_>>().join(", ")), ("if", text.condition(&shuffle.condition))],
        )
    }));
    entries.extend(model.setups.iter().enumerate().map(|(turn, step)| {
        let choices = step.choices.iter().map(|choice| {
            let swaps = choice.swaps.iter().map(|swap| sorted(swap.map(|square| grid.name(square)), "/"));
            format!("{} {}", choice.name, sorted(swaps, " ")).trim_end().to_owned()
        });
        entry(
            "setup",
            &model.sides[step.side.index()],
            [("turn", (turn + 1).to_string()), ("choices", sorted(choices, ", "))],
        )
    }));
    entries
}

fn piece(text: Canonical, kind: Kind) -> Entry {
    let (model, piece) = (text.0, &text.0.pieces[kind.index()]);
    let each = if model.guards_each_royal() { " each" } else { "" };
    let royal = piece
        .royal
        .as_ref()
        .map(|royal| format!("{}, up to {}{each}", text.condition(&royal.condition), model.royal_limit));
    let facets = [
        ("letter", piece.letters[0].clone()),
        ("also read as", sorted(piece.letters[1..].iter().cloned(), " ")),
        ("royal", royal.unwrap_or_default()),
    ];
    entry("piece", &piece.name.text, facets)
}

/// A kind's moves. Rules of one name and on the same terms are one entry.
fn moves(text: Canonical, kind: Kind) -> Vec<Entry> {
    let (model, all) = (text.0, text.0.all_kinds());
    let mut alike: BTreeMap<(&str, Facets), Vec<usize>> = BTreeMap::new();
    for (index, rule) in model.rules_of(kind) {
        let (takes, barred, guard) = (rule.takes(all), rule.barred_screens(all), rule.guard());
        let forms = rule.becomes.iter().map(|form| form.map_or("itself", |kind| model.kind_name(kind)).to_owned());
        let unless = |usual: bool, text: String| if usual { String::new() } else { text };
        let terms = vec![
            (
                "from",
                unless(
                    !matches!(rule.path, Path::Drop),
                    (if rule.consequences.is_supplied { "supply" } else { "hand" }).to_owned(),
                ),
            ),
            (
                "captures",
                unless(
                    rule.is_quiet() && !takes.is_empty(),
                    if takes.is_empty() { "never" } else { "always" }.to_owned(),
                ),
            ),
            ("takes", unless(takes == all || takes.is_empty(), text.kinds(takes))),
            ("hops over", unless(barred.is_empty(), text.kinds(all.without(barred)))),
            ("if", unless(guard == Condition::Always(true), text.condition(&guard))),
            ("becomes", unless(rule.becomes == [None], sorted(forms, " | "))),
            ("does", text.consequences(&rule.consequences)),
        ];
        alike.entry((rule.name(), terms)).or_default().push(index);
    }
    let mut entries: Vec<Entry> = Vec::new();
    for ((name, terms), rules) in alike {
        let routes = Side::BOTH.map(|side| {
            let mut routes: Vec<Route> =
                rules.iter().flat_map(|&rule| model.rules[rule].routes[side.index()].to_vec()).collect();
            routes.order();
            routes.dedup();
            routes
        });
        let name = format!("{}'s {name}", model.kind_name(kind));
        let namesakes = entries.iter().filter(|entry| entry.name.split(" (").next() == Some(&name)).count();
        let name = if namesakes == 0 { name } else { format!("{name} ({})", namesakes + 1) };
        entries.push(entry("move", &name, [("path", text.routes(&routes))].into_iter().chain(terms)));
    }
    entries
}

fn ending(text: Canonical, ending: &Ending) -> Entry {
    let model = text.0;
    let term = |term: &Term| {
        let fact = match &term.fact {
            Fact::Position(condition) => {
                return condition.clone().into_conjuncts().iter().map(|part| text.condition(part)).collect();
            }
            Fact::Repeated(times) => format!("repeated {times}"),
            Fact::Checking(who) => format!("{}always checking", text.who(*who)),
            Fact::Throughout(who, condition) => {
                format!("after each {}turn ({})", text.who(*who), text.condition(condition))
            }
            Fact::Chasing { who, actively, victims } => {
                format!(
                    "{}always {}chasing {}",
                    text.who(*who),
                    if *actively { "actively " } else { "" },
                    text.zone(victims)
                )
            }
            Fact::Shuttles { who, moves, pieces } => {
                format!("{}{moves} shuttles by {}", text.who(*who), text.zone(pieces))
            }
            Fact::Clock { plies, checks } => {
                let resets = text.moves(&model.clock);
                let checks = checks.map(|checks| format!(", counting at most {checks} checks")).unwrap_or_default();
                format!("{plies} plies without {resets}{checks}")
            }
        };
        vec![if term.negated { format!("not {fact}") } else { fact }]
    };
    let result = match ending.award {
        Award::Winner(Who::Own) => "win".to_owned(),
        Award::Winner(Who::Enemy) => "loss".to_owned(),
        Award::Winner(Who::Fixed(side)) => format!("{} wins", model.sides[side.index()]),
        Award::Draw => "draw".to_owned(),
        Award::Arbiter => "arbiter".to_owned(),
        Award::Share { parts, whole } => format!("scores {parts}/{whole}"),
    };
    let result = if ending.is_automatic && !ending.is_final { result + ", automatic" } else { result };
    let facets = [("when", sorted(ending.terms.iter().flat_map(term), " and ")), ("result", result)];
    entry(if ending.is_final { "end" } else { "claim" }, &ending.name.text, facets)
}

fn entry(sort: &'static str, name: &str, facets: impl IntoIterator<Item = (&'static str, String)>) -> Entry {
    let facets = facets.into_iter().filter(|(_, text)| !text.is_empty()).collect();
    Entry { sort, name: name.to_owned(), facets }
}

fn by_name(entries: impl Iterator<Item = Entry>) -> Vec<Entry> {
    let mut entries: Vec<Entry> = entries.collect();
    entries.order_by(|a, b| a.name.cmp(&b.name));
    entries
}

/// The start position, with the hands in an order that does not depend on the file's.
fn start(model: &Model) -> String {
    let game = model.describe_without_endings();
    let fen = model.diagram.fen(&game);
    let mut held: Vec<String> =
        model.diagram.in_hand().map(|(piece, count)| game.letter(piece).repeat(count.into())).collect();
    held.order();
    match fen.split(['[', ']']).collect::<Vec<_>>()[..] {
        [board, _, rest] => format!("{board}[{}]{rest}", held.concat()),
        _ => fen,
    }
}
