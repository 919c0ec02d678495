//! Matching two games' entries and sequences with each other, and finding those that differ.

use qigen_meaning::order::{self, Sequence};
use qigen_meaning::{Aspect, Entry, Folding, Formula, Name, Routes, Subject, entries};
use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::Route;
use qigen_runtime::Side;

use crate::GameId;

/// One thing's entry in A and in B. At least one of the games has it.
pub(crate) type Pair = [Option<Entry>; 2];

/// The name of an aspect that differs, with its text in A and in B. An aspect that is as usual has an empty text.
pub(crate) type AspectTexts = (&'static str, [String; 2]);

/// Statements that both games have, in another order that matters.
pub(crate) struct Reordering {
    /// What the statements are, such as `endings`.
    pub name: Name,
    /// For A and for B: the statements' names, in that game's order.
    pub steps: [Vec<String>; 2],
    /// For A and for B: what those statements are in that game's model.
    pub subjects: [Vec<Subject>; 2],
}

/// The things that only one game has, or whose entries differ. Those that A has come first, in its order.
pub(crate) fn differing_pairs(models: [&Model; 2], folding: Folding) -> Vec<Pair> {
    let [old, mut new] = Formula::pair(models).map(|text| entries(text, folding));
    let mut pairs: Vec<Pair> = Vec::new();
    for entry in old {
        let twin = new.iter().position(|other| other.sort == entry.sort && other.name == entry.name);
        pairs.push([Some(entry), twin.map(|index| new.remove(index))]);
    }
    pairs.extend(new.into_iter().map(|entry| [None, Some(entry)]));
    pairs.retain(|pair| !means_the_same(pair));
    pairs
}

fn means_the_same(pair: &Pair) -> bool {
    let [Some(a), Some(b)] = pair else { return false };
    a.aspects.len() == b.aspects.len() && a.aspects.iter().zip(&b.aspects).all(|(a, b)| a.is_same(b))
}

/// Whether a reader can see a pair's difference: one game lacks the thing, or an aspect that differs has two texts.
pub(crate) fn reads_differently(pair: &Pair) -> bool {
    pair.iter().any(Option::is_none) || !differing_aspects(pair).is_empty()
}

/// Each aspect of a pair that differs both in its meaning and in its text.
pub(crate) fn differing_aspects(pair: &Pair) -> Vec<AspectTexts> {
    let mut aspects: Vec<AspectTexts> = Vec::new();
    for &Aspect { name, .. } in all_aspects(pair) {
        if aspects.iter().all(|(known, _)| *known != name)
            && let Some(texts) = differing_texts(pair, name)
        {
            aspects.push((name, texts));
        }
    }
    aspects
}

/// Whether one of the [`differing_aspects`] is one that a diagram of the move shows.
pub(crate) fn differs_in_diagram(pair: &Pair) -> bool {
    all_aspects(pair).any(|aspect| aspect.is_drawn && differing_texts(pair, aspect.name).is_some())
}

/// A's aspects, and then B's.
fn all_aspects(pair: &Pair) -> impl Iterator<Item = &Aspect> {
    pair.iter().flatten().flat_map(|entry| &entry.aspects)
}

/// The texts of one aspect in A and in B, or `None` if they read the same or mean the same.
fn differing_texts(pair: &Pair, name: &str) -> Option<[String; 2]> {
    let [a, b] = pair.each_ref().map(|entry| entry.as_ref()?.aspect(name));
    let texts = [a, b].map(|aspect| aspect.map(|aspect| aspect.text.clone()).unwrap_or_default());
    let is_same = texts[GameId::A] == texts[GameId::B] || a.zip(b).is_some_and(|(a, b)| a.is_same(b));
    (!is_same).then_some(texts)
}

/// The sequences of statements whose order differs in a way that matters.
pub(crate) fn reorderings(models: [&Model; 2]) -> Vec<Reordering> {
    let [in_a, in_b] = models.map(order::sequences);
    let reordering = |a: &Sequence| {
        let b = in_b.iter().find(|b| b.name == a.name)?;
        let steps = [a.steps_if_reordered(b)?, b.steps_if_reordered(a)?];
        Some(Reordering {
            name: a.name.clone(),
            steps: steps.each_ref().map(|steps| steps.iter().map(|step| step.name.clone()).collect()),
            subjects: steps.each_ref().map(|steps| steps.iter().map(|step| step.subject.clone()).collect()),
        })
    };
    in_a.iter().filter_map(reordering).collect()
}

/// The routes of one game's move, for a side, that the other game's move lacks. They are sorted.
pub(crate) fn own_routes(pair: &Pair, game: GameId, side: Side) -> Vec<Route> {
    let by_game: [Option<&Routes>; 2] = pair.each_ref().map(|entry| entry.as_ref()?.routes());
    let routes = by_game.map(|routes| routes.map_or(&[][..], |routes| &routes[side.index()]));
    routes[game].iter().copied().filter(|route| routes[game.other()].binary_search(route).is_err()).collect()
}
