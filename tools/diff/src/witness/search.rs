//! The search for a witness: what it tries in which order, and when it stops.
//!
//! It goes in rounds. Most rounds build a small position for a goal or two, and play short lines, cycles or a run of
//! checks from it. The others play a whole game from the start, which finds what no goal foresaw. The games take turns
//! at lending their rules and their start.
//!
//! The odds and shares here are heuristics. None bears on whether a witness is true, but each bears on which one is
//! found.

use qigen_interpreter::Interpreter;
use qigen_meaning::Sort;
use qigen_referee::Standing;
use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::Fact;
use qigen_runtime::internal::{is_spent, within};
use qigen_runtime::{Game, Square, Variant};
use qigen_sort::Order;

use super::builder::{Builder, Materials};
use super::games::{Games, Refusal, Root};
use super::goals::{self, Goal};
use super::lines::{self, GAME_PLIES, LONG_LINE, PREFERENCES, Player, Preference, SHORT_LINE};
use super::lockstep::{Finding, Lockstep};
use super::shrink::shrink;
use super::starts::own_start;
use super::{Search, Shows, Wider, Witness, one_in};
use crate::GameId::{self, A, B};
use crate::pairs::{Pair, Reordering};

/// The work allowed for the rounds, in the units of [`Games::work`]: about a second.
const MAX_WORK: usize = 8_000_000;
/// With a difference in a claim in hand, the search looks for one in the moves only until so much work is done.
const PATIENCE: usize = MAX_WORK / 4;
/// Once so much work is done, the search also takes positions that play could not have left.
const LAST_RESORT_WORK: usize = MAX_WORK / 2;
/// The steps that the interpreter and the runner may take in the rounds.
const SEARCH_FUEL: u64 = 250_000_000;
/// The steps for finding a start position that only one game allows, for each game.
const STARTS_FUEL: u64 = SEARCH_FUEL / 8;
/// The steps for shrinking a position that only one game accepts, for each game.
const REFUSAL_FUEL: u64 = SEARCH_FUEL / 8;
/// The steps for shrinking the best finding.
const WITNESS_FUEL: u64 = SEARCH_FUEL / 2;

/// The work of one evaluation by a [`Builder`].
const EVALUATION_WORK: usize = 15;
/// The work of building a position, besides its evaluations.
const BUILDING_WORK: usize = 10 * EVALUATION_WORK;
/// Whole games get one part in so many of the work.
const GAME_SHARE: usize = 3;
/// A whole game counts as so much more towards that share, so that games which end at once cannot take every round.
const GAME_SURCHARGE: usize = MAX_WORK / 10_000;

/// The first rounds play no whole game, and also ask of each position whether only one game accepts it.
const FIRST_ROUNDS: usize = 300;
/// The very first rounds aim at a single goal each.
const SINGLE_GOAL_ROUNDS: usize = FIRST_ROUNDS / 4;
/// So many more positions are built at the end, only to ask whether one game refuses them.
const REFUSAL_ROUNDS: usize = FIRST_ROUNDS / 4;
/// The number of bystanders in a position, in turn. After the last comes a random number up to [`MAX_BYSTANDERS`].
const BYSTANDERS: [usize; 6] = [0, 1, 2, 2, 3, 4];
const MAX_BYSTANDERS: usize = 12;
/// So many of a built position's moves are each tried.
const TRIED_MOVES: usize = 6;
/// A line goes on after the first so many of those.
const FOLLOWED_MOVES: usize = 2;
/// A run of checks begins with so many plies left on the clock, which a long line outlasts.
const RUN_PLIES: u32 = LONG_LINE as u32 - 4;
/// The most whole games that are played with each game in its own start position.
const OWN_START_GAMES: usize = 15;

struct Searcher<'a> {
    games: &'a Games<'a>,
    player: Player<'a>,
    /// By game: what its positions are built from.
    materials: [Materials<'a>; 2],
    /// By game: the goals of the rules that differ.
    changed_goals: [Vec<Goal>; 2],
    /// By game: the goals of all its rules.
    all_goals: [Vec<Goal>; 2],
    /// How often a cycle must be played for every claim to hold. It is 0 if no rule is about repetition.
    laps: usize,
    /// [`PATIENCE`], or 0 if the games differ only in their claims.
    patience: usize,
    /// By game: the best position so far that only that game accepts.
    refused: [Option<(Root, Refusal)>; 2],
}

