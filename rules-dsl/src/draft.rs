//! As much as can be known of files that may have errors, for an editor.

use crate::analysis::Budget;
use crate::loading::parsed;
use crate::merge::{Merged, merge};
use crate::resolve::{Splitting, resolve};
use crate::{Model, Report, Sources};

/// The merged statements of a whole lineage, without those that cannot be read. `None` means that a `variant` line is
/// missing.
pub fn readable_statements(sources: &Sources) -> Option<Merged> {
    merge(parsed(&mut Report::blank(sources)), &mut Report::blank(sources))
}

/// The model of those statements that can be read, or else the errors that remain without the others.
///
/// The model is only to be told, and not played: the checks that need a whole model are left out.
pub fn readable_model(sources: &Sources) -> Result<Model, Report> {
    let mut files = parsed(&mut Report::blank(sources));
    // A use of what an unread statement would have declared must now be an error, or the model would have holes.
    for file in &mut files {
        file.unread.clear();
    }
    let mut report = Report::blank(sources);
    let merged = merge(files, &mut report);
    merged.and_then(|merged| resolve(&merged, Splitting::WhileFew, &Budget::new(), &mut report)).ok_or(report)
}
