//! A FEN's first field: the board, and the hands after it.
//!
//! The ranks come from the top down, with `/` between them. A rank is a row of tokens, from the first file to the last:
//!
//! | Token | Meaning |
//! |---|---|
//! | `3`, `12` | A *gap*: so many empty squares |
//! | `R`, `r`, `+P`, `N'` | A piece: in capitals the first side's, unless the letter is a neutral piece's |
//! | `Q~` | A piece that has changed its kind, and would go to a hand as what it was |
//! | `*` | A hole in the board, or a neutral piece that has no letter |
//! | `\|R` | A piece on the second of two overlaid layers |
//!
//! The hands follow in brackets, with a letter for each piece: `[PPn]`.
//!
//! Nearly every token is one byte. The game's `Alphabet` reads runs of those from a table, and only the others come to
//! `read_token`, which is also where mistakes are found.

use std::fmt::Write;
use std::ops::Range;

use super::needs_first_face;
use crate::description::Progress;
use crate::diagram::Diagram;
use crate::label::Mark;
use crate::{Description, Grid, Piece, Side, Square};
use qigen_text::excerpt;

/// What stands between two layers.
const NEXT_LAYER: &str = "//";
/// What stands before a piece of the second of two overlaid layers, which are written as one.
const OVERLAY: char = '|';
/// What stands for a square that is not on the board.
const HOLE: &str = "*";
/// What follows a piece that bears [`Mark::Changed`].
const CHANGED: char = '~';

impl Diagram {
    /// Reads the first field into a diagram that is empty.
    pub(super) fn read_board(&mut self, game: &Description, field: &str) -> Result<(), String> {
        let (board, hands) = split_hands(game, field);
        let read = self.read_layers(game, board).and_then(|()| self.read_hands(game, hands));
        // A `[` is in no rank, so one that is not closed need only be looked for once the reading has failed.
        if read.is_err() && field.contains('[') && !field.ends_with(']') {
            return Err("the hands begin with `[`, so the field must end with `]`".to_owned());
        }
        read
    }

    fn read_layers(&mut self, game: &Description, board: &str) -> Result<(), String> {
        let layers = written_layers(game.grid());
        if layers == 1 {
            return self.read_layer(game, 0, board);
        }
        let found = board.split(NEXT_LAYER).count();
        if found != layers {
            return Err(format!("{} has {layers} layers, joined by `{NEXT_LAYER}`, not {found}", game.name()));
        }
        for (layer, text) in board.split(NEXT_LAYER).enumerate() {
            self.read_layer(game, layer, text)?;
        }
        Ok(())
    }

    fn read_layer(&mut self, game: &Description, layer: usize, text: &str) -> Result<(), String> {
        let read = self.read_ranks(game, layer, text);
        if read == Ok(text.len()) {
            return Ok(());
        }
        // A wrong number of ranks explains more than what is wrong in one of them.
        let ranks = game.grid().ranks();
        let found = text.split('/').count();
        match read {
            Err(cause) if found == ranks => Err(cause),
            Ok(_) | Err(_) => Err(format!("{} has {ranks} ranks, not {found}", game.name())),
        }
    }

    /// Reads as many ranks as a layer has, and returns the bytes that they take with a `/` between each two.
    #[inline]
    fn read_ranks(&mut self, game: &Description, layer: usize, text: &str) -> Result<usize, String> {
        let mut start = 0;
        for rank in (0..game.grid().ranks()).rev() {
            let length = self.read_rank(game, layer, rank, text.get(start..).unwrap_or_default())?;
            start += length + "/".len();
        }
        Ok(start - "/".len())
    }

    /// Reads as far as the next `/`, and returns the bytes before that.
    #[inline]
    fn read_rank(&mut self, game: &Description, layer: usize, rank: usize, text: &str) -> Result<usize, String> {
        let squares = squares_of_rank(game.grid(), layer, rank);
        let mut done = Progress::default();
        // Most ranks are read without a search for their end.
        let mut whole_rank = None;
        loop {
            // There is no such range once the rank has run past its last file.
            if let Some(cells) = self.cells.get_mut(squares.start + done.squares..squares.end) {
                done += game.alphabet().read_plain(&text.as_bytes()[done.bytes..], cells);
            }
            if text.as_bytes().get(done.bytes).is_none_or(|&byte| byte == b'/') {
                break;
            }
            let index = squares.start + done.squares;
            let square = squares.contains(&index).then(|| Square::new(index as u8));
            let rest = &whole_rank.get_or_insert_with(|| up_to_slash(text))[done.bytes..];
            done += self.read_token(game, rank, square, rest)?;
        }
        if done.squares != squares.len() {
            let text = excerpt(&text[..done.bytes]);
            return Err(format!("rank {} (`{text}`) has {} files, not {}", rank + 1, done.squares, squares.len()));
        }
        Ok(done.bytes)
    }

