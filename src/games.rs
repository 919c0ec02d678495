//! From the words of a command line to rules, a position and a game.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Args;
use qigen_interpreter::Interpreter;
use qigen_playtest::Subject;
use qigen_records::{Notation, Numbering, Scribe};
use qigen_rules_dsl::{Library, Report, Severity, Source, nearest, rule_files};
use qigen_runtime::{Description, Game, Position, Side, Variant};

use crate::output::{self, Found};

/// The bundled games, and the folders of rule files that the user has named.
pub struct Games {
    pub library: Library,
}

/// A variant with a position in it.
#[derive(Args)]
pub struct Start {
    /// A bundled game's name, or the path of a rule file
    pub variant: String,
    /// Begin in this position
    #[arg(long, conflicts_with = "setup")]
    pub fen: Option<String>,
    /// Choices before the first move, as `qigen setups` lists them: `han=nbnb,cho=bnnb`, or `nbnb,bnnb` in turn; for a
    /// shuffled game an order such as `bbqnnrkr`, or `random`
    #[arg(long, value_name = "CHOICES")]
    pub setup: Option<String>,
}

/// A variant with a position in it, and moves from there.
#[derive(Args)]
pub struct Line {
    #[command(flatten)]
    pub start: Start,
    /// Moves to play first, in any of the game's notations: `h3e3 h10g8`, `C2=5`, `炮二平五`
    pub moves: Vec<String>,
    /// Write moves in this notation, such as san, iccs, wxf or chinese
    #[arg(long, value_name = "NAME")]
    pub notation: Option<String>,
}

impl Games {
    pub fn new(folders: Vec<PathBuf>) -> Result<Self> {
        for folder in &folders {
            ensure!(folder.is_dir(), "--rules names {}, which is no folder", folder.display());
        }
        Ok(Self { library: Library { folders, ..Library::new(qigen_variants::FILES) } })
    }

    /// The rule file that a VARIANT names.
    pub fn source(&self, variant: &str) -> Result<Source> {
        let bundled = self.library.bundled(variant);
        if let Some(path) = self.local_files().find(|path| path.file_stem().is_some_and(|stem| stem == variant)) {
            if bundled.is_some() {
                output::note(format_args!("note: {} hides the bundled `{variant}`", path.display()));
            }
            return Ok(Source::File(path));
        }
        let path = Path::new(variant);
        match bundled {
            Some(bundled) => Ok(bundled),
            None if path.exists() && !path.is_dir() => Ok(Source::File(path.to_owned())),
            None => Err(unknown_variant(variant)),
        }
    }

    /// Generated code for a bundled name, and the interpreter for a file. An error in the file is a [`Report`].
    pub fn try_variant(&self, variant: &str) -> Result<Variant> {
        let source = self.source(variant)?;
        generated(variant, &source).map_or_else(|| Ok(Variant::new(self.try_load(&source)?)), Ok)
    }

    /// What a search needs of a variant, and whether its code is generated. An error in the file is a [`Report`].
    pub fn try_subject(&self, variant: &str) -> Result<(Subject, bool)> {
        let (fastest, rules, is_generated) = self.try_both(variant)?;
        Ok((Subject::new(fastest, rules), is_generated))
    }

    /// A variant at its fastest, its interpreter, and whether the first is generated code.
    fn try_both(&self, variant: &str) -> Result<(Variant, Interpreter, bool)> {
        let source = self.source(variant)?;
        let (rules, generated) = (self.try_load(&source)?, generated(variant, &source));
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

    pub fn variant(&self, variant: &str) -> Result<Variant> {
        self.try_variant(variant).map_err(show_report)
    }

    /// A variant's notations, and its interpreter.
    pub fn scribe(&self, variant: &str) -> Result<(Scribe, Interpreter)> {
        let (fastest, rules, _) = self.try_both(variant).map_err(show_report)?;
        Ok((Scribe::new(fastest, rules.model()), rules))
    }

    /// The names of the games under `--rules`, and of the bundled ones.
    pub fn names(&self) -> Vec<String> {
        let stems = self.local_files().filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()));
        stems.chain(qigen_generated::NAMES.iter().map(|&name| name.to_owned())).collect()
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
        Ok((Self { library }, sources))
    }
}

fn generated(variant: &str, source: &Source) -> Option<Variant> {
    qigen_generated::by_name(variant).filter(|_| matches!(source, Source::Bundled(_)))
}

/// Prints the errors of a rule file, if that is what went wrong, and makes a finding of them.
fn show_report(error: anyhow::Error) -> anyhow::Error {
    let Some(report) = error.downcast_ref::<Report>() else { return error };
    output::diagnostics(report, |severity| severity != Severity::Warning);
    Found(format!("{} has errors", report.sources.0[0].path)).into()
}

