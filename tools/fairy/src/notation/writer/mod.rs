//! One move as text.
//!
//! Every notation but WXF has the same parts, any of which may be empty:
//!
//! | Piece | Origin | Sign | Target | Change | Second action | Check |
//! |---|---|---|---|---|---|---|
//! | `N` | `b` | `x` | `d2` | `=Q` | `/H` | `+` |

mod wxf;

use qigen_import::OPENING_LEAP;
use qigen_runtime::internal::Action;
use qigen_runtime::{Grid, Kind, Move, Piece, Position, Square, SquareSet, Variant};

use super::Notation;
use super::squares::SquareNames;
use crate::Board;
use crate::variant::KindFacts;

const FIRST_FILE: usize = 0;

/// Writes one legal move of a board's present position.
pub(super) struct Writer<'a> {
    board: &'a Board,
    position: &'a Position<Variant>,
    grid: Grid,
    mv: Move,
    names: SquareNames,
    action: &'a Action,
    notation: Notation,
}

/// How much of a move's origin is written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Nothing,
    File,
    Rank,
    Square,
}

/// What a move does to its piece's kind.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    None,
    /// The piece becomes this kind, as a chess pawn does.
    Promotion(Kind),
    ToSecondFace,
    ToFirstFace,
}

/// The sorts of move that Fairy-Stockfish keeps apart. It does not notice that two moves of different sorts would be
/// written alike.
#[derive(PartialEq, Eq)]
struct MoveSort {
    change: Change,
    is_pass: bool,
    is_en_passant: bool,
    is_opening_leap: bool,
}

impl<'a> Writer<'a> {
    /// Returns `None` for a move that the game does not have.
    pub fn new(board: &'a Board, mv: Move, notation: Notation) -> Option<Self> {
        let position = board.position();
        let game = board.description();
        let names = SquareNames { grid: game.grid(), notation, mover: position.turn() };
        Some(Self { board, position, grid: game.grid(), mv, names, action: game.action(mv)?, notation })
    }

    pub fn text(&self) -> String {
        let first_action = if self.action.castles {
            let is_short = self.mv.target() > self.mv.origin();
            if is_short { "O-O" } else { "O-O-O" }.to_owned()
        } else if self.notation == Notation::XiangqiWxf && !self.action.drops {
            self.wxf_move()
        } else {
            self.move_to_square()
        };
        first_action + &self.change_text() + &self.second_action() + self.check_sign()
    }

    /// Returns the letter of the piece that moves, which some notations leave out for a pawn.
    pub fn piece(&self) -> String {
        let facts = self.mover();
        let omits_pawns = matches!(self.notation, Notation::San | Notation::Lan | Notation::ThaiSan);
        if omits_pawns && facts.is_pawn && !self.action.drops {
            return String::new();
        }
        // Fairy-Stockfish takes a dropped piece for the foremost of the first file. Servers have stored games so.
        if self.notation == Notation::XiangqiWxf && self.action.drops && self.is_crowded(FIRST_FILE) {
            return "1".to_owned();
        }
        if self.notation.is_shogi()
            && let Some(base) = &facts.base_letter
        {
            return format!("+{base}");
        }
        if self.notation.is_thai() {
            let was_pawn = self.board.promoted().contains(self.mv.origin());
            return if was_pawn { facts.thai_letters.promoted } else { facts.thai_letters.usual }.to_owned();
        }
        facts.written_letter.clone()
    }

    /// Returns the facts of the piece that moves, or that a drop puts down.
    pub fn mover(&self) -> &KindFacts {
        let Action { kind, becomes, drops, .. } = *self.action;
        self.facts(if drops { becomes.unwrap_or(kind) } else { kind })
    }

    pub fn facts(&self, kind: Kind) -> &KindFacts {
        self.board.variant.facts(kind)
    }

    /// Returns the parts from the piece to the target.
    fn move_to_square(&self) -> String {
        let origin = self.origin();
        let gap = if self.notation == Notation::ThaiLan { " " } else { "" };
        let target = self.names.square(self.mv.target());
        [&self.piece(), gap, &self.origin_text(origin), self.sign(origin), &target].concat()
    }

    /// Returns how much of the origin the notation always has, or needs to tell this move from its rivals.
    fn origin(&self) -> Origin {
        if self.action.drops {
            return Origin::Nothing;
        }
        if matches!(self.notation, Notation::Lan | Notation::ThaiLan | Notation::Janggi) {
            return Origin::Square;
        }
        let origin = self.mv.origin();
        if self.mover().is_pawn && matches!(self.notation, Notation::San | Notation::ThaiSan) {
            if self.position.is_capture(self.mv) {
                return Origin::File;
            }
            let promotes_with_step = self.change(self.mv) != Change::None && origin != self.mv.target();
            if promotes_with_step && self.board.variant.has_flag("sittuyinPromotion") {
                return Origin::Square;
            }
        }
        let rivals = self.rivals();
        let rival_shares = |line: fn(Grid, Square) -> usize| {
            rivals.into_iter().any(|rival| line(self.grid, rival) == line(self.grid, origin))
        };
        if rivals.is_empty() {
            Origin::Nothing
        } else if self.notation.is_shogi() {
            Origin::Square
        } else if !rival_shares(Grid::file) {
            Origin::File
        } else if !rival_shares(Grid::rank) {
            Origin::Rank
        } else {
            Origin::Square
        }
    }

