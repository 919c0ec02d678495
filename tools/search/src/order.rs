//! Move ordering. Alpha-beta cuts off the sooner, the earlier it tries the best move.
//!
//! Moves are tried in this order:
//!
//! 1. The best move of an earlier search of the position.
//! 2. Captures and large promotions. The most valuable victim comes first, and then the least valuable attacker.
//! 3. The killers: the two quiet moves that last caused a cutoff at this ply.
//! 4. Captures that seem to lose material: a piece takes a cheaper one that is defended.
//! 5. The other moves, by their history of cutoffs and by what the piece gains on its new square.
//!
//! A tie goes to the move with the greater squares as its own side sees them. So neither the order of listing nor the
//! mover's seat has a say, which would bias a playtest.

use qigen_runtime::{Move, Piece, Position, Side, Square, Variant};

use crate::Weights;

/// So many moves are picked one by one, since a cutoff mostly comes early. The rest are then sorted.
const PICKED_SINGLY: usize = 2;

/// A capture may lose material if its piece is worth more than its victim by over so many points.
const EVEN_TRADE_MARGIN: i32 = 150;
/// A promotion is tried among the captures if it gains more than so many points.
const LARGE_PROMOTION: i32 = 300;
/// How many times a point counts that a capture wins, and one that a quiet promotion wins. A point of the attacker's
/// value counts once, against the capture.
const CAPTURE_WEIGHT: i32 = 16;
const PROMOTION_WEIGHT: i32 = 8;
/// How many times a point counts that a quiet move gains by its new square, and the most such points that count.
const PLACEMENT_WEIGHT: i32 = 4;
const MAX_PLACEMENT_GAIN: i32 = 1000;
/// The value of a vital piece as a victim. To take it is worth any price.
const VITAL_VICTIM: i32 = 1 << 22;

const HISTORY_SLOTS: usize = 1 << 14;
/// No history lies further from 0, so that it fits an `i16` and stays below [`Priority::LOSING_CAPTURE`].
const MAX_HISTORY: i32 = 1 << 14;
const MAX_HISTORY_BONUS: i32 = MAX_HISTORY / 4;

/// How early a move is tried: the greater, the earlier. Its range also tells which of the five classes the move is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Priority(i32);

/// A move that has been taken from a [`Queue`].
pub(crate) struct Queued {
    pub mv: Move,
    pub priority: Priority,
}

/// A position's moves, to be taken best first.
#[derive(Default)]
pub(crate) struct Queue {
    /// The moves as they were listed, for [`Self::prioritise`] to read.
    pub moves: Vec<Move>,
    /// The quiet moves that last caused a cutoff at this ply, the latest first.
    killers: [Option<Move>; 2],
    /// The moves that are left. Each is one number, which sorts fast: its priority above, and itself below as its side
    /// sees it.
    keys: Vec<i64>,
    /// How many moves have been taken.
    taken: usize,
}

/// The history heuristic: how well each quiet move has done anywhere in the tree, by its side, action and target.
pub(crate) struct History(Box<[[i16; HISTORY_SLOTS]; 2]>);

impl Priority {
    const BEST_BEFORE: Self = Self(1 << 30);
    pub const KILLER: Self = Self(1 << 20);
    pub const LOSING_CAPTURE: Self = Self(1 << 16);

    /// The priority of a capture or a promotion with this merit.
    #[inline(always)]
    fn of_gain(merit: i32) -> Self {
        Self((1 << 29) + merit)
    }

    /// Whether the move is in the last class: a quiet move that only its history and its squares speak for.
    #[inline(always)]
    pub fn is_by_history(self) -> bool {
        self.0 < Self::LOSING_CAPTURE.0
    }
}

