//! The parts of a plan that are made once, and used wherever they are needed.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

/// A shared value, named after the rule that first needed it.
///
/// The planner never makes two of equal content, so they are compared by identity.
#[derive(Debug)]
pub struct Named<T>(Arc<Entry<T>>);

#[derive(Debug)]
struct Entry<T> {
    value: T,
    name: String,
}

impl<T> Named<T> {
    /// The value's name: words of the rule file, and a last one for the sort of value. Other values may have the same.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// A number that no other value of the plan has.
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

impl<T> Clone for Named<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Deref for Named<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0.value
    }
}

impl<T> PartialEq for Named<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Eq for Named<T> {}

impl<T> Hash for Named<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// The values of one type that have been made so far.
pub(crate) struct Pool<T>(HashMap<T, Named<T>>);

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: Clone + Eq + Hash> Pool<T> {
    /// The known value that is equal to this one, or else this one under the name.
    pub fn share(&mut self, name: String, value: T) -> Named<T> {
        let entry = self.0.entry(value);
        entry.or_insert_with_key(|value| Named(Arc::new(Entry { value: value.clone(), name }))).clone()
    }
}
