//! `validate_fen`. Of several faults, programs expect the one that Fairy-Stockfish meets first, so the order counts.

use qigen_import::PieceType;
use qigen_library::internal::bounded;
use qigen_runtime::internal::Diagram;
use qigen_runtime::{Description, FenField, Piece, Position, Side, Square};

use super::Verdict;
use super::placement::Placement;
use super::read::starts_with_digit;
use crate::FairyVariant;
use crate::options::Options;

/// Without a count of checks.
const USUAL_FIELDS: usize = 6;

type Checked = Result<(), Verdict>;

struct Validator<'a> {
    options: &'a Options,
    game: &'a Description,
    diagram: Diagram,
    start: Diagram,
}

impl FairyVariant {
    /// A FEN that passes can be played from.
    pub fn validate_fen(&self, fen: &str, is_960: bool) -> Verdict {
        let checked = match &self.options {
            _ if fen.is_empty() => Err(Verdict::Empty),
            Some(options) => self.check_by_options(fen, is_960, options),
            None => self.check_by_rules(fen),
        };
        checked.err().unwrap_or(Verdict::Ok)
    }

    fn check_by_options(&self, fen: &str, is_960: bool, options: &Options) -> Checked {
        let (game, config) = (self.description(), &options.config);
        let fields: Vec<&str> = fen.split_terminator(' ').take(USUAL_FIELDS + 2).collect();
        require(fields.len() <= USUAL_FIELDS + usize::from(config.flag("checkCounting")), Verdict::NumberOfFields)?;
        let placement = fields.first().copied().unwrap_or_default();
        check_characters(placement, options)?;
        let read = |field| Placement::read(field, options, game).map(|it| it.diagram).map_err(|fault| fault.verdict);
        let start = read(config.start_fen().split(' ').next().unwrap_or_default())?;
        let validator = Validator { options, game, diagram: read(placement)?, start };

        validator.check_kings()?;
        require(fields.get(1).is_none_or(|turn| turn.starts_with(['w', 'b'])), Verdict::SideToMove)?;
        let has_marks = !(matches!(fields.len(), 4 | 5) && starts_with_digit(fields[2]));
        if let Some(letters) = fields.get(2).filter(|_| has_marks && config.flag("castling")) {
            validator.check_rights(letters, is_960)?;
        }
        let has_en_passant = config.flag("doubleStep") && config.pieces.contains_key(&PieceType::PAWN);
        if let Some(square) = fields.get(3).filter(|_| has_marks && has_en_passant) {
            let is_square =
                matches!(square.as_bytes(), [file, rank] if file.is_ascii_alphabetic() && rank.is_ascii_digit());
            require(*square == "-" || is_square, Verdict::EnPassant)?;
        }
        let counters = fields.get(if has_marks { 4 } else { 2 }..).unwrap_or_default();
        check_counters(counters, config.flag("checkCounting"))?;
        // What is left is what Fairy-Stockfish lets pass and then misreads, such as a number that is too large.
        match bounded(|| self.read_fen(fen)) {
            Ok(Ok(_)) => Ok(()),
            Ok(Err(_)) | Err(_) => Err(Verdict::Character),
        }
    }

    /// The strict reading of the game's own FEN.
    fn check_by_rules(&self, fen: &str) -> Checked {
        let read = bounded(|| Position::from_fen_strict(self.rules.variant().clone(), fen));
        read.map_err(|_| Verdict::Geometry)?.map(drop).map_err(|error| match error.field() {
            FenField::Turn => Verdict::SideToMove,
            FenField::Rights => Verdict::Castling,
            FenField::EnPassant => Verdict::EnPassant,
            FenField::Counter => Verdict::CheckCount,
            FenField::Clock => Verdict::Clock,
            FenField::MoveNumber => Verdict::MoveNumber,
            FenField::Position => Verdict::NumberOfKings,
            FenField::Hands => Verdict::Pocket,
            _ => Verdict::Geometry,
        })
    }
}

