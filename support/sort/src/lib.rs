//! A stable sort whose code is shared among all types.
//!
//! The standard one is compiled anew for each type and each comparison, and those copies would be a twentieth of the
//! WebAssembly module. So the crates in that module sort with this. On any other target it is the standard one.
//!
//! This crate serves qigen's other crates, and all of it may change in any release.

#![doc(hidden)]

use std::cmp::Ordering;

/// The stable sorts of a slice, under names that do not clash with the standard ones.
pub trait Order<T> {
    /// Sorts as `sort_by` does.
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// Sorts as `sort` does.
    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }

    /// Sorts as `sort_by_key` does.
    fn order_by_key<Key: Ord>(&mut self, mut key: impl FnMut(&T) -> Key) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
        if cfg!(target_family = "wasm") { sort_by_places(self, compare) } else { self.sort_by(compare) }
    }
}

/// Sorts the items' indices, which takes the same code for every type, and then swaps the items into that order.
fn sort_by_places<T>(items: &mut [T], mut compare: impl FnMut(&T, &T) -> Ordering) {
    let mut sources = sorted_places(items.len(), &mut |a, b| compare(&items[a], &items[b]));
    // Each cycle of the permutation is followed once. A place that is its own source is done.
    for start in 0..items.len() {
        let mut place = start;
        while sources[place] != start {
            let source = std::mem::replace(&mut sources[place], place);
            items.swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

/// For each place in the sorted order: the index that its item has now.
fn sorted_places(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<usize> = (0..count).collect();
    places.sort_by(|&a, &b| compare(a, b));
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shared_sort_is_stable_and_agrees_with_the_standard_one() {
        for length in 0..60 {
            let mut items: Vec<(usize, usize)> =
                (0..length).map(|index| ((index * index * 7 + length) % 11, index)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            sort_by_places(&mut items, |a, b| a.0.cmp(&b.0));
            assert_eq!(items, expected);
        }
    }
}
