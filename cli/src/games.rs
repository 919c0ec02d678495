//! From a VARIANT on the command line to rules.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use qigen_interpreter::Interpreter;
use qigen_playtest::Subject;
use qigen_records::Scribe;
use qigen_rules_dsl::{Library, Report, Severity, Source, nearest, rule_files};
use qigen_runtime::Variant;

use crate::Bundle;
use crate::output::{self, Found};

/// The bundled games, and the folders of rule files that the user has named.
pub struct Games {
    pub bundle: Bundle,
    pub library: Library,
}

impl Games {
    pub fn new(bundle: Bundle, folders: Vec<PathBuf>) -> Result<Self> {
        for folder in &folders {
            ensure!(folder.is_dir(), "--rules names {}, which is no folder", folder.display());
        }
        Ok(Self { bundle, library: Library { folders, ..Library::new(bundle.files) } })
    }

    /// The rule file that a VARIANT names.
    pub fn source(&self, variant: &str) -> Result<Source> {
        let bundled = self.library.bundled(variant);
        let declares =
            |path: &PathBuf| self.library.name_of(&Source::File(path.clone())).is_some_and(|name| name == variant);
        let by_file = self.local_files().find(|path| path.file_stem().is_some_and(|stem| stem == variant));
        if let Some(path) = by_file.or_else(|| self.local_files().find(declares)) {
            if bundled.is_some() {
                output::note(format_args!("note: {} hides the bundled `{variant}`", path.display()));
            }
            return Ok(Source::File(path));
        }
        let path = Path::new(variant);
        match bundled {
            Some(bundled) => Ok(bundled),
            None if path.exists() && !path.is_dir() => Ok(Source::File(path.to_owned())),
            None => Err(unknown_variant(variant, &self.bundle)),
        }
    }

    /// What a search needs of a variant, and whether its code is generated. An error in the file is a [`Report`].
    pub fn try_subject(&self, variant: &str) -> Result<(Subject, bool)> {
        let (fastest, rules, is_generated) = self.try_both(variant)?;
        Ok((Subject::new(fastest, rules), is_generated))
    }

    /// A variant at its fastest, its interpreter, and whether the first is generated code.
    fn try_both(&self, variant: &str) -> Result<(Variant, Interpreter, bool)> {
        let source = self.source(variant)?;
        let (rules, generated) = (self.try_load(&source)?, self.generated(variant, &source));
        let is_generated = generated.is_some();
        Ok((generated.unwrap_or_else(|| Variant::new(rules.clone())), rules, is_generated))
    }

    /// The same, with a note if it will be slow.
    pub fn subject(&self, variant: &str) -> Result<Subject> {
        let (subject, is_generated) = self.try_subject(variant).map_err(show_report)?;
        if !is_generated {
            output::note(format_args!(
                "note: interpreting {variant}, which gives the same games many times slower. To compile it, run\n      \
                 `QIGEN_VARIANTS=/its/folder cargo install --path .` in qigen's source, and then name it `{}`",
                subject.variant.description().name()
            ));
        }
        Ok(subject)
    }

    /// Generated code for a bundled name, and the interpreter for a file.
    pub fn variant(&self, variant: &str) -> Result<Variant> {
        let source = self.source(variant)?;
        self.generated(variant, &source).map_or_else(|| self.load(&source).map(Variant::new), Ok)
    }

    /// A variant's notations, and its interpreter.
    pub fn scribe(&self, variant: &str) -> Result<(Scribe, Interpreter)> {
        self.try_scribe(variant).map_err(show_report)
    }

    /// The same. An error in the file is a [`Report`].
    pub fn try_scribe(&self, variant: &str) -> Result<(Scribe, Interpreter)> {
        let (fastest, rules, _) = self.try_both(variant)?;
        Ok((Scribe::new(fastest, rules.model()), rules))
    }

    /// The names of the games under `--rules`, and of the bundled ones.
    pub fn names(&self) -> Vec<String> {
        let stems = self.local_files().filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()));
        stems.chain(self.bundle.names().map(str::to_owned)).collect()
    }

    fn generated(&self, variant: &str, source: &Source) -> Option<Variant> {
        (self.bundle.by_name)(variant).filter(|_| matches!(source, Source::Bundled(_)))
    }

    fn local_files(&self) -> impl Iterator<Item = PathBuf> {
        self.library.folders.iter().flat_map(|folder| rule_files(folder).unwrap_or_default())
    }

    /// The interpreter, for a bundled name too.
    pub fn interpreter(&self, variant: &str) -> Result<Interpreter> {
        self.load(&self.source(variant)?)
    }

    pub fn load(&self, source: &Source) -> Result<Interpreter> {
        self.try_load(source).map_err(|report| show_report(report.into()))
    }

    fn try_load(&self, source: &Source) -> Result<Interpreter, Report> {
        match qigen_interpreter::load(&self.library, source) {
            (Some(interpreter), report) => {
                output::diagnostics(&report, |severity| severity == Severity::Note);
                Ok(interpreter)
            }
            (None, report) => Err(report),
        }
    }

    /// The files that the arguments name, a folder standing for all below it, as one run whose files see each other.
    pub fn run_of(&self, arguments: &[PathBuf]) -> Result<(Self, Vec<Source>)> {
        let (mut library, mut sources) = (self.library.clone(), Vec::new());
        for argument in arguments {
            if argument.is_dir() {
                let files = rule_files(argument).with_context(|| format!("cannot read {}", argument.display()))?;
                ensure!(!files.is_empty(), "{} holds no .rules file", argument.display());
                sources.extend(files.into_iter().map(Source::File));
            } else if argument.exists() {
                sources.push(Source::File(argument.clone()));
            } else {
                sources.push(self.source(&argument.to_string_lossy())?);
            }
        }
        library
            .together
            .extend(sources.iter().filter_map(|s| if let Source::File(path) = s { Some(path.clone()) } else { None }));
        Ok((Self { bundle: self.bundle, library }, sources))
    }
}

/// Prints the errors of a rule file, if that is what went wrong, and makes a finding of them.
fn show_report(error: anyhow::Error) -> anyhow::Error {
    let Some(report) = error.downcast_ref::<Report>() else { return error };
    output::diagnostics(report, |severity| severity != Severity::Warning);
    Found(format!("{} has errors", report.sources.0[0].path)).into()
}

fn unknown_variant(name: &str, bundle: &Bundle) -> anyhow::Error {
    let with_extension = format!("{name}.rules");
    if Path::new(name).is_dir() {
        anyhow!("{name} is a folder, not a rule file")
    } else if Path::new(&with_extension).is_file() {
        anyhow!("there is no bundled variant `{name}`; did you mean the file `{with_extension}`?")
    } else if name.ends_with(".rules") || name.contains(std::path::is_separator) {
        anyhow!("there is no rule file {name}")
    } else if let Some(near) = nearest(name, bundle.names()) {
        anyhow!("there is no variant `{name}`; did you mean `{near}`?")
    } else {
        anyhow!("there is no variant `{name}`; `qigen list` names them all")
    }
}
