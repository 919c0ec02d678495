//! Conditions and the terms of endings, as whole sentences. The words for each query are in [`English::query`].

use qigen_runtime::internal::Who;

use super::demands::Demand;
use super::{Determiner, English, Head, Joint, Phrase, Role, Voice};
use crate::model::{Condition, Direction, Fact, Query, Term, Zone};

impl English<'_> {
    /// A sentence that says the condition holds, or that it does not.
    pub fn statement(&self, condition: &Condition, truth: bool) -> Phrase {
        if let Some(named) = self.condition_name(condition, truth) {
            return named.into();
        }
        let which = self.which_move;
        let was = if truth { "was" } else { "was not" };
        let last_move_was = |moves: &str| Phrase::from(format!("{which} move {was} {moves}"));
        match condition {
            Condition::Always(holds) => {
                (if *holds == truth { "(this always holds)" } else { "(this never holds)" }).into()
            }
            Condition::Not(inner) => self.statement(inner, !truth),
            Condition::And(operands) => match self.move_noun(operands) {
                Some(moves) => last_move_was(&moves),
                None => self.statements(Joint::And, operands, truth),
            },
            Condition::Or(operands) => self.statements(Joint::Or, operands, truth),
            Condition::Any(zone) => self.existence(zone, truth),
            Condition::Compare(a, comparison, b) => {
                self.comparison(a, if truth { *comparison } else { comparison.opposite() }, b)
            }
            Condition::ToMove(who) => {
                format!("{} to move", self.player_is(if truth { *who } else { who.opponent() }, true)).into()
            }
            Condition::Moved(who) => last_move_was(&format!("played by {}", self.player(*who))),
            Condition::Query(query) => self.query(query, truth),
            Condition::Captured => last_move_was("a capture"),
            Condition::Played(rules) => last_move_was(&self.rule_names(rules)),
            Condition::Was(earlier) => match self.move_noun(&(**earlier).clone().into_conjuncts()) {
                Some(moves) => format!("the move before {which} {was} {moves}").into(),
                None => self.in_the_past().statement(earlier, truth).after(format!("before {which} move,")).open(),
            },
        }
    }

    /// The sentences for the operands of an `and` or an `or`, joined.
    fn statements(&self, joint: Joint, operands: &[Condition], truth: bool) -> Phrase {
        let operands = self.with_sides_joined(joint, operands);
        let sentences = operands.iter().map(|operand| self.statement(operand, truth));
        Phrase::joined(Role::Statement, joint.under(truth), sentences)
    }

    /// A sentence that says a query holds, or that it does not.
    fn query(&self, query: &Query, truth: bool) -> Phrase {
        match query {
            Query::Sees(watchers, seen, direction) => self.sight(watchers, seen, direction, truth),
            Query::InCheck(who) => format!("{} in check", self.player_is(*who, truth)).into(),
            Query::NoMoves(who) => match (truth, self.voice) {
                (true, Voice::Referee(_)) => format!("{} no legal move", self.player_has(*who)).into(),
                (true, Voice::Rulebook) => {
                    format!("{} to move but without a legal move", self.player_is(*who, true)).into()
                }
                (false, _) => format!("{} left to move without a legal move", self.player_is(*who, false)).into(),
            },
            Query::Harmless(who) => {
                let piece = if truth { "no piece" } else { "a piece" };
                format!("{} {piece} that could ever give check", self.player_has(*who)).into()
            }
            Query::Legal(who, wanted) => {
                let after = self.clone().after_the_move().statement(wanted, true);
                let can = match truth {
                    true => format!("{} to move, with a legal move after which", self.player_is(*who, true)),
                    false => format!("{} no legal move now after which", self.player_has(*who)),
                };
                after.after(can).open()
            }
            Query::Threatens(who, wanted) => {
                let threatening = format!("{} threatening", self.player_is(*who, truth));
                if **wanted == Condition::mated(who.opponent()) {
                    return format!("{threatening} mate").into();
                }
                let after = self.clone().after_the_move().statement(wanted, true);
                after.after(format!("{threatening}, without giving check, a move after which")).open()
            }
        }
    }

    /// The operands, with each pair of neighbours that ask the same of the two sides' pieces made into one.
    ///
    /// `any X` is resolved to one operand for each side. Joined again, they are told as "a pawn of either side".
    fn with_sides_joined(&self, joint: Joint, operands: &[Condition]) -> Vec<Condition> {
        // "A or B" joins as it is, and "not A and not B" as the denial of that.
        let positive =
            |operand: &Condition| if joint == Joint::Or { operand.clone() } else { operand.clone().negated() };
        let mut joined: Vec<Condition> = Vec::new();
        for operand in operands {
            if let (Some(Condition::Any(earlier)), Condition::Any(later)) =
                (joined.last().map(positive), positive(operand))
                && let both = Zone::Or(Box::new(earlier), Box::new(later))
                && self.occupants(&both).is_some_and(|occupants| occupants.of_both_sides().is_some())
            {
                joined.pop();
                joined.push(positive(&Condition::Any(both)));
            } else {
                joined.push(operand.clone());
            }
        }
        joined
    }

    /// A sentence that tells a condition by the statement's name for it, or failing that for its opposite.
    fn condition_name(&self, condition: &Condition, truth: bool) -> Option<String> {
        let is_opposite = |named: &Condition| matches!(named, Condition::Not(inner) if **inner == *condition);
        let (alias, holds) = match self.aliases.iter().find(|alias| alias.condition() == Some(condition)) {
            Some(same) => (same, truth),
            None => {
                let opposite = self.aliases.iter().find(|alias| alias.condition().is_some_and(is_opposite))?;
                (opposite, !truth)
            }
        };
        let is_impartial = alias.view == Who::Own && condition.is_mutual();
        let whose = if is_impartial { String::new() } else { format!(" for {}", self.player(alias.view)) };
        Some(format!("{} {}{whose}", self.name(&alias.name), self.verb("hold", "held", holds)))
    }

    /// A sentence that says a zone has a square, or none.
    ///
    /// It takes the first of these forms that fits: "the arrival square is empty", "you have a rook", "an enemy pawn is
    /// on rank 2", "there is a square that ...".
    fn existence(&self, zone: &Zone, truth: bool) -> Phrase {
        if let Some(parts) = self.alternatives(zone) {
            return Phrase::joined(
                Role::Statement,
                Joint::Or.under(truth),
                parts.iter().map(|part| self.existence(part, truth)),
            );
        }
        let determiner = if truth { Determiner::Some } else { Determiner::No };
        let mut demands = self.demands(zone);
        if let Some(end) = self.take_end(&mut demands) {
            return self.demands_predicate(&demands, Head::Square, truth).after(end);
        }
        if let [Demand::Holds(occupants)] = demands[..]
            && let Some((who, kinds)) = occupants.of_one_side()
        {
            let pieces = determiner.before(&self.kind_words(kinds, "", ""));
            return format!("{} {pieces}{}", self.player_has(who), self.on_the_board()).into();
        }
        match demands[..] {
            [Demand::Holds(occupants), ref rest @ ..] if truth && occupants.are_one_noun() && !rest.is_empty() => {
                self.demands_predicate(rest, Head::Piece, true).after(self.pieces(occupants, determiner))
            }
            _ => self.noun(zone, determiner, Head::Square).after(format!("there {}", self.is(true))),
        }
    }

    /// The words " on the board", which need saying only in a game where pieces can be in hand too.
    pub(super) fn on_the_board(&self) -> &'static str {
        if self.model.has_hands { " on the board" } else { "" }
    }

    /// A sentence that says one of the `watchers` has an open line to a square of `seen`, or that none has.
    fn sight(&self, watchers: &Zone, seen: &Zone, direction: &[Direction; 2], truth: bool) -> Phrase {
        let has = self.tense("has", "had");
        let ways = self.ways(direction);
        // One square "has no open line", where of many "no rook has an open line".
        let is_one = matches!(watchers, Zone::Origin | Zone::Target);
        let determiner = if truth || is_one { Determiner::Some } else { Determiner::No };
        let watcher = self.noun(watchers, determiner, Head::Square).bracketed_if_open();
        let line = if is_one && !truth { "no" } else { "an" };
        self.noun(seen, Determiner::Some, Head::Square).after(format!("{watcher} {has} {line} open line {ways} to"))
    }

    /// A sentence that says one term of an ending holds.
    pub fn term(&self, term: &Term) -> Phrase {
        let truth = !term.negated;
        let did = |plain: &str, past: &str| if truth { past.to_owned() } else { format!("did not {plain}") };
        let pieces = |zone| self.noun(zone, Determiner::Some, Head::Piece);
        match &term.fact {
            Fact::Position(condition) => self.statement(condition, true),
            Fact::Repeated(times) => {
                format!("the position {} stood {times} times", if truth { "has" } else { "has not" }).into()
            }
            Fact::Checking(who) => {
                format!("{} {} check with every move of that cycle", self.player(*who), did("give", "gave")).into()
            }
            Fact::Throughout(who, condition) => {
                let each = if truth { "after each" } else { "it is not so that after each" };
                self.statement(condition, true)
                    .after(format!("{each} of {} turns in that cycle,", self.possessive(*who)))
                    .open()
            }
            Fact::Chasing { who, actively, victims } => {
                let manner = if *actively { ", by a new attack at least once," } else { "," };
                let player = self.player(*who);
                let chased = did("chase", "chased");
                pieces(victims).after(format!(
                    "{player} {chased} one and the same piece with every move of that cycle{manner} namely"
                ))
            }
            Fact::Shuttles { who, moves, pieces: zone } => {
                let made = format!("{} {} {moves} moves to and fro", self.player(*who), did("just make", "just made"));
                pieces(zone).after(format!("{made}, none a capture or played in check, with one piece, namely"))
            }
            Fact::Clock { plies, checks } => {
                let count = if truth { plies.to_string() } else { format!("fewer than {plies}") };
                let more = checks.map(|checks| format!(" (and two more for each check beyond {checks} by one side)"));
                format!(
                    "{count} plies{} have passed without {}",
                    more.unwrap_or_default(),
                    self.moves(&self.model.clock)
                )
                .into()
            }
        }
    }
}
