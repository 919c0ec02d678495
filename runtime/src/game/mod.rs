//! A position with its history.

mod chase;
mod claims;

use std::collections::HashMap;

use crate::rules::Board;
use crate::{Move, MoveError, Outcome, Position, Rules, Side};

/// A game from some first position: its moves, undo, and the claims that read history.
///
/// Playing, undoing and asking for the outcome take the same time however long the game is. Only a chase that really
/// goes on is followed back, move by move.
#[derive(Clone, Debug)]
pub struct Game<R: Rules> {
    /// The first position, then the one after each move. Never empty.
    plies: Vec<Ply<R>>,
    /// `moves[i]` leads from `plies[i]` to `plies[i + 1]`.
    moves: Vec<Move>,
    /// The last ply with each repetition key.
    latest: HashMap<u64, usize>,
}

/// A position, with the running totals that spare a claim the walk back.
#[derive(Clone, Debug)]
struct Ply<R: Rules> {
    position: Position<R>,
    /// The last ply before this one with the same repetition key.
    same_key: Option<usize>,
    /// By side: how many of its last moves in a row gave check.
    checking: [usize; 2],
    /// By side: how many checks it gave since the clock was reset.
    checks: [u32; 2],
}

impl<R: Rules> Game<R> {
    /// A game that begins in this position, which is its own first occurrence.
    pub fn new(position: Position<R>) -> Self {
        let latest = HashMap::from([(position.state.status().key, 0)]);
        let first = Ply { position, same_key: None, checking: [0; 2], checks: [0; 2] };
        Self { plies: vec![first], moves: Vec::new(), latest }
    }

    /// The position now.
    pub fn position(&self) -> &Position<R> {
        &self.now().position
    }

    /// The position after `ply` moves of the game.
    pub fn position_at(&self, ply: usize) -> Option<&Position<R>> {
        self.plies.get(ply).map(|ply| &ply.position)
    }

    /// The moves played so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a move if it is legal. A claim that holds does not stop it.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        let mut position = self.position().clone();
        position.play(mv)?;
        self.push(mv, position);
        Ok(())
    }

    /// Reads a move such as `h3e3`, and plays it if it is legal.
    pub fn play_text(&mut self, text: &str) -> Result<Move, MoveError> {
        let mv = self.position().parse_move(text)?;
        self.play_unchecked(mv);
        Ok(mv)
    }

    /// Plays a move that is known to be legal: see [`Position::play_unchecked`].
    pub fn play_unchecked(&mut self, mv: Move) {
        self.push(mv, self.position().after(mv));
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        let ply = self.plies.pop()?;
        let key = ply.position.state.status().key;
        match ply.same_key {
            Some(earlier) => self.latest.insert(key, earlier),
            None => self.latest.remove(&key),
        };
        Some(mv)
    }

    /// The first `end` of the rules that holds now, or else the first `claim`.
    pub fn outcome(&self) -> Option<Outcome> {
        let position = self.position();
        position.description().0.endings.iter().find_map(|ending| position.verdict(ending, self))
    }

    fn now(&self) -> &Ply<R> {
        &self.plies[self.moves.len()]
    }

    fn push(&mut self, mv: Move, position: Position<R>) {
        let Ply { mut checking, mut checks, .. } = *self.now();
        let mover: Side = !position.turn();
        let check = position.is_check();
        checking[mover.index()] = if check { checking[mover.index()] + 1 } else { 0 };
        checks[mover.index()] += u32::from(check);
        if position.halfmove_clock() == 0 {
            checks = [0; 2];
        }
        let same_key = self.latest.insert(position.state.status().key, self.plies.len());
        self.plies.push(Ply { position, same_key, checking, checks });
        self.moves.push(mv);
    }
}
