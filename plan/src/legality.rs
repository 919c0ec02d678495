//! The operations that find attacks and checks, and that tell which positions a move may leave.

use crate::{Links, Movement, Named, Pieces, Reach, Set, Sets, Sided, Test, Walk};

/// The most `over` clauses that the masks tell apart. An attacker with yet another is one of the [`UnmaskedAttackers`].
pub const SCREEN_CLASSES: usize = 4;

/// All that decides whether a move may be made. `planner/legality.rs` argues that its shortcuts are exact.
#[derive(Debug)]
pub struct Legality {
    pub royalty: Royalty,
    /// Every way to attack a square by landing on it.
    pub attacks: Vec<Attack>,
    /// Every way to attack a square without landing on it.
    pub distant_attacks: Vec<DistantAttack>,
    /// The attacks on the royal piece from which the masks of checks and pins are made.
    pub dangers: Vec<Danger>,
    /// The other attacks on the royal piece.
    pub unmasked: Vec<UnmaskedAttackers>,
    /// While this test passes, every move is tried: it is played on a copy, and the result is judged.
    pub try_all_when: Option<Test>,
    /// Whether every move is tried while a side has several royal pieces.
    pub tries_all_with_several_royals: bool,
    /// The `forbid` rules, in the rule file's order.
    pub prohibitions: Vec<Prohibition>,
}

/// Which pieces can be in check.
#[derive(Debug)]
pub struct Royalty {
    /// The side's own pieces of the royal kinds.
    pub pieces: Pieces,
    /// The royal pieces for which check counts in this position.
    pub guarded: Set,
    /// Whether an attack on one guarded piece is check. Otherwise it takes an attack on all.
    pub guards_each: bool,
    /// The most royal pieces that a side may have.
    pub limit: usize,
}

/// Routes run backwards, from a target to their origins. The tables are by the side of the attacker.
#[derive(Clone, Debug)]
#[repr(u8)]
pub enum Approach {
    /// No route passes a square.
    Leap(Sets),
    /// All squares passed must be empty.
    Slide(Named<Sided<Links>>),
    /// Each route needs a screen that is not `barred`. A danger's `class` is the index of that `over` clause.
    Hop { links: Named<Sided<Links>>, barred: Pieces, class: usize },
    /// Each route needs several screens. They are followed forwards from the `origins`, and are never a danger's.
    MultiHop { origins: Sets, routes: Named<Sided<Walk>>, barred: Pieces },
}

/// Captures that some kinds make on the same terms. It is read for the attacker's side.
#[derive(Debug)]
pub struct Attack {
    pub attackers: Pieces,
    pub approaches: Vec<Approach>,
    /// A test that each attacker must pass, with its square for the origin and the attacked square for the target.
    pub filter: Option<Test>,
    /// The enemies that these captures cannot take.
    pub spared: Option<Pieces>,
}

/// Moves that capture elsewhere than on their targets. It is read for the attacker's side.
#[derive(Debug)]
pub struct DistantAttack {
    pub attackers: Pieces,
    pub movement: Named<Movement>,
    /// What one of those moves attacks.
    pub squares: Set,
}

/// Routes to the royal piece that geometry alone decides, from which the masks are made.
///
/// Its `attackers` are read for the royal piece's side, and its tables for the other.
#[derive(Debug)]
pub struct Danger {
    pub attackers: Pieces,
    pub approaches: Vec<Approach>,
    /// By royal square: the origins from which it is reached, or any square that the royal piece can move to.
    pub near: Sets,
    /// The same routes forwards, which give the squares that the royal piece must avoid.
    pub reach: Reach,
}

/// Attackers that get no masks. While one is near the royal piece, every move is tried.
///
/// The fields are read as those of a [`Danger`] are.
#[derive(Debug)]
pub struct UnmaskedAttackers {
    pub attackers: Pieces,
    pub near: Sets,
}

/// A test that must fail after a move, for the side that has made it.
#[derive(Debug)]
pub struct Prohibition {
    pub name: String,
    pub test: Test,
    /// Whether the test asks about the next moves. It sees them without any prohibition that looks ahead too.
    pub looks_ahead: bool,
}
