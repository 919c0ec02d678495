//! From a FEN to a position.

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
use crate::options::Options;

/// Reads the fields after the board into a diagram.
struct Reader<'a> {
    options: &'a Options,
    game: &'a Description,
    diagram: Diagram,
}

impl FairyVariant {
    /// The position, and its pieces that have been pawns.
    ///
    /// The side that has just moved may be in check, as it is after a last pass in bikjang. A server asks about that FEN too.
    pub(crate) fn read_fen(&self, fen: &str) -> Result<(Position<Variant>, SquareSet), Error> {
        let (game, rules) = (self.description(), self.rules.variant().clone());
        let Some(options) = &self.options else {
            return Ok((Position::from_diagram_as_drawn(rules, &Diagram::parse(game, fen)?)?, SquareSet::EMPTY));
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
            None | Some("w" | "r") => Side::First,
            Some("b") => Side::Second,
            Some(other) => {
                return Err(Fault::new(Verdict::SideToMove, format!("`{}` is neither `w` nor `b`", excerpt(other))));
            }
        };
        Ok(())
    }

    /// The third and the fourth field are both there, or both left out. So the `0` of `w - 0 1` is passed over as a fourth.
    fn read_marks<'t>(&mut self, fields: &mut Peekable<impl Iterator<Item = &'t str>>) -> Result<(), Fault> {
        let Some(letters) = fields.next_if(|field| !starts_with_digit(field)) else { return Ok(()) };
        if self.game.has_label(Label::RIGHTS) && letters != "-" {
            let marked = self.marked_by(letters, Side::First) | self.marked_by(letters, Side::Second);
            *self.diagram.extras.labelled_mut(Label::RIGHTS) = marked;
        }
        match fields.next() {
            Some(limit) if starts_with_digit(limit) && self.options.config.counting_rule().is_some() => {
                self.diagram.extras.shared[0] = number(limit, Verdict::EnPassant)?;
            }
            Some(squares)
                if squares != "-" && !starts_with_digit(squares) && self.game.has_label(Label::EN_PASSANT) =>
            {
                let squares =
                    read_squares(self.game, squares).map_err(|cause| Fault::new(Verdict::EnPassant, cause))?;
                *self.diagram.extras.labelled_mut(Label::EN_PASSANT) = squares.filter(|at| self.is_en_passant(at));
            }
            Some(_) | None => {}
        }
        Ok(())
    }

    /// The rules have one mark for both rights. A king bears it for castling only where pieces may gate.
    fn marked_by(&self, letters: &str, side: Side) -> SquareSet {
        let square_of = |file| self.options.castling_square(side, file, self.game);
        let holds_a_piece = self.diagram.in_hand().any(|(piece, _)| piece.side == side);
        let castling = &self.options.castling[side.index()];
        let rights = castling.read(letters, holds_a_piece, &|file| self.type_on(square_of(file)?, side));
        let king_needs_mark = self.game.data().stores.pairings.iter().any(|pairing| pairing.is_mutual);
        let king = rights.king.filter(|_| king_needs_mark && !rights.rooks.is_empty());
        let gates = rights.gates.iter().filter(|_| castling.may_gate(holds_a_piece));
        rights.rooks.iter().chain(gates).copied().chain(king).filter_map(square_of).collect()
    }

    /// Among predefined pawns, a square counts only if one attacks it and an enemy one has passed it.
    fn is_en_passant(&self, square: Square) -> bool {
        let (side, grid) = (self.diagram.turn, self.game.grid());
        let forward = if side == Side::First { 1 } else { -1 };
        let [file, rank, layer] = grid.coordinates(square);
        let has_pawn = |owner, files: i32, ranks: i32| {
            let at = grid.at([file + files, rank + forward * ranks, layer]);
            at.and_then(|at| self.type_on(at, owner)) == Some(PieceType::PAWN)
        };
        let is_attacked = has_pawn(side, -1, -1) || has_pawn(side, 1, -1);
        let was_passed = has_pawn(!side, 0, -1) || has_pawn(!side, 0, -2);
        let is_plausible = is_attacked && was_passed && self.diagram.cells[square.index()].is_none();
        self.options.en_passant_regions[side.index()].contains(square)
            && (self.options.has_custom_en_passant || is_plausible || !self.has_only_predefined_pawns())
    }

    /// Whether no custom piece has a first move, which would leave a trail too.
    fn has_only_predefined_pawns(&self) -> bool {
        self.options.config.pieces.iter().all(|(slot, piece)| !slot.is_custom() || !piece.betza.contains('i'))
    }

    fn read_counters<'t>(&mut self, mut fields: Peekable<impl Iterator<Item = &'t str>>) -> Result<(), Fault> {
        let counts_checks = self.options.config.flag("checkCounting");
        let mut checks = fields.next_if(|field| counts_checks && field.contains('+')).map(pair).transpose()?;
        let clock = fields.next().unwrap_or("0");
        if self.diagram.extras.shared[0] > 0 {
            self.diagram.extras.shared[1] = number(clock, Verdict::Clock)?;
        } else {
            self.diagram.clock = number(clock, Verdict::Clock)?;
        }
        self.diagram.move_number = number::<u32>(fields.next().unwrap_or("1"), Verdict::MoveNumber)?.max(1);
        if let Some(given) = fields.next().and_then(|field| field.strip_prefix('+')).filter(|_| counts_checks) {
            checks = Some(pair(given)?.map(|given| LICHESS_CHECKS.saturating_sub(given)));
        }
        if let Some((counter, checks)) = self.diagram.extras.counters.first_mut().zip(checks) {
            *counter = checks;
        }
        Ok(())
    }

    fn type_on(&self, square: Square, side: Side) -> Option<PieceType> {
        let piece = self.diagram.cells[square.index()].filter(|piece| piece.side == side)?;
        Some(self.options.slot(piece.kind))
    }
}

pub(super) fn starts_with_digit(field: &str) -> bool {
    field.starts_with(|c: char| c.is_ascii_digit())
}

/// A dash is 0.
fn number<T: FromStr + Default>(field: &str, verdict: Verdict) -> Result<T, Fault> {
    if field == "-" {
        return Ok(T::default());
    }
    field.parse().map_err(|_| Fault::new(verdict, format!("`{}` is no number that a counter can hold", excerpt(field))))
}

/// Reads `3+2`.
fn pair(field: &str) -> Result<[u16; 2], Fault> {
    let numbers = field.split_once('+').and_then(|(first, second)| Some([first.parse().ok()?, second.parse().ok()?]));
    numbers.ok_or_else(|| Fault::new(Verdict::CheckCount, format!("`{}` is no count of checks", excerpt(field))))
}
