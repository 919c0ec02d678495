//! The regions of a variant's options, as squares of its game.

use qigen_import::{Config, PieceType, Region};
use qigen_runtime::{Description, Side, SquareSet};

/// Returns the squares to which a side's pieces of a type are confined, which may be all.
pub(crate) fn mobility_region(config: &Config, piece_type: PieceType, side: Side, game: &Description) -> SquareSet {
    config.mobility_region(piece_type, side).map_or(game.squares(), |region| squares_of(region, game))
}

/// Returns a side's region of an option such as `flagRegion`, or `None` if it has not been given.
pub(crate) fn sided_region(config: &Config, option: &str, side: Side, game: &Description) -> Option<SquareSet> {
    config.region_for(option, side).map(|region| squares_of(region, game))
}

fn squares_of(region: Region, game: &Description) -> SquareSet {
    region.squares().filter_map(|square| game.grid().square(square.file as usize, square.rank as usize)).collect()
}
