//! Games between the search and another player, to measure its strength.

use std::time::{Duration, Instant};

use anyhow::Result;
use qigen_runtime::{Game, Move, Side, Variant};
use qigen_search::{Limits, Search};

use crate::opening::{Lots, play_opening};
use crate::play::play_to_end;
use crate::record::Verdict;
use crate::{Settings, Subject};

/// The index of the search in each pair of a [`Tally`], and that of its opponent.
const SEARCH: usize = 0;
const OPPONENT: usize = 1;

/// Whatever chooses one side's moves.
pub trait Player {
    /// A legal move, if there is one, and the nodes that were searched for it.
    fn choose(&mut self, game: &mut Game<Variant>) -> Result<(Option<Move>, u64)>;
}

/// The search, with so many nodes for each move.
pub struct Searcher {
    search: Search,
    nodes: u64,
}

/// A player that chooses any legal move, each as likely as the next.
pub struct RandomMover(Lots);

/// The totals of some games. Each pair is for the search, and then for its opponent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub wins: [u32; 2],
    pub draws: u32,
    /// The games that were cut off or left undecided.
    pub unfinished: u32,
    /// The nodes that each player searched, and the time that it took for them.
    pub nodes: [u64; 2],
    pub times: [Duration; 2],
}

impl Searcher {
    pub fn new(subject: &Subject, nodes: u64) -> Self {
        Self { search: Search::for_nodes(subject.weights.clone(), nodes), nodes }
    }
}

impl Player for Searcher {
    fn choose(&mut self, game: &mut Game<Variant>) -> Result<(Option<Move>, u64)> {
        let thought = self.search.think(game, Limits::nodes(self.nodes), |_| true);
        Ok(thought.map_or((None, 0), |thought| (Some(thought.best_move()), thought.nodes)))
    }
}

impl RandomMover {
    pub fn new(seed: u64, game: u32) -> Self {
        Self(Lots { seed, game })
    }
}

impl Player for RandomMover {
    fn choose(&mut self, game: &mut Game<Variant>) -> Result<(Option<Move>, u64)> {
        Ok((self.0.shuffled_moves(game).first().copied(), 0))
    }
}

impl Tally {
    /// Plays the game with this number. Each opening is played twice, the search taking each side once.
    pub fn of_game(subject: &Subject, settings: Settings, number: u32, opponent: &mut dyn Player) -> Result<Self> {
        let mut game = play_opening(subject, settings, number / 2)?;
        let mut tally = Self::default();
        let players: [&mut dyn Player; 2] = [&mut Searcher::new(subject, settings.nodes), opponent];
        let searching_side = if number.is_multiple_of(2) { Side::First } else { Side::Second };
        let seat = |side: Side| if side == searching_side { SEARCH } else { OPPONENT };
        let verdict = play_to_end(&mut game, settings.max_plies, |game| {
            let seat = seat(game.position().turn());
            let started = Instant::now();
            let (mv, nodes) = players[seat].choose(game)?;
            tally.nodes[seat] += nodes;
            tally.times[seat] += started.elapsed();
            Ok(mv)
        })?;
        match verdict {
            Verdict::First => tally.wins[seat(Side::First)] += 1,
            Verdict::Second => tally.wins[seat(Side::Second)] += 1,
            Verdict::Draw => tally.draws += 1,
            Verdict::Undecided | Verdict::CutOff => tally.unfinished += 1,
        }
        Ok(tally)
    }

    /// The totals of both tallies' games.
    pub fn plus(self, other: Self) -> Self {
        Self {
            wins: [SEARCH, OPPONENT].map(|seat| self.wins[seat] + other.wins[seat]),
            draws: self.draws + other.draws,
            unfinished: self.unfinished + other.unfinished,
            nodes: [SEARCH, OPPONENT].map(|seat| self.nodes[seat] + other.nodes[seat]),
            times: [SEARCH, OPPONENT].map(|seat| self.times[seat] + other.times[seat]),
        }
    }
}
