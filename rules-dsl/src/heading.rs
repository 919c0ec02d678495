//! What a list of games shows of each, which can be read without resolving its rules.

use qigen_runtime::Grid;

use crate::{Library, Report, Source, merge, resolve};

/// A game's entry in a list of games.
pub struct Heading {
    pub name: String,
    /// The file's title, or its name if it gives none.
    pub title: String,
    pub grid: Grid,
}

/// Reads a game's heading from its rule file and that file's ancestors. Most errors are found only by
/// [`load`](crate::load).
pub fn heading(library: &Library, source: &Source) -> Result<Heading, Report> {
    let mut report = Report::default();
    read(library, source, &mut report).ok_or(report)
}

/// `None` means that an error, which is in the report, leaves no heading to read.
fn read(library: &Library, source: &Source, report: &mut Report) -> Option<Heading> {
    let lineage = library.read_lineage(&mut vec![source.clone()], report)?;
    let merged = merge::merge(lineage, report)?;
    let grid = resolve::bare_board(&merged, report)?.grid;
    let name = merged.header.name.text;
    let title = merged.header.title.map_or_else(|| name.clone(), |title| title.text);
    Some(Heading { name, title, grid })
}
