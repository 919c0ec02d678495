//! What pieces and squares are worth, derived from the rules alone.
//!
//! A piece is worth [`POINTS`] for each square that it commands, in the mean over the squares that it can reach. It
//! gains on a square from which it commands more, near a promotion, and near a goal.

use qigen_rules_dsl::Model;
use qigen_rules_dsl::analysis::Reach;
use qigen_rules_dsl::model::{Action, KindSet};
use qigen_runtime::internal::{Coding, SCALE};
use qigen_runtime::{Grid, Kind, Move, Piece, Side, Square, SquareSet};

use crate::goals::Goals;
use crate::mobility::Mobility;

pub(crate) const SQUARES: usize = Grid::MAX * Grid::MAX;
const POINTS: f64 = 100.0;
/// No piece is worth more, so that sums stay far below a win.
const MAX_VALUE: f64 = 50_000.0;
/// How much of the difference between its square and its mean counts: for a piece that can go back, and for another.
const PLACING: [f64; 2] = [0.08, 0.4];
/// The share of a promotion's gain that counts one move before it, and the share of that for each further move.
const PROSPECT: [f64; 2] = [0.12, 0.55];
/// What it is worth to be one move from a goal, in units.
const GOAL: f64 = 4.0;

/// A game's evaluation, as tables.
#[derive(Debug, PartialEq, Eq)]
pub struct Weights {
    pub(crate) grid: Grid,
    /// The derived value of the cheapest piece that the game begins with.
    pub(crate) unit: i32,
    /// By kind.
    pub(crate) values: Vec<i32>,
    pub(crate) in_hand: Vec<i32>,
    /// By kind: what it gains right beside the enemy's vital piece.
    pub(crate) menace: Vec<i32>,
    /// By kind, side and square: its value there.
    placed: Vec<[[i32; SQUARES]; 2]>,
    /// By side and square: the square as the first side would see it.
    pub(crate) views: [[u8; SQUARES]; 2],
    /// The kinds that a side cannot do without.
    pub(crate) vital: KindSet,
    /// By side: where its vital piece begins, and the value of all its other pieces.
    pub(crate) homes: [Option<Square>; 2],
    pub(crate) armies: [i32; 2],
    pub(crate) sheds: bool,
    pub(crate) tallies: Vec<(usize, i32, bool)>,
    /// By action.
    consequences: Vec<Deed>,
    pub(crate) coding: Coding,
    /// Whether an `end` can hold while there would be moves.
    pub(crate) ends_suddenly: bool,
}

/// What the search needs to know of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Deed {
    pub kind: Kind,
    pub lands: Kind,
    /// What the piece gains by its change of kind.
    pub gain: i32,
    /// Whether it changes pieces on other squares than its own two.
    pub has_effects: bool,
    pub drops: bool,
    /// Whether it has none, and brings one piece that is not vital to its target.
    pub is_plain: bool,
}

impl Weights {
    pub fn new(model: &Model) -> Self {
        let (mut goals, reach) = (Goals::new(model), Reach::new(model));
        let starting =
            || model.diagram.pieces().map(|(_, piece)| piece).chain(model.diagram.in_hand().map(|(piece, _)| piece));
        // A game of one kind is about having more of it.
        if starting().all(|piece| goals.vital.contains(piece.kind)) {
            goals.vital = model.royal_kinds();
        }
        let mobility = Side::BOTH.map(|side| Mobility::new(model, side));
        let means: Vec<f64> = model.kinds().map(|kind| POINTS * mean(model, &mobility, &reach, kind)).collect();
        let common =
            starting().filter(|piece| !goals.vital.contains(piece.kind)).map(|piece| means[piece.kind.index()]);
        let unit = common.filter(|&value| value >= POINTS / 2.0).min_by(f64::total_cmp).unwrap_or(POINTS);
        let given = model.pieces.iter().map(|piece| piece.worth.map(|worth| worth as f64 / SCALE as f64 * unit));
        let values: Vec<f64> = given.zip(&means).map(|(given, &mean)| given.unwrap_or(mean).min(MAX_VALUE)).collect();

        let tables = Side::BOTH.map(|side| {
            let mobility = &mobility[side.index()];
            let mut table = placings(model, mobility, &means, &values, goals.vital);
            add_prospects(model, mobility, &values, &mut table);
            for (kinds, squares) in &goals.arrivals {
                add_goal(model, mobility, *kinds, squares[side.index()], GOAL * unit, &mut table);
            }
            table
        });
        let rounded = |values: &[f64]| values.iter().map(|value| value.round() as i32).collect::<Vec<_>>();
        let by_square =
            |values: &[f64]| std::array::from_fn(|index| values.get(index).map_or(0, |value| value.round() as i32));
        let view = |side: Side, square: Square| match side == Side::Second && square.index() < model.board.grid.area() {
            true => model.board.opposite(square).index() as u8,
            false => square.index() as u8,
        };
        let deed = |action: &Action| {
            let (kind, lands, has_effects) = (action.kind, action.lands(), action.consequences.rearranges());
            let is_vital = goals.vital.contains(kind) || goals.vital.contains(lands);
            let brings_piece = action
                .consequences
                .second_action
                .iter()
                .flat_map(|second_action| &second_action.second_pieces)
                .any(|second_piece| second_piece.kind.is_some());
            let is_plain = !(has_effects || is_vital || action.consequences.partner_move.is_some() || brings_piece);
            Deed {
                kind,
                lands,
                gain: (values[lands.index()] - values[kind.index()]) as i32,
                has_effects,
                drops: action.drops,
                is_plain,
            }
        };
        let menace = model.kinds().map(|kind| match goals.vital.contains(kind) {
            true => 0.0,
            false => 3.0 * means[kind.index()].sqrt(),
        });
        let own = |side| model.diagram.pieces().filter(move |(_, piece)| piece.side == side);
        let army = |side| {
            starting()
                .filter(|piece| piece.side == side && !goals.vital.contains(piece.kind))
                .map(|piece| values[piece.kind.index()])
                .sum::<f64>()
        };
        Self {
            grid: model.board.grid,
            unit: unit.round() as i32,
            in_hand: rounded(&values.iter().map(|value| 1.1 * value).filter(|_| model.has_hands).collect::<Vec<_>>()),
            menace: rounded(&menace.collect::<Vec<_>>()),
            placed: model.kinds().map(|kind| tables.each_ref().map(|table| by_square(&table[kind.index()]))).collect(),
            homes: Side::BOTH
                .map(|side| own(side).find(|(_, piece)| goals.vital.contains(piece.kind)).map(|(square, _)| square)),
            armies: Side::BOTH.map(|side| army(side).max(1.0) as i32),
            values: rounded(&values),
            vital: goals.vital,
            sheds: goals.sheds,
            tallies: goals.tallies,
            coding: model.coding().expect("the checker has found room in a move"),
            consequences: model.actions.iter().map(deed).collect(),
            views: Side::BOTH.map(|side| std::array::from_fn(|index| view(side, Square::new(index as u8)))),
            ends_suddenly: goals.ends_suddenly,
        }
    }