impl Queue {
    /// Gives each of `moves` its priority. `first` is to come first, if it is among them.
    pub fn prioritise(
        &mut self,
        weights: &Weights,
        history: &History,
        position: &Position<Variant>,
        side: Side,
        first: Option<Move>,
    ) {
        let enemies = position.side(!side);
        let priority = |mv: Move| {
            let action = weights.action(mv);
            if Some(mv) == first {
                Priority::BEST_BEFORE
            } else if enemies.contains(mv.target()) {
                let attacker = weights.values[action.kind.index()];
                let victim = victim_value(weights, position, mv);
                // The two values do not tell what a capture is worth if it has effects, or is by a vital piece.
                let may_lose = attacker > victim + EVEN_TRADE_MARGIN && action.is_plain;
                if may_lose && !position.attackers(!side, mv.target()).is_empty() {
                    Priority::LOSING_CAPTURE
                } else {
                    Priority::of_gain(CAPTURE_WEIGHT * (victim + action.promotion_gain) - attacker)
                }
            } else if action.promotion_gain > LARGE_PROMOTION {
                Priority::of_gain(PROMOTION_WEIGHT * action.promotion_gain)
            } else if self.killers.contains(&Some(mv)) {
                Priority::KILLER
            } else {
                let after = weights.value_on(Piece::new(side, action.lands), mv.target());
                let before = weights.value_on(Piece::new(side, action.kind), mv.origin());
                let gain = (after - before).clamp(-MAX_PLACEMENT_GAIN, MAX_PLACEMENT_GAIN);
                Priority(history.of(side, mv) + PLACEMENT_WEIGHT * gain)
            }
        };
        let key = |&mv: &Move| i64::from(priority(mv).0) << 32 | i64::from(as_seen_by(weights, side, mv).to_bits());
        self.keys.clear();
        self.keys.extend(self.moves.iter().map(key));
        self.taken = 0;
    }

    /// Takes the best move that is left. `side` is the side to move.
    #[inline]
    pub fn pop(&mut self, weights: &Weights, side: Side) -> Option<Queued> {
        let key = if self.taken < PICKED_SINGLY {
            let best = *self.keys.iter().max()?;
            let index = self.keys.iter().position(|&key| key == best)?;
            self.keys.swap_remove(index)
        } else {
            if self.taken == PICKED_SINGLY {
                self.keys.sort_unstable();
            }
            self.keys.pop()?
        };
        self.taken += 1;
        let mv = as_seen_by(weights, side, Move::from_bits(key as u32));
        Some(Queued { mv, priority: Priority((key >> 32) as i32) })
    }

    /// Makes a move a killer, in place of the older of the two.
    #[inline(always)]
    pub fn add_killer(&mut self, mv: Move) {
        self.killers = [Some(mv), self.killers[0]];
    }

    pub fn forget_killers(&mut self) {
        self.killers = [None; 2];
    }
}

impl History {
    pub fn new() -> Self {
        Self(Box::new([[0; HISTORY_SLOTS]; 2]))
    }

    /// Adds a bonus, which may be negative, to a move's history.
    ///
    /// The old history decays in proportion to the bonus, so the sum never passes [`MAX_HISTORY`].
    #[inline]
    pub fn reward(&mut self, side: Side, mv: Move, bonus: i32) {
        let bonus = bonus.clamp(-MAX_HISTORY_BONUS, MAX_HISTORY_BONUS);
        let history = &mut self.0[side.index()][Self::slot(mv)];
        let old = i32::from(*history);
        *history = (old + bonus - old * bonus.abs() / MAX_HISTORY) as i16;
    }

    #[inline(always)]
    fn of(&self, side: Side, mv: Move) -> i32 {
        i32::from(self.0[side.index()][Self::slot(mv)])
    }

    /// In a game with many actions some moves share a slot, which harms only their order.
    #[inline]
    fn slot(mv: Move) -> usize {
        (mv.action() << u8::BITS | mv.target().index()) % HISTORY_SLOTS
    }
}

/// The value of the piece on a move's target, or 0 if there is none.
#[inline]
pub(crate) fn victim_value(weights: &Weights, position: &Position<Variant>, mv: Move) -> i32 {
    match position.piece_at(mv.target()) {
        None => 0,
        Some(victim) if weights.vital.contains(victim.kind) => VITAL_VICTIM,
        Some(victim) => weights.values[victim.kind.index()],
    }
}

/// The move with its squares as `side` sees them from its own seat. Doing this twice gives the move back.
#[inline]
fn as_seen_by(weights: &Weights, side: Side, mv: Move) -> Move {
    let coding = weights.coding;
    let view = |square: Square| weights.view(side, square);
    let first = Move::new(view(mv.origin()), view(mv.target()), coding.first(mv).action() as u16);
    coding.second_action(mv).map_or(first, |(second_piece, square)| coding.join(first, (second_piece, view(square))))
}
