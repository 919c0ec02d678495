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
    pub is_sfen: bool,
    /// Whether a promoted pawn has its `~` even where no rule asks what it was.
    pub shows_promoted: bool,
    /// See [`Board::count`].
    pub count_started: i32,
}

impl Board {
    pub fn fen(&self, style: FenStyle) -> String {
        self.fen_with_fog(style, SquareSet::EMPTY)
    }

    /// The FEN as the side to move sees it, with `*` on each square that it neither holds nor can move to.
    pub fn fog_fen(&self) -> Result<String, Error> {
        if self.description().grid().layers() > 1 {
            return Err(Error::new(ErrorKind::Argument, "there is no fog for a board of several layers"));
        }
        let targets: SquareSet = self.legal_moves()?.iter().copied().map(Move::target).collect();
        let seen = targets | self.position().side(self.position().turn());
        Ok(self.fen_with_fog(FenStyle::default(), self.description().squares() & !seen))
    }

    fn fen_with_fog(&self, style: FenStyle, fog: SquareSet) -> String {
        let diagram = self.position().diagram();
        let Some(options) = &self.variant.options else { return self.own_fen(&diagram, style, fog) };
        let shows_promoted = style.shows_promoted || options.demotes_victims || options.config.flag("twoBoards");
        let mut text = self.ranks(&diagram, if shows_promoted { self.promoted() } else { SquareSet::EMPTY }, fog);
        if style.is_sfen {
            return text + &self.sfen_fields();
        }
        if options.shows_hands() {
            text.push('[');
            for (piece, count) in Side::BOTH.into_iter().flat_map(|side| self.hand(side)) {
                text += &self.description().letter(piece).repeat(count);
            }
            text.push(']');
        }
        text += if diagram.turn == Side::First { " w " } else { " b " };
        let rights = Side::BOTH.map(|side| self.rights_letters(options, &diagram, side)).concat();
        text += if rights.is_empty() { "-" } else { &rights };

        // Writing to a `String` cannot fail.
        let count = self.count(&diagram.extras, style.count_started);
        let passed = diagram.extras.labelled(Label::EN_PASSANT);
        match &count {
            Some(count) => _ = write!(text, " {}", count.limit),
            None if passed.is_empty() => text += " -",
            None => _ = write!(text, " {}", self.square_names(passed).replace(' ', "")),
        }
        for [first, second] in &diagram.extras.counters {
            _ = write!(text, " {first}+{second}");
        }
        _ = write!(text, " {} {}", count.map_or(diagram.clock.into(), |count| count.elapsed), diagram.move_number);
        text
    }

    /// A game without options has fields that only its own FEN knows.
    fn own_fen(&self, diagram: &Diagram, style: FenStyle, fog: SquareSet) -> String {
        let fen = diagram.fen(self.description());
        let (placement, fields) = fen.split_at(fen.find(['[', ' ']).unwrap_or(fen.len()));
        let placement = if fog.is_empty() { placement.to_owned() } else { self.ranks(diagram, SquareSet::EMPTY, fog) };
        if style.is_sfen { placement + &self.sfen_fields() } else { placement + fields }
    }

    fn ranks(&self, diagram: &Diagram, promoted: SquareSet, fog: SquareSet) -> String {
        let (game, grid) = (self.description(), self.description().grid());
        let stars = fog | diagram.extras.labelled(Label::NEUTRAL);
        let mut text = String::with_capacity(2 * grid.area());
        for rank in (0..grid.ranks()).rev() {
            let mut gap = 0;
            for square in (0..grid.files()).filter_map(|file| grid.square(file, rank)) {
                let piece = diagram.cells[square.index()];
                if piece.is_none() && !stars.contains(square) {
                    gap += 1;
                    continue;
                }
                write_gap(std::mem::take(&mut gap), &mut text);
                match piece.filter(|_| !stars.contains(square)) {
                    Some(piece) => {
                        // To push a letter or two is quicker than to copy them.
                        game.letter_of(piece).chars().for_each(|letter| text.push(letter));
                        if promoted.contains(square) {
                            text.push('~');
                        }
                    }
                    None => text.push('*'),
                }
            }
            write_gap(gap, &mut text);
            if rank > 0 {
                text.push('/');
            }
        }
        text
    }

    fn sfen_fields(&self) -> String {
        let mut hands = String::new();
        for (piece, count) in Side::BOTH.into_iter().flat_map(|side| self.hand(side)) {
            hands.extend((count > 1).then(|| count.to_string()));
            hands += self.description().letter_of(piece);
        }
        let turn = if self.position().turn() == Side::First { 'b' } else { 'w' };
        format!(" {turn} {} {}", if hands.is_empty() { "-" } else { &hands }, self.game_ply() + 1)
    }

    /// A side's rights to castle, short and then long, and then the gates that those do not imply.
    fn rights_letters(&self, options: &Options, diagram: &Diagram, side: Side) -> String {
        let (position, grid) = (self.position(), self.description().grid());
        let marked = diagram.extras.labelled(Label::RIGHTS) & position.side(side);
        if marked.is_empty() {
            return String::new();
        }
        let castling = &options.castling[side.index()];
        let is_king = |square: &Square| {
            let kind = diagram.cells[square.index()].map(|piece| piece.kind);
            grid.rank(*square) as i32 == castling.rank && kind.map(|kind| options.slot(kind)) == castling.king_type
        };
        let rooks = position.castling_rights(side);
        let king = position.side(side).into_iter().find(is_king).filter(|_| !rooks.is_empty());

        let mut letters = String::new();
        for rook in rooks {
            let wing = if Some(rook) > king { 'k' } else { 'q' };
            letters.insert(0, if self.is_960 { grid.letter(grid.file(rook)) } else { wing });
        }
        if castling.may_gate(self.hand(side).next().is_some()) {
            let implied: SquareSet = king.filter(|_| !self.is_960).into_iter().collect();
            letters.extend((marked & !rooks & !implied).into_iter().map(|gate| grid.letter(grid.file(gate))));
        }
        if side == Side::First {
            letters.make_ascii_uppercase();
        }
        letters
    }
}

fn write_gap(squares: u8, text: &mut String) {
    if squares >= 10 {
        text.push(char::from(b'0' + squares / 10));
    }
    if squares > 0 {
        text.push(char::from(b'0' + squares % 10));
    }
}