/// A position that was built for some goals.
struct Candidate {
    root: Root,
    /// The origin of the move that the position was built for, if it was for one.
    origin: Option<Square>,
    /// Whether a goal is about repetition.
    needs_cycle: bool,
    /// Whether a goal is about the clock, which then stands near its limit.
    has_clock: bool,
}

/// Searches for a witness of the differences that `pairs` and `reorderings` list.
pub(crate) fn search(
    interpreters: [&Interpreter; 2],
    variants: &[Variant; 2],
    pairs: &[Pair],
    reorderings: &[Reordering],
) -> Search {
    let games = Games::new(interpreters, variants);
    let own_starts =
        GameId::BOTH.map(|game| within(STARTS_FUEL, || own_start(&variants[game], &variants[game.other()])).flatten());
    let mut searcher = Searcher::new(&games, pairs, reorderings);
    // What was found before the fuel ran out stands.
    within(SEARCH_FUEL, || searcher.run());
    searcher.finish(own_starts)
}

impl<'a> Searcher<'a> {
    fn new(games: &'a Games<'a>, pairs: &[Pair], reorderings: &[Reordering]) -> Self {
        let models = games.models;
        let thresholds = models.map(goals::thresholds).concat();
        let mut entries = pairs.iter().flatten().flatten();
        let is_about_claims = entries.all(|entry| matches!(entry.sort, Sort::Claim | Sort::Threat | Sort::Tiebreak));
        Self {
            games,
            player: Player::new(games),
            materials: GameId::BOTH.map(|game| Materials::new(games, game, thresholds.clone())),
            changed_goals: GameId::BOTH.map(|game| goals::of_changes(models[game], game, pairs, reorderings)),
            all_goals: models.map(goals::of_game),
            laps: laps(models[A]).max(laps(models[B])),
            patience: if is_about_claims { 0 } else { PATIENCE },
            refused: [None, None],
        }
    }

    fn run(&mut self) {
        for game in GameId::BOTH {
            self.note_refusal(&self.start(game));
        }
        let [a, b] = self.games.models.map(|model| model.board);
        let have_one_board = a.grid == b.grid && a.squares == b.squares;
        if have_one_board {
            self.try_own_starts();
        }
        // On different boards there is only a refusal to look for.
        let rounds = if have_one_board { usize::MAX } else { FIRST_ROUNDS };
        let mut game_work = 0;
        for round in 0..rounds {
            if self.is_done() {
                break;
            }
            let before = self.games.work();
            if round < FIRST_ROUNDS || GAME_SHARE * game_work > before {
                self.try_position(round);
            } else {
                self.try_whole_game(GameId::BOTH[round % 2]);
                game_work += self.games.work() - before + GAME_SURCHARGE;
            }
        }
        // A game may accept more, although the first position that was built shows a difference in play.
        for round in 0..REFUSAL_ROUNDS {
            let candidate = self.build(round);
            self.note_refusal(&candidate.root);
        }
    }

    /// Whether the best finding is good enough, or a bound is met.
    fn is_done(&self) -> bool {
        let work = self.games.work();
        let is_content = self.player.has_found(Shows::Claim) && work > self.patience;
        is_content || self.player.has_found(Shows::Play) || work > MAX_WORK || is_spent()
    }

    fn start(&self, game: GameId) -> Root {
        Root { game, diagram: self.games.models[game].diagram.clone() }
    }

    /// Plays each game from its own start position, if those differ in more than their counters.
    fn try_own_starts(&mut self) {
        let [a, b] = GameId::BOTH.map(|game| {
            let mut start = self.start(game);
            start.diagram.extras.counters.clear();
            self.games.fen(&start)
        });
        let Some(mut line) = Lockstep::new(self.games, None) else { return };
        if a == b || !self.player.compare(&line) {
            return;
        }
        // The starts may differ only in a right to castle, or in the clock.
        let preferences: [Preference; 3] = [lines::is_any, lines::keeps_marks, lines::keeps_clock];
        for preference in preferences.into_iter().cycle().take(OWN_START_GAMES) {
            if self.player.has_found(Shows::Start) {
                break;
            }
            self.player.play_on(&mut line, GAME_PLIES, preference);
            line.rewind(0);
        }
    }

