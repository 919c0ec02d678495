//! The facts that a claim reads from a game's history, and the evidence for them.
//!
//! A ply is known by its number: ply 1 is the first move, and the position "after ply 0" is the one that the game began
//! in.

use std::iter::successors;

use super::Game;
use super::chase::ChaseTerm;
use crate::data::Fact;
use crate::position::History;
use crate::{Rules, Side};
use qigen_text::enumeration;

/// The plies of one move by each side.
const PLIES_PER_MOVE: u32 = 2;

impl<R: Rules> History for Game<R> {
    fn holds(&self, fact: Fact, side: Side) -> bool {
        match fact {
            // A position asks its rules about this fact, and never its history.
            Fact::Position(_) => false,
            Fact::Repeated(times) => self.cycle_start(times).is_some(),
            Fact::Checking { who, times } => self.cycle_start(times).is_some_and(|start| {
                // The same side is to move at both ends of a cycle, so each side has had half of its turns.
                let own_turns = (self.now().turns - self.plies[start].turns) / 2;
                self.now().checking[who.of(side).index()] >= own_turns
            }),
            Fact::Chasing { who, times, actively, victims } => self
                .perpetual_chase(ChaseTerm { chaser: who.of(side), viewer: side, times, actively, victims })
                .is_some(),
            Fact::Throughout { who, times, condition } => self.cycle_start(times).is_some_and(|start| {
                let mut positions = self.turns_of(who.of(side), start).map(|ply| &self.plies[ply].position);
                positions.all(|position| position.rules.holds(&position.state, side, condition))
            }),
            Fact::Shuttles { who, moves, pieces } => self.shuttles(who.of(side), moves, side, pieces).is_some(),
            Fact::Clock { plies, checks } => self.now().status.clock >= plies.saturating_add(self.postponement(checks)),
        }
    }

    fn evidence(&self, fact: Fact, side: Side) -> Option<String> {
        let game = self.position().description();
        match fact {
            Fact::Position(_) | Fact::Throughout { .. } => None,
            Fact::Repeated(times) => {
                let mut plies: Vec<String> = self.occurrences().take(times).map(|ply| ply.to_string()).collect();
                plies.reverse();
                Some(format!("the position has stood {times} times, after plies {}", enumeration(plies, "and")))
            }
            Fact::Checking { who, times } => {
                let checker = game.side_name(who.of(side));
                let moves = self.cite_all(self.turns_of(who.of(side), self.cycle_start(times)?).collect());
                Some(format!("{checker} gave check with every move of that cycle: {moves}"))
            }
            Fact::Chasing { who, times, actively, victims } => {
                let term = ChaseTerm { chaser: who.of(side), viewer: side, times, actively, victims };
                let steps = self.describe_chase(&self.perpetual_chase(term)?);
                let manner = if actively { ", by a new attack at least once" } else { "" };
                let chaser = game.side_name(term.chaser);
                Some(format!("{chaser} chased one piece with every move of that cycle{manner}: {steps}"))
            }
            Fact::Shuttles { who, moves, pieces } => {
                let mover = game.side_name(who.of(side));
                let moves = self.cite_all(self.shuttles(who.of(side), moves, side, pieces)?);
                Some(format!("{mover} moved one piece to and fro: {moves}"))
            }
            Fact::Clock { plies, checks } => {
                let clock = self.position().halfmove_clock();
                let counted = format!("{clock} plies count towards the limit of {plies}");
                Some(match (self.postponement(checks), checks) {
                    (0, _) | (_, None) => counted,
                    (more, Some(allowed)) => format!("{counted}, which the checks beyond {allowed} put off by {more}"),
                })
            }
        }
    }
}

impl<R: Rules> Game<R> {
    /// The plies after which the present position stood, latest first.
    pub(super) fn occurrences(&self) -> impl Iterator<Item = usize> {
        let same_key = successors(Some(self.moves.len()), |&ply| self.plies[ply].same_key);
        // Two positions may have one key by chance, so each earlier board is compared too.
        same_key.filter(|&ply| ply == self.moves.len() || self.plies[ply].position.has_board_of(self.position()))
    }

