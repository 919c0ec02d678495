//! The choice of how each move is found legal, and the argument that the choice is right.
//!
//! # What must be matched
//!
//! The interpreter defines legality. It plays the move on a copy of the position, and allows it if afterwards
//!
//! 1. the mover is not in check,
//! 2. no prohibition (a `forbid` rule) holds, and
//! 3. the mover has no more royal pieces than its limit.
//!
//! A move that goes `safely` must also pass those tests at each *stop*: its origin, and each square on its way. A stop
//! is judged as if the piece had ended there, by a move of which nothing is remembered.
//!
//! To do the same is a *trial*, which is always right, and slow. So a shortcut need only know when it is exact, and
//! leave the rest to trials. [`Analysis::method`] picks one for each action:
//!
//! | Method | Moves | In chess or a variant |
//! |---|---|---|
//! | `Masks` | One piece that is not royal goes to one square, and nothing else changes | A knight's move, a drop |
//! | `Royal` | The royal piece does so, and stays royal | The king's step |
//! | `Castling` | The royal piece moves `safely` with a partner | Castling |
//! | `Removal` | A piece that is not royal moves, and empties squares that geometry bounds | En passant, an explosion |
//! | `Trial` | Any other | A promotion to a king |
//!
//! The sections below show, for each of the three tests in turn, that the shortcuts agree with a trial.
//!
//! # 1. Check
//!
//! `threats.rs` puts each way to attack a royal piece in one of two classes.
//!
//! A **danger** asks nothing but an open route, as a rook's or a cannon's attack does. The runtime's `Safety` turns the
//! dangers into masks of checks and pins, which are exact for the moves of `Masks`. `Royal` lifts the royal piece off
//! the board, and refuses the squares that the dangers then reach. `Castling` asks the dangers about each square of the
//! royal piece's way.
//!
//! Every other attack is **unmasked**, such as one with an `if`. While an unmasked attacker stands at the far end of a
//! route to the royal piece, or to a square that the royal piece can move to, every move is tried. Otherwise none can
//! give check after the move, because any move that may bring an enemy to a new square is tried. A capture at a
//! distance is unmasked too, if geometry bounds the squares that it can take on. If not, every move of the game is
//! tried.
//!
//! **A removal** may open a route by emptying a square. The *exposed* squares are the royal piece's own, and all those
//! on the routes to it from where its dangers stand, open or not:
//!
//! ```text
//! K x x x x r      The king's square and each x are exposed, whatever stands on them.
//! ```
//!
//! A move that neither lands on an exposed square nor can empty one changes no route by what it removes. So the masks
//! are right to allow it. The other moves of a removal are tried.
//!
//! **An attack may be no check.** The masks take every attack on the first royal piece for check. But a condition on
//! royalty may fail, or another royal piece may be safe where one is enough. The masks then err only by refusing, so
//! what they refuse is tried again while [`Analysis::retry_when`] holds. Where each of several royal pieces matters,
//! the masks would miss attacks on all but the first, so every move is tried while a side has several.
//!
//! # 2. Prohibitions
//!
//! Each prohibition has one of these forms, and `threats.rs` tells the first two from the rest:
//!
//! | Form | Example | Treatment |
//! |---|---|---|
//! | The royal piece sees an enemy, or is seen | `king sees enemy king orthogonal` | It is one more danger |
//! | It needs something to have held before | `was facing and facing` | Every move is tried while that holds |
//! | It needs the move to give check | `enemy in check` | The moves that may give check are tried |
//! | Any other | `capture and no king` | The action's moves are tried |
//!
//! A prohibition of the last two forms is ignored for an action that makes it false, as a knight's move does with
//! `pawn's move and …`. A removal may also count on its royal piece to survive, since that one's square is exposed.
//!
//! # 3. The limit on royal pieces
//!
//! Only an action that makes a royal piece can pass the limit, and such actions are always tried.
//!
//! # Stops, and deferred rules
//!
//! A move that goes `safely` is tried, unless it is castling in a game where only the dangers have a say, both at the
//! stops and at the end. See [`Analysis::can_be_castling`].
//!
//! A deferred rule that needs a victim does nothing on a move to an empty square. If only such rules rearrange the
//! board, the action's quiet moves are judged as if it had none.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Action, Condition, Effect, KindSet, Zone};
use qigen_runtime::Kind;
use qigen_runtime::internal::{SecondPiece, Source, Who};

use super::bounds::removed_zones;
use super::guards::needs_victim;
use super::lasting::survives;
use super::threats::{Threats, needs_check, royal_conditions};
use crate::ActionId;

/// What is known of a game's legality before any table is made.
pub(super) struct Analysis<'a> {
    model: &'a Model,
    pub threats: Threats<'a>,
    /// By action: whether one of its rules can capture on its target.
    takes_on_target: Vec<bool>,
}

