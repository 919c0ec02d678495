//! One move as text. Every notation has the same parts: the piece, its origin, a sign, the target, and what follows.

use std::cmp::Ordering;

use qigen_import::OPENING_LEAP;
use qigen_runtime::internal::Action;
use qigen_runtime::{Grid, Kind, Move, Piece, Position, Side, Square, SquareSet, Variant};

use super::Notation;
use super::squares::Names;
use crate::Board;
use crate::variant::KindFacts;

pub(super) struct Writer<'a> {
    board: &'a Board,
    position: &'a Position<Variant>,
    grid: Grid,
    mv: Move,
    action: &'a Action,
    notation: Notation,
    names: Names,
}

/// How much of a move's origin is written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Nothing,
    File,
    Rank,
    Square,
    /// In WXF, which of two pieces on a file it is.
    FrontOrRear,
}

/// What a move does to its piece's kind.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    None,
    /// As a chess pawn does.
    Promotion(Kind),
    ToSecondFace,
    ToFirstFace,
}

impl<'a> Writer<'a> {
    pub fn new(board: &'a Board, mv: Move, notation: Notation) -> Option<Self> {
        let (position, game) = (board.position(), board.description());
        let names = Names { grid: game.grid(), notation, mover: position.turn() };
        Some(Self { board, position, grid: game.grid(), mv, action: game.action(mv)?, notation, names })
    }

    pub fn text(&self) -> String {
        let first_action = match self.action.castles {
            true if self.mv.target() > self.mv.origin() => "O-O".to_owned(),
            true => "O-O-O".to_owned(),
            false if self.notation == Notation::XiangqiWxf && !self.action.drops => self.relative_move(),
            false => self.move_to_square(),
        };
        first_action + &self.suffix() + &self.second_action() + self.check_sign()
    }

    fn move_to_square(&self) -> String {
        let origin = self.origin();
        let gap = if self.notation == Notation::ThaiLan { " " } else { "" };
        [&self.piece(), gap, &self.origin_text(origin), self.sign(origin), &self.names.square(self.mv.target())]
            .concat()
    }

    fn piece(&self) -> String {
        let facts = self.mover();
        let may_omit = matches!(self.notation, Notation::San | Notation::Lan | Notation::ThaiSan);
        match &facts.base_letter {
            _ if may_omit && facts.is_pawn && !self.action.drops => String::new(),
            // Fairy-Stockfish takes a dropped piece for the foremost of the first file. Servers have stored games so.
            _ if self.notation == Notation::XiangqiWxf && self.action.drops && self.is_crowded(0) => "1".to_owned(),
            Some(base) if self.notation.is_shogi() => format!("+{base}"),
            _ if self.notation.is_thai() => {
                facts.thai_letters[usize::from(self.board.promoted().contains(self.mv.origin()))].to_owned()
            }
            _ => facts.written_letter.clone(),
        }
    }

    fn origin(&self) -> Origin {
        if self.action.drops {
            return Origin::Nothing;
        }
        if matches!(self.notation, Notation::Lan | Notation::ThaiLan | Notation::Janggi) {
            return Origin::Square;
        }
        let (origin, target) = (self.mv.origin(), self.mv.target());
        if self.mover().is_pawn && matches!(self.notation, Notation::San | Notation::ThaiSan) {
            if self.position.is_capture(self.mv) {
                return Origin::File;
            }
            if self.change(self.mv) != Change::None && origin != target && self.has_option("sittuyinPromotion") {
                return Origin::Square;
            }
        }
        let rivals = self.rivals();
        let shares = |line: fn(Grid, Square) -> usize| {
            rivals.into_iter().any(|rival| line(self.grid, rival) == line(self.grid, origin))
        };
        match rivals.is_empty() {
            true => Origin::Nothing,
            false if self.notation.is_shogi() => Origin::Square,
            false if !shares(Grid::file) => Origin::File,
            false if !shares(Grid::rank) => Origin::Rank,
            false => Origin::Square,
        }
    }