    /// Plays a random game in both games' rules, from one game's start position.
    fn try_whole_game(&mut self, game: GameId) {
        let root = self.games.shared_part(self.start(game));
        // The lower half of the draws all give the first entry, so that most games have no preference.
        let drawn = qigen_dice::index(&mut self.player.rng, 2 * PREFERENCES.len());
        let preference = PREFERENCES[drawn.saturating_sub(PREFERENCES.len())];
        if let Some(mut line) = self.player.begin(root) {
            self.player.play_on(&mut line, GAME_PLIES, preference);
        }
    }

    /// Builds a position, and plays from it the lines that its goals call for.
    fn try_position(&mut self, round: usize) {
        let Candidate { mut root, origin, needs_cycle, has_clock } = self.build(round);
        if round < FIRST_ROUNDS {
            self.note_refusal(&root);
        }
        // A rule may count only so many checks towards the clock, which only a long run of them shows.
        let is_run_of_checks = has_clock && self.player.rng.bool();
        if is_run_of_checks {
            root.diagram.clock = root.diagram.clock.saturating_sub(RUN_PLIES);
        }
        // Left out, each game's counters have its own first values.
        if one_in(&mut self.player.rng, 8) {
            root.diagram.extras.counters.clear();
        }
        let root = self.games.shared_part(root);
        if self.games.work() < LAST_RESORT_WORK && self.games.is_forbidden(&root) {
            return;
        }
        let Some(mut line) = self.player.begin(root) else { return };
        if is_run_of_checks {
            self.player.play_on(&mut line, LONG_LINE, lines::is_quiet_check);
            return;
        }
        self.try_moves(&mut line, origin, if needs_cycle { 1 } else { TRIED_MOVES });
        // In one round in eight of each game's, a cycle is tried whatever the goals.
        if self.laps > 0 && (needs_cycle || round % 16 < 2) {
            self.player.play_cycle(&mut line, self.laps);
        }
    }

    /// Tries so many moves from a line's root, first those from `origin`. The line is left at its root.
    fn try_moves(&mut self, line: &mut Lockstep, origin: Option<Square>, count: usize) {
        let player = &mut self.player;
        let mut moves = player.shuffled_moves(line);
        moves.order_by_key(|legal| Some(legal.mv.origin()) != origin);
        for (index, legal) in moves.iter().take(count).enumerate() {
            let can_go_on = player.step(line, legal.id);
            if can_go_on && index < FOLLOWED_MOVES {
                let plies = if one_in(&mut player.rng, 6) { LONG_LINE } else { SHORT_LINE };
                let preference = PREFERENCES[qigen_dice::index(&mut player.rng, PREFERENCES.len())];
                player.play_on(line, plies, preference);
            }
            line.rewind(0);
        }
    }

    /// Builds a round's position, for a goal or two.
    fn build(&mut self, round: usize) -> Candidate {
        let game = self.game_to_build_in(round);
        let changed = &self.changed_goals[game];
        let all = &self.all_goals[game];
        let rng = &mut self.player.rng;
        let mut goals: Vec<&Goal> = Vec::new();
        if let Some(goal) = qigen_dice::choose(rng, changed)
            && !one_in(rng, 8)
        {
            goals.push(goal);
        }
        if goals.is_empty() || round >= SINGLE_GOAL_ROUNDS && rng.bool() {
            let pool = if rng.bool() { changed } else { all };
            goals.extend(qigen_dice::choose(rng, pool).or_else(|| qigen_dice::choose(rng, all)));
        }
        let random_bystanders = qigen_dice::index(rng, MAX_BYSTANDERS + 1);
        // Each number lasts for two rounds, one in each game.
        let bystanders = BYSTANDERS.get(round / 2 % (BYSTANDERS.len() + 1)).copied().unwrap_or(random_bystanders);

        let mut builder = Builder::new(&self.materials[game], rng);
        builder.build(&goals, bystanders);
        self.games.spend(BUILDING_WORK + EVALUATION_WORK * builder.evaluations);
        Candidate {
            origin: builder.ends.map(|(origin, _)| origin),
            root: Root { game, diagram: builder.diagram },
            needs_cycle: goals.iter().any(|goal| goal.needs_cycle),
            has_clock: goals.iter().any(|goal| goal.clock.is_some()),
        }
    }

