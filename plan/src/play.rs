//! The operations that change a position.

use qigen_runtime::internal::{Effect, Label, Newcomer};
use qigen_runtime::{Kind, Side, Square};

use crate::{KindSet, Movement, Named, Number, SecondAction, Set, Sets, Sided, Test};

/// All that a move does, given its origin and its target.
#[derive(Debug)]
pub struct Action {
    /// The action's kind, its first rule, and what the piece becomes.
    pub name: String,
    /// What the runtime's state needs to move the piece.
    pub effect: Effect,
    pub travel: Travel,
    /// Where the move takes each enemy before any change. The set is read before the move.
    pub captures: Option<Set>,
    /// What is done, in order, once the piece has travelled.
    pub changes: Vec<Change>,
    /// The rules that may apply, in order, after the changes.
    pub deferred_rules: Vec<DeferredRule>,
    /// Whether a move to an empty square does no more than carry the piece there, run the clock and fill the memory.
    pub has_fast_path: bool,
    /// Whether the move may capture elsewhere than on its target.
    pub removes: bool,
    /// Whether a change, or one of a deferred rule, depends on the victim.
    pub asks_for_victim: bool,
    /// Whether it must be legal to stop on the origin, and on each square before the piece's landing.
    pub needs_safe_path: bool,
    pub second_action: Option<SecondAction>,
    /// The rules that give the action's moves, in order.
    pub rule_moves: Vec<RuleMoves>,
}

/// How the piece comes to its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Travel {
    /// From the origin or the hand, taking what stands on the target.
    Plain,
    /// From the endless supply.
    Supply,
    /// With a partner, which stands on the target.
    WithPartner(Landings),
}

/// Where a piece and its partner end. Without a square of its own, each takes the other's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Landings {
    pub piece: Option<Sided<Square>>,
    pub partner: Option<Sided<Square>>,
}

/// One effect of a move on the position. It is read for the side that has just moved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// The pieces there leave the board.
    Remove(Set),
    /// The enemies there change sides.
    Convert(Set),
    /// The pieces there change sides. They are all the mover's.
    Give(Set),
    /// Each empty square there gets a piece.
    Place(Newcomer, Set),
    /// Each piece of the first set goes to the nearest free square of the second.
    SendTo(Set, Set),
    /// Each piece of the set goes to the nearest free square in its row of the table.
    SendBy(Set, Sets),
    /// The victim comes back on the free square that is nearest to the target. It stands only within `ByVictim`.
    Return(Set),
    /// The change for the kind of the first enemy that the move has taken so far.
    ByVictim(Vec<(KindSet, Change)>),
    /// The squares get a mark.
    Mark(Label, Set),
    /// The squares lose a mark.
    Unmark(Label, Set),
    /// The mover's counter of this index takes the value.
    SetCounter(usize, Number),
    /// The shared counter of this index takes the value.
    SetSharedCounter(usize, Number),
    /// The mover keeps the turn.
    MoveAgain,
}

/// What a move does besides, if a test of the position before it passes.
#[derive(Debug)]
pub struct DeferredRule {
    pub name: String,
    pub test: Test,
    /// Whether the move's victims then go to the hand.
    pub keeps: bool,
    /// The bits that the rule adds to the position's memory.
    pub memory: u32,
    pub changes: Vec<Change>,
}

/// One rule's moves alone, to tell which rule gives a move.
#[derive(Debug)]
pub struct RuleMoves {
    /// An index into the description's rules.
    pub rule: usize,
    pub movement: Named<Movement>,
}

/// What every move does besides its action.
#[derive(Debug)]
pub struct Play {
    /// By kind: what a captured piece is in a hand, without `Mark::Changed` and with it. The list is empty if the game
    /// has no hands.
    pub in_hand: Vec<[Kind; 2]>,
    pub capture_resets_clock: bool,
    /// Whether a turn may have several moves.
    pub counts_moves: bool,
    /// A move also resets the clock if this test then passes for the mover.
    pub clock_test: Option<Test>,
    /// `None` if no rule asks about the last move.
    pub memory: Option<Memory>,
    /// The `after` rules, in order.
    pub afters: Vec<After>,
}

/// What a position remembers of the last move, besides the bits in its action's effect.
#[derive(Debug)]
pub struct Memory {
    /// The bit that a capture sets.
    pub capture_bit: Option<u32>,
    /// The conditions that some rule asks with `was`.
    pub remembered_tests: Vec<RememberedTest>,
}

/// A test of the position before the move, whose answers for the two sides go to `bit` and the next one.
#[derive(Debug)]
pub struct RememberedTest {
    pub test: Test,
    pub bit: u32,
    /// Whether one answer serves both sides.
    pub is_mutual: bool,
}

/// Changes that follow each move after which a test passes.
#[derive(Debug)]
pub struct After {
    pub name: String,
    pub test: Test,
    pub changes: Vec<Change>,
}

impl Landings {
    /// The squares of the piece and of its partner.
    #[inline(always)]
    pub fn of(self, side: Side, origin: Square, target: Square) -> [Square; 2] {
        let piece = self.piece.map_or(target, |squares| squares[side.index()]);
        let partner = self.partner.map_or(origin, |squares| squares[side.index()]);
        [piece, partner]
    }
}
