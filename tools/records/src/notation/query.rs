//! What a written move says, whatever its notation, and the legal moves of which that is true.

use qigen_rules_dsl::model::KindSet;
use qigen_runtime::internal::Spelling;
use qigen_runtime::{Description, Grid, Kind, Move, Piece, Position, Side, Square, SquareSet, Variant};

/// All that a written move says. A word may stand for several kinds, so each kind is given as a set.
pub(super) struct Query {
    pub mover: Mover,
    pub aim: Aim,
    /// What the piece becomes, or `None` if it keeps its kind.
    pub becomes: Option<KindSet>,
    pub second_action: Option<SecondAction>,
    /// Whether the text has the sign of a capture. One without it may be a capture all the same.
    pub must_capture: bool,
    /// Whether the text ends in a `+` that is read as a check, though another writer would mean a promotion by it.
    pub has_doubtful_check: bool,
}

/// Which piece moves.
pub(super) enum Mover {
    /// One of the pieces on these squares.
    From(SquareSet),
    /// A drop that puts down one of these.
    Dropped(KindSet),
    /// Coordinates, which say all, so that the rest of the query does not count.
    Spelt(Spelling),
}

/// Where the piece goes.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    To(Square),
    /// Along its rank, to this file.
    Across(usize),
    /// Up or down the board, by the last number of WXF. That is the `file` that a slanting move goes to, or the
    /// `distance` of a straight one. `target` is given where both would fit, and the straight one is meant.
    Along {
        is_up: bool,
        file: Option<usize>,
        distance: usize,
        target: Option<Square>,
    },
    /// Nowhere: a pass, or a change of kind in place.
    Stay,
    /// To meet a partner on its rank, as in castling. Right is as the first side sees it.
    Wing {
        is_right: bool,
    },
}

/// What a text says of a second action.
pub(super) struct SecondAction {
    /// The piece that is put down, or `None` for a neutral one.
    pub kinds: Option<KindSet>,
    /// Where it is put, or `None` for the move's origin.
    pub square: Option<Square>,
}

impl Query {
    /// A query for a move that changes no kind, and has no second action.
    pub fn new(mover: Mover, aim: Aim) -> Self {
        Self { mover, aim, becomes: None, second_action: None, must_capture: false, has_doubtful_check: false }
    }

    /// A query for a move in which some piece stays where it is.
    pub fn pass(position: &Position<Variant>) -> Self {
        Self::new(Mover::From(position.side(position.turn())), Aim::Stay)
    }

    /// The moves among the `legal` ones that the query means.
    ///
    /// Two texts have an orthodox meaning, which wins if any move has it, so that an orthodox game reads the same under
    /// new rules. WXF's `M9+8` is a slanting move before a straight one, and `O-O` is castling before another partner
    /// move.
    pub fn matches<'a>(
        &'a self,
        position: &'a Position<Variant>,
        legal: &'a [Move],
    ) -> impl Iterator<Item = Move> + 'a {
        let grid = position.description().grid();
        let fitting = move || legal.iter().copied().filter(move |&mv| self.fits(position, mv));
        let slants = move |mv: Move| grid.file(mv.origin()) != grid.file(mv.target());
        let castles = |mv: Move| is_castling(position.description(), mv);
        let must_slant = matches!(self.aim, Aim::Along { target: None, .. }) && fitting().any(slants);
        let must_castle = self.aim.is_wing() && fitting().any(castles);
        fitting().filter(move |&mv| (!must_slant || slants(mv)) && (!must_castle || castles(mv)))
    }

    /// Whether all that the query says is true of a move.
    fn fits(&self, position: &Position<Variant>, mv: Move) -> bool {
        let game = position.description();
        let has_the_mover = match &self.mover {
            Mover::From(origins) => origins.contains(mv.origin()) && game.drops(mv).is_none(),
            Mover::Dropped(kinds) => {
                game.drops(mv).is_some_and(|kind| kinds.contains(game.becomes(mv).unwrap_or(kind)))
            }
            Mover::Spelt(spelling) => return is_spelt_so(game, mv, spelling),
        };
        if !has_the_mover {
            return false;
        }
        let Some(action) = game.action(mv) else { return false };
        // Only coordinates can say where a move captures in passing.
        let needs_via = !action.via.is_empty();
        // `O-O` may be any partner move, but castling is never written by its squares.
        let fits_partner = if self.aim.is_wing() { action.meets } else { !action.castles };
        !needs_via
            && fits_partner
            && self.aim.fits(game.grid(), mv.origin(), mv.target())
            && is_as_said(self.becomes, new_kind(game, mv))
            && self.fits_second_action(game, mv)
            && (!self.must_capture || position.is_capture(mv))
            // A `+` that is no check is let pass only where it cannot be a promotion either.
            && (!self.has_doubtful_check || position.gives_check(mv) || !could_change_kind(position, mv))
    }

    fn fits_second_action(&self, game: &Description, mv: Move) -> bool {
        match (&self.second_action, game.second_action(mv)) {
            (Some(said), Some((kind, square))) => {
                square == said.square.unwrap_or(mv.origin()) && is_as_said(said.kinds, kind)
            }
            (None, None) => true,
            (Some(_), None) | (None, Some(_)) => false,
        }
    }
}

