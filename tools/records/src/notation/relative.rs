//! The notation of the World Xiangqi Federation (WXF), and the Chinese one that it transcribes: `C2=5`, `炮二平五`.
//!
//! A move has four fields, all from its own side's seat. Each side counts files from its own right.
//!
//! | Piece | File | Direction | Number |
//! |---|---|---|---|
//! | `C` `炮` | `2` `二` | `+` `进` forward, `-` `退` backward | The file that it goes to, or the distance if it stays on its file |
//! | | | `=` `平` sideways | The file that it goes to |
//!
//! Like pieces on one file are a *tandem*. Their file does not tell them apart, so the first two fields are then
//! otherwise:
//!
//! | WXF | Chinese | Meaning |
//! |---|---|---|
//! | `R+`, `R-` | `前车`, `后车` | The front one, the rear one. Chinese also has `中` for the middle one of three |
//! | `25` | `二五` | The second from the front on file 5, or as `前五` the front one there |
//! | `2P` | `二兵` | The second of all that stand in tandems, counted on from file to file |
//!
//! qigen adds a promotion, `A6=P`, and a target after a colon for a move that the four fields cannot tell: `M9+8:a9`.

use qigen_rules_dsl::model::{KindSet, Sign};
use qigen_runtime::{Grid, Kind, Move, Piece, Position, Side, Square, SquareSet, Variant};
use qigen_sort::Order;

use super::lexicon::optional;
use super::query::{Aim, Mover, Query, new_kind, squares_of};
use super::{Lexicon, Notation};
use crate::text::digits;

const DIRECTIONS: [Sign; 3] = [Sign::Forward, Sign::Backward, Sign::Sideways];

/// The squares of two or more like pieces on one file, from the front.
type Tandem = Vec<Square>;

/// Which piece of a tandem.
#[derive(Clone, Copy)]
enum Member {
    Front,
    Middle,
    Rear,
    /// Counted from 1 at the front.
    Nth(usize),
}

/// A position as the side to move sees it.
#[derive(Clone, Copy)]
struct Seat<'a> {
    position: &'a Position<Variant>,
    grid: Grid,
    side: Side,
}

impl<'a> Seat<'a> {
    fn of(position: &'a Position<Variant>) -> Self {
        Self { position, grid: position.description().grid(), side: position.turn() }
    }

    /// The file that has this number, if the board has so many.
    fn file(self, number: usize) -> Option<usize> {
        let files = self.grid.files();
        (1..=files).contains(&number).then(|| if self.side == Side::First { files - number } else { number - 1 })
    }

    /// The number of a square's file, from 1 on the side's right.
    fn file_number(self, square: Square) -> usize {
        if self.side == Side::First { self.grid.files() - self.grid.file(square) } else { self.grid.file(square) + 1 }
    }

    /// The side's tandems of one kind, from its right.
    fn tandems(self, kind: Kind) -> Vec<Tandem> {
        let mut squares: Vec<Square> = self.position.pieces(Piece::new(self.side, kind)).into_iter().collect();
        // Squares come from the first rank up, which is from the second side's front. The sort keeps that order.
        if self.side == Side::First {
            squares.reverse();
        }
        squares.order_by_key(|&square| self.file_number(square));
        let by_file = squares.chunk_by(|&a, &b| self.file_number(a) == self.file_number(b));
        by_file.filter(|on_file| on_file.len() > 1).map(<[_]>::to_vec).collect()
    }

    /// The side's tandems of each of these kinds.
    fn all_tandems(self, kinds: KindSet) -> Vec<Tandem> {
        kinds.iter().flat_map(|kind| self.tandems(kind)).collect()
    }

    /// This member of each of the side's tandems of these kinds.
    fn members(self, kinds: KindSet, member: Member) -> SquareSet {
        self.all_tandems(kinds).iter().filter_map(|tandem| member.pick(tandem)).collect()
    }

    /// The part of a set of squares that is on the file with this number.
    fn on_file(self, squares: SquareSet, number: usize) -> SquareSet {
        squares.filter(|square| self.file_number(square) == number)
    }
}

impl Member {
    /// The square of this member, if the tandem has one. An even number of pieces has no middle.
    fn pick(self, tandem: &[Square]) -> Option<Square> {
        let index = match self {
            Self::Front => 0,
            Self::Middle if tandem.len().is_multiple_of(2) => return None,
            Self::Middle => tandem.len() / 2,
            Self::Rear => tandem.len() - 1,
            Self::Nth(number) => number.checked_sub(1)?,
        };
        tandem.get(index).copied()
    }
}

