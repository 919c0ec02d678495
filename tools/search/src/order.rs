//! The order in which moves are tried.

use qigen_runtime::{Move, Piece, Position, Side, Square, Variant};

use crate::Weights;

const HISTORY_SLOTS: usize = 1 << 14;
const MAX_HISTORY: i32 = 1 << 14;
/// So many moves are picked one by one, since a refutation mostly comes early. The rest are then sorted.
const PICKED: usize = 2;
/// A gain in the evaluation's points that is too small to put a move ahead, or to call a capture unsound.
const TRIFLE: i32 = 150;

/// The ranks of moves. A quiet move has its history, which is below them all.
const TABLED: i32 = 1 << 30;
const GAINING: i32 = 1 << 29;
pub(crate) const KILLER: i32 = 1 << 20;
pub(crate) const LOSING: i32 = 1 << 16;

/// A position's moves, to be taken best first.
///
/// A tie goes to the move with the greater squares as its own side sees them. So neither the order of listing nor the
/// mover's seat has a say, which would bias a playtest.
#[derive(Default)]
pub(crate) struct Queue {
    pub moves: Vec<Move>,
    /// The quiet moves that last refuted a move at this ply.
    pub killers: [Option<Move>; 2],
    keys: Vec<i64>,
    taken: usize,
}

/// How well each quiet move has done, by its side, action and target.
pub(crate) struct History(Box<[[i16; HISTORY_SLOTS]; 2]>);

impl Queue {
    /// Ranks `moves`, of which `first` is to come first if it is there.
    pub fn rank(
        &mut self,
        weights: &Weights,
        history: &History,
        position: &Position<Variant>,
        side: Side,
        first: Option<Move>,
    ) {
        let enemies = position.side(!side);
        let rank = |mv: Move| {
            let deed = weights.deed(mv);
            if Some(mv) == first {
                TABLED
            } else if enemies.contains(mv.target()) {
                let (own, victim) = (weights.values[deed.kind.index()], prize(weights, position, mv));
                let may_lose = own > victim + TRIFLE && deed.is_plain;
                if may_lose && !position.attackers(!side, mv.target()).is_empty() {
                    LOSING
                } else {
                    GAINING + 16 * (victim + deed.gain) - own
                }
            } else if deed.gain > 2 * TRIFLE {
                GAINING + 8 * deed.gain
            } else if self.killers.contains(&Some(mv)) {
                KILLER
            } else {
                let placed = |kind, square| weights.placed(Piece::new(side, kind), square);
                let step = placed(deed.lands, mv.target()) - placed(deed.kind, mv.origin());
                i32::from(history.0[side.index()][slot(mv)]) + 4 * step.clamp(-1000, 1000)
            }
        };
        self.keys.clear();
        self.keys.extend(
            self.moves.iter().map(|&mv| i64::from(rank(mv)) << 32 | i64::from(seen(weights, side, mv).to_bits())),
        );
        self.taken = 0;
    }

    /// The best move that is left, with its rank.
    #[inline]
    pub fn pop(&mut self, weights: &Weights, side: Side) -> Option<(Move, i32)> {
        let key = if self.taken < PICKED {
            let best = *self.keys.iter().max()?;
            self.keys.swap_remove(self.keys.iter().position(|&key| key == best)?)
        } else {
            if self.taken == PICKED {
                self.keys.sort_unstable();
            }
            self.keys.pop()?
        };
        self.taken += 1;
        Some((seen(weights, side, Move::from_bits(key as u32)), (key >> 32) as i32))
    }
}

impl History {
    pub fn new() -> Self {
        Self(Box::new([[0; HISTORY_SLOTS]; 2]))
    }

    /// Adds to a move's record, the less the nearer it is to the limit.
    #[inline]
    pub fn reward(&mut self, side: Side, mv: Move, bonus: i32) {
        let record = &mut self.0[side.index()][slot(mv)];
        let (old, bonus) = (i32::from(*record), bonus.clamp(-MAX_HISTORY / 4, MAX_HISTORY / 4));
        *record = (old + bonus - old * bonus.abs() / MAX_HISTORY) as i16;
    }
}

/// The value of what stands on a move's target. To take a vital piece is worth any price.
#[inline]
pub(crate) fn prize(weights: &Weights, position: &Position<Variant>, mv: Move) -> i32 {
    let value =
        |piece: Piece| if weights.vital.contains(piece.kind) { 1 << 22 } else { weights.values[piece.kind.index()] };
    position.piece_at(mv.target()).map_or(0, value)
}

/// The move as the first side would make it. Doing this twice gives the move back.
#[inline]
fn seen(weights: &Weights, side: Side, mv: Move) -> Move {
    let (coding, view) = (weights.coding, |square: Square| Square::new(weights.views[side.index()][square.index()]));
    let first = Move::new(view(mv.origin()), view(mv.target()), coding.first(mv).action() as u16);
    coding.second_action(mv).map_or(first, |(second_piece, square)| coding.join(first, (second_piece, view(square))))
}

#[inline]
fn slot(mv: Move) -> usize {
    (mv.action() << 8 | mv.target().index()) % HISTORY_SLOTS
}
