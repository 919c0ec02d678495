//! What a position remembers of the moves that led to it.

use super::{Condition, Visitor, WrittenId};

/// The conditions about the past that a game reads, each with its bits in a position.
///
/// A [`Condition::Played`] or [`Condition::Captured`] has one bit. A [`Condition::Was`] has one for each side. A FEN
/// records none of them, so all are clear in a position that was read from one.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// Each condition with its first bit.
    pub entries: Vec<(Condition, u32)>,
    /// The number of bits in use.
    pub bits: u32,
}

impl Memory {
    /// The most bits that a position has for its memory.
    pub const MAX_BITS: u32 = u32::BITS;

    /// The first bit of a condition about the past.
    ///
    /// # Panics
    ///
    /// If the condition is not one of this game's.
    pub fn bit(&self, condition: &Condition) -> u32 {
        let entry = self.entries.iter().find(|(known, _)| known == condition);
        let (_, bit) = entry.expect("the memory holds every condition about the past that the model has");
        *bit
    }

    /// The bits that a move sets, if these written rules have a part in it.
    pub fn of_rules(&self, sources: &[WrittenId]) -> u32 {
        let mut bits = 0;
        for (condition, bit) in &self.entries {
            if matches!(condition, Condition::Played(rules) if sources.iter().any(|source| rules.contains(source))) {
                bits |= 1 << bit;
            }
        }
        bits
    }
}

/// A memory is filled by showing it the whole model. It gives bits to each new condition about the past.
impl Visitor for Memory {
    fn condition(&mut self, condition: &Condition) {
        let width = match condition {
            Condition::Played(_) | Condition::Captured => 1,
            Condition::Was(_) => 2,
            Condition::Always(_)
            | Condition::Not(_)
            | Condition::And(_)
            | Condition::Or(_)
            | Condition::Any(_)
            | Condition::Compare(..)
            | Condition::ToMove(_)
            | Condition::Moved(_)
            | Condition::Query(_) => return,
        };
        // Once there are too many bits the game is refused, so there is no need to count on.
        if self.bits <= Self::MAX_BITS && self.entries.iter().all(|(known, _)| known != condition) {
            self.entries.push((condition.clone(), self.bits));
            self.bits += width;
        }
    }
}
