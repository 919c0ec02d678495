//! Whole turns: the generator's moves with their second actions, less what compulsions and endings take away.
//!
//! Each stage builds on the one before:
//!
//! 1. The *first actions* are what the generator lists.
//! 2. The *playable* moves have their second actions too, and obey the compulsions, such as a duty to capture.
//! 3. The *legal* moves are the playable ones, unless the game has ended.

use qigen_plan::{Compulsion, SecondAction, Test};
use qigen_runtime::internal::{Bmi2, Buffer, Counter, Counters, Cpu, Popcnt, Portable};
use qigen_runtime::internal::{burn, compel, continue_moves, room_for};
use qigen_runtime::{Bits, Move};

use crate::Runner;
use crate::expr::Scope;
use crate::side_conditions::Obedience;
use crate::state::State;

impl<const N: usize, const KINDS: usize, C: Counters> Runner<N, KINDS, C> {
    /// Fills `moves` with the legal moves whose targets are `wanted`.
    #[inline(never)]
    pub fn legal_list(&self, p: &State<N, KINDS, C>, wanted: Bits<N>, moves: &mut Vec<Move>) {
        if self.has_ended(p) { moves.clear() } else { self.playable(p, wanted, moves) }
    }

    #[inline(never)]
    pub fn legal_count(&self, p: &State<N, KINDS, C>) -> usize {
        if self.has_ended(p) { 0 } else { self.count_playable(p) }
    }

    /// Fills `moves` with the legal moves that capture.
    pub fn capture_list(&self, p: &State<N, KINDS, C>, moves: &mut Vec<Move>) {
        let enemies = p.army(!p.turn());
        let Some(remote) = &self.plan.turn.remote_captures else {
            self.legal_list(p, enemies, moves);
            return;
        };
        self.legal_list(p, enemies | self.set(remote, p, Scope::of(p.turn())), moves);
        moves.retain(|&mv| self.is_capture(p, mv));
    }

    /// Whether the side to move has no move, the endings aside.
    #[inline(never)]
    pub fn is_stuck(&self, p: &State<N, KINDS, C>) -> bool {
        // A compulsion never takes away the last move.
        if self.plan.turn.second_action_gate.is_none() {
            self.count_first_actions(p) == 0
        } else {
            self.count_playable(p) == 0
        }
    }

    /// Whether some move leads to a state that passes a test, the endings aside.
    #[inline(never)]
    pub fn has_move(&self, p: &State<N, KINDS, C>, test: &Test, scope: Scope) -> bool {
        let mut moves = Vec::new();
        self.playable(p, Bits::ALL, &mut moves);
        moves.into_iter().any(|mv| self.test(test, &self.after(p, mv), scope))
    }

    /// Whether an `end` takes away the moves that there are.
    #[inline(always)]
    fn has_ended(&self, p: &State<N, KINDS, C>) -> bool {
        self.decide(&self.conditions(p.turn()).ended, p, Scope::of(p.turn()))
    }

    /// Fills `moves` with the moves to `wanted` targets that are legal, the endings aside.
    #[inline(always)]
    fn playable(&self, p: &State<N, KINDS, C>, wanted: Bits<N>, moves: &mut Vec<Move>) {
        if self.plan.turn.is_plain() {
            self.first_actions(p, wanted, moves)
        } else {
            self.whole_turns(p, wanted, moves)
        }
    }

    #[inline(always)]
    fn count_playable(&self, p: &State<N, KINDS, C>) -> usize {
        if self.plan.turn.is_plain() {
            return self.count_first_actions(p);
        }
        let mut moves = Vec::new();
        self.whole_turns(p, Bits::ALL, &mut moves);
        moves.len()
    }

    /// [`Self::playable`] for a game with second actions or compulsions.
    #[inline(never)]
    fn whole_turns(&self, p: &State<N, KINDS, C>, wanted: Bits<N>, moves: &mut Vec<Move>) {
        let plan = &self.plan;
        let turn = &plan.turn;
        let conditions = self.conditions(p.turn());
        // A compulsion compares all moves.
        let listed = if turn.compulsions.is_empty() { wanted } else { Bits::ALL };
        self.first_actions(p, listed, moves);
        if self.decide(&conditions.second_action_gate, p, Scope::of(p.turn())) {
            continue_moves(moves, |mv, moves| match &plan.actions[mv.action()].second_action {
                Some(second_action) => self.add_second_actions(second_action, p, mv, moves),
                None => true,
            });
        }
        let enemies = p.army(!p.turn());
        for (compulsion, by_action) in turn.compulsions.iter().zip(&conditions.compulsions) {
            burn(moves.len() as u64);
            compel(
                moves,
                #[inline(always)]
                |mv| match by_action[plan.coding.first(mv).action()] {
                    Obedience::All => true,
                    Obedience::None => false,
                    Obedience::OntoEnemy => enemies.contains(mv.target()),
                    Obedience::Unknown => self.obeys(compulsion, p, mv),
                },
            );
        }
        if listed != wanted {
            moves.retain(|mv| wanted.contains(mv.target()));
        }
    }

