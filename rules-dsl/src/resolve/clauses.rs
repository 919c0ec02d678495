//! The clauses of a rule: what narrows its moves, and what they do.

use qigen_runtime::internal::Mark;
use qigen_runtime::{Kind, Side};

use super::scope::Meaning;
use super::zones::union;
use super::{Context, Resolved, Resolver, Site};
use crate::ast::{self, Body, ClauseKind, Expr, ExprKind, Word};
use crate::model::{self, After, Clause, Condition, Deeds, Effect, Limit, Meeting, Piece, Zone};

/// A rule's clauses, resolved.
#[derive(Clone, Debug, Default)]
pub(super) struct Terms {
    pub clauses: Vec<Clause>,
    pub deeds: Deeds,
    /// The kinds after `becomes`, if it has one. They are none for `reverse` on a piece with one face.
    pub becomes: Option<Vec<Kind>>,
    pub is_optional: bool,
}

/// Whether a rule does nothing but keep the victims of all captures. It then need not tell captures from other moves.
pub(super) fn only_keeps(rule: &ast::Rule) -> bool {
    matches!(&rule.path, ast::Path::On(Expr { kind: ExprKind::Name(name), .. }) if name == "capture")
        && rule.clauses.iter().all(|clause| matches!(clause.kind, ClauseKind::ToHand))
}

/// Whether a rule's moves may take what stands on their targets.
pub(super) fn may_capture(rule: &ast::Rule) -> bool {
    let is_peaceful = |clause: &ast::Clause| matches!(clause.kind, ClauseKind::Quiet | ClauseKind::Meets(_));
    matches!(rule.path, ast::Path::Legs(_) | ast::Path::Jump(_)) && !rule.clauses.iter().any(is_peaceful)
}

impl<'a> Resolver<'a> {
    pub(super) fn terms(&mut self, pieces: &[Piece], kind: Kind, rule: &'a ast::Rule) -> Resolved<Terms> {
        let mut terms = Terms::default();
        // Landings need their meeting, wherever that is written.
        let mut clauses: Vec<&ast::Clause> = rule.clauses.iter().collect();
        clauses.sort_by_key(|clause| matches!(clause.kind, ClauseKind::Lands { .. } | ClauseKind::Optional));
        self.each(clauses, |this, clause| {
            if let Some((message, help)) = misplacement(rule, &clause.kind, &terms) {
                return this.fail("misplaced", clause.span, message, help);
            }
            match &clause.kind {
                ClauseKind::Becomes(kinds) => terms.becomes = Some(this.new_kinds(pieces, kind, rule, kinds)?),
                ClauseKind::Optional => terms.is_optional = true,
                ClauseKind::Safely => terms.deeds.safely = true,
                ClauseKind::ToHand => terms.deeds.keeps = true,
                ClauseKind::Meets(kinds) => {
                    terms.deeds.meeting = Some(Meeting { partners: this.kinds(kinds)?, landings: [None; 2] });
                }
                ClauseKind::Lands { is_partner, square } => {
                    let square = this.square(square)?;
                    let squares =
                        Side::BOTH.map(|side| if side == Side::First { square } else { this.board.opposite(square) });
                    terms
                        .deeds
                        .meeting
                        .iter_mut()
                        .for_each(|meeting| meeting.landings[usize::from(*is_partner)] = Some(squares));
                }
                _ => match this.effect(&clause.kind) {
                    Some(effect) => terms.deeds.effects.push(effect?),
                    None => terms.clauses.extend(this.limits(clause, may_capture(rule))?),
                },
            }
            Ok(())
        })?;
        Ok(terms)
    }

    pub(super) fn after(&mut self, name: &Word, moves: &'a Expr, clauses: &'a [ast::Clause]) -> Resolved<After> {
        let (mut conditions, mut effects) = (Vec::new(), Vec::new());
        let moves = self.move_set(moves);
        self.each(clauses, |this, clause| {
            match (&clause.kind, this.effect(&clause.kind)) {
                (ClauseKind::If(condition), _) => {
                    conditions.push(this.condition(condition, Context::new(Site::Effect))?)
                }
                (ClauseKind::Marks { .. } | ClauseKind::Sets(..), Some(effect)) => effects.push(effect?),
                _ => {
                    let help = "it may have `if`, `sets`, `marks` and `unmarks`; an `on` rule may have more";
                    return this.fail("misplaced", clause.span, "an `after` rule cannot have this", help);
                }
            }
            Ok(())
        })?;
        let model::MoveSet { captures, rules } = moves?;
        let played = match rules.len() {
            count if count == self.scope.rules.len() => Condition::Always(true),
            0 => Condition::Always(false),
            _ => Condition::Played(rules),
        };
        conditions.push(Condition::one_of([played].into_iter().chain(captures.then_some(Condition::Captured))));
        Ok(After { name: name.text.clone(), condition: Condition::all(conditions), effects })
    }

    fn effect(&mut self, clause: &'a ClauseKind) -> Option<Resolved<Effect>> {
        let cx = Context::new(Site::Effect);
        Some(match clause {
            ClauseKind::Removes(zone) => self.zone(zone, cx).map(Effect::Removes),
            ClauseKind::Marks { zone, mark, is_set } => {
                let (zone, build) = (self.zone(zone, cx), if *is_set { Effect::Marks } else { Effect::Unmarks });
                self.mark(mark).and_then(|mark| Ok(build(mark, zone?)))
            }
            ClauseKind::Sets(counter, value) => {
                let value = self.number(value, cx);
                self.counter(counter).and_then(|counter| Ok(Effect::Sets(counter, value?)))
            }
            _ => return None,
        })
    }

