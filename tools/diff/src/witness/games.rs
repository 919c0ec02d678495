//! The two games side by side: how a position or a move of one is put to the other, and the count of work.
//!
//! The games number their kinds, marks and moves differently, so they share nothing but text. A position goes across as
//! a FEN, and a move as its coordinates.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

use qigen_interpreter::Interpreter;
use qigen_rules_dsl::Model;
use qigen_rules_dsl::model::{Forbid, Zone};
use qigen_runtime::internal::{Diagram, Label, Mark, is_spent};
use qigen_runtime::{FenError, FenField, Kind, Move, Position, Rules, SquareSet, Variant};

use crate::GameId;

/// The work of reading or comparing a position, besides one unit for each of its moves.
pub(super) const POSITION_WORK: usize = 60;

/// The two games, each with both of its back ends.
pub(super) struct Games<'a> {
    /// The back ends that can evaluate any condition or zone of their models.
    pub interpreters: [&'a Interpreter; 2],
    pub models: [&'a Model; 2],
    /// The back ends that play fast.
    pub variants: &'a [Variant; 2],
    move_texts: RefCell<MoveTexts>,
    work: Cell<usize>,
}

/// A move of either game. Two moves have the same id if they have the same coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct MoveId(usize);

/// The coordinates of each move that has been met, so that none is spelt twice.
#[derive(Default)]
struct MoveTexts {
    /// By [`MoveId`].
    texts: Vec<String>,
    by_text: HashMap<String, MoveId>,
    /// By game.
    by_move: [HashMap<Move, MoveId>; 2],
}

/// A position from which lines are played, in the terms of the game in which it was made.
#[derive(Clone)]
pub(super) struct Root {
    pub game: GameId,
    pub diagram: Diagram,
}

/// How much a position shows that its own game accepts and the other refuses. The later one is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Refusal {
    /// The position shows only that it is refused.
    Plain,
    /// The position has a move by a piece, or from a hand, that the other game lacks.
    WithNewMove,
}

