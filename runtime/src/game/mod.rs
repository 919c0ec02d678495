//! A position with its history.

mod chase;
mod claims;
mod foresight;
mod sameness;
mod verdicts;

use std::iter::successors;

use crate::label::Mark;
use crate::rules::PositionState;
use crate::status::Status;
use crate::{Move, MoveError, Position, Rules, Side};

/// A game from some first position: its moves, undo, and the claims that read history.
///
/// Playing, undoing and asking for the outcome take the same time however long the game is. Only a chase that really
/// goes on is followed back, move by move.
///
/// ```
/// use qigen_generated::xiangqi::{Game, Position};
///
/// let mut game = Game::new(Position::start());
/// for text in ["b1c3", "b10c8", "c3b1", "c8b10"].repeat(2) {
///     game.play_text(text)?;
/// }
/// assert!(game.outcome().is_some_and(|claim| claim.reason() == "repetition" && !claim.is_final()));
/// game.undo();
/// assert!(game.outcome().is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game<R: Rules> {
    /// The first position, then the one after each move, and then those that were taken back, for their memory.
    plies: Vec<Ply<R>>,
    /// `moves[i]` leads from `plies[i]` to `plies[i + 1]`.
    moves: Vec<Move>,
    /// A hash table: by the low bits of a repetition key, the last ply that has them. Its length is a power of two.
    latest: Vec<Option<u32>>,
    has_one_ply_marks: bool,
}

/// A position, with the running totals that spare a claim the walk back.
#[derive(Clone, Debug)]
struct Ply<R: Rules> {
    position: Position<R>,
    status: Status,
    /// The status's key without the marks for one ply, which may or may not make a position differ.
    repetition_key: u64,
    /// The last ply before this one in the same slot of `latest`, and the last whose keys say that it is the same.
    same_slot: Option<u32>,
    same_key: Option<usize>,
    /// The turns that have ended since the first position.
    turns: usize,
    /// By side: how many of its last turns in a row ended with a check.
    checking: [usize; 2],
    /// By side: how many checks it gave since the clock was reset.
    checks: [u32; 2],
}

/// The slots of the table for each ply, at least.
const SLOTS: usize = 16;

impl<R: Rules> Game<R> {
    /// A game that begins in this position, which is its own first occurrence.
    pub fn new(position: Position<R>) -> Self {
        let status = position.state.status();
        let marks = &position.description().0.stores.named_marks;
        let has_one_ply_marks = marks.iter().any(|mark| mark.label.sort == Mark::OnePly);
        let first = Ply {
            repetition_key: status.key ^ position.state.one_ply_key(),
            position,
            status,
            same_slot: None,
            same_key: None,
            turns: 0,
            checking: [0; 2],
            checks: [0; 2],
        };
        let mut game = Self { plies: vec![first], moves: Vec::new(), latest: vec![None; SLOTS], has_one_ply_marks };
        game.enter(0);
        game
    }

    /// The position now.
    pub fn position(&self) -> &Position<R> {
        &self.now().position
    }

    /// The position after `ply` moves of the game.
    pub fn position_at(&self, ply: usize) -> Option<&Position<R>> {
        self.plies[..=self.moves.len()].get(ply).map(|ply| &ply.position)
    }

    /// The moves played so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a move if it is legal. A claim that holds does not stop it.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.position().check_move(mv)?;
        self.play_unchecked(mv);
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
        let last = self.moves.len();
        if self.plies.len() == last + 1 {
            self.grow();
        }
        let [old, new, ..] = &mut self.plies[last..] else { return };
        let Position { rules, state } = &mut new.position;
        state.clone_from(&old.position.state);
        rules.play(state, mv);
        new.status = state.status();
        new.repetition_key = new.status.key ^ if self.has_one_ply_marks { state.one_ply_key() } else { 0 };
        let mover = new.status.mover.index();
        (new.turns, new.checking, new.checks) = (old.turns, old.checking, old.checks);
        if new.status.made == 0 {
            let check = rules.in_check(state, new.status.turn);
            new.turns += 1;
            new.checking[mover] = if check { old.checking[mover] + 1 } else { 0 };
            new.checks[mover] += u32::from(check);
        }
        if new.status.clock == 0 {
            new.checks = [0; 2];
        }
        self.moves.push(mv);
        self.enter(last + 1);
    }

    /// Takes back the last move, and returns it.
    #[inline]
    pub fn undo(&mut self) -> Option<Move> {
        let (slot, earlier) = (self.slot(self.now().repetition_key), self.now().same_slot);
        let mv = self.moves.pop()?;
        self.latest[slot] = earlier;
        Some(mv)
    }

    /// The moves so far, as coordinates.
    #[doc(hidden)]
    pub fn spelt_moves(&self) -> Vec<String> {
        self.moves.iter().map(|&mv| self.position().spell(mv)).collect()
    }

    /// The side to move, without a call to the back end.
    #[doc(hidden)]
    #[inline]
    pub fn turn(&self) -> Side {
        self.now().status.turn
    }

    /// Whether the last move ended its turn with a check.
    #[doc(hidden)]
    #[inline]
    pub fn gave_check(&self) -> bool {
        let now = self.now();
        now.status.made == 0 && now.checking[now.status.mover.index()] > 0
    }

    /// Whether the position has stood before. It costs one look, and trusts the hash.
    #[inline]
    pub fn is_repetition(&self) -> bool {
        self.now().same_key.is_some()
    }

    /// How many times the position has stood, which is at least 1.
    pub fn repetitions(&self) -> usize {
        self.occurrences().count()
    }

    #[inline]
    fn now(&self) -> &Ply<R> {
        &self.plies[self.moves.len()]
    }

    /// Makes room for one more ply.
    #[cold]
    fn grow(&mut self) {
        self.plies.push(self.now().clone());
        if self.latest.len() < SLOTS * self.plies.len() {
            self.latest = vec![None; 2 * self.latest.len()];
            (0..=self.moves.len()).for_each(|ply| self.enter(ply));
        }
    }

    /// Adds a ply to the table, which has all those before it.
    #[inline]
    fn enter(&mut self, ply: usize) {
        let key = self.plies[ply].repetition_key;
        let slot = self.slot(key);
        let same_slot = self.latest[slot].replace(ply as u32);
        let mut earlier = successors(same_slot, |&ply| self.plies[ply as usize].same_slot).map(|ply| ply as usize);
        let same_key = earlier.find(|&other| self.plies[other].is_same_as(&self.plies[ply]));
        (self.plies[ply].same_slot, self.plies[ply].same_key) = (same_slot, same_key);
    }

    #[inline]
    fn slot(&self, key: u64) -> usize {
        key as usize & (self.latest.len() - 1)
    }
}
