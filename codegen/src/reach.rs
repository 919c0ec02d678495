//! Reading the tables: a piece's targets, and the way back from a square to its attackers.

use proc_macro2::{Ident, TokenStream};
use qigen_plan::{Approach, Landing, Lookup, Movement, Named, Part, Pieces, Reach, Sided};
use quote::quote;

use crate::Emitter;
use crate::expr::{Code, intersection, union};

impl Emitter<'_> {
    /// The name of the function that gives the targets of the piece on `origin`. The first use declares it.
    pub fn movement(&mut self, movement: &Named<Movement>) -> Ident {
        self.function(movement, |this, name| {
            let targets = union(movement.iter().map(|part| this.part(part)));
            quote! {
                #[inline(always)]
                pub(crate) fn #name(cpu: impl rt::Cpu, p: &State, side: Side, origin: Square) -> Set {
                    let occupied = p.occupied();
                    #targets
                }
            }
        })
    }

    /// Emits the set of the targets that one part of a movement gives the piece on `origin`.
    fn part(&mut self, part: &Part) -> Code {
        let reach = self.reach(&part.reach, &quote!(side));
        let mask = part.mask.as_ref().map(|mask| self.set(mask));
        let mut targets = intersection([Some(reach), landing(part.landing), mask].into_iter().flatten());
        if let Some(test) = &part.filter {
            let test = self.test(test);
            targets = Code::new(quote!(#targets.filter(|target| #test)));
        }
        let Some(guard) = &part.guard else { return targets };
        let origins = guard.origins.as_ref().map(|origins| self.zone(origins));
        let has_routes = origins.map(|origins| quote!(#origins.contains(origin) &&));
        let test = self.test(&guard.test);
        Code::new(quote!(if #has_routes #test { #targets } else { Set::EMPTY }))
    }

    /// Emits the set of the squares that the routes of `side` reach from `origin`, when the pieces stand on `occupied`.
    pub fn reach(&mut self, reach: &Reach, side: &TokenStream) -> Code {
        Code::new(match reach {
            Reach::Zone(zone) => return self.zone(zone),
            Reach::Leap(table) => {
                let table = self.sets(table, side);
                quote!(#table.of(origin))
            }
            Reach::Lookups(lookups) => return self.lookups(lookups, side, &quote!(occupied)),
            Reach::Screened { hop, unobstructed, barred } => {
                let hop = self.lookups(hop, side, &quote!(occupied));
                let barred = self.pieces(*barred);
                let unobstructed = self.lookups(unobstructed, side, &quote!(#barred & occupied));
                quote!(#hop & #unobstructed)
            }
            Reach::MultiHop { routes, barred } => {
                let routes = self.walk(routes, side);
                let barred = self.pieces(*barred);
                quote!(#routes.multi_hop_targets(origin, occupied, #barred))
            }
            Reach::Walk { routes, barred } => {
                let routes = self.walk(routes, side);
                let barred = self.pieces(*barred);
                quote!(#routes.targets(origin, occupied, #barred))
            }
        })
    }

    /// Emits the set of the `attackers`, which are of `side`, whose routes to `target` are open when the pieces stand
    /// on `occupied`.
    pub fn attackers_reaching(&mut self, approaches: &[Approach], attackers: Pieces, side: &TokenStream) -> Code {
        let attackers = self.pieces(attackers);
        union(approaches.iter().map(|approach| {
            Code::new(match approach {
                Approach::Leap(origins) => {
                    let origins = self.sets(origins, side);
                    quote!(#origins.of(target) & #attackers)
                }
                Approach::Slide(links) => {
                    let links = self.links(links, side);
                    quote!(#links.sliding(target, #attackers, occupied))
                }
                Approach::MultiHop { origins, routes, barred } => {
                    let origins = self.sets(origins, side);
                    let routes = self.walk(routes, side);
                    let barred = self.pieces(*barred);
                    let reaches = quote!(#routes.multi_hop_targets(origin, occupied, #barred).contains(target));
                    quote!((#origins.of(target) & #attackers).filter(|origin| #reaches))
                }
                Approach::Hop { links, barred, .. } => {
                    let links = self.links(links, side);
                    let barred = self.pieces(*barred);
                    quote!(#links.hopping(target, #attackers, occupied, #barred))
                }
            })
        }))
    }

    /// Emits the union of some look-ups' targets from `origin`.
    fn lookups(&mut self, lookups: &[Named<Sided<Lookup>>], side: &TokenStream, occupied: &TokenStream) -> Code {
        let lookups = lookups.iter().map(|lookup| self.lookup(lookup, side));
        union(lookups.map(|lookup| Code::new(quote!(#lookup.targets(cpu, origin, #occupied)))))
    }
}

/// Emits the set of the squares whose contents let a move end there, or returns `None` if any square will do.
pub fn landing(landing: Landing) -> Option<Code> {
    Some(Code::new(match landing {
        Landing::Anything => return None,
        Landing::Empty => quote!(!p.occupied()),
        Landing::Enemy => quote!(p.army(!side)),
        Landing::EmptyOrEnemy => quote!(!(p.army(side) | p.neutral())),
    }))
}
