//! The texts and the ways of listing that both formats of snapshot have in common.
//!
//! A change here would change the stored snapshots of both formats at once.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Condition, Ending, Fact, MoveSet, Number, Path, Rule, Threat, WrittenId, Zone};
use qigen_runtime::Kind;
use qigen_runtime::internal::{Award, Source, Who, decimal};
use qigen_sort::Order;

use crate::{Entry, Sort};

/// The field of a FEN, counted from 1, that holds the first of the counters that the sides share.
pub(crate) const FIRST_SHARED_FIELD: usize = 4;

/// An operator between zones whose operands may stand in any order.
#[derive(Clone, Copy)]
pub(crate) enum ZoneOperator {
    And,
    Or,
}

impl ZoneOperator {
    pub fn separator(self) -> &'static str {
        match self {
            Self::And => " & ",
            Self::Or => " | ",
        }
    }

    /// The operands of a whole chain of this operator, from the last to the first.
    pub fn operands(self, zone: &Zone) -> Vec<&Zone> {
        if let (Self::And, Zone::And(a, b)) | (Self::Or, Zone::Or(a, b)) = (self, zone) {
            [self.operands(b), self.operands(a)].concat()
        } else {
            vec![zone]
        }
    }

    /// Adds an operand to a list. It is merged into the first one with which it makes a single plain zone, so that
    /// `rook | queen` reads the same however the file has grouped it.
    pub fn merge(self, operands: &mut Vec<Zone>, zone: &Zone) {
        for operand in operands.iter_mut() {
            let merged = match self {
                Self::And => operand.clone().and(zone.clone()),
                Self::Or => operand.clone().or(zone.clone()),
            };
            if is_plain(&merged) {
                *operand = merged;
                return;
            }
        }
        operands.push(zone.clone());
    }
}

/// Whether a zone is only some fixed squares, or only some of one side's pieces.
pub(crate) fn is_plain(zone: &Zone) -> bool {
    matches!(zone, Zone::Fixed(_) | Zone::Pieces(Some(_), _))
}

/// The operands of a whole chain of `+`.
pub(crate) fn addends(number: &Number) -> Vec<&Number> {
    if let Number::Sum(a, b) = number { [addends(a), addends(b)].concat() } else { vec![number] }
}

/// The prefix that says whose something is, with its space. The own side needs none.
pub(crate) fn whose(model: &Model, who: Who) -> String {
    match who {
        Who::Own => String::new(),
        Who::Enemy => "enemy ".to_owned(),
        Who::Fixed(side) => format!("{}'s ", model.sides[side.index()]),
    }
}

/// The alternatives that make up a set of moves, unsorted. The functions write those in which the two formats differ.
pub(crate) fn alternatives(
    moves: &MoveSet,
    rules_text: impl Fn(&[WrittenId]) -> String,
    condition_text: impl Fn(&Condition) -> String,
) -> Vec<String> {
    let mut texts = Vec::new();
    if !moves.rules.is_empty() {
        texts.push(rules_text(&moves.rules));
    }
    if moves.captures {
        texts.push("capture".to_owned());
    }
    if moves.others != Condition::Always(false) {
        texts.push(condition_text(&moves.others));
    }
    texts
}

/// The verb of a second action whose piece comes from this source.
pub(crate) fn second_action_verb(source: Source) -> &'static str {
    match source {
        Source::Hand => "drop",
        Source::Supply => "place",
        Source::Board => "move",
    }
}

/// Where a drop takes its piece from. It is empty for any other rule.
pub(crate) fn drop_source(rule: &Rule) -> String {
    let source = if rule.consequences.is_supplied { "supply" } else { "hand" };
    unless(!matches!(rule.path, Path::Drop), source.to_owned())
}

/// The kinds in the order of their names, which does not depend on the file's order.
pub(crate) fn kinds_by_name(model: &Model) -> Vec<Kind> {
    let mut kinds: Vec<Kind> = model.kinds().collect();
    kinds.order_by_key(|&kind| model.kind_name(kind));
    kinds
}

/// Some entries in the order of their names.
pub(crate) fn by_name(entries: impl Iterator<Item = Entry>) -> Vec<Entry> {
    let mut entries: Vec<Entry> = entries.collect();
    entries.order_by(|a, b| a.name.own.cmp(&b.name.own));
    entries
}

