//! The search for a witness: a position, and moves if need be, on which the referee answers differently for two games.
//!
//! It is random, but seeded and bounded by a count, so it gives the same result on every machine and back end. It tries
//! the moves that differ first. Then, from each position, it plays short lines, cycles, and runs of checks up to a move
//! limit. What it finds is cut down piece by piece.

use std::fmt::{self, Display};

use qigen_rules_dsl::Model;
use qigen_runtime::internal::Diagram;
use qigen_runtime::{Game, Move, Position, Variant};

use super::Pair;
use super::sampler::Sampler;
use crate::draws;

/// The work allowed, as the sum over the positions compared of the square of their number of pieces, plus 20.
const BUDGET: usize = 1_200_000;
const AIMED_POSITIONS: usize = 1500;
const MAX_EXTRAS: usize = 8;
const CHECK_RUN: u32 = 30;
const GAME_PLIES: usize = 80;

/// What a search found, and how far it looked.
pub struct Search {
    pub witness: Option<Witness>,
    /// The positions compared.
    pub positions: usize,
    /// The most pieces in one of them, and the longest line played.
    pub pieces: usize,
    pub plies: usize,
}

pub struct Witness {
    pub fen: String,
    pub moves: Vec<String>,
    /// Under A and under B, after the moves.
    pub answers: [Answer; 2],
    board: String,
}

/// What `qigen referee` says of a position, less the wording of its explanation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub fen: String,
    pub legal: Vec<String>,
    pub check: bool,
    /// The result, the ending's name, and whether it is final.
    pub outcome: Option<(String, String, bool)>,
}

/// How plainly two answers differ, plainest last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Strength {
    /// Only in an ending's name.
    Nominal,
    Verdict,
    Moves,
}

