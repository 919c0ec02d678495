//! What pieces and squares are worth, derived from the rules alone.
//!
//! 1. [`Mobility`] tells how many squares each kind commands from each square.
//! 2. A kind's *derived value* is [`POINTS_PER_SQUARE`] for each of those, in the mean over the squares that it can
//!    reach.
//! 3. The *unit* is the derived value of the cheapest piece that the game begins with, like the pawn in chess.
//! 4. A kind's *value* is its derived value, unless the rule file gives it a `worth` in units.
//! 5. [`PieceSquares`] adjusts the value for each square.
//!
//! The work is done in floating point, once for a game. The search sees only the rounded results.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::analysis::Reach;
use qigen_rules_dsl::model::{Action, KindSet};
use qigen_runtime::internal::{Coding, SCALE};
use qigen_runtime::{Grid, Kind, Move, Piece, Side, Square};

use crate::goals::{CounterGoal, Goals};
use crate::mobility::Mobility;
use crate::piece_squares::PieceSquares;

/// The squares of the largest board. A table of this size has room for any [`Square`], and so needs no bounds check.
pub(crate) const SQUARES: usize = Grid::MAX * Grid::MAX;
/// What a piece is worth for each square that it commands. This sets the scale of the evaluation's points.
pub(crate) const POINTS_PER_SQUARE: f64 = 100.0;
/// A piece that is worth less than this can hardly move, and is not taken as the unit.
const MIN_UNIT: f64 = POINTS_PER_SQUARE / 2.0;
/// No piece is worth more, so that sums stay far below a win.
const MAX_VALUE: f64 = 50_000.0;
/// A piece in hand is worth so many times its value, since it can be dropped nearly anywhere.
const IN_HAND_FACTOR: f64 = 1.1;
/// A kind's tropism is so many times the square root of its derived value.
const TROPISM_FACTOR: f64 = 3.0;
/// What it is worth to be one move from a square that wins the game, in units.
const GOAL_SQUARE: f64 = 4.0;

/// A game's evaluation, as tables.
#[derive(Debug, PartialEq, Eq)]
pub struct Weights {
    pub(crate) grid: Grid,
    /// The derived value of the cheapest piece that the game begins with.
    pub(crate) unit: i32,
    /// By kind: its value.
    pub(crate) values: Vec<i32>,
    /// By kind: its value in hand. This is empty in a game without hands.
    pub(crate) in_hand: Vec<i32>,
    /// By kind: what it gains right beside the enemy's vital piece.
    pub(crate) tropism: Vec<i32>,
    /// By kind, side and square: its value there.
    piece_squares: Vec<[[i32; SQUARES]; 2]>,
    /// By side and square: see [`Self::view`].
    views: [[Square; SQUARES]; 2],
    /// The kinds that a side cannot do without: the royal ones, and those whose loss ends the game.
    pub(crate) vital: KindSet,
    /// By side: where its vital piece begins.
    pub(crate) homes: [Option<Square>; 2],
    /// By side: the value of the other pieces that it begins with. It is at least 1, since it is a divisor.
    pub(crate) armies: [i32; 2],
    /// Whether a side wins by losing its pieces.
    pub(crate) sheds: bool,
    pub(crate) counter_goals: Vec<CounterGoal>,
    /// By the index of a move's first action.
    actions: Vec<ActionFacts>,
    /// How a move holds its second action.
    pub(crate) coding: Coding,
    /// Whether an `end` can hold while there would be moves.
    pub(crate) ends_suddenly: bool,
}

/// What the search needs to know of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ActionFacts {
    /// The kind that moves, or is dropped.
    pub kind: Kind,
    /// The kind that then stands on the target.
    pub lands: Kind,
    /// The value of `lands`, less that of `kind`.
    pub promotion_gain: i32,
    /// Whether the action changes pieces on other squares than its own two.
    pub has_effects: bool,
    pub drops: bool,
    /// Whether all that it does is to bring one piece that is not vital to its target, and take what stands there.
    pub is_plain: bool,
}

/// What each kind is worth wherever it stands, before rounding.
pub(crate) struct Valuation {
    /// By kind: the value that its mobility gives it.
    pub derived: Vec<f64>,
    /// By kind: the value that the rule file gives it, or else the derived one.
    pub values: Vec<f64>,
    pub unit: f64,
    pub vital: KindSet,
}

impl Weights {
    pub fn new(model: &Model) -> Self {
        let goals = Goals::new(model);
        let mobility = Side::BOTH.map(|side| Mobility::new(model, side));
        // A game in which every piece would be vital, as one of a single kind, is about having more of them.
        let are_all_vital = starting_pieces(model).all(|piece| goals.vital.contains(piece.kind));
        let vital = if are_all_vital { model.royal_kinds() } else { goals.vital };
        let valuation = Valuation::new(model, &mobility, vital);

        let tables = Side::BOTH.map(|side| {
            let mut table = PieceSquares::new(model, &mobility[side.index()], &valuation);
            for goal in &goals.squares {
                table.add_goal(goal.kinds, goal.squares[side.index()], GOAL_SQUARE * valuation.unit);
            }
            table
        });
        let hand_values = if model.has_hands { &valuation.values[..] } else { &[] };
        Self {
            grid: model.board.grid,
            unit: rounded(valuation.unit),
            values: valuation.values.iter().copied().map(rounded).collect(),
            in_hand: hand_values.iter().map(|value| rounded(IN_HAND_FACTOR * value)).collect(),
            tropism: model.kinds().map(|kind| rounded(valuation.tropism(kind))).collect(),
            piece_squares: model.kinds().map(|kind| tables.each_ref().map(|table| table.rounded_table(kind))).collect(),
            views: Side::BOTH.map(|side| views(model, side)),
            vital,
            homes: Side::BOTH.map(|side| home(model, side, vital)),
            armies: Side::BOTH.map(|side| valuation.army(model, side).max(1.0) as i32),
            sheds: goals.sheds,
            counter_goals: goals.counters,
            actions: model.actions.iter().map(|action| ActionFacts::new(action, &valuation)).collect(),
            coding: model.coding().expect("the checker has found room in a move"),
            ends_suddenly: goals.ends_suddenly,
        }
    }

