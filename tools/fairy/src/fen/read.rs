//! From a FEN to a position.
//!
//! Any field after the board may be missing, and a mark that no piece can use is dropped without a word:
//!
//! ```text
//! BOARD[HANDS]  w     KQkq    e3                   3+3          0                   1            +0+0
//!               turn  rights  en passant, or the   checks left  halfmove clock, or  move number  checks given
//!                             limit of a count                  the plies counted
//! ```

use std::iter::Peekable;
use std::str::FromStr;

use qigen_import::{LICHESS_CHECKS, PieceType};
use qigen_library::{Error, ErrorKind};
use qigen_runtime::internal::{Diagram, Label, MAX_FEN_BYTES, read_squares};
use qigen_runtime::{Description, Position, Side, Square, SquareSet, Variant};
use qigen_text::excerpt;

use super::placement::Placement;
use super::{Fault, Verdict};
use crate::FairyVariant;
use crate::counting::{ELAPSED, LIMIT};
use crate::options::Options;

/// Reads the fields after the board into a diagram.
struct Reader<'a> {
    options: &'a Options,
    game: &'a Description,
    diagram: Diagram,
}

impl FairyVariant {
    /// Returns the position of a FEN, and the squares of its pieces that have been pawns.
    ///
    /// The side that has just moved may be in check, as it is after a last pass in bikjang. A server asks about that
    /// FEN too.
    pub(crate) fn read_fen(&self, fen: &str) -> Result<(Position<Variant>, SquareSet), Error> {
        let game = self.description();
        let rules = self.rules.variant().clone();
        let Some(options) = &self.options else {
            let diagram = Diagram::parse(game, fen)?;
            return Ok((Position::from_diagram_as_drawn(rules, &diagram)?, SquareSet::EMPTY));
        };
        if fen.len() > MAX_FEN_BYTES {
            return Err(Error::new(ErrorKind::Position, format!("a FEN has at most {MAX_FEN_BYTES} bytes")));
        }
        // One space parts two fields, so the third may be empty.
        let mut fields = fen.trim().split(' ').peekable();
        let Placement { diagram, promoted } = Placement::read(fields.next().unwrap_or_default(), options, game)?;
        let mut reader = Reader { options, game, diagram };
        reader.read_turn(fields.find(|field| !field.is_empty()))?;
        reader.read_marks(&mut fields)?;
        reader.read_counters(fields.filter(|field| !field.is_empty()).peekable())?;
        Ok((Position::from_diagram_as_drawn(rules, &reader.diagram)?, promoted))
    }
}

