//! A game in one variant, with its moves in Fairy-Stockfish's coordinates.

use std::sync::{Arc, OnceLock};

use qigen_import::PieceType;
use qigen_library::internal::{bounded, check_length};
use qigen_library::{Error, ErrorKind};
use qigen_runtime::internal::Spelling;
use qigen_runtime::{Description, Game, Move, Piece, Position, Side, Square, SquareSet, Variant};
use qigen_text::excerpt;

use crate::FairyVariant;

/// What pyffish and ffish.js take for a variant's start position, where a FEN is wanted.
const START_POSITION: [&str; 2] = ["startpos", ""];

/// A game with its history. No error leaves it changed.
#[derive(Clone)]
pub struct Board {
    pub(crate) variant: Arc<FairyVariant>,
    pub(crate) game: Game<Variant>,
    /// By ply, from the first position: the squares of the pieces that have been pawns. The rules keep these only where
    /// they matter, and a FEN may show them in any game.
    promoted: Vec<SquareSet>,
    /// Whether castling is written as the king's move to its rook, and the rights to it by files.
    pub(crate) is_960: bool,
    /// The legal moves of the present position, once they have been needed. Nearly every question begins with them.
    legal_moves: OnceLock<Vec<Move>>,
}

impl Board {
    /// Begins a game at a FEN, or for `startpos` at the start. A variant with the option `chess960` is always `is_960`.
    pub fn new(variant: Arc<FairyVariant>, fen: &str, is_960: bool) -> Result<Self, Error> {
        let start_fen = START_POSITION.contains(&fen).then(|| variant.start_fen());
        let (start, promoted) = bounded(|| variant.read_fen(start_fen.as_deref().unwrap_or(fen)))??;
        let is_960 = is_960 || variant.has_flag("chess960");
        Ok(Self { variant, game: Game::new(start), promoted: vec![promoted], is_960, legal_moves: OnceLock::new() })
    }

    pub fn at_start(variant: Arc<FairyVariant>, is_960: bool) -> Result<Self, Error> {
        let [startpos, _] = START_POSITION;
        Self::new(variant, startpos, is_960)
    }

    pub fn variant(&self) -> &Arc<FairyVariant> {
        &self.variant
    }

    pub fn position(&self) -> &Position<Variant> {
        self.game.position()
    }

    /// Returns the plies since the first move of the whole game, as the FEN tells them.
    pub fn game_ply(&self) -> i64 {
        2 * (i64::from(self.position().move_number()) - 1) + self.position().turn().index() as i64
    }

    pub fn legal_moves(&self) -> Result<&[Move], Error> {
        if let Some(moves) = self.legal_moves.get() {
            return Ok(moves);
        }
        let moves = bounded(|| self.position().legal_moves())?;
        Ok(self.legal_moves.get_or_init(|| moves))
    }

    /// Returns the legal moves to one square. The caller bounds the work.
    pub(crate) fn legal_moves_to(&self, target: Square) -> Vec<Move> {
        match self.legal_moves.get() {
            Some(moves) => moves.iter().copied().filter(|mv| mv.target() == target).collect(),
            None => self.position().legal_moves_to(SquareSet::single(target)),
        }
    }

    pub fn is_960(&self) -> bool {
        self.is_960
    }

    /// Returns the moves that have been played.
    pub fn moves(&self) -> &[Move] {
        self.game.moves()
    }

    /// Returns a move's coordinates.
    pub fn spell(&self, mv: Move) -> String {
        let game = self.description();
        let goes_to_rook = self.is_960 && game.action(mv).is_some_and(|action| action.castles);
        if !goes_to_rook {
            return game.spell(mv);
        }
        let spelling = game.spelling(mv);
        // A move that gates on the rook's square is written from there, and has both squares already.
        let target = if spelling.origin == Some(mv.origin()) { mv.target() } else { spelling.target };
        game.write_spelling(Spelling { target, ..spelling })
    }

