//! Attacks, check, the masks that make a move legal, and the trial of a move that the masks cannot decide.
//!
//! The kernel's `safety.rs` tells how the masks work, and the plan's `planner/legality.rs` why each method is sound.
//! A *danger* is an enemy attack on the royal piece that geometry alone decides, so that the masks can describe it.

use qigen_plan::{ActionId, Landings, Sets, Travel};
use qigen_runtime::internal::{Counters, Cpu, PositionState, burn, harmless_removals, is_spent};
use qigen_runtime::{Bits, Move, Side, Square};

use crate::Runner;
use crate::attacker_index::SideApproach;
use crate::expr::Scope;
use crate::reach::{Occupancy, TEST_FUEL};
use crate::state::{Safety, State};

impl<const N: usize, const KINDS: usize, C: Counters> Runner<N, KINDS, C> {
    /// The royal pieces of `side`.
    #[inline(always)]
    fn royals(&self, p: &State<N, KINDS, C>, side: Side) -> Bits<N> {
        match self.side_attacks(side).royals {
            Some(kinds) => kinds.pieces(p) & p.army(side),
            None => Bits::EMPTY,
        }
    }

    /// The masks of `side`, were the pieces to stand on `occupied`.
    #[inline(always)]
    pub fn safety(&self, p: &State<N, KINDS, C>, side: Side, occupied: Bits<N>) -> Safety<N> {
        let legality = &self.plan.legality;
        let side_attacks = self.side_attacks(side);
        let royals = self.royals(p, side);
        let tries_all = self.decide(&self.conditions(side).try_all_when, p, Scope::of(side));
        if tries_all || legality.tries_all_with_several_royals && !royals.rest().is_empty() {
            return Safety::UNSURE;
        }
        let mut safety = Safety::FREE;
        // The masks guard only the first royal piece. Where another could excuse a check, refusals are retried.
        let Some(royal) = royals.first() else { return safety };
        for (approach, attackers) in side_attacks.approaches.near(p, !side, royal) {
            match approach {
                SideApproach::Unmasked => return Safety::UNSURE,
                SideApproach::Leap => safety.leaps(attackers),
                SideApproach::Slide(links) => {
                    for attacker in attackers {
                        safety.slide(attacker, links.reader().route(attacker, royal), occupied);
                    }
                }
                SideApproach::Hop { links, barred, class } => {
                    let barred = self.pieces(*barred, p, side);
                    for attacker in attackers {
                        safety.hop(attacker, links.reader().route(attacker, royal), occupied, barred, *class);
                    }
                }
            }
        }
        safety
    }

    /// [`Self::safety`] in a function of its own, for callers that seldom need the masks.
    #[inline(never)]
    pub fn safety_apart(&self, p: &State<N, KINDS, C>, side: Side, occupied: Bits<N>) -> Safety<N> {
        burn(self.plan.legality.dangers.len() as u64);
        self.safety(p, side, occupied)
    }

    /// The legal targets of a piece that the masks call pinned. The masks of the board without it are exact for it.
    #[inline(never)]
    pub fn despite_pin(
        &self,
        p: &State<N, KINDS, C>,
        origin: Square,
        targets: Bits<N>,
        action: ActionId,
        classes: u64,
    ) -> Bits<N> {
        if targets.is_empty() {
            return targets;
        }
        let safety = self.safety_apart(p, p.turn(), p.occupied() ^ Bits::single(origin));
        if safety.unsure { self.tried(p, origin, targets, action) } else { targets & safety.landing(classes) }
    }

    /// Among the squares that the royal piece can move to, at least those on which it would be exposed.
    ///
    /// It is a function of its own for each processor, which keeps the generator short.
    #[inline(always)]
    pub fn danger(&self, cpu: impl Cpu, p: &State<N, KINDS, C>, side: Side, royal: Square) -> Bits<N> {
        let mut squares = Bits::EMPTY;
        cpu.call(
            p,
            &mut squares,
            #[inline(always)]
            move |p, squares| *squares = self.danger_inline(cpu, p, side, royal),
        );
        squares
    }

    #[inline(always)]
    fn danger_inline(&self, cpu: impl Cpu, p: &State<N, KINDS, C>, side: Side, royal: Square) -> Bits<N> {
        let mut squares = Bits::EMPTY;
        // The royal piece is lifted, so that it cannot hide behind itself from a slider.
        let occupied = p.occupied() ^ Bits::single(royal);
        for (reach, attackers) in self.side_attacks(side).reaches.near(p, !side, royal) {
            for origin in attackers {
                squares |= self.side_reach(cpu, reach, p, origin, occupied);
            }
        }
        squares
    }

