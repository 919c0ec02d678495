//! Endings, with the threats and the tiebreak that serve them.

use qigen_runtime::internal::{Award, Tiebreak, Who};

use super::scope::Meaning;
use super::{Context, Resolved, Resolver, Site};
use crate::ast::{self, Expr, ExprKind, Infix, Prefix, Word};
use crate::model::{Ending, Fact, Term, Threat};
use crate::{Diagnostic, Remedy};

const MAX_PARTS: usize = 100;

impl<'a> Resolver<'a> {
    pub(super) fn ending(&mut self, name: &Word, written: &'a ast::Ending) -> Resolved<Ending> {
        let terms = self.each(written.condition.chain(Infix::And), Self::term);
        let award = match &written.award {
            ast::Award::Win => Award::Winner(Who::Own),
            ast::Award::Loss => Award::Winner(Who::Enemy),
            ast::Award::Wins(side) => Award::Winner(Who::Fixed(self.side(side)?)),
            ast::Award::Draw => Award::Draw,
            ast::Award::Arbiter => Award::Arbiter,
            ast::Award::Scores(fraction) => self.share(fraction)?,
        };
        let (is_final, condition) = (written.is_final, written.condition.clone());
        if let Some(span) = written.automatic.filter(|_| is_final) {
            let help = "delete `, automatic`; it is for a `claim`";
            let error = Diagnostic::error("misplaced", span, "an `end` is always automatic", help);
            return self.reject(error.mended_by(Remedy::DeleteClause(span)));
        }
        let is_automatic = is_final || written.automatic.is_some();
        let ending = Ending { name: name.clone(), is_final, is_automatic, terms: terms?, award, written: condition };
        for term in &ending.terms {
            match term.fact {
                Fact::Position(_) => {}
                _ if is_final => {
                    let help = "write `claim` in place of `end`: a claim reads history, and leaves the moves alone";
                    return self.fail("misplaced", term.span, "an `end` cannot read the game's history", help);
                }
                Fact::Checking(_) | Fact::Chasing { .. } | Fact::Throughout(..) if ending.repetitions().is_none() => {
                    let help = "put `repeated 3 and` before it";
                    return self.fail("misplaced", term.span, "`always` is about the cycle of a repetition", help);
                }
                Fact::Chasing { .. } if !self.has_threats() => {
                    let help = "add one, such as `threat loose: piece attacks enemy piece, if not protected`";
                    return self.fail("missing", term.span, "a chase needs a `threat`, and this game has none", help);
                }
                _ => {}
            }
        }
        Ok(ending)
    }

    /// `scores PARTS/WHOLE`, in its plainest form.
    fn share(&mut self, [parts, whole]: &[Word; 2]) -> Resolved<Award> {
        let whole = self.whole(whole, 1..=MAX_PARTS, "the parts of a point")?;
        let parts = self.whole(parts, 0..=whole, "a side's parts of the point")?;
        let common = (1..=whole).rfind(|factor| parts % factor == 0 && whole % factor == 0).unwrap_or(1);
        Ok(match (parts / common, whole / common) {
            (0, _) => Award::Winner(Who::Enemy),
            (1, 1) => Award::Winner(Who::Own),
            (1, 2) => Award::Draw,
            (parts, whole) => Award::Share { parts: parts as u8, whole: whole as u8 },
        })
    }

    fn has_threats(&self) -> bool {
        self.merged.may_be_unread("threat")
            || self.merged.definitions.iter().any(|definition| matches!(definition.body, ast::Body::Threat { .. }))
    }

