//! The facts that a claim reads from a game's history, and the evidence for them.

use std::iter::successors;

use super::Game;
use super::chase::Chase;
use crate::data::Fact;
use crate::outcome::History;
use crate::{Rules, Side};
use qigen_text::enumeration;

impl<R: Rules> History for Game<R> {
    fn holds(&self, fact: Fact, side: Side) -> bool {
        match fact {
            Fact::Position(_) => false,
            Fact::Repeated(times) => self.cycle_start(times).is_some(),
            Fact::Checking { who, times } => self.cycle_start(times).is_some_and(|start| {
                self.now().checking[who.of(side).index()] >= (self.now().turns - self.plies[start].turns) / 2
            }),
            Fact::Chasing { .. } => self.perpetual_chase(fact, side).is_some(),
            Fact::Throughout { who, times, condition } => self.cycle_start(times).is_some_and(|start| {
                let mut positions = self.turns_of(who.of(side), start).map(|ply| &self.plies[ply].position);
                positions.all(|position| position.rules.holds(&position.state, side, condition))
            }),
            Fact::Shuttles { .. } => self.shuttles(fact, side).is_some(),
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
                let plies = self.turns_of(who.of(side), self.cycle_start(times)?).rev();
                let moves: Vec<String> = plies.map(|ply| self.cite(ply)).collect();
                let checker = game.side_name(who.of(side));
                Some(format!("{checker} gave check with every move of that cycle: {}", enumeration(moves, "and")))
            }
            Fact::Chasing { who, actively, .. } => {
                let steps = self.describe_chase(&self.perpetual_chase(fact, side)?);
                let manner = if actively { ", by a new attack at least once" } else { "" };
                let chaser = game.side_name(who.of(side));
                Some(format!("{chaser} chased one piece with every move of that cycle{manner}: {steps}"))
            }
            Fact::Shuttles { who, .. } => {
                let moves: Vec<String> =
                    self.shuttles(fact, side)?.into_iter().rev().map(|ply| self.cite(ply)).collect();
                Some(format!(
                    "{} moved one piece to and fro: {}",
                    game.side_name(who.of(side)),
                    enumeration(moves, "and")
                ))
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
        same_key.filter(|&ply| ply == self.moves.len() || self.plies[ply].position.has_board_of(self.position()))
    }

    /// The first of the present position's last `times` occurrences.
    fn cycle_start(&self, times: usize) -> Option<usize> {
        self.occurrences().nth(times.checked_sub(1)?)
    }

    /// A chase that makes a `Fact::Chasing` hold for `side`.
    fn perpetual_chase(&self, fact: Fact, side: Side) -> Option<Chase> {
        let Fact::Chasing { who, times, actively, victims } = fact else { return None };
        let chases = self.chases(self.cycle_start(times)?, who.of(side), side, victims);
        chases.into_iter().find(|chase| !actively || chase.iter().any(|(_, attack)| attack.is_new))
    }

    /// The plies that make a `Fact::Shuttles` hold for `side`, latest first. A pass just before the last is skipped.
    fn shuttles(&self, fact: Fact, side: Side) -> Option<Vec<usize>> {
        let Fact::Shuttles { who, moves, pieces } = fact else { return None };
        let (now, mv) = (self.position(), |ply: usize| self.moves[ply - 1]);
        let mut plies: Vec<usize> = self.plies_of(who.of(side), 0).take(moves + 1).collect();
        let is_pass = |ply: usize| {
            Side::BOTH
                .iter()
                .all(|&side| self.plies[ply].position.side(side) == self.plies[ply - 1].position.side(side))
        };
        let skipped = (plies.len() > 1 && is_pass(plies[1])).then(|| plies.remove(1));
        plies.truncate(moves);
        let is_free = |&ply: &usize| {
            !self.plies[ply - 1].position.is_check() && !self.plies[ply - 1].position.is_capture(mv(ply))
        };
        let follows = |(index, pair): (usize, &[usize])| {
            let (later, earlier) = (mv(pair[0]), mv(pair[1]));
            let is_first = index + 2 == moves;
            later.origin() == earlier.target() && (is_first || later.target() == earlier.origin()) && !is_pass(pair[0])
        };
        let holds = plies.len() == moves
            && plies[0] == self.moves.len()
            && now.rules.zone(&now.state, side, pieces).contains(mv(plies[0]).target())
            && plies.windows(2).enumerate().all(follows)
            && plies.iter().chain(&skipped).all(is_free);
        holds.then_some(plies)
    }

    /// The plies after `start` that `side` played, latest first.
    fn plies_of(&self, side: Side, start: usize) -> impl DoubleEndedIterator<Item = usize> {
        (start + 1..=self.moves.len()).rev().filter(move |&ply| self.plies[ply].status.mover == side)
    }

    /// The plies after `start` that ended a turn of `side`, latest first.
    fn turns_of(&self, side: Side, start: usize) -> impl DoubleEndedIterator<Item = usize> {
        self.plies_of(side, start).filter(|&ply| self.plies[ply].status.made == 0)
    }

    /// The plies by which checks beyond the allowance put off the move limit.
    fn postponement(&self, allowance: Option<u32>) -> u32 {
        let [first, second] = self.now().checks;
        allowance.map_or(0, |allowed| first.max(second).saturating_sub(allowed).saturating_mul(2))
    }

    /// A move with its place in the game: `h3e3 (ply 1)`.
    pub(super) fn cite(&self, ply: usize) -> String {
        format!("{} (ply {ply})", self.position().spell(self.moves[ply - 1]))
    }
}
