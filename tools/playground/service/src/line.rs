//! A game as the page keeps it, and what is left of one when the rules change.

use qigen_runtime::{Game, Position, Rules};
use serde::{Deserialize, Serialize};

/// The longest game that is played. Each question plays its whole game again.
const MAX_PLIES: usize = 5000;

/// A start and the moves from there. It is all text, so it can be tried again under other rules.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Line {
    /// The start position, or `None` for the rules' own.
    pub fen: Option<String>,
    /// The choices before the first move, in the order of choosing.
    pub setup: Vec<String>,
    /// The moves, as coordinates.
    pub moves: Vec<String>,
}

/// A line with the game that it gives.
pub(crate) struct Played<R: Rules> {
    pub line: Line,
    pub game: Game<R>,
    /// Why the line is not the one that was asked for, if it is not.
    pub notice: Option<String>,
}

impl Line {
    /// A line without moves that begins in this position.
    pub fn at(fen: String) -> Self {
        Self { fen: Some(fen), ..Self::default() }
    }

    pub fn play<R: Rules>(&self, rules: R) -> Result<Game<R>, String> {
        if self.moves.len() > MAX_PLIES {
            return Err(format!("a game has at most {MAX_PLIES} moves here"));
        }
        qigen_referee::play_coordinates(self.start(rules)?, &self.moves).map_err(|illegal| illegal.cause)
    }

    /// The position before the first move.
    fn start<R: Rules>(&self, rules: R) -> Result<Position<R>, String> {
        if let Some(fen) = &self.fen {
            return Position::from_fen(rules, fen).map_err(|error| error.to_string());
        }
        let sides = rules.description().setups().into_iter().map(|(side, _)| side);
        let choices: Vec<_> = sides.zip(self.setup.iter().map(String::as_str)).collect();
        Position::with_setup(rules, &choices).map_err(|error| error.to_string())
    }

    /// Ties a line to the FEN in which it `began`, if it relies on the rules' own start and that is another by now.
    pub fn anchor_to<R: Rules>(self, rules: &R, began: String) -> Self {
        if self.fen.is_some() || self.start(rules.clone()).is_ok_and(|start| start.to_string() == began) {
            return self;
        }
        Self { moves: self.moves, ..Self::at(began) }
    }

    /// Keeps as much as the rules allow: the whole line, or else the position that it had `reached`, or else nothing.
    pub fn salvage<R: Rules>(self, rules: &R, reached: Option<String>) -> Played<R> {
        let cause = match self.play(rules.clone()) {
            Ok(game) => return Played { line: self, game, notice: None },
            Err(cause) => cause,
        };
        let anew = |cause: &str| Played {
            line: Self::default(),
            game: Game::new(Position::new(rules.clone())),
            notice: Some(format!("The game begins anew, since {cause}.")),
        };
        let Some(reached) = reached else { return anew(&cause) };
        match Position::from_fen(rules.clone(), &reached) {
            Ok(position) => Played {
                line: Self::at(reached),
                game: Game::new(position),
                notice: Some(format!("The position is kept without its moves, since {cause}.")),
            },
            Err(error) => anew(&format!("these rules refuse the position: {}", error.cause())),
        }
    }
}

/// For each move of a game: whether it goes on with a turn that was under way.
pub(crate) fn continues<R: Rules>(game: &Game<R>) -> Vec<bool> {
    let before_each = (0..game.moves().len()).filter_map(|ply| game.position_at(ply));
    before_each.map(|before| before.moves_made() > 0).collect()
}
