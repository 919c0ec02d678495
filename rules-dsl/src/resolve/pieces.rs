//! Pieces, and their rules of movement.

use std::collections::HashMap;
use std::sync::Arc;

use qigen_runtime::{Kind, Side};

use super::zones::union;
use super::{Context, Resolved, Resolver, Site};
use crate::analysis::{MAX_ROUTES, TooManyRoutes, expand};
use crate::ast::{self, ClauseKind, Word};
use crate::diagnostic::suggest;
use crate::merge::MergedPiece;
use crate::model::{Clause, Condition, Limit, Path, Piece, Route, Royal, Rule, Zone};
use crate::{Diagnostic, Span};

impl<'a> Resolver<'a> {
    /// The pieces by kind, and the most royal ones that a side may have.
    pub(super) fn pieces(&mut self) -> (Vec<Piece>, usize) {
        let (mut letters, mut royal_limit) = (HashMap::new(), 1);
        let pieces = self.merged.pieces.iter().map(|piece| {
            self.check_letters(piece, &mut letters);
            self.check_likeness(piece);
            let royal = match &piece.royalty {
                Some(ast::Royalty::Royal { limit, condition: written }) => {
                    let limit = limit.as_ref().map(|limit| self.whole(limit, 1..=256, "the number of royal pieces"));
                    royal_limit = royal_limit.max(limit.and_then(Result::ok).unwrap_or(1));
                    let condition =
                        written.as_ref().and_then(|expr| self.condition(expr, Context::new(Site::Royal)).ok());
                    Some(Royal { condition: condition.unwrap_or(Condition::Always(true)), written: written.clone() })
                }
                _ => None,
            };
            let texts = |words: &[Word]| words.iter().map(|word| word.text.clone()).collect();
            Piece { name: piece.name.clone(), letters: texts(&piece.letters), glyphs: texts(&piece.glyphs), royal }
        });
        let pieces: Vec<Piece> = pieces.collect();
        if pieces.is_empty() && self.merged.unread.is_empty() {
            let (span, help) =
                (self.merged.header.name.span, "add one, such as `piece guard G { walk: step diagonal }`");
            self.report.add(Diagnostic::error("missing", span, "this variant has no piece", help));
        }
        (pieces, royal_limit)
    }

    fn check_letters(&mut self, piece: &'a MergedPiece, taken: &mut HashMap<&'a str, (&'a Word, &'a Word)>) {
        let name = &piece.name;
        if piece.letters.is_empty() && !self.merged.may_be_unread(&name.text) {
            let lettered = self.merged.pieces.iter().filter(|other| !other.letters.is_empty());
            let otherwise = format!("a new piece needs one, as in `piece {} X`", name.text);
            let help = suggest(&name.text, lettered.map(|other| &*other.name.text), &otherwise);
            self.report.add(Diagnostic::error(
                "no-letter",
                name.span,
                format!("the {} has no letter", name.text),
                help,
            ));
        }
        for letter in &piece.letters {
            let Some(other) = taken.insert(&letter.text, (letter, name)) else { continue };
            let mut rivals = [other, (letter, name)];
            rivals.sort_by_key(|(letter, _)| (std::cmp::Reverse(letter.span.file), letter.span.start));
            let [(first, owner), (second, _)] = rivals;
            let message = format!("`{}` is already the letter of the {}", letter.text, owner.text);
            let error = Diagnostic::error("shared-letter", second.span, message, "choose a letter that no piece has");
            self.report.add(error.also(first.span, "given here"));
        }
        for glyph in piece
            .glyphs
            .iter()
            .filter(|g| !(1..=4).contains(&g.text.chars().count()) || g.text.contains(char::is_control))
        {
            let help = "give the one or two characters that stand for it on a board";
            self.report.add(Diagnostic::error("out-of-range", glyph.span, "this is no character for a piece", help));
        }
    }

    /// Checks that each piece after `like` exists, and does not lead back.
    fn check_likeness(&mut self, piece: &'a MergedPiece) {
        for model in &piece.like {
            let (mut pending, mut seen) = (vec![&*model.text], Vec::new());
            while let Some(name) = pending.pop() {
                if !seen.contains(&name) {
                    seen.push(name);
                    pending.extend(self.merged.piece(name).iter().flat_map(|next| &next.like).map(|word| &*word.text));
                }
            }
            if self.kind(model).is_ok() && seen.contains(&&*piece.name.text) {
                let message = format!("the {} is like itself", piece.name.text);
                self.report.add(Diagnostic::error(
                    "circular",
                    model.span,
                    message,
                    "write out one of the pieces' rules",
                ));
            }
        }
    }

    pub(super) fn rules(&mut self) -> Vec<Rule> {
        let mut known: HashMap<Span, [Arc<[Route]>; 2]> = HashMap::new();
        let written = self.scope.rules.clone();
        written.into_iter().filter_map(|(kind, rule)| self.rule(kind, rule, &mut known).ok()).collect()
    }

    /// Resolves a rule. `known` has the routes of those that another piece has too.
    fn rule(
        &mut self,
        kind: Kind,
        written: &'a ast::Rule,
        known: &mut HashMap<Span, [Arc<[Route]>; 2]>,
    ) -> Resolved<Rule> {
        let is_quiet = written.clauses.iter().any(|clause| matches!(clause.kind, ClauseKind::Quiet));
        let captures = !is_quiet && !matches!(written.path, ast::Path::Stay);
        let path = self.path(written, Context::new(Site::Ends { captures }));
        let clauses = self.each(&written.clauses, |this, clause| this.clauses(written, clause, captures));
        let becomes = self.forms(kind, written)?;
        let (path, landing) = path?;
        let clauses: Vec<Clause> = landing.into_iter().chain(clauses?.into_iter().flatten()).collect();

        let routes = match known.get(&written.span) {
            Some(routes) => routes.clone(),
            None => self.routes(written, &path, &clauses)?,
        };
        known.insert(written.span, routes.clone());
        Ok(Rule { kind, written: written.clone(), path, clauses, becomes, actions: Vec::new(), routes })
    }