    fn mark(&mut self, word: &Word) -> Resolved<Mark> {
        self.word_as(word, "a mark", |meaning| match meaning {
            Meaning::Definition(&ast::Definition { body: Body::Mark(mark), .. }) => Some(mark),
            _ => None,
        })
    }

    pub(super) fn counter(&mut self, word: &Word) -> Resolved<usize> {
        self.word_as(word, "a counter", |meaning| {
            matches!(meaning, Meaning::Definition(ast::Definition { body: Body::Counter(_), .. })).then_some(())
        })?;
        let counters = self.merged.definitions.iter().filter(|definition| matches!(definition.body, Body::Counter(_)));
        Ok(counters.take_while(|counter| counter.name.text != word.text).count())
    }

    fn new_kinds(&mut self, pieces: &[Piece], kind: Kind, rule: &ast::Rule, expr: &'a Expr) -> Resolved<Vec<Kind>> {
        let is_reverse = matches!(&expr.kind, ExprKind::Name(name) if name == "reverse");
        let kinds: Vec<Kind> = if is_reverse {
            model::reverse(pieces, kind).into_iter().collect()
        } else {
            self.kinds(expr)?.iter().collect()
        };
        if kinds.is_empty() && !(is_reverse && matches!(rule.path, ast::Path::On(_))) {
            let help = "name at least one piece; `reverse` needs one whose letter is this one's after a `+`";
            return self.fail("wrong-sort", expr.span, "this leaves no kind to become", help);
        }
        Ok(kinds)
    }

    fn limits(&mut self, clause: &'a ast::Clause, captures: bool) -> Resolved<Vec<Clause>> {
        let ends = Context::new(Site::Ends { captures });
        let holds = |end: Zone, zone: &Zone| Condition::any(end.and(zone.clone()));
        let limits = match &clause.kind {
            ClauseKind::From(zone) => vec![Limit::From(self.zone(zone, ends)?)],
            ClauseKind::To(zone) => vec![Limit::To(self.zone(zone, ends)?)],
            ClauseKind::FromOrTo(zone) => {
                let zone = self.zone(zone, ends)?;
                vec![Limit::If(Condition::one_of([holds(Zone::Origin, &zone), holds(Zone::Target, &zone)]))]
            }
            ClauseKind::Within(zone) => {
                let parts = self.parts(zone, ends)?;
                match self.own_part(&parts) {
                    Some(part) => vec![Limit::From(union(parts)), Limit::To(part)],
                    None => {
                        let both = parts
                            .iter()
                            .map(|part| Condition::all([holds(Zone::Origin, part), holds(Zone::Target, part)]));
                        vec![Limit::If(Condition::one_of(both))]
                    }
                }
            }
            ClauseKind::Quiet => vec![Limit::Quiet],
            ClauseKind::Capture => vec![Limit::Capture],
            ClauseKind::Takes(kinds) => vec![Limit::Takes(self.kinds(kinds)?)],
            ClauseKind::Over(kinds) => vec![Limit::Over(self.kinds(kinds)?)],
            // Each operand of an `and` is a clause, so that a refusal can name the one that fails.
            ClauseKind::If(condition) => {
                return self.each(condition.chain(ast::Infix::And), |this, part| {
                    let condition = this.condition(part, Context::new(Site::If { captures }))?;
                    Ok(Clause { span: part.span, limit: Limit::If(condition) })
                });
            }
            _ => Vec::new(),
        };
        Ok(limits.into_iter().map(|limit| Clause { span: clause.span, limit }).collect())
    }
}

/// What is wrong with a clause in its rule, given the clauses before it, and the way out.
fn misplacement(rule: &ast::Rule, clause: &ClauseKind, terms: &Terms) -> Option<(&'static str, &'static str)> {
    use ClauseKind::{Becomes, Capture, From, FromOrTo, Lands, Meets, Optional, Over, Quiet, Safely, Takes};
    let has = |wanted: fn(&ClauseKind) -> bool| rule.clauses.iter().any(|clause| wanted(&clause.kind));
    let hops = matches!(&rule.path, ast::Path::Legs(legs) if legs.iter().any(|leg| leg.gait == ast::Gait::Hop));
    let travels = matches!(rule.path, ast::Path::Legs(_) | ast::Path::Jump(_));
    Some(match clause {
        Quiet | Capture | Takes(_) | Over(_) if matches!(rule.path, ast::Path::On(_)) => {
            ("an `on` rule has no path for this to be about", "say it in the rule with the path, or write `on capture`")
        }
        From(_) | FromOrTo(_) if matches!(rule.path, ast::Path::Drop) => ("a drop comes from no square", "use `to`"),
        Meets(_) | Safely if !travels => {
            ("this needs a path across the board", "put it in a rule with `step`, `slide`, `hop` or `jump`")
        }
        Quiet | Capture if has(|other| matches!(other, Meets(_))) => {
            ("this rule ends on a partner", "delete this, or `meets`")
        }
        Takes(_) if !may_capture(rule) => ("this rule never captures", "delete `takes`, or let it capture"),
        Over(_) if !hops => ("this rule never hops", "delete `over`, or use `hop` in the path"),
        Lands { .. } if !has(|other| matches!(other, Meets(_))) => {
            ("only a move with a partner lands elsewhere", "add `meets` and its kind")
        }
        Optional if !has(|other| matches!(other, Becomes(_))) => {
            ("there is nothing to decline", "`optional` goes with `becomes`")
        }
        Becomes(_) if terms.becomes.is_some() => ("a rule has one `becomes`", "offer a choice with `|`"),
        _ => return None,
    })
}
