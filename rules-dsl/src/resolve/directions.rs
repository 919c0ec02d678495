//! Expressions that are read as directions, and the paths that are made of them.
//!
//! A direction is a set of steps: *vectors*, which are the same from every square; *tracks*, which follow drawn lines;
//! and *turns*, which go on from the leg before. It is read as the first side means it, and then oriented for each
//! side.

use qigen_runtime::Grid;

use super::scope::Meaning;
use super::words::{BuiltinWord, Status};
use super::{Context, Resolved, Resolver, Wanted, cost};
use crate::ast::{self, Body, Expr, ExprKind, Gait, Infix, Prefix};
use crate::model::{Board, Direction, Half, Leg, Turn, Vector};

const EXAMPLES: &str = "`forward`, `orthogonal | diagonal` or `(1,2)`";
/// From one edge of the largest board to the other.
const LONGEST_STEP: usize = Grid::MAX - 1;
/// A leg along a winding line may pass every square.
const LONGEST_LEG: usize = Grid::MAX * Grid::MAX;
const MAX_LEGS: usize = 16;

/// A direction that every game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DirectionWord {
    Forward,
    Backward,
    Left,
    Right,
    Sideways,
    Vertical,
    Orthogonal,
    Diagonal,
    Advancing,
    Retreating,
    Leftward,
    Rightward,
    Straight,
    Outward,
    Across,
    Up,
    Down,
}

pub(super) const DIRECTION_WORDS: &[(&str, Status, DirectionWord)] = &[
    ("forward", Status::Reserved, DirectionWord::Forward),
    ("backward", Status::Reserved, DirectionWord::Backward),
    ("left", Status::Reserved, DirectionWord::Left),
    ("right", Status::Reserved, DirectionWord::Right),
    ("sideways", Status::Reserved, DirectionWord::Sideways),
    ("vertical", Status::Reserved, DirectionWord::Vertical),
    ("orthogonal", Status::Reserved, DirectionWord::Orthogonal),
    ("diagonal", Status::Reserved, DirectionWord::Diagonal),
    ("advancing", Status::Reserved, DirectionWord::Advancing),
    ("retreating", Status::Reserved, DirectionWord::Retreating),
    ("leftward", Status::Reserved, DirectionWord::Leftward),
    ("rightward", Status::Reserved, DirectionWord::Rightward),
    ("straight", Status::Reserved, DirectionWord::Straight),
    ("outward", Status::Reserved, DirectionWord::Outward),
    ("across", Status::Reserved, DirectionWord::Across),
    ("up", Status::Yielding, DirectionWord::Up),
    ("down", Status::Yielding, DirectionWord::Down),
];

impl<'a> Resolver<'a> {
    pub(super) fn legs(&mut self, written: &'a [ast::Leg], cx: Context) -> Resolved<Vec<Leg>> {
        if let Some(extra) = written.get(MAX_LEGS) {
            return self.fail("limit", extra.span, format!("a path has at most {MAX_LEGS} legs"), "join some of them");
        }
        self.each(0..written.len(), |this, index| this.leg(written, index, cx))
    }

    /// The leg of a path at `index`. Any but the first may turn from the one before.
    fn leg(&mut self, path: &'a [ast::Leg], index: usize, cx: Context) -> Resolved<Leg> {
        let leg = &path[index];
        let range = self.range(leg);
        let direction = if index == 0 {
            self.absolute_direction(&leg.direction, cx)
        } else {
            self.direction(&leg.direction).map(|direction| self.oriented(&direction, cx))
        };
        let (min, max) = range?;
        let direction = direction?;
        let takes = leg.gait == Gait::Take;
        if takes && (path.len() == 1 || !direction[0].tracks.is_empty()) {
            let message = "`take` is a straight step, after which the piece goes on";
            let help = "write `take DIRECTION then …` with steps, not lines; a plain capture is `step …, capture`";
            return self.fail("misplaced", leg.span, message, help);
        }
        Ok(Leg { wraps: true, hops: leg.gait == Gait::Hop, takes, min, max, direction })
    }

    /// The fewest and the most steps of a leg.
    fn range(&mut self, leg: &ast::Leg) -> Resolved<(usize, usize)> {
        let Some(range) = &leg.range else {
            return Ok((1, if matches!(leg.gait, Gait::Step | Gait::Take) { 1 } else { LONGEST_LEG }));
        };
        // A slide may be skipped, but a hop must get past its screen.
        let fewest = if leg.gait == Gait::Hop { 1 } else { 0 };
        let min = self.whole(&range.min, fewest..=LONGEST_LEG, "the fewest steps")?;
        let max = match &range.max {
            Some(max) => self.whole(max, min.max(1)..=LONGEST_LEG, "the most steps")?,
            None => LONGEST_LEG,
        };
        Ok((min, max))
    }

