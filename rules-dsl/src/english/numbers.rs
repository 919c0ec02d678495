//! Numbers, and comparisons of them.

use qigen_runtime::Side;
use qigen_runtime::internal::{SCALE, Who, decimal};

use super::occupants::Occupants;
use super::zones::Demand;
use super::{Determiner, English, Head, Phrase};
use crate::ast::Comparison;
use crate::model::{Counter, KindSet, Measure, Number, Zone};

impl English<'_> {
    pub(super) fn comparison(&self, a: &Number, comparison: Comparison, b: &Number) -> Phrase {
        if let Number::Fixed([limit, other]) = *b
            && limit == other
            && self.number_name(a).is_none()
            && self.number_name(b).is_none()
            && let Some((who, kinds, place)) = self.holding(a)
        {
            let (has, one) = (self.player_has(who), self.kind_words(kinds, "", ""));
            let pieces = match (comparison, limit) {
                (Comparison::Greater | Comparison::Unequal, 0) | (Comparison::AtLeast, SCALE) => {
                    Determiner::Some.before(&one)
                }
                (Comparison::AtMost | Comparison::Equal, 0) | (Comparison::Less, SCALE) => Determiner::No.before(&one),
                (_, SCALE) => format!("{} 1 {one}", comparative(comparison)),
                (Comparison::Less, _) => format!("fewer than {} {}", decimal(limit), self.kinds_counted(kinds, "")),
                _ => format!("{} {} {}", comparative(comparison), decimal(limit), self.kinds_counted(kinds, "")),
            };
            return format!("{has} {pieces}{place}").into();
        }
        let [a, b] = [a, b].map(|number| self.number(number).closed());
        format!("{a} {} {} {b}", self.is(true), comparative(comparison)).into()
    }

    /// Whose pieces a number counts, of which kinds, and where, if it asks no more than that.
    fn holding(&self, number: &Number) -> Option<(Who, KindSet, &'static str)> {
        if let Number::Measure(Measure::InHand(who, kinds)) = *number {
            return Some((who, kinds, " in hand"));
        }
        let Number::Count(zone) = number else { return None };
        self.occupants(zone)?.of_one_side().map(|(who, kinds)| (who, kinds, self.on_the_board()))
    }

    /// `the number of your pawns in hand`.
    fn number_of(&self, (who, kinds, place): (Who, KindSet, &str)) -> Phrase {
        format!("the number of {} {}{place}", self.possessive(who), self.kinds_counted(kinds, "")).into()
    }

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
                first.closed()
            };
            Phrase::from(format!("{first} {word} {}", self.number(b).closed())).open()
        };
        match number {
            Number::Fixed([first, second]) => match self.settled(Who::Own) {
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
                let (value, condition) = (self.number(&values[0]).closed(), self.statement(condition, true).closed());
                Phrase::from(format!("{value} if {condition}; otherwise {}", self.number(&values[1]))).open()
            }
            Number::Sum(a, b) => operation(a, "plus", b),
            Number::Difference(a, b) => operation(a, "minus", b),
            Number::Product(a, b) => operation(a, "times", b),
        }
    }

    fn measure(&self, measure: &Measure) -> Phrase {
        match measure {
            Measure::MovesMade => "the number of moves made in this turn".into(),
            Measure::InHand(who, kinds) => self.number_of((*who, *kinds, " in hand")),
            Measure::Counter(_, counter @ Counter::Shared(_)) => {
                format!("the shared {}", self.name(self.model.counter_name(*counter))).into()
            }
            Measure::Counter(who, counter @ Counter::PerSide(_)) => {
                format!("{} {}", self.possessive(*who), self.name(self.model.counter_name(*counter))).into()
            }
        }
    }

    fn count(&self, zone: &Zone) -> Phrase {
        if let Some(kinds) = self.occupants(zone).and_then(Occupants::of_both_sides) {
            return format!(
                "the total number of {}{}",
                self.kinds_counted(kinds, " of both sides"),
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