    /// Reads the one token with which the rest of a rank begins.
    ///
    /// `square` is `None` once the rank has run past its last file. The token is then only measured, so that the error
    /// can say how many files the rank has.
    #[inline(never)]
    fn read_token(
        &mut self,
        game: &Description,
        rank: usize,
        square: Option<Square>,
        text: &str,
    ) -> Result<Progress, String> {
        let digits = &text[..text.bytes().take_while(u8::is_ascii_digit).count()];
        if !digits.is_empty() {
            return match digits.parse::<u8>() {
                Ok(gap) if !digits.starts_with('0') => Ok(Progress { squares: gap.into(), bytes: digits.len() }),
                Ok(_) | Err(_) => Err(format!("`{}` in rank {} is no gap", excerpt(digits), rank + 1)),
            };
        }
        let grid = game.grid();
        let above = text.strip_prefix(OVERLAY).filter(|rest| grid.is_overlaid() && !rest.is_empty());
        let (token, rest) = split_letter(above.unwrap_or(text));
        let is_changed = rest.starts_with(CHANGED);
        if let Some(square) = square {
            let square = if above.is_some() { grid.above(square) } else { square };
            self.read_square(game, square, token)?;
            // Where nothing goes to a hand, what a piece once was makes no difference.
            if is_changed && game.0.stores.marks[Mark::Changed as usize] && self.cells[square.index()].is_some() {
                self.extras.marks[Mark::Changed as usize].toggle(square);
            }
        }
        Ok(Progress { squares: 1, bytes: text.len() - rest.len() + usize::from(is_changed) })
    }

    /// Puts on a square what a token that is no gap stands for.
    fn read_square(&mut self, game: &Description, square: Square, token: &str) -> Result<(), String> {
        let name = || game.grid().name(square);
        if !game.squares().contains(square) {
            return if token == HOLE {
                Ok(())
            } else {
                Err(format!("`{token}` stands on {}, which is a hole", name()))
            };
        }
        match game.neutral_of_letter(token) {
            Some(neutral) => self.extras.add_neutral(neutral.tag, square),
            None if token == HOLE => return Err(format!("`*` marks a hole, and {} is none", name())),
            None => self.cells[square.index()] = Some(read_piece(game, token, || format!("on {}", name()))?),
        }
        Ok(())
    }

    /// Adds a piece to a hand for each letter of the text.
    pub(super) fn read_hands(&mut self, game: &Description, text: &str) -> Result<(), String> {
        if !text.is_empty() && !game.0.stores.hands {
            return Err(format!("{} has no pieces in hand, so `[{text}]` cannot follow it", game.name()));
        }
        let mut rest = text;
        while !rest.is_empty() {
            let letter;
            (letter, rest) = split_letter(rest);
            let piece = read_piece(game, letter, || "in hand".to_owned())?;
            if letter.starts_with('+') {
                return Err(needs_first_face(letter));
            }
            let count = &mut self.extras.hands[piece.kind.index()][piece.side.index()];
            *count = count.checked_add(1).ok_or_else(|| format!("a hand holds at most 255 of `{letter}`"))?;
        }
        Ok(())
    }

    /// Adds the first field to a text.
    pub(super) fn write_board(&self, game: &Description, text: &mut String) {
        for layer in 0..written_layers(game.grid()) {
            if layer > 0 {
                *text += NEXT_LAYER;
            }
            for rank in (0..game.grid().ranks()).rev() {
                self.write_rank(game, layer, rank, text);
                if rank > 0 {
                    text.push('/');
                }
            }
        }
        if game.0.stores.hands {
            text.push('[');
            for (piece, count) in self.in_hand() {
                text.extend(std::iter::repeat_n(game.alphabet().letter(piece), count.into()));
            }
            text.push(']');
        }
    }

