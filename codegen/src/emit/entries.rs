//! What a generated module shows to the outside, and the functions that choose a path for the processor.

use proc_macro2::TokenStream;
use qigen_rules_dsl::model::{Condition, Fact};
use quote::quote;

use super::Emitter;
use super::expr::{number, set_literal};

/// A longer list than this goes on the heap.
const MAX_STACK_MOVES: usize = 4096;

impl Emitter<'_> {
    pub(super) fn interface(&mut self) -> TokenStream {
        let (plan, model) = (self.plan, self.plan.model);
        let kinds = model.kinds().map(|kind| {
            let (name, index) = (self.names.kind_constant(kind), number(kind.index()));
            let doc = format!(" The `{}`.", model.kind_name(kind));
            quote!(#[doc = #doc] pub const #name: ::qigen_runtime::Kind = ::qigen_runtime::Kind::new(#index);)
        });
        let moves = match plan.capacity {
            0..=MAX_STACK_MOVES => quote!(::qigen_runtime::MoveList<CAPACITY>),
            _ => quote!(Vec<Move>),
        };
        let sizes = [plan.words, model.pieces.len(), plan.legality.screens.len(), plan.capacity];
        let ([words, kind_count, screens, capacity], board) =
            (sizes.map(number), set_literal(model.board.squares, plan.words));
        quote! {
            use ::qigen_runtime::internal as rt;
            use ::qigen_runtime::{Bits, Description, Kind, Move, Side, Square, SquareSet};

            /// The game's rules.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub struct Rules;
            /// A position of the game.
            pub type Position = ::qigen_runtime::Position<Rules>;
            /// A position of the game with its history.
            pub type Game = ::qigen_runtime::Game<Rules>;
            /// The game's kinds of piece.
            pub mod kinds { #(#kinds)* }

            const WORDS: usize = #words;
            const CAPACITY: usize = #capacity;
            const BOARD: Set = Set::from_words(#board);
            type Set = Bits<WORDS>;
            type State = rt::State<WORDS, #kind_count>;
            type Safety = rt::Safety<WORDS, #screens>;
            type Moves = #moves;

            impl ::qigen_runtime::Rules for Rules {
                type Moves = Moves;
                type State = State;

                fn description(&self) -> &Description { &DESCRIPTION }
                fn arrange(&self, diagram: &rt::Diagram) -> State { State::arrange(diagram) }
                #[inline]
                fn list(&self, p: &State, wanted: &SquareSet, moves: &mut Moves) { legal_list(p, wanted, moves) }
                #[inline]
                fn count(&self, p: &State) -> usize { legal_count(p) }
                #[inline]
                fn play(&self, p: &mut State, mv: Move) { play(p, mv) }
                fn rule(&self, p: &State, mv: Move) -> Option<usize> { rule(p, mv) }
                fn forbidden(&self, p: &State, mv: Move) -> Option<usize> { forbidden(p, mv) }
                #[inline]
                fn in_check(&self, p: &State, side: Side) -> bool { in_check(p, side) }
                #[inline]
                fn attackers(&self, p: &State, side: Side, square: Square) -> SquareSet { attackers(p, side, square).resize() }
                fn holds(&self, p: &State, side: Side, index: usize) -> bool { probe_condition(p, side, index) }
                fn zone(&self, p: &State, side: Side, index: usize) -> SquareSet { probe_zone(p, side, index).resize() }
            }
        }
    }

    pub(super) fn entry_points(&mut self) -> TokenStream {
        let sections = [dispatch(), self.ended(), self.play(), self.probes()];
        quote!(#(#sections)*)
    }

    /// An `end` that needs `no moves` can be left out: the list is empty anyway.
    fn ended(&mut self) -> TokenStream {
        let with_moves =
            |atom: &Condition| if let Condition::NoMoves(_) = atom { Condition::Always(false) } else { atom.clone() };
        let ends = self.plan.model.endings.iter().filter(|ending| ending.is_final).map(|end| {
            Condition::all(end.terms.iter().filter_map(|term| match &term.fact {
                Fact::Position(condition) => Some(condition.rewrite(&with_moves)),
                _ => None,
            }))
        });
        let ended = self.for_either_side(&Condition::one_of(ends));
        quote! {
            /// Whether an `end` takes away the moves that there are.
            #[inline(always)]
            fn ended(p: &State) -> bool { #ended }
        }
    }

    fn for_either_side(&mut self, condition: &Condition) -> TokenStream {
        let holds = self.condition(condition);
        if condition.is_mutual() {
            return quote!(let side = Side::First; #holds);
        }
        quote!(let holds = |side: Side| #holds; holds(Side::First) || holds(Side::Second))
    }

    fn play(&mut self) -> TokenStream {
        let model = self.plan.model;
        let effects = model.actions.iter().map(|action| {
            let (kind, lands) = (self.names.kind(action.kind), self.names.kind(action.becomes.unwrap_or(action.kind)));
            let (resets_clock, memory) = (action.resets_clock, number(action.memory));
            quote!(rt::Effect { kind: #kind, lands: #lands, resets_clock: #resets_clock, memory: #memory })
        });
        let effects: Vec<TokenStream> = effects.collect();
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for (condition, bit) in &model.memory.entries {
            let bit = number(*bit);
            match condition {
                Condition::Captured => after.push(quote!(memory |= u32::from(captured) << #bit;)),
                Condition::Was(earlier) => {
                    let holds = self.condition(earlier);
                    before.push(match earlier.is_mutual() {
                        true => quote!(let side = Side::First; memory |= u32::from(#holds) * 0b11 << #bit;),
                        false => {
                            quote!(for side in Side::BOTH { memory |= u32::from(#holds) << side.index() << #bit; })
                        }
                    });
                }
                _ => {}
            }
        }
        let (count, captures_reset) = (number(effects.len()), model.clock.captures);
        let remembers = model.memory.bits > 0;
        let open = remembers.then(|| quote!(let mut memory = effect.memory;));
        let close = remembers.then(|| quote!(p.remember(memory);));
        quote! {
            static EFFECTS: [rt::Effect; #count] = [#(#effects),*];

            #[inline(never)]
            fn play(p: &mut State, mv: Move) {
                let effect = *EFFECTS.get(mv.action()).expect("the move is not one of this game");
                #open
                #(#before)*
                let captured = p.play(mv, effect, &BOARD, #captures_reset);
                #(#after)*
                #close
            }
        }
    }

    fn probes(&mut self) -> TokenStream {
        let plan = self.plan;
        let conditions: Vec<_> = plan.probes.conditions.iter().map(|condition| self.condition(condition)).collect();
        let zones: Vec<_> = plan.probes.zones.iter().map(|zone| self.zone(zone)).collect();
        let (condition_numbers, zone_numbers) = ((0..conditions.len()).map(number), (0..zones.len()).map(number));
        let harmless = plan.model.reads(|condition| matches!(condition, Condition::Harmless(_))).then(|| {
            let [first, second] = plan.model.harmless.each_ref().map(|condition| self.condition(condition));
            quote!(fn harmless(p: &State, side: Side) -> bool { if side == Side::First { #first } else { #second } })
        });
        quote! {
            /// A condition that the description's endings refer to.
            #[inline(never)]
            fn probe_condition(p: &State, side: Side, index: usize) -> bool {
                match index { #(#condition_numbers => #conditions,)* _ => false }
            }

            /// A zone that the description's endings and threats refer to.
            #[inline(never)]
            fn probe_zone(p: &State, side: Side, index: usize) -> Set {
                match index { #(#zone_numbers => #zones,)* _ => Set::EMPTY }
            }

            #harmless
        }
    }
}

/// The entry points that list and count. They are concrete and never inlined, so that each game is compiled on its own.
fn dispatch() -> TokenStream {
    let fast = quote! {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "popcnt,bmi1,bmi2,avx2")]
        #[inline(never)]
    };
    let by_side = |wanted: TokenStream| {
        quote! {
            match p.turn() {
                Side::First => generate(cpu, p, Side::First, #wanted, &mut sink),
                Side::Second => generate(cpu, p, Side::Second, #wanted, &mut sink),
            }
        }
    };
    let (list_by_side, count_by_side) = (by_side(quote!(wanted.resize())), by_side(quote!(Set::ALL)));
    quote! {
        #[inline(never)]
        fn legal_list(p: &State, wanted: &SquareSet, moves: &mut Moves) {
            let wanted = if ended(p) { &SquareSet::EMPTY } else { wanted };
            #[cfg(target_arch = "x86_64")]
            if let Some(cpu) = rt::Bmi2::detect() {
                return unsafe { list_fast(cpu, p, wanted, moves) };
            }
            list_portably(p, wanted, moves)
        }

        #[inline(never)]
        fn legal_count(p: &State) -> usize {
            if ended(p) { 0 } else { count(p) }
        }

        /// The number of moves, the endings aside.
        #[inline(always)]
        fn count(p: &State) -> usize {
            #[cfg(target_arch = "x86_64")]
            if let Some(cpu) = rt::Bmi2::detect() {
                return unsafe { count_fast(cpu, p) };
            }
            count_portably(p)
        }

        /// # Safety
        ///
        /// `cpu` proves that the features are there. `CAPACITY` bounds the moves of any state.
        #fast
        unsafe fn list_fast(cpu: rt::Bmi2, p: &State, wanted: &SquareSet, moves: &mut Moves) {
            let mut sink = unsafe { rt::Writer::new(moves, CAPACITY) };
            #list_by_side
            sink.finish();
        }

        #fast
        unsafe fn count_fast(cpu: rt::Bmi2, p: &State) -> usize {
            let mut sink = rt::Counter::default();
            #count_by_side
            sink.0
        }

        #[inline(never)]
        fn list_portably(p: &State, wanted: &SquareSet, moves: &mut Moves) {
            let mut sink = unsafe { rt::Writer::new(moves, CAPACITY) };
            generate(rt::Portable, p, p.turn(), wanted.resize(), &mut sink);
            sink.finish();
        }

        #[inline(never)]
        fn count_portably(p: &State) -> usize {
            let mut moves = Moves::default();
            list_portably(p, &SquareSet::ALL, &mut moves);
            moves.len()
        }
    }
}
