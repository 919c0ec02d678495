//! Where games are looked for, and what may be read on the way.

use std::path::{Path, PathBuf};

use qigen_rules_dsl::{Bundle, Library, Source, nearest};
use qigen_runtime::Variant;
use qigen_text::{excerpt, printable};

use crate::{Backend, Error, Loaded};

#[cfg(feature = "bundled")]
static BUNDLE: Bundle = qigen_variants::FILES;
#[cfg(not(feature = "bundled"))]
static BUNDLE: Bundle = &[];

/// Finds rule files and their parents, checks them, and makes them ready to play.
///
/// A name means a text in memory, or else a file under a folder, or else a bundled game. A loader keeps no game, so
/// each call reads its files anew.
#[derive(Clone, Debug)]
#[must_use]
pub struct Loader {
    /// The places in which a name is looked for.
    library: Library,
    /// The generated code of a bundled game, by its name.
    generated: fn(&str) -> Option<Variant>,
    /// The fastest back end on which a game may run.
    fastest: Backend,
    may_read_disk: bool,
}

impl Loader {
    /// A loader that knows the bundled games, or none without the feature `bundled`.
    pub fn new() -> Self {
        Self::from_library(Library::new(BUNDLE))
    }

    /// Adds the rule files under a folder, at any depth, to be loaded by name and to be extended.
    ///
    /// A folder that cannot be read adds none.
    pub fn with_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        if self.may_read_disk {
            self.library.folders.push(folder.into());
        }
        self
    }

    /// Adds a rule file in memory, to be loaded by name and to be extended. It replaces an earlier one of that path.
    ///
    /// The path need not exist. Diagnostics show it, and `extends "PATH"` finds the text by it.
    ///
    /// ```
    /// let base = "variant base extends xiangqi\npiece chariot { walk: step orthogonal }";
    /// let loader = qigen_loader::Loader::new().with_text("base.rules", base);
    /// let child = loader.load_text("child.rules", "variant child extends base")?;
    /// assert_eq!(child.variant().start().count_moves(), 42);
    /// # Ok::<(), qigen_loader::Error>(())
    /// ```
    pub fn with_text(mut self, path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        let path = path.into();
        self.library.texts.retain(|(earlier, _)| *earlier != path);
        self.library.texts.push((path, text.into()));
        self
    }

    /// Runs a bundled game as the generated code that this function has for its name: `qigen_generated::by_name`.
    ///
    /// It is never asked about another file or text, even one with a bundled game's name.
    pub fn with_generated(self, by_name: fn(&str) -> Option<Variant>) -> Self {
        Self { generated: by_name, ..self }
    }

    /// Runs each game on this back end, in place of any faster one.
    ///
    /// A game that it cannot run gets the next slower one, as [`Loaded::backend`] then says. So [`Backend::Generated`]
    /// changes nothing.
    ///
    /// ```
    /// use qigen_loader::{Backend, Loader};
    ///
    /// let oracle = Loader::new().with_backend(Backend::Interpreter).load_name("minixiangqi")?;
    /// assert_eq!(oracle.backend(), Backend::Interpreter);
    /// # Ok::<(), qigen_loader::Error>(())
    /// ```
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { fastest: backend, ..self }
    }

    /// Forbids all reading of the disk: folders are passed over, and [`load_path`](Self::load_path) fails.
    pub fn without_disk(mut self) -> Self {
        self.may_read_disk = false;
        self.library.folders.clear();
        self.library.together.clear();
        self
    }

    /// Loads the game of this name. A name is never taken for a path.
    pub fn load_name(&self, name: &str) -> Result<Loaded, Error> {
        let source = self.library.named(name).ok_or_else(|| self.unknown_variant(name))?;
        self.load_source(&source)
    }

    /// Loads a rule file. Its parents may also be the files beside it, and any `.rules` file that it names by a path.
    pub fn load_path(&self, path: impl AsRef<Path>) -> Result<Loaded, Error> {
        let path = path.as_ref();
        if !self.may_read_disk {
            let shown = path.display().to_string();
            let message = format!("cannot read {shown}: this loader may not read the disk");
            return Err(Error::without_text(shown, "unreadable", message, "load its text instead".to_owned()));
        }
        self.load_source(&Source::File(path.to_owned()))
    }

    /// Loads a text, which diagnostics show under this path. The path need not exist, and is not read.
    ///
    /// The text may be a stranger's: its ancestors can only be texts in memory, files under the loader's folders, and
    /// bundled games.
    pub fn load_text(&self, path: impl AsRef<Path>, text: &str) -> Result<Loaded, Error> {
        let confined = Library { is_confined: true, ..self.library.clone() };
        Loaded::read(&confined, &Source::Text(path.as_ref().to_owned(), text.to_owned()), self.fastest)
    }

    /// The generated code of the bundled game of this name, if there is any and it may run.
    fn generated(&self, name: &str) -> Option<Variant> {
        match self.fastest {
            Backend::Generated => (self.generated)(name),
            Backend::Plan | Backend::Interpreter => None,
        }
    }

    /// The error for a name that no game has, with the nearest that one does have.
    fn unknown_variant(&self, name: &str) -> Error {
        let help = match nearest(name, self.library.names().iter().map(String::as_str)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "name a bundled game, or a text or a file that the loader was given".to_owned(),
        };
        let shown = printable(&excerpt(name));
        let message = format!("there is no variant `{shown}`");
        Error::without_text(shown, "unknown-variant", message, help)
    }
}

/// What qigen's own tools need besides. They bring the bundle, so that a change to a rule file does not rebuild them.
#[doc(hidden)]
impl Loader {
    /// A loader that looks for games in this library.
    pub fn from_library(library: Library) -> Self {
        Self { library, generated: |_| None, fastest: Backend::Generated, may_read_disk: true }
    }

    /// A loader with the same settings as this one, which looks in another library.
    pub fn with_library(&self, library: Library) -> Self {
        Self { library, ..*self }
    }

    /// The places in which this loader looks.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// Loads any source, with the parents that the library allows it.
    pub fn load_source(&self, source: &Source) -> Result<Loaded, Error> {
        if let Source::Bundled(index) = *source
            && let Some(name) = self.library.name_of(source)
            && let Some(variant) = self.generated(&name)
        {
            return Ok(Loaded::compiled(variant, self.library.bundle, index));
        }
        Loaded::read(&self.library, source, self.fastest)
    }

    /// How the bundled game of this name would run, unless it is too large to plan. Nothing is loaded.
    pub fn backend_of_bundled(&self, name: &str) -> Backend {
        match self.fastest {
            Backend::Generated if self.generated(name).is_some() => Backend::Generated,
            Backend::Generated | Backend::Plan => Backend::Plan,
            Backend::Interpreter => Backend::Interpreter,
        }
    }
}

impl Default for Loader {
    fn default() -> Self {
        Self::new()
    }
}
