//! The clauses of a rule: what narrows its moves, and what they do.

use qigen_runtime::Kind;
use qigen_sort::Order;

use super::zones::union;
use super::{Context, Resolved, Resolver, Site, cost};
use crate::Span;
use crate::ast::{self, ClauseKind, Expr, ExprKind};
use crate::model::{self, Clause, Condition, Consequences, Limit, PartnerMove, Piece, SecondAction, Zone};

/// All that a rule says besides its path.
#[derive(Clone, Debug, Default)]
pub(super) struct Terms {
    /// What narrows the moves.
    pub clauses: Vec<Clause>,
    pub consequences: Consequences,
    /// The kinds after `becomes`, if it has one. They are none for `reverse` on a piece with one face.
    pub becomes: Option<Vec<Kind>>,
    /// Whether the piece may decline the `becomes`.
    pub is_optional: bool,
}

/// Whether a rule's moves may take what stands on their targets.
fn may_capture(rule: &ast::Rule) -> bool {
    let is_peaceful =
        |clause: &ast::Clause| matches!(clause.kind, ClauseKind::Limit(ast::Limit::Quiet) | ClauseKind::Meets(_));
    matches!(rule.path, ast::Path::Legs(_) | ast::Path::Jump(_) | ast::Path::As(_))
        && !rule.clauses.iter().any(is_peaceful)
}

/// Whether a rule's moves may take anything in a way that is an attack, on their targets or elsewhere.
pub(super) fn may_attack(rule: &ast::Rule) -> bool {
    may_capture(rule)
        || rule.takes_in_passing()
        || rule.clauses.iter().any(|clause| matches!(clause.kind, ClauseKind::Captures(_)))
}

impl<'a> Resolver<'a> {
    /// The clauses of a rule, as they read for the piece `kind`.
    pub(super) fn terms(&mut self, pieces: &[Piece], kind: Kind, rule: &'a ast::Rule) -> Resolved<Terms> {
        let mut terms = Terms::default();
        terms.consequences.is_supplied = matches!(rule.path, ast::Path::Drop { is_held: false });
        let attacks = self.decides_attacks(kind, rule)?;
        // Landings need their partner move, wherever that is written.
        let mut clauses: Vec<&ast::Clause> = rule.clauses.iter().collect();
        clauses.order_by_key(|clause| matches!(clause.kind, ClauseKind::Lands { .. } | ClauseKind::Optional));
        self.each(clauses, |this, clause| {
            if let Some((message, help)) = misplacement(rule, &clause.kind, &terms) {
                return this.fail("misplaced", clause.span, message, help);
            }
            match &clause.kind {
                ClauseKind::Becomes(kinds) => terms.becomes = Some(this.new_kinds(pieces, kind, rule, kinds)?),
                ClauseKind::Optional => terms.is_optional = true,
                ClauseKind::Safely => terms.consequences.safely = true,
                ClauseKind::ToHand => terms.consequences.keeps = true,
                ClauseKind::Captures(zone) => {
                    let zone = this.zone(zone, Context::new(Site::If { captures: true }))?;
                    terms.consequences.captures = Some(match terms.consequences.captures.take() {
                        Some(earlier) => zone.or(earlier),
                        None => zone,
                    });
                }
                &ClauseKind::Then { source, ref pieces, ref zone, is_optional } => {
                    let (second_pieces, zone) = this.second_action(source, pieces, zone.as_ref())?;
                    terms.consequences.second_action =
                        Some(SecondAction { name: rule.name.text.clone(), second_pieces, zone, is_optional });
                }
                ClauseKind::Meets(kinds) => {
                    terms.consequences.partner_move =
                        Some(PartnerMove { partners: this.kinds(kinds)?, landings: [None; 2] });
                }
                ClauseKind::Lands { is_partner, square } => {
                    let square = this.square(square)?;
                    // The partner move is missing only if the rule's `meets` has an error, which has been reported.
                    if let Some(partner_move) = &mut terms.consequences.partner_move {
                        let [leader_landing, partner_landing] = &mut partner_move.landings;
                        let landing = if *is_partner { partner_landing } else { leader_landing };
                        *landing = Some([square, this.board.opposite(square)]);
                    }
                }
                ClauseKind::Effect(effect) => {
                    let effect = this.for_each_victim(|this| this.effect(effect, clause.span))?;
                    terms.consequences.effects.push(effect);
                }
                ClauseKind::Limit(limit) => terms.clauses.extend(this.limits(limit, clause.span, attacks)?),
            }
            Ok(())
        })?;
        Ok(terms)
    }

    /// Whether a rule's clauses have a say in what its piece attacks. Those of a `limits` rule do if it may narrow a
    /// rule that attacks.
    fn decides_attacks(&mut self, kind: Kind, rule: &'a ast::Rule) -> Resolved<bool> {
        let ast::Path::Limits(moves) = &rule.path else { return Ok(may_attack(rule)) };
        let moves = self.move_set(moves)?;
        let is_by_name = !moves.captures && moves.others == Condition::Always(false);
        let mut own = self.scope.each_rule().filter(|&(_, owner, _)| owner == kind);
        Ok(own.any(|(index, _, other)| may_attack(other) && (!is_by_name || moves.rules.contains(&index))))
    }

    /// The kinds after `becomes`. They may be none only for `reverse` in an `on` rule, which all pieces may share.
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

