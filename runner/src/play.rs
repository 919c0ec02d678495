//! Playing a move: the piece's travel, its changes, and what the position remembers of it.
//!
//! Most moves only carry a piece to an empty square, and [`Runner::play`] has a fast path for those. All others go
//! through `carry_out`, whose order of steps must be that of the generated `play_any`. A `whole` move includes its
//! second action, if it has one.

use qigen_plan::{Action, Change, DeferredRule, Memory, Travel};
use qigen_runtime::internal::{Counters, Effect, SCALE, Victim, burn, is_spent};
use qigen_runtime::{Bits, Move, Side};

use crate::Runner;
use crate::expr::Scope;
use crate::reach::TEST_FUEL;
use crate::state::State;

/// Roughly the fuel for copying a state and moving a piece.
const PLAY_FUEL: u64 = 10;

/// What the move in hand has taken so far.
struct Taken {
    effect: Effect,
    /// Whether the move has taken anything.
    captured: bool,
    asks_for_victim: bool,
    /// The first enemy taken, if `asks_for_victim` says that some change depends on it.
    victim: Option<Victim>,
}

impl<const N: usize, const KINDS: usize, C: Counters> Runner<N, KINDS, C> {
    /// Plays a move, and returns whether it captured.
    #[inline(never)]
    pub fn play(&self, p: &mut State<N, KINDS, C>, mv: Move) -> bool {
        // A move with a second action has a number beyond all the actions'.
        if let Some(Action { effect, has_fast_path: true, .. }) = self.plan.actions.get(mv.action())
            && burn(PLAY_FUEL)
        {
            // The remembered tests read the position before the move, so they come before the piece travels.
            let memory = self.plan.play.memory.as_ref().map(|memory| effect.memory | self.remembered_bits(memory, p));
            if p.travel_quietly(mv, effect.kind, &self.traits) {
                p.run_clock(effect.resets_clock);
                p.remember(memory.unwrap_or(0));
                return false;
            }
        }
        self.play_any(p, mv)
    }

    /// Plays a move of any sort, and returns whether it captured. It is not inlined, so that the fast path stays short.
    #[inline(never)]
    fn play_any(&self, p: &mut State<N, KINDS, C>, whole: Move) -> bool {
        if !burn(PLAY_FUEL + TEST_FUEL * self.plan.play.afters.len() as u64) {
            return false;
        }
        let action = self.plan.actions.get(self.plan.coding.first(whole).action());
        let action = action.expect("the move is not one of this game");
        if action.deferred_rules.is_empty() {
            self.carry_out(p, whole, action, action.effect, &[])
        } else {
            self.play_with_deferred_rules(p, whole, action)
        }
    }

    /// Plays a move whose action has deferred rules. Their tests come first, since they read the position as it was.
    #[inline(never)]
    fn play_with_deferred_rules(&self, p: &mut State<N, KINDS, C>, whole: Move, action: &Action) -> bool {
        burn(TEST_FUEL * action.deferred_rules.len() as u64);
        let first = self.plan.coding.first(whole);
        let scope = Scope::of_move(p.turn(), first);
        let tests = &self.conditions(p.turn()).deferred_rules[first.action()];
        let holding = action.deferred_rules.iter().zip(tests).filter(|(_, test)| self.decide(test, p, scope));
        let deferred_rules: Vec<&DeferredRule> = holding.map(|(rule, _)| rule).collect();
        let mut effect = action.effect;
        for deferred_rule in &deferred_rules {
            effect.keeps |= deferred_rule.keeps;
            effect.memory |= deferred_rule.memory;
        }
        self.carry_out(p, whole, action, effect, &deferred_rules)
    }

    /// Plays a move with those of its deferred rules that hold, and returns whether it captured.
    ///
    /// `effect` must already include the `keeps` and the `memory` of those rules.
    #[inline(always)]
    fn carry_out(
        &self,
        p: &mut State<N, KINDS, C>,
        whole: Move,
        action: &Action,
        effect: Effect,
        deferred_rules: &[&DeferredRule],
    ) -> bool {
        let plan = &self.plan;
        let mv = plan.coding.first(whole);
        let scope = Scope::of_move(p.turn(), mv);

        // Read what depends on the position before the move.
        let remembered = plan.play.memory.as_ref().map_or(0, |memory| self.remembered_bits(memory, p));

        let victim = if action.asks_for_victim { p.victim_on(scope.target, scope.side) } else { None };
        let mut taken = Taken { effect, captured: false, asks_for_victim: action.asks_for_victim, victim };
        let distant = action.captures.as_ref().map(|squares| self.set_apart(squares, p, scope));

        // Move the piece, and make the action's changes.
        match action.travel {
            Travel::Plain => taken.captured = p.travel(mv, effect, &self.traits),
            Travel::Supply => p.supply(mv, effect, &self.traits),
            Travel::WithPartner(landings) => p.meet(mv, effect, landings.of(scope.side, scope.origin, scope.target)),
        }
        if plan.play.counts_moves {
            p.count_move();
        }
        if let Some(distant) = distant {
            self.take_each(p, distant & p.army(!scope.side), &mut taken);
        }
        if !action.changes.is_empty() {
            self.change(&action.changes, p, scope, &mut taken);
        }
        for deferred_rule in deferred_rules {
            self.change(&deferred_rule.changes, p, scope, &mut taken);
        }
        // Without fuel the changes may not have emptied the second action's square.
        if let Some((second_piece, square)) = plan.coding.second_action(whole)
            && !is_spent()
        {
            p.follow(plan.description.data().second_pieces[second_piece], square, &self.traits);
        }

        // Do what follows every move: the clock, the memory and the `after` rules.
        let captured = taken.captured;
        p.run_clock(effect.resets_clock | (captured & plan.play.capture_resets_clock));
        if let Some(memory) = &plan.play.memory {
            p.remember(effect.memory | remembered | memory.capture_bit.map_or(0, |bit| u32::from(captured) << bit));
        }
        let conditions = self.conditions(scope.side);
        if self.decide(&conditions.clock_test, p, scope) {
            p.run_clock(true);
        }
        for (after, test) in plan.play.afters.iter().zip(&conditions.afters) {
            if self.decide(test, p, scope) {
                self.change(&after.changes, p, scope, &mut taken);
            }
        }
        if plan.play.counts_moves {
            p.close_move();
        }
        captured
    }

