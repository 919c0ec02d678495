//! Playing random lines in both games, and keeping the most telling difference that they show.
//!
//! Moves drawn evenly would seldom give a run of checks or a repetition. So a line has a *preference* for one sort of
//! move, and a repetition is put together on purpose.

use fastrand::Rng;
use qigen_runtime::internal::{Mark, PositionState, is_spent};
use qigen_runtime::{Move, Position, Variant};
use qigen_sort::Order;

use super::games::{Games, MoveId, Root};
use super::lockstep::{Finding, LegalMove, Lockstep};
use super::{SEED, Shows, one_in};

/// The plies of the usual line from a built position, which soon loses what it was built for.
pub(super) const SHORT_LINE: usize = 5;
/// The plies of a line that gives a counter or the clock time to run.
pub(super) const LONG_LINE: usize = 30;
/// The most plies of a whole game from the start.
pub(super) const GAME_PLIES: usize = 200;
/// The most moves of one position that are tested against a preference.
const MAX_TESTED_MOVES: usize = 48;
/// The work of one such test.
const TEST_WORK: usize = 4;
/// The most replies that are tried in putting a cycle together.
const MAX_REPLIES: usize = 12;
/// The plies of a cycle: each side goes there and back.
const CYCLE_PLIES: usize = 4;

/// Says whether a line prefers a move.
pub(super) type Preference = fn(&Position<Variant>, Move) -> bool;
/// The preferences that an ordinary line draws from. The first is no preference at all.
pub(super) const PREFERENCES: [Preference; 4] = [is_any, Position::is_capture, is_quiet_check, is_unusual];
/// The preferences of a cycle. Perpetual chase is the hardest to meet by chance, so it is drawn twice as often.
const CYCLE_PREFERENCES: [Preference; 4] = [is_forcing, is_forcing, is_quiet_check, is_unusual];

/// Plays lines, and remembers what they have shown.
pub(super) struct Player<'a> {
    games: &'a Games<'a>,
    /// The generator of all the search's draws, those for building included.
    pub rng: Rng,
    /// The finding that shows the most, and of several such the first with the fewest moves.
    pub best: Option<Finding>,
    /// How far the lines have gone, as [`Search`](super::Search) reports it.
    pub positions: usize,
    pub pieces: usize,
    pub plies: usize,
}

impl<'a> Player<'a> {
    pub fn new(games: &'a Games<'a>) -> Self {
        Self { games, rng: Rng::with_seed(SEED), best: None, positions: 0, pieces: 0, plies: 0 }
    }

    pub fn has_found(&self, least: Shows) -> bool {
        self.best.as_ref().is_some_and(|finding| finding.shows >= least)
    }