impl Aim {
    /// Whether a move between two squares goes where this says.
    pub fn fits(self, grid: Grid, origin: Square, to: Square) -> bool {
        let from_rank = grid.rank(origin);
        let to_rank = grid.rank(to);
        match self {
            // On a board with a second layer, a text names only the file and the rank.
            Self::To(square) => square == to || grid.is_overlaid() && square == grid.footprint(to),
            Self::Across(file) => from_rank == to_rank && grid.file(to) == file,
            Self::Along { is_up, file, distance, target } => {
                let is_straight = grid.file(origin) == grid.file(to);
                let fits_number =
                    if is_straight { from_rank.abs_diff(to_rank) == distance } else { Some(grid.file(to)) == file };
                from_rank != to_rank
                    && is_up == (to_rank > from_rank)
                    && fits_number
                    && target.is_none_or(|target| target == to)
            }
            Self::Stay => origin == to,
            Self::Wing { is_right } => from_rank == to_rank && is_right == (to > origin),
        }
    }

    pub fn is_wing(self) -> bool {
        matches!(self, Self::Wing { .. })
    }
}

/// Whether a kind is among those that a text says, or else there is none and the text says none.
pub(super) fn is_as_said(said: Option<KindSet>, kind: Option<Kind>) -> bool {
    match (said, kind) {
        (Some(kinds), Some(kind)) => kinds.contains(kind),
        (None, None) => true,
        (Some(_), None) | (None, Some(_)) => false,
    }
}

fn is_spelt_so(game: &Description, mv: Move, spelling: &Spelling) -> bool {
    // This quick test spares listing the spelling's moves for nearly every legal move.
    let shares_a_square = [mv.origin(), mv.target()].contains(&spelling.origin.unwrap_or(spelling.target));
    shares_a_square && game.moves_written(spelling).any(|other| other == mv)
}

pub(super) fn is_castling(game: &Description, mv: Move) -> bool {
    game.action(mv).is_some_and(|action| action.castles)
}

/// Whether some rule would let the piece change its kind between a move's two squares.
pub(super) fn could_change_kind(position: &Position<Variant>, mv: Move) -> bool {
    position.candidates(mv.origin(), mv.target()).any(|other| new_kind(position.description(), other).is_some())
}

/// The kinds that are the promoted side of another, as in shogi. A rule file gives them letters that begin with `+`.
pub(super) fn second_faces(game: &Description) -> KindSet {
    game.kinds().filter(|&kind| game.letter(Piece::new(Side::First, kind)).starts_with('+')).collect()
}

/// The kind that a move changes its piece into. `None` if the piece keeps its kind, or is dropped.
pub(super) fn new_kind(game: &Description, mv: Move) -> Option<Kind> {
    let action = game.action(mv)?;
    action.becomes.filter(|&kind| kind != action.kind && !action.drops)
}

/// Where a side's pieces of these kinds stand.
pub(super) fn squares_of(position: &Position<Variant>, side: Side, kinds: KindSet) -> SquareSet {
    kinds.iter().fold(SquareSet::EMPTY, |all, kind| all | position.pieces(Piece::new(side, kind)))
}
