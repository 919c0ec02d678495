//! A position of some game, and what can be asked of it.
//!
//! This file has what the back end answers at once. Other modules add the methods that are built on that, once for all
//! back ends: those below this one, and `royalty`, `stores`, `setup`, `strict` and `refusal` beside it.

mod endings;
mod moves;
mod reading;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use qigen_sort::Order;

pub(crate) use self::endings::History;
use crate::data::Neutral;
use crate::diagram::Diagram;
use crate::moves::built_in_place;
use crate::rules::PositionState;
use crate::{Description, FenError, Leaves, Move, Piece, Rules, Side, Square, SquareSet};

/// A position under the rules `R`. For a generated game it is `Copy`, and it never touches the heap to play.
///
/// It is written as its FEN. It knows the endings that need no history; a [`Game`](crate::Game) knows the rest.
///
/// ```
/// use qigen_generated::xiangqi::Position;
///
/// let mut position: Position = "4k4/9/9/9/9/9/9/9/R8/3K5 w".parse()?;
/// let mv = position.parse_move("a2e2")?;
/// assert!(position.gives_check(mv) && position.legal_moves().contains(&mv));
/// position.play(mv)?;
/// assert_eq!(position.to_string(), "4k4/9/9/9/9/9/9/9/4R4/3K5 b - - 1 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Position<R: Rules> {
    pub(crate) rules: R,
    pub(crate) state: R::State,
}

impl<R: Rules + Copy> Copy for Position<R> where R::State: Copy {}

impl<R: Rules + Default> Position<R> {
    /// The start position of a generated game.
    pub fn start() -> Self {
        Self::new(R::default())
    }
}

impl<R: Rules> Position<R> {
    /// The start position under these rules.
    pub fn new(rules: R) -> Self {
        let diagram = rules.description().start_diagram();
        Self { state: rules.arrange(&diagram), rules }
    }

    /// The rules.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// The game's names and board.
    pub fn description(&self) -> &Description {
        self.rules.description()
    }

    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Side {
        self.state.status().turn
    }

    /// How many moves the side to move has made in this turn. It is always 0 in a game whose turns have one move.
    #[inline]
    pub fn moves_made(&self) -> usize {
        self.state.status().made.into()
    }

    /// The plies counted towards the move limit: the FEN's fifth field.
    #[inline]
    pub fn halfmove_clock(&self) -> u32 {
        self.state.status().clock
    }

    /// The number of the move being played, which rises after the second player's turn: the FEN's sixth field.
    #[inline]
    pub fn move_number(&self) -> u32 {
        self.state.status().move_number
    }

    /// A hash of all that decides the legal moves, kept up as moves are played. The halfmove clock, the move number and
    /// the counters that stand in their place are left out.
    ///
    /// For one rule file it is the same on every machine, and under every back end. It changes with the order in which
    /// the file declares its pieces.
    #[inline]
    pub fn hash(&self) -> u64 {
        let status = self.state.status();
        status.key ^ crate::hash::memory_key(status.memory)
    }

