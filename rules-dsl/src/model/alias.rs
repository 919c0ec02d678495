//! The file's names for zones, conditions and numbers. Rules hold their own copies, so these serve only a reader.

use qigen_runtime::internal::Who;

use super::{Condition, Number, Zone};

/// What a name stands for, from one side's seat: `enemy home` is `home` with the view of the enemy.
#[derive(Clone, Debug)]
pub struct Alias {
    pub name: String,
    pub view: Who,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub enum Value {
    Zone(Zone),
    Condition(Condition),
    Number(Number),
}

impl Alias {
    pub fn zone(&self) -> Option<&Zone> {
        if let Value::Zone(zone) = &self.value { Some(zone) } else { None }
    }

    pub fn condition(&self) -> Option<&Condition> {
        if let Value::Condition(condition) = &self.value { Some(condition) } else { None }
    }

    pub fn number(&self) -> Option<&Number> {
        if let Value::Number(number) = &self.value { Some(number) } else { None }
    }
}