/// The squares that the board lacks.
pub(crate) fn holes(model: &Model) -> String {
    let names: Vec<String> = model.board.holes().into_iter().map(|square| model.board.grid.name(square)).collect();
    names.join(" ")
}

pub(crate) fn sort_of_ending(ending: &Ending) -> Sort {
    if ending.is_final { Sort::End } else { Sort::Claim }
}

/// The text of one fact of an ending. The functions write its operands, in which the two formats differ.
pub(crate) fn fact(
    model: &Model,
    fact: &Fact,
    condition_text: impl Fn(&Condition) -> String,
    zone_text: impl Fn(&Zone) -> String,
    moves_text: impl Fn(&MoveSet) -> String,
) -> String {
    match fact {
        Fact::Position(condition) => condition_text(condition),
        Fact::Repeated(times) => format!("repeated {times}"),
        Fact::Checking(who) => format!("{}always checking", whose(model, *who)),
        Fact::Throughout(who, condition) => {
            format!("after each {}turn ({})", whose(model, *who), condition_text(condition))
        }
        Fact::Chasing { who, actively, victims } => {
            let actively = if *actively { "actively " } else { "" };
            format!("{}always {actively}chasing {}", whose(model, *who), zone_text(victims))
        }
        Fact::Shuttles { who, moves, pieces } => {
            format!("{}{moves} shuttles by {}", whose(model, *who), zone_text(pieces))
        }
        Fact::Clock { plies, checks } => {
            let checks = checks.map(|checks| format!(", counting at most {checks} checks")).unwrap_or_default();
            format!("{plies} plies without {}{checks}", moves_text(&model.clock))
        }
    }
}

/// What an ending awards.
pub(crate) fn result(model: &Model, ending: &Ending) -> String {
    let award = match ending.award {
        Award::Winner(Who::Own) => "win".to_owned(),
        Award::Winner(Who::Enemy) => "loss".to_owned(),
        Award::Winner(Who::Fixed(side)) => format!("{} wins", model.sides[side.index()]),
        Award::Draw => "draw".to_owned(),
        Award::Arbiter => "arbiter".to_owned(),
        Award::Share { parts, whole } => format!("scores {parts}/{whole}"),
    };
    if ending.is_automatic && !ending.is_final { award + ", automatic" } else { award }
}

/// Whether some ending speaks of chasing. Threats serve nothing else, so without one they mean nothing.
pub(crate) fn uses_threats(model: &Model) -> bool {
    model.endings.iter().flat_map(|ending| &ending.terms).any(|term| matches!(term.fact, Fact::Chasing { .. }))
}

/// The cases in which a threat counts.
pub(crate) fn counted_cases(threat: &Threat) -> String {
    const CASES: [[&str; 2]; 2] = [["loose", "loose and offered"], ["protected", "protected and offered"]];
    let cases = CASES.as_flattened().iter().zip(threat.counts.as_flattened());
    let counted: Vec<&str> = cases.filter(|(_, counts)| **counts).map(|(case, _)| *case).collect();
    counted.join(", ")
}

/// Each kind and each side that has points in a tiebreak, with those points. `values` is by kind, and `bonus` by side.
pub(crate) fn points(model: &Model, values: &[i64], bonus: &[i64]) -> Vec<String> {
    let of_kinds = model.kinds().map(|kind| model.kind_name(kind)).zip(values);
    let of_sides = model.sides.iter().map(String::as_str).zip(bonus);
    let scoring = of_kinds.chain(of_sides).filter(|(_, value)| **value != 0);
    scoring.map(|(name, &value)| format!("{name} {}", decimal(value))).collect()
}

/// The text of an aspect, or the empty one that stands for "as usual".
pub(crate) fn unless(is_usual: bool, text: String) -> String {
    if is_usual { String::new() } else { text }
}

/// The texts in order, with any repeats.
pub(crate) fn sorted(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut texts: Vec<String> = texts.into_iter().collect();
    texts.order();
    texts
}

/// The texts in order, without repeats.
pub(crate) fn set(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut texts = sorted(texts);
    texts.dedup();
    texts
}

/// The texts with a separator between them, in brackets unless there is exactly one.
pub(crate) fn bracketed(texts: Vec<String>, separator: &str) -> String {
    if texts.len() == 1 { texts.concat() } else { format!("({})", texts.join(separator)) }
}

/// The texts as the alternatives of a `|`.
pub(crate) fn union(texts: Vec<String>) -> String {
    bracketed(texts, " | ")
}
