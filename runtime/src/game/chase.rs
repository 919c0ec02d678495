//! The chase rule.
//!
//! The rule file says which captures count as threats. Everything else comes from the game's own moves:
//!
//! - A piece *threatens* another if it could take it without exposing its own royal piece, and a `threat` of the file
//!   counts that capture. It does not matter whose turn it is.
//! - A move *chases* a piece if some attacker threatens it after the move and did not before.
//! - A chase is *perpetual* if each of a side's moves in the cycle chases one and the same piece.
//!
//! A check that already stands is disregarded in every test of a capture or a recapture. Otherwise each check would
//! make all pieces look unprotected, and each escape from check would look like a new attack.

use super::Game;
use crate::{Move, Position, Rules, Side, Square, SquareSet};
use qigen_sort::Order;
use qigen_text::enumeration;

/// One piece's threat to take another.
#[derive(Clone, Debug)]
pub(super) struct Attack {
    attacker: Square,
    victim: Square,
    /// The index of the `threat` that counts it.
    threat: usize,
    /// Whether the attacker could legally be taken back.
    protected: bool,
    /// Whether the attacker did not attack the victim at all before the move that made the threat.
    is_new: bool,
    /// The pieces that attack the victim's square after the capture, but may not recapture.
    false_protectors: SquareSet,
}

/// The new threats on one piece, each with the ply that made it, latest first.
pub(super) type Chase = Vec<(usize, Attack)>;

/// A `Fact::Chasing`, as it is read for one side.
#[derive(Clone, Copy)]
pub(super) struct ChaseTerm {
    pub chaser: Side,
    /// The side for which the claim is read, and as which it sees the zone `victims`.
    pub viewer: Side,
    pub times: usize,
    pub actively: bool,
    pub victims: usize,
}

impl<R: Rules> Game<R> {
    /// A chase that makes the term hold, if there is one.
    pub(super) fn perpetual_chase(&self, term: ChaseTerm) -> Option<Chase> {
        let chases = self.chases(self.cycle_start(term.times)?, term);
        chases.into_iter().find(|chase| !term.actively || chase.iter().any(|(_, attack)| attack.is_new))
    }

    /// The chase of each piece that the chaser chased with every move after ply `start`, and that each of those moves
    /// left in the zone `victims`.
    fn chases(&self, start: usize, ChaseTerm { chaser, viewer, victims, .. }: ChaseTerm) -> Vec<Chase> {
        // Going back in time, each piece that is still a candidate, by the square on which it then stands.
        let mut candidates: Vec<(Square, Chase)> =
            self.position().side(!chaser).into_iter().map(|square| (square, Chase::new())).collect();
        for ply in (start + 1..=self.moves.len()).rev() {
            // A move of the chased side makes no threat that counts, but a candidate may have fled by it.
            if self.plies[ply].status.mover != chaser {
                for (square, _) in &mut candidates {
                    *square = square_before(self.move_of(ply), *square);
                }
                continue;
            }
            let position = &self.plies[ply].position;
            let zone = position.rules.zone(&position.state, viewer, victims);
            let targets = zone & candidates.iter().map(|&(square, _)| square).collect();
            let attacks = self.new_threats(ply, chaser, targets);
            candidates.retain_mut(|(square, chase)| {
                let Some(attack) = attacks.iter().find(|attack| attack.victim == *square) else { return false };
                chase.push((ply, attack.clone()));
                true
            });
            if candidates.is_empty() {
                break;
            }
        }
        candidates.into_iter().map(|(_, chase)| chase).collect()
    }

    /// The threats on `targets` that stand after `chaser`'s move `ply`, and did not before it. New attacks come first.
    fn new_threats(&self, ply: usize, chaser: Side, targets: SquareSet) -> Vec<Attack> {
        let mut attacks = self.plies[ply].position.threats(chaser, targets);
        let before = &self.plies[ply - 1].position;
        let standing = before.threats(chaser, attacks.iter().map(|new| new.victim).collect());
        attacks.retain_mut(|new| {
            let attacker = square_before(self.move_of(ply), new.attacker);
            new.is_new = !before.attackers(chaser, new.victim).contains(attacker);
            !standing.iter().any(|old| old.attacker == attacker && old.victim == new.victim)
        });
        attacks.order_by_key(|attack| !attack.is_new);
        attacks
    }