    fn term(&mut self, whole: &'a Expr) -> Resolved<Term> {
        let (mut expr, mut cx, mut negated) = (whole, Context::new(Site::Ending), false);
        let fact = loop {
            match &expr.kind {
                ExprKind::Prefix(Prefix::Not, inner) => (expr, negated) = (inner, !negated),
                ExprKind::Prefix(Prefix::Enemy, inner) => (expr, cx) = (inner, cx.enemy()),
                ExprKind::Repeated(times) => break Fact::Repeated(self.whole(times, 2..=100, "the repetitions")?),
                ExprKind::AlwaysChecking => {
                    self.warn_if_no_royal(expr);
                    break Fact::Checking(cx.view);
                }
                ExprKind::Throughout(inner) => break Fact::Throughout(cx.view, self.condition(inner, cx)?),
                &ExprKind::Prefix(Prefix::AlwaysChasing { actively }, ref victims) => {
                    let victims = self.zone(victims, Context { site: Site::Position, ..cx })?;
                    break Fact::Chasing { who: cx.view, actively, victims };
                }
                ExprKind::Shuttles(moves, pieces) => {
                    let pieces = self.zone(pieces, Context { site: Site::Position, ..cx });
                    break Fact::Shuttles {
                        who: cx.view,
                        moves: self.whole(moves, 3..=100, "the shuttles")?,
                        pieces: pieces?,
                    };
                }
                ExprKind::Plies { plies, resets, checks } => {
                    let clock = self.set_clock(resets);
                    let plies = self.whole(plies, 1..=1_000_000, "the number of plies")? as u32;
                    let checks =
                        checks.as_ref().map(|checks| self.whole(checks, 0..=1_000_000, "the number of checks"));
                    clock?;
                    break Fact::Clock { plies, checks: checks.transpose()?.map(|checks| checks as u32) };
                }
                _ => {
                    negated = false;
                    break Fact::Position(self.condition(whole, Context::new(Site::Ending))?);
                }
            }
        };
        Ok(Term { span: whole.span, fact, negated })
    }

    /// Reads the moves after `plies without`. A position has one clock, so all claims must agree on them.
    fn set_clock(&mut self, resets: &'a Expr) -> Resolved<()> {
        let clock = self.move_set(resets)?;
        let (first, said_at) = self.clock.get_or_insert_with(|| (clock.clone(), resets.span)).clone();
        if first == clock {
            return Ok(());
        }
        let message = "a position has one clock, and two claims reset it differently";
        let error =
            Diagnostic::error("duplicate", said_at, message, "name the same moves in both, or remove one claim");
        self.reject(error.also(resets.span, "the other one"))
    }

    pub(super) fn threat(&mut self, name: &Word, attack: &'a Expr, condition: Option<&Expr>) -> Resolved<Threat> {
        let ExprKind::Infix(attackers, Infix::Attacks, victims) = &attack.kind else {
            return self.mismatch(attack, "an attack", "`piece attacks enemy piece`");
        };
        let zones = self.both(&**attackers, victims, |this, zone| this.zone(zone, Context::new(Site::Position)));
        let mut counts = [[true; 2]; 2];
        for (protected, row) in [false, true].into_iter().zip(&mut counts) {
            for (offered, cell) in [false, true].into_iter().zip(row) {
                *cell = condition.map_or(Ok(true), |condition| self.threat_counts(condition, protected, offered))?;
            }
        }
        let (attackers, victims) = zones?;
        Ok(Threat { name: name.clone(), attackers, victims, counts })
    }

    fn threat_counts(&mut self, expr: &Expr, protected: bool, offered: bool) -> Resolved<bool> {
        match &expr.kind {
            ExprKind::Name(name) if name == "protected" => Ok(protected),
            ExprKind::Name(name) if name == "offered" => Ok(offered),
            ExprKind::Prefix(Prefix::Not, inner) => Ok(!self.threat_counts(inner, protected, offered)?),
            ExprKind::Infix(a, operator @ (Infix::And | Infix::Or), b) => {
                let (a, b) = self.both(a, b, |this, operand| this.threat_counts(operand, protected, offered))?;
                Ok(if *operator == Infix::And { a && b } else { a || b })
            }
            _ => self.mismatch(expr, "`protected` or `offered`", "`not (protected or offered)`"),
        }
    }

    pub(super) fn tiebreak(&mut self, name: &Word, worths: &[(Word, Word)]) -> Resolved<Tiebreak> {
        let mut tiebreak =
            Tiebreak { name: name.text.clone(), values: vec![0; self.merged.pieces.len()], bonus: [0; 2] };
        self.each(worths.iter().enumerate(), |this, (index, (owner, points))| {
            if worths[..index].iter().any(|(earlier, _)| earlier.text == owner.text) {
                return this.fail(
                    "duplicate",
                    owner.span,
                    format!("`{}` is given points twice", owner.text),
                    "keep one",
                );
            }
            let slot = match this.scope.get(&owner.text) {
                Some(Meaning::Side(side)) => &mut tiebreak.bonus[side.index()],
                _ => &mut tiebreak.values[this.kind(owner)?.index()],
            };
            *slot = this.decimal(points)?;
            Ok(())
        })?;
        Ok(tiebreak)
    }
}
