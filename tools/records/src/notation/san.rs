//! Standard algebraic notation (SAN), with what variants have added to it.
//!
//! | Text | Meaning |
//! |---|---|
//! | `Nbd7` | A piece, as much of its origin as tells it from others, and its target |
//! | `exd8=Q+` | A piece without a letter captures, becomes a queen, and gives check |
//! | `P@e4` | A drop |
//! | `O-O`, `O-O-O` | Castling to the right and to the left, as the first side sees it |
//! | `Nf3/H`, `O-O/Ed1` | A second action puts a piece on the origin, or on the square that is given |
//! | `e4,d5` | A second action puts a neutral piece on d5 |
//!
//! Only the piece's letter has a fixed place at the start, so a text is otherwise taken apart from its end: the sign of
//! a check, the second action, the promotion, and the target. What is left is about the origin.

use qigen_rules_dsl::model::{KindSet, Sign};
use qigen_runtime::{Grid, Kind, Move, Piece, Position, Side, Square, Variant};

use super::query::{Aim, Mover, Query, SecondAction, new_kind, second_faces, squares_of};
use super::{Context, Lexicon, Notation, Numbering, Plus};
use crate::text::digits;

/// The signs of a check and of a mate.
const CHECKS: [char; 4] = ['+', '#', '†', '‡'];
const CAPTURES: [char; 2] = ['x', ':'];
/// The ways to say that a capture is en passant, the longest first.
const EN_PASSANT: [&str; 3] = ["e.p.", "e.p", "ep"];

/// The query of a move, or `None` if the text has not SAN's shape.
pub(super) fn parse(position: &Position<Variant>, lexicon: &Lexicon, text: &str, context: Context) -> Option<Query> {
    let has_plus = text.trim_end_matches('#').ends_with('+');
    // The sign of a check may stand on either side of that for en passant.
    let text = text.trim_end_matches(CHECKS);
    let text = EN_PASSANT.iter().find_map(|mark| text.strip_suffix(mark)).unwrap_or(text);
    let text = text.trim_end_matches(CHECKS);

    let parser = Parser { position, lexicon, grid: position.description().grid(), numbering: context.numbering };
    let query = parser.whole_move(text)?;

    // Where pieces turn over to promote, as in shogi, XBoard writes `+` for that, and others write it for a check. In
    // such a game a `+` that is read as a check is doubtful, since the writer may have meant the other.
    let faces = || second_faces(position.description());
    match (context.plus, query.becomes) {
        (Plus::Check, None) if has_plus => Some(Query { has_doubtful_check: !faces().is_empty(), ..query }),
        (Plus::Promotion, None) if has_plus => Some(Query { becomes: Some(faces()), ..query }),
        // Whoever promotes by `+` does not do so by `=`.
        (Plus::Promotion, Some(kinds)) if !(kinds & faces()).is_empty() => None,
        (Plus::Check | Plus::Promotion, _) => Some(query),
    }
}

/// Reads the parts of a move. Each method must take all of its text, and otherwise returns `None`.
struct Parser<'a> {
    position: &'a Position<Variant>,
    lexicon: &'a Lexicon,
    grid: Grid,
    numbering: Numbering,
}

impl Parser<'_> {
    /// A move with any second action, but without the sign of a check.
    fn whole_move(&self, text: &str) -> Option<Query> {
        let Some((first, second)) = text.split_once([',', '/']) else { return self.first_action(text) };
        let second_action = Some(self.second_action(second)?);
        Some(Query { second_action, ..self.first_action(first)? })
    }

    /// What follows a `/` or a `,`: `H`, `Ed1`, `E@d1` or `d5`.
    fn second_action(&self, text: &str) -> Option<SecondAction> {
        let (kinds, rest) = self.lexicon.pieces.strip_optional(text);
        let square = if rest.is_empty() { None } else { Some(self.square(rest.trim_start_matches('@'))?) };
        Some(SecondAction { kinds, square })
    }

    /// Castling, a drop, or a move on the board.
    fn first_action(&self, text: &str) -> Option<Query> {
        if let Some(wing) = castling_wing(text) {
            return Some(Query::new(Mover::From(self.position.side(self.position.turn())), wing));
        }
        let (kinds, text) = self.lexicon.pieces.strip_optional(text);

        let last_digit = text.rfind(|c: char| c.is_ascii_digit())?;
        let (text, promotion) = text.split_at(last_digit + 1);
        let becomes = match promotion.strip_prefix('=').unwrap_or(promotion) {
            "" => None,
            // A promotion's letter may be small, as in `e8q`.
            letter => Some(self.lexicon.pieces.meaning_of(&letter.to_ascii_uppercase())?),
        };

        let target_start = text.trim_end_matches(|c: char| c.is_ascii_digit()).len().checked_sub(1)?;
        let (text, target) = text.split_at_checked(target_start)?;
        let target = self.square(target)?;

        let mover = if matches!(text, "@" | "*") {
            Mover::Dropped(kinds.unwrap_or(self.lexicon.unnamed))
        } else {
            let origin = text.strip_suffix(CAPTURES).or(text.strip_suffix('-')).unwrap_or(text);
            self.mover(kinds, origin, target)?
        };
        Some(Query { becomes, must_capture: text.ends_with(CAPTURES), ..Query::new(mover, Aim::To(target)) })
    }

    /// The pieces that a letter's `kinds` and an `origin` mean. That is a file, a rank, both or neither.
    fn mover(&self, kinds: Option<KindSet>, origin: &str, target: Square) -> Option<Mover> {
        let mut file = origin.chars().next().and_then(|letter| self.file(letter));
        let (number, rest) = digits(if file.is_some() { &origin[1..] } else { origin });
        if !rest.is_empty() {
            return None;
        }
        let rank = if number.is_empty() { None } else { Some(self.rank(number)?) };
        let kinds = match kinds {
            Some(kinds) => kinds,
            // Without a letter, a whole square names any piece, as in `g1-f3`.
            None if file.is_some() && rank.is_some() => self.position.description().kinds().collect(),
            // Otherwise it is a pawn or the like, which stays on its file unless another is given.
            None => {
                file = file.or(Some(self.grid.file(target)));
                self.lexicon.unnamed
            }
        };
        let is_there = |square: Square| {
            file.is_none_or(|file| self.grid.file(square) == file)
                && rank.is_none_or(|rank| self.grid.rank(square) == rank)
        };
        Some(Mover::From(squares_of(self.position, self.position.turn(), kinds).filter(is_there)))
    }

    fn square(&self, text: &str) -> Option<Square> {
        let file = self.file(text.chars().next()?)?;
        self.grid.square(file, self.rank(&text[1..])?)
    }

    /// The file of a small letter. One beyond the board gives a file on which nothing stands.
    fn file(&self, letter: char) -> Option<usize> {
        letter.is_ascii_lowercase().then(|| self.grid.file_of_letter(letter).unwrap_or(self.grid.files()))
    }

    /// The rank of a number, from 0.
    fn rank(&self, text: &str) -> Option<usize> {
        let number: usize = text.parse().ok()?;
        if self.numbering == Numbering::RanksFromZero { Some(number) } else { number.checked_sub(1) }
    }
}

