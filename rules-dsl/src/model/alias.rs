//! The file's names for zones, conditions and numbers. Rules hold their own copies, so these serve only a reader.

use qigen_runtime::internal::Who;

use super::{Condition, Number, Zone};

/// What a name stands for, as one side sees it.
#[derive(Clone, Debug)]
pub struct Alias {
    pub name: String,
    /// Whose it is: `enemy home` is `home` with the view of the enemy.
    pub view: Who,
    pub value: Value,
}

/// An expression of any sort.
#[derive(Clone, Debug)]
pub enum Value {
    Zone(Zone),
    Condition(Condition),
    Number(Number),
}

impl Alias {
    /// The zone that the name stands for, if it is one.
    pub fn zone(&self) -> Option<&Zone> {
        if let Value::Zone(zone) = &self.value { Some(zone) } else { None }
    }

    /// The condition that the name stands for, if it is one.
    pub fn condition(&self) -> Option<&Condition> {
        if let Value::Condition(condition) = &self.value { Some(condition) } else { None }
    }

    /// The number that the name stands for, if it is one.
    pub fn number(&self) -> Option<&Number> {
        if let Value::Number(number) = &self.value { Some(number) } else { None }
    }
}
