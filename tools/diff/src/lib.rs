//! How two variants differ in meaning.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod causes;
mod report;
mod witness;

use qigen_interpreter::Interpreter;
use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::Route;
use qigen_runtime::{Side, Variant};
pub use witness::{Answer, Search, Shows, Wider, Witness};

use qigen_drawing::diagram::Diagram;
use qigen_meaning::{Aspect, Entry, Folding, Formula, Subject, entries, order};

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
    /// For A and for B: its statements, or nothing if that game lacks it.
    written: [Option<Vec<Statement>>; 2],
    /// Each aspect that differs, with its value in A and in B. An aspect that is as usual has an empty one.
    pub aspects: Vec<(&'static str, [String; 2])>,
    /// The changes of which it only follows, as indices.
    causes: Vec<usize>,
    diagrams: Vec<Diagram>,
}

/// A statement as the author wrote it.
#[derive(Clone, PartialEq, Eq)]
struct Statement {
    code: String,
    /// `xiangqi.rules:12`
    place: String,
}

/// One thing in A and in B.
type Pair = [Option<Entry>; 2];

/// Statements that both games have, in another order.
struct Reordering {
    name: String,
    /// For A and for B.
    steps: [Vec<(String, Subject)>; 2],
}

/// Compares two games. `variants` gives what plays them fast, and is called only if there is a witness to search for.
pub fn diff(games: [&Interpreter; 2], variants: impl FnOnce() -> [Variant; 2]) -> Diff {
    let models = games.map(Interpreter::model);
    if is_same(models) {
        return Diff { changes: Vec::new(), search: None };
    }
    let (mut pairs, reorderings) = (changed_pairs(models, Folding::AsWritten), reorderings(models));
    // What reads the same in both games differs only through something else, such as the size of the board.
    if pairs.iter().any(|pair| !differing_aspects(pair).is_empty() || pair.iter().any(Option::is_none)) {
        pairs.retain(|pair| !differing_aspects(pair).is_empty() || pair.iter().any(Option::is_none));
    }
    let mut subjects: Vec<(usize, Subject)> = Vec::new();
    for game in 0..2 {
        let steps = reorderings.iter().flat_map(|reordering| &reordering.steps[game]);
        subjects.extend(steps.map(|(_, subject)| (game, subject.clone())));
    }
    let search = witness::search(games, &variants(), &pairs, subjects);
    Diff { changes: causes::changes(models, &pairs, &reorderings), search: Some(search) }
}

/// Whether [`diff`] would find no change.
pub fn is_same(models: [&Model; 2]) -> bool {
    let has_same_entries = |folding| changed_pairs(models, folding).is_empty();
    let counts = models.map(|model| model.on_rules.len());
    reorderings(models).is_empty()
        && (has_same_entries(Folding::AsWritten) || counts != [0; 2] && has_same_entries(Folding::Folded))
}

fn changed_pairs(models: [&Model; 2], folding: Folding) -> Vec<Pair> {
    let [old, mut new] = Formula::pair(models).map(|text| entries(text, folding));
    let mut pairs: Vec<Pair> = Vec::new();
    for entry in old {
        let twin = new.iter().position(|other| (other.sort, &other.name) == (entry.sort, &entry.name));
        pairs.push([Some(entry), twin.map(|index| new.remove(index))]);
    }
    pairs.extend(new.into_iter().map(|entry| [None, Some(entry)]));
    pairs.retain(|pair| match pair {
        [Some(a), Some(b)] => {
            a.aspects.len() != b.aspects.len() || a.aspects.iter().zip(&b.aspects).any(|(a, b)| !a.is_same(b))
        }
        _ => true,
    });
    pairs
}

/// Each aspect of a pair that differs and reads differently, with its texts.
fn differing_aspects(pair: &Pair) -> Vec<(&'static str, [String; 2])> {
    let mut aspects: Vec<(&'static str, [String; 2])> = Vec::new();
    for &Aspect { name, .. } in pair.iter().flatten().flat_map(|entry| &entry.aspects) {
        let [a, b] = pair.each_ref().map(|entry| entry.as_ref()?.aspect(name));
        let texts = [a, b].map(|aspect| aspect.map(|aspect| aspect.text.clone()).unwrap_or_default());
        let is_same = texts[0] == texts[1] || a.zip(b).is_some_and(|(a, b)| a.is_same(b));
        if !is_same && aspects.iter().all(|(known, _)| *known != name) {
            aspects.push((name, texts));
        }
    }
    aspects
}

fn reorderings(models: [&Model; 2]) -> Vec<Reordering> {
    let [ours, theirs] = models.map(order::sequences);
    let reordering = |a: &order::Sequence| {
        let b = theirs.iter().find(|b| b.name == a.name)?;
        let steps = [a.reordered(b)?, b.reordered(a)?];
        let steps =
            steps.map(|steps| steps.into_iter().map(|step| (step.name.clone(), step.subject.clone())).collect());
        Some(Reordering { name: a.name.clone(), steps })
    };
    ours.iter().filter_map(reordering).collect()
}

/// The routes of one game's move, for a side, that the other's lacks.
fn own_routes(pair: &Pair, game: usize, side: Side) -> Vec<Route> {
    let routes =
        |game: usize| pair[game].as_ref().and_then(Entry::routes).map_or(&[][..], |routes| &routes[side.index()]);
    routes(game).iter().copied().filter(|route| routes(1 - game).binary_search(route).is_err()).collect()
}

impl Change {
    /// `added`, `removed` or `changed`.
    pub fn verb(&self) -> &'static str {
        match &self.written {
            [None, _] => "added",
            [_, None] => "removed",
            [Some(_), Some(_)] => "changed",
        }
    }

    /// Whether its own statements read differently.
    fn is_rewritten(&self) -> bool {
        let [a, b] =
            self.written.each_ref().map(|statements| statements.iter().flatten().map(|statement| &statement.code));
        !a.eq(b)
    }
}
