//! A game from a section of Fairy-Stockfish's `variants.ini`.

use qigen_import::{Form, Import, Remark};
use qigen_loader::{Diagnostic, Severity};
use qigen_rules_dsl::nearest;
use qigen_text::excerpt;

use crate::ruleset::loader;
use crate::{Error, ErrorKind, Ruleset};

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
        let fault = |cause: String| {
            let diagnostic = Diagnostic::about_line(Severity::Error, "ini", cause, file, 1);
            Error::from_diagnostics(ErrorKind::Rules, vec![diagnostic])
        };
        let imported = qigen_import::import(text, qigen_variants::FILES, Form::Differences);
        let (imports, strays) = imported.map_err(|error| fault(error.to_string()))?;
        if !strays.is_empty() {
            return Err(Error::from_diagnostics(
                ErrorKind::Rules,
                diagnostics_of(Severity::Error, file, None, &strays),
            ));
        }
        let wanted = choose(&imports, section).map_err(fault)?;
        let told = |severity, remarks| diagnostics_of(severity, file, Some((&wanted.name, wanted.line)), remarks);
        let rules = wanted.result.as_ref();
        let rules = rules.map_err(|faults| Error::from_diagnostics(ErrorKind::Rules, told(Severity::Error, faults)))?;

        let mut loader = loader();
        let mut child = wanted;
        while let Some(parent) = imported_parent(&imports, child) {
            loader = loader.with_text(file_name(parent), parent.result.clone().unwrap_or_default());
            child = parent;
        }
        Ok(Self::with_notes(loader.load_text(file_name(wanted), rules)?, told(Severity::Note, &wanted.notes)))
    }
}

/// The importer's remarks on a section, which is given by its name and its line.
pub fn diagnostics_of(
    severity: Severity,
    file: &str,
    section: Option<(&str, usize)>,
    remarks: &[Remark],
) -> Vec<Diagnostic> {
    let told = remarks.iter().map(|remark| remark.told(section));
    told.map(|(line, message)| Diagnostic::about_line(severity, "ini", message, file, line)).collect()
}

fn choose<'a>(imports: &'a [Import], section: Option<&str>) -> Result<&'a Import, String> {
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

fn imported_parent<'a>(imports: &'a [Import], child: &Import) -> Option<&'a Import> {
    let name = child.parent.as_ref().filter(|_| !child.has_bundled_parent)?;
    imports.iter().find(|import| import.name == *name && import.line < child.line)
}

fn file_name(import: &Import) -> String {
    format!("{}.rules", import.name)
}
