//! Expressions that are read as directions, and the paths that are made of them.

use qigen_runtime::Grid;

use super::scope::Meaning;
use super::words::{BuiltinWord, Status};
use super::{Context, Resolved, Resolver, Wanted, cost};
use crate::ast::{self, Body, Expr, ExprKind, Gait, Infix, Prefix};
use crate::model::{Board, Direction, Half, Leg, Turn, Vector};

const EXAMPLES: &str = "`forward`, `orthogonal | diagonal` or `(1,2)`";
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
        let mut has_moved = false;
        self.each(written, |this, leg| {
            let range = this.range(leg);
            let direction = match std::mem::replace(&mut has_moved, true) {
                true => this.direction(&leg.direction).map(|direction| this.oriented(&direction, cx)),
                false => this.absolute_direction(&leg.direction, cx),
            };
            let (min, max) = range?;
            let (direction, takes) = (direction?, leg.gait == Gait::Take);
            if takes && (written.len() == 1 || !direction[0].tracks.is_empty()) {
                let help = "write `take DIRECTION then …` with steps, not lines; a plain capture is `step …, capture`";
                return this.fail(
                    "misplaced",
                    leg.span,
                    "`take` is a straight step, after which the piece goes on",
                    help,
                );
            }
            Ok(Leg { wraps: true, hops: leg.gait == Gait::Hop, takes, min, max, direction })
        })
    }

    fn range(&mut self, leg: &ast::Leg) -> Resolved<(usize, usize)> {
        let Some(range) = &leg.range else {
            return Ok((1, if matches!(leg.gait, Gait::Step | Gait::Take) { 1 } else { LONGEST_LEG }));
        };
        let min = self.whole(&range.min, usize::from(leg.gait == Gait::Hop)..=LONGEST_LEG, "the fewest steps")?;
        let max = range.max.as_ref().map(|max| self.whole(max, min.max(1)..=LONGEST_LEG, "the most steps"));
        Ok((min, max.unwrap_or(Ok(LONGEST_LEG))?))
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
        self.spend(expr.span, cost::of_direction(&direction)).map(|()| direction)
    }

    fn unpaid_direction(&mut self, expr: &'a Expr) -> Resolved<Direction> {
        self.metered(expr, |this| match (&expr.kind, this.meaning_of(expr)?) {
            (_, Some(Meaning::Definition(definition @ ast::Definition { body: Body::Direction(inner), .. }))) => {
                this.inside(definition, expr.span, |this| this.direction(inner))
            }
            (_, Some(Meaning::Definition(ast::Definition { body: Body::Lines(lines), .. }))) => {
                let lines = this.lines(lines)?;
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
                let sum = |a: &Vector, b: &Vector| *a + *b * sign;
                Ok(every_vector(&this.board, |wanted| {
                    b.iter().any(|b| a.binary_search_by(|a| sum(a, b).cmp(&wanted)).is_ok())
                }))
            }
            (ExprKind::Infix(a, Infix::Times, b), _) => {
                let ((ExprKind::Number(factor), _, inner) | (_, ExprKind::Number(factor), inner)) =
                    (&a.kind, &b.kind, if matches!(a.kind, ExprKind::Number(_)) { b } else { a })
                else {
                    return this.mismatch(a, Wanted::Number, "the 2 in `2 * forward`");
                };
                let factor = this.whole(factor, 1..=LONGEST_STEP, "the length of a step")? as i32;
                Ok(Direction::of(this.vectors(inner)?.iter().map(|&vector| vector * factor)))
            }
            // Whatever else it is, the author must be told that it is no direction.
            _ => this.mismatch(expr, Wanted::Direction, EXAMPLES),
        })
    }

    /// A direction on which arithmetic can be done.
    fn vectors(&mut self, expr: &'a Expr) -> Resolved<Vec<Vector>> {
        let direction = self.direction(expr)?;
        if direction.tracks.is_empty() && direction.turns.is_empty() {
            return Ok(direction.vectors);
        }
        let message = "lines and turns cannot be added, multiplied or negated";
        self.fail("wrong-sort", expr.span, message, "join legs with `then`, or narrow lines with `&`")
    }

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
    let (forward, turn) = (Vector::new(0, 1), |turn| Direction { turns: vec![turn], ..Direction::default() });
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

/// Each step that fits on the largest board with this one's layers, and that is wanted.
fn every_vector(board: &Board, wanted: impl Fn(Vector) -> bool) -> Direction {
    let (extents, top) = (|| -(LONGEST_STEP as i32)..=LONGEST_STEP as i32, board.grid.layers() as i32 - 1);
    let flat = extents().flat_map(|files| extents().map(move |ranks| Vector::new(files, ranks)));
    let all = flat.flat_map(|vector| (-top..=top).map(move |layers| Vector { layers, ..vector }));
    Direction::of(all.filter(|&vector| wanted(vector)))
}
