//! Cuts a large generator into batches, each of which is a function of its own in generated code.
//!
//! The time that rustc takes for a function grows faster than its length. A group's *weight* stands for that length.

use crate::Group;

/// The most weight in a batch, unless a single group has more.
const MAX_BATCH_WEIGHT: usize = 40;
/// A generator in one batch runs about a fifth faster. So on a small board it may have this weight before it is cut.
const MAX_UNCUT_WEIGHT: usize = 64;
/// The largest board that counts as small. Its sets have two words, so its loops are short.
const MAX_SMALL_AREA: usize = 2 * u64::BITS as usize;

/// The groups in their order, cut into batches for a board with so many squares.
pub(super) fn batches(groups: Vec<Group>, area: usize) -> Vec<Vec<Group>> {
    if area <= MAX_SMALL_AREA && groups.iter().map(weight).sum::<usize>() <= MAX_UNCUT_WEIGHT {
        return vec![groups];
    }
    let mut batches = Vec::new();
    let mut batch = Vec::new();
    let mut batch_weight = 0;
    for group in groups {
        let weight = weight(&group);
        if batch_weight + weight > MAX_BATCH_WEIGHT && !batch.is_empty() {
            batches.push(std::mem::take(&mut batch));
            batch_weight = 0;
        }
        batch.push(group);
        batch_weight += weight;
    }
    batches.push(batch);
    batches
}

/// The loops over targets that a group has in generated code.
fn weight(group: &Group) -> usize {
    group.shifts.len() + group.movement.len()
}
