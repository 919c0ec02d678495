//! Cutting a find down: to a later position, fewer pieces and fewer moves, for as long as it shows as much.

use qigen_runtime::internal::{Diagram, Label, Mark, is_spent, within};
use qigen_runtime::{FenField, Move, Piece, SquareSet};

use super::Shows;
use super::duel::{Duel, Rivals, Setting, Written};

/// The work allowed, in the units of [`Rivals::work`].
const MAX_WORK: usize = 1_500_000;

/// A difference that the search has met.
#[derive(Clone)]
pub(super) struct Find {
    pub shows: Shows,
    /// None if each game begins in its own start position.
    pub setting: Option<Setting>,
    pub moves: Vec<Written>,
}

impl Rivals<'_> {
    /// If only its own game accepts a position: whether it has a move there by a piece or from a hand that the other lacks.
    pub fn is_wider(&self, setting: &Setting) -> Option<bool> {
        let (game, mut readings) = (setting.game, self.read(&self.own_fen(setting)));
        readings.rotate_left(game);
        let [Ok(position), Err(refusal)] = readings else { return None };
        // With the same royal pieces, such a refusal is for a check, which the other side's turn shows in both games.
        let royalty = self
            .variants
            .each_ref()
            .map(|variant| variant.description())
            .map(|game| (game.royal_name(), game.data().royal_limit));
        if refusal.field() == FenField::Position && royalty[0] == royalty[1] {
            return None;
        }
        let is_new = |mv: &Move| match position.piece_at(mv.origin()) {
            Some(piece) => !self.is_shared(game, piece.kind),
            None => {
                !self.models[1 - game].has_hands
                    || position.description().drops(*mv).is_some_and(|kind| !self.is_shared(game, kind))
            }
        };
        let moves = position.legal_moves();
        // A position in which the game is over shows little of it.
        (!moves.is_empty() && !is_spent()).then(|| moves.iter().any(is_new))
    }
}

pub(super) fn shrunk(rivals: &Rivals, mut best: Find, fuel: u64) -> Find {
    let limit = rivals.work() + MAX_WORK;
    let was_telling =
        best.setting.as_ref().filter(|_| best.shows == Shows::Refusal).and_then(|setting| rivals.is_wider(setting));
    let was_forbidden = best.setting.as_ref().is_some_and(|setting| rivals.is_forbidden(setting));
    let confirmed = |find: Find| match (&find.setting, was_telling) {
        (Some(setting), _) if !was_forbidden && rivals.is_forbidden(setting) => None,
        (Some(setting), Some(_)) => (rivals.is_wider(setting) >= was_telling).then_some(find),
        _ => replayed(rivals, find),
    };
    within(fuel, || {
        // After a success it goes on where it was, and it ends once a whole pass has brought nothing.
        let (mut next, mut failures) = (0, 0);
        let mut candidates = simplifications(rivals, &best);
        while failures < candidates.len() && rivals.work() < limit && !is_spent() {
            next %= candidates.len();
            match confirmed(candidates[next].clone()) {
                Some(simpler) => {
                    best = simpler;
                    (candidates, failures) = (simplifications(rivals, &best), 0);
                }
                None => (next, failures) = (next + 1, failures + 1),
            }
        }
    });
    best
}

/// The find up to the first ply at which it shows its difference, if it does.
fn replayed(rivals: &Rivals, find: Find) -> Option<Find> {
    let (mut duel, mut moves) = (Duel::new(rivals, find.setting)?, find.moves.into_iter());
    loop {
        if let Some(shows) = duel.difference(find.shows) {
            return Some(Find { shows, setting: duel.setting, moves: duel.moves });
        }
        duel.play(moves.next()?)?;
    }
}

/// Each is smaller than the find in its moves, or else in what its position holds.
fn simplifications(rivals: &Rivals, find: &Find) -> Vec<Find> {
    let mut finds = Vec::new();
    let Some(setting) = &find.setting else { return shorter(find) };
    if let Some(mut duel) = Duel::new(rivals, Some(setting.clone())).filter(|_| !find.moves.is_empty()) {
        for (ply, &mv) in find.moves.iter().enumerate() {
            duel.play(mv);
            let later = rivals
                .shared_part(Setting { game: setting.game, diagram: duel.games[setting.game].position().diagram() });
            finds.push(Find { shows: find.shows, setting: Some(later), moves: find.moves[ply + 1..].to_vec() });
        }
        finds.reverse();
    }
    let lighter = lighter(rivals, setting).into_iter();
    finds.extend(lighter.map(|diagram| Find { setting: Some(Setting { diagram, ..*setting }), ..find.clone() }));
    finds.extend(shorter(find));
    finds
}

/// Without a move of each side, or without a step there and back by each.
fn shorter(find: &Find) -> Vec<Find> {
    let without = |start: usize, length: usize| Find {
        moves: [&find.moves[..start], &find.moves[start + length..]].concat(),
        ..find.clone()
    };
    let starts = |length: usize| 0..(find.moves.len() + 1).saturating_sub(length);
    [2, 4].into_iter().flat_map(|length| starts(length).map(move |start| without(start, length))).collect()
}

/// The position with one thing less. Each side keeps a royal piece.
fn lighter(rivals: &Rivals, Setting { game, diagram }: &Setting) -> Vec<Diagram> {
    let model = rivals.models[*game];
    let mut diagrams = Vec::new();
    let mut add = |change: &dyn Fn(&mut Diagram)| {
        let mut changed = diagram.clone();
        change(&mut changed);
        diagrams.extend((changed != *diagram).then_some(changed));
    };
    add(&|diagram| diagram.clock = 0);
    add(&|diagram| diagram.move_number = 1);
    add(&|diagram| diagram.made = 0);
    add(&|diagram| diagram.extras.shared = [0; 2]);
    for label in model.named_marks().map(|(_, label)| label).chain([Label::of(Mark::Changed)]) {
        add(&|diagram| *diagram.extras.labelled_mut(label) = SquareSet::EMPTY);
    }
    for (index, &(_, first)) in model.counters.iter().enumerate().take(diagram.extras.counters.len()) {
        (0..2).for_each(|side| add(&|diagram| diagram.extras.counters[index][side] = first));
    }
    for (piece, count) in diagram.in_hand() {
        add(&|diagram| diagram.extras.hands[piece.kind.index()][piece.side.index()] = count / 2);
    }
    let is_royal = |piece: Piece| model.pieces[piece.kind.index()].royal.is_some();
    let is_last_royal = |piece: Piece| {
        is_royal(piece)
            && diagram.pieces().filter(|&(_, other)| other.side == piece.side && is_royal(other)).count() == 1
    };
    let pieces = diagram.pieces().filter(|&(_, piece)| !is_last_royal(piece)).map(|(square, _)| square);
    for square in pieces.chain(diagram.extras.marks[Mark::Neutral as usize]) {
        add(&|diagram| {
            diagram.cells[square.index()] = None;
            diagram.extras.vacate(square);
        });
    }
    diagrams
}
