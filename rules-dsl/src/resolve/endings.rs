//! Endings, with the threats and the tiebreak that serve them.
//!
//! An ending's condition is cut at each outermost `and` into *terms*. A term is either about the position, or one fact
//! of the game's history, such as `repeated 3`. Only a `claim` may have the second sort, since an `end` stops the
//! moves.

use qigen_runtime::internal::{Award, Tiebreak, Who};

use super::conditions::ConditionWord;
use super::scope::Meaning;
use super::words::BuiltinWord;
use super::{Context, Resolved, Resolver, Site, Wanted};
use crate::ast::{self, Expr, ExprKind, Infix, Prefix, Word};
use crate::model::{Ending, Fact, Term, Threat};
use crate::{Diagnostic, Remedy};

/// The most parts into which `scores` may divide the point.
const MAX_PARTS: usize = 100;
/// The most that `repeated` or `shuttles` may count to.
const MAX_REPETITIONS: usize = 100;
/// The most plies or checks that a clock may count to.
const MAX_PLIES: usize = 1_000_000;

/// What is true of one attack, which is all that a threat's `if` may ask.
#[derive(Clone, Copy)]
struct Circumstances {
    is_protected: bool,
    is_offered: bool,
}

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
        let is_final = written.is_final;
        if let Some(span) = written.automatic
            && is_final
        {
            let help = "delete `, automatic`; it is for a `claim`";
            let error = Diagnostic::error("misplaced", span, "an `end` is always automatic", help);
            return self.reject(error.mended_by(Remedy::DeleteClause(span)));
        }
        let is_automatic = is_final || written.automatic.is_some();
        let ending = Ending {
            name: name.clone(),
            is_final,
            is_automatic,
            terms: terms?,
            award,
            written: written.condition.clone(),
        };
        self.check_terms(&ending)?;
        Ok(ending)
    }

    /// Fails at the first term that lacks what it needs from the rest of its ending, or of the game.
    fn check_terms(&mut self, ending: &Ending) -> Resolved<()> {
        for term in &ending.terms {
            if ending.is_final && !matches!(term.fact, Fact::Position(_)) {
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
        Ok(())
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

    /// Whether the game has a `threat`, or may have one in a statement that could not be read.
    fn has_threats(&self) -> bool {
        self.merged.may_be_unread("threat")
            || self.merged.definitions.iter().any(|definition| matches!(definition.body, ast::Body::Threat { .. }))
    }

    /// One term. A fact of history may stand behind any number of `not` and `enemy`, but in nothing else.
    fn term(&mut self, whole: &'a Expr) -> Resolved<Term> {
        let mut expr = whole;
        let mut cx = Context::new(Site::Ending);
        let mut negated = false;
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
            Fact::Repeated(self.whole(times, 2..=MAX_REPETITIONS, "the repetitions")?)
        } else if let ExprKind::AlwaysChecking = expr.kind {
            self.warn_if_no_royal(expr);
            Fact::Checking(cx.view)
        } else if let ExprKind::Throughout(inner) = &expr.kind {
            Fact::Throughout(cx.view, self.condition(inner, cx)?)
        } else if let ExprKind::Prefix(Prefix::AlwaysChasing { actively }, victims) = &expr.kind {
            Fact::Chasing { who: cx.view, actively: *actively, victims: self.zone(victims, of_position)? }
        } else if let ExprKind::Shuttles(moves, pieces) = &expr.kind {
            let pieces = self.zone(pieces, of_position);
            Fact::Shuttles {
                who: cx.view,
                moves: self.whole(moves, 3..=MAX_REPETITIONS, "the shuttles")?,
                pieces: pieces?,
            }
        } else if let ExprKind::Plies { plies, resets, checks } = &expr.kind {
            let clock = self.set_clock(resets);
            let plies = self.whole(plies, 1..=MAX_PLIES, "the number of plies")? as u32;
            let checks = checks.as_ref().map(|checks| self.whole(checks, 0..=MAX_PLIES, "the number of checks"));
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
        // A child's new claim is read before the inherited ones, so the error stands at the first.
        let message = "a position has one clock, and two claims reset it differently";
        let error =
            Diagnostic::error("duplicate", said_at, message, "name the same moves in both, or remove one claim");
        self.reject(error.also(resets.span, "the other one"))
    }

    /// A `threat`. Its `if` is decided here, for each of the four circumstances that an attack can have.
    pub(super) fn threat(&mut self, name: &Word, attack: &'a Expr, condition: Option<&Expr>) -> Resolved<Threat> {
        let ExprKind::Infix(attackers, Infix::Attacks, victims) = &attack.kind else {
            return self.mismatch(attack, Wanted::Special("an attack"), "`piece attacks enemy piece`");
        };
        let zones = self.both(&**attackers, victims, |this, zone| this.zone(zone, Context::new(Site::Position)));
        let mut counts = [[true; 2]; 2];
        if let Some(condition) = condition {
            for (is_protected, row) in [false, true].into_iter().zip(&mut counts) {
                for (is_offered, cell) in [false, true].into_iter().zip(row) {
                    *cell = self.threat_counts(condition, Circumstances { is_protected, is_offered })?;
                }
            }
        }
        let (attackers, victims) = zones?;
        Ok(Threat { name: name.clone(), attackers, victims, counts })
    }

    /// Whether a threat's `if` holds for such an attack.
    fn threat_counts(&mut self, expr: &Expr, attack: Circumstances) -> Resolved<bool> {
        match (&expr.kind, self.meaning_of(expr)?) {
            (_, Some(Meaning::Builtin(BuiltinWord::Condition(ConditionWord::Protected)))) => Ok(attack.is_protected),
            (_, Some(Meaning::Builtin(BuiltinWord::Condition(ConditionWord::Offered)))) => Ok(attack.is_offered),
            (ExprKind::Prefix(Prefix::Not, inner), _) => Ok(!self.threat_counts(inner, attack)?),
            (ExprKind::Infix(a, operator @ (Infix::And | Infix::Or), b), _) => {
                let (a, b) = self.both(a, b, |this, operand| this.threat_counts(operand, attack))?;
                Ok(if *operator == Infix::And { a && b } else { a || b })
            }
            // Whatever else it is, the author must be told that a threat cannot ask it.
            _ => self.mismatch(expr, Wanted::Special("`protected` or `offered`"), "`not (protected or offered)`"),
        }
    }

    /// A tiebreak, which gives points to kinds, for each piece, and to sides, as a bonus.
    pub(super) fn tiebreak(&mut self, name: &Word, worths: &[(Word, Word)]) -> Resolved<Tiebreak> {
        let mut tiebreak =
            Tiebreak { name: name.text.clone(), values: vec![0; self.merged.pieces.len()], bonus: [0; 2] };
        self.each(worths.iter().enumerate(), |this, (index, (owner, points))| {
            if worths[..index].iter().any(|(earlier, _)| earlier.text == owner.text) {
                let message = format!("`{}` is given points twice", owner.text);
                return this.fail("duplicate", owner.span, message, "keep one");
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
