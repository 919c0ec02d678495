//! The files that share a name.
//!
//! A name that a file hands down is one name in all of its descendants. So the *family* of a name is the furthest
//! ancestor that mentions it, with all of that one's descendants. Here `D` is being edited, and `*` marks the family:
//!
//! ```text
//! A ── B* ── C* ── D*       B is the furthest ancestor of D that mentions the name.
//! │    └──── E*             E inherits it too.
//! └─── F                    If F has a name of that spelling, it is another name.
//! ```
//!
//! A file does not know its children. Only the caller knows where they may be, so it hands in a list of other files, of
//! which the unrelated ones are passed over.

use qigen_rules_dsl::{Source, decode};

use crate::Analysis;
use crate::lineage::{FileId, have_same_path};
use crate::names::Name;
use crate::sort::Namespace;

/// One file of a family.
#[derive(Clone, Copy)]
pub(crate) struct Relative<'a> {
    /// An analysis whose lineage has the file.
    pub analysis: &'a Analysis,
    pub file: FileId,
}

impl<'a> Relative<'a> {
    pub fn source(self) -> &'a Source {
        self.analysis.source(self.file)
    }
}

impl Analysis {
    /// Analyses those of some files that hold one of the words. The rest cannot matter, and reading is much the
    /// cheaper.
    pub(crate) fn analyses_with(&self, sources: &[Source], words: &[&str]) -> Vec<Self> {
        let mut cache = self.files.clone();
        let mut analyses = Vec::new();
        for source in sources {
            let bytes = self.library().bytes(source).unwrap_or_default();
            let text = decode(&bytes).unwrap_or_else(|readable_start| readable_start);
            if words.iter().any(|word| text.contains(word)) {
                analyses.push(Self::with_cache(self.loader(), source, &mut cache));
            }
        }
        analyses
    }

    /// The family of a name, within this lineage and those of the `others`. Each file comes once, and this one first.
    pub(crate) fn family<'a>(&'a self, name: Name, others: &'a [Self]) -> Vec<Relative<'a>> {
        // Tests are not inherited.
        if name.namespace == Namespace::Tests {
            return vec![Relative { analysis: self, file: FileId::OWN }];
        }
        let has_name = |file: &FileId| self.mentions_of(name, *file).next().is_some();
        let furthest = self.source(self.file_ids().rfind(has_name).unwrap_or(FileId::OWN));

        let mut family: Vec<Relative> = Vec::new();
        for analysis in [self].into_iter().chain(others) {
            let Some(last) = analysis.file_ids().find(|&file| have_same_path(analysis.source(file), furthest)) else {
                continue;
            };
            for file in analysis.file_ids().take_while(|&file| file <= last) {
                if !family.iter().any(|known| have_same_path(known.source(), analysis.source(file))) {
                    family.push(Relative { analysis, file });
                }
            }
        }
        family
    }
}