    /// The partners with which the royal piece may castle: no danger reaches a square that it crosses or lands on.
    ///
    /// The piece must not be in check.
    #[inline(never)]
    pub fn safe_castlings(
        &self,
        p: &State<N, KINDS, C>,
        origin: Square,
        partners: Bits<N>,
        crossed: &Sets,
        landings: Landings,
    ) -> Bits<N> {
        let side = p.turn();
        let lifted = p.occupied() ^ Bits::single(origin);
        let is_exposed = |square: Square, occupied: Bits<N>| {
            self.plan.legality.dangers.iter().any(|danger| {
                let attackers = self.pieces(danger.attackers, p, side);
                !self.reaching(&danger.approaches, p, !side, attackers, square, occupied).is_empty()
            })
        };
        partners.filter(|partner| {
            let [landing, partners_landing] = landings.of(side, origin, partner);
            // The landing is tested with the partner moved too, since the partner may have shielded it.
            let landed = (lifted ^ Bits::single(partner)) | Bits::single(partners_landing);
            let path = crossed[side.index()].reader::<N>().of(origin) | Bits::single(landing);
            !path.into_iter().any(|square| is_exposed(square, if square == landing { landed } else { lifted }))
        })
    }

    /// The legal targets of a piece that is not pinned, and whose move may empty the squares that are `removed`.
    #[inline(never)]
    pub fn safe_removals(
        &self,
        p: &State<N, KINDS, C>,
        origin: Square,
        targets: Bits<N>,
        action: ActionId,
        open: Bits<N>,
        removed: &Sets,
    ) -> Bits<N> {
        let side = p.turn();
        // The planner has ruled out the prohibitions only for a side with a royal piece. Without one, all is tried.
        let exposed = self.royals(p, side).first().map_or(Bits::ALL, |royal| self.exposed(p, side, royal));
        let harmless = harmless_removals(targets & open, removed[side.index()].reader(), exposed, p.occupied());
        if harmless == targets { targets } else { harmless | self.tried(p, origin, targets ^ harmless, action) }
    }

    /// The royal piece's square, and all those on the routes to it from where its dangers stand.
    #[inline(always)]
    fn exposed(&self, p: &State<N, KINDS, C>, side: Side, royal: Square) -> Bits<N> {
        let mut exposed = Bits::single(royal);
        for (approach, attackers) in self.side_attacks(side).approaches.near(p, !side, royal) {
            if let SideApproach::Slide(links) | SideApproach::Hop { links, .. } = approach {
                exposed |= links.reader().passed(royal, attackers);
            }
        }
        exposed
    }

    /// The targets whose moves are found legal by playing each on a copy.
    #[inline(never)]
    pub fn tried(&self, p: &State<N, KINDS, C>, origin: Square, targets: Bits<N>, id: ActionId) -> Bits<N> {
        let action = self.plan.action(id);
        targets.filter(|target| {
            // A drop's origin is its target, whichever square the caller has passed.
            let mv = Move::new(if action.effect.drops { target } else { origin }, target, id.0);
            (!action.needs_safe_path || self.is_safe_path(p, mv, action.travel))
                && self.is_sound(&self.after(p, mv), mv)
        })
    }

    /// Whether the piece could legally stay on its origin, and stop on each square before its landing.
    #[inline(never)]
    fn is_safe_path(&self, p: &State<N, KINDS, C>, mv: Move, travel: Travel) -> bool {
        let landing = match travel {
            Travel::Plain | Travel::Supply => mv.target(),
            Travel::WithPartner(landings) => {
                let [leader_landing, _] = landings.of(p.turn(), mv.origin(), mv.target());
                leader_landing
            }
        };
        // A leap along no line has only its origin to stop on, and a hole in the board is no stop.
        let passed = self.plan.description.grid().run(mv.origin(), landing).map_or(Bits::EMPTY, Bits::from_iter);
        let stops = passed & self.traits.board | Bits::single(mv.origin());
        let may_stop =
            |stop| self.is_sound(&p.stopped_on(mv.origin(), stop), Move::new(mv.origin(), stop, mv.action() as u16));
        stops.into_iter().all(may_stop)
    }

    /// Whether the side that has just played `mv` may leave this state: it is not in check, it breaks no prohibition,
    /// and it has no more royal pieces than it may. Without fuel the answer is no.
    pub fn is_sound(&self, p: &State<N, KINDS, C>, mv: Move) -> bool {
        let royalty = &self.plan.legality.royalty;
        let side = p.mover();
        !is_spent()
            && !self.in_check(p, side)
            && self.forbidden(p, mv).is_none()
            && self.pieces(royalty.pieces, p, side).len() <= royalty.limit
    }