impl Reader<'_> {
    fn read_turn(&mut self, field: Option<&str>) -> Result<(), Fault> {
        self.diagram.turn = match field {
            // Xiangqi's first side is red.
            None | Some("w" | "r") => Side::First,
            Some("b") => Side::Second,
            Some(other) => {
                return Err(Fault::new(Verdict::SideToMove, format!("`{}` is neither `w` nor `b`", excerpt(other))));
            }
        };
        Ok(())
    }

    /// Reads the third and the fourth field, which are both there or both left out. So the `0` of `w - 0 1` is passed
    /// over as a fourth.
    fn read_marks<'t>(&mut self, fields: &mut Peekable<impl Iterator<Item = &'t str>>) -> Result<(), Fault> {
        let Some(letters) = fields.next_if(|field| !starts_with_digit(field)) else { return Ok(()) };
        if self.game.has_label(Label::RIGHTS) && letters != "-" {
            let marked = self.marked_by(letters, Side::First) | self.marked_by(letters, Side::Second);
            *self.diagram.extras.labelled_mut(Label::RIGHTS) = marked;
        }
        let Some(fourth) = fields.next() else { return Ok(()) };
        if starts_with_digit(fourth) {
            if self.options.config.counting_rule().is_some() {
                self.diagram.extras.shared[LIMIT] = parse_number(fourth, Verdict::EnPassant)?;
            }
        } else if fourth != "-" && self.game.has_label(Label::EN_PASSANT) {
            let squares = read_squares(self.game, fourth).map_err(|cause| Fault::new(Verdict::EnPassant, cause))?;
            *self.diagram.extras.labelled_mut(Label::EN_PASSANT) = squares.filter(|square| self.is_en_passant(square));
        }
        Ok(())
    }

    /// Returns the squares of the pieces to which a third field gives one of a side's rights.
    ///
    /// The rules have one mark for castling and for gating. A king bears it for castling only where its rule asks for
    /// that.
    fn marked_by(&self, letters: &str, side: Side) -> SquareSet {
        let square_of = |file| self.options.castling_square(side, file, self.game);
        let holds_a_piece = self.diagram.in_hand().any(|(piece, _)| piece.side == side);
        let castling = &self.options.castling[side.index()];
        let rights = castling.read(letters, holds_a_piece, &|file| self.type_on(square_of(file)?, side));

        let mut files = rights.rooks;
        let king_needs_mark = self.game.data().stores.pairings.iter().any(|pairing| pairing.leader_needs_mark);
        if let Some(king) = rights.king
            && king_needs_mark
            && !files.is_empty()
        {
            files.insert(king);
        }
        if castling.may_gate(holds_a_piece) {
            for gate in rights.gates {
                files.insert(gate);
            }
        }
        files.into_iter().filter_map(square_of).collect()
    }

    /// Whether Fairy-Stockfish keeps a square of the fourth field.
    fn is_en_passant(&self, square: Square) -> bool {
        let is_in_region = self.options.en_passant_regions[self.diagram.turn.index()].contains(square);
        is_in_region && (!self.options.has_orthodox_en_passant || self.can_pawn_take_on(square))
    }

    /// Whether a square is empty, a pawn of the side to move attacks it, and an enemy pawn can just have passed it.
    fn can_pawn_take_on(&self, square: Square) -> bool {
        let side = self.diagram.turn;
        let grid = self.game.grid();
        let backward = if side == Side::First { -1 } else { 1 };
        let [file, rank, layer] = grid.coordinates(square);
        let has_pawn = |owner, files_aside: i32, ranks_back: i32| {
            let at = grid.at([file + files_aside, rank + backward * ranks_back, layer]);
            at.and_then(|at| self.type_on(at, owner)) == Some(PieceType::PAWN)
        };
        let is_attacked = has_pawn(side, -1, 1) || has_pawn(side, 1, 1);
        // After a triple step, the pawn stands two squares beyond the first that it has passed.
        let was_passed = has_pawn(!side, 0, 1) || has_pawn(!side, 0, 2);
        is_attacked && was_passed && self.diagram.cells[square.index()].is_none()
    }

    /// Reads the fields after the fourth.
    fn read_counters<'t>(&mut self, mut fields: Peekable<impl Iterator<Item = &'t str>>) -> Result<(), Fault> {
        let counts_checks = self.options.config.flag("checkCounting");
        if counts_checks && let Some(left) = fields.next_if(|field| field.contains('+')) {
            self.set_checks_left(parse_checks(left)?);
        }
        let clock = fields.next().unwrap_or("0");
        if self.diagram.extras.shared[LIMIT] > 0 {
            self.diagram.extras.shared[ELAPSED] = parse_number(clock, Verdict::Clock)?;
        } else {
            self.diagram.clock = parse_number(clock, Verdict::Clock)?;
        }
        // Many FENs have the move number 0, which Fairy-Stockfish reads as 1.
        self.diagram.move_number = parse_number::<u32>(fields.next().unwrap_or("1"), Verdict::MoveNumber)?.max(1);
        if counts_checks && let Some(given) = fields.next().and_then(|field| field.strip_prefix('+')) {
            self.set_checks_left(parse_checks(given)?.map(|given| LICHESS_CHECKS.saturating_sub(given)));
        }
        Ok(())
    }

    /// Sets the checks that each side has still to give. A game without a true king has no counter for them.
    fn set_checks_left(&mut self, checks: [u16; 2]) {
        if let Some(counter) = self.diagram.extras.counters.first_mut() {
            *counter = checks;
        }
    }

    /// Returns the type of the piece on a square, if it is of this side.
    fn type_on(&self, square: Square, side: Side) -> Option<PieceType> {
        let piece = self.diagram.cells[square.index()].filter(|piece| piece.side == side)?;
        Some(self.options.type_of(piece.kind))
    }
}

pub(super) fn starts_with_digit(field: &str) -> bool {
    field.starts_with(|c: char| c.is_ascii_digit())
}

/// Reads a number, or a dash for 0. Anything else gets the `verdict`.
fn parse_number<T: FromStr + Default>(field: &str, verdict: Verdict) -> Result<T, Fault> {
    if field == "-" {
        return Ok(T::default());
    }
    field.parse().map_err(|_| Fault::new(verdict, format!("`{}` is no number that a counter can hold", excerpt(field))))
}

/// Reads a count of checks for each side: `3+2`.
fn parse_checks(field: &str) -> Result<[u16; 2], Fault> {
    let numbers = field.split_once('+').and_then(|(first, second)| Some([first.parse().ok()?, second.parse().ok()?]));
    numbers.ok_or_else(|| Fault::new(Verdict::CheckCount, format!("`{}` is no count of checks", excerpt(field))))
}
