//! The names of the statements that one step of the conversion adds and another asks for.

/// The mark on the squares that an initial move has passed.
pub(super) const SKIPPED: &str = "skipped";
/// The counter of the checks that a side has still to give.
pub(super) const CHECKS_LEFT: &str = "checks-left";
/// The zone of the ranks on which a soldier cannot yet step sideways.
pub(super) const HOME: &str = "home";

/// The zone in which a pawn promotes by choice, or the last rank alone where a drop or a forced promotion names that.
pub(super) const LAST_RANK: &str = "last-rank";
/// The condition that the true kings see each other along a file or a rank.
pub(super) const FACING: &str = "facing";
/// A piece's first rule for initial moves. The predefined pawn has just this one, its double step.
pub(super) const INITIAL_MOVE: &str = "charge";
/// A piece's first rule that only captures, and does not hop. The predefined pawn has just this one.
pub(super) const STRIKE: &str = "strike";
pub(super) const EN_PASSANT: &str = "en-passant";
/// The rule for a piece's opening leap, under `cambodianMoves`.
pub const OPENING_LEAP: &str = "leap";
pub(super) const SHORT_CASTLING: &str = "short";
pub(super) const LONG_CASTLING: &str = "long";
pub(super) const DROP: &str = "drop";
pub(super) const PASS: &str = "pass";
/// The rule by which a victim goes to its capturer's hand.
pub(super) const KEEP: &str = "keep";
/// The rule by which a piece enters from the hand, on the square that another has left.
pub(super) const GATE: &str = "gate";
