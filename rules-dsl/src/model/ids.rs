//! Typed indices into the model's lists, so that an index into one list cannot be used for another.

use std::ops::{Index, IndexMut};

use super::{Action, Rule, WrittenRule};

/// Declares an index, by which a `Vec` of its items can be subscripted.
macro_rules! id {
    ($(#[$doc:meta])* $name:ident($integer:ty) for $item:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub $integer);

        impl $name {
            /// The index of the item at this position in its list.
            pub const fn new(position: usize) -> Self {
                Self(position as $integer)
            }

            /// The item's position in its list.
            #[inline(always)]
            pub const fn index(self) -> usize {
                self.0 as usize
            }

            /// Each item of the whole list, with its index.
            pub fn enumerate(items: &[$item]) -> impl DoubleEndedIterator<Item = (Self, &$item)> + Clone {
                items.iter().enumerate().map(|(position, item)| (Self::new(position), item))
            }
        }

        impl Index<$name> for Vec<$item> {
            type Output = $item;

            fn index(&self, id: $name) -> &$item {
                &self[id.index()]
            }
        }

        impl IndexMut<$name> for Vec<$item> {
            fn index_mut(&mut self, id: $name) -> &mut $item {
                &mut self[id.index()]
            }
        }
    };
}

id! {
    /// One of [`Model::written`](super::Model::written): a piece's rule as the file has it.
    WrittenId(u32) for WrittenRule
}

id! {
    /// One of [`Model::bases`](super::Model::bases): a rule with a path, before any other adds to it.
    BaseId(u32) for Rule
}

id! {
    /// One of [`Model::actions`](super::Model::actions). A move holds this number.
    ActionId(u16) for Action
}
