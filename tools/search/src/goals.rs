//! What a game's endings make worth striving for, besides mate.

#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use qigen_rules_dsl::Model;
use qigen_rules_dsl::ast::Comparison;
use qigen_rules_dsl::model::{Condition, Counter, Fact, KindSet, Measure, Number, Query, Zone};
use qigen_runtime::internal::{Award, SCALE, Who};
use qigen_runtime::{Side, SquareSet};

#[derive(Default)]
pub(crate) struct Goals {
    /// A side wins by bringing one of these kinds to its squares.
    pub arrivals: Vec<(KindSet, [SquareSet; 2])>,
    /// The kinds that a side cannot do without, the royal ones among them.
    pub vital: KindSet,
    /// Whether a side wins by losing its pieces.
    pub sheds: bool,
    /// Whether an `end` can hold while there would be moves.
    pub ends_suddenly: bool,
    /// A counter, the value at which it ends the game, and whether its owner then wins.
    pub tallies: Vec<(usize, i32, bool)>,
}

impl Goals {
    pub fn new(model: &Model) -> Self {
        let mut goals = Self { vital: model.royal_kinds(), ..Self::default() };
        for ending in &model.endings {
            let is_stuck = ending
                .terms
                .iter()
                .any(|term| matches!(term.fact, Fact::Position(Condition::Query(Query::NoMoves(_)))));
            goals.ends_suddenly |= ending.is_final && !is_stuck;
            let Award::Winner(winner @ (Who::Own | Who::Enemy)) = ending.award else { continue };
            for term in &ending.terms {
                if let Fact::Position(condition) = &term.fact {
                    goals.read(model, condition, winner);
                }
            }
        }
        goals
    }

    fn read(&mut self, model: &Model, condition: &Condition, winner: Who) {
        match condition {
            Condition::And(parts) | Condition::Or(parts) => {
                parts.iter().for_each(|part| self.read(model, part, winner))
            }
            Condition::Any(zone) => {
                let (mut kinds, mut squares) = (KindSet::EMPTY, [model.board.squares; 2]);
                narrow(zone, winner, &mut kinds, &mut squares);
                if winner == Who::Enemy {
                    squares.reverse();
                }
                self.arrivals.extend((squares != [model.board.squares; 2]).then_some((kinds, squares)));
            }
            Condition::Not(inner) => {
                let Condition::Any(Zone::Pieces(Some(owner), kinds)) = **inner else { return };
                if owner == winner {
                    self.sheds = true;
                } else if kinds.len() == 1 {
                    self.vital = self.vital | kinds;
                }
            }
            &Condition::Compare(
                Number::Measure(Measure::Counter(owner, Counter::PerSide(counter))),
                comparison,
                Number::Fixed([value, _]),
            ) => {
                let past = match comparison {
                    Comparison::Less => -1,
                    Comparison::Greater => 1,
                    Comparison::Unequal => return,
                    Comparison::AtMost | Comparison::Equal | Comparison::AtLeast => 0,
                };
                self.tallies.push((counter, (value / SCALE) as i32 + past, owner == winner));
            }
            Condition::Always(_)
            | Condition::Compare(..)
            | Condition::ToMove(_)
            | Condition::Moved(_)
            | Condition::Captured
            | Condition::Played(_)
            | Condition::Was(_)
            | Condition::Query(_) => {}
        }
    }
}

/// Reads an intersection for the winner's kinds and the fixed squares in it.
fn narrow(zone: &Zone, winner: Who, kinds: &mut KindSet, squares: &mut [SquareSet; 2]) {
    match zone {
        Zone::And(a, b) => [a, b].into_iter().for_each(|part| narrow(part, winner, kinds, squares)),
        Zone::Fixed(fixed) => *squares = Side::BOTH.map(|side| squares[side.index()] & fixed[side.index()]),
        &Zone::Pieces(Some(owner), found) if owner == winner => *kinds = found,
        Zone::Pieces(..)
        | Zone::Marked(..)
        | Zone::Origin
        | Zone::Target
        | Zone::Along(_)
        | Zone::Waypoint(_)
        | Zone::Image(..)
        | Zone::Not(_)
        | Zone::Or(..)
        | Zone::Relation(_) => {}
    }
}
