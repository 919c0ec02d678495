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

/// No error leaves it changed.
#[derive(Clone)]
pub struct Board {
    pub(crate) variant: Arc<FairyVariant>,
    pub(crate) game: Game<Variant>,
    /// By ply: the pieces that have been pawns. The rules keep these only where they matter, and a FEN may show them anywhere.
    promoted: Vec<SquareSet>,
    /// Whether castling is written as the king's move to its rook, and the rights to it by files.
    pub(crate) is_960: bool,
    /// Those of the present position, once they have been needed. Nearly every question at a ply begins with them.
    legal_moves: OnceLock<Vec<Move>>,
}

impl Board {
    pub fn new(variant: Arc<FairyVariant>, fen: &str, is_960: bool) -> Result<Self, Error> {
        let start_fen = START_POSITION.contains(&fen).then(|| variant.start_fen());
        let (start, promoted) = bounded(|| variant.read_fen(start_fen.as_deref().unwrap_or(fen)))??;
        let is_960 = is_960 || variant.options.as_ref().is_some_and(|options| options.config.flag("chess960"));
        Ok(Self { variant, game: Game::new(start), promoted: vec![promoted], is_960, legal_moves: OnceLock::new() })
    }

    pub fn at_start(variant: Arc<FairyVariant>, is_960: bool) -> Result<Self, Error> {
        Self::new(variant, START_POSITION[0], is_960)
    }

    pub fn variant(&self) -> &Arc<FairyVariant> {
        &self.variant
    }

    pub fn position(&self) -> &Position<Variant> {
        self.game.position()
    }

    /// The plies since the first move of the whole game, as the FEN tells them.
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

    /// The legal moves to one square. The caller bounds the work.
    pub(crate) fn legal_moves_to(&self, target: Square) -> Vec<Move> {
        match self.legal_moves.get() {
            Some(moves) => moves.iter().copied().filter(|mv| mv.target() == target).collect(),
            None => self.position().legal_moves_to(SquareSet::single(target)),
        }
    }

    pub fn is_960(&self) -> bool {
        self.is_960
    }

    pub fn moves(&self) -> &[Move] {
        self.game.moves()
    }

    /// A move's coordinates.
    pub fn spell(&self, mv: Move) -> String {
        let game = self.description();
        if !(self.is_960 && game.action(mv).is_some_and(|action| action.castles)) {
            return game.spell(mv);
        }
        let spelling = game.spelling(mv);
        // A move that gates on the rook's square is written from there, and has both squares already.
        let target = if spelling.origin == Some(mv.origin()) { mv.target() } else { spelling.target };
        game.write_spelling(Spelling { target, ..spelling })
    }

    /// Moves' coordinates, with a space between them.
    pub fn spell_all(&self, moves: &[Move]) -> String {
        self.description().spell_all(moves, &|mv| self.spell(mv))
    }

