//! Going through the parts of an expression.

use super::{Condition, Number, Zone};

/// Something that is shown each part of an expression, inner parts first.
pub trait Visitor {
    fn condition(&mut self, _: &Condition) {}
    fn zone(&mut self, _: &Zone) {}
    fn number(&mut self, _: &Number) {}
}

/// An expression directly within a query, a measure or an effect.
#[derive(Clone, Copy, Debug)]
pub enum Operand<'a> {
    Zone(&'a Zone),
    Condition(&'a Condition),
    Number(&'a Number),
}

/// An [`Operand`] that may be changed.
pub(super) enum OperandMut<'a> {
    Zone(&'a mut Zone),
    Condition(&'a mut Condition),
    Number(&'a mut Number),
}

/// Notes whether some condition that it is shown passes a test.
pub(super) struct ConditionFinder<F> {
    pub test: F,
    pub is_found: bool,
}

impl<F: Fn(&Condition) -> bool> Visitor for ConditionFinder<F> {
    fn condition(&mut self, condition: &Condition) {
        self.is_found |= (self.test)(condition);
    }
}

/// Notes whether some zone that it is shown passes a test.
struct ZoneFinder<'a> {
    test: &'a dyn Fn(&Zone) -> bool,
    is_found: bool,
}

impl Visitor for ZoneFinder<'_> {
    fn zone(&mut self, zone: &Zone) {
        self.is_found |= (self.test)(zone);
    }
}

impl Operand<'_> {
    /// Shows the visitor each part of the operand, and then the operand itself.
    pub fn visit(self, visitor: &mut dyn Visitor) {
        match self {
            Self::Zone(zone) => zone.visit(visitor),
            Self::Condition(condition) => condition.visit(visitor),
            Self::Number(number) => number.visit(visitor),
        }
    }
}

impl Zone {
    /// Whether the zone, or some zone within it, passes a test.
    pub(crate) fn has_part(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        let mut finder = ZoneFinder { test, is_found: false };
        self.visit(&mut finder);
        finder.is_found
    }

    /// Shows the visitor each part of the zone, and then the zone itself.
    pub fn visit(&self, visitor: &mut dyn Visitor) {
        match self {
            Self::Fixed(_) | Self::Pieces(..) | Self::Marked(..) | Self::Origin | Self::Target | Self::Waypoint(_) => {}
            // The line is drawn through both ends, so a visitor that looks for either must find it here.
            Self::Along(_) => {
                Self::Origin.visit(visitor);
                Self::Target.visit(visitor);
            }
            Self::Image(_, zone) | Self::Not(zone) => zone.visit(visitor),
            Self::And(a, b) | Self::Or(a, b) => {
                a.visit(visitor);
                b.visit(visitor);
            }
            Self::Relation(relation) => {
                for operand in relation.operands() {
                    operand.visit(visitor);
                }
            }
        }
        visitor.zone(self);
    }
}

impl Condition {
    /// Whether some zone within the condition passes a test.
    pub(crate) fn has_zone(&self, test: &dyn Fn(&Zone) -> bool) -> bool {
        let mut finder = ZoneFinder { test, is_found: false };
        self.visit(&mut finder);
        finder.is_found
    }

    /// Shows the visitor each part of the condition, and then the condition itself.
    pub fn visit(&self, visitor: &mut dyn Visitor) {
        match self {
            Self::Always(_) | Self::ToMove(_) | Self::Moved(_) | Self::Captured | Self::Played(_) => {}
            Self::Not(inner) | Self::Was(inner) => inner.visit(visitor),
            Self::And(operands) | Self::Or(operands) => {
                for operand in operands {
                    operand.visit(visitor);
                }
            }
            Self::Any(zone) => zone.visit(visitor),
            Self::Compare(a, _, b) => {
                a.visit(visitor);
                b.visit(visitor);
            }
            Self::Query(query) => {
                for operand in query.operands() {
                    operand.visit(visitor);
                }
            }
        }
        visitor.condition(self);
    }
}

impl Number {
    /// Shows the visitor each part of the number, and then the number itself.
    pub fn visit(&self, visitor: &mut dyn Visitor) {
        match self {
            Self::Fixed(_) => {}
            Self::Count(zone) => zone.visit(visitor),
            Self::Measure(measure) => {
                for operand in measure.operands() {
                    operand.visit(visitor);
                }
            }
            Self::Choice(condition, values) => {
                condition.visit(visitor);
                let [value, otherwise] = &**values;
                value.visit(visitor);
                otherwise.visit(visitor);
            }
            Self::Sum(a, b) | Self::Difference(a, b) | Self::Product(a, b) => {
                a.visit(visitor);
                b.visit(visitor);
            }
        }
        visitor.number(self);
    }
}
