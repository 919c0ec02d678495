//! The static evaluation: the value of a position as it stands, in the points of [`Weights`].
//!
//! | Term | What counts |
//! |---|---|
//! | Piece-square values | Each piece's value on its square |
//! | Tropism | Each piece's nearness to the enemy's vital piece |
//! | Hands | The pieces in hand |
//! | The vital piece | Its safety at home while the enemy is strong, and its activity later |
//! | Counters | How near each is to the value that ends the game |
//! | Freedom | The two sides' numbers of legal moves |
//!
//! All but the last are summed in a [`Balance`], which is updated from move to move. A plain move changes the terms of
//! only two or three pieces. After any other, such as one of a vital piece, the whole board is summed anew.

use qigen_runtime::internal::PositionState;
use qigen_runtime::{Grid, Kind, Move, Piece, Position, Side, Square, Variant};

use crate::Weights;
use crate::goals::CounterGoal;
use crate::weights::SQUARES;

/// Fractions are counted in sixteenths, so that the evaluation needs only integers.
const WHOLE: i32 = 16;
/// By the distance in files and ranks to the enemy's vital piece: the sixteenths of a piece's tropism that count.
const NEARNESS: [i32; 10] = [16, 16, 16, 13, 10, 7, 5, 3, 2, 1];

/// What a vital piece loses for each rank that it is away from home, against a full army.
const EXPOSURE: i32 = 45;
/// What a vital piece gains for each step towards the centre, against no army. If its side is ahead, it gains half as
/// much for each step towards the enemy's vital piece.
const ACTIVITY: i32 = 14;

/// What it would be worth to have all the moves, and the opponent none.
const FREEDOM: i32 = 400;
/// So many moves are added to the two sides' total, so that one move more among a few does not count for much.
const FREEDOM_DAMPING: i32 = 8;
/// The most that the numbers of moves count.
pub(crate) const MAX_FREEDOM: i32 = 70;

/// What it is worth to be one step of a counter from a win, in units of the cheapest piece. At n steps it is an nth.
const COUNTER_GOAL: i32 = 6;

/// The signs with which a piece's terms enter a balance.
const PUT: i32 = 1;
const TAKE: i32 = -1;

/// The evaluation's terms for one position, and what they are updated from.
///
/// Each of the two sums of terms is the first side's less the second's.
#[derive(Clone, Copy, Default)]
pub(crate) struct Balance {
    /// The terms of single pieces on the board: their piece-square values and their tropism.
    pieces: i32,
    /// The terms of the hands, the vital pieces and the counters.
    general: i32,
    /// By side: the value of its pieces on the board, but for the vital ones.
    material: [i32; 2],
    /// By side: where its vital piece stands, or the rearmost of several.
    vital_squares: [Option<Square>; 2],
}

/// Evaluates the positions of one game.
pub(crate) struct Evaluator<'a> {
    weights: &'a Weights,
    /// By square. Looking these up spares the search a division.
    coordinates: [Coordinates; SQUARES],
    /// [`NEARNESS`] for every distance that a board can have.
    nearness: [i32; 2 * Grid::MAX],
}

#[derive(Clone, Copy)]
struct Coordinates {
    file: u8,
    rank: u8,
}

impl<'a> Evaluator<'a> {
    pub fn new(weights: &'a Weights) -> Self {
        let coordinates = std::array::from_fn(|index| {
            let square = Square::new(index as u8);
            Coordinates { file: weights.grid.file(square) as u8, rank: weights.grid.rank(square) as u8 }
        });
        let nearness = std::array::from_fn(|distance| NEARNESS.get(distance).copied().unwrap_or(0));
        Self { weights, coordinates, nearness }
    }

    /// Sums a position's terms from scratch.
    pub fn balance(&self, position: &Position<Variant>) -> Balance {
        let weights = self.weights;
        let mut balance = Balance::default();
        // The vital pieces come first, since every piece's tropism depends on them.
        for side in Side::BOTH {
            let squares = weights.vital.iter().flat_map(|kind| position.pieces(Piece::new(side, kind)));
            balance.vital_squares[side.index()] = squares.min_by_key(|&square| weights.view(side, square));
        }
        for side in Side::BOTH {
            for kind in 0..weights.values.len() {
                let piece = Piece::new(side, Kind::new(kind as u8));
                for square in position.pieces(piece) {
                    self.enter(&mut balance, piece, square, PUT);
                }
            }
        }
        balance.general = self.general_terms(&balance, position);
        balance
    }

    /// The balance of the position `after`, to which `side` has come by a move on whose target `victim` stood.
    #[inline]
    pub fn update(
        &self,
        old: &Balance,
        side: Side,
        mv: Move,
        victim: Option<Piece>,
        after: &Position<Variant>,
    ) -> Balance {
        let weights = self.weights;
        let action = weights.action(mv);
        if !action.is_plain || victim.is_some_and(|victim| weights.vital.contains(victim.kind)) {
            return self.balance(after);
        }
        let mut balance = *old;
        if !action.drops {
            self.enter(&mut balance, Piece::new(side, action.kind), mv.origin(), TAKE);
        }
        self.enter(&mut balance, Piece::new(side, action.lands), mv.target(), PUT);
        if let Some(victim) = victim {
            self.enter(&mut balance, victim, mv.target(), TAKE);
        }
        // A plain move changes a hand only along with the material, but any move may change a counter.
        if balance.material != old.material || !weights.counter_goals.is_empty() {
            balance.general = self.general_terms(&balance, after);
        }
        balance
    }

