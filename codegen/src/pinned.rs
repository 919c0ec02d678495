//! The moves of the pieces that the masks call pinned. All count as such if the masks are unsure, or if a check may be
//! excused.
//!
//! Pinned pieces are few, so they have a function of their own for both sides and every sink. That leaves the usual
//! loops of the generator without a test or a call.

use proc_macro2::TokenStream;
use qigen_plan::{Group, Manner, Method};
use quote::quote;

use crate::Emitter;
use crate::entries::fast_function;
use crate::expr::{Code, literal};
use crate::generator::for_each_action;

impl Emitter<'_> {
    /// Emits `add_pinned`, which lists the legal moves of the pinned pieces, with a copy for each processor.
    pub fn pinned_pieces(&mut self) -> TokenStream {
        let groups = self.plan.generator.groups().filter(|group| group.manner == Manner::Move);
        let groups: TokenStream = groups.map(|group| self.pinned_group(group)).collect();
        let parameters = quote!(p: &State, pinned: &Set, wanted: &Set, sink: &mut dyn rt::PlainSink<WORDS>);
        let fast = fast_function();
        quote! {
            #[inline(always)]
            fn add_pinned(cpu: impl rt::Cpu, #parameters) {
                #[cfg(target_arch = "x86_64")]
                if let Some(cpu) = cpu.bmi2() {
                    return unsafe { add_pinned_fast(cpu, p, pinned, wanted, sink) };
                }
                add_pinned_portably(p, pinned, wanted, sink)
            }

            /// A call is safe, since `cpu` proves that the features are there.
            #fast
            fn add_pinned_fast(cpu: rt::Bmi2, #parameters) {
                add_pinned_inlined(cpu, p, pinned, wanted, sink)
            }

            #[inline(never)]
            fn add_pinned_portably(#parameters) {
                add_pinned_inlined(rt::Portable, p, pinned, wanted, sink)
            }

            /// The masks of the board without a piece are exact for that piece.
            #[inline(always)]
            fn add_pinned_inlined(cpu: impl rt::Cpu, #parameters) {
                let side = p.turn();
                for origin in *pinned {
                    let safety = safety(p, side, p.occupied() ^ Set::single(origin));
                    #groups
                }
            }
        }
    }

    /// Emits the statements that list a group's moves for the pinned piece on `origin`, if it belongs to the group.
    fn pinned_group(&mut self, group: &Group) -> TokenStream {
        let trial = quote!(tried(p, origin, targets, action));
        let legal = match group.validation.method {
            // The enemy's masks are not at hand here, so a group whose checks may be forbidden tries every move.
            Method::Masks { classes } if group.validation.check_squares.is_none() => {
                let classes = literal(classes);
                let retry = self.retry(&group.validation);
                quote!(if safety.unsure { #trial } else { let legal = targets & safety.landing(#classes); #retry legal })
            }
            Method::Masks { .. } | Method::Royal | Method::Castling { .. } | Method::Removal { .. } | Method::Trial => {
                trial
            }
        };
        let actions = for_each_action(group, quote!(sink.add(origin, #legal, action);));
        let movers = self.movers(group);
        let movement = self.movement(&group.movement);
        let mut tests = vec![Code::new(quote!(#movers.contains(origin)))];
        if let Some(gate) = &group.gate {
            tests.push(self.test(gate));
        }
        let body = quote! {
            if #(#tests)&&* {
                let targets = #movement(cpu, p, side, origin) & *wanted;
                #actions
            }
        };
        self.for_each_member(group, body)
    }
}
