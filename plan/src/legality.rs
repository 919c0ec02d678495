//! The operations that find attacks and checks, and that tell which positions a move may leave.

use crate::{Links, Movement, Named, Pieces, Reach, Set, Sets, Sided, Test, Walk};

/// The most `over` clauses that the masks tell apart. An attacker with yet another is one of the [`UnmaskedAttackers`].
pub const SCREEN_CLASSES: usize = 4;

#[derive(Debug)]
pub struct Legality {
    pub royalty: Royalty,
    /// Every way to attack a square by landing on it, and every other.
    pub attacks: Vec<Attack>,
    pub distant_attacks: Vec<DistantAttack>,
    pub dangers: Vec<Danger>,
    pub unmasked: Vec<UnmaskedAttackers>,
    /// Where this passes, every move is tried.
    pub try_all_when: Option<Test>,
    /// Whether every move is tried while a side has several royal pieces.
    pub tries_all_with_several_royals: bool,
    /// In the rule file's order.
    pub prohibitions: Vec<Prohibition>,
}

#[derive(Debug)]
pub struct Royalty {
    /// The side's own pieces of the royal kinds.
    pub pieces: Pieces,
    /// Those of them for which check counts now.
    pub guarded: Set,
    /// Whether an attack on one of those is check. Otherwise it takes an attack on all.
    pub guards_each: bool,
    /// The most that a side may have.
    pub limit: usize,
}

/// Routes run backwards, from a target to their origins. They are by the side of the attacker.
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
    /// What is asked of each attacker and the target.
    pub filter: Option<Test>,
    /// The enemies that it cannot take.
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
    /// The same routes forwards.
    pub reach: Reach,
}

/// Attackers that get no masks. If one is `near` the royal piece, every move is tried. It is read as a [`Danger`] is.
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
    /// Whether it asks about the next moves. It sees them without any prohibition of this sort.
    pub looks_ahead: bool,
}