struct Searcher<'a> {
    models: [&'a Model; 2],
    games: [&'a Variant; 2],
    sampler: Sampler<'a>,
    search: Search,
    spent: usize,
    best: Option<(Strength, Diagram, Vec<String>)>,
}

/// One position played in both games at once.
#[derive(Clone)]
struct Duel {
    start: Diagram,
    games: [Game<Variant>; 2],
    moves: Vec<String>,
}

pub(super) fn search(models: [&Model; 2], games: [&Variant; 2], pairs: &[Pair]) -> Search {
    let search = Search { witness: None, positions: 0, pieces: 0, plies: 0 };
    if models[0].board.grid != models[1].board.grid {
        return search;
    }
    let mut searcher = Searcher {
        models,
        games,
        sampler: Sampler::new(models, games[0].description(), pairs),
        search,
        spent: 0,
        best: None,
    };
    for round in 0..if searcher.sampler.has_aims() { AIMED_POSITIONS } else { 0 } {
        let diagram = searcher.sampler.diagram(extras(round));
        searcher.begin(diagram);
        if searcher.has_found(Strength::Moves) {
            break;
        }
    }
    for round in 0.. {
        if searcher.has_found(Strength::Verdict) || searcher.spent > BUDGET {
            break;
        }
        searcher.round(round);
    }
    searcher.finish()
}

/// Few pieces at first, and often later too.
fn extras(round: usize) -> usize {
    [1, 2, 2, 2, 3, round / 8 % (MAX_EXTRAS + 1)][round % 6].min(round / 4)
}

impl Searcher<'_> {
    fn round(&mut self, round: usize) {
        self.spent += 20;
        if round % 400 == 399 {
            let duel = self.begin(self.models[0].diagram.clone());
            return duel.into_iter().for_each(|duel| self.line(duel, GAME_PLIES, Position::is_capture));
        }
        let mut diagram = self.sampler.diagram(extras(round));
        let limit = draws::choose(&mut self.sampler.rng, &self.sampler.limits).copied().filter(|_| round % 7 >= 5);
        let is_run = round % 7 == 6;
        diagram.clock = limit.map_or(0, |limit| limit.saturating_sub(if is_run { CHECK_RUN - 2 } else { 1 }));
        let Some(duel) = self.begin(diagram) else { return };
        if is_run {
            return self
                .line(duel, CHECK_RUN as usize, |position, mv| position.gives_check(mv) && !position.is_capture(mv));
        }
        let is_odd = |position: &Position<_>, mv: Move| {
            mv.origin() == mv.target() || position.description().becomes(mv).is_some()
        };
        self.line(duel.clone(), 3, if round.is_multiple_of(2) { is_odd } else { is_forcing });
        self.cycle(duel);
    }

    /// Plays random moves, most of them `favoured` ones where there are any.
    fn line(&mut self, mut duel: Duel, plies: usize, favoured: fn(&Position<Variant>, Move) -> bool) {
        for _ in 0..plies {
            let Some(mv) = self.choose(&duel, favoured) else { return };
            if duel.play(&mv).is_none() || self.compare(&duel) {
                return;
            }
        }
    }

    /// Looks for two moves that can be taken back, best with an attack each time, and repeats the four.
    fn cycle(&mut self, mut duel: Duel) -> Option<()> {
        let position = duel.games[0].position().clone();
        let first = self.choose(&duel, is_forcing)?;
        duel.play(&first)?;
        let reverse = |text: &str| {
            let (written, grid) = (position.description().read_spelling(text).ok()?, position.description().grid());
            Some(grid.name(written.target) + &grid.name(written.origin?))
        };
        let back = reverse(&first)?;
        let mut cycles: Vec<(bool, [String; 4])> = Vec::new();
        for mv in ordered_moves(duel.games[0].position()) {
            let (reply, next) = (position.spell(mv), duel.games[0].position().after(mv));
            let Ok(retreat) = next.parse_move(&back) else { continue };
            cycles.push((is_forcing(&next, retreat), [reply.clone(), back.clone(), reverse(&reply)?, first.clone()]));
        }
        self.spent += cycles.len() * 10;
        draws::shuffle(&mut self.sampler.rng, &mut cycles);
        let (_, cycle) = cycles.into_iter().max_by_key(|&(is_forcing, _)| is_forcing)?;
        let endings = self.models.iter().flat_map(|model| &model.endings);
        for _ in 1..endings.filter_map(|ending| ending.repetitions()).max()? {
            cycle[..3].iter().try_for_each(|mv| duel.play(mv))?;
            if self.compare(&duel) {
                break;
            }
            duel.play(&cycle[3])?;
        }
        Some(())
    }

    fn choose(&mut self, duel: &Duel, favoured: fn(&Position<Variant>, Move) -> bool) -> Option<String> {
        let position = duel.games[0].position();
        let mut moves = ordered_moves(position);
        draws::shuffle(&mut self.sampler.rng, &mut moves);
        let is_choosy = self.sampler.rng.u8(..16) > 0;
        let mv = moves.iter().find(|&&mv| is_choosy && favoured(position, mv)).or(moves.first())?;
        Some(position.spell(*mv))
    }

    /// Sets a position up in both games, if both accept it and agree on it.
    fn begin(&mut self, start: Diagram) -> Option<Duel> {
        Duel::new(self.games, start).filter(|duel| !self.compare(duel))
    }

    /// Whether the games differ now. The plainest difference so far is kept.
    fn compare(&mut self, duel: &Duel) -> bool {
        let pieces = duel.games[0].position().occupied().len();
        self.spent += pieces * pieces + 20;
        self.search.positions += 1;
        self.search.pieces = self.search.pieces.max(pieces);
        self.search.plies = self.search.plies.max(duel.moves.len());
        let Some(strength) = duel.difference() else { return false };
        if !self.has_found(strength) {
            self.best = Some((strength, duel.start.clone(), duel.moves.clone()));
        }
        true
    }

    fn has_found(&self, least: Strength) -> bool {
        self.best.as_ref().is_some_and(|(strength, ..)| *strength >= least)
    }

    fn finish(mut self) -> Search {
        let Some((strength, start, moves)) = self.best.take() else { return self.search };
        let replay = |start: Diagram, moves: &[String]| {
            let (mut duel, mut moves) = (Duel::new(self.games, start)?, moves.iter());
            while duel.difference() < Some(strength) {
                duel.play(moves.next()?)?;
            }
            Some(duel)
        };
        let mut best = replay(start, &moves);
        while let Some(simpler) =
            best.as_ref().and_then(|duel| duel.simplifications().find_map(|(start, moves)| replay(start, moves)))
        {
            best = Some(simpler);
        }
        self.search.witness = best.and_then(|duel| {
            let first = duel.games[0].position_at(0)?;
            let (fen, board) = (first.to_string(), crate::board::draw(first, false));
            Some(Witness { fen, board, answers: duel.answers(), moves: duel.moves })
        });
        self.search
    }
}

/// Each back end lists the moves in an order of its own, which must not decide what is drawn.
fn ordered_moves(position: &Position<Variant>) -> Vec<Move> {
    let mut moves = position.legal_moves();
    moves.sort_unstable();
    moves
}

