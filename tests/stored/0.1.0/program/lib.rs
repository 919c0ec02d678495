//! Uses what cargo-semver-checks does not see: re-exports from another crate, type aliases, and types in signatures.

use std::error::Error;

pub use qigen_generated::{
    Description, FenError, FenField, Game, GameResult, Grid, Kind, Leaves, Move, MoveError, Outcome, Piece, Position,
    Rules, SetupError, Side, Square, SquareSet, Variant,
};
use qigen_generated::{NAMES, by_name, xiangqi};

pub fn aliases(position: xiangqi::Position, game: xiangqi::Game) -> (Position<xiangqi::Rules>, Game<xiangqi::Rules>) {
    (position, game)
}

pub fn games() -> (&'static [&'static str], Option<qigen_runtime::Variant>) {
    (NAMES, by_name("janggi"))
}

pub fn build() {
    qigen_build::compile_dir("rules")
}

pub fn snapshot() -> Result<String, qigen_authoring::Error> {
    qigen_authoring::snapshot("rules/mine.rules")
}

pub fn positions() -> Result<String, Box<dyn Error>> {
    let mut position: xiangqi::Position = xiangqi::Position::start().to_string().parse()?;
    for mv in &position.legal_moves() {
        let mut next = position;
        next.play_unchecked(*mv);
        let _: [bool; 4] =
            [next.is_check(), position.gives_check(*mv), position.is_legal(*mv), position.is_capture(*mv)];
    }
    let mv: Move = position.parse_move("h3e3")?;
    let spelling: String = position.spell(mv);
    position.play(mv)?;
    let _: SquareSet = position.pieces(Piece::new(Side::First, xiangqi::kinds::CANNON));
    let _: [u64; 2] = [position.perft(1, Leaves::Count), position.hash()];
    let _: [usize; 2] = [position.count_moves(), position.captures().len()];
    let _: Side = position.turn();
    Ok(spelling)
}

pub fn whole_games(janggi: Variant) -> Result<GameResult, Box<dyn Error>> {
    let mut game = Game::new(Position::with_setup(janggi, &[(Side::Second, "nbnb")])?);
    game.play_text("e2e2")?;
    game.undo();
    let outcome: Outcome = game.outcome().ok_or("play goes on")?;
    let _: &str = outcome.reason();
    Ok(outcome.result())
}
