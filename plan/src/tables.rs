//! Constant sets, and tables as bytes in the layouts that `qigen-runtime`'s `kernel/table.rs` reads.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use qigen_runtime::SquareSet;
use qigen_runtime::internal as rt;

use crate::{Named, Sided};

/// A constant set of squares.
pub type Zone = Named<Sided<SquareSet>>;

/// A set for each square.
pub type Sets = Named<Sided<Table>>;

/// The tables of an [`rt::Lookup`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lookup {
    pub rows: Indices,
    pub targets: Table,
}

/// The tables of an [`rt::Indices`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Indices {
    pub masks: Table,
    pub factors: Table,
    pub terms: usize,
}

/// The table of an [`rt::Fans`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fans {
    pub rows: Table,
    pub blades: usize,
}

/// The tables of an [`rt::Walk`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Walk {
    pub offsets: Table,
    pub routes: Table,
}

/// The tables of an [`rt::Links`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Links {
    pub origins: Table,
    pub numbers: Table,
    pub routes: Table,
}

/// The bytes of one table, known by their content so that games share them.
#[derive(Clone)]
pub struct Table {
    bytes: Arc<[u8]>,
    /// A hash of the bytes, so wide that two tables are taken to be equal if their digests are.
    digest: u128,
}

impl Table {
    pub fn new(bytes: &[u8]) -> Self {
        Self { digest: xxhash_rust::xxh3::xxh3_128(bytes), bytes: bytes.into() }
    }

    /// Sixteen hexadecimal digits that stand for the content. Generated code names the table's file and `static` so.
    pub fn name(&self) -> String {
        let high = (self.digest >> u64::BITS) as u64;
        let low = self.digest as u64;
        format!("{:016x}", high ^ low)
    }

    /// How many copies share these bytes, which are freed with the last. A test tells by it that none is leaked.
    pub fn copies(&self) -> usize {
        Arc::strong_count(&self.bytes)
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The runtime's view of the bytes, as rows of sets that have `N` words.
    #[inline(always)]
    pub fn reader<const N: usize>(&self) -> rt::Sets<'_, N> {
        rt::Sets(&self.bytes)
    }
}

impl Lookup {
    #[inline(always)]
    pub fn reader<const N: usize>(&self) -> rt::Lookup<'_, N> {
        let Indices { masks, factors, terms } = &self.rows;
        let rows = rt::Indices { masks: masks.bytes(), factors: factors.bytes(), terms: *terms };
        rt::Lookup { rows, targets: self.targets.reader() }
    }
}

impl Fans {
    #[inline(always)]
    pub fn reader<const N: usize>(&self) -> rt::Fans<'_, N> {
        rt::Fans { rows: self.rows.bytes(), blades: self.blades }
    }
}

impl Walk {
    #[inline(always)]
    pub fn reader<const N: usize>(&self) -> rt::Walk<'_, N> {
        rt::Walk { offsets: self.offsets.bytes(), routes: self.routes.reader() }
    }
}

impl Links {
    #[inline(always)]
    pub fn reader<const N: usize>(&self) -> rt::Links<'_, N> {
        rt::Links { origins: self.origins.reader(), numbers: self.numbers.bytes(), routes: self.routes.reader() }
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl Eq for Table {}

impl Hash for Table {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({})", self.name())
    }
}
