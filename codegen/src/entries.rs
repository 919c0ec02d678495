//! The generator's types, and the functions that choose a path for the processor.

use proc_macro2::TokenStream;
use qigen_plan::Sizes;
use qigen_runtime::internal::room_for;
use quote::quote;

use crate::Emitter;
use crate::expr::literal;

/// A longer list than this goes on the heap. So does one with second actions, which multiply the moves.
const MAX_STACK_MOVES: usize = 4096;

impl Emitter<'_> {
    pub fn types(&self) -> TokenStream {
        let (plan, game) = (self.plan, &self.plan.description);
        let Sizes { words, kinds, marks, counters, shared_counters, screen_classes, moves, .. } = plan.sizes;
        let list = match moves {
            0..=MAX_STACK_MOVES if plan.turn.second_action_gate.is_none() => quote!(::qigen_runtime::MoveList<ROOM>),
            _ => quote!(Vec<Move>),
        };
        let [words, kinds, marks, counters, shared_counters, screen_classes, room, hand] = [
            words,
            kinds,
            marks,
            counters,
            shared_counters,
            screen_classes,
            room_for(moves, words),
            plan.play.in_hand.len(),
        ]
        .map(literal);
        let [files, ranks, actions, second_pieces] =
            [game.grid().files(), game.grid().ranks(), plan.actions.len(), game.data().second_pieces.len()]
                .map(literal);
        let (counters, tags) = (quote!([[u16; 2]; #counters]), literal(plan.sizes.tags));
        let counters = if plan.sizes.tags == 0 { counters } else { quote!(rt::Tagged<#counters, [rt::Tag; #tags]>) };
        let (layers, is_hexagonal, is_overlaid) =
            (literal(game.grid().layers()), game.grid().is_hexagonal(), game.grid().is_overlaid());
        let (constants, board) = (self.kinds_and_actions(), self.set_literal(plan.board));
        quote! {
            use ::qigen_runtime::internal::{self as rt, Buffer as _};
            use ::qigen_runtime::{Bits, Grid, Move, Side, Square, SquareSet};

            #constants

            pub(crate) const WORDS: usize = #words;
            pub(crate) const BOARD: Set = #board;
            const ACTIONS: usize = #actions;
            /// What a list needs for the moves of any position.
            const ROOM: usize = #room;
            const GRID: Grid = Grid::shaped(#files, #ranks, #layers, #is_hexagonal, #is_overlaid).unwrap();
            const CODING: rt::Coding = rt::Coding::new(ACTIONS, #second_pieces, GRID.area()).unwrap();
            pub(crate) type Set = Bits<WORDS>;
            pub(crate) type State = rt::State<WORDS, #kinds, #marks, #hand, #counters, #shared_counters>;
            pub(crate) type Moves = #list;
            type Traits = rt::Traits<WORDS, #hand>;
            type Safety = rt::Safety<WORDS, #screen_classes>;
        }
    }

    fn kinds_and_actions(&self) -> TokenStream {
        let game = &self.plan.description;
        let kinds = game.kinds().map(|kind| {
            let (name, index) = (self.names.kind_constant(kind), literal(kind.index()));
            let doc = format!(" The `{}`.", game.data().kinds[kind.index()].name);
            quote!(#[doc = #doc] pub const #name: ::qigen_runtime::Kind = ::qigen_runtime::Kind::new(#index);)
        });
        let actions = self.plan.each_action().map(|(id, _)| {
            let (name, index) = (self.names.action_constant(id), literal(id.0));
            quote!(pub const #name: u16 = #index;)
        });
        quote! {
            /// The game's kinds of piece.
            pub mod kinds { #(#kinds)* }
            mod actions { #(#actions)* }
        }
    }

    /// The functions that list and count. They are concrete and never inlined, so that each game is compiled on its own.
    pub fn entries(&self) -> TokenStream {
        let fast = fast_function();
        let generate = |wanted: TokenStream| match self.plan.generator.is_small() {
            true => quote! {
                match p.turn() {
                    Side::First => generate(cpu, p, Side::First, #wanted, sink),
                    Side::Second => generate(cpu, p, Side::Second, #wanted, sink),
                }
            },
            false => quote!(generate(cpu, p, p.turn(), #wanted, sink);),
        };
        let (list, count) = (generate(quote!(wanted.resize())), generate(quote!(Set::ALL)));
        quote! {
            #[inline(always)]
            fn list(p: &State, wanted: &SquareSet, moves: &mut Moves) {
                #[cfg(target_arch = "x86_64")]
                if let Some(cpu) = rt::Bmi2::detect() {
                    return unsafe { list_fast(cpu, p, wanted, moves) };
                }
                list_portably(p, wanted, moves)
            }

            #[inline(always)]
            fn count(p: &State) -> usize {
                #[cfg(target_arch = "x86_64")]
                if let Some(cpu) = rt::Bmi2::detect() {
                    return unsafe { count_fast(cpu, p) };
                }
                match rt::Popcnt::detect() {
                    Some(cpu) => unsafe { count_with_popcnt(cpu, p) },
                    None => count_by_listing(p),
                }
            }

            /// A call is safe, since `cpu` proves that the features are there.
            #fast
            fn list_fast(cpu: rt::Bmi2, p: &State, wanted: &SquareSet, moves: &mut Moves) {
                list_inlined(cpu, p, wanted, moves)
            }

            /// A closure takes on the features of its function, and could then not be inlined into `refill`.
            #[inline(always)]
            fn list_inlined(cpu: impl rt::Cpu, p: &State, wanted: &SquareSet, moves: &mut Moves) {
                moves.refill(ROOM, #[inline(always)] |sink| { #list });
            }

            #fast
            fn count_fast(cpu: rt::Bmi2, p: &State) -> usize {
                let sink = &mut rt::Counter::default();
                #count
                sink.total()
            }

            #[inline(never)]
            fn list_portably(p: &State, wanted: &SquareSet, moves: &mut Moves) {
                moves.refill(ROOM, #[inline(always)] |sink| generate(rt::Portable, p, p.turn(), wanted.resize(), sink));
            }

            /// A call is safe, since `cpu` proves that the feature is there.
            #[cfg_attr(target_arch = "x86_64", target_feature(enable = "popcnt"))]
            #[inline(never)]
            fn count_with_popcnt(cpu: rt::Popcnt, p: &State) -> usize {
                let sink = &mut rt::Counter::default();
                generate(cpu, p, p.turn(), Set::ALL, sink);
                sink.total()
            }

            #[inline(never)]
            fn count_by_listing(p: &State) -> usize {
                let mut moves = Moves::default();
                list_portably(p, &SquareSet::ALL, &mut moves);
                moves.len()
            }
        }
    }
}

/// The attributes of a function that takes an `rt::Bmi2`, and may use what that proves to be there.
pub fn fast_function() -> TokenStream {
    quote! {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
        #[inline(never)]
    }
}
