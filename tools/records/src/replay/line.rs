//! A line of play that may have null moves, and the way into its variations and back.

use qigen_runtime::{Game, Move, Outcome, Position, Square, Variant};

/// One step of a line of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ply {
    Move(Move),
    /// The turn passes, although the rules have no such move. Annotators show a threat with it.
    Null,
}

impl Ply {
    /// How UCI writes a null move.
    pub const NULL_COORDINATES: &str = "0000";
}

/// A line of play from a start position.
///
/// A [`Game`] has no null move, so each of those begins a new one. Repetitions are therefore not counted across it.
#[derive(Clone)]
pub struct Line {
    /// The games before each null move.
    earlier: Vec<Game<Variant>>,
    /// The game since the last null move.
    now: Game<Variant>,
    /// How many plies the line has, null moves included.
    length: usize,
    /// The variations that are open, the innermost last.
    forks: Vec<Fork>,
}

/// What is needed to come back from a variation.
#[derive(Clone)]
struct Fork {
    /// How many plies come before the variation.
    length: usize,
    /// The ply that the variation stands in for, unless it was opened before its own line had one.
    replaced: Option<Ply>,
}

impl Line {
    pub fn new(start: Position<Variant>) -> Self {
        Self { earlier: Vec::new(), now: Game::new(start), length: 0, forks: Vec::new() }
    }

    pub fn start(&self) -> &Position<Variant> {
        let first = self.earlier.first().unwrap_or(&self.now);
        first.position_at(0).unwrap_or(first.position())
    }

    /// The position at the end of the line.
    pub fn position(&self) -> &Position<Variant> {
        self.now.position()
    }

    /// The game since the last null move.
    pub fn game(&self) -> &Game<Variant> {
        &self.now
    }

    /// All the plies, in order.
    pub fn plies(&self) -> Vec<Ply> {
        let games = self.earlier.iter().chain([&self.now]);
        let plies: Vec<Vec<Ply>> = games.map(|game| game.moves().iter().copied().map(Ply::Move).collect()).collect();
        plies.join(&Ply::Null)
    }

    /// How the game stands at the end of the line, if an `end` or a claim holds there.
    pub fn outcome(&self) -> Option<Outcome> {
        self.now.outcome()
    }

    /// How many plies the line has.
    pub fn length(&self) -> usize {
        self.length
    }

    /// All the plies, as coordinates.
    pub fn spelt_moves(&self) -> Vec<String> {
        let games: Vec<Vec<String>> = self.earlier.iter().chain([&self.now]).map(Game::spelt_moves).collect();
        games.join(&Ply::NULL_COORDINATES.to_owned())
    }

    /// Whether the last position has stood before.
    pub(crate) fn is_repetition(&self) -> bool {
        self.now.is_repetition()
    }

    /// The move that led to the last position. `None` at the start, and after a null move.
    pub fn last_move(&self) -> Option<Move> {
        self.now.moves().last().copied()
    }

    pub(crate) fn last_target(&self) -> Option<Square> {
        self.last_move().map(Move::target)
    }

    /// The position after a null move, unless the game has ended or that would leave a side in check.
    pub(crate) fn after_null(&self) -> Option<Position<Variant>> {
        self.position().after_null_move()
    }

    /// Plays a ply that is known to be possible.
    pub fn play(&mut self, ply: Ply) {
        match ply {
            Ply::Move(mv) => self.now.play_unchecked(mv),
            Ply::Null => {
                let Some(position) = self.after_null() else { return };
                self.earlier.push(std::mem::replace(&mut self.now, Game::new(position)));
            }
        }
        self.length += 1;
    }

    /// Takes back the last ply and returns it, or returns `None` at the start.
    pub fn undo(&mut self) -> Option<Ply> {
        let ply = match self.now.undo() {
            Some(mv) => Ply::Move(mv),
            None => {
                self.now = self.earlier.pop()?;
                Ply::Null
            }
        };
        self.length -= 1;
        Some(ply)
    }

    /// How many variations are open.
    pub(crate) fn depth(&self) -> usize {
        self.forks.len()
    }

    /// Begins a variation in place of the last ply.
    pub(crate) fn open_variation(&mut self) {
        // A variation stands in for a move of its own line, not for one before that line began.
        let has_own_ply = self.forks.last().is_none_or(|fork| self.length > fork.length);
        let replaced = if has_own_ply { self.undo() } else { None };
        self.forks.push(Fork { length: self.length, replaced });
    }

    /// Goes back to the line that the last variation left.
    pub(crate) fn close_variation(&mut self) {
        let Some(fork) = self.forks.pop() else { return };
        for _ in fork.length..self.length {
            self.undo();
        }
        if let Some(ply) = fork.replaced {
            self.play(ply);
        }
    }
}
