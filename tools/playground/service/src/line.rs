//! A game as the page keeps it, and what is left of one when the rules change.

use qigen_runtime::{Game, Position, Rules};
use serde::{Deserialize, Serialize};

const MAX_PLIES: usize = 5000;

#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub(crate) struct Line {
    /// None for the rules' own start position.
    pub fen: Option<String>,
    /// The choices before the first move, in the order of choosing.
    pub setup: Vec<String>,
    pub moves: Vec<String>,
}

impl Line {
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

    /// The same line, from the position in which it `began` if the rules' own start is another by now.
    pub fn pinned<R: Rules>(self, rules: &R, began: Option<String>) -> Self {
        let Some(began) = began.filter(|_| self.fen.is_none()) else { return self };
        let start = Self { moves: Vec::new(), ..self.clone() }.play(rules.clone());
        let is_same = start.is_ok_and(|start| start.position().to_string() == began);
        if is_same { self } else { Self { moves: self.moves, ..Self::at(began) } }
    }

    /// The game if it is still legal, or else the position that it had `reached`, or else a new one. With the last two
    /// comes a notice.
    pub fn salvage<R: Rules>(self, rules: &R, reached: Option<String>) -> (Self, Game<R>, Option<String>) {
        let cause = match self.play(rules.clone()) {
            Ok(game) => return (self, game, None),
            Err(cause) => cause,
        };
        let anew = |cause: &str| {
            let notice = format!("The game begins anew, since {cause}.");
            (Self::default(), Game::new(Position::new(rules.clone())), Some(notice))
        };
        let Some(reached) = reached else { return anew(&cause) };
        match Position::from_fen(rules.clone(), &reached) {
            Ok(position) => {
                let notice = format!("The position is kept without its moves, since {cause}.");
                (Self::at(reached), Game::new(position), Some(notice))
            }
            Err(error) => anew(&format!("these rules refuse the position: {}", error.cause())),
        }
    }
}

/// For each move of a game: whether it goes on with a turn that was under way.
pub(crate) fn continues<R: Rules>(game: &Game<R>) -> Vec<bool> {
    let before_each = (0..game.moves().len()).filter_map(|ply| game.position_at(ply));
    before_each.map(|before| before.moves_made() > 0).collect()
}
