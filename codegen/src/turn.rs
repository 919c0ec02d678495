//! Whole turns: the generator's moves with their second actions, less what the compulsions take away.

use proc_macro2::TokenStream;
use qigen_plan::{Addition, Compulsion, SecondAction, Test};
use qigen_runtime::internal::{SecondPiece, Source};
use quote::quote;

use crate::Emitter;
use crate::expr::{Code, literal, tag, union};

impl Emitter<'_> {
    /// Emits `playable`, which makes whole turns of the generator's moves, and the functions that are built on it.
    pub fn turn(&mut self) -> TokenStream {
        let turn = &self.plan.turn;
        let second_actions = turn.second_action_gate.as_ref().map(|gate| self.second_actions(gate));
        let add_second_actions = second_actions.is_some().then(|| quote!(add_second_actions(p, moves);));
        let playable = match self.compulsions() {
            None => quote!(list(p, wanted, moves); #add_second_actions),
            // A move to any square may be the one that a compulsion asks for.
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

    /// Emits the statements that apply each compulsion to `moves`, or returns `None` if the game has none.
    fn compulsions(&mut self) -> Option<TokenStream> {
        let compulsions = &self.plan.turn.compulsions;
        if compulsions.is_empty() {
            return None;
        }
        let statements: TokenStream = compulsions.iter().map(|compulsion| self.compulsion(compulsion)).collect();
        let capture_targets = self.capture_targets();
        Some(quote!(let side = p.turn(); let capture_targets = #capture_targets; #statements))
    }

    /// Emits the statement that keeps only the `moves` that obey a compulsion, if any does.
    fn compulsion(&mut self, compulsion: &Compulsion) -> TokenStream {
        let mut ways_to_obey = Vec::new();
        if !compulsion.actions.is_empty() {
            let actions = compulsion.actions.iter().map(|&id| self.names.action(id));
            ways_to_obey.push(quote!(matches!(CODING.first(mv).action() as u16, #(#actions)|*)));
        }
        if compulsion.captures {
            ways_to_obey.push(quote!(capture_targets.contains(mv.target()) && is_capture(p, mv)));
        }
        if let Some(test) = &compulsion.test {
            let test = self.test(test);
            ways_to_obey.push(quote!({
                let (side, p) = (p.turn(), &after(p, mv));
                #test
            }));
        }
        // A compulsion that no move can obey takes none away.
        if ways_to_obey.is_empty() {
            return TokenStream::new();
        }
        quote!(rt::compel(moves, |mv| #(#ways_to_obey)||*);)
    }

    /// Emits a set that has at least the targets of the moves by which `side` captures.
    pub fn capture_targets(&mut self) -> Code {
        let mut sets = vec![Code::new(quote!(p.army(!side)))];
        if let Some(remote) = &self.plan.turn.remote_captures {
            sets.push(self.set(remote));
        }
        union(sets)
    }

    /// Emits `add_second_actions`, and the table of the pieces that a second action may put down.
    fn second_actions(&mut self, gate: &Test) -> TokenStream {
        let second_pieces = &self.plan.description.data().second_pieces;
        let count = literal(second_pieces.len());
        let second_pieces: Vec<TokenStream> =
            second_pieces.iter().map(|&second_piece| self.second_piece(second_piece)).collect();
        let gate = (*gate != Test::Always(true)).then(|| {
            let gate = self.test(gate);
            quote!(if !#gate { return; })
        });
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

    /// Emits an `rt::SecondPiece`.
    fn second_piece(&self, second_piece: SecondPiece) -> TokenStream {
        let kind = self.kind_or_neutral(second_piece.kind);
        let tag = tag(second_piece.tag);
        let source = match second_piece.source {
            Source::Hand => quote!(rt::Source::Hand),
            Source::Supply => quote!(rt::Source::Supply),
            Source::Board => quote!(rt::Source::Board),
        };
        quote!(rt::SecondPiece { kind: #kind, tag: #tag, source: #source })
    }

    /// Emits a block that adds each form of `mv` with a second action, and yields whether `mv` may also stand alone.
    fn second_action(&mut self, second_action: &SecondAction) -> TokenStream {
        let squares = self.set(&second_action.squares);
        let is_optional = second_action.is_optional;
        let occupied = match second_action.plays_first {
            true => quote!(let between = after(p, mv); let occupied = between.occupied();),
            false => quote!(let occupied = p.occupied() & !Set::single(origin) | Set::single(target);),
        };
        let additions = second_action.additions.iter().map(|&addition| self.addition(addition, second_action));
        quote!({
            #occupied
            let squares = #squares & !occupied;
            if !squares.is_empty() { #(#additions)* }
            #is_optional
        })
    }

    /// Emits the statement that adds a form of `mv` for each of the `squares`, which puts one second piece there.
    fn addition(&self, addition: Addition, second_action: &SecondAction) -> TokenStream {
        let second_piece = literal(addition.second_piece);
        let trial = addition.is_tried.then(|| quote!(.filter(|&mv| is_sound(&after(p, mv), mv))));
        let add =
            quote!(moves.extend(squares.into_iter().map(|square| CODING.join(mv, (#second_piece, square))) #trial););
        let Some((kind, needed)) = addition.from_hand else { return add };
        let kind = self.names.kind(kind);
        let needed = literal(needed);
        // The first action may have spent the piece. If it is not played, `needed` allows for that.
        let is_left = second_action.plays_first.then(|| quote!(&& between.held(side, #kind) > 0));
        quote!(if p.held(side, #kind) >= #needed #is_left { #add })
    }
}
