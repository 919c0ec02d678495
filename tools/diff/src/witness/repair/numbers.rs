//! Changing a position until a comparison of two numbers holds.
//!
//! Each step *adjusts* one of the numbers towards the other. A counter goes the whole way at once, and a count goes by
//! one piece. Both are then evaluated again, so a step need only go the right way more often than not.

use qigen_rules_dsl::ast::Comparison;
use qigen_rules_dsl::model::Number;
use qigen_runtime::internal::SCALE;

use crate::witness::builder::Builder;

/// The most adjustments for one comparison.
const MAX_ADJUSTMENTS: usize = 64;

impl Builder<'_> {
    /// Tries to make `a` stand to `b` as the comparison says.
    pub(super) fn repair_comparison(&mut self, a: &Number, comparison: Comparison, b: &Number) {
        let side = self.side;
        let ends = self.ends;
        for _ in 0..MAX_ADJUSTMENTS {
            let [left, right] = self.evaluate(|scene| [a, b].map(|number| scene.number(number, side, ends)));
            if comparison.holds(left, right) || self.is_exhausted() {
                return;
            }
            // The whole units by which `a` falls short of `b`.
            let gap = (right.saturating_sub(left) / SCALE).clamp(i16::MIN.into(), i16::MAX.into()) as i32;
            let change = match comparison {
                Comparison::Less | Comparison::AtMost => gap.min(-1),
                Comparison::Greater | Comparison::AtLeast => gap.max(1),
                // The numbers differ by a fraction, which no whole change can close.
                Comparison::Equal if gap == 0 => return,
                Comparison::Equal => gap,
                Comparison::Unequal if self.one_in(2) => 1,
                Comparison::Unequal => -1,
            };
            self.adjust_either([(a, change), (b, -change)]);
        }
    }

    /// Makes one of two adjustments at random, but not that of a constant.
    fn adjust_either(&mut self, mut choices: [(&Number, i32); 2]) {
        qigen_dice::shuffle(self.rng, &mut choices);
        if let Some((number, change)) = choices.into_iter().find(|(number, _)| !matches!(number, Number::Fixed(_))) {
            self.adjust(number, change);
        }
    }

    /// Changes a counter by so much, and any other number a little that way.
    fn adjust(&mut self, number: &Number, change: i32) {
        match number {
            Number::Fixed(_) => {}
            Number::Measure(measure) => self.adjust_measure(measure, change),
            Number::Count(zone) if change > 0 => self.add_member(zone),
            Number::Count(zone) => {
                let members = self.squares(zone);
                if let Some(square) = self.pick(members) {
                    self.set_member(zone, square, false);
                }
            }
            Number::Choice(condition, _) if self.one_in(2) => self.flip(condition),
            Number::Choice(_, values) => {
                let [value, otherwise] = &**values;
                self.adjust_either([(value, change), (otherwise, change)]);
            }
            Number::Sum(a, b) => self.adjust_either([(a, change), (b, change)]),
            Number::Difference(a, b) => self.adjust_either([(a, change), (b, -change)]),
            Number::Product(a, b) => self.adjust_either([(a, change.signum()), (b, change.signum())]),
        }
    }
}