impl<'a> Games<'a> {
    pub fn new(interpreters: [&'a Interpreter; 2], variants: &'a [Variant; 2]) -> Self {
        let models = interpreters.map(Interpreter::model);
        Self { interpreters, models, variants, move_texts: RefCell::default(), work: Cell::new(0) }
    }

    /// All the work so far, in units of about a tenth of a microsecond.
    pub fn work(&self) -> usize {
        self.work.get()
    }

    pub fn spend(&self, work: usize) {
        self.work.set(self.work.get() + work);
    }

    /// The coordinates of a move.
    pub fn coordinates(&self, id: MoveId) -> String {
        self.move_texts.borrow().texts[id.0].clone()
    }

    /// What both games call one game's move. The numbers are given out in the order in which moves are first met.
    pub fn move_id(&self, game: GameId, mv: Move) -> MoveId {
        let MoveTexts { texts, by_text, by_move } = &mut *self.move_texts.borrow_mut();
        *by_move[game].entry(mv).or_insert_with(|| {
            *by_text.entry(self.variants[game].description().spell(mv)).or_insert_with_key(|text| {
                texts.push(text.clone());
                MoveId(texts.len() - 1)
            })
        })
    }

    /// The kind that the other game reads for the letter of one of this game's kinds, if it reads any.
    pub fn counterpart(&self, game: GameId, kind: Kind) -> Option<Kind> {
        let letter = self.models[game].pieces[kind.index()].letter();
        self.variants[game.other()].description().kind_of_letter(letter)
    }

    /// Whether the other game has a counterpart of one of this game's kinds.
    pub fn is_shared(&self, game: GameId, kind: Kind) -> bool {
        self.counterpart(game, kind).is_some()
    }

    /// A position's FEN, without the marks and counters for which the other game has no field.
    ///
    /// A FEN that is refused only for having a field too many would show nothing of the rules.
    pub fn fen(&self, root: &Root) -> String {
        let model = self.models[root.game];
        let other = self.models[root.game.other()];
        let mut diagram = root.diagram.clone();
        for (name, label) in model.named_marks() {
            let has_field = label.tag.is_none() && other.named_marks().any(|(_, theirs)| theirs == label);
            if !has_field && other.label(name).is_none_or(|theirs| theirs.sort != label.sort) {
                *diagram.extras.labelled_mut(label) = SquareSet::EMPTY;
            }
        }
        if !other.marks.contains(&Mark::Changed) {
            diagram.extras.marks[Mark::Changed as usize] = SquareSet::EMPTY;
        }
        if !other.has_long_turns {
            diagram.made = 0;
        }
        diagram.extras.counters.truncate(other.counters.len());
        diagram.extras.shared[other.shared.len()..].fill(0);
        let mut fen = diagram.fen(self.variants[root.game].description());
        // Each game reads a list of the third field's marks only under its own name for them.
        let rights = model.mark_name(Label::RIGHTS);
        if rights != other.mark_name(Label::RIGHTS) && other.label(rights).is_none() {
            let list = format!("{rights}:");
            fen = fen.split(' ').filter(|field| !field.starts_with(&list)).collect::<Vec<_>>().join(" ");
        }
        if model.has_hands && other.has_hands { fen } else { fen.replace("[]", "") }
    }

    /// A position without the pieces and hands that the other game cannot read.
    pub fn shared_part(&self, root: Root) -> Root {
        let Root { game, mut diagram } = root;
        let model = self.models[game];
        let other = self.models[game.other()];
        let shared: Vec<bool> = model.kinds().map(|kind| self.is_shared(game, kind)).collect();
        for cell in diagram.cells.iter_mut() {
            cell.take_if(|piece| !shared[piece.kind.index()]);
        }
        for (counts, is_shared) in diagram.extras.hands.iter_mut().zip(shared) {
            if !is_shared || !other.has_hands {
                *counts = [0; 2];
            }
        }
        for neutral in &model.neutrals {
            if other.neutrals.iter().all(|theirs| theirs.letter != neutral.letter) {
                for square in diagram.extras.labelled(Label::neutral(neutral.tag)) {
                    diagram.extras.vacate(square);
                }
            }
        }
        Root { game, diagram }
    }

    /// Whether play cannot have left a position: a prohibition that both games have holds for the side that has just
    /// moved, whatever that move was.
    pub fn is_forbidden(&self, root: &Root) -> bool {
        let interpreter = self.interpreters[root.game];
        let model = self.models[root.game];
        let other = self.models[root.game.other()];
        let is_decidable = |forbid: &&Forbid| {
            let reads_move = [Zone::Origin, Zone::Target].iter().any(|end| forbid.condition.reads(end));
            !reads_move && !forbid.looks_ahead
        };
        let is_shared = |forbid: &&Forbid| other.forbids.iter().any(|theirs| theirs.condition == forbid.condition);
        // A root may leave its counters out, but a condition needs them all.
        let mut whole = root.diagram.clone();
        whole.extras.counters.resize(model.counters.len(), [0; 2]);
        let cells = interpreter.arrange(&whole);
        let mut forbids = model.forbids.iter().filter(is_decidable).filter(is_shared);
        forbids.any(|forbid| interpreter.scene(&cells).holds(&forbid.condition, !whole.turn, None))
    }

    /// What each game makes of a FEN.
    pub fn read(&self, fen: &str) -> [Result<Position<Variant>, FenError>; 2] {
        self.spend(2 * POSITION_WORK);
        self.variants.each_ref().map(|variant| Position::from_fen(variant.clone(), fen))
    }

    /// What it shows that only its own game accepts a position. `None` means that this is not so, or shows nothing.
    pub fn refusal(&self, root: &Root) -> Option<Refusal> {
        let game = root.game;
        let readings = self.read(&self.fen(root));
        let (Ok(position), Err(error)) = (&readings[game], &readings[game.other()]) else { return None };
        // With the same royal pieces, such a refusal is for a check, which the other side's turn shows in both games.
        let descriptions = self.variants.each_ref().map(|variant| variant.description());
        let [royalty_in_a, royalty_in_b] =
            descriptions.map(|description| (description.royal_name(), description.data().royal_limit));
        if error.field() == FenField::Position && royalty_in_a == royalty_in_b {
            return None;
        }
        let moves = position.legal_moves();
        // A position in which the game is over shows little of it.
        if moves.is_empty() || is_spent() {
            return None;
        }
        let is_new = |mv: &Move| match position.piece_at(mv.origin()) {
            Some(piece) => !self.is_shared(game, piece.kind),
            // A move from an empty square is a drop.
            None => {
                !self.models[game.other()].has_hands
                    || position.description().drops(*mv).is_some_and(|kind| !self.is_shared(game, kind))
            }
        };
        Some(if moves.iter().any(is_new) { Refusal::WithNewMove } else { Refusal::Plain })
    }
}
