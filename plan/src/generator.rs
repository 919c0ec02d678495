//! The operations that list a side's first actions: which pieces, to which targets, and how those are found legal.
//!
//! For each [`Group`], a back end visits the pieces of its members' kinds. The group's [`Movement`] gives each piece's
//! targets, its [`Validation`] keeps the legal ones, and each of those makes a move with each of the member's actions.

use std::ops::Range;

use qigen_runtime::Kind;

use crate::{ActionId, Fans, Landings, Lookup, Named, Pieces, Set, Sets, Sided, Test, Walk, Zone};

/// All the groups of a game, with what they need once in each position.
#[derive(Debug)]
pub struct Generator {
    /// All the groups. A large game has several batches, each of which is a function of its own in generated code, so
    /// that its compile time grows no faster than its rules.
    pub batches: Vec<Vec<Group>>,
    /// Whether some [`Validation`] has `check_squares`, and so needs the masks of the other side too.
    pub minds_check: bool,
    /// A test that passes if the `retry_when` of some group does that [`Group::retries_as_pinned`]. If the masks then
    /// close any square, all pieces count as pinned, so that the loops over the other pieces need no retry.
    pub retry_when: Option<Test>,
}

/// Moves that are found and judged alike.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Group {
    /// The kinds that move in this way. All have the same number of actions.
    pub members: Vec<Member>,
    pub manner: Manner,
    /// The only squares from which the group has moves, where that is worth a mask.
    pub origins: Option<Zone>,
    pub population: Population,
    /// A test without which the group has no move. It reads neither end of a move.
    pub gate: Option<Test>,
    /// The moves of all pieces that are not pinned, at once. If there are any, `movement` is only for the pinned ones.
    pub shifts: Vec<Shift>,
    pub movement: Named<Movement>,
    pub writing: Writing,
    pub validation: Validation,
}

/// How many pieces of one kind a group has on its origins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Population {
    /// Never more than one.
    One,
    /// So seldom any that the gate and the shifts should wait for one.
    Few,
    Usual,
}

/// How the targets of a movement become moves, on a processor that can write eight at a time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Writing {
    /// Each move is written on its own.
    OneByOne,
    /// A piece's moves are picked from its *fan*: the list of all that it could have from its square.
    Fanned(Named<Sided<Fans>>),
    /// A drop's targets are a crowd, as in [`Shift::crowd`], in these bytes of the set.
    Crowd(Sided<Range<usize>>),
}

/// A kind, each of whose targets gives a move with each of these actions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    pub kind: Kind,
    pub actions: Vec<ActionId>,
}

/// Where a group's pieces come from, and how their moves are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Manner {
    /// Each piece on the board has moves of its own.
    Move,
    /// The moves change nothing, so all such moves of a position count as one. A royal piece's is preferred.
    Pass { is_royal: bool },
    /// A piece comes from the hand, or from the endless supply. Its movement reads no origin.
    Drop { is_supplied: bool },
}

/// The targets of the piece on the origin: the union of some parts.
pub type Movement = Vec<Part>;

/// Targets that ask the same of the position: those of `reach`, less what each other field rules out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Part {
    pub guard: Option<Guard>,
    pub reach: Reach,
    pub landing: Landing,
    /// Where the targets must be. It does not read the target.
    pub mask: Option<Set>,
    /// What is asked of each target in turn.
    pub filter: Option<Test>,
}

/// What a part asks once for all its targets.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Guard {
    /// The squares from which the part has routes. The test is spared for a piece that stands elsewhere. A drop has
    /// `None`.
    pub origins: Option<Zone>,
    pub test: Test,
}

/// The squares at the ends of the open routes from the origin, whatever stands on them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Reach {
    /// The same squares from anywhere.
    Zone(Zone),
    /// No route passes a square: one table, by origin.
    Leap(Sets),
    /// The union of a few tables, each indexed by the occupancy of some of the squares passed.
    Lookups(Vec<Named<Sided<Lookup>>>),
    /// A hop that cannot use every screen. A target must be in `hop`, which is read with all the pieces, and in
    /// `unobstructed`, which is read with only the `barred` ones.
    Screened { hop: Vec<Named<Sided<Lookup>>>, unobstructed: Vec<Named<Sided<Lookup>>>, barred: Pieces },
    /// Each route is tested in turn. None may hop over a `barred` piece.
    Walk { routes: Named<Sided<Walk>>, barred: Pieces },
    /// Each route is tested in turn, and needs a piece that is not `barred` on every one of its screens.
    MultiHop { routes: Named<Sided<Walk>>, barred: Pieces },
}

/// What may stand on a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Landing {
    Anything,
    Empty,
    Enemy,
    EmptyOrEnemy,
}

/// One step, for every piece that stands where it may be taken.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shift {
    pub origins: Zone,
    /// Whether the origins are so few that the shift should wait for a piece on one of them.
    pub is_rare: bool,
    /// What the step adds to a square's index: less than a word's bits either way.
    pub delta: Sided<i32>,
    /// The square on the way that must be empty, as a `delta` too.
    pub gate: Option<Sided<i32>>,
    pub landing: Landing,
    /// Where the targets must be. It reads neither end.
    pub mask: Option<Set>,
    /// If the targets are a *crowd*, so many that they are written a byte of the set at a time: the bytes that they lie
    /// in.
    pub crowd: Option<Sided<Range<usize>>>,
}

/// How a group's moves are found legal. `planner/legality.rs` has the argument for each way.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Validation {
    pub method: Method,
    /// While this test of the position passes, an attack on the royal piece may be no check, so a move that the method
    /// refuses is still tried. `None` means that each refusal is final.
    pub retry_when: Option<Test>,
    /// If a move that gives check may be forbidden, the moves to these squares are tried too, as are those that may
    /// give a discovered check.
    pub check_squares: Option<CheckSquares>,
}

/// At least the squares from which a piece that lands would attack an enemy royal piece.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CheckSquares {
    /// The enemy's royal pieces.
    pub royals: Pieces,
    /// The piece's routes, backwards from each of the royal pieces. It is read with the move's origin empty.
    pub reach: Reach,
}

/// The way in which legal targets are told from the others.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Method {
    /// By the masks of checks and pins. Bit `i` of `classes` says that the piece that lands would be a screen of class
    /// `i`.
    Masks { classes: u64 },
    /// The royal piece moves, and must avoid the squares that the dangers reach.
    Royal,
    /// The royal piece moves with a partner. It must be out of check, and no danger may reach its landing, or a square
    /// that `crossed` has for its origin.
    Castling { crossed: Sets, landings: Landings },
    /// The move may empty the squares that `removed` has for its target. It is legal if the masks allow it and it
    /// touches neither the royal piece nor a route to that. Otherwise it is tried.
    Removal { removed: Sets },
    /// Each move is *tried*: it is played on a copy, and the result is judged.
    Trial,
}

impl Group {
    /// Whether [`Generator::retry_when`] speaks for this group, so that only its pinned pieces can need a retry.
    pub fn retries_as_pinned(&self) -> bool {
        self.manner == Manner::Move && matches!(self.validation.method, Method::Masks { .. })
    }
}

impl Generator {
    /// Whether generated code has the generator in one function, with a copy for each side.
    pub fn is_small(&self) -> bool {
        self.batches.len() == 1
    }

    /// The groups of all the batches, in order.
    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.batches.iter().flatten()
    }
}
