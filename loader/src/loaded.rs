//! A game that has been loaded, and the choice of its back end.
//!
//! Two costs are put off until a caller needs their result: reading the rule file of a game that has generated code,
//! and planning one that has none.

use std::fmt;
use std::sync::OnceLock;

use qigen_interpreter::Interpreter;
use qigen_plan::Plan;
use qigen_rules_dsl::{Bundle, Library, Model, Report, Source, SourceFile};
use qigen_runtime::Variant;
use qigen_runtime::internal::within;

use crate::{Backend, Diagnostic, Error};

/// The most work that planning a game may take: about a second. Each byte of a table is a step, so it bounds those too.
const PLAN_STEPS: u64 = 200_000_000;

/// A game whose rules have no error.
///
/// ```
/// use qigen_loader::Loader;
///
/// let text = "variant mine extends minixiangqi\nzone camp = a1..c3";
/// let game = Loader::new().load_text("mine.rules", text)?;
/// assert_eq!(game.variant().description().name(), "mine");
/// assert_eq!(game.warnings()[0].code(), "unused");
/// # Ok::<(), qigen_loader::Error>(())
/// ```
#[derive(Clone)]
pub struct Loaded(Form);

/// How a game was loaded.
#[derive(Clone)]
enum Form {
    /// A bundled game that has generated code.
    Compiled {
        variant: Variant,
        bundle: Bundle,
        /// The index of its file in the bundle.
        index: usize,
        /// That file, which is read only if someone asks for more than the variant.
        checked: OnceLock<Result<Checked, Error>>,
    },
    /// A game whose file has been read.
    Read {
        checked: Checked,
        /// The fastest back end that it may run on.
        fastest: Backend,
        /// Its back end, which is started when it is first asked for.
        running: OnceLock<Running>,
    },
}

/// A rule file that has been read, and has no error.
#[derive(Clone)]
struct Checked {
    interpreter: Interpreter,
    /// The warnings and notes.
    report: Report,
    /// The model's estimate of its own memory, which takes a walk over all of it.
    bytes: OnceLock<usize>,
}

/// A game that is ready to play.
#[derive(Clone)]
struct Running {
    variant: Variant,
    backend: Backend,
    /// The memory that the plan's tables take.
    table_bytes: usize,
}

impl Loaded {
    /// The game of the bundled file at `index`, whose generated code is `variant`.
    pub(crate) fn compiled(variant: Variant, bundle: Bundle, index: usize) -> Self {
        Self(Form::Compiled { variant, bundle, index, checked: OnceLock::new() })
    }

    /// Reads and checks a rule file with its ancestors.
    pub(crate) fn read(library: &Library, source: &Source, fastest: Backend) -> Result<Self, Error> {
        Ok(Self(Form::Read { checked: Checked::new(library, source)?, fastest, running: OnceLock::new() }))
    }

    /// The rules, to play with. They are cheap to clone, and outlive this value.
    ///
    /// The first call may have to plan the game, which takes some milliseconds for most.
    pub fn variant(&self) -> Variant {
        let (variant, _) = self.running();
        variant.clone()
    }

    /// How the [`variant`](Self::variant) runs. Rules that are too large to plan run in the interpreter.
    pub fn backend(&self) -> Backend {
        let (_, backend) = self.running();
        backend
    }

    /// The warnings and notes about the file and its ancestors.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        Diagnostic::all_in(self.report())
    }

    /// The variant and its back end, which is started if this is the first call.
    fn running(&self) -> (&Variant, Backend) {
        match &self.0 {
            Form::Compiled { variant, .. } => (variant, Backend::Generated),
            Form::Read { checked, fastest, running } => {
                let running = running.get_or_init(|| checked.start(*fastest));
                (&running.variant, running.backend)
            }
        }
    }

    /// The rule file, which is read if this is the first call for a game with generated code.
    fn checked(&self) -> Result<&Checked, &Error> {
        match &self.0 {
            Form::Compiled { bundle, index, checked, .. } => {
                checked.get_or_init(|| Checked::new(&Library::new(bundle), &Source::Bundled(*index))).as_ref()
            }
            Form::Read { checked, .. } => Ok(checked),
        }
    }
}

/// What qigen's own tools need besides.
#[doc(hidden)]
impl Loaded {
    /// The game in the interpreter, whichever back end its variant has.
    pub fn interpreter(&self) -> &Interpreter {
        // An `expect` would bring the code that renders diagnostics into every program.
        let Ok(checked) = self.checked() else { unreachable!("the build checked each file that it compiled") };
        &checked.interpreter
    }

    /// The game's checked rules.
    pub fn model(&self) -> &Model {
        self.interpreter().model()
    }

    /// The rules on a back end that burns fuel. Generated code does not, so a game that has some is planned anew.
    pub fn bounded_variant(&self) -> Variant {
        match (&self.0, self.checked()) {
            (Form::Compiled { .. }, Ok(checked)) => checked.start(Backend::Plan).variant,
            (Form::Compiled { .. }, Err(_)) | (Form::Read { .. }, _) => self.variant(),
        }
    }

    /// The warnings and notes, with the texts that they point into.
    pub fn report(&self) -> &Report {
        self.checked().map_or_else(Error::report, |checked| &checked.report)
    }

    /// Whether the file or an ancestor has changed on the disk. It reads them all.
    pub fn has_changed(&self) -> bool {
        match &self.0 {
            Form::Compiled { .. } => false,
            Form::Read { checked, .. } => checked.report.sources.0.iter().any(SourceFile::has_changed),
        }
    }

    /// Roughly the memory that the game holds by now. That grows when the model or the variant is first asked for.
    pub fn bytes(&self) -> usize {
        match &self.0 {
            Form::Compiled { checked, .. } => match checked.get() {
                Some(Ok(checked)) => checked.bytes(),
                Some(Err(_)) | None => 0,
            },
            Form::Read { checked, running, .. } => checked.bytes() + running.get().map_or(0, |game| game.table_bytes),
        }
    }
}

impl fmt::Debug for Loaded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match &self.0 {
            Form::Compiled { variant, .. } => variant.description().name(),
            Form::Read { checked, .. } => &checked.interpreter.model().name.text,
        };
        write!(f, "Loaded({name})")
    }
}

impl Checked {
    fn new(library: &Library, source: &Source) -> Result<Self, Error> {
        match qigen_interpreter::load(library, source) {
            (Some(interpreter), report) => Ok(Self { interpreter, report, bytes: OnceLock::new() }),
            (None, report) => Err(Error::new(report)),
        }
    }

    /// Makes the game ready to play: from its plan if `fastest` allows that and the planning is not too much work, and
    /// otherwise in the interpreter.
    fn start(&self, fastest: Backend) -> Running {
        let may_plan = match fastest {
            Backend::Generated | Backend::Plan => true,
            Backend::Interpreter => false,
        };
        if may_plan && let Some(plan) = within(PLAN_STEPS, || Plan::new(self.interpreter.model())) {
            let table_bytes = plan.sizes.table_bytes;
            return Running { variant: qigen_runner::variant(plan), backend: Backend::Plan, table_bytes };
        }
        Running { variant: Variant::new(self.interpreter.clone()), backend: Backend::Interpreter, table_bytes: 0 }
    }

    fn bytes(&self) -> usize {
        *self.bytes.get_or_init(|| self.interpreter.model().bytes())
    }
}
