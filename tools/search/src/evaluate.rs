//! The value of a position, kept up from move to move.

use qigen_runtime::internal::PositionState;
use qigen_runtime::{Grid, Kind, Move, Piece, Position, Side, Square, Variant};

use crate::Weights;
use crate::weights::SQUARES;

/// By the distance in files and ranks to the enemy's vital piece: the sixteenths of a menace that count.
const NEARNESS: [i32; 10] = [16, 16, 16, 13, 10, 7, 5, 3, 2, 1];
/// What a vital piece loses for each rank that it has gone forward against a full army.
const EXPOSURE: i32 = 45;
/// What it gains against none for each step towards the centre, and half of that towards its rival when it is ahead.
const ROAMING: i32 = 14;
/// What it is worth to have all the moves, and the opponent none.
const FREEDOM: i32 = 400;
/// The most that the numbers of moves count.
pub(crate) const MAX_FREEDOM: i32 = 70;
/// What it is worth to need one more step of a counter for a win, in units.
const TALLY: i32 = 6;

/// The sums over a position's pieces.
#[derive(Clone, Copy, Default)]
pub(crate) struct Balance {
    /// For the first side: the pieces on their squares, and all that is not about single pieces.
    placed: i32,
    general: i32,
    /// By side: the value of its pieces on the board, but the vital ones.
    force: [i32; 2],
    /// By side: where its vital piece stands, or the rearmost of several.
    heads: [Option<Square>; 2],
}

pub(crate) struct Evaluator<'a> {
    weights: &'a Weights,
    /// Each square's file and rank, which spare the search a division.
    places: [[u8; 2]; SQUARES],
    nearness: [i32; 2 * Grid::MAX],
}

impl<'a> Evaluator<'a> {
    pub fn new(weights: &'a Weights) -> Self {
        let place = |square| [weights.grid.file(square) as u8, weights.grid.rank(square) as u8];
        let nearness = std::array::from_fn(|distance| NEARNESS.get(distance).copied().unwrap_or(0));
        Self { weights, places: std::array::from_fn(|index| place(Square::new(index as u8))), nearness }
    }

    pub fn balance(&self, position: &Position<Variant>) -> Balance {
        let mut balance = Balance::default();
        for side in Side::BOTH {
            let heads = self.weights.vital.iter().flat_map(|kind| position.pieces(Piece::new(side, kind)));
            balance.heads[side.index()] = heads.min_by_key(|head| self.weights.views[side.index()][head.index()]);
        }
        for side in Side::BOTH {
            for piece in (0..self.weights.values.len()).map(|kind| Piece::new(side, Kind::new(kind as u8))) {
                position.pieces(piece).into_iter().for_each(|square| self.add(&mut balance, piece, square, 1));
            }
        }
        Balance { general: self.general(&balance, position), ..balance }
    }

    /// The balance after `side` has made a move, on whose target `victim` stood.
    #[inline]
    pub fn update(
        &self,
        old: &Balance,
        side: Side,
        mv: Move,
        victim: Option<Piece>,
        after: &Position<Variant>,
    ) -> Balance {
        let (weights, deed, mut balance) = (self.weights, self.weights.deed(mv), *old);
        if !deed.is_plain || victim.is_some_and(|victim| weights.vital.contains(victim.kind)) {
            return self.balance(after);
        }
        if !deed.drops {
            self.add(&mut balance, Piece::new(side, deed.kind), mv.origin(), -1);
        }
        self.add(&mut balance, Piece::new(side, deed.lands), mv.target(), 1);
        if let Some(victim) = victim {
            self.add(&mut balance, victim, mv.target(), -1);
        }
        if balance.force != old.force || !weights.tallies.is_empty() {
            balance.general = self.general(&balance, after);
        }
        balance
    }

    /// The value for `side`, but for the numbers of moves.
    #[inline]
    pub fn score(&self, balance: &Balance, side: Side) -> i32 {
        let first = if self.weights.sheds { -balance.placed / 4 } else { balance.placed + balance.general };
        if side == Side::First { first } else { -first }
    }

    #[inline]
    fn add(&self, balance: &mut Balance, piece: Piece, square: Square, sign: i32) {
        let (weights, side) = (self.weights, piece.side.index());
        let nearness = balance.heads[1 - side].map_or(0, |head| self.nearness[self.distance(square, head) as usize]);
        let value = weights.placed(piece, square) + weights.menace[piece.kind.index()] * nearness / 16;
        balance.placed += sign * if piece.side == Side::First { value } else { -value };
        if !weights.vital.contains(piece.kind) {
            balance.force[side] += sign * weights.values[piece.kind.index()];
        }
    }

    /// The hands, the vital pieces' places, and the counters.
    fn general(&self, balance: &Balance, position: &Position<Variant>) -> i32 {
        let worth =
            |side, (kind, value): (u8, &i32)| value * position.in_hand(Piece::new(side, Kind::new(kind))) as i32;
        let held = |side| (0..).zip(&self.weights.in_hand).map(|each| worth(side, each)).sum::<i32>();
        let (first, second) = (held(Side::First), held(Side::Second));
        let tally = |&(counter, goal, wins): &(usize, i32, bool)| {
            let nearness = |value: u16| TALLY * self.weights.unit / (i32::from(value) - goal).abs().max(1);
            let [first, second] = position.state().extras().counters[counter].map(nearness);
            if wins { first - second } else { second - first }
        };
        let heads = self.head(balance, Side::First, second) - self.head(balance, Side::Second, first);
        first - second + heads + self.weights.tallies.iter().map(tally).sum::<i32>()
    }

    /// A vital piece stays at home while the enemy is strong, and comes out as the enemy dwindles.
    fn head(&self, balance: &Balance, side: Side, enemy_hand: i32) -> i32 {
        let (grid, own, enemy) = (self.weights.grid, side.index(), (!side).index());
        let Some(head) = balance.heads[own] else { return 0 };
        let ([file, rank], [files, ranks]) =
            (self.places[head.index()].map(i32::from), [grid.files() as i32, grid.ranks() as i32]);
        let home = self.weights.homes[own].map_or(rank, |home| self.places[home.index()][1].into());
        let off_centre = ((2 * file + 1 - files).abs() + (2 * rank + 1 - ranks).abs()) / 2;
        let rival = balance.heads[enemy].filter(|_| balance.force[own] > balance.force[enemy]);
        let pursuit = rival.map_or(0, |rival| files + ranks - self.distance(head, rival));
        let roaming = ROAMING * (files / 2 - off_centre) + ROAMING * pursuit / 2;
        // In sixteenths: none below a quarter of the enemy's army, and all above three quarters.
        let strength = i64::from(balance.force[enemy] + enemy_hand) * 32 / i64::from(self.weights.armies[enemy]);
        let danger = (strength - 8).clamp(0, 16) as i32;
        (roaming * (16 - danger) - EXPOSURE * (rank - home).abs() * danger) / 16
    }

    #[inline]
    fn distance(&self, a: Square, b: Square) -> i32 {
        let (a, b) = (self.places[a.index()], self.places[b.index()]);
        i32::from(a[0].abs_diff(b[0])) + i32::from(a[1].abs_diff(b[1]))
    }
}

/// What it is worth to have so many moves, when the opponent had so many.
#[inline]
pub(crate) fn freedom(own: i32, other: i32) -> i32 {
    (FREEDOM * (own - other) / (own + other + 8)).clamp(-MAX_FREEDOM, MAX_FREEDOM)
}