    /// The state after a move.
    #[inline(always)]
    pub fn after(&self, p: &State<N, KINDS, C>, mv: Move) -> State<N, KINDS, C> {
        let mut next = p.clone();
        self.play(&mut next, mv);
        next
    }

    /// Whether a move captures. One that may do so elsewhere than on its target is played on a copy to find out.
    #[inline]
    pub fn is_capture(&self, p: &State<N, KINDS, C>, mv: Move) -> bool {
        let mv = self.plan.coding.first(mv);
        let removes = || self.plan.actions.get(mv.action()).is_some_and(|action| action.removes);
        p.army(!p.turn()).contains(mv.target()) || removes() && self.play(&mut p.clone(), mv)
    }

    /// The memory's bits for the remembered tests, which are made before the move. Each test has a bit for each side.
    #[inline(always)]
    fn remembered_bits(&self, memory: &Memory, p: &State<N, KINDS, C>) -> u32 {
        let mut bits = 0;
        for (index, remembered) in memory.remembered_tests.iter().enumerate() {
            let first = self.passes_remembered_test(p, Side::First, index);
            let second = if remembered.is_mutual { first } else { self.passes_remembered_test(p, Side::Second, index) };
            bits |= (u32::from(first) | u32::from(second) << 1) << remembered.bit;
        }
        bits
    }

    #[inline(always)]
    fn passes_remembered_test(&self, p: &State<N, KINDS, C>, side: Side, index: usize) -> bool {
        self.decide(&self.conditions(side).remembered_tests[index], p, Scope::of(side))
    }

    /// Makes the changes in order, so that each sees what the one before has left.
    #[inline(never)]
    fn change(&self, changes: &[Change], p: &mut State<N, KINDS, C>, scope: Scope, taken: &mut Taken) {
        burn(TEST_FUEL * changes.len() as u64);
        for change in changes {
            match change {
                Change::Remove(set) => self.take_each(p, self.set(set, p, scope) & p.occupied(), taken),
                Change::Convert(set) => {
                    for square in self.set(set, p, scope) & p.army(!scope.side) {
                        p.convert(square);
                    }
                }
                Change::Give(set) => {
                    for square in self.set(set, p, scope) {
                        p.convert(square);
                    }
                }
                Change::SendTo(pieces, room) => {
                    let room = self.set_apart(room, p, scope);
                    p.send(self.set_apart(pieces, p, scope), |_| room, &self.traits);
                }
                Change::SendBy(pieces, table) => {
                    let table = table[scope.side.index()].reader();
                    p.send(self.set_apart(pieces, p, scope), |square| table.of(square), &self.traits);
                }
                Change::Return(room) => {
                    if let Some(victim) = &mut taken.victim {
                        p.bring_back(victim, self.set_apart(room, p, scope), scope.target, taken.effect, &self.traits);
                    }
                }
                Change::ByVictim(cases) => {
                    if let Some(victim) = taken.victim
                        && let Some((_, change)) = cases.iter().find(|(kinds, _)| kinds.contains(victim.kind))
                    {
                        self.change(std::slice::from_ref(change), p, scope, taken);
                    }
                }
                Change::Place(kind, set) => {
                    for square in self.set(set, p, scope) & !p.occupied() {
                        p.place(*kind, square, &self.traits);
                    }
                }
                Change::Mark(mark, set) => p.mark(*mark, self.set(set, p, scope)),
                Change::Unmark(mark, set) if p.has_mark(*mark) => p.unmark(*mark, self.set(set, p, scope)),
                Change::Unmark(..) => {}
                Change::SetCounter(counter, value) => {
                    p.set_counter(*counter, scope.side, self.number(value, p, scope) / SCALE);
                }
                Change::MoveAgain => p.move_again(),
                Change::SetSharedCounter(counter, value) => {
                    p.set_shared(*counter, self.number(value, p, scope) / SCALE)
                }
            }
        }
    }

    /// Takes the pieces on some squares off the board, and notes them in `taken`.
    #[inline(never)]
    fn take_each(&self, p: &mut State<N, KINDS, C>, squares: Bits<N>, taken: &mut Taken) {
        for square in squares {
            if taken.asks_for_victim {
                taken.victim = taken.victim.or(p.victim_on(square, p.mover()));
            }
            taken.captured |= p.take(square, taken.effect, &self.traits);
        }
    }
}