fn unknown_variant(name: &str) -> anyhow::Error {
    let with_extension = format!("{name}.rules");
    if Path::new(name).is_dir() {
        anyhow!("{name} is a folder, not a rule file")
    } else if Path::new(&with_extension).is_file() {
        anyhow!("there is no bundled variant `{name}`; did you mean the file `{with_extension}`?")
    } else if name.ends_with(".rules") || name.contains(std::path::is_separator) {
        anyhow!("there is no rule file {name}")
    } else if let Some(near) = nearest(name, qigen_generated::NAMES.iter().copied()) {
        anyhow!("there is no variant `{name}`; did you mean `{near}`?")
    } else {
        anyhow!("there is no variant `{name}`; `qigen list` names them all")
    }
}

impl Start {
    pub fn position(&self, games: &Games) -> Result<Position<Variant>> {
        self.position_in(games.variant(&self.variant)?)
    }

    pub fn position_in<R: qigen_runtime::Rules>(&self, rules: R) -> Result<Position<R>> {
        Ok(match (&self.fen, &self.setup) {
            (Some(_), Some(_)) => bail!("give a FEN or a setup, not both"),
            (Some(fen), None) => Position::from_fen(rules, fen)?,
            (None, Some(order)) if rules.description().shuffled_pieces().is_some() => shuffled(rules, order)?,
            (None, Some(setup)) => Position::with_setup(rules.clone(), &choices(rules.description(), setup)?)?,
            (None, None) => Position::new(rules),
        })
    }
}

/// A [`Line`] that has been played.
pub struct Played {
    pub game: Game<Variant>,
    pub rules: Interpreter,
    pub scribe: Scribe,
    pub numbering: Numbering,
    /// The one that was asked for.
    pub notation: Option<Notation>,
}

impl Line {
    /// Ranks count from 1, unless the notation says otherwise or the moves are legal only from 0.
    pub fn play(&self, games: &Games) -> Result<Played> {
        let (scribe, rules) = games.scribe(&self.start.variant)?;
        let notation = self
            .notation
            .as_deref()
            .map(|name| scribe.notation(name).cloned())
            .transpose()
            .map_err(|cause| anyhow!(cause))?;
        let start = self.start.position_in(scribe.variant().clone())?;
        let mut numberings = vec![Numbering::RanksFromOne];
        if scribe.counts_from_zero() {
            let is_asked = notation.as_ref().map(Numbering::of) == Some(Numbering::RanksFromZero);
            numberings.insert(usize::from(!is_asked), Numbering::RanksFromZero);
        }
        let mut failure = (0, String::new());
        'numberings: for numbering in numberings {
            let mut game = Game::new(start.clone());
            for (number, text) in (1..).zip(self.moves.iter().flat_map(|moves| moves.split_whitespace())) {
                match scribe.read(game.position(), text, numbering) {
                    Ok(mv) => game.play_unchecked(mv),
                    Err(cause) => {
                        if number > failure.0 {
                            failure = (number, format!("move {number}: `{text}` cannot be played: {cause}"));
                        }
                        continue 'numberings;
                    }
                }
            }
            return Ok(Played { game, rules, scribe, numbering, notation });
        }
        bail!(Found(failure.1))
    }
}

impl Played {
    /// The moves so far as a line, if a notation was asked for.
    pub fn transcript(&self) -> String {
        let Some(notation) = &self.notation else { return String::new() };
        let plies =
            self.game.moves().iter().enumerate().filter_map(|(ply, &mv)| Some((self.game.position_at(ply)?, mv)));
        plies.map(|(position, mv)| self.scribe.write(position, mv, notation)).collect::<Vec<_>>().join(" ") + "\n"
    }
}

/// A shuffled start: the one with this order, or for `random` any, each as likely as the next.
fn shuffled<R: qigen_runtime::Rules>(rules: R, order: &str) -> Result<Position<R>> {
    if order != "random" {
        return Ok(Position::with_shuffle(rules, order)?);
    }
    qigen_playtest::shuffled(rules, fastrand::u64(..)).context("bad setup: the rules allow next to no order")
}

/// Reads `han=nbnb,cho=bnnb`, or the choices alone in the order of choosing.
fn choices<'a>(game: &Description, text: &'a str) -> Result<Vec<(Side, &'a str)>> {
    let steps = game.setups();
    ensure!(!steps.is_empty(), "{} has no choice of setup", game.name());
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    let choice = |(index, word): (usize, &'a str)| match word.split_once('=') {
        Some((name, choice)) => {
            let side = Side::BOTH.into_iter().find(|&side| game.side_name(side).eq_ignore_ascii_case(name));
            let [first, second] = Side::BOTH.map(|side| game.side_name(side));
            Ok((side.with_context(|| format!("bad setup: `{name}` is neither {first} nor {second}"))?, choice))
        }
        None => {
            Ok((steps.get(index).with_context(|| format!("bad setup: nobody is left to choose `{word}`"))?.0, word))
        }
    };
    words.enumerate().map(choice).collect()
}
