//! One line of play in both games at once, and how their answers differ at its end.

use qigen_runtime::internal::{Diagram, Label, Mark, is_spent};
use qigen_runtime::{Game, Move, Outcome, Piece, Position, Side, Variant};
use qigen_sort::Order;

use super::Shows;
use super::games::{Games, MoveId, POSITION_WORK, Root};
use crate::GameId::{self, A, B};

/// Two games in progress, in which the same moves have been played.
pub(super) struct Lockstep<'a> {
    games: &'a Games<'a>,
    /// Where the line begins. `None` means that each game begins in its own start position.
    root: Option<Root>,
    played: [Game<Variant>; 2],
    moves: Vec<MoveId>,
    /// By ply, and then by game: the legal moves, sorted. It is always one longer than `moves`.
    legal: Vec<[Vec<LegalMove>; 2]>,
}

/// A legal move of one game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct LegalMove {
    pub id: MoveId,
    pub mv: Move,
}

/// A line at whose end the games differ. Once it is shrunk and spelt out, it is a witness.
#[derive(Clone)]
pub(super) struct Finding {
    pub shows: Shows,
    /// Where the line begins. `None` means that each game begins in its own start position.
    pub root: Option<Root>,
    pub moves: Vec<MoveId>,
}

impl<'a> Lockstep<'a> {
    /// Sets a position up in both games, or each game's own start. `None` means that a game refuses the position.
    pub fn new(games: &'a Games<'a>, root: Option<Root>) -> Option<Self> {
        let [a, b] = match &root {
            Some(root) => games.read(&games.fen(root)).map(Result::ok),
            None => games.variants.each_ref().map(|variant| Some(variant.start())),
        };
        let mut line = Self { games, root, played: [a?, b?].map(Game::new), moves: Vec::new(), legal: Vec::new() };
        line.list_moves();
        Some(line)
    }

    fn list_moves(&mut self) {
        let legal = GameId::BOTH.map(|game| {
            // Each back end lists the moves in an order of its own, which must not decide their numbers.
            let mut moves = self.position_in(game).legal_moves();
            moves.order();
            let mut legal: Vec<LegalMove> =
                moves.into_iter().map(|mv| LegalMove { id: self.games.move_id(game, mv), mv }).collect();
            legal.order();
            legal
        });
        self.games.spend(POSITION_WORK + legal[A].len() + legal[B].len());
        self.legal.push(legal);
    }

    /// Whether the games began in one and the same position.
    pub fn has_root(&self) -> bool {
        self.root.is_some()
    }

    /// The number of moves that have been played.
    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    /// The current position in game A, by which moves are chosen.
    pub fn position(&self) -> &Position<Variant> {
        self.position_in(A)
    }

    pub fn position_in(&self, game: GameId) -> &Position<Variant> {
        self.played[game].position()
    }

    /// Game A's legal moves.
    pub fn legal(&self) -> &[LegalMove] {
        &self.legal[self.plies()][A]
    }

    /// Plays a move in both games. If either does not allow it, nothing changes and the result is `false`.
    pub fn play(&mut self, id: MoveId) -> bool {
        let find = |legal: &Vec<LegalMove>| {
            let index = legal.binary_search_by_key(&id, |legal| legal.id).ok()?;
            Some(legal[index].mv)
        };
        let [Some(a), Some(b)] = self.legal[self.plies()].each_ref().map(find) else { return false };
        self.played[A].play_unchecked(a);
        self.played[B].play_unchecked(b);
        self.moves.push(id);
        self.list_moves();
        true
    }

    /// Takes moves back until so many are left.
    pub fn rewind(&mut self, plies: usize) {
        for _ in plies..self.plies() {
            for game in &mut self.played {
                game.undo();
            }
        }
        self.moves.truncate(plies);
        self.legal.truncate(plies + 1);
    }

    /// The line so far, as a finding that shows this much.
    pub fn finding(&self, shows: Shows) -> Finding {
        Finding { shows, root: self.root.clone(), moves: self.moves.clone() }
    }

