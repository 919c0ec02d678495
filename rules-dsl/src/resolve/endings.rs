//! Endings, with the threats and the tiebreak that serve them.

use qigen_runtime::internal::{Award, Tiebreak, Who};

use super::conditions::ConditionWord;
use super::scope::Meaning;
use super::words::BuiltinWord;
use super::{Context, Resolved, Resolver, Site, Wanted};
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
            if is_final && !matches!(term.fact, Fact::Position(_)) {
                let help = "write `claim` in place of `end`: a claim reads history, and leaves the moves alone";
                return self.fail("misplaced", term.span, "an `end` cannot read the game's history", help);
            }
            match term.fact {
                Fact::Checking(_) | Fact::Chasing { .. } | Fact::Throughout(..) if ending.repetitions().is_none() => {
                    let help = "put `repeated 3 and` before it";
                    return self.fail("misplaced", term.span, "`always` is about the cycle of a repetition", help);
                }
                Fact::Chasing { .. } if !self.has_threats() => {
                    let help = "add one, such as `threat loose: piece attacks enemy piece, if not protected`";
                    return self.fail("missing", term.span, "a chase needs a `threat`, and this game has none", help);
                }
                Fact::Position(_)
                | Fact::Repeated(_)
                | Fact::Checking(_)
                | Fact::Throughout(..)
                | Fact::Chasing { .. }
                | Fact::Shuttles { .. }
                | Fact::Clock { .. } => {}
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
        while let ExprKind::Prefix(prefix @ (Prefix::Not | Prefix::Enemy), inner) = &expr.kind {
            if *prefix == Prefix::Not {
                negated = !negated;
            } else {
                cx = cx.enemy();
            }
            expr = inner;
        }
        if let Some(fact) = self.fact_of_history(expr, cx)? {
            return Ok(Term { span: whole.span, fact, negated });
        }
        let condition = self.condition(whole, Context::new(Site::Ending))?;
        Ok(Term { span: whole.span, fact: Fact::Position(condition), negated: false })
    }

    /// What an expression says of the game's history. `None` means that it is about the position alone.
    fn fact_of_history(&mut self, expr: &'a Expr, cx: Context) -> Resolved<Option<Fact>> {
        let of_position = Context { site: Site::Position, ..cx };
        let fact = if let ExprKind::Repeated(times) = &expr.kind {
            Fact::Repeated(self.whole(times, 2..=100, "the repetitions")?)
        } else if let ExprKind::AlwaysChecking = expr.kind {
            self.warn_if_no_royal(expr);
            Fact::Checking(cx.view)
        } else if let ExprKind::Throughout(inner) = &expr.kind {
            Fact::Throughout(cx.view, self.condition(inner, cx)?)
        } else if let ExprKind::Prefix(Prefix::AlwaysChasing { actively }, victims) = &expr.kind {
            Fact::Chasing { who: cx.view, actively: *actively, victims: self.zone(victims, of_position)? }
        } else if let ExprKind::Shuttles(moves, pieces) = &expr.kind {
            let pieces = self.zone(pieces, of_position);
            Fact::Shuttles { who: cx.view, moves: self.whole(moves, 3..=100, "the shuttles")?, pieces: pieces? }
        } else if let ExprKind::Plies { plies, resets, checks } = &expr.kind {
            let clock = self.set_clock(resets);
            let plies = self.whole(plies, 1..=1_000_000, "the number of plies")? as u32;
            let checks = checks.as_ref().map(|checks| self.whole(checks, 0..=1_000_000, "the number of checks"));
            clock?;
            Fact::Clock { plies, checks: checks.transpose()?.map(|checks| checks as u32) }
        } else {
            return Ok(None);
        };
        Ok(Some(fact))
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
            return self.mismatch(attack, Wanted::Special("an attack"), "`piece attacks enemy piece`");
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
        match (&expr.kind, self.meaning_of(expr)?) {
            (_, Some(Meaning::Builtin(BuiltinWord::Condition(ConditionWord::Protected)))) => Ok(protected),
            (_, Some(Meaning::Builtin(BuiltinWord::Condition(ConditionWord::Offered)))) => Ok(offered),
            (ExprKind::Prefix(Prefix::Not, inner), _) => Ok(!self.threat_counts(inner, protected, offered)?),
            (ExprKind::Infix(a, operator @ (Infix::And | Infix::Or), b), _) => {
                let (a, b) = self.both(a, b, |this, operand| this.threat_counts(operand, protected, offered))?;
                Ok(if *operator == Infix::And { a && b } else { a || b })
            }
            // Whatever else it is, the author must be told that a threat cannot ask it.
            _ => self.mismatch(expr, Wanted::Special("`protected` or `offered`"), "`not (protected or offered)`"),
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
            let slot = if let Some(Meaning::Side(side)) = this.scope.get(&owner.text) {
                &mut tiebreak.bonus[side.index()]
            } else {
                &mut tiebreak.values[this.kind(owner)?.index()]
            };
            *slot = this.decimal(points)?;
            Ok(())
        })?;
        Ok(tiebreak)
    }
}
