//! What a list of games shows of each, which can be read without resolving its rules.

use qigen_runtime::Grid;

use crate::{Library, Report, Source, merge, resolve};

pub struct Heading {
    pub name: String,
    /// The name, if the file gives no title.
    pub title: String,
    pub grid: Grid,
}

/// Parses a rule file with its ancestors. Most errors are found only by [`load`](crate::load).
pub fn heading(library: &Library, source: &Source) -> Result<Heading, Report> {
    let mut report = Report::default();
    read(library, source, &mut report).ok_or(report)
}

fn read(library: &Library, source: &Source, report: &mut Report) -> Option<Heading> {
    let lineage = library.read_lineage(&mut vec![source.clone()], report)?;
    let merged = merge::merge(lineage, report)?;
    let grid = resolve::bare_board(&merged, report)?.grid;
    let name = merged.header.name.text;
    let title = merged.header.title.map_or_else(|| name.clone(), |title| title.text);
    Some(Heading { name, title, grid })
}