    /// The value of a position for `side`, with every term but [`freedom`].
    #[inline]
    pub fn score(&self, balance: &Balance, side: Side) -> i32 {
        /// Where a side wins by losing its pieces, they count against it, but only by this fraction of their value.
        const SHEDDING_DIVISOR: i32 = 4;
        let for_first =
            if self.weights.sheds { -balance.pieces / SHEDDING_DIVISOR } else { balance.pieces + balance.general };
        if side == Side::First { for_first } else { -for_first }
    }

    /// Enters the terms of one piece on a square, with the sign [`PUT`] or [`TAKE`].
    #[inline]
    fn enter(&self, balance: &mut Balance, piece: Piece, square: Square, sign: i32) {
        let weights = self.weights;
        let own = piece.side.index();
        let enemy_vital = balance.vital_squares[1 - own];
        let nearness = enemy_vital.map_or(0, |vital| self.nearness[self.distance(square, vital) as usize]);
        let value = weights.value_on(piece, square) + weights.tropism[piece.kind.index()] * nearness / WHOLE;
        balance.pieces += sign * if piece.side == Side::First { value } else { -value };
        if !weights.vital.contains(piece.kind) {
            balance.material[own] += sign * weights.values[piece.kind.index()];
        }
    }

    /// The terms of the hands, the vital pieces and the counters, for the first side.
    fn general_terms(&self, balance: &Balance, position: &Position<Variant>) -> i32 {
        let first_hand = self.hand_value(position, Side::First);
        let second_hand = self.hand_value(position, Side::Second);
        let first_vital = self.vital_term(balance, Side::First, second_hand);
        let second_vital = self.vital_term(balance, Side::Second, first_hand);
        let counters: i32 = self.weights.counter_goals.iter().map(|goal| self.counter_term(position, goal)).sum();
        (first_hand - second_hand) + (first_vital - second_vital) + counters
    }

    #[inline]
    fn hand_value(&self, position: &Position<Variant>, side: Side) -> i32 {
        let held = |kind: u8| position.in_hand(Piece::new(side, Kind::new(kind))) as i32;
        (0..).zip(&self.weights.in_hand).map(|(kind, value)| value * held(kind)).sum()
    }

    /// What the two sides' values of one counter are worth to the first side.
    #[inline]
    fn counter_term(&self, position: &Position<Variant>, goal: &CounterGoal) -> i32 {
        let worth = |value: u16| {
            let steps_left = (i32::from(value) - goal.value).abs().max(1);
            COUNTER_GOAL * self.weights.unit / steps_left
        };
        let [first, second] = position.state().extras().counters[goal.counter].map(worth);
        if goal.owner_wins { first - second } else { second - first }
    }

    /// What the square of a side's vital piece is worth to that side. `enemy_hand` is the value of the enemy's hand.
    ///
    /// The term is tapered: the piece should stay at home while the enemy is strong, and come out as the enemy
    /// dwindles.
    fn vital_term(&self, balance: &Balance, side: Side, enemy_hand: i32) -> i32 {
        let own = side.index();
        let enemy = (!side).index();
        let Some(square) = balance.vital_squares[own] else { return 0 };
        let files = self.weights.grid.files() as i32;
        let ranks = self.weights.grid.ranks() as i32;
        let file = i32::from(self.coordinates[square.index()].file);
        let rank = i32::from(self.coordinates[square.index()].rank);

        let home_rank = self.weights.homes[own].map_or(rank, |home| self.coordinates[home.index()].rank.into());
        let exposure = EXPOSURE * (rank - home_rank).abs();

        // The coordinates are doubled, since the centre may lie between two squares.
        let off_centre = ((2 * file + 1 - files).abs() + (2 * rank + 1 - ranks).abs()) / 2;
        let is_ahead = balance.material[own] > balance.material[enemy];
        let pursuit = match balance.vital_squares[enemy] {
            Some(quarry) if is_ahead => files + ranks - self.distance(square, quarry),
            Some(_) | None => 0,
        };
        let activity = ACTIVITY * (files / 2 - off_centre) + ACTIVITY * pursuit / 2;

        let danger = danger(balance.material[enemy] + enemy_hand, self.weights.armies[enemy]);
        (activity * (WHOLE - danger) - exposure * danger) / WHOLE
    }

    /// The files and the ranks between two squares, added up.
    #[inline]
    fn distance(&self, a: Square, b: Square) -> i32 {
        let a = self.coordinates[a.index()];
        let b = self.coordinates[b.index()];
        i32::from(a.file.abs_diff(b.file)) + i32::from(a.rank.abs_diff(b.rank))
    }
}

/// How dangerous an enemy is who has `material` left of the `army` that it began with, in sixteenths.
///
/// The danger rises evenly from none at a quarter of the army to all at three quarters.
#[inline]
fn danger(material: i32, army: i32) -> i32 {
    let whole = i64::from(WHOLE);
    let twice_the_share = 2 * whole * i64::from(material) / i64::from(army);
    (twice_the_share - whole / 2).clamp(0, whole) as i32
}

/// What it is worth to have `own` legal moves, when the opponent had `enemy`.
#[inline]
pub(crate) fn freedom(own: i32, enemy: i32) -> i32 {
    (FREEDOM * (own - enemy) / (own + enemy + FREEDOM_DAMPING)).clamp(-MAX_FREEDOM, MAX_FREEDOM)
}
