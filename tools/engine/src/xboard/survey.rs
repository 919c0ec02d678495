//! From a piece's routes, which go from square to square, to the motions that Betza's notation can name.
//!
//! Routes with the same vector and gait become one motion, which to XBoard holds on every square. What the routes say
//! about squares survives only in the motion's mode: a quiet move that the piece has only at home is *initial*, and a
//! capture that it lacks somewhere is *tame*.

use std::collections::{BTreeMap, BTreeSet};

use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Path, Route, Rule};
use qigen_runtime::{Grid, Piece, Side, Square, SquareSet};

use super::roles::{Roles, is_unconditional};

/// Files to the right and ranks forward, as the mover sees them.
pub type Vector = (i32, i32);

/// One way in which a piece moves. Motions sort by their gait first, so that a ray's first step comes before the rest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Motion {
    pub gait: Gait,
    /// From the origin to the target.
    pub vector: Vector,
    pub mode: Mode,
}

/// How a move crosses the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gait {
    /// So many equal steps, over empty squares. One step is a leap.
    Steps(i32),
    /// A knight's leap that a piece on the first square of its way blocks, like that of xiangqi's horse.
    Lame,
    /// Along a line, over one piece.
    Hop,
    /// Any other way, which is described as if it were a leap.
    Other,
}

/// What a move may do on its target.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mode {
    Quiet,
    /// Quiet, and only from where the piece begins.
    Initial,
    EnPassant,
    /// A capture that gives check.
    Capture,
    /// A capture that gives no check.
    Tame,
}

/// Reads one piece's moves from the model.
pub struct Surveyor<'a> {
    model: &'a Model,
    grid: Grid,
    piece: Piece,
    roles: Roles,
}

/// The origins from which a piece has one vector with one gait.
#[derive(Clone, Copy, Default)]
struct Origins {
    quiet: SquareSet,
    en_passant: SquareSet,
    captures: SquareSet,
    /// The origins from which it could always take the royal piece.
    checks: SquareSet,
}

impl Mode {
    /// The mode of a move that is described more widely than it is. It must not give check where it does not exist.
    pub fn loosened(self) -> Self {
        if self == Self::Capture { Self::Tame } else { self }
    }
}

impl<'a> Surveyor<'a> {
    pub fn new(model: &'a Model, piece: Piece, roles: Roles) -> Self {
        Self { model, grid: model.board.grid, piece, roles }
    }

    /// Whether the first file meets the last.
    pub fn wraps(&self) -> bool {
        let [joins_files, _] = self.model.board.joined;
        joins_files
    }

    /// Whether the piece has a move that captures on its way.
    pub fn captures_on_its_way(&self) -> bool {
        self.model.strands_of(self.piece.kind).any(|rule| rule.consequences.via.is_some())
    }

    /// The piece's motions, but for drops, passes and moves with a partner.
    pub fn motions(&self) -> BTreeSet<Motion> {
        let mut motions = BTreeSet::new();
        for ((gait, vector), origins) in self.origins() {
            motions.extend(self.modes(vector, origins).into_iter().map(|mode| Motion { gait, vector, mode }));
        }
        motions
    }

    /// For each castling from the piece's start square: how many files it goes to the right, or if negative to the
    /// left.
    pub fn castlings(&self) -> Vec<i32> {
        let side = self.piece.side;
        let mut castlings = Vec::new();
        for rule in self.model.strands_of(self.piece.kind) {
            let Some(castling) = rule.consequences.partner_move.filter(|partner_move| partner_move.castles()) else {
                continue;
            };
            for route in rule.routes[side.index()].iter() {
                let [landing, _] = castling.landings(side, route.origin, route.target);
                let (files, _) = self.vector(route.origin, landing);
                if files != 0 && self.begins_on(route.origin) {
                    castlings.push(files);
                }
            }
        }
        castlings
    }

    /// The squares from which a vector ends on the board.
    pub fn origins_with_room(&self, vector: Vector) -> SquareSet {
        let (files, ranks) = times(vector, self.forward());
        let squares = self.model.board.squares;
        squares.filter(|origin| {
            let file = self.grid.file(origin).checked_add_signed(files as isize);
            let rank = self.grid.rank(origin).checked_add_signed(ranks as isize);
            let target = file.zip(rank).and_then(|(file, rank)| self.grid.square(file, rank));
            target.is_some_and(|target| squares.contains(target))
        })
    }

