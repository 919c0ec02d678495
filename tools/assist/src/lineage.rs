//! Reading a file and its ancestors.
//!
//! A search for a name may go through a hundred children of one parent, so each file is read and indexed only once.

use std::sync::{Arc, OnceLock};

use qigen_rules_dsl::{Descent, Library, MAX_LINEAGE, Source, SourceFile, normalised};

use crate::index::Index;

pub(crate) struct File {
    pub source: Source,
    pub content: SourceFile,
    pub descent: Descent,
    index: OnceLock<Index>,
}

impl File {
    pub fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(&self.content.text))
    }
}

/// A file, its parent, and so on, as far as they can be found. Those that are not among the `known` ones are added.
pub(crate) fn read(library: &Library, source: &Source, known: &mut Vec<Arc<File>>) -> Vec<Arc<File>> {
    let mut file = read_one(library, source, known);
    let mut files = vec![file.clone()];
    while let Descent::From(parent) = &file.descent
        && files.len() < MAX_LINEAGE
        && !files.iter().any(|earlier| is_same(&earlier.source, parent))
    {
        file = read_one(library, parent, known);
        files.push(file.clone());
    }
    files
}

fn read_one(library: &Library, source: &Source, known: &mut Vec<Arc<File>>) -> Arc<File> {
    if let Some(file) = known.iter().find(|file| file.source == *source) {
        return file.clone();
    }
    let (content, descent) = library.descent(source);
    let file = Arc::new(File { source: source.clone(), content, descent, index: OnceLock::new() });
    known.push(file.clone());
    file
}

/// Whether two sources are one file, however its path is spelt.
pub(crate) fn is_same(a: &Source, b: &Source) -> bool {
    match (a, b) {
        (Source::File(a) | Source::Text(a, _), Source::File(b) | Source::Text(b, _)) => {
            a.file_name() == b.file_name() && normalised(a) == normalised(b)
        }
        (Source::Bundled(_), _) | (_, Source::Bundled(_)) => a == b,
    }
}
