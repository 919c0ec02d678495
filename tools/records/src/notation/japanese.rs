//! Japanese moves: `▲７六歩`, `△同銀右成`, `５五角打`, and with the origin, as KIF has them, `７六歩(77)`.
//!
//! | Field | Words | When it is written |
//! |---|---|---|
//! | Side | `▲` `△` | It may be left out |
//! | Target | `７六`, or `同` for that of the move before | Always |
//! | Piece | `銀` | Always, as it is before the move |
//! | Post | `直` straight, `左` left, `右` right | If the way does not tell the piece from its rivals |
//! | Way | `上` forward, `引` backward, `寄` sideways | If that helps to tell the piece from its rivals |
//! | Act | `成` promotes, `不成` could and does not, `打` is dropped | `打` only if a piece on the board could go there |
//!
//! A piece's *rivals* are the others of its kind that could go to the same target. The choice of words to tell it from
//! them follows the rules of the Japan Shogi Association.

use qigen_rules_dsl::model::{KindSet, Sign};
use qigen_runtime::{Grid, Kind, Move, Piece, Position, Side, Square, SquareSet, Variant};

use super::lexicon::optional;
use super::query::{Aim, Mover, Query, could_change_kind, new_kind, squares_of};
use super::{Lexicon, Notation};
use crate::place::Place;
use crate::text::{digits, wide_digits};

/// The words for where a piece stands among those that could go to the target.
const POSTS: [Sign; 3] = [Sign::Straight, Sign::Left, Sign::Right];
/// The words for the way that it goes.
const WAYS: [Sign; 3] = [Sign::Forward, Sign::Backward, Sign::Sideways];
/// The words for what becomes of it, or that it is dropped.
const ACTS: [Sign; 3] = [Sign::Stays, Sign::Becomes, Sign::Drop];

/// The words that tell a piece from its rivals: one of [`POSTS`] and one of [`WAYS`], either of which may be missing.
#[derive(Clone, Copy, Default)]
struct Distinction {
    post: Option<Sign>,
    way: Option<Sign>,
}

/// The pieces of one side that could go to one square, whether or not that would be legal.
#[derive(Clone, Copy)]
struct Rivals {
    grid: Grid,
    side: Side,
    target: Square,
    origins: SquareSet,
}

impl Rivals {
    fn new(position: &Position<Variant>, kinds: KindSet, target: Square) -> Self {
        let side = position.turn();
        let can_go = |origin| position.candidates(origin, target).next().is_some();
        let origins = squares_of(position, side, kinds).filter(can_go);
        Self { grid: position.description().grid(), side, target, origins }
    }

    /// The pieces of which the words are true. Left and right are among the pieces that go the way that is said.
    fn described_by(self, Distinction { post, way }: Distinction) -> SquareSet {
        let going = self.origins.filter(|origin| way.is_none_or(|way| self.way_from(origin) == way));
        let Some(post) = post else { return going };
        if post == Sign::Straight {
            return going.filter(|origin| self.goes_straight_from(origin));
        }
        let files = going.into_iter().map(|origin| self.file_from_left(origin));
        let outermost = if post == Sign::Left { files.min() } else { files.max() };
        going.filter(|origin| Some(self.file_from_left(origin)) == outermost)
    }

    /// The one of [`WAYS`] in which the piece on `origin` goes to the target.
    fn way_from(self, origin: Square) -> Sign {
        let from = self.grid.rank(origin);
        let to = self.grid.rank(self.target);
        if from == to {
            Sign::Sideways
        } else if (to > from) == (self.side == Side::First) {
            Sign::Forward
        } else {
            Sign::Backward
        }
    }

    fn goes_straight_from(self, origin: Square) -> bool {
        self.grid.file(origin) == self.grid.file(self.target) && self.way_from(origin) == Sign::Forward
    }

    /// A square's file, from 0 on the left of the side that moves.
    fn file_from_left(self, origin: Square) -> usize {
        match self.side {
            Side::First => self.grid.file(origin),
            Side::Second => self.grid.files() - 1 - self.grid.file(origin),
        }
    }

    /// The fewest words that tell the piece on `origin` from the others, or no words if none do.
    ///
    /// The way alone is preferred to the post alone. A piece that `slides` is never called straight.
    fn distinction_of(self, origin: Square, slides: bool) -> Distinction {
        let way = Some(self.way_from(origin));
        let posts = || POSTS.into_iter().filter(|&post| post != Sign::Straight || !slides).map(Some);
        let mut choices = vec![Distinction::default(), Distinction { post: None, way }];
        choices.extend(posts().map(|post| Distinction { post, way: None }));
        choices.extend(posts().map(|post| Distinction { post, way }));
        choices.into_iter().find(|&choice| self.described_by(choice) == SquareSet::single(origin)).unwrap_or_default()
    }
}

