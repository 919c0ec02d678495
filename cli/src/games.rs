//! From a VARIANT on the command line to rules.
//!
//! A VARIANT is the name of a game under `--rules`, the name of a bundled game, or the path of a rule file, tried in
//! that order.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use qigen_folders::rule_files;
use qigen_loader::{Backend, Loaded, Loader};
use qigen_playtest::Subject;
use qigen_records::MoveCodec;
use qigen_rules_dsl::{Library, Severity, Source, nearest};
use qigen_runtime::Variant;
use qigen_text::printable;

use crate::Bundle;
use crate::output::{self, Found};

/// The bundled games, and the folders of rule files that the user has named.
pub struct Games {
    pub bundle: Bundle,
    pub loader: Loader,
    /// The fastest back end that the user allows.
    backend: Backend,
}

impl Games {
    /// `folders` are the values of `--rules`.
    pub fn new(bundle: Bundle, folders: Vec<PathBuf>) -> Result<Self> {
        for folder in &folders {
            ensure!(folder.is_dir(), "--rules names {}, which is no folder", folder.display());
        }
        let backend = backend_from_environment()?;
        let library = Library { folders, ..Library::new(bundle.files) };
        let loader = Loader::from_library(library).with_generated(bundle.by_name).with_backend(backend);
        Ok(Self { bundle, loader, backend })
    }

    /// Where rule files and their parents are looked for.
    pub fn library(&self) -> &Library {
        self.loader.library()
    }

    /// The rule file that a VARIANT names.
    pub fn source(&self, variant: &str) -> Result<Source> {
        let Some(source) = self.library().named(variant) else {
            let path = Path::new(variant);
            ensure!(path.exists() && !path.is_dir(), unknown_variant(variant, &self.bundle));
            return Ok(Source::File(path.to_owned()));
        };
        if let Source::File(path) = &source
            && self.bundle.has(variant)
        {
            output::note(format_args!("note: {} hides the bundled `{variant}`", path.display()));
        }
        Ok(source)
    }

    /// The game that a VARIANT names. The errors of its file are printed, and are a finding.
    pub fn load(&self, variant: &str) -> Result<Loaded> {
        self.load_source(&self.source(variant)?)
    }

    /// Loads a file that has been found. Its errors are printed, and are a finding.
    pub fn load_source(&self, source: &Source) -> Result<Loaded> {
        self.load_with_notes(source).map_err(|error| {
            output::diagnostics(error.report(), |severity| severity != Severity::Warning);
            Found::Message(format!("{} has errors", self.library().path(source).display())).into()
        })
    }

    /// Loads a file for a caller that speaks a protocol. Its errors are not printed, but returned as one line.
    pub fn try_load(&self, source: &Source) -> Result<Loaded> {
        self.load_with_notes(source).map_err(|error| on_one_line(&error))
    }

    /// Loads the text of a rule file, which messages call `name`. Its errors are returned as one line.
    pub fn try_load_text(&self, name: &str, text: &str) -> Result<Loaded> {
        self.loader.load_text(name, text).map_err(|error| on_one_line(&error))
    }

    /// Loads a file, and prints its notes if it has no errors.
    fn load_with_notes(&self, source: &Source) -> Result<Loaded, qigen_loader::Error> {
        let game = self.loader.load_source(source)?;
        // A bundled file has no notes, and to look for them would parse one that need not be.
        if !matches!(source, Source::Bundled(_)) {
            output::diagnostics(game.report(), |severity| severity == Severity::Note);
        }
        Ok(game)
    }

    /// The back end that plays a game. A note is printed if it will be slower than the user expects.
    pub fn variant(&self, game: &Loaded) -> Variant {
        let variant = game.variant();
        if game.backend() == Backend::Interpreter && self.backend != Backend::Interpreter {
            let name = variant.description().name();
            output::note(format_args!(
                "note: {name} is too large to plan, so it is interpreted, and will be slow\n  \
                 = help: each different way to slide or hop needs its own tables, which grow with the board"
            ));
        }
        variant
    }

    /// The reader and writer of a game's moves.
    pub fn codec(&self, game: &Loaded) -> MoveCodec {
        MoveCodec::new(self.variant(game), game.model())
    }

    /// A game as a playtest or a duel needs it.
    pub fn subject(&self, game: &Loaded) -> Subject {
        Subject::new(self.variant(game), game.interpreter().clone())
    }

    /// The names of the games under `--rules`, and of the bundled ones.
    pub fn names(&self) -> Vec<String> {
        let stems = self.library().folder_files().filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()));
        stems.chain(self.bundle.names().map(str::to_owned)).collect()
    }

    /// The files that some arguments name, and the games among which to load them: there each of those files may
    /// extend any other. An argument is a VARIANT, or a folder that stands for all the rule files below it.
    pub fn with_files(&self, arguments: &[PathBuf]) -> Result<(Self, Vec<Source>)> {
        let mut sources = Vec::new();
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
        let mut library = self.library().clone();
        for source in &sources {
            if let Source::File(path) = source {
                library.together.push(path.clone());
            }
        }
        Ok((Self { loader: self.loader.with_library(library), ..*self }, sources))
    }
}

/// A rule file's errors on one line, each with its place, since a protocol has no room for excerpts of the file.
fn on_one_line(error: &qigen_loader::Error) -> anyhow::Error {
    let errors = error.diagnostics().iter().filter(|found| found.severity() == qigen_loader::Severity::Error);
    let messages: Vec<String> = errors.map(ToString::to_string).collect();
    anyhow!(messages.join("; "))
}

/// The back end that `QIGEN_BACKEND` names, or else the fastest.
fn backend_from_environment() -> Result<Backend> {
    let value = env::var_os("QIGEN_BACKEND").unwrap_or_default();
    match &*value.to_string_lossy() {
        "" | "generated" => Ok(Backend::Generated),
        "plan" => Ok(Backend::Plan),
        "interpreter" => Ok(Backend::Interpreter),
        other => bail!("QIGEN_BACKEND is `{}`, but must be `generated`, `plan` or `interpreter`", printable(other)),
    }
}

/// The error for a VARIANT that names nothing, with the best guess at what was meant.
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
