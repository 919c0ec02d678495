//! A stable sort whose code is shared among all types.
//!
//! The standard one is compiled anew for each type and each comparison. Those copies would be a twentieth of the
//! WebAssembly module, and as much of the time that a build takes. This one calls through a pointer for each
//! comparison, so a hot loop should use the standard one.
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

    /// Sorts as `sort_by_cached_key` does.
    fn order_by_cached_key<Key: Ord>(&mut self, key: impl FnMut(&T) -> Key);
}

/// Sorts the items' indices, which takes the same code for every type, and then swaps the items into that order.
impl<T> Order<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        if self.len() > 1 {
            let sources = sorted_places(self.len(), &mut |a, b| compare(&self[a], &self[b]));
            rearrange(self, sources);
        }
    }

    fn order_by_cached_key<Key: Ord>(&mut self, key: impl FnMut(&T) -> Key) {
        if self.len() > 1 {
            let keys: Vec<Key> = self.iter().map(key).collect();
            rearrange(self, sorted_places(keys.len(), &mut |a, b| keys[a].cmp(&keys[b])));
        }
    }
}

/// Brings to each place the item whose index `sources` has there.
fn rearrange<T>(items: &mut [T], mut sources: Vec<usize>) {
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
            let mut by_cached_key = items.clone();
            by_cached_key.order_by_cached_key(|item| item.0);
            assert_eq!(by_cached_key, expected);
            items.order_by_key(|item| item.0);
            assert_eq!(items, expected);
        }
    }
}
