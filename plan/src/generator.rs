//! The operations that list a side's first actions: which pieces, to which targets, and how those are found legal.

use std::ops::Range;

use qigen_runtime::Kind;

use crate::{ActionId, Fans, Landings, Lookup, Named, Pieces, Set, Sets, Sided, Test, Walk, Zone};

#[derive(Debug)]
pub struct Generator {
    /// All the groups. A large game has several batches, each of which is a function of its own in generated code, so
    /// that its compile time grows no faster than its rules.
    pub batches: Vec<Vec<Group>>,
    /// Whether some [`Validation`] has `check_squares`, and so needs the masks of the other side too.
    pub minds_check: bool,
    /// Passes if the leniency of some group does that [`Group::retries_as_pinned`]. If the masks then close any square,
    /// all pieces count as pinned.
    pub retry_when: Option<Test>,
}

/// Moves that are found and judged alike.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Group {
    /// All have the same number of actions.
    pub members: Vec<Member>,
    pub manner: Manner,
    /// The only squares from which it has moves, where that is worth a mask.
    pub origins: Option<Zone>,
    pub population: Population,
    /// A test without which it has no move.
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
    OneByOne,
    /// A piece's targets are all in its fan.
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
    /// The test is spared for a piece that stands elsewhere, and has no routes. A drop has no origin.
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
    /// A hop that cannot use every screen: its look-ups, and others that drop each target behind a barred piece.
    Screened { hop: Vec<Named<Sided<Lookup>>>, unobstructed: Vec<Named<Sided<Lookup>>>, barred: Pieces },
    /// Each route in turn.
    Walk { routes: Named<Sided<Walk>>, barred: Pieces },
    /// Likewise, for routes that need a piece on each of their screens.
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
    /// Whether those are so few that the shift should wait for a piece on one of them.
    pub is_rare: bool,
    /// What the step adds to a square's index: less than a word's bits either way.
    pub delta: Sided<i32>,
    /// The square on the way that must be empty, as a `delta` too.
    pub gate: Option<Sided<i32>>,
    pub landing: Landing,
    /// Where the targets must be. It reads neither end.
    pub mask: Option<Set>,
    /// If its targets are a *crowd*, so many that they are written a byte of the set at a time: the bytes that they lie in.
    pub crowd: Option<Sided<Range<usize>>>,
}

/// How a group's moves are found legal. `planner/legality.rs` has the argument for each way.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Validation {
    pub method: Method,
    /// If something may excuse a check: a test of the position, without which nothing does. While it passes, a move
    /// that the scrutiny refuses is still tried.
    pub retry_when: Option<Test>,
    /// If a move that gives check may be forbidden, the moves to these are tried too, as are those that may open another
    /// piece's route.
    pub check_squares: Option<CheckSquares>,
}

/// At least the squares from which a piece that lands would attack an enemy royal piece.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CheckSquares {
    pub royals: Pieces,
    /// The piece's routes, backwards from each of the royal pieces. It is read with the move's origin empty.
    pub reach: Reach,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Method {
    /// By the masks. Bit `i` of `classes` says that the piece that lands would be a screen of class `i`.
    Masks { classes: u64 },
    /// The royal piece moves: by the squares that the dangers reach.
    Royal,
    /// The royal piece moves with a partner: by whether a danger reaches a square that it has `crossed`, or its landing.
    Castling { crossed: Sets, landings: Landings },
    /// The move may empty the squares that `removed` has for its target. It is legal if the masks allow it and it touches
    /// neither the royal piece nor a route to that. Otherwise it is tried.
    Removal { removed: Sets },
    /// Each move is played on a copy.
    Trial,
}

impl Group {
    /// Whether [`Generator::retry_when`] speaks for its validation, so that only its pinned pieces can need an excuse.
    pub fn retries_as_pinned(&self) -> bool {
        self.manner == Manner::Move && matches!(self.validation.method, Method::Masks { .. })
    }
}

impl Generator {
    /// Whether generated code has it in one function, with a copy for each side.
    pub fn is_small(&self) -> bool {
        self.batches.len() == 1
    }

    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.batches.iter().flatten()
    }
}
