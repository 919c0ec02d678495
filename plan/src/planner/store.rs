//! Where the planner keeps what it has made, so that equal things are made once and named after a rule.

use std::collections::HashSet;

use qigen_runtime::internal::burn;
use qigen_runtime::{Square, SquareSet};

use crate::named::Pool;
use crate::{Fans, Links, Lookup, Movement, Named, Routine, Set, Sets, Sided, Table, Test, Walk, Zone};

/// The tables and the shared values of one plan.
///
/// Each method that returns a [`Named`] gives back the equal value that is already here, if there is one. A new value
/// is named by the current subject and a word for its role, as in "rook move lookup".
#[derive(Default)]
pub(super) struct Store {
    /// The words in a set of squares.
    pub words: usize,
    /// What is being planned, in the rule file's words.
    subject: String,
    tables: HashSet<Table>,
    zones: Pool<Sided<SquareSet>>,
    sets: Pool<Sided<Table>>,
    lookups: Pool<Sided<Lookup>>,
    fans: Pool<Sided<Fans>>,
    walks: Pool<Sided<Walk>>,
    links: Pool<Sided<Links>>,
    movements: Pool<Movement>,
    set_routines: Pool<Routine<Set>>,
    test_routines: Pool<Routine<Test>>,
}

impl Store {
    pub fn new(words: usize) -> Self {
        Self { words, ..Self::default() }
    }

    /// Sets the subject after which whatever is made from now on is named.
    pub fn name_after(&mut self, subject: impl Into<String>) {
        self.subject = subject.into();
    }

    /// The number of squares that a set can hold. A table by square has a row for each.
    pub fn rows(&self) -> usize {
        self.words * u64::BITS as usize
    }

    /// The size of all the different tables.
    pub fn table_bytes(&self) -> usize {
        self.tables.iter().map(|table| table.bytes().len()).sum()
    }

    /// The table with these bytes, or an empty one if the fuel does not last for them.
    pub fn table(&mut self, bytes: &[u8]) -> Table {
        let table = Table::new(if burn(bytes.len() as u64) { bytes } else { &[] });
        if let Some(known) = self.tables.get(&table) {
            return known.clone();
        }
        self.tables.insert(table.clone());
        table
    }

    /// A table with a row for each set.
    pub fn table_of_sets(&mut self, sets: &[SquareSet]) -> Table {
        let mut bytes = Vec::with_capacity(sets.len() * self.words * size_of::<u64>());
        for set in sets {
            for word in &set.words()[..self.words] {
                bytes.extend_from_slice(&word.to_le_bytes());
            }
        }
        self.table(&bytes)
    }

    /// A table whose row for each square is the union of the sets that are given for it.
    pub fn table_by_square(&mut self, entries: impl IntoIterator<Item = (Square, SquareSet)>) -> Table {
        let mut rows = vec![SquareSet::EMPTY; self.rows()];
        for (square, set) in entries {
            rows[square.index()] |= set;
        }
        self.table_of_sets(&rows)
    }

    pub fn table_of_words(&mut self, words: &[u64]) -> Table {
        let bytes: Vec<[u8; size_of::<u64>()]> = words.iter().map(|word| word.to_le_bytes()).collect();
        self.table(bytes.as_flattened())
    }

    /// A table of `u32`s.
    pub fn table_of_offsets(&mut self, offsets: &[usize]) -> Table {
        let bytes: Vec<u8> = offsets.iter().flat_map(|&offset| (offset as u32).to_le_bytes()).collect();
        self.table(&bytes)
    }

    pub fn zone(&mut self, role: &str, squares: Sided<SquareSet>) -> Zone {
        self.zones.share(self.name(role), squares)
    }

    pub fn sets(&mut self, role: &str, tables: Sided<Table>) -> Sets {
        self.sets.share(self.name(role), tables)
    }

    pub fn lookup(&mut self, tables: Sided<Lookup>) -> Named<Sided<Lookup>> {
        self.lookups.share(self.name("lookup"), tables)
    }

    pub fn fans(&mut self, tables: Sided<Fans>) -> Named<Sided<Fans>> {
        self.fans.share(self.name("fans"), tables)
    }

    pub fn walk(&mut self, tables: Sided<Walk>) -> Named<Sided<Walk>> {
        self.walks.share(self.name("routes"), tables)
    }

    pub fn links(&mut self, tables: Sided<Links>) -> Named<Sided<Links>> {
        self.links.share(self.name("links"), tables)
    }

    pub fn movement(&mut self, parts: Movement) -> Named<Movement> {
        self.movements.share(self.name("targets"), parts)
    }

    pub fn set_routine(&mut self, body: Set) -> Named<Routine<Set>> {
        self.set_routines.share(self.name("squares"), Routine { profile: body.profile(), body })
    }

    pub fn test_routine(&mut self, body: Test) -> Named<Routine<Test>> {
        self.test_routines.share(self.name("holds"), Routine { profile: body.profile(), body })
    }

    /// The name for a new value: the current subject, and then the value's role.
    fn name(&self, role: &str) -> String {
        format!("{} {role}", self.subject)
    }
}
