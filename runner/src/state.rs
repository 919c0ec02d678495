//! The sizes of the kernel's types that the runner uses. Each has room for more than most games need.

use qigen_plan::widths::FEW_COUNTERS;
use qigen_plan::{KindSet, Pieces, Plan, SCREEN_CLASSES};
use qigen_runtime::internal::{self as rt, Counters, Extras, Mark, Tag, Tagged};
use qigen_runtime::{Bits, Kind};

/// The kinds that the large state has room for: as many as any game may have.
pub const MANY_KINDS: usize = KindSet::MAX;
const MARKS: usize = Mark::ALL.len();
/// The most counters that belong to neither side. A FEN has two fields for them.
const SHARED_COUNTERS: usize = 2;

/// A position's state, with sets of `N` words, `KINDS` kinds on the board and in the hands, and counters in a `C`.
pub type State<const N: usize, const KINDS: usize, C> = rt::State<N, KINDS, MARKS, KINDS, C, SHARED_COUNTERS>;
/// Room for any number of counters and tags.
pub type ManyCounters = Tagged<Vec<[u16; 2]>, Vec<Tag>>;
/// The masks that tell where a piece may land without exposing its royal piece.
pub type Safety<const N: usize> = rt::Safety<N, SCREEN_CLASSES>;

/// The squares with a piece of the named kinds, of either side, or all other squares if `pieces` is inverted.
///
/// The latter include the empty squares, so the caller must intersect the result with an army.
#[inline(always)]
pub fn of_kinds<const N: usize, const KINDS: usize, C: Counters>(pieces: Pieces, p: &State<N, KINDS, C>) -> Bits<N> {
    let mut named = Bits::EMPTY;
    for kind in pieces.kinds.iter() {
        named |= of_kind(kind, p);
    }
    if pieces.is_inverted { !named } else { named }
}

/// Some kinds that are asked for in every position. Most such sets are small, and are then found without a loop.
#[derive(Clone, Copy)]
pub struct Kinds {
    /// The first two kinds. If there is only one, it is there twice, which spares a branch.
    first: [Kind; 2],
    others: KindSet,
}

impl Kinds {
    /// The kinds that `pieces` means, whoever's they are, or `None` if it means no kind.
    pub fn new(pieces: Pieces, plan: &Plan) -> Option<Self> {
        let all: KindSet = plan.description.kinds().collect();
        let kinds = if pieces.is_inverted { all.without(pieces.kinds) } else { pieces.kinds };
        let lowest = kinds.iter().next()?;
        let first = [lowest, kinds.iter().nth(1).unwrap_or(lowest)];
        Some(Self { first, others: kinds.without(first.into_iter().collect()) })
    }

    /// The pieces of these kinds, of both sides.
    #[inline(always)]
    pub fn pieces<const N: usize, const KINDS: usize, C: Counters>(self, p: &State<N, KINDS, C>) -> Bits<N> {
        let mut pieces = of_kind(self.first[0], p) | of_kind(self.first[1], p);
        if !self.others.is_empty() {
            for kind in self.others.iter() {
                pieces |= of_kind(kind, p);
            }
        }
        pieces
    }
}

/// The pieces of a kind, of both sides. The remainder changes nothing, and spares a check of the index.
#[inline(always)]
pub fn of_kind<const N: usize, const KINDS: usize, C: Counters>(kind: Kind, p: &State<N, KINDS, C>) -> Bits<N> {
    p.kind(Kind::new((kind.index() % KINDS) as u8))
}

/// Counters that are copied with the state, without an allocation.
#[derive(Clone, Copy, Debug)]
pub struct FewCounters {
    /// By counter, and then by side. Only the first `len` are in use.
    values: [[u16; 2]; FEW_COUNTERS],
    len: u8,
}

impl Counters for FewCounters {
    fn from_extras(extras: &Extras) -> Self {
        let given = &extras.counters;
        let mut values = [[0; 2]; FEW_COUNTERS];
        values[..given.len()].copy_from_slice(given);
        Self { values, len: given.len() as u8 }
    }
}

impl AsRef<[[u16; 2]]> for FewCounters {
    #[inline(always)]
    fn as_ref(&self) -> &[[u16; 2]] {
        &self.values[..usize::from(self.len)]
    }
}

impl AsMut<[[u16; 2]]> for FewCounters {
    #[inline(always)]
    fn as_mut(&mut self) -> &mut [[u16; 2]] {
        &mut self.values[..usize::from(self.len)]
    }
}