    /// A direction that does not depend on an earlier leg, for each side.
    pub(super) fn absolute_direction(&mut self, expr: &'a Expr, cx: Context) -> Resolved<[Direction; 2]> {
        let direction = self.direction(expr)?;
        if !direction.turns.is_empty() {
            let message = "this turns from an earlier leg, and there is none";
            return self.fail("misplaced", expr.span, message, "`straight`, `outward` and `across` follow `then`");
        }
        Ok(self.oriented(&direction, cx))
    }

    fn oriented(&self, direction: &Direction, cx: Context) -> [Direction; 2] {
        cx.for_each_side(|side| self.board.orient_direction(direction, side))
    }

    /// A direction as the first side means it.
    pub(super) fn direction(&mut self, expr: &'a Expr) -> Resolved<Direction> {
        let direction = self.unpaid_direction(expr)?;
        self.spend(expr.span, cost::of_direction(&direction))?;
        Ok(direction)
    }

    /// A direction, before its size is charged to the budget.
    fn unpaid_direction(&mut self, expr: &'a Expr) -> Resolved<Direction> {
        self.metered(expr, |this| match (&expr.kind, this.meaning_of(expr)?) {
            (_, Some(Meaning::Definition(definition @ ast::Definition { body: Body::Direction(inner), .. }))) => {
                this.inside(definition, expr.span, |this| this.direction(inner))
            }
            (_, Some(Meaning::Definition(ast::Definition { body: Body::Lines(lines), .. }))) => {
                let lines = this.lines(lines)?;
                // A line is followed both ways.
                let tracks = lines.into_iter().flat_map(|line| [line.iter().rev().copied().collect(), line]).collect();
                Ok(Direction { tracks, ..Direction::default() }.normalised())
            }
            (ExprKind::Name(name), Some(Meaning::Builtin(BuiltinWord::Direction(word)))) => {
                if matches!(word, DirectionWord::Up | DirectionWord::Down) && this.board.grid.layers() == 1 {
                    let message = format!("`{name}` goes to another layer, and this board has only one");
                    return this.fail("misplaced", expr.span, message, "on one layer, write `forward` or `backward`");
                }
                Ok(builtin(&this.board, word))
            }
            (ExprKind::Vector(a, b), _) => {
                let (a, b) =
                    this.both(a, b, |this, word| this.whole(word, 0..=LONGEST_STEP, "the length of a step"))?;
                Ok(Direction::of(this.board.reflections(Vector::new(a as i32, b as i32))))
            }
            (ExprKind::Prefix(Prefix::Not, inner), _) => {
                let excluded = this.vectors(inner)?;
                this.spend(expr.span, cost::of_direction_complement(excluded.len(), this.board.grid.layers()))?;
                Ok(every_vector(&this.board, |vector| !excluded.contains(&vector)))
            }
            (ExprKind::Infix(a, Infix::Either, b), _) => {
                let (mut a, b) = this.both(&**a, b, Self::direction)?;
                a.vectors.extend(b.vectors);
                a.tracks.extend(b.tracks);
                a.turns.extend(b.turns);
                Ok(a.normalised())
            }
            (ExprKind::Infix(a, Infix::Both, b), _) => {
                let (a, b) = this.both(&**a, b, Self::direction)?;
                if !a.turns.is_empty() || !b.turns.is_empty() {
                    return this.fail("misplaced", expr.span, "`&` cannot narrow a turn", "write each path on its own");
                }
                this.spend(expr.span, cost::of_direction_intersection(&a, &b))?;
                Ok(this.intersection(&a, &b))
            }
            (ExprKind::Infix(a, operator @ (Infix::Plus | Infix::Minus), b), _) => {
                let (a, b) = this.both(&**a, b, Self::vectors)?;
                this.spend(expr.span, cost::of_direction_sum(a.len(), b.len(), this.board.grid.layers()))?;
                let sign = if *operator == Infix::Plus { 1 } else { -1 };
                Ok(sums(&this.board, &a, &b, sign))
            }
            (ExprKind::Infix(a, Infix::Times, b), _) => this.multiple(a, b),
            // Whatever else it is, the author must be told that it is no direction.
            _ => this.mismatch(expr, Wanted::Direction, EXAMPLES),
        })
    }

