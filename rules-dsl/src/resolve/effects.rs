//! What a move does once its piece has travelled: its effects, its second action, and the `after` rules.

use qigen_runtime::Kind;
use qigen_runtime::internal::{Arrival, Source};

use super::scope::Meaning;
use super::{Context, Resolved, Resolver, Site};
use crate::ast::{self, Body, ClauseKind, Expr, Word};
use crate::model::{self, After, Condition, Effect, Zone};

impl<'a> Resolver<'a> {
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
        let model::MoveSet { captures, rules, others, .. } = moves?;
        let played = match rules.len() {
            count if count == self.scope.rules.len() => Condition::Always(true),
            0 => Condition::Always(false),
            _ => Condition::Played(rules),
        };
        conditions.push(Condition::one_of([played, others].into_iter().chain(captures.then_some(Condition::Captured))));
        Ok(After { name: name.text.clone(), condition: Condition::all(conditions), effects })
    }

    pub(super) fn effect(&mut self, clause: &'a ClauseKind) -> Option<Resolved<Effect>> {
        let cx = Context::new(Site::Effect);
        Some(match clause {
            ClauseKind::Removes(zone) => self.zone(zone, cx).map(Effect::Removes),
            ClauseKind::Converts(zone) => self.zone(zone, cx).map(Effect::Converts),
            ClauseKind::Places(piece, zone) => {
                let (zone, is_neutral) = (self.zone(zone, cx), self.scope.get(&piece.text).is_some_and(is_neutral));
                let kind = if is_neutral { Ok(None) } else { self.kind(piece).map(Some) };
                kind.and_then(|kind| Ok(Effect::Places(kind, zone?)))
            }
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

    /// The pieces and the squares of a second action.
    pub(super) fn sequel(
        &mut self,
        source: Source,
        pieces: &'a Expr,
        zone: Option<&'a Expr>,
    ) -> Resolved<(Vec<Arrival>, Zone)> {
        let anywhere = Ok(Zone::Fixed([self.board.squares; 2]));
        let zone = zone.map_or(anywhere, |zone| self.zone(zone, Context::new(Site::If { captures: false })));
        let kinds: Vec<Option<Kind>> = match (self.meaning_of(pieces)?.is_some_and(is_neutral), source) {
            (true, Source::Hand) => {
                return self.fail(
                    "wrong-sort",
                    pieces.span,
                    "no hand holds a neutral piece",
                    "write `place` or `move` for `drop`",
                );
            }
            (true, _) => vec![None],
            (false, Source::Board) => {
                let help = "name the piece that `neutral` declares; a side's own pieces follow by `drop` or `place`";
                return self.fail("wrong-sort", pieces.span, "a second action moves only a neutral piece", help);
            }
            (false, _) => self.kinds(pieces)?.iter().map(Some).collect(),
        };
        if kinds.is_empty() {
            return self.fail("wrong-sort", pieces.span, "this leaves no piece to follow", "name at least one");
        }
        Ok((kinds.into_iter().map(|kind| Arrival { kind, source }).collect(), zone?))
    }
}

fn is_neutral(meaning: Meaning) -> bool {
    matches!(meaning, Meaning::Definition(ast::Definition { body: Body::Neutral(_), .. }))
}
