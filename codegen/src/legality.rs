//! Attacks, check, the masks that make a move legal, and the trial of a move that the masks cannot decide.
//!
//! The kernel's `safety.rs` tells how the masks work, and the plan's `planner/legality.rs` why each method is sound.
//! A *danger* is an enemy attack on the royal piece that geometry alone decides, so that the masks can describe it.

use proc_macro2::TokenStream;
use qigen_plan::{Approach, Attack, Danger, DistantAttack, Method, Prohibition, Travel};
use quote::quote;

use crate::Emitter;
use crate::expr::{Code, literal, union};
use crate::play::landings;

/// Emits the enemy of `side`. A danger's tables are read for the enemy, and its attackers for `side`.
fn enemy() -> TokenStream {
    quote!((!side))
}

impl Emitter<'_> {
    /// Emits all the functions that tell whether a move is legal.
    pub fn legality(&mut self) -> TokenStream {
        let sections = [
            self.safety(),
            self.danger(),
            self.castling(),
            self.removal(),
            self.trial(),
            self.forbidden(),
            self.attackers(),
        ];
        quote!(#(#sections)*)
    }

    /// Emits `safety`, which makes the masks from the dangers, or gives up where every move must be tried.
    fn safety(&mut self) -> TokenStream {
        let legality = &self.plan.legality;
        let try_all_when = legality.try_all_when.as_ref().map(|try_all_when| self.test(try_all_when));
        let try_all_when = try_all_when.map(|try_all_when| quote!(if #try_all_when { return Safety::UNSURE; }));
        let royals = self.pieces(legality.royalty.pieces);
        let several = legality
            .tries_all_with_several_royals
            .then(|| quote!(if !#royals.rest().is_empty() { return Safety::UNSURE; }));
        let unmasked = legality.unmasked.iter().map(|unmasked| {
            let near = self.sets(&unmasked.near, &enemy());
            let attackers = self.pieces(unmasked.attackers);
            quote!(if !(#near.of(royal) & #attackers).is_empty() { return Safety::UNSURE; })
        });
        let unmasked: TokenStream = unmasked.collect();
        let leapers = self.leapers();
        let dangers: TokenStream = legality.dangers.iter().map(|danger| self.enter_danger(danger)).collect();
        quote! {
            /// The masks of `side`, were the pieces to stand on `occupied`.
            #[inline(always)]
            fn safety(p: &State, side: Side, occupied: Set) -> Safety {
                let mut safety = Safety::FREE;
                #try_all_when
                #several
                let Some(royal) = #royals.first() else { return safety };
                #unmasked
                safety.leaps(#leapers);
                #dangers
                safety
            }
        }
    }

    /// Emits the set of the dangers' pieces that can leap to `royal`.
    fn leapers(&mut self) -> Code {
        let mut leapers = Vec::new();
        for danger in &self.plan.legality.dangers {
            for approach in &danger.approaches {
                let Approach::Leap(origins) = approach else { continue };
                let origins = self.sets(origins, &enemy());
                let attackers = self.pieces(danger.attackers);
                leapers.push(Code::new(quote!(#origins.of(royal) & #attackers)));
            }
        }
        union(leapers)
    }

    /// Emits the statements that enter into `safety` each piece of a danger that could slide or hop to `royal`.
    fn enter_danger(&mut self, danger: &Danger) -> TokenStream {
        let attackers = self.pieces(danger.attackers);
        let each = danger.approaches.iter().map(|approach| {
            let (links, entry) = match approach {
                // `safety` enters all the leaps at once, from `leapers`.
                Approach::Leap(_) => return TokenStream::new(),
                Approach::MultiHop { .. } => unreachable!("a multi-hop is never a danger"),
                Approach::Slide(links) => (links, quote!(safety.slide(attacker, route, occupied))),
                Approach::Hop { links, barred, class } => {
                    let barred = self.pieces(*barred);
                    let class = literal(*class);
                    (links, quote!(safety.hop(attacker, route, occupied, #barred, #class)))
                }
            };
            let links = self.links(links, &enemy());
            quote! {
                (#links.origins.of(royal) & #attackers).visit_few(#[inline(always)] |attacker| {
                    let route = #links.route(attacker, royal);
                    #entry;
                });
            }
        });
        each.collect()
    }

    /// Emits `danger`, which finds the squares that the royal piece must avoid, or nothing if no group needs it.
    fn danger(&mut self) -> TokenStream {
        let callers = self.plan.generator.groups().filter(|group| group.validation.method == Method::Royal).count();
        if callers == 0 {
            return TokenStream::new();
        }
        let dangers = self.plan.legality.dangers.iter().map(|danger| {
            let near = self.sets(&danger.near, &enemy());
            let attackers = self.pieces(danger.attackers);
            let reach = self.reach(&danger.reach, &enemy());
            quote!((#near.of(royal) & #attackers).visit_few(#[inline(always)] |origin| danger |= #reach);)
        });
        // The royal piece is lifted, so that it cannot hide behind itself from a slider.
        let mut body = quote! {
            let (mut danger, occupied) = (Set::EMPTY, p.occupied() ^ Set::single(royal));
            #(#dangers)*
            danger
        };
        // A copy in each caller would make the code grow with the royal kinds times the dangers.
        if callers > 1 {
            body = quote!(cpu.call(p, &mut (), #[inline(always)] |p, ()| { #body }));
        }
        quote! {
            /// Among the squares that the royal piece can move to, at least those on which it would be exposed.
            #[inline(always)]
            fn danger(cpu: impl rt::Cpu, p: &State, side: Side, royal: Square) -> Set {
                #body
            }
        }
    }

    /// Emits `is_safe_castling`, or nothing if no group needs it.
    ///
    /// The landing is tested with the partner moved too, since the partner may have shielded it.
    fn castling(&mut self) -> TokenStream {
        if !self.plan.generator.groups().any(|group| matches!(group.validation.method, Method::Castling { .. })) {
            return TokenStream::new();
        }
        let dangers = self.plan.legality.dangers.iter();
        let attackers =
            union(dangers.map(|danger| self.attackers_reaching(&danger.approaches, danger.attackers, &enemy())));
        quote! {
            /// Whether the royal piece, which is not in check, is safe on each square that it crosses and where it lands.
            #[inline(always)]
            fn is_safe_castling(p: &State, side: Side, origin: Square, partner: Square, crossed: Set, landings: [Square; 2]) -> bool {
                let lifted = p.occupied() ^ Set::single(origin);
                let landed = lifted ^ Set::single(partner) | Set::single(landings[1]);
                for target in crossed | Set::single(landings[0]) {
                    let occupied = if target == landings[0] { landed } else { lifted };
                    if !#attackers.is_empty() {
                        return false;
                    }
                }
                true
            }
        }
    }

    /// Emits `safe_removals`, or nothing if no group needs it. It tries only the moves that touch the royal piece or a
    /// route to it.
    fn removal(&mut self) -> TokenStream {
        if !self.plan.generator.groups().any(|group| matches!(group.validation.method, Method::Removal { .. })) {
            return TokenStream::new();
        }
        let legality = &self.plan.legality;
        let mut routes = Vec::new();
        for danger in &legality.dangers {
            for approach in &danger.approaches {
                let (Approach::Slide(links) | Approach::Hop { links, .. }) = approach else { continue };
                let links = self.links(links, &enemy());
                let attackers = self.pieces(danger.attackers);
                routes.push(Code::new(quote!(#links.passed(royal, #attackers))));
            }
        }
        let royals = self.pieces(legality.royalty.pieces);
        let routes = union(routes);
        // The planner has ruled out the prohibitions only for a side with a royal piece. Without one, every square
        // counts as exposed, so that each move is tried.
        quote! {
            /// The legal targets of a piece that is not pinned, and whose move may empty the squares that are `removed`.
            #[inline(never)]
            fn safe_removals(p: &State, origin: Square, targets: Set, action: u16, open: Set, removed: rt::Sets<WORDS>) -> Set {
                let side = p.turn();
                let exposed = #royals.first().map_or(Set::ALL, |royal| Set::single(royal) | #routes);
                let harmless = rt::harmless_removals(targets & open, removed, exposed, p.occupied());
                if harmless == targets { targets } else { harmless | tried(p, origin, targets ^ harmless, action) }
            }
        }
    }

    /// Emits `tried`, which plays moves on a copy, and the tests that it makes of each.
    fn trial(&mut self) -> TokenStream {
        let path_tests = self.by_action(|_, action| {
            let landing = match action.travel {
                Travel::Plain | Travel::Supply => quote!(target),
                Travel::WithPartner(both) => {
                    let both = landings(both);
                    // The first of the two landings is the leader's.
                    quote!(#both[0])
                }
            };
            action.needs_safe_path.then(|| quote!(is_safe_path(p, origin, #landing, action)))
        });
        let tests_paths = !path_tests.is_empty();
        let on_the_way = tests_paths.then(|| quote!((match action { #(#path_tests)* _ => true }) &&));
        let is_safe_path = tests_paths.then(|| {
            quote! {
                /// Whether the piece could legally stay on `origin`, and stop on each square before `landing`.
                fn is_safe_path(p: &State, origin: Square, landing: Square, action: u16) -> bool {
                    let stops = GRID.run(origin, landing).map_or(Set::EMPTY, Set::from_iter) & BOARD | Set::single(origin);
                    stops.into_iter().all(|stop| is_sound(&p.stopped_on(origin, stop), Move::new(origin, stop, action)))
                }
            }
        });
        let royalty = &self.plan.legality.royalty;
        let royals = self.pieces(royalty.pieces);
        let limit = literal(royalty.limit);
        quote! {
            /// The targets whose moves are found legal by playing each on a copy.
            #[inline(never)]
            fn tried(p: &State, origin: Square, targets: Set, action: u16) -> Set {
                let (side, drops) = (p.turn(), EFFECTS[usize::from(action)].drops);
                targets.filter(|target| {
                    let origin = if drops { target } else { origin };
                    let mv = Move::new(origin, target, action);
                    #on_the_way is_sound(&after(p, mv), mv)
                })
            }

            /// Whether the side that has just played `mv` may leave this state.
            #[inline(always)]
            fn is_sound(p: &State, mv: Move) -> bool {
                let side = p.mover();
                !in_check(p, side) && forbidden(p, mv).is_none() && #royals.len() <= #limit
            }

            #is_safe_path
        }
    }

    /// Emits `forbidden`, which tests each prohibition in turn.
    fn forbidden(&mut self) -> TokenStream {
        let prohibitions = self.plan.legality.prohibitions.iter().enumerate();
        let prohibitions = prohibitions.map(|(index, Prohibition { test, looks_ahead, .. })| {
            let index = literal(index);
            let test = self.test(test);
            // A prohibition that looks ahead lists the replies. It is off for those, or it would never end.
            match looks_ahead {
                true => quote!(if !p.is_nested() && { let p = &p.nested(); #test } { return Some(#index); }),
                false => quote!(if #test { return Some(#index); }),
            }
        });
        quote! {
            /// The first prohibition that holds for the side that has just played `mv`.
            #[inline(never)]
            pub(crate) fn forbidden(p: &State, mv: Move) -> Option<usize> {
                let (side, origin, target) = (p.mover(), mv.origin(), mv.target());
                #(#prohibitions)*
                None
            }
        }
    }

    /// Emits `attackers`, and the functions that are built on it: check, attacked squares and pins.
    fn attackers(&mut self) -> TokenStream {
        let legality = &self.plan.legality;
        let attacks: TokenStream = legality.attacks.iter().map(|attack| self.attack(attack)).collect();
        let distant_attacks: TokenStream =
            legality.distant_attacks.iter().map(|attack| self.distant_attack(attack)).collect();
        let royals = self.pieces(legality.royalty.pieces);
        let guarded = self.set(&legality.royalty.guarded);
        let quantifier = if legality.royalty.guards_each { quote!(any) } else { quote!(all) };
        quote! {
            /// The pieces of `side` with a rule that would take the enemy on `target`, or some enemy if none is there.
            #[inline(never)]
            pub(crate) fn attackers(p: &State, side: Side, target: Square) -> Set {
                let (mut found, occupied) = (Set::EMPTY, p.occupied());
                if !BOARD.contains(target) {
                    return found;
                }
                #attacks
                #distant_attacks
                found
            }

            /// Whether enough of the guarded royal pieces of `side` are attacked.
            #[inline(never)]
            pub(crate) fn in_check(p: &State, side: Side) -> bool {
                let guarded = #guarded;
                !guarded.is_empty() && guarded.into_iter().#quantifier(|royal| !attackers(p, !side, royal).is_empty())
            }

            /// Those of the squares that `side` attacks.
            #[inline]
            pub(crate) fn attacked(p: &State, side: Side, squares: Set) -> Set {
                squares.filter(|square| !attackers(p, side, square).is_empty())
            }

            /// The enemies that attack the pieces on some squares.
            #[inline]
            pub(crate) fn attackers_of(p: &State, victims: Set) -> Set {
                victims.flat_map(|square| {
                    rt::PositionState::piece_at(p, square).map_or(Set::EMPTY, |piece| attackers(p, !piece.side, square))
                })
            }

            /// The `shields` without which one of the `pinners` would attack a royal piece of theirs.
            #[inline]
            pub(crate) fn pinned_among(before: &State, shields: Set, pinners: Set) -> Set {
                shields.filter(|shield| {
                    let Some(piece) = rt::PositionState::piece_at(before, shield) else { return false };
                    let (p, side) = (&before.without(shield), piece.side);
                    let held_back = #royals.flat_map(|royal| attackers(p, !side, royal) & !attackers(before, !side, royal));
                    !(held_back & pinners).is_empty()
                })
            }
        }
    }

    /// Emits the statements that add to `found` the pieces with a move that would capture on `target` from a distance.
    fn distant_attack(&mut self, attack: &DistantAttack) -> TokenStream {
        let attackers = self.pieces(attack.attackers);
        let movement = self.movement(&attack.movement);
        let squares = self.set(&attack.squares);
        quote! {
            let square = target;
            found |= (#attackers & !Set::single(square)).filter(|origin| {
                #movement(rt::Portable, p, side, origin).into_iter().any(|target| #squares.contains(square))
            });
        }
    }

    /// Emits the statement that adds to `found` the pieces that would capture on `target` by this attack.
    fn attack(&mut self, attack: &Attack) -> TokenStream {
        let mut found = self.attackers_reaching(&attack.approaches, attack.attackers, &quote!(side));
        if let Some(test) = &attack.filter {
            let test = self.test(test);
            found = Code::new(quote!(#found.filter(|origin| #test)));
        }
        match attack.spared.map(|spared| self.pieces(spared)) {
            Some(spared) => quote!(if !#spared.contains(target) { found |= #found; }),
            None => quote!(found |= #found;),
        }
    }
}
