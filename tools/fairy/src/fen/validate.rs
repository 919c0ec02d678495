//! `validate_fen`. Of several faults, programs expect the one that Fairy-Stockfish meets first, so the order counts.

use qigen_import::{PieceType, TypeSet};
use qigen_library::internal::bounded;
use qigen_runtime::internal::Diagram;
use qigen_runtime::{Description, FenField, Piece, Position, Side, Square};

use super::Verdict;
use super::placement::Placement;
use super::read::starts_with_digit;
use crate::FairyVariant;
use crate::options::{Options, side_of_letter};

/// The fields of a FEN without a count of checks.
const USUAL_FIELDS: usize = 6;

/// Passed, or the first fault.
type Checked = Result<(), Verdict>;

/// Checks a FEN's pieces and rights, some of them against those of the variant's start position.
struct Validator<'a> {
    options: &'a Options,
    game: &'a Description,
    diagram: Diagram,
    start: Diagram,
}

/// A FEN's fields, as far as it has them.
struct Fields<'a> {
    placement: &'a str,
    turn: Option<&'a str>,
    rights: Option<&'a str>,
    en_passant: Option<&'a str>,
    /// All that follows those.
    counters: &'a [&'a str],
}

impl<'a> Fields<'a> {
    fn of(words: &'a [&'a str]) -> Self {
        // A short FEN may go from the turn straight on to its two or three counters.
        let (rights, en_passant, counters) = match words {
            [_, _, counters @ ..] if matches!(counters.len(), 2 | 3) && starts_with_digit(counters[0]) => {
                (None, None, counters)
            }
            [_, _, rights, en_passant, counters @ ..] => (Some(*rights), Some(*en_passant), counters),
            _ => (words.get(2).copied(), None, &[][..]),
        };
        let placement = words.first().copied().unwrap_or_default();
        Self { placement, turn: words.get(1).copied(), rights, en_passant, counters }
    }
}

impl FairyVariant {
    /// Returns what is wrong with a FEN, or [`Verdict::Ok`] if it can be played from. With `is_960`, a king and its
    /// partners may have the right to castle on other squares than those of the start position.
    pub fn validate_fen(&self, fen: &str, is_960: bool) -> Verdict {
        if fen.is_empty() {
            return Verdict::Empty;
        }
        let checked = match &self.options {
            Some(options) => self.check_by_options(fen, is_960, options),
            None => self.check_by_rules(fen),
        };
        checked.err().unwrap_or(Verdict::Ok)
    }

    fn check_by_options(&self, fen: &str, is_960: bool, options: &Options) -> Checked {
        let config = &options.config;
        let counts_checks = config.flag("checkCounting");
        let max_fields = USUAL_FIELDS + usize::from(counts_checks);
        let words: Vec<&str> = fen.split_terminator(' ').take(max_fields + 1).collect();
        require(words.len() <= max_fields, Verdict::NumberOfFields)?;
        let fields = Fields::of(&words);

        check_characters(fields.placement, options)?;
        let validator = Validator::new(fields.placement, options, self.description())?;
        validator.check_kings()?;
        require(fields.turn.is_none_or(|turn| turn.starts_with(['w', 'b'])), Verdict::SideToMove)?;
        if let Some(rights) = fields.rights
            && config.flag("castling")
        {
            validator.check_rights(rights, is_960)?;
        }
        if let Some(square) = fields.en_passant
            && config.flag("doubleStep")
            && config.pieces.contains_key(&PieceType::PAWN)
        {
            check_en_passant(square)?;
        }
        check_counters(fields.counters, counts_checks)?;
        // What is left is what Fairy-Stockfish lets pass and then misreads, such as a number that is too large.
        require(matches!(bounded(|| self.read_fen(fen)), Ok(Ok(_))), Verdict::Character)
    }

    /// Checks a FEN of a game without options, by the strict reading of its own rules.
    fn check_by_rules(&self, fen: &str) -> Checked {
        match bounded(|| Position::from_fen_strict(self.rules.variant().clone(), fen)) {
            Ok(Ok(_)) => Ok(()),
            Ok(Err(error)) => Err(verdict_on(error.field())),
            Err(_too_much_work) => Err(Verdict::Geometry),
        }
    }
}

impl<'a> Validator<'a> {
    /// Reads a FEN's first field, and that of the start position.
    fn new(placement: &str, options: &'a Options, game: &'a Description) -> Result<Self, Verdict> {
        let read = |field| Placement::read(field, options, game).map_err(|fault| fault.verdict);
        let start = read(options.config.start_fen().split(' ').next().unwrap_or_default())?.diagram;
        Ok(Self { options, game, diagram: read(placement)?.diagram, start })
    }

    /// Each side must have as many true kings as at the start, and usual kings must not stand next to each other.
    fn check_kings(&self) -> Checked {
        let config = &self.options.config;
        if !config.pieces.contains_key(&PieceType::KING) {
            return Ok(());
        }
        for side in Side::BOTH {
            let is_as_at_start = self.count_kings(&self.diagram, side) == self.count_kings(&self.start, side);
            require(is_as_at_start, Verdict::NumberOfKings)?;
        }
        let grid = self.game.grid();
        let kings = Side::BOTH.map(|side| self.squares(&self.diagram, side, TypeSet::single(PieceType::KING)).pop());
        let [Some(first), Some(second)] = kings else { return Ok(()) };
        let are_neighbours =
            grid.file(first).abs_diff(grid.file(second)) <= 1 && grid.rank(first).abs_diff(grid.rank(second)) <= 1;
        require(!are_neighbours || config.has_unusual_king(), Verdict::TouchingKings)
    }

