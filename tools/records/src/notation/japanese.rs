//! Japanese moves: `▲７六歩`, `△同銀右成`, `５五角打`, and with the origin, as KIF has them, `７六歩(77)`.
//!
//! A move is its target and its piece. Where several such pieces could go there, words follow for where the one stands
//! among them and for the way that it goes, by the rules of the Japan Shogi Association.

use qigen_rules_dsl::model::{KindSet, Sign};
use qigen_runtime::{Grid, Kind, Move, Side, Square, SquareSet};

use super::lexicon::optional;
use super::query::{Aim, Mover, Query, changes, holders};
use super::{Board, Lexicon, Notation};
use crate::place::Place;
use crate::text::{digits, widened};

/// The words for where a piece stands among those that could go to the target.
const POSTS: [Sign; 3] = [Sign::Straight, Sign::Left, Sign::Right];
/// The words for the way that it goes.
const WAYS: [Sign; 3] = [Sign::Forward, Sign::Backward, Sign::Sideways];

/// The pieces of one side that could go to one square, whether or not that would be legal.
#[derive(Clone, Copy)]
struct Rivals {
    grid: Grid,
    side: Side,
    target: Square,
    origins: SquareSet,
}

impl Rivals {
    fn new(position: &Board, kinds: KindSet, target: Square) -> Self {
        let (grid, side) = (position.description().grid(), position.turn());
        let can_go = |origin| position.candidates(origin, target).next().is_some();
        Self { grid, side, target, origins: holders(position, side, kinds).filter(can_go) }
    }

    /// Those of which the words are true. Left and right are among the pieces that go the way that is said.
    fn described(self, post: Option<Sign>, way: Option<Sign>) -> SquareSet {
        let going = self.origins.filter(|origin| way.is_none_or(|way| self.way_from(origin) == way));
        let files = going.into_iter().map(|origin| self.file_from_left(origin));
        let wanted_file = match post {
            Some(Sign::Left) => files.min(),
            Some(Sign::Right) => files.max(),
            Some(_) => return going.filter(|origin| self.goes_straight_from(origin)),
            None => return going,
        };
        going.filter(|origin| Some(self.file_from_left(origin)) == wanted_file)
    }

    fn way_from(self, origin: Square) -> Sign {
        let (from, to) = (self.grid.rank(origin), self.grid.rank(self.target));
        match (from == to, (to > from) == (self.side == Side::First)) {
            (true, _) => Sign::Sideways,
            (false, true) => Sign::Forward,
            (false, false) => Sign::Backward,
        }
    }

    fn goes_straight_from(self, origin: Square) -> bool {
        self.grid.file(origin) == self.grid.file(self.target) && self.way_from(origin) == Sign::Forward
    }

    fn file_from_left(self, origin: Square) -> usize {
        match self.side {
            Side::First => self.grid.file(origin),
            Side::Second => self.grid.files() - 1 - self.grid.file(origin),
        }
    }

    /// The fewest words that tell the piece on `origin` from the others. A piece that slides is never called straight.
    fn description_of(self, origin: Square, slides: bool) -> Vec<Sign> {
        let way = Some(self.way_from(origin));
        let posts = || POSTS.into_iter().filter(|&post| post != Sign::Straight || !slides).map(Some);
        let mut choices = vec![(None, None), (None, way)];
        choices.extend(posts().map(|post| (post, None)));
        choices.extend(posts().map(|post| (post, way)));
        let found = choices.into_iter().find(|&(post, way)| self.described(post, way) == SquareSet::single(origin));
        found.into_iter().flat_map(|(post, way)| [post, way]).flatten().collect()
    }
}

/// `last_target` is that of the move before, if it is known.
pub(super) fn parse(position: &Board, lexicon: &Lexicon, text: &str, last_target: Option<Square>) -> Option<Query> {
    let (game, side) = (position.description(), position.turn());
    let (named_side, text) = optional(lexicon.sides.strip(text), text);
    if named_side.is_some_and(|named| named != side) {
        return None;
    }
    let (target, text) = target(game.grid(), lexicon, text, last_target)?;
    let (kinds, text) = lexicon.pieces.strip(text)?;
    let (post, text) = one_of(lexicon, &POSTS, text);
    let (way, text) = one_of(lexicon, &WAYS, text);
    let (deed, text) = one_of(lexicon, &[Sign::Stays, Sign::Becomes, Sign::Drop], text);
    let origin = match text {
        "" => None,
        _ => Some(Place::from_digits(text.strip_prefix('(')?.strip_suffix(')')?)?.square(game.grid())?),
    };

    let rivals = Rivals::new(position, kinds, target);
    // The word for a drop is left out where no piece on the board could be meant.
    let says_no_more = post.or(way).or(deed).is_none() && origin.is_none();
    if deed == Some(Sign::Drop) || says_no_more && rivals.origins.is_empty() && holds_any(position, kinds) {
        return Some(Query::new(Mover::Dropped(kinds), Aim::To(target)));
    }
    let origins = match origin {
        Some(origin) => holders(position, side, kinds) & SquareSet::single(origin),
        // With all the pieces of the kind, a message can say why none of them may go there.
        None if rivals.origins.is_empty() => holders(position, side, kinds),
        None => rivals.described(post, way),
    };
    let becomes = (deed == Some(Sign::Becomes)).then(|| game.kinds().collect());
    Some(Query { becomes, ..Query::new(Mover::From(origins), Aim::To(target)) })
}