/// A [`Method`](crate::Method) before it has tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MethodKind {
    Masks,
    Royal,
    Castling,
    Removal,
    Trial,
}

/// What is known of the targets of some moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Targets {
    AllEmpty,
    MaybeOccupied,
}

/// The moves of an action that a prohibition may forbid, from fewest to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Forbidden {
    None,
    Checks,
    Any,
}

impl<'a> Analysis<'a> {
    pub fn new(model: &'a Model) -> Self {
        let mut takes_on_target = vec![false; model.actions.len()];
        for rule in model.rules.iter().filter(|rule| !rule.takes(model.all_kinds()).is_empty()) {
            for action in &rule.actions {
                takes_on_target[action.index()] = true;
            }
        }
        Self { model, threats: Threats::new(model), takes_on_target }
    }

    /// The fastest method that is exact for those of an action's moves that have such targets.
    pub fn method(&self, id: ActionId, targets: Targets) -> MethodKind {
        let method = self.method_without_removal(id, targets);
        if method == MethodKind::Trial && self.can_be_removal(id) { MethodKind::Removal } else { method }
    }

    /// The fastest method among those that look only at where the pieces travel.
    fn method_without_removal(&self, id: ActionId, targets: Targets) -> MethodKind {
        let action = self.action(id);
        let consequences = &action.consequences;
        let royals = self.model.royal_kinds();
        if self.forbidden_moves(id) == Forbidden::Any {
            return MethodKind::Trial;
        }
        // Without royal pieces the masks allow everything, which is right unless a prohibition holds at some stop.
        let may_fail_at_a_stop = consequences.safely && !self.model.forbids.is_empty();
        if royals.is_empty() && !may_fail_at_a_stop {
            return MethodKind::Masks;
        }
        if self.can_be_castling(id) {
            return MethodKind::Castling;
        }
        let lacks_victim = targets == Targets::AllEmpty && self.rearranges_only_on_capture(id);
        let rearranges = consequences.rearranges() && !lacks_victim;
        if consequences.partner_move.is_some() || consequences.safely || rearranges {
            return MethodKind::Trial;
        }
        match (royals.contains(action.kind), royals.contains(action.lands())) {
            (false, false) => MethodKind::Masks,
            (true, true) if !action.drops => MethodKind::Royal,
            // The board gains or loses a royal piece, so the masks may guard the wrong square.
            (true, _) | (_, true) => MethodKind::Trial,
        }
    }

    /// Whether it is enough to ask the dangers about each square of the royal piece's way.
    fn can_be_castling(&self, id: ActionId) -> bool {
        let action = self.action(id);
        let consequences = &action.consequences;
        let royals = self.model.royal_kinds();
        let threats = &self.threats;

        // The way is in a table by origin, so the landing must not depend on the partner.
        let has_fixed_landing = consequences.partner_move.is_some_and(|partner_move| {
            let [leader_landing, _] = partner_move.landings;
            leader_landing.is_some()
        });
        let stays_royal = royals.contains(action.kind) && royals.contains(action.lands());
        let only_dangers_count =
            threats.unmasked.is_empty() && threats.try_all_when.is_empty() && self.model.royal_limit <= 1;
        // The partner may land as a screen, and the test of the way knows only that its square is occupied.
        let any_screen_serves = threats.screen_classes.iter().all(|barred| barred.is_empty());
        consequences.safely
            && has_fixed_landing
            && stays_royal
            && only_dangers_count
            && any_screen_serves
            && !consequences.rearranges()
            && self.retry_when(id) == Condition::Always(false)
            && self.only_check_counts_at_stops()
    }

    /// Whether no prohibition but a danger can hold at a stop, and every attack there is check.
    fn only_check_counts_at_stops(&self) -> bool {
        let at_a_stop = |condition: &Condition| {
            condition.rewrite(&|atom| {
                let is_remembered = matches!(atom, Condition::Played(_) | Condition::Captured | Condition::Was(_));
                if is_remembered { Condition::Always(false) } else { atom.clone() }
            })
        };
        self.threats.other_prohibitions.iter().all(|prohibition| at_a_stop(prohibition) == Condition::Always(false))
            && royal_conditions(self.model).all(|condition| at_a_stop(condition) == Condition::Always(true))
    }

    /// Whether a move of the action is legal if the masks allow it and it touches no exposed square.
    fn can_be_removal(&self, id: ActionId) -> bool {
        let action = self.action(id);
        let consequences = &action.consequences;
        let royals = self.model.royal_kinds();

        let moves_a_commoner = !royals.is_empty() && !royals.contains(action.kind) && !royals.contains(action.lands());
        let travels_plainly = !action.drops && consequences.partner_move.is_none() && !consequences.safely;
        let cannot_hold =
            |prohibition| given_a_royal_piece(&self.after_action(prohibition, id), royals) == Condition::Always(false);
        moves_a_commoner
            && travels_plainly
            && consequences.rearranges()
            && removed_zones(consequences).is_some()
            && self.threats.other_prohibitions.iter().copied().all(cannot_hold)
    }

