//! How two variants differ in meaning.

mod sampler;
mod witness;

use std::fmt::{self, Display};

use qigen_rules_dsl::Model;
use qigen_rules_dsl::analysis::Reach;
use qigen_rules_dsl::model::{Route, Zone};
use qigen_runtime::{Side, Variant};
pub use witness::{Answer, Search, Witness};

use crate::canonical::Canonical;
use crate::diagram::{Diagram, LEGEND, abreast, telling_origin};
use crate::meaning::{Entry, entries};
use crate::page::{Block, Page};

/// The differences between a game A and a game B.
pub struct Diff {
    /// None if the rules are the same.
    pub changes: Vec<Change>,
    /// Not made if the rules are the same.
    pub search: Option<Search>,
}

/// One named thing that was added, removed or changed.
pub struct Change {
    /// `move`, `piece`, `claim`, and so on.
    pub sort: &'static str,
    pub name: String,
    /// For A and for B: as it is written and where, or nothing if that game lacks it.
    pub written: [Option<Vec<String>>; 2],
    /// Each aspect that differs, with its value in A and in B. An aspect that is as usual has an empty one.
    pub facets: Vec<(&'static str, [String; 2])>,
    diagrams: Vec<Diagram>,
}

type Pair = [Option<Entry>; 2];

/// Compares two models. `variants` gives what plays them, and is called only if there is a witness to search for.
pub fn diff(models: [&Model; 2], variants: impl FnOnce() -> [Variant; 2]) -> Diff {
    let pairs = changed_pairs(models);
    let mut changes: Vec<Change> = pairs.iter().map(|pair| Change::of(models, pair)).collect();
    changes.extend(order_of_endings(models));
    if changes.is_empty() {
        return Diff { changes, search: None };
    }
    // A zone means nothing until a rule uses it, so one is shown only to help explain other changes.
    changes.splice(..0, changed_zones(models));
    Diff { changes, search: Some(witness::search(models, variants().each_ref(), &pairs)) }
}

/// Whether [`diff`] would find no change.
pub fn is_same(models: [&Model; 2]) -> bool {
    changed_pairs(models).is_empty() && order_of_endings(models).is_none()
}

fn changed_pairs(models: [&Model; 2]) -> Vec<Pair> {
    let [old, mut new] = models.map(entries);
    let mut pairs: Vec<Pair> = Vec::new();
    for entry in old {
        let twin = new.iter().position(|other| (other.sort, &other.name) == (entry.sort, &entry.name));
        pairs.push([Some(entry), twin.map(|index| new.remove(index))]);
    }
    pairs.extend(new.into_iter().map(|entry| [None, Some(entry)]));
    pairs.retain(|[a, b]| a.as_ref().map(|entry| &entry.facets) != b.as_ref().map(|entry| &entry.facets));
    pairs
}

/// The first ending that holds decides, so the order of those that both games have is a rule.
fn order_of_endings([a, b]: [&Model; 2]) -> Option<Change> {
    let order = |ours: &Model, theirs: &Model| {
        let shared = ours
            .endings
            .iter()
            .filter(|e| theirs.endings.iter().any(|o| o.name.text == e.name.text && o.is_final == e.is_final));
        shared.map(|ending| &*ending.name.text).collect::<Vec<_>>().join(", ")
    };
    let orders = [order(a, b), order(b, a)];
    (orders[0] != orders[1]).then(|| Change::plain("order", "of the endings", ("tried as", orders), Vec::new()))
}

fn changed_zones(models: [&Model; 2]) -> impl Iterator<Item = Change> {
    models[0].aliases.iter().filter(|alias| alias.view == qigen_runtime::internal::Who::Own).filter_map(move |alias| {
        let name = &alias.name;
        let zones = [alias.zone()?, models[1].aliases.iter().find(|other| other.name == *name)?.zone()?];
        let texts = [0, 1].map(|game| Canonical(models[game]).zone(zones[game]));
        let diagrams = [0, 1].into_iter().filter_map(|game| match zones[game] {
            Zone::Fixed([squares, _]) => {
                Some(Diagram::of_zone(models[game].board, ["A", "B"][game].to_owned(), *squares))
            }
            _ => None,
        });
        (texts[0] != texts[1]).then(|| Change::plain("zone", name, ("squares", texts), diagrams.collect()))
    })
}

/// The routes of one game's move, for a side, that the other's lacks.
fn own_routes(pair: &Pair, game: usize, side: Side) -> Vec<Route> {
    let routes = |game: usize| {
        pair[game].as_ref().and_then(|entry| entry.moves.as_ref()).map(|(.., routes)| &routes[side.index()][..])
    };
    let (ours, theirs) = (routes(game).unwrap_or_default(), routes(1 - game).unwrap_or_default());
    ours.iter().copied().filter(|route| theirs.binary_search(route).is_err()).collect()
}

impl Change {
    /// `added`, `removed` or `changed`.
    pub fn verb(&self) -> &'static str {
        match &self.written {
            [None, _] => "added",
            [_, None] => "removed",
            _ => "changed",
        }
    }

