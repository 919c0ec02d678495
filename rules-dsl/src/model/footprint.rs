//! An estimate of the memory that a model takes, for those who keep many.

use std::collections::HashSet;
use std::sync::Arc;

use qigen_runtime::SquareSet;

use super::{Condition, Map, Model, Value, Visitor, Zone};

/// What the syntax trees that a model keeps take for each byte of their text, roughly.
const BYTES_PER_TEXT_BYTE: usize = 32;
/// What a rule takes besides its routes and conditions, roughly: its path, its clauses and a copy of its syntax.
const RULE_BYTES: usize = 2 << 10;

impl Model {
    /// Roughly the bytes that the model holds. In a large game nearly all are routes.
    pub fn bytes(&self) -> usize {
        let text: usize = self.sources.0.iter().map(|file| file.text.len()).sum();
        let rules = self.bases.len() + self.strands.len() + self.rules.len();
        let mut expressions = Expressions::default();
        self.visit(&mut expressions);
        for alias in &self.aliases {
            match &alias.value {
                Value::Zone(zone) => zone.visit(&mut expressions),
                Value::Condition(condition) => condition.visit(&mut expressions),
                Value::Number(number) => number.visit(&mut expressions),
            }
        }
        text * BYTES_PER_TEXT_BYTE + rules * RULE_BYTES + self.route_bytes() + expressions.bytes
    }

    /// The bytes of all the routes. Rules share their routes where they can, so each list counts once.
    fn route_bytes(&self) -> usize {
        let mut seen = HashSet::new();
        let lists = self.bases.iter().chain(&self.strands).chain(&self.rules).flat_map(|rule| &rule.routes);
        lists.filter(|routes| seen.insert(routes.as_ptr())).map(|routes| size_of_val(&**routes)).sum()
    }
}

/// Adds up the parts of conditions and zones, which definitions can multiply far beyond their text.
#[derive(Default)]
struct Expressions {
    bytes: usize,
    /// The maps that have been counted, since zones share them.
    maps: HashSet<*const Map>,
}

impl Visitor for Expressions {
    fn condition(&mut self, _: &Condition) {
        self.bytes += size_of::<Condition>();
    }

    fn zone(&mut self, zone: &Zone) {
        self.bytes += size_of::<Zone>();
        if let Zone::Relation(relation) = zone {
            self.bytes += relation.bytes();
        }
        if let Zone::Image(map, _) = zone
            && self.maps.insert(Arc::as_ptr(map))
        {
            self.bytes += map.images.iter().map(Vec::len).sum::<usize>() * size_of::<SquareSet>();
        }
    }
}
