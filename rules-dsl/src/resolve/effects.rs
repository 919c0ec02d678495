//! What a move does once its piece has travelled: its effects, its second action, and the `after` rules.

use std::sync::Arc;

use qigen_runtime::internal::{Newcomer, SecondPiece, Source};
use qigen_runtime::{Kind, SquareSet};

use super::scope::Meaning;
use super::words::BuiltinWord;
use super::zones::ZoneWord;
use super::{Context, Reported, Resolved, Resolver, Site};
use crate::Span;
use crate::ast::{self, Body, ClauseKind, Expr, Word};
use crate::model::{After, Condition, Destination, Effect, KindSet, MoveSet, Zone};

impl<'a> Resolver<'a> {
    /// An `after` rule, whose set of moves and whose `if` clauses become one condition.
    pub(super) fn after(&mut self, name: &Word, moves: &'a Expr, clauses: &'a [ast::Clause]) -> Resolved<After> {
        let mut conditions = Vec::new();
        let mut effects = Vec::new();
        let moves = self.move_set(moves);
        self.each(clauses, |this, clause| {
            if let ClauseKind::Limit(ast::Limit::If(condition)) = &clause.kind {
                conditions.push(this.condition(condition, Context::new(Site::Effect))?);
            } else if let ClauseKind::Effect(effect) = &clause.kind
                && effect.suits_after_rule()
            {
                effects.extend(this.effect(effect, clause.span)?);
            } else {
                let help = "it may have `if`, `sets`, `marks`, `unmarks` and `moves again`; an `on` rule may have more";
                return this.fail("misplaced", clause.span, "an `after` rule cannot have this", help);
            }
            Ok(())
        })?;
        conditions.push(self.was_played(moves?));
        Ok(After { name: name.text.clone(), condition: Condition::all(conditions), effects })
    }

    /// The condition that the last move is in a set. One that names every rule needs no memory of which was played.
    fn was_played(&self, moves: MoveSet) -> Condition {
        let MoveSet { captures, rules, mut others, .. } = moves;
        let all_rules = self.scope.rules.len();
        if self.has_long_turns() {
            // `white's move` says no more here than who has moved.
            let is_any_move = |atom: &Condition| matches!(atom, Condition::Played(rules) if rules.len() == all_rules);
            others = others.rewrite(&|atom| if is_any_move(atom) { Condition::Always(true) } else { atom.clone() });
        }
        let played = match rules.len() {
            count if count == all_rules => Condition::Always(true),
            0 => Condition::Always(false),
            _ => Condition::Played(rules),
        };
        let captured = if captures { Condition::Captured } else { Condition::Always(false) };
        Condition::one_of([played, others, captured])
    }

    /// The effect that is written at `span`, unless it is not about the victim in hand.
    pub(super) fn effect(&mut self, effect: &'a ast::Effect, span: Span) -> Resolved<Option<Effect>> {
        let cx = Context::new(Site::Effect);
        Ok(Some(match effect {
            ast::Effect::Removes(zone) => Effect::Removes(self.zone(zone, cx)?),
            ast::Effect::Converts(zone) => Effect::Converts(self.zone(zone, cx)?),
            ast::Effect::Gives(zone) => Effect::Gives(self.zone(zone, cx)?),
            ast::Effect::Places { is_enemy, piece, zone } => {
                let zone = self.zone(zone, cx);
                let newcomer = self.newcomer(piece, *is_enemy)?;
                // A side that got another royal piece could have more than it may. To name one is an error, but
                // `mover` and `victim` stand for many kinds, so the effect only skips the royal ones.
                let is_royal = matches!(newcomer, Newcomer::Enemy(kind) if self.is_royal(kind));
                let nowhere = Zone::Fixed([SquareSet::EMPTY; 2]);
                Effect::Places(newcomer, zone.map(|zone| if is_royal { nowhere } else { zone })?)
            }
            ast::Effect::SendsTo([pieces, room]) => {
                let (pieces, room) = self.both(pieces, room, |this, zone| this.zone(zone, cx))?;
                Effect::Sends(pieces, Destination::Zone(room))
            }
            ast::Effect::SendsBy([pieces, direction]) => {
                let pieces = self.zone(pieces, cx);
                let steps = self.absolute_direction(direction, cx);
                let steps = self.steps(direction.span, &steps?)?;
                Effect::Sends(pieces?, Destination::Step(Arc::new(steps)))
            }
            ast::Effect::Returns([kinds, room]) => {
                let kinds = self.kinds(kinds);
                let room = self.zone(room, cx);
                if (kinds? & self.victim(span, cx)?).is_empty() {
                    // The zone is not needed for this victim, but an error in it still counts.
                    return room.map(|_| None);
                }
                Effect::Returns(room?)
            }
            ast::Effect::Marks { zone, mark, is_set } => {
                let zone = self.zone(zone, cx);
                let build = if *is_set { Effect::Marks } else { Effect::Unmarks };
                build(self.mark(mark)?, zone?)
            }
            ast::Effect::Sets(counter, value) => {
                let value = self.number(value, cx);
                Effect::Sets(self.counter(counter)?, value?)
            }
            ast::Effect::MovesAgain => Effect::MovesAgain,
        }))
    }

