//! From a position to a FEN.

use std::fmt::Write;

use qigen_library::{Error, ErrorKind};
use qigen_runtime::internal::{Diagram, Label};
use qigen_runtime::{Move, Side, Square, SquareSet};

use crate::Board;
use crate::options::Options;

/// The ways in which a caller may want a FEN written.
#[derive(Clone, Copy, Default)]
pub struct FenStyle {
    /// Whether the fields after the board are those of shogi's SFEN.
    pub is_sfen: bool,
    /// Whether a promoted pawn has its `~` even where no rule asks what it was.
    pub shows_promoted: bool,
    /// The ply at which a player started a count, as the module `counting` tells.
    pub count_started: i32,
}

impl Board {
    pub fn fen(&self, style: FenStyle) -> String {
        self.fen_with_fog(style, SquareSet::EMPTY)
    }

    /// Returns the FEN as the side to move sees it, with `*` on each square that it neither holds nor can move to.
    pub fn fog_fen(&self) -> Result<String, Error> {
        if self.description().grid().layers() > 1 {
            return Err(Error::new(ErrorKind::Argument, "there is no fog for a board of several layers"));
        }
        let targets: SquareSet = self.legal_moves()?.iter().copied().map(Move::target).collect();
        let seen = targets | self.position().side(self.position().turn());
        Ok(self.fen_with_fog(FenStyle::default(), self.description().squares() & !seen))
    }

    /// Returns the FEN with `*` on each square of the `fog`.
    fn fen_with_fog(&self, style: FenStyle, fog: SquareSet) -> String {
        let diagram = self.position().diagram();
        let Some(options) = &self.variant.options else { return self.own_fen(&diagram, style, fog) };
        let shows_promoted = style.shows_promoted || options.demotes_victims || options.config.flag("twoBoards");
        let promoted = if shows_promoted { self.promoted() } else { SquareSet::EMPTY };
        let mut text = self.ranks(&diagram, promoted, fog);
        if style.is_sfen {
            return text + &self.sfen_fields();
        }
        if options.shows_hands() {
            self.write_hands(&mut text);
        }
        text += if diagram.turn == Side::First { " w " } else { " b " };
        let rights = Side::BOTH.map(|side| self.rights_letters(options, &diagram, side)).concat();
        text += if rights.is_empty() { "-" } else { &rights };
        self.write_last_fields(&diagram, style.count_started, &mut text);
        text
    }

    fn write_hands(&self, text: &mut String) {
        text.push('[');
        for (piece, count) in Side::BOTH.into_iter().flat_map(|side| self.hand(side)) {
            *text += &self.description().letter(piece).repeat(count);
        }
        text.push(']');
    }

    /// Writes the fields from the fourth on. A count takes the places of the en passant squares and of the clock.
    fn write_last_fields(&self, diagram: &Diagram, count_started: i32, text: &mut String) {
        let count = self.count(&diagram.extras, count_started);
        let en_passant = diagram.extras.labelled(Label::EN_PASSANT);
        // Writing to a `String` cannot fail.
        match &count {
            Some(count) => _ = write!(text, " {}", count.limit),
            None if en_passant.is_empty() => *text += " -",
            None => _ = write!(text, " {}", self.square_names(en_passant).replace(' ', "")),
        }
        for [first, second] in &diagram.extras.counters {
            _ = write!(text, " {first}+{second}");
        }
        let clock = count.map_or(diagram.clock.into(), |count| count.elapsed);
        _ = write!(text, " {clock} {}", diagram.move_number);
    }

    /// Returns the FEN of a game without options, which may have fields that only its own FEN knows.
    fn own_fen(&self, diagram: &Diagram, style: FenStyle, fog: SquareSet) -> String {
        let fen = diagram.fen(self.description());
        let (placement, fields) = fen.split_at(fen.find(['[', ' ']).unwrap_or(fen.len()));
        let placement = if fog.is_empty() { placement.to_owned() } else { self.ranks(diagram, SquareSet::EMPTY, fog) };
        if style.is_sfen { placement + &self.sfen_fields() } else { placement + fields }
    }

    /// Returns the board, with `~` after the `promoted` pieces, and `*` for each wall and each square of the `fog`.
    fn ranks(&self, diagram: &Diagram, promoted: SquareSet, fog: SquareSet) -> String {
        let game = self.description();
        let grid = game.grid();
        let stars = fog | diagram.extras.labelled(Label::NEUTRAL);
        let mut text = String::with_capacity(2 * grid.area());
        for rank in (0..grid.ranks()).rev() {
            let mut gap = 0;
            for square in (0..grid.files()).filter_map(|file| grid.square(file, rank)) {
                if stars.contains(square) {
                    write_gap(std::mem::take(&mut gap), &mut text);
                    text.push('*');
                } else if let Some(piece) = diagram.cells[square.index()] {
                    write_gap(std::mem::take(&mut gap), &mut text);
                    // To push a letter or two is quicker than to copy them.
                    for letter in game.letter_of(piece).chars() {
                        text.push(letter);
                    }
                    if promoted.contains(square) {
                        text.push('~');
                    }
                } else {
                    gap += 1;
                }
            }
            write_gap(gap, &mut text);
            if rank > 0 {
                text.push('/');
            }
        }
        text
    }

    /// Returns what follows the board in an SFEN: the turn, where `b` is the first side's, the hands, and the ply's
    /// number.
    fn sfen_fields(&self) -> String {
        let mut hands = String::new();
        for (piece, count) in Side::BOTH.into_iter().flat_map(|side| self.hand(side)) {
            if count > 1 {
                hands += &count.to_string();
            }
            hands += self.description().letter_of(piece);
        }
        let turn = if self.position().turn() == Side::First { 'b' } else { 'w' };
        format!(" {turn} {} {}", if hands.is_empty() { "-" } else { &hands }, self.game_ply() + 1)
    }

    /// Returns a side's rights to castle, short and then long, and then the gates that those do not imply.
    fn rights_letters(&self, options: &Options, diagram: &Diagram, side: Side) -> String {
        let position = self.position();
        let grid = self.description().grid();
        let marked = diagram.extras.labelled(Label::RIGHTS) & position.side(side);
        if marked.is_empty() {
            return String::new();
        }
        let castling = &options.castling[side.index()];
        let is_king = |square: &Square| {
            let kind = diagram.cells[square.index()].map(|piece| piece.kind);
            grid.rank(*square) as i32 == castling.rank && kind.map(|kind| options.type_of(kind)) == castling.king_type
        };
        let rooks = position.castling_rights(side);
        let king = if rooks.is_empty() { None } else { position.side(side).into_iter().find(is_king) };

        let mut letters = String::new();
        for rook in rooks {
            let wing = if Some(rook) > king { 'k' } else { 'q' };
            letters.insert(0, if self.is_960 { grid.letter(grid.file(rook)) } else { wing });
        }
        if castling.may_gate(self.hand(side).next().is_some()) {
            // A right to castle implies its partner's gate, and a wing's letter the king's too.
            let implied = match king {
                Some(king) if !self.is_960 => rooks | SquareSet::single(king),
                Some(_) | None => rooks,
            };
            letters.extend((marked & !implied).into_iter().map(|gate| grid.letter(grid.file(gate))));
        }
        if side == Side::First {
            letters.make_ascii_uppercase();
        }
        letters
    }
}

/// Writes the number of some empty squares, unless there are none. This is quicker than `write!`.
fn write_gap(squares: u8, text: &mut String) {
    if squares >= 10 {
        text.push(char::from(b'0' + squares / 10));
    }
    if squares > 0 {
        text.push(char::from(b'0' + squares % 10));
    }
}
