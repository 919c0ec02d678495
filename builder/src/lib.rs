//! Compiles rule files into move generators, from a build script.
//!
//! ```no_run
//! // build.rs
//! qigen_build::compile_dir("rules");
//! ```
//!
//! The crate then depends on `qigen-runtime`, and takes the games in with
//! `include!(concat!(env!("OUT_DIR"), "/qigen/mod.rs"));`. That gives it a module for each game, the list `NAMES`, and
//! the function `by_name`.

#![deny(missing_docs)]

mod bundled;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::{env, fs, io, process, thread};

use qigen_codegen::module_names;
use qigen_folders::rule_files;
use qigen_interpreter::Interpreter;
use qigen_plan::Plan;
use qigen_rules_dsl::{Library, Severity, Source};

#[doc(hidden)]
pub use crate::bundled::{Selection, compile_bundled};

/// Compiles every `.rules` file under a folder, which is relative to the package. A file may extend another of them,
/// or any variant that comes with qigen.
///
/// If a file has an error, this prints its diagnostics and ends the build script with a failure. Call it once.
pub fn compile_dir(folder: impl AsRef<Path>) {
    let folder = folder.as_ref();
    println!("cargo::rerun-if-changed={}", folder.display());
    let files = rule_files(folder).unwrap_or_else(|error| fail(&format!("cannot read {}: {error}", folder.display())));
    let library = Library { together: files.clone(), ..Library::new(qigen_variants::FILES) };
    warn(&compile(&library, files.into_iter().map(Source::File)));
}

/// Compiles rule files from anywhere, and returns their warnings.
#[doc(hidden)]
pub fn compile(library: &Library, sources: impl Iterator<Item = Source>) -> BTreeSet<String> {
    let out = out_dir();
    let (games, warnings) = load_all(library, sources);
    write_all(&games, &out.join("qigen"))
        .unwrap_or_else(|error| fail(&format!("cannot write to {}: {error}", out.display())));
    warnings
}

fn out_dir() -> PathBuf {
    env::var_os("OUT_DIR").map_or_else(|| fail("OUT_DIR is not set: call this from build.rs"), PathBuf::from)
}

/// The error for two files that declare one name.
fn duplicate(name: &str, first: &str, second: &str) -> String {
    format!("{first} and {second} are both the variant `{name}`\n  = help: change the name after `variant` in one")
}

fn warn(warnings: &BTreeSet<String>) {
    warnings.iter().for_each(|warning| println!("cargo::warning={}", one_line(warning)));
}

/// The games by name, and their warnings. It fails only once every file's errors are known.
fn load_all(
    library: &Library,
    sources: impl Iterator<Item = Source>,
) -> (BTreeMap<String, Interpreter>, BTreeSet<String>) {
    let (mut games, mut errors, mut warnings) = (BTreeMap::<String, Interpreter>::new(), Vec::new(), BTreeSet::new());
    for (game, report) in in_parallel(sources.collect(), |source| qigen_interpreter::load(library, source)) {
        for file in report.sources.0.iter().filter(|file| Path::new(&file.path).is_file()) {
            println!("cargo::rerun-if-changed={}", one_line(&file.path));
        }
        for diagnostic in &report.diagnostics {
            let (at, rendered) = (report.sources.locate(diagnostic.span), report.render(diagnostic, false));
            if diagnostic.severity != Severity::Error {
                warnings.insert(format!("{}:{}:{}: {}", at.path, at.line, at.column, diagnostic.message));
            } else if !errors.contains(&rendered) {
                errors.push(rendered);
            }
        }
        let Some(game) = game else { continue };
        let name = &game.model().name.text;
        if let Some(other) = games.insert(name.clone(), game.clone()) {
            let [first, second] = [&other, &game].map(|game| game.model().sources.0[0].path.clone());
            errors.push(format!("error: {}", duplicate(name, &first, &second)));
        }
    }
    if !errors.is_empty() {
        eprintln!("{}\n", errors.join("\n\n"));
        fail("the rule files have errors");
    }
    (games, warnings)
}

/// Writes only what has changed, and deletes what no game needs any more.
fn write_all(games: &BTreeMap<String, Interpreter>, out: &Path) -> io::Result<()> {
    let (mut files, mut tables) = (BTreeMap::new(), BTreeMap::new());
    let modules = in_parallel(games.values().collect(), |game| qigen_codegen::module(&Plan::new(game.model())));
    let names: Vec<&str> = games.keys().map(String::as_str).collect();
    // Equal generators are compiled once, in the first module that has one.
    let mut owners: BTreeMap<String, String> = BTreeMap::new();
    for (name, module) in module_names(&names).into_iter().zip(modules) {
        let owner = owners.entry(module.generator.clone()).or_insert_with(|| name.clone());
        let rust = if *owner == name { module.rust() } else { module.rust_borrowing(owner) };
        files.insert(out.join(format!("games/{name}.rs")), rust.into_bytes());
        tables.extend(module.tables);
    }
    files.insert(out.join("mod.rs"), qigen_codegen::index(&names, &tables).into_bytes());
    files.extend(tables.iter().map(|(name, table)| (out.join(format!("tables/{name}.bin")), table.bytes().to_vec())));

    for folder in ["games", "tables"].map(|folder| out.join(folder)) {
        fs::create_dir_all(&folder)?;
        for entry in fs::read_dir(&folder)? {
            let path = entry?.path();
            if !files.contains_key(&path) {
                fs::remove_file(path)?;
            }
        }
    }
    let mut changed = files.iter().filter(|(path, bytes)| fs::read(path).ok().as_ref() != Some(bytes));
    changed.try_for_each(|(path, bytes)| fs::write(path, bytes))
}

/// Maps the items in order, on as many threads as Cargo allows.
fn in_parallel<I: Sync, T: Send>(items: Vec<I>, work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    let threads = env::var("NUM_JOBS").ok().and_then(|jobs| jobs.parse().ok()).unwrap_or(1);
    let (next, done) = (AtomicUsize::new(0), Mutex::new(BTreeMap::new()));
    thread::scope(|scope| {
        for _ in 0..usize::max(threads, 1) {
            let run = || {
                while let Some((index, item)) = items.iter().enumerate().nth(next.fetch_add(1, Ordering::Relaxed)) {
                    let result = work(item);
                    done.lock().unwrap_or_else(PoisonError::into_inner).insert(index, result);
                }
            };
            // An expression may be deep, and a build script is not optimised.
            thread::Builder::new()
                .stack_size(32 << 20)
                .spawn_scoped(scope, run)
                .unwrap_or_else(|error| fail(&error.to_string()));
        }
    });
    done.into_inner().unwrap_or_else(PoisonError::into_inner).into_values().collect()
}

/// Cargo takes each line as an instruction, so a file's name must not be able to begin one.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn fail(message: &str) -> ! {
    eprintln!("error: {message}");
    process::exit(1)
}