/// Whether a quiet move makes a new attack on some piece.
fn is_forcing(position: &Position<Variant>, mv: Move) -> bool {
    let (side, next) = (position.turn(), position.after(mv));
    let is_new = |victim| next.attackers(side, victim).len() > position.attackers(side, victim).len();
    !position.is_capture(mv) && next.side(!side).into_iter().any(is_new)
}

impl Duel {
    fn new(games: [&Variant; 2], start: Diagram) -> Option<Self> {
        let fen = start.fen(games[0].description());
        let [a, b] = games.map(|game| Position::from_fen(game.clone(), &fen).ok().map(Game::new));
        Some(Self { start, games: [a?, b?], moves: Vec::new() })
    }

    fn play(&mut self, mv: &str) -> Option<()> {
        self.moves.push(mv.to_owned());
        self.games.iter_mut().try_for_each(|game| game.play_text(mv).ok().map(drop))
    }

    fn answers(&self) -> [Answer; 2] {
        self.games.each_ref().map(|game| {
            let position = game.position();
            let legal = position.sorted_moves().into_iter().map(|mv| position.spell(mv)).collect();
            let outcome = game.outcome().map(|o| (o.result().to_string(), o.reason().to_owned(), o.is_final()));
            Answer { fen: position.to_string(), legal, check: position.is_check(), outcome }
        })
    }

    fn difference(&self) -> Option<Strength> {
        let [a, b] = self.answers();
        let verdict =
            |answer: &Answer| (answer.fen.clone(), answer.check, answer.outcome.clone().map(|(result, ..)| result));
        match () {
            () if a.legal != b.legal => Some(Strength::Moves),
            () if verdict(&a) != verdict(&b) => Some(Strength::Verdict),
            () => (a != b).then_some(Strength::Nominal),
        }
    }

    /// The same from a later position, with the clock at 0, or with one piece fewer.
    fn simplifications(&self) -> impl Iterator<Item = (Diagram, &[String])> {
        let game = &self.games[0];
        let later =
            (1..=self.moves.len()).rev().filter_map(|ply| Some((game.position_at(ply)?.diagram(), &self.moves[ply..])));
        let fresh = (self.start.clock > 0 || self.start.move_number > 1).then(|| Diagram {
            clock: 0,
            move_number: 1,
            ..self.start.clone()
        });
        let common = self.start.pieces().filter(|(_, piece)| !game.position().description().is_royal(piece.kind));
        let lighter = common.map(|(square, _)| {
            let mut start = self.start.clone();
            start.cells[square.index()] = None;
            start
        });
        later.chain(fresh.into_iter().chain(lighter).map(|start| (start, &self.moves[..])))
    }
}

impl Display for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { positions, pieces, plies, .. } = self;
        match &self.witness {
            Some(witness) => witness.fmt(f),
            None if *positions == 0 => writeln!(f, "No witness: no position was found that both games accept."),
            None => writeln!(
                f,
                "No witness: the games agree in all of {positions} positions that both accept, with up to {pieces} \
                 pieces, in lines of up to {plies} plies."
            ),
        }
    }
}

impl Witness {
    /// The moves that only one of the games allows, for A and for B.
    pub fn own_moves(&self) -> [Vec<&str>; 2] {
        [0, 1].map(|game| {
            let own = self.answers[game].legal.iter().filter(|mv| !self.answers[1 - game].legal.contains(mv));
            own.map(String::as_str).collect()
        })
    }

    /// What each game, under these names, answers that the other does not.
    pub fn differences(&self, names: [&str; 2]) -> Vec<String> {
        let mut lines = Vec::new();
        for (game, (name, own)) in names.into_iter().zip(self.own_moves()).enumerate() {
            let (ours, theirs) = (&self.answers[game], &self.answers[1 - game]);
            let outcome = ours
                .outcome
                .as_ref()
                .map_or("play goes on".to_owned(), |(result, reason, _)| format!("{result} ({reason})"));
            lines.extend((!own.is_empty()).then(|| format!("legal only in {name}: {}", own.join(" "))));
            lines.extend((ours.check && !theirs.check).then(|| format!("check only in {name}")));
            lines.extend((ours.outcome != theirs.outcome).then(|| format!("outcome in {name}: {outcome}")));
            lines.extend((ours.fen != theirs.fen).then(|| format!("position in {name}: {}", ours.fen)));
        }
        lines
    }
}

impl Display for Witness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Witness: {}\n\n{}", self.fen, self.board)?;
        if !self.moves.is_empty() {
            writeln!(f, "After {}:", self.moves.join(" "))?;
        }
        self.differences(["A", "B"]).iter().try_for_each(|line| writeln!(f, "  {line}"))
    }
}
