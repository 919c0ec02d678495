//! Warnings of endings that seem to forget that they are read for each side in turn.

use qigen_runtime::internal::{Award, Who};

use crate::model::{Condition, Ending, Fact, Model, Number, Visitor, Zone, is_relative};
use crate::{Diagnostic, Report};

/// Warns of each ending that cannot tell the sides apart but names a winner, and each term that mixes up the sides.
pub(super) fn lint(model: &Model, report: &mut Report) {
    for ending in &model.endings {
        if matches!(ending.award, Award::Winner(Who::Own | Who::Enemy) | Award::Share { .. }) && is_impartial(ending) {
            let message =
                format!("`{}` holds for both sides or for neither, so it can only give a draw", ending.name.text);
            let help = format!(
                "add `and not to move` for the side that has just moved, or end with `-> {} wins`",
                model.sides[0]
            );
            report.add(Diagnostic::warning("both-sides", ending.written.span, message, help));
        }
        for term in &ending.terms {
            if !matches!(&term.fact, Fact::Position(condition) if mixes_sides(condition)) {
                continue;
            }
            let message = "this names one side's pieces, but its squares are read for each side, and so mirrored too";
            let help = format!(
                "say whose squares they are: `{0}'s rank 1` is the bottom rank, whoever reads it",
                model.sides[0]
            );
            report.add(Diagnostic::warning("both-sides", term.span, message, help));
        }
    }
}

/// Whether it is plain that an ending holds for both sides or for neither.
fn is_impartial(ending: &Ending) -> bool {
    ending.terms.iter().all(|term| match &term.fact {
        Fact::Position(condition) => condition.is_mutual() || !depends_on_reader(condition),
        Fact::Repeated(_) | Fact::Clock { .. } => true,
        Fact::Checking(_) | Fact::Throughout(..) | Fact::Chasing { .. } | Fact::Shuttles { .. } => false,
    })
}

/// Whether a condition asks for a named side's pieces on the reader's own squares, and nothing else of the reader.
fn mixes_sides(condition: &Condition) -> bool {
    let is_mixed =
        |pieces: &Zone, squares: &Zone| matches!(pieces, Zone::Pieces(Some(Who::Fixed(_)), _)) && is_mirrored(squares);
    condition.atoms().into_iter().any(|atom| {
        let Condition::Any(Zone::And(a, b)) = atom else { return false };
        is_mixed(a, b) || is_mixed(b, a)
    })
}

/// Whether a zone is fixed squares that each side has, but not the same ones.
fn is_mirrored(zone: &Zone) -> bool {
    let Zone::Fixed([first, second]) = zone else { return false };
    first != second && !first.is_empty() && !second.is_empty()
}

/// Whether some part of a condition depends on the side that reads it.
fn depends_on_reader(condition: &Condition) -> bool {
    let mut dependence = ReaderDependence { is_found: false };
    condition.visit(&mut dependence);
    dependence.is_found
}

/// Looks for a part of an expression that the two sides may read differently.
struct ReaderDependence {
    is_found: bool,
}

impl Visitor for ReaderDependence {
    fn condition(&mut self, condition: &Condition) {
        self.is_found |= match condition {
            Condition::ToMove(who) | Condition::Moved(who) => is_relative(*who),
            Condition::Query(query) => query.depends_on_reader(),
            Condition::Always(_)
            | Condition::Not(_)
            | Condition::And(_)
            | Condition::Or(_)
            | Condition::Any(_)
            | Condition::Compare(..)
            | Condition::Captured
            | Condition::Played(_)
            | Condition::Was(_) => false,
        };
    }

    fn zone(&mut self, zone: &Zone) {
        self.is_found |= match zone {
            Zone::Fixed([first, second]) => first != second,
            Zone::Pieces(whose, _) => whose.is_some_and(is_relative),
            Zone::Marked(_, who) => is_relative(*who),
            Zone::Relation(relation) => relation.depends_on_reader(),
            Zone::Image(map, _) => map.images[0] != map.images[1],
            Zone::Origin
            | Zone::Target
            | Zone::Along(_)
            | Zone::Waypoint(_)
            | Zone::Not(_)
            | Zone::And(..)
            | Zone::Or(..) => false,
        };
    }

    fn number(&mut self, number: &Number) {
        self.is_found |= match number {
            Number::Fixed([first, second]) => first != second,
            Number::Measure(measure) => measure.depends_on_reader(),
            Number::Count(_) | Number::Choice(..) | Number::Sum(..) | Number::Difference(..) | Number::Product(..) => {
                false
            }
        };
    }
}