    /// The piece on a square, unless it is a neutral one.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.state.piece_at(square)
    }

    /// The squares of one side's pieces of one kind.
    #[inline]
    pub fn pieces(&self, piece: Piece) -> SquareSet {
        self.state.pieces(piece)
    }

    /// The squares of all of one side's pieces.
    #[inline]
    pub fn side(&self, side: Side) -> SquareSet {
        self.state.side(side)
    }

    /// How many of a piece its side holds in hand.
    #[inline]
    pub fn in_hand(&self, piece: Piece) -> usize {
        self.state.in_hand(piece).into()
    }

    /// The squares of the pieces that belong to neither side, such as walls.
    #[inline]
    pub fn neutrals(&self) -> SquareSet {
        self.state.neutrals()
    }

    /// The name of the neutral piece on a square.
    pub fn neutral_at(&self, square: Square) -> Option<&str> {
        self.neutral_kind_at(square).map(|neutral| &*neutral.name)
    }

    /// The kind of the neutral piece on a square, or `None` if no neutral piece stands there.
    #[doc(hidden)]
    pub fn neutral_kind_at(&self, square: Square) -> Option<&Neutral> {
        // This spares most calls a copy of the extras.
        if !self.neutrals().contains(square) {
            return None;
        }
        self.state.extras().neutral_on(self.description(), square)
    }

    /// The squares that hold a piece, of either side or neutral.
    #[inline]
    pub fn occupied(&self) -> SquareSet {
        self.side(Side::First) | self.side(Side::Second) | self.neutrals()
    }

    /// The pieces of `side` that have a rule to capture on `square`, whether or not that would be legal.
    ///
    /// If an enemy of theirs stands there, the rule must take its kind. Otherwise any capturing rule counts, so this
    /// also finds the defenders of an own piece.
    #[inline]
    pub fn attackers(&self, side: Side, square: Square) -> SquareSet {
        self.rules.attackers(&self.state, side, square)
    }

    /// Whether the side to move is in check.
    #[inline]
    pub fn is_check(&self) -> bool {
        self.rules.in_check(&self.state, self.turn())
    }

    /// The legal moves, in no promised order. There are none once an `end` of the rules holds.
    #[inline(always)]
    pub fn legal_moves(&self) -> R::Moves {
        self.legal_moves_to(SquareSet::ALL)
    }

    /// The legal moves that capture.
    #[inline(always)]
    pub fn captures(&self) -> R::Moves {
        built_in_place(|moves| self.rules.list_captures(&self.state, moves))
    }

    /// The legal moves whose targets are among these squares.
    #[inline(always)]
    pub fn legal_moves_to(&self, targets: SquareSet) -> R::Moves {
        built_in_place(|moves| self.rules.list(&self.state, &targets, moves))
    }

    /// The number of legal moves, found without building them.
    #[inline]
    pub fn count_moves(&self) -> usize {
        self.rules.count(&self.state)
    }

    /// Whether the move is legal here. It may come from another position, or from any number at all.
    #[inline]
    pub fn is_legal(&self, mv: Move) -> bool {
        self.legal_moves_to(SquareSet::single(mv.target())).contains(&mv)
    }

    /// Whether a legal move captures.
    #[inline]
    pub fn is_capture(&self, mv: Move) -> bool {
        self.rules.is_capture(&self.state, mv)
    }

    /// Whether a legal move puts the opponent in check. Like [`Position::play_unchecked`], it trusts the move.
    #[inline]
    pub fn gives_check(&self, mv: Move) -> bool {
        self.rules.in_check(&self.after(mv).state, !self.turn())
    }

    /// The legal moves, in the order of their coordinates.
    #[doc(hidden)]
    pub fn sorted_moves(&self) -> R::Moves {
        let mut moves = self.legal_moves();
        moves.order_by_cached_key(|&mv| self.spell(mv));
        moves
    }

    /// The name of the rule that gives a legal move, such as `flank`. Where several do, it is the first.
    pub fn rule_name(&self, mv: Move) -> Option<&str> {
        Some(&self.description().0.rules[self.rules.rule(&self.state, mv)?])
    }

    /// Plays a move that is known to be legal.
    ///
    /// # Panics
    ///
    /// An illegal move gives some other position, or panics. It never breaks memory safety.
    #[inline]
    pub fn play_unchecked(&mut self, mv: Move) {
        self.rules.play(&mut self.state, mv);
    }

    /// The position in which the side to move has done nothing, as a search or an annotator wants it.
    ///
    /// There is none while that side is in check, or once the game has ended. Marks for one ply lapse, the halfmove
    /// clock counts the ply, and no rule of the game acts. So it escapes a prohibition, such as janggi's on facing
    /// generals.
    ///
    /// ```
    /// let position: qigen_generated::xiangqi::Position = "4k4/9/9/9/9/9/9/9/R8/3K5 b".parse()?;
    /// let threat = position.after_null_move().ok_or("in check")?;
    /// assert_eq!(threat.to_string(), "4k4/9/9/9/9/9/9/9/R8/3K5 w - - 1 2");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn after_null_move(&self) -> Option<Self> {
        if self.is_check() || self.result().is_some() {
            return None;
        }
        let mut next = self.clone();
        next.state.skip_turn();
        // In the middle of a turn a side may stand attacked, and not yet count as in check.
        (!self.rules.in_check(&next.state, self.turn())).then_some(next)
    }

    /// The number of sequences of `depth` legal moves.
    pub fn perft(&self, depth: u32, leaves: Leaves) -> u64 {
        self.rules.perft(&self.state, depth, leaves)
    }

    /// The position as plain data. Like a FEN, that lacks the memory of earlier moves.
    #[doc(hidden)]
    pub fn diagram(&self) -> Diagram {
        let status = self.state.status();
        let mut cells = vec![None; self.description().grid().area()];
        for kind in self.description().kinds() {
            for piece in Side::BOTH.map(|side| Piece::new(side, kind)) {
                for square in self.pieces(piece) {
                    cells[square.index()] = Some(piece);
                }
            }
        }
        // A state may have room for more kinds than its game has.
        let mut extras = self.state.extras();
        let game = &self.description().0;
        extras.hands.truncate(if game.stores.hands { game.kinds.len() } else { 0 });
        Diagram {
            cells,
            extras,
            turn: status.turn,
            made: status.made,
            clock: status.clock,
            move_number: status.move_number,
        }
    }

    /// The back end's own form of the position.
    #[doc(hidden)]
    pub fn state(&self) -> &R::State {
        &self.state
    }

    /// The position after a move that some rule gives. Like [`Position::play_unchecked`], it trusts the move.
    #[doc(hidden)]
    #[inline]
    pub fn after(&self, mv: Move) -> Self {
        let mut next = self.clone();
        next.play_unchecked(mv);
        next
    }

    /// Another position under the same rules, which no rule has judged. The diagram must be one of this game.
    pub(crate) fn with_diagram(&self, diagram: &Diagram) -> Self {
        Self { state: self.rules.arrange(diagram), rules: self.rules.clone() }
    }

    /// Whether the same pieces stand on the same squares, with the same side to move. It guards against two positions
    /// that have one key by chance.
    pub(crate) fn has_board_of(&self, other: &Self) -> bool {
        let same = |piece| self.pieces(piece) == other.pieces(piece);
        self.turn() == other.turn()
            && self.description().kinds().all(|kind| Side::BOTH.iter().all(|&side| same(Piece::new(side, kind))))
    }
}

impl<R: Rules + Default> Default for Position<R> {
    fn default() -> Self {
        Self::start()
    }
}

impl<R: Rules + Default> FromStr for Position<R> {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Self, FenError> {
        Self::from_fen(R::default(), fen)
    }
}

impl<R: Rules> fmt::Display for Position<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.diagram().fen(self.description()))
    }
}

impl<R: Rules> fmt::Debug for Position<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({}: {self})", self.description().name())
    }
}

/// Positions are equal when they are of one game and agree in everything, the counters too.
impl<R: Rules> PartialEq for Position<R> {
    fn eq(&self, other: &Self) -> bool {
        // The key in the status leaves out the shared counters, so they are compared apart.
        self.state.status() == other.state.status()
            && self.description().name() == other.description().name()
            && self.has_board_of(other)
            && self.state.extras().shared == other.state.extras().shared
    }
}

impl<R: Rules> Eq for Position<R> {}

impl<R: Rules> Hash for Position<R> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.hash());
    }
}
