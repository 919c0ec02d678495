//! Maps from each square to a set of squares, by which one zone is derived from another.
//!
//! `file of rook` is the *image* of the rooks' squares under the map that gives each square its file.

use qigen_runtime::{Side, Square, SquareSet};

use super::{Resolved, Resolver, cost};
use crate::Span;
use crate::model::{Direction, Map, MapKind, Zone};

impl Resolver<'_> {
    /// The map from each square to its file, on its own layer.
    pub(super) fn file_map(&self) -> Map {
        let grid = self.board.grid;
        let file = |square| (grid.layer(square), grid.file(square));
        self.map_of_pairs(MapKind::File, |a, b| file(a) == file(b))
    }

    /// The map from each square to its rank, on its own layer.
    pub(super) fn rank_map(&self) -> Map {
        let board = self.board;
        // The ranks of hexagons bend away from the side that counts them.
        let rank = |side, square| {
            let seen = if side == Side::First { square } else { board.opposite(square) };
            (board.grid.layer(square), board.grid.rank(seen))
        };
        self.map(MapKind::Rank, |side, from| board.squares.filter(|to| rank(side, from) == rank(side, to)))
    }

    /// The zone of those parts that hold the move's origin. `None` means that some part is not fixed.
    pub(super) fn own_part(&mut self, span: Span, parts: &[Zone]) -> Resolved<Option<Zone>> {
        self.spend(span, cost::of_part_map(self.area(), parts.len()))?;
        let fixed = parts.iter().map(|part| if let Zone::Fixed(squares) = part { Some(squares) } else { None });
        let Some(fixed) = fixed.collect::<Option<Vec<_>>>() else { return Ok(None) };
        let holders = self.map(MapKind::Part, |side, origin| {
            let holding = fixed.iter().map(|part| part[side.index()]).filter(|part| part.contains(origin));
            holding.fold(SquareSet::EMPTY, |all, part| all | part)
        });
        Ok(Some(Zone::Origin.image(holders)))
    }

    /// The map of one step in a direction.
    pub(super) fn steps(&mut self, span: Span, direction: &[Direction; 2]) -> Resolved<Map> {
        self.spend(span, cost::of_step_map(self.area(), &direction[0]))?;
        Ok(self.map(MapKind::Step, |side, from| {
            let direction = &direction[side.index()];
            let along = direction.tracks.iter().flat_map(|track| track.windows(2)).filter(|pair| pair[0] == from);
            let straight = direction.vectors.iter().filter_map(|&vector| self.board.step(from, vector));
            straight.chain(along.map(|pair| pair[1])).collect()
        }))
    }

    /// The map from each square to all that are `related` to it, alike for both sides.
    pub(super) fn map_of_pairs(&self, kind: MapKind, related: impl Fn(Square, Square) -> bool) -> Map {
        self.map(kind, |_, from| self.board.squares.filter(|to| related(from, to)))
    }

    /// The map that gives each square its `image`, for each side.
    fn map(&self, kind: MapKind, image: impl Fn(Side, Square) -> SquareSet) -> Map {
        Map::new(kind, Side::BOTH.map(|side| self.board.grid.squares().map(|from| image(side, from)).collect()))
    }
}