    /// A kind's value, as `worth` in a rule file would give it.
    pub fn worth(&self, kind: Kind) -> f64 {
        f64::from(self.values[kind.index()]) / f64::from(self.unit)
    }

    /// A text that changes whenever the evaluation does.
    pub fn fingerprint(&self) -> String {
        let numbers = self.piece_squares.iter().flatten().flatten().chain(&self.values).chain(&self.tropism);
        numbers.map(|number| format!("{number} ")).collect()
    }

    /// The facts about a move's first action.
    #[inline]
    pub(crate) fn action(&self, mv: Move) -> ActionFacts {
        self.actions[self.coding.first(mv).action()]
    }

    /// A piece's value on a square.
    #[inline]
    pub(crate) fn value_on(&self, piece: Piece, square: Square) -> i32 {
        self.piece_squares[piece.kind.index()][piece.side.index()][square.index()]
    }

    /// The square that is to the first side what `square` is to `side`.
    #[inline]
    pub(crate) fn view(&self, side: Side, square: Square) -> Square {
        self.views[side.index()][square.index()]
    }
}

impl ActionFacts {
    fn new(action: &Action, valuation: &Valuation) -> Self {
        let Action { kind, drops, ref consequences, .. } = *action;
        let lands = action.lands();
        let has_effects = consequences.rearranges();
        let is_vital = valuation.vital.contains(kind) || valuation.vital.contains(lands);
        let moves_partner = consequences.partner_move.is_some();
        // A neutral piece has no kind, and no value.
        let second_action = consequences.second_action.as_ref();
        let adds_piece = second_action.is_some_and(|it| it.second_pieces.iter().any(|piece| piece.kind.is_some()));
        Self {
            kind,
            lands,
            promotion_gain: (valuation.values[lands.index()] - valuation.values[kind.index()]) as i32,
            has_effects,
            drops,
            is_plain: !(has_effects || is_vital || moves_partner || adds_piece),
        }
    }
}

impl Valuation {
    /// `mobility` is by side.
    fn new(model: &Model, mobility: &[Mobility; 2], vital: KindSet) -> Self {
        let reach = Reach::new(model);
        let derived: Vec<f64> =
            model.kinds().map(|kind| POINTS_PER_SQUARE * mean_commanded(model, mobility, &reach, kind)).collect();

        let common_pieces = starting_pieces(model).filter(|piece| !vital.contains(piece.kind));
        let candidates = common_pieces.map(|piece| derived[piece.kind.index()]).filter(|&value| value >= MIN_UNIT);
        let unit = candidates.min_by(f64::total_cmp).unwrap_or(POINTS_PER_SQUARE);

        let value = |kind: Kind| {
            let given = model.pieces[kind.index()].worth.map(|worth| worth as f64 / SCALE as f64 * unit);
            given.unwrap_or(derived[kind.index()]).min(MAX_VALUE)
        };
        let values = model.kinds().map(value).collect();
        Self { derived, values, unit, vital }
    }

    /// What a kind gains right beside the enemy's vital piece.
    fn tropism(&self, kind: Kind) -> f64 {
        if self.vital.contains(kind) { 0.0 } else { TROPISM_FACTOR * self.derived[kind.index()].sqrt() }
    }

    /// The value of the pieces that a side begins with, but for the vital ones.
    fn army(&self, model: &Model, side: Side) -> f64 {
        let pieces = starting_pieces(model).filter(|piece| piece.side == side && !self.vital.contains(piece.kind));
        pieces.map(|piece| self.values[piece.kind.index()]).sum()
    }
}

/// Each piece on the board at the start, and each kind that a side then has in hand, once.
fn starting_pieces(model: &Model) -> impl Iterator<Item = Piece> {
    let on_board = model.diagram.pieces().map(|(_, piece)| piece);
    on_board.chain(model.diagram.in_hand().map(|(piece, _)| piece))
}

/// How many squares a kind commands, in the mean over the squares that it can reach.
///
/// For a kind that never comes into play, the mean is over the whole board.
fn mean_commanded(model: &Model, mobility: &[Mobility; 2], reach: &Reach, kind: Kind) -> f64 {
    let never_appears = Side::BOTH.iter().all(|&side| reach.of(side, kind).is_empty());
    let mut sum = 0.0;
    let mut count = 0_u32;
    for side in Side::BOTH {
        let squares = if never_appears { model.board.squares } else { reach.of(side, kind) };
        for square in squares {
            sum += mobility[side.index()].commanded(kind)[square.index()];
            count += 1;
        }
    }
    sum / f64::from(count.max(1))
}

/// The square on which a side's first vital piece begins, if it has one on the board.
fn home(model: &Model, side: Side, vital: KindSet) -> Option<Square> {
    let (square, _) = model.diagram.pieces().find(|(_, piece)| piece.side == side && vital.contains(piece.kind))?;
    Some(square)
}

/// The table for [`Weights::view`]. An index beyond the board stands for itself.
fn views(model: &Model, side: Side) -> [Square; SQUARES] {
    std::array::from_fn(|index| {
        let square = Square::new(index as u8);
        if side == Side::Second && index < model.board.grid.area() { model.board.opposite(square) } else { square }
    })
}

pub(crate) fn rounded(value: f64) -> i32 {
    value.round() as i32
}