    /// The legal move that is written just so. A promotion's letter may be a capital, and `=` may decline one.
    pub fn parse(&self, text: &str) -> Result<Move, Error> {
        let bare = text.strip_suffix('=').unwrap_or(text);
        let lowered = bare.strip_suffix(|c: char| c.is_ascii_uppercase()).map(|_| bare.to_ascii_lowercase());
        let is_spelt_so = |mv: &Move| {
            let spelt = self.spell(*mv);
            spelt == bare || lowered.as_ref() == Some(&spelt)
        };
        let listed = self.legal_moves.get().and_then(|moves| self.description().exactly_written(bare, |_| &moves[..]));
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

    pub fn push_text(&mut self, text: &str) -> Result<(), Error> {
        self.push(self.parse(text)?)
    }

    /// Plays a legal move.
    pub fn push(&mut self, mv: Move) -> Result<(), Error> {
        check_length(self.moves().len())?;
        self.legal_moves.take();
        let played = bounded(|| self.game.play_unchecked(mv));
        self.promoted.push(self.promoted_after(mv));
        if played.is_err() {
            self.pop();
        }
        played
    }

    pub fn pop(&mut self) -> Option<Move> {
        let mv = self.game.undo()?;
        self.legal_moves.take();
        self.promoted.pop();
        Some(mv)
    }

    pub fn is_check(&self) -> Result<bool, Error> {
        bounded(|| self.position().is_check())
    }

    /// The squares of the royal pieces that are in check, with a space between them.
    pub fn checked_pieces(&self) -> Result<String, Error> {
        Ok(self.square_names(bounded(|| self.position().checked_royals())?))
    }

    /// An illegal move is no capture.
    pub fn is_capture(&self, text: &str) -> Result<bool, Error> {
        match self.parse(text) {
            Ok(mv) => bounded(|| self.position().is_capture(mv)),
            Err(error) if error.kind() == ErrorKind::Move => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// Whether the kings face each other, in a game in which that must be answered.
    pub fn is_bikjang(&self) -> bool {
        let has_rule = self.variant.options.as_ref().is_some_and(|options| options.config.flag("bikjangRule"));
        let (position, grid) = (self.position(), self.description().grid());
        let [Some(first), Some(second)] = Side::BOTH.map(|side| position.royal_square(side)) else { return false };
        let is_in_line = grid.file(first) == grid.file(second) || grid.rank(first) == grid.rank(second);
        let mut between = grid.run(first, second).into_iter().flatten().skip(1);
        has_rule && is_in_line && between.all(|square| !position.occupied().contains(square))
    }

    pub fn lacks_material(&self, side: Side) -> Result<bool, Error> {
        bounded(|| match &self.variant.options {
            Some(options) => options.material.is_lacking(self.position(), side),
            None => !self.position().can_win(side),
        })
    }

    /// A side's hand, in lower case.
    pub fn pocket(&self, side: Side) -> String {
        let letters = self.hand(side).map(|(piece, count)| self.description().letter(piece).repeat(count));
        letters.collect::<String>().to_ascii_lowercase()
    }

    /// The letter of what the last move took, as it would reach a partner's hand. It is empty if nothing was taken.
    pub fn piece_to_partner(&self) -> String {
        self.last_victim().unwrap_or_default()
    }

    pub(crate) fn description(&self) -> &Description {
        self.variant.description()
    }

    pub(crate) fn promoted(&self) -> SquareSet {
        self.promoted.last().copied().unwrap_or_default()
    }

    /// Each piece that a side holds, with its number, in the order of writing.
    pub(crate) fn hand(&self, side: Side) -> impl Iterator<Item = (Piece, usize)> {
        let pieces = self.variant.hand_order.iter().map(move |&kind| Piece::new(side, kind));
        pieces.map(|piece| (piece, self.position().in_hand(piece))).filter(|&(_, count)| count > 0)
    }

    pub(crate) fn square_names(&self, squares: SquareSet) -> String {
        let names: Vec<String> = squares.into_iter().map(|square| self.description().grid().name(square)).collect();
        names.join(" ")
    }

    /// Once the game has played the move, and before its set has been stored.
    fn promoted_after(&self, mv: Move) -> SquareSet {
        let (before, game) = (self.promoted(), self.description());
        let promotes = game.action(mv).is_some_and(|action| {
            let is_plain = |kind| self.variant.facts(kind).base_letter.is_none();
            action.becomes.is_some_and(is_plain) && is_plain(action.kind)
        });
        if before.is_empty() && !promotes {
            return before;
        }
        let (origin, target) = (SquareSet::single(mv.origin()), SquareSet::single(mv.target()));
        let arriving = if promotes || before.contains(mv.origin()) { target } else { SquareSet::EMPTY };
        let armies = self.position().side(Side::First) | self.position().side(Side::Second);
        (before & !origin & !target | arriving) & armies
    }

    fn last_victim(&self) -> Option<String> {
        let ply = self.moves().len().checked_sub(1)?;
        let (mv, before) = (self.moves()[ply], self.game.position_at(ply)?);
        let enemy = !before.turn();
        let gone = before.side(enemy) & !self.position().occupied();
        let square = if before.side(enemy).contains(mv.target()) { mv.target() } else { gone.first()? };
        let facts = self.variant.facts(before.piece_at(square)?.kind);
        let pawn = self.variant.options.as_ref().filter(|_| self.promoted[ply].contains(square)).and_then(|options| {
            let slot = options.config.main_pawn(enemy).unwrap_or(PieceType::PAWN);
            options.config.pieces.get(&slot).map(|pawn| pawn.letter.to_string())
        });
        let letter = facts.base_letter.clone().or(pawn).unwrap_or_else(|| facts.letter.clone());
        Some(if enemy == Side::First { letter } else { letter.to_ascii_lowercase() })
    }
}