/// The query of the move that begins a text, and the text after it. Chinese is often written without spaces.
pub(super) fn parse<'a>(position: &Position<Variant>, lexicon: &Lexicon, text: &'a str) -> Option<(Query, &'a str)> {
    let seat = Seat::of(position);
    let (origins, text) = origins(seat, lexicon, text)?;
    let mover = Mover::From(origins);
    // A piece that changes its kind in place has no direction.
    if let Some((kinds, rest)) = lexicon.strip_promotion(text) {
        return Some((Query { becomes: Some(kinds), ..Query::new(mover, Aim::Stay) }, rest));
    }
    let (direction, text) = lexicon.strip_sign(&DIRECTIONS, text)?;
    let (number, text) = number(seat, lexicon, text)?;
    let (becomes, text) = optional(lexicon.strip_promotion(text), text);
    let (target, text) = match text.strip_prefix(':') {
        None => (None, text),
        Some(text) => {
            // The target is a file's letter and a rank's digits. Another move may follow at once.
            let (rank, _) = digits(text.get(1..)?);
            let (name, rest) = text.split_at_checked(1 + rank.len())?;
            (Some(seat.grid.parse(name)?), rest)
        }
    };
    let aim = if direction == Sign::Sideways {
        Aim::Across(seat.file(number)?)
    } else {
        let is_up = (direction == Sign::Forward) == (seat.side == Side::First);
        Aim::Along { is_up, file: seat.file(number), distance: number, target }
    };
    Some((Query { becomes, ..Query::new(mover, aim) }, text))
}

/// The pieces that the first two fields may mean, and the text after those fields.
fn origins<'a>(seat: Seat, lexicon: &Lexicon, text: &'a str) -> Option<(SquareSet, &'a str)> {
    // `R2` or `R+`.
    if let Some((kinds, text)) = lexicon.pieces.strip(text) {
        if let Some((file, rest)) = number(seat, lexicon, text) {
            return Some((seat.on_file(squares_of(seat.position, seat.side, kinds), file), rest));
        }
        let (member, rest) = named_member(lexicon, text)?;
        return Some((seat.members(kinds, member), rest));
    }

    let counted_member = || lexicon.numbers.strip(text).map(|(number, rest)| (Member::Nth(number), rest));
    let (member, text) = named_member(lexicon, text).or_else(counted_member)?;
    // `二兵` or `前车`.
    if let Some((kinds, rest)) = lexicon.pieces.strip(text) {
        let origins = match member {
            Member::Nth(_) => member.pick(&seat.all_tandems(kinds).concat()).into_iter().collect(),
            Member::Front | Member::Middle | Member::Rear => seat.members(kinds, member),
        };
        return Some((origins, rest));
    }

    // `25` or `前五` names no piece. In orthodox games only soldiers need this form, so they come first.
    let (file, rest) = number(seat, lexicon, text)?;
    let members_of = |kinds| seat.on_file(seat.members(kinds, member), file);
    let usual = members_of(lexicon.unnamed);
    Some((if usual.is_empty() { members_of(seat.position.description().kinds().collect()) } else { usual }, rest))
}

/// The word for the front, the rear or the middle that begins a text, and the rest.
fn named_member<'a>(lexicon: &Lexicon, text: &'a str) -> Option<(Member, &'a str)> {
    let members = [(Sign::Front, Member::Front), (Sign::Rear, Member::Rear), (Sign::Middle, Member::Middle)];
    members.into_iter().find_map(|(sign, member)| Some((member, lexicon.after(sign, text)?)))
}

/// The number that begins a text, and the rest. It is one numeral, or two digits where the board is so large.
fn number<'a>(seat: Seat, lexicon: &Lexicon, text: &'a str) -> Option<(usize, &'a str)> {
    // A number is a file, or a distance along one.
    let largest = seat.grid.files().max(seat.grid.ranks() - 1);
    let (leading_digits, _) = digits(text);
    if let Some(two_digits) = leading_digits.get(..2)
        && let Ok(number) = two_digits.parse()
        && (10..=largest).contains(&number)
    {
        return Some((number, &text[2..]));
    }
    lexicon.numbers.strip(text)
}