    /// The model's clauses for one written limit. `captures` is whether it has a say in what its piece attacks.
    fn limits(&mut self, limit: &'a ast::Limit, span: Span, captures: bool) -> Resolved<Vec<Clause>> {
        let ends = Context::new(Site::Ends { captures });
        let limits = match limit {
            ast::Limit::From(zone) => vec![Limit::From(self.zone(zone, ends)?)],
            ast::Limit::To(zone) => vec![Limit::To(self.zone(zone, ends)?)],
            ast::Limit::FromOrTo(zone) => {
                let zone = self.zone(zone, ends)?;
                vec![Limit::If(Condition::one_of([is_in(Zone::Origin, &zone), is_in(Zone::Target, &zone)]))]
            }
            ast::Limit::Within(zone) => self.within(zone, span, ends)?,
            ast::Limit::Quiet => vec![Limit::Quiet],
            ast::Limit::Capture => vec![Limit::Capture],
            ast::Limit::Takes(kinds) => vec![Limit::Takes(self.kinds(kinds)?)],
            ast::Limit::Over(kinds) => vec![Limit::Over(self.kinds(kinds)?)],
            // Each operand of an `and` is a clause, so that a refusal can name the one that fails.
            ast::Limit::If(condition) => {
                return self.each(condition.chain(ast::Infix::And), |this, part| {
                    let condition = this.condition(part, Context::new(Site::If { captures }))?;
                    Ok(Clause { span: part.span, limit: Limit::If(condition) })
                });
            }
        };
        Ok(limits.into_iter().map(|limit| Clause { span, limit }).collect())
    }

    /// `within ZONE`: both ends of the move are in one part of the zone. Fixed parts give a `from` and a `to`, which
    /// can be folded into the routes.
    fn within(&mut self, zone: &'a Expr, span: Span, cx: Context) -> Resolved<Vec<Limit>> {
        let parts = self.zone_parts(zone, cx)?;
        if let Some(own_part) = self.own_part(span, &parts)? {
            return Ok(vec![Limit::From(union(parts)), Limit::To(own_part)]);
        }
        self.spend(span, cost::of_within(parts.len()))?;
        let has_both_ends = |part| Condition::all([is_in(Zone::Origin, part), is_in(Zone::Target, part)]);
        Ok(vec![Limit::If(Condition::one_of(parts.iter().map(has_both_ends)))])
    }
}

/// The condition that one end of the move is in a zone.
fn is_in(end: Zone, zone: &Zone) -> Condition {
    Condition::any(end.and(zone.clone()))
}

/// The message and the help for a clause that does not suit its rule, whose earlier clauses gave `terms`.
fn misplacement(rule: &ast::Rule, clause: &ClauseKind, terms: &Terms) -> Option<(&'static str, &'static str)> {
    use ClauseKind::{Becomes, Captures, Effect, Lands, Limit, Meets, Optional, Safely, Then, ToHand};
    let travels = matches!(rule.path, ast::Path::Legs(_) | ast::Path::Jump(_));
    if matches!(rule.path, ast::Path::Limits(_)) {
        let narrows = matches!(clause, Limit(_));
        return (!narrows).then_some(("a `limits` rule only narrows moves", "put this in an `on` rule"));
    }
    Some(match clause {
        Limit(limit) => return misplaced_limit(rule, limit),
        Captures(_) if matches!(rule.path, ast::Path::On(_) | ast::Path::Drop { .. }) => {
            ("only a piece's own move on the board can attack", "write `removes`, or put it in the rule with the path")
        }
        // The lender's clauses may ask about attacks, which would then depend on them.
        Captures(_) if matches!(rule.path, ast::Path::As(_)) => {
            ("a borrowed move captures only as it does for its lender", "write `removes`, which gives no check")
        }
        Meets(_) | Safely if !travels => {
            ("this needs a path across the board", "put it in a rule with `step`, `slide`, `hop` or `jump`")
        }
        Lands { .. } if !has_partner(rule) => {
            ("only a move with a partner lands elsewhere", "add `meets` and its kind")
        }
        Optional if !rule.clauses.iter().any(|other| matches!(other.kind, Becomes(_))) => {
            ("there is nothing to decline", "`optional` goes with `becomes`; a second action has `then may`")
        }
        Then { .. } if terms.consequences.second_action.is_some() => {
            ("a move has one second action", "offer a choice of pieces with `|`")
        }
        Becomes(_) if terms.becomes.is_some() => ("a rule has one `becomes`", "offer a choice with `|`"),
        Effect(_) | Becomes(_) | Optional | Meets(_) | Lands { .. } | Safely | Captures(_) | Then { .. } | ToHand => {
            return None;
        }
    })
}

/// The message and the help for a limit that does not suit its rule, which is no `limits` rule.
fn misplaced_limit(rule: &ast::Rule, limit: &ast::Limit) -> Option<(&'static str, &'static str)> {
    use ast::Limit::{Capture, From, FromOrTo, If, Over, Quiet, Takes, To, Within};
    let hops = matches!(&rule.path, ast::Path::Legs(legs) if legs.iter().any(|leg| leg.gait == ast::Gait::Hop));
    Some(match limit {
        Quiet | Capture | Takes(_) | Over(_) if matches!(rule.path, ast::Path::On(_)) => (
            "an `on` rule has no path for this to be about",
            "write `on capture`, or `limits` for `on` to narrow the moves",
        ),
        From(_) | FromOrTo(_) if matches!(rule.path, ast::Path::Drop { .. }) => {
            ("a drop comes from no square", "use `to`")
        }
        Quiet | Capture if has_partner(rule) => ("this rule ends on a partner", "delete this, or `meets`"),
        Takes(_) if !may_attack(rule) => ("this rule never captures", "delete `takes`, or let it capture"),
        Over(_) if !hops => ("this rule never hops", "delete `over`, or use `hop` in the path"),
        From(_) | To(_) | FromOrTo(_) | Within(_) | Quiet | Capture | Takes(_) | Over(_) | If(_) => return None,
    })
}

fn has_partner(rule: &ast::Rule) -> bool {
    rule.clauses.iter().any(|clause| matches!(clause.kind, ClauseKind::Meets(_)))
}