    /// The evidence for a chase: each of its threats, in the order of play.
    pub(super) fn describe_chase(&self, chase: &Chase) -> String {
        let steps: Vec<String> = chase.iter().rev().map(|(ply, attack)| self.describe_threat(*ply, attack)).collect();
        steps.join("; ")
    }

    fn describe_threat(&self, ply: usize, attack: &Attack) -> String {
        let position = &self.plies[ply].position;
        let (attacker, victim) = (position.mention(attack.attacker), position.mention(attack.victim));
        let protectors: Vec<String> = attack.false_protectors.into_iter().map(|at| position.mention(at)).collect();
        let grounds = if attack.protected {
            let threat = &position.description().0.threats[attack.threat].name;
            format!("which counts although it is protected (`{threat}`)")
        } else if protectors.is_empty() {
            "which nothing protects".to_owned()
        } else {
            format!("which is unprotected, since a recapture by {} would be illegal", enumeration(protectors, "and"))
        };
        format!("after {} {attacker} threatens {victim}, {grounds}", self.cite(ply))
    }
}

impl<R: Rules> Position<R> {
    /// Every threat of `side` on a piece in `targets`.
    fn threats(&self, side: Side, targets: SquareSet) -> Vec<Attack> {
        let mut threats = Vec::new();
        for victim in targets & self.side(!side) {
            for attacker in self.attackers(side, victim) {
                if let Some(threat) = self.threat(side, attacker, victim) {
                    threats.push(threat);
                }
            }
        }
        threats
    }

    /// The threat that an attack by a piece of `side` is, or `None` if the capture is illegal or no `threat` counts it.
    ///
    /// Its `is_new` is left false, since that takes the position before.
    fn threat(&self, side: Side, attacker: Square, victim: Square) -> Option<Attack> {
        let is_in = |zone, square| self.rules.zone(&self.state, side, zone).contains(square);
        let forms = self.description().0.threats.iter().enumerate();
        let forms: Vec<_> =
            forms.filter(|(_, form)| is_in(form.attackers, attacker) && is_in(form.victims, victim)).collect();
        if forms.is_empty() {
            return None;
        }
        let offered = self.is_offered(side, attacker, victim);
        let standing = self.checkers_of(!side);
        self.with_turn(side).safe_captures(attacker, victim, self.checkers_of(side)).find_map(|after| {
            let protectors = after.attackers(!side, victim);
            let true_protectors =
                protectors.filter(|from| after.safe_captures(from, victim, standing).next().is_some());
            let false_protectors = protectors & !true_protectors;
            let protected = !true_protectors.is_empty();
            let &(threat, _) =
                forms.iter().find(|(_, form)| form.counts[usize::from(protected)][usize::from(offered)])?;
            Some(Attack { attacker, victim, threat, protected, is_new: false, false_protectors })
        })
    }

    /// Whether the victim is of its attacker's kind, and may take it.
    fn is_offered(&self, side: Side, attacker: Square, victim: Square) -> bool {
        let kind = |square| self.piece_at(square).map(|piece| piece.kind);
        kind(attacker) == kind(victim)
            && self.with_turn(!side).safe_captures(victim, attacker, self.checkers_of(!side)).next().is_some()
    }

    /// The position after each form of a capture that is legal but for the checks from `standing`. A royal piece that
    /// captures is excused none.
    fn safe_captures(&self, origin: Square, target: Square, standing: SquareSet) -> impl Iterator<Item = Self> {
        let side = self.turn();
        let excused = if self.royals(side).contains(origin) { SquareSet::EMPTY } else { standing };
        self.candidates(origin, target).filter_map(move |mv| {
            let after = self.after(mv);
            let safe =
                (after.checkers_of(side) & !excused).is_empty() && self.rules.forbidden(&after.state, mv).is_none();
            safe.then_some(after)
        })
    }

    /// The same board, with `side` to move.
    fn with_turn(&self, side: Side) -> Self {
        if self.turn() == side {
            return self.clone();
        }
        let mut diagram = self.diagram();
        diagram.turn = side;
        diagram.made = 0;
        self.with_diagram(&diagram)
    }
}

/// Where the piece that stands on `square` after a move stood before it.
fn square_before(mv: Move, square: Square) -> Square {
    if square == mv.target() { mv.origin() } else { square }
}
