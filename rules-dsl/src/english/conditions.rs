//! Conditions, the terms of endings, and sets of moves.

use qigen_runtime::internal::Who;
use qigen_text::enumeration;

use super::zones::Demand;
use super::{Determiner, English, Head, Joint, Phrase, Role, Voice, with_article};
use crate::model::{Condition, Direction, Fact, MoveName, MoveSet, Query, Term, WrittenId, Zone};

impl English<'_> {
    /// A sentence that says the condition holds, or that it does not.
    pub fn statement(&self, condition: &Condition, truth: bool) -> Phrase {
        if let Some(named) = self.condition_name(condition, truth) {
            return named.into();
        }
        let was = if truth { "was" } else { "was not" };
        let last_move_was = |moves: &str| Phrase::from(format!("{} {was} {moves}", self.last_move));
        let list = |joint: Joint, operands: &[Condition]| {
            let operands = self.with_sides_joined(joint, operands);
            Phrase::joined(
                Role::Statement,
                joint.given(truth),
                operands.iter().map(|operand| self.statement(operand, truth)),
            )
        };
        match condition {
            Condition::Always(holds) => {
                (if *holds == truth { "(this always holds)" } else { "(this never holds)" }).into()
            }
            Condition::Not(inner) => self.statement(inner, !truth),
            Condition::And(operands) => {
                self.move_noun(operands).map_or_else(|| list(Joint::And, operands), |moves| last_move_was(&moves))
            }
            Condition::Or(operands) => list(Joint::Or, operands),
            Condition::Any(zone) => self.exists(zone, truth),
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
                Some(moves) => {
                    format!("the move before {} {was} {moves}", self.last_move.trim_end_matches(" move")).into()
                }
                None => {
                    self.in_the_past().statement(earlier, truth).after(format!("before {},", self.last_move)).open()
                }
            },
        }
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
                let after = Self { last_move: "that move", ..self.clone() }.statement(wanted, true);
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
                let after = Self { last_move: "that move", ..self.clone() }.statement(wanted, true);
                after.after(format!("{threatening}, without giving check, a move after which")).open()
            }
        }
    }

    /// `any X` is resolved to one operand for each side. This makes one of them again.
    fn with_sides_joined(&self, joint: Joint, operands: &[Condition]) -> Vec<Condition> {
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

    fn condition_name(&self, condition: &Condition, truth: bool) -> Option<String> {
        let is_opposite = |named: &Condition| matches!(named, Condition::Not(inner) if **inner == *condition);
        let named = || self.aliases.iter().filter_map(|alias| Some((alias, alias.condition()?)));
        let same = named().find(|(_, named)| *named == condition).map(|(alias, _)| (alias, truth));
        let (alias, truth) =
            same.or_else(|| named().find(|(_, named)| is_opposite(named)).map(|(alias, _)| (alias, !truth)))?;
        let is_impartial = alias.view == Who::Own && condition.is_mutual();
        let whose = if is_impartial { String::new() } else { format!(" for {}", self.player(alias.view)) };
        Some(format!("{} {}{whose}", self.name(&alias.name), self.verb("hold", "held", truth)))
    }

    /// That a zone has a square, or none.
    fn exists(&self, zone: &Zone, truth: bool) -> Phrase {
        if let Some(parts) = self.alternatives(zone) {
            return Phrase::joined(
                Role::Statement,
                Joint::Or.given(truth),
                parts.iter().map(|part| self.exists(part, truth)),
            );
        }
        let determiner = if truth { Determiner::Some } else { Determiner::No };
        let mut demands = self.demands(zone);
        if let Some(end) = self.take_end(&mut demands) {
            return self.meets(&demands, Head::Square, truth).after(end);
        }
        if let [Demand::Holds(occupants)] = demands[..]
            && let Some((who, kinds)) = occupants.of_one_side()
        {
            let pieces = determiner.before(&self.kind_words(kinds, "", ""));
            return format!("{} {pieces}{}", self.player_has(who), self.on_the_board()).into();
        }
        match demands[..] {
            [Demand::Holds(occupants), ref rest @ ..] if truth && occupants.are_one_noun() && !rest.is_empty() => {
                self.meets(rest, Head::Piece, true).after(self.pieces(occupants, determiner))
            }
            _ => self.noun(zone, determiner, Head::Square).after(format!("there {}", self.is(true))),
        }
    }

    /// It needs saying only where pieces can be in hand too.
    pub(super) fn on_the_board(&self) -> &'static str {
        if self.model.has_hands { " on the board" } else { "" }
    }

    fn sight(&self, watchers: &Zone, seen: &Zone, direction: &[Direction; 2], truth: bool) -> Phrase {
        let (has, ways) = (self.tense("has", "had"), self.ways(direction));
        let is_one = matches!(watchers, Zone::Origin | Zone::Target);
        let determiner = if truth || is_one { Determiner::Some } else { Determiner::No };
        let watcher = self.noun(watchers, determiner, Head::Square).closed();
        let line = if is_one && !truth { "no" } else { "an" };
        self.noun(seen, Determiner::Some, Head::Square).after(format!("{watcher} {has} {line} open line {ways} to"))
    }

    /// One term of an ending, as it holds.
    pub fn term(&self, term: &Term) -> Phrase {
        let truth = !term.negated;
        let did = |deed: &str, past: &str| if truth { past.to_owned() } else { format!("did not {deed}") };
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
                let (player, chased) = (self.player(*who), did("chase", "chased"));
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

    /// `a capture or a pawn's move`.
    pub fn moves(&self, moves: &MoveSet) -> String {
        let captures = moves.captures.then(|| "a capture".to_owned());
        let rules = (!moves.rules.is_empty()).then(|| self.rule_names(&moves.rules));
        let others =
            moves.others.clone().into_disjuncts().into_iter().filter(|other| *other != Condition::Always(false));
        let teller = self.clone().after_the_move();
        let others = others.map(|other| {
            self.move_noun(&other.clone().into_conjuncts())
                .unwrap_or_else(|| format!("a move such that {}", teller.statement(&other, true).closed()))
        });
        enumeration(captures.into_iter().chain(rules).chain(others), "or")
    }

    /// The moves after which some conditions all hold, if they name rules or the captures, and perhaps their side.
    fn move_noun(&self, operands: &[Condition]) -> Option<String> {
        let (mut rules, mut excluded, mut captures, mut mover) = (None, None, None, None);
        for operand in operands {
            let is_first = match operand {
                Condition::Played(played) => rules.replace(played).is_none(),
                Condition::Captured => captures.replace(true).is_none(),
                Condition::Not(inner) if **inner == Condition::Captured => captures.replace(false).is_none(),
                Condition::Not(inner) => {
                    let Condition::Played(played) = &**inner else { return None };
                    excluded.replace(played).is_none()
                }
                Condition::ToMove(waiting) if !self.model.has_long_turns => mover.replace(waiting.opponent()).is_none(),
                Condition::Moved(who) => mover.replace(*who).is_none(),
                Condition::Always(_)
                | Condition::And(_)
                | Condition::Or(_)
                | Condition::Any(_)
                | Condition::Compare(..)
                | Condition::ToMove(_)
                | Condition::Was(_)
                | Condition::Query(_) => false,
            };
            is_first.then_some(())?;
        }
        let noun = match (rules.map(|rules| self.rule_names(rules)), captures) {
            (None, None) => return None,
            (None, Some(true)) => "a capture".to_owned(),
            (None, Some(false)) => "a move without a capture".to_owned(),
            (Some(rules), None) => rules,
            (Some(rules), Some(true)) => format!("a capture by {rules}"),
            (Some(rules), Some(false)) => format!("{rules} without a capture"),
        };
        let noun = excluded
            .map_or_else(|| noun.clone(), |excluded| format!("{noun} other than {}", self.rule_names(excluded)));
        Some(mover.map_or_else(|| noun.clone(), |mover| format!("{noun}, played by {}", self.player(mover))))
    }

    pub(super) fn rule_names(&self, rules: &[WrittenId]) -> String {
        let moves = self.model.move_names(rules);
        let names = moves.names.iter().map(|name| match name {
            MoveName::Piece(piece) => format!("{}'s move", with_article(piece)),
            MoveName::Rule(rule) => with_article(&self.name(rule)),
            MoveName::Both(piece, rule) => format!("{}'s {}", with_article(piece), self.name(rule)),
        });
        match (moves.is_rest, enumeration(names, "or")) {
            (true, none) if none.is_empty() => "a move".to_owned(),
            (true, names) => format!("a move other than {names}"),
            (false, names) => names,
        }
    }
}