impl Validator<'_> {
    fn check_kings(&self) -> Checked {
        if !self.options.config.pieces.contains_key(&PieceType::KING) {
            return Ok(());
        }
        for side in Side::BOTH {
            let count = |diagram: &Diagram| {
                let held = diagram.in_hand().filter(|&(piece, _)| self.is(piece, side, |slot| slot == PieceType::KING));
                let on_board = self.squares(diagram, side, |slot| slot == PieceType::KING).len();
                on_board + held.map(|(_, count)| usize::from(count)).sum::<usize>()
            };
            require(count(&self.diagram) == count(&self.start), Verdict::NumberOfKings)?;
        }
        let grid = self.game.grid();
        let kings = Side::BOTH.map(|side| self.squares(&self.diagram, side, |slot| slot == PieceType::KING).pop());
        let [Some(first), Some(second)] = kings else { return Ok(()) };
        let are_neighbours =
            grid.file(first).abs_diff(grid.file(second)) <= 1 && grid.rank(first).abs_diff(grid.rank(second)) <= 1;
        require(!are_neighbours || self.options.config.has_unusual_king(), Verdict::TouchingKings)
    }

    fn check_rights(&self, field: &str, is_960: bool) -> Checked {
        require(field.chars().all(|c| c == '-' || c.is_ascii_alphabetic()), Verdict::Castling)?;
        let config = &self.options.config;
        let has_fixed_start = !is_960 && !config.flag("chess960") && !config.flag("castlingDroppedPiece");
        let is_sound = |letter: char| {
            let side = if letter.is_ascii_uppercase() { Side::First } else { Side::Second };
            let letter = letter.to_ascii_lowercase();
            self.is_borne_out(letter, side) && (!has_fixed_start || self.is_unmoved(letter, side))
        };
        require(field.chars().filter(|&c| c != '-').all(is_sound), Verdict::Castling)
    }

    /// A wing needs the king and a partner on the castling rank, and a file any piece there.
    fn is_borne_out(&self, letter: char, side: Side) -> bool {
        let grid = self.game.grid();
        let is_on_rank = |square: &Square| grid.rank(*square) as i32 == self.options.castling[side.index()].rank;
        if !matches!(letter, 'k' | 'q') {
            let file = grid.file_of_letter(letter);
            return self.diagram.pieces().any(|(square, _)| is_on_rank(&square) && Some(grid.file(square)) == file);
        }
        let Some(king) = self.castling_king(&self.diagram, side).filter(is_on_rank) else { return false };
        self.rooks(&self.diagram, side).iter().any(|rook| is_on_rank(rook) && (*rook > king) == (letter == 'k'))
    }

    /// Any right needs the king on its first square, and a wing that wing's partner too.
    fn is_unmoved(&self, letter: char, side: Side) -> bool {
        let first_rooks = self.rooks(&self.start, side);
        let rook = match letter {
            'q' => first_rooks.first(),
            'k' => first_rooks.last(),
            _ => None,
        };
        self.castling_king(&self.diagram, side) == self.castling_king(&self.start, side)
            && rook.is_none_or(|rook| self.rooks(&self.diagram, side).contains(rook))
    }

    fn castling_king(&self, diagram: &Diagram, side: Side) -> Option<Square> {
        let king_type = self.options.castling[side.index()].king_type;
        self.squares(diagram, side, |slot| Some(slot) == king_type).first().copied()
    }

    fn rooks(&self, diagram: &Diagram, side: Side) -> Vec<Square> {
        self.squares(diagram, side, |slot| self.options.castling[side.index()].rook_types.contains(slot))
    }

    fn squares(&self, diagram: &Diagram, side: Side, is_wanted: impl Fn(PieceType) -> bool) -> Vec<Square> {
        diagram.pieces().filter(|&(_, piece)| self.is(piece, side, &is_wanted)).map(|(square, _)| square).collect()
    }

    fn is(&self, piece: Piece, side: Side, is_wanted: impl Fn(PieceType) -> bool) -> bool {
        piece.side == side && is_wanted(self.options.slot(piece.kind))
    }
}

fn check_characters(placement: &str, options: &Options) -> Checked {
    let config = &options.config;
    let has_faces = config.pieces.keys().any(|&slot| config.promoted(slot).is_some());
    let has_promotions = !config.types_for_either("promotionPieceTypes").is_empty();
    let is_known = |c: char| match c {
        '0'..='9' | '/' | '*' => true,
        '+' => has_faces,
        '~' => has_promotions,
        '[' | '-' | ']' => options.shows_hands(),
        _ => config.type_in_fen(c).is_some(),
    };
    require(placement.chars().all(is_known), Verdict::Character)?;
    let mut after_pluses = placement.split('+').skip(1).filter_map(|rest| config.type_in_fen(rest.chars().next()?));
    require(after_pluses.all(|slot| config.promoted(slot).is_some()), Verdict::PromotedPiece)
}

/// The fields after the marks: perhaps a count of checks, at either end, and the clock and the move number.
fn check_counters(fields: &[&str], counts_checks: bool) -> Checked {
    let is_checks_left = |field: &str| matches!(field.as_bytes(), [b'0'..=b'9', _, b'0'..=b'9']);
    let is_checks_given = |field: &str| matches!(field.as_bytes(), [_, b'0'..=b'3', _, b'0'..=b'3']);
    let numbers = match fields {
        _ if !counts_checks || fields.len().is_multiple_of(2) => fields,
        [checks, numbers @ ..] if is_checks_left(checks) => numbers,
        [numbers @ .., checks] if numbers.len() > 1 && is_checks_given(checks) => numbers,
        _ => return Err(Verdict::CheckCount),
    };
    let is_number = |field: &str| field == "-" || field.bytes().all(|byte| byte.is_ascii_digit());
    match numbers {
        [] => Ok(()),
        [clock] => require(is_number(clock), Verdict::Clock),
        [.., clock, number] => {
            require(is_number(clock), Verdict::Clock).and(require(is_number(number), Verdict::MoveNumber))
        }
    }
}

fn require(condition: bool, otherwise: Verdict) -> Checked {
    if condition { Ok(()) } else { Err(otherwise) }
}