    /// Whether some rule lets a side keep the turn.
    pub(super) fn has_long_turns(&self) -> bool {
        let afters = self.merged.definitions.iter().flat_map(|definition| definition.body.clauses());
        let rules = self.scope.rules.iter().flat_map(|(_, rule)| &rule.clauses);
        rules.chain(afters).any(ast::Clause::keeps_turn)
    }

    /// The piece that a `places` puts down: a neutral one, a named kind, or the kind of the `mover` or the `victim`.
    fn newcomer(&mut self, piece: &Word, is_enemy: bool) -> Resolved<Newcomer> {
        let cx = Context::new(Site::Effect);
        let meaning = self.scope.get(&piece.text);
        // A neutral piece cannot be the enemy's, so after `enemy` it is left for `kind` to refuse.
        if meaning.is_some_and(is_neutral) && !is_enemy {
            return Ok(Newcomer::Neutral(self.label(piece)?.tag));
        }
        let kinds = if let Some(Meaning::Builtin(BuiltinWord::Zone(ZoneWord::Mover))) = meaning {
            self.mover(piece.span, cx)?
        } else if let Some(Meaning::Builtin(BuiltinWord::Zone(ZoneWord::Victim))) = meaning {
            self.victim(piece.span, cx)?
        } else {
            let kind = self.kind(piece)?;
            if is_enemy && self.is_royal(kind) {
                let message = "no effect gives the enemy a royal piece";
                return self.fail("wrong-sort", piece.span, message, "name a piece that is not royal");
            }
            KindSet::single(kind)
        };
        // An effect is read anew for each mover and each victim, so the set has just one kind.
        let kind = kinds.iter().next().ok_or(Reported)?;
        Ok(if is_enemy { Newcomer::Enemy(kind) } else { Newcomer::Own(kind) })
    }

    fn is_royal(&self, kind: Kind) -> bool {
        matches!(self.merged.pieces[kind.index()].royalty, Some(ast::Royalty::Royal { .. }))
    }

    /// The pieces and the squares of a second action.
    pub(super) fn second_action(
        &mut self,
        source: ast::PieceSource,
        pieces: &'a Expr,
        zone: Option<&'a Expr>,
    ) -> Resolved<(Vec<SecondPiece>, Zone)> {
        let source = match source {
            ast::PieceSource::Hand => Source::Hand,
            ast::PieceSource::Supply => Source::Supply,
            ast::PieceSource::Board => Source::Board,
        };
        let anywhere = Ok(Zone::Fixed([self.board.squares; 2]));
        let zone = zone.map_or(anywhere, |zone| self.zone(zone, Context::new(Site::If { captures: false })));
        let meaning = self.meaning_of(pieces)?;
        let neutral =
            if let Some(Meaning::Definition(ast::Definition { name, body: Body::Neutral { .. }, .. })) = meaning {
                Some(self.label(name)?)
            } else {
                None
            };
        let kinds: Vec<Option<Kind>> = match (neutral.is_some(), source) {
            (true, Source::Hand) => {
                let help = "write `place` or `move` for `drop`";
                return self.fail("wrong-sort", pieces.span, "no hand holds a neutral piece", help);
            }
            (true, Source::Supply | Source::Board) => vec![None],
            (false, Source::Board) => {
                let help = "name the piece that `neutral` declares; a side's own pieces follow by `drop` or `place`";
                return self.fail("wrong-sort", pieces.span, "a second action moves only a neutral piece", help);
            }
            (false, Source::Hand | Source::Supply) => self.kinds(pieces)?.iter().map(Some).collect(),
        };
        if kinds.is_empty() {
            return self.fail("wrong-sort", pieces.span, "this leaves no piece to follow", "name at least one");
        }
        let tag = neutral.and_then(|label| label.tag);
        Ok((kinds.into_iter().map(|kind| SecondPiece { kind, tag, source }).collect(), zone?))
    }
}

fn is_neutral(meaning: Meaning) -> bool {
    matches!(meaning, Meaning::Definition(ast::Definition { body: Body::Neutral { .. }, .. }))
}
