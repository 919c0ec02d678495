//! Mating problems as shogi sets them: the attacker must give check with every move.
//!
//! The solver searches an AND/OR tree, depth first: one check must mate, against every defence. Unlike the search for
//! play, it evaluates nothing and reduces nothing, so what it finds is proven. It deepens one ply at a time, and so
//! finds a shortest mate. A line that repeats a position fails.
//!
//! Positions without a mate are remembered. But a failure that rests on a repetition is not, since it depends on the
//! path to the position, and another path may not repeat.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use qigen_runtime::{GameResult, Move, Position, Side, Variant};

use crate::tree::MAX_PLY;

/// How many failures are remembered, which bounds the memory at some tens of megabytes.
const MAX_REMEMBERED: usize = 1 << 20;
/// In place of a number of plies: there is no mate however many are allowed.
const ANY_PLIES: usize = usize::MAX;

/// The answer to a mating problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mate {
    /// The moves of both sides, against the longest defence.
    Found(Vec<Move>),
    /// It is proven that there is no mate.
    Impossible,
    /// The search was stopped, or met its greatest depth.
    Unknown,
}

/// Looks for a win of the side to move by checks alone.
pub fn mate_by_checks(position: &Position<Variant>, stop: &AtomicBool) -> Mate {
    let mut solver = Solver { attacker: position.turn(), stop, path: Vec::new(), failures: HashMap::new() };
    match solver.shortest_mate(position, MAX_PLY) {
        Ok(line) => Mate::Found(line),
        Err(failure) if failure.is_cut_short => Mate::Unknown,
        Err(_) => Mate::Impossible,
    }
}

struct Solver<'a> {
    attacker: Side,
    stop: &'a AtomicBool,
    /// The hashes of the positions that led here.
    path: Vec<u64>,
    /// By hash: the most plies in which there is known to be no mate, or [`ANY_PLIES`].
    failures: HashMap<u64, usize>,
}

/// Why no mate was found. If neither field is set, there is none.
#[derive(Clone, Copy)]
struct Failure {
    /// Some line ran out of plies or of time, so a longer search may yet succeed.
    is_cut_short: bool,
    /// Some line repeated a position, so the failure may not hold where the position is reached in another way.
    repeats: bool,
}

impl Failure {
    const PROVEN: Self = Self { is_cut_short: false, repeats: false };
    const CUT_SHORT: Self = Self { is_cut_short: true, repeats: false };
    const REPETITION: Self = Self { is_cut_short: false, repeats: true };
}

impl Solver<'_> {
    /// A shortest mate of at most `most` plies, by iterative deepening.
    fn shortest_mate(&mut self, position: &Position<Variant>, most: usize) -> Result<Vec<Move>, Failure> {
        for plies in 0..most {
            match self.prove(position, plies) {
                Err(failure) if failure.is_cut_short => {}
                settled => return settled,
            }
        }
        self.prove(position, most)
    }

    /// Some mate of at most so many plies, whichever side is to move.
    fn prove(&mut self, position: &Position<Variant>, plies: usize) -> Result<Vec<Move>, Failure> {
        let hash = position.hash();
        if self.path.contains(&hash) {
            return Err(Failure::REPETITION);
        }
        match self.failures.get(&hash) {
            Some(&ANY_PLIES) => return Err(Failure::PROVEN),
            Some(&searched) if searched >= plies => return Err(Failure::CUT_SHORT),
            Some(_) | None => {}
        }
        if position.count_moves() == 0 {
            let is_won = position.result() == Some(GameResult::Win(self.attacker));
            return if is_won { Ok(Vec::new()) } else { Err(Failure::PROVEN) };
        }
        if plies == 0 || self.stop.load(Ordering::Relaxed) {
            return Err(Failure::CUT_SHORT);
        }
        self.path.push(hash);
        let proof =
            if position.turn() == self.attacker { self.attack(position, plies) } else { self.defend(position, plies) };
        self.path.pop();
        if let Err(failure) = proof
            && !failure.repeats
            && self.failures.len() < MAX_REMEMBERED
        {
            self.failures.insert(hash, if failure.is_cut_short { plies } else { ANY_PLIES });
        }
        proof
    }

    /// The attacker's turn: one check must mate. If none does, the failure has the flags of all their failures.
    fn attack(&mut self, position: &Position<Variant>, plies: usize) -> Result<Vec<Move>, Failure> {
        let mut combined = Failure::PROVEN;
        for mv in moves_in_order(position).into_iter().filter(|&mv| position.gives_check(mv)) {
            match self.prove(&position.after(mv), plies - 1) {
                Ok(rest) => return Ok([vec![mv], rest].concat()),
                Err(failure) => {
                    combined.is_cut_short |= failure.is_cut_short;
                    combined.repeats |= failure.repeats;
                }
            }
        }
        Err(combined)
    }

    /// The defender's turn: every defence must be mated.
    ///
    /// Each gets its shortest mate, so that the longest of those is the true main line.
    fn defend(&mut self, position: &Position<Variant>, plies: usize) -> Result<Vec<Move>, Failure> {
        let mut longest = Vec::new();
        for mv in moves_in_order(position) {
            let rest = self.shortest_mate(&position.after(mv), plies - 1)?;
            // `longest` has its defence in front, and `rest` does not yet.
            if rest.len() >= longest.len() {
                longest = [vec![mv], rest].concat();
            }
        }
        Ok(longest)
    }
}

/// The legal moves. Each back end lists them in an order of its own, which must not choose between equal lines.
fn moves_in_order(position: &Position<Variant>) -> Vec<Move> {
    let mut moves = position.legal_moves();
    moves.sort_unstable();
    moves
}