fn holds_any(position: &Board, kinds: KindSet) -> bool {
    kinds.iter().any(|kind| position.in_hand(qigen_runtime::Piece::new(position.turn(), kind)) > 0)
}

/// The target: a square, the word for the same square as before, or both in either order.
fn target<'a>(grid: Grid, lexicon: &Lexicon, text: &'a str, last_target: Option<Square>) -> Option<(Square, &'a str)> {
    let after_same = |text: &'a str| lexicon.after(Sign::Same, text).map(str::trim_start);
    let (is_same, text) = after_same(text).map_or((false, text), |rest| (true, rest));
    let (number, rest) = digits(text);
    let (place, rest) = match lexicon.numbers.strip(rest) {
        _ if number.is_empty() => return last_target.filter(|_| is_same).map(|square| (square, text)),
        Some((row, rest)) => (Place { column: number.parse().ok()?, row }, rest),
        None => (Place::from_digits(number)?, rest),
    };
    Some((place.square(grid)?, after_same(rest).unwrap_or(rest)))
}

fn one_of<'a>(lexicon: &Lexicon, signs: &[Sign], text: &'a str) -> (Option<Sign>, &'a str) {
    optional(signs.iter().find_map(|&sign| Some((sign, lexicon.after(sign, text)?))), text)
}

/// A move that is being written, with the words to write it in.
pub(super) struct Writing<'a> {
    pub position: &'a Board,
    pub notation: &'a Notation,
    pub mv: Move,
    pub last_target: Option<Square>,
}

impl Writing<'_> {
    /// As a diagram's caption or a KI2 file has it. `slides` tells whether a kind has a move that passes a square.
    pub fn usual(&self, slides: impl Fn(Kind) -> bool) -> Option<String> {
        let (position, mv) = (self.position, self.mv);
        let (kind, drops) = self.piece()?;
        let rivals = Rivals::new(position, KindSet::single(kind), mv.target());
        let mut signs = Vec::new();
        if drops {
            signs.extend((!rivals.origins.is_empty()).then_some(Sign::Drop));
        } else {
            signs.extend(rivals.description_of(mv.origin(), slides(kind)));
            let changes_kind = |mv: Move| changes(position.description(), mv).is_some();
            if changes_kind(mv) {
                signs.push(Sign::Becomes);
            } else if position.candidates(mv.origin(), mv.target()).any(changes_kind) {
                signs.push(Sign::Stays);
            }
        }
        let tail: String = signs.into_iter().map(|sign| self.word(sign)).collect();
        Some([self.word(Sign::Sides), &self.target("")?, self.word(Sign::Piece(kind)), &tail].concat())
    }

    /// As a KIF file has it, whose origin tells all that the further words would.
    pub fn with_origin(&self) -> Option<String> {
        let game = self.position.description();
        let (kind, drops) = self.piece()?;
        let tail = if drops {
            self.word(Sign::Drop).to_owned()
        } else {
            let change = changes(game, self.mv).map_or("", |_| self.word(Sign::Becomes));
            format!("{change}({})", Place::of(game.grid(), self.mv.origin()).digits()?)
        };
        Some([&self.target("\u{3000}")?, self.word(Sign::Piece(kind)), &tail].concat())
    }

    /// The kind that moves or is put down, and whether the move is a drop.
    fn piece(&self) -> Option<(Kind, bool)> {
        let action = self.position.description().action(self.mv)?;
        let kind = action.becomes.filter(|_| action.drops).unwrap_or(action.kind);
        Some((kind, action.drops))
    }

    /// `padding` follows the word for the same square.
    fn target(&self, padding: &str) -> Option<String> {
        if self.last_target == Some(self.mv.target()) {
            return Some(self.word(Sign::Same).to_owned() + padding);
        }
        let Place { column, row } = Place::of(self.position.description().grid(), self.mv.target());
        let numeral = self.notation.all(Sign::Numbers, self.position.turn()).get(row - 1)?;
        Some(widened(column) + numeral)
    }

    fn word(&self, sign: Sign) -> &str {
        self.notation.word(sign, self.position.turn()).unwrap_or_default()
    }
}
