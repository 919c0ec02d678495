//! The search for a witness.
//!
//! It builds small positions from the changes themselves, and plays short lines, cycles and runs of checks from each. In
//! between it plays whole games from the start. It is random, but seeded and bounded by a count, so it gives the same
//! result on every machine and back end, unless the rules are so slow to play that it meets its bound on fuel first.

use fastrand::Rng;
use qigen_interpreter::Interpreter;
use qigen_rules_dsl::model::Fact;
use qigen_runtime::internal::{Mark, PositionState, is_spent, within};
use qigen_runtime::{Game, Move, Position, Square, Variant};
use qigen_sort::Order;

use super::builder::{Builder, Workshop};
use super::duel::{Duel, Rivals, Setting, Written, answer};
use super::goals::{self, Goal};
use super::shrink::{Find, shrunk};
use super::starts::own_start;
use super::{Search, Shows, Wider, Witness};
use crate::Pair;
use qigen_meaning::Subject;

/// The work allowed, in the units of [`Rivals::work`].
const MAX_WORK: usize = 8_000_000;
/// The steps that the interpreter and the runner may take for the search, and again for cutting its find down.
const MAX_FUEL: u64 = 250_000_000;
/// The work of one look of a [`Builder`] at its position.
const LOOK_WORK: usize = 15;
/// So many positions are built before any whole game is played, and tried in each game alone.
const FIRST_POSITIONS: usize = 300;
const MAX_EXTRAS: usize = 12;
/// How many of a position's moves are each tried.
const TRIED_MOVES: usize = 6;
const SHORT_LINE: usize = 5;
const LONG_LINE: usize = 30;
const GAME_PLIES: usize = 200;
const OWN_START_GAMES: usize = 15;

/// The moves that a line prefers.
type Taste = fn(&Position<Variant>, Move) -> bool;
const TASTES: [Taste; 4] = [|_, _| true, Position::is_capture, is_quiet_check, is_odd];

/// A position that was built for some goals.
struct Candidate {
    setting: Setting,
    /// That of the move that is meant.
    origin: Option<Square>,
    /// What the goals call for.
    needs_cycle: bool,
    has_clock: bool,
}

struct Searcher<'a> {
    rivals: &'a Rivals<'a>,
    workshops: [Workshop<'a>; 2],
    /// By game: the goals of what differs, and of all its rules.
    changed: [Vec<Goal>; 2],
    all: [Vec<Goal>; 2],
    /// How often a cycle must be played for every claim to hold.
    laps: usize,
    /// With a difference in a claim in hand, it looks for one in the moves only until so much work is done.
    patience: usize,
    rng: Rng,
    best: Option<Find>,
    /// By game: a position that only it accepts, and whether it has a move of a sort that the other lacks.
    wider: [Option<(Setting, bool)>; 2],
    search: Search,
}

/// `reordered` has the statements whose order differs, each with its game.
pub(crate) fn search(
    games: [&Interpreter; 2],
    variants: &[Variant; 2],
    pairs: &[Pair],
    reordered: Vec<(usize, Subject)>,
) -> Search {
    let models = games.map(Interpreter::model);
    let rivals = Rivals::new(games, variants);
    let thresholds = models.map(goals::thresholds).concat();
    let workshop = |game: usize| {
        Workshop::new(
            games[game],
            &variants[game],
            models[game].kinds().filter(|&kind| rivals.is_shared(game, kind)).collect(),
            thresholds.clone(),
        )
    };
    let laps = |fact: &Fact| match *fact {
        Fact::Repeated(times) => times,
        Fact::Shuttles { moves, .. } => moves / 2 + 2,
        Fact::Position(_) | Fact::Checking(_) | Fact::Throughout(..) | Fact::Chasing { .. } | Fact::Clock { .. } => 0,
    };
    let terms = models.iter().flat_map(|model| &model.endings).flat_map(|ending| &ending.terms);
    let own_starts =
        [0, 1].map(|game| within(MAX_FUEL / 8, || own_start(&variants[game], &variants[1 - game])).flatten());
    let is_about_claims =
        pairs.iter().flatten().flatten().all(|entry| matches!(entry.sort, "claim" | "threat" | "tiebreak"));
    let mut searcher = Searcher {
        rivals: &rivals,
        workshops: [0, 1].map(workshop),
        changed: [0, 1].map(|game| goals::of_changes(models[game], game, pairs, &reordered)),
        all: models.map(goals::of_game),
        laps: terms.map(|term| laps(&term.fact)).max().unwrap_or(0),
        patience: if is_about_claims { 0 } else { MAX_WORK / 4 },
        rng: Rng::with_seed(1),
        best: None,
        wider: [None, None],
        search: Search { witness: None, wider: Vec::new(), own_starts, positions: 0, pieces: 0, plies: 0 },
    };
    // What was found before the fuel ran out stands.
    within(MAX_FUEL, || searcher.run());
    searcher.finish()
}

