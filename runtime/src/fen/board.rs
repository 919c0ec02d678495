//! A FEN's first field: the board, and the hands after it.

use std::fmt::Write;
use std::ops::Range;

use crate::diagram::Diagram;
use crate::label::Mark;
use crate::{Description, Grid, Piece, Side, Square};
use qigen_text::excerpt;

/// What stands between two layers.
const NEXT_LAYER: &str = "//";
/// What stands before a piece of the second of two overlaid layers, which are written as one.
const OVERLAY: char = '|';
const HOLE: &str = "*";

impl Diagram {
    pub(super) fn read_board(&mut self, game: &Description, field: &str) -> Result<(), String> {
        // A `[` is in no rank, so one that is not closed need only be looked for once the reading has failed.
        let is_unclosed = || field.contains('[') && !field.ends_with(']');
        let unclosed = || "the hands begin with `[`, so the field must end with `]`".to_owned();
        self.read_layers_and_hands(game, field).map_err(|cause| if is_unclosed() { unclosed() } else { cause })
    }

    fn read_layers_and_hands(&mut self, game: &Description, field: &str) -> Result<(), String> {
        let (ranks, layers) = (game.grid().ranks(), written_layers(game.grid()));
        let (board, hands) = match field.strip_suffix(']').and_then(|rest| rest.split_once('[')) {
            Some(parts) => parts,
            // Lichess writes the hands as one rank more.
            None if game.0.stores.hands && layers == 1 && field.matches('/').count() == ranks => {
                field.rsplit_once('/').unwrap_or_default()
            }
            None => (field, ""),
        };
        if layers == 1 {
            self.read_layer(game, 0, board)?;
        } else {
            let found = board.split(NEXT_LAYER).count();
            if found != layers {
                return Err(format!("{} has {layers} layers, joined by `{NEXT_LAYER}`, not {found}", game.name()));
            }
            board.split(NEXT_LAYER).enumerate().try_for_each(|(layer, text)| self.read_layer(game, layer, text))?;
        }
        self.read_hands(game, if hands == "-" { "" } else { hands })
    }

    fn read_layer(&mut self, game: &Description, layer: usize, text: &str) -> Result<(), String> {
        let ranks = game.grid().ranks();
        let read = (0..ranks).rev().try_fold(0, |read, rank| {
            Ok(read + self.read_rank(game, layer, rank, text.get(read..).unwrap_or_default())? + 1)
        });
        if read == Ok(text.len() + 1) {
            return Ok(());
        }
        // A wrong number of ranks explains more than what is wrong in one of them.
        let found = text.split('/').count();
        match read {
            Err(cause) if found == ranks => Err(cause),
            Ok(_) | Err(_) => Err(format!("{} has {ranks} ranks, not {found}", game.name())),
        }
    }

    /// Reads as far as the next `/`, and returns the bytes before that.
    #[inline]
    fn read_rank(&mut self, game: &Description, layer: usize, rank: usize, text: &str) -> Result<usize, String> {
        let squares = squares_of_rank(game.grid(), layer, rank);
        let (mut index, mut read) = (squares.start, 0);
        // Most ranks are read without a search for their end.
        let mut whole_rank = None;
        loop {
            if let Some(cells) = self.cells.get_mut(index..squares.end) {
                let (filled, length) = game.alphabet().read_plain(&text.as_bytes()[read..], cells);
                (index, read) = (index + filled, read + length);
            }
            if text.as_bytes().get(read).is_none_or(|&byte| byte == b'/') {
                break;
            }
            let square = squares.contains(&index).then(|| Square::new(index as u8));
            let rest = &whole_rank.get_or_insert_with(|| up_to_slash(text))[read..];
            let (filled, length) = self.read_token(game, rank, square, rest)?;
            (index, read) = (index + filled, read + length);
        }
        if index != squares.end {
            let (text, count) = (excerpt(&text[..read]), index - squares.start);
            return Err(format!("rank {} (`{text}`) has {count} files, not {}", rank + 1, squares.len()));
        }
        Ok(read)
    }

