//! The runner as a game's [`Rules`].

use std::sync::Arc;

use qigen_runtime::internal::{Counters, Diagram};
use qigen_runtime::{Description, Move, Rules, Side, Square, SquareSet};

use crate::Runner;
use crate::expr::Scope;
use crate::state::State;

/// A runner that its positions share.
pub struct Shared<R>(Arc<R>);

impl<R> Shared<R> {
    pub fn new(runner: R) -> Self {
        Self(Arc::new(runner))
    }
}

impl<R> Clone for Shared<R> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }

    /// Leaves the count of references alone if both already share a runner.
    ///
    /// A search copies a position for each move. Threads that counted those references would wait for one another.
    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.0, &source.0) {
            *self = source.clone();
        }
    }
}

impl<const N: usize, const KINDS: usize, C: Counters> Rules for Shared<Runner<N, KINDS, C>> {
    type Moves = Vec<Move>;
    type State = State<N, KINDS, C>;

    fn description(&self) -> &Description {
        &self.0.plan.description
    }

    fn arrange(&self, diagram: &Diagram) -> Self::State {
        State::arrange(diagram)
    }

    fn list(&self, p: &Self::State, wanted: &SquareSet, moves: &mut Vec<Move>) {
        self.0.legal_list(p, wanted.resize(), moves);
    }

    fn list_captures(&self, p: &Self::State, moves: &mut Vec<Move>) {
        self.0.capture_list(p, moves);
    }

    fn is_capture(&self, p: &Self::State, mv: Move) -> bool {
        self.0.is_capture(p, mv)
    }

    fn count(&self, p: &Self::State) -> usize {
        self.0.legal_count(p)
    }

    fn play(&self, p: &mut Self::State, mv: Move) {
        self.0.play(p, mv);
    }

    fn rule(&self, p: &Self::State, mv: Move) -> Option<usize> {
        self.0.rule(p, mv)
    }

    fn forbidden(&self, after: &Self::State, mv: Move) -> Option<usize> {
        self.0.forbidden(after, mv)
    }

    fn in_check(&self, p: &Self::State, side: Side) -> bool {
        self.0.in_check(p, side)
    }

    fn attackers(&self, p: &Self::State, side: Side, square: Square) -> SquareSet {
        self.0.attackers(p, side, square).resize()
    }

    fn holds(&self, p: &Self::State, side: Side, condition: usize) -> bool {
        self.0.test(&self.0.plan.probe_tests[condition], p, Scope::of(side))
    }

    fn zone(&self, p: &Self::State, side: Side, zone: usize) -> SquareSet {
        self.0.set(&self.0.plan.probe_sets[zone], p, Scope::of(side)).resize()
    }
}