    /// Returns some moves' coordinates, with a space between them.
    pub fn spell_all(&self, moves: &[Move]) -> String {
        self.description().spell_all(moves, &|mv| self.spell(mv))
    }

    /// Returns the legal move that is spelt just so. A promotion's letter may be a capital, and `=` may decline one.
    pub fn parse(&self, text: &str) -> Result<Move, Error> {
        let bare = text.strip_suffix('=').unwrap_or(text);
        let lowered = bare.ends_with(|c: char| c.is_ascii_uppercase()).then(|| bare.to_ascii_lowercase());
        let is_spelt_so = |mv: &Move| {
            let spelt = self.spell(*mv);
            spelt == bare || lowered.as_ref() == Some(&spelt)
        };
        // The quickest way is to look among the moves that have been listed already.
        let listed =
            self.legal_moves.get().and_then(|moves| self.description().find_by_exact_text(bare, |_| &moves[..]));
        // That search knows only the rules' own spellings, and `is_960` changes those of castling.
        if let Some(mv) = listed.filter(|mv| !self.is_960 || is_spelt_so(mv)) {
            return Ok(mv);
        }
        let cause = match bounded(|| self.position().parse_move(bare))? {
            Ok(mv) if is_spelt_so(&mv) => return Ok(mv),
            Ok(mv) => format!("that move is written `{}` here", self.spell(mv)),
            Err(error) => error.cause().to_owned(),
        };
        // The rules also read a text in ways that Fairy-Stockfish does not, and may have taken one of those.
        let found = self.legal_moves()?.iter().copied().find(is_spelt_so);
        found.ok_or_else(|| Error::new(ErrorKind::Move, format!("Invalid move '{}': {cause}", excerpt(text))))
    }

    /// Plays the move that [`Board::parse`] finds for a text.
    pub fn push_text(&mut self, text: &str) -> Result<(), Error> {
        self.push(self.parse(text)?)
    }

    /// Plays a legal move.
    pub fn push(&mut self, mv: Move) -> Result<(), Error> {
        check_length(self.moves().len())?;
        self.legal_moves.take();
        let played = bounded(|| self.game.play_unchecked(mv));
        self.promoted.push(self.promoted_after(mv));
        // A move that ran out of steps has left a position that must not be used.
        if played.is_err() {
            self.pop();
        }
        played
    }

    /// Takes back the last move and returns it, or `None` if none has been played.
    pub fn pop(&mut self) -> Option<Move> {
        let mv = self.game.undo()?;
        self.legal_moves.take();
        self.promoted.pop();
        Some(mv)
    }

    pub fn is_check(&self) -> Result<bool, Error> {
        bounded(|| self.position().is_check())
    }

    /// Returns the squares of the royal pieces that are in check, with a space between them.
    pub fn checked_pieces(&self) -> Result<String, Error> {
        Ok(self.square_names(bounded(|| self.position().checked_royals())?))
    }