    /// Reads any gap or piece at the start of the rest of a rank. Returns the squares and the bytes that it takes.
    #[inline(never)]
    fn read_token(
        &mut self,
        game: &Description,
        rank: usize,
        square: Option<Square>,
        text: &str,
    ) -> Result<(usize, usize), String> {
        let digits = &text[..text.bytes().take_while(u8::is_ascii_digit).count()];
        if !digits.is_empty() {
            return match digits.parse::<u8>() {
                Ok(gap) if !digits.starts_with('0') => Ok((gap.into(), digits.len())),
                Ok(_) | Err(_) => Err(format!("`{}` in rank {} is no gap", excerpt(digits), rank + 1)),
            };
        }
        let grid = game.grid();
        let above = text.strip_prefix(OVERLAY).filter(|rest| grid.is_overlaid() && !rest.is_empty());
        let (token, rest) = split_letter(above.unwrap_or(text));
        let is_changed = rest.starts_with('~');
        if let Some(square) = square {
            self.read_square(game, if above.is_some() { grid.above(square) } else { square }, token, is_changed)?;
        }
        Ok((1, text.len() - rest.len() + usize::from(is_changed)))
    }

    fn read_square(&mut self, game: &Description, square: Square, token: &str, is_changed: bool) -> Result<(), String> {
        match game.neutral_of_letter(token).filter(|_| game.squares().contains(square)) {
            Some(neutral) => self.extras.add_neutral(neutral.tag, square),
            None => self.cells[square.index()] = cell(game, token, square)?,
        }
        // Where nothing goes to a hand, what a piece once was makes no difference.
        if is_changed && game.0.stores.marks[Mark::Changed as usize] && self.cells[square.index()].is_some() {
            self.extras.marks[Mark::Changed as usize].toggle(square);
        }
        Ok(())
    }

    pub(super) fn read_hands(&mut self, game: &Description, text: &str) -> Result<(), String> {
        if !text.is_empty() && !game.0.stores.hands {
            return Err(format!("{} has no pieces in hand, so `[{text}]` cannot follow it", game.name()));
        }
        let mut rest = text;
        while !rest.is_empty() {
            let letter;
            (letter, rest) = split_letter(rest);
            let piece = piece(game, letter, || "in hand".to_owned())?;
            if letter.starts_with('+') {
                return Err(format!("a hand holds a piece on its first face, not as `{letter}`"));
            }
            let count = &mut self.extras.hands[piece.kind.index()][piece.side.index()];
            *count = count.checked_add(1).ok_or_else(|| format!("a hand holds at most 255 of `{letter}`"))?;
        }
        Ok(())
    }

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
        let (grid, mut gap) = (game.grid(), 0);
        for square in squares_of_rank(grid, layer, rank).map(|index| Square::new(index as u8)) {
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
            letter.unwrap_or(HOLE).chars().for_each(|c| text.push(c));
            if self.extras.marks[Mark::Changed as usize].contains(shown) && self.cells[shown.index()].is_some() {
                text.push('~');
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

fn written_layers(grid: Grid) -> usize {
    if grid.is_overlaid() { 1 } else { grid.layers() }
}

/// The indices of those that a FEN writes: on hexagons, the upper ranks are shorter at both ends.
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

/// What a token that is no gap puts on its square.
fn cell(game: &Description, token: &str, square: Square) -> Result<Option<Piece>, String> {
    let name = || game.grid().name(square);
    match (token == HOLE, game.squares().contains(square)) {
        (true, false) => Ok(None),
        (true, true) => Err(format!("`*` marks a hole, and {} is none", name())),
        (false, false) => Err(format!("`{token}` stands on {}, which is a hole", name())),
        (false, true) => piece(game, token, || format!("on {}", name())).map(Some),
    }
}

fn piece(game: &Description, token: &str, place: impl Fn() -> String) -> Result<Piece, String> {
    let kind = game.kind_of_letter(token).ok_or_else(|| {
        let letters: Vec<String> = game.kinds().map(|kind| game.letter(Piece::new(Side::First, kind))).collect();
        format!("`{token}` {} is no piece of {}, which has {}", place(), game.name(), letters.join(" "))
    })?;
    Ok(Piece::new(if token.bytes().any(|byte| byte.is_ascii_lowercase()) { Side::Second } else { Side::First }, kind))
}
