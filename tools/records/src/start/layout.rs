//! A start position that a record gives piece by piece, as KIF and CSA do. The pieces are still words, since only the
//! game's notation knows them.

use qigen_rules_dsl::model::Style;
use qigen_runtime::internal::Diagram;
use qigen_runtime::{Description, Kind, Piece, Position, Side, Variant};
use qigen_text::excerpt;

use crate::notation::Lexicon;
use crate::place::Place;
use crate::{Fault, MoveCodec};

/// All that a record says of its start position.
pub(crate) struct Layout {
    /// The style of its words.
    style: Style,
    /// The line of the file on which it begins.
    line: usize,
    /// Whether the entries change the usual start, and not an empty board.
    pub begins_as_usual: bool,
    pub rows: Vec<Row>,
    pub entries: Vec<Entry>,
    /// The side to move, or `None` if it is not said.
    pub turn: Option<Side>,
    /// How many plies were played before this position.
    pub plies_before: usize,
}

/// A row that is drawn whole, with its empty squares. Its pieces are among the entries, so this is kept only to be
/// checked.
pub(crate) struct Row {
    /// From 1 at the top.
    number: usize,
    width: usize,
    line: usize,
}

/// What a record says of one piece, or of like pieces in a hand.
pub(crate) struct Entry {
    pub side: Side,
    pub word: String,
    pub spot: Spot,
    pub line: usize,
}

/// Where the piece of an entry is.
#[derive(Clone, Copy)]
pub(crate) enum Spot {
    Board(Place),
    /// So many are in hand.
    Hand(u8),
    /// The side holds every piece of the usual start that is nowhere else. The word is no piece's.
    RestInHand,
    /// The piece is taken off the usual start, whichever side it belongs to.
    Removed(Place),
}

impl Layout {
    pub fn new(style: Style, line: usize) -> Self {
        Self { style, line, begins_as_usual: false, rows: Vec::new(), entries: Vec::new(), turn: None, plies_before: 0 }
    }

    pub fn add_row(&mut self, number: usize, width: usize, line: usize) {
        self.rows.push(Row { number, width, line });
    }

    /// Whether the layout says what is on every square, and so does not build on another position.
    pub fn has_board(&self) -> bool {
        let has_pieces = self.entries.iter().any(|entry| matches!(entry.spot, Spot::Board(_)));
        !self.begins_as_usual && (has_pieces || !self.rows.is_empty())
    }

    /// The position under the rules of `codec`. `usual` is the one that the record would begin in without this layout.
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

    /// Checks that the rows, if there are any, are those of the game's board.
    fn check_rows(&self, game: &Description) -> Result<(), Fault> {
        let files = game.grid().files();
        let ranks = game.grid().ranks();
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
    /// Enters the piece in a diagram. An error says why it cannot be.
    fn apply(&self, diagram: &mut Diagram, game: &Description, lexicon: &Lexicon) -> Result<(), String> {
        let word = excerpt(&self.word);
        let kind = lexicon.pieces.meaning_of(&self.word).and_then(|kinds| kinds.iter().next());
        // The error waits until the kind is needed, since the word of `RestInHand` is no piece's.
        let kind = kind.ok_or_else(|| format!("`{word}` is no piece of {}", game.name()));
        let square = |place: Place| place.square(game.grid()).ok_or_else(|| format!("`{word}` is off the board"));
        match self.spot {
            Spot::Board(place) => {
                let cell = &mut diagram.cells[square(place)?.index()];
                let earlier = cell.replace(Piece::new(self.side, kind?));
                if earlier.is_some() {
                    return Err(format!("`{word}` is put on a square that has a piece"));
                }
            }
            Spot::Removed(place) => {
                let removed = diagram.cells[square(place)?.index()].take();
                if removed.map(|piece| piece.kind) != Some(kind?) {
                    return Err(format!("no `{word}` stands on the square that it is taken from"));
                }
            }
            Spot::Hand(count) => {
                let hands = diagram.extras.hands.get_mut(kind?.index());
                let hands = hands.ok_or_else(|| format!("{} has no hands", game.name()))?;
                let held = &mut hands[self.side.index()];
                *held = held.checked_add(count).ok_or_else(|| format!("a hand has too many of `{word}`"))?;
            }
            // The rest is known only once all the other entries are in.
            Spot::RestInHand => {}
        }
        Ok(())
    }
}

/// Puts in a side's hand what the diagram lacks of the usual start, but for royal pieces.
///
/// A promoted piece counts as the piece that it was, whose letter is its own without the `+`.
fn give_the_rest(diagram: &mut Diagram, start: &Position<Variant>, side: Side) {
    let game = start.description();
    let letter = |kind: Kind| game.letter(Piece::new(Side::First, kind));
    let whole_set = start.diagram();
    for kind in game.kinds() {
        let own_letter = letter(kind);
        if game.is_royal(kind) || own_letter.starts_with('+') {
            continue;
        }
        let count = |diagram: &Diagram| {
            let all = diagram.pieces().map(|(_, piece)| (piece, 1)).chain(diagram.in_hand());
            let alike = all.filter(|(piece, _)| letter(piece.kind).trim_start_matches('+') == own_letter);
            alike.map(|(_, count)| usize::from(count)).sum::<usize>()
        };
        let missing = count(&whole_set).saturating_sub(count(diagram));
        if let Some(hands) = diagram.extras.hands.get_mut(kind.index()) {
            hands[side.index()] = hands[side.index()].saturating_add(missing as u8);
        }
    }
}
