//! A FEN's first field: the board and the hands.
//!
//! It is read here, and not by the runtime, since Fairy-Stockfish shows `~` in any game and lets the last rank have any
//! length. FENs that rely on both are stored on servers.

use qigen_runtime::internal::{Diagram, Label, Mark};
use qigen_runtime::{Description, Piece, Square, SquareSet};
use qigen_text::excerpt;

use super::{Fault, Verdict};
use crate::options::{Face, Options};

/// What a first field says.
pub(super) struct Placement {
    /// The pieces, the walls and the hands. The other fields are still to be read into it.
    pub diagram: Diagram,
    /// The pieces with a `~`.
    pub promoted: SquareSet,
}

struct Reader<'a> {
    options: &'a Options,
    game: &'a Description,
    placement: Placement,
}

impl Placement {
    pub fn read(field: &str, options: &Options, game: &Description) -> Result<Self, Fault> {
        let ranks = game.grid().ranks();
        let (board, hands) = split_off_hands(field, game);
        let found = board.split('/').count();
        if found != ranks {
            return Err(Fault::new(Verdict::Geometry, format!("{} has {ranks} ranks, not {found}", game.name())));
        }
        let placement = Self { diagram: Diagram::empty(game), promoted: SquareSet::EMPTY };
        let mut reader = Reader { options, game, placement };
        for (rank, text) in (0..ranks).rev().zip(board.split('/')) {
            reader.read_rank(rank, text)?;
        }
        let hands = hands.ok_or_else(|| Fault::new(Verdict::Pocket, "the `[` of the hands is not closed"))?;
        reader.read_hands(hands)?;

        let mut placement = reader.placement;
        // The rules have their own mark for a `~`, where it decides what goes to the hand.
        if options.demotes_victims && game.data().stores.marks[Mark::Changed as usize] {
            *placement.diagram.extras.labelled_mut(Label::CHANGED) = placement.promoted;
        }
        Ok(placement)
    }
}

impl Reader<'_> {
    fn read_rank(&mut self, rank: usize, text: &str) -> Result<(), Fault> {
        let grid = self.game.grid();
        let misfit = || {
            let cause = format!("rank {} (`{}`) does not have {} files", rank + 1, excerpt(text), grid.files());
            Fault::new(Verdict::Geometry, cause)
        };
        let mut file = 0_usize;
        let mut letters = text.chars().peekable();
        while let Some(letter) = letters.next() {
            if let Some(digit) = letter.to_digit(10) {
                let second = letters.next_if(char::is_ascii_digit).and_then(|second| second.to_digit(10));
                file = file.saturating_add(second.map_or(digit, |second| 10 * digit + second) as usize);
                continue;
            }
            let square = grid.square(file, rank).ok_or_else(misfit)?;
            match letter {
                '*' => self.put_wall(square)?,
                '+' => self.put(square, self.piece(letters.next().unwrap_or(letter), Face::Second)?),
                _ => self.put(square, self.piece(letter, Face::First)?),
            }
            let has_tilde = letters.next_if_eq(&'~').is_some();
            // After a wall or a second face, it is passed over.
            if has_tilde && letter.is_ascii_alphabetic() {
                self.placement.promoted.toggle(square);
            }
            file += 1;
        }
        let is_written_last = rank == 0;
        if file == grid.files() || is_written_last { Ok(()) } else { Err(misfit()) }
    }

    fn read_hands(&mut self, text: &str) -> Result<(), Fault> {
        let fault = |cause: String| Fault::new(Verdict::Pocket, cause);
        for letter in text.chars().filter(|&letter| letter != '-') {
            let piece = self.piece(letter, Face::First).map_err(|unknown| fault(unknown.cause))?;
            let counts = self.placement.diagram.extras.hands.get_mut(piece.kind.index());
            let counts = counts.ok_or_else(|| fault(format!("{} has no pieces in hand", self.game.name())))?;
            let count = &mut counts[piece.side.index()];
            *count = count.checked_add(1).ok_or_else(|| fault(format!("a hand holds at most 255 of `{letter}`")))?;
        }
        Ok(())
    }

    fn piece(&self, letter: char, face: Face) -> Result<Piece, Fault> {
        self.options.piece(letter, face).ok_or_else(|| {
            let (verdict, prefix) = match face {
                Face::First => (Verdict::Character, ""),
                Face::Second => (Verdict::PromotedPiece, "+"),
            };
            Fault::new(verdict, format!("`{prefix}{}` is no piece of {}", letter.escape_debug(), self.game.name()))
        })
    }

    fn put(&mut self, square: Square, piece: Piece) {
        self.placement.diagram.cells[square.index()] = Some(piece);
    }

    fn put_wall(&mut self, square: Square) -> Result<(), Fault> {
        if self.game.neutral_name().is_none() {
            let cause = format!("`*` is a wall, and {} has none in its start position or its rules", self.game.name());
            return Err(Fault::new(Verdict::Character, cause));
        }
        self.placement.diagram.extras.add_neutral(None, square);
        Ok(())
    }
}

/// Returns the board and the hands of a first field. The hands are `None` if their bracket is not closed.
fn split_off_hands<'a>(field: &'a str, game: &Description) -> (&'a str, Option<&'a str>) {
    if let Some((board, rest)) = field.split_once('[') {
        return (board, rest.strip_suffix(']'));
    }
    // Lichess writes the hands as one rank more.
    if game.has_hands()
        && field.matches('/').count() == game.grid().ranks()
        && let Some((board, hands)) = field.rsplit_once('/')
    {
        return (board, Some(hands));
    }
    (field, Some(""))
}
