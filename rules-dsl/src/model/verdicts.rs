//! An ending as the runtime reads it, with the words of its verdicts.
//!
//! A verdict is the sentence that says why a game has ended. The runtime cannot word a condition, so each term is
//! worded here, for each side. A term that can hold in several ways is also split into *cases*, so that the verdict can
//! name the one that has come about: `(a or b) and c` has the cases `a and c` and `b and c`.

use qigen_runtime::Side;
use qigen_runtime::internal as runtime;

use super::description::index_of;
use super::{Condition, Ending, Fact, Model, Probes, Term, Visitor, Zone};
use crate::english::English;

/// The most cases into which a term is split. A verdict tells the whole of a term that would have more.
const MAX_CASES: usize = 8;
/// The most parts of a term that a verdict puts into words. For a larger one it only names the ending.
const MAX_TOLD_PARTS: usize = 200;
/// The most parts of a term that is split into cases.
const MAX_SPLIT_PARTS: usize = 60;
/// What `DIRECTION of` and its like weigh, in parts, since they take far longer to word.
const IMAGE_PARTS: usize = 25;

impl Model {
    pub(super) fn describe_ending(&self, ending: &Ending, probes: &mut Probes) -> runtime::Ending {
        runtime::Ending {
            name: ending.name.text.clone(),
            is_final: ending.is_final,
            is_automatic: ending.is_automatic,
            terms: ending.terms.iter().map(|term| self.describe_term(ending, term, probes)).collect(),
            award: ending.award,
        }
    }

    fn describe_term(&self, ending: &Ending, term: &Term, probes: &mut Probes) -> runtime::Term {
        // The resolver refuses a fact about the cycle in an ending without `repeated`, so the 1 is never read.
        let fact = describe_fact(&term.fact, ending.repetitions().unwrap_or(1), probes);
        let cases = cases_of(term).into_iter().map(|case| runtime::Case {
            condition: index_of(&mut probes.conditions, &case),
            phrases: self.phrases(ending, &Term { fact: Fact::Position(case), ..*term }),
        });
        runtime::Term { fact, negated: term.negated, phrases: self.phrases(ending, term), cases: cases.collect() }
    }

    /// What a verdict says of a term, by the side for which it holds.
    fn phrases(&self, ending: &Ending, term: &Term) -> [String; 2] {
        let is_mutual = matches!(&term.fact, Fact::Position(condition) if condition.is_mutual());
        Side::BOTH.map(|side| {
            if parts(term) > MAX_TOLD_PARTS {
                return format!("the terms of {} are met for {}", ending.name.text, self.sides[side.index()]);
            }
            // What holds for both sides alike is then said once.
            let side = if is_mutual { Side::First } else { side };
            English::of_verdict(self, term.span, side).term(term).to_string()
        })
    }
}

/// A fact as the runtime reads it. `times` is the number of occurrences that its ending's cycle spans.
fn describe_fact(fact: &Fact, times: usize, probes: &mut Probes) -> runtime::Fact {
    match *fact {
        Fact::Position(ref condition) => runtime::Fact::Position(index_of(&mut probes.conditions, condition)),
        Fact::Repeated(times) => runtime::Fact::Repeated(times),
        Fact::Checking(who) => runtime::Fact::Checking { who, times },
        Fact::Throughout(who, ref condition) => {
            runtime::Fact::Throughout { who, times, condition: index_of(&mut probes.conditions, condition) }
        }
        Fact::Chasing { who, actively, ref victims } => {
            runtime::Fact::Chasing { who, times, actively, victims: index_of(&mut probes.zones, victims) }
        }
        Fact::Shuttles { who, moves, ref pieces } => {
            runtime::Fact::Shuttles { who, moves, pieces: index_of(&mut probes.zones, pieces) }
        }
        Fact::Clock { plies, checks } => runtime::Fact::Clock { plies, checks },
    }
}

/// The cases of a term. There are none unless they are several, and few.
fn cases_of(term: &Term) -> Vec<Condition> {
    let Fact::Position(condition) = &term.fact else { return Vec::new() };
    if parts(term) > MAX_SPLIT_PARTS {
        return Vec::new();
    }
    cases(condition, true).filter(|cases| cases.len() > 1).unwrap_or_default()
}

/// The ways in which a condition can have this `truth`, none of which has an `or`. Returns `None` if there are more
/// than [`MAX_CASES`].
fn cases(condition: &Condition, truth: bool) -> Option<Vec<Condition>> {
    let found = match condition {
        Condition::Not(inner) => cases(inner, !truth)?,
        Condition::Or(operands) if truth => cases_of_any(operands, truth)?,
        Condition::And(operands) if !truth => cases_of_any(operands, truth)?,
        Condition::And(operands) | Condition::Or(operands) => cases_of_all(operands, truth)?,
        Condition::Always(_)
        | Condition::Any(_)
        | Condition::Compare(..)
        | Condition::ToMove(_)
        | Condition::Moved(_)
        | Condition::Captured
        | Condition::Played(_)
        | Condition::Was(_)
        | Condition::Query(_) => vec![if truth { condition.clone() } else { condition.clone().negated() }],
    };
    (found.len() <= MAX_CASES).then_some(found)
}

/// The ways in which one of the operands can have this truth.
fn cases_of_any(operands: &[Condition], truth: bool) -> Option<Vec<Condition>> {
    Some(operands.iter().map(|operand| cases(operand, truth)).collect::<Option<Vec<_>>>()?.concat())
}

/// The ways in which all of the operands can have this truth.
fn cases_of_all(operands: &[Condition], truth: bool) -> Option<Vec<Condition>> {
    let mut so_far = vec![Condition::Always(true)];
    for operand in operands {
        let next = cases(operand, truth)?;
        if so_far.len() * next.len() > MAX_CASES {
            return None;
        }
        so_far = so_far.iter().flat_map(|a| next.iter().map(|b| Condition::all([a.clone(), b.clone()]))).collect();
    }
    Some(so_far)
}

/// The size of a term: the number of its conditions and zones, of which an image counts as [`IMAGE_PARTS`].
fn parts(term: &Term) -> usize {
    struct Tally(usize);
    impl Visitor for Tally {
        fn condition(&mut self, _: &Condition) {
            self.0 += 1;
        }

        fn zone(&mut self, zone: &Zone) {
            self.0 += if matches!(zone, Zone::Image(..)) { IMAGE_PARTS } else { 1 };
        }
    }
    let mut tally = Tally(0);
    match &term.fact {
        Fact::Position(condition) | Fact::Throughout(_, condition) => condition.visit(&mut tally),
        Fact::Chasing { victims: zone, .. } | Fact::Shuttles { pieces: zone, .. } => zone.visit(&mut tally),
        Fact::Repeated(_) | Fact::Checking(_) | Fact::Clock { .. } => {}
    }
    tally.0
}