    fn plain(sort: &'static str, name: &str, facet: (&'static str, [String; 2]), diagrams: Vec<Diagram>) -> Self {
        Self {
            sort,
            name: name.to_owned(),
            written: [Some(Vec::new()), Some(Vec::new())],
            facets: vec![facet],
            diagrams,
        }
    }

    fn of(models: [&Model; 2], pair: &Pair) -> Self {
        let present = || pair.iter().flatten();
        let mut facets: Vec<(&'static str, [String; 2])> = Vec::new();
        for &(facet, _) in present().flat_map(|entry| &entry.facets) {
            let values = pair.each_ref().map(|entry| {
                let value = entry.iter().flat_map(|entry| &entry.facets).find(|(name, _)| *name == facet);
                value.map(|(_, value)| value.clone()).unwrap_or_default()
            });
            if values[0] != values[1] && facets.iter().all(|(known, _)| *known != facet) {
                facets.push((facet, values));
            }
        }
        let written = [0, 1].map(|game| {
            let sources = &models[game].sources;
            let line = |&span: &_| format!("{}  ({})", sources.quote(span), sources.cite(span));
            pair[game].as_ref().map(|entry| entry.spans.iter().map(line).collect())
        });
        let (sort, name) = present().map(|entry| (entry.sort, entry.name.clone())).next().unwrap_or_default();
        let is_visible = facets.iter().any(|(facet, _)| matches!(*facet, "path" | "captures"));
        let diagrams = if is_visible { move_diagrams(models, pair) } else { Vec::new() };
        Self { sort, name, written, facets, diagrams }
    }
}

/// The move in each game that has it, from a square where they differ.
fn move_diagrams(models: [&Model; 2], pair: &Pair) -> Vec<Diagram> {
    let moves = |game: usize| pair[game].as_ref().and_then(|entry| entry.moves.as_ref());
    let origin_in = |game: usize, differing: bool| {
        let (kind, _, routes) = moves(game)?;
        let routes = if differing { own_routes(pair, game, Side::First) } else { routes[0].clone() };
        telling_origin(models[game].board.grid, &routes, Reach::new(models[game]).of(Side::First, *kind))
    };
    let shared =
        origin_in(1, true).or_else(|| origin_in(0, true)).filter(|_| models[0].board.grid == models[1].board.grid);
    let diagram = |game: usize| {
        let ((_, rules, routes), model) = (moves(game)?, models[game]);
        let origin = shared.or_else(|| origin_in(game, false))?;
        Some(Diagram::of_move(model, ["A", "B"][game].to_owned(), &model.rules[rules[0]], &routes[0], origin))
    };
    [0, 1].into_iter().filter_map(diagram).collect()
}

impl Change {
    fn heading(&self) -> String {
        format!("{} {} {}", self.verb(), self.sort, self.name).trim_end().to_owned()
    }

    /// The lines that were rewritten, each after its sign, and then the aspects that differ, indented.
    fn details(&self) -> Vec<String> {
        let written = self.written.each_ref().map(|lines| lines.as_deref().unwrap_or_default());
        let code = |lines: &[String]| {
            lines.iter().map(|line| line.rsplit_once("  (").map(|(code, _)| code.to_owned())).collect::<Vec<_>>()
        };
        let is_rewritten = code(written[0]) != code(written[1]);
        let signed = ['-', '+'].into_iter().zip(written).filter(|_| is_rewritten);
        let mut lines: Vec<String> =
            signed.flat_map(|(sign, lines)| lines.iter().map(move |line| format!("{sign} {line}"))).collect();
        for (facet, values) in &self.facets {
            let [old, new] = values.each_ref().map(|value| if value.is_empty() { "as usual" } else { value });
            match self.verb() {
                "changed" => lines.extend([format!("  {facet} in A: {old}"), format!("  {facet} in B: {new}")]),
                _ if !is_rewritten => lines.push(format!("  {facet}: {}", values.concat())),
                _ => {}
            }
        }
        lines
    }
}

impl Diff {
    /// The changes, without the search.
    pub fn page(&self) -> Page {
        let blocks = self.changes.iter().flat_map(|change| {
            [
                Block::Heading(3, change.heading()),
                Block::Verbatim(change.details().join("\n")),
                Block::Diagrams(change.diagrams.clone()),
            ]
        });
        Page(blocks.chain(self.draws_moves().then_some(Block::Legend)).collect())
    }

    fn draws_moves(&self) -> bool {
        self.changes.iter().any(|change| change.sort == "move" && !change.diagrams.is_empty())
    }
}

impl Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(search) = &self.search else { return writeln!(f, "The rules are the same.") };
        for change in &self.changes {
            writeln!(f, "{}", change.heading())?;
            change.details().iter().try_for_each(|line| writeln!(f, "  {line}"))?;
            if !change.diagrams.is_empty() {
                write!(f, "\n{}", abreast(&change.diagrams, 4))?;
            }
            writeln!(f)?;
        }
        if self.draws_moves() {
            writeln!(f, "({LEGEND})\n")?;
        }
        search.fmt(f)
    }
}