    /// Gathers the origins of the piece's routes, by gait and vector.
    fn origins(&self) -> BTreeMap<(Gait, Vector), Origins> {
        let is_pawn = self.roles.pawns.contains(self.piece.kind);
        let mut found: BTreeMap<(Gait, Vector), Origins> = BTreeMap::new();
        for rule in self.model.strands_of(self.piece.kind).filter(|rule| travels_alone(rule)) {
            let victims = rule.takes(self.model.all_kinds());
            let gives_check = self.roles.king.is_none_or(|king| victims.contains(king)) && is_unconditional(rule);
            let is_en_passant = is_pawn && rule.is_quiet() && rule.consequences.removes() && victims.is_empty();
            for route in rule.routes[self.piece.side.index()].iter().filter(|route| self.is_described(route)) {
                let origins = found.entry((self.gait(route), self.vector(route.origin, route.target))).or_default();
                let origin = SquareSet::single(route.origin);
                if is_en_passant {
                    origins.en_passant |= origin;
                } else if rule.is_quiet() {
                    origins.quiet |= origin;
                }
                if !victims.is_empty() {
                    origins.captures |= origin;
                    if gives_check {
                        origins.checks |= origin;
                    }
                }
            }
        }
        found
    }

    /// Whether a route needs a motion. One across joined edges is covered by the motion of a route within them.
    fn is_described(&self, route: &Route) -> bool {
        let squares = route.passed() | SquareSet::single(route.origin) | SquareSet::single(route.target);
        let touches = |file| squares.into_iter().any(|square| self.grid.file(square) == file);
        let crosses = self.wraps() && touches(0) && touches(self.grid.files() - 1) && self.gait(route) == Gait::Other;
        route.origin != route.target && !crosses
    }

    /// The modes in which the piece has a vector, if it has it from these origins.
    fn modes(&self, vector: Vector, origins: Origins) -> Vec<Mode> {
        let mut modes = Vec::new();
        if !origins.quiet.is_empty() {
            let is_initial = origins.quiet.into_iter().all(|origin| self.is_home(origin));
            modes.push(if is_initial { Mode::Initial } else { Mode::Quiet });
        }
        if !origins.en_passant.is_empty() {
            modes.push(Mode::EnPassant);
        }
        if !origins.captures.is_empty() {
            // On a board with joined edges the text allows more than the routes do, so no capture may give check.
            let is_everywhere = !self.wraps() && origins.checks == self.origins_with_room(vector);
            modes.push(if is_everywhere { Mode::Capture } else { Mode::Tame });
        }
        modes
    }

    /// Whether XBoard will always take the piece on this square for one that has not moved. On the outer ranks it
    /// remembers that a piece has come back.
    fn is_home(&self, square: Square) -> bool {
        let is_inner = (1..self.grid.ranks() - 1).contains(&self.grid.rank(square));
        is_inner && !self.model.has_hands && self.begins_on(square)
    }

    fn begins_on(&self, square: Square) -> bool {
        self.model.diagram.cells[square.index()] == Some(self.piece)
    }

    fn gait(&self, route: &Route) -> Gait {
        let (x, y) = self.vector(route.origin, route.target);
        if !route.screens.is_empty() {
            return if self.is_plain_hop(route) { Gait::Hop } else { Gait::Other };
        }
        let passed: BTreeSet<Vector> =
            route.clear.into_iter().map(|square| self.vector(route.origin, square)).collect();
        let steps = passed.len() as i32 + 1;
        let step = (x / steps, y / steps);
        let is_knights_leap = matches!((x.abs(), y.abs()), (1, 2) | (2, 1));
        if times(step, steps) == (x, y) && (1..steps).all(|count| passed.contains(&times(step, count))) {
            Gait::Steps(steps)
        } else if is_knights_leap && passed == BTreeSet::from([(x / 2, y / 2)]) {
            Gait::Lame
        } else {
            Gait::Other
        }
    }

    /// Whether a route with screens hops once, along a rank, a file or a diagonal.
    fn is_plain_hop(&self, route: &Route) -> bool {
        let (x, y) = self.vector(route.origin, route.target);
        let is_line = x == 0 || y == 0 || x.abs() == y.abs();
        let is_on_line = |square| {
            let (dx, dy) = self.vector(route.origin, square);
            dx * y == dy * x
        };
        is_line && !route.is_multi_hop && route.screens.into_iter().all(is_on_line)
    }

    /// The way between two squares as the mover sees it. XBoard turns the board round for the second side.
    fn vector(&self, from: Square, to: Square) -> Vector {
        let files = self.grid.file(to) as i32 - self.grid.file(from) as i32;
        let ranks = self.grid.rank(to) as i32 - self.grid.rank(from) as i32;
        times((files, ranks), self.forward())
    }

    /// The sign of a step forward, in the board's own ranks.
    fn forward(&self) -> i32 {
        if self.piece.side == Side::First { 1 } else { -1 }
    }
}

/// A vector, repeated `factor` times.
pub fn times((x, y): Vector, factor: i32) -> Vector {
    (x * factor, y * factor)
}

/// Whether a rule carries its piece over the board, and no other.
fn travels_alone(rule: &Rule) -> bool {
    !matches!(rule.path, Path::Drop | Path::Stay) && rule.consequences.partner_move.is_none()
}