    /// The ply of the first of the present position's last `times` occurrences, or `None` if it has stood fewer times.
    pub(super) fn cycle_start(&self, times: usize) -> Option<usize> {
        self.occurrences().nth(times.checked_sub(1)?)
    }

    /// The plies of `mover`'s last `count` moves, latest first, if they make a `Fact::Shuttles` hold.
    ///
    /// They do if the game's last move is one of them, all are made by one piece of the zone `pieces` as `viewer` sees
    /// it, and each from the third on takes back the one before: `a1a2`, `a2a3`, `a3a2`, `a2a3`. None may be a capture,
    /// or be played in check. A pass just before the last is skipped.
    fn shuttles(&self, mover: Side, count: usize, viewer: Side, pieces: usize) -> Option<Vec<usize>> {
        // One more is taken, in case the ply at index 1, the last but one, is a pass.
        let mut plies: Vec<usize> = self.plies_of(mover, 0).take(count + 1).collect();
        let has_pass = plies.len() > 1 && self.is_pass(plies[1]);
        let skipped = has_pass.then(|| plies.remove(1));
        plies.truncate(count);
        let latest_ply = *plies.first()?;
        if plies.len() != count || latest_ply != self.moves.len() {
            return None;
        }
        let now = self.position();
        if !now.rules.zone(&now.state, viewer, pieces).contains(self.move_of(latest_ply).target()) {
            return None;
        }
        for pair in plies.windows(2) {
            let (later_ply, earlier_ply) = (pair[0], pair[1]);
            let (later, earlier) = (self.move_of(later_ply), self.move_of(earlier_ply));
            let is_same_piece = later.origin() == earlier.target();
            let follows_first = earlier_ply == plies[count - 1];
            let goes_back = later.target() == earlier.origin();
            if !is_same_piece || !(follows_first || goes_back) || self.is_pass(later_ply) {
                return None;
            }
        }
        let is_calm = |&ply: &usize| {
            let before = &self.plies[ply - 1].position;
            !before.is_check() && !before.is_capture(self.move_of(ply))
        };
        plies.iter().chain(&skipped).all(is_calm).then_some(plies)
    }

    /// Whether a ply left each side's pieces on the squares where they were.
    fn is_pass(&self, ply: usize) -> bool {
        let (before, after) = (&self.plies[ply - 1].position, &self.plies[ply].position);
        Side::BOTH.iter().all(|&side| after.side(side) == before.side(side))
    }

    /// The plies after `start` that `side` played, latest first.
    fn plies_of(&self, side: Side, start: usize) -> impl Iterator<Item = usize> {
        (start + 1..=self.moves.len()).rev().filter(move |&ply| self.plies[ply].status.mover == side)
    }

    /// The plies after `start` that ended a turn of `side`, latest first.
    fn turns_of(&self, side: Side, start: usize) -> impl Iterator<Item = usize> {
        self.plies_of(side, start).filter(|&ply| self.plies[ply].status.made == 0)
    }

    /// The plies by which checks beyond the allowance put off the move limit.
    fn postponement(&self, allowance: Option<u32>) -> u32 {
        let [first, second] = self.now().checks;
        allowance.map_or(0, |allowed| first.max(second).saturating_sub(allowed).saturating_mul(PLIES_PER_MOVE))
    }

    /// A move with its place in the game: `h3e3 (ply 1)`.
    pub(super) fn cite(&self, ply: usize) -> String {
        format!("{} (ply {ply})", self.position().spell(self.move_of(ply)))
    }

    /// The moves of some plies that are given latest first, as a list in the order of play.
    fn cite_all(&self, plies: Vec<usize>) -> String {
        let moves: Vec<String> = plies.into_iter().rev().map(|ply| self.cite(ply)).collect();
        enumeration(moves, "and")
    }
}
