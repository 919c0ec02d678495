//! Whole turns: the generator's moves with their second actions, less what the compulsions take away.

use proc_macro2::TokenStream;
use qigen_plan::{Addition, SecondAction, Test};
use qigen_runtime::internal::{SecondPiece, Source};
use quote::quote;

use crate::Emitter;
use crate::expr::{Code, literal, tag, union};

impl Emitter<'_> {
    pub fn turn(&mut self) -> TokenStream {
        let turn = &self.plan.turn;
        let second_actions = turn.second_action_gate.as_ref().map(|gate| self.second_actions(gate));
        let add_second_actions = second_actions.as_ref().map(|_| quote!(add_second_actions(p, moves);));
        let playable = match self.compulsions() {
            None => quote!(list(p, wanted, moves); #add_second_actions),
            Some(compulsions) => quote! {
                list(p, &SquareSet::ALL, moves);
                #add_second_actions
                #compulsions
                if *wanted != SquareSet::ALL { moves.keep(|mv| wanted.contains(mv.target())); }
            },
        };
        let by_listing = quote! {
            let mut moves = Moves::default();
            playable(p, &SquareSet::ALL, &mut moves);
            moves.len()
        };
        let count = if turn.is_plain() { quote!(count(p)) } else { by_listing };
        // A compulsion never takes away the last move.
        let moves_left = if second_actions.is_none() { quote!(count(p)) } else { quote!(count_playable(p)) };
        quote! {
            /// The legal moves, the endings aside.
            #[inline(always)]
            pub(crate) fn playable(p: &State, wanted: &SquareSet, moves: &mut Moves) { #playable }

            #[inline(always)]
            pub(crate) fn count_playable(p: &State) -> usize { #count }

            #[inline(always)]
            pub(crate) fn is_stuck(p: &State) -> bool { #moves_left == 0 }

            /// Whether some move leads to a state that passes a test, the endings aside.
            pub(crate) fn has_move(p: &State, test: impl Fn(&State) -> bool) -> bool {
                let mut moves = Moves::default();
                playable(p, &SquareSet::ALL, &mut moves);
                moves.iter().any(|&mv| test(&after(p, mv)))
            }

            #second_actions
        }
    }

    fn compulsions(&mut self) -> Option<TokenStream> {
        let compulsions = &self.plan.turn.compulsions;
        if compulsions.is_empty() {
            return None;
        }
        let statements = compulsions.iter().map(|compulsion| {
            let actions: Vec<TokenStream> = compulsion.actions.iter().map(|&id| self.names.action(id)).collect();
            let is_named =
                (!actions.is_empty()).then(|| quote!(matches!(CODING.first(mv).action() as u16, #(#actions)|*)));
            let captures = compulsion.captures.then(|| quote!(prey.contains(mv.target()) && is_capture(p, mv)));
            let passes = compulsion.test.as_ref().map(|test| self.test(test)).map(|test| {
                quote!({
                    let (side, p) = (p.turn(), &after(p, mv));
                    #test
                })
            });
            let ways: Vec<TokenStream> = [is_named, captures, passes].into_iter().flatten().collect();
            (!ways.is_empty()).then(|| quote!(rt::compel(moves, |mv| #(#ways)||*);))
        });
        let statements: TokenStream = statements.flatten().collect();
        let prey = self.prey();
        Some(quote!(let side = p.turn(); let prey = #prey; #statements))
    }

    /// At least the targets of the moves by which `side` captures.
    pub fn prey(&mut self) -> Code {
        let remote = self.plan.turn.remote_captures.as_ref().map(|targets| self.set(targets));
        union([Code::new(quote!(p.army(!side)))].into_iter().chain(remote))
    }

    fn second_actions(&mut self, gate: &Test) -> TokenStream {
        let second_pieces = &self.plan.description.data().second_pieces;
        let count = literal(second_pieces.len());
        let second_pieces: Vec<TokenStream> =
            second_pieces.iter().map(|&second_piece| self.second_piece(second_piece)).collect();
        let gate = (*gate != Test::Always(true)).then(|| self.test(gate)).map(|gate| quote!(if !#gate { return; }));
        let arms = self.by_action(|this, action| {
            action.second_action.as_ref().map(|second_action| this.second_action(second_action))
        });
        quote! {
            static SECOND_PIECES: [rt::SecondPiece; #count] = [#(#second_pieces),*];

            /// Adds each move's legal second actions, and drops the moves that are not whole without one.
            #[inline(never)]
            fn add_second_actions(p: &State, moves: &mut Moves) {
                let side = p.turn();
                #gate
                rt::continue_moves(moves, |mv, moves| {
                    let (origin, target) = (mv.origin(), mv.target());
                    match mv.action() as u16 { #(#arms)* _ => true }
                });
            }
        }
    }

    fn second_piece(&self, second_piece: SecondPiece) -> TokenStream {
        let (kind, tag) = (self.kind_or_neutral(second_piece.kind), tag(second_piece.tag));
        let source = match second_piece.source {
            Source::Hand => quote!(rt::Source::Hand),
            Source::Supply => quote!(rt::Source::Supply),
            Source::Board => quote!(rt::Source::Board),
        };
        quote!(rt::SecondPiece { kind: #kind, tag: #tag, source: #source })
    }

    /// Adds the longer forms of `mv`, and says whether it may stand alone.
    fn second_action(&mut self, second_action: &SecondAction) -> TokenStream {
        let (squares, is_optional) = (self.set(&second_action.squares), second_action.is_optional);
        let occupied = match second_action.plays_first {
            true => quote!(let between = after(p, mv); let occupied = between.occupied();),
            false => quote!(let occupied = p.occupied() & !Set::single(origin) | Set::single(target);),
        };
        let additions =
            second_action.additions.iter().map(|&addition| self.addition(addition, second_action.plays_first));
        quote!({
            #occupied
            let squares = #squares & !occupied;
            if !squares.is_empty() { #(#additions)* }
            #is_optional
        })
    }

    fn addition(&self, addition: Addition, plays_first: bool) -> TokenStream {
        let second_piece = literal(addition.second_piece);
        let judged = addition.is_tried.then(|| quote!(.filter(|&mv| is_sound(&after(p, mv), mv))));
        let add =
            quote!(moves.extend(squares.into_iter().map(|square| CODING.join(mv, (#second_piece, square))) #judged););
        let Some((kind, needed)) = addition.from_hand else { return add };
        let (kind, needed) = (self.names.kind(kind), literal(needed));
        let is_left = plays_first.then(|| quote!(&& between.held(side, #kind) > 0));
        quote!(if p.held(side, #kind) >= #needed #is_left { #add })
    }
}
