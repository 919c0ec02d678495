//! The generator's types, and the functions that choose a path for the processor.
//!
//! The generator is compiled once for each set of instructions that is worth it, and the choice is made at run time:
//!
//! | Processor | Lists by | Counts by |
//! |---|---|---|
//! | with BMI2 and AVX2 | `list_fast` | `count_fast` |
//! | with a population count | `list_portably` | `count_with_popcnt` |
//! | any other | `list_portably` | `count_by_listing` |

use proc_macro2::TokenStream;
use qigen_plan::Sizes;
use qigen_runtime::internal::room_for;
use quote::quote;

use crate::Emitter;
use crate::expr::literal;

/// A longer list than this goes on the heap. So does one with second actions, which multiply the moves.
const MAX_STACK_MOVES: usize = 4096;

impl Emitter<'_> {
    /// Emits the game's constants, and the kernel's types at just the sizes that the game needs.
    pub fn types(&self) -> TokenStream {
        let plan = self.plan;
        let sizes = plan.sizes;
        let words = literal(sizes.words);
        let room = literal(room_for(sizes.moves, sizes.words));
        let screen_classes = literal(sizes.screen_classes);
        let hand = literal(plan.play.in_hand.len());
        let actions = literal(plan.actions.len());
        let second_pieces = literal(plan.description.data().second_pieces.len());
        let constants = self.kinds_and_actions();
        let board = self.set_literal(plan.board);
        let grid = self.grid();
        let state = self.state_type();
        let list = self.list_type();
        quote! {
            use ::qigen_runtime::internal::{self as rt, Buffer as _};
            use ::qigen_runtime::{Bits, Grid, Move, Side, Square, SquareSet};

            #constants

            pub(crate) const WORDS: usize = #words;
            pub(crate) const BOARD: Set = #board;
            const ACTIONS: usize = #actions;
            /// What a list needs for the moves of any position.
            const ROOM: usize = #room;
            const GRID: Grid = #grid;
            const CODING: rt::Coding = rt::Coding::new(ACTIONS, #second_pieces, GRID.area()).unwrap();
            pub(crate) type Set = Bits<WORDS>;
            pub(crate) type State = #state;
            pub(crate) type Moves = #list;
            type Traits = rt::Traits<WORDS, #hand>;
            type Safety = rt::Safety<WORDS, #screen_classes>;
        }
    }

    /// Emits the board's `Grid`, as a constant expression.
    fn grid(&self) -> TokenStream {
        let grid = self.plan.description.grid();
        let [files, ranks, layers] = [literal(grid.files()), literal(grid.ranks()), literal(grid.layers())];
        let is_hexagonal = grid.is_hexagonal();
        let is_overlaid = grid.is_overlaid();
        quote!(Grid::shaped(#files, #ranks, #layers, #is_hexagonal, #is_overlaid).unwrap())
    }

    /// Emits the type of a position's state.
    fn state_type(&self) -> TokenStream {
        let Sizes { kinds, marks, counters, shared_counters, tags, .. } = self.plan.sizes;
        let [kinds, marks, counters, shared_counters] = [kinds, marks, counters, shared_counters].map(literal);
        let hand = literal(self.plan.play.in_hand.len());
        let mut counters = quote!([[u16; 2]; #counters]);
        if tags > 0 {
            let tags = literal(tags);
            counters = quote!(rt::Tagged<#counters, [rt::Tag; #tags]>);
        }
        quote!(rt::State<WORDS, #kinds, #marks, #hand, #counters, #shared_counters>)
    }

    /// Emits the type of a list of moves, which is on the stack if it can be.
    fn list_type(&self) -> TokenStream {
        let fits_stack = self.plan.sizes.moves <= MAX_STACK_MOVES && self.plan.turn.second_action_gate.is_none();
        if fits_stack { quote!(::qigen_runtime::MoveList<ROOM>) } else { quote!(Vec<Move>) }
    }

    /// Emits the modules `kinds` and `actions`, which have a constant for each.
    fn kinds_and_actions(&self) -> TokenStream {
        let game = &self.plan.description;
        let kinds = game.kinds().map(|kind| {
            let name = self.names.kind_constant(kind);
            let index = literal(kind.index());
            let doc = format!(" The `{}`.", game.data().kinds[kind.index()].name);
            quote!(#[doc = #doc] pub const #name: ::qigen_runtime::Kind = ::qigen_runtime::Kind::new(#index);)
        });
        let actions = self.plan.each_action().map(|(id, _)| {
            let name = self.names.action_constant(id);
            let index = literal(id.0);
            quote!(pub const #name: u16 = #index;)
        });
        quote! {
            /// The game's kinds of piece.
            pub mod kinds { #(#kinds)* }
            mod actions { #(#actions)* }
        }
    }

    /// Emits `list` and `count`, and the function that each calls for each processor.
    ///
    /// Those functions are concrete and never inlined, so that each game is compiled on its own.
    pub fn entries(&self) -> TokenStream {
        let fast = fast_function();
        // A small generator is worth a copy for each side, in which the side is a constant.
        let generate = |wanted: TokenStream| match self.plan.generator.is_small() {
            true => quote! {
                match p.turn() {
                    Side::First => generate(cpu, p, Side::First, #wanted, sink),
                    Side::Second => generate(cpu, p, Side::Second, #wanted, sink),
                }
            },
            false => quote!(generate(cpu, p, p.turn(), #wanted, sink);),
        };
        let list = generate(quote!(wanted.resize()));
        let count = generate(quote!(Set::ALL));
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