/// The query of a move. `last_target` is the target of the move before, if that is known.
pub(super) fn parse(
    position: &Position<Variant>,
    lexicon: &Lexicon,
    text: &str,
    last_target: Option<Square>,
) -> Option<Query> {
    let game = position.description();
    let side = position.turn();
    let (named_side, text) = lexicon.sides.strip_optional(text);
    if named_side.is_some_and(|named| named != side) {
        return None;
    }
    let (target, text) = target(game.grid(), lexicon, text, last_target)?;
    let (kinds, text) = lexicon.pieces.strip(text)?;
    let (post, text) = optional_sign(lexicon, &POSTS, text);
    let (way, text) = optional_sign(lexicon, &WAYS, text);
    let (act, text) = optional_sign(lexicon, &ACTS, text);
    let origin = if text.is_empty() { None } else { Some(bracketed_square(game.grid(), text)?) };

    let rivals = Rivals::new(position, kinds, target);
    // The word for a drop is left out where no piece on the board could be meant.
    let says_no_more = post.or(way).or(act).is_none() && origin.is_none();
    let is_unsaid_drop = says_no_more && rivals.origins.is_empty() && has_in_hand(position, kinds);
    if act == Some(Sign::Drop) || is_unsaid_drop {
        return Some(Query::new(Mover::Dropped(kinds), Aim::To(target)));
    }
    let origins = match origin {
        Some(origin) => squares_of(position, side, kinds) & SquareSet::single(origin),
        // With all the pieces of the kind, a message can say why none of them may go there.
        None if rivals.origins.is_empty() => squares_of(position, side, kinds),
        None => rivals.described_by(Distinction { post, way }),
    };
    // The text does not say what the piece becomes, so any kind will do.
    let becomes = (act == Some(Sign::Becomes)).then(|| game.kinds().collect());
    Some(Query { becomes, ..Query::new(Mover::From(origins), Aim::To(target)) })
}

/// Whether the side to move has one of these kinds in hand.
fn has_in_hand(position: &Position<Variant>, kinds: KindSet) -> bool {
    kinds.iter().any(|kind| position.in_hand(Piece::new(position.turn(), kind)) > 0)
}

/// The target that begins a text, and the rest.
///
/// It is a square as `7六` or `76`, the word for the same square as before, or both in either order.
fn target<'a>(grid: Grid, lexicon: &Lexicon, text: &'a str, last_target: Option<Square>) -> Option<(Square, &'a str)> {
    let after_same = |text: &'a str| lexicon.after(Sign::Same, text).map(str::trim_start);
    let after_first_same = after_same(text);
    let (number, rest) = digits(after_first_same.unwrap_or(text));
    if number.is_empty() {
        return last_target.zip(after_first_same);
    }
    let (place, rest) = match lexicon.numbers.strip(rest) {
        Some((row, rest)) => (Place { column: number.parse().ok()?, row }, rest),
        None => (Place::from_digits(number)?, rest),
    };
    Some((place.square(grid)?, after_same(rest).unwrap_or(rest)))
}

/// Reads an origin as KIF has it: `(77)`.
fn bracketed_square(grid: Grid, text: &str) -> Option<Square> {
    Place::from_digits(text.strip_prefix('(')?.strip_suffix(')')?)?.square(grid)
}

/// The one of these signs that begins a text, if any does, and the rest.
fn optional_sign<'a>(lexicon: &Lexicon, signs: &[Sign], text: &'a str) -> (Option<Sign>, &'a str) {
    optional(lexicon.strip_sign(signs, text), text)
}

/// A move that is being written, with the words to write it in.
pub(super) struct Writing<'a> {
    pub position: &'a Position<Variant>,
    pub notation: &'a Notation,
    pub mv: Move,
    /// The target of the move before, if that is known.
    pub last_target: Option<Square>,
}

impl Writing<'_> {
    /// The move as a diagram's caption or a KI2 file has it, or `None` if the notation has no numeral for its rank.
    ///
    /// `slides` tells whether a kind has a move that passes a square.
    pub fn usual_spelling(&self, slides: impl Fn(Kind) -> bool) -> Option<String> {
        let Self { position, mv, .. } = *self;
        let kind = self.kind()?;
        let rivals = Rivals::new(position, KindSet::single(kind), mv.target());
        let mut text = [self.word(Sign::Sides), &self.target("")?, self.word(Sign::Piece(kind))].concat();
        if self.is_drop() {
            if !rivals.origins.is_empty() {
                text += self.word(Sign::Drop);
            }
            return Some(text);
        }
        let Distinction { post, way } = rivals.distinction_of(mv.origin(), slides(kind));
        for sign in [post, way].into_iter().flatten() {
            text += self.word(sign);
        }
        if new_kind(position.description(), mv).is_some() {
            text += self.word(Sign::Becomes);
        } else if could_change_kind(position, mv) {
            text += self.word(Sign::Stays);
        }
        Some(text)
    }

    /// The move as a KIF file has it, whose origin tells all that the further words would. `None` on too large a board.
    pub fn with_origin(&self) -> Option<String> {
        let game = self.position.description();
        let kind = self.kind()?;
        let tail = if self.is_drop() {
            self.word(Sign::Drop).to_owned()
        } else {
            let promotion = if new_kind(game, self.mv).is_some() { self.word(Sign::Becomes) } else { "" };
            format!("{promotion}({})", Place::of(game.grid(), self.mv.origin()).digits()?)
        };
        // A full-width space makes the word for the same square as wide as a square.
        Some([&self.target("\u{3000}")?, self.word(Sign::Piece(kind)), &tail].concat())
    }

    /// The kind that is named: the one that moves, or for a drop the one that is put down.
    fn kind(&self) -> Option<Kind> {
        let action = self.position.description().action(self.mv)?;
        Some(if action.drops { action.becomes.unwrap_or(action.kind) } else { action.kind })
    }

    fn is_drop(&self) -> bool {
        self.position.description().drops(self.mv).is_some()
    }

    /// The target as `７六`, or else the word for the same square as before with `padding` after it.
    fn target(&self, padding: &str) -> Option<String> {
        if self.last_target == Some(self.mv.target()) {
            return Some(self.word(Sign::Same).to_owned() + padding);
        }
        let Place { column, row } = Place::of(self.position.description().grid(), self.mv.target());
        let numeral = self.notation.all(Sign::Numbers, self.position.turn()).get(row - 1)?;
        Some(wide_digits(column) + numeral)
    }

    fn word(&self, sign: Sign) -> &str {
        self.notation.word(sign, self.position.turn()).unwrap_or_default()
    }
}
