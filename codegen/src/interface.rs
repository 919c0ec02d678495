//! What a generated module shows to the outside, with all that its generator need not know: its description, its
//! endings, and what its verdicts ask.

use proc_macro2::TokenStream;
use qigen_plan::Table;
use quote::quote;

use crate::Emitter;
use crate::expr::literal;

impl Emitter<'_> {
    /// Emits the type `Rules`, whose methods call the generator, and the aliases `Position` and `Game`.
    pub fn interface(&mut self) -> TokenStream {
        let lists = self.lists();
        let probes = self.probes();
        let description = self.bytes(&Table::new(&self.plan.description.pack()));
        quote! {
            use ::qigen_runtime::internal::{self as rt, Buffer as _};
            use ::qigen_runtime::{Description, Move, Side, Square, SquareSet};
            use ::std::sync::LazyLock;

            pub use self::generator::kinds;
            use self::generator::*;

            /// The game's rules.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub struct Rules;
            /// A position of the game.
            pub type Position = ::qigen_runtime::Position<Rules>;
            /// A position of the game with its history.
            pub type Game = ::qigen_runtime::Game<Rules>;

            static DESCRIPTION: LazyLock<Description> = LazyLock::new(|| Description::unpack(#description));

            impl ::qigen_runtime::Rules for Rules {
                type Moves = Moves;
                type State = State;

                fn description(&self) -> &Description { &DESCRIPTION }
                fn arrange(&self, diagram: &rt::Diagram) -> State { State::arrange(diagram) }
                #[inline]
                fn list(&self, p: &State, wanted: &SquareSet, moves: &mut Moves) { legal_list(p, wanted, moves) }
                #[inline]
                fn list_captures(&self, p: &State, moves: &mut Moves) { capture_list(p, moves) }
                #[inline]
                fn is_capture(&self, p: &State, mv: Move) -> bool { is_capture(p, mv) }
                #[inline]
                fn count(&self, p: &State) -> usize { legal_count(p) }
                #[inline(always)]
                fn play(&self, p: &mut State, mv: Move) { play_inlined(p, mv); }
                fn rule(&self, p: &State, mv: Move) -> Option<usize> { rule(p, mv) }
                fn forbidden(&self, p: &State, mv: Move) -> Option<usize> { forbidden(p, mv) }
                #[inline]
                fn in_check(&self, p: &State, side: Side) -> bool { in_check(p, side) }
                #[inline]
                fn attackers(&self, p: &State, side: Side, square: Square) -> SquareSet { attackers(p, side, square).resize() }
                fn holds(&self, p: &State, side: Side, index: usize) -> bool { probe_test(p, side, index) }
                fn zone(&self, p: &State, side: Side, index: usize) -> SquareSet { probe_set(p, side, index).resize() }
            }

            #lists
            #probes
        }
    }

    /// Emits the functions that list and count the legal moves: the playable ones, unless the game has ended.
    fn lists(&mut self) -> TokenStream {
        let turn = &self.plan.turn;
        let ended = turn.ended.as_ref().map(|ended| self.test(ended));
        // Without more to do, they only choose the function for the processor.
        let inlining = if ended.is_none() && turn.is_plain() { quote!(#[inline]) } else { quote!(#[inline(never)]) };
        // The test gives the same answer whichever side it is read for.
        let ended = ended.map_or(quote!(false), |ended| quote!(let side = Side::First; #ended));
        let capture_targets = self.capture_targets();
        let keep_captures = turn.remote_captures.is_some().then(|| quote!(moves.keep(|mv| is_capture(p, mv));));
        quote! {
            /// Whether an `end` takes away the moves that there are.
            #[inline(always)]
            fn has_ended(p: &State) -> bool { #ended }

            #inlining
            fn legal_list(p: &State, wanted: &SquareSet, moves: &mut Moves) {
                if has_ended(p) { moves.clear() } else { playable(p, wanted, moves) }
            }

            #inlining
            fn legal_count(p: &State) -> usize {
                if has_ended(p) { 0 } else { count_playable(p) }
            }

            #[inline]
            fn capture_list(p: &State, moves: &mut Moves) {
                let side = p.turn();
                legal_list(p, &#capture_targets.resize(), moves);
                #keep_captures
            }
        }
    }

    /// Emits the functions through which the runtime asks for a condition or a zone by its index in the description.
    fn probes(&mut self) -> TokenStream {
        let plan = self.plan;
        let tests: Vec<_> = plan.probe_tests.iter().map(|test| self.test(test)).collect();
        let sets: Vec<_> = plan.probe_sets.iter().map(|set| self.set(set)).collect();
        let test_indices = (0..tests.len()).map(literal);
        let set_indices = (0..sets.len()).map(literal);
        quote! {
            /// A condition that the description refers to.
            #[inline(never)]
            fn probe_test(p: &State, side: Side, index: usize) -> bool {
                match index { #(#test_indices => #tests,)* _ => false }
            }

            /// A zone that the description refers to.
            #[inline(never)]
            fn probe_set(p: &State, side: Side, index: usize) -> Set {
                match index { #(#set_indices => #sets,)* _ => Set::EMPTY }
            }
        }
    }
}
