//! Mating problems as shogi sets them: the attacker must give check with every move.
//!
//! Unlike the search for play, this one leaves out no defence, so what it finds is proven. It deepens step by step, and
//! so finds a shortest mate. A line that repeats a position fails.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};

use qigen_runtime::{GameResult, Move, Position, Side, Variant};

use crate::tree::MAX_PLY;

/// How many failures are remembered, which bounds the memory at some tens of megabytes.
const MAX_REMEMBERED: usize = 1 << 20;

/// The answer to a mating problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mate {
    /// The moves of both sides, against the longest defence.
    Found(Vec<Move>),
    Impossible,
    /// The search was stopped, or met its greatest depth.
    Unknown,
}

/// Looks for a win of the side to move by checks alone.
pub fn mate_by_checks(position: &Position<Variant>, stop: &AtomicBool) -> Mate {
    let mut solver = Solver { attacker: position.turn(), stop, path: Vec::new(), failures: HashMap::new() };
    match solver.shortest(position, MAX_PLY) {
        Ok(line) => Mate::Found(line),
        Err(failure) if failure.is_short => Mate::Unknown,
        Err(_) => Mate::Impossible,
    }
}

struct Solver<'a> {
    attacker: Side,
    stop: &'a AtomicBool,
    /// The hashes of the positions that led here.
    path: Vec<u64>,
    /// By hash: the most plies in which there is known to be no mate.
    failures: HashMap<u64, usize>,
}

/// Why no mate was found.
#[derive(Clone, Copy, Default)]
struct Failure {
    /// Some line ran out of plies or of time, so a longer search may yet succeed.
    is_short: bool,
    /// Some line repeated a position, so the failure may not hold where the position is reached in another way.
    repeats: bool,
}

impl Solver<'_> {
    /// A shortest mate of at most so many plies.
    fn shortest(&mut self, position: &Position<Variant>, most: usize) -> Result<Vec<Move>, Failure> {
        for plies in 0..most {
            match self.prove(position, plies) {
                Err(failure) if failure.is_short => {}
                settled => return settled,
            }
        }
        self.prove(position, most)
    }

    /// A mate of at most so many plies.
    fn prove(&mut self, position: &Position<Variant>, plies: usize) -> Result<Vec<Move>, Failure> {
        let hash = position.hash();
        if self.path.contains(&hash) {
            return Err(Failure { is_short: false, repeats: true });
        }
        if let Some(&known) = self.failures.get(&hash).filter(|&&known| known >= plies) {
            return Err(Failure { is_short: known < usize::MAX, repeats: false });
        }
        if position.count_moves() == 0 {
            let is_won = position.result() == Some(GameResult::Win(self.attacker));
            return if is_won { Ok(Vec::new()) } else { Err(Failure::default()) };
        }
        if plies == 0 || self.stop.load(Ordering::Relaxed) {
            return Err(Failure { is_short: true, repeats: false });
        }
        self.path.push(hash);
        let proof =
            if position.turn() == self.attacker { self.attack(position, plies) } else { self.defend(position, plies) };
        self.path.pop();
        if let Err(Failure { is_short, repeats: false }) = proof
            && self.failures.len() < MAX_REMEMBERED
        {
            self.failures.insert(hash, if is_short { plies } else { usize::MAX });
        }
        proof
    }

    /// One check must mate.
    fn attack(&mut self, position: &Position<Variant>, plies: usize) -> Result<Vec<Move>, Failure> {
        let mut all = Failure::default();
        for mv in position.legal_moves().into_iter().filter(|&mv| position.gives_check(mv)) {
            match self.prove(&position.after(mv), plies - 1) {
                Ok(rest) => return Ok([vec![mv], rest].concat()),
                Err(failure) => {
                    all.is_short |= failure.is_short;
                    all.repeats |= failure.repeats;
                }
            }
        }
        Err(all)
    }

    /// Every defence must be mated. Each gets its shortest mate, so that the longest of those is the true main line.
    fn defend(&mut self, position: &Position<Variant>, plies: usize) -> Result<Vec<Move>, Failure> {
        let mut longest = Vec::new();
        for mv in position.legal_moves() {
            let rest = self.shortest(&position.after(mv), plies - 1)?;
            if rest.len() >= longest.len() {
                longest = [vec![mv], rest].concat();
            }
        }
        Ok(longest)
    }
}
