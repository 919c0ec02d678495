//! What a written move says, whatever its notation, and the legal moves of which that is true.

use qigen_rules_dsl::model::KindSet;
use qigen_runtime::internal::Spelling;
use qigen_runtime::{Description, Grid, Move, Piece, Side, Square, SquareSet};

use super::Board;

pub(super) struct Query {
    pub mover: Mover,
    pub aim: Aim,
    /// None if it keeps its kind.
    pub becomes: Option<KindSet>,
    pub second: Option<Second>,
    pub must_capture: bool,
    /// Whether it ends in a `+` that is read as a check, though another writer would mean a promotion by it.
    pub has_doubtful_check: bool,
}

pub(super) enum Mover {
    /// One of the pieces on these squares.
    From(SquareSet),
    /// A drop that puts down one of these.
    Dropped(KindSet),
    /// Coordinates, which say all.
    Spelt(Spelling),
}

#[derive(Clone, Copy)]
pub(super) enum Aim {
    To(Square),
    /// Along its rank, to this file.
    Across(usize),
    /// Up or down the board: to the file `file`, or if no move does that, `distance` along its own.
    Along {
        is_up: bool,
        file: Option<usize>,
        distance: usize,
        target: Option<Square>,
    },
    Stay,
    /// To meet a partner on its rank.
    Wing {
        is_right: bool,
    },
}

/// A second action. A neutral piece has no kinds, and without a square it is on the move's origin.
pub(super) struct Second {
    pub kinds: Option<KindSet>,
    pub square: Option<Square>,
}

impl Query {
    pub fn new(mover: Mover, aim: Aim) -> Self {
        Self { mover, aim, becomes: None, second: None, must_capture: false, has_doubtful_check: false }
    }

    pub fn matches<'a>(&'a self, position: &'a Board, legal: &'a [Move]) -> impl Iterator<Item = Move> + 'a {
        let grid = position.description().grid();
        let all = move || legal.iter().copied().filter(move |&mv| self.fits(position, mv));
        let slants = move |mv: &Move| grid.file(mv.origin()) != grid.file(mv.target());
        let is_slant = matches!(self.aim, Aim::Along { target: None, .. }) && all().any(|mv| slants(&mv));
        let castles = |mv: &Move| position.description().action(*mv).is_some_and(|action| action.castles);
        let is_castling = matches!(self.aim, Aim::Wing { .. }) && all().any(|mv| castles(&mv));
        all().filter(move |mv| (!is_slant || slants(mv)) && (!is_castling || castles(mv)))
    }

    fn fits(&self, position: &Board, mv: Move) -> bool {
        let game = position.description();
        let is_mover = match &self.mover {
            Mover::From(origins) => origins.contains(mv.origin()) && game.drops(mv).is_none(),
            Mover::Dropped(kinds) => {
                game.drops(mv).is_some_and(|kind| kinds.contains(game.becomes(mv).unwrap_or(kind)))
            }
            Mover::Spelt(spelling) => {
                let is_near = [mv.origin(), mv.target()].contains(&spelling.origin.unwrap_or(spelling.target));
                return is_near && game.moves_written(spelling).any(|other| other == mv);
            }
        };
        // Only coordinates can say where a move captures in passing.
        let needs_via = game.action(mv).is_some_and(|action| !action.via.is_empty());
        if needs_via || !is_mover || !self.aim.fits(game.grid(), mv.origin(), mv.target()) {
            return false;
        }
        let is_kind = match (self.becomes, changes(game, mv)) {
            (Some(kinds), Some(kind)) => kinds.contains(kind),
            (said, done) => said.is_none() && done.is_none(),
        };
        let is_second = match (&self.second, game.second_action(mv)) {
            (Some(Second { kinds, square }), Some((kind, at))) => {
                at == square.unwrap_or(mv.origin())
                    && kinds.zip(kind).map_or(kinds.is_none() && kind.is_none(), |(kinds, kind)| kinds.contains(kind))
            }
            (said, done) => said.is_none() && done.is_none(),
        };
        // `O-O` is also read for two pieces that change places, unless the side can castle that way.
        let is_partnered = game.action(mv).is_some_and(|action| match self.aim {
            Aim::Wing { .. } => action.meets,
            _ => !action.castles,
        });
        is_kind
            && is_second
            && is_partnered
            && (!self.must_capture || position.is_capture(mv))
            && (!self.has_doubtful_check || position.gives_check(mv) || !could_change(position, mv))
    }
}

impl Aim {
    pub fn fits(self, grid: Grid, origin: Square, to: Square) -> bool {
        let (from_rank, to_rank) = (grid.rank(origin), grid.rank(to));
        match self {
            Self::To(square) => square == to || grid.is_overlaid() && square == grid.footprint(to),
            Self::Across(file) => from_rank == to_rank && grid.file(to) == file,
            Self::Along { is_up, file, distance, target } => {
                let is_straight = grid.file(origin) == grid.file(to);
                let is_there =
                    if is_straight { from_rank.abs_diff(to_rank) == distance } else { Some(grid.file(to)) == file };
                from_rank != to_rank
                    && is_up == (to_rank > from_rank)
                    && is_there
                    && target.is_none_or(|target| target == to)
            }
            Self::Stay => origin == to,
            Self::Wing { is_right } => from_rank == to_rank && is_right == (to > origin),
        }
    }
}

/// Whether some rule would let the piece change its kind on that way.
fn could_change(position: &Board, mv: Move) -> bool {
    position.candidates(mv.origin(), mv.target()).any(|other| changes(position.description(), other).is_some())
}

/// The kinds whose letters begin with `+`.
pub(super) fn second_faces(game: &Description) -> KindSet {
    game.kinds().filter(|&kind| game.letter(Piece::new(Side::First, kind)).starts_with('+')).collect()
}

/// The kind that a piece on the board changes into, if that is another.
pub(super) fn changes(game: &Description, mv: Move) -> Option<qigen_runtime::Kind> {
    let action = game.action(mv)?;
    action.becomes.filter(|&kind| kind != action.kind && !action.drops)
}

/// Where a side's pieces of these kinds stand.
pub(super) fn holders(position: &Board, side: Side, kinds: KindSet) -> SquareSet {
    kinds.iter().fold(SquareSet::EMPTY, |all, kind| all | position.pieces(Piece::new(side, kind)))
}