    /// Counts a side's true kings, on the board and in hand.
    fn count_kings(&self, diagram: &Diagram, side: Side) -> usize {
        let kings = TypeSet::single(PieceType::KING);
        let held = diagram.in_hand().filter(|&(piece, _)| self.is_of(piece, side, kings));
        self.squares(diagram, side, kings).len() + held.map(|(_, count)| usize::from(count)).sum::<usize>()
    }

    fn check_rights(&self, field: &str, is_960: bool) -> Checked {
        let config = &self.options.config;
        let has_fixed_start = !is_960 && !config.flag("chess960") && !config.flag("castlingDroppedPiece");
        for letter in field.chars().filter(|&letter| letter != '-') {
            require(letter.is_ascii_alphabetic(), Verdict::Castling)?;
            let side = side_of_letter(letter);
            let letter = letter.to_ascii_lowercase();
            require(self.has_pieces_for(letter, side), Verdict::Castling)?;
            require(!has_fixed_start || self.is_unmoved(letter, side), Verdict::Castling)?;
        }
        Ok(())
    }

    /// Whether the castling rank has what a right needs: for a wing the king and a partner, and for a file any piece.
    fn has_pieces_for(&self, letter: char, side: Side) -> bool {
        let grid = self.game.grid();
        let is_on_rank = |square: &Square| grid.rank(*square) as i32 == self.options.castling[side.index()].rank;
        if !matches!(letter, 'k' | 'q') {
            let file = grid.file_of_letter(letter);
            return self.diagram.pieces().any(|(square, _)| is_on_rank(&square) && Some(grid.file(square)) == file);
        }
        let Some(king) = self.castling_king(&self.diagram, side).filter(is_on_rank) else { return false };
        let is_on_wing = |rook: &Square| (*rook > king) == (letter == 'k');
        self.rooks(&self.diagram, side).iter().any(|rook| is_on_rank(rook) && is_on_wing(rook))
    }

    /// Whether the king stands where it began, and for a wing's letter that wing's partner too.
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

    /// Returns the square of a side's piece of the type that castles, or of the first of several.
    fn castling_king(&self, diagram: &Diagram, side: Side) -> Option<Square> {
        let king_type = self.options.castling[side.index()].king_type?;
        self.squares(diagram, side, TypeSet::single(king_type)).first().copied()
    }

    fn rooks(&self, diagram: &Diagram, side: Side) -> Vec<Square> {
        self.squares(diagram, side, self.options.castling[side.index()].rook_types)
    }

    /// Returns the squares of a side's pieces of some types, from the lowest.
    fn squares(&self, diagram: &Diagram, side: Side, types: TypeSet) -> Vec<Square> {
        diagram.pieces().filter(|&(_, piece)| self.is_of(piece, side, types)).map(|(square, _)| square).collect()
    }

    fn is_of(&self, piece: Piece, side: Side, types: TypeSet) -> bool {
        piece.side == side && types.contains(self.options.type_of(piece.kind))
    }
}

/// Returns the verdict that is nearest to a fault that the rules have found in a field.
fn verdict_on(field: FenField) -> Verdict {
    match field {
        FenField::Turn => Verdict::SideToMove,
        FenField::Rights => Verdict::Castling,
        FenField::EnPassant => Verdict::EnPassant,
        FenField::Counter => Verdict::CheckCount,
        FenField::Clock => Verdict::Clock,
        FenField::MoveNumber => Verdict::MoveNumber,
        FenField::Position => Verdict::NumberOfKings,
        FenField::Hands => Verdict::Pocket,
        // The board, a field of marks, and whatever else this non-exhaustive enum may gain.
        _ => Verdict::Geometry,
    }
}

/// Checks that a first field has only the variant's letters and signs, and a `+` only before a piece that turns over.
fn check_characters(placement: &str, options: &Options) -> Checked {
    let config = &options.config;
    let has_faces = config.pieces.keys().any(|&piece_type| config.promoted_type(piece_type).is_some());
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
    require(after_pluses.all(|piece_type| config.promoted_type(piece_type).is_some()), Verdict::PromotedPiece)
}

/// Checks only the form of a fourth field: a dash, or a letter and one digit.
fn check_en_passant(field: &str) -> Checked {
    let is_square = matches!(field.as_bytes(), [file, rank] if file.is_ascii_alphabetic() && rank.is_ascii_digit());
    require(field == "-" || is_square, Verdict::EnPassant)
}

/// Checks the last fields: perhaps a count of checks, at either end, and the clock and the move number.
fn check_counters(fields: &[&str], counts_checks: bool) -> Checked {
    let is_checks_left = |field: &str| matches!(field.as_bytes(), [b'0'..=b'9', _, b'0'..=b'9']);
    let is_checks_given = |field: &str| matches!(field.as_bytes(), [_, b'0'..=b'3', _, b'0'..=b'3']);
    // The clock and the move number are a pair, so a field more must be the checks.
    let has_checks = counts_checks && !fields.len().is_multiple_of(2);
    let numbers = match fields {
        _ if !has_checks => fields,
        [checks, numbers @ ..] if is_checks_left(checks) => numbers,
        [numbers @ .., checks] if numbers.len() > 1 && is_checks_given(checks) => numbers,
        _ => return Err(Verdict::CheckCount),
    };
    let is_number = |field: &str| field == "-" || field.bytes().all(|byte| byte.is_ascii_digit());
    match numbers {
        [] => Ok(()),
        [clock] => require(is_number(clock), Verdict::Clock),
        [.., clock, number] => {
            require(is_number(clock), Verdict::Clock)?;
            require(is_number(number), Verdict::MoveNumber)
        }
    }
}

fn require(condition: bool, otherwise: Verdict) -> Checked {
    if condition { Ok(()) } else { Err(otherwise) }
}