impl<'a> Searcher<'a> {
    fn run(&mut self) {
        let models = self.rivals.models;
        let start = |game: usize| Setting { game, diagram: models[game].diagram.clone() };
        (0..2).for_each(|game| self.try_alone(&start(game)));
        let have_one_board =
            (models[0].board.grid, models[0].board.squares) == (models[1].board.grid, models[1].board.squares);
        if have_one_board {
            self.try_own_starts();
        }
        let mut game_work = 0;
        for round in 0.. {
            let is_content = self.has_found(Shows::Claim) && self.rivals.work() > self.patience;
            let is_done = is_content || self.has_found(Shows::Play) || !have_one_board && round >= FIRST_POSITIONS;
            if is_done || self.rivals.work() > MAX_WORK || is_spent() {
                break;
            }
            let before = self.rivals.work();
            if round < FIRST_POSITIONS || 3 * game_work > before {
                self.try_position(round);
            } else {
                let setting = self.rivals.shared_part(start(round % 2));
                let taste = TASTES[qigen_dice::index(&mut self.rng, 2 * TASTES.len()).saturating_sub(TASTES.len())];
                self.begin(setting).into_iter().for_each(|mut duel| self.line(&mut duel, GAME_PLIES, taste));
                game_work += self.rivals.work() - before + MAX_WORK / 10_000;
            }
        }
        // A game may accept more, although the first position that was built shows a difference in play.
        for round in 0..FIRST_POSITIONS / 4 {
            let candidate = self.build(round);
            self.try_alone(&candidate.setting);
        }
    }

    /// Plays each game from its own start position, if those differ in more than their counters.
    fn try_own_starts(&mut self) {
        let [a, b] = [0, 1].map(|game| {
            let mut diagram = self.rivals.models[game].diagram.clone();
            diagram.extras.counters.clear();
            self.rivals.own_fen(&Setting { game, diagram })
        });
        let Some(mut duel) = Duel::new(self.rivals, None).filter(|duel| a != b && !self.compare(duel)) else { return };
        // The starts may differ only in a right to castle, or in the clock.
        let tastes: [Taste; 3] = [TASTES[0], keeps_marks, |position, mv| position.after(mv).halfmove_clock() > 0];
        for taste in tastes.into_iter().cycle().take(OWN_START_GAMES) {
            if !self.has_found(Shows::Start) {
                self.line(&mut duel, GAME_PLIES, taste);
                duel.rewind(0);
            }
        }
    }

    /// A position for a goal or two.
    fn build(&mut self, round: usize) -> Candidate {
        let game = if self.changed[round % 2].is_empty() && !self.changed[1 - round % 2].is_empty() && round % 8 < 6 {
            1 - round % 2
        } else {
            round % 2
        };
        let (changed, all, rng) = (&self.changed[game], &self.all[game], &mut self.rng);
        let mut goals: Vec<&Goal> = Vec::new();
        goals.extend(qigen_dice::choose(rng, changed).filter(|_| rng.u8(..8) > 0));
        if goals.is_empty() || round >= FIRST_POSITIONS / 4 && rng.bool() {
            let second = if rng.bool() { changed } else { all };
            goals.extend(qigen_dice::choose(rng, second).or_else(|| qigen_dice::choose(rng, all)));
        }
        // Few pieces at first, and often later too.
        let extras = [0, 1, 2, 2, 3, 4, qigen_dice::index(rng, MAX_EXTRAS + 1)][round / 2 % 7];
        let mut builder = Builder::new(&self.workshops[game], rng);
        builder.build(&goals, extras);
        self.rivals.spend(LOOK_WORK * (builder.looks + 10));
        let origin = builder.ends.map(|(origin, _)| origin);
        let (needs_cycle, has_clock) =
            (goals.iter().any(|goal| goal.needs_cycle), goals.iter().any(|goal| goal.clock.is_some()));
        Candidate { setting: Setting { game, diagram: builder.diagram }, origin, needs_cycle, has_clock }
    }

