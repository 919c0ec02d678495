//! A position with its history.
//!
//! A search plays and undoes millions of moves on one [`Game`], and asks at each whether a claim holds. So playing and
//! undoing never walk back through the game:
//!
//! - Each ply keeps running totals, such as the checks given in a row, and a link to the last ply with the same
//!   position.
//! - That link is found in a chained hash table. `latest` has the newest ply of each slot, and each ply's `same_slot`
//!   the one before it. Plies are undone newest first, so to undo one is to put its `same_slot` back in `latest`.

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
    /// Whether the game has any mark for one ply. Without one, a ply's two keys are the same.
    has_one_ply_marks: bool,
}

/// A position, with the running totals that spare a claim the walk back.
#[derive(Clone, Debug)]
struct Ply<R: Rules> {
    position: Position<R>,
    status: Status,
    /// The status's key without the marks for one ply, which may or may not make a position differ.
    repetition_key: u64,
    /// The last ply before this one in the same slot of `latest`.
    same_slot: Option<u32>,
    /// The last ply before this one whose keys say that it is the same position.
    same_key: Option<usize>,
    /// The turns that have ended since the first position.
    turns: usize,
    /// By side: how many of its last turns in a row ended with a check.
    checking: [usize; 2],
    /// By side: how many checks it gave since the clock was reset.
    checks: [u32; 2],
}

/// The least slots that the table has for each ply. With so many, a new position mostly finds its slot empty.
const SLOTS_PER_PLY: usize = 16;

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
        let mut game =
            Self { plies: vec![first], moves: Vec::new(), latest: vec![None; SLOTS_PER_PLY], has_one_ply_marks };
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
        // Unless a ply has been taken back, there is none to write over. After this, the pattern below always matches.
        if self.plies.len() == last + 1 {
            self.grow();
        }
        // The new ply is written over one that was taken back, so that a state on the heap keeps its memory.
        let [old, new, ..] = &mut self.plies[last..] else { return };
        let Position { rules, state } = &mut new.position;
        state.clone_from(&old.position.state);
        rules.play(state, mv);
        new.status = state.status();
        new.repetition_key = new.status.key ^ if self.has_one_ply_marks { state.one_ply_key() } else { 0 };
        new.carry_totals(old);
        self.moves.push(mv);
        self.enter(last + 1);
    }

    /// Takes back the last move, and returns it.
    #[inline]
    pub fn undo(&mut self) -> Option<Move> {
        let slot = self.slot(self.now().repetition_key);
        let earlier = self.now().same_slot;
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

    /// The move that led to the position after a ply, which is counted from 1.
    #[inline]
    fn move_of(&self, ply: usize) -> Move {
        self.moves[ply - 1]
    }

    /// Makes room for one more ply, and doubles the table if that is due.
    #[cold]
    fn grow(&mut self) {
        self.plies.push(self.now().clone());
        if self.latest.len() < SLOTS_PER_PLY * self.plies.len() {
            self.latest = vec![None; 2 * self.latest.len()];
            for ply in 0..=self.moves.len() {
                self.enter(ply);
            }
        }
    }

    /// Adds a ply to the table, which has all those before it, and links it to the last that has the same position.
    #[inline]
    fn enter(&mut self, ply: usize) {
        let key = self.plies[ply].repetition_key;
        let slot = self.slot(key);
        let same_slot = self.latest[slot].replace(ply as u32);
        let mut earlier = successors(same_slot, |&ply| self.plies[ply as usize].same_slot).map(|ply| ply as usize);
        let same_key = earlier.find(|&other| self.plies[other].is_same_as(&self.plies[ply]));
        self.plies[ply].same_slot = same_slot;
        self.plies[ply].same_key = same_key;
    }

    #[inline]
    fn slot(&self, key: u64) -> usize {
        key as usize & (self.latest.len() - 1)
    }
}

impl<R: Rules> Ply<R> {
    /// Works out the running totals from those of the ply before. The position and its status must be this ply's own.
    #[inline(always)]
    fn carry_totals(&mut self, before: &Self) {
        self.turns = before.turns;
        self.checking = before.checking;
        self.checks = before.checks;
        let has_ended_turn = self.status.made == 0;
        if has_ended_turn {
            let mover = self.status.mover.index();
            let is_check = self.position.rules.in_check(&self.position.state, self.status.turn);
            self.turns += 1;
            self.checking[mover] = if is_check { before.checking[mover] + 1 } else { 0 };
            self.checks[mover] += u32::from(is_check);
        }
        if self.status.clock == 0 {
            self.checks = [0; 2];
        }
    }
}