    fn write_rank(&self, game: &Description, layer: usize, rank: usize, text: &mut String) {
        let grid = game.grid();
        let mut gap = 0;
        for square in squares_of_rank(grid, layer, rank).map(|index| Square::new(index as u8)) {
            // Of overlaid layers, at most one has a piece on this file and rank.
            let is_above = grid.is_overlaid() && self.letter_on(game, square).is_none();
            let shown = if is_above { grid.above(square) } else { square };
            let letter = self.letter_on(game, shown);
            if letter.is_none() && game.0.squares.contains(square) {
                gap += 1;
                continue;
            }
            write_gap(std::mem::take(&mut gap), text);
            if is_above && letter.is_some() {
                text.push(OVERLAY);
            }
            // To push a letter or two is quicker than to copy them.
            for c in letter.unwrap_or(HOLE).chars() {
                text.push(c);
            }
            if self.extras.marks[Mark::Changed as usize].contains(shown) && self.cells[shown.index()].is_some() {
                text.push(CHANGED);
            }
        }
        write_gap(gap, text);
    }

    /// The letter of the piece on a square, if there is one.
    #[inline]
    fn letter_on<'a>(&self, game: &'a Description, square: Square) -> Option<&'a str> {
        match self.cells[square.index()] {
            Some(piece) => Some(game.alphabet().letter(piece)),
            None => self.extras.neutral_on(game, square).map(|neutral| &*neutral.letter),
        }
    }
}

/// Divides the first field into the board and the letters of the hands.
fn split_hands<'a>(game: &Description, field: &'a str) -> (&'a str, &'a str) {
    // Lichess writes the hands as one rank more.
    let has_rank_for_hands =
        || game.0.stores.hands && written_layers(game.grid()) == 1 && field.matches('/').count() == game.grid().ranks();
    let (board, hands) = match field.strip_suffix(']').and_then(|rest| rest.split_once('[')) {
        Some(parts) => parts,
        None if has_rank_for_hands() => field.rsplit_once('/').unwrap_or_default(),
        None => (field, ""),
    };
    // Some programs write `[-]` for empty hands.
    (board, if hands == "-" { "" } else { hands })
}

fn write_gap(squares: u8, text: &mut String) {
    match squares {
        0 => {}
        1..=9 => text.push(char::from(b'0' + squares)),
        _ => _ = write!(text, "{squares}"),
    }
}

fn up_to_slash(text: &str) -> &str {
    &text[..text.bytes().position(|byte| byte == b'/').unwrap_or(text.len())]
}

/// How many layers the field has. Overlaid ones are written as one.
fn written_layers(grid: Grid) -> usize {
    if grid.is_overlaid() { 1 } else { grid.layers() }
}

/// The indices of the squares that a FEN writes for a rank. On hexagons, the upper ranks are shorter at both ends.
#[inline]
fn squares_of_rank(grid: Grid, layer: usize, rank: usize) -> Range<usize> {
    let first = (layer * grid.ranks() + rank) * grid.files();
    let margin = (rank + 1).saturating_sub(grid.height(0));
    first + margin..first + grid.files() - margin
}

/// Takes one character off a text, with any `+` before it and any `'` after it.
fn split_letter(text: &str) -> (&str, &str) {
    let mut rest = text.strip_prefix('+').unwrap_or(text).chars();
    rest.next();
    let rest = rest.as_str().strip_prefix('\'').unwrap_or(rest.as_str());
    text.split_at(text.len() - rest.len())
}

/// The piece that a letter stands for. `place` says where it was found, for an error.
fn read_piece(game: &Description, token: &str, place: impl Fn() -> String) -> Result<Piece, String> {
    let Some(kind) = game.kind_of_letter(token) else {
        let letters: Vec<String> = game.kinds().map(|kind| game.letter(Piece::new(Side::First, kind))).collect();
        return Err(format!("`{token}` {} is no piece of {}, which has {}", place(), game.name(), letters.join(" ")));
    };
    let side = if token.bytes().any(|byte| byte.is_ascii_lowercase()) { Side::Second } else { Side::First };
    Ok(Piece::new(side, kind))
}