    /// The other pieces of the type that have the same legal move, but for its origin.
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
                && self.is_same_sort(*other)
                && game.second_action(*other) == game.second_action(self.mv)
        };
        let moves = self.board.legal_moves_to(self.mv.target());
        moves.into_iter().filter(is_rival).map(Move::origin).collect()
    }

    /// Fairy-Stockfish keeps promotions, passes, captures en passant and opening leaps apart from ordinary moves.
    fn is_same_sort(&self, other: Move) -> bool {
        let sort = |mv: Move| {
            let is_pass = mv.origin() == mv.target() && self.change(mv) == Change::None;
            let is_en_passant = self.position.piece_at(mv.target()).is_none() && self.position.is_capture(mv);
            let is_leap = self.has_option("cambodianMoves") && self.position.rule_name(mv) == Some(OPENING_LEAP);
            (self.change(mv), is_pass, is_en_passant, is_leap)
        };
        sort(other) == sort(self.mv)
    }

    fn origin_text(&self, origin: Origin) -> String {
        let square = self.mv.origin();
        match origin {
            Origin::Nothing => String::new(),
            Origin::File => self.names.file(square),
            Origin::Rank => self.names.rank(square),
            Origin::Square => self.names.square(square),
            Origin::FrontOrRear => if self.twins_ahead() == 0 { "+" } else { "-" }.to_owned(),
        }
    }

    fn sign(&self, origin: Origin) -> &'static str {
        match self.notation {
            Notation::ShogiHosking if self.action.drops => "'",
            Notation::ShogiHodges | Notation::ShogiHodgesNumber if self.action.drops => "*",
            _ if self.action.drops => "@",
            _ if self.position.is_capture(self.mv) => "x",
            Notation::ShogiHosking if origin != Origin::Square => "",
            Notation::ThaiSan if self.mover().is_pawn => "",
            Notation::Default | Notation::San | Notation::XiangqiWxf => "",
            Notation::Lan
            | Notation::ShogiHosking
            | Notation::ShogiHodges
            | Notation::ShogiHodgesNumber
            | Notation::Janggi
            | Notation::ThaiSan
            | Notation::ThaiLan => "-",
        }
    }

    /// WXF: the piece, its file, the way, and the new file or the distance along its own.
    fn relative_move(&self) -> String {
        let (origin, target, grid) = (self.mv.origin(), self.mv.target(), self.grid);
        let own_file = self.twins().filter(|twin| grid.file(twin) == grid.file(origin));
        let start = match own_file.len() {
            _ if self.is_crowded(grid.file(origin)) => {
                format!("{}{}", self.twins_ahead() + 1, self.origin_text(Origin::File))
            }
            2 if self.could_go_alike(own_file) => self.piece() + &self.origin_text(Origin::FrontOrRear),
            _ => self.piece() + &self.origin_text(Origin::File),
        };
        let way = match self.advance(origin, target) {
            Ordering::Greater => '+',
            Ordering::Less => '-',
            Ordering::Equal => '=',
        };
        let is_straight = grid.file(origin) == grid.file(target);
        let distance = grid.rank(origin).abs_diff(grid.rank(target));
        format!("{start}{way}{}", if is_straight { distance.to_string() } else { self.names.file(target) })
    }

    /// Whether `+` and `-` would not do to tell the twins on a file apart. A number from the front then stands for the piece.
    fn is_crowded(&self, file: usize) -> bool {
        let twins = self.twins();
        let count_on = |file| twins.filter(|twin| self.grid.file(twin) == file).len();
        match count_on(file) {
            0 | 1 => false,
            2 => (0..self.grid.files()).any(|other| other != file && count_on(other) > 1),
            3.. => true,
        }
    }

    /// Whether the same step would keep the other piece of a pair within its region.
    fn could_go_alike(&self, pair: SquareSet) -> bool {
        let (origin, target, grid) = (self.mv.origin(), self.mv.target(), self.grid);
        let region = self.mover().regions[self.position.turn().index()] & !self.position.neutrals();
        pair.into_iter().filter(|&other| other != origin).any(|other| {
            let rank = (grid.rank(other) + grid.rank(target)).checked_sub(grid.rank(origin));
            rank.and_then(|rank| grid.square(grid.file(target), rank)).is_some_and(|square| region.contains(square))
        })
    }

    /// The mover's pieces of the moving type.
    fn twins(&self) -> SquareSet {
        let kinds = self.board.description().kinds().filter(|&kind| self.facts(kind).letter == self.mover().letter);
        kinds.fold(SquareSet::EMPTY, |all, kind| all | self.position.pieces(Piece::new(self.position.turn(), kind)))
    }

    fn twins_ahead(&self) -> usize {
        let origin = self.mv.origin();
        let is_ahead = |twin| self.grid.file(twin) == self.grid.file(origin) && self.advance(origin, twin).is_gt();
        self.twins().filter(is_ahead).len()
    }

    /// How a square lies from another, for the mover: greater if it is further on.
    fn advance(&self, from: Square, to: Square) -> Ordering {
        let upwards = self.grid.rank(to).cmp(&self.grid.rank(from));
        if self.position.turn() == Side::First { upwards } else { upwards.reverse() }
    }

    fn suffix(&self) -> String {
        let new_letter = || format!("={}", self.facts(self.action.becomes.unwrap_or(self.action.kind)).letter);
        match (self.change(self.mv), self.notation.is_shogi()) {
            (Change::ToSecondFace, true) => "+".to_owned(),
            (Change::ToFirstFace, true) => "-".to_owned(),
            (Change::Promotion(_) | Change::ToSecondFace | Change::ToFirstFace, _) => new_letter(),
            (Change::None, true) if self.declines_promotion() => "=".to_owned(),
            (Change::None, _) => String::new(),
        }
    }

    fn declines_promotion(&self) -> bool {
        let mut moves = self.board.legal_moves_to(self.mv.target()).into_iter();
        moves.any(|other| other.origin() == self.mv.origin() && self.change(other) == Change::ToSecondFace)
    }

    /// A piece that gates, or a wall.
    fn second_action(&self) -> String {
        match self.board.description().second_action(self.mv) {
            None => String::new(),
            Some((None, square)) => format!(",{}", self.names.square(square)),
            Some((Some(kind), square)) if self.action.castles => {
                format!("/{}{}", self.facts(kind).letter, self.names.square(square))
            }
            Some((Some(kind), _)) => format!("/{}", self.facts(kind).letter),
        }
    }

    /// Only an attack on a true king is marked, and any end of the game then counts as mate.
    fn check_sign(&self) -> &'static str {
        if self.notation.is_shogi() || self.notation == Notation::XiangqiWxf {
            return "";
        }
        let (mover, after) = (self.position.turn(), self.position.after(self.mv));
        let kinds = self.board.description().kinds().filter(|&kind| self.facts(kind).is_king);
        let mut kings = kinds.flat_map(|kind| after.pieces(Piece::new(!mover, kind)));
        match kings.any(|king| !after.attackers(mover, king).is_empty()) {
            false => "",
            true if after.count_moves() == 0 => "#",
            true => "+",
        }
    }

    fn change(&self, mv: Move) -> Change {
        let action = self.board.description().action(mv).filter(|action| !action.drops);
        let Some((old, Some(new))) = action.map(|action| (action.kind, action.becomes)) else { return Change::None };
        match [old, new].map(|kind| self.facts(kind).base_letter.is_some()) {
            [false, true] => Change::ToSecondFace,
            [true, false] => Change::ToFirstFace,
            [false, false] | [true, true] => Change::Promotion(new),
        }
    }

    /// The piece that moves, or that a drop puts down.
    fn mover(&self) -> &KindFacts {
        self.facts(self.action.becomes.filter(|_| self.action.drops).unwrap_or(self.action.kind))
    }

    fn has_option(&self, flag: &str) -> bool {
        self.board.variant.options.as_ref().is_some_and(|options| options.config.flag(flag))
    }

    fn facts(&self, kind: Kind) -> &KindFacts {
        self.board.variant.facts(kind)
    }
}