    fn try_position(&mut self, round: usize) {
        let Candidate { mut setting, origin, needs_cycle, has_clock } = self.build(round);
        if round < FIRST_POSITIONS {
            self.try_alone(&setting);
        }
        let is_run = has_clock && self.rng.bool();
        if is_run {
            setting.diagram.clock = setting.diagram.clock.saturating_sub(LONG_LINE as u32 - 4);
        }
        // Left out, each game's counters have its own first values.
        if self.rng.u8(..8) == 0 {
            setting.diagram.extras.counters.clear();
        }
        // One that play could not have left is a last resort.
        let setting = self.rivals.shared_part(setting);
        if self.rivals.work() < MAX_WORK / 2 && self.rivals.is_forbidden(&setting) {
            return;
        }
        let Some(mut duel) = self.begin(setting) else { return };
        if is_run {
            return self.line(&mut duel, LONG_LINE, is_quiet_check);
        }
        let mut moves = duel.legal().to_vec();
        qigen_dice::shuffle(&mut self.rng, &mut moves);
        moves.order_by_key(|(_, mv)| Some(mv.origin()) != origin);
        for (index, &(mv, _)) in moves.iter().take(if needs_cycle { 1 } else { TRIED_MOVES }).enumerate() {
            if duel.play(mv).is_some() && !self.compare(&duel) && index < 2 {
                let plies = if self.rng.u8(..6) == 0 { LONG_LINE } else { SHORT_LINE };
                let taste = TASTES[qigen_dice::index(&mut self.rng, TASTES.len())];
                self.line(&mut duel, plies, taste);
            }
            duel.rewind(0);
        }
        if self.laps > 0 && (needs_cycle || round % 16 < 2) {
            self.cycle(&mut duel);
        }
    }

    /// Notes a position that one game accepts and the other refuses.
    fn try_alone(&mut self, setting: &Setting) {
        let game = setting.game;
        if self.wider[game].as_ref().is_some_and(|&(_, is_telling)| is_telling) {
            return;
        }
        if let Some(is_telling) =
            self.rivals.is_wider(setting).filter(|&is_telling| is_telling || self.wider[game].is_none())
        {
            self.wider[game] = Some((setting.clone(), is_telling));
        }
    }

    /// Sets a position up in both games, if both accept it and play on from it alike.
    fn begin(&mut self, setting: Setting) -> Option<Duel<'a>> {
        Duel::new(self.rivals, Some(setting)).filter(|duel| !self.compare(duel))
    }

    /// Whether the games differ in play now. The most telling difference so far is kept.
    fn compare(&mut self, duel: &Duel) -> bool {
        self.search.positions += usize::from(duel.setting.is_some());
        self.search.pieces = self.search.pieces.max(duel.position().occupied().len());
        self.search.plies = self.search.plies.max(duel.moves.len());
        // To compare the positions themselves is slow, and a difference in them lasts.
        let is_thorough = self.best.is_none() && (duel.moves.len() == 1 || duel.moves.len().is_multiple_of(SHORT_LINE));
        let Some(shows) = duel.difference(if is_thorough { Shows::Position } else { Shows::Reason }) else {
            return is_spent();
        };
        if self.best.as_ref().is_none_or(|best| (shows, best.moves.len()) > (best.shows, duel.moves.len())) {
            self.best = Some(Find { shows, setting: duel.setting.clone(), moves: duel.moves.clone() });
        }
        matches!(shows, Shows::Start | Shows::Play)
    }

    fn has_found(&self, least: Shows) -> bool {
        self.best.as_ref().is_some_and(|find| find.shows >= least)
    }

    /// Plays random moves, most of them to a taste where there are any such.
    fn line(&mut self, duel: &mut Duel, plies: usize, taste: Taste) {
        for _ in 0..plies {
            let Some((mv, _)) = self.choose(duel, taste) else { return };
            if duel.play(mv).is_none() || self.compare(duel) {
                return;
            }
        }
    }

    fn choose(&mut self, duel: &Duel, taste: Taste) -> Option<(Written, Move)> {
        /// A taste is put to at most so many moves.
        const MAX_TASTED: usize = 48;
        // In any fixed order some liked moves would be chosen far more often than others, and lines would soon repeat.
        let mut moves = duel.legal().to_vec();
        qigen_dice::shuffle(&mut self.rng, &mut moves);
        let tasted = if self.rng.u8(..16) == 0 { 0 } else { MAX_TASTED };
        let liked = moves.iter().take(tasted).find(|(_, mv)| {
            self.rivals.spend(4);
            taste(duel.position(), *mv)
        });
        liked.or(moves.first()).copied()
    }

    /// Looks for two moves that can be taken back, best with an attack each time, and repeats the four.
    fn cycle(&mut self, duel: &mut Duel) -> Option<()> {
        /// So many replies are tried.
        const MAX_REPLIES: usize = 12;
        // The side that is attacked may be the first to move.
        if self.rng.bool() {
            let (flight, _) = self.choose(duel, |position, mv| {
                !position.is_capture(mv) && !position.attackers(!position.turn(), mv.origin()).is_empty()
            })?;
            duel.play(flight)?;
        }
        let taste = [is_forcing, is_forcing, is_quiet_check, is_odd][qigen_dice::index(&mut self.rng, 4)];
        let (first, first_move) = self.choose(duel, taste)?;
        duel.play(first)?;
        let reverse = |duel: &Duel, mv: Move| {
            duel.legal().iter().copied().find(|(_, back)| (back.origin(), back.target()) == (mv.target(), mv.origin()))
        };
        let (ply, mut replies) = (duel.moves.len(), duel.legal().to_vec());
        qigen_dice::shuffle(&mut self.rng, &mut replies);
        // A piece that is attacked is the likeliest to be chased.
        replies
            .sort_by_cached_key(|(_, mv)| duel.position().attackers(!duel.position().turn(), mv.origin()).is_empty());
        let mut best = None;
        for (reply, reply_move) in replies.into_iter().take(MAX_REPLIES) {
            duel.rewind(ply);
            let Some((back, back_move)) = duel.play(reply).and_then(|()| reverse(duel, first_move)) else { continue };
            let is_liked = taste(duel.position(), back_move);
            if (is_liked || best.is_none())
                && let Some((again, _)) = duel.play(back).and_then(|()| reverse(duel, reply_move))
            {
                best = Some([reply, back, again, first]);
                if is_liked {
                    break;
                }
            }
        }
        duel.rewind(ply);
        for mv in best?.into_iter().cycle().take(4 * self.laps) {
            duel.play(mv).filter(|()| !self.compare(duel))?;
        }
        Some(())
    }

    fn finish(mut self) -> Search {
        let rivals = self.rivals;
        // B's position comes last, and so is the one that is shown if neither tells more.
        let mut wider: Vec<(Setting, bool)> = self.wider.into_iter().flatten().collect();
        wider.order_by_key(|&(_, is_telling)| is_telling);
        for (setting, _) in &mut wider {
            let find = Find { shows: Shows::Refusal, setting: Some(setting.clone()), moves: Vec::new() };
            let find = shrunk(rivals, find, MAX_FUEL / 8);
            let fen = rivals.own_fen(find.setting.as_ref().unwrap_or(setting));
            let refusal = rivals
                .read(&fen)
                .into_iter()
                .find_map(|reading| Some(reading.err()?.cause().to_owned()))
                .unwrap_or_default();
            self.search.wider.push(Wider { game: setting.game, fen, refusal });
            self.best = self.best.filter(|best| best.shows > Shows::Refusal).or(Some(find));
        }
        self.search.witness = self.best.map(|find| witness(rivals, &shrunk(rivals, find, MAX_FUEL / 2)));
        self.search
    }
}

