//! Playing a move: the piece's travel, its changes, and what the position remembers of it.
//!
//! Most moves only carry a piece to an empty square, and the generated `play_inlined` has a fast path for those. All
//! others go through `play_any`, which has only the steps that the game needs. Their order must be that of the runner's
//! `carry_out`. A `whole` move includes its second action, if it has one.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use qigen_plan::{Action, Change, Landings, Memory, Sided, Travel};
use qigen_runtime::internal::{Effect, Newcomer, SCALE};
use qigen_runtime::{Kind, Square};
use quote::{ToTokens, quote};

use crate::Emitter;
use crate::expr::{by_side, literal, mark, tag};

/// Statements that go on either side of the piece's travel. Both are empty for a step that the game lacks.
#[derive(Default)]
struct AroundTravel {
    /// These read the position before the move.
    before: TokenStream,
    /// These act on what was read.
    after: TokenStream,
}

impl Emitter<'_> {
    /// Emits the functions that play a move, `is_capture`, and the tables that they read.
    pub fn play(&mut self) -> TokenStream {
        let plan = self.plan;
        let tables = self.effect_tables();
        let travel = self.travel();
        let is_capture = self.is_capture();
        let decide_deferred_rules = self.decide_deferred_rules();
        let changes = self.by_action(Self::changes_of_action);
        let changes = (!changes.is_empty()).then(|| quote!(match action { #(#changes)* _ => {} }));
        let victim = self.asks_for_victim().then(|| quote!(let mut victim = p.victim_on(target, side);));
        let AroundTravel { before: find_distant, after: take_distant } = self.distant_captures();
        let follow = plan.turn.second_action_gate.is_some().then(|| {
            quote!(if let Some((second_piece, square)) = CODING.second_action(whole) {
                p.follow(SECOND_PIECES[second_piece], square, &TRAITS);
            })
        });
        let count_move = plan.play.counts_moves.then(|| quote!(p.count_move();));
        let close_move = plan.play.counts_moves.then(|| quote!(p.close_move();));
        let by_capture = plan.play.capture_resets_clock.then(|| quote!(| captured));
        let memory = plan.play.memory.as_ref().map(|memory| self.memory(memory)).unwrap_or_default();
        let clock_test = plan.play.clock_test.as_ref().map(|test| self.test(test));
        let by_test = clock_test.map(|test| quote!(if #test { p.run_clock(true); }));
        let afters = plan.play.afters.iter().map(|after| {
            let test = self.test(&after.test);
            let changes = self.changes(&after.changes);
            quote!(if #test #changes)
        });
        let afters: TokenStream = afters.collect();
        let fast_path = self.fast_path(&memory);
        let AroundTravel { before: recall, after: remember } = memory;
        quote! {
            #tables

            /// Returns whether the move captured.
            #[inline(always)]
            pub(crate) fn play_inlined(p: &mut State, mv: Move) -> bool {
                #fast_path
                play_any(p, mv)
            }

            #[inline(never)]
            fn play(p: &mut State, mv: Move) -> bool { play_inlined(p, mv) }

            #[inline(never)]
            fn play_any(p: &mut State, whole: Move) -> bool {
                let mv = CODING.first(whole);
                let effect = *EFFECTS.get(mv.action()).expect("the move is not one of this game");
                let (side, origin, target, action) = (p.turn(), mv.origin(), mv.target(), mv.action() as u16);
                #decide_deferred_rules
                #recall
                #victim
                #find_distant
                let mut captured = #travel;
                #count_move
                #take_distant
                #changes
                #follow
                p.run_clock(effect.resets_clock #by_capture);
                #remember
                #by_test
                #afters
                #close_move
                captured
            }

            #[inline(always)]
            fn after(p: &State, mv: Move) -> State {
                let mut next = *p;
                play(&mut next, mv);
                next
            }

            #is_capture
        }
    }

    /// Emits the statement that plays a quiet move and returns, or nothing if no action has a fast path.
    fn fast_path(&self, memory: &AroundTravel) -> TokenStream {
        let fast = self.plan.each_action().filter(|(_, action)| action.has_fast_path);
        let actions: Vec<TokenStream> = fast.map(|(id, _)| self.names.action(id)).collect();
        if actions.is_empty() {
            return TokenStream::new();
        }
        let AroundTravel { before: recall, after: remember } = memory;
        // A move with a second action has a number beyond all the actions', so it never matches.
        quote! {
            if matches!(mv.action() as u16, #(#actions)|*) {
                let (side, effect, captured) = (p.turn(), EFFECTS[mv.action()], false);
                #recall
                if p.travel_quietly(mv, effect.kind, &TRAITS) {
                    p.run_clock(effect.resets_clock);
                    #remember
                    return false;
                }
            }
        }
    }

    /// Emits the arms of a `match` on the action, for those that have a body. Actions with the same body share an arm.
    pub fn by_action(&mut self, mut body: impl FnMut(&mut Self, &Action) -> Option<TokenStream>) -> Vec<TokenStream> {
        struct Arm {
            actions: Vec<TokenStream>,
            body: TokenStream,
        }
        let mut arms = Vec::new();
        // Tokens cannot be compared, but their text can.
        let mut arm_by_text = HashMap::new();
        for (id, action) in self.plan.each_action() {
            let Some(body) = body(self, action) else { continue };
            let index = *arm_by_text.entry(body.to_string()).or_insert_with(|| {
                arms.push(Arm { actions: Vec::new(), body });
                arms.len() - 1
            });
            arms[index].actions.push(self.names.action(id));
        }
        arms.into_iter().map(|Arm { actions, body }| quote!(#(#actions)|* => #body,)).collect()
    }

    /// Emits the statements that find, before the move, where it captures at a distance, and those that then do so.
    fn distant_captures(&mut self) -> AroundTravel {
        let arms =
            self.by_action(|this, action| action.captures.as_ref().map(|squares| this.set(squares).to_token_stream()));
        if arms.is_empty() {
            return AroundTravel::default();
        }
        AroundTravel {
            before: quote!(let distant = match action { #(#arms)* _ => Set::EMPTY };),
            after: self.take_each(quote!(distant & p.army(!side))),
        }
    }

    /// Whether some change depends on the first enemy taken, so that `play_any` must keep it in `victim`.
    fn asks_for_victim(&self) -> bool {
        self.plan.actions.iter().any(|action| action.asks_for_victim)
    }

    /// Emits a loop that takes the pieces on some squares, and updates `captured` and `victim`.
    fn take_each(&self, squares: impl ToTokens) -> TokenStream {
        let note = self.asks_for_victim().then(|| quote!(victim = victim.or(p.victim_on(square, side));));
        quote!(for square in #squares { #note captured |= p.take(square, effect, &TRAITS); })
    }

    /// Emits an `rt::Newcomer`: the piece that a change puts on the board.
    fn newcomer(&self, newcomer: Newcomer) -> TokenStream {
        match newcomer {
            Newcomer::Own(kind) => {
                let kind = self.names.kind(kind);
                quote!(rt::Newcomer::Own(#kind))
            }
            Newcomer::Enemy(kind) => {
                let kind = self.names.kind(kind);
                quote!(rt::Newcomer::Enemy(#kind))
            }
            Newcomer::Neutral(which) => {
                let which = tag(which);
                quote!(rt::Newcomer::Neutral(#which))
            }
        }
    }

    /// Emits an `Option<Kind>`, in which `None` stands for a neutral piece.
    pub fn kind_or_neutral(&self, kind: Option<Kind>) -> TokenStream {
        kind.map(|kind| self.names.kind(kind)).map_or(quote!(None), |kind| quote!(Some(#kind)))
    }

    /// Emits what the kernel needs to move a piece: `EFFECTS`, by action, and the game's `TRAITS`.
    fn effect_tables(&self) -> TokenStream {
        let effects = self.plan.actions.iter().map(|action| {
            let Effect { kind, lands, drops, is_supplied, changes, keeps, resets_clock, memory } = action.effect;
            let kind = self.names.kind(kind);
            let lands = self.names.kind(lands);
            let memory = literal(memory);
            quote! {
                rt::Effect {
                    kind: #kind, lands: #lands, drops: #drops, is_supplied: #is_supplied, changes: #changes,
                    keeps: #keeps, resets_clock: #resets_clock, memory: #memory,
                }
            }
        });
        let in_hand = self.plan.play.in_hand.iter().map(|kinds| {
            let [plain, changed] = kinds.map(|kind| self.names.kind(kind));
            quote!([#plain, #changed])
        });
        quote! {
            static EFFECTS: [rt::Effect; ACTIONS] = [#(#effects),*];
            const TRAITS: Traits = Traits { grid: GRID, board: BOARD, in_hand: [#(#in_hand),*] };
        }
    }

    /// Emits an expression that moves the piece, and yields whether it captured.
    fn travel(&mut self) -> TokenStream {
        let others = self.by_action(|_, action| match action.travel {
            Travel::Plain => None,
            Travel::Supply => Some(quote!({
                p.supply(mv, effect, &TRAITS);
                false
            })),
            Travel::WithPartner(both) => {
                let both = landings(both);
                Some(quote!({ p.meet(mv, effect, #both); false }))
            }
        });
        let plain = quote!(p.travel(mv, effect, &TRAITS));
        if others.is_empty() { plain } else { quote!(match action { #(#others)* _ => #plain }) }
    }

    /// Emits `is_capture`. A move that may capture elsewhere than on its target is played on a copy to find out.
    fn is_capture(&mut self) -> TokenStream {
        let removing = self.by_action(|_, action| action.removes.then(|| quote!(play(&mut p.clone(), mv))));
        let elsewhere =
            (!removing.is_empty()).then(|| quote!(|| match mv.action() as u16 { #(#removing)* _ => false }));
        quote! {
            #[inline]
            pub(crate) fn is_capture(p: &State, mv: Move) -> bool {
                let (enemy, mv) = (!p.turn(), CODING.first(mv));
                p.army(enemy).contains(mv.target()) #elsewhere
            }
        }
    }

    /// Emits the statements that test the action's deferred rules, note the answers in `holds`, and update `effect`.
    /// Returns `None` if no action has such a rule.
    fn decide_deferred_rules(&mut self) -> Option<TokenStream> {
        let most = self.plan.actions.iter().map(|action| action.deferred_rules.len()).max().filter(|&most| most > 0)?;
        let arms = self.by_action(|this, action| {
            let decisions = action.deferred_rules.iter().enumerate().map(|(index, deferred_rule)| {
                let index = literal(index);
                let test = this.test(&deferred_rule.test);
                let memory = literal(deferred_rule.memory);
                let keep = deferred_rule.keeps.then(|| quote!(effect.keeps = true;));
                let remember = (deferred_rule.memory != 0).then(|| quote!(effect.memory |= #memory;));
                quote!(if #test { holds[#index] = true; #keep #remember })
            });
            (!action.deferred_rules.is_empty()).then(|| quote!({ #(#decisions)* }))
        });
        let most = literal(most);
        Some(quote! {
            let mut effect = effect;
            let mut holds = [false; #most];
            match action { #(#arms)* _ => {} }
        })
    }

    /// Emits a block with an action's own changes and those of its deferred rules that hold, or returns `None` if there
    /// are no changes.
    fn changes_of_action(&mut self, action: &Action) -> Option<TokenStream> {
        let own = (!action.changes.is_empty()).then(|| self.changes(&action.changes));
        let mut added = Vec::new();
        for (index, rule) in action.deferred_rules.iter().enumerate() {
            if !rule.changes.is_empty() {
                let index = literal(index);
                let changes = self.changes(&rule.changes);
                added.push(quote!(if holds[#index] #changes));
            }
        }
        if added.is_empty() { own } else { Some(quote!({ #own #(#added)* })) }
    }

    /// Emits a block that makes the changes in order.
    fn changes(&mut self, changes: &[Change]) -> TokenStream {
        let statements = changes.iter().map(|change| self.change(change));
        quote!({ #(#statements)* })
    }

    /// Emits the statements that make one change, for the `side` that has just moved.
    fn change(&mut self, change: &Change) -> TokenStream {
        let scale = literal(SCALE);
        match change {
            Change::Remove(set) => {
                let set = self.set(set);
                self.take_each(quote!(#set & p.occupied()))
            }
            Change::Convert(set) => {
                let set = self.set(set);
                quote!(for square in #set & p.army(!side) { p.convert(square); })
            }
            Change::Give(set) => {
                let set = self.set(set);
                quote!(for square in #set { p.convert(square); })
            }
            Change::SendTo(pieces, room) => {
                let pieces = self.set(pieces);
                let room = self.set(room);
                quote!(let (pieces, room) = (#pieces, #room); p.send(pieces, |_| room, &TRAITS);)
            }
            Change::SendBy(pieces, table) => {
                let pieces = self.set(pieces);
                let table = self.sets(table, &quote!(side));
                quote!(let pieces = #pieces; p.send(pieces, |square| #table.of(square), &TRAITS);)
            }
            Change::Return(room) => {
                let room = self.set(room);
                quote! {
                    let room = #room;
                    if let Some(victim) = &mut victim { p.bring_back(victim, room, target, effect, &TRAITS); }
                }
            }
            Change::ByVictim(cases) => {
                let arms = cases.iter().map(|(kinds, change)| {
                    let change = self.changes(std::slice::from_ref(change));
                    let kinds = kinds.iter().map(|kind| self.names.kind(kind));
                    quote!(Some(#(#kinds)|*) => #change)
                });
                quote!(match victim.map(|victim| victim.kind) { #(#arms)* _ => {} })
            }
            Change::Place(newcomer, set) => {
                let kind = self.newcomer(*newcomer);
                let set = self.set(set);
                quote!(for square in #set & !p.occupied() { p.place(#kind, square, &TRAITS); })
            }
            Change::Mark(sort, set) => {
                let sort = mark(*sort);
                let set = self.set(set);
                quote!(p.mark(#sort, #set);)
            }
            Change::Unmark(sort, set) => {
                let sort = mark(*sort);
                let set = self.set(set);
                quote!(if p.has_mark(#sort) { p.unmark(#sort, #set); })
            }
            Change::SetCounter(counter, value) => {
                let counter = literal(*counter);
                let value = self.number(value);
                quote!(p.set_counter(#counter, side, #value / #scale);)
            }
            Change::MoveAgain => quote!(p.move_again();),
            Change::SetSharedCounter(counter, value) => {
                let counter = literal(*counter);
                let value = self.number(value);
                quote!(p.set_shared(#counter, #value / #scale);)
            }
        }
    }

    /// Emits the statements that find what is to be remembered before the move, and those that store it afterwards.
    fn memory(&mut self, memory: &Memory) -> AroundTravel {
        let remembered_tests = memory.remembered_tests.iter().map(|remembered| {
            let test = self.test(&remembered.test);
            let bit = literal(remembered.bit);
            // Each test has a bit for each side. A mutual one is made once, and sets both.
            match remembered.is_mutual {
                true => quote!(memory |= (u32::from(#test) * 0b11) << #bit;),
                false => quote!(for side in Side::BOTH { memory |= u32::from(#test) << side.index() << #bit; }),
            }
        });
        let capture = memory.capture_bit.map(literal).map(|bit| quote!(| u32::from(captured) << #bit));
        AroundTravel {
            before: quote!(let mut memory = effect.memory; #(#remembered_tests)*),
            after: quote!(p.remember(memory #capture);),
        }
    }
}

/// Emits the squares on which a piece and its partner end, as an array.
pub fn landings(landings: Landings) -> TokenStream {
    let square = |squares: Sided<Square>| {
        let index = by_side(squares.map(|square| literal(square.index())));
        quote!(Square::new(#index))
    };
    let piece = landings.piece.map_or(quote!(target), square);
    let partner = landings.partner.map_or(quote!(origin), square);
    quote!([#piece, #partner])
}
