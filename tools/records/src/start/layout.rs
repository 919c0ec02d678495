//! A start position that a record gives piece by piece, as KIF and CSA do. The pieces are still words, since only the
//! game's notation knows them.

use qigen_rules_dsl::model::Style;
use qigen_runtime::internal::Diagram;
use qigen_runtime::{Description, Kind, Piece, Position, Side, Variant};
use qigen_text::excerpt;

use crate::notation::Lexicon;
use crate::place::Place;
use crate::{Fault, MoveCodec};

pub(crate) struct Layout {
    /// The style of its words.
    style: Style,
    line: usize,
    /// Whether the entries change the usual start, and not an empty board.
    pub begins_as_usual: bool,
    pub rows: Vec<Row>,
    pub entries: Vec<Entry>,
    /// None if it is not said.
    pub turn: Option<Side>,
    pub plies_before: usize,
}

/// A row that is drawn whole, with its empty squares.
pub(crate) struct Row {
    number: usize,
    width: usize,
    line: usize,
}

pub(crate) struct Entry {
    pub side: Side,
    pub word: String,
    pub spot: Spot,
    pub line: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Spot {
    Board(Place),
    /// So many are in hand.
    Hand(u8),
    /// The side holds every piece of the usual start that is nowhere else. The word is no piece's.
    RestInHand,
    /// It is taken off the usual start, whichever side it belongs to.
    Removed(Place),
}

impl Layout {
    pub fn new(style: Style, line: usize) -> Self {
        Self { style, line, begins_as_usual: false, rows: Vec::new(), entries: Vec::new(), turn: None, plies_before: 0 }
    }

    pub fn add_row(&mut self, number: usize, width: usize, line: usize) {
        self.rows.push(Row { number, width, line });
    }

    /// Whether it says what is on every square.
    pub fn has_board(&self) -> bool {
        let has_pieces = self.entries.iter().any(|entry| matches!(entry.spot, Spot::Board(_)));
        !self.begins_as_usual && (has_pieces || !self.rows.is_empty())
    }

    /// `usual` is the position that the record would begin in without this.
    pub fn position(&self, codec: &MoveCodec, usual: &Position<Variant>) -> Result<Position<Variant>, Fault> {
        let game = usual.description();
        let fault = |cause: String| Fault { line: self.line, cause };
        let no_words = || fault(format!("{} has no notation in which to read this position", game.name()));
        let lexicon = codec.lexicon(self.style).ok_or_else(no_words)?;
        self.check_rows(game)?;

        let mut diagram = if self.has_board() { Diagram::empty(game) } else { usual.diagram() };
        for entry in &self.entries {
            entry.apply(&mut diagram, game, lexicon).map_err(|cause| Fault { line: entry.line, cause })?;
        }
        if let Some(entry) = self.entries.iter().find(|entry| matches!(entry.spot, Spot::RestInHand)) {
            give_the_rest(&mut diagram, &codec.variant().start(), entry.side);
        }
        diagram.turn = self.turn.unwrap_or(diagram.turn);
        diagram.move_number = (self.plies_before / 2 + 1) as u32;
        Position::from_diagram(codec.variant().clone(), &diagram).map_err(|error| fault(error.cause().to_owned()))
    }

    fn check_rows(&self, game: &Description) -> Result<(), Fault> {
        let (files, ranks) = (game.grid().files(), game.grid().ranks());
        if let Some(Row { number, width, line }) = self.rows.iter().find(|row| row.width != files) {
            return Err(Fault { line: *line, cause: format!("row {number} has {width} squares, not {files}") });
        }
        if !self.rows.is_empty() && !self.rows.iter().map(|row| row.number).eq(1..=ranks) {
            return Err(Fault { line: self.line, cause: format!("the board must have its {ranks} rows, in order") });
        }
        Ok(())
    }
}

impl Entry {
    fn apply(&self, diagram: &mut Diagram, game: &Description, lexicon: &Lexicon) -> Result<(), String> {
        let word = excerpt(&self.word);
        let kind = || {
            let (kinds, _) = lexicon.pieces.strip(&self.word).filter(|(_, rest)| rest.is_empty())?;
            kinds.iter().next()
        };
        let kind = || kind().ok_or_else(|| format!("`{word}` is no piece of {}", game.name()));
        let cell = |place: Place| place.square(game.grid()).ok_or_else(|| format!("`{word}` is off the board"));
        match self.spot {
            Spot::Board(place) => {
                if diagram.cells[cell(place)?.index()].replace(Piece::new(self.side, kind()?)).is_some() {
                    return Err(format!("`{word}` is put on a square that has a piece"));
                }
            }
            Spot::Removed(place) => {
                if diagram.cells[cell(place)?.index()].take().map(|piece| piece.kind) != Some(kind()?) {
                    return Err(format!("no `{word}` stands on the square that it is taken from"));
                }
            }
            Spot::Hand(count) => {
                let hand = diagram.extras.hands.get_mut(kind()?.index());
                let held = &mut hand.ok_or_else(|| format!("{} has no hands", game.name()))?[self.side.index()];
                *held = held.checked_add(count).ok_or_else(|| format!("a hand has too many of `{word}`"))?;
            }
            Spot::RestInHand => {}
        }
        Ok(())
    }
}

/// Puts in a side's hand what the diagram lacks of the usual start, but for royal pieces.
fn give_the_rest(diagram: &mut Diagram, start: &Position<Variant>, side: Side) {
    let game = start.description();
    let first_face = |kind: Kind| game.letter(Piece::new(Side::First, kind)).trim_start_matches('+').to_owned();
    let count = |diagram: &Diagram, kind: Kind| {
        let on_board = diagram.pieces().map(|(_, piece)| (piece, 1));
        let alike = on_board.chain(diagram.in_hand()).filter(|(piece, _)| first_face(piece.kind) == first_face(kind));
        alike.map(|(_, count)| usize::from(count)).sum::<usize>()
    };
    let whole_set = start.diagram();
    let is_held = |&kind: &Kind| !game.is_royal(kind) && game.letter(Piece::new(Side::First, kind)) == first_face(kind);
    for kind in game.kinds().filter(is_held) {
        let missing = count(&whole_set, kind).saturating_sub(count(diagram, kind));
        if let Some(hand) = diagram.extras.hands.get_mut(kind.index()) {
            hand[side.index()] = hand[side.index()].saturating_add(missing as u8);
        }
    }
}