/// The aim of a text that is a word for castling.
fn castling_wing(text: &str) -> Option<Aim> {
    let is = |letters: &str, zeros: &str| text.eq_ignore_ascii_case(letters) || text == zeros;
    let is_right = is("O-O", "0-0");
    (is_right || is("O-O-O", "0-0-0")).then_some(Aim::Wing { is_right })
}

/// A move's spellings, each with more of its origin than the one before.
pub(super) fn spellings(position: &Position<Variant>, mv: Move, notation: &Notation) -> Vec<String> {
    let game = position.description();
    let grid = game.grid();
    let Some(action) = game.action(mv) else { return Vec::new() };
    // On overlaid layers no two pieces stand above each other, so a square is named by its file and rank alone.
    let name = |square| grid.name(if grid.is_overlaid() { grid.footprint(square) } else { square });
    let target = name(mv.target());
    let tail = tail(position, mv, notation);
    if action.drops {
        let letter = explicit_letter(position, action.becomes.unwrap_or(action.kind), notation);
        return vec![format!("{letter}@{target}{tail}")];
    }
    if action.castles {
        return vec![format!("{}{tail}", if mv.target() > mv.origin() { "O-O" } else { "O-O-O" })];
    }

    let letter = notation.word(Sign::Piece(action.kind), position.turn());
    let capture = if position.is_capture(mv) { "x" } else { "" };
    let file = grid.letter(grid.file(mv.origin())).to_string();
    let rank = (grid.rank(mv.origin()) + 1).to_string();
    let origins = match letter {
        Some(_) => vec![String::new(), file, rank, name(mv.origin())],
        None if capture.is_empty() => vec![String::new(), file, name(mv.origin())],
        // A piece without a letter always gives its file when it captures: `exd5`.
        None => vec![file, name(mv.origin())],
    };
    let letter = letter.unwrap_or_default();
    origins.iter().map(|origin| format!("{letter}{origin}{capture}{target}{tail}")).collect()
}

/// What follows a move's target: its promotion, its second action, and the sign of a check or a mate.
fn tail(position: &Position<Variant>, mv: Move, notation: &Notation) -> String {
    let game = position.description();
    let mut tail = String::new();
    if let Some(kind) = new_kind(game, mv) {
        tail += &format!("={}", explicit_letter(position, kind, notation));
    }
    match game.second_action(mv) {
        Some((Some(kind), square)) => {
            tail += &format!("/{}", explicit_letter(position, kind, notation));
            // A partner move leaves two squares, so it must say which gets the piece.
            let has_partner = game.action(mv).is_some_and(|action| action.meets);
            if square != mv.origin() || has_partner {
                tail += &game.grid().name(square);
            }
        }
        Some((None, square)) => tail += &format!(",{}", game.grid().name(square)),
        None => {}
    }
    if position.gives_check(mv) {
        let after = position.after(mv);
        let is_mate = after.is_check() && after.count_moves() == 0;
        tail.push(if is_mate { '#' } else { '+' });
    }
    tail
}

/// A kind's letter where it may not be left out: the notation's, or else that of FEN.
fn explicit_letter(position: &Position<Variant>, kind: Kind, notation: &Notation) -> String {
    match notation.word(Sign::Piece(kind), position.turn()) {
        Some(letter) => letter.to_owned(),
        None => position.description().letter(Piece::new(Side::First, kind)),
    }
}