    /// Whether a text in coordinates is a legal move that captures.
    pub fn is_capture(&self, text: &str) -> Result<bool, Error> {
        match self.parse(text) {
            Ok(mv) => bounded(|| self.position().is_capture(mv)),
            Err(error) if error.kind() == ErrorKind::Move => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// Whether the kings face each other, in a game in which that must be answered.
    pub fn is_bikjang(&self) -> bool {
        if !self.variant.has_flag("bikjangRule") {
            return false;
        }
        let position = self.position();
        let grid = self.description().grid();
        let [Some(first), Some(second)] = Side::BOTH.map(|side| position.royal_square(side)) else { return false };
        let is_in_line = grid.file(first) == grid.file(second) || grid.rank(first) == grid.rank(second);
        // A run begins with its first square, on which a king stands.
        let mut between = grid.run(first, second).into_iter().flatten().skip(1);
        is_in_line && between.all(|square| !position.occupied().contains(square))
    }

    /// Whether a side cannot win any more: by Fairy-Stockfish's estimate, or in a game without options by its own
    /// rules.
    pub fn lacks_material(&self, side: Side) -> Result<bool, Error> {
        bounded(|| match &self.variant.options {
            Some(options) => options.material.is_lacking(self.position(), side),
            None => !self.position().can_win(side),
        })
    }

    /// Returns a side's hand as letters, in lower case.
    pub fn pocket(&self, side: Side) -> String {
        let letters = self.hand(side).map(|(piece, count)| self.description().letter(piece).repeat(count));
        letters.collect::<String>().to_ascii_lowercase()
    }

    /// Returns the letter of what the last move took, as it would reach a partner's hand, or nothing if it took
    /// nothing.
    pub fn piece_to_partner(&self) -> String {
        self.last_victim().unwrap_or_default()
    }

    pub(crate) fn description(&self) -> &Description {
        self.variant.description()
    }

    /// Returns the squares of the pieces that have been pawns.
    pub(crate) fn promoted(&self) -> SquareSet {
        self.promoted.last().copied().unwrap_or_default()
    }

    /// Returns each piece that a side holds, with its number, in the order of writing.
    pub(crate) fn hand(&self, side: Side) -> impl Iterator<Item = (Piece, usize)> {
        let pieces = self.variant.hand_order.iter().map(move |&kind| Piece::new(side, kind));
        pieces.map(|piece| (piece, self.position().in_hand(piece))).filter(|&(_, count)| count > 0)
    }

    /// Returns the names of some squares, with a space between them.
    pub(crate) fn square_names(&self, squares: SquareSet) -> String {
        let names: Vec<String> = squares.into_iter().map(|square| self.description().grid().name(square)).collect();
        names.join(" ")
    }

    /// Returns what [`Board::promoted`] must be after a move. The game has played the move, but `promoted` is still
    /// that of the position before.
    fn promoted_after(&self, mv: Move) -> SquareSet {
        let before = self.promoted();
        // A piece that turns over has a `+`, and needs no `~`.
        let is_first_face = |kind| self.variant.facts(kind).base_letter.is_none();
        let action = self.description().action(mv);
        let promotes =
            action.is_some_and(|action| action.becomes.is_some_and(is_first_face) && is_first_face(action.kind));
        if before.is_empty() && !promotes {
            return before;
        }
        let origin = SquareSet::single(mv.origin());
        let target = SquareSet::single(mv.target());
        let arriving = if promotes || before.contains(mv.origin()) { target } else { SquareSet::EMPTY };
        // A move may remove pieces elsewhere too, as a blast does.
        let survivors = self.position().side(Side::First) | self.position().side(Side::Second);
        (before & !origin & !target | arriving) & survivors
    }

    /// Returns the letter of [`Board::piece_to_partner`], or `None` if no move has been played or the last took
    /// nothing.
    fn last_victim(&self) -> Option<String> {
        let ply = self.moves().len().checked_sub(1)?;
        let target = self.moves()[ply].target();
        let before = self.game.position_at(ply)?;
        let owner = !before.turn();
        // A piece that is taken en passant does not stand on the target.
        let vanished = before.side(owner) & !self.position().occupied();
        let square = if before.side(owner).contains(target) { target } else { vanished.first()? };

        let facts = self.variant.facts(before.piece_at(square)?.kind);
        let letter = if let Some(first_face) = &facts.base_letter {
            first_face.clone()
        } else if self.promoted[ply].contains(square)
            && let Some(pawn) = self.main_pawn_letter(owner)
        {
            pawn.to_string()
        } else {
            facts.letter.clone()
        };
        Some(if owner == Side::First { letter } else { letter.to_ascii_lowercase() })
    }

    /// Returns the letter of the pawn as which a side's promoted piece goes to a hand, if the options have one.
    fn main_pawn_letter(&self, side: Side) -> Option<char> {
        let config = &self.variant.options.as_ref()?.config;
        let pawn = config.main_pawn(side).unwrap_or(PieceType::PAWN);
        Some(config.pieces.get(&pawn)?.letter)
    }
}