    /// A kind's value, as `worth` in a rule file would give it.
    pub fn worth(&self, kind: Kind) -> f64 {
        f64::from(self.values[kind.index()]) / f64::from(self.unit)
    }

    /// A text that changes whenever the evaluation does.
    pub fn fingerprint(&self) -> String {
        let numbers = self.placed.iter().flatten().flatten().chain(&self.values).chain(&self.menace);
        numbers.map(|number| format!("{number} ")).collect()
    }

    #[inline]
    pub(crate) fn deed(&self, mv: Move) -> Deed {
        self.consequences[self.coding.first(mv).action()]
    }

    #[inline]
    pub(crate) fn placed(&self, piece: Piece, square: Square) -> i32 {
        self.placed[piece.kind.index()][piece.side.index()][square.index()]
    }
}

/// The squares that a kind commands, in the mean over those that it can reach, or else over the board.
fn mean(model: &Model, mobility: &[Mobility; 2], reach: &Reach, kind: Kind) -> f64 {
    let is_unseen = Side::BOTH.iter().all(|&side| reach.of(side, kind).is_empty());
    let squares = |side| if is_unseen { model.board.squares } else { reach.of(side, kind) };
    let commanded = Side::BOTH.into_iter().flat_map(|side| {
        squares(side).into_iter().map(move |square| mobility[side.index()].commanded[kind.index()][square.index()])
    });
    let (sum, count) = commanded.fold((0.0, 0.0), |(sum, count), each| (sum + each, count + 1.0));
    sum / f64::max(count, 1.0)
}

/// By kind and square: its value, with a share of what it commands there beyond its mean.
fn placings(model: &Model, mobility: &Mobility, means: &[f64], values: &[f64], vital: KindSet) -> Vec<Vec<f64>> {
    let of = |kind: Kind| {
        let share = if vital.contains(kind) { 0.0 } else { PLACING[usize::from(!mobility.is_reversible(kind))] };
        let there = |commanded: &f64| values[kind.index()] + share * (POINTS * commanded - means[kind.index()]);
        mobility.commanded[kind.index()].iter().map(there).collect()
    };
    model.kinds().map(of).collect()
}

/// Draws a piece that cannot go back towards the promotion or the square that gains it most.
fn add_prospects(model: &Model, mobility: &Mobility, values: &[f64], table: &mut [Vec<f64>]) {
    for kind in model.kinds().filter(|&kind| !mobility.is_reversible(kind)) {
        let (own, successors) = (&mut table[kind.index()], &mobility.successors[kind.index()]);
        let mut prospects = vec![0.0_f64; own.len()];
        for _ in 0..Grid::MAX {
            for origin in 0..own.len() {
                let gains = successors[origin].iter().map(|&(new, target)| match new == kind {
                    true => PROSPECT[1] * (prospects[target.index()] + 0.5 * (own[target.index()] - own[origin])),
                    false => PROSPECT[0] * (values[new.index()] - values[kind.index()]),
                });
                prospects[origin] = gains.fold(0.0, f64::max);
            }
        }
        own.iter_mut().zip(prospects).for_each(|(value, prospect)| *value += prospect);
    }
}

/// Draws these kinds, and those that can become them, towards a goal, the more the fewer moves they need.
fn add_goal(model: &Model, mobility: &Mobility, kinds: KindSet, goal: SquareSet, worth: f64, table: &mut [Vec<f64>]) {
    let mut near: Vec<SquareSet> = model.kinds().map(|kind| goal.filter(|_| kinds.contains(kind))).collect();
    let mut counted = vec![SquareSet::EMPTY; near.len()];
    for moves in 1..=Grid::MAX {
        let widened = |kind: usize| {
            let leads_near = |origin: Square| {
                mobility.successors[kind][origin.index()]
                    .iter()
                    .any(|&(new, target)| near[new.index()].contains(target))
            };
            near[kind] | model.board.squares.filter(leads_near)
        };
        near = (0..near.len()).map(widened).collect();
        for ((values, &near), counted) in table.iter_mut().zip(&near).zip(&mut counted) {
            for square in near & !std::mem::replace(counted, near) {
                values[square.index()] += worth / (moves as f64 * (moves as f64).sqrt());
            }
        }
    }
}
