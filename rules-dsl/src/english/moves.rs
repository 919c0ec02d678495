//! Sets of moves, as nouns: "a capture or a pawn's move".

use qigen_runtime::internal::Who;
use qigen_text::enumeration;

use super::{English, with_article};
use crate::model::{Condition, MoveName, MoveSet, WrittenId};

/// What some conditions ask of the last move, as far as a noun can say it. `None` means that they do not ask.
#[derive(Default)]
struct LastMove<'c> {
    /// The move is by one of these rules.
    rules: Option<&'c [WrittenId]>,
    /// The move is by none of these rules.
    excluded: Option<&'c [WrittenId]>,
    captures: Option<bool>,
    mover: Option<Who>,
}

impl English<'_> {
    /// A set of moves as a noun: `a capture or a pawn's move`.
    pub fn moves(&self, moves: &MoveSet) -> String {
        let mut nouns = Vec::new();
        if moves.captures {
            nouns.push("a capture".to_owned());
        }
        if !moves.rules.is_empty() {
            nouns.push(self.rule_names(&moves.rules));
        }
        for other in moves.others.clone().into_disjuncts() {
            if other != Condition::Always(false) {
                nouns.push(self.moves_such_that(&other));
            }
        }
        enumeration(nouns, "or")
    }

    /// The moves after which a condition holds, by a plain noun if there is one.
    fn moves_such_that(&self, condition: &Condition) -> String {
        if let Some(noun) = self.move_noun(&condition.clone().into_conjuncts()) {
            return noun;
        }
        let statement = self.clone().after_the_move().statement(condition, true);
        format!("a move such that {}", statement.bracketed_if_open())
    }

    /// The moves after which some conditions all hold: `a capture by a pawn's move, played by you`.
    ///
    /// `None` means that no plain noun says it: the conditions name neither rules nor captures, or ask something else
    /// too.
    pub(super) fn move_noun(&self, operands: &[Condition]) -> Option<String> {
        let asked = self.asked_of_last_move(operands)?;
        let mut noun = match (asked.rules.map(|rules| self.rule_names(rules)), asked.captures) {
            (None, None) => return None,
            (None, Some(true)) => "a capture".to_owned(),
            (None, Some(false)) => "a move without a capture".to_owned(),
            (Some(rules), None) => rules,
            (Some(rules), Some(true)) => format!("a capture by {rules}"),
            (Some(rules), Some(false)) => format!("{rules} without a capture"),
        };
        if let Some(excluded) = asked.excluded {
            noun = format!("{noun} other than {}", self.rule_names(excluded));
        }
        if let Some(mover) = asked.mover {
            noun = format!("{noun}, played by {}", self.player(mover));
        }
        Some(noun)
    }

    /// Sorts conditions into the fields of a [`LastMove`]. `None` means that one has no field, or that two share one.
    fn asked_of_last_move<'c>(&self, operands: &'c [Condition]) -> Option<LastMove<'c>> {
        let mut asked = LastMove::default();
        for operand in operands {
            let is_asked_twice = match operand {
                Condition::Played(played) => asked.rules.replace(played).is_some(),
                Condition::Captured => asked.captures.replace(true).is_some(),
                Condition::Not(inner) if **inner == Condition::Captured => asked.captures.replace(false).is_some(),
                Condition::Not(inner) => {
                    let Condition::Played(played) = &**inner else { return None };
                    asked.excluded.replace(played).is_some()
                }
                // Where each turn is one move, the side that is not to move has played the last.
                Condition::ToMove(next) if !self.model.has_long_turns => asked.mover.replace(next.opponent()).is_some(),
                Condition::Moved(who) => asked.mover.replace(*who).is_some(),
                Condition::Always(_)
                | Condition::And(_)
                | Condition::Or(_)
                | Condition::Any(_)
                | Condition::Compare(..)
                | Condition::ToMove(_)
                | Condition::Was(_)
                | Condition::Query(_) => return None,
            };
            if is_asked_twice {
                return None;
            }
        }
        Some(asked)
    }

    /// The moves of some written rules, as a noun: "a pawn's move or a `castle`".
    pub(super) fn rule_names(&self, rules: &[WrittenId]) -> String {
        let moves = self.model.move_names(rules);
        let names = moves.names.iter().map(|name| match name {
            MoveName::Piece(piece) => format!("{}'s move", with_article(piece)),
            MoveName::Rule(rule) => with_article(&self.name(rule)),
            MoveName::Both(piece, rule) => format!("{}'s {}", with_article(piece), self.name(rule)),
        });
        let names = enumeration(names, "or");
        if !moves.is_rest {
            names
        } else if moves.names.is_empty() {
            "a move".to_owned()
        } else {
            format!("a move other than {names}")
        }
    }
}