    /// Whether a move obeys a compulsion that does not name its action: by capturing, or by passing the test.
    #[inline(never)]
    fn obeys(&self, compulsion: &Compulsion, p: &State<N, KINDS, C>, mv: Move) -> bool {
        let passes = |test| self.test(test, &self.after(p, mv), Scope::of(p.turn()));
        compulsion.captures && self.is_capture(p, mv) || compulsion.test.as_ref().is_some_and(passes)
    }

    /// Adds each form of `mv` that has a second action, and returns whether `mv` may also stand alone.
    #[inline(always)]
    fn add_second_actions(
        &self,
        second_action: &SecondAction,
        p: &State<N, KINDS, C>,
        mv: Move,
        moves: &mut Vec<Move>,
    ) -> bool {
        let side = p.turn();
        let squares = self.set(&second_action.squares, p, Scope::of_move(side, mv));
        if squares.is_empty() {
            return second_action.is_optional;
        }
        // `between` is the state between the two actions, or `p` where the first need not be played.
        let played;
        let (between, occupied) = if second_action.plays_first {
            played = self.after(p, mv);
            (&played, played.occupied())
        } else {
            (p, p.occupied() & !Bits::single(mv.origin()) | Bits::single(mv.target()))
        };
        let squares = squares & !occupied;
        if squares.is_empty() {
            return second_action.is_optional;
        }
        for addition in &second_action.additions {
            // A piece that the first action has only just captured, or has itself dropped, cannot be put down.
            let is_held = |(kind, needed)| p.held(side, kind) >= needed && between.held(side, kind) > 0;
            if !addition.from_hand.is_none_or(is_held) || !burn(squares.len() as u64) {
                continue;
            }
            for square in squares {
                let whole = self.plan.coding.join(mv, (addition.second_piece, square));
                if !addition.is_tried || self.is_sound(&self.after(p, whole), whole) {
                    moves.push(whole);
                }
            }
        }
        second_action.is_optional
    }

    /// Fills `moves` with the generator's moves, by the best instructions that the processor has.
    #[inline(always)]
    fn first_actions(&self, p: &State<N, KINDS, C>, wanted: Bits<N>, moves: &mut Vec<Move>) {
        if let Some(cpu) = Bmi2::detect() {
            self.list_on(cpu, p, wanted, moves);
        } else {
            self.list_on(Portable, p, wanted, moves);
        }
    }

    /// Lists the first actions, in a copy of the generator that is compiled for `cpu`.
    #[inline(always)]
    fn list_on(&self, cpu: impl Cpu, p: &State<N, KINDS, C>, wanted: Bits<N>, moves: &mut Vec<Move>) {
        let room = room_for(self.plan.sizes.moves, N);
        cpu.call(
            p,
            moves,
            #[inline(always)]
            move |p, moves| {
                moves.refill(
                    room,
                    #[inline(always)]
                    |writer| self.generate(cpu, p, wanted, writer),
                );
            },
        );
    }

    /// The number of first actions. Adding up the sizes of sets pays only with an instruction for it, so without one
    /// they are listed.
    #[inline(always)]
    fn count_first_actions(&self, p: &State<N, KINDS, C>) -> usize {
        if let Some(cpu) = Bmi2::detect() {
            return self.count_on(cpu, p);
        }
        // Counting takes a second copy of the generator, which is too much for a browser to download.
        if cfg!(not(target_family = "wasm"))
            && let Some(cpu) = Popcnt::detect()
        {
            return self.count_on(cpu, p);
        }
        let mut moves = Vec::new();
        self.list_on(Portable, p, Bits::ALL, &mut moves);
        moves.len()
    }

    /// Counts the first actions without listing them, in a copy of the generator that is compiled for `cpu`.
    #[inline(always)]
    fn count_on(&self, cpu: impl Cpu, p: &State<N, KINDS, C>) -> usize {
        cpu.call(
            p,
            &mut (),
            #[inline(always)]
            move |p, ()| {
                let mut counter = Counter::default();
                self.generate(cpu, p, Bits::ALL, &mut counter);
                counter.total()
            },
        )
    }
}
