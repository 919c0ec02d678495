//! What a game's endings make worth striving for, besides mate.

#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

use qigen_rules_dsl::Model;
use qigen_rules_dsl::ast::Comparison;
use qigen_rules_dsl::model::{Condition, Counter, Fact, KindSet, Measure, Number, Query, Zone};
use qigen_runtime::internal::{Award, SCALE, Who};
use qigen_runtime::{Side, SquareSet};

/// What the evaluation can make out of a game's endings. An ending that it cannot read is left to the search to find.
#[derive(Default)]
pub(crate) struct Goals {
    pub squares: Vec<SquareGoal>,
    pub counters: Vec<CounterGoal>,
    /// The kinds that a side cannot do without, the royal ones among them.
    pub vital: KindSet,
    /// Whether a side wins by losing its pieces.
    pub sheds: bool,
    /// Whether an `end` can hold while there would be moves.
    pub ends_suddenly: bool,
}

/// A side wins by bringing a piece of one of some kinds to one of its squares, as in king of the hill.
pub(crate) struct SquareGoal {
    pub kinds: KindSet,
    /// By side.
    pub squares: [SquareSet; 2],
}

/// A counter that ends the game when it reaches a value, as the checks do in three-check.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct CounterGoal {
    /// The counter's index among those that each side has.
    pub counter: usize,
    pub value: i32,
    /// Whether the side whose counter gets there wins. Otherwise it loses.
    pub owner_wins: bool,
}

impl Goals {
    pub fn new(model: &Model) -> Self {
        let mut goals = Self { vital: model.royal_kinds(), ..Self::default() };
        for ending in &model.endings {
            let needs_no_moves = ending
                .terms
                .iter()
                .any(|term| matches!(term.fact, Fact::Position(Condition::Query(Query::NoMoves(_)))));
            goals.ends_suddenly |= ending.is_final && !needs_no_moves;
            // A goal counts for both sides, so one fixed side's win gives none.
            let Award::Winner(winner @ (Who::Own | Who::Enemy)) = ending.award else { continue };
            for term in &ending.terms {
                if let Fact::Position(condition) = &term.fact {
                    goals.add_goals_of(model, condition, winner);
                }
            }
        }
        goals
    }

    /// Adds the goals of a condition that helps to give `winner` the game. Each operand counts as if it were enough.
    fn add_goals_of(&mut self, model: &Model, condition: &Condition, winner: Who) {
        match condition {
            Condition::And(operands) | Condition::Or(operands) => {
                for operand in operands {
                    self.add_goals_of(model, operand, winner);
                }
            }
            Condition::Any(zone) => {
                let whole_board = [model.board.squares; 2];
                let mut goal = SquareGoal { kinds: KindSet::EMPTY, squares: whole_board };
                goal.narrow_to(zone, winner);
                // A zone's squares are by its reader, and a goal's by the side that wins.
                if winner == Who::Enemy {
                    goal.squares.reverse();
                }
                // A zone that names no squares gives the pieces nowhere to head for.
                if goal.squares != whole_board {
                    self.squares.push(goal);
                }
            }
            Condition::Not(inner) => {
                let Condition::Any(Zone::Pieces(Some(owner), kinds)) = **inner else { return };
                if owner == winner {
                    self.sheds = true;
                } else if kinds.len() == 1 {
                    // Of several kinds that must all be lost, a side could do without any one.
                    self.vital = self.vital | kinds;
                }
            }
            &Condition::Compare(
                Number::Measure(Measure::Counter(owner, Counter::PerSide(counter))),
                comparison,
                Number::Fixed([value, _]),
            ) => {
                // A strict comparison first holds one step past its constant.
                let past = match comparison {
                    Comparison::Less => -1,
                    Comparison::Greater => 1,
                    Comparison::Unequal => return,
                    Comparison::AtMost | Comparison::Equal | Comparison::AtLeast => 0,
                };
                let value = (value / SCALE) as i32 + past;
                self.counters.push(CounterGoal { counter, value, owner_wins: owner == winner });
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

impl SquareGoal {
    /// Takes in the winner's kinds and the fixed squares that an intersection names, and ignores its other operands.
    fn narrow_to(&mut self, zone: &Zone, winner: Who) {
        match zone {
            Zone::And(a, b) => {
                self.narrow_to(a, winner);
                self.narrow_to(b, winner);
            }
            Zone::Fixed(fixed) => {
                self.squares = Side::BOTH.map(|side| self.squares[side.index()] & fixed[side.index()])
            }
            &Zone::Pieces(Some(owner), kinds) if owner == winner => self.kinds = kinds,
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
}