    /// How the games' answers differ now. `None` means that they do not, or that it shows less than `least`.
    pub fn difference(&self, least: Shows) -> Option<Shows> {
        let outcomes = self.played.each_ref().map(Game::outcome);
        let [a, b] = self.legal[self.plies()].each_ref().map(|legal| legal.iter().map(|legal| legal.id));
        let moves_differ = !a.eq(b) || self.position_in(A).is_check() != self.position_in(B).is_check();
        let results = outcomes.each_ref().map(|outcome| outcome.as_ref().map(Outcome::result));
        let results_differ = results[A] != results[B];
        let is_over = outcomes.iter().flatten().any(Outcome::is_final);
        // Once the fuel is spent, the answers mean nothing.
        if is_spent() {
            return None;
        }
        let shows = if !self.has_root() {
            // Games that begin differently differ in every lesser way as a matter of course.
            (moves_differ || results_differ).then_some(Shows::Start)?
        } else if moves_differ || results_differ && is_over {
            Shows::Play
        } else if results_differ {
            Shows::Claim
        } else if reasons_differ(&outcomes) || self.means_to_win_differ() {
            Shows::Reason
        } else if least == Shows::Position && self.plies() > 0 && !self.have_same_contents() {
            Shows::Position
        } else {
            return None;
        };
        (shows >= least).then_some(shows)
    }

    fn means_to_win_differ(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.position_in(A).can_win(side) != self.position_in(B).can_win(side))
    }

    /// Whether the positions agree in their pieces, and in the hands and counters that both games have.
    fn have_same_contents(&self) -> bool {
        let [a, b] = GameId::BOTH.map(|game| self.position_in(game).diagram());
        self.games.spend(POSITION_WORK);
        a.cells.iter().zip(&b.cells).all(|(ours, theirs)| ours.and_then(|piece| self.piece_in_b(piece)) == *theirs)
            && a.turn == b.turn
            && self.have_same_neutrals(&a, &b)
            && self.have_same_hands(&a, &b)
            && self.have_same_counters(&a, &b)
    }

    /// The piece that game B reads for one of game A's, if it reads any.
    fn piece_in_b(&self, piece: Piece) -> Option<Piece> {
        Some(Piece::new(piece.side, self.games.counterpart(A, piece.kind)?))
    }

    fn have_same_neutrals(&self, a: &Diagram, b: &Diagram) -> bool {
        let letter = |game, square| self.position_in(game).neutral_kind_at(square).map(|neutral| &neutral.letter);
        a.extras.marks[Mark::Neutral as usize] == b.extras.marks[Mark::Neutral as usize]
            && a.extras.labelled(Label::NEUTRAL).into_iter().all(|square| letter(A, square) == letter(B, square))
    }

    fn have_same_hands(&self, a: &Diagram, b: &Diagram) -> bool {
        if !self.games.models.iter().all(|model| model.has_hands) {
            return true;
        }
        let held_in_b = |piece: Piece| Some(self.position_in(B).in_hand(self.piece_in_b(piece)?));
        a.in_hand().count() == b.in_hand().count()
            && a.in_hand().all(|(piece, count)| held_in_b(piece) == Some(count.into()))
    }

    /// Whether the counters that have the same names in both games have the same values.
    fn have_same_counters(&self, a: &Diagram, b: &Diagram) -> bool {
        let models = self.games.models;
        if models[A].shared == models[B].shared && a.extras.shared != b.extras.shared {
            return false;
        }
        models[A].counters.iter().zip(&a.extras.counters).all(|((name, _), values)| {
            let index_in_b = models[B].counters.iter().position(|(other, _)| other == name);
            index_in_b.is_none_or(|index| b.extras.counters[index] == *values)
        })
    }
}

/// Whether two outcomes differ in the name of their ending, or in how binding they are.
fn reasons_differ(outcomes: &[Option<Outcome>; 2]) -> bool {
    let [a, b] = outcomes
        .each_ref()
        .map(|outcome| outcome.as_ref().map(|outcome| (outcome.reason(), outcome.is_final(), outcome.is_automatic())));
    a != b
}
