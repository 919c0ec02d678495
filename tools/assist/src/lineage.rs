//! Reading a file's *lineage*: the file, its parent, that one's parent, and so on.
//!
//! A search for a name may go through a hundred children of one parent, so each file is read and indexed only once.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use qigen_rules_dsl::{Descent, Library, MAX_LINEAGE, Source, SourceFile, Span, normalised};

use crate::index::Index;

/// A file's position in a lineage, which is also its number in a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FileId(pub usize);

impl FileId {
    /// The file that the author is editing.
    pub const OWN: Self = Self(0);
    pub const PARENT: Self = Self(1);

    pub fn of(span: Span) -> Self {
        Self(span.file)
    }

    pub fn is_ancestor(self) -> bool {
        self != Self::OWN
    }

    pub fn span(self, range: &Range<usize>) -> Span {
        Span { file: self.0, start: range.start, end: range.end }
    }
}

/// One file of a lineage. Several lineages may share it.
pub(crate) struct File {
    pub source: Source,
    pub content: SourceFile,
    /// What its `variant` line says of its parent.
    pub descent: Descent,
    index: OnceLock<Index>,
}

impl File {
    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(&self.content.text))
    }
}

/// A file's lineage, as far as it can be found. Files in the `cache` are not read again, and the others are added to
/// it.
pub(crate) fn read(library: &Library, source: &Source, cache: &mut Vec<Arc<File>>) -> Vec<Arc<File>> {
    let mut file = read_one(library, source, cache);
    let mut files = vec![file.clone()];
    // Parents that lead in a circle, or on for too long, only end the reading here. The check reports them.
    while let Descent::From(parent) = &file.descent
        && files.len() < MAX_LINEAGE
        && !files.iter().any(|earlier| have_same_path(&earlier.source, parent))
    {
        file = read_one(library, parent, cache);
        files.push(file.clone());
    }
    files
}

fn read_one(library: &Library, source: &Source, cache: &mut Vec<Arc<File>>) -> Arc<File> {
    if let Some(file) = cache.iter().find(|file| file.source == *source) {
        return file.clone();
    }
    let (content, descent) = library.descent(source);
    let file = Arc::new(File { source: source.clone(), content, descent, index: OnceLock::new() });
    cache.push(file.clone());
    file
}

/// Whether two sources have one path, once each `.` and `..` is resolved. That is how an editor tells documents apart.
///
/// The library's own test for a circle of parents means something else. It asks the disk, and so follows links, which
/// an unsaved file cannot answer. It also tells two texts of one path apart, which here are versions of one document.
pub(crate) fn have_same_path(a: &Source, b: &Source) -> bool {
    match (a, b) {
        (Source::File(a) | Source::Text(a, _), Source::File(b) | Source::Text(b, _)) => {
            // The names nearly always differ, and are compared without allocating.
            a.file_name() == b.file_name() && normalised(a) == normalised(b)
        }
        (Source::Bundled(_), _) | (_, Source::Bundled(_)) => a == b,
    }
}