/// A move's spellings: each way to name its piece, and then each again with the target. A drop has none.
pub(super) fn spellings(position: &Position<Variant>, mv: Move, notation: &Notation) -> Vec<String> {
    let Some(action) = position.description().action(mv).filter(|action| !action.drops) else { return Vec::new() };
    let writing = Writing { seat: Seat::of(position), notation, mv };
    let heads = writing.heads(action.kind);
    let tail = writing.tail();
    let mut spellings = Vec::new();
    for end in [String::new(), format!(":{}", writing.seat.grid.name(mv.target()))] {
        spellings.extend(heads.iter().map(|head| format!("{head}{tail}{end}")));
    }
    spellings
}

/// A move that is being written, with the words to write it in.
struct Writing<'a> {
    seat: Seat<'a>,
    notation: &'a Notation,
    mv: Move,
}

impl Writing<'_> {
    /// The ways to write the first two fields, the most usual first. `kind` is that of the piece that moves.
    fn heads(&self, kind: Kind) -> Vec<String> {
        let origin = self.mv.origin();
        let piece = self.word(Sign::Piece(kind));
        let file = self.numeral(self.seat.file_number(origin));
        let piece_and_file = format!("{piece}{file}");
        let tandems = self.seat.tandems(kind);
        let index_in = |tandem: &Tandem| tandem.iter().position(|&square| square == origin);
        let Some((index, tandem)) = tandems.iter().find_map(|tandem| Some((index_in(tandem)?, tandem))) else {
            return vec![piece_and_file];
        };

        let mut heads = Vec::new();
        // The direction of a diagonal move tells two advisors or elephants apart, so it keeps its file.
        if self.ranks_moved() == self.files_moved() && self.ranks_moved() > 0 {
            heads.push(piece_and_file.clone());
        }
        // WXF has signs after the piece, and none for the middle. Chinese has words before the piece.
        let has_signs = self.word(Sign::Front).is_ascii();
        let member_word = match tandem.len() {
            2 => Some(self.word([Sign::Front, Sign::Rear][index])),
            3 if !has_signs => Some(self.word([Sign::Front, Sign::Middle, Sign::Rear][index])),
            _ => None,
        };
        let ordinal = self.numeral(index + 1);
        let member = member_word.unwrap_or(&ordinal);
        let is_only_tandem = tandems.len() == 1;
        if is_only_tandem && !has_signs {
            heads.push(format!("{member}{piece}"));
        } else if is_only_tandem && member_word.is_some() {
            heads.push(format!("{piece}{member}"));
        } else {
            heads.push(format!("{}{file}", if has_signs { &ordinal } else { member }));
            heads.push(piece_and_file);
        }
        if let Some(index) = index_in(&tandems.concat()) {
            heads.push(self.numeral(index + 1) + piece);
        }
        heads
    }

    /// All that follows the first two fields, but for a target.
    fn tail(&self) -> String {
        let Self { seat, mv, .. } = *self;
        let Some(kind) = new_kind(seat.position.description(), mv) else { return self.direction_and_number() };
        let is_in_place = self.ranks_moved() == 0 && self.files_moved() == 0;
        let travel = if is_in_place { String::new() } else { self.direction_and_number() };
        [&travel, self.word(Sign::Becomes), self.word(Sign::Piece(kind))].concat()
    }

    /// The last two fields. A pass is written as a move sideways to the piece's own file.
    fn direction_and_number(&self) -> String {
        let Self { seat, mv, .. } = *self;
        let direction = if self.ranks_moved() == 0 {
            Sign::Sideways
        } else if (mv.target() > mv.origin()) == (seat.side == Side::First) {
            Sign::Forward
        } else {
            Sign::Backward
        };
        let is_along_file = direction != Sign::Sideways && self.files_moved() == 0;
        let number = if is_along_file { self.ranks_moved() } else { seat.file_number(mv.target()) };
        self.word(direction).to_owned() + &self.numeral(number)
    }

    fn ranks_moved(&self) -> usize {
        self.seat.grid.rank(self.mv.origin()).abs_diff(self.seat.grid.rank(self.mv.target()))
    }

    fn files_moved(&self) -> usize {
        self.seat.grid.file(self.mv.origin()).abs_diff(self.seat.grid.file(self.mv.target()))
    }

    fn word(&self, sign: Sign) -> &str {
        self.notation.word(sign, self.seat.side).unwrap_or_default()
    }

    /// The notation's word for a number from 1, or else its digits.
    fn numeral(&self, number: usize) -> String {
        let numerals = self.notation.all(Sign::Numbers, self.seat.side);
        numerals.get(number - 1).cloned().unwrap_or_else(|| number.to_string())
    }
}