    /// Whether the action rearranges the board, but never by a move to an empty square.
    pub fn rearranges_only_on_capture(&self, id: ActionId) -> bool {
        let consequences = &self.action(id).consequences;
        let rearrange = |effects: &[Effect]| effects.iter().flat_map(Effect::cases).any(Effect::rearranges);
        let mut rearranging_rules = consequences.deferred_rules.iter().filter(|rule| rearrange(&rule.effects));
        consequences.rearranges()
            && consequences.captures.is_none()
            && !rearrange(&consequences.effects)
            && rearranging_rules.all(|rule| needs_victim(self.model, &rule.condition))
    }

    /// What must hold before a move of the action, if an attack on the first royal piece is to be no check after it.
    pub fn retry_when(&self, id: ActionId) -> Condition {
        if self.threats.one_safe_royal_is_enough {
            return Condition::Always(true);
        }
        let may_fail_afterwards = |condition| {
            let rest = self.after_action(condition, id);
            // A condition that the move cannot change fails afterwards only if it fails already.
            if survives(&rest, self.action(id), self.takes_on_target[id.index()]) {
                rest.negated()
            } else {
                Condition::Always(true)
            }
        };
        Condition::one_of(royal_conditions(self.model).map(may_fail_afterwards))
    }

    /// Whether every move is tried while a side has several royal pieces.
    pub fn tries_all_with_several_royals(&self) -> bool {
        self.model.royal_limit > 1 && !self.threats.one_safe_royal_is_enough
    }

    /// Whether those of the action's moves that may give check must be tried, even if its method allows them.
    pub fn tries_checks(&self, id: ActionId) -> bool {
        self.forbidden_moves(id) == Forbidden::Checks
    }

    /// Whether the position after a second action must be judged, given that the one after the first is legal.
    pub fn tries_second_action(&self, second_piece: SecondPiece) -> bool {
        let royals = self.model.royal_kinds();
        // One more piece on the board can expose a royal one only as a screen, or through a condition.
        let only_shields = self.threats.is_check_geometric
            && self.threats.screen_classes.is_empty()
            && second_piece.source != Source::Board
            && second_piece.kind.is_none_or(|kind| !royals.contains(kind));
        let is_harmless = self.model.forbids.is_empty() && (royals.is_empty() || only_shields);
        !is_harmless
    }

    /// Which of the action's moves may break a prohibition that neither the masks nor `try_all_when` take care of.
    fn forbidden_moves(&self, id: ActionId) -> Forbidden {
        let action = self.action(id);
        // Which moves may give check is known only for one piece that travels alone.
        let travels_alone =
            !action.drops && action.consequences.partner_move.is_none() && !action.consequences.rearranges();
        let by_prohibition = self.threats.other_prohibitions.iter().map(|prohibition| {
            if self.after_action(prohibition, id) == Condition::Always(false) {
                Forbidden::None
            } else if travels_alone && needs_check(prohibition) {
                Forbidden::Checks
            } else {
                Forbidden::Any
            }
        });
        by_prohibition.max().unwrap_or(Forbidden::None)
    }

    /// What is left of a condition about the position after a move, once the move's action is known.
    fn after_action(&self, condition: &Condition, id: ActionId) -> Condition {
        let action = self.action(id);
        let can_capture = action.consequences.removes() || self.takes_on_target[id.index()];
        condition.rewrite(&|atom| {
            if let Condition::Played(rules) = atom {
                let is_always_played = action.memory >> self.model.memory.bit(atom) & 1 != 0;
                // Whether a deferred rule applies is known only as the move is played.
                let may_be_played = action.consequences.deferred_rules.iter().any(|rule| rules.contains(&rule.source));
                if is_always_played || !may_be_played {
                    return Condition::Always(is_always_played);
                }
            } else if matches!(atom, Condition::Captured) && !can_capture {
                return Condition::Always(false);
            }
            atom.clone()
        })
    }

    /// A bit for each of the screen classes whose hops may use a piece of this kind.
    pub fn screen_class_bits(&self, kind: Kind) -> u64 {
        let served = self.threats.screen_classes.iter().enumerate().filter(|(_, barred)| !barred.contains(kind));
        served.map(|(class, _)| 1 << class).sum()
    }

    fn action(&self, id: ActionId) -> &Action {
        &self.model.actions[id.index()]
    }
}

/// What is left of a condition, once it is known that the mover has a piece of one of the royal kinds.
fn given_a_royal_piece(condition: &Condition, royals: KindSet) -> Condition {
    condition.rewrite(&|atom| {
        if let Condition::Any(Zone::Pieces(Some(Who::Own) | None, kinds)) = atom
            && royals.without(*kinds).is_empty()
        {
            return Condition::Always(true);
        }
        atom.clone()
    })
}