    /// The index of the first prohibition that the side which has just played `mv` breaks, or `None` if it breaks none.
    pub fn forbidden(&self, p: &State<N, KINDS, C>, mv: Move) -> Option<usize> {
        let prohibitions = &self.plan.legality.prohibitions;
        let scope = Scope::of_move(p.mover(), mv);
        burn(TEST_FUEL * prohibitions.len() as u64);
        let mut each = prohibitions.iter().zip(&self.conditions(scope.side).prohibitions);
        // A prohibition that looks ahead lists the replies. It is off for those, or it would look ahead without end.
        each.position(|(prohibition, test)| match prohibition.looks_ahead {
            true => !p.is_nested() && self.decide(test, &p.nested(), scope),
            false => self.decide(test, p, scope),
        })
    }

    /// Whether enough of the guarded royal pieces of `side` are attacked.
    #[inline(never)]
    pub fn in_check(&self, p: &State<N, KINDS, C>, side: Side) -> bool {
        let royalty = &self.plan.legality.royalty;
        let guarded = self.squares(&self.conditions(side).guarded, p, Scope::of(side));
        let attacked = self.attacked(p, !side, guarded);
        !attacked.is_empty() && (royalty.guards_each || attacked == guarded)
    }

    /// The pieces of `side` with a rule that would take the enemy on `target`, or some enemy if none is there.
    #[inline(never)]
    pub fn attackers(&self, p: &State<N, KINDS, C>, side: Side, target: Square) -> Bits<N> {
        let attacks = &self.plan.legality.attacks;
        let occupied = p.occupied();
        let mut found = Bits::EMPTY;
        // A user may ask about any square at all, and the index has rows only for the grid's.
        if !self.traits.board.contains(target) || !burn(1 + attacks.len() as u64) {
            return found;
        }
        for (&index, attackers) in self.side_attacks(side).attacks.near(p, side, target) {
            let attack = &attacks[index];
            let reaching = self.reaching(&attack.approaches, p, side, attackers, target, occupied);
            if reaching.is_empty() || attack.spared.is_some_and(|spared| self.pieces(spared, p, side).contains(target))
            {
                continue;
            }
            found |= match &attack.filter {
                Some(test) => {
                    reaching.filter(|origin| burn(TEST_FUEL) && self.test(test, p, Scope { side, origin, target }))
                }
                None => reaching,
            };
        }
        if self.plan.legality.distant_attacks.is_empty() {
            found
        } else {
            found | self.distant_attackers(p, side, target)
        }
    }

    /// The pieces of `side` with a move that would capture on `square` from a distance.
    #[inline(never)]
    fn distant_attackers(&self, p: &State<N, KINDS, C>, side: Side, square: Square) -> Bits<N> {
        let occupancy = Occupancy::new(p, side);
        let mut found = Bits::EMPTY;
        for attack in &self.plan.legality.distant_attacks {
            let attackers = self.pieces(attack.attackers, p, side) & !Bits::single(square);
            found |= attackers.filter(|origin| {
                let mut targets = self.planned_targets(&attack.movement, p, &occupancy, origin).into_iter();
                let attacks =
                    |target| self.set_apart(&attack.squares, p, Scope { side, origin, target }).contains(square);
                burn(TEST_FUEL) && targets.any(|target| burn(TEST_FUEL) && attacks(target))
            });
        }
        found
    }

    /// Those of the squares that `side` attacks.
    #[inline]
    pub fn attacked(&self, p: &State<N, KINDS, C>, side: Side, squares: Bits<N>) -> Bits<N> {
        squares.filter(|square| !self.attackers(p, side, square).is_empty())
    }

    /// The enemies that attack the pieces on some squares.
    #[inline(never)]
    pub fn attackers_of(&self, p: &State<N, KINDS, C>, victims: Bits<N>) -> Bits<N> {
        victims
            .flat_map(|square| p.piece_at(square).map_or(Bits::EMPTY, |piece| self.attackers(p, !piece.side, square)))
    }

    /// The `shields` without which one of the `pinners` would attack a royal piece of theirs.
    #[inline(never)]
    pub fn pinned(&self, p: &State<N, KINDS, C>, shields: Bits<N>, pinners: Bits<N>) -> Bits<N> {
        shields.filter(|shield| {
            let Some(piece) = p.piece_at(shield) else { return false };
            let bare = p.without(shield);
            let mut royals = self.pieces(self.plan.legality.royalty.pieces, &bare, piece.side).into_iter();
            royals.any(|royal| {
                let held_back = self.attackers(&bare, !piece.side, royal) & !self.attackers(p, !piece.side, royal);
                !(held_back & pinners).is_empty()
            })
        })
    }
}