    /// Sets a position up in both games. `None` means that one refuses it, or that they already differ in play.
    pub fn begin(&mut self, root: Root) -> Option<Lockstep<'a>> {
        let line = Lockstep::new(self.games, Some(root))?;
        self.compare(&line).then_some(line)
    }

    /// Compares the games at the end of a line, and keeps the difference if it is the best so far.
    ///
    /// Returns whether the line can go on, which it cannot once the games differ in play or the fuel is spent.
    pub fn compare(&mut self, line: &Lockstep) -> bool {
        let plies = line.plies();
        self.positions += usize::from(line.has_root());
        self.pieces = self.pieces.max(line.position().occupied().len());
        self.plies = self.plies.max(plies);
        // To compare the positions themselves is slow, and a difference in them lasts, so now and then is enough.
        let is_thorough = self.best.is_none() && (plies == 1 || plies.is_multiple_of(SHORT_LINE));
        let least = if is_thorough { Shows::Position } else { Shows::Reason };
        let Some(shows) = line.difference(least) else { return !is_spent() };
        let is_better = |best: &Finding| shows > best.shows || shows == best.shows && plies < best.moves.len();
        if self.best.as_ref().is_none_or(is_better) {
            self.best = Some(line.finding(shows));
        }
        !matches!(shows, Shows::Start | Shows::Play)
    }

    /// Plays a move and compares the games. Returns whether the line can go on.
    pub fn step(&mut self, line: &mut Lockstep, id: MoveId) -> bool {
        line.play(id) && self.compare(line)
    }

    /// Plays up to so many random moves, most of them preferred ones where there are any such.
    pub fn play_on(&mut self, line: &mut Lockstep, plies: usize, preference: Preference) {
        for _ in 0..plies {
            let Some(chosen) = self.choose(line, preference) else { return };
            if !self.step(line, chosen.id) {
                return;
            }
        }
    }

    /// The legal moves in a random order.
    pub fn shuffled_moves(&mut self, line: &Lockstep) -> Vec<LegalMove> {
        let mut moves = line.legal().to_vec();
        qigen_dice::shuffle(&mut self.rng, &mut moves);
        moves
    }

    /// A random legal move, and nearly always a preferred one if there is any. `None` means that there is no legal
    /// move.
    fn choose(&mut self, line: &Lockstep, preference: Preference) -> Option<LegalMove> {
        // In any fixed order some preferred moves would be chosen far more often than others, and lines would soon
        // repeat.
        let moves = self.shuffled_moves(line);
        let ignores_preference = one_in(&mut self.rng, 16);
        if !ignores_preference {
            for &legal in moves.iter().take(MAX_TESTED_MOVES) {
                self.games.spend(TEST_WORK);
                if preference(line.position(), legal.mv) {
                    return Some(legal);
                }
            }
        }
        moves.first().copied()
    }

    /// Looks for a move of each side that can be taken back, best with an attack each time, and plays that cycle so
    /// many times. This is what brings the rules of repetition, perpetual check and chasing into play.
    pub fn play_cycle(&mut self, line: &mut Lockstep, laps: usize) {
        // The side that is attacked may be the first to move.
        if self.rng.bool() {
            let Some(flight) = self.choose(line, is_flight) else { return };
            if !line.play(flight.id) {
                return;
            }
        }
        let preference = CYCLE_PREFERENCES[qigen_dice::index(&mut self.rng, CYCLE_PREFERENCES.len())];
        let Some(first) = self.choose(line, preference) else { return };
        if !line.play(first.id) {
            return;
        }
        let Some(cycle) = self.find_cycle(line, first, preference) else { return };
        for id in cycle.into_iter().cycle().take(CYCLE_PLIES * laps) {
            if !self.step(line, id) {
                return;
            }
        }
    }

    /// The moves that lead from the position after `first` back to it: a reply, the two moves back, and `first` again.
    ///
    /// It is best if the move back from `first` is a preferred one too. The line is left as it was.
    fn find_cycle(
        &mut self,
        line: &mut Lockstep,
        first: LegalMove,
        preference: Preference,
    ) -> Option<[MoveId; CYCLE_PLIES]> {
        let plies = line.plies();
        let mut replies = self.shuffled_moves(line);
        // A piece that is attacked is the likeliest to be chased.
        replies.order_by_cached_key(|reply| !is_by_attacked_piece(line.position(), reply.mv));
        let mut cycle = None;
        for reply in replies.into_iter().take(MAX_REPLIES) {
            line.rewind(plies);
            if line.play(reply.id)
                && let Some(first_back) = move_back(line, first.mv)
            {
                let is_preferred = preference(line.position(), first_back.mv);
                if (is_preferred || cycle.is_none())
                    && line.play(first_back.id)
                    && let Some(reply_back) = move_back(line, reply.mv)
                {
                    cycle = Some([reply.id, first_back.id, reply_back.id, first.id]);
                    if is_preferred {
                        break;
                    }
                }
            }
        }
        line.rewind(plies);
        cycle
    }
}

/// The legal move from an earlier move's target to its origin, if there is one.
fn move_back(line: &Lockstep, earlier: Move) -> Option<LegalMove> {
    let leads_back = |legal: &LegalMove| legal.mv.origin() == earlier.target() && legal.mv.target() == earlier.origin();
    line.legal().iter().copied().find(leads_back)
}

pub(super) fn is_any(_: &Position<Variant>, _: Move) -> bool {
    true
}

pub(super) fn is_quiet_check(position: &Position<Variant>, mv: Move) -> bool {
    position.gives_check(mv) && !position.is_capture(mv)
}

/// Whether a move is not by a royal piece, and leaves each piece that is marked until it moves with its mark.
pub(super) fn keeps_marks(position: &Position<Variant>, mv: Move) -> bool {
    let marked = |position: &Position<Variant>| position.state().extras().marks[Mark::UntilMoved as usize];
    marked(position) == marked(&position.after(mv))
        && !position.piece_at(mv.origin()).is_some_and(|piece| position.description().is_royal(piece.kind))
}

/// Whether a move does not reset the clock.
pub(super) fn keeps_clock(position: &Position<Variant>, mv: Move) -> bool {
    position.after(mv).halfmove_clock() > 0
}

/// Whether a move is a pass, a drop or a change of kind.
fn is_unusual(position: &Position<Variant>, mv: Move) -> bool {
    mv.origin() == mv.target() || position.description().becomes(mv).is_some()
}

/// Whether a move is quiet, and makes a new attack on some piece.
fn is_forcing(position: &Position<Variant>, mv: Move) -> bool {
    let side = position.turn();
    let next = position.after(mv);
    let is_new = |victim| next.attackers(side, victim).len() > position.attackers(side, victim).len();
    !position.is_capture(mv) && next.side(!side).into_iter().any(is_new)
}

/// Whether a move is quiet, and by a piece that is attacked.
fn is_flight(position: &Position<Variant>, mv: Move) -> bool {
    !position.is_capture(mv) && is_by_attacked_piece(position, mv)
}

fn is_by_attacked_piece(position: &Position<Variant>, mv: Move) -> bool {
    !position.attackers(!position.turn(), mv.origin()).is_empty()
}