    /// Returns the squares of the other pieces of the type that have the same legal move, but for its origin.
    fn rivals(&self) -> SquareSet {
        let game = self.board.description();
        let is_rival = |other: &Move| {
            let Some(action) = game.action(*other).filter(|action| !action.drops && !action.castles) else {
                return false;
            };
            let facts = self.facts(action.kind);
            other.origin() != self.mv.origin()
                && facts.letter == self.mover().letter
                && (!self.notation.is_shogi() || facts.base_letter == self.mover().base_letter)
                && self.sort_of(*other) == self.sort_of(self.mv)
                && game.second_action(*other) == game.second_action(self.mv)
        };
        let moves = self.board.legal_moves_to(self.mv.target());
        moves.into_iter().filter(is_rival).map(Move::origin).collect()
    }

    fn sort_of(&self, mv: Move) -> MoveSort {
        let change = self.change(mv);
        MoveSort {
            change,
            is_pass: mv.origin() == mv.target() && change == Change::None,
            is_en_passant: self.position.piece_at(mv.target()).is_none() && self.position.is_capture(mv),
            is_opening_leap: self.board.variant.has_flag("cambodianMoves")
                && self.position.rule_name(mv) == Some(OPENING_LEAP),
        }
    }

    fn origin_text(&self, origin: Origin) -> String {
        let square = self.mv.origin();
        match origin {
            Origin::Nothing => String::new(),
            Origin::File => self.names.file(square),
            Origin::Rank => self.names.rank(square),
            Origin::Square => self.names.square(square),
        }
    }

    /// Returns what stands before the target.
    fn sign(&self, origin: Origin) -> &'static str {
        if self.action.drops {
            return self.drop_sign();
        }
        if self.position.is_capture(self.mv) {
            return "x";
        }
        let has_dash = match self.notation {
            Notation::Default | Notation::San | Notation::XiangqiWxf => false,
            Notation::ShogiHosking => origin == Origin::Square,
            Notation::ThaiSan => !self.mover().is_pawn,
            Notation::Lan
            | Notation::ShogiHodges
            | Notation::ShogiHodgesNumber
            | Notation::Janggi
            | Notation::ThaiLan => true,
        };
        if has_dash { "-" } else { "" }
    }

    fn drop_sign(&self) -> &'static str {
        match self.notation {
            Notation::ShogiHosking => "'",
            Notation::ShogiHodges | Notation::ShogiHodgesNumber => "*",
            Notation::Default
            | Notation::San
            | Notation::Lan
            | Notation::Janggi
            | Notation::XiangqiWxf
            | Notation::ThaiSan
            | Notation::ThaiLan => "@",
        }
    }

    /// Returns what says that the piece changes its kind, or in shogi's notations that it declines to.
    fn change_text(&self) -> String {
        let is_shogi = self.notation.is_shogi();
        match self.change(self.mv) {
            Change::None if is_shogi && self.declines_promotion() => "=".to_owned(),
            Change::None => String::new(),
            Change::ToSecondFace if is_shogi => "+".to_owned(),
            Change::ToFirstFace if is_shogi => "-".to_owned(),
            Change::Promotion(_) | Change::ToSecondFace | Change::ToFirstFace => {
                format!("={}", self.facts(self.action.becomes.unwrap_or(self.action.kind)).letter)
            }
        }
    }

    /// Whether the same piece could also go to the target and turn over.
    fn declines_promotion(&self) -> bool {
        let mut moves = self.board.legal_moves_to(self.mv.target()).into_iter();
        moves.any(|other| other.origin() == self.mv.origin() && self.change(other) == Change::ToSecondFace)
    }

    /// Returns the text of a wall that the move builds, or of a piece that it gates. Only castling has two gates to
    /// choose from.
    fn second_action(&self) -> String {
        let Some((kind, square)) = self.board.description().second_action(self.mv) else { return String::new() };
        match kind {
            None => format!(",{}", self.names.square(square)),
            Some(kind) if self.action.castles => format!("/{}{}", self.facts(kind).letter, self.names.square(square)),
            Some(kind) => format!("/{}", self.facts(kind).letter),
        }
    }

    /// Returns `+`, `#` or nothing. Only an attack on a true king is marked, and any end of the game then counts as
    /// mate.
    fn check_sign(&self) -> &'static str {
        if self.notation.is_shogi() || self.notation == Notation::XiangqiWxf {
            return "";
        }
        let mover = self.position.turn();
        let after = self.position.after(self.mv);
        let kinds = self.board.description().kinds().filter(|&kind| self.facts(kind).is_king);
        let mut kings = kinds.flat_map(|kind| after.pieces(Piece::new(!mover, kind)));
        if kings.all(|king| after.attackers(mover, king).is_empty()) {
            ""
        } else if after.count_moves() == 0 {
            "#"
        } else {
            "+"
        }
    }

    /// Returns what a move does to its piece's kind. A piece that is dropped with its second face up does not change.
    fn change(&self, mv: Move) -> Change {
        let Some(&Action { kind: old, becomes: Some(new), drops: false, .. }) = self.board.description().action(mv)
        else {
            return Change::None;
        };
        let is_second_face = |kind| self.facts(kind).base_letter.is_some();
        match (is_second_face(old), is_second_face(new)) {
            (false, true) => Change::ToSecondFace,
            (true, false) => Change::ToFirstFace,
            (false, false) | (true, true) => Change::Promotion(new),
        }
    }
}