    /// `a * b`, of which one is a number and the other a direction.
    fn multiple(&mut self, a: &'a Expr, b: &'a Expr) -> Resolved<Direction> {
        let (factor, direction) = if let ExprKind::Number(factor) = &a.kind {
            (factor, b)
        } else if let ExprKind::Number(factor) = &b.kind {
            (factor, a)
        } else {
            return self.mismatch(a, Wanted::Number, "the 2 in `2 * forward`");
        };
        let factor = self.whole(factor, 1..=LONGEST_STEP, "the length of a step")? as i32;
        Ok(Direction::of(self.vectors(direction)?.iter().map(|&vector| vector * factor)))
    }

    /// The sorted vectors of a direction on which arithmetic is done, and which may therefore have nothing else.
    fn vectors(&mut self, expr: &'a Expr) -> Resolved<Vec<Vector>> {
        let direction = self.direction(expr)?;
        if direction.tracks.is_empty() && direction.turns.is_empty() {
            return Ok(direction.vectors);
        }
        let message = "lines and turns cannot be added, multiplied or negated";
        self.fail("wrong-sort", expr.span, message, "join legs with `then`, or narrow lines with `&`")
    }

    /// The steps that two directions share. A track is cut wherever the other direction lacks its next step.
    fn intersection(&self, a: &Direction, b: &Direction) -> Direction {
        let mut both = Direction::of(a.vectors.iter().copied().filter(|vector| b.vectors.contains(vector)));
        for (ours, theirs) in [(a, b), (b, a)] {
            let allows = |&from: &_, &to: &_| {
                theirs.vectors.contains(&self.board.vector(from, to))
                    || theirs.tracks.iter().any(|track| track.windows(2).any(|pair| pair == [from, to]))
            };
            both.tracks.extend(ours.tracks.iter().flat_map(|track| track.chunk_by(allows)).map(Vec::from));
        }
        both.normalised()
    }
}

fn builtin(board: &Board, word: DirectionWord) -> Direction {
    let forward = Vector::new(0, 1);
    let turn = |turn| Direction { turns: vec![turn], ..Direction::default() };
    // A hexagon has a corner straight to its right.
    let right = if board.grid.is_hexagonal() { Vector::new(2, -1) } else { Vector::new(1, 0) };
    let half = |half: Half| every_vector(board, |vector| board.goes(half, vector));
    match word {
        DirectionWord::Forward => Direction::of([forward]),
        DirectionWord::Backward => Direction::of([forward * -1]),
        DirectionWord::Left => Direction::of([right * -1]),
        DirectionWord::Right => Direction::of([right]),
        DirectionWord::Sideways => Direction::of([right, right * -1]),
        DirectionWord::Vertical => Direction::of([forward, forward * -1]),
        DirectionWord::Orthogonal => Direction::of(board.reflections(forward)),
        DirectionWord::Diagonal => Direction::of(board.reflections(Vector::new(1, 1))),
        DirectionWord::Advancing => half(Half::Advancing),
        DirectionWord::Retreating => half(Half::Retreating),
        DirectionWord::Leftward => half(Half::Leftward),
        DirectionWord::Rightward => half(Half::Rightward),
        DirectionWord::Straight => turn(Turn::Straight),
        DirectionWord::Outward => turn(Turn::Outward),
        DirectionWord::Across => turn(Turn::Across),
        DirectionWord::Up => Direction::of([Vector { files: 0, ranks: 0, layers: 1 }]),
        DirectionWord::Down => Direction::of([Vector { files: 0, ranks: 0, layers: -1 }]),
    }
}

/// Each step of `left` plus `sign` times each of `right`, as far as such a step can fit on a board.
///
/// Both may have a thousand steps, so the pairs are not listed. Each possible result is looked for instead: `left` is
/// sorted, and stays so when one vector is added to all of it.
fn sums(board: &Board, left: &[Vector], right: &[Vector], sign: i32) -> Direction {
    every_vector(board, |wanted| right.iter().any(|&b| left.binary_search_by(|&a| (a + b * sign).cmp(&wanted)).is_ok()))
}

/// Each step that fits on the largest board with this one's layers, and that is wanted.
fn every_vector(board: &Board, wanted: impl Fn(Vector) -> bool) -> Direction {
    let extents = || -(LONGEST_STEP as i32)..=LONGEST_STEP as i32;
    let top = board.grid.layers() as i32 - 1;
    let flat = extents().flat_map(|files| extents().map(move |ranks| Vector::new(files, ranks)));
    let all = flat.flat_map(|vector| (-top..=top).map(move |layers| Vector { layers, ..vector }));
    Direction::of(all.filter(|&vector| wanted(vector)))
}