fn witness(rivals: &Rivals, find: &Find) -> Witness {
    let fen = find.setting.as_ref().map(|setting| rivals.own_fen(setting));
    let moves: Vec<String> = find.moves.iter().map(|&mv| rivals.text(mv)).collect();
    let starts = fen
        .as_deref()
        .map_or_else(|| rivals.variants.each_ref().map(|variant| Ok(variant.start())), |fen| rivals.read(fen));
    let board =
        starts.iter().flatten().next().map(|start| qigen_drawing::board::draw(start, false)).unwrap_or_default();
    let answers = starts.map(|start| {
        let mut game = Game::new(start.map_err(|error| error.cause().to_owned())?);
        moves.iter().try_for_each(|mv| game.play_text(mv).map(drop)).map_err(|error| error.to_string())?;
        Ok(answer(&game))
    });
    Witness { shows: find.shows, fen, moves, answers, board }
}

fn is_quiet_check(position: &Position<Variant>, mv: Move) -> bool {
    position.gives_check(mv) && !position.is_capture(mv)
}

/// Whether it leaves every piece that is marked until it moves with its mark.
fn keeps_marks(position: &Position<Variant>, mv: Move) -> bool {
    let marked = |position: &Position<Variant>| position.state().extras().marks[Mark::UntilMoved as usize];
    marked(position) == marked(&position.after(mv))
        && !position.piece_at(mv.origin()).is_some_and(|piece| position.description().is_royal(piece.kind))
}

/// Whether it is a pass, a drop or a change of kind.
fn is_odd(position: &Position<Variant>, mv: Move) -> bool {
    mv.origin() == mv.target() || position.description().becomes(mv).is_some()
}

/// Whether a quiet move makes a new attack on some piece.
fn is_forcing(position: &Position<Variant>, mv: Move) -> bool {
    let (side, next) = (position.turn(), position.after(mv));
    let is_new = |victim| next.attackers(side, victim).len() > position.attackers(side, victim).len();
    !position.is_capture(mv) && next.side(!side).into_iter().any(is_new)
}