    /// The games take turns, but one with no changed rule of its own gives three turns in four to the other.
    fn game_to_build_in(&self, round: usize) -> GameId {
        let game = GameId::BOTH[round % 2];
        let has_changes = |game: GameId| !self.changed_goals[game].is_empty();
        if !has_changes(game) && has_changes(game.other()) && round % 8 < 6 { game.other() } else { game }
    }

    /// Keeps a position if only its own game accepts it, and it shows more than the one that is kept already.
    fn note_refusal(&mut self, root: &Root) {
        let known = self.refused[root.game].as_ref().map(|&(_, refusal)| refusal);
        if known != Some(Refusal::WithNewMove)
            && let Some(refusal) = self.games.refusal(root)
            && Some(refusal) > known
        {
            self.refused[root.game] = Some((root.clone(), refusal));
        }
    }

    /// Shrinks what was found, and spells it out.
    fn finish(self, own_starts: [Option<String>; 2]) -> Search {
        let games = self.games;
        let Player { mut best, positions, pieces, plies, .. } = self.player;
        // The last of these may become the witness. That is B's, unless A's shows more.
        let mut refused: Vec<(Root, Refusal)> = self.refused.into_iter().flatten().collect();
        refused.order_by_key(|&(_, refusal)| refusal);
        let mut wider = Vec::new();
        for (root, _) in refused {
            let finding = Finding { shows: Shows::Refusal, root: Some(root.clone()), moves: Vec::new() };
            let finding = shrink(games, finding, REFUSAL_FUEL);
            let fen = games.fen(finding.root.as_ref().unwrap_or(&root));
            let error = games.read(&fen).into_iter().find_map(Result::err);
            let refusal = error.map(|error| error.cause().to_owned()).unwrap_or_default();
            wider.push(Wider { game: root.game as usize, fen, refusal });
            if best.as_ref().is_none_or(|best| best.shows <= Shows::Refusal) {
                best = Some(finding);
            }
        }
        let witness = best.map(|finding| witness(games, &shrink(games, finding, WITNESS_FUEL)));
        Search { witness, wider, own_starts, positions, pieces, plies }
    }
}

/// How often a cycle must be played for each of a game's rules of repetition to hold.
fn laps(model: &Model) -> usize {
    let laps = |fact: &Fact| match *fact {
        Fact::Repeated(times) => times,
        // A lap has two moves of each side, and two more laps leave room to go past the limit.
        Fact::Shuttles { moves, .. } => moves / 2 + 2,
        Fact::Position(_) | Fact::Checking(_) | Fact::Throughout(..) | Fact::Chasing { .. } | Fact::Clock { .. } => 0,
    };
    model.endings.iter().flat_map(|ending| &ending.terms).map(|term| laps(&term.fact)).max().unwrap_or(0)
}

/// Spells a finding out. Each game answers afresh from the texts alone, as it would for a user who types them in.
fn witness(games: &Games, finding: &Finding) -> Witness {
    let fen = finding.root.as_ref().map(|root| games.fen(root));
    let moves: Vec<String> = finding.moves.iter().map(|&id| games.coordinates(id)).collect();
    let starts = match &fen {
        Some(fen) => games.read(fen),
        None => games.variants.each_ref().map(|variant| Ok(variant.start())),
    };
    let accepted = starts.iter().flatten().next();
    let board =
        accepted.map(|start| qigen_drawing::board::draw(start, qigen_drawing::board::Ink::Plain)).unwrap_or_default();
    let answers = starts.map(|start| {
        let mut game = Game::new(start.map_err(|error| error.cause().to_owned())?);
        for mv in &moves {
            game.play_text(mv).map_err(|error| error.to_string())?;
        }
        Ok(Standing::of(&game).without_explanation())
    });
    Witness { shows: finding.shows, fen, moves, answers, board }
}
