//! Which moves an `on` or `limits` rule is about.
//!
//! Such a rule names a set of moves, such as `walk | capture`. Its *hosts* are the bases of its piece that have a move
//! in that set. Where only some of a host's moves are in it, a clause narrows them: above, all the moves of `walk`
//! count, and each other base that can capture is a host with the clause `capture`.

use super::Resolver;
use crate::model::{BaseId, Clause, Condition, Host, Limit, OnRule, Rule};

impl Resolver<'_> {
    pub(super) fn hosts(&self, on_rule: &OnRule, bases: &[Rule]) -> Vec<Host> {
        let span = self.scope.rule(on_rule.source).path_span;
        let mut hosts = Vec::new();
        for (index, base) in BaseId::enumerate(bases) {
            // A change of kind is added only to a rule that has none of its own.
            if base.kind != on_rule.kind || on_rule.becomes.is_some() && base.becomes != [None] {
                continue;
            }
            let covered = self.covered(base, on_rule);
            if covered != Condition::Always(false) {
                let narrowing = self.narrowing(&covered).map(|limit| Clause { span, limit });
                hosts.push(Host { base: index, narrowing });
            }
        }
        hosts
    }

    /// The limit that leaves just the moves that are [`Resolver::covered`]. `None` means that all of them are.
    fn narrowing(&self, covered: &Condition) -> Option<Limit> {
        if *covered == Condition::Always(true) {
            return None;
        }
        if *covered == Condition::Captured {
            return Some(Limit::Capture);
        }
        if *covered == Condition::Captured.negated() {
            return Some(Limit::Quiet);
        }
        let before_the_move = |atom: &Condition| {
            if *atom == Condition::Captured { Condition::takes_on_target(self.scope.all_kinds) } else { atom.clone() }
        };
        Some(Limit::If(covered.rewrite(&before_the_move)))
    }

    /// Which of a base's moves an `on` rule is about, by who is to move and by whether the move captures.
    ///
    /// What a `removes` will take is not known before the move, so each move of such a rule counts as a capture.
    fn covered(&self, base: &Rule, on_rule: &OnRule) -> Condition {
        let moves = &on_rule.moves;
        if moves.names(base) || self.scope.rule(on_rule.source).only_keeps() {
            return Condition::Always(true);
        }
        let captures = if moves.captures { Condition::Captured } else { Condition::Always(false) };
        let is_in_set = Condition::one_of([captures, moves.others.clone()]);
        // A set of moves speaks of the position after the move, and a clause of the one before it.
        is_in_set.rewrite(&|atom| match atom {
            Condition::Captured if base.consequences.removes() => Condition::Always(true),
            Condition::Captured if base.takes(self.scope.all_kinds).is_empty() => Condition::Always(false),
            Condition::Played(rules) => Condition::Always(rules.contains(&base.path_source())),
            Condition::ToMove(waiting) => Condition::ToMove(waiting.opponent()),
            Condition::Moved(mover) => Condition::ToMove(*mover),
            Condition::Always(_)
            | Condition::Not(_)
            | Condition::And(_)
            | Condition::Or(_)
            | Condition::Any(_)
            | Condition::Compare(..)
            | Condition::Captured
            | Condition::Was(_)
            | Condition::Query(_) => atom.clone(),
        })
    }
}