    fn routes(&mut self, written: &ast::Rule, path: &Path, clauses: &[Clause]) -> Resolved<[Arc<[Route]>; 2]> {
        let was_exhausted = self.routes_left == 0;
        match Side::BOTH.map(|side| expand(&self.board, path, clauses, side, &mut self.routes_left)) {
            [Ok(first), Ok(second)] => Ok([first.into(), second.into()]),
            _ if was_exhausted => Err(super::Reported),
            [Err(TooManyRoutes), _] | [_, Err(TooManyRoutes)] => {
                let message = format!("with this path, the game's moves have over {MAX_ROUTES} routes");
                self.fail("limit", written.path_span, message, "use fewer legs, or give them shorter ranges")
            }
        }
    }

    /// The path, and for a jump the clause that says where to.
    fn path(&mut self, rule: &'a ast::Rule, cx: Context) -> Resolved<(Path, Option<Clause>)> {
        Ok(match &rule.path {
            ast::Path::Stay => (Path::Stay, None),
            ast::Path::Legs(legs) => (Path::Legs(self.legs(legs, cx)?), None),
            ast::Path::Jump(zone) => {
                (Path::Jump, Some(Clause { span: rule.path_span, limit: Limit::To(self.zone(zone, cx)?) }))
            }
        })
    }

    fn clauses(&mut self, rule: &ast::Rule, clause: &'a ast::Clause, captures: bool) -> Resolved<Vec<Clause>> {
        let ends = Context::new(Site::Ends { captures });
        let hops = matches!(&rule.path, ast::Path::Legs(legs) if legs.iter().any(|leg| leg.gait == ast::Gait::Hop));
        let limits = match &clause.kind {
            ClauseKind::From(zone) => vec![Limit::From(self.zone(zone, ends)?)],
            ClauseKind::To(zone) => vec![Limit::To(self.zone(zone, ends)?)],
            ClauseKind::Within(zone) => {
                let parts = self.parts(zone, ends)?;
                match self.own_part(&parts) {
                    Some(part) => vec![Limit::From(union(parts)), Limit::To(part)],
                    None => {
                        let holds = |end: Zone, part: &Zone| Condition::any(end.and(part.clone()));
                        let both =
                            parts.iter().map(|p| Condition::all([holds(Zone::Origin, p), holds(Zone::Target, p)]));
                        vec![Limit::If(Condition::one_of(both))]
                    }
                }
            }
            ClauseKind::Quiet => vec![Limit::Quiet],
            ClauseKind::Capture => vec![Limit::Capture],
            ClauseKind::Takes(_) if !captures => {
                return self.fail(
                    "misplaced",
                    clause.span,
                    "this rule never captures",
                    "delete `takes`, or let it capture",
                );
            }
            ClauseKind::Takes(kinds) => vec![Limit::Takes(self.kinds(kinds)?)],
            ClauseKind::Over(_) if !hops => {
                return self.fail(
                    "misplaced",
                    clause.span,
                    "this rule never hops",
                    "delete `over`, or use `hop` in the path",
                );
            }
            ClauseKind::Over(kinds) => vec![Limit::Over(self.kinds(kinds)?)],
            // Each operand of an `and` is a clause, so that a refusal can name the one that fails.
            ClauseKind::If(condition) => {
                return self.each(condition.chain(ast::Infix::And), |this, part| {
                    let condition = this.condition(part, Context::new(Site::If { captures }))?;
                    Ok(Clause { span: part.span, limit: Limit::If(condition) })
                });
            }
            ClauseKind::Becomes(_) | ClauseKind::Optional => Vec::new(),
        };
        Ok(limits.into_iter().map(|limit| Clause { span: clause.span, limit }).collect())
    }

    /// What the piece may be after the move, from `becomes` and `optional`.
    fn forms(&mut self, kind: Kind, rule: &'a ast::Rule) -> Resolved<Vec<Option<Kind>>> {
        let optional = rule.clauses.iter().find(|clause| matches!(clause.kind, ClauseKind::Optional));
        let mut changes = rule.clauses.iter().filter_map(|clause| match &clause.kind {
            ClauseKind::Becomes(kinds) => Some((clause.span, kinds)),
            _ => None,
        });
        let (span, kinds) = match (changes.next(), changes.next(), optional) {
            (_, Some((second, _)), _) => {
                return self.fail("duplicate", second, "a rule has one `becomes`", "offer a choice with `|`");
            }
            (None, _, Some(optional)) => {
                return self.fail(
                    "misplaced",
                    optional.span,
                    "there is nothing to decline",
                    "`optional` goes with `becomes`",
                );
            }
            (None, _, None) => return Ok(vec![None]),
            (Some(change), ..) => change,
        };
        let kinds = self.kinds(kinds)?;
        if kinds.is_empty() {
            return self.fail("wrong-sort", span, "this leaves no kind to become", "name at least one piece");
        }
        let stays = (optional.is_some() || kinds.contains(kind)).then_some(None);
        Ok(stays.into_iter().chain(kinds.iter().filter(|&new| new != kind).map(Some)).collect())
    }
}
