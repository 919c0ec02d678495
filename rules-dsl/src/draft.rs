//! As much as can be known of a file that may have errors, for an editor.

use crate::analysis::Budget;
use crate::loading::{check, parsed};
use crate::merge::{Merged, merge};
use crate::{Library, Model, Report, Source, Sources};

/// A file and its ancestors, as far as they can be found, before any name is looked up.
pub struct Draft {
    /// The file, its parent, and so on.
    pub lineage: Vec<Source>,
    /// Their texts.
    pub sources: Sources,
    /// The statements that can be read, unless an ancestor or a `variant` line is missing.
    pub merged: Option<Merged>,
}

impl Draft {
    pub fn read(library: &Library, source: &Source) -> Self {
        let mut report = Report::default();
        let mut lineage = vec![source.clone()];
        let files = library.read_lineage(&mut lineage, &mut report);
        let merged = files.and_then(|files| merge(files, &mut Report::blank(&report.sources)));
        Self { lineage, sources: report.sources, merged }
    }
}

/// The model of those statements that can be read, or else the errors that remain without the others.
pub fn readable_model(sources: &Sources) -> Result<Model, Report> {
    let mut files = parsed(&mut Report::blank(sources));
    // What a statement would have declared must now be missed, or the model would have holes.
    files.iter_mut().for_each(|file| file.unread.clear());
    let mut report = Report::blank(sources);
    check(files, &Budget::new(), &mut report).ok_or(report)
}
