//! Numbers, and comparisons of them.
//!
//! The model holds a number as a multiple of a small fraction, so that [`SCALE`] stands for 1.

use qigen_runtime::Side;
use qigen_runtime::internal::{SCALE, Who, decimal};

use super::demands::Demand;
use super::occupants::Occupants;
use super::{Determiner, English, Head, Phrase};
use crate::ast::Comparison;
use crate::model::{Counter, KindSet, Measure, Number, Zone};

/// A number that counts one side's pieces, and asks no more than their kinds.
#[derive(Clone, Copy)]
struct Holding {
    who: Who,
    kinds: KindSet,
    /// The words for where the pieces are, with a space in front, or none.
    place: &'static str,
}

impl Holding {
    fn in_hand(who: Who, kinds: KindSet) -> Self {
        Self { who, kinds, place: " in hand" }
    }
}

impl English<'_> {
    /// A sentence that compares two numbers. A count of pieces against a constant is told as "you have at most 2
    /// rooks".
    pub(super) fn comparison(&self, a: &Number, comparison: Comparison, b: &Number) -> Phrase {
        if let Number::Fixed([limit, other]) = *b
            && limit == other
            && self.number_name(a).is_none()
            && self.number_name(b).is_none()
            && let Some(Holding { who, kinds, place }) = self.holding(a)
        {
            let has = self.player_has(who);
            let one = self.kind_words(kinds, "", "");
            let pieces = match (comparison, limit) {
                (Comparison::Greater | Comparison::Unequal, 0) | (Comparison::AtLeast, SCALE) => {
                    Determiner::Some.before(&one)
                }
                (Comparison::AtMost | Comparison::Equal, 0) | (Comparison::Less, SCALE) => Determiner::No.before(&one),
                (_, SCALE) => format!("{} 1 {one}", comparative(comparison)),
                (Comparison::Less, _) => format!("fewer than {} {}", decimal(limit), self.kinds_in_plural(kinds, "")),
                _ => format!("{} {} {}", comparative(comparison), decimal(limit), self.kinds_in_plural(kinds, "")),
            };
            return format!("{has} {pieces}{place}").into();
        }
        let [a, b] = [a, b].map(|number| self.number(number).bracketed_if_open());
        format!("{a} {} {} {b}", self.is(true), comparative(comparison)).into()
    }

    /// Whose pieces a number counts, of which kinds, and where, if it asks no more than that.
    fn holding(&self, number: &Number) -> Option<Holding> {
        if let Number::Measure(Measure::InHand(who, kinds)) = *number {
            return Some(Holding::in_hand(who, kinds));
        }
        let Number::Count(zone) = number else { return None };
        let (who, kinds) = self.occupants(zone)?.of_one_side()?;
        Some(Holding { who, kinds, place: self.on_the_board() })
    }

    /// `the number of your pawns in hand`.
    fn number_of(&self, Holding { who, kinds, place }: Holding) -> Phrase {
        format!("the number of {} {}{place}", self.possessive(who), self.kinds_in_plural(kinds, "")).into()
    }

    /// A number as a noun: `3`, `the number of your pawns plus 1`.
    pub fn number(&self, number: &Number) -> Phrase {
        if let Some(name) = self.number_name(number) {
            return name.into();
        }
        let operation = |a: &Number, word: &str, b: &Number| {
            // A chain of sums needs no brackets.
            let first = self.number(a);
            let first = if matches!((a, number), (Number::Sum(..), Number::Sum(..))) {
                first.to_string()
            } else {
                first.bracketed_if_open()
            };
            Phrase::from(format!("{first} {word} {}", self.number(b).bracketed_if_open())).open()
        };
        match number {
            Number::Fixed([first, second]) => match self.side_meant(Who::Own) {
                Who::Fixed(Side::Second) => decimal(*second).into(),
                Who::Own if first != second => {
                    let [first_name, second_name] = &self.model.sides;
                    Phrase::from(format!(
                        "{} for {first_name}, or {} for {second_name}",
                        decimal(*first),
                        decimal(*second)
                    ))
                    .open()
                }
                Who::Own | Who::Enemy | Who::Fixed(Side::First) => decimal(*first).into(),
            },
            Number::Count(zone) => self.holding(number).map_or_else(|| self.count(zone), |held| self.number_of(held)),
            Number::Measure(measure) => self.measure(measure),
            Number::Choice(condition, values) => {
                let [value, otherwise] = &**values;
                let value = self.number(value).bracketed_if_open();
                let condition = self.statement(condition, true).bracketed_if_open();
                Phrase::from(format!("{value} if {condition}; otherwise {}", self.number(otherwise))).open()
            }
            Number::Sum(a, b) => operation(a, "plus", b),
            Number::Difference(a, b) => operation(a, "minus", b),
            Number::Product(a, b) => operation(a, "times", b),
        }
    }

    fn measure(&self, measure: &Measure) -> Phrase {
        match measure {
            Measure::MovesMade => "the number of moves made in this turn".into(),
            Measure::InHand(who, kinds) => self.number_of(Holding::in_hand(*who, *kinds)),
            Measure::Counter(_, counter @ Counter::Shared(_)) => {
                format!("the shared {}", self.name(self.model.counter_name(*counter))).into()
            }
            Measure::Counter(who, counter @ Counter::PerSide(_)) => {
                format!("{} {}", self.possessive(*who), self.name(self.model.counter_name(*counter))).into()
            }
        }
    }

    /// The number of a zone's squares, where that is no [`Holding`].
    fn count(&self, zone: &Zone) -> Phrase {
        if let Some(kinds) = self.occupants(zone).and_then(Occupants::of_both_sides) {
            return format!(
                "the total number of {}{}",
                self.kinds_in_plural(kinds, " of both sides"),
                self.on_the_board()
            )
            .into();
        }
        match self.demands(zone)[..] {
            [Demand::Holds(occupants), ..] if occupants.are_one_noun() => {
                self.noun(zone, Determiner::Some, Head::Square).after("the number of squares with")
            }
            _ => self.predicate(zone, Head::Square, true).after("the number of squares of which each").open(),
        }
    }

    /// The statement's name for a number, after its owner. `None` means that it has none, or is a constant.
    fn number_name(&self, number: &Number) -> Option<String> {
        let alias = self.aliases.iter().find(|alias| alias.number() == Some(number))?;
        // A constant is clearer as it is, and could be any other that happens to be equal.
        let is_constant = matches!(number, Number::Fixed(_));
        (!is_constant).then(|| format!("{} {}", self.possessive(alias.view), self.name(&alias.name)))
    }
}

fn comparative(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Less => "less than",
        Comparison::AtMost => "at most",
        Comparison::Equal => "exactly",
        Comparison::Unequal => "other than",
        Comparison::AtLeast => "at least",
        Comparison::Greater => "more than",
    }
}
