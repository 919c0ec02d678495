//! A game from a section of Fairy-Stockfish's `variants.ini`.

use qigen_import::{Form, Import, Remark};
use qigen_loader::{Diagnostic, Severity};
use qigen_rules_dsl::nearest;
use qigen_text::excerpt;

use crate::ruleset::loader;
use crate::{Error, ErrorKind, Ruleset};

/// The code of each diagnostic about such a file.
const CODE: &str = "ini";

impl Ruleset {
    /// The game of one section of a configuration in Fairy-Stockfish's format, converted as `qigen import` does.
    ///
    /// The section's name may be left out if there is only one. Diagnostics show the text under the name `file`.
    ///
    /// ```
    /// use qigen_library::Ruleset;
    ///
    /// let rules = Ruleset::from_ini("variants.ini", "[greedy:chess]\nmustCapture = true", None)?;
    /// assert_eq!(rules.description().name(), "greedy");
    ///
    /// let error = Ruleset::from_ini("variants.ini", "[greedy:chess]\nmustCaptur = true", None).unwrap_err();
    /// assert_eq!(error.diagnostics()[0].line(), 2);
    /// # Ok::<(), qigen_library::Error>(())
    /// ```
    pub fn from_ini(file: &str, text: &str, section: Option<&str>) -> Result<Self, Error> {
        let imports = import_all(file, text)?;
        let wanted = find_section(&imports, section).map_err(|cause| error_in_file(file, cause))?;
        let heading = Some((&*wanted.name, wanted.line));
        let rules = wanted.result.as_ref().map_err(|faults| error_of_faults(file, heading, faults))?;

        // The section's rule file may extend those of earlier sections.
        let mut loader = loader();
        let mut child = wanted;
        while let Some(parent) = imported_parent(&imports, child) {
            loader = loader.with_text(file_name(parent), parent.result.clone().unwrap_or_default());
            child = parent;
        }
        let loaded = loader.load_text(file_name(wanted), rules)?;
        Ok(Self::with_notes(loaded, diagnostics_of(Severity::Note, file, heading, &wanted.notes)))
    }
}

/// Returns the importer's remarks as diagnostics. `section` is the name of their section and the line of its heading,
/// or `None` for remarks on what stands before the first.
pub fn diagnostics_of(
    severity: Severity,
    file: &str,
    section: Option<(&str, usize)>,
    remarks: &[Remark],
) -> Vec<Diagnostic> {
    let told = remarks.iter().map(|remark| remark.line_and_message(section));
    told.map(|(line, message)| Diagnostic::about_line(severity, CODE, message, file, line)).collect()
}

/// Returns the error for the importer's faults in a `section`, which is given as for [`diagnostics_of`].
pub fn error_of_faults(file: &str, section: Option<(&str, usize)>, faults: &[Remark]) -> Error {
    Error::from_diagnostics(ErrorKind::Rules, diagnostics_of(Severity::Error, file, section, faults))
}

/// Converts each section. A fault in one is no error yet, since another may be the one that is wanted.
fn import_all(file: &str, text: &str) -> Result<Vec<Import>, Error> {
    let imported = qigen_import::import(text, qigen_variants::FILES, Form::Differences);
    let (imports, strays) = imported.map_err(|error| error_in_file(file, error.to_string()))?;
    if strays.is_empty() { Ok(imports) } else { Err(error_of_faults(file, None, &strays)) }
}

/// Returns an error about the file as a whole, which is shown at its first line.
fn error_in_file(file: &str, cause: String) -> Error {
    let diagnostic = Diagnostic::about_line(Severity::Error, CODE, cause, file, 1);
    Error::from_diagnostics(ErrorKind::Rules, vec![diagnostic])
}

/// Returns the section of this name, or without a name the only one.
fn find_section<'a>(imports: &'a [Import], section: Option<&str>) -> Result<&'a Import, String> {
    match (section, imports) {
        (_, []) => Err("there is no `[section]`".to_owned()),
        (None, [only]) => Ok(only),
        (None, _) => Err(format!("there are {} sections, so name the one that is wanted", imports.len())),
        (Some(name), _) => imports.iter().find(|import| import.name == name).ok_or_else(|| {
            let near = nearest(name, imports.iter().map(|import| &*import.name));
            let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
            format!("there is no section `{}`{hint}", excerpt(name))
        }),
    }
}

/// Returns the earlier section whose rule file a child's extends, or `None` if it extends a bundled game or nothing.
fn imported_parent<'a>(imports: &'a [Import], child: &Import) -> Option<&'a Import> {
    if child.has_bundled_parent {
        return None;
    }
    let name = child.parent.as_ref()?;
    imports.iter().find(|import| import.name == *name && import.line < child.line)
}

fn file_name(import: &Import) -> String {
    format!("{}.rules", import.name)
}
