//! Attacks, check, the masks that make a move legal, and the trial of a move that they cannot judge.

use proc_macro2::TokenStream;
use qigen_rules_dsl::model::{Condition, KindSet, Zone};
use qigen_runtime::internal::Who;
use quote::quote;

use super::Emitter;
use super::expr::{Code, number, union};
use crate::plan::{Attack, Danger, Shape};

impl Emitter<'_> {
    pub(super) fn legality(&mut self) -> TokenStream {
        let sections = [self.safety(), self.danger(), self.trial(), self.attackers(), self.in_check()];
        quote!(#(#sections)*)
    }

    fn safety(&mut self) -> TokenStream {
        let (model, legality) = (self.plan.model, &self.plan.legality);
        let enemy = quote!((!side));
        let doubt = self.condition(&Condition::one_of(legality.doubts.clone()));
        let doubt = (!legality.doubts.is_empty()).then(|| quote!(if #doubt { return Safety::UNSURE; }));
        let royals = self.pieces(Who::Own, model.royal_kinds());
        let several = (model.royal_limit > 1).then(|| quote!(if !#royals.rest().is_empty() { return Safety::UNSURE; }));
        let suspects = legality.suspects.iter().map(|suspects| {
            let (near, pieces) = (self.sets(&suspects.near, &enemy), self.pieces(Who::Enemy, suspects.kinds));
            quote!(if !(#near.of(royal) & #pieces).is_empty() { return Safety::UNSURE; })
        });
        let suspects: Vec<TokenStream> = suspects.collect();
        let dangers: Vec<TokenStream> = legality.dangers.iter().map(|danger| self.enter(danger)).collect();
        quote! {
            /// The masks of `side`, were the pieces to stand on `occupied`.
            #[inline(always)]
            fn safety(p: &State, side: Side, occupied: Set) -> Safety {
                let mut safety = Safety::FREE;
                #doubt
                #several
                let Some(royal) = #royals.first() else { return safety };
                #(#suspects)*
                #(#dangers)*
                safety
            }

            /// The legal targets of a piece that the masks call pinned.
            #[inline(never)]
            fn despite_pin(p: &State, origin: Square, targets: Set, action: u16, classes: u64) -> Set {
                let safety = safety(p, p.turn(), p.occupied() ^ Set::single(origin));
                if safety.unsure { tried(p, origin, targets, action) } else { targets & safety.landing(classes) }
            }
        }
    }

    /// Enters each piece of a danger that has a route to `royal`.
    fn enter(&mut self, danger: &Danger) -> TokenStream {
        let (enemy, pieces, unfit) = (quote!((!side)), self.pieces(Who::Enemy, danger.kinds), self.kinds(danger.unfit));
        let class = number(self.plan.legality.screens.iter().position(|&known| known == danger.unfit).unwrap_or(0));
        let layers = danger.links.iter().map(|links| {
            if danger.shape == Shape::Leap {
                let origins = self.origins(links, &enemy);
                return quote!(safety.leaps(#origins.of(royal) & #pieces););
            }
            let links = self.links(links, &enemy);
            let entry = match danger.shape {
                Shape::Hop => quote!(safety.hop(attacker, route, occupied, #unfit, #class)),
                _ => quote!(safety.slide(attacker, route, occupied)),
            };
            quote! {
                for attacker in #links.origins.of(royal) & #pieces {
                    let route = #links.route(attacker, royal);
                    #entry;
                }
            }
        });
        quote!(#(#layers)*)
    }

    fn danger(&mut self) -> TokenStream {
        let enemy = quote!((!side));
        let dangers = self.plan.legality.dangers.iter().map(|danger| {
            let (near, pieces) = (self.sets(&danger.near, &enemy), self.pieces(Who::Enemy, danger.kinds));
            let reach = self.reach(&danger.form, &enemy);
            quote!(for origin in #near.of(royal) & #pieces { danger |= #reach; })
        });
        quote! {
            /// Among the squares that the royal piece can move to, at least those on which it would be exposed.
            #[inline(always)]
            fn danger(cpu: impl rt::Cpu, p: &State, side: Side, royal: Square) -> Set {
                let (mut danger, occupied) = (Set::EMPTY, p.occupied() ^ Set::single(royal));
                #(#dangers)*
                danger
            }
        }
    }

    fn trial(&mut self) -> TokenStream {
        let model = self.plan.model;
        let forbids = model.forbids.iter().enumerate().map(|(index, forbid)| {
            let (index, condition) = (number(index), self.condition(&forbid.condition));
            quote!(if #condition { return Some(#index); })
        });
        let forbids: Vec<TokenStream> = forbids.collect();
        let (royals, limit) = (self.pieces(Who::Own, model.royal_kinds()), number(model.royal_limit));
        quote! {
            /// The targets whose moves are found legal by playing each on a copy.
            #[inline(never)]
            fn tried(before: &State, origin: Square, targets: Set, action: u16) -> Set {
                let side = before.turn();
                targets.filter(|target| {
                    let (mv, p) = (Move::new(origin, target, action), &mut { *before });
                    play(p, mv);
                    !in_check(p, side) && forbidden(p, mv).is_none() && #royals.len() <= #limit
                })
            }

            /// The first prohibition that holds for the side that has just played `mv`.
            #[inline(never)]
            fn forbidden(p: &State, mv: Move) -> Option<usize> {
                let (side, origin, target) = (!p.turn(), mv.origin(), mv.target());
                #(#forbids)*
                None
            }
        }
    }

    fn attackers(&mut self) -> TokenStream {
        let attacks: Vec<TokenStream> = self.plan.attacks.iter().map(|attack| self.attack(attack)).collect();
        let royals = self.pieces(Who::Own, self.plan.model.royal_kinds());
        quote! {
            /// The pieces of `side` with a rule that would take the enemy on `target`, or some enemy if none is there.
            #[inline(never)]
            fn attackers(p: &State, side: Side, target: Square) -> Set {
                let (mut found, occupied) = (Set::EMPTY, p.occupied());
                if !BOARD.contains(target) {
                    return found;
                }
                #(#attacks)*
                found
            }

            /// The enemies that attack the piece on a square.
            fn assailants(p: &State, square: Square) -> Set {
                rt::Board::piece_at(p, square).map_or(Set::EMPTY, |piece| attackers(p, !piece.side, square))
            }

            /// The enemies that would attack a royal piece of its side but for the piece on `shield`.
            fn held_back_by(before: &State, shield: Square) -> Set {
                let Some(side) = rt::Board::piece_at(before, shield).map(|piece| piece.side) else { return Set::EMPTY };
                let p = &before.without(shield);
                #royals.flat_map(|royal| assailants(p, royal) & !assailants(before, royal))
            }
        }
    }

    fn attack(&mut self, attack: &Attack) -> TokenStream {
        let (side, terms) = (quote!(side), &attack.terms);
        let (pieces, unfit) = (self.pieces(Who::Own, attack.kinds), self.kinds(terms.unfit));
        let layers = attack.links.iter().map(|links| {
            Code::new(if terms.shape == Shape::Leap {
                let origins = self.origins(links, &side);
                quote!(#origins.of(target) & #pieces)
            } else {
                let links = self.links(links, &side);
                quote!(#links.reaching(target, #pieces, occupied, #unfit))
            })
        });
        let mut found = union(layers.collect::<Vec<_>>());
        if terms.guard != Condition::Always(true) {
            let guard = self.condition(&terms.guard);
            found = Code::new(quote!(#found.filter(|origin| #guard)));
        }
        let spared = self.plan.model.all_kinds().without(terms.takes);
        if spared.is_empty() {
            return quote!(found |= #found;);
        }
        let spared = self.pieces(Who::Enemy, spared);
        quote!(if !#spared.contains(target) { found |= #found; })
    }

    fn in_check(&mut self) -> TokenStream {
        let model = self.plan.model;
        let royals =
            model.kinds().filter_map(|kind| Some((kind, &model.pieces[kind.index()].royal.as_ref()?.condition)));
        let royals = royals.map(|(kind, condition)| {
            let pieces = self.zone(&Zone::Pieces(Some(Who::Own), KindSet::single(kind)));
            if *condition == Condition::Always(true) {
                return pieces;
            }
            let condition = self.condition(condition);
            Code::new(quote!(if #condition { #pieces } else { Set::EMPTY }))
        });
        let royals = union(royals.collect::<Vec<_>>());
        quote! {
            /// Whether `side` has royal pieces whose condition holds, and all of those are attacked.
            #[inline(never)]
            fn in_check(p: &State, side: Side) -> bool {
                let royals = #royals;
                !royals.is_empty() && royals.into_iter().all(|royal| !attackers(p, !side, royal).is_empty())
            }
        }
    }
}
